//! `testplan suggest`. All but the first need python3.

use std::fs;

use predicates::prelude::*;
use predicates::str::contains;

use crate::classes::rows;
use crate::common::Folder;

#[test]
fn without_a_model_it_says_how_to_start() {
    Folder::new()
        .testplan(&["suggest"])
        .code(2)
        .stderr(contains("init --model"));
}

fn suggested(folder: &Folder) -> Vec<(String, String)> {
    let names = fs::read_dir(folder.path("suggested"))
        .unwrap()
        .map(|it| it.unwrap().file_name().into_string().unwrap());
    let mut files = Vec::from_iter(
        names
            .filter(|it| !it.starts_with('.'))
            .map(|it| (it.clone(), folder.read(&format!("suggested/{it}")))),
    );
    files.sort();
    files
}

/// Moves the suggested cases into the plan. Then exactly the students called "right" have full marks.
fn assert_separates(folder: &Folder) {
    for (name, text) in suggested(folder) {
        folder.write(&format!("testplan/{name}"), text);
    }
    folder
        .testplan(&["grade", "class", "--out", "marks"])
        .success();
    for row in rows(&folder.path("marks/marks.csv")) {
        assert_eq!(
            row["total"] == row["out-of"],
            row["student"].starts_with("right"),
            "{row:?}"
        );
    }
}

#[test]
#[ignore = "needs python3"]
fn pairs_expose_the_wrong_programs_and_stay_inside_the_task() {
    let folder = Folder::new();
    let program =
        |answer: &str| format!("input()\nn = list(map(int, input().split()))\nprint({answer})");
    folder
        .write("assignment.toml", "")
        .write("model/a.py", program("max(n), n.index(max(n))"))
        .write("testplan/tie.in", "3\n4 9 2\n")
        .write("testplan/tie.out", "9 1")
        .write("testplan/b.in", "4\n8 1 3 5\n")
        .write("testplan/b.out", "8 0");
    for (student, answer) in [
        ("right 1", "sorted(n)[-1], n.index(max(n))"),
        ("right 2", "*((max(n), n.index(max(n))) if n else (0, 0))"),
        (
            "right 3",
            "*max(((x, i) for i, x in enumerate(n)), key=lambda it: it[0])",
        ),
        ("right 4", "-min(-x for x in n), n.index(max(n))"),
        ("last of a tie", "*max((x, i) for i, x in enumerate(n))"),
        ("starts at 0", "max(n + [0]), n.index(max(n))"),
        ("misses the last", "max(n[:-1]), n.index(max(n[:-1]))"),
        ("fails the plan", "0"),
    ] {
        folder.write(&format!("class/{student}/a.py"), program(answer));
    }
    let said = contains("7 programs that pass the plan. 3 of them").and(contains("model crashes"));
    folder
        .testplan(&["suggest", "class"])
        .success()
        .stdout(said);
    let first = suggested(&folder);
    assert!(
        first.len() <= 6 && !first.iter().any(|it| it.0 == "tie.in"),
        "{first:?}"
    );
    folder
        .testplan(&["suggest", "class", "--jobs", "1"])
        .success();
    assert_eq!(suggested(&folder), first);

    // With no download, it offers what the plan lacks. An edit is kept.
    folder.write(&format!("suggested/{}", first[0].0), "mine");
    folder
        .testplan(&["suggest"])
        .success()
        .stdout(contains("A tie").and(contains("All negative")))
        .stderr(contains("edited-1-"));
    fs::remove_dir_all(folder.path("suggested")).unwrap();
    first
        .iter()
        .for_each(|(name, text)| _ = folder.write(&format!("suggested/{name}"), text));
    assert_separates(&folder);
}

#[test]
#[ignore = "needs python3"]
fn a_conversation_is_varied_and_asks_for_no_more_wording_than_the_plan() {
    let folder = Folder::new();
    let program = |test: &str, words: &str| {
        format!(
            "age = int(input('Age: '))\nprint('{words}', 'adult' if {test} else 'child', 'fare')\nif input('Again? ').lower() == 'no': print('Bye')"
        )
    };
    folder
        .write("assignment.toml", "")
        .write("model/a.py", program("age >= 18", "You pay the"))
        .write("testplan/a.txt", "> 30\nadult fare\n> no\nBye")
        .write("testplan/b.txt", "> 9\nchild fare\n> no\nBye")
        .write("class/right 1/a.py", program("age > 17", "That is the"))
        .write("class/right 2/a.py", program("not age < 18", "Pay"))
        .write("class/right 3/a.py", program("age >= 18", ""))
        .write("class/at the limit/a.py", program("age > 18", "Pay"))
        .write(
            "class/capitals/a.py",
            program("age >= 18", "Pay").replace(".lower()", ""),
        );
    folder
        .testplan(&["suggest", "class"])
        .success()
        .stdout(contains("2 of them"));
    assert_separates(&folder);
}

