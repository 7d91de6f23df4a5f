//! What has been learned of one program's words. It carries over from game to game.

use crate::nim::referee::read::boards::Layout;
use crate::nim::referee::read::names::Names;
use crate::nim::referee::read::question::{Question, Topic};

/// No honest program has more kinds of prompt, and the list is searched on every turn.
const MAX_PROMPTS: usize = 200;

#[derive(Clone, Debug, Default)]
pub(crate) struct LearnedWords {
    pub(super) prompts: LearnedPrompts,
    /// Those that follow a refused count. The same "Try again:" after a bad letter asks for a pile.
    pub(super) retries: LearnedPrompts,
    pub(super) names: Names,
    pub(super) layout: Layout,
    /// The first answers before the game, where the user has given them.
    pub given_opening: Vec<String>,
    /// The runs of opening answers that led to no game against the computer.
    pub dead_ends: Vec<Vec<String>>,
}

/// What each prompt has turned out to ask for, whatever its words.
#[derive(Clone, Debug, Default)]
pub(super) struct LearnedPrompts {
    learned: Vec<(Question, Topic)>,
    pub has_seen_a_count: bool,
}

impl LearnedPrompts {
    pub fn learn(&mut self, question: &Question, topic: Topic) {
        self.has_seen_a_count |= topic == Topic::Count;
        let lesson = (question.clone(), topic);
        let is_new = !question.shape.is_empty() && !self.learned.contains(&lesson);
        if is_new && self.learned.len() < MAX_PROMPTS {
            self.learned.push(lesson);
        }
    }

    /// What this very prompt asked for before, if always the same.
    pub fn exactly(&self, question: &Question) -> Option<Topic> {
        self.sole_topic(|known| known == question)
    }

    /// The same, for a prompt that may follow a message which it did not follow before.
    pub fn roughly(&self, question: &Question) -> Option<Topic> {
        let by_shape = || self.sole_topic(|known| known.shape == question.shape);
        self.exactly(question).or_else(by_shape)
    }

    /// The same, or else what its words seem to ask for.
    pub fn likely(&self, question: &Question) -> Option<Topic> {
        self.roughly(question).or(question.topic)
    }

    /// Whether this prompt has asked for a pile and for a count, so that it tells nothing.
    pub fn is_ambiguous(&self, question: &Question) -> bool {
        let lessons = self.learned.iter().filter(|(known, _)| known == question);
        question.shape.is_empty() || lessons.count() > 1
    }

    fn sole_topic(&self, is_same: impl Fn(&Question) -> bool) -> Option<Topic> {
        let mut lessons = self.learned.iter().filter(|(known, _)| is_same(known));
        let &(_, first) = lessons.next()?;
        lessons.all(|&(_, topic)| topic == first).then_some(first)
    }
}
