//! The zip that Gradescope takes as an autograder. Students cannot open it, so it has every case.

use crate::archive::{self, Entry};
use crate::assignment::{Assignment, FILE, FILES};
use crate::language::Language;
use crate::plan::CASES;
use crate::problem::Problem;
use crate::toml_file::plain_key;

pub(crate) const AUTOGRADER: &str = "autograder.zip";

/// Where the assignment is, inside the zip.
const FOLDER: &str = "assignment";

/// `testplan` is the executable for Linux, and `rubric` a file in place of the assignment's own.
pub(crate) fn autograder(
    assignment: &Assignment,
    testplan: Vec<u8>,
    rubric: Option<String>,
) -> Result<Vec<u8>, Problem> {
    let mut flags = String::new();
    let mut entries = vec![
        Entry::new("setup.sh", set_up(assignment.language)),
        Entry::new("testplan", testplan),
    ];
    if let Some(folder) = &assignment.folder {
        let mut settings = assignment.settings_table();
        // Gradescope has a due date of its own, and does not tell it to an autograder's files.
        settings.retain(|key, _| !["due", "late-penalty"].contains(&plain_key(key).as_str()));
        entries.push(Entry::new(FILE, settings.to_string()).under(FOLDER));
        for name in [CASES, FILES]
            .into_iter()
            .filter(|it| folder.join(it).is_dir())
        {
            let files = archive::read_plain(&folder.join(name))?;
            entries.extend(files.into_iter().map(|it| it.under(name).under(FOLDER)));
        }
        flags += &format!(" --assignment source/{FOLDER}");
    }
    if let Some(rubric) = rubric {
        entries.push(Entry::new("rubric.toml", rubric));
        flags += " --rubric source/rubric.toml";
    }
    let script = include_str!("run_autograder.sh")
        .replace("\r\n", "\n")
        .replace(" FLAGS", &flags);
    entries.push(Entry::new("run_autograder", script));
    archive::zip(entries)
}

fn set_up(language: Language) -> String {
    let install = "apt-get install -y";
    let tools = match language {
        // The image's default JDK is too old for what students write today.
        Language::Java => {
            format!("{install} openjdk-25-jdk-headless || {install} openjdk-21-jdk-headless")
        }
        Language::Python => format!("{install} python3"),
        Language::C | Language::Cpp => format!("{install} gcc g++"),
    };
    let lines = [
        "#!/bin/sh",
        "set -e",
        "apt-get update",
        &tools,
        "chmod +x /autograder/source/testplan",
    ];
    // If testplan cannot run on this image, the autograder's build says so.
    format!(
        "{}\n/autograder/source/testplan --version\n",
        lines.join("\n")
    )
}
