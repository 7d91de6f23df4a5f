//! Compiles one candidate, and tries the few other ways in which its author may have built it.

use std::path::Path;

use super::habits::{self, Strictness};
use super::project::{Candidate, Project};
use super::randomness::Randomness;
use super::source::Source;
use super::support;
use super::toolchain::{LIBRARY_FLAGS, PROGRAM, Run, SUPPORT_OBJECT, Toolchain};
use crate::language::Language;
use crate::problem::Problem;
use crate::transcript::State;

/// Where the copies of the student's files lie. No path then starts like a flag.
pub(super) const SOURCE_FOLDER: &str = "submission/";

/// A folder that holds a submission's sources, ready to compile.
pub(super) struct Workshop<'a> {
    tools: &'a Toolchain,
    folder: &'a Path,
    /// The assignment's.
    flags: &'a [String],
    strictness: Strictness,
}

pub(super) enum Outcome<'a> {
    Built {
        left_out: Vec<&'a Source>,
        /// False if it compiled only with the system's own `<random>`.
        has_dice: bool,
    },
    Failed(Run),
}

impl<'a> Workshop<'a> {
    pub fn new(
        tools: &'a Toolchain,
        folder: &'a Path,
        project: &Project,
        flags: &'a [String],
    ) -> Result<Self, Problem> {
        let strictness = Strictness::of(flags);
        for source in &project.sources {
            let copy = habits::mended(project, source, strictness);
            support::write(folder, &format!("{SOURCE_FOLDER}{}", source.path), &copy)?;
        }
        let uses_ours = |source: &Source| {
            let mut includes = source.includes();
            includes.any(|it| ["conio.h", "windows.h"].contains(&&*it.name.to_lowercase()))
        };
        if tools.language == Language::Cpp || project.sources.iter().any(uses_ours) {
            support::write_headers(folder)?;
        }
        support::write(folder, SUPPORT_OBJECT, &tools.support)?;
        Ok(Self {
            tools,
            folder,
            flags,
            strictness,
        })
    }

    pub fn compile<'p>(
        &self,
        program: &Candidate<'p>,
        randomness: &Randomness,
    ) -> Result<Outcome<'p>, Problem> {
        let habits = habits::flags(program);
        let mut dice = vec!["-DTESTPLAN_DICE"];
        dice.extend(
            randomness
                .device_only_seeds
                .then_some("-DTESTPLAN_DEVICE_ONLY_SEEDS"),
        );
        let mut first_failure = None;
        for standard in self.standards() {
            // The message that counts is the one without our headers, which names nothing of ours.
            for has_dice in [true, false]
                .into_iter()
                .skip(usize::from(!randomness.needs_headers))
            {
                let mut words = vec!["-pipe", "-isystem", support::HEADER_FOLDER];
                words.extend(*standard);
                words.extend(self.strictness.flags(self.tools.language));
                words.extend(habits.iter().map(String::as_str));
                words.extend(dice.iter().filter(|_| has_dice));
                match self.build(program, &words)? {
                    Ok(left_out) => {
                        let has_dice = has_dice || !randomness.needs_headers;
                        return Ok(Outcome::Built { left_out, has_dice });
                    }
                    Err(run) if run.state != State::Exited(1) => return Ok(Outcome::Failed(run)),
                    Err(run) if !has_dice => drop(first_failure.get_or_insert(run)),
                    Err(_) => {}
                }
            }
        }
        Ok(Outcome::Failed(
            first_failure.expect("some standard was tried"),
        ))
    }

    /// The editions of the language to try. A newer one has more, and takes more names for itself.
    fn standards(&self) -> &'static [Option<&'static str>] {
        let is_chosen = |flag: &String| flag.starts_with("-std=") || flag == "-ansi";
        match self.tools.language {
            _ if self.flags.iter().any(is_chosen) => &[None],
            Language::C => &[Some("-std=gnu11"), Some("-std=gnu2x")],
            _ => &[
                Some("-std=gnu++17"),
                Some("-std=gnu++2a"),
                Some("-std=gnu++11"),
            ],
        }
    }

    /// Gives the files that had to be left out, or the run that shows what is wrong.
    fn build<'p>(
        &self,
        program: &Candidate<'p>,
        words: &[&str],
    ) -> Result<Result<Vec<&'p Source>, Run>, Problem> {
        let (with_header, without) = program.companions.split_at(program.with_header);
        let all = self.link(program.main, &program.companions, words)?;
        if all.succeeded() {
            return Ok(Ok(Vec::new()));
        } else if without.is_empty() {
            return Ok(Err(all));
        }
        // A stray file may not compile, or may define what the program defines too.
        let is_blamed = |file: &&Source| {
            let start = format!("{SOURCE_FOLDER}{}:", file.path);
            all.said.lines().any(|it| it.starts_with(&start))
        };
        let (blamed, blameless): (Vec<&Source>, Vec<&Source>) =
            without.iter().copied().partition(is_blamed);
        if !blamed.is_empty() && !blameless.is_empty() {
            let kept = [with_header, &blameless].concat();
            if self.link(program.main, &kept, words)?.succeeded() {
                return Ok(Ok(blamed));
            }
        }
        let fewest = self.link(program.main, with_header, words)?;
        Ok(match fewest.succeeded() {
            true => Ok(without.to_vec()),
            false if fewest.said.contains(": error: ") && !is_link_failure(&fewest.said) => {
                Err(fewest)
            }
            false => Err(all),
        })
    }

    fn link(&self, main: &Source, others: &[&Source], words: &[&str]) -> Result<Run, Problem> {
        let paths: Vec<String> = ([main].iter().chain(others))
            .map(|it| format!("{SOURCE_FOLDER}{}", it.path))
            .collect();
        // The support code comes first, so that it starts before the program's own objects do.
        let mut words = [words, &[SUPPORT_OBJECT, "-x", self.tools.language_flag()]].concat();
        words.extend(paths.iter().map(String::as_str));
        words.extend(["-x", "none", "-o", PROGRAM]);
        words.extend(self.flags.iter().map(String::as_str));
        words.extend(LIBRARY_FLAGS);
        self.tools.run(self.folder, &words)
    }
}

/// Whether every file compiled, and they do not fit together.
pub(super) fn is_link_failure(said: &str) -> bool {
    said.contains("ld returned") || said.contains("linker command failed")
}
