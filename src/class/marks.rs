//! Applies a rubric to a record. Where a mark would be a guess, it gives a reason and no total.

use super::download::Student;
use super::handin::remark_on_plan;
use super::item::{Item, Points};
use crate::assignment::Requirement;

use super::record::Record;
use super::rubric::Rubric;
use crate::problem::Problem;
use crate::referee::Verdict;
use crate::status::Status;
use crate::text::excerpt;
use crate::text::listed;

/// One student of the class, with their marks.
pub(crate) struct Row<'a> {
    pub student: &'a Student,
    pub marks: Marks,
}

#[derive(Clone, Debug)]
pub(crate) struct Marks {
    pub status: Status,
    /// One for each of [`Item::all`], in that order.
    pub lines: Vec<Line>,
    /// Why a person must give the total. Empty if the rubric gives it.
    pub held: Vec<String>,
    /// What a grader should know, though it does not hold the total back.
    pub flags: Vec<String>,
    /// What the grader can do next.
    pub advice: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub item: Item,
    pub verdict: Verdict,
    pub evidence: String,
    pub worth: Points,
    /// `None` where only a person can say.
    pub earned: Option<Points>,
}

impl Marks {
    pub fn of(record: &Record, rubric: &Rubric) -> Self {
        let checked = &record.played.checked;
        let (mut held, mut flags) = (Vec::new(), Vec::new());
        // A program that lacks an earlier attempt's files may be a correction, and not all there is.
        let forfeits = checked.status == Status::BuildFailed
            && !rubric.asks_on_failed_build
            && record.lacking.is_empty();
        let lines: Vec<Line> = Item::all()
            .map(|item| Line::of(item, record, rubric, forfeits))
            .collect();

        if !record.lacking.is_empty() {
            let lacking = listed(&record.lacking);
            flags.push(format!(
                "The latest attempt lacks {lacking}, which an earlier attempt had."
            ));
        }
        let plan = record.hand_in.as_ref().and_then(|it| it.plan.as_ref());
        flags.extend(plan.and_then(|plan| remark_on_plan(&plan.text)));
        let why = checked.problem.as_ref().map_or(String::new(), brief);
        let undecided =
            |line: &&Line| line.verdict == Verdict::Unknown && line.worth > Points::ZERO;
        let open: Vec<&Line> = lines.iter().filter(|line| line.earned.is_none()).collect();
        match checked.status {
            Status::NotChecked => held.push(format!("Not checked: {why}")),
            Status::BuildFailed if forfeits => flags.push(format!("The build failed: {why}")),
            Status::BuildFailed => held.push(format!("The build failed: {why}")),
            Status::Checked => {
                if let Some(first) = open.first() {
                    let ids: Vec<&str> = open.iter().map(|line| line.item.id()).collect();
                    held.push(format!(
                        "No verdict on {}. {}",
                        listed(&ids),
                        first.evidence
                    ));
                }
                for line in lines
                    .iter()
                    .filter(undecided)
                    .filter(|it| it.item.is_bonus() && held.is_empty())
                {
                    flags.push(format!(
                        "No verdict on {}, so the total is without it.",
                        line.item.id()
                    ));
                }
            }
        }
        let unchecked = checked
            .problem
            .as_ref()
            .filter(|_| checked.status == Status::NotChecked);
        let advice = match record.lacking[..] {
            [] => unchecked.map(|problem| problem.next.clone()),
            _ => Some("Look at the earlier attempts.".to_owned()),
        };
        Self {
            status: checked.status,
            lines,
            held,
            flags,
            advice,
        }
    }

    /// The marks that are certain.
    pub fn so_far(&self) -> Points {
        self.lines.iter().filter_map(|line| line.earned).sum()
    }

    pub fn total(&self) -> Option<Points> {
        self.held.is_empty().then(|| self.so_far())
    }

    /// The reasons and the flags, then what cost marks.
    pub fn note(&self) -> String {
        let lost = self.lines.iter().filter(|line| line.is_lost());
        let lost: Vec<&str> = lost.map(|line| line.item.id()).collect();
        let lost = (!lost.is_empty()).then(|| format!("Lost marks: {}.", lost.join(", ")));
        let parts = self.held.iter().chain(&self.flags).chain(&lost);
        parts.map(String::as_str).collect::<Vec<_>>().join(" ")
    }
}

impl Line {
    fn of(item: Item, record: &Record, rubric: &Rubric, forfeits: bool) -> Self {
        let (verdict, evidence) = match item {
            Item::Rule(rule) => {
                let mut rulings = record.played.checked.rulings.iter();
                let ruling = rulings.find(|ruling| ruling.rule.id == rule.id());
                ruling.map_or((Verdict::Unknown, String::new()), |it| {
                    (it.verdict, it.evidence.clone())
                })
            }
            Item::Structure => structure(record),
            Item::HandIn(requirement) => hand_in(requirement, record),
        };
        let worth = rubric.worth(item);
        let is_played = record.played.checked.status == Status::Checked;
        let earned = match (verdict, item) {
            (Verdict::Pass, _) | (Verdict::NotAttempted, Item::HandIn(_)) => Some(worth),
            (Verdict::Fail, _) => Some(Points::ZERO),
            _ if forfeits || worth == Points::ZERO || (item.is_bonus() && is_played) => {
                Some(Points::ZERO)
            }
            (Verdict::Unknown | Verdict::NotAttempted, _) => None,
        };
        Self {
            item,
            verdict,
            evidence,
            worth,
            earned,
        }
    }

