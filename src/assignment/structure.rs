//! `[[structure]]`: what the classes of a Java program must look like.

use super::item::{Item, Source};
use super::points::Points;
use super::weights::marks;
use crate::language::java::StructureRule;
use crate::problem::Problem;
use crate::toml_file::{Setting, plain_key};

/// The rules that share an id. All must be kept to earn its marks.
#[derive(Clone, Debug)]
pub(crate) struct StructureItem {
    pub item: Item,
    pub rules: Vec<StructureRule>,
    /// The line at which its first rule begins.
    pub heading: Setting,
}

const KEYS: [&str; 13] = [
    "id",
    "marks",
    "title",
    "class",
    "uses",
    "uses-only",
    "never-uses",
    "interface",
    "implements",
    "implemented-by",
    "holds",
    "holds-at-least",
    "methods",
];

pub(super) fn read(heading: &Setting) -> Result<Vec<StructureItem>, Problem> {
    let mut found: Vec<StructureItem> = Vec::new();
    for table in heading.tables()? {
        let first = table.first().unwrap_or(heading);
        let id = table.iter().find(|it| it.key == "id").ok_or_else(|| {
            first.at(Problem::new(
                "this structure rule has no id",
                "Add a line such as: id = \"game-is-decoupled\"",
            ))
        })?;
        let id = plain_key(id.text("game-is-decoupled")?);
        let at = found
            .iter()
            .position(|it| it.item.id == id)
            .unwrap_or_else(|| {
                let mut item = Item::new(&id, "", "Not the prescribed classes", Source::Structure);
                item.worth = Points::ONE;
                found.push(StructureItem {
                    item,
                    rules: Vec::new(),
                    heading: first.clone(),
                });
                found.len() - 1
            });
        let mut rule = StructureRule::default();
        table
            .iter()
            .try_for_each(|it| set(&mut found[at].item, &mut rule, it))?;
        if rule.demands().is_empty() {
            let next = "Add what must hold, such as: uses-only = [\"Player\"]";
            return Err(first.at(Problem::new("this structure rule asks for nothing", next)));
        }
        found[at].rules.push(rule);
    }
    for it in found.iter_mut().filter(|it| it.item.summary.is_empty()) {
        let demands: Vec<String> = it.rules.iter().flat_map(StructureRule::demands).collect();
        it.item.summary = demands.join("; ");
    }
    Ok(found)
}

fn set(item: &mut Item, rule: &mut StructureRule, setting: &Setting) -> Result<(), Problem> {
    let class = || {
        setting
            .text("Player")
            .map(|name| Some(name.trim().to_owned()))
    };
    match setting.key.as_str() {
        "id" => {}
        "marks" => item.worth = marks(setting)?,
        "title" => item.summary = setting.text("The game is decoupled")?.to_owned(),
        "class" => rule.class = class()?,
        "uses" => rule.uses = setting.list("Player")?,
        "uses-only" => rule.uses_only = Some(setting.list("Player")?),
        "never-uses" => rule.never_uses = setting.list("Player")?,
        "interface" => rule.is_interface = Some(setting.flag()?),
        "implements" => rule.implements = class()?,
        "implemented-by" => rule.implemented_by = Some(setting.whole_number()?),
        "holds" => rule.holds = class()?,
        "holds-at-least" => rule.holds_at_least = setting.whole_number()?,
        "methods" => rule.methods = setting.list("play")?,
        _ => return Err(setting.unknown("a structure rule", &KEYS)),
    }
    Ok(())
}
