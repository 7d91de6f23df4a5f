//! Has the referee judge a case's game, in a plan whose plan.toml names its `rules`.

use super::ending::is_cut_short;
use super::outcome::{Finding, Playthrough};
use crate::plan::{Case, Exit};
use crate::problem::Problem;
use crate::program::Program;
use crate::referee::{Referee, Ruling, Verdict};
use crate::transcript::State;

/// Adds a finding for each rule that the game breaks, and one if the referee lost track of it.
pub(super) fn apply(referee: &dyn Referee, case: &Case, program: &Program, game: &mut Playthrough) {
    // A case about bad flags has no game to judge, and a hang has been reported already.
    let is_about_flags =
        game.transcript.turns.is_empty() && case.exit.is_some_and(|exit| exit != Exit::Code(0));
    if is_about_flags || is_cut_short(game.transcript.state) && !game.findings.is_empty() {
        return;
    }
    let checked = referee.verify(
        &game.transcript,
        &[program.arguments(), case.arguments()].concat(),
    );
    let with = |verdict| {
        checked
            .rulings
            .iter()
            .filter(move |ruling| ruling.rule.is_required() && ruling.verdict == verdict)
    };
    let finding = |ruling: &Ruling, what: String, next: String| {
        let mark = ruling.proof.as_ref().map(|proof| proof.line);
        Finding::from(Problem::new(what, next).in_file(&case.file)).marking(mark)
    };
    let mut found: Vec<Finding> = with(Verdict::Fail)
        .map(|ruling| {
            let what = format!(
                "the game breaks the rule \"{}\". {}",
                ruling.rule.id, ruling.evidence
            );
            finding(
                ruling,
                what,
                format!("Fix the program. A correct one {}.", ruling.rule.summary),
            )
        })
        .collect();
    if let Some(doubt) = with(Verdict::Unknown)
        .min_by_key(|ruling| ruling.proof.is_none())
        .filter(|_| found.is_empty())
    {
        let what = format!(
            "the referee cannot tell whether the game keeps the rules. {}",
            doubt.evidence
        );
        let next = format!(
            "Make the output more like the samples'. If this is not {}, remove the rules line \
             from plan.toml.",
            referee.full_name()
        );
        game.findings.push(finding(doubt, what, next));
    } else if !found.is_empty()
        && matches!(game.transcript.state, State::Waiting | State::Exited(0))
    {
        // The broken rule explains the missing text, so it comes first.
        found.append(&mut game.findings);
        game.findings = found;
    } else if !found.is_empty() {
        game.findings.append(&mut found);
    } else if !game.mismatches.is_empty() {
        let example = case
            .meanings
            .claims
            .first()
            .map(|it| format!(" such as {{{}}}", it.name));
        let example = example.unwrap_or_default();
        let remark = Problem::new(
            "every rule was kept in this game: only the words differ from the case's",
            format!(
                "Use the case's words in the program, or expect a meaning{example} in the case."
            ),
        );
        game.findings.push(remark.into());
    }
}
