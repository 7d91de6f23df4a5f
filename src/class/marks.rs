//! Applies a rubric to a record, and holds a person's decisions on top. Where a mark would be a
//! guess, there is a reason and no total.

use super::lateness::Lateness;
use super::record::Record;
use super::setup::Setup;
use crate::assignment::{Item, Points, Source};
use crate::referee::Verdict;
use crate::status::Status;
use crate::text::listed;

#[derive(Clone, Debug)]
pub(crate) struct Marks {
    pub status: Status,
    /// One for each of the rubric's items, in their order.
    pub lines: Vec<Line>,
    pub lateness: Lateness,
    /// What a person said about the submission as a whole.
    pub decided: Overall,
    /// What the grader can do next.
    pub advice: Option<String>,
    /// What only the grader is told, such as a copy.
    pub private_flags: Vec<String>,
    /// A sentence on why the program was not played.
    pub unplayed: Option<String>,
    remarks: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub item: Item,
    /// The machine's verdict, and its reason.
    pub found: Verdict,
    pub evidence: String,
    /// The id of the group of failures that this one belongs to.
    pub group: Option<String>,
    pub decided: Decided,
    /// `None` where only a person can say.
    found_marks: Option<Points>,
}

/// What a person said about one thing. It is empty until they do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Decided {
    pub marks: Option<Points>,
    pub comment: String,
    /// Whether the marks come from a decision about the line's whole group.
    pub is_for_group: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Overall {
    /// A total that a person gives is final.
    pub total: Decided,
    /// The marks to take off.
    pub late: Decided,
    pub comment: String,
    /// The items that were decided before the student's work was replaced.
    pub outdated: Vec<String>,
}

impl Marks {
    pub(super) fn of(record: &Record, setup: &Setup) -> Self {
        let (played, rubric) = (&record.played, &setup.rubric);
        // A program that lacks an earlier attempt's files may be a correction, and not all there is.
        let forfeits = played.status == Status::BuildFailed
            && !rubric.asks_on_failed_build
            && record.lacking.is_empty();
        let lacking = (!record.lacking.is_empty()).then(|| {
            format!(
                "The latest attempt lacks {}, which an earlier attempt had.",
                listed(&record.lacking)
            )
        });
        let on_plan = record.hand_in.as_ref().and_then(|it| it.remark.clone());
        let unchecked = played
            .problem
            .as_ref()
            .filter(|_| played.status == Status::NotChecked);
        let why = played
            .problem
            .as_ref()
            .map(|it| it.brief())
            .unwrap_or_default();
        Self {
            status: played.status,
            lines: rubric
                .items
                .iter()
                .map(|item| Line::of(item, record, setup, forfeits))
                .collect(),
            lateness: Lateness::of(&record.student, rubric),
            decided: Overall::default(),
            advice: match lacking {
                None => unchecked.map(|problem| problem.next.clone()),
                Some(_) => Some("Look at the earlier attempts.".to_owned()),
            },
            private_flags: Vec::new(),
            remarks: lacking.into_iter().chain(on_plan).collect(),
            unplayed: match played.status {
                Status::Checked => None,
                Status::NotChecked => Some(format!("Not checked: {why}")),
                Status::BuildFailed => Some(format!("The build failed: {why}")),
            },
        }
    }

    pub(super) fn forget_decisions(&mut self) {
        self.decided = Overall::default();
        self.lines
            .iter_mut()
            .for_each(|it| it.decided = Decided::default());
    }

    /// These marks without what a student must not see. A hidden case keeps only its title, its
    /// verdict and its marks.
    pub(super) fn for_student(&self) -> Self {
        let mut marks = self.clone();
        marks.private_flags.clear();
        marks.decided.outdated.clear();
        marks.lines.iter_mut().for_each(|it| it.group = None);
        for (number, line) in (1..).zip(marks.lines.iter_mut().filter(|it| it.item.is_hidden())) {
            line.item.id = format!("hidden case {number}");
            line.evidence = "This case is hidden.".to_owned();
        }
        marks
    }

