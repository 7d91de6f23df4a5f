//! Writes every file of the folder of results.

use std::collections::HashSet;

use super::{gradescope, groups, marks_sheet};
use crate::archive::{Entry, ZipMaker, file_name};
use crate::class::{Class, Record, Store, offer_decisions};
use crate::problem::Problem;
use crate::report::html::{self, Reader};
use crate::report::names::{FEEDBACK, GROUPS, INDEX, MARKS, SOURCES, page_path};

/// Returns a note on each file that a person had changed, and that was kept under another name.
pub(crate) fn write(class: &Class, store: &Store) -> Result<Vec<String>, Problem> {
    Ok([write_totals(class, store)?, write_pages(class, store)?].concat())
}

/// The quick part of [`write`]: marks.csv and the gradebook's import.
pub(crate) fn write_totals(class: &Class, store: &Store) -> Result<Vec<String>, Problem> {
    let mut folder = Folder::new(store);
    if let Some(import) = class.import() {
        folder.write(import.file_name(), import.csv())?;
    }
    folder.write(MARKS, marks_sheet::text(class))?;
    offer_decisions(store, &class.setup.rubric, &class.rows)?;
    Ok(folder.notes)
}

/// The rest of [`write`].
pub(crate) fn write_pages(class: &Class, store: &Store) -> Result<Vec<String>, Problem> {
    let mut folder = Folder::new(store);
    let totals = [MARKS]
        .into_iter()
        .chain(class.import().map(|it| it.file_name()));
    folder.written.extend(totals.map(str::to_owned));
    folder.write(GROUPS, format!("{:#}\n", groups::json(class)))?;
    folder.write(INDEX, html::class_page(class, None))?;

    let mut feedback = ZipMaker::new();
    // One record at a time: with their games, a large class's would not fit in memory.
    for row in &class.rows {
        let (slug, record) = (&row.student.slug, store.load(&row.student.slug)?);
        folder.write(
            &page_path(slug),
            html::student_page(row, &record, &class.setup, Reader::Grader(class, None)),
        )?;
        folder.write_sources(&record)?;
        let (row, record) = row.for_student(record);
        let page = html::student_page(&row, &record, &class.setup, Reader::Student);
        feedback.add(Entry::new(row.student.feedback_path(), page))?;
        let results = gradescope::results(&row.marks, &record);
        folder.write(
            &format!("gradescope/{slug}/results.json"),
            format!("{results:#}\n"),
        )?;
    }
    folder.write(FEEDBACK, feedback.finish()?)?;
    folder.remove_the_rest()
}

struct Folder<'a> {
    store: &'a Store,
    written: HashSet<String>,
    notes: Vec<String>,
}

impl<'a> Folder<'a> {
    fn new(store: &'a Store) -> Self {
        Self {
            store,
            written: HashSet::new(),
            notes: Vec::new(),
        }
    }

    fn write(&mut self, name: &str, content: impl AsRef<[u8]>) -> Result<(), Problem> {
        self.written.insert(name.to_owned());
        self.replace(name, Some(content.as_ref()))
    }

    fn replace(&mut self, name: &str, content: Option<&[u8]>) -> Result<(), Problem> {
        let kept = self.store.replace(name, content)?;
        self.notes.extend(kept.map(|copy| {
            format!(
                "{name} had been edited. That version is now {}.",
                copy.display()
            )
        }));
        Ok(())
    }

    /// A student's own folders are left out, and only the plainest names are kept: they might
    /// hold anything, or differ only in their capitals.
    fn write_sources(&mut self, record: &Record) -> Result<(), Problem> {
        for (number, file) in (1..).zip(record.hand_in.iter().flat_map(|it| &it.code)) {
            let name = file_name(&file.path);
            let plain = String::from_iter(
                name.chars()
                    .filter(|c| c.is_ascii_alphanumeric() || "._-".contains(*c)),
            );
            let name = format!(
                "{SOURCES}/{}/{number}-{}",
                record.student.slug,
                &plain[plain.len().saturating_sub(60)..]
            );
            self.write(&name, &file.text)?;
        }
        Ok(())
    }

    /// An import file from an earlier run, for one, would publish marks that no longer hold.
    fn remove_the_rest(mut self) -> Result<Vec<String>, Problem> {
        for name in self.store.written() {
            // The pages of students whom another version marked stay until they are marked again.
            let is_a_page = name.starts_with("students/") || name.starts_with("gradescope/");
            if !self.written.contains(&name) && !is_a_page {
                self.replace(&name, None)?;
            }
        }
        Ok(self.notes)
    }
}
