//! What every command has in common.

use predicates::str::contains;

use crate::common::{Folder, json};

#[test]
fn version_is_the_packages() {
    let version = format!("testplan {}\n", env!("CARGO_PKG_VERSION"));
    Folder::new()
        .testplan(&["--version"])
        .success()
        .stdout(version);
}

#[test]
fn every_commands_help_has_an_example() {
    let folder = Folder::new();
    let help = folder.testplan(&["--help"]).success();
    let help = String::from_utf8_lossy(&help.get_output().stdout);
    let listed = help
        .lines()
        .skip_while(|line| !line.starts_with("Commands"))
        .skip(1);
    let commands: Vec<&str> = listed
        .take_while(|line| *line != "Options:")
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !name.is_empty() && *name != "help")
        .collect();
    assert!(commands.contains(&"completions"), "{help}");
    for name in commands {
        let ran = folder.testplan(&[name, "--help"]).success();
        ran.stdout(contains("Example"))
            .stdout(contains(format!("testplan {name}")));
    }
}

#[test]
fn completions_name_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let ran = Folder::new().testplan(&["completions", shell]);
        ran.success().stdout(contains("completions"));
    }
}

#[test]
fn a_bad_flag_under_json_is_one_json_value() {
    let ran = Folder::new().testplan(&["run", "--json", "--jbos"]).code(2);
    let value = json(&ran);
    assert_eq!(value["cases"], serde_json::json!([]));
    assert!(value["error"]["message"].is_string());
}

#[cfg(windows)]
#[test]
fn a_quoted_folder_may_end_in_a_backslash() {
    use std::os::windows::process::CommandExt;

    let folder = Folder::new();
    folder.write("My Plan/row.txt", "Run: assign2 --seed 1\n> a\n");
    let ran = std::process::Command::new(env!("CARGO_BIN_EXE_testplan"))
        .current_dir(folder.path(""))
        .raw_arg(r#"run ".\My Plan\" --json"#)
        .output()
        .unwrap();
    let report: serde_json::Value = serde_json::from_slice(&ran.stdout).unwrap();
    assert_eq!(report["cases"].as_array().unwrap().len(), 1, "{report}");
}
