//! What one submission is put through: the build, the referee, the structure rules, the cases and
//! the hand-in rules.

mod cases;
mod hand_in;

use std::collections::BTreeMap;
use std::{env, fs};

use super::digest::{digest, digest_files};
use super::download::Submission;
use super::record::{HandIn, ItemResult, Played};
use crate::archive::{self, Entry};
use crate::assignment::{Assignment, MODEL, StructureItem, is_hidden};
use crate::language::Build;
use crate::plan::{self, Case, CaseFile, Plan};
use crate::problem::Problem;
use crate::program::Program;
use crate::referee::{Options, Referee, Verdict};
use crate::runner::{CaseVerdict, Outcome};
use crate::status::Status;
use crate::text::listed;
use crate::transcript::Transcript;
pub(super) use cases::{Company, TryAlone};
use cases::{case_result, outcomes};

pub(crate) struct Exam<'a> {
    assignment: &'a Assignment,
    /// Hidden cases come last, so that no program can carry one over into what it prints in another.
    cases: Vec<(&'a CaseFile, Case)>,
    options: Options,
    /// For each item, a digest of all that its verdict depends on, the submission aside.
    pub definitions: BTreeMap<String, String>,
    /// Stands for all that could change every verdict at once.
    conditions: String,
}

impl<'a> Exam<'a> {
    pub fn new(
        assignment: &'a Assignment,
        plan: &'a Plan,
        options: Options,
    ) -> Result<Self, Problem> {
        let cases = plan.cases.iter().map(|file| Ok((file, file.read()?)));
        let mut cases = cases.collect::<Result<Vec<_>, Problem>>()?;
        cases.sort_by_key(|(file, _)| is_hidden(&file.name));

        let of = |text: String| digest([text.as_bytes()]);
        let Assignment {
            defaults,
            submission,
            structure,
            language,
            ..
        } = assignment;
        let files = digest_files(defaults.sources.iter().flat_map(|it| it.files.iter()));
        let all_dice = of(format!(
            "{:?}",
            Vec::from_iter(cases.iter().map(|it| &it.1).filter(|it| it.has_dice()))
        ));
        let mut definitions = BTreeMap::new();
        definitions.extend(cases.iter().map(|(file, case)| {
            (
                file.name.clone(),
                of(format!(
                    "{case:?} {files} {}",
                    if case.has_dice() { &all_dice } else { "" }
                )),
            )
        }));
        definitions.extend(
            defaults
                .referee
                .iter()
                .flat_map(|it| it.rules())
                .map(|it| (it.id, String::new())),
        );
        definitions.extend(
            structure
                .iter()
                .map(|it| (it.item.id.clone(), of(format!("{:?}", it.rules)))),
        );
        definitions.extend(
            submission
                .requirements()
                .map(|it| (it.id().to_owned(), of(format!("{submission:?}")))),
        );
        let conditions = format!(
            "{} {options:?} {language:?} {:?}",
            this_build(),
            defaults.recipe
        );
        Ok(Self {
            assignment,
            cases,
            options,
            definitions,
            conditions,
        })
    }

    /// Makes sure that the model answer, if there is one, earns every mark that a program can.
    /// Returns it, with its conversation in each of [`Self::cases`].
    pub fn try_model(&self) -> Result<Option<(Program, Vec<Transcript>)>, Problem> {
        let sources = self.assignment.defaults.sources.as_ref();
        let Some(folder) = sources.and_then(|it| it.model.as_ref()) else {
            return Ok(None);
        };
        let built = self
            .assignment
            .language
            .build(&archive::read(folder)?, &self.assignment.defaults.recipe);
        let program = Program::Built(built.map_err(|unplayable| {
            let mut problem = unplayable.problem;
            problem.file = problem.file.map(|file| plan::shown(&folder.join(file)));
            problem.what = format!("the model answer cannot be built: {}", problem.what);
            problem
        })?);
        for item in &self.assignment.structure {
            let result = self.structure(item, &program);
            if result.verdict != Verdict::Pass {
                let what = format!(
                    "the model answer breaks the structure rule {}: {}",
                    item.item.id, result.evidence
                );
                return Err(item.heading.at(Problem::new(
                    what,
                    format!("Correct the rule, or the program in {MODEL}/."),
                )));
            }
        }
        let mut transcripts = Vec::new();
        for outcome in outcomes(
            &self.cases(),
            &program,
            self.options.limits.time,
            Company::Alone,
        )
        .unwrap_or_default()
        {
            if outcome.verdict != CaseVerdict::Pass {
                return Err(model_fails(outcome));
            }
            transcripts.push(outcome.transcript);
        }
        Ok(Some((program, transcripts)))
    }

