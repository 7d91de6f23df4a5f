//! The gradebook's column that takes the marks, and how it is chosen.

use serde::{Deserialize, Serialize};

use crate::assignment::Points;
use crate::class::name::{squash, words};
use crate::problem::Problem;
use crate::text::listed;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GradeItem {
    pub name: String,
    pub out_of: Option<Points>,
    /// The heading of its column in an import.
    pub(super) heading: String,
}

/// What is known of the item that is looked for.
pub(super) struct Wanted<'a> {
    /// Its name, if the grader gave one.
    pub named: Option<&'a str>,
    /// The assignment's names, of which there is at least one.
    pub titles: Vec<&'a str>,
}

impl Wanted<'_> {
    /// What a new column is called.
    pub fn name(&self) -> String {
        self.named.unwrap_or(self.titles[0]).to_owned()
    }

    /// `None` if there are no items. An import overwrites a column, and may be published at once,
    /// so a doubt is an error.
    pub fn choose(&self, mut items: Vec<GradeItem>) -> Result<Option<GradeItem>, Problem> {
        // Only Canvas lets two items have one name, and its headings then tell them apart.
        let is_twice = |name: &str| items.iter().filter(|it| it.name == name).count() > 1;
        let shown = |it: &GradeItem| {
            format!(
                "\"{}\"",
                if is_twice(&it.name) {
                    &it.heading
                } else {
                    &it.name
                }
            )
        };
        let names: Vec<String> = items.iter().map(shown).collect();
        match self.named.map(squash) {
            _ if items.is_empty() => return Ok(None),
            Some(name) => {
                items.retain(|it| squash(&it.name) == name || squash(&it.heading) == name)
            }
            None if items.len() > 1 => {
                items.retain(|item| self.titles.iter().any(|it| item.is_called(it)))
            }
            None => {}
        }
        match &items[..] {
            [only] => Ok(Some(only.clone())),
            _ => Err(Problem::new(
                format!(
                    "which grade item takes the marks? The roster has {}",
                    listed(&names)
                ),
                format!("Name one of them, as in --item {}.", names[0]),
            )),
        }
    }
}

impl GradeItem {
    /// Whether some words in a row of its name spell `title`.
    fn is_called(&self, title: &str) -> bool {
        let (words, title) = (words(&self.name), squash(title));
        (1..=words.len().min(12)).any(|length| words.windows(length).any(|it| it.concat() == title))
    }
}

/// Reads `20`, `20.00` or `20,00`.
pub(super) fn points(text: &str) -> Option<Points> {
    Points::new(text.trim().replace(',', ".").parse().ok()?)
}
