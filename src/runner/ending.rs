//! The end of a case's conversation: whether it is the one that the case expects.

use super::english::{self, when};
use super::outcome::Finding;
use crate::driver::{Conversation, Limits};
use crate::plan::{Case, Exit};
use crate::text::excerpt;
use crate::transcript::{Input, State, Transcript};

/// How much of an endless answer is kept, so that many such cases still fit in memory.
const FLOOD_KEPT: usize = 8 << 10;

pub(super) fn wrong_ending(
    case: &Case,
    transcript: &Transcript,
    limits: Limits,
) -> Option<Finding> {
    const READ_ON: &str = "Read the last lines of the conversation for the cause.";
    let found = |what: &str, on_program: &str, on_case: &str| {
        let what = format!("the program {what} {}", when(transcript));
        Some(Finding::new(what, on_program, on_case))
    };
    match (transcript.state, case.required_exit()) {
        (State::Waiting | State::Unrecorded | State::Exited(0), None) => None,
        (State::Exited(code), Some(Exit::Code(wanted))) if code == wanted => None,
        // Shells report a signal in this way.
        (State::Killed(signal), Some(Exit::Code(wanted))) if wanted == 128 + signal => None,
        (State::Exited(code), _) if is_windows_crash(code) => {
            found(&format!("crashed with code {code:#X}"), READ_ON, "")
        }
        (State::Exited(code), _)
            if case
                .exit
                .or(case.usual_exit)
                .is_some_and(|it| it.allows(code)) =>
        {
            None
        }
        (State::Waiting | State::Unrecorded, Some(wanted)) => found(
            &format!(
                "should {}, but it waits for more input",
                english::exit(wanted)
            ),
            "",
            "Add the lines that it waits for, or remove the Exit line.",
        ),
        (State::Exited(code), Some(Exit::Code(wanted))) => found(
            &format!("ended with exit code {code} instead of {wanted}"),
            READ_ON,
            "",
        ),
        (State::Exited(code), Some(Exit::Any | Exit::Error)) => found(
            &format!("reported no error: it ended with exit code {code}"),
            "Make it end with another exit code there, such as 1.",
            "",
        ),
        (State::Exited(code), None) if case.pair.is_some() => found(
            &format!("stopped with exit code {code}"),
            "Make it end with exit code 0.",
            "If the code does not matter, assignment.toml needs: exit = \"any\"",
        ),
        (State::Exited(code), None) => found(
            &format!("stopped with exit code {code}"),
            READ_ON,
            &format!("If that is right, put \"Exit: {code}\" at the top of the case."),
        ),
        (State::Killed(signal), _) => found(&format!("crashed with signal {signal}"), READ_ON, ""),
        (State::TimedOut, _) => found(
            &format!(
                "timed out: it neither asked nor ended within {} s",
                limits.time.as_secs_f64()
            ),
            "Look for an endless loop.",
            "If it is only slow, give it longer with a Timeout line at the top of the case.",
        ),
        (State::Flooded, _) => found(
            &format!(
                "printed more than the limit of {} KB of output",
                limits.output >> 10
            ),
            "Look for an endless loop that prints.",
            "",
        ),
    }
}

/// Adds to a wrong `ending` what the program's language knows of its cause.
pub(super) fn explained(mut ending: Finding, talk: &Conversation) -> Finding {
    let Some(cause) = talk.explanation() else {
        return ending;
    };
    ending.problem.what += &match cause.file.as_ref().zip(cause.line.as_ref()) {
        Some((file, line)) => {
            let (file, code) = (file.display(), excerpt::shortened(line.text.trim(), 200));
            format!("\n  {file}:{}: {}\n    {code}", line.number, cause.what)
        }
        None => format!("\n  {}", cause.what),
    };
    // A program may be only slow, or may rightly fail with no input left. The usual advice says so.
    let transcript = talk.transcript();
    let has_no_input = (transcript.turns.last()).is_some_and(|turn| turn.input == Input::End);
    if transcript.state != State::TimedOut && !has_no_input {
        ending.problem.next.clone_from(&cause.next);
    }
    ending.telling_student(&cause.next)
}

/// Windows has no signals, and gives a crashed program a code such as 0xC0000005.
fn is_windows_crash(code: i32) -> bool {
    code.cast_unsigned() >> 28 == 0xC
}

/// Whether the program was stopped in the middle of its answer, which explains any missing text.
pub(super) fn is_cut_short(state: State) -> bool {
    matches!(state, State::TimedOut | State::Flooded | State::Killed(_))
}

pub(super) fn tidy_end(transcript: &mut Transcript) {
    end_the_last_prompt_once(transcript);
    if transcript.state == State::Flooded {
        shorten_flood(transcript);
    }
}

/// A transcript starts a new line at the end of the input. A program that does so itself must not
/// gain a blank line that no console shows.
fn end_the_last_prompt_once(transcript: &mut Transcript) {
    let Some((last, earlier)) = transcript.turns.split_last_mut() else {
        return;
    };
    let before = earlier
        .last()
        .map_or(&transcript.opening, |turn| &turn.output);
    if last.input == Input::End
        && last.output.starts_with('\n')
        && !before.is_empty()
        && !before.ends_with('\n')
    {
        last.output.remove(0);
    }
}

fn shorten_flood(transcript: &mut Transcript) {
    let output = transcript.last_output_mut();
    *output = excerpt::start(output, FLOOD_KEPT).to_owned();
}
