//! `--help` of every command.

use assert_cmd::Command;
use insta::assert_snapshot;

use crate::common::Folder;
use crate::shown::{replace, testplan};

#[test]
fn testplan_itself() {
    assert_snapshot!(testplan(&Folder::new(), &["--help"]));
}

#[test]
fn each_sub_command() {
    let commands = "run accept export init new audit check verify pack grade completions";
    for command in commands.split(' ') {
        let help = testplan(&Folder::new(), &[command, "--help"]);
        // Python has another name on Windows, and the examples are aligned after it.
        let help = replace(&help, r#""(?:python3?|py) (\S+)" *"#, r#""[python] $1" "#);
        assert_snapshot!(command, help);
    }
}

#[test]
fn each_game() {
    for (game, executable) in [
        ("assign2", env!("CARGO_BIN_EXE_assign2")),
        ("marbles", env!("CARGO_BIN_EXE_marbles")),
        ("board-gcf", env!("CARGO_BIN_EXE_board-gcf")),
    ] {
        let mut command = Command::new(executable);
        command.env("COLUMNS", "100").env_remove("CLICOLOR_FORCE");
        let ran = command.arg("--help").assert().success();
        let help = String::from_utf8_lossy(&ran.get_output().stdout);
        assert_snapshot!(game, help.replace(".exe", ""));
    }
}
