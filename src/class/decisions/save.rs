//! Changes one decision in decisions.csv, and leaves every other line as it is there now.

use std::collections::HashMap;

use super::file::{Column, DECISIONS, File};
use super::meaning::{About, GROUP, Names, Who};
use crate::assignment::Rubric;
use crate::class::row::Row;
use crate::class::store::Store;
use crate::problem::Problem;

/// A decision's value and comment, as text. Both are empty where there is no decision.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Said {
    pub value: String,
    pub comment: String,
}

/// To undo one, swap `was` and `now`.
#[derive(Clone, Debug)]
pub(crate) struct Change {
    pub who: Who,
    pub about: About,
    /// What the person saw. If the file says something else by now, the change is refused.
    pub was: Said,
    pub now: Said,
}

impl Said {
    /// All that the file says at this moment.
    pub fn read(
        store: &Store,
        rubric: &Rubric,
        rows: &[Row],
    ) -> Result<HashMap<(Who, About), Self>, Problem> {
        let file = File::read(&store.path(DECISIONS))?;
        let lines = lines_by_subject(
            &file,
            &Names::new(rubric, rows.iter().map(|it| &it.student)),
        );
        Ok(lines
            .into_iter()
            .map(|(subject, lines)| (subject, Self::on(&file, &lines)))
            .collect())
    }

    /// The last value on these lines, and all their comments.
    fn on(file: &File, lines: &[usize]) -> Self {
        let filled = |column| {
            lines
                .iter()
                .map(move |&at| file.cell(&file.lines[at], column))
                .filter(|it| !it.is_empty())
        };
        let (value, comments) = (
            filled(Column::Value).next_back(),
            Vec::from_iter(filled(Column::Comment)),
        );
        Self {
            value: value.unwrap_or_default(),
            comment: comments.join("\n"),
        }
        .tidy()
    }

    fn tidy(&self) -> Self {
        Self {
            value: self.value.trim().to_lowercase().replace(',', "."),
            comment: self
                .comment
                .trim()
                .replace("\r\n", "\n")
                .replace(|c: char| c.is_control() && c != '\n', " "),
        }
    }
}

fn lines_by_subject(file: &File, names: &Names) -> HashMap<(Who, About), Vec<usize>> {
    let mut found: HashMap<_, Vec<usize>> = HashMap::new();
    for (at, line) in file.lines.iter().enumerate() {
        if let Ok(subject) = names.subject(file, line) {
            found.entry(subject).or_default().push(at);
        }
    }
    found
}

pub(in crate::class) fn save(
    store: &Store,
    rubric: &Rubric,
    rows: &[Row],
    change: &Change,
) -> Result<(), Problem> {
    let mut file = File::read(&store.path(DECISIONS))?;
    let names = Names::new(rubric, rows.iter().map(|it| &it.student));
    let mut lines = lines_by_subject(&file, &names)
        .remove(&(change.who.clone(), change.about.clone()))
        .unwrap_or_default();
    let (there, now) = (Said::on(&file, &lines), change.now.tidy());
    if there != change.was.tidy() && there != now {
        let what = format!("this decision was changed in {DECISIONS} meanwhile");
        return Err(Problem::new(
            what,
            "Look at what it says now. To replace that, decide again.",
        ));
    }
    let value = names.value(&change.who, &change.about, &now.value)?;
    let (student, id) = match &change.who {
        Who::Group(id) => {
            let members = rows
                .iter()
                .flat_map(|it| &it.marks.lines)
                .filter(|it| it.group.as_ref() == Some(id));
            for line in members {
                value
                    .map(|it| it.marks(&line.item.id, line.item.worth))
                    .transpose()?;
            }
            (format!("{GROUP}{id}"), "")
        }
        Who::Student(slug) => {
            let row = rows.iter().find(|it| it.student.slug == *slug);
            let row =
                row.ok_or_else(|| Problem::new("there is no such student", "Reload the page."))?;
            (row.student.name.clone(), names.id_for(&row.student))
        }
    };
    let last = lines
        .pop()
        .unwrap_or_else(|| file.add(&student, id, change.about.cell()));
    for (at, said) in lines
        .into_iter()
        .map(|at| (at, Said::default()))
        .chain([(last, now)])
    {
        file.set(at, Column::Value, &said.value);
        file.set(at, Column::Comment, &said.comment);
    }
    // No line is written that the next run would refuse.
    names.subject(&file, &file.lines[last])?;
    file.write()
}

/// If there is no decisions.csv yet, writes one with a line to fill in for all that waits for a person.
pub(crate) fn offer_decisions(store: &Store, rubric: &Rubric, rows: &[Row]) -> Result<(), Problem> {
    let path = store.path(DECISIONS);
    if path.exists() {
        return Ok(());
    }
    let (mut file, names) = (
        File::read(&path)?,
        Names::new(rubric, rows.iter().map(|it| &it.student)),
    );
    for Row { student, marks, .. } in rows {
        let open = marks.open_lines().map(|it| About::Item(it.item.id.clone()));
        let late = marks.late_penalty().is_none().then_some(About::Late);
        for about in if marks.needs_a_total() {
            vec![About::Total]
        } else {
            open.chain(late).collect()
        } {
            file.add(&student.name, names.id_for(student), about.cell());
        }
    }
    file.write()
}