#[test]
#[ignore = "needs python3"]
fn where_most_of_the_class_disagrees_it_doubts_the_model() {
    let folder = Folder::new();
    let program = |sign: &str| format!("print('pass' if int(input()) {sign} 50 else 'fail')");
    folder
        .write("assignment.toml", "")
        .write("model/a.py", program(">"));
    folder
        .write("testplan/a.in", "70\n")
        .write("testplan/a.out", "pass");
    folder
        .write("class/a/a.py", program(">="))
        .write("class/b/a.py", program(">="))
        .write("class/c/a.py", program(">"));
    let said = contains("the model is wrong")
        .and(contains("\"50\""))
        .and(contains("no case to suggest"));
    folder
        .testplan(&["suggest", "class"])
        .success()
        .stdout(said);
}

#[test]
#[ignore = "needs python3"]
fn a_list_of_words_is_shortened_and_keeps_its_end_word() {
    let folder = Folder::new();
    let program = |read: &str, passes: &str| {
        format!(
            "v = [it.lower() for it in iter(lambda: {read}, 'end')]\ny, n = v.count('yes'), v.count('no')\nprint({passes})"
        )
    };
    folder
        .write("assignment.toml", "")
        .write("model/a.py", program("input().lower()", "y > n"))
        .write("testplan/a.in", "yes\nyes\nno\nend\n")
        .write("testplan/a.out", "True")
        .write("testplan/b.in", "no\nno\nno\nyes\nend\n")
        .write("testplan/b.out", "False")
        .write("class/right 1/a.py", program("input()", "y > n"))
        .write("class/right 2/a.py", program("input().lower()", "n < y"))
        .write(
            "class/right 3/a.py",
            program("input().lower()", "y - n > 0"),
        )
        .write(
            "class/a tie passes/a.py",
            program("input().lower()", "y >= n"),
        );
    folder.testplan(&["suggest", "class"]).success();
    assert_separates(&folder);
}

#[test]
#[ignore = "needs python3"]
fn punctuation_that_changes_the_models_answer_is_outside_the_task() {
    let folder = Folder::new();
    folder
        .write("assignment.toml", "")
        .write("model/a.py", "print(len(input().split()))")
        .write("testplan/a.in", "the quick fox\n")
        .write("testplan/a.out", "3")
        .write("class/right 1/a.py", "print(len(input().strip().split()))")
        .write(
            "class/right 2/a.py",
            "print(sum(1 for it in input().split()))",
        )
        .write(
            "class/right 3/a.py",
            "import re\nprint(len(re.findall('[a-zA-Z]+', input())))",
        )
        .write("class/counts spaces/a.py", "print(input().count(' ') + 1)");
    folder.testplan(&["suggest", "class"]).success();
    assert_separates(&folder);
}

#[test]
#[ignore = "needs python3"]
fn a_year_stays_a_year_and_meets_the_nearest_century() {
    let folder = Folder::new();
    let program = |rest: &str| format!("y = int(input())\nprint(y % 4 == 0{rest})");
    let right = program(" and (y % 100 != 0 or y % 400 == 0)");
    folder
        .write("assignment.toml", "")
        .write("model/a.py", &right)
        .write("testplan/a.in", "2024\n")
        .write("testplan/a.out", "True")
        .write("class/right 1/a.py", &right)
        .write("class/right 2/a.py", program(" and y not in (1900, 2100)"))
        .write("class/every fourth/a.py", program(""));
    folder.testplan(&["suggest", "class"]).success();
    assert_separates(&folder);
}

#[test]
#[ignore = "needs python3"]
fn a_list_of_one_number_does_not_rule_out_the_empty_list() {
    let folder = Folder::new();
    let program =
        |answer: &str| format!("n = list(iter(lambda: int(input()), -1))\nprint({answer})");
    folder
        .write("assignment.toml", "")
        .write("model/a.py", program("max(n, default='none')"))
        .write("testplan/a.in", "3\n9\n-1\n")
        .write("testplan/a.out", "9")
        .write("testplan/b.in", "8\n-1\n")
        .write("testplan/b.out", "8")
        .write("class/right 1/a.py", program("max(n) if n else 'none'"))
        .write("class/right 2/a.py", program("max(n or ['none'])"))
        .write("class/needs a number/a.py", program("max(n)"));
    folder.testplan(&["suggest", "class"]).success();
    assert_separates(&folder);
}

#[test]
#[ignore = "needs python3"]
fn a_refused_count_of_zero_is_left_out_and_a_full_mark_is_tried() {
    let folder = Folder::new();
    let program = |check: &str, passes: &str| {
        format!(
            "n, *marks, least = map(int, input().split())\n{check}\nprint(sum({passes} for it in marks))"
        )
    };
    let passes = "it >= least";
    folder
        .write("assignment.toml", "")
        .write("model/a.py", program("", passes))
        .write("testplan/a.in", "2 30 72 40\n")
        .write("testplan/a.out", "1")
        .write("testplan/b.in", "3 55 60 20 50\n")
        .write("testplan/b.out", "2")
        .write("class/right 1/a.py", program("", "least <= it"))
        .write(
            "class/right 2/a.py",
            program("if n < 1: exit('Too short')", passes),
        )
        .write(
            "class/stops at 99/a.py",
            program("", "it in range(least, 100)"),
        );
    folder.testplan(&["suggest", "class"]).success();
    assert_separates(&folder);
}
