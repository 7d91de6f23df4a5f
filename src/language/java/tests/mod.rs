//! Small programs, compiled and run. All of these tests need a JDK.

mod building;
mod dice;
mod endings;
mod launch;
mod structure;

use super::Build;
use crate::archive::Entry;
use crate::driver::{Conversation, Limits};
use crate::language::{self, Launch, Recipe};
use crate::program::Program;
use crate::status::Unplayable;

fn try_build(files: &[(&str, &str)], recipe: &Recipe) -> Result<Build, Unplayable> {
    let entries = files.iter().map(|&(path, text)| Entry::new(path, text));
    super::build(&Vec::from_iter(entries), recipe)
}

fn program(files: &[(&str, &str)]) -> Program {
    let build = try_build(files, &Recipe::default()).unwrap();
    Program::Built(language::Build::Java(build))
}

/// Main.java with `body` as its main method, which starts on line 2.
fn main_with(body: &str) -> String {
    format!(
        "import java.io.*; import java.nio.file.*; import java.security.*; import java.util.*; \
         import java.util.concurrent.*; import static java.lang.Math.random; \
         public class Main {{ static void say(Object it) {{ System.out.println(it); }} \
         public static void main(String[] args) throws Exception {{\n{body}\n}} }}"
    )
}

fn running(body: &str) -> Program {
    program(&[("Main.java", &main_with(body))])
}

fn launch(program: &Program, launch: Launch) -> Conversation {
    program.launch(&launch, Limits::default()).unwrap()
}

fn output(program: &Program) -> String {
    launch(program, Launch::default()).finish().text()
}

fn jdk_version() -> u32 {
    super::Jdk::Chosen.runtime().unwrap().version
}
