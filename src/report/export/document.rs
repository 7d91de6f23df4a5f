//! What an exported plan says, whether it is laid out as text or as a Word document.

use crate::report::style::harmless;
use crate::transcript::ShownLine;

pub(super) const COLUMNS: [&str; 3] = ["Input", "Expected Output", "Actual Output"];
pub(super) const OPENING: &str = "The opening, with which the tests begin";

pub(super) struct Document<'a> {
    pub heading: String,
    /// The labels and values at the top.
    pub details: Vec<(&'static str, String)>,
    pub groups: Vec<Group<'a>>,
    /// What is said of the cases that were skipped, if they are not among the tests.
    pub left_out: Option<String>,
    /// What the program prints first, if several tests share it.
    pub opening: Vec<Actual<'a>>,
    /// The small print at the end.
    pub closing: Vec<String>,
}

/// The tests that one author wrote.
pub(super) struct Group<'a> {
    pub heading: String,
    pub tests: Vec<Test<'a>>,
}

pub(super) struct Test<'a> {
    pub number: usize,
    pub title: &'a str,
    /// Empty if the case names none.
    pub kind: &'static str,
    /// Who wrote it, in a word or two. Empty if that is not known.
    pub authorship: &'static str,
    /// In capitals.
    pub verdict: String,
    pub is_fault: bool,
    /// How the program was started, and why the test did not pass: a sentence each.
    pub remarks: Vec<String>,
    pub stages: Vec<Stage<'a>>,
}

/// One row of a test's table: the inputs that lead up to an expectation, and what came of them.
#[derive(Default)]
pub(super) struct Stage<'a> {
    pub input: Vec<Typed>,
    pub expected: Vec<String>,
    pub actual: Vec<Actual<'a>>,
}

/// Either part can be empty.
pub(super) struct Typed {
    pub text: String,
    pub explanation: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Actual<'a> {
    Line(ShownLine<'a>),
    /// A line that a reason for the verdict is about.
    Marked(ShownLine<'a>),
    /// Our words in place of the program's, to be shown in square brackets.
    Remark(String),
}

impl<'a> Document<'a> {
    pub fn tests(&self) -> impl Iterator<Item = &Test<'a>> {
        self.groups.iter().flat_map(|group| &group.tests)
    }
}

impl Test<'_> {
    /// Such as "Test 3 (invalid, own)".
    pub fn label(&self) -> String {
        let mut tags = vec![self.kind, self.authorship];
        tags.retain(|tag| !tag.is_empty());
        match tags.is_empty() {
            true => format!("Test {}", self.number),
            false => format!("Test {} ({})", self.number, tags.join(", ")),
        }
    }
}

impl Typed {
    /// What stands after the typed text.
    pub fn aside(&self) -> String {
        match (self.text.is_empty(), &self.explanation) {
            (_, words) if words.is_empty() => String::new(),
            (true, words) => format!("({words})"),
            (false, words) => format!(" ({words})"),
        }
    }
}

/// `line` with each tab turned into the spaces that a console would show.
pub(super) fn untabbed(line: &str) -> String {
    let mut plain = String::new();
    let mut column = 0;
    for c in harmless(line).chars() {
        let (c, times) = if c == '\t' {
            (' ', 8 - column % 8)
        } else {
            (c, 1)
        };
        plain.extend(std::iter::repeat_n(c, times));
        column += times;
    }
    plain
}
