//! A class download: who is in it, and where each one's attempts are.
//!
//! Opening one reads names only. A student's files are read when their turn comes.

pub(super) mod label;
mod layout;
mod submission;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use super::name::{self, squash};
use crate::archive::{Source, has_extension, stem};
use crate::problem::Problem;
use label::{Label, Time};
use layout::{Found, Shape};

pub(crate) use label::Platform;
pub(crate) use submission::{Packing, Submission};

pub(crate) struct Download {
    source: Source<'static>,
    /// In order of name.
    pub students: Vec<Student>,
    /// Files at the top of the download that belong to no student.
    pub strays: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Student {
    pub name: String,
    pub platform: Platform,
    /// The platform's number for the student, or the name of their folder or zip.
    pub id: String,
    /// Names the student's files among the results. Unique, and safe on any system and in a link.
    pub slug: String,
    /// Never empty. The latest comes last.
    attempts: Vec<Attempt>,
}

#[derive(Clone, Debug)]
struct Attempt {
    time: Option<Time>,
    late: bool,
    has_link: bool,
    prefix: String,
    /// The newest comes first.
    uploads: Vec<Upload>,
}

#[derive(Clone, Debug)]
struct Upload {
    /// As the student named it.
    path: String,
    /// Its place in the source.
    index: usize,
}

impl Download {
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let full = path
            .canonicalize()
            .map_err(|error| Problem::io("read", path, &error))?;
        let name = full.file_name().unwrap_or_default().to_string_lossy();
        let lone_file = || {
            let label = Label::parse(&name).unwrap_or_else(|| Label::plain(stem(&name), &name));
            Self::of(Source::file(path), vec![(label, Some(0))], Vec::new())
        };
        let is_file = !path.is_dir();
        if is_file && has_extension(&name, "java") {
            return Ok(lone_file());
        }
        let source = match Source::open(path) {
            Err(_) if is_file && is_hand_in(&name) => return Ok(lone_file()),
            opened => opened?,
        };
        let files = source.paths().enumerate().map(|(at, it)| (it, Some(at)));
        let hollow = source.hollow_paths().map(|path| (path, None));
        let mut found: Vec<Found> = files.chain(hollow).collect();
        layout::leave_out_results(&mut found);
        let layout = match layout::shape(found.clone()) {
            Shape::One(_) if is_file => return Ok(lone_file()),
            Shape::One(owner) => {
                let label = |file| {
                    Label::parse(&format!("{name}/{file}"))
                        .unwrap_or_else(|| Label::plain(owner.as_deref().unwrap_or(&name), file))
                };
                let labelled = found.iter().map(|&(file, at)| (label(file), at)).collect();
                return Ok(Self::of(source, labelled, Vec::new()));
            }
            Shape::Class(layout) => layout,
        };
        let labels = || layout.labelled.iter().map(|(label, _)| label);
        let is_named = labels().any(|label| label.platform != Platform::Plain);
        let workers = labels().filter(|label| layout::is_work(&label.file));
        let workers = workers.map(|label| &label.id).collect::<HashSet<_>>().len();
        if is_file && is_hand_in(&name) && !is_named && workers < 2 {
            Ok(lone_file())
        } else if is_named || workers > 0 {
            Ok(Self::of(source, layout.labelled, layout.strays))
        } else {
            Err(Problem::new(
                "it holds no submissions: no Java file and no zip",
                "Give the download from Brightspace, Canvas or Moodle, or a folder with a zip or \
                 a folder for each student.",
            )
            .in_file(path))
        }
    }

    fn of(
        source: Source<'static>,
        mut labelled: Vec<(Label, Option<usize>)>,
        strays: Vec<String>,
    ) -> Self {
        labelled.sort_by_key(|(label, _)| (label.time, std::cmp::Reverse(label.serial)));
        let mut by_id: BTreeMap<(Platform, String), Student> = BTreeMap::new();
        for (label, index) in labelled {
            let key = (label.platform, label.id.clone());
            let student = by_id.entry(key).or_insert_with(|| Student {
                name: String::new(),
                platform: label.platform,
                id: label.id.clone(),
                slug: String::new(),
                attempts: Vec::new(),
            });
            student.add(label, index);
        }
        let mut students: Vec<Student> = by_id.into_values().collect();
        students.sort_by_cached_key(|student| name::words(&student.name));
        let mut taken = HashSet::new();
        for student in &mut students {
            let base = student.slug_base();
            let numbered = (2..).map(|number| format!("{base}-{number}"));
            let mut slugs = [base.clone()].into_iter().chain(numbered);
            student.slug = slugs
                .find(|it| taken.insert(it.clone()))
                .unwrap_or_default();
        }
        Self {
            source,
            students,
            strays,
        }
    }
}

/// Whether a file is named as one student's hand-in is.
fn is_hand_in(file: &str) -> bool {
    let name = squash(stem(file));
    name.ends_with("assign2") && name != "assign2"
}

impl Student {
    /// Files come in order of time, so the name that stays is the latest.
    fn add(&mut self, label: Label, index: Option<usize>) {
        let same = |attempt: &Attempt| match (label.platform, label.time) {
            (Platform::Brightspace, None) => attempt.prefix == label.prefix,
            _ => attempt.time == label.time,
        };
        let at = self.attempts.iter().position(same).unwrap_or_else(|| {
            self.attempts.push(Attempt {
                time: label.time,
                late: label.late,
                has_link: false,
                prefix: label.prefix.clone(),
                uploads: Vec::new(),
            });
            self.attempts.len() - 1
        });
        // Moodle's folder of typed-in text must not take the feedback.
        if label.platform == Platform::Moodle && label.prefix.contains("_assignsubmission_file") {
            self.attempts[at].prefix = label.prefix;
        }
        let path = label.file;
        self.attempts[at].has_link |= index.is_none() && !path.is_empty() && !path.ends_with('/');
        let upload = index.map(|index| Upload { path, index });
        self.attempts[at].uploads.extend(upload);
        self.name = label.name;
    }

    fn slug_base(&self) -> String {
        let mut words = name::words(&self.name);
        words.retain(|word| word.is_ascii() && word.len() <= 40);
        words.truncate(5);
        if self.platform != Platform::Plain {
            words.push(self.id.chars().take(20).collect());
        }
        let slug = words.join("-");
        // Windows keeps these names for devices.
        match slug.trim_end_matches(|c: char| c.is_ascii_digit()) {
            "" | "con" | "prn" | "aux" | "nul" | "com" | "lpt" => format!("student{slug}"),
            _ => slug,
        }
    }

    fn latest(&self) -> &Attempt {
        self.attempts.last().expect("a student has an attempt")
    }

    /// The platform's number for the student, if a platform named the download.
    pub fn number(&self) -> Option<&str> {
        (self.platform != Platform::Plain).then_some(&self.id)
    }

    /// The name that the hand-in should bear. Empty if it is only a folder's or a zip's.
    pub(super) fn own_name(&self) -> String {
        match self.platform {
            Platform::Brightspace | Platform::Moodle => self.name.clone(),
            Platform::Canvas => squash(&self.name),
            Platform::Plain => String::new(),
        }
    }

    /// When the latest attempt came, as far as the download says.
    pub fn submitted(&self) -> Option<String> {
        let latest = self.latest();
        let late = || latest.late.then(|| "late".to_owned());
        latest.time.map(|time| time.to_string()).or_else(late)
    }

    pub fn attempts(&self) -> usize {
        self.attempts.len()
    }

    /// Where the platform looks for the student's feedback in a zip.
    pub fn feedback_path(&self) -> String {
        format!("{}feedback.html", self.latest().prefix)
    }
}
