//! Writes a marked class's folder, and sums it up for the terminal.

use std::fs;

use super::style::{GOOD, STRONG, WARN, count, harmless, paint};
use super::{csv, gradescope, html};
use crate::archive::{Entry, ZipMaker};
use crate::class::{Download, Import, Marks, Points, Roster, Row, Rubric, Store};
use crate::files;
use crate::problem::Problem;
use crate::text::listed;

pub(crate) struct Class<'a> {
    /// The download's name.
    pub title: &'a str,
    pub download: &'a Download,
    pub rubric: &'a Rubric,
    pub roster: Option<&'a Roster>,
}

pub(super) const MARKS: &str = "marks.csv";
pub(super) const INDEX: &str = "index.html";
pub(super) const IMPORT: &str = "brightspace-import.csv";
pub(super) const FEEDBACK: &str = "feedback.zip";

/// How many students a list on the terminal names. The class page names them all.
const NAMED: usize = 10;

pub(super) fn page_path(slug: &str) -> String {
    format!("students/{slug}.html")
}

/// Writes every file from the records in `store`, and returns what to print.
pub(crate) fn write(class: &Class, store: &Store, unchanged: usize) -> Result<String, Problem> {
    let mut rows = Vec::new();
    let mut feedback = ZipMaker::new();
    // One record at a time: with their games, a large class's would not fit in memory.
    for student in &class.download.students {
        let record = store.load(&student.slug)?;
        let row = Row {
            student,
            marks: Marks::of(&record, class.rubric),
        };
        let page = |reader| html::student_page(&row, &record, class.rubric, reader);
        files::write_whole(
            &store.path(&page_path(&student.slug)),
            page(html::Reader::Grader).as_bytes(),
        )?;
        feedback.add(Entry::new(
            student.feedback_path(),
            page(html::Reader::Student),
        ))?;
        let results = format!("{:#}\n", gradescope::results(&row.marks, &record));
        files::write_whole(
            &store.path(&format!("gradescope/{}/results.json", student.slug)),
            results.as_bytes(),
        )?;
        rows.push(row);
    }
    remove_leavers(class, store);
    files::write_whole(&store.path(FEEDBACK), &feedback.finish()?)?;

    let totals: Vec<_> = rows
        .iter()
        .map(|row| crate::class::Marked {
            student: row.student,
            total: row.marks.total(),
            comment: String::new(),
        })
        .collect();
    let import = class.roster.map(|roster| Import::of(roster, &totals));
    let mut warnings = warnings(class);
    for (name, content) in [
        (
            INDEX,
            Some(html::class_page(class, &rows, import.as_ref(), &warnings)),
        ),
        // An import file from an earlier run would publish marks that no longer hold.
        (
            import.as_ref().map_or(IMPORT, Import::file_name),
            import.as_ref().map(Import::csv),
        ),
        (MARKS, Some(csv::marks(&rows, class.rubric))),
    ] {
        if let Some(copy) = store.replace(name, content.as_deref().map(str::as_bytes))? {
            warnings.push(format!(
                "{name} had been edited. That version is now {}.",
                copy.display()
            ));
        }
    }
    Ok(summary(class, &rows, import.as_ref(), unchanged)
        + &closing(store, import.is_some(), &warnings))
}

/// Removes the pages of students who were in an earlier download and are not in this one.
fn remove_leavers(class: &Class, store: &Store) {
    let present: std::collections::HashSet<_> =
        class.download.students.iter().map(|it| &it.slug).collect();
    for slug in store.slugs().iter().filter(|it| !present.contains(it)) {
        // They are gone already if this is not the first run without them.
        let _ = fs::remove_file(store.path(&page_path(slug)));
        let _ = fs::remove_file(store.path(&format!("gradescope/{slug}/results.json")));
        let _ = fs::remove_dir(store.path(&format!("gradescope/{slug}")));
    }
}

