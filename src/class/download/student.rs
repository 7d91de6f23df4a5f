//! One student of a download, and their attempts.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

use super::label::{Label, Platform, Time};
use crate::class::name::{self, squash};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Student {
    pub name: String,
    pub platform: Platform,
    /// The platform's number for the student, or the name of their folder, zip or file.
    pub id: String,
    /// Names the student's files among the results. Unique, and safe on any system and in a link.
    pub slug: String,
    /// Never empty. The latest comes last.
    pub(super) attempts: Vec<Attempt>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Attempt {
    pub time: Option<Time>,
    late: bool,
    pub has_link: bool,
    prefix: String,
    /// The newest comes first.
    pub uploads: Vec<Upload>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Upload {
    /// As the student named it.
    pub path: String,
    /// Its place in the source.
    pub index: usize,
}

/// Gathers each student's files, and gives the students in order of name.
pub(super) fn gather(mut labelled: Vec<(Label, Option<usize>)>) -> Vec<Student> {
    // What was typed into Moodle's text box is no part of a hand-in, unless there is nothing else.
    let is_typed = |it: &Label| {
        it.platform == Platform::Moodle && !it.prefix.contains("_assignsubmission_file")
    };
    let uploaded = labelled.iter().filter(|it| !is_typed(&it.0));
    let uploaders: HashSet<String> = uploaded.map(|it| it.0.id.clone()).collect();
    labelled.retain(|(label, _)| !(is_typed(label) && uploaders.contains(&label.id)));
    labelled.sort_by_key(|(label, _)| (label.time, Reverse(label.serial)));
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
            .find(|it| taken.insert(it.to_lowercase()))
            .unwrap_or_default();
    }
    students
}

impl Student {
    /// The student of this path in a download, or of a plain folder of this name.
    #[cfg(test)]
    pub fn named(path: &str) -> Self {
        let label = Label::parse(path).unwrap_or_else(|| Label::plain(path, ""));
        gather(vec![(label, None)]).remove(0)
    }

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
        if let Some(number) = self.number().filter(|_| !self.is_anonymous()) {
            words.push(number.chars().take(20).collect());
        }
        let slug = words.join("-");
        // Windows keeps these names for devices.
        match slug.trim_end_matches(|c: char| c.is_ascii_digit()) {
            "" | "con" | "prn" | "aux" | "nul" | "com" | "lpt" => format!("student{slug}"),
            _ => slug,
        }
    }

    pub(super) fn latest(&self) -> &Attempt {
        self.attempts.last().expect("a student has an attempt")
    }

    /// The platform's number for the student, if a platform named the download.
    pub fn number(&self) -> Option<&str> {
        (self.id != self.name && self.platform != Platform::Plain).then_some(&self.id)
    }

    /// Whether Canvas has hidden who this is. The number is then none that a gradebook knows.
    pub fn is_anonymous(&self) -> bool {
        self.platform == Platform::Canvas && self.name.strip_prefix("anon_") == Some(&self.id)
    }

    /// The name that the hand-in should bear. Empty if it is only a folder's or a zip's.
    pub fn own_name(&self) -> String {
        match self.platform {
            Platform::Brightspace | Platform::Moodle => self.name.clone(),
            Platform::Canvas if self.is_anonymous() => String::new(),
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

    /// Only Brightspace gives a time.
    pub fn submitted_at(&self) -> Option<DateTime> {
        self.latest().time?.civil()
    }

    /// Canvas says only that an attempt was late, and not by how much.
    pub fn is_called_late(&self) -> bool {
        self.latest().late
    }

    pub fn attempts(&self) -> usize {
        self.attempts.len()
    }

    /// Where the platform looks for the student's feedback in a zip.
    pub fn feedback_path(&self) -> String {
        format!("{}feedback.html", self.latest().prefix)
    }
}
