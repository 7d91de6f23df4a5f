//! Checks a rule about a program's classes against what the compiler made of them.

use std::collections::BTreeSet;

use super::classfile::ClassFile;
use crate::text::listed;

/// What one class must be like. Names are compared without their package, in any letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct StructureRule {
    /// `None` for the class with the main method.
    pub class: Option<String>,
    /// Classes of the program that it must use.
    pub uses: Vec<String>,
    /// The only classes of the program that it may use.
    pub uses_only: Option<Vec<String>>,
    pub is_interface: Option<bool>,
    pub implements: Option<String>,
    /// The fewest classes that implement it.
    pub implemented_by: Option<usize>,
    /// A class that it keeps in its fields.
    pub holds: Option<String>,
    /// How many of those. An array or a collection holds any number.
    pub holds_at_least: usize,
    pub methods: Vec<String>,
}

/// One sentence for the student, on why a rule is kept (`Ok`) or broken (`Err`).
pub(crate) type Evidence = Result<String, String>;

impl StructureRule {
    /// What the rule asks for, a phrase each.
    pub fn demands(&self) -> Vec<String> {
        let mut demands = Vec::new();
        demands.extend(self.uses.iter().map(|it| format!("uses {it}")));
        demands.extend(
            self.uses_only
                .iter()
                .map(|it| format!("uses only {}", listed(it))),
        );
        demands.extend(self.holds.iter().map(|it| format!("holds a {it}")));
        demands.extend(self.methods.iter().map(|it| format!("has a method {it}")));
        let class = self.class.as_deref().unwrap_or("The main class");
        demands.iter().map(|it| format!("{class} {it}")).collect()
    }

    pub(super) fn check(&self, main: &ClassFile, classes: &[ClassFile]) -> Vec<Evidence> {
        let class = match self
            .class
            .as_deref()
            .map_or(Ok(main), |name| find(name, classes))
        {
            Ok(class) => class,
            Err(missing) => return vec![Err(missing)],
        };
        let uses = self
            .uses_only
            .iter()
            .map(|allowed| self.uses_only(class, allowed, classes));
        let holds = self
            .holds
            .iter()
            .map(|held| self.holds(class, held, classes));
        uses.chain(holds).collect()
    }

    fn uses_only(&self, class: &ClassFile, allowed: &[String], classes: &[ClassFile]) -> Evidence {
        let name = top_level(class.name());
        let is_among =
            |names: &[String], name: &str| names.iter().any(|it| it.eq_ignore_ascii_case(name));
        if self.class.is_none() && is_among(&self.uses, name) {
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
        let unused = self
            .uses
            .iter()
            .find(|it| !used.iter().any(|used| it.eq_ignore_ascii_case(used)));
        let others: Vec<&str> = used
            .into_iter()
            .filter(|it| !is_among(allowed, it))
            .collect();
        match (unused, listed(allowed)) {
            (Some(unused), _) => Err(format!("{name} does not use a class named {unused}.")),
            (None, allowed) if others.is_empty() => Ok(format!(
                "{name} uses {allowed} and none of the program's other classes."
            )),
            (None, allowed) => Err(format!(
                "{name} uses {} as well as {allowed}.",
                listed(&others)
            )),
        }
    }

    fn holds(&self, class: &ClassFile, held: &str, classes: &[ClassFile]) -> Evidence {
        let (name, wanted) = (
            top_level(class.name()),
            format!("L{};", find(held, classes)?.name()),
        );
        let (single, many): (Vec<_>, Vec<_>) = class
            .fields
            .iter()
            .filter(|field| field.descriptor.contains(&wanted) || field.signature.contains(&wanted))
            .partition(|field| field.descriptor == wanted);
        let least = self.holds_at_least;
        match (many.first(), single.len()) {
            (Some(field), _) => Ok(format!(
                "{name} holds its {held}s in the field {}.",
                field.name
            )),
            (None, 0) => Err(format!("{name} has no field that holds a {held}.")),
            (None, count) if count >= least => {
                Ok(format!("{name} has {count} fields of type {held}."))
            }
            (None, count) => Err(format!(
                "{name}'s fields hold only {count} of the {least} {held}s."
            )),
        }
    }
}

/// `Board`, for `game/Board` and for `game/Board$Move`.
fn top_level(name: &str) -> &str {
    let name = name.rsplit('/').next().unwrap_or(name);
    name.split('$').next().unwrap_or(name)
}

fn find<'a>(wanted: &str, classes: &'a [ClassFile]) -> Result<&'a ClassFile, String> {
    let is_wanted = |class: &&ClassFile| {
        let simple = class.name().rsplit(['/', '$']).next();
        simple.is_some_and(|name| name.eq_ignore_ascii_case(wanted))
    };
    let found = classes.iter().find(is_wanted);
    found.ok_or_else(|| format!("The program does not use a class named {wanted}."))
}
