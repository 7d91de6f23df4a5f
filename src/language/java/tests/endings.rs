//! A crash or a hang is explained, at the student's own line.

use std::time::Duration;

use super::*;
use crate::transcript::Input;

/// Runs `body` on the line `x`, and gives the last output and the explanation with its line.
fn ending(body: &str) -> (String, String) {
    let limits = Limits {
        time: Duration::from_secs_f64(if body.contains("while") { 0.5 } else { 10.0 }),
        ..Limits::default()
    };
    let mut talk = running(body).start(0, limits).unwrap();
    talk.send(Input::Line("x".into())).unwrap();
    let explanation = talk.explanation().unwrap().to_string();
    (talk.transcript().last_output().to_owned(), explanation)
}

#[test]
#[ignore = "needs a JDK"]
fn a_stack_overflow_shows_its_name_and_a_few_frames() {
    let (printed, why) = ending("a(); }\nstatic void a() { b(); }\nstatic void b() { a();");
    let cycle = "\tat Main.a(Main.java:3)\n\tat Main.b(Main.java:4)\n".repeat(4);
    let name = "Exception in thread \"main\" java.lang.StackOverflowError";
    assert_eq!(
        printed,
        format!("{name}\n{cycle}\t... and at least 1016 more calls\n")
    );
    assert!(
        why.starts_with("Main.java:3: the program crashed with StackOverflowError"),
        "{why}"
    );
}

#[test]
#[ignore = "needs a JDK"]
fn a_closed_scanner_is_blamed_only_if_input_is_read_after_it() {
    let close = "Scanner first = new Scanner(System.in); first.next();\nfirst.close();\n";
    let (_, why) = ending(&format!("{close}new Scanner(System.in).next();"));
    assert!(
        why.starts_with("Main.java:3: closing a Scanner or a reader closed System.in"),
        "{why}"
    );
    let (_, why) = ending(&format!("{close}List.of().iterator().next();"));
    assert!(
        why.starts_with("Main.java:4: the program crashed with NoSuchElement"),
        "{why}"
    );
}

#[test]
#[ignore = "needs a JDK"]
fn a_hang_names_the_loop_that_does_not_end() {
    let (_, why) = ending(
        "while (System.in.read() > 0) {
           int pick = 0;
           while (pick < 2) {
             pick = draw();
           }
         } }
         static int draw() {
           return new Random().nextInt(2);",
    );
    assert!(
        why.starts_with("Main.java:4: the program was still going round this loop"),
        "{why}"
    );
    let (_, why) = ending("say(\"for a while\");\nThread.currentThread().join();");
    assert!(
        why.starts_with("Main.java:3: the program was still at this line"),
        "{why}"
    );
}
