//! Which of a program's own classes another one uses, and where.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use super::classes::Classes;
use super::classfile::{ClassFile, Constant, Declared};

/// A class that another one makes, calls, extends, or names as a type.
pub(super) struct Dependency<'a> {
    pub on: &'a ClassFile,
    /// Where a student can see it: `Game.java:12`, or `in the field board`.
    pub place: String,
}

/// A program's classes as a student counts them: a lambda, an anonymous class or a small nested
/// helper is a part of the class around it.
pub(super) struct Units<'a> {
    pub classes: &'a Classes,
    /// The classes that a rule speaks of. Each counts by itself, also where it is nested.
    pub named: Vec<&'a str>,
}

impl<'a> Units<'a> {
    /// The class that `class` is a part of, which may be itself.
    pub fn whole_of(&self, class: &'a ClassFile) -> &'a ClassFile {
        let stands_alone = is_among(&self.named, class.simple_name())
            || !class.is_anonymous()
                && class
                    .supertypes()
                    .any(|it| self.classes.named(it).is_some());
        let outer = class.name().rsplit_once('$');
        match outer.and_then(|(outer, _)| self.classes.named(outer)) {
            Some(outer) if !stands_alone => self.whole_of(outer),
            _ => class,
        }
    }

    /// The other classes that `class` and its parts use, in order of name.
    pub fn used_by(&self, class: &'a ClassFile) -> Vec<Dependency<'a>> {
        let is_part = |it: &'a ClassFile| self.whole_of(it).name() == class.name();
        let mut found = BTreeMap::new();
        for part in self.classes.all.iter().filter(|it| is_part(it)) {
            for (name, place) in self.mentions(part) {
                let name = name.trim_start_matches('[');
                let name = name.strip_suffix(';').map_or(name, |it| &it[1..]);
                if let Some(on) = self.classes.named(name).filter(|it| !is_part(it)) {
                    let on = self.whole_of(on);
                    found.entry(on.name()).or_insert(Dependency { on, place });
                }
            }
        }
        found.into_values().collect()
    }

    /// Every class that `class` names, each with its place. The most telling places come first.
    fn mentions(&self, class: &'a ClassFile) -> Vec<(&'a str, String)> {
        let file = self
            .classes
            .source_of(class.name())
            .map_or("", |it| &it.path);
        let mut mentions = Vec::new();
        for instruction in class.instructions() {
            let Some(mut index) = instruction.names() else {
                continue;
            };
            if let Some(&Constant::Lambda { bootstrap, .. }) = class.pool.get(usize::from(index)) {
                index = class.lambda_target(bootstrap).unwrap_or(index);
            }
            let name = (class.use_at(index)).map_or(class.class_name(index), |it| it.owner);
            mentions.push((name, format!("{file}:{}", instruction.line)));
        }
        for (kind, members) in [("field", &class.fields), ("method", &class.methods)] {
            for member in members.iter().filter(|it| !it.is_synthetic()) {
                let place = match member.name.as_str() {
                    "<init>" => "in a constructor".to_owned(),
                    name => format!("in the {kind} {name}"),
                };
                let locals = member.local_types.iter().flat_map(|it| classes_in(it));
                mentions.extend(
                    types_in(member)
                        .chain(locals)
                        .map(|name| (name, place.clone())),
                );
            }
        }
        mentions.extend(
            class
                .supertypes()
                .map(|it| (it, "in its heading".to_owned())),
        );
        mentions
    }
}

/// The classes in a field's type or a method's heading, type arguments included.
pub(super) fn types_in(member: &Declared) -> impl Iterator<Item = &str> {
    [&member.descriptor, &member.signature]
        .into_iter()
        .flat_map(|it| classes_in(it))
}

fn classes_in(descriptor: &str) -> impl Iterator<Item = &str> {
    static CLASS: LazyLock<Regex> = LazyLock::new(|| Regex::new("L([^;<]+)").expect("valid"));
    CLASS.find_iter(descriptor).map(|it| &it.as_str()[1..])
}

/// One of `names` may give a choice, as `Game or Match` does.
pub(super) fn is_among(names: &[impl AsRef<str>], name: &str) -> bool {
    let mut choices = names.iter().flat_map(|it| it.as_ref().split(" or "));
    choices.any(|it| it.trim().eq_ignore_ascii_case(name))
}
