//! Looks for the student's name, section and lab teacher in a header, with or without labels.

use std::sync::LazyLock;

use regex::Regex;

use crate::assignment::{Detail, SubmissionRules};
use crate::class::name::{has_digit, proper_words, words};
use crate::class::pattern::pattern;
use crate::text::excerpt;

/// The most characters of a header, or of a plan's top, that are searched.
const MAX_SEARCHED: usize = 20_000;

/// Every label that can start a detail. The others are here to end the value before them.
static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?xi) \b(?:
          (?<other> (?:file|program|class|project|course|assignment|package|method|user)\ ?name
                  | student\ ?(?:number|id|no\b) | date | purpose | description | program\ tested )
        | (?<teacher> (?:lab\ ?)?(?:teacher|professor|prof|instructor|tutor|lecturer)(?:['’]s)?(?:\ name)?
                    | lab\ ta | dr | mrs? | ms )
        | (?<section> (?:lab\ ?)?(?:section|sec)(?:\ (?:number|no))? )
        | (?<name> (?:student|author)(?:['’]s)?(?:\ ?name)? | name | (?:written|created|made)\ by )
        )\b",
    )
});

/// A section is three digits, which may follow the course: `CST8107-010`.
static SECTION: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:^|[^0-9])[0-9]{3}(?:[^0-9]|$)"));

/// Words that show a phrase to be a title or an unfilled blank, and not a person.
const NOT_A_NAME: &str = "a an and assign assignment here class college comment computer console \
    copyright course actual expected fill first game goes header in input insert is java lab last \
    main name of output plan program student tbd teacher test the this todo \
    unknown xxx your normal boundary invalid cases algonquin introduction programming fall winter";

/// Which of the details that the rules ask for `text` does not give. `student` is the student's
/// name as the download or the command line has it.
pub(super) fn missing(rules: &SubmissionRules, text: &str, student: &str) -> Vec<&'static str> {
    let text = excerpt::start(text, MAX_SEARCHED);
    let titles = title_words(rules);
    let is_somebody = |value| is_somebody(value, &titles);
    let (mut name, mut section, mut teacher) = (false, false, false);
    let mut unlabelled = Vec::new();
    for line in text.lines() {
        let labels: Vec<_> = LABEL.captures_iter(line).collect();
        let start = |at: usize| {
            labels
                .get(at)
                .map_or(line.len(), |it| it.get_match().start())
        };
        unlabelled.extend(
            line[..start(0)]
                .split([',', ';', '|', '\t', '/'])
                .flat_map(|it| it.split(" - ")),
        );
        for (at, label) in labels.iter().enumerate() {
            let value = &line[label.get_match().end()..start(at + 1)];
            let mut parts = value.split([',', ';', '|']).flat_map(|it| it.split(" - "));
            let value = parts.find(|it| !words(it).is_empty()).unwrap_or_default();
            name |= label.name("name").is_some() && is_somebody(value);
            teacher |= label.name("teacher").is_some() && is_somebody(value);
            section |= label.name("section").is_some() && is_section(value);
            if label.name("other").is_none() {
                unlabelled.extend(parts);
            }
        }
    }
    let own = proper_words(student);
    let is_own = |text: &str| {
        let found = words(text);
        !own.is_empty() && own.iter().all(|word| found.contains(word))
    };
    section |= unlabelled
        .iter()
        .any(|part| SECTION.is_match(part) && words(part).len() <= 3);
    unlabelled.retain(|part| is_full_name(part, &titles) && !is_own(part));
    let mut people = unlabelled.into_iter();
    name = name || is_own(text) || people.next().is_some();
    teacher = teacher || people.next().is_some();
    let is_given = |detail: &Detail| match detail {
        Detail::Name => name,
        Detail::Section => section,
        Detail::Teacher => teacher,
    };
    let missing = rules.header.iter().filter(|it| !is_given(it));
    missing.map(|it| it.label()).collect()
}

