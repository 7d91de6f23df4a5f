//! Draws follow the dictated dice, or else the seed.

use super::{WAYS, assert_all_pass, assignment, assignment_of, cases};
use crate::common::{Folder, json, repository};

/// Each sets `n` to a number from 1 to 100.
const DRAWS: [&str; 17] = [
    "import random\nn = random.randint(1, 100)",
    "from random import randrange as r\nn = r(100) + 1",
    "import random as r\nn = r.randrange(1, 101)",
    "import random\nn = random.randrange(2, 201, 2) // 2",
    "from random import choice\nn = choice(list(range(1, 101)))",
    "import random\nn = int(random.random() * 100) + 1",
    "import random\nn = int(random.uniform(1, 101))",
    "import random\nn = round(random.uniform(1, 100))",
    "import random\nn = random.choices(range(1, 101))[0]",
    "import random\nn = random.sample(range(1, 101), k=3)[0]",
    "import random\nall = list(range(1, 101))\nrandom.shuffle(all)\nn = all.pop()",
    "import random\nn = random.Random().randint(a=1, b=100)",
    "import random\nclass Die(random.Random): pass\nn = Die(7).randint(1, 100)",
    "import random\nn = random.SystemRandom().randint(1, 100)",
    "import secrets\nn = secrets.randbelow(100) + 1",
    "import random\nfor _ in range(50): n = random.randint(1, 100)",
    "n = __import__('random').randint(1, 100)",
];

#[test]
#[ignore = "needs python3"]
fn every_usual_way_to_draw_is_dictated() {
    let case = "\n{dice 1 of 1..100}\n1\n> go\n{dice 42 of 1..100}\n42\n> go\n\
                {dice 100 of 1..100}\n100";
    let thrice = |draw: &str| {
        let body = draw.replace('\n', "\n    ");
        format!("for turn in range(3):\n    turn and input()\n    {body}\n    print(n)")
    };
    let programs = DRAWS.map(thrice);
    assert_all_pass(&assignment_of(&programs.each_ref().map(|it| (&**it, case))));
}

#[test]
#[ignore = "needs python3"]
fn dice_come_in_order_and_a_library_takes_none() {
    let code = "import random, tempfile\ntempfile.mkdtemp()\n\
                print(*[random.choice('abcdef') for _ in range(4)])";
    assert_all_pass(&assignment_of(&[(code, "\n{dice 3 1 6 of 1..6}\nc a f f")]));
}

#[test]
#[ignore = "needs python3"]
fn what_cannot_be_dictated_is_unknown_and_a_wrong_range_is_named() {
    let case = "\n{dice 100 of 1..100}\nIt is 100";
    let folder = assignment_of(&[
        (
            "import random\nprint('It is', random.randrange(1, 100))",
            case,
        ),
        ("print('It is', os.urandom(1)[0] % 100 + 1)", case),
        (
            "import random\ns = set()\nwhile len(s) < 3: s.add(random.randint(1, 100))",
            case,
        ),
    ]);
    let expected = [
        ("fail", "asked for 1 to 99"),
        ("unknown", "os.urandom"),
        ("unknown", "let the dice go"),
    ];
    for (case, (verdict, words)) in cases(&folder, "").iter().zip(expected) {
        assert_eq!(case["verdict"], verdict, "{case:#}");
        assert!(case["reasons"].to_string().contains(words), "{case:#}");
    }
}

#[test]
#[ignore = "needs python3"]
fn without_dice_a_run_follows_its_seed() {
    let folder = assignment(
        "import random, secrets, time\nprint(random.Random(42).randint(1, 100))\n\
         print(random.random(), random.Random().random(), secrets.randbelow(10 ** 9))\n\
         random.seed(time.time())\nprint(random.random(), set('abcdefgh'), object(), __file__)",
    );
    // 82 is what Python's own generator gives for the seed 42.
    folder.write("testplan/a.txt", "82");
    let runs = WAYS.map(|way| cases(&folder, way));
    assert_eq!(runs[0], runs[1]);
    assert_eq!(runs[0][0]["verdict"], "pass");
}

/// The rule `random` passes only if the games differ.
#[test]
#[ignore = "needs python3"]
fn each_game_of_a_check_has_its_own_seed_and_the_check_repeats() {
    let game = repository("tests/programs/python/nim.py");
    let check = || {
        let checked = Folder::new().testplan(&["check", game.to_str().unwrap(), "--json"]);
        json(&checked.success())
    };
    assert_eq!(check(), check());
}
