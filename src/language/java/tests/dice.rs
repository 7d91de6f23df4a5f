//! Dictated dice, whichever call draws them.

use std::ops::RangeInclusive;

use super::*;
use crate::dictation::{Dictated, Draw};
use crate::transcript::Input;

/// A way to draw from 1 to 100, and the range that the call shows.
type Way = (&'static str, Option<RangeInclusive<i64>>);

const WAYS: [Way; 18] = [
    ("new Random().nextInt(100) + 1", Some(0..=99)),
    ("new Random(7).nextInt(100) + 1", Some(0..=99)),
    ("new Random() {}.nextInt(100) + 1", Some(0..=99)),
    ("Math.abs(new Random().nextInt()) % 100 + 1", None),
    ("Math.floorMod(new Random().nextLong(), 100) + 1", None),
    ("(int) (new Random().nextDouble() * 100) + 1", None),
    ("(int) (new Random().nextFloat() * 100 + 1)", None),
    ("(int) (Math.random() * 100 + 1)", None),
    ("(int) Math.ceil(random() * 100)", None),
    ("Math.round(StrictMath.random() * 99) + 1", None),
    ("ThreadLocalRandom.current().nextInt(1, 101)", Some(1..=100)),
    ("(int) ThreadLocalRandom.current().nextDouble(1, 101)", None),
    ("new SecureRandom().nextInt(100) + 1", Some(0..=99)),
    (
        "SecureRandom.getInstanceStrong().nextInt(100) + 1",
        Some(0..=99),
    ),
    (
        "new Random().ints(1, 101).findFirst().getAsInt()",
        Some(1..=100),
    ),
    ("new Random().longs(1, 1, 101).sum()", Some(1..=100)),
    ("(int) new Random().doubles(1, 1, 101).sum()", None),
    ("shuffled.get()", Some(0..=99)),
];

const WAYS_SINCE_17: [Way; 4] = [
    ("new Random().nextInt(1, 101)", Some(1..=100)),
    ("new SecureRandom().nextLong(100) + 1", Some(0..=99)),
    ("(int) new Random().nextDouble(1, 101)", None),
    (
        "java.util.random.RandomGenerator.getDefault().nextInt(1, 101)",
        Some(1..=100),
    ),
];

const SHUFFLED: &str = "java.util.function.Supplier<Integer> shuffled = () -> {
    List<Integer> all = new ArrayList<>();
    while (all.size() < 100) all.add(all.size() + 1);
    Collections.shuffle(all);
    return all.get(0);
};";

fn dice(values: &[i64]) -> Dictated {
    Dictated {
        values: values.to_vec(),
        range: 1..=100,
    }
}

fn with_dice(program: &Program, values: &[i64]) -> Conversation {
    let dice = Some(&dice(values));
    launch(
        program,
        Launch {
            dice,
            ..Launch::default()
        },
    )
}

#[test]
#[ignore = "needs a JDK"]
fn every_way_of_drawing_gives_the_dictated_value() {
    let later = WAYS_SINCE_17.iter().filter(|_| jdk_version() >= 17);
    let ways = Vec::from_iter(WAYS.iter().chain(later));
    let says = String::from_iter(ways.iter().map(|(call, _)| format!("say({call});")));
    let program = running(&format!("{SHUFFLED} {says}"));
    for value in 1..=100 {
        let talk = with_dice(&program, &[value]);
        assert_eq!(
            talk.transcript().opening,
            format!("{value}\n").repeat(ways.len())
        );
        let asked = talk.draws().set.iter().map(|it| &it.asked);
        assert!(
            asked.eq(ways.iter().map(|way| &way.1)),
            "{:?}",
            talk.draws()
        );
        assert_eq!(talk.draws().unsettable, None);
    }
    let free = launch(&program, Launch::default());
    assert_eq!(free.draws().set, [], "the dice of the run before are gone");
    assert_eq!(free.finish().text(), output(&program));
}

#[test]
#[ignore = "needs a JDK"]
fn dice_come_in_order_and_change_between_turns() {
    let program = running(
        "Random dice = new Random(); Scanner in = new Scanner(System.in);
         do say(dice.nextInt(100) + \" \" + dice.nextInt(100) + \" \" + dice.nextInt(7));
         while (in.nextLine().isEmpty());
         dice.nextInt(0);",
    );
    let mut talk = with_dice(&program, &[43, 100]);
    talk.send(Input::Line(String::new())).unwrap();
    talk.dictate(&dice(&[1]));
    talk.send(Input::Line(String::new())).unwrap();
    assert_eq!(talk.transcript().text(), "42 99 6\n\n99 99 6\n\n0 0 0\n");
    let (turn, asked) = (2, Some(0..=6));
    assert_eq!(talk.draws().set.last(), Some(&Draw { turn, asked }));
    talk.send(Input::Line("an empty range".into())).unwrap();
    assert!(
        talk.transcript()
            .last_output()
            .contains("bound must be positive")
    );
}

#[test]
#[ignore = "needs a JDK"]
fn a_loop_that_draws_until_free_is_let_go() {
    let program =
        running("Random dice = new Random(); while (dice.nextInt(9) == 0) {} say(\"free\");");
    let talk = with_dice(&program, &[1]);
    assert_eq!(talk.transcript().opening, "free\n");
    assert!(talk.draws().were_let_go && talk.draws().set.len() == 100);
}

#[test]
#[ignore = "needs a JDK"]
fn randomness_that_cannot_be_set_is_named() {
    for (draw, source) in [
        (
            "new SplittableRandom().nextInt(9)",
            "new SplittableRandom()",
        ),
        ("new Random().nextGaussian()", "nextGaussian()"),
        ("UUID.randomUUID()", "UUID.randomUUID()"),
        ("System.nanoTime() % 9", "System.nanoTime()"),
        (
            "new FileInputStream(\"/dev/urandom\").read()",
            "/dev/urandom",
        ),
    ] {
        let talk = with_dice(&running(&format!("say({draw});")), &[1]);
        assert_eq!(talk.draws().unsettable.as_deref(), Some(source));
        assert_eq!(talk.draws().set, []);
    }
}

#[test]
#[ignore = "needs a JDK"]
fn only_a_seed_that_never_changes_gets_a_note() {
    for (body, is_fixed) in [
        ("new Random(42);", true),
        ("int seed = 7; new Random().setSeed(seed);", true),
        ("new Random(seed); } static long seed = 9; static {", true),
        ("new Random(System.nanoTime());", false),
        (
            "long seed = 0; seed = System.in.read(); new Random(seed);",
            false,
        ),
        (
            "for (int seed = 0; seed < 9; seed++) new Random(seed);",
            false,
        ),
    ] {
        let notes = running(body).notes().concat();
        assert_eq!(
            notes.contains("Main.java:2 gives Random a fixed seed"),
            is_fixed,
            "{body}"
        );
    }
}