    pub fn cases(&self) -> Vec<(&CaseFile, &Case)> {
        self.cases
            .iter()
            .map(|(file, case)| (*file, case))
            .collect()
    }

    /// The program among `files` and its conversations, if it passes every case.
    pub fn if_it_passes(&self, files: &[Entry]) -> Option<(Program, Vec<Transcript>)> {
        let program = Program::Built(
            self.assignment
                .language
                .build(files, &self.assignment.defaults.recipe)
                .ok()?,
        );
        let outcomes = outcomes(
            &self.cases(),
            &program,
            self.options.limits.time,
            Company::Shared,
        )
        .ok()?;
        let games = outcomes
            .into_iter()
            .map(|it| (it.verdict == CaseVerdict::Pass).then_some(it.transcript));
        Some((program, games.collect::<Option<_>>()?))
    }

    /// The results in `old` that still hold for the files that `work` stands for.
    pub(super) fn still_valid(&self, work: &str, old: Option<&Played>) -> Played {
        let conditions = digest([work.as_bytes(), self.conditions.as_bytes()]);
        // What was not checked may have been the machine's fault, such as a missing compiler.
        let old = old.filter(|it| it.conditions == conditions && it.status != Status::NotChecked);
        let mut played = old.cloned().unwrap_or_else(|| Played::new(conditions));
        played
            .results
            .retain(|id, it| self.definitions.get(id) == Some(&it.definition) && !it.is_our_fault);
        played
    }

    pub(super) fn is_complete(&self, played: &Played) -> bool {
        let is_hand_in = |id: &str| {
            self.assignment
                .submission
                .requirements()
                .any(|it| it.id() == id)
        };
        let has = |id: &String| played.results.contains_key(id) || is_hand_in(id);
        played.status != Status::Checked
            || !played.results.is_empty() && self.definitions.keys().all(has)
    }

    /// Finds the results that `played` lacks.
    pub(super) fn complete(
        &self,
        mut played: Played,
        files: &[Entry],
        company: Company,
    ) -> Result<Played, TryAlone> {
        let built = self.require_sources(files).map_err(Into::into);
        let built = built.and_then(|()| {
            self.assignment
                .language
                .build(files, &self.assignment.defaults.recipe)
        });
        let program = match built {
            Ok(build) => Program::Built(build),
            Err(unplayable) => {
                let conditions = played.conditions;
                return Ok(Played {
                    conditions,
                    ..Played::not(unplayable.status, unplayable.problem)
                });
            }
        };
        for item in &self.assignment.structure {
            played
                .results
                .insert(item.item.id.clone(), self.structure(item, &program));
        }
        if let Some(referee) = self.assignment.defaults.referee {
            self.referee(referee, &program, &mut played, company)?;
        }
        self.run_cases(&program, &mut played, company)?;
        for note in program.notes() {
            if !played.notes.contains(&note) {
                played.notes.push(note);
            }
        }
        Ok(played)
    }

