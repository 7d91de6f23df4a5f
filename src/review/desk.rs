//! The class as decisions.csv has it now, and the decisions that this review has made.

use std::collections::HashMap;
use std::fs;
use std::sync::Arc;

use crate::class::{About, Change, Class, DECISIONS, Said, Store, Who};
use crate::problem::Problem;
use crate::report::html::Controls;
use crate::text::excerpt::shortened;

/// The files with which LibreOffice and Excel show that they have decisions.csv open.
const LOCK_FILES: [&str; 2] = [".~lock.decisions.csv#", "~$decisions.csv"];

pub(super) struct Desk {
    /// Replaced whenever a decision changes, so that a report can be written from it at leisure.
    pub class: Arc<Class>,
    said: HashMap<(Who, About), Said>,
    /// The bytes of decisions.csv from which those two come.
    applied: Option<Vec<u8>>,
    /// The latest comes last.
    history: Vec<Change>,
}

impl Desk {
    pub fn open(store: &Store) -> Result<Self, Problem> {
        let mut desk = Self {
            class: Arc::new(Class::read(store, store.setup()?)),
            said: HashMap::new(),
            applied: None,
            history: Vec::new(),
        };
        desk.follow(store)?;
        Ok(desk)
    }

    /// Takes in any edit of decisions.csv. If the file has an error, the marks stay as they were.
    pub fn follow(&mut self, store: &Store) -> Result<(), Problem> {
        let path = store.path(DECISIONS);
        if path.is_symlink() {
            let next = "Put the file itself in its place.";
            return Err(
                Problem::new("this is a link, and a review follows none", next).in_file(&path),
            );
        }
        let bytes = fs::read(&path).ok();
        if bytes.is_some() && bytes == self.applied {
            return Ok(());
        }
        let mut class = Class::clone(&self.class);
        class.read_decisions(store)?;
        let said = Said::read(store, &class.setup.rubric, &class.rows)?;
        if bytes != self.applied || said != self.said {
            self.class = Arc::new(class);
        }
        (self.said, self.applied) = (said, bytes);
        Ok(())
    }

    pub fn decide(&mut self, store: &Store, change: Change) -> Result<(), Problem> {
        self.follow(store)?;
        let was = self.says(&change);
        self.save(store, &change)?;
        let now = self.says(&change);
        if now != was {
            self.history.push(Change { was, now, ..change });
        }
        Ok(())
    }

    /// Takes the last decision back, and returns it.
    pub fn undo(&mut self, store: &Store) -> Result<Change, Problem> {
        self.follow(store)?;
        let last = self.history.last().cloned().ok_or_else(|| {
            Problem::new(
                "there is nothing to undo",
                "To remove an earlier decision, empty its boxes.",
            )
        })?;
        if self.says(&last) != last.now {
            self.history.pop();
            let what = format!("{} was changed in {DECISIONS} since", self.describe(&last));
            return Err(Problem::new(
                what,
                "That change stays. Undo again for the decision before it.",
            ));
        }
        let (was, now) = (last.now.clone(), last.was.clone());
        self.save(
            store,
            &Change {
                was,
                now,
                ..last.clone()
            },
        )?;
        self.history.pop();
        Ok(last)
    }

    /// Saves the vanished decisions again.
    pub fn restore(&mut self, store: &Store) -> Result<(), Problem> {
        self.follow(store)?;
        self.vanished()
            .iter()
            .try_for_each(|it| self.save(store, it))
    }

    /// Takes the vanished decisions to have been removed on purpose.
    pub fn forget(&mut self) {
        let vanished = self.vanished();
        self.history
            .retain(|it| !vanished.iter().any(|gone| is_same_subject(gone, it)));
    }

    /// `problems` are those to show beside the desk's own.
    pub fn controls(&self, store: &Store, mut problems: Vec<Problem>) -> Controls<'_> {
        if LOCK_FILES.iter().any(|it| store.path(it).exists()) {
            problems.push(Problem::new(
                format!("A spreadsheet has {DECISIONS} open."),
                "Saving there later would replace the newer decisions that you make here. Close it first.",
            ));
        }
        Controls {
            said: &self.said,
            problems,
            last: self.history.last().map(|it| self.describe(it)),
            vanished: self.vanished().iter().map(|it| self.describe(it)).collect(),
        }
    }

    /// As in "Ada Byron, style: 3 Well named".
    pub fn describe(
        &self,
        Change {
            who, about, now, ..
        }: &Change,
    ) -> String {
        let who = match who {
            Who::Group(id) => format!("group:{id}"),
            Who::Student(slug) => self
                .class
                .row(slug)
                .map_or(slug, |it| &it.student.name)
                .clone(),
        };
        let subject = format!("{who}, {}", about.cell());
        let said = format!("{} {}", now.value, shortened(&now.comment, 60));
        let said = Some(said.trim()).filter(|it| !it.is_empty());
        format!(
            "{}: {}",
            subject.trim_end_matches([',', ' ']),
            said.unwrap_or("removed")
        )
    }

    fn save(&mut self, store: &Store, change: &Change) -> Result<(), Problem> {
        self.class.save_decision(store, change)?;
        self.follow(store)
    }

    fn says(&self, Change { who, about, .. }: &Change) -> Said {
        self.said
            .get(&(who.clone(), about.clone()))
            .cloned()
            .unwrap_or_default()
    }

    /// The changes that would bring back each decision whose line is as it was earlier in this
    /// review. That is what a spreadsheet does when it saves a copy that it opened before.
    fn vanished(&self) -> Vec<Change> {
        let mut vanished = Vec::new();
        for (at, change) in self.history.iter().enumerate() {
            let was = self.says(change);
            let is_same = |it: &&Change| is_same_subject(it, change);
            if was != change.now
                && !self.history[at + 1..].iter().any(|it| is_same(&it))
                && self.history.iter().filter(is_same).any(|it| it.was == was)
            {
                vanished.push(Change {
                    was,
                    ..change.clone()
                });
            }
        }
        vanished
    }
}

fn is_same_subject(a: &Change, b: &Change) -> bool {
    (&a.who, &a.about) == (&b.who, &b.about)
}
