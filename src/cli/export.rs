//! `testplan export`: run one folder's cases and write the plan to hand in.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::finish::Finish;
use super::output;
use super::run::{How, finish};
use super::which::Which;
use crate::assignment::{Assignment, Detail};
use crate::exported::{self, MODEL, REFERENCE};
use crate::files::{Format, Output};
use crate::nim::starter;
use crate::plan::{self, Defaults, Depth, Plan};
use crate::problem::Problem;
use crate::report::export::Export;
use crate::report::style::{STRONG, paint};
use crate::runner::Totals;

/// The name of the file, if the assignment gives none.
const USUAL_NAME: &str = "TestPlan";

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  testplan export --program src --name \"Ada Byron\" --section 010 --teacher \"Charles Babbage\"
  testplan export --out Assign2.docx     With the details and the program from plan.toml")]
pub(super) struct Args {
    /// The folder of cases. Its sub-folders count only in an assignment [default: testplan/]
    folder: Option<PathBuf>,
    /// The .txt or .docx file to write [default: Assign2.txt, or the assignment's name for it]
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
    /// Show every case and every line of each conversation
    #[arg(long)]
    full: bool,
    #[command(flatten)]
    how: How,
    #[command(flatten)]
    which: Which,
}

pub(super) fn run(args: Args) -> Result<Finish, Problem> {
    let assignment = args.which.find_for(args.folder.as_slice())?;
    let own_cases = assignment.folder.as_ref().map(|it| it.join(plan::CASES));
    let folder = args.folder.clone().or(own_cases.map(|it| plan::shown(&it)));
    let plan = exported::cases(folder.as_deref(), &assignment.defaults)?;
    let name = assignment.submission.plan.as_deref().unwrap_or(USUAL_NAME);
    let usual = plan::shown(&plan.cases[0].folder.root.join(format!("{name}.txt")));
    let out = args.out.clone().unwrap_or(usual);
    let format = format_of(&out, name)?;
    if plan.would_take_for_a_case(&out) {
        let next = "Write it to a folder that holds no cases, with --out.";
        return Err(
            Problem::new("the exported plan would be taken for a case there", next).in_file(&out),
        );
    }
    let file = Output::new(&out, format)?;
    let author = author(&args, &assignment, &plan)?;

    let cases_line = exported::cases_line(folder.as_deref(), &plan);
    let outcomes = args.how.run_and_show(&plan)?;
    let totals = Totals::of(&outcomes);
    if totals.errors > 0 {
        let next = "Fix the cases that are marked ERROR above, then export again.";
        return Err(
            Problem::new("not written, since not every case could run", next).in_file(&out),
        );
    }
    // Without an assignment.toml the cases may be for any program, so the file's name says most.
    // With one, nothing tells the instructor's cases from the student's.
    let is_built_in = assignment.folder.is_none();
    let authorships = plan
        .cases
        .iter()
        .map(|case| is_built_in.then(|| starter::authorship(case)));
    let export = Export {
        title: match is_built_in {
            true => out.file_stem().unwrap_or_default().to_string_lossy().into(),
            false => assignment.title.clone(),
        },
        author,
        cases: outcomes.iter().zip(authorships).collect(),
        cases_line,
        is_full: args.full,
    };
    let bytes = match format {
        Format::Zip => export.word()?,
        Format::Text | Format::Markup => export.text(),
    };
    output::save(&file, &bytes)?;
    output::print(&format!(
        "Wrote {}\n",
        paint(STRONG, &out.to_string_lossy())
    ));
    let programs = export.programs();
    if let Some(ours) = [REFERENCE, MODEL].iter().find(|it| programs.contains(*it)) {
        output::note(&format!(
            "its actual output comes from {ours}. To test your own, add --program and the folder \
             of your {} files.",
            assignment.language.name()
        ));
    }
    if is_built_in {
        note_cases_left_out(folder.as_slice(), &assignment.defaults, &plan);
    }
    Ok(finish(totals))
}

/// A sub-folder with no `run` of its own is about the same game, so its cases may be missed.
fn note_cases_left_out(folder: &[PathBuf], defaults: &Defaults, exported: &Plan) {
    let all = Plan::find(folder, Depth::SubFolders, defaults).unwrap_or_default();
    let mut below = all
        .cases
        .iter()
        .filter(|case| case.file.parent() != exported.cases[0].file.parent());
    if let Some(case) = below.find(|case| case.folder.settings.run.is_none()) {
        output::note(&format!(
            "cases in sub-folders, such as {}, are not in the export. Move them up to include them.",
            case.file.display()
        ));
    }
}

fn format_of(out: &Path, name: &str) -> Result<Format, Problem> {
    match out.extension().map(|ending| ending.to_ascii_lowercase()) {
        Some(ending) if ending == "txt" => Ok(Format::Text),
        Some(ending) if ending == "docx" => Ok(Format::Zip),
        _ => Err(Problem::new(
            "a plan is exported as .txt or as .docx",
            format!("Give a name such as {name}.txt or {name}.docx."),
        )
        .in_file(out)),
    }
}

/// Takes each detail from its flag, else from plan.toml. One that the assignment asks for is else
/// asked of the person at the terminal.
fn author(
    args: &Args,
    assignment: &Assignment,
    plan: &Plan,
) -> Result<Vec<(Detail, String)>, Problem> {
    // The plan.toml that counts is the one nearest to the top.
    let top = plan
        .cases
        .iter()
        .min_by_key(|case| case.name.matches('/').count());
    let top = top.unwrap_or(&plan.cases[0]);
    let (settings, file) = (&top.folder.settings, top.file.with_file_name("plan.toml"));
    let (mut author, mut missing, mut has_asked) = (Vec::new(), Vec::new(), false);
    for (detail, key, given) in [
        (Detail::Name, "name", [&args.name, &settings.name]),
        (
            Detail::Section,
            "section",
            [&args.section, &settings.section],
        ),
        (
            Detail::Teacher,
            "teacher",
            [&args.teacher, &settings.teacher],
        ),
    ] {
        let is_needed = assignment.submission.header.contains(&detail);
        let mut value = given.into_iter().flatten().find_map(|it| tidy(it));
        if value.is_none() && is_needed && missing.is_empty() {
            value = ask(detail);
            has_asked = true;
        }
        match value {
            Some(value) => author.push((detail, value)),
            None if is_needed => missing.push((key, detail.label())),
            None => {}
        }
    }
    let file = file.display();
    if let Some((first, _)) = missing.first() {
        let labels = Vec::from_iter(missing.iter().map(|(_, label)| *label)).join(" and your ");
        let flags =
            Vec::from_iter(missing.iter().map(|(key, _)| format!("--{key} \"...\""))).join(" ");
        return Err(Problem::new(
            format!("the top of the plan needs your {labels}"),
            format!("Add {flags} to the command, or lines such as {first} = \"...\" to {file}."),
        ));
    }
    if has_asked {
        output::note(&format!(
            "put your details in {file}, and you will not be asked again."
        ));
    }
    Ok(author)
}

/// `None` if nobody is at a terminal, or they close the input.
fn ask(detail: Detail) -> Option<String> {
    while io::stdin().is_terminal() && io::stderr().is_terminal() {
        output::aside(&format!("Your {}: ", detail.label()));
        if let Some(answer) = tidy(&io::stdin().lines().next()?.ok()?) {
            return Some(answer);
        }
    }
    None
}

fn tidy(text: &str) -> Option<String> {
    Some(Vec::from_iter(text.split_whitespace()).join(" ")).filter(|text| !text.is_empty())
}
