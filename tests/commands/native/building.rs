//! Finding and compiling a program as beginners hand it in, and whose fault it is if that fails.

use predicates::str::contains;

use super::{all_pass, assignment};
use crate::common::{Folder, json};

const DOUBLE: &str = "#include <stdio.h>\n\
    int main(void) { int n; scanf(\"%d\", &n); printf(\"is %d\\n\", 2 * n); return 0; }\n";

fn doubling(model: &str) -> Folder {
    assignment(model, DOUBLE, &[("double.txt", "Exit: 0\n> 8\nis 16")])
}

/// Writes a submission, and requires that it passes. Gives the notes.
#[track_caller]
fn passes(folder: &Folder, name: &str, files: &[(&str, &str)]) -> String {
    for (path, text) in files {
        folder.write(&format!("{name}/{path}"), text);
    }
    all_pass(folder.command(&["run", "--program", name]), 1)
}

#[test]
#[ignore = "needs cc"]
fn old_and_windows_habits_compile() {
    let folder = doubling("double.c");
    let old = "#include <Stdio.h>\r\n#include <conio.h>\r\n#include <windows.h>\r\n#include <math.h>\r\n\
        void main() { int n, *p = 3; clrscr(); system(\"cls\"); SetConsoleOutputCP(CP_UTF8);\r\n\
        scanf(\"%d\", &n); printf(\"is %d\", twice(n)); system(\"pause\"); getch(); }\r\n\
        twice(n) { return sqrt(4.0 * n * n); }";
    let notes = passes(&folder, "old", &[("My Lab (1).C", old)]);
    assert!(
        notes.contains("void main") && notes.contains("getch"),
        "{notes}"
    );

    let units = "\u{feff}// misère\r\n"
        .encode_utf16()
        .chain(DOUBLE.encode_utf16());
    folder.write(
        "wide/-o.c",
        Vec::from_iter(units.flat_map(u16::to_le_bytes)),
    );
    passes(&folder, "wide", &[]);

    let own_names = "#include <stdio.h>\nint time, random;\n\
        int read(void) { scanf(\"%d\", &time); return time; }\n\
        void write(int n) { printf(\"is %d\\n\", n); }\nint getline(void) { return 2; }\nint main() { write(getline() * read()); }";
    passes(&folder, "names", &[("a.c", own_names)]);

    folder.write("assignment.toml", "flags = [\"-ansi\"]");
    passes(&folder, "c90", &[("a.c", &DOUBLE.replace("return 0;", ""))]);
    folder.write(
        "assignment.toml",
        "flags = [\"-ansi\", \"-Wall\", \"-Werror\"]",
    );
    let strict = folder.testplan(&["run", "--program", "c90"]);
    strict.failure().stderr(contains("a.c:2: "));
}

#[test]
#[ignore = "needs c++"]
fn cpp_of_any_year_compiles() {
    let folder = doubling("double.cpp");
    let old = "#include <iostream>\nusing namespace std;\nint size;\n\
        void main() { cin >> size; cout << \"is \" << 2 * size; return; }";
    passes(&folder, "old", &[("a.cpp", old)]);
    let new = "#include <cstdio>\nconsteval int two() { return 2; }\n\
        int main() { int n; std::scanf(\"%d\", &n); std::printf(\"is %d\", two() * n); }";
    passes(&folder, "new", &[("a.cc", new)]);
    let forgetful = "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << \"is \" << pow(2, n / 2); }";
    let notes = passes(&folder, "forgetful", &[("a.cpp", forgetful)]);
    assert!(notes.contains("#include is missing"), "{notes}");
}

#[test]
#[ignore = "needs cc"]
fn the_program_is_found_in_a_cluttered_project() {
    let main = "#include <stdio.h>\n#include \"Twice.h\"\n#include \"ask.c\"\n\
        int main() { asked = ask(); show(twice()); }";
    let notes = passes(
        &doubling("double.c"),
        "project",
        &[
            ("src/lab.c", main),
            (
                "src/ask.c",
                "int ask() { int n; scanf(\"%d\", &n); return n; }",
            ),
            ("include/twice.h", "int asked; int twice();"),
            (
                "src/twice.c",
                "#include <twice.h>\nint twice() { return 2 * asked; }\n#ifdef TRY\nint main() {}\n#endif",
            ),
            ("src/twice - Copy.c", "int twice() { return 0; }"),
            ("src/screen.c", "void show(int n) { printf(\"is %d\", n); }"),
            ("src/scraps.c", "to do: finish this"),
            ("hello.c", "int main() { return 1; }"),
            ("old/lab.c", &DOUBLE.replace('2', "3")),
            ("cmake-build-debug/id.c", &DOUBLE.replace('2', "3")),
        ],
    );
    assert!(notes.contains("src/scraps.c was left out"), "{notes}");
}

#[test]
#[ignore = "needs cc"]
fn a_failed_build_names_the_line_and_costs_marks_only_if_it_would_fail_anywhere() {
    let folder = doubling("double.c");
    let wrong = [
        ("slip", "int main() {\n  return x;\n}", "a.c:2: ", true),
        (
            "typo",
            "int main() {\n\n  prinft(\"a\");\n}",
            "a.c:3: undefined ",
            true,
        ),
        (
            "header",
            "#include <stido.h>\nint main() {}",
            "a.c:1: ",
            true,
        ),
        ("mainless", "int mian() {}", "no file has a main", true),
        (
            "library",
            "#include <gfx/turtle.h>\nint main() {}",
            "lacks that header",
            false,
        ),
        (
            "studio",
            "int main() {\n  scanf_s(\"\");\n}",
            "on Windows",
            false,
        ),
    ];
    for (name, text, said, is_own_fault) in wrong
        .into_iter()
        .filter(|it| !cfg!(windows) || it.0 != "studio")
    {
        folder.write(&format!("class/{name}/a.c"), text);
        let program = format!("class/{name}");
        folder
            .testplan(&["run", "--program", &program])
            .code(2)
            .stderr(contains(said));
        let status = if is_own_fault {
            "build-failed"
        } else {
            "not-checked"
        };
        assert_eq!(
            json(&folder.testplan(&["check", "--json", &program]))["status"],
            status
        );
    }
    folder.write("assignment.toml", "flags = [\"-std=c98\"]");
    folder
        .testplan(&["run"])
        .code(2)
        .stderr(contains("`flags`"));
}

#[test]
fn a_missing_compiler_is_our_problem() {
    let folder = doubling("double.c");
    let mut command = folder.command(&["run"]);
    command.env("PATH", folder.path("nothing")).env_remove("CC");
    command
        .assert()
        .code(2)
        .stderr(contains("there is no C compiler"));
}
