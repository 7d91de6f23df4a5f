//! Commands that a report offers, written so that they can be pasted into a shell.

use std::path::Path;

use crate::referee::Proof;

/// The words with which the user can run testplan again.
pub(crate) struct RerunCommand {
    command: &'static str,
    flags: String,
}

impl RerunCommand {
    pub fn new(program: Option<&str>) -> Self {
        // Someone who came through cargo may have no testplan on their PATH.
        let in_checkout = std::env::var_os("CARGO_MANIFEST_DIR")
            .is_some_and(|_| Path::new("src/bin/testplan.rs").is_file());
        Self {
            command: if in_checkout {
                "cargo run --bin testplan"
            } else {
                "testplan"
            },
            flags: program
                .map(|program| format!(" --program {}", shell_word(program)))
                .unwrap_or_default(),
        }
    }

    /// `rest` is the sub-command and its arguments.
    pub fn with(&self, rest: &str) -> String {
        format!("{} {rest}", self.command)
    }

    /// The sub-command `verb`, on one case.
    pub(super) fn on(&self, verb: &str, file: &Path) -> String {
        let file = file.to_string_lossy();
        let dot = if file.starts_with('-') { "./" } else { "" };
        self.with(&format!(
            "{verb} {}{}",
            shell_word(&format!("{dot}{file}")),
            self.flags
        ))
    }
}

/// `text` as one word of a command line.
pub(crate) fn shell_word(text: &str) -> String {
    let is_plain =
        |c: char| c.is_alphanumeric() || "-_./:=+".contains(c) || (cfg!(windows) && c == '\\');
    let acts_in_quotes = |c: char| "$`\"".contains(c) || (cfg!(unix) && "\\!".contains(c));
    if !text.is_empty() && text.chars().all(is_plain) {
        text.to_owned()
    } else if text.contains(acts_in_quotes) {
        format!(
            "'{}'",
            text.replace('\'', if cfg!(windows) { "''" } else { "'\\''" })
        )
    } else {
        format!("\"{text}\"")
    }
}

/// The command that plays a proof's game again, if the program can be seeded.
pub(crate) fn replay_command(program: &str, proof: &Proof) -> Option<String> {
    let lines = proof.transcript.lines();
    let answers: Vec<&str> = lines.iter().filter_map(|line| line.typed).collect();
    // PowerShell takes bare commas for a list.
    Some(format!(
        "testplan check {} --seed {} \"--replay={}\"",
        shell_word(program),
        proof.seed?,
        answers.join(",")
    ))
}
