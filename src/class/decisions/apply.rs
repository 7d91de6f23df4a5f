//! Puts the lines of decisions.csv into a class's marks.

use std::collections::HashMap;

use super::file::{DECISIONS, File};
use super::meaning::{About, Decision, Names, Value, Who};
use crate::assignment::Rubric;
use crate::class::digest::digest;
use crate::class::download::Student;
use crate::class::marks::{Decided, Marks};
use crate::class::row::Row;
use crate::class::store::{DecidedWork, Store};
use crate::problem::Problem;
use crate::sheet;

/// Finds the errors that can be known before a class is played. `rows` are those of the last run,
/// and `students` everybody who will have a row.
///
/// It also notes which work each new decision is about, before that work may be replaced.
pub(crate) fn check_decisions<'a>(
    store: &Store,
    rubric: &'a Rubric,
    rows: &[Row],
    students: impl IntoIterator<Item = &'a Student>,
) -> Result<(), Problem> {
    let file = File::read(&store.path(DECISIONS))?;
    note_work(store, &read(&file, &Names::new(rubric, students))?, rows).map(drop)
}

/// Returns warnings. After an `Err`, the rows are as they were.
pub(in crate::class) fn apply(
    store: &Store,
    rubric: &Rubric,
    rows: &mut [Row],
) -> Result<Vec<String>, Problem> {
    let file = File::read(&store.path(DECISIONS))?;
    let mut decisions = read(
        &file,
        &Names::new(rubric, rows.iter().map(|it| &it.student)),
    )?;
    // A decision about one student comes later, and so wins over one about their group.
    decisions.sort_by_key(|(_, it)| matches!(it.who, Who::Student(_)));
    let decided_work = note_work(store, &decisions, rows)?;
    let places: HashMap<&str, usize> = rows
        .iter()
        .enumerate()
        .map(|(at, it)| (it.student.slug.as_str(), at))
        .collect();
    let mut all: Vec<Marks> = rows.iter().map(|it| it.marks.clone()).collect();
    all.iter_mut().for_each(Marks::forget_decisions);

    let (mut warnings, mut earlier) = (Vec::new(), HashMap::new());
    for (line, decision) in &decisions {
        let mut warn =
            |what: String| warnings.push(format!("{DECISIONS}, line {}: {what}", line.number));
        if let Some(value) = decision.value
            && let Some((number, other)) =
                earlier.insert((&decision.who, &decision.about), (line.number, value))
            && other != value
        {
            warn(format!(
                "line {number} decides the same thing otherwise. The later line counts."
            ));
        }
        match &decision.who {
            Who::Group(id) => {
                if !to_group(id, decision, &mut all).map_err(|it| file.at(line, it))? {
                    warn(format!(
                        "no failure is in the group {id}, so this decides nothing. groups.json has the ids."
                    ));
                }
            }
            Who::Student(slug) => {
                let at = places[slug.as_str()];
                to_student(decision, &mut all[at], rubric).map_err(|it| file.at(line, it))?;
                if decided_work
                    .get(&key(decision))
                    .is_some_and(|work| *work != rows[at].work)
                {
                    all[at]
                        .decided
                        .outdated
                        .push(decision.about.cell().to_owned());
                }
            }
        }
    }
    rows.iter_mut()
        .zip(all)
        .for_each(|(row, marks)| row.marks = marks);
    Ok(warnings)
}

fn read<'a>(file: &'a File, names: &Names) -> Result<Vec<(&'a sheet::Line, Decision)>, Problem> {
    let filled = file.lines.iter().filter(|it| !file.is_blank(it));
    filled
        .map(|line| Ok((line, names.decision(file, line)?)))
        .collect()
}

fn to_student(decision: &Decision, marks: &mut Marks, rubric: &Rubric) -> Result<(), Problem> {
    let given = |worth| match decision.value {
        // It was checked against what it is about when it was read.
        Some(Value::Marks(marks)) => Ok(Some(marks)),
        value => value
            .map(|it| it.marks(decision.about.cell(), worth))
            .transpose(),
    };
    let (decided, given) = match &decision.about {
        About::Whole => {
            add_comment(&mut marks.decided.comment, &decision.comment);
            return Ok(());
        }
        About::Total => (&mut marks.decided.total, given(rubric.out_of())?),
        About::Late => (&mut marks.decided.late, given(rubric.out_of())?),
        About::Item(id) => match marks.lines.iter_mut().find(|it| it.item.id == *id) {
            Some(line) => (&mut line.decided, given(line.item.worth)?),
            None => return Ok(()),
        },
    };
    if given.is_some() && decided.is_for_group {
        *decided = Decided::default();
    }
    decided.marks = given.or(decided.marks);
    add_comment(&mut decided.comment, &decision.comment);
    Ok(())
}

/// Returns whether the group has any failure.
fn to_group(id: &str, decision: &Decision, class: &mut [Marks]) -> Result<bool, Problem> {
    let lines = class.iter_mut().flat_map(|it| &mut it.lines);
    let mut is_there = false;
    for line in lines.filter(|it| it.group.as_deref() == Some(id)) {
        let given = decision
            .value
            .map(|it| it.marks(&line.item.id, line.item.worth))
            .transpose()?;
        line.decided.marks = given.or(line.decided.marks);
        line.decided.is_for_group = true;
        add_comment(&mut line.decided.comment, &decision.comment);
        is_there = true;
    }
    Ok(is_there)
}

fn add_comment(comments: &mut String, comment: &str) {
    if !comments.is_empty() && !comment.is_empty() {
        comments.push('\n');
    }
    comments.push_str(comment);
}

/// A decision is about the work that the student had when testplan first read it. To change its
/// value or its comment is to decide anew.
fn note_work(
    store: &Store,
    decisions: &[(&sheet::Line, Decision)],
    rows: &[Row],
) -> Result<DecidedWork, Problem> {
    let works: HashMap<&String, &String> =
        rows.iter().map(|it| (&it.student.slug, &it.work)).collect();
    let before = store.decided_work();
    let work_of = |decision: &Decision| {
        let (Who::Student(slug), Some(_)) = (&decision.who, decision.value) else {
            return None;
        };
        let work = before.get(&key(decision)).or(works.get(slug).copied())?;
        Some((key(decision), work.clone()))
    };
    let now: DecidedWork = decisions.iter().filter_map(|(_, it)| work_of(it)).collect();
    if now != before {
        store.save_decided_work(&now)?;
    }
    Ok(now)
}

fn key(
    Decision {
        who,
        about,
        value,
        comment,
    }: &Decision,
) -> String {
    digest([format!("{who:?} {} {value:?} {comment}", about.cell()).as_bytes()])
}