    /// The lines that wait for a person. A bonus holds no total back.
    pub fn open_lines(&self) -> impl Iterator<Item = &Line> {
        let is_settled = self.decided.total.marks.is_some();
        self.lines
            .iter()
            .filter(move |it| it.earned().is_none() && !it.item.is_bonus && !is_settled)
    }

    /// Whether the program was not played and so much is open that one total is the quickest answer.
    pub fn needs_a_total(&self) -> bool {
        self.status != Status::Checked
            && self.open_lines().any(|it| it.item.source != Source::Person)
    }

    /// The marks that lateness costs, or `None` if a person must say.
    pub fn late_penalty(&self) -> Option<Points> {
        match self.decided.total.marks {
            Some(_) => Some(Points::ZERO),
            None => self.decided.late.marks.or(self.lateness.penalty()),
        }
    }

    /// The marks that are certain.
    pub fn so_far(&self) -> Points {
        let earned: Points = self.lines.iter().filter_map(Line::earned).sum();
        let penalty = self.late_penalty().unwrap_or(Points::ZERO);
        self.decided.total.marks.unwrap_or(earned.less(penalty))
    }

    pub fn total(&self) -> Option<Points> {
        let is_settled = self.open_lines().next().is_none() && self.late_penalty().is_some();
        is_settled.then(|| self.so_far())
    }

    /// Why there is no total yet.
    pub fn held(&self) -> Vec<String> {
        let (for_person, no_verdict): (Vec<_>, Vec<_>) = self
            .open_lines()
            .partition(|it| it.item.source == Source::Person);
        let mut reasons = Vec::from_iter(no_verdict.first().map(|first| {
            let unknown = || {
                format!(
                    "No verdict on {}. {}",
                    listed(&ids(&no_verdict)),
                    first.evidence
                )
            };
            self.unplayed.clone().unwrap_or_else(unknown)
        }));
        if !for_person.is_empty() {
            reasons.push(format!(
                "A person gives the marks for {}.",
                listed(&ids(&for_person))
            ));
        }
        reasons.extend(
            self.lateness
                .describe()
                .filter(|_| self.late_penalty().is_none()),
        );
        reasons
    }

    /// What a grader should know, though it does not hold the total back.
    pub fn flags(&self) -> Vec<String> {
        let mut flags = self.remarks.clone();
        let is_decided = self.decided.total.marks.is_some();
        let is_a_reason = self.open_lines().any(|it| it.item.source != Source::Person);
        if self.status == Status::BuildFailed && !is_a_reason && !is_decided {
            flags.extend(self.unplayed.clone());
        }
        let is_open_bonus = |line: &&Line| {
            line.item.is_bonus
                && line.item.worth > Points::ZERO
                && line.verdict() == Verdict::Unknown
        };
        if self.status == Status::Checked && !is_a_reason && !is_decided {
            let bonuses = self.lines.iter().filter(is_open_bonus);
            flags
                .extend(bonuses.map(|it| {
                    format!("No verdict on {}, so the total is without it.", it.item.id)
                }));
        }
        flags.extend(self.private_flags.iter().cloned());
        if !self.decided.outdated.is_empty() {
            flags.push(format!(
                "The work was replaced after the decision on {}.",
                listed(&self.decided.outdated)
            ));
        }
        flags
    }

    /// A sentence on lateness and what it cost, once that is settled.
    pub fn late_note(&self) -> Option<String> {
        let (when, penalty) = (self.lateness.describe(), self.late_penalty()?);
        let cost = match (self.decided.total.marks, self.decided.late.marks) {
            (Some(_), _) => when
                .as_ref()
                .map(|_| "The total that a person gave stands.".to_owned()),
            (None, Some(Points::ZERO)) => Some("A person excused the lateness.".to_owned()),
            (None, Some(_)) => Some(format!("A person took {penalty} off for lateness.")),
            (None, None) => (penalty > Points::ZERO).then(|| format!("That takes {penalty} off.")),
        };
        let parts = Vec::from_iter(when.into_iter().chain(cost));
        (!parts.is_empty()).then(|| parts.join(" "))
    }

