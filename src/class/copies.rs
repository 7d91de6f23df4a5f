//! Finds plain copies in a class: the same code under other comments, and another student's name
//! in a header. A copy with renamed variables is for a tool such as JPlag to find.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

use super::code::{self, Kind};
use super::download::Student;
use super::name;
use crate::archive::Entry;
use crate::assignment::SubmissionRules;
use crate::files::checksum;
use crate::language::Language;
use crate::text::{self, listed};

/// How much of a submission is looked at. All are well above what a first-year program has.
const MAX_FILES: usize = 100;
const MAX_HEADER_LINES: usize = 60;
const MAX_WORDS_A_LINE: usize = 20;

/// What is kept of a submission, so that it can be compared with those of a later download too.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Likeness {
    /// For each source file, the checksum of its words and signs, and how many there are.
    files: BTreeMap<String, usize>,
    /// With fewer words and signs than this, two students may well write the same by themselves.
    too_short: usize,
    /// The lines of the header comments, as plain words.
    header_lines: BTreeSet<String>,
}

impl Likeness {
    pub fn of(rules: &SubmissionRules, files: &[Entry]) -> Self {
        let language = rules.language;
        let mut likeness = Self {
            // About ten lines, beyond what the language asks of every program.
            too_short: match language {
                Language::Python => 50,
                Language::C | Language::Cpp => 80,
                Language::Java => 100,
            },
            ..Self::default()
        };
        for file in files
            .iter()
            .filter(|it| language.is_source(&it.path))
            .take(MAX_FILES)
        {
            let source = text::decode(&file.bytes);
            let tokens = code::tokens(language, &source).into_iter();
            let code: Vec<&str> = tokens
                .filter(|it| it.kind != Kind::Comment)
                .map(|it| it.text)
                .collect();
            likeness
                .files
                .insert(checksum(code.join("\0").as_bytes()), code.len());
            let header = code::header_comment(language, &source);
            let lines = header
                .lines()
                .map(name::words)
                .filter(|words| words.len() > 1);
            let lines = lines.map(|words| words[..words.len().min(MAX_WORDS_A_LINE)].join(" "));
            let room = MAX_HEADER_LINES.saturating_sub(likeness.header_lines.len());
            likeness.header_lines.extend(lines.take(room));
        }
        likeness
    }

    /// Every run of two to five words in the headers, squashed, with any of them put first.
    fn possible_names(&self) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        for line in &self.header_lines {
            let words: Vec<&str> = line.split(' ').collect();
            for run in (2..=5).flat_map(|length| words.windows(length)) {
                names.extend((0..run.len()).map(|at| run[at..].concat() + &run[..at].concat()));
            }
        }
        names
    }
}

/// For each student, what the grader should know. It costs no marks, and is not for the student.
pub(crate) fn flags(class: &[(&Student, &Likeness)]) -> Vec<Vec<String>> {
    let names = |places: &BTreeSet<usize>| {
        listed(&Vec::from_iter(places.iter().map(|&at| called(class, at))))
    };
    let sentences = |(same, named): (BTreeSet<usize>, BTreeSet<usize>)| {
        let mut sentences = Vec::new();
        if !same.is_empty() {
            sentences.push(format!(
                "Has the same code as {}, apart from comments and white space.",
                names(&same)
            ));
        }
        if !named.is_empty() {
            sentences.push(format!(
                "A header comment gives another student's name: {}.",
                names(&named)
            ));
        }
        sentences
    };
    same_code(class)
        .into_iter()
        .zip(named_in_headers(class))
        .map(sentences)
        .collect()
}

/// What so many have was given to them, or is the only way to write it.
fn is_common(holders: usize, class: usize) -> bool {
    (holders >= 4 && 2 * holders > class) || (holders >= 6 && 10 * holders > class)
}

/// For each student, the others with the same code. Files that are common in the class do not
/// count, and neither does a stale file that only one of the two has.
fn same_code(class: &[(&Student, &Likeness)]) -> Vec<BTreeSet<usize>> {
    let mut holders: HashMap<&str, BTreeSet<usize>> = HashMap::new();
    for (at, (_, likeness)) in class.iter().enumerate() {
        for file in likeness.files.keys() {
            holders.entry(file).or_default().insert(at);
        }
    }
    let mut same = vec![BTreeSet::new(); class.len()];
    for (at, (_, likeness)) in class.iter().enumerate() {
        let files = likeness
            .files
            .iter()
            .map(|(file, &size)| (&holders[file.as_str()], size));
        let own: Vec<_> = files
            .filter(|it| it.1 > 0 && !is_common(it.0.len(), class.len()))
            .collect();
        let is_long = own.iter().map(|it| it.1).sum::<usize>() >= likeness.too_short;
        let candidates = own
            .first()
            .filter(|_| is_long)
            .into_iter()
            .flat_map(|it| it.0);
        for &other in candidates.filter(|&&it| it != at) {
            if own.iter().all(|it| it.0.contains(&other)) {
                same[at].insert(other);
                same[other].insert(at);
            }
        }
    }
    same
}