/// "Name: …, Section: …"
pub(super) fn blanks(details: &[&str]) -> String {
    let blank = |detail: &&str| format!("{}{}: ...", detail[..1].to_uppercase(), &detail[1..]);
    details.iter().map(blank).collect::<Vec<_>>().join(", ")
}

/// The words of the assignment's own names and files, which a title is likely to hold.
fn title_words(rules: &SubmissionRules) -> Vec<String> {
    let names = rules.also_called.iter().chain(&rules.files);
    names.flat_map(|it| words(it)).collect()
}

fn is_common(word: &str, titles: &[String]) -> bool {
    let singular = word.strip_suffix('s').unwrap_or(word);
    NOT_A_NAME.split_whitespace().any(|common| common == word)
        || titles.iter().any(|it| it == word || it == singular)
}

/// Whether what follows a label names somebody, and is not a blank or the rest of a sentence.
fn is_somebody(value: &str, titles: &[String]) -> bool {
    let words = proper_words(value);
    let is_marked = value.trim_start().starts_with([':', '=', '-']) || value.starts_with('\t');
    let is_sentence = !is_marked && words.len() > 4;
    !is_sentence && words.iter().any(|word| !is_common(word, titles))
}

fn is_section(value: &str) -> bool {
    match &words(value)[..] {
        [only] if only.chars().count() == 1 => only != "x",
        words => words.iter().any(|word| has_digit(word)),
    }
}

/// Whether a phrase with no label has the look of `Charles Babbage`.
fn is_full_name(phrase: &str, titles: &[String]) -> bool {
    let shown: Vec<&str> = phrase
        .split_whitespace()
        .filter(|it| it.contains(char::is_alphanumeric))
        .collect();
    let capital = |word: Option<&&str>| word.is_some_and(|it| it.starts_with(char::is_uppercase));
    (2..=4).contains(&shown.len())
        && capital(shown.first())
        && capital(shown.last())
        && !phrase.contains(':')
        && words(phrase)
            .iter()
            .all(|it| !has_digit(it) && (it.len() <= 2 || !is_common(it, titles)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::class::code::header_comment;

    fn lacks(source: &str) -> String {
        let rules = crate::nim::assignment().submission;
        missing(&rules, &header_comment(rules.language, source), "Ada Byron").join(", ")
    }

    #[test]
    fn details_are_found_however_they_are_laid_out() {
        for source in [
            "/* Name: Ada Byron\n * Section: 010\n * Lab teacher: Charles Babbage */",
            "package a;\nimport b.*;\n/** @author A. King\nLab section 3\nLab Professor: babbage */",
            "// Student name: Zoë  Section: B  Teacher's name: 王",
            "// Ada Byron, 010, Charles Babbage",
            "// Ada Byron - Section 010 - Charles Babbage",
            "/***\n * Augusta King\n * CST8107-010\n * Dr. Babbage\n ***/",
            "// NAME - ADA BYRON\n// SECTION - 010\n// LAB TEACHER - C BABBAGE",
        ] {
            assert_eq!(lacks(source), "", "{source}");
        }
    }

    #[test]
    fn blanks_titles_and_later_comments_do_not_count() {
        let all = "name, section, lab teacher";
        for (source, expected) in [
            (
                "class Nim { // Name: Ada Byron, Section: 010, Teacher: Babbage",
                all,
            ),
            ("// Name:\n// Section:\n// Lab teacher:", all),
            (
                "// Name: <your name here> Section: ??? Lab teacher: TODO",
                all,
            ),
            (
                "// File name: Nim.java\n// Nim Game\n// Assignment 2, CST8107",
                all,
            ),
            (
                "// This section asks the name of one pile from each human player",
                all,
            ),
            (
                "// Ada Byron\n// Section 010\n// Date: Dec 3",
                "lab teacher",
            ),
            (
                "// Name: Ada Byron, 040123456\n// Lab teacher: Charles Babbage",
                "section",
            ),
            (
                "// Section: 010\n// Lab teacher name: Charles Babbage",
                "name",
            ),
        ] {
            assert_eq!(lacks(source), expected, "{source}");
        }
    }
}
