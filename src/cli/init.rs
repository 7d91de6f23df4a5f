//! `testplan init`: write the starter plan, or start an assignment from a model answer.

use std::fs;
use std::path::{self, Path, PathBuf};

use super::finish::Finish;
use super::output;
use crate::assignment::{self, Model};
use crate::files;
use crate::language::Recipe;
use crate::nim::starter;
use crate::plan::{CASES, SNAPSHOTS, Settings};
use crate::problem::Problem;
use crate::report::command::{RerunCommand, shell_word};
use crate::report::style::{STRONG, count, harmless, paint};
use crate::text::listed;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  testplan init                           Write Nim's testplan/ and snapshots/ here
  testplan init assign2                   In the folder assign2
  testplan init --model guess.py guess    Start an assignment of your own in the folder guess")]
pub(super) struct Args {
    /// Where to write [default: here]
    dir: Option<PathBuf>,
    /// Start an assignment from this model answer: a source file, or a folder or zip of them
    #[arg(long, value_name = "PATH")]
    model: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> Result<Finish, Problem> {
    let dir = args.dir.unwrap_or_default();
    match args.model {
        Some(model) => start_assignment(&model, &dir),
        None => write_starter_plan(&dir),
    }
}

fn start_assignment(path: &Path, dir: &Path) -> Result<Finish, Problem> {
    let model = Model::read(path)?;
    let whole = path::absolute(dir.join(".")).map_err(|error| Problem::io("open", dir, &error))?;
    let title = whole.file_name().unwrap_or_default().to_string_lossy();
    let mut files = model.assignment_files(&title);
    // The model may be in its place already.
    files.retain(|file| fs::read(dir.join(&file.path)).ok().as_ref() != Some(&file.bytes));
    if let Some(taken) = files
        .iter()
        .map(|file| dir.join(&file.path))
        .rfind(|it| is_taken(it))
    {
        let next = "Name a new folder, as in: testplan init --model PATH lab-2";
        return Err(
            Problem::new("this file is there already, so nothing was written", next)
                .in_file(&taken),
        );
    }
    for file in &files {
        files::create(&dir.join(&file.path), &file.bytes)?;
    }
    let cases = dir.join(CASES);
    fs::create_dir_all(&cases).map_err(|error| Problem::io("create", &cases, &error))?;

    let shown = |name| paint(STRONG, &dir.join(name).to_string_lossy());
    let mut text = format!(
        "Wrote {}, and copied {} to {}.\n",
        shown(assignment::FILE),
        count(
            model.sources.len(),
            &format!("{} file", model.language.name())
        ),
        shown(assignment::MODEL)
    );
    if !model.data.is_empty() {
        let names = Vec::from_iter(model.data.iter().map(|file| &file.path));
        text += &format!(
            "Every program will be given {} from {}. Remove any that it must write itself.\n",
            harmless(&listed(&names)),
            shown(assignment::FILES)
        );
    }
    text += &next_steps(
        dir,
        &[
            (
                "new sample --from FILE",
                "make a case from a handout's sample run",
            ),
            ("new my-case", "or play the model answer"),
            ("run", "run the cases on the model answer"),
            ("grade DOWNLOAD --out marks", "mark the class"),
        ],
    );
    output::print(&text);
    if let Err(failure) = model.language.build(&model.sources, &Recipe::default()) {
        output::note(&format!(
            "the model answer cannot be run yet.\n{}",
            failure.problem
        ));
    }
    Ok(Finish::Passed)
}

fn write_starter_plan(dir: &Path) -> Result<Finish, Problem> {
    if dir.join(assignment::FILE).exists() {
        let what = "this folder holds another assignment, and the starter plan is for Nim";
        let next = "Make a case for it with: testplan new NAME";
        return Err(Problem::new(what, next).in_file(&dir.join(assignment::FILE)));
    }
    let (mut written, mut kept) = (0, 0);
    let mut is_our_case = true;
    for file in starter::files() {
        let path = dir.join(file.path);
        let is_snapshot = file.path.starts_with(SNAPSHOTS);
        if is_taken(&path) {
            kept += 1;
        } else if is_our_case || !is_snapshot {
            files::create(&path, file.text.as_bytes())?;
            written += 1;
        }
        // Our snapshot would be wrong for a case of the same name that the user has changed.
        is_our_case = files::read_text(&path).is_ok_and(|text| text == file.text);
    }

    let shown = |folder| paint(STRONG, &dir.join(folder).to_string_lossy());
    let mut text = format!(
        "Wrote {} to {} and {}.\n",
        count(written, "file"),
        shown(CASES),
        shown(SNAPSHOTS)
    );
    if kept > 0 {
        text += &format!("Kept {} that you already had.\n", count(kept, "file"));
    }
    text += &next_steps(
        dir,
        &[
            ("run", "run the plan on our game"),
            (
                "run --program src",
                "run it on yours, if your Java files are in src",
            ),
            ("export --program src", "write Assign2.txt"),
        ],
    );
    output::print(&text);
    Ok(Finish::Passed)
}

/// Each step is a command, and what it is for.
fn next_steps(dir: &Path, steps: &[(&str, &str)]) -> String {
    let mut text = "\nNext:\n".to_owned();
    if !dir.as_os_str().is_empty() {
        let command = format!("cd {}", shell_word(&dir.to_string_lossy()));
        text += &format!("  {}\n", paint(STRONG, &command));
    }
    let width = steps
        .iter()
        .map(|(command, _)| command.len())
        .max()
        .unwrap_or(0);
    for (command, purpose) in steps {
        let command = RerunCommand::new(None).with(&format!("{command:width$}"));
        text += &format!("  {}  {purpose}\n", paint(STRONG, &command));
    }
    text
}

/// Whether the file is there, if only as a broken link or under the name that Notepad gave it.
fn is_taken(path: &Path) -> bool {
    let is_settings = path.file_name().is_some_and(|name| name == "plan.toml");
    path.symlink_metadata().is_ok()
        || is_settings && !Settings::files(path.parent().unwrap_or(path)).is_empty()
}
