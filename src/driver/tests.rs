//! The driver's limits and its ways of waiting, tried on shell scripts.

use std::process::Command;
use std::time::Duration;

use super::{Conversation, Limits, Transport};
use crate::transcript::{Input, State};

const TRANSPORTS: &[Transport] = &[
    #[cfg(target_os = "linux")]
    Transport::Exact,
    Transport::SilentTerminal,
    Transport::SilentPipes,
];

const SHORT: Limits = Limits {
    time: Duration::from_millis(400),
    output: 5000,
};

fn start(transport: Transport, script: &str, limits: Limits) -> Conversation {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", script]);
    Conversation::begin(transport.start(command, None).unwrap(), limits).unwrap()
}

fn line(text: &str) -> Input {
    Input::Line(text.to_owned())
}

#[test]
fn typed_text_follows_its_prompt_and_both_streams_keep_their_order() {
    for &transport in TRANSPORTS {
        let script = "printf 'Name? '; read a; echo out $a; echo err >&2; printf end; exit 3";
        let mut talk = start(transport, script, Limits::default());
        talk.send(line("Ada")).unwrap();
        let transcript = talk.finish();
        assert_eq!(
            transcript.text(),
            "Name? Ada\nout Ada\nerr\nend\n",
            "{transport:?}"
        );
        assert_eq!(transcript.state, State::Exited(3));
    }
}

#[test]
fn a_line_longer_than_a_terminal_holds_arrives_whole() {
    for &transport in TRANSPORTS {
        let mut talk = start(
            transport,
            "printf '? '; read a; echo ${#a}",
            Limits::default(),
        );
        talk.send(line(&"x".repeat(20_000))).unwrap();
        assert_eq!(talk.transcript().last_output(), "20000\n", "{transport:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_never_seems_to_wait_in_the_middle_of_a_long_line() {
    let mut talk = start(
        Transport::Exact,
        "exec sed -u 's/.*/got it/'",
        Limits::default(),
    );
    for _ in 0..20 {
        talk.send(line(&"x".repeat(9_000))).unwrap();
        assert_eq!(talk.transcript().last_output(), "got it\n");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_terminal_has_a_size_and_is_the_programs_own() {
    let script = "stty size; printf 'Password: ' > /dev/tty; read a < /dev/tty; echo got $a";
    let mut talk = start(Transport::Exact, script, Limits::default());
    talk.send(line("swordfish")).unwrap();
    let text = talk.finish().text();
    assert_eq!(text, "24 80\nPassword: swordfish\ngot swordfish\n");
}

#[test]
fn a_key_comes_with_no_enter_after_it() {
    let script = "stty -icanon min 1; for n in 1 2; do printf 'Key: '; \
                  echo $(dd bs=1 count=1 2> /dev/null | od -An -tu1); done";
    for &transport in &TRANSPORTS[..TRANSPORTS.len() - 1] {
        let mut talk = start(transport, script, Limits::default());
        for key in ["a", "b"] {
            talk.send(Input::Key(key.to_owned())).unwrap();
        }
        assert_eq!(
            talk.finish().text(),
            "Key: a\n97\nKey: b\n98\n",
            "{transport:?}"
        );
    }
}

#[test]
fn the_end_of_input_holds_for_every_later_read() {
    for &transport in TRANSPORTS {
        let mut talk = start(
            transport,
            "printf '? '; read a || printf 'one:'; read a || echo two",
            Limits::default(),
        );
        talk.send(Input::End).unwrap();
        assert_eq!(
            talk.transcript().last_output(),
            "one:two\n",
            "{transport:?}"
        );
        assert_eq!(talk.transcript().state, State::Exited(0));
    }
}

#[test]
fn a_whole_input_arrives_exactly_and_errors_stay_apart() {
    let input = "é\x04\n".repeat(50_000) + "no last newline";
    let mut command = Command::new("/bin/sh");
    command.args(["-c", "echo oh >&2; cat; sleep 60 & exit 3"]);
    let session = Transport::SilentPipes.start(command, Some(input.as_bytes()));
    let mut session = session.unwrap();
    let reply = session.exchange(None, Limits::default()).unwrap();
    assert!(reply.bytes == input.as_bytes());
    assert_eq!(reply.state, State::Exited(3));
    assert_eq!(session.error_output(), b"oh\n");
}

#[test]
fn an_endless_printer_is_cut_at_the_cap() {
    for &transport in TRANSPORTS {
        let limits = Limits {
            output: 5000,
            ..Limits::default()
        };
        let transcript = start(transport, "while :; do echo again; done", limits).finish();
        assert_eq!(
            (transcript.state, transcript.opening.len()),
            (State::Flooded, 5000),
            "{transport:?}"
        );
    }
}

#[test]
fn a_silent_hang_is_not_taken_for_waiting() {
    for &transport in TRANSPORTS {
        let transcript = start(transport, "echo You win; sleep 60", SHORT).finish();
        assert_eq!(transcript.state, State::TimedOut, "{transport:?}");
    }
}

#[test]
fn a_wrong_guess_is_an_error_and_not_a_turn() {
    for transport in [Transport::SilentTerminal, Transport::SilentPipes] {
        let mut talk = start(transport, "printf 'Name? '; sleep 1", Limits::default());
        let sent = talk.send(line("Ada"));
        // On a very busy machine the script may be over before the guess is made.
        assert!(
            sent.is_err() || talk.transcript().turns.is_empty(),
            "{transport:?}"
        );
    }
}

#[test]
fn split_characters_stray_bytes_and_colours_read_as_a_person_sees_them() {
    let split = r"printf 'mis\303'; sleep 0.05; printf '\250re \033[1mA\033[0m\tB\r\n'";
    let stray = r"printf 'mis\350re A\tB\n'";
    for &transport in TRANSPORTS {
        for script in [split, stray] {
            let opening = start(transport, script, Limits::default()).finish().opening;
            assert_eq!(opening, "misère A\tB\n", "{transport:?}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn no_descendant_outlives_the_conversation() {
    let script = "(trap '' HUP TERM; exec sleep 60) & echo $!; (setsid sleep 60 & echo $!); \
                  setsid env -i sleep 60 & echo $!; printf '? '; read a";
    for &transport in TRANSPORTS {
        let mut talk = start(transport, script, Limits::default());
        talk.send(line("")).unwrap();
        let transcript = talk.finish();
        assert_eq!(transcript.state, State::Exited(0), "{transport:?}");
        let children: Vec<u32> = transcript.opening.lines().flat_map(str::parse).collect();
        assert_eq!(children.len(), 3);
        for child in children {
            assert!(
                !std::fs::exists(format!("/proc/{child}")).unwrap(),
                "{transport:?}"
            );
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_read_of_something_else_is_not_waiting() {
    let script = "(sleep 0.1; echo late) | cat; printf '? '; read a";
    assert_eq!(
        start(Transport::Exact, script, Limits::default())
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
        let transcript = start(Transport::Exact, &script, Limits::default()).finish();
        assert_eq!(transcript.opening, "Name?\n", "{script}");
    }
}