    fn require_sources(&self, files: &[Entry]) -> Result<(), Problem> {
        let Assignment {
            language,
            submission,
            ..
        } = self.assignment;
        let what = match files {
            [] => "the submission is empty".to_owned(),
            _ if files.iter().any(|it| language.is_source(&it.path)) => return Ok(()),
            _ => format!("the submission holds no {} file", language.name()),
        };
        let wanted = match &submission.files[..] {
            [] => format!("their .{} files", language.extensions()[0]),
            files => listed(files),
        };
        Err(Problem::new(what, format!("Ask the student for {wanted}.")))
    }

    fn referee(
        &self,
        referee: &dyn Referee,
        program: &Program,
        played: &mut Played,
        company: Company,
    ) -> Result<(), TryAlone> {
        let checked = referee.check(program, &self.options);
        if checked.timed_out && company == Company::Shared {
            return Err(TryAlone);
        }
        for ruling in checked.rulings {
            let result = ItemResult {
                proof: ruling.proof,
                ..ItemResult::new("", ruling.verdict, ruling.evidence)
            };
            played.results.insert(ruling.rule.id, result);
        }
        (played.status, played.problem) = (checked.status, checked.problem);
        (played.games, played.notes) = (checked.games, checked.notes);
        played.is_another_game = checked.is_another_game;
        Ok(())
    }

    fn run_cases(
        &self,
        program: &Program,
        played: &mut Played,
        company: Company,
    ) -> Result<(), TryAlone> {
        let lacks = |file: &CaseFile| !played.results.contains_key(&file.name);
        // Whether a program counts its draws backwards shows only in all its dice cases together.
        let lacks_dice = self
            .cases
            .iter()
            .any(|(file, case)| case.has_dice() && lacks(file));
        let mut due = self.cases();
        due.retain(|(file, case)| lacks(file) || lacks_dice && case.has_dice());
        for outcome in outcomes(&due, program, self.options.limits.time, company)? {
            played.results.insert(
                outcome.name.clone(),
                case_result(&self.definitions[&outcome.name], outcome),
            );
        }
        Ok(())
    }

    /// `student` is the name that the hand-in should bear, or empty.
    pub(super) fn hand_in(&self, submission: &Submission, student: &str) -> HandIn {
        hand_in::inspect(
            &self.assignment.submission,
            &self.definitions,
            submission,
            student,
        )
    }

    fn structure(&self, item: &StructureItem, program: &Program) -> ItemResult {
        let definition = &self.definitions[&item.item.id];
        let Program::Built(Build::Java(build)) = program else {
            return ItemResult::new(
                definition,
                Verdict::Unknown,
                "Structure rules are for Java only.",
            );
        };
        let found: Vec<_> = item
            .rules
            .iter()
            .flat_map(|it| build.check_structure(it))
            .collect();
        let is_kept = found.iter().all(Result::is_ok);
        let deciding = found.into_iter().filter(|it| it.is_ok() == is_kept);
        let evidence: Vec<String> = deciding.map(|(Ok(it) | Err(it))| it).collect();
        let verdict = if is_kept {
            Verdict::Pass
        } else {
            Verdict::Fail
        };
        ItemResult::new(definition, verdict, evidence.join(" "))
    }
}

fn model_fails(outcome: Outcome) -> Problem {
    let found = outcome.findings.into_iter().next();
    let mut problem = found.map_or_else(|| Problem::new("it has no verdict", ""), |it| it.problem);
    problem.what = format!(
        "the model answer does not pass the case {}: {}",
        outcome.name, problem.what
    );
    problem.next =
        "Correct the case or the model. testplan run shows the whole conversation.".to_owned();
    problem.file.get_or_insert(outcome.file);
    problem
}

/// Tells this testplan from another, also of the same version, which may judge otherwise.
fn this_build() -> String {
    let file = env::current_exe().and_then(fs::metadata);
    let stamp = file.ok().map(|file| (file.len(), file.modified().ok()));
    format!("{} {stamp:?}", env!("CARGO_PKG_VERSION"))
}
