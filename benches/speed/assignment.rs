//! A class on 20 cases in C, Python or Java, against building each submission and piping each
//! input into a fresh process, one after the other.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::classes::rows;
use crate::measure::{STUDENTS, peak_memory, report, scaled_seconds, seconds, succeed, testplan};

const CASES: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    C,
    Python,
    Java,
}

/// The largest of three numbers. Every submission differs, and every fifth is wrong if all are negative.
fn source(language: Language, student: usize) -> (&'static str, String) {
    let start = if student % 5 == 4 {
        0
    } else {
        -1000 - student as i64
    };
    let it = format!("best{student}");
    match language {
        Language::C => (
            "max.c",
            format!(
                "#include <stdio.h>\nint main(void) {{ int {it} = {start}, n;\n\
             for (int i = 0; i < 3; i++) {{ scanf(\"%d\", &n); if (n > {it}) {it} = n; }}\n\
             printf(\"Largest: %d\\n\", {it}); return 0; }}\n"
            ),
        ),
        Language::Python => (
            "max.py",
            format!(
                "{it} = {start}\nfor i in range(3):\n    {it} = max({it}, int(input()))\nprint('Largest:', {it})\n"
            ),
        ),
        Language::Java => (
            "Max.java",
            format!(
                "import java.util.Scanner;\npublic class Max {{ public static void main(String[] args) {{\n\
             Scanner in = new Scanner(System.in); int {it} = {start};\n\
             for (int i = 0; i < 3; i++) {it} = Math.max({it}, in.nextInt());\n\
             System.out.println(\"Largest: \" + {it}); }} }}\n"
            ),
        ),
    }
}

/// Java's cases go turn by turn, and the others are pairs. With `all_negative`, one case is so.
fn assignment(language: Language, students: usize, all_negative: bool) -> TempDir {
    let folder = TempDir::new().unwrap();
    let write = |name: String, text: &str| {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    write("assignment.toml".to_owned(), "");
    let (file, model) = source(language, 0);
    write(format!("model/{file}"), &model);
    for student in 0..students {
        write(
            format!("class/student {student}/{file}"),
            &source(language, student).1,
        );
    }
    for case in 0..CASES as i64 {
        let shift = if all_negative && case == 0 { -100 } else { 1 };
        let [a, b, c] = [case * 7 % 11, case * 5 % 13, case].map(|it| it + shift);
        let (input, answer) = (
            format!("{a}\n{b}\n{c}\n"),
            format!("Largest: {}\n", a.max(b).max(c)),
        );
        write(format!("input/{case}"), &input);
        if language == Language::Java {
            write(
                format!("testplan/{case}.txt"),
                &format!("> {a}\n> {b}\n> {c}\n{answer}"),
            );
        } else {
            write(format!("testplan/{case}.in"), &input);
            write(format!("testplan/{case}.out"), &answer);
        }
    }
    folder
}

pub fn run(language: Language, with_large_class: bool) {
    let folder = assignment(language, STUDENTS, true);
    let ask = ["-c", "import sys; print(sys.executable, end='')"];
    let python =
        || String::from_utf8(Command::new("python3").args(ask).output().unwrap().stdout).unwrap();
    let (build, start) = match language {
        Language::C => (vec!["cc", "max.c"], vec!["./a.out".to_owned()]),
        // The interpreter itself: a shim in front of it would flatter us.
        Language::Python => (vec![], vec![python(), "max.py".to_owned()]),
        Language::Java => (
            vec!["javac", "Max.java"],
            vec!["java".to_owned(), "Max".to_owned()],
        ),
    };
    let ours = grade(folder.path(), STUDENTS);
    // All of Java's would take ten minutes.
    let step = if language == Language::Java { 10 } else { 1 };
    let baseline = scaled_seconds(&Vec::from_iter(0..STUDENTS), step, |student| {
        let own = folder.path().join(format!("class/student {student}"));
        if let Some((compiler, args)) = build.split_first() {
            succeed(
                Command::new(compiler)
                    .args(args)
                    .current_dir(&own)
                    .env_remove("LD_LIBRARY_PATH"),
            );
        }
        for case in 0..CASES {
            let input = File::open(folder.path().join(format!("input/{case}"))).unwrap();
            let mut program = Command::new(&start[0]);
            program
                .args(&start[1..])
                .current_dir(&own)
                .env_remove("LD_LIBRARY_PATH");
            assert!(
                program
                    .stdin(input)
                    .output()
                    .unwrap()
                    .stdout
                    .starts_with(b"Largest")
            );
        }
    });
    let large = with_large_class.then(|| {
        grade(
            assignment(language, 10 * STUDENTS, true).path(),
            10 * STUDENTS,
        )
    });
    report(
        &format!("{language:?} submissions on {CASES} cases"),
        "build and pipe each in turn",
        baseline,
        ours,
        large,
    );
}

/// The seconds and the memory that it takes to give every student the right row.
fn grade(folder: &Path, students: usize) -> (f64, String) {
    let mut command = testplan(folder, &["grade", "class", "--out", "marks"]);
    let mut memory = String::new();
    let time = seconds(|| memory = peak_memory(command.stderr(Stdio::null())));
    let rows = rows(&folder.join("marks/marks.csv"));
    assert_eq!(rows.len(), students);
    for row in rows {
        let is_wrong = row["student"].ends_with(['4', '9']);
        assert_eq!(
            row["total"],
            (CASES - usize::from(is_wrong)).to_string(),
            "{row:?}"
        );
    }
    (time, memory)
}

pub fn suggest() {
    let folder = assignment(Language::C, 100, false);
    let mut command = testplan(folder.path(), &["suggest", "class"]);
    let mut said = Vec::new();
    let time = seconds(|| said = command.stdout(Stdio::piped()).output().unwrap().stdout);
    assert!(String::from_utf8_lossy(&said).contains("catches 20 students"));
    println!(
        "100 C submissions\n  {:36} {time:7.1} s",
        "testplan suggest"
    );
}
