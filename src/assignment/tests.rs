use std::fs;
use std::path::Path;

use super::*;
use crate::problem::Problem;

/// The rubric of a Java assignment with these settings and three cases.
fn rubric(settings: &str) -> Result<Rubric, Problem> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        (FILE, settings),
        ("model/Main.java", ""),
        ("testplan/win.txt", "Title: A win\nYou win"),
        ("testplan/hidden/big.txt", "big"),
        ("testplan/hidden/small.txt", "small"),
    ] {
        let file = folder.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
    }
    let assignment = Assignment::find(Some(folder.path()))?.unwrap();
    Rubric::of(&assignment, &assignment.plan()?)
}

fn worths(rubric: &Rubric) -> String {
    let items = rubric
        .items
        .iter()
        .map(|it| format!("{}={}", it.id, it.worth));
    Vec::from_iter(items).join(" ")
}

#[test]
fn an_empty_file_makes_each_case_worth_one() {
    assert_eq!(
        worths(&rubric("").unwrap()),
        "win=1 hidden/big=1 hidden/small=1"
    );
}

#[test]
fn a_name_wins_over_a_pattern_and_every_kind_of_item_counts() {
    let rubric = rubric(
        "[cases]\n'Hidden/big.txt' = 0.5\n'hidden/*' = 2\n[submission]\nfiles = 'Main.java'\n\
         [Hand_In]\nFILES = '1'\n[person]\nstyle = 4\n\
         [[structure]]\nid = 'plays'\nmarks = 3\nmethods = ['play']",
    );
    assert_eq!(
        worths(&rubric.unwrap()),
        "win=1 hidden/big=0.5 hidden/small=2 plays=3 files=1 style=4"
    );
}

#[test]
fn a_mistake_is_shown_with_its_line() {
    for (settings, words) in [
        ("\ntitel = 'A'", "Did you mean title?"),
        ("\n[ruels]", "Did you mean rules?"),
        ("\nlanguage = 'cobol'", "java, python, c or c++"),
        ("\nhand-in = 4", "Write [hand-in]"),
        ("\nfailed-build = 0", "\"zero\" or \"ask\""),
        ("\ndue = 2026-12-03T23:59:00Z", "no time zone"),
        ("\nlate-penalty = 110", "from 0 to 100"),
        ("[cases]\nwim = 1", "Did you mean \"win\"?"),
        ("[cases]\n'secret/*' = 1", "names no case"),
        ("[cases]\nwin = 1,5", "count = 1.5"),
        ("[cases]\nwin = -1", "from 0 to 10000"),
        ("[cases]\nwin = nan", "from 0 to 10000"),
        ("[cases]\nwin = 0.125", "two decimals"),
        ("[person]\ntotal = 1", "another column"),
        ("[hand-in]\nfiles = 1", "under [submission]"),
        ("[submission]\nfile = 'a'", "Did you mean files?"),
        ("[[structure]]\nid = 'a'", "asks for nothing"),
    ] {
        let problem = rubric(settings).unwrap_err();
        assert!(problem.to_string().contains(words), "{problem}");
        assert!(problem.file.unwrap().ends_with(FILE));
        assert_eq!(problem.line.unwrap().number, 2, "{settings}");
    }
}

#[test]
fn each_day_that_has_begun_counts() {
    let parse = |text| Assignment::parse(text, Path::new(FILE), Some(crate::language::Language::C));
    let deadline = parse("due = 2026-12-03T23:59:00").unwrap().weights.deadline;
    let days = |time: &str| deadline.days_late(time.parse().unwrap());
    let times = [
        "2026-12-01T08:00",
        "2026-12-03T23:59",
        "2026-12-04T00:00",
        "2026-12-04T23:59",
        "2026-12-05T00:00",
    ];
    assert_eq!(times.map(days), [0, 0, 1, 1, 2]);
}