fn warnings(class: &Class) -> Vec<String> {
    let mut warnings = Vec::new();
    let (strays, out_of) = (&class.download.strays, class.rubric.out_of());
    if !strays.is_empty() {
        warnings.push(format!(
            "Passed over, as no student's zip or folder: {}.",
            listed(strays)
        ));
    }
    if class.roster.is_some_and(|roster| !roster.has_names()) {
        warnings.push(
            "The roster has no names to match by. Export it with Last Name and First Name."
                .to_owned(),
        );
    }
    if let Some(item) = class.roster.map(|roster| &roster.item)
        && let Some(theirs) = item.out_of.filter(|&theirs| theirs != out_of)
    {
        warnings.push(format!(
            "The gradebook has \"{}\" out of {theirs}, but the rubric is out of {out_of}. The \
             marks are not scaled: make the two agree before you import.",
            item.name
        ));
    }
    warnings
}

pub(super) fn median(rows: &[Row]) -> Option<f64> {
    let mut totals: Vec<Points> = rows.iter().filter_map(|row| row.marks.total()).collect();
    totals.sort();
    let middle = [totals.len().checked_sub(1)? / 2, totals.len() / 2];
    Some(
        middle
            .map(|at| totals[at])
            .into_iter()
            .sum::<Points>()
            .number()
            / 2.0,
    )
}

fn summary(class: &Class, rows: &[Row], import: Option<&Import>, unchanged: usize) -> String {
    let marked = rows
        .iter()
        .filter(|row| row.marks.total().is_some())
        .count();
    let mut text = format!(
        "{} {marked} of {}",
        paint(GOOD, "Marked"),
        count(rows.len(), "student")
    );
    if let Some(median) = median(rows) {
        text += &format!(", median {median} out of {}", class.rubric.out_of());
    }
    if unchanged > 0 {
        text += &format!(" ({unchanged} unchanged since the last run, and not played again)");
    }
    text += &format!("\nRubric: {}\n", harmless(&class.rubric.name));

    let line = |row: &Row, reason: &str| format!("{}: {reason}", row.student.name);
    let (held, marked): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row.marks.total().is_none());
    let reasons = |row: &&Row| {
        line(
            row,
            &[&row.marks.held[..], &row.marks.flags].concat().join(" "),
        )
    };
    text += &list("Need a person, and have no total", held.iter().map(reasons));
    // When one cause holds up most of a class, it is the machine's, such as a missing JDK.
    let advised = || held.iter().filter_map(|row| row.marks.advice.as_deref());
    let is_common = |advice: &&str| 2 * advised().filter(|it| it == advice).count() > rows.len();
    if let Some(advice) = advised().take(NAMED).find(is_common) {
        text += &format!("  help: {}\n", harmless(advice));
    }
    let flagged = marked.iter().filter(|row| !row.marks.flags.is_empty());
    text += &list("Marked, but worth a look", flagged.map(reasons));
    if let Some(import) = import {
        let left_out = import
            .left_out
            .iter()
            .map(|(at, why)| line(&rows[*at], why));
        text += &list("Left out of the import", left_out);
        text += &list(
            "On the roster, with no submission",
            import.absent.iter().map(|it| it.describe()),
        );
        let (marks, item) = (
            count(import.marks.len(), "mark"),
            harmless(&import.roster.item.name),
        );
        text +=
            &format!("\nThe import has {marks} for \"{item}\". Students see an import at once.\n");
    }
    text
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

fn closing(store: &Store, has_import: bool, warnings: &[String]) -> String {
    let mut text = "\n".to_owned();
    for warning in warnings {
        text += &format!("{}: {}\n", paint(WARN, "note"), harmless(warning));
    }
    let index = paint(STRONG, &store.path(INDEX).to_string_lossy());
    let import = if has_import {
        format!("{IMPORT}, ")
    } else {
        String::new()
    };
    text + &format!("Open {index}. Beside it are {MARKS}, {import}{FEEDBACK} and gradescope/.\n")
}