    /// The reasons and the flags, then what cost marks and what a person decided.
    pub fn note(&self) -> String {
        let mut parts = [self.held(), self.flags()].concat();
        parts.extend(self.late_note());
        let lost = Vec::from_iter(self.lines.iter().filter(|it| it.is_lost()));
        parts.extend((!lost.is_empty()).then(|| format!("Lost marks: {}.", ids(&lost).join(", "))));
        let describe = |line: &Line| match line.item.source {
            Source::Person => line.item.id.clone(),
            _ => format!("{} (testplan: {})", line.item.id, line.found.id()),
        };
        let mut decided = Vec::from_iter(
            self.lines
                .iter()
                .filter(|it| it.decided.marks.is_some())
                .map(describe),
        );
        decided.extend(self.decided.total.marks.map(|_| "the total".to_owned()));
        parts.extend(
            (!decided.is_empty()).then(|| format!("A person decided: {}.", decided.join(", "))),
        );
        parts.join(" ")
    }

    /// All that a person wrote for the student, each comment under what it is about.
    pub fn comments(&self) -> String {
        let Overall {
            total,
            late,
            comment,
            ..
        } = &self.decided;
        let of_lines = self
            .lines
            .iter()
            .map(|it| (it.item.id.as_str(), &it.decided));
        let about = of_lines
            .chain([("late", late), ("total", total)])
            .filter(|(_, it)| !it.comment.is_empty());
        let about = about.map(|(item, it)| format!("{item}: {}", it.comment));
        Vec::from_iter(
            (!comment.is_empty())
                .then(|| comment.clone())
                .into_iter()
                .chain(about),
        )
        .join("\n")
    }
}

fn ids<'a>(lines: &[&'a Line]) -> Vec<&'a str> {
    lines.iter().map(|it| it.item.id.as_str()).collect()
}

impl Line {
    fn of(item: &Item, record: &Record, setup: &Setup, forfeits: bool) -> Self {
        let is_played = record.played.status == Status::Checked;
        let result = record.result(&item.id);
        let current = result.filter(|it| setup.definitions.get(&item.id) == Some(&it.definition));
        let why_none = match item.source {
            Source::Person => "Only a person can give these marks.",
            Source::HandIn(_) if record.hand_in.is_none() => "The submission could not be opened.",
            Source::Structure if !is_played => "The program was not built.",
            Source::Case { .. } | Source::Rule if !is_played => "The program was not played.",
            _ => "The assignment has changed since this submission was marked, so grade it again.",
        };
        let (found, evidence) = current.map_or((Verdict::Unknown, why_none), |it| {
            (it.verdict, &it.evidence)
        });
        let needs_the_program = !matches!(item.source, Source::Person | Source::HandIn(_));
        let found_marks = match (found, item.source) {
            (Verdict::Pass, _) | (Verdict::NotAttempted, Source::HandIn(_)) => Some(item.worth),
            (Verdict::Fail, _) => Some(Points::ZERO),
            _ if forfeits && needs_the_program
                || item.worth == Points::ZERO
                || item.is_bonus && is_played =>
            {
                Some(Points::ZERO)
            }
            (Verdict::Unknown | Verdict::NotAttempted, _) => None,
        };
        Self {
            item: item.clone(),
            found,
            evidence: evidence.to_owned(),
            group: None,
            decided: Decided::default(),
            found_marks,
        }
    }

    /// `None` while it waits for a person.
    pub fn earned(&self) -> Option<Points> {
        self.decided.marks.or(self.found_marks)
    }

    /// A person's verdict, where there is one. Part of the marks counts as a fail.
    pub fn verdict(&self) -> Verdict {
        match self.decided.marks {
            Some(marks) if marks == self.item.worth => Verdict::Pass,
            Some(_) => Verdict::Fail,
            None => self.found,
        }
    }

    /// Whether the student lost marks here through a fault.
    pub fn is_lost(&self) -> bool {
        self.verdict() == Verdict::Fail && self.item.worth > Points::ZERO
    }
}
