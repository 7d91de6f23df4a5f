//! Windows and macOS: limits apply, but nothing confines a program to its folder.

use std::io;
use std::path::Path;
use std::process::Command;

use super::policy::Sandbox;
use crate::driver::{Stdio, Tree};
use crate::problem::Problem;

#[derive(Debug)]
#[must_use = "on Linux, the program is killed when its leash is dropped"]
pub(crate) struct Leash;

pub(super) fn restrict(_: &Sandbox, _: &mut Command) -> Result<Leash, Problem> {
    Ok(Leash)
}

pub(super) fn start(_: &Sandbox, command: Command, stdio: Stdio) -> io::Result<(Tree, Leash)> {
    Ok((stdio.spawn(command)?, Leash))
}

#[derive(Debug)]
pub(crate) struct Readable;

impl Readable {
    pub fn for_jdk(_home: &Path, _running: u32) -> Self {
        Self
    }
}

pub(crate) fn confine(
    _: &mut Command,
    _: &Readable,
    _launcher: &Path,
    _folder: &Path,
) -> Result<(), Problem> {
    Ok(())
}

pub(crate) fn gap() -> Option<&'static str> {
    Some(
        "Only Linux can confine them, so here they can read and write your files, use \
         the network, start other programs and fill the memory.",
    )
}
