//! The rules of docs/architecture.md that a compiler cannot see.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::Path;

use regex::Regex;

use crate::common::repository;

/// Every file under `folder`, by its path from src/.
fn sources(folder: &Path) -> BTreeMap<String, String> {
    let mut found = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()) {
        let name = path
            .strip_prefix(repository("src"))
            .unwrap()
            .to_str()
            .unwrap()
            .replace('\\', "/");
        if path.is_dir() {
            found.extend(sources(&path));
        } else if let Ok(text) = fs::read_to_string(&path) {
            found.insert(name, text);
        }
    }
    found
}

/// The same without the tests, which may use any example.
fn product() -> BTreeMap<String, String> {
    let tests = Regex::new(r"(?s)#\[cfg\((all\()?test[^\n]*\s+mod \w+ \{.*").unwrap();
    let files = sources(&repository("src"))
        .into_iter()
        .filter(|(name, _)| !name.contains("tests"));
    files
        .map(|(name, text)| (name, tests.replace(&text, "").into_owned()))
        .collect()
}

#[test]
fn only_the_top_knows_of_nim() {
    let mention = Regex::new(
        r"(?i:\bnim\b|\bpiles?\b|assign ?2|misère)|Nim[A-Z]|[a-z]Piles?\b|_(nim|piles?)\b",
    )
    .unwrap();
    let mut found = Vec::new();
    for (name, text) in product() {
        if !["nim/", "games/", "cli/", "harness/", "bin/", "lib.rs"]
            .iter()
            .any(|it| name.starts_with(it))
        {
            let lines = text
                .lines()
                .filter(|line| mention.is_match(&line.replace("nim-testplan", "")));
            found.extend(lines.map(|line| format!("{name}: {line}")));
        }
    }
    assert!(found.is_empty(), "{found:#?}");
}

type ModulePath = Vec<String>;

/// `a::{b, c::{d, e}}` gives `a::b`, `a::c::d` and `a::c::e`.
fn expand(tree: &str) -> Vec<String> {
    let Some(open) = tree.rfind('{') else {
        return tree
            .split(',')
            .map(|it| it.split(" as ").next().unwrap().trim().to_owned())
            .collect();
    };
    let close = open + tree[open..].find('}').unwrap();
    let start = tree[..open].rfind(['{', ',']).map_or(0, |at| at + 1);
    let names = tree[open + 1..close]
        .split(',')
        .map(str::trim)
        .filter(|it| !it.is_empty());
    let paths = Vec::from_iter(names.map(|name| format!("{}{name}", tree[start..open].trim())));
    expand(&format!(
        "{}{}{}",
        &tree[..start],
        paths.join(","),
        &tree[close + 1..]
    ))
}

struct Module {
    /// What each name that it imports stands for.
    names: BTreeMap<String, ModulePath>,
    /// The paths that its own code uses. To pass a name on with `pub use` is not to use it.
    used: Vec<ModulePath>,
}

fn module(own: &ModulePath, text: &str, [comment, import, path]: &[Regex; 3]) -> Module {
    let text = comment.replace_all(text, "");
    let whole = |path: &str| {
        path.split("::").fold(own.clone(), |mut whole, part| {
            match part {
                "crate" => whole.clear(),
                "super" => drop(whole.pop()),
                "self" => {}
                _ => whole.push(part.to_owned()),
            }
            whole
        })
    };
    let imports = import
        .captures_iter(&text)
        .flat_map(|it| expand(&it[1]))
        .map(|it| whole(&it));
    let names: BTreeMap<_, _> = imports
        .filter_map(|it| Some((it.last()?.clone(), it)))
        .collect();
    let code = import.replace_all(&text, "");
    let paths: BTreeSet<&str> = path.find_iter(&code).map(|it| it.as_str()).collect();
    let used = paths
        .into_iter()
        .filter(|it| it.contains("::") || names.contains_key(*it))
        .map(whole)
        .collect();
    Module { names, used }
}

/// The module that defines what `path` names.
fn owner(path: &[String], modules: &BTreeMap<ModulePath, Module>) -> Option<ModulePath> {
    if modules.contains_key(path) {
        return Some(path.to_vec());
    }
    let length = (0..path.len())
        .rev()
        .find(|&it| modules.contains_key(&path[..it]))?;
    match modules[&path[..length]].names.get(&path[length]) {
        Some(meant) if !path.starts_with(meant) => {
            owner(&[meant, &path[length + 1..]].concat(), modules)
        }
        _ => Some(path[..length].to_vec()),
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let patterns = [
        r"(?m)^\s*//.*|\(in [\w:]+\)",
        r"(?m)^\s*(?:pub(?:\([^)]*\))? )?use ([^;]+);",
        r"\b\w+(?:::\w+)*",
    ]
    .map(|it| Regex::new(it).unwrap());
    let mut modules = BTreeMap::new();
    for (name, text) in product().into_iter().filter(|it| it.0.ends_with(".rs")) {
        let parts = name
            .trim_end_matches(".rs")
            .split('/')
            .filter(|it| !["mod", "lib"].contains(it));
        let path: ModulePath = parts.map(str::to_owned).collect();
        modules.insert(path.clone(), module(&path, &text, &patterns));
    }
    let mut uses: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (path, module) in &modules {
        let owners = module
            .used
            .iter()
            .filter_map(|it| owner(it, &modules))
            .filter(|it| it != path && !it.is_empty());
        uses.insert(path.join("::"), owners.map(|it| it.join("::")).collect());
    }
    assert!(
        uses["cli::grade"].contains("class::store"),
        "{:?}",
        uses["cli::grade"]
    );
    let circles = BTreeSet::from_iter(
        uses.keys()
            .filter_map(|start| shortest_circle(start, &uses)),
    );
    assert!(circles.is_empty(), "{circles:#?}");
}

fn shortest_circle(start: &String, uses: &BTreeMap<String, BTreeSet<String>>) -> Option<String> {
    let (mut ways, mut seen) = (VecDeque::from([vec![start]]), BTreeSet::new());
    while let Some(mut way) = ways.pop_front() {
        let next = &uses[*way.last()?];
        if next.contains(start) {
            let first = (0..way.len()).min_by_key(|&at| way[at])?;
            way.rotate_left(first);
            return Some(Vec::from_iter(way.into_iter().cloned()).join(" → "));
        }
        ways.extend(
            next.iter()
                .filter(|it| seen.insert(*it))
                .map(|it| [&way[..], &[it]].concat()),
        );
    }
    None
}
