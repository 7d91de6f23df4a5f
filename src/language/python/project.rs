//! Finds the program among a submission's Python files: the one that starts it, and those it uses.

use super::source::{Import, Source};
use crate::language::choice::{Start, folder_of, likeliest};

const TEST_LIBRARIES: [&str; 2] = ["unittest", "pytest"];

pub(super) struct Project<'a> {
    /// The file that starts it, and then those that it imports, directly or not.
    pub sources: Vec<&'a Source>,
    /// The folder that becomes the program's own, with its last `/`. It is the main file's, unless
    /// an import starts further up, as PyCharm allows.
    pub root: &'a str,
}

impl<'a> Project<'a> {
    /// The likeliest programs, the first to try first. `main` is the file that the assignment names.
    pub fn candidates(all: &'a [Source], main: Option<&str>) -> Vec<Self> {
        let mut projects = Vec::from_iter(all.iter().map(|it| Self::starting_at(it, all)));
        let is_named = |it: &Self| it.start().is_named(main);
        // A file that only defines things is no program, and nor is one that a program imports.
        let is_idle = |it: &Self| !it.main().does_something();
        if !projects.iter().all(is_idle) {
            projects.retain(|it| is_named(it) || !is_idle(it));
        }
        let imported: Vec<&str> = (projects.iter().filter(|it| !it.is_test()))
            .flat_map(|it| &it.sources[1..])
            .map(|it| &*it.path)
            .collect();
        let is_top = |it: &Self| is_named(it) || !imported.contains(&&*it.main().path);
        if projects.iter().any(is_top) {
            projects.retain(is_top);
        }
        likeliest(projects, main, Self::start)
    }

    fn starting_at(main: &'a Source, all: &'a [Source]) -> Self {
        let own = folder_of(&main.path);
        let above = own.match_indices('/').map(|(at, _)| &own[..=at]).rev();
        let mut folders = above.chain([""]);
        let is_only_in = |folder: &str, it: &Import| {
            has_module(all, folder, &it.module) && !has_module(all, own, &it.module)
        };
        let needs = |folder: &&str| main.imports.iter().any(|it| is_only_in(folder, it));
        let is_in_package = main.imports.iter().any(|it| it.module.is_empty());
        let root = match is_in_package {
            true => folders.nth(1),
            false => folders.find(needs),
        };
        let root = root.unwrap_or(own);

        let mut sources = vec![main];
        let mut unused = Vec::from_iter(all.iter().filter(|it| it.path.starts_with(root)));
        unused.retain(|it| it.path != main.path);
        let mut next = 0;
        while let Some(&user) = sources.get(next) {
            // A file in another folder, such as old/, is used only if that folder is named.
            let is_in_reach = |it: &Source| {
                let folder = folder_of(&it.path);
                let mut names = user.imports.iter().flat_map(|it| &it.names);
                [own, root, folder_of(&user.path)].contains(&folder)
                    || names.any(|name| folder.rsplit('/').nth(1) == Some(name))
            };
            sources.extend(unused.extract_if(.., |it| user.imports(it) && is_in_reach(it)));
            next += 1;
        }
        Self { sources, root }
    }

    pub fn main(&self) -> &'a Source {
        self.sources[0]
    }

    /// The files that its folder gets. Besides the imported ones, these are any that it names at
    /// all, as `importlib.import_module("menu")` does.
    pub fn files(&self, all: &'a [Source]) -> Vec<&'a Source> {
        let mut files = self.sources.clone();
        let mut others = Vec::from_iter(all.iter().filter(|it| it.path.starts_with(self.root)));
        others.retain(|it| !files.iter().any(|used| used.path == it.path));
        let mut next = 0;
        while let Some(&user) = files.get(next) {
            files.extend(others.extract_if(.., |it| user.text.contains(it.module())));
            next += 1;
        }
        files
    }

    /// The imports that always run and that none of the submission's files can answer.
    pub fn libraries(&self, all: &[Source]) -> Vec<(&'a Source, &'a Import)> {
        let is_own = |name: &str| {
            let is_part = |it: &Source| it.path.split('/').any(|folder| folder == name);
            name.is_empty() || all.iter().any(|it| it.module() == name || is_part(it))
        };
        let imports = |&source: &&'a Source| source.imports.iter().map(move |it| (source, it));
        let all_imports = self.sources.iter().flat_map(imports);
        Vec::from_iter(all_imports.filter(|(_, it)| it.is_certain && !is_own(&it.module)))
    }

    fn is_test(&self) -> bool {
        self.start().is_test()
    }

    fn start(&self) -> Start<'_> {
        let is_for_tests = |it: &Import| TEST_LIBRARIES.contains(&&*it.module);
        Start {
            path: &self.main().path,
            reads_input: self.sources.iter().any(|it| it.reads_input()),
            uses_test_library: self.main().imports.iter().any(is_for_tests),
        }
    }
}

/// Whether `folder` holds a file or a folder of files that `import name` would find.
fn has_module(all: &[Source], folder: &str, name: &str) -> bool {
    let mut rests = (all.iter()).filter_map(|it| it.path.strip_prefix(folder)?.strip_prefix(name));
    rests.any(|rest| rest == ".py" || rest.starts_with('/'))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::archive::Entry;

    /// The root, and the files of the likeliest program.
    fn chosen(files: &[(&str, &str)], main: Option<&str>) -> String {
        let read = |&(path, text): &(&str, &str)| Source::read(&Entry::new(path, text));
        let all = Vec::from_iter(files.iter().map(read));
        let project = Project::candidates(&all, main).remove(0);
        let paths = Vec::from_iter(project.sources.iter().map(|it| &*it.path));
        format!("{}: {}", project.root, paths.join(" "))
    }

    #[test]
    fn the_program_is_the_file_that_runs_the_others() {
        let files = [
            (
                "p/ask.py",
                "def ask(): input()\nif __name__ == '__main__':\n ask()",
            ),
            ("p/defs.py", "def f():\n input()"),
            ("p/old/ask.py", "input()"),
            ("p/play.py", "from ask import ask\nask()"),
            ("p/test_play.py", "import play\nprint(1)"),
        ];
        assert_eq!(chosen(&files, None), "p/: p/play.py p/ask.py");
        assert_eq!(chosen(&files, Some("defs.py")), "p/: p/defs.py");
    }

    #[test]
    fn an_import_may_start_above_the_main_file() {
        for import in ["from src.menu import show", "from .menu import show"] {
            let main = format!("{import}\nshow()");
            let files = [("p/src/go.py", &*main), ("p/src/menu.py", "def show(): 1")];
            assert_eq!(chosen(&files, None), "p/: p/src/go.py p/src/menu.py");
        }
    }
}
