//! Sums a marked class up for the terminal.

use std::path::Path;

use crate::class::{Class, DECISIONS, Import, Row};
use crate::report::command::shell_word;
use crate::report::names::{FEEDBACK, INDEX, MARKS};
use crate::report::style::{GOOD, STRONG, WARN, count, harmless, paint};

/// How many students a list on the terminal names. The class page names them all.
const NAMED: usize = 10;

/// `unchanged` students were not played again. `notes` are about the files in `out`.
pub(crate) fn summary(class: &Class, out: &Path, unchanged: usize, notes: &[String]) -> String {
    let (rubric, import) = (&class.setup.rubric, class.import());
    let (held, marked): (Vec<_>, Vec<_>) = class
        .rows
        .iter()
        .partition(|row| row.marks.total().is_none());
    let mut text = format!(
        "{} {} of {}",
        paint(GOOD, "Marked"),
        marked.len(),
        count(class.rows.len(), "student")
    );
    if let Some(median) = class.median() {
        text += &format!(", median {median} out of {}", rubric.out_of());
    }
    if unchanged > 0 {
        text += &format!(" ({unchanged} unchanged since the last run, and not played again)");
    }
    text += &format!("\nRubric: {}\n", harmless(&rubric.name));

    let reasons = |row: &&Row| {
        format!(
            "{}: {}",
            row.student.name,
            [row.marks.held(), row.marks.flags()].concat().join(" ")
        )
    };
    text += &list("Need a person, and have no total", held.iter().map(reasons));
    // When one cause holds up most of a class, it is the machine's, such as a missing compiler.
    let advised = || held.iter().filter_map(|row| row.marks.advice.as_deref());
    let is_common =
        |advice: &&str| 2 * advised().filter(|it| it == advice).count() > class.rows.len();
    if let Some(advice) = advised().take(NAMED).find(is_common) {
        text += &format!("  help: {}\n", harmless(advice));
    }
    let flagged = marked.iter().filter(|row| !row.marks.flags().is_empty());
    text += &list("Marked, but worth a look", flagged.map(reasons));
    let reworded = reworded(class);
    text += &list(
        "Failed, but look like the right answer in other words",
        reworded.iter().cloned(),
    );
    text += &import
        .as_ref()
        .map(|it| gradebook(class, it))
        .unwrap_or_default();

    text += "\n";
    for warning in class.warnings().iter().chain(notes) {
        text += &format!("{}: {}\n", paint(WARN, "note"), harmless(warning));
    }
    let index = paint(STRONG, &out.join(INDEX).to_string_lossy());
    let import = import
        .map(|it| format!("{}, ", it.file_name()))
        .unwrap_or_default();
    text += &format!("Open {index}. Beside it are {MARKS}, {import}{FEEDBACK} and gradescope/.\n");
    if !held.is_empty() || !reworded.is_empty() {
        let out = shell_word(&out.to_string_lossy());
        text += &format!(
            "To decide, run testplan review {out}, or fill in {DECISIONS} and grade again.\n"
        );
    }
    text
}

/// A line for each group with the same values that still has a failure nobody has decided.
fn reworded(class: &Class) -> Vec<String> {
    let undecided = || {
        class
            .rows
            .iter()
            .flat_map(|it| &it.marks.lines)
            .filter(|it| it.decided.marks.is_none())
    };
    let groups = class.groups.iter().filter(|group| {
        group.same_values && undecided().any(|it| it.group.as_ref() == Some(&group.id))
    });
    groups
        .map(|it| {
            format!(
                "group:{} ({}): {}",
                it.id,
                count(it.students.len(), "student"),
                it.summary
            )
        })
        .collect()
}

fn gradebook(class: &Class, import: &Import) -> String {
    let left_out = import
        .left_out
        .iter()
        .map(|(at, why)| format!("{}: {why}", class.rows[*at].student.name));
    let (marks, item) = (
        count(import.marks.len(), "mark"),
        harmless(&import.roster.item.name),
    );
    list("Left out of the import", left_out)
        + &list(
            "On the roster, with no submission",
            import.absent.iter().map(|it| it.describe()),
        )
        + &format!(
            "\nThe import has {marks} for \"{item}\". {}.\n",
            import.caution()
        )
}

fn list(title: &str, lines: impl Iterator<Item = String>) -> String {
    let lines: Vec<String> = lines.collect();
    if lines.is_empty() {
        return String::new();
    }
    let mut text = format!("\n{} ({})\n", paint(STRONG, title), lines.len());
    for line in lines.iter().take(NAMED) {
        text += &format!("  {}\n", harmless(&line.replace('\n', " ")));
    }
    if lines.len() > NAMED {
        text += &format!("  and {} more, in {INDEX}\n", lines.len() - NAMED);
    }
    text
}