    /// Whether the student broke this rule, and it counts.
    pub fn is_lost(&self) -> bool {
        self.verdict == Verdict::Fail && self.worth > Points::ZERO
    }
}

fn structure(record: &Record) -> (Verdict, String) {
    let Some(structure) = &record.played.structure else {
        return (Verdict::Unknown, "The program was not built.".to_owned());
    };
    let kept = structure.iter().all(Result::is_ok);
    let telling = structure.iter().filter(|it| it.is_ok() == kept);
    let evidence: Vec<&str> = telling.map(|(Ok(it) | Err(it))| it.as_str()).collect();
    (
        if kept { Verdict::Pass } else { Verdict::Fail },
        evidence.join(" "),
    )
}

fn hand_in(requirement: Requirement, record: &Record) -> (Verdict, String) {
    let Some(hand_in) = &record.hand_in else {
        return (
            Verdict::Unknown,
            "The submission could not be opened.".to_owned(),
        );
    };
    let breaches = hand_in.breaches.iter().filter(|it| it.of == requirement);
    let breaches: Vec<String> = breaches.map(|it| brief(&it.problem)).collect();
    let (verdict, evidence) = match requirement {
        _ if !breaches.is_empty() => return (Verdict::Fail, breaches.join(" ")),
        Requirement::Zip if hand_in.zip_unseen => (
            Verdict::NotAttempted,
            "The files came unpacked, so their zip could not be judged. This costs nothing.",
        ),
        Requirement::Headers if hand_in.code.is_empty() => {
            (Verdict::Unknown, "There is no Java file.")
        }
        _ => (Verdict::Pass, ""),
    };
    (verdict, evidence.to_owned())
}

/// A problem as one sentence that fits a cell.
fn brief(problem: &Problem) -> String {
    let mut lines = problem
        .what
        .lines()
        .map(str::trim)
        .filter(|it| !it.is_empty());
    let mut what = lines.next().unwrap_or_default().to_owned();
    if what.ends_with(':') {
        what = format!("{what} {}", lines.next().unwrap_or_default());
    }
    let what = excerpt::start(what.trim_end_matches(['.', ' ']), 300);
    match (&problem.file, &problem.line) {
        (Some(file), Some(line)) => format!("{}:{}: {what}.", file.display(), line.number),
        (Some(file), None) => format!("{}: {what}.", file.display()),
        (None, _) => format!("{what}."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::class::record::{HandIn, Played};
    use crate::nim::referee::Rule;

    fn record(status: Status) -> Record {
        let hand_in = HandIn {
            breaches: Vec::new(),
            zip_unseen: true,
            plan: None,
            code: vec![crate::class::Exhibit {
                path: String::new(),
                text: String::new(),
            }],
        };
        Record {
            played: Played::not(status, Problem::new("the cause", "")),
            hand_in: Some(hand_in),
            lacking: Vec::new(),
        }
    }

    fn marked(record: &Record, rubric: &Rubric) -> (Option<f64>, String) {
        let marks = Marks::of(record, rubric);
        (marks.total().map(Points::number), marks.note())
    }

    #[test]
    fn a_required_rule_without_a_verdict_leaves_no_total() {
        let with = |rule: Rule, verdict| {
            let mut record = record(Status::Checked);
            record.played.structure = Some(Vec::new());
            for ruling in &mut record.played.checked.rulings {
                ruling.verdict = if ruling.rule.id == rule.id() {
                    verdict
                } else {
                    Verdict::Pass
                };
                ruling.evidence = "Why.".to_owned();
            }
            marked(&record, &Rubric::ours())
        };
        for (rule, verdict, total, note) in [
            (Rule::Count, Verdict::Pass, Some(22.0), ""),
            (Rule::Count, Verdict::Fail, Some(20.0), "Lost marks: count."),
            (
                Rule::Count,
                Verdict::Unknown,
                None,
                "No verdict on count. Why.",
            ),
            (
                Rule::Count,
                Verdict::NotAttempted,
                None,
                "No verdict on count. Why.",
            ),
            (Rule::Wording, Verdict::Unknown, Some(22.0), ""),
            (Rule::BonusPiles, Verdict::NotAttempted, Some(21.0), ""),
            (
                Rule::BonusPiles,
                Verdict::Unknown,
                Some(21.0),
                "No verdict on bonus-piles, so the total is without it.",
            ),
        ] {
            assert_eq!(with(rule, verdict), (total, note.to_owned()));
        }
    }

    #[test]
    fn a_failed_build_keeps_its_hand_in_marks_unless_there_is_a_doubt() {
        let (mut failed, mut rubric) = (record(Status::BuildFailed), Rubric::ours());
        assert_eq!(
            marked(&failed, &rubric),
            (Some(4.0), "The build failed: the cause.".to_owned())
        );
        assert_eq!(marked(&record(Status::NotChecked), &rubric).0, None);
        rubric.asks_on_failed_build = true;
        assert_eq!(marked(&failed, &rubric).0, None);
        failed.lacking.push("Pile.java".to_owned());
        let (total, note) = marked(&failed, &Rubric::ours());
        assert!(
            total.is_none() && note.contains("lacks Pile.java"),
            "{note}"
        );
    }
}
