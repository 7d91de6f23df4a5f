//! Samples as handouts print them, against small programs that run inside the test.

use std::path::Path;

use super::Sample;
use crate::driver::{Conversation, Limits, Reply, Session};
use crate::problem::Problem;
use crate::transcript::{Input, State};

/// Gives the answer to the inputs so far, and whether the program then ends.
type Script = fn(&[Option<String>]) -> (String, bool);

struct Scripted(Script, Vec<Option<String>>);

impl Session for Scripted {
    fn exchange(&mut self, input: Option<&Input>, _: Limits) -> Result<Reply, Problem> {
        self.1.extend(input.map(|input| match input {
            Input::Line(line) => Some(line.clone()),
            _ => None,
        }));
        let (output, ends) = self.0(&self.1);
        Ok(Reply {
            bytes: output.into_bytes(),
            state: if ends {
                State::Exited(0)
            } else {
                State::Waiting
            },
        })
    }
}

/// What was typed, with `|` between the lines and `END` for the end of the input.
fn typed(script: Script, sample: &str) -> Result<String, Problem> {
    let start = |_| Conversation::begin(Box::new(Scripted(script, Vec::new())), Limits::default());
    let followed = Sample::parse(sample, Path::new("sample.txt"))?.follow(&start, 1)?;
    let inputs = followed
        .transcript
        .turns
        .into_iter()
        .map(|turn| match turn.input {
            Input::Line(line) => line,
            _ => "END".to_owned(),
        });
    Ok(inputs.collect::<Vec<_>>().join("|"))
}

/// Takes marks until an empty line.
fn counts(inputs: &[Option<String>]) -> (String, bool) {
    match inputs.last() {
        None => ("It's marks\nMark: ".to_owned(), false),
        Some(Some(mark)) if !mark.is_empty() => ("Mark: ".to_owned(), false),
        _ => (format!("{} marks\n", inputs.len() - 1), true),
    }
}

/// Asks nothing, and answers at the end of the input.
fn silent(inputs: &[Option<String>]) -> (String, bool) {
    match inputs.last() {
        Some(None) => (format!("Lines: {}\nBye\n", inputs.len() - 1), true),
        _ => (String::new(), false),
    }
}

#[test]
fn typed_text_is_found_however_the_handout_lays_it_out() {
    for sample in [
        "It's marks\nMark: 7\nMark: 80\nMark:\n2 marks\n",
        "Sample run 1\n\n  It’s\u{a0}marks\n\n  Mark:\t7\n\n  Mark: 80 \n\n  Mark: \n\n  2 marks",
        "$ python3 marks.py\nIt's marks\nMark:\n7\nMark:\n80\nMark:\n2 marks\n$ ",
        "C:\\Lab 1> java Marks\nIt's marks\nMark: 7\nMark: 80\nMark:\n2 marks\nBUILD SUCCESSFUL",
    ] {
        assert_eq!(typed(counts, sample).unwrap(), "7|80|", "{sample}");
    }
    assert_eq!(typed(counts, "It's marks\nMark: 7\nMark:").unwrap(), "7");
}

#[test]
fn the_end_of_the_input_is_found_shown_or_not() {
    for sample in ["a\nb c\nLines: 2\nBye\n", "a\nb c\n^D\nLines: 2\nBye\n"] {
        assert_eq!(typed(silent, sample).unwrap(), "a|b c|END");
    }
}

#[test]
fn a_sample_that_the_program_does_not_give_is_refused_at_its_line() {
    for (sample, line, said) in [
        (
            "It's marks\nMark: 7\nMark:\n2 marks\n",
            4,
            "prints \"1 marks\"",
        ),
        ("It's marks\nGrade: 7\n", 2, "prints \"Mark:\""),
        (
            "It's marks\nMark:\n0 marks\nIt's marks\nMark: 1\nMark:\n1 marks",
            4,
            "only one run",
        ),
    ] {
        let problem = typed(counts, sample).unwrap_err();
        assert!(problem.what.contains(said), "{problem}");
        assert_eq!(problem.line.unwrap().number, line);
    }
}

#[test]
fn arguments_come_from_the_command_that_the_sample_shows() {
    for (first, arguments) in [
        ("$ make caesar\n$ ./caesar 13 'a b'", "13|a b"),
        ("ada@lab:~/1$ python3 caesar.py 13 < in.txt", "13"),
        ("PS C:\\Lab> java Caesar 13", "13"),
        ("Save 10% on all", ""),
        ("$ 5 is due", ""),
    ] {
        let sample = Sample::parse(&format!("{first}\nText: "), Path::new("a")).unwrap();
        assert_eq!(sample.arguments.join("|"), arguments);
    }
}
