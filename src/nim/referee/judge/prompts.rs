//! What each of a program's prompts has turned out to ask for, whatever its words.

use crate::nim::referee::read::{Names, Question, Topic};

/// No honest program has more kinds of prompt, and the list is searched on every turn.
const MOST: usize = 200;

/// All that is known of one program's words. It carries over from game to game.
#[derive(Clone, Debug, Default)]
pub(in crate::nim::referee) struct Voice {
    pub(super) prompts: Prompts,
    /// Those that follow a refused count. The same "Try again:" after a bad letter asks for a pile.
    pub(super) retries: Prompts,
    pub(super) names: Names,
}

impl Voice {
    pub(super) fn after_a_refused_count(&self, question: &Question) -> Option<Topic> {
        let known = self
            .prompts
            .roughly(question)
            .filter(|_| !self.prompts.is_ambiguous(question));
        known.or_else(|| self.retries.roughly(question))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Prompts {
    learned: Vec<(Question, Topic)>,
    has_seen_a_count: bool,
}

impl Prompts {
    pub fn learn(&mut self, question: &Question, topic: Topic) {
        self.has_seen_a_count |= topic == Topic::Count;
        let lesson = (question.clone(), topic);
        if !question.shape.is_empty()
            && self.learned.len() < MOST
            && !self.learned.contains(&lesson)
        {
            self.learned.push(lesson);
        }
    }

    /// What this very prompt asked for before, if always the same.
    pub fn exactly(&self, question: &Question) -> Option<Topic> {
        self.sole_topic(|known| known == question)
    }

    /// The same, for a prompt that may follow a message which it did not follow before.
    pub fn roughly(&self, question: &Question) -> Option<Topic> {
        self.exactly(question)
            .or_else(|| self.sole_topic(|known| known.shape == question.shape))
    }

    /// Whether this prompt has asked for a pile and for a count, so that it tells nothing.
    pub fn is_ambiguous(&self, question: &Question) -> bool {
        question.shape.is_empty()
            || self
                .learned
                .iter()
                .filter(|(known, _)| known == question)
                .count()
                > 1
    }

    pub fn has_seen_a_count(&self) -> bool {
        self.has_seen_a_count
    }

    fn sole_topic(&self, is_same: impl Fn(&Question) -> bool) -> Option<Topic> {
        let mut topics = self
            .learned
            .iter()
            .filter(|(known, _)| is_same(known))
            .map(|&(_, topic)| topic);
        topics
            .next()
            .filter(|&first| topics.all(|topic| topic == first))
    }
}
