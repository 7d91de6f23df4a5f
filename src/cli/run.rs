//! `testplan run`: replay the cases.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::finish::Finish;
use super::output;
use super::own_exe::own_exe;
use super::which::Which;
use crate::assignment::{Assignment, Rubric};
use crate::files::{Format, Output};
use crate::plan::{Depth, Plan};
use crate::problem::Problem;
use crate::report::command::RerunCommand;
use crate::report::terminal;
use crate::report::{html, json, junit};
use crate::runner::{Outcome, Runner, Totals};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  testplan run                           Every case under testplan/
  testplan run testplan/my-case.txt      One case
  testplan run --program src             The plan, on your program in src/")]
pub(super) struct Args {
    /// Case files or folders [default: testplan/, here or in a folder above]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    how: How,
    #[command(flatten)]
    which: Which,
    /// Print the results as one JSON value
    #[arg(long)]
    json: bool,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Also write the results as a web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

/// The flags that `run` and `export` share.
#[derive(clap::Args)]
pub(super) struct How {
    /// Test your own program: its sources (a folder, zip or file), an executable, or a quoted command
    #[arg(long)]
    pub program: Option<String>,
    /// How many cases run at once [default: two for each core]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZero<usize>>,
}

pub(super) fn run(args: Args) -> Result<Finish, Problem> {
    let (junit, html) = (report_file(&args.junit)?, report_file(&args.html)?);
    if let (Some(junit), Some(html)) = (&junit, &html) {
        junit.check_apart(html)?;
    }
    let program = args.how.program.as_deref();
    let (plan, outcomes) = play(&args).or_else(|problem| {
        // An earlier run's reports would go on saying that all is well.
        if let Some(file) = &junit {
            output::save(file, junit::unrun(&problem).as_bytes())?;
        }
        if let Some(file) = &html {
            output::save(file, html::unrun_page(&problem, program).as_bytes())?;
        }
        Err(problem)
    })?;
    if let Some(file) = &junit {
        output::save(file, junit::report(&outcomes).as_bytes())?;
    }
    if let Some(file) = &html {
        output::save(
            file,
            html::run_page(&outcomes, &RerunCommand::new(program)).as_bytes(),
        )?;
    }
    if args.json {
        output::json(&json::run(&plan, &outcomes));
    }
    Ok(finish(Totals::of(&outcomes)))
}

/// An instructor who runs the whole plan learns now of what `grade` would refuse.
fn check_marks(assignment: &Assignment, plan: &Plan) -> Result<(), Problem> {
    let has_model = (assignment.defaults.sources.as_ref()).is_some_and(|it| it.model.is_some());
    match has_model.then(|| Rubric::of(assignment, plan)) {
        // The run itself lists every case that cannot be read.
        Some(Err(problem)) if plan.cases.iter().all(|case_file| case_file.read().is_ok()) => {
            Err(problem)
        }
        _ => Ok(()),
    }
}

fn play(args: &Args) -> Result<(Plan, Vec<Outcome>), Problem> {
    let assignment = args.which.find_for(&args.paths)?;
    let plan = Plan::find(&args.paths, Depth::SubFolders, &assignment.defaults)?;
    if args.paths.is_empty() && args.how.program.is_none() {
        check_marks(&assignment, &plan)?;
    }
    let outcomes = if args.json {
        args.how.run(&plan, |_| {})?
    } else {
        args.how.run_and_show(&plan)?
    };
    Ok((plan, outcomes))
}

/// The file of `--html` or `--junit`. Asked for before the run, so that a refusal comes at once.
pub(super) fn report_file(path: &Option<PathBuf>) -> Result<Option<Output>, Problem> {
    let file = path.as_ref().map(|path| Output::new(path, Format::Markup));
    file.transpose()
}

impl How {
    pub fn run(
        &self,
        plan: &Plan,
        show: impl Fn(&Outcome) + Sync,
    ) -> Result<Vec<Outcome>, Problem> {
        let runner = Runner::new(&plan.cases, &own_exe()?, self.program.as_deref(), self.jobs)?;
        let bar = progress_bar(plan.cases.len());
        let outcomes = runner.run_all(
            &plan.cases,
            |outcome| bar.suspend(|| show(outcome)),
            || bar.inc(1),
        );
        bar.finish_and_clear();
        for note in [
            runner.notes(),
            terminal::leftovers(plan, &RerunCommand::new(None)),
        ]
        .concat()
        {
            output::note(&note);
        }
        Ok(outcomes)
    }

    pub fn run_and_show(&self, plan: &Plan) -> Result<Vec<Outcome>, Problem> {
        let width = terminal::name_width(plan);
        let outcomes = self.run(plan, |outcome| {
            output::print(&terminal::line(outcome, width))
        })?;
        output::print(&terminal::explanations(
            &outcomes,
            &RerunCommand::new(self.program.as_deref()),
        ));
        output::print(&terminal::summary(Totals::of(&outcomes)));
        Ok(outcomes)
    }
}

/// Shows on standard error, if that is a terminal, that the run goes on while a case takes its time.
fn progress_bar(cases: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{pos} of {len} cases, {elapsed}");
    let bar = ProgressBar::new(cases as u64).with_style(style.expect("the template is valid"));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(500));
    }
    bar
}

pub(super) fn finish(totals: Totals) -> Finish {
    match totals.errors {
        0 => Finish::passed_if(totals.is_pass()),
        _ => Finish::Incomplete,
    }
}
