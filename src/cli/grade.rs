//! `testplan grade`: mark a class.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::finish::Finish;
use super::output;
use super::which::Which;
use crate::assignment::{Assignment, Rubric};
use crate::class::{
    self, Candidate, Class, Download, Exam, Examiner, ModelWords, Progress, Roster, Setup, Store,
};
use crate::plan::Plan;
use crate::problem::Problem;
use crate::referee::Options;
use crate::report::style::count;
use crate::text::listed;
use crate::{files, nim, report, sandbox, threads};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  testplan grade download.zip --out marks
  testplan grade download.zip --out marks --rubric marks/rubric.toml --roster gradebook.csv

It marks the assignment whose assignment.toml is here or above, or else Nim. Then open
marks/index.html. A second run plays only what is new or changed, and keeps every other row.")]
pub(super) struct Args {
    /// A Brightspace, Canvas or Moodle download, zipped or not; a folder of zips or folders; or
    /// one submission
    download: PathBuf,
    /// The folder for the marks, the pages and the feedback
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// What each item is worth [default: the assignment's own. Nim's is copied to DIR/rubric.toml]
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
    /// The gradebook of Brightspace or Canvas, or Moodle's grading worksheet (CSV), from which to
    /// make the import file
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// The grade item that takes the marks, if the roster has several
    #[arg(long, value_name = "NAME", requires = "roster")]
    item: Option<String>,
    /// How many submissions to play at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// How long a program may take over one answer
    #[arg(long, value_name = "SECONDS", default_value_t = Options::default().limits.time.as_secs())]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=3600))]
    timeout: u64,
    #[command(flatten)]
    which: Which,
}

pub(super) fn run(args: Args) -> Result<Finish, Problem> {
    // All that can be wrong with the inputs comes out before the long wait.
    let assignment = args.which.find()?;
    let plan = assignment.plan()?;
    let rubric = Rubric::chosen(&assignment, &plan, args.rubric.as_deref())?;
    let roster = args.roster.as_deref();
    let roster = roster
        .map(|it| {
            Roster::read(
                it,
                args.item.as_deref(),
                &assignment.submission,
                &assignment.title,
            )
        })
        .transpose()?;
    let download = Download::open(&args.download, &assignment.submission)?;
    if args.out.canonicalize().ok() == args.download.canonicalize().ok() {
        return Err(Problem::new(
            "the results would land among the submissions",
            "Give them a folder of their own, as in --out marks.",
        ));
    }
    assignment.refuse_as_output(&args.out)?;
    // The seed is the same for all, so that a submission always gets the same marks.
    let mut options = Options::default();
    options.limits.time = Duration::from_secs(args.timeout);
    let exam = Exam::new(&assignment, &plan, options)?;
    let name = args
        .download
        .canonicalize()
        .unwrap_or_else(|_| args.download.clone());
    let mut setup = Setup {
        title: assignment.title.clone(),
        download: name
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into(),
        rubric,
        roster,
        strays: download.strays.clone(),
        definitions: exam.definitions.clone(),
        model_words: ModelWords::of(&exam.try_model()?.map(|it| it.1).unwrap_or_default()),
        game: assignment
            .defaults
            .referee
            .map(|it| it.full_name().to_owned()),
    };

    let store = Store::open(&args.out)?;
    if args.rubric.is_none() && assignment.folder.is_none() {
        offer_rubric(&store, &assignment)?;
    }
    let (candidates, mut notes) = join_earlier_run(&store, &download, &assignment, &mut setup)?;
    store.save_setup(&setup)?;
    if let Some(gap) = sandbox::warning() {
        output::note(&gap);
    }

    let examiner = Examiner {
        exam: &exam,
        download: &download,
        store: &store,
    };
    let unchanged = play(
        &examiner,
        &candidates,
        args.jobs.map_or_else(threads::cores, usize::from),
    )?;
    let mut class = Class::read(&store, setup);
    class.read_decisions(&store)?;
    notes.extend(report::class::write(&class, &store)?);
    output::print(&report::class::summary(
        &class, &args.out, unchanged, &notes,
    ));
    Ok(Finish::Passed)
}

/// Finds each student's row, and reads the decisions while the rows still show the work that they
/// are about. Returns the students to examine, and notes on what changes.
fn join_earlier_run<'a>(
    store: &Store,
    download: &'a Download,
    assignment: &Assignment,
    setup: &mut Setup,
) -> Result<(Vec<Candidate<'a>>, Vec<String>), Problem> {
    let before = Class::read(store, setup.clone()).rows;
    let known = Vec::from_iter(before.iter().map(|it| &it.student));
    let candidates = class::enrol(download, &known, &assignment.submission)?;
    let present = Vec::from_iter(candidates.iter().map(|it| &it.known_as));
    let (absent, new) = (
        class::not_among(&known, &present),
        class::not_among(&present, &known),
    );
    class::check_decisions(
        store,
        &setup.rubric,
        &before,
        [&present[..], &absent].concat(),
    )?;

    let (mut notes, earlier) = (Vec::new(), store.setup().ok());
    if earlier.as_ref().is_some_and(|it| it.roster.is_some()) && setup.roster.is_none() {
        notes.push("The gradebook import is removed, as it would be out of date. Add --roster to write it again.".to_owned());
    }
    if !absent.is_empty() {
        let students = count(absent.len(), "student");
        notes.push(format!(
            "This download lacks {students} of an earlier run. Their rows are kept."
        ));
        if !new.is_empty() {
            // It may be an appeal whose name fits nobody.
            notes.push(format!(
                "Added as new: {}.",
                listed(&Vec::from_iter(new.iter().map(|it| &it.name)))
            ));
        }
        if let Some(earlier) = earlier {
            setup.download = earlier.download;
        }
    }
    Ok((candidates, notes))
}

/// Leaves a copy of the built-in rubric for the grader to change.
fn offer_rubric(store: &Store, assignment: &Assignment) -> Result<(), Problem> {
    let (path, no_cases) = (store.path("rubric.toml"), Plan::default());
    if !path.exists() {
        return files::create(&path, nim::rubric_text().as_bytes());
    }
    if Rubric::read(assignment, &no_cases, &path) != Rubric::of(assignment, &no_cases) {
        let path = path.display();
        output::note(&format!(
            "{path} differs from the default rubric. To mark by it, add --rubric \"{path}\"."
        ));
    }
    Ok(())
}

/// Returns how many students needed no playing.
fn play(examiner: &Examiner, candidates: &[Candidate], jobs: usize) -> Result<usize, Problem> {
    // It is drawn at a terminal only.
    let bar = ProgressBar::new(candidates.len() as u64).with_style(
        ProgressStyle::with_template("{bar:30} {pos}/{len} students, about {eta} left {wide_msg}")
            .expect("the template is valid"),
    );
    bar.tick();
    let (unchanged, postponed) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let tell = |progress| match progress {
        Progress::Examined => bar.inc(1),
        Progress::Unchanged => {
            unchanged.fetch_add(1, Ordering::Relaxed);
            bar.inc(1);
            bar.reset_eta();
        }
        Progress::Postponed => {
            let waiting = postponed.fetch_add(1, Ordering::Relaxed) + 1;
            bar.set_message(format!(
                "({waiting} timed out: tried again alone at the end)"
            ));
        }
    };
    let examined = examiner.examine(candidates, jobs, &tell);
    bar.finish_and_clear();
    examined.map(|()| unchanged.into_inner())
}
