//! Turns a submission's sources into a program that can be started: `java`, `python`, and `native`
//! for C and C++.
//!
//! Each language has a folder with a `build` and a `Build`. A new one also gets a variant of
//! [`Language`] and of [`Build`], and the compiler then points at every place that needs a line.

mod choice;
pub(crate) mod java;
mod kind;
mod launch;
mod native;
mod own_files;
mod python;
mod recipe;

use std::path::Path;

use crate::archive::Entry;
use crate::driver::Session;
use crate::problem::Problem;
use crate::status::Unplayable;
pub(crate) use kind::Language;
pub(crate) use launch::Launch;
pub(crate) use recipe::Recipe;

/// A program that is ready to start, any number of times and from any thread.
#[derive(Debug)]
pub(crate) enum Build {
    Java(java::Build),
    Python(python::Build),
    Native(native::Build),
}

impl Language {
    /// Says why this machine cannot build or run the language, if it cannot.
    pub fn require_toolchain(self) -> Result<(), Problem> {
        match self {
            Self::Java => java::require_jdk(),
            Self::Python => python::require_interpreter(),
            Self::C | Self::Cpp => native::require_compiler(self),
        }
    }

    /// Builds the program that is among a submission's `files`, whatever their layout.
    pub fn build(self, files: &[Entry], recipe: &Recipe) -> Result<Build, Unplayable> {
        match self {
            Self::Java => java::build(files, recipe).map(Build::Java),
            Self::Python => python::build(files, recipe).map(Build::Python),
            Self::C | Self::Cpp => native::build(self, files, recipe).map(Build::Native),
        }
    }
}

impl Build {
    pub fn language(&self) -> Language {
        match self {
            Self::Java(_) => Language::Java,
            Self::Python(_) => Language::Python,
            Self::Native(build) => build.language(),
        }
    }

    /// Starts the program, confined to `folder`. That is fresh, and holds the launch's files.
    pub fn session(&self, launch: &Launch, folder: &Path) -> Result<Box<dyn Session>, Problem> {
        match self {
            Self::Java(build) => build.session(launch, folder),
            Self::Python(build) => build.session(launch, folder),
            Self::Native(build) => build.session(launch, folder),
        }
    }

    /// As [`Self::session`], if the program is known to touch no file and so needs no folder.
    pub fn session_without_folder(&self, launch: &Launch) -> Option<Box<dyn Session>> {
        match self {
            Self::Java(build) => build.session_without_folder(launch),
            Self::Python(_) | Self::Native(_) => None,
        }
    }

    /// Whether the same seed and input always give the same conversation.
    pub fn is_seeded(&self) -> bool {
        match self {
            Self::Java(build) => build.is_seeded(),
            Self::Python(build) => build.is_seeded(),
            Self::Native(build) => build.is_seeded(),
        }
    }

    /// Remarks for the student that cost nothing, such as a missing `srand`.
    pub fn notes(&self) -> Vec<String> {
        match self {
            Self::Java(build) => build.notes(),
            Self::Python(build) => build.notes(),
            Self::Native(build) => build.notes(),
        }
    }
}

/// Ends the compilers and interpreters that were kept warm, so that none outlives the command.
pub(crate) fn stop_toolchains() {
    java::stop_compiler();
    python::stop_interpreters();
}
