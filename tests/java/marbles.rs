//! examples/marbles on a class: correct programs get full marks, and each fault loses its item.
//!
//! Every program is the model answer with a few changes.

use std::collections::BTreeMap;
use std::fs;

use crate::Test;
use crate::common::{Folder, repository};

pub fn tests() -> Vec<Test> {
    vec![Test::new("a_class_is_marked", a_class_is_marked).slow()]
}

/// Text of the model, and what takes its place.
type Change = (&'static str, &'static str);

const START: &str = "RANDOM.nextInt(91) + 10";
const DRAW: &str = "random.nextInt(most) + 1";
const SMART: &str = "winning <= most ? winning : 1";
const LEGAL: &str = "count >= 1 && count <= most";

#[rustfmt::skip]
const CORRECT: [(&str, &[Change]); 5] = [
    ("model", &[]),
    ("fractions", &[
        (START, "(int) (Math.random() * 91 + 10)"),
        (DRAW, "(int) Math.ceil(random.nextDouble() * most)"),
        (SMART, "winning <= most ? winning : 1 + (int) (Math.random() * most)"),
    ]),
    ("ranges", &[
        (START, "RANDOM.ints(10, 101).findFirst().getAsInt()"),
        (DRAW, "java.util.concurrent.ThreadLocalRandom.current().nextInt(1, most + 1)"),
        (SMART, "Math.min(winning, most)"),
    ]),
    ("backwards", &[(START, "100 - RANDOM.nextInt(91)"), (DRAW, "Math.floorMod(random.nextInt(), most) + 1")]),
    ("early", &[
        ("Player one =", "int size = 10 + new java.security.SecureRandom().nextInt(91); Player one ="),
        (START, "size"),
        (DRAW, "most - random.nextInt(most)"),
        ("Pick a number between", "Be fair! From"),
    ]),
];

/// Each with an item that it must fail.
#[rustfmt::skip]
const FAULTY: [(&str, Change); 17] = [
    ("start-largest", (START, "RANDOM.nextInt(90) + 10")),
    ("start-smallest", (START, "RANDOM.nextInt(76) + 20")),
    ("start-smallest", (START, "RANDOM.nextInt(91) + 1")),
    ("below-average-most", (DRAW, "random.nextInt(marbles) + 1")),
    ("below-average-most", (DRAW, "(int) (Math.random() * marbles / 2) + 1")),
    ("below-average-least", (DRAW, "random.nextInt(most + 1)")),
    ("hidden/below-average-ending", (DRAW, "random.nextInt(marbles / 2) + 1")),
    ("smart-at-15", (SMART, "winning <= most ? winning : marbles > 3 ? 0 : 1")),
    ("smart-at-63", (SMART, "winning")),
    ("smart-wins", (SMART, "1")),
    ("refuses-zero", (LEGAL, "count >= 0 && count <= most")),
    ("refuses-negative", (LEGAL, "count != 0 && count <= most")),
    ("refuses-over-half", (LEGAL, "count >= 1 && count <= (marbles + 1) / 2")),
    ("winner", ("return mover.name()", "return other.name()")),
    ("second-goes-first", ("new Game(pile, two, one)", "new Game(pile, one, two)")),
    ("play-again", ("== 'y'", "== 'x'")),
    ("game-plays", ("play()", "run()")),
];

/// These play well, and must fail that item alone.
#[rustfmt::skip]
const TANGLED: [(&str, Change); 5] = [
    ("game-is-decoupled", ("pile.remove(count);", "pile.remove(mover instanceof Human ? count : +count);")),
    ("players-are-decoupled", (SMART, "winning <= most ? winning : new BelowAverageComputer(name).move(marbles, most)")),
    ("players-are-decoupled", (LEGAL, "count >= 1 && count <= new Pile(marbles).most()")),
    ("players-are-decoupled", ("private final Random random", "Game game; private final Random random")),
    ("pile-is-decoupled", ("private int marbles;", "private int marbles; java.util.List<Player> takers;")),
];

/// An abstract class in place of the interface.
const ABSTRACT: [Change; 4] = [
    ("interface Player", "abstract class Player"),
    ("implements Player", "extends Player"),
    ("String name();", "abstract String name();"),
    ("  int move(", "  abstract int move("),
];

fn hand_in(folder: &Folder, student: &str, changes: &[Change]) {
    let files = fs::read_dir(repository("examples/marbles/model")).unwrap();
    let read = |file: fs::DirEntry| (file.file_name(), fs::read_to_string(file.path()).unwrap());
    let mut files = Vec::from_iter(files.flatten().map(read));
    for (old, new) in changes {
        assert!(files.iter().any(|(_, text)| text.contains(old)), "{old}");
        files
            .iter_mut()
            .for_each(|(_, text)| *text = text.replace(old, new));
    }
    for (name, text) in files {
        folder.write(&format!("class/{student}/{}", name.display()), text);
    }
}

fn a_class_is_marked() {
    let folder = Folder::new();
    for (student, changes) in CORRECT {
        hand_in(&folder, student, changes);
    }
    for (index, (_, change)) in FAULTY.iter().chain(&TANGLED).enumerate() {
        hand_in(&folder, &format!("faulty{index}"), &[*change]);
    }
    hand_in(&folder, "abstract", &ABSTRACT);
    let assignment = repository("examples/marbles");
    let assignment = assignment.to_str().unwrap();
    (folder.testplan(&["grade", "class", "--out", "out", "--assignment", assignment])).success();

    let sheet = folder.read("out/marks.csv");
    let mut sheet = csv::Reader::from_reader(sheet.as_bytes());
    let rows: Vec<BTreeMap<String, String>> = sheet.deserialize().map(Result::unwrap).collect();
    let row = |student: &str| rows.iter().find(|row| row["student"] == student).unwrap();
    let failed = |student: &str| {
        let failed = row(student)
            .iter()
            .filter(|(_, verdict)| *verdict == "fail");
        Vec::from_iter(failed.map(|(item, _)| item.as_str()))
    };
    for (student, _) in CORRECT {
        assert_eq!(
            row(student)["total"],
            row(student)["out-of"],
            "{:?}",
            row(student)
        );
    }
    for (index, (item, change)) in FAULTY.iter().chain(&TANGLED).enumerate() {
        let failed = failed(&format!("faulty{index}"));
        let is_alone = index < FAULTY.len() || failed.len() == 1;
        assert!(
            failed.contains(item) && is_alone,
            "{change:?} fails {failed:?}"
        );
    }
    assert_eq!(failed("abstract"), ["player-interface"]);
}
