//! A program's input and output: exact turns with no flush, and pairs as through a plain pipe.

use std::process::Command;

use super::{all_pass, assignment, each};

#[test]
#[ignore = "needs c++"]
fn every_way_of_reading_gives_exact_turns() {
    let long = "x".repeat(9000);
    let lines =
        format!("> {long}\nlength 9000 More?\n>\nlength 0 More?\n> {{end of input}}\nended");
    let cases = [
        ("scanf", "> 3\n! sum\n> 4\nfirst sum 7"),
        ("unsynced", &lines),
        ("raw", "> abc\nread 4"),
        ("keys", "> 1\n> {key y}\nkey y"),
        ("file numbers.txt", "sum 11\n{file kept.txt}\n5"),
        #[cfg(target_os = "linux")]
        ("flush", "> 1\n> y\nletter y"),
        #[cfg(unix)]
        ("crash\nExit: 134", "last words"),
    ];
    let folder = assignment("reads.cpp", include_str!("programs/reads.cpp"), &[]);
    folder.write("files/numbers.txt", "5 6");
    for (number, (way, turns)) in cases.iter().enumerate() {
        let case = format!("Run: {{program}} {way}\nReady?\n{turns}");
        folder.write(&format!("testplan/{number}.txt"), case);
    }
    all_pass(folder.command(&["run"]), cases.len());
}

#[test]
#[ignore = "needs cc"]
fn pairs_print_what_a_plain_compile_and_pipe_print() {
    let program = r#"
        #include <stdio.h>
        #include <stdlib.h>
        static int runs;
        int main(void) {
            int seed = 0, next;
            printf("%d %d %d\n", ++runs, rand(), fopen("mark", "r") != NULL);
            fopen("mark", "w");
            scanf("%d\n", &seed);
            srand(seed);
            fprintf(stderr, "not compared\n");
            while ((next = getchar()) != EOF) printf("%d ", next + rand() % 100);
            exit(0);
        }"#;
    let inputs = [
        "",
        "7",
        "8\r\nab\r\n",
        "9\nno last newline",
        &"10\n".repeat(30_000)[..60_000],
    ];
    let folder = assignment("plain.c", program, &[]);
    let mut compile = Command::new("cc");
    compile.args(["model/plain.c", "-o", "plain.exe"]);
    assert!(
        compile
            .current_dir(folder.path(""))
            .status()
            .unwrap()
            .success()
    );
    for (number, input) in inputs.iter().enumerate() {
        let fresh = tempfile::tempdir().unwrap();
        let mut plain = assert_cmd::Command::new(folder.path("plain.exe"));
        let printed = plain
            .current_dir(&fresh)
            .write_stdin(*input)
            .unwrap()
            .stdout;
        folder.write(&format!("testplan/{number}.in"), input);
        folder.write(&format!("testplan/{number}.out"), printed);
    }
    all_pass(folder.command(&["run"]), inputs.len());
    folder.write("other/a.c", program.replace("srand(seed)", "srand(8)"));
    assert_eq!(
        each(&folder, "other", "verdict"),
        ["pass", "pass", "pass", "fail", "fail"]
    );
}
