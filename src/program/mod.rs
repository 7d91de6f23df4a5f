//! What is being tested: one of our games, a command, or a student's sources.

mod words;

pub(crate) use words::split_words;

use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use crate::driver::{Conversation, Limits, Scratch, Transport};
use crate::language::{Build, Language, Launch, Recipe};
use crate::problem::{PYTHON, Problem, near_miss};
use crate::status::Unplayable;
use crate::{archive, games, text};

pub(crate) enum Program {
    /// One of our games, run by `testplan` itself so that it is always of the same build.
    Game(CommandLine),
    Command(CommandLine),
    Built(Build),
}

pub(crate) struct CommandLine {
    file: PathBuf,
    arguments: Vec<String>,
    folder: PathBuf,
}

impl Program {
    /// `words` are a game's name and its flags.
    pub fn game(testplan_exe: &Path, mut words: Vec<String>, folder: &Path) -> Self {
        words.insert(0, "__game".to_owned());
        Self::Game(CommandLine {
            file: testplan_exe.to_owned(),
            arguments: words,
            folder: folder.to_owned(),
        })
    }

    /// A command that starts in `folder`. Its first word is a path from there, or a name on PATH.
    pub fn command(words: Vec<String>, folder: &Path) -> Result<Self, Problem> {
        let Some((name, arguments)) = words.split_first() else {
            return Err(Problem::new(
                "the command is empty",
                format!("Name a program, such as `{PYTHON} game.py`."),
            ));
        };
        let folder = path::absolute(folder.join("."))
            .map_err(|error| Problem::io("open", folder, &error))?;
        let file = find(name, &folder)?;
        Ok(Self::Command(CommandLine {
            file,
            arguments: arguments.to_vec(),
            folder,
        }))
    }

    /// A PROGRAM argument: sources, an executable, or a command. Paths start at `folder`.
    pub fn open(
        spec: &str,
        folder: &Path,
        testplan_exe: &Path,
        recipe: &Recipe,
    ) -> Result<Self, Unplayable> {
        Self::open_as(None, spec, folder, testplan_exe, recipe)
    }

    /// As [`Self::open`]. Sources are taken to be in `language`, or else in the one that most are in.
    pub fn open_as(
        language: Option<Language>,
        spec: &str,
        folder: &Path,
        testplan_exe: &Path,
        recipe: &Recipe,
    ) -> Result<Self, Unplayable> {
        let path = folder.join(spec);
        if !is_game(spec) && !spec.is_empty() {
            if path.is_dir() || path.is_file() && is_bundle(spec) {
                let files = archive::read(&path)?;
                let language = language.or(Language::of(&files)).unwrap_or(Language::Java);
                return language.build(&files, recipe).map(Self::Built);
            }
            // A script that can be run by itself is a command, unless an assignment says otherwise.
            if let Some(own) = Language::of_file(spec).filter(|_| path.is_file())
                && (language.is_some() || !is_script(&path))
            {
                let recipe = Recipe {
                    main: path.file_name().map(|it| it.to_string_lossy().into()),
                    ..recipe.clone()
                };
                let files = sources_beside(&path, own)?;
                return own.build(&files, &recipe).map(Self::Built);
            }
        }
        // A path may hold spaces, so it is tried whole before it is split into words.
        let words = if path.is_file() {
            vec![spec.to_owned()]
        } else {
            split_words(spec)?
        };
        if words.first().is_some_and(|word| is_game(word)) {
            return Ok(Self::game(testplan_exe, words, folder));
        }
        Ok(Self::command(words, folder)?)
    }

    /// Starts the program with nothing but a seed.
    pub fn start(&self, seed: u64, limits: Limits) -> Result<Conversation, Problem> {
        self.launch(
            &Launch {
                seed,
                ..Launch::default()
            },
            limits,
        )
    }

