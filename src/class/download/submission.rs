//! One student's latest attempt, read into memory.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::label::{Label, Platform};
use super::layout::is_work;
use super::{Attempt, Download, Student, is_hand_in};
use crate::archive::{self, Budget, Entry};
use crate::class::handin::{self, JAVA_FILES};
use crate::problem::Problem;

pub(crate) struct Submission {
    pub packing: Packing,
    /// Every file, with the student's zips opened.
    pub files: Vec<Entry>,
}

/// How the files were handed in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Packing {
    /// As one archive of this name.
    Zip(String),
    /// As these separate files.
    Loose(Vec<String>),
    /// They lie in a plain folder, so the grader may have unpacked them.
    Unseen,
}

impl Download {
    /// The student's latest attempt.
    pub fn load(&self, student: &Student) -> Result<Submission, Problem> {
        let attempts = &student.attempts;
        if attempts.len() > 1 && attempts.iter().any(|attempt| attempt.time.is_none()) {
            return Err(Problem::new(
                "there are several attempts, and the dates in their names cannot be read",
                "Unpack the download, delete all but the latest attempt, and grade that folder.",
            ));
        }
        self.load_attempt(student.latest(), student.platform)
    }

    /// The Java files and the plan that an earlier attempt had and that `latest` lacks.
    pub fn lacking(&self, student: &Student, latest: &[Entry]) -> Vec<String> {
        let has = |name: &str| latest.iter().any(|it| it.name().eq_ignore_ascii_case(name));
        let mut lacking = BTreeSet::new();
        for attempt in student.attempts.iter().rev().skip(1) {
            let Ok(earlier) = self.load_attempt(attempt, student.platform) else {
                continue;
            };
            let sources = handin::sources(&earlier.files).into_iter();
            let plan = handin::plan(&earlier.files).filter(|_| handin::plan(latest).is_none());
            let names = sources.chain(plan).map(|file| file.name().to_owned());
            lacking.extend(names.filter(|name| !has(name)));
        }
        lacking.into_iter().collect()
    }

    fn load_attempt(&self, attempt: &Attempt, platform: Platform) -> Result<Submission, Problem> {
        if attempt.has_link && attempt.uploads.is_empty() {
            return Err(Problem::new(
                "it is a link, and links are not followed",
                "Put the files themselves in its place.",
            ));
        }
        let budget = &mut Budget::default();
        let mut uploads: Vec<Entry> = Vec::new();
        let mut paths = HashSet::new();
        for upload in &attempt.uploads {
            if paths.insert(&upload.path) {
                let bytes = self.source.load(upload.index, budget)?.bytes;
                uploads.push(Entry::new(archive::safe_path(&upload.path), bytes));
            }
        }

        let packing = match &uploads[..] {
            [only] if only.is_archive() => Packing::Zip(only.name().to_owned()),
            _ if platform == Platform::Plain => Packing::Unseen,
            _ => Packing::Loose(uploads.iter().map(|file| file.path.clone()).collect()),
        };
        let mut files = open_uploads(uploads, platform, budget)?;
        files.sort_by(|a, b| a.path.cmp(&b.path));
        refuse_a_class(&files)?;
        Ok(Submission { packing, files })
    }
}

/// The loose files, then from each zip the files whose names have not come yet. A student may send
/// a corrected file beside the zip, and a grader may unpack a zip beside itself.
fn open_uploads(
    uploads: Vec<Entry>,
    platform: Platform,
    budget: &mut Budget,
) -> Result<Vec<Entry>, Problem> {
    let (zips, mut files): (Vec<_>, Vec<_>) = uploads.into_iter().partition(Entry::is_archive);
    let java = |files: &[Entry]| files.iter().filter(|file| file.is("java")).count();
    let loose = files.len();
    let is_whole = java(&files) >= JAVA_FILES.len();
    let mut trouble = None;
    for zip in zips {
        let name = zip.name().to_owned();
        // Beside a whole program, a zip that is not the hand-in is a backup.
        let opened = match is_whole && !is_hand_in(&name) {
            true => Ok(Vec::new()),
            false => archive::unpack(zip, budget),
        };
        let inner = match opened {
            Ok(inner) => inner,
            Err(mut problem) => {
                problem.what = format!("{name}: {}", problem.what);
                trouble = Some(problem);
                continue;
            }
        };
        let zipped: HashMap<&str, &[u8]> = files[loose..]
            .iter()
            .map(|it| (it.name(), &it.bytes[..]))
            .collect();
        let differs = |file: &&Entry| {
            file.is("java") && zipped.get(file.name()).is_some_and(|it| *it != file.bytes)
        };
        // Only Canvas says which of two zips is the newer.
        if let Some(file) = inner
            .iter()
            .find(differs)
            .filter(|_| platform != Platform::Canvas)
        {
            let what = format!("several zips hold different versions of {}", file.name());
            return Err(Problem::new(what, KEEP_ONE));
        }
        let have: HashSet<_> = files.iter().map(|it| it.name().to_owned()).collect();
        files.extend(inner.into_iter().filter(|it| !have.contains(it.name())));
    }
    match trouble {
        Some(problem) if java(&files) < JAVA_FILES.len() => Err(problem),
        _ => Ok(files),
    }
}

const KEEP_ONE: &str = "If this is a class, give it to testplan grade by itself. If it is one \
                        student, unpack the download and keep only the version to mark.";

/// A class inside the download would otherwise get the marks of one of its students.
fn refuse_a_class(files: &[Entry]) -> Result<(), Problem> {
    let work = files.iter().filter(|file| is_work(&file.path));
    let labels = work.filter_map(|file| Label::parse(&file.path));
    let ids: HashSet<String> = labels.map(|label| label.id).collect();
    let mains = files.iter().filter(|file| file.name() == JAVA_FILES[0]);
    // A second main is commonly a backup.
    if ids.len() < 2 && mains.count() < 3 {
        return Ok(());
    }
    Err(Problem::new("it holds several hand-ins", KEEP_ONE))
}
