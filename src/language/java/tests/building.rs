//! The assignment's recipe, and whose fault a failed build is.

use super::*;
use crate::status::Status;

fn refusal(files: &[(&str, &str)], recipe: &Recipe) -> (Status, String) {
    let refusal = try_build(files, recipe).unwrap_err();
    (refusal.status, refusal.problem.to_string())
}

#[test]
#[ignore = "needs a JDK"]
fn the_recipe_names_the_main_file_and_the_flags() {
    let (first, second) = (
        main_with("System.in.read();"),
        main_with("").replace("Main", "Other"),
    );
    let files = [("Main.java", first.as_str()), ("Other.java", &second)];
    let recipe = |main: Option<&str>, flags: &[&str]| Recipe {
        main: main.map(str::to_owned),
        flags: flags.iter().map(|&it| it.to_owned()).collect(),
    };
    for (main, started) in [(None, "Main"), (Some("Other.java"), "Other")] {
        let build = try_build(&files, &recipe(main, &[])).unwrap();
        assert_eq!(build.classes.main().name(), started);
    }
    let source = main_with("List raw = null;\nvar it = \"\"\"\n\"\"\";");
    let (status, why) = refusal(
        &[("Main.java", &source)],
        &recipe(None, &["--release", "11"]),
    );
    assert!(
        status == Status::BuildFailed && why.starts_with("Main.java:3:"),
        "{why}"
    );
    let source = main_with("List raw = null;");
    let (status, why) = refusal(
        &[("Main.java", &source)],
        &recipe(None, &["-Xlint:rawtypes", "-Werror"]),
    );
    assert!(
        status == Status::BuildFailed && why.contains("raw type"),
        "{why}"
    );
    let (status, why) = refusal(&files, &recipe(None, &["-std=c99"]));
    assert!(
        status == Status::NotChecked && why.contains("assignment.toml"),
        "{why}"
    );
}

#[test]
#[ignore = "needs a JDK"]
fn newer_java_runs_or_names_the_jdk_that_it_needs() {
    for (needed, name, source) in [
        (17, "Main.java", main_with("switch (1) { case 1, 2: }")),
        (
            21,
            "Main.java",
            main_with("new StringBuilder().repeat(\"-\", 2);"),
        ),
        (
            21,
            "Main.java",
            main_with("} record P(int x) {} void f(Object it) {\nif (it instanceof P(int x)) {}"),
        ),
        (25, "Main.java", main_with("try {} catch (Error _) {}")),
        (25, "Main.java", main_with("} Main() { int x = 1; super();")),
        (25, "Game (1).java", "void main() {}".to_owned()),
        (
            11,
            "Main.java",
            format!("import java.math.*;;{}", main_with("")),
        ),
    ] {
        match try_build(&[(name, &source)], &Recipe::default()) {
            Ok(build) => {
                assert!(build.pool.runtime.version >= needed);
                let talk = launch(
                    &Program::Built(language::Build::Java(build)),
                    Launch::default(),
                );
                assert_eq!(talk.transcript().state, crate::transcript::State::Exited(0));
            }
            Err(Unplayable { status, problem }) => {
                assert!(
                    status == Status::NotChecked && jdk_version() < needed,
                    "{problem}"
                );
                assert!(
                    problem.next.contains(&format!("needs JDK {needed}")),
                    "{problem}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs a JDK"]
fn a_slip_is_the_students_on_any_jdk_and_a_missing_library_is_not() {
    let main = main_with("new Board().size();");
    let stray = "class Board {\n}\nint size() { return 1; }";
    let no_object = "class Main { Main(int n) {} public void main(String[] a) {} }";
    let (javafx, gson) = (
        format!("\nimport javafx.util.Pair;{}", main_with("")),
        format!("import com.google.gson.*;{}", main_with("")),
    );
    let cases: [(&[(&str, &str)], _, _); 5] = [
        (
            &[("Main.java", &main), ("Board.java", stray)],
            Status::BuildFailed,
            "Board.java:3: this line stands outside",
        ),
        (
            &[("Main.java", no_object)],
            Status::BuildFailed,
            "Main.java: main is not static",
        ),
        (
            &[("Main.java", &javafx)],
            Status::NotChecked,
            "Main.java:2: package javafx.util",
        ),
        (
            &[("Main.java", &gson), ("lib/gson.jar", "")],
            Status::NotChecked,
            "Main.java:1: package",
        ),
        (
            &[("Main.java", &gson)],
            Status::BuildFailed,
            "Main.java:1: package",
        ),
    ];
    for (files, wanted, start) in cases {
        let (status, why) = refusal(files, &Recipe::default());
        assert!(
            status == wanted && why.starts_with(start),
            "{status:?} {why}"
        );
    }
}