    /// Starts the program. The seed is for sources, and for our games if their flags give none.
    pub fn launch(&self, launch: &Launch, limits: Limits) -> Result<Conversation, Problem> {
        let (line, is_game) = match self {
            Self::Game(line) => (line, true),
            Self::Command(line) => (line, false),
            Self::Built(build) => {
                // Where runs are many and short, a folder for each adds a twentieth to the time.
                if launch.judged_files.is_empty()
                    && let Some(session) = build.session_without_folder(launch)
                {
                    return Conversation::begin(session, limits);
                }
                let folder = fresh_folder(launch.files)?;
                let session = build.session(launch, folder.path())?;
                return Conversation::begin_in(folder, session, limits);
            }
        };
        let fresh = (!launch.files.is_empty()).then(|| fresh_folder(launch.files));
        let fresh = fresh.transpose()?;
        let mut command = match &fresh {
            Some(folder) => line.command_in(folder.path()),
            None => line.command(),
        };
        command.args(launch.arguments);
        if is_game && !line.has_seed() {
            command.args(["--seed", &launch.seed.to_string()]);
        }
        let session = Transport::choose(is_game)?.start(command, launch.whole_input)?;
        match fresh {
            Some(folder) => Conversation::begin_in(folder, session, limits),
            None => Conversation::begin(session, limits),
        }
    }

    /// The arguments that a command always gets.
    pub fn arguments(&self) -> &[String] {
        match self {
            Self::Game(line) | Self::Command(line) => &line.arguments,
            Self::Built(_) => &[],
        }
    }

    /// Where a command runs, unless it is given data `files` and so a fresh folder.
    pub fn shared_folder(&self, files: &[archive::Entry]) -> Option<&Path> {
        match self {
            Self::Game(line) | Self::Command(line) if files.is_empty() => Some(&line.folder),
            _ => None,
        }
    }

    /// Whether this is one of our games, by its name or as the file that lies beside testplan.
    pub fn is_ours(&self, testplan_exe: &Path) -> bool {
        let folder = |file: &Path| Some(file.canonicalize().ok()?.parent()?.to_owned());
        match self {
            Self::Game(_) => true,
            Self::Command(CommandLine { file, .. }) => {
                file.file_stem()
                    .is_some_and(|name| is_game(&name.to_string_lossy()))
                    && folder(file) == folder(testplan_exe)
            }
            Self::Built(_) => false,
        }
    }

    /// Whether the same seed gives the same game.
    pub fn is_seeded(&self) -> bool {
        match self {
            Self::Game(_) => true,
            Self::Command(_) => false,
            Self::Built(build) => build.is_seeded(),
        }
    }

    /// Whether this system can only guess, from its silence, that the program waits.
    pub fn turns_are_guessed(&self) -> bool {
        matches!(self, Self::Command(_))
            && Transport::choose(false).is_ok_and(Transport::is_a_guess)
    }

    /// What a reader of the results should know about how the program was run.
    pub fn notes(&self) -> Vec<String> {
        if let Self::Built(build) = self {
            return build.notes();
        } else if let Self::Game(_) = self {
            let ours =
                "This is testplan's own game. To test yours, name its folder, such as ./src.";
            return vec![ours.to_owned()];
        }
        let guessed = "On this system the tool guesses from silence that the program waits. A long \
                       pause, or a prompt that is not flushed, can put a transcript out of order.";
        Vec::from_iter(self.turns_are_guessed().then(|| guessed.to_owned()))
    }
}

impl CommandLine {
    fn command(&self) -> Command {
        let mut command = Command::new(&self.file);
        command
            .args(&self.arguments)
            .current_dir(self.folder.join("."));
        command
    }

    /// The command, started in another `folder`. An argument that names a file still finds it.
    fn command_in(&self, folder: &Path) -> Command {
        let whole = |word: &String| match self.folder.join(word) {
            path if !word.is_empty() && path.exists() => path,
            _ => word.into(),
        };
        let mut command = Command::new(&self.file);
        command
            .args(self.arguments.iter().map(whole))
            .current_dir(folder);
        command
    }

    fn has_seed(&self) -> bool {
        self.arguments
            .iter()
            .any(|word| word == "--seed" || word.starts_with("--seed="))
    }
}

fn fresh_folder(files: &[archive::Entry]) -> Result<Scratch, Problem> {
    let folder = Scratch::new()?;
    for file in files {
        let path = folder.path().join(&file.path);
        (path.parent().map_or(Ok(()), fs::create_dir_all))
            .and_then(|()| fs::write(&path, &file.bytes))
            .map_err(|error| Problem::io("write", &path, &error))?;
    }
    Ok(folder)
}

