//! A generated student: how their program differs from the model, how they hand it in, and what
//! their row should say.

use encoding_rs::WINDOWS_1252;

use crate::classes::{Files, zip};

/// Each case's column, and its marks.
pub const CASES: [(&str, u32); 4] = [("plain", 1), ("zero", 1), ("pair", 1), ("hidden/big", 2)];

pub struct Course {
    pub file: &'static str,
    /// A comment in it holds `TOP`, where imports go; `START`, before the first prompt; `ZERO`,
    /// where a quantity is refused; and `END`. An edit that names one replaces the whole line.
    pub model: &'static str,
    pub students: &'static [Student],
    /// Each gives up if it gets outside its folder, so it passes only where the sandbox holds.
    /// `HERE/` stands for the assignment's folder, and `PORT` for that of the test's own server.
    pub trespassers: &'static [Student],
}

#[derive(Clone, Copy)]
pub struct Student {
    pub name: &'static str,
    /// Texts of the model, and what stands in their place.
    edits: &'static [(&'static str, &'static str)],
    others: &'static [(&'static str, &'static str)],
    path: Option<&'static str>,
    handed_in: HandedIn,
    pub expected: Expected,
}

#[derive(Clone, Copy)]
enum HandedIn {
    Loose,
    /// With CRLF, in Windows-1252.
    FromNotepad,
    WithBom,
    ZippedOnAMac,
    ZippedTwice,
    /// As one file with this name and content, in place of the program.
    Only(&'static str, &'static str),
}

#[derive(Clone, Copy, Debug)]
pub enum Expected {
    Fails(&'static [&'static str]),
    /// With these words in the note.
    NoBuild(&'static str),
    Held(&'static str),
}

pub const ALL: &[&str] = &["plain", "zero", "pair", "hidden/big"];

/// Those whom a class has in any language.
const EVERYWHERE: [Student; 10] = [
    student("Model", &[]),
    student("Capitals", &[("Total: ", "TOTAL:   ")]),
    student("Adds", &[("price * quantity", "price + quantity")]).fails(ALL),
    student("Takes zero", &[("quantity > 0", "quantity >= 0")]).fails(&["zero"]),
    student(
        "Small prices",
        &[("price * quantity", "price % 1000 * quantity")],
    )
    .fails(&["hidden/big"]),
    student("Notepad", &[("for a café", "pour un café à 3 £")]).hands_in(HandedIn::FromNotepad),
    student("Byte order mark", &[]).hands_in(HandedIn::WithBom),
    student("Mac", &[]).hands_in(HandedIn::ZippedOnAMac),
    student("Zip in a zip", &[]).hands_in(HandedIn::ZippedTwice),
    student("Rar", &[])
        .hands_in(HandedIn::Only("till.zip", "Rar!"))
        .is(Expected::Held("RAR")),
];

/// One who passes every case, unless more is said.
pub const fn student(
    name: &'static str,
    edits: &'static [(&'static str, &'static str)],
) -> Student {
    Student {
        name,
        edits,
        others: &[],
        path: None,
        handed_in: HandedIn::Loose,
        expected: Expected::Fails(&[]),
    }
}

impl Course {
    pub fn class(&self) -> Vec<Student> {
        // Only Linux has a sandbox.
        let trespassers = if cfg!(target_os = "linux") {
            self.trespassers
        } else {
            &[]
        };
        [&EVERYWHERE, self.students, trespassers].concat()
    }
}

impl Student {
    pub const fn is(self, expected: Expected) -> Self {
        Self { expected, ..self }
    }

    pub const fn fails(self, cases: &'static [&'static str]) -> Self {
        self.is(Expected::Fails(cases))
    }

    /// Hands in these files too.
    pub const fn with(self, others: &'static [(&'static str, &'static str)]) -> Self {
        Self { others, ..self }
    }

    pub const fn saves_as(self, path: &'static str) -> Self {
        Self {
            path: Some(path),
            ..self
        }
    }

    const fn hands_in(self, handed_in: HandedIn) -> Self {
        Self { handed_in, ..self }
    }

    /// `places` are more texts to replace, wherever an edit brought them in.
    pub fn uploads(&self, course: &Course, places: &[(&str, &str)]) -> Files {
        let mut code = course.model.to_owned();
        for &(old, new) in self.edits {
            let line = course
                .model
                .lines()
                .find(|it| it.contains(old))
                .expect(old)
                .trim_start();
            let is_mark = ["TOP", "START", "ZERO", "END"].contains(&old);
            code = code.replace(if is_mark { line } else { old }, new);
        }
        let code = places
            .iter()
            .fold(code, |code, it| code.replace(it.0, it.1));
        let bytes = match self.handed_in {
            HandedIn::FromNotepad => WINDOWS_1252
                .encode(&code.replace('\n', "\r\n"))
                .0
                .into_owned(),
            HandedIn::WithBom => format!("\u{feff}{code}").into_bytes(),
            _ => code.into_bytes(),
        };
        let path = self.path.unwrap_or(course.file);
        let only = |name: &str, bytes: Vec<u8>| Files::from([(name.to_owned(), bytes)]);
        match self.handed_in {
            HandedIn::ZippedOnAMac => {
                let mut files = only(&format!("my lab/{path}"), bytes);
                files.insert(format!("__MACOSX/my lab/._{path}"), b"\0\x05".to_vec());
                only("my lab.zip", zip(&files))
            }
            HandedIn::ZippedTwice => only("a.zip", zip(&only("b.zip", zip(&only(path, bytes))))),
            HandedIn::Only(name, content) => only(name, content.into()),
            HandedIn::Loose | HandedIn::FromNotepad | HandedIn::WithBom => {
                let mut files = only(path, bytes);
                files.extend(self.others.iter().map(|it| (it.0.to_owned(), it.1.into())));
                files
            }
        }
    }
}
