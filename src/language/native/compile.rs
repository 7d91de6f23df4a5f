//! Compiles one candidate, and tries the few other ways in which its author may have built it.

use std::path::Path;

use super::habits;
use super::project::{Candidate, Project};
use super::randomness::Randomness;
use super::source::Source;
use super::strictness::Strictness;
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
    project: &'a Project,
    /// The assignment's.
    flags: &'a [String],
    strictness: Strictness,
}

pub(super) enum Outcome {
    Built {
        notes: Vec<String>,
        /// False if it compiled only with the system's own `<random>`.
        has_dice: bool,
    },
    Failed(Run),
}

impl<'a> Workshop<'a> {
    pub fn new(
        tools: &'a Toolchain,
        folder: &'a Path,
        project: &'a Project,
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
            project,
            flags,
            strictness,
        })
    }

    pub fn compile(
        &self,
        program: &Candidate,
        randomness: &Randomness,
    ) -> Result<Outcome, Problem> {
        let mut usual = vec!["-pipe", "-isystem", support::HEADER_FOLDER];
        usual.extend(self.strictness.flags(self.tools.language));
        let habits = habits::flags(program);
        usual.extend(habits.iter().map(String::as_str));
        // A header of the student's in angle brackets is found only where the system has none.
        let headers = self
            .project
            .bracketed_folders(program)
            .map(|it| format!("{SOURCE_FOLDER}{it}"));
        let headers = Vec::from_iter(headers);
        usual.extend(headers.iter().flat_map(|it| ["-idirafter", it]));

        let mut first_failure = None;
        for dialect in self.strictness.dialects(self.tools.language) {
            // Our headers come first. The message that counts is the one without them.
            for dice in randomness.flags().map(Some).into_iter().chain([None]) {
                let words = [&usual, &dialect.flags, dice.unwrap_or_default()].concat();
                let run = match self.build(program, &words)? {
                    Ok(left_out) => {
                        let notes = left_out.iter().map(|file| {
                            format!(
                                "{} was left out, since the program compiles only without it.",
                                file.path
                            )
                        });
                        return Ok(Outcome::Built {
                            notes: notes.chain(dialect.note.map(String::from)).collect(),
                            has_dice: dice == randomness.flags(),
                        });
                    }
                    Err(run) => run,
                };
                let is_hopeless =
                    run.state != State::Exited(1) || dice.is_none() && is_link_failure(&run.said);
                if is_hopeless {
                    return Ok(Outcome::Failed(first_failure.unwrap_or(run)));
                } else if dice.is_none() {
                    first_failure.get_or_insert(run);
                }
            }
        }
        Ok(Outcome::Failed(
            first_failure.expect("some dialect was tried"),
        ))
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
