//! What an exported plan says about itself. `export` writes these lines, and `pack` and `grade` read
//! them back, from a text file or a Word document of this version or an earlier one.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

use crate::assignment::is_hidden;
use crate::files::{self, checksum};
use crate::plan::{CASES, Defaults, Depth, Plan};
use crate::problem::Problem;
use crate::text::excerpt;
use crate::text::typography::straighten;

/// How a plan names the program that it ran, when that was not the student's own.
pub(crate) const REFERENCE: &str = "testplan's reference game";
pub(crate) const MODEL: &str = "the model answer";

/// The labels of two lines at the top, in this order.
pub(crate) const PROGRAM: &str = "Program tested:";
pub(crate) const RESULT: &str = "Result:";

/// The most characters that are searched for those lines.
const TOP_LENGTH: usize = 20_000;

/// The value of the [`RESULT`] line. `others` are the rarer verdicts, such as "2 skipped".
pub(crate) fn result(tests: usize, passed: usize, failed: usize, others: &[String]) -> String {
    let plural = if tests == 1 { "" } else { "s" };
    let others: String = others.iter().map(|it| format!(", {it}")).collect();
    format!("{tests} test{plural}: {passed} passed, {failed} failed{others}")
}

/// The cases that an export of `folder` holds, by default of the nearest testplan/.
pub(crate) fn cases(folder: Option<&Path>, defaults: &Defaults) -> Result<Plan, Problem> {
    // An assignment's sub-folders belong to it. Elsewhere each is a plan of its own.
    let depth = match defaults.sources {
        Some(_) => Depth::SubFolders,
        None => Depth::OneFolder,
    };
    let mut plan = Plan::find(folder.map(Path::to_owned).as_slice(), depth, defaults)?;
    plan.cases
        .retain(|case| defaults.sources.is_none() || !is_hidden(&case.name));
    if plan.cases.is_empty() {
        let next = "Move a case out of the folder hidden, or write another.";
        return Err(Problem::new("hidden cases are never exported", next));
    }
    Ok(plan)
}

/// The line at the end, from which a later command can tell whether the [`cases`] have changed.
pub(crate) fn cases_line(folder: Option<&Path>, plan: &Plan) -> String {
    let place = |folder: &Path| {
        let root = plan.cases.first()?.folder.root.canonicalize().ok()?;
        let folder = folder.canonicalize().ok()?;
        let below = folder.strip_prefix(root).ok();
        let parts = below.or(folder.file_name().map(Path::new))?.iter();
        Some(Vec::from_iter(parts.map(|it| it.to_string_lossy())).join("/"))
    };
    let place = folder.and_then(place).unwrap_or_else(|| CASES.to_owned());
    format!(
        "The cases in {place}/ had the checksum {}.",
        cases_checksum(plan)
    )
}

/// Saving a case again with other line ends or in another encoding is no change.
fn cases_checksum(plan: &Plan) -> String {
    let mut all = String::new();
    for case in &plan.cases {
        all += &format!("\0{}", case.name);
        for file in [&case.file].into_iter().chain(&case.answer) {
            all += &format!("\0{}", files::read_text(file).unwrap_or_default());
        }
    }
    checksum(all.as_bytes())
}

/// What was read back from a plan's text.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Exported {
    /// [`REFERENCE`] or [`MODEL`], if the actual output came from there.
    pub not_their_program: Option<&'static str>,
    /// 0 also if the plan does not say.
    pub failed: usize,
    tests: Option<usize>,
    /// The folder and the checksum of its cases. Version 0.1 wrote none.
    cases: Option<(PathBuf, String)>,
}

impl Exported {
    /// A plan that was written by hand says none of this.
    pub fn read(text: &str) -> Self {
        static COUNTS: LazyLock<Regex> = LazyLock::new(|| {
            let counts = format!(r"{RESULT}\s*(\d+) tests?: \d+ passed, (\d+) failed");
            Regex::new(&counts).expect("the pattern is valid")
        });
        static CASES_LINE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"The cases in ([^\n]*)/ had the checksum ([0-9a-f]+)\.")
                .expect("the pattern is valid")
        });
        let top = excerpt::start(text, TOP_LENGTH);
        let counts = COUNTS.captures(top);
        let count = |group: usize| counts.as_ref()?[group].parse().ok();
        // Below the result come the student's own titles, which may name anything.
        let head = straighten(top.split(RESULT).next().unwrap_or_default());
        let programs = head
            .split_once(PROGRAM)
            .map_or("", |(_, programs)| programs);
        let programs = Vec::from_iter(programs.split_whitespace()).join(" ");
        let cases = CASES_LINE.captures_iter(text).last();
        Self {
            not_their_program: [REFERENCE, MODEL]
                .into_iter()
                .find(|it| programs.contains(it)),
            failed: count(2).unwrap_or(0),
            tests: count(1),
            cases: cases.map(|found| (found[1].into(), found[2].to_owned())),
        }
    }

    /// What to tell a student whose cases, in the project `root`, are no longer those of the plan.
    pub fn out_of_date(&self, root: &Path, defaults: &Defaults) -> Option<String> {
        let place = self.cases.as_ref().map_or(Path::new(CASES), |it| &it.0);
        let folder = root.join(place);
        let tests = self.tests.filter(|_| folder.is_dir())?;
        let plan = cases(Some(&folder), defaults).unwrap_or_default();
        let change = match (plan.cases.len().cmp(&tests), &self.cases) {
            (Ordering::Less, _) => "removed",
            (Ordering::Greater, _) => "added",
            (_, Some((_, sum))) if *sum != cases_checksum(&plan) => "changed",
            _ => return None,
        };
        Some(format!(
            "The exported plan is out of date: a case was {change} after it was written. Export \
             it again."
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_program_line_tells_whose_output_it_is() {
        let read = |program: &str, title: &str| {
            let result = result(3, 1, 2, &[]);
            Exported::read(&format!("{PROGRAM} {program}\n{RESULT}  {result}\n{title}"))
        };
        let wrapped = read(
            "sh a.sh; testplan\u{2019}s\n    reference game (marbles)",
            "",
        );
        assert_eq!(
            (wrapped.not_their_program, wrapped.failed),
            (Some(REFERENCE), 2)
        );
        assert_eq!(read(MODEL, "").not_their_program, Some(MODEL));
        assert_eq!(
            read("the Java program in src", REFERENCE).not_their_program,
            None
        );
    }

    #[test]
    fn a_removed_added_or_changed_case_makes_a_plan_out_of_date() {
        let (root, defaults) = (tempfile::tempdir().unwrap(), Defaults::default());
        let folder = root.path().join("testplan/lab 2");
        let write = |name: &str, text: &str| std::fs::write(folder.join(name), text).unwrap();
        std::fs::create_dir_all(&folder).unwrap();
        write("a.txt", "> a\n");
        write("b.txt", "> b\n");
        let line = cases_line(Some(&folder), &cases(Some(&folder), &defaults).unwrap());
        let plan = Exported::read(&format!("{RESULT} {}\n{line}", result(2, 2, 0, &[])));
        let remark = || plan.out_of_date(root.path(), &defaults);
        write("b.txt", "\u{feff}> b\r\n");
        assert_eq!(remark(), None);
        write("b.txt", "> c\n");
        assert!(remark().unwrap().contains("changed"));
        write("c.txt", "> c\n");
        assert!(remark().unwrap().contains("added"));
        for name in ["a.txt", "b.txt", "c.txt"] {
            std::fs::remove_file(folder.join(name)).unwrap();
        }
        assert!(remark().unwrap().contains("removed"));
    }
}
