//! A program's classes as javac made them, with the sources that they came from.

use std::collections::BTreeSet;
use std::path::Path;

use super::classfile::ClassFile;
use super::sources::Source;
use crate::problem::Problem;

pub(super) struct Classes {
    pub all: Vec<ClassFile>,
    /// The index of the one that starts the program.
    pub main: usize,
    /// The one with the main method first.
    pub sources: Vec<Source>,
}

impl Classes {
    pub fn main(&self) -> &ClassFile {
        &self.all[self.main]
    }

    /// What `class` extends or implements, itself or through other classes of the program.
    pub fn ancestors<'a>(&'a self, class: &'a ClassFile) -> BTreeSet<&'a str> {
        let own = class.supertypes().filter_map(|name| self.named(name));
        let further = own.flat_map(|it| self.ancestors(it));
        class.supertypes().chain(further).collect()
    }

    /// `name` is as in a class file: `game/Board$Move`.
    pub fn named(&self, name: &str) -> Option<&ClassFile> {
        self.all.iter().find(|class| class.name() == name)
    }

    pub fn source_of(&self, class: &str) -> Option<&Source> {
        let outermost = class.split('$').next()?;
        let declares = |source: &&Source| source.class_names().any(|name| name == outermost);
        self.sources.iter().find(declares)
    }

    /// Points `problem` at a line of the file that `class` stands in.
    pub fn point_at(&self, class: &str, line: usize, problem: Problem) -> Problem {
        match self.source_of(class) {
            Some(source) => problem
                .in_file(Path::new(&source.path))
                .at_line(line, source.line(line)),
            None => problem,
        }
    }
}
