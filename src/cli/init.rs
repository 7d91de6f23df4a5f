//! `testplan init`: write the starter plan.

use std::path::{Path, PathBuf};

use super::{Finish, output};
use crate::files;
use crate::nim::starter;
use crate::plan::{CASES, SNAPSHOTS, Settings};
use crate::problem::Problem;
use crate::report::command::{Again, shell_word};
use crate::report::style::{STRONG, count, paint};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  testplan init             Write testplan/ and snapshots/ here
  testplan init assign2     In the folder assign2")]
pub(super) struct Args {
    /// Where to write testplan/ and snapshots/ [default: here]
    dir: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> Result<Finish, Problem> {
    let dir = args.dir.unwrap_or_default();
    let (mut written, mut kept) = (0, 0);
    let mut is_our_case = true;
    for file in starter::files() {
        let path = dir.join(file.path);
        let is_snapshot = file.path.starts_with(SNAPSHOTS);
        if is_taken(&path) {
            kept += 1;
        } else if is_our_case || !is_snapshot {
            files::create(&path, file.text.as_bytes())?;
            written += 1;
        }
        // Our snapshot would be wrong for a case of the same name that the user has changed.
        is_our_case = files::read_text(&path).is_ok_and(|text| text == file.text);
    }

    let shown = |folder| paint(STRONG, &dir.join(folder).to_string_lossy());
    let mut text = format!(
        "Wrote {} to {} and {}.\n",
        count(written, "file"),
        shown(CASES),
        shown(SNAPSHOTS)
    );
    if kept > 0 {
        text += &format!("Kept {} that you already had.\n", count(kept, "file"));
    }
    text += "\nNext:\n";
    if !dir.as_os_str().is_empty() {
        text += &format!(
            "  {}\n",
            paint(
                STRONG,
                &format!("cd {}", shell_word(&dir.to_string_lossy()))
            )
        );
    }
    for (command, purpose) in [
        ("run", "run the plan on our game"),
        (
            "run --program src",
            "run it on yours, if your Java files are in src",
        ),
        ("export --program src", "write Assign2.txt"),
    ] {
        text += &format!(
            "  {}  {purpose}\n",
            paint(STRONG, &Again::new(None).with(&format!("{command:20}")))
        );
    }
    output::print(&text);
    Ok(Finish::Passed)
}

/// Whether the file is there, if only as a broken link or under the name that Notepad gave it.
fn is_taken(path: &Path) -> bool {
    let is_settings = path.file_name().is_some_and(|name| name == "plan.toml");
    path.symlink_metadata().is_ok()
        || is_settings && !Settings::files(path.parent().unwrap_or(path)).is_empty()
}
