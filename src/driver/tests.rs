//! The driver's limits and its ways of waiting, tried on shell scripts.

use std::process::Command;
use std::time::Duration;

use super::{Conversation, Limits, Way};
use crate::transcript::{Input, State};

const WAYS: &[Way] = &[
    #[cfg(target_os = "linux")]
    Way::Exact,
    Way::SilentTerminal,
    Way::SilentPipes,
];

const SHORT: Limits = Limits {
    time: Duration::from_millis(400),
    output: 5000,
};

fn start(way: Way, script: &str, limits: Limits) -> Conversation {
    let mut command = Command::new("sh");
    command.args(["-c", script]);
    Conversation::begin(way.start(command).unwrap(), limits).unwrap()
}

fn line(text: &str) -> Input {
    Input::Line(text.to_owned())
}

#[test]
fn typed_text_follows_its_prompt_and_both_streams_keep_their_order() {
    for &way in WAYS {
        let script = "printf 'Name? '; read a; echo out $a; echo err >&2; printf end; exit 3";
        let mut talk = start(way, script, Limits::default());
        talk.send(line("Ada")).unwrap();
        let transcript = talk.finish();
        assert_eq!(
            transcript.text(),
            "Name? Ada\nout Ada\nerr\nend\n",
            "{way:?}"
        );
        assert_eq!(transcript.state, State::Exited(3));
    }
}

#[test]
fn a_line_longer_than_a_terminal_holds_arrives_whole() {
    for &way in WAYS {
        let mut talk = start(way, "printf '? '; read a; echo ${#a}", Limits::default());
        talk.send(line(&"x".repeat(20_000))).unwrap();
        assert_eq!(talk.transcript().last_output(), "20000\n", "{way:?}");
    }
}

#[test]
fn the_end_of_input_holds_for_every_later_read() {
    for &way in WAYS {
        let mut talk = start(
            way,
            "printf '? '; read a || printf 'one:'; read a || echo two",
            Limits::default(),
        );
        talk.send(Input::End).unwrap();
        assert_eq!(talk.transcript().last_output(), "one:two\n", "{way:?}");
        assert_eq!(talk.transcript().state, State::Exited(0));
    }
}

#[test]
fn an_endless_printer_is_cut_at_the_cap() {
    for &way in WAYS {
        let limits = Limits {
            output: 5000,
            ..Limits::default()
        };
        let transcript = start(way, "while :; do echo again; done", limits).finish();
        assert_eq!(
            (transcript.state, transcript.opening.len()),
            (State::Flooded, 5000),
            "{way:?}"
        );
    }
}

#[test]
fn a_silent_hang_is_not_taken_for_waiting() {
    for &way in WAYS {
        let transcript = start(way, "echo You win; sleep 60", SHORT).finish();
        assert_eq!(transcript.state, State::TimedOut, "{way:?}");
    }
}

#[test]
fn a_wrong_guess_is_an_error_and_not_a_turn() {
    for way in [Way::SilentTerminal, Way::SilentPipes] {
        let mut talk = start(way, "printf 'Name? '; sleep 1", Limits::default());
        let sent = talk.send(line("Ada"));
        // On a very busy machine the script may be over before the guess is made.
        assert!(
            sent.is_err() || talk.transcript().turns.is_empty(),
            "{way:?}"
        );
    }
}

#[test]
fn split_characters_stray_bytes_and_colours_read_as_a_person_sees_them() {
    let split = r"printf 'mis\303'; sleep 0.05; printf '\250re \033[1mA\033[0m\tB\r\n'";
    let stray = r"printf 'mis\350re A\tB\n'";
    for &way in WAYS {
        for script in [split, stray] {
            let opening = start(way, script, Limits::default()).finish().opening;
            assert_eq!(opening, "misère A\tB\n", "{way:?}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn no_descendant_outlives_the_conversation() {
    let script = "(trap '' HUP TERM; exec sleep 60) & echo $!; (setsid sleep 60 & echo $!); \
                  setsid env -i sleep 60 & echo $!; printf '? '; read a";
    for &way in WAYS {
        let mut talk = start(way, script, Limits::default());
        talk.send(line("")).unwrap();
        let transcript = talk.finish();
        assert_eq!(transcript.state, State::Exited(0), "{way:?}");
        let children: Vec<u32> = transcript.opening.lines().flat_map(str::parse).collect();
        assert_eq!(children.len(), 3);
        for child in children {
            assert!(
                !std::fs::exists(format!("/proc/{child}")).unwrap(),
                "{way:?}"
            );
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_read_of_something_else_is_not_waiting() {
    let script = "(sleep 0.1; echo late) | cat; printf '? '; read a";
    assert_eq!(
        start(Way::Exact, script, Limits::default())
            .finish()
            .opening,
        "late\n? "
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_prompt_on_its_way_through_another_process_is_awaited() {
    let slow_relay = "read line; i=0; while [ $i -lt 15000 ]; do i=$((i+1)); done; echo $line";
    let after_a_slow_start = format!("sleep 1.1; (echo Name?; read a) | ({slow_relay})");
    let from_the_reader_itself = format!(
        "pipe=$(mktemp -u); mkfifo $pipe; ({slow_relay}) < $pipe & \
         exec 3> $pipe; rm $pipe; echo Name? >&3; read a"
    );
    for script in [after_a_slow_start, from_the_reader_itself] {
        let transcript = start(Way::Exact, &script, Limits::default()).finish();
        assert_eq!(transcript.opening, "Name?\n", "{script}");
    }
}
