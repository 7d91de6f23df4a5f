//! Finds the program among a submission's files: its main file, and the files that this one needs.
//!
//! Whatever main does not reach (a stale draft, JUnit tests, module-info.java) is never compiled.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use crate::archive::{Entry, stem};
use crate::text::decode;

#[derive(Debug)]
pub(super) struct Source {
    pub path: String,
    pub text: String,
    /// The public class that the file's name allows.
    pub public_class: String,
    /// Whether main stands outside any class, as JDK 25 allows.
    pub main_outside_class: bool,
    package: String,
    /// Its top-level types.
    types: Vec<String>,
    words: BTreeSet<String>,
    has_main: bool,
}

/// A file with a main method, then the files that it needs.
pub(super) type Candidate<'a> = Vec<&'a Source>;

impl Source {
    pub fn new(path: &str, text: String) -> Self {
        let tokens = tokens(&text);
        let mut types = Vec::new();
        let mut depth = 0;
        let mut main_outside_class = false;
        for pair in tokens.windows(2) {
            match pair[0] {
                "{" => depth += 1,
                "}" => depth -= 1,
                // After a class, a brace too many is the likelier cause.
                "void" if pair[1] == "main" => main_outside_class |= depth == 0 && types.is_empty(),
                "class" | "interface" | "enum" | "record" if depth == 0 => {
                    types.push(pair[1].to_owned())
                }
                _ => {}
            }
        }
        let package = tokens
            .iter()
            .skip_while(|&&token| token != "package")
            .skip(1);
        let stem = stem(path);
        // A download renames `Nim.java` to `Nim-1.java` or `Nim (1).java`, and Windows ignores case.
        let bare = stem.split(['-', ' ', '(']).next().unwrap_or(stem);
        let named = types.iter().find(|name| *name == stem);
        let named = named.or_else(|| types.iter().find(|name| name.eq_ignore_ascii_case(bare)));
        Self {
            path: path.to_owned(),
            public_class: named.map_or(stem, String::as_str).to_owned(),
            package: package
                .take_while(|&&token| token != ";")
                .copied()
                .collect(),
            has_main: tokens
                .windows(3)
                .any(|three| three == ["void", "main", "("]),
            words: tokens.into_iter().map(str::to_owned).collect(),
            main_outside_class,
            types,
            text,
        }
    }

    /// Whether javac would refuse the file under the name that it has.
    pub fn is_misnamed(&self) -> bool {
        self.public_class != stem(&self.path)
    }

    /// The names that its classes may have in a class file, the likeliest first.
    pub fn class_names(&self) -> impl Iterator<Item = String> {
        let names = std::iter::once(&self.public_class).chain(&self.types);
        names.map(|name| match self.package.as_str() {
            "" => name.clone(),
            package => format!("{}/{name}", package.replace('.', "/")),
        })
    }

    /// The folder that an IDE would start the program in, with its last `/`.
    pub fn project_folder(&self) -> &str {
        let folder = &self.path[..self.path.rfind('/').map_or(0, |slash| slash + 1)];
        let above_src = format!("/{folder}").find("/src/");
        &folder[..above_src.unwrap_or(folder.len())]
    }

    /// A file whose declaration is mistyped still stands for the class that it is named after.
    fn declared(&self) -> impl Iterator<Item = &String> {
        self.types
            .iter()
            .chain(self.types.is_empty().then_some(&self.public_class))
    }

    fn can_see(&self, other: &Self) -> bool {
        self.package == other.package
            || other
                .package
                .split('.')
                .all(|part| self.words.contains(part))
    }

    fn looks_stale(&self) -> bool {
        static STALE: LazyLock<Regex> = LazyLock::new(|| {
            let pattern = r"(?i:(^|[^a-z])(old|backup|bak|copy|draft)([^a-z]|$))|Old|Backup|Copy";
            Regex::new(pattern).expect("the pattern is valid")
        });
        STALE.is_match(&self.path)
    }
}

/// The words and signs of a source, without its comments, strings and characters.
fn tokens(text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_' || letter == '$';
    while let Some(first) = rest.chars().next() {
        let skipped = [
            ("//", "\n"),
            ("/*", "*/"),
            ("\"\"\"", "\"\"\""),
            ("\"", "\""),
            ("'", "'"),
        ];
        if let Some((open, close)) = skipped.into_iter().find(|(open, _)| rest.starts_with(open)) {
            rest = skip_past(&rest[open.len()..], close);
        } else {
            let word = rest.find(|letter| !is_word(letter)).unwrap_or(rest.len());
            let (token, after) = rest.split_at(word.max(first.len_utf8()));
            tokens.push(token);
            rest = after;
        }
        rest = rest.trim_start();
    }
    tokens
}

fn skip_past<'a>(text: &'a str, close: &str) -> &'a str {
    let quoted = close.starts_with(['"', '\'']);
    let mut letters = text.char_indices();
    while let Some((at, letter)) = letters.next() {
        if let Some(rest) = text[at..].strip_prefix(close) {
            return rest;
        } else if letter == '\n' && close.len() == 1 {
            // A quote that was never closed must not hide the rest of the file.
            return &text[at..];
        } else if letter == '\\' && quoted {
            letters.next();
        }
    }
    ""
}

/// Whether this is a file of the student's own, and not one that a system or an IDE keeps.
pub(super) fn is_visible(entry: &Entry) -> bool {
    !entry.path.split('/').any(|part| part.starts_with('.'))
}

