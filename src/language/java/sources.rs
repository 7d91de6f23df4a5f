//! Finds the program among a submission's files: its main file, and the files that this one needs.
//!
//! Whatever main does not reach (a stale draft, JUnit tests, module-info.java) is never compiled.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};

use super::outline::{Outline, tokens};
use crate::archive::{Entry, file_name, stem};
use crate::language::choice::{self, Start};
use crate::text::decode;

#[derive(Clone, Debug)]
pub(super) struct Source {
    pub path: String,
    pub text: String,
    /// The public class that the file's name allows.
    pub public_class: String,
    pub outline: Outline,
    words: BTreeSet<String>,
}

/// A file with a main method, then the files that it needs.
pub(super) type Candidate<'a> = Vec<&'a Source>;

impl Source {
    pub fn new(path: &str, text: String) -> Self {
        let tokens = tokens(&text);
        let outline = Outline::of(&text, &tokens);
        let stem = stem(path);
        // A download renames `Game.java` to `Game-1.java` or `Game (1).java`, and Windows ignores case.
        let bare = stem.split(['-', ' ', '(']).next().unwrap_or(stem);
        let mut types = outline.types.iter().map(String::as_str);
        let public_class = if outline.is_compact {
            // The file's name is the name of its class.
            Some(bare).filter(|it| is_name(it)).unwrap_or("Main")
        } else {
            let named = types.clone().find(|name| *name == stem);
            let named = named.or_else(|| types.find(|name| name.eq_ignore_ascii_case(bare)));
            named.unwrap_or(stem)
        };
        Self {
            path: path.to_owned(),
            public_class: public_class.to_owned(),
            words: tokens.into_iter().map(str::to_owned).collect(),
            outline,
            text,
        }
    }

    /// Lines count from 1.
    pub fn line(&self, number: usize) -> &str {
        let line = self.text.lines().nth(number.wrapping_sub(1));
        line.unwrap_or_default()
    }

    pub fn name_for_javac(&self) -> String {
        match self.outline.is_compact {
            true => format!("{}.java", self.public_class),
            false => file_name(&self.path).to_owned(),
        }
    }

    /// The text without the spare semicolons between imports, which only some JDKs take.
    pub fn text_for_javac(&self) -> Vec<u8> {
        let mut bytes = self.text.clone().into_bytes();
        for &at in &self.outline.spare_semicolons {
            bytes[at] = b' ';
        }
        bytes
    }

    /// Where it would lie if it were in no package: `src/Main.java`, for `src/game/Main.java`.
    pub fn path_without_package(&self) -> String {
        let name = file_name(&self.path);
        let inside = format!("{}/{name}", self.outline.package.replace('.', "/"));
        match self.path.strip_suffix(&inside) {
            Some(root) if root.ends_with('/') || root.is_empty() => format!("{root}{name}"),
            _ => self.path.clone(),
        }
    }

    /// Whether javac would refuse the file under the name that it has.
    pub fn is_misnamed(&self) -> bool {
        self.public_class != stem(&self.path)
    }

    /// The names that its classes may have in a class file, the likeliest first.
    pub fn class_names(&self) -> impl Iterator<Item = String> {
        let names = std::iter::once(&self.public_class).chain(&self.outline.types);
        names.map(|name| match self.outline.package.as_str() {
            "" => name.clone(),
            package => format!("{}/{name}", package.replace('.', "/")),
        })
    }

    /// A file whose declaration is mistyped still stands for the class that it is named after.
    fn declared(&self) -> impl Iterator<Item = &String> {
        self.outline
            .types
            .iter()
            .chain(self.outline.types.is_empty().then_some(&self.public_class))
    }

    fn can_see(&self, other: &Self) -> bool {
        self.outline.package == other.outline.package
            || other
                .outline
                .package
                .split('.')
                .all(|part| self.words.contains(part))
    }
}

