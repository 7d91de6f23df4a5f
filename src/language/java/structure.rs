//! What the compiled classes show of the structure that the assignment prescribes.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::classfile::ClassFile;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Structure {
    pub main_uses_only_nim: Finding,
    pub nim_holds_piles: Finding,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Finding {
    pub kept: bool,
    /// One sentence for the student.
    pub evidence: String,
}

impl Structure {
    pub(super) fn of(main: &ClassFile, classes: &[ClassFile]) -> Self {
        let finding = |found: Result<String, String>| Finding {
            kept: found.is_ok(),
            evidence: found.unwrap_or_else(|evidence| evidence),
        };
        Self {
            main_uses_only_nim: finding(main_uses_only_nim(main, classes)),
            nim_holds_piles: finding(nim_holds_piles(classes)),
        }
    }
}

/// `Nim`, for `game/Nim` and for `game/Nim$Move`.
fn top_level(name: &str) -> &str {
    let name = name.rsplit('/').next().unwrap_or(name);
    name.split('$').next().unwrap_or(name)
}

fn main_uses_only_nim(main: &ClassFile, classes: &[ClassFile]) -> Result<String, String> {
    let name = top_level(main.name());
    if name.eq_ignore_ascii_case("Nim") {
        return Err(format!(
            "The main method is in {name}, not in a class of its own."
        ));
    }
    let used: BTreeSet<&str> = classes
        .iter()
        .filter(|class| top_level(class.name()) == name)
        .flat_map(ClassFile::uses)
        .filter(|used| classes.iter().any(|class| class.name() == used.owner))
        .map(|used| top_level(used.owner))
        .filter(|&used| used != name)
        .collect();
    let (nim, others): (Vec<&str>, Vec<&str>) = used
        .iter()
        .partition(|used| used.eq_ignore_ascii_case("Nim"));
    match (nim.is_empty(), others.is_empty()) {
        (true, _) => Err(format!("{name} does not use a class named Nim.")),
        (false, false) => Err(format!(
            "{name} uses {} as well as Nim.",
            others.join(" and ")
        )),
        (false, true) => Ok(format!(
            "{name} uses Nim and none of the program's other classes."
        )),
    }
}

fn nim_holds_piles(classes: &[ClassFile]) -> Result<String, String> {
    let find = |wanted: &str| {
        let is_wanted = |class: &&ClassFile| {
            let simple = class.name().rsplit(['/', '$']).next();
            simple.is_some_and(|name| name.eq_ignore_ascii_case(wanted))
        };
        let found = classes.iter().find(is_wanted);
        found.ok_or_else(|| format!("The program does not use a class named {wanted}."))
    };
    let (nim, pile) = (find("Nim")?, format!("L{};", find("Pile")?.name()));
    let (single, many): (Vec<_>, Vec<_>) = nim
        .fields
        .iter()
        .filter(|field| field.descriptor.contains(&pile) || field.signature.contains(&pile))
        .partition(|field| field.descriptor == pile);
    match (many.first(), single.len()) {
        (Some(field), _) => Ok(format!("Nim holds its Piles in the field {}.", field.name)),
        (None, count @ 3..) => Ok(format!("Nim has {count} fields of type Pile.")),
        (None, 0) => Err("Nim has no field that holds a Pile.".to_owned()),
        (None, count) => Err(format!(
            "Nim's fields hold only {count} of the three Piles."
        )),
    }
}
