//! `testplan new`: save a conversation as a case.

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::{Path, PathBuf};

use super::finish::Finish;
use super::output;
use super::own_exe::own_exe;
use super::run::How;
use super::which::Which;
use crate::dictation::Dictated;
use crate::driver::{Conversation, Limits};
use crate::files;
use crate::language::Launch;
use crate::nim::{self, pasted::Pasted};
use crate::plan::{self, Defaults, Depth, Exit, Folder, Kind, PROGRAM, Plan};
use crate::problem::Problem;
use crate::program::{self, Program};
use crate::recording::{self, Preamble, Sample};
use crate::referee::{Referee, Restart};
use crate::report::command::RerunCommand;
use crate::report::style::{STRONG, TYPED, harmless, paint};
use crate::report::terminal;
use crate::runner::{self, CaseVerdict, DEFAULT_SEED, snapshot};
use crate::text;
use crate::transcript::{Input, State, Transcript};

/// A case that depends on one roll of the dice gets past this many seeds once in a million times.
const SEEDS_FOR_A_GAME: u64 = 20;
/// A model takes longer to start, and only a note depends on this.
const SEEDS_FOR_A_MODEL: u64 = 6;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  testplan new two-bad-letters                     Play, and save testplan/two-bad-letters.txt
  testplan new short --run \"assign2 --piles 1,1,1\"
  testplan new sample --from sample-1.txt          From a sample run that you pasted into a file
  testplan new win --dice \"42 of 1..100\"           Play a model answer that draws a random number")]
pub(super) struct Args {
    /// The name of the case, such as my-case or hidden/my-case
    name: String,
    /// Make the case from a pasted sample run. For assign2, find a seed that gives it
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The command to play, or "{program} ARGUMENTS" [default: the folder's own]
    #[arg(long, value_name = "COMMAND")]
    run: Option<String>,
    /// Play your own program [default: the one in plan.toml, or the model answer]
    #[arg(long)]
    program: Option<String>,
    /// Dictate the program's random numbers, as in "42 of 1..100"
    #[arg(long)]
    dice: Option<String>,
    /// What the case shows [default: its name]
    #[arg(long)]
    title: Option<String>,
    /// What sort of input the case tries
    #[arg(long, ignore_case = true)]
    kind: Option<Kind>,
    #[command(flatten)]
    which: Which,
}

/// The program that is recorded, and how it is started.
struct Recorded {
    program: Program,
    /// Whether it is tested without snapshots: the model, or the user's own.
    is_own: bool,
    /// What the case's `Run` line must say, if anything.
    run: Option<Vec<String>>,
    arguments: Vec<String>,
    seed: u64,
}

/// Where the typed lines come from.
enum Typist {
    Keyboard,
    Sample(Sample),
    /// A game of assign2, whose dice can be worked out.
    Nim(Pasted),
}

pub(super) fn run(args: Args) -> Result<Finish, Problem> {
    let defaults = args.which.find()?.defaults;
    let root = defaults.root().unwrap_or_default();
    let file = plan::new_case_file(&root, &args.name, &defaults)?;
    let folder = Folder::read(file.parent().unwrap_or(&root), &root, &defaults)?;
    let dice = args.dice.as_deref().map(plan::read_dice).transpose()?;
    let typist = Typist::read(&args, &folder)?;
    let mut recorded = Recorded::open(&args, &folder, &typist)?;
    let (program, arguments) = (&recorded.program, &recorded.arguments);
    let start = |seed| launch(program, arguments, &defaults, dice.as_ref(), seed);
    let played = typist.play(&start, recorded.seed)?;

    let varies = |tries| recording::depends_on_seed(&start, recorded.seed, tries, &played);
    let judge = folder
        .settings
        .referee(&defaults)?
        .filter(|_| recorded.is_own)
        .map(Referee::judge);
    if !recorded.is_own && program.is_seeded() && varies(SEEDS_FOR_A_GAME)? {
        let words = recorded.run.get_or_insert_with(|| folder.usual_command());
        words.extend(["--seed".to_owned(), recorded.seed.to_string()]);
    } else if recorded.is_own
        && judge.is_none()
        && program.is_seeded()
        && varies(SEEDS_FOR_A_MODEL)?
    {
        output::note(
            "this conversation depends on random numbers, so another correct program would fail \
             the case. Dictate them with --dice \"42 of 1..100\", or delete the lines that vary.",
        );
    }
    let stem = || {
        file.file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .replace(['-', '_'], " ")
    };
    let preamble = Preamble {
        title: Vec::from_iter(args.title.unwrap_or_else(stem).split_whitespace()).join(" "),
        kind: args.kind,
        run: recorded
            .run
            .filter(|words| *words != folder.usual_command()),
        dice,
        allows_any_exit: defaults.exit == Some(Exit::Any),
        expects_greeting: defaults.sources.is_some(),
    };
    let text = recording::case_text(&preamble, &played, judge);
    files::create(&file, text.as_bytes())?;
    output::print(&format!(
        "Wrote {}:\n\n{}\n",
        paint(STRONG, &file.to_string_lossy()),
        harmless(&text)
    ));
    try_out(&file, args.program, &defaults)
}

fn launch(
    program: &Program,
    arguments: &[String],
    defaults: &Defaults,
    dice: Option<&Dictated>,
    seed: u64,
) -> Result<Conversation, Problem> {
    let launch = Launch {
        seed,
        arguments,
        files: defaults.files(),
        dice,
        ..Launch::default()
    };
    program.launch(&launch, Limits::default())
}

impl Typist {
    fn read(args: &Args, folder: &Folder) -> Result<Self, Problem> {
        let is_nim = args.run.is_none()
            && args.program.is_none()
            && folder
                .usual_command()
                .first()
                .is_some_and(|it| it == nim::GAME);
        match &args.from {
            None => Ok(Self::Keyboard),
            Some(file) if is_nim => Pasted::read(file).map(Self::Nim),
            Some(file) => Sample::read(file).map(Self::Sample),
        }
    }