pub(crate) fn is_game(word: &str) -> bool {
    games::NAMES.contains(&word)
}

fn is_bundle(name: &str) -> bool {
    let has = |ending: &&str| archive::has_extension(name, ending);
    ["zip", "rar", "7z"].iter().any(has)
}

/// Whether the system can run the file: it may be run, and its first line names an interpreter.
fn is_script(file: &Path) -> bool {
    cfg!(unix)
        && path::absolute(file).is_ok_and(|file| which::which(file).is_ok())
        && fs::read(file).is_ok_and(|bytes| bytes.starts_with(b"#!"))
}

/// A source file, and what it may need from its folder: the other files of its language, and any
/// file or folder that it names, such as a word list or a package.
fn sources_beside(file: &Path, language: Language) -> Result<Vec<archive::Entry>, Problem> {
    let folder = file.with_file_name(".");
    let beside = fs::read_dir(&folder).map_err(|error| Problem::io("open", &folder, &error))?;
    let mut names = Vec::from_iter(beside.flatten().flat_map(|it| it.file_name().into_string()));
    names.sort();
    let is_source = |name: &String| language.is_source(name) && folder.join(name).is_file();
    let (sources, others): (Vec<String>, Vec<String>) = names.into_iter().partition(is_source);
    let mut files = Vec::new();
    for name in sources {
        files.extend(archive::read(&folder.join(name))?);
    }
    let code = String::from_iter(files.iter().map(|it| text::decode(&it.bytes)));
    for name in others.into_iter().filter(|it| !is_bundle(it)) {
        let path = folder.join(&name);
        let (inside, forms) = match path.is_dir() {
            true => (
                format!("{name}/"),
                &["from _", "import _", "\"_/", "'_/"][..],
            ),
            false => (String::new(), &["_\"", "_'"][..]),
        };
        if forms
            .iter()
            .any(|it| code.contains(&it.replace('_', &name)))
        {
            // The name may be there by chance, so what cannot be read is left out.
            let found = archive::read(&path).unwrap_or_default().into_iter();
            files.extend(found.map(|it| archive::Entry::new(inside.clone() + &it.path, it.bytes)));
        }
    }
    Ok(files)
}

/// A file in `folder` wins over one on PATH: a student's `sort` is not the system's.
fn find(name: &str, folder: &Path) -> Result<PathBuf, Problem> {
    let local = folder.join(name);
    // A student's class may be named like a game of ours, which PATH gives if it ignores case.
    let path = std::env::var_os("PATH").filter(|_| !is_game(&name.to_lowercase()));
    which::which(&local)
        .or_else(|_| which::which_in(name, path, folder))
        .map_err(|_| match local.is_file() {
            true => not_runnable(name, &local),
            false => not_found(name, folder),
        })
}

fn not_runnable(name: &str, file: &Path) -> Problem {
    let interpreter = match file.extension().and_then(|ending| ending.to_str()) {
        Some("js") => "node",
        Some("sh") => "sh",
        Some("jar") => "java -jar",
        _ => PYTHON,
    };
    Problem::new(
        format!("`{name}` is a file, but not one that can be run"),
        format!("Compile it, or put what runs it in front, as in \"{interpreter} {name}\"."),
    )
}

fn not_found(name: &str, folder: &Path) -> Problem {
    let children = fs::read_dir(folder).into_iter().flatten().flatten();
    let folders: Vec<String> = children
        .filter(|it| it.path().is_dir())
        .map(|it| it.file_name().to_string_lossy().into())
        .collect();
    // A name with a capital is more likely a class than a slip for one of our games.
    let games = games::NAMES
        .into_iter()
        .filter(|_| !name.starts_with(char::is_uppercase));
    let next = match near_miss(name, games.chain(folders.iter().map(String::as_str))) {
        Some(meant) => format!("Did you mean `{meant}`?"),
        None => {
            "Check the spelling, and that it is installed or built. For a program's sources, name \
                 the folder of its files, such as src, or . for this one."
                .to_owned()
        }
    };
    let what = format!(
        "there is no program called `{name}`, in {} or on PATH",
        folder.display()
    );
    Problem::new(what, next)
}
