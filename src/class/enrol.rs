//! Tells which students of a download already have a row in the folder of results.

use std::collections::{BTreeMap, HashSet};

use super::download::{Download, Platform, Student};
use super::name::words;
use crate::assignment::SubmissionRules;
use crate::problem::Problem;

pub(crate) struct Candidate<'a> {
    pub in_download: &'a Student,
    /// The same student, with the name and the slug of their row.
    pub known_as: Student,
}

/// `known` are the students who have a row.
pub(crate) fn enrol<'a>(
    download: &'a Download,
    known: &[&Student],
    rules: &SubmissionRules,
) -> Result<Vec<Candidate<'a>>, Problem> {
    let by_id: BTreeMap<_, _> = known
        .iter()
        .map(|it| ((it.platform, &it.id), *it))
        .collect();
    let mut taken: HashSet<String> = known.iter().map(|it| it.slug.clone()).collect();
    let mut candidates: Vec<Candidate> = Vec::new();
    let mut claimed: HashSet<&String> = HashSet::new();
    let same_id = |student: &Student| {
        by_id
            .get(&(student.platform, &student.id))
            .map(|it| &it.slug)
    };
    let (old, new): (Vec<_>, Vec<_>) = download
        .students
        .iter()
        .partition(|it| same_id(it).is_some());
    for (student, slug) in old.into_iter().filter_map(|it| Some((it, same_id(it)?))) {
        claimed.insert(slug);
        candidates.push(Candidate {
            in_download: student,
            known_as: with_slug(student, slug),
        });
    }
    for student in new {
        let free = known
            .iter()
            .copied()
            .filter(|it| !claimed.contains(&it.slug));
        let known_as = match same_name(student, free, rules)? {
            // A zip that came by mail says nothing of when it was due or where its feedback goes.
            Some(row) => {
                claimed.insert(&row.slug);
                row.clone()
            }
            None => {
                let numbered = (2..).map(|number| format!("{}-{number}", student.slug));
                let mut slugs = [student.slug.clone()].into_iter().chain(numbered);
                with_slug(
                    student,
                    &slugs
                        .find(|it| taken.insert(it.clone()))
                        .unwrap_or_default(),
                )
            }
        };
        candidates.push(Candidate {
            in_download: student,
            known_as,
        });
    }
    Ok(candidates)
}

fn with_slug(student: &Student, slug: &str) -> Student {
    let mut student = student.clone();
    slug.clone_into(&mut student.slug);
    student
}

/// The row of a student who came as a plain folder or zip, such as `ByronAdaLab3.zip`.
fn same_name<'a>(
    student: &Student,
    known: impl Iterator<Item = &'a Student>,
    rules: &SubmissionRules,
) -> Result<Option<&'a Student>, Problem> {
    let name = words(&student.name).concat();
    let ending = words(rules.zip.as_deref().unwrap_or_default()).concat();
    let name = name.strip_suffix(&ending).unwrap_or(&name);
    if student.platform != Platform::Plain || name.is_empty() {
        return Ok(None);
    }
    let is_it = |row: &&Student| {
        let mut words = words(&row.name);
        let mut turns = (0..words.len()).map(|_| {
            words.rotate_left(1);
            words.concat()
        });
        row.platform != Platform::Plain && (turns.any(|it| it == name) || row.slug == student.slug)
    };
    match &Vec::from_iter(known.filter(is_it))[..] {
        [] => Ok(None),
        [row] => Ok(Some(row)),
        [row, ..] => Err(Problem::new(
            format!(
                "\"{}\" fits several students who have been marked",
                student.name
            ),
            format!(
                "Name the folder or the zip as the student's page is named, such as {}.",
                row.slug
            ),
        )),
    }
}

pub(crate) fn not_among<'a>(students: &[&'a Student], others: &[&Student]) -> Vec<&'a Student> {
    let others: HashSet<&String> = others.iter().map(|it| &it.slug).collect();
    students
        .iter()
        .copied()
        .filter(|it| !others.contains(&it.slug))
        .collect()
}