/// For each student, the others whom their headers name.
fn named_in_headers(class: &[(&Student, &Likeness)]) -> Vec<BTreeSet<usize>> {
    let key = |student: &Student| name::proper_words(&student.name).concat();
    let by_name: HashMap<String, usize> = class
        .iter()
        .enumerate()
        .map(|(at, it)| (key(it.0), at))
        .collect();
    let named_by = |(student, likeness): &(&Student, &Likeness)| {
        // A namesake's name, or a part of their own in either order, is not somebody else's.
        let own = key(student).repeat(2);
        let names = likeness
            .possible_names()
            .into_iter()
            .filter(|it| !own.contains(it));
        names.filter_map(|it| by_name.get(&it).copied()).collect()
    };
    let mut named: Vec<BTreeSet<usize>> = class.iter().map(named_by).collect();
    // The name in everybody's header is the teacher's, or the one in the handout's example.
    let mut times = vec![0; class.len()];
    named.iter().flatten().for_each(|&at| times[at] += 1);
    for others in &mut named {
        others.retain(|&at| !is_common(times[at], class.len()));
    }
    named
}

/// A student's name, with their number if they have a namesake.
fn called(class: &[(&Student, &Likeness)], at: usize) -> String {
    let student = class[at].0;
    let namesakes = class.iter().filter(|it| it.0.name == student.name);
    match student.number().filter(|_| namesakes.count() > 1) {
        Some(number) => format!("{} ({number})", student.name),
        None => student.name.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each student is the start of a name in a download, and the texts of their files.
    fn flagged(language: Language, class: &[(&str, &[&str])]) -> Vec<String> {
        let rules = SubmissionRules::any(language);
        let file = |(at, text): (usize, &&str)| {
            Entry::new(format!("{at}.{}", language.extensions()[0]), *text)
        };
        let likeness = |texts: &[&str]| {
            Likeness::of(&rules, &Vec::from_iter(texts.iter().enumerate().map(file)))
        };
        let class: Vec<_> = class
            .iter()
            .map(|it| (Student::named(it.0), likeness(it.1)))
            .collect();
        let found = flags(&Vec::from_iter(class.iter().map(|it| (&it.0, &it.1))));
        found.iter().map(|it| it.join(" ")).collect()
    }

    fn program(word: &str) -> String {
        format!("{word} = show(\"a // b # c\", {word} + 1);\n").repeat(12)
    }

    #[test]
    fn code_is_the_same_under_other_comments_and_white_space_in_every_language() {
        for language in Language::ALL {
            let (top, end) = match language {
                Language::Python => ("'''It's\nmine'''\n", " # don't\r\n\r\n"),
                _ => ("/* It's\nmine */", " // don't\r\n\t"),
            };
            let original = program("x");
            let copy = top.to_owned() + &original.replace(" = ", "=").replace('\n', end);
            let other_text = original.replace("# c", "# d");
            let class: [(&str, &[&str]); 5] = [
                ("Ada", &[&original]),
                ("Bo", &["stale", &copy]),
                ("Cy", &[&other_text]),
                ("Di", &["show(1)"]),
                ("Ed", &["show(1)"]),
            ];
            let same =
                |name| format!("Has the same code as {name}, apart from comments and white space.");
            assert_eq!(
                flagged(language, &class),
                [&same("Bo"), &same("Ada"), "", "", ""]
            );
        }
    }

    #[test]
    fn code_that_everybody_was_given_is_no_copy_and_hides_none() {
        let [given, a, b] = ["given", "a", "b"].map(program);
        let class: [(&str, &[&str]); 6] = [
            ("Ada", &[&given]),
            ("Bo", &[&given]),
            ("Cy", &[&given, &b]),
            ("1-9 - Di Ek/", &[&given, &a]),
            ("2-9 - Di Ek/", &[&given, &a]),
            ("Ed", &[]),
        ];
        let found = flagged(Language::C, &class);
        assert_eq!(
            Vec::from_iter(found.iter().map(String::is_empty)),
            [true, true, true, false, false, true]
        );
        assert!(found[3].contains("as Di Ek (2),"), "{found:?}");
    }

    #[test]
    fn a_header_with_another_students_name_is_flagged_and_a_namesakes_is_not() {
        let class: [(&str, &[&str]); 5] = [
            ("byronada_1_9_a.py", &["# Name: Ada Byron\nx # Bo Li"]),
            ("2-9 - Bo Li/", &["# Author: BYRON, Ada (010)"]),
            ("3-9 - Bo Li/", &["# Bo Li"]),
            ("4-9 - Zoë O'Brien/", &["# Zoe OBrien\n# Ada\n# Byron"]),
            ("5-9 - Cy Wu/", &["\"\"\"By Zoe O’Brien\"\"\""]),
        ];
        let gives = |name| format!("A header comment gives another student's name: {name}.");
        assert_eq!(
            flagged(Language::Python, &class),
            ["", &gives("byronada"), "", "", &gives("Zoë O'Brien")]
        );
    }
}