    fn play(&self, start: Restart, seed: u64) -> Result<Transcript, Problem> {
        match self {
            Self::Keyboard => play_at_keyboard(start(seed)?),
            Self::Nim(pasted) => {
                let game = recording::replay(start, seed, &pasted.transcript.turns)?.finish();
                pasted.check_same(&game)?;
                Ok(game)
            }
            Self::Sample(sample) => {
                let followed = sample.follow(start, seed)?;
                if let Some(line) = followed.unused {
                    output::note(&format!(
                        "the program ends before line {} of the sample, so that is left out: {}",
                        line.number,
                        line.text.trim()
                    ));
                }
                Ok(followed.transcript)
            }
        }
    }
}

impl Recorded {
    fn open(args: &Args, folder: &Folder, typist: &Typist) -> Result<Self, Problem> {
        let (run, seed) = match (typist, &args.run) {
            (Typist::Nim(pasted), _) => {
                let (flags, seed) = pasted.find_seed()?;
                (Some([vec![nim::GAME.to_owned()], flags].concat()), seed)
            }
            (_, Some(command)) => (Some(program::split_words(command)?), DEFAULT_SEED),
            (Typist::Sample(sample), None)
                if !sample.arguments.is_empty() && folder.settings.run.is_none() =>
            {
                (
                    Some([&[PROGRAM.to_owned()], &sample.arguments[..]].concat()),
                    DEFAULT_SEED,
                )
            }
            (_, None) => (None, DEFAULT_SEED),
        };
        let usual = folder.settings.run.as_ref().map(|it| &it.words);
        let arguments = run
            .as_ref()
            .or(usual)
            .and_then(|words| plan::arguments_in(words));
        let names_another = run.is_some() && arguments.is_none();
        if names_another && (args.program.is_some() || folder.defaults.sources.is_some()) {
            return Err(Problem::new(
                "--run names another program than the one that is tested",
                format!("Write {PROGRAM} in its place, as in: --run \"{PROGRAM} 13 data.txt\""),
            ));
        }
        let own = match &args.program {
            Some(spec) => Some((spec.clone(), Path::new("."))),
            None => folder.own_program()?.map(|spec| (spec, &*folder.root)),
        };
        let own = own.filter(|_| !names_another);
        let words = run
            .clone()
            .filter(|_| names_another)
            .unwrap_or_else(|| folder.usual_command());
        let program = match &own {
            Some((spec, start)) => {
                runner::open_program(spec, start, &own_exe()?, &folder.defaults)?
            }
            None if words.first().is_some_and(|word| program::is_game(word)) => {
                Program::game(&own_exe()?, words, &folder.root)
            }
            None => Program::command(words, &folder.root)?,
        };
        Ok(Self {
            program,
            is_own: own.is_some(),
            arguments: arguments.unwrap_or_default().to_vec(),
            run,
            seed,
        })
    }
}

fn play_at_keyboard(mut talk: Conversation) -> Result<Transcript, Problem> {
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
    let mut keyboard = io::stdin().lock().take(files::MAX_TEXT_BYTES);
    loop {
        output::print(&harmless(talk.transcript().last_output()));
        let mut line = Vec::new();
        let unreadable = |error| Problem::io("read", Path::new("standard input"), &error);
        if !talk.is_waiting() {
            break;
        }
        if keyboard.read_until(b'\n', &mut line).map_err(unreadable)? == 0 {
            // A program that waits in silence is most likely reading all its input before it answers.
            let so_far = talk.transcript();
            if !so_far.turns.is_empty() && so_far.turns.iter().all(|turn| turn.output.is_empty()) {
                talk.send(Input::End)?;
                output::print(&harmless(talk.transcript().last_output()));
            }
            break;
        }
        let typed = text::decode(&line).trim_end_matches('\n').to_owned();
        if !at_terminal {
            output::print(&format!("{}\n", paint(TYPED, &typed)));
        }
        talk.send(Input::Line(typed))?;
    }
    output::print("\n\n");
    let played = talk.finish();
    if played.turns.is_empty() && played.state == State::Waiting {
        return Err(Problem::new(
            "nothing was typed, so no case was saved",
            "Answer at least one question before you stop.",
        ));
    }
    Ok(played)
}

/// Runs the new case as any other, and saves its snapshot if it is right.
fn try_out(file: &Path, program: Option<String>, defaults: &Defaults) -> Result<Finish, Problem> {
    let plan = Plan::find(&[file.to_owned()], Depth::OneFolder, defaults)?;
    let again = RerunCommand::new(program.as_deref());
    let outcomes = How {
        program,
        jobs: None,
    }
    .run(&plan, |_| {})?;
    let (case_file, outcome) = (&plan.cases[0], &outcomes[0]);
    if outcome.snapshot.is_some() {
        output::note_kept(snapshot::write(
            &case_file.snapshot,
            &outcome.transcript.text(),
        )?);
        output::print(&format!(
            "Wrote {}\n",
            paint(STRONG, &case_file.snapshot.to_string_lossy())
        ));
    } else if outcome.verdict != CaseVerdict::Pass {
        output::print(&terminal::explanation(outcome, &again));
        return Ok(Finish::passed_if(outcome.verdict == CaseVerdict::Skipped));
    }
    output::print(
        "Now give it a good title, and delete the expected lines that the case is not about.\n",
    );
    Ok(Finish::Passed)
}
