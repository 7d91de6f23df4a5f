//! A game in a shared JVM is the game that a fresh JVM gives, whatever the games before it did.

use std::collections::BTreeSet;
use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::common::{Folder, json};
use crate::{Test, jdk_tool};

const TAME: &str = include_str!("probes/Tame.java");
const WILD: &str = include_str!("probes/Wild.java");

pub fn tests() -> Vec<Test> {
    vec![
        Test::new(
            "shared_and_fresh_jvms_give_the_same_games",
            shared_and_fresh_jvms_give_the_same_games,
        )
        .slow(),
        Test::new(
            "games_are_those_of_plain_java",
            games_are_those_of_plain_java,
        )
        .slow(),
        Test::new(
            "threads_and_files_stay_in_their_game",
            threads_and_files_stay_in_their_game,
        ),
        Test::new("a_jvm_is_retired_unnoticed", a_jvm_is_retired_unnoticed).slow(),
    ]
}

/// A case, and the words that it must fail with. It must pass if there are none.
pub type Scene<'a> = (&'a str, &'a str);

/// Plays the scenes in order on the program in `game/`, and returns their transcripts.
pub fn play(folder: &Folder, scenes: &[Scene], environment: &[(&str, &str)]) -> Vec<String> {
    for (index, (case, _)) in scenes.iter().enumerate() {
        folder.write(&format!("testplan/{index:04}.txt"), case);
    }
    let mut command = folder.command(&["run", "--program", "game", "--json", "--jobs", "1"]);
    let report = json(&command.envs(environment.iter().copied()).assert());
    let cases = report["cases"].as_array().unwrap();
    assert_eq!(cases.len(), scenes.len(), "{report:#}");
    let judge = |(case, (_, failure)): (&Value, &Scene)| {
        let verdict = if failure.is_empty() { "pass" } else { "fail" };
        assert!(
            case["verdict"] == verdict && case["reasons"].to_string().contains(failure),
            "{case:#}"
        );
        case["transcript"].as_str().unwrap().to_owned()
    };
    cases.iter().zip(scenes).map(judge).collect()
}

const FOLDER: Scene = ("misère, game 1\n> folder\nwork", "");
const DICE: Scene = ("> dice\nfair", "");

/// Scenes that plain `java` can play too, since they type one line and then end.
const PLAIN: [Scene; 8] = [
    ("Exit: 3\n> exit\n! finally", ""),
    ("Exit: 4\n> runtime-exit", ""),
    ("Exit: 5\n> halt", ""),
    ("Exit: 1\n> close-in\nNoSuchElementException", ""),
    ("> close-out\nseen\n! unseen", ""),
    ("> swap-streams\ncanned", ""),
    (
        "Exit: 1\n> throw\nException in thread \"main\"\nat Tame.main(Tame.java:\nCaused by\n! Launcher\n! reflect",
        "",
    ),
    (
        "> trace\nat Tame.main(Tame.java:\n! Launcher\n! reflect",
        "",
    ),
];

fn shared_and_fresh_jvms_give_the_same_games() {
    let others = [
        ("> stubborn\n> one\ngot one", ""),
        ("> poll\n> two\ngot two", ""),
        ("> console\n1?\n> three\ngot three", ""),
        ("Timeout: 1\n> pause\nawake", ""),
        DICE,
        FOLDER,
        ("> sleep", "timed out"),
        ("Timeout: 0.1\n> loop\nso far", "timed out"),
        ("> print", "printed more"),
        ("Exit: 1\n> {end of input}\nNoSuchElementException", ""),
    ];
    let scenes = [&[FOLDER, DICE], &PLAIN[..], &others].concat();
    let folder = Folder::new();
    folder.write("game/Tame.java", TAME);
    let mut shared = play(&folder, &scenes, &[("TESTPLAN_JVM", "")]);
    let mut fresh = play(&folder, &scenes, &[("TESTPLAN_JVM", "fresh")]);

    let again = scenes.iter().rposition(|&scene| scene == FOLDER).unwrap();
    assert_eq!(
        shared[again - 1],
        shared[1],
        "the same seed gives the same dice"
    );
    let rolls: Vec<&str> = shared[1].lines().collect();
    assert_eq!(
        rolls.iter().collect::<BTreeSet<_>>().len(),
        rolls.len(),
        "{rolls:#?}"
    );
    assert_eq!(
        shared.remove(again),
        shared.remove(0),
        "these games shared a JVM"
    );
    assert_ne!(fresh.remove(again), fresh.remove(0), "these games did not");
    assert_eq!(shared, fresh);
}

fn games_are_those_of_plain_java() {
    let folder = Folder::new();
    folder.write("game/Tame.java", TAME);
    let ours = play(&folder, &PLAIN, &[]);
    let tool = |name| {
        let mut command = Command::new(jdk_tool(name).unwrap());
        command
            .current_dir(folder.path("game"))
            .env_remove("JAVA_TOOL_OPTIONS");
        command
    };
    assert!(
        tool("javac")
            .args(["-encoding", "UTF-8", "Tame.java"])
            .status()
            .unwrap()
            .success()
    );
    for (ours, (case, _)) in ours.iter().zip(PLAIN) {
        let scene = case
            .lines()
            .find_map(|line| line.strip_prefix("> "))
            .unwrap();
        let mut java = tool("java");
        java.args(["-cp", ".", "Tame"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped());
        let mut java = java.spawn().unwrap();
        writeln!(java.stdin.take().unwrap(), "{scene}").unwrap();
        let errors = String::from_utf8(java.wait_with_output().unwrap().stderr).unwrap();
        assert_eq!(
            *ours,
            format!("misère, game 1\n{scene}\n{}", errors.replace('\r', ""))
        );
    }
}

fn threads_and_files_stay_in_their_game() {
    let folder = Folder::new();
    folder
        .write("game/src/Wild.java", WILD)
        .write("game/rules.txt", "take the last and lose");
    let leave = ("> leave\nnull false", "");
    let scenes = [
        leave,
        leave,
        ("> thread\n> still here\nafter main still here", ""),
        ("Timeout: 0.1\n> deadlock", "timed out"),
        ("> data\ntake the last and lose", ""),
    ];
    play(&folder, &scenes, &[]);
}

fn a_jvm_is_retired_unnoticed() {
    let folder = Folder::new();
    folder.write("game/Tame.java", TAME);
    let folders: BTreeSet<String> = play(&folder, &[FOLDER; 300], &[]).into_iter().collect();
    assert_eq!(folders.len(), 2);
}
