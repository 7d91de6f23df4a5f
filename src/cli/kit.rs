//! `testplan kit`: a copy of the assignment for students, or for Gradescope.

use std::fs;
use std::path::{Path, PathBuf};

use super::finish::Finish;
use super::output;
use super::own_exe::own_exe;
use super::which::Which;
use crate::archive::Entry;
use crate::assignment::Rubric;
use crate::class::Exam;
use crate::files::{self, Format, Ledger, Output};
use crate::kit;
use crate::problem::Problem;
use crate::referee::Options;
use crate::report::style::count;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  testplan kit --out kit
  testplan kit --out gradescope --gradescope

The students' kit has no model answer and nothing of the hidden cases.")]
pub(super) struct Args {
    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Write DIR/autograder.zip for Gradescope, with every case, in place of the students' kit
    #[arg(long)]
    gradescope: bool,
    /// The testplan for Linux to put in that zip [default: this one, on Linux]
    #[arg(long, value_name = "FILE", requires = "gradescope")]
    linux_testplan: Option<PathBuf>,
    /// What each item is worth on Gradescope [default: the assignment's own]
    #[arg(long, value_name = "FILE", requires = "gradescope")]
    rubric: Option<PathBuf>,
    #[command(flatten)]
    which: Which,
}

pub(super) fn run(args: Args) -> Result<Finish, Problem> {
    let assignment = args.which.find()?;
    assignment.refuse_as_output(&args.out)?;
    let plan = assignment.plan()?;
    let rubric = Rubric::chosen(&assignment, &plan, args.rubric.as_deref())?;
    // No student should meet a case that the model itself fails.
    Exam::new(&assignment, &plan, Options::default())?.try_model()?;
    if args.gradescope {
        let rubric = args.rubric.as_deref().map(files::read_text).transpose()?;
        let zip = kit::autograder(&assignment, linux_testplan(args.linux_testplan)?, rubric)?;
        let path = args.out.join(kit::AUTOGRADER);
        output::save(&Output::new(&path, Format::Zip)?, &zip)?;
        let path = path.display();
        output::print(&format!(
            "Wrote {path}. Upload it on Gradescope, under Configure Autograder. Do not give it to students.\n"
        ));
    } else {
        write_kit(&args.out, &kit::for_students(&assignment, &plan, &rubric)?)?;
        let cases = count(
            plan.cases.len() - rubric.items.iter().filter(|it| it.is_hidden()).count(),
            "case",
        );
        output::print(&format!(
            "Wrote a kit with {cases} to {}. Its README.txt tells students what to run.\n",
            args.out.display()
        ));
    }
    Ok(Finish::Passed)
}

fn write_kit(out: &Path, entries: &[Entry]) -> Result<(), Problem> {
    let open = || Ledger::open(out, &out.join(".testplan-kit"), || Ok(Vec::new()));
    output::save_folder(&open()?, entries)?;
    // Opening it again drops the names of cases that have been hidden since the last kit.
    open().map(drop)
}

fn linux_testplan(given: Option<PathBuf>) -> Result<Vec<u8>, Problem> {
    let path = given.map_or_else(own_exe, Ok)?;
    let bytes = fs::read(&path).map_err(|error| Problem::io("read", &path, &error))?;
    // An executable for Linux begins so, and then names its processor.
    if bytes.starts_with(b"\x7fELF") && bytes.get(18) == Some(&0x3e) {
        return Ok(bytes);
    }
    let next = "Build testplan on Ubuntu 22.04, for example under WSL, and name that file with --linux-testplan.";
    Err(Problem::new(
        "Gradescope runs Linux on x86-64, and this testplan is for another system",
        next,
    )
    .in_file(&path))
}
