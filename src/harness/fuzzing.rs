//! The ways in for the fuzz targets in fuzz/. Only `cargo fuzz` compiles this module.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use crate::assignment::{Assignment, Rubric};
use crate::class::{Roster, Store};
use crate::language::Language;
use crate::nim::{NimReferee, referee};
use crate::plan::{Case, Plan, Settings};
use crate::recording::Sample;
use crate::referee::{Referee, Verdict};
use crate::transcript::{Input, State, Transcript, Turn};
use crate::{class, text};

/// A case or a plan.toml is read or refused, and a refusal names the file.
pub fn case(bytes: &[u8]) {
    let (text, file) = (text::decode(bytes), Path::new("fuzz"));
    let refusals = [
        Case::parse(&text, file, &crate::nim::assignment().defaults).err(),
        Settings::parse(&text, file).err(),
    ];
    assert!(
        refusals
            .iter()
            .flatten()
            .all(|problem| problem.file.is_some())
    );
}

/// Any text can be judged, as a pasted game and as a driven one whose inputs stand between `$`s.
pub fn transcript(bytes: &[u8]) {
    let text = text::decode(bytes);
    let mut pieces = text.split('$');
    let mut driven = Transcript {
        opening: pieces.next().unwrap_or_default().to_owned(),
        ..Transcript::default()
    };
    while let (Some(typed), Some(output)) = (pieces.next(), pieces.next()) {
        driven.turns.push(Turn {
            input: Input::Line(typed.replace('\n', "")),
            output: output.to_owned(),
        });
    }
    driven.state = [
        State::Waiting,
        State::Exited(0),
        State::TimedOut,
        State::Flooded,
    ][text.len() % 4];
    for checked in [
        referee::verify_pasted(&text),
        NimReferee.verify(&driven, &[]),
    ] {
        for ruling in checked.rulings {
            assert!(ruling.verdict != Verdict::Fail || ruling.proof.is_some());
        }
    }
}

/// What a download's name is said to begin with is really its beginning.
pub fn download_name(bytes: &[u8]) {
    let path = String::from_utf8_lossy(bytes);
    assert!(class::Label::parse(&path).is_none_or(|label| path.starts_with(&label.prefix)));
}

/// An assignment.toml gives a rubric or is refused, and a refusal names the file.
pub fn assignment(bytes: &[u8]) {
    let read = Assignment::parse(
        &text::decode(bytes),
        Path::new("fuzz"),
        Some(Language::Java),
    );
    let rubric = read.and_then(|it| {
        drop(it.settings_table());
        Rubric::of(&it, &Plan::default())
    });
    assert!(rubric.err().is_none_or(|problem| problem.file.is_some()));
}

/// Any file can be read or refused as a gradebook, as decisions.csv and as a handout's sample run.
pub fn sheet_or_sample(bytes: &[u8]) {
    static NIM: LazyLock<Assignment> = LazyLock::new(crate::nim::assignment);
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let store = Store::open(folder.path()).expect("the folder is new");
    let file = store.path(class::DECISIONS);
    fs::write(&file, bytes).expect("the folder can be written");
    let rubric = Rubric::of(&NIM, &Plan::default()).expect("the built-in rubric is valid");
    let refusals = [
        Roster::read(&file, None, &NIM.submission, &NIM.title).err(),
        class::check_decisions(&store, &rubric, &[], []).err(),
        Sample::read(&file).err(),
    ];
    assert!(
        refusals
            .iter()
            .flatten()
            .all(|problem| problem.file.is_some())
    );
}
