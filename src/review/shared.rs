//! A review, as the server and the command share it. The totals are written with each decision,
//! and the slower reports by [`Review::catch_up`], while the grader goes on.

use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};

use super::desk::Desk;
use crate::class::{Class, Store};
use crate::problem::Problem;
use crate::report::class::{write_pages, write_totals};
use crate::report::html::{self, Reader};
use crate::report::names::{FEEDBACK, INDEX, MARKS, page_path};
use crate::threads::lock;

pub(crate) struct Review {
    store: Store,
    state: Mutex<State>,
    /// The class from which the slower reports were last written. Locked while they are.
    in_pages: Mutex<Option<Arc<Class>>>,
}

struct State {
    desk: Desk,
    /// The class from which marks.csv and the import were last written.
    in_totals: Option<Arc<Class>>,
    /// Why the slower reports could not be written.
    unwritten: Option<Problem>,
    /// On files that a person had edited, and that were kept under another name.
    notes: Vec<String>,
    is_over: bool,
}

fn is_from(written: &Option<Arc<Class>>, class: &Arc<Class>) -> bool {
    written.as_ref().is_some_and(|it| Arc::ptr_eq(it, class))
}

impl State {
    /// Takes in decisions.csv, and brings the totals up to date.
    fn settle(&mut self, store: &Store) -> Result<(), Problem> {
        self.desk.follow(store)?;
        if !is_from(&self.in_totals, &self.desk.class) {
            self.notes.extend(write_totals(&self.desk.class, store)?);
            self.in_totals = Some(self.desk.class.clone());
        }
        Ok(())
    }
}

impl Review {
    pub fn open(folder: &Path) -> Result<Self, Problem> {
        let store = Store::open_graded(folder)?;
        let state = State {
            desk: Desk::open(&store)?,
            in_totals: None,
            unwritten: None,
            notes: Vec::new(),
            is_over: false,
        };
        Ok(Self {
            store,
            state: Mutex::new(state),
            in_pages: Mutex::new(None),
        })
    }

    pub fn class(&self) -> Arc<Class> {
        lock(&self.state).desk.class.clone()
    }

    /// Brings every file up to date with decisions.csv.
    pub fn catch_up(&self) -> Result<(), Problem> {
        let mut in_pages = lock(&self.in_pages);
        let class = {
            let mut state = lock(&self.state);
            state.settle(&self.store)?;
            state.desk.class.clone()
        };
        if !is_from(&in_pages, &class) {
            let written = write_pages(&class, &self.store);
            let mut state = lock(&self.state);
            state.unwritten = written.as_ref().err().cloned();
            state.notes.extend(written?);
            *in_pages = Some(class);
        }
        Ok(())
    }

    /// What there is to say about edited files since the last call.
    pub fn take_notes(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.state).notes)
    }

    /// Takes no more decisions, and brings every file up to date.
    pub fn finish(&self) -> Result<(), Problem> {
        lock(&self.state).is_over = true;
        self.catch_up()
    }

    fn state(&self) -> Result<MutexGuard<'_, State>, Problem> {
        let state = Some(lock(&self.state)).filter(|it| !it.is_over);
        state.ok_or_else(|| Problem::new("the review has ended", "Start testplan review again."))
    }

    /// Lets `change` change decisions.csv. The totals have followed when this returns.
    pub(super) fn change<T>(
        &self,
        change: impl FnOnce(&mut Desk, &Store) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let mut state = self.state()?;
        let done = change(&mut state.desk, &self.store)?;
        // The decision is safe. If marks.csv cannot be written, the next page tries again and says so.
        let _ = state.settle(&self.store);
        Ok(done)
    }

    /// The page of this name in the folder, made afresh and with its forms.
    pub(super) fn page(&self, name: &str) -> Result<Option<String>, Problem> {
        let mut state = self.state()?;
        let problems = state
            .settle(&self.store)
            .err()
            .into_iter()
            .chain(state.unwritten.clone());
        let (class, controls) = (
            &state.desk.class,
            state.desk.controls(&self.store, problems.collect()),
        );
        if name == INDEX {
            return Ok(Some(html::class_page(class, Some(&controls))));
        }
        let Some(row) = class
            .rows
            .iter()
            .find(|it| page_path(&it.student.slug) == name)
        else {
            return Ok(None);
        };
        let record = self.store.load(&row.student.slug)?;
        Ok(Some(html::student_page(
            row,
            &record,
            &class.setup,
            Reader::Grader(class, Some(&controls)),
        )))
    }

    /// One of the files to which the class page links. No other name reaches the disk.
    pub(super) fn download(&self, name: &str) -> Result<Option<Vec<u8>>, Problem> {
        let import = self.class().import().map(|it| it.file_name());
        let mut names = [MARKS, FEEDBACK].into_iter().chain(import);
        let Some(path) = names.find(|it| *it == name).map(|it| self.store.path(it)) else {
            return Ok(None);
        };
        self.catch_up()?;
        if path.is_symlink() {
            return Ok(None);
        }
        fs::read(&path)
            .map(Some)
            .map_err(|error| Problem::io("read", &path, &error))
    }
}
