use super::*;
use crate::assignment::Detail;
use crate::exported::REFERENCE;
use crate::language::Language;
use crate::nim;

const DETAILS: &str = "// Name: Ada Byron\n// Section: 010\n// Lab teacher: Charles Babbage\n";

fn breaches(zip: &str, student: &str, paths: &str) -> Vec<String> {
    let files: Vec<_> = paths.split(' ').map(|it| Entry::new(it, DETAILS)).collect();
    let found = check(
        &nim::assignment().submission,
        &Packing::Zip(zip.to_owned()),
        &files,
        student,
    );
    let line = |breach: &Breach| format!("{}: {}", breach.of.id(), breach.problem.what);
    found.iter().map(line).collect()
}

#[test]
fn the_zip_is_named_last_name_first() {
    for (zip, student, flaw) in [
        ("ByronAdaAssign2.zip", "Ada Byron", ""),
        ("ByronAdaAssign2.zip", "Byron, Ada", ""),
        ("ByronAdaAssign2.zip", "byronada", ""),
        ("ByronAugustaAssign2.ZIP", "Ada Byron (byro0001)", ""),
        ("OBrienZoeAssign2.zip", "Zoë O'Brien", ""),
        ("WangFangAssign2.zip", "芳 王", ""),
        ("LiLiAssign2.zip", "Li Li", ""),
        ("AdaByronAssign2.zip", "Ada Byron", "first name before"),
        ("AdaByronAssign2.zip", "byronada", "first name before"),
        ("MyAssign2.zip", "Ada Byron", "student's name"),
        ("Assign2.zip", "", "student's name"),
        ("ByronAda.zip", "Ada Byron", "does not end in"),
        ("ByronAdaAssign2.rar", "Ada Byron", "does not end in"),
    ] {
        let found = breaches(zip, student, "Assign2.java Nim.java Pile.java Assign2.txt").concat();
        assert!(
            found.contains(flaw) && found.is_empty() == flaw.is_empty(),
            "{zip}: {found}"
        );
    }
}

#[test]
fn each_wrong_file_is_named_once() {
    let found = |paths| breaches("ByronAdaAssign2.zip", "Ada Byron", paths);
    assert!(found("a/Assign2.java a/Nim.java a/Pile.java Assign2.txt").is_empty());
    let expected = [
        "files: Assign2.java is missing",
        "files: Nim.Java should be named Nim.java",
        "files: Plan.txt should be named Assign2.txt",
        "files: the zip holds another zip",
        "files: Main.java and Nim.class should not be there",
    ];
    assert_eq!(
        found("Main.java Nim.class Nim.Java a.zip/Pile.java Plan.txt"),
        expected
    );
}

#[test]
fn a_plan_from_the_reference_game_is_flagged_also_with_words_apostrophe() {
    for name in [REFERENCE.to_owned(), REFERENCE.replace('\'', "’")] {
        let plan = Entry::new("Assign2.txt", format!("{DETAILS}Program tested: {name}"));
        let problems = test_plan::check(&nim::assignment().submission, &[plan], "");
        assert!(matches!(&problems[..], [only] if only.what.contains("reference game")));
    }
}

#[test]
fn a_plan_with_no_tests_or_with_failed_ones_gets_a_remark() {
    let with = |failed| format!("{DETAILS}Result: 3 tests: 1 passed, {failed} failed\nTest 1");
    assert!(remark_on_plan(DETAILS).unwrap().contains("no tests"));
    assert!(remark_on_plan(&with(2)).unwrap().contains("2 of its tests"));
    assert_eq!(remark_on_plan(&with(0)), None);
}

#[test]
fn only_the_rules_that_an_assignment_has_are_checked() {
    let mut rules = SubmissionRules::any(Language::Python);
    let files = [
        Entry::new("Guess.py", "\"\"\"Ada Byron\"\"\"\nprint()"),
        Entry::new("dice/__init__.py", ""),
        Entry::new("dice/roll.py", "x = 1  # Ada Byron"),
        Entry::new("test.txt", ""),
    ];
    let found = |rules: &SubmissionRules| {
        let found = check(
            rules,
            &Packing::Zip("a.zip".to_owned()),
            &files,
            "Ada Byron",
        );
        Vec::from_iter(found.iter().map(|it| it.problem.to_string()))
    };
    assert!(found(&rules).is_empty() && plan(&rules, &files).is_none());
    rules.header = vec![Detail::Name];
    assert_eq!(
        found(&rules),
        [
            "dice/roll.py: it has no header comment\n  help: At the top of the file, fill in: # Name: ..."
        ]
    );
    (rules.files, rules.zip) = (vec!["guess.py".to_owned()], Some("Lab3".to_owned()));
    let found = found(&rules);
    assert!(
        matches!(&found[..], [zip, name] if zip.contains("end in Lab3.zip") && name.contains("be named guess.py"))
    );
}
