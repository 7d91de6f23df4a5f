//! `testplan pack`: check the hand-in rules and write the zip.

use std::fs;
use std::path::{Path, PathBuf};

use super::finish::Finish;
use super::output;
use super::which::Which;
use crate::class::Owner;
use crate::files::{Format, Output};
use crate::problem::Problem;
use crate::report::style::{BAD, GOOD, count, harmless, paint};
use crate::{class, plan};

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  testplan pack --first Ada --last Byron    Write ByronAdaAssign2.zip

The zip holds the files that the assignment asks for. For Nim, those are Assign2.java, Nim.java,
Pile.java and Assign2.txt or Assign2.docx, and nothing else.")]
pub(super) struct Args {
    /// The folder that holds your program and your plan, at any depth [default: the one that
    /// holds testplan/, or else this one]
    dir: Option<PathBuf>,
    /// Your first name [default: from `name` in testplan/plan.toml, if that has two words]
    #[arg(long, value_name = "NAME")]
    first: Option<String>,
    /// Your last name
    #[arg(long, value_name = "NAME")]
    last: Option<String>,
    /// The folder to write the zip in [default: this one]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    which: Which,
}

pub(super) fn run(args: Args) -> Result<Finish, Problem> {
    let assignment = args.which.find()?;
    let folder = args
        .dir
        .or_else(plan::find_root)
        .unwrap_or_else(|| ".".into());
    fs::read_dir(&folder).map_err(|error| Problem::io("open the folder", &folder, &error))?;
    let owner = match (args.first, args.last) {
        (Some(first), Some(last)) => Some(Owner { first, last }),
        (first, last) => match saved_name(&folder)? {
            Some(saved) => Some(Owner {
                first: first.unwrap_or(saved.first),
                last: last.unwrap_or(saved.last),
            }),
            None if assignment.submission.zip.is_none() && first.or(last).is_none() => None,
            None => {
                return Err(Problem::new(
                    "the zip is named after you, so your first and last name are needed",
                    "Give them as in: testplan pack --first Ada --last Byron",
                ));
            }
        },
    };
    let packed = class::pack(&assignment, &folder, owner.as_ref())?;
    let zip = args.out.unwrap_or_default().join(&packed.name);
    if !packed.problems.is_empty() {
        let problems = &packed.problems;
        for (number, problem) in (1..).zip(problems) {
            let text = problem.to_string().replace('\n', "\n ");
            output::print(&format!(
                "{} {}\n\n",
                paint(BAD, &format!("{number}.")),
                harmless(&text)
            ));
        }
        output::print(&format!(
            "{} to fix. No zip was written.\n",
            count(problems.len(), "problem")
        ));
        if zip.exists() {
            output::note(&format!(
                "{} is from an earlier run, and lacks your changes.",
                zip.display()
            ));
        }
        return Ok(Finish::Failed);
    }
    let origins: String = packed
        .origins
        .iter()
        .map(|path| format!("  {path}\n"))
        .collect();
    let verdict = match &packed.unplayable {
        None => "It compiles and keeps the hand-in rules.".to_owned(),
        Some(problem) => format!(
            "The files keep the hand-in rules, but testplan cannot vouch for the program:\n{problem}"
        ),
    };
    for remark in &packed.remarks {
        output::note(remark);
    }
    output::save(&Output::new(&zip, Format::Zip)?, &packed.zip()?)?;
    output::print(&format!(
        "{} {}, from:\n{}{}\n",
        paint(GOOD, "Wrote"),
        harmless(&zip.to_string_lossy()),
        harmless(&origins),
        harmless(&verdict),
    ));
    Ok(Finish::Passed)
}

/// With three words or more, only the student knows where the last name starts.
fn saved_name(folder: &Path) -> Result<Option<Owner>, Problem> {
    let name = plan::Settings::read(&folder.join("testplan"))?
        .name
        .unwrap_or_default();
    let pair = match (
        name.split_once(','),
        &name.split_whitespace().collect::<Vec<_>>()[..],
    ) {
        (Some((last, first)), _) => (first.trim(), last),
        (None, &[first, last]) => (first, last),
        _ => return Ok(None),
    };
    let (first, last) = (pair.0.to_owned(), pair.1.to_owned());
    Ok(Some(Owner { first, last }))
}
