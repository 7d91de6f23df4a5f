//! What beginners write that their own compiler took, and how our copy of it is made to compile.
//!
//! No change moves a line, so the compiler's line numbers are the student's.

use std::ops::Range;

use regex::Regex;

use super::pattern::pattern;
use super::project::{Candidate, Project, is_standard_header};
use super::source::Source;
use super::strictness::Strictness;
use crate::language::choice::folder_of;

/// Calls of Turbo C that only dress up the screen.
const DECORATIONS: [&str; 4] = ["clrscr", "gotoxy", "textbackground", "textcolor"];

/// The file as the compiler gets it.
pub(super) fn mended(project: &Project, source: &Source, strictness: Strictness) -> Vec<u8> {
    let mut edits = include_edits(project, source);
    if !strictness.is_strict {
        edits.extend(main_edits(source, strictness));
    }
    // C++ that is cut loose from C's streams would read and print past the support code.
    let unsynced = pattern!(r"\bsync_with_stdio\s*\(\s*(false|0|NULL)\s*\)");
    let arguments = unsynced
        .captures_iter(&source.code)
        .filter_map(|it| it.get(1));
    edits.extend(arguments.map(|it| (it.range(), "testplan_has_turns".to_owned())));

    edits.sort_by_key(|(place, _)| place.start);
    let (mut bytes, mut from) = (Vec::new(), 0);
    for (place, text) in edits {
        // Only in text that is no C can two edits overlap.
        let Some(kept) = source.bytes.get(from..place.start) else {
            continue;
        };
        bytes.extend([kept, text.as_bytes()].concat());
        from = place.end;
    }
    bytes.extend(&source.bytes[from..]);
    bytes
}

type Edit = (Range<usize>, String);

fn include_edits(project: &Project, source: &Source) -> Vec<Edit> {
    let to_the_top = "../".repeat(folder_of(&source.path).matches('/').count());
    let edits = source.includes().filter_map(|include| {
        let name = match project.resolve(source, &include) {
            Some(_) if !include.is_quoted => return None,
            Some(own) => format!("\"{to_the_top}{}\"", own.path),
            None if is_standard_header(include.name) => {
                format!("<{}>", include.name.to_lowercase())
            }
            None => return None,
        };
        Some((include.place.start - 1..include.place.end + 1, name))
    });
    edits.collect()
}

/// Makes `main` return 0 where it would leave any exit code.
fn main_edits(source: &Source, strictness: Strictness) -> Vec<Edit> {
    let Some(main) = source.main() else {
        return Vec::new();
    };
    let mut edits = Vec::from_iter(main.void.map(|void| (void, "int".to_owned())));
    let body = &source.code[main.body.clone()];
    // A lambda's `return;` is its own.
    if !pattern!(r"\[[&=]?\]\s*[({]").is_match(body) {
        let ends = pattern!(r"\breturn\s*;").find_iter(body);
        let ends = ends.map(|it| main.body.start + it.end() - 1);
        edits.extend(ends.map(|at| (at..at, " 0".to_owned())));
    }
    if strictness.is_c90 {
        edits.push((main.body.end..main.body.end, "return 0;".to_owned()));
    }
    edits
}

/// The flags that this program's habits call for.
pub(super) fn flags(program: &Candidate) -> Vec<String> {
    let mut flags = Vec::new();
    if program.mentions(pattern!(r"\bsync_with_stdio\b")) {
        flags.extend(["-include", "testplan.h"].map(String::from));
    }
    if keys_are_pauses(program) {
        flags.push("-DTESTPLAN_KEYS_ARE_PAUSES".to_owned());
    }
    let mut declared = Vec::new();
    for file in &program.read {
        let found = pattern!(r"(?:\b(?:void|int)|#\s*define)\s+(\w+)").captures_iter(&file.code);
        declared.extend(found.filter_map(|it| Some(it.get(1)?.as_str())));
    }
    let is_called = |name: &str| program.read.iter().any(|it| it.code.contains(name));
    let missing = DECORATIONS
        .iter()
        .filter(|it| is_called(it) && !declared.contains(it));
    flags.extend(missing.map(|name| format!("-D{name}(...)=((void)0)")));
    flags
}

/// Whether the program calls `getch`, and never looks at the key.
fn keys_are_pauses(program: &Candidate) -> bool {
    let count = |pattern: &Regex| -> usize {
        let counts = program
            .read
            .iter()
            .map(|it| pattern.find_iter(&it.code).count());
        counts.sum()
    };
    let calls = count(pattern!(r"\b_?getche?\s*\("));
    calls > 0 && calls == count(pattern!(r"(?:[;{}):]|\belse)\s*_?getche?\s*\(\s*\)\s*[;]"))
}

/// What the student should know about the habits that were let pass.
pub(super) fn notes(program: &Candidate) -> Vec<String> {
    let mut notes = Vec::new();
    if program.main.main().is_some_and(|it| it.void.is_some()) {
        notes.push("`void main` is not standard, and was taken as `int main`.");
    }
    if program.mentions(pattern!(r"\bsystem\s*\(")) {
        notes.push("`system(...)` does nothing here: no pause, no clearing, no other program.");
    }
    if keys_are_pauses(program) {
        notes.push("`getch()` was taken for a pause, and did not wait.");
    }
    if program.mentions(pattern!(r"\bfflush\s*\(\s*stdin\b")) {
        notes.push("`fflush(stdin)` drops the rest of the line on some systems only.");
    }
    notes.into_iter().map(String::from).collect()
}

/// A way of reading that the support code does not see, as the student wrote it.
pub(super) fn unseen_reading(program: &Candidate) -> Option<String> {
    let unseen = pattern!(
        r#"\b(wcin|wscanf|getwchar|fgetws|ReadConsole\w*)\b|/dev/(stdin|tty)\b|\bfdopen\s*\(\s*(0|STDIN_FILENO)\b"#
    );
    let found = program
        .read
        .iter()
        .find_map(|it| unseen.find(&it.uncommented));
    found.map(|it| it.as_str().to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::archive::Entry;
    use crate::language::Language;

    #[test]
    fn mending_keeps_every_line_in_its_place() {
        let main = "#include <Stdio.h>\r\n#include \"LIB\\Util.h\"\r\nvoid f() { return; }\r\n\
                    void main() {\r\n if (1) return ; /* return; */\r\n}";
        let entries = [Entry::new("p/a.c", main), Entry::new("p/lib/util.h", "")];
        let project = Project::new(Language::C, &Vec::from_iter(&entries));
        let copy = |flag: &str| {
            let strictness = Strictness::of(&[flag.to_owned()]);
            String::from_utf8(mended(&project, &project.sources[0], strictness)).unwrap()
        };
        assert_eq!(
            copy("-ansi"),
            "#include <stdio.h>\r\n#include \"../p/lib/util.h\"\r\nvoid f() { return; }\r\n\
             int main() {\r\n if (1) return  0; /* return; */\r\nreturn 0;}"
        );
        assert!(copy("-Werror").contains("void main() {\r\n if (1) return ;"));
    }
}
