//! A marked class, as it is read from the folder of results.

use super::copies;
use super::decisions::{self, Change};
use super::groups::{Group, Grouper};
use super::import::{Import, Marked};
use super::lateness::Lateness;
use super::marks::Marks;
use super::name::words;
use super::row::Row;
use super::setup::Setup;
use super::store::Store;
use crate::assignment::Points;
use crate::problem::Problem;
use crate::text::listed;

#[derive(Clone)]
pub(crate) struct Class {
    pub setup: Setup,
    /// In order of name.
    pub rows: Vec<Row>,
    /// The largest first.
    pub groups: Vec<Group>,
    about_class: Vec<String>,
    about_decisions: Vec<String>,
}

impl Class {
    /// The machine's marks alone. [`Self::read_decisions`] adds a person's.
    pub fn read(store: &Store, setup: Setup) -> Self {
        let (mut found, mut unreadable, mut other_games) = (Vec::new(), Vec::new(), 0);
        let mut grouper = Grouper::new(&setup.model_words);
        // One record at a time: with their games, a large class's would not fit in memory.
        for slug in store.slugs() {
            let Ok(record) = store.load(&slug) else {
                unreadable.push(slug);
                continue;
            };
            let mut marks = Marks::of(&record, &setup);
            grouper.add(&record, &mut marks);
            other_games += usize::from(record.played.is_another_game);
            let likeness = record.hand_in.map(|it| it.likeness).unwrap_or_default();
            found.push((
                Row {
                    student: record.student,
                    marks,
                    work: record.work,
                },
                likeness,
            ));
        }
        found.sort_by_cached_key(|(row, _)| {
            (
                words(&row.student.name),
                row.student.platform,
                row.student.id.clone(),
            )
        });
        let flags = copies::flags(&Vec::from_iter(
            found.iter().map(|(row, it)| (&row.student, it)),
        ));
        let mut rows: Vec<Row> = found.into_iter().map(|(row, _)| row).collect();
        rows.iter_mut()
            .zip(flags)
            .for_each(|(row, flags)| row.marks.private_flags = flags);

        let mut about_class = warnings(&setup, &rows);
        if let Some(game) = setup.game.as_ref().filter(|_| 2 * other_games > rows.len()) {
            about_class.push(format!(
                "Most of these programs are not {game}, which is what grade marks where there is no \
                 assignment.toml. For another assignment, start with: testplan init --model PATH"
            ));
        }
        if !unreadable.is_empty() {
            about_class.push(format!(
                "Another version of testplan marked {}, so they have no row. Grade their download again.",
                listed(&unreadable)
            ));
        }
        Self {
            groups: grouper.finish(),
            setup,
            rows,
            about_class,
            about_decisions: Vec::new(),
        }
    }

    /// Applies decisions.csv as it is now. If it has an error, the marks stay as they were.
    pub fn read_decisions(&mut self, store: &Store) -> Result<(), Problem> {
        self.about_decisions = decisions::apply(store, &self.setup.rubric, &mut self.rows)?;
        Ok(())
    }

    /// Saves one decision in decisions.csv. It counts once the file is read again.
    pub fn save_decision(&self, store: &Store, change: &Change) -> Result<(), Problem> {
        decisions::save(store, &self.setup.rubric, &self.rows, change)
    }

    pub fn row(&self, slug: &str) -> Option<&Row> {
        self.rows.iter().find(|it| it.student.slug == slug)
    }

    /// What the grader should know about the class as a whole.
    pub fn warnings(&self) -> Vec<String> {
        [&self.about_class[..], &self.about_decisions].concat()
    }

    /// What goes to the gradebook, if there is a roster.
    pub fn import(&self) -> Option<Import<'_>> {
        let marked = self.rows.iter().map(|row| Marked {
            student: &row.student,
            total: row.marks.total(),
            comment: row.marks.for_student().comments(),
        });
        Some(Import::of(
            self.setup.roster.as_ref()?,
            &Vec::from_iter(marked),
        ))
    }

    pub fn median(&self) -> Option<f64> {
        let mut totals: Vec<Points> = self
            .rows
            .iter()
            .filter_map(|row| row.marks.total())
            .collect();
        totals.sort();
        let (low, high) = (
            totals[totals.len().checked_sub(1)? / 2],
            totals[totals.len() / 2],
        );
        Some([low, high].into_iter().sum::<Points>().number() / 2.0)
    }
}

fn warnings(setup: &Setup, rows: &[Row]) -> Vec<String> {
    let mut warnings = Vec::new();
    if !setup.strays.is_empty() {
        warnings.push(format!(
            "Passed over, as no student's zip or folder: {}.",
            listed(&setup.strays)
        ));
    }
    if setup
        .roster
        .as_ref()
        .is_some_and(|roster| !roster.has_names())
    {
        warnings.push(
            "The roster has no names to match by. Export it with Last Name and First Name."
                .to_owned(),
        );
    }
    let out_of = setup.rubric.out_of();
    if let Some(item) = setup.roster.as_ref().map(|roster| &roster.item)
        && let Some(theirs) = item.out_of.filter(|&theirs| theirs != out_of)
    {
        warnings.push(format!(
            "The gradebook has \"{}\" out of {theirs}, but the rubric is out of {out_of}. The \
             marks are not scaled: make the two agree before you import.",
            item.name
        ));
    }
    if rows.iter().any(|it| it.marks.lateness == Lateness::Untold) {
        warnings.push(
            "The download does not say when the work was handed in, so lateness costs nothing by \
             itself. For a late student, decide the item \"late\"."
                .to_owned(),
        );
    }
    if setup.rubric.deadline.due.is_none() && setup.rubric.deadline.penalty.is_some() {
        warnings.push("There is a late-penalty, but no due time. Add a line such as: due = 2026-12-03T23:59:00".to_owned());
    }
    warnings
}
