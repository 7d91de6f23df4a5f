//! What a program's text says about its use of chance and of the console.

use regex::Regex;
use serde::Serialize;

use super::source::{Source, pattern};

/// From which end of a shuffled list the program takes an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum DealsFrom {
    Front,
    Back,
    Unclear,
}

#[derive(Debug)]
pub(super) struct Habits {
    pub deals_from: DealsFrom,
    pub reads_windows_keys: bool,
    /// Whether the same seed and input always give the same conversation.
    pub is_seeded: bool,
    pub notes: Vec<String>,
}

impl Habits {
    pub fn of(sources: &[&Source]) -> Self {
        let unseeded = sources.iter().find_map(|it| unseeded_note(it));
        let mut imports = sources.iter().flat_map(|it| &it.imports);
        Self {
            deals_from: deals_from(sources),
            reads_windows_keys: imports.any(|it| it.module == "msvcrt"),
            is_seeded: unseeded.is_none(),
            notes: Vec::from_iter(
                (sources
                    .iter()
                    .find_map(|it| fixed_seed_note(it))
                    .into_iter())
                .chain(unseeded),
            ),
        }
    }
}

fn deals_from(sources: &[&Source]) -> DealsFrom {
    let (mut front, mut back) = (false, false);
    for code in sources.iter().map(|it| &it.code) {
        for shuffled in pattern!(r"(?-u)\bshuffle\((?:\w+\.)*(\w+)").captures_iter(code) {
            let has = |uses: &[&str]| {
                (uses.iter()).any(|it| code.contains(&it.replace('_', &shuffled[1])))
            };
            front |= has(&["_[0]", "_[:", "_.pop(0)", "_.popleft(", " in _:"]);
            back |= has(&["_[-", "_.pop()", "_.pop(-1)"]);
        }
    }
    match (front, back) {
        (true, false) => DealsFrom::Front,
        (false, true) => DealsFrom::Back,
        _ => DealsFrom::Unclear,
    }
}

fn fixed_seed_note(source: &Source) -> Option<String> {
    let seeding = pattern!(r#"(?-u)\b(?:seed|Random|default_rng)\( *(?:\w+ *= *)?(\w+|"") *\)"#);
    let is_fixed = |value: &str| {
        let set_to = |what: &str| {
            let assignment = Regex::new(&format!(r"(?m-u)^[ \t]*{value} *= *{what}"));
            assignment.map_or(0, |it| it.find_iter(&source.code).count())
        };
        value.starts_with(|it: char| it == '"' || it.is_ascii_digit())
            || set_to(r"\d+ *$") == 1 && set_to("") == 1
    };
    let found = (seeding.captures_iter(&source.code)).find(|it| is_fixed(&it[1]))?;
    let (line, _) = source.line_at(found.get_match().start());
    Some(format!(
        "{}:{line} gives the random numbers a fixed seed, so every run draws the same ones. \
         Python chooses a new seed by itself if you give none.",
        source.path
    ))
}

/// The clock counts unless it is only a seed, which the launcher replaces.
fn unseeded_note(source: &Source) -> Option<String> {
    let varying = pattern!(
        r"(?-u)\b(?:(?:seed|Random)\((?:int\()?(?:time\.)?time(?:_ns)?\(\)\)|(time|time_ns|perf_counter|monotonic|now|today|getpid|Thread|Timer)\()"
    );
    let mut uses = varying.captures_iter(&source.code);
    let found = uses.find_map(|it| it.get(1))?;
    let (line, _) = source.line_at(found.start());
    Some(format!(
        "{}:{line} uses {}(), which a seed does not fix, so a run may not repeat exactly.",
        source.path,
        found.as_str()
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::archive::Entry;

    fn habits(text: &str) -> Habits {
        Habits::of(&[&Source::read(&Entry::new("a.py", text))])
    }

    #[test]
    fn only_a_seed_that_never_changes_gets_a_note() {
        for fixed in ["random.seed(42)", "S = 7\nr = Random(S)", "seed(a='x')"] {
            assert!(habits(fixed).notes[0].contains("fixed seed"), "{fixed}");
        }
        for free in [
            "seed()",
            "seed(None)",
            "s = 0\ns = int(input())\nseed(s)",
            "# seed(1)",
        ] {
            assert_eq!(habits(free).notes, [""; 0], "{free}");
        }
    }

    #[test]
    fn the_clock_spoils_a_seed_unless_it_is_the_seed() {
        assert!(habits("random.seed(int(time.time()))").is_seeded);
        assert!(!habits("random.seed(time.time() % 100)").is_seeded);
    }

    #[test]
    fn a_shuffled_list_is_dealt_from_the_end_that_the_code_uses() {
        let end = |code| habits(&format!("shuffle(self.deck)\n{code}")).deals_from;
        assert_eq!(end("self.deck.pop(); other[0]"), DealsFrom::Back);
        assert_eq!(end("self.deck[0]"), DealsFrom::Front);
        assert_eq!(end("self.deck[3]"), DealsFrom::Unclear);
    }
}
