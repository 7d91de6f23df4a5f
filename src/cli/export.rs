//! `testplan export`: run one folder's cases and write the plan to hand in.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::run::{How, finish};
use super::{Finish, output};
use crate::exported::REFERENCE;
use crate::files::{self, Output};
use crate::plan::{self, Depth, Plan, Settings};
use crate::problem::Problem;
use crate::report::export::{Export, Student};
use crate::report::style::{STRONG, paint};
use crate::report::{docx, text};
use crate::runner::Tally;

const DEFAULT_FILE: &str = "Assign2.txt";

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  testplan export --program src --name \"Ada Byron\" --section 010 --teacher \"Charles Babbage\"
  testplan export --out Assign2.docx     With the details and the program from plan.toml")]
pub(super) struct Args {
    /// The folder of cases, without its sub-folders [default: testplan/]
    folder: Option<PathBuf>,
    /// The .txt or .docx file to write [default: Assign2.txt, beside testplan/]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Your name [default: from plan.toml]
    #[arg(long)]
    name: Option<String>,
    /// Your section [default: from plan.toml]
    #[arg(long)]
    section: Option<String>,
    /// Your lab teacher [default: from plan.toml]
    #[arg(long)]
    teacher: Option<String>,
    #[command(flatten)]
    how: How,
}

enum Format {
    Text,
    Word,
}

pub(super) fn run(args: Args) -> Result<Finish, Problem> {
    let plan = Plan::find(
        args.folder.as_slice(),
        Depth::OneFolder,
        &crate::nim::assignment().defaults,
    )?;
    let first = &plan.rows[0];
    let out = args
        .out
        .clone()
        .unwrap_or_else(|| plan::shown(&first.folder.root.join(DEFAULT_FILE)));
    let format = format_of(&out)?;
    if plan.would_take_for_a_case(&out) {
        let next = "Write it to a folder that holds no cases, with --out.";
        return Err(
            Problem::new("the exported plan would be taken for a case there", next).in_file(&out),
        );
    }
    let student = student(
        &args,
        &first.folder.settings,
        &first.file.with_file_name("plan.toml"),
    )?;

    let outcomes = args.how.run_and_show(&plan)?;
    let tally = Tally::of(&outcomes);
    if tally.errors > 0 {
        let next = "Fix the rows that are marked ERROR above, then export again.";
        return Err(Problem::new("not written, since not every row could run", next).in_file(&out));
    }
    let assignment = out
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    let export = Export {
        assignment,
        student,
        outcomes: &outcomes,
    };
    let (format, bytes) = match format {
        Format::Text => (files::Format::Text, text::plan(&export).into_bytes()),
        Format::Word => (files::Format::Zip, docx::plan(&export)?),
    };
    output::save(&Output::new(&out, format)?, &bytes)?;
    output::print(&format!(
        "Wrote {}\n",
        paint(STRONG, &out.to_string_lossy())
    ));
    if export.programs().contains(REFERENCE) {
        output::note(&format!(
            "its actual output comes from {REFERENCE}. To test your own, add --program and \
             the folder of your Java files."
        ));
    }
    note_rows_left_out(args.folder.as_slice(), &plan);
    Ok(finish(tally))
}

/// A sub-folder with no `run` of its own is about the same game, so its rows may be missed.
fn note_rows_left_out(folder: &[PathBuf], exported: &Plan) {
    let all = Plan::find(
        folder,
        Depth::SubFolders,
        &crate::nim::assignment().defaults,
    )
    .unwrap_or_default();
    let mut below = all
        .rows
        .iter()
        .filter(|row| row.file.parent() != exported.rows[0].file.parent());
    if let Some(row) = below.find(|row| row.folder.settings.run.is_none()) {
        output::note(&format!(
            "rows in sub-folders, such as {}, are not in the export. Move them up to include them.",
            row.file.display()
        ));
    }
}

fn format_of(out: &Path) -> Result<Format, Problem> {
    match out.extension().map(|ending| ending.to_ascii_lowercase()) {
        Some(ending) if ending == "txt" => Ok(Format::Text),
        Some(ending) if ending == "docx" => Ok(Format::Word),
        _ => Err(Problem::new(
            "a plan is exported as .txt or as .docx",
            "Give a name such as Assign2.txt or Assign2.docx.",
        )
        .in_file(out)),
    }
}

/// Takes each detail from its flag, else from plan.toml, else from the person at the terminal.
fn student(args: &Args, settings: &Settings, settings_file: &Path) -> Result<Student, Problem> {
    let can_ask = io::stdin().is_terminal() && io::stderr().is_terminal();
    let (mut missing, mut asked) = (Vec::new(), false);
    let mut detail = |key: &'static str, label: &'static str, given: [&Option<String>; 2]| {
        let tidy = |text: &String| {
            Some(text.split_whitespace().collect::<Vec<_>>().join(" "))
                .filter(|text| !text.is_empty())
        };
        let mut value = given.into_iter().flatten().find_map(tidy);
        while value.is_none() && can_ask && missing.is_empty() {
            asked = true;
            output::aside(&format!("Your {label}: "));
            let Some(Ok(answer)) = io::stdin().lines().next() else {
                break;
            };
            value = tidy(&answer);
        }
        value.unwrap_or_else(|| {
            missing.push((key, label));
            String::new()
        })
    };
    let student = Student {
        name: detail("name", "name", [&args.name, &settings.name]),
        section: detail("section", "section", [&args.section, &settings.section]),
        teacher: detail("teacher", "lab teacher", [&args.teacher, &settings.teacher]),
    };
    let file = settings_file.display();
    if let Some((first, _)) = missing.first() {
        let labels: Vec<&str> = missing.iter().map(|(_, label)| *label).collect();
        let flags: Vec<String> = missing
            .iter()
            .map(|(key, _)| format!("--{key} \"...\""))
            .collect();
        return Err(Problem::new(
            format!(
                "the top of the plan needs your {}",
                labels.join(" and your ")
            ),
            format!(
                "Add {} to the command, or lines such as {first} = \"...\" to {file}.",
                flags.join(" ")
            ),
        ));
    }
    if asked {
        output::note(&format!(
            "put your details in {file}, and you will not be asked again."
        ));
    }
    Ok(student)
}
