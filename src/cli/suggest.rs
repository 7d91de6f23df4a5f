//! `testplan suggest`: write the cases that a plan lacks.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::finish::Finish;
use super::output;
use super::which::Which;
use crate::archive::{self, Entry};
use crate::assignment::{FILE, MODEL};
use crate::class::{Download, Exam};
use crate::files::Ledger;
use crate::plan::{self, Plan};
use crate::problem::Problem;
use crate::referee::Options;
use crate::suggest::{self, Originals, Suggestion};
use crate::{report, sandbox, text, threads};

const FOLDER: &str = "suggested";
const MAX_INPUTS: usize = 800;
/// A large class gets fewer inputs, so that it is run about this often in all.
const RUNS: usize = 30_000;
const MIN_INPUTS: usize = 150;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  testplan suggest
  testplan suggest download.zip

The cases go to suggested/, and count only once you move them into testplan/.")]
pub(super) struct Args {
    /// A class's download. The cases are then those that expose programs which pass the plan
    download: Option<PathBuf>,
    /// Another number tries other inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Stop trying after about this long
    #[arg(long, value_name = "SECONDS", default_value_t = 600, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    time: u64,
    /// How many submissions to try at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    which: Which,
}

pub(super) fn run(args: Args) -> Result<Finish, Problem> {
    let (started, time) = (Instant::now(), Duration::from_secs(args.time));
    let assignment = args.which.find()?;
    let plan = assignment.plan()?;
    let download = args
        .download
        .as_deref()
        .map(|it| Download::open(it, &assignment.submission))
        .transpose()?;
    let exam = Exam::new(&assignment, &plan, Options::default())?;
    let (Some(folder), Some((model, games))) = (&assignment.folder, exam.try_model()?) else {
        let what = format!(
            "suggest takes its answers from the model, and there is no {FILE} with a {MODEL}/ here"
        );
        return Err(Problem::new(
            what,
            "Name the assignment with --assignment, or start one with: testplan init --model PATH",
        ));
    };
    let sources = archive::read(&folder.join(MODEL))?
        .into_iter()
        .filter(|it| assignment.language.is_source(&it.path));
    let cases = exam.cases();
    let originals = Originals::new(
        &cases,
        &games,
        &String::from_iter(sources.map(|it| text::decode(&it.bytes))),
    );
    if originals.is_empty() {
        let next = "Add a short case that types lines, with no dice, single keys or {file}.";
        return Err(Problem::new(
            "no case of the plan has an input that can be varied",
            next,
        ));
    }

    // It is drawn at a terminal only.
    let students = download.as_ref().map_or(0, |it| it.students.len());
    let style = ProgressStyle::with_template("{spinner} {msg} {pos}/{len} students")
        .expect("the template is valid");
    let bar = ProgressBar::new(students as u64)
        .with_style(style)
        .with_message("Asking the model.");
    bar.enable_steady_tick(Duration::from_millis(200));
    let most = (RUNS / students.max(1)).clamp(MIN_INPUTS, MAX_INPUTS);
    let candidates = suggest::candidates(&originals, &model, args.seed, most, started + time / 3);
    bar.set_message("Trying the class:");
    let jobs = args.jobs.map_or_else(threads::cores, usize::from);
    let left = time.saturating_sub(started.elapsed());
    let trials =
        download.map(|it| suggest::try_class(&exam, &it, &candidates, jobs, left, &|| bar.inc(1)));
    bar.finish_and_clear();
    let found = match &trials {
        Some(trials) => suggest::for_class(&candidates, trials),
        None => suggest::for_plan(&candidates, &originals),
    };
    if let Some(gap) = sandbox::warning().filter(|_| trials.is_some()) {
        output::note(&gap);
    }
    let out = plan::shown(&folder.join(FOLDER));
    let files = write(&out, &found.cases, &plan)?;
    output::print(&report::suggestions::text(
        &found,
        &files,
        &format!("{}/", out.display()),
    ));
    Ok(Finish::Passed)
}

/// Returns each case's file. No name is one that the plan has, so moving a case replaces nothing.
fn write(out: &Path, cases: &[Suggestion], plan: &Plan) -> Result<Vec<String>, Problem> {
    let mut taken: HashSet<String> = plan
        .cases
        .iter()
        .map(|it| archive::file_name(&it.name).to_lowercase())
        .collect();
    let (mut files, mut entries) = (Vec::new(), Vec::new());
    for case in cases {
        let mut names = [case.kind.to_owned()]
            .into_iter()
            .chain((2..).map(|it| format!("{}-{it}", case.kind)));
        let name = names
            .find(|it| taken.insert(it.clone()))
            .unwrap_or_default();
        let first = entries.len();
        match &case.pair_input {
            Some(input) => entries.extend([
                Entry::new(format!("{name}.in"), input.clone()),
                Entry::new(format!("{name}.out"), case.text.clone()),
            ]),
            None => entries.push(Entry::new(format!("{name}.txt"), case.text.clone())),
        }
        files.push(entries[first].path.clone());
    }
    let ledger = Ledger::open(out, &out.join(".testplan-suggest"), || Ok(Vec::new()))?;
    output::save_folder(&ledger, &entries)?;
    Ok(files)
}
