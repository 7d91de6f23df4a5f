//! `testplan grade`: mark a class.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::{Finish, output};
use crate::class::{self, Download, Progress, Roster, Rubric, Store};
use crate::language::java;
use crate::problem::Problem;
use crate::referee::Options;
use crate::report::class::{self as report, Class};
use crate::{files, threads};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  testplan grade download.zip --out marks
  testplan grade download.zip --out marks --rubric marks/rubric.toml --roster gradebook.csv

Then open marks/index.html. A second run plays only the submissions that are new or changed.")]
pub(super) struct Args {
    /// A Brightspace, Canvas or Moodle download, zipped or not; a folder of zips or folders; or
    /// one submission
    download: PathBuf,
    /// The folder for the marks, the pages and the feedback
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// What each rule is worth [default: testplan's own rubric, copied to DIR/rubric.toml]
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
    /// Brightspace's gradebook export (CSV), from which to make the import file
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
}

pub(super) fn run(args: Args) -> Result<Finish, Problem> {
    // All that can be wrong with the inputs comes out before the long wait.
    let rubric = args
        .rubric
        .as_deref()
        .map_or_else(|| Ok(Rubric::ours()), Rubric::read)?;
    let roster = args.roster.as_deref().map(|path| {
        Roster::read(
            path,
            args.item.as_deref(),
            &crate::nim::assignment().submission,
            "",
        )
    });
    let roster = roster.transpose()?;
    let download = Download::open(&args.download, &crate::nim::assignment().submission)?;
    if args.out.canonicalize().ok() == args.download.canonicalize().ok() {
        return Err(Problem::new(
            "the results would land among the submissions",
            "Give them a folder of their own, as in --out marks.",
        ));
    }
    let store = Store::open(&args.out)?;
    if args.rubric.is_none() {
        offer_rubric(&store)?;
    }
    let gap = java::containment_gap();
    if let Some(gap) = &gap {
        output::note(gap);
    }

    let unchanged = play(&download, &store, &args)?;
    let title = args.download.canonicalize().unwrap_or(args.download);
    let title = title.file_name().unwrap_or_default().to_string_lossy();
    let class = Class {
        title: &title,
        download: &download,
        rubric: &rubric,
        roster: roster.as_ref(),
    };
    output::print(&report::write(&class, &store, unchanged)?);
    Ok(Finish::Passed)
}

/// Leaves a copy of the default rubric for the grader to change.
fn offer_rubric(store: &Store) -> Result<(), Problem> {
    let path = store.path("rubric.toml");
    if !path.exists() {
        return files::write_whole(&path, Rubric::DEFAULT.as_bytes());
    }
    if Rubric::read(&path).ok() != Some(Rubric::ours()) {
        let path = path.display();
        output::note(&format!(
            "{path} differs from the default rubric. To mark by it, add --rubric \"{path}\"."
        ));
    }
    Ok(())
}

/// Returns how many students needed no playing.
fn play(download: &Download, store: &Store, args: &Args) -> Result<usize, Problem> {
    // The seed is the same for all, so that a submission always gets the same marks.
    let mut options = Options::default();
    options.limits.time = Duration::from_secs(args.timeout);
    let jobs = args.jobs.map_or_else(threads::cores, usize::from);
    // It is drawn at a terminal only.
    let bar = ProgressBar::new(download.students.len() as u64).with_style(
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
    let examined = class::examine(download, store, options, jobs, &tell);
    bar.finish_and_clear();
    examined.map(|()| unchanged.into_inner())
}
