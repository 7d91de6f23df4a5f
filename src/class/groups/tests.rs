use super::ModelWords;
use super::difference::Difference;
use crate::runner::Mismatch;
use crate::transcript::{Input, Transcript, Turn};

/// A model that gives these answers to its pairs.
fn model(answers: &[&str]) -> ModelWords {
    let transcript = |answer: &&str| Transcript {
        opening: (*answer).to_owned(),
        ..Transcript::default()
    };
    ModelWords::of(&Vec::from_iter(answers.iter().map(transcript)))
}

fn difference(model: &ModelWords, expected: &str, printed: &str) -> Difference {
    let mismatch = Mismatch {
        expected: expected.to_owned(),
        printed: printed.to_owned(),
    };
    Difference::of(&[mismatch], model).unwrap()
}

const NUMBERS: [&str; 2] = ["7", "-12"];
const YEARS: [&str; 2] = ["Leap Year", "Not Leap Year"];
const PLACES: [&str; 3] = [
    "Point (1, 2) is inside the circle",
    "Point (3, 4) is on the circle",
    "Point (9, 9) is outside the circle",
];
const LABELS: [&str; 2] = ["Min: 1\nMax: 7.50", "Min: 2\nMax: 1234.50"];

#[test]
fn a_rewording_is_one_group_whatever_the_cases_answer() {
    for (answers, printed) in [
        (
            &NUMBERS[..],
            &["The largest is 7", "The largest is -12"][..],
        ),
        (
            &NUMBERS,
            &[
                "Enter three numbers: max=7.0",
                "Enter three numbers: max=-12.0",
            ],
        ),
        (&YEARS, &["It's a leap year!", "It isn't a leap year!"]),
        (&YEARS, &["LEAP YEAR", "NOT LEAP YEAR"]),
        (&YEARS, &["Result: leap year", "Result: not a leap year"]),
        (&PLACES, &["(1,2): inside", "(3,4): on", "(9,9): outside"]),
        (
            &LABELS,
            &["smallest 1, largest $7.5", "smallest 2, largest $1,234.5"],
        ),
    ] {
        let model = model(answers);
        let found = Vec::from_iter(
            answers
                .iter()
                .zip(printed)
                .map(|(it, printed)| difference(&model, it, printed)),
        );
        assert!(
            found
                .iter()
                .all(|it| it.same_values && it.id() == found[0].id()),
            "{printed:?}: {found:?}"
        );
    }
}

#[test]
fn a_wrong_answer_never_has_the_same_values() {
    let guesses = ["42 is too low\n60 is too high"];
    for (answers, expected, printed) in [
        (&NUMBERS[..], "7", "The largest is 5"),
        (&NUMBERS, "7", "The largest is -7"),
        (&NUMBERS, "7", "The largest is .7"),
        (&NUMBERS, "7", "The largest is 7,000"),
        (&NUMBERS, "-12", "The largest is 12"),
        (&NUMBERS, "7", "The largest of 3 7 5 is 7"),
        (&NUMBERS, "7", "The largest is 7\nThe largest is 7"),
        (&NUMBERS, "7", "The largest is not 7"),
        (&NUMBERS, "7", ""),
        (&NUMBERS, "90071992547409931", "It is 90071992547409932"),
        (&YEARS, "Leap Year", "It is not a leap year"),
        (&YEARS, "Leap Year", "Leap year: false"),
        (&YEARS, "Leap Year", "Non-leap year"),
        (&YEARS, "Leap Year", "Common year"),
        (&YEARS, "Not Leap Year", "It is a leap year"),
        (&YEARS, "Not Leap Year", "Not Leap YearLeap Year"),
        (&YEARS, "Not Leap Year", "not leap yearleap year"),
        (
            &PLACES,
            PLACES[1],
            "Point (3, 4) is inside the circle\non the circle",
        ),
        (&PLACES, PLACES[1], "Point (3, 4) is within the circle"),
        (&LABELS, LABELS[0], "Max: 1\nMin: 7.50"),
        (
            &LABELS,
            LABELS[0],
            "The largest is 1 and the smallest is 7.5",
        ),
        (&LABELS, LABELS[0], "Top: 1\nBottom: 7.5"),
        (&["Max: 7"], "Max: 7", "The smallest is 7"),
        (&["A", "B"], "B", "Grade: A B"),
        (&["A", "B"], "A", "Grade: F"),
        (&["3 < 5", "5 > 3"], "3 < 5", "3 > 5"),
        (&["17 is valid"], "17 is valid", "17 is unvalid"),
        (&guesses, "42 is too low", "42 is too high"),
        (&["**\n*", "*"], "**\n*", "*\n**"),
    ] {
        assert!(
            !difference(&model(answers), expected, printed).same_values,
            "{printed}"
        );
    }
}

#[test]
fn a_right_and_a_wrong_answer_in_the_same_words_are_two_groups() {
    let id = |printed| difference(&model(&NUMBERS), "7", printed).id();
    assert_ne!(
        id("The largest of 3 7 5 is 7"),
        id("The largest of 3 7 5 is 5")
    );
    assert_ne!(id("The largest is 7"), id("The largest is 5"));
    let labelled = |printed| difference(&model(&LABELS), LABELS[0], printed).id();
    assert_ne!(labelled("Top 1 Bottom 7.5"), labelled("Bottom 1 Top 7.5"));
    // A decision names a group by its id, in this release and in later ones.
    assert_eq!(id("The largest is 7"), "c762d5cc");
}

#[test]
fn the_models_menu_is_no_part_of_an_answer() {
    let turn = |output: &str| Turn {
        input: Input::Line("1".to_owned()),
        output: output.to_owned(),
    };
    let menu = "1. Deposit\n2. Quit\nChoice: ";
    let turns = vec![turn(&format!("Balance: 50\n{menu}")), turn("Bye\n")];
    let model = ModelWords::of(&[Transcript {
        opening: menu.to_owned(),
        turns,
        ..Transcript::default()
    }]);
    assert!(
        difference(
            &model,
            "Balance: 50",
            &format!("You now have $50.00\n{menu}")
        )
        .same_values
    );
    assert!(
        !difference(
            &model,
            "Balance: 50",
            &format!("You now have $5.00\n{menu}")
        )
        .same_values
    );
}
