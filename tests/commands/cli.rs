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
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<&str> = listed
        .take_while(|line| !line.is_empty())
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