fn is_name(word: &str) -> bool {
    word.starts_with(char::is_alphabetic)
        && word.chars().all(|it| it.is_alphanumeric() || it == '_')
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

/// The programs that have the best claim to be the one, in the order in which to try them. `main`
/// is the file that the assignment names.
pub(super) fn candidates<'a>(sources: &'a [Source], main: Option<&str>) -> Vec<Candidate<'a>> {
    const MAX_MAINS: usize = 50;
    let mut homes: HashMap<&str, Vec<&Source>> = HashMap::new();
    for source in sources {
        for name in source.declared() {
            homes.entry(name).or_default().push(source);
        }
    }
    let mut mains = Vec::from_iter(sources.iter().filter(|it| it.outline.has_main));
    mains.sort_by_cached_key(|&file| Reverse(start(&[file]).claim(main)));
    mains.truncate(MAX_MAINS);
    let found = mains.iter().map(|file| reached_from(file, &homes));
    let mut found = choice::likeliest(found.collect(), main, |files| start(files));
    found.sort_by_key(|files| Reverse(files.len()));
    found
}

fn start<'a>(files: &[&'a Source]) -> Start<'a> {
    let input = ["in", "console", "readln", "JOptionPane", "JFrame"];
    let reads_input = |file: &&Source| input.iter().any(|&word| file.words.contains(word));
    Start {
        path: &files[0].path,
        reads_input: files.iter().any(reads_input),
        uses_test_library: files[0].words.contains("junit"),
    }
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
                    other.outline.package != file.outline.package,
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

    const MAIN: &str = "class Start { public static void main(String[] a) { new Game(); } }";
    const GAME: &str = "class Game { Board a; Scanner keys = new Scanner(System.in); }";

    fn chosen(files: &[(&str, &str)]) -> Vec<String> {
        let sources: Vec<Source> = files
            .iter()
            .map(|&(path, text)| Source::new(path, text.into()))
            .collect();
        let paths = |files: Candidate| {
            let paths: Vec<&str> = files.iter().map(|file| file.path.as_str()).collect();
            paths.join(" ")
        };
        candidates(&sources, Some("Start.java"))
            .into_iter()
            .map(paths)
            .collect()
    }

    #[test]
    fn only_what_main_reaches_is_chosen() {
        let files = [
            ("Start.java", MAIN),
            ("Draft.java", "class Game { oops"),
            ("Game.Java", GAME),
            (
                "GameTest.java",
                "import org.junit.Test; class GameTest { Game game; }",
            ),
            (
                "Board.java",
                "class Board { /* Spare */ String s = \"\\\"Spare\"; static void main() {} }",
            ),
            ("Spare.java", "class Spare {"),
        ];
        assert_eq!(chosen(&files), ["Start.java Game.Java Board.java"]);
    }

    #[test]
    fn two_copies_of_a_project_are_not_mixed() {
        let files = [
            ("a/Start.java", MAIN),
            ("a/Game.java", GAME),
            ("b/Start.java", MAIN),
            ("b/Game.java", GAME),
            ("old/Start.java", MAIN),
            ("old/Game.java", GAME),
        ];
        assert_eq!(
            chosen(&files),
            ["a/Start.java a/Game.java", "b/Start.java b/Game.java"]
        );
    }

    #[test]
    fn a_mistyped_declaration_is_still_compiled() {
        let files = [("Start.java", MAIN), ("Game.java", "public clas Game {}")];
        assert_eq!(chosen(&files), ["Start.java Game.java"]);
    }

    #[test]
    fn a_renamed_file_keeps_its_class() {
        for path in ["Game-1.java", "Game (2).java", "game.java"] {
            let source = Source::new(path, GAME.into());
            assert!(
                source.is_misnamed() && source.public_class == "Game",
                "{path}"
            );
        }
        let compact = Source::new("Game (1).java", "record Move() {} void main() {}".into());
        assert_eq!(compact.name_for_javac(), "Game.java");
        assert_eq!(Source::new("Play.java", GAME.into()).public_class, "Play");
    }
}
