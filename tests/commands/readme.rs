//! The README's examples, run in order in an empty folder, and the links of every page.

use std::fs;

use regex::Regex;

use crate::common::{Folder, repository};

#[test]
fn the_readmes_examples_print_what_it_shows() {
    let readme = fs::read_to_string(repository("README.md")).unwrap();
    let blocks =
        Regex::new(r"(?s)(?:Save this as `([^`]+)`[^\n]*\n\n```text|```console)\n(.*?)```")
            .unwrap();
    let folder = Folder::new();
    let mut commands = 0;
    for block in blocks.captures_iter(&readme) {
        if let Some(file) = block.get(1) {
            folder.write(file.as_str(), &block[2]);
            continue;
        }
        for example in block[2].split("$ testplan ").skip(1) {
            let (command, shown) = example.split_once('\n').unwrap();
            let ran = folder.testplan(&words(command)).success();
            let printed = String::from_utf8_lossy(&ran.get_output().stdout);
            assert!(
                pattern(shown).is_match(&printed),
                "testplan {command}\n{printed}"
            );
            commands += 1;
        }
    }
    assert_eq!(commands, readme.matches("\n$ ").count());
}

/// Every other piece stands between quotes.
fn words(command: &str) -> Vec<&str> {
    let pieces = command.split('"').enumerate();
    pieces
        .flat_map(|(index, piece)| {
            if index % 2 == 1 {
                vec![piece]
            } else {
                piece.split_whitespace().collect()
            }
        })
        .collect()
}

/// A line of `...` stands for any lines.
fn pattern(shown: &str) -> Regex {
    let line = |line| {
        if line == "..." {
            r"(?:.*\n)*".to_owned()
        } else {
            regex::escape(line) + r"\n"
        }
    };
    Regex::new(&format!(
        "^{}$",
        shown.lines().map(line).collect::<String>()
    ))
    .unwrap()
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let link = Regex::new(r"\]\(([^):#]*)(?:#([^)]+))?\)").unwrap();
    let pages = fs::read_dir(repository("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    for page in pages
        .chain([repository("README.md")])
        .filter(|page| page.extension().is_some_and(|ending| ending == "md"))
    {
        for found in link.captures_iter(&fs::read_to_string(&page).unwrap()) {
            let target = if found[1].is_empty() {
                page.clone()
            } else {
                page.with_file_name(&found[1])
            };
            assert!(target.exists(), "{}: {}", page.display(), &found[0]);
            if let Some(anchor) = found.get(2) {
                let text = fs::read_to_string(target).unwrap().to_lowercase();
                let slug = |heading: &str| {
                    heading
                        .trim_start_matches(['#', ' '])
                        .replace(' ', "-")
                        .replace(|c: char| !c.is_alphanumeric() && c != '-', "")
                };
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                assert!(
                    headings.any(|heading| slug(heading) == anchor.as_str()),
                    "{}: {}",
                    page.display(),
                    &found[0]
                );
            }
        }
    }
}
