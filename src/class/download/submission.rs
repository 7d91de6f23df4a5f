//! One attempt of a student's, read into memory.

use std::collections::{HashMap, HashSet};

use super::label::{Label, Platform};
use super::student::Attempt;
use super::work::{is_hand_in, is_work};
use crate::archive::{self, Budget, Entry, Source};
use crate::assignment::SubmissionRules;
use crate::class::handin::{Packing, required_sources};
use crate::problem::Problem;

pub(crate) struct Submission {
    pub packing: Packing,
    /// Every file, with the student's zips opened.
    pub files: Vec<Entry>,
}

impl Submission {
    pub(super) fn load(
        rules: &SubmissionRules,
        source: &Source,
        attempt: &Attempt,
        platform: Platform,
    ) -> Result<Self, Problem> {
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
                let bytes = source.load(upload.index, budget)?.bytes;
                uploads.push(Entry::new(archive::safe_path(&upload.path), bytes));
            }
        }

        let packing = match &uploads[..] {
            [only] if only.is_archive() => Packing::Zip(only.name().to_owned()),
            _ if platform == Platform::Plain => Packing::Unseen,
            _ => Packing::Loose(uploads.iter().map(|file| file.path.clone()).collect()),
        };
        let mut files = open_uploads(rules, uploads, platform, budget)?;
        files.sort_by(|a, b| a.path.cmp(&b.path));
        refuse_a_class(rules, &files)?;
        Ok(Self { packing, files })
    }
}

/// The loose files, then from each zip the files whose names have not come yet. A student may send
/// a corrected file beside the zip, and a grader may unpack a zip beside itself.
fn open_uploads(
    rules: &SubmissionRules,
    uploads: Vec<Entry>,
    platform: Platform,
    budget: &mut Budget,
) -> Result<Vec<Entry>, Problem> {
    let (zips, mut files): (Vec<_>, Vec<_>) = uploads.into_iter().partition(Entry::is_archive);
    let is_source = |file: &Entry| rules.language.is_source(&file.path);
    let sources = |files: &[Entry]| files.iter().filter(|file| is_source(file)).count();
    let required = required_sources(rules);
    let loose = files.len();
    let is_whole = match required[..] {
        [] => false,
        [only] => files.iter().any(|file| file.name() == only),
        _ => sources(&files) >= required.len(),
    };
    let mut trouble = None;
    for zip in zips {
        let name = zip.name().to_owned();
        // Beside a whole program, a zip that is not the hand-in is a backup.
        let opened = match is_whole && !is_hand_in(rules, &name) {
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
            is_source(file) && zipped.get(file.name()).is_some_and(|it| *it != file.bytes)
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
        Some(problem) if sources(&files) < required.len().max(1) => Err(problem),
        _ => Ok(files),
    }
}

const KEEP_ONE: &str = "If this is a class, give it to testplan grade by itself. If it is one \
                        student, unpack the download and keep only the version to mark.";

/// A class inside the download would otherwise get the marks of one of its students.
fn refuse_a_class(rules: &SubmissionRules, files: &[Entry]) -> Result<(), Problem> {
    let work = files.iter().filter(|file| is_work(rules, &file.path));
    let labels = work.filter_map(|file| Label::parse(&file.path));
    let ids: HashSet<String> = labels.map(|label| label.id).collect();
    let main = required_sources(rules).first().copied();
    let mut copies: HashMap<&str, usize> = HashMap::new();
    for name in files.iter().map(Entry::name) {
        // Every Python package has an __init__.py.
        let may_be_main = rules.language.is_source(name) && !name.starts_with("__");
        if main.map_or(may_be_main, |main| name == main) {
            *copies.entry(name).or_default() += 1;
        }
    }
    // A second main is commonly a backup.
    if ids.len() < 2 && copies.values().all(|&count| count < 3) {
        return Ok(());
    }
    Err(Problem::new("it holds several hand-ins", KEEP_ONE))
}
