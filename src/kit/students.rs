//! The students' kit: the visible cases and the data files, and no trace of a hidden case.

use crate::archive::{self, Entry};
use crate::assignment::{Assignment, FILE, FILES, Rubric, Source, is_hidden};
use crate::plan::{CASES, Plan};
use crate::problem::Problem;
use crate::toml_file::plain_key;

pub(crate) fn for_students(
    assignment: &Assignment,
    plan: &Plan,
    rubric: &Rubric,
) -> Result<Vec<Entry>, Problem> {
    let (Some(folder), Some(visible)) = (
        &assignment.folder,
        plan.cases.iter().find(|it| !is_hidden(&it.name)),
    ) else {
        return Err(match assignment.folder {
            Some(_) => Problem::new(
                "every case is hidden, so a kit would be empty",
                "Move a case out of testplan/hidden/.",
            ),
            None => Problem::new(
                format!("there is no {FILE} here or above"),
                "Name the assignment's folder with --assignment, or start one with: testplan init --model PATH",
            ),
        });
    };
    let mut settings = assignment.settings_table();
    // A pattern could name a hidden case, so each visible one is given its own marks.
    settings.retain(|key, _| !["cases", "review"].contains(&plain_key(key).as_str()));
    let cases = rubric
        .items
        .iter()
        .filter(|it| it.source == Source::Case { is_hidden: false });
    let marks: toml::Table = cases
        .map(|it| (it.id.clone(), it.worth.number().into()))
        .collect();
    settings.insert("cases".to_owned(), marks.into());

    let mut entries = vec![
        Entry::new(FILE, settings.to_string()),
        Entry::new("README.txt", read_me(assignment)),
    ];
    let cases = archive::read_plain(&folder.join(CASES))?
        .into_iter()
        .filter(|it| !is_hidden(&it.path));
    entries.extend(cases.map(|it| it.under(CASES)));
    let data = visible
        .folder
        .defaults
        .sources
        .iter()
        .flat_map(|it| it.files.iter());
    entries.extend(data.map(|it| it.clone().under(FILES)));
    Ok(entries)
}

fn read_me(assignment: &Assignment) -> String {
    let (title, language) = (&assignment.title, assignment.language.name());
    let lines = [
        title,
        "",
        "To check your program, open a terminal in this folder and run:",
        "",
        "    testplan run --program FOLDER",
        "",
        &format!("FOLDER is the folder that holds your {language} files."),
        "Each case is a text file in testplan/. You can read them, and add your own.",
        "",
    ];
    lines.join("\r\n")
}
