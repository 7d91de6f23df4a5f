//! Checks a rule about a program's classes against what the compiler made of them.

use std::collections::{BTreeSet, VecDeque};

use super::classes::Classes;
use super::classfile::{ClassFile, simple_name};
use super::dependencies::{Dependency, Units, is_among, types_in};
use crate::text::listed;

/// What one class must be like. Names are compared without their package, in any letter case,
/// and `Game or Match` stands for either.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct StructureRule {
    /// `None` for the class with the main method.
    pub class: Option<String>,
    /// Classes of the program that it must use.
    pub uses: Vec<String>,
    /// The only classes of the program that it may use.
    pub uses_only: Option<Vec<String>>,
    /// Classes of the program that it may not use, by way of others either.
    pub never_uses: Vec<String>,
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

/// One thing that a rule asks for.
#[derive(Clone, Copy)]
enum Demand<'a> {
    Interface(bool),
    Implements(&'a str),
    ImplementedBy(usize),
    Uses(&'a str),
    UsesOnly(&'a [String]),
    NeverUses(&'a [String]),
    Holds(&'a str, usize),
    Method(&'a str),
}

impl StructureRule {
    /// What the rule asks for, a phrase each.
    pub fn demands(&self) -> Vec<String> {
        let class = self.class.as_deref().unwrap_or("The main class");
        let phrase = |demand: Demand| format!("{class} {}", demand.phrase());
        self.each_demand().into_iter().map(phrase).collect()
    }

    fn each_demand(&self) -> Vec<Demand<'_>> {
        // With no `..` here, a new field cannot go unchecked.
        let Self {
            class: _,
            uses,
            uses_only,
            never_uses,
            is_interface,
            implements,
            implemented_by,
            holds,
            holds_at_least,
            methods,
        } = self;
        let mut demands = Vec::from_iter(is_interface.map(Demand::Interface));
        demands.extend(implements.as_deref().map(Demand::Implements));
        demands.extend(implemented_by.map(Demand::ImplementedBy));
        demands.extend(uses.iter().map(|it| Demand::Uses(it)));
        demands.extend(uses_only.as_deref().map(Demand::UsesOnly));
        demands.extend((!never_uses.is_empty()).then_some(Demand::NeverUses(never_uses)));
        demands.extend(holds.iter().map(|it| Demand::Holds(it, *holds_at_least)));
        demands.extend(methods.iter().map(|it| Demand::Method(it)));
        demands
    }

    pub(super) fn check(&self, classes: &Classes) -> Vec<Evidence> {
        let class = self.class.as_deref();
        let class = match class.map_or(Ok(classes.main()), |name| find(name, classes)) {
            Ok(class) => class,
            Err(missing) => return vec![Err(missing)],
        };
        let name = class.simple_name();
        if self.class.is_none() && is_among(&self.uses, name) {
            let why = format!("The main method is in {name}, not in a class of its own.");
            return vec![Err(why)];
        }
        let others = [&self.uses, &self.never_uses]
            .into_iter()
            .chain(&self.uses_only);
        let named = others.flatten().map(String::as_str).chain([name]).collect();
        let subject = Subject {
            class,
            name,
            units: Units { classes, named },
        };
        let evidence = self.each_demand().into_iter().filter_map(|demand| {
            match (demand, subject.check(demand)) {
                // The evidence on `uses-only` lists all that is used.
                (Demand::Uses(_), Ok(_)) if self.uses_only.is_some() => None,
                (_, evidence) => Some(evidence),
            }
        });
        evidence.collect()
    }
}

impl Demand<'_> {
    fn phrase(self) -> String {
        match self {
            Self::Interface(true) => "is an interface".to_owned(),
            Self::Interface(false) => "is not an interface".to_owned(),
            Self::Implements(other) => format!("implements {other}"),
            Self::ImplementedBy(1) => "is implemented by a class".to_owned(),
            Self::ImplementedBy(least) => format!("is implemented by at least {least} classes"),
            Self::Uses(other) => format!("uses {other}"),
            Self::UsesOnly([]) => "uses none of the program's other classes".to_owned(),
            Self::UsesOnly(others) => format!("uses only {}", listed(others)),
            Self::NeverUses(others) => format!("does not depend on {}", others.join(" or ")),
            Self::Holds(held, 0 | 1) => format!("holds a {held}"),
            Self::Holds(held, least) => format!("holds at least {least} {held}s"),
            Self::Method(method) => format!("has a method {method}"),
        }
    }
}

/// The class that a rule is about.
struct Subject<'a> {
    class: &'a ClassFile,
    name: &'a str,
    units: Units<'a>,
}

impl<'a> Subject<'a> {
    fn check(&self, demand: Demand) -> Evidence {
        let kept = || format!("{} {}.", self.name, demand.phrase());
        match demand {
            Demand::Interface(wanted) => self.interface(wanted).map(|()| kept()),
            Demand::Implements(other) => self.implements(other).map(|()| kept()),
            Demand::ImplementedBy(least) => self.implemented_by(least),
            Demand::Uses(other) => self.uses(other),
            Demand::UsesOnly(allowed) => self.uses_only(allowed),
            Demand::NeverUses(barred) => self.never_uses(barred).map(|()| kept()),
            Demand::Holds(held, least) => self.holds(held, least),
            Demand::Method(method) => self.has_method(method).map(|()| kept()),
        }
    }

    fn interface(&self, wanted: bool) -> Result<(), String> {
        let name = self.name;
        match (self.class.is_interface(), wanted) {
            (true, false) => Err(format!("{name} is an interface, and should be a class.")),
            (false, true) => Err(format!("{name} is a class, and should be an interface.")),
            _ => Ok(()),
        }
    }

    fn implements(&self, other: &str) -> Result<(), String> {
        let above = self.units.classes.ancestors(self.class);
        match above
            .into_iter()
            .any(|it| is_among(&[other], simple_name(it)))
        {
            true => Ok(()),
            false => Err(format!("{} does not implement {other}.", self.name)),
        }
    }

    fn implemented_by(&self, least: usize) -> Evidence {
        let (name, classes) = (self.name, self.units.classes);
        let whole = (classes.all.iter()).filter(|it| !it.is_abstract() && !it.is_anonymous());
        let below = whole.filter(|it| classes.ancestors(it).contains(self.class.name()));
        let mut below = Vec::from_iter(below.map(ClassFile::simple_name));
        below.sort_unstable();
        match (listed(&below), below.len()) {
            (_, 0) => Err(format!("No class that the program uses implements {name}.")),
            (all, count) if count >= least => Ok(format!("{name} is implemented by {all}.")),
            (all, _) => Err(format!(
                "{name} is implemented only by {all}. The program should use {least} such classes."
            )),
        }
    }

    fn uses(&self, other: &str) -> Evidence {
        let used = self.units.used_by(self.class);
        match used
            .iter()
            .find(|it| is_among(&[other], it.on.simple_name()))
        {
            Some(found) => Ok(format!("{} uses {}.", self.name, with_place(found))),
            None => Err(format!("{} does not use a class named {other}.", self.name)),
        }
    }

    fn uses_only(&self, allowed: &[String]) -> Evidence {
        let (name, used) = (self.name, self.units.used_by(self.class));
        let others = used
            .iter()
            .filter(|it| !is_among(allowed, it.on.simple_name()));
        let others = Vec::from_iter(others.map(with_place));
        let used = Vec::from_iter(used.iter().map(|it| it.on.simple_name()));
        match (listed(&others), listed(allowed)) {
            _ if used.is_empty() => Ok(format!("{name} uses none of the program's other classes.")),
            _ if others.is_empty() => Ok(format!(
                "{name} uses {} and none of the program's other classes.",
                listed(&used)
            )),
            (others, _) if allowed.is_empty() => Err(format!(
                "{name} uses {others}, and should use none of the program's other classes."
            )),
            (others, allowed) => Err(format!(
                "{name} uses {others}, and should use only {allowed}."
            )),
        }
    }

    /// The evidence is the shortest chain of uses that leads to a barred class.
    fn never_uses(&self, barred: &[String]) -> Result<(), String> {
        let mut seen = BTreeSet::from([self.class.name()]);
        let mut chains = VecDeque::from([(self.class, self.name.to_owned())]);
        while let Some((class, chain)) = chains.pop_front() {
            for used in self.units.used_by(class) {
                let chain = format!("{chain} uses {}", with_place(&used));
                let other = used.on.simple_name();
                if is_among(barred, other) {
                    return Err(format!(
                        "{chain}. {} should not depend on {other}.",
                        self.name
                    ));
                } else if seen.insert(used.on.name()) {
                    chains.push_back((used.on, format!("{chain}, which")));
                }
            }
        }
        Ok(())
    }

    fn holds(&self, held: &str, least: usize) -> Evidence {
        let name = self.name;
        let is_held = |class: &str| is_among(&[held], simple_name(class));
        let fields = self.with_ancestors().flat_map(|it| &it.fields);
        let fields = fields.filter(|it| !it.is_synthetic() && types_in(it).any(is_held));
        let (single, many): (Vec<_>, Vec<_>) = fields.partition(|field| {
            field.descriptor.starts_with('L') && types_in(field).take(1).all(is_held)
        });
        match (many.first(), &single[..]) {
            (Some(field), _) => Ok(format!(
                "{name} holds its {held}s in the field {}.",
                field.name
            )),
            (None, []) => Err(format!("{name} has no field that holds a {held}.")),
            (None, few) if few.len() < least => Err(format!(
                "{name} should hold {least} objects of type {held}, but has fields for only {}.",
                few.len()
            )),
            (None, [one]) => Ok(format!("{name} holds a {held} in the field {}.", one.name)),
            (None, all) => Ok(format!("{name} has {} fields of type {held}.", all.len())),
        }
    }

    fn has_method(&self, method: &str) -> Result<(), String> {
        let all = self.with_ancestors().flat_map(|it| &it.methods);
        let written = all.filter(|it| !it.is_synthetic() && !it.name.starts_with('<'));
        let names = Vec::from_iter(BTreeSet::from_iter(written.map(|it| it.name.as_str())));
        let lacks = format!("{} has no method named {method}", self.name);
        match names[..] {
            _ if names.iter().any(|it| is_among(&[method], it)) => Ok(()),
            [] => Err(format!("{lacks}.")),
            _ => Err(format!("{lacks}, only {}.", listed(&names))),
        }
    }

    /// The class, then those of the program that it inherits from.
    fn with_ancestors(&self) -> impl Iterator<Item = &'a ClassFile> {
        let classes = self.units.classes;
        let above = classes.ancestors(self.class).into_iter();
        [self.class]
            .into_iter()
            .chain(above.filter_map(|it| classes.named(it)))
    }
}

fn with_place(used: &Dependency) -> String {
    format!("{} ({})", used.on.simple_name(), used.place)
}

/// Of several with this name, the least nested.
fn find<'a>(wanted: &str, classes: &'a Classes) -> Result<&'a ClassFile, String> {
    let found = (classes.all.iter()).filter(|it| is_among(&[wanted], it.simple_name()));
    let found = found.min_by_key(|it| (it.name().matches('$').count(), it.simple_name() != wanted));
    found.ok_or_else(|| format!("The program does not use a class named {wanted}."))
}
