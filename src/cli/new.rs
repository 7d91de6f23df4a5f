//! `testplan new`: save a game as a case.

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::{Path, PathBuf};

use super::run::How;
use super::{Finish, output, own_exe};
use crate::driver::Limits;
use crate::files;
use crate::nim::{self, pasted::Pasted};
use crate::plan::{self, Depth, Kind, Plan, Settings};
use crate::problem::Problem;
use crate::program::{self, Program};
use crate::recording::{self, Heading};
use crate::referee::Referee;
use crate::report::command::Again;
use crate::report::style::{STRONG, TYPED, harmless, paint};
use crate::report::terminal;
use crate::runner::{DEFAULT_SEED, Verdict, snapshot};
use crate::text;
use crate::transcript::{Input, State, Transcript};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  testplan new two-bad-letters                     Play, and save testplan/two-bad-letters.txt
  testplan new short --run \"assign2 --piles 1,1,1\"
  testplan new sample --from sample-1.txt          From a game that you pasted into a file")]
pub(super) struct Args {
    /// The name of the case, such as my-row or marbles/my-row
    name: String,
    /// Make the case from a pasted game of assign2, and find a seed that gives it
    #[arg(long, value_name = "FILE", conflicts_with = "run")]
    from: Option<PathBuf>,
    /// The command to play [default: the folder's own]
    #[arg(long, value_name = "COMMAND")]
    run: Option<String>,
    /// Play your own program [default: the one in plan.toml, if any]
    #[arg(long, conflicts_with_all = ["from", "run"])]
    program: Option<String>,
    /// What the row shows [default: its name]
    #[arg(long)]
    title: Option<String>,
    /// What sort of input the row tries
    #[arg(long, ignore_case = true)]
    kind: Option<Kind>,
}

pub(super) fn run(args: Args) -> Result<Finish, Problem> {
    let root = plan::find_root().unwrap_or_default();
    let file = plan::new_case_file(&root, &args.name, &nim::assignment().defaults)?;
    let settings = Settings::read(file.parent().unwrap_or(&root))?;
    let usual = settings
        .run
        .clone()
        .map_or_else(|| vec![nim::GAME.to_owned()], |run| run.words);
    let pasted = args.from.as_deref().map(Pasted::read).transpose()?;
    let (mut words, seed) = match (&pasted, &args.run) {
        (Some(pasted), _) => {
            let (flags, seed) = pasted.find_seed()?;
            ([vec![nim::GAME.to_owned()], flags].concat(), seed)
        }
        (None, Some(command)) => (program::split_words(command)?, DEFAULT_SEED),
        (None, None) => (usual.clone(), DEFAULT_SEED),
    };
    let in_settings = settings
        .program
        .as_ref()
        .map(|named| named.spec.as_str())
        .filter(|_| pasted.is_none() && args.run.is_none());
    let own = args
        .program
        .as_deref()
        .map(|spec| (spec, Path::new(".")))
        .or(in_settings.map(|spec| (spec, &*root)));
    let program = match own {
        Some((spec, folder)) => Program::open(spec, folder, &own_exe()?, &Default::default())
            .map_err(|failure| failure.problem)?,
        None if words.first().is_some_and(|word| program::is_game(word)) => {
            Program::game(&own_exe()?, words.clone(), &root)
        }
        None => Program::command(words.clone(), &root)?,
    };

    let game = match &pasted {
        Some(pasted) => {
            let game = recording::replay(&program, seed, &pasted.transcript)?;
            pasted.check_same(&game)?;
            game
        }
        None => play_at_keyboard(&program)?,
    };
    if own.is_none() && program.is_seeded() && recording::needs_seed(&program, seed, &game)? {
        words.extend(["--seed".to_owned(), seed.to_string()]);
    }
    let title = args.title.unwrap_or_else(|| {
        file.file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .replace(['-', '_'], " ")
    });
    let heading = Heading {
        title: title.split_whitespace().collect::<Vec<_>>().join(" "),
        kind: args.kind,
        run: (words != usual).then_some(words),
    };
    let referee = settings.referee(&nim::assignment().defaults)?;
    let judge = referee.filter(|_| own.is_some()).map(Referee::judge);
    let text = recording::case_text(&heading, &game, judge);
    files::create(&file, text.as_bytes())?;
    output::print(&format!(
        "Wrote {}:\n\n{}\n",
        paint(STRONG, &file.to_string_lossy()),
        harmless(&text)
    ));
    try_out(&file, args.program)
}

fn play_at_keyboard(program: &Program) -> Result<Transcript, Problem> {
    let at_terminal = io::stdin().is_terminal();
    if at_terminal {
        let keys = if cfg!(windows) {
            "Ctrl-Z and Enter"
        } else {
            "Ctrl-D"
        };
        output::note(&format!(
            "play to the end, or press {keys} to stop and save. Ctrl-C saves nothing."
        ));
    }
    let mut talk = program.start(DEFAULT_SEED, Limits::default())?;
    let mut keyboard = io::stdin().lock().take(files::MAX_TEXT_BYTES);
    loop {
        output::print(&harmless(talk.transcript().last_output()));
        let mut line = Vec::new();
        let unreadable = |error| Problem::io("read", Path::new("standard input"), &error);
        if !talk.is_waiting() || keyboard.read_until(b'\n', &mut line).map_err(unreadable)? == 0 {
            break;
        }
        let typed = text::decode(&line).trim_end_matches('\n').to_owned();
        if !at_terminal {
            output::print(&format!("{}\n", paint(TYPED, &typed)));
        }
        talk.send(Input::Line(typed))?;
    }
    output::print("\n\n");
    let game = talk.finish();
    if game.turns.is_empty() && game.state == State::Waiting {
        return Err(Problem::new(
            "nothing was typed, so no case was saved",
            "Answer at least one question before you stop.",
        ));
    }
    Ok(game)
}

/// Runs the new case as any other, and saves its snapshot if it is right.
fn try_out(file: &Path, program: Option<String>) -> Result<Finish, Problem> {
    let plan = Plan::find(
        &[file.to_owned()],
        Depth::OneFolder,
        &crate::nim::assignment().defaults,
    )?;
    let again = Again::new(program.as_deref());
    let outcomes = How {
        program,
        jobs: None,
    }
    .run(&plan, |_| {})?;
    let (row, outcome) = (&plan.rows[0], &outcomes[0]);
    if outcome.snapshot.is_some() {
        output::note_kept(snapshot::write(&row.snapshot, &outcome.transcript.text())?);
        output::print(&format!(
            "Wrote {}\n",
            paint(STRONG, &row.snapshot.to_string_lossy())
        ));
    } else if outcome.verdict != Verdict::Pass {
        output::print(&terminal::explanation(outcome, &again));
        return Ok(Finish::passed_if(outcome.verdict == Verdict::Skipped));
    }
    output::print(
        "Now give it a good title, and delete the expected lines that the row is not about.\n",
    );
    Ok(Finish::Passed)
}
