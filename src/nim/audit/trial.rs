//! Plays each case against each faulty game.

use super::fault::{FAULTS, Fault};
use super::flags::Flags;
use super::game::FaultyGame;
use crate::driver::{Conversation, Limits};
use crate::nim::referee::NimReferee;
use crate::nim::starter;
use crate::plan::{Case, CaseFile};
use crate::problem::Problem;
use crate::runner::{self, Playthrough};

#[derive(Default)]
pub(crate) struct Audit {
    /// The cases that count.
    pub(super) cases: Vec<Audited>,
    /// The names of the cases that are for another program.
    pub(super) others: Vec<String>,
    /// Why a case fails on a game with no fault, which makes its other failures worthless.
    pub(super) wrong: Vec<Problem>,
}

pub(super) struct Audited {
    pub name: String,
    /// Whether the student wrote it, and not the starter plan.
    pub is_own: bool,
    /// One for each of [`FAULTS`].
    pub effects: Vec<Effect>,
}

/// What a fault does to a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effect {
    None,
    /// The conversation changes, but the case expects nothing that shows it.
    Reached,
    Caught,
}

pub(crate) fn audit(files: &[CaseFile]) -> Result<Audit, Problem> {
    let mut audit = Audit::default();
    for file in files {
        let case = file.read()?;
        let mut runs = case.run.iter().chain(&file.folder.settings.run);
        let mut words = match runs.find(|run| run.arguments().is_none()) {
            Some(run) => run.words.clone(),
            None => file.folder.defaults.game_for(&case),
        };
        words.extend_from_slice(case.arguments());
        let Some(flags) = Flags::of(&words) else {
            audit.others.push(file.name.clone());
            continue;
        };
        let sound = play(&case, flags, None)?;
        if let Some(finding) = sound.findings.first() {
            audit.wrong.push(finding.problem.clone());
            continue;
        }
        let effect = |fault| {
            let faulty = play(&case, flags, Some(fault))?;
            Ok(match faulty.findings.is_empty() {
                false => Effect::Caught,
                true if faulty.transcript != sound.transcript => Effect::Reached,
                true => Effect::None,
            })
        };
        audit.cases.push(Audited {
            name: file.name.clone(),
            is_own: starter::authorship(file).is_own(),
            effects: FAULTS
                .iter()
                .map(|it| effect(it.fault))
                .collect::<Result<_, Problem>>()?,
        });
    }
    if audit.others.len() == files.len() {
        return Err(Problem::new(
            "no case here is for assign2, the only game that has faulty versions",
            "Name the folder of the assignment's cases: testplan audit testplan",
        ));
    }
    Ok(audit)
}

fn play(case: &Case, flags: Flags, fault: Option<Fault>) -> Result<Playthrough, Problem> {
    let limits = Limits::default();
    let game = FaultyGame::new(flags.setup, flags.seed(), fault);
    let talk = Conversation::begin(Box::new(game), limits)?;
    runner::play(case, talk, limits, Some(&NimReferee))
}

impl Audit {
    pub fn is_pass(&self) -> bool {
        self.wrong.is_empty() && (0..FAULTS.len()).all(|fault| self.is_caught(fault))
    }

    pub(super) fn is_caught(&self, fault: usize) -> bool {
        self.cases_where(fault, Effect::Caught).next().is_some()
    }

    /// The cases on which the fault with this place in [`FAULTS`] has `effect`.
    pub(super) fn cases_where(
        &self,
        fault: usize,
        effect: Effect,
    ) -> impl Iterator<Item = &Audited> {
        self.cases
            .iter()
            .filter(move |case| case.effects[fault] == effect)
    }
}