pub(super) fn read(entries: &[&Entry]) -> Vec<Source> {
    let mut sources: Vec<Source> = entries
        .iter()
        .map(|entry| Source::new(&entry.path, decode(&entry.bytes)))
        .filter(|source| !matches!(stem(&source.path), "module-info" | "package-info"))
        .collect();
    sources.sort_by(|one, other| one.path.cmp(&other.path));
    sources
}

/// The programs that have the best claim to be the game, in the order in which to try them.
///
/// A lesser one is left out even if these do not compile: a test main in `Pile` is not the game.
pub(super) fn candidates(sources: &[Source]) -> Vec<Candidate<'_>> {
    const MOST_MAINS: usize = 50;
    let mut homes: HashMap<&str, Vec<&Source>> = HashMap::new();
    for source in sources {
        for name in source.declared() {
            homes.entry(name).or_default().push(source);
        }
    }
    let mut mains: Vec<&Source> = sources.iter().filter(|source| source.has_main).collect();
    mains.sort_by_cached_key(|&main| Reverse(claim(&[main])));
    mains.truncate(MOST_MAINS);
    let mut found: Vec<Candidate> = mains
        .iter()
        .map(|main| reached_from(main, &homes))
        .collect();
    let best = found.iter().map(|files| claim(files)).max();
    found.retain(|files| Some(claim(files)) == best);
    found.sort_by_key(|files| (Reverse(files.len()), files[0].path.matches('/').count()));
    found
}

fn claim(files: &[&Source]) -> impl Ord + use<> {
    let mentions =
        |file: &Source, words: &[&str]| words.iter().any(|&word| file.words.contains(word));
    let input = ["in", "console", "readln", "JOptionPane", "JFrame"];
    let name = files[0].public_class.to_lowercase();
    (
        name == "assign2",
        !mentions(files[0], &["junit"]),
        files.iter().any(|file| mentions(file, &input)),
        !files[0].looks_stale(),
        !name.contains("test"),
        name == "main" || name.starts_with("assign"),
    )
}

fn reached_from<'a>(main: &'a Source, homes: &HashMap<&str, Vec<&'a Source>>) -> Candidate<'a> {
    let mut files = vec![main];
    let mut chosen = HashSet::from([&main.path]);
    let mut done = 0;
    while let Some(&file) = files.get(done) {
        done += 1;
        for name in &file.words {
            let homes = homes.get(name.as_str()).into_iter().flatten().copied();
            let visible = homes.filter(|other| file.can_see(other));
            if visible.clone().any(|other| chosen.contains(&other.path)) {
                continue;
            }
            let shared_folders = |other: &Source| {
                let pairs = other.path.split('/').zip(file.path.split('/'));
                pairs.take_while(|(one, two)| one == two).count()
            };
            let nearest = visible.min_by_key(|other| {
                (
                    other.package != file.package,
                    other.public_class != *name,
                    Reverse(shared_folders(other)),
                    other.is_misnamed(),
                    other.path.matches('/').count(),
                )
            });
            chosen.extend(nearest.map(|other| &other.path));
            files.extend(nearest);
        }
    }
    files
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAIN: &str = "class Assign2 { public static void main(String[] a) { new Nim(); } }";
    const NIM: &str = "class Nim { Pile a; Scanner keys = new Scanner(System.in); }";

    fn chosen(files: &[(&str, &str)]) -> Vec<String> {
        let sources: Vec<Source> = files
            .iter()
            .map(|&(path, text)| Source::new(path, text.into()))
            .collect();
        let paths = |files: Candidate| {
            let paths: Vec<&str> = files.iter().map(|file| file.path.as_str()).collect();
            paths.join(" ")
        };
        candidates(&sources).into_iter().map(paths).collect()
    }

    #[test]
    fn only_what_main_reaches_is_chosen() {
        let files = [
            ("Assign2.java", MAIN),
            ("Draft.java", "class Nim { oops"),
            ("Nim.Java", NIM),
            (
                "NimTest.java",
                "import org.junit.Test; class NimTest { Nim nim; }",
            ),
            (
                "Pile.java",
                "class Pile { /* Spare */ String s = \"\\\"Spare\"; static void main() {} }",
            ),
            ("Spare.java", "class Spare {"),
        ];
        assert_eq!(chosen(&files), ["Assign2.java Nim.Java Pile.java"]);
    }

    #[test]
    fn two_copies_of_a_project_are_not_mixed() {
        let files = [
            ("a/Assign2.java", MAIN),
            ("a/Nim.java", NIM),
            ("b/Assign2.java", MAIN),
            ("b/Nim.java", NIM),
            ("old/Assign2.java", MAIN),
            ("old/Nim.java", NIM),
        ];
        assert_eq!(
            chosen(&files),
            ["a/Assign2.java a/Nim.java", "b/Assign2.java b/Nim.java"]
        );
    }

    #[test]
    fn a_mistyped_declaration_is_still_compiled() {
        let files = [("Assign2.java", MAIN), ("Nim.java", "public clas Nim {}")];
        assert_eq!(chosen(&files), ["Assign2.java Nim.java"]);
    }

    #[test]
    fn a_renamed_file_keeps_its_class() {
        for path in ["Nim-1.java", "Nim (2).java", "nim.java"] {
            let source = Source::new(path, NIM.into());
            assert!(
                source.is_misnamed() && source.public_class == "Nim",
                "{path}"
            );
        }
        assert_eq!(Source::new("Game.java", NIM.into()).public_class, "Game");
    }
}
