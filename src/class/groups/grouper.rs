//! Collects a class's failures into groups, one student at a time.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::difference::Difference;
use super::model_words::ModelWords;
use crate::class::marks::Marks;
use crate::class::record::Record;
use crate::referee::Verdict;
use crate::runner::Mismatch;
use crate::text::excerpt::shortened;

/// The most characters that an example shows of each text.
const EXAMPLE_LENGTH: usize = 2000;

#[derive(Clone, Debug)]
pub(crate) struct Group {
    /// Made from the difference alone, so it stays the same from run to run.
    pub id: String,
    /// Whether it looks like the right answer in other words, capitals or layout. Only advice.
    pub same_values: bool,
    /// A few words on how the texts differ.
    pub summary: String,
    pub example: Mismatch,
    /// The students' slugs.
    pub students: BTreeSet<String>,
    pub cases: BTreeSet<String>,
}

pub(crate) struct Grouper<'a> {
    model: &'a ModelWords,
    groups: BTreeMap<String, Group>,
}

impl<'a> Grouper<'a> {
    pub fn new(model: &'a ModelWords) -> Self {
        Self {
            model,
            groups: BTreeMap::new(),
        }
    }

    /// Gives each of a student's failures on text alone its group.
    pub fn add(&mut self, record: &Record, marks: &mut Marks) {
        for line in marks
            .lines
            .iter_mut()
            .filter(|it| it.found == Verdict::Fail)
        {
            let mismatches = record
                .result(&line.item.id)
                .map_or(&[][..], |it| &it.mismatches);
            let Some(difference) = Difference::of(mismatches, self.model) else {
                continue;
            };
            let group = self.groups.entry(difference.id()).or_insert_with(|| Group {
                id: difference.id(),
                same_values: difference.same_values,
                summary: difference.summary(),
                example: example(mismatches),
                students: BTreeSet::new(),
                cases: BTreeSet::new(),
            });
            group.students.insert(record.student.slug.clone());
            group.cases.insert(line.item.id.clone());
            line.group = Some(group.id.clone());
        }
    }

    /// The largest group comes first.
    pub fn finish(self) -> Vec<Group> {
        let mut groups = Vec::from_iter(self.groups.into_values());
        groups.sort_by_key(|it| Reverse((it.students.len(), it.cases.len())));
        groups
    }
}

fn example(mismatches: &[Mismatch]) -> Mismatch {
    let joined = |side: fn(&Mismatch) -> &String| {
        let turns = Vec::from_iter(mismatches.iter().map(|it| side(it).trim_end()));
        shortened(&turns.join("\n"), EXAMPLE_LENGTH).into_owned()
    };
    Mismatch {
        expected: joined(|it| &it.expected),
        printed: joined(|it| &it.printed),
    }
}
