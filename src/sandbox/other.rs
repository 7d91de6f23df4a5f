//! Windows and macOS: limits apply, but nothing confines a program to its folder.

use std::io;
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

pub(crate) fn gap() -> Option<&'static str> {
    Some(
        "Only Linux can confine them, so here they can read and write your files, use \
         the network, start other programs and fill the memory.",
    )
}
