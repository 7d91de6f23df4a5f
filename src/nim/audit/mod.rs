//! Measures a plan: which deliberately faulty games do its rows catch?
//!
//! Only what the rows say counts. Snapshots and the referee would catch nearly every fault,
//! whatever the plan's author had thought of.

mod fault;
mod game;
mod reference;
pub(crate) mod report;

pub(crate) use fault::Fault;
use fault::{FAULTS, Flaw};
use game::Game;
use reference::Reference;

use crate::driver::{Conversation, Limits};
use crate::nim::NimReferee;
use crate::nim::referee::Rule;
use crate::plan::{Case, Row};
use crate::problem::Problem;
use crate::runner;

pub(crate) struct Audit {
    /// The names of the rows that count.
    pub rows: Vec<String>,
    /// The rows that are for another program.
    pub other_rows: Vec<String>,
    /// Why a row fails on a game with no fault, which makes its other failures worthless.
    pub wrong_rows: Vec<Problem>,
    pub trials: Vec<Trial>,
}

pub(crate) struct Trial {
    pub fault: &'static Fault,
    /// One for each of [`Audit::rows`].
    pub effects: Vec<Effect>,
}

/// What a fault does to a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effect {
    None,
    /// The conversation changes, but the row expects nothing that shows it.
    Reached,
    Caught,
}

pub(crate) fn audit(rows: &[Row]) -> Result<Audit, Problem> {
    let trials = FAULTS
        .iter()
        .map(|fault| Trial {
            fault,
            effects: Vec::new(),
        })
        .collect();
    let mut audit = Audit {
        rows: Vec::new(),
        other_rows: Vec::new(),
        wrong_rows: Vec::new(),
        trials,
    };
    for row in rows {
        let case = row.read()?;
        let run = case.run.as_ref().or(row.folder.settings.run.as_ref());
        let Some(reference) = Reference::of(run.map(|run| &run.words[..])) else {
            audit.other_rows.push(row.name.clone());
            continue;
        };
        let sound = play(&case, reference, None)?;
        if let Some(finding) = sound.findings.first() {
            audit.wrong_rows.push(finding.problem.clone());
            continue;
        }
        audit.rows.push(row.name.clone());
        for trial in &mut audit.trials {
            let faulty = play(&case, reference, Some(trial.fault.flaw))?;
            trial.effects.push(if !faulty.findings.is_empty() {
                Effect::Caught
            } else if faulty.transcript != sound.transcript {
                Effect::Reached
            } else {
                Effect::None
            });
        }
    }
    if audit.other_rows.len() == rows.len() {
        return Err(Problem::new(
            "no row here is for assign2, the only game that has faulty versions",
            "Name the folder of the assignment's rows: testplan audit testplan",
        ));
    }
    Ok(audit)
}

fn play(
    case: &Case,
    reference: Reference,
    flaw: Option<Flaw>,
) -> Result<runner::Playthrough, Problem> {
    let limits = Limits::default();
    let game = Game::new(reference.setup, reference.seed(), flaw);
    let talk = Conversation::begin(Box::new(game), limits)?;
    runner::play(case, talk, limits, Some(&NimReferee))
}

impl Audit {
    pub fn is_pass(&self) -> bool {
        self.wrong_rows.is_empty() && self.trials.iter().all(Trial::is_caught)
    }

    /// The rules that have a fault, in their usual order.
    pub fn rules(&self) -> impl Iterator<Item = Rule> {
        Rule::ALL
            .into_iter()
            .filter(|rule| self.trials.iter().any(|trial| trial.fault.rule == *rule))
    }

    /// The most that any fault against `rule` does to a row.
    pub fn effect(&self, rule: Rule, row: usize) -> Effect {
        let trials = self.trials.iter().filter(|trial| trial.fault.rule == rule);
        trials
            .map(|trial| trial.effects[row])
            .max()
            .unwrap_or(Effect::None)
    }

    /// The names of the rows on which the trial's fault has `effect`.
    pub fn rows_where(&self, trial: &Trial, effect: Effect) -> Vec<&str> {
        let rows = self
            .rows
            .iter()
            .zip(&trial.effects)
            .filter(|(_, found)| **found == effect);
        rows.map(|(name, _)| name.as_str()).collect()
    }
}

impl Trial {
    pub fn is_caught(&self) -> bool {
        self.effects.contains(&Effect::Caught)
    }
}
