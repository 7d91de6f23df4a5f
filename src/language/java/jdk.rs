//! Finds the JDKs of this machine, and the files that make one up.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Where installers and IDEs put JDKs, as a variable that names a folder and a path from there.
const USUAL_FOLDERS: [(&str, &str); 9] = [
    ("", "/usr/lib/jvm"),
    ("", "/Library/Java/JavaVirtualMachines"),
    ("HOME", "Library/Java/JavaVirtualMachines"),
    ("HOME", ".sdkman/candidates/java"),
    ("HOME", ".jdks"),
    ("USERPROFILE", ".jdks"),
    ("ProgramFiles", "Java"),
    ("ProgramFiles", "Eclipse Adoptium"),
    ("ProgramFiles", "Microsoft"),
];

/// The folder that the user has chosen, if any.
pub(super) fn java_home() -> Option<PathBuf> {
    let home = env::var_os("JAVA_HOME").filter(|home| !home.is_empty());
    home.map(PathBuf::from)
}

/// The `java` of the JDK in JAVA_HOME, then that of the one on PATH.
pub(super) fn chosen() -> Vec<PathBuf> {
    let in_home = java_home().map(|home| tool(&home.join("bin"), "javac"));
    let compilers = in_home.into_iter().chain(which::which("javac"));
    // A JRE on PATH may come before the JDK, so take the java that belongs to each javac.
    let beside = |javac: &Path| Some(tool(javac.parent()?, "java")).filter(|java| java.is_file());
    let java_of = |javac: PathBuf| {
        let linked = fs::read_link(&javac).and_then(|_| fs::canonicalize(&javac));
        let java = linked.ok().as_deref().and_then(beside);
        java.or_else(|| beside(&javac))
    };
    let compilers = compilers.filter(|javac| javac.is_file());
    compilers.filter_map(java_of).collect()
}

/// A JDK that is installed, whether or not it is on PATH.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Installed {
    pub version: u32,
    pub home: PathBuf,
}

/// The newest JDK in the usual folders, if it is newer than `version`.
pub(super) fn newer_than(version: u32) -> Option<Installed> {
    let folders = USUAL_FOLDERS.iter().filter_map(|&(base, path)| match base {
        "" => Some(PathBuf::from(path)),
        _ => Some(Path::new(&env::var_os(base)?).join(path)),
    });
    let inside = folders.flat_map(fs::read_dir).flatten().flatten();
    // On macOS a JDK is a bundle.
    let homes = inside.flat_map(|it| [it.path().join("Contents/Home"), it.path()]);
    let newest = homes.filter_map(installed_in).max();
    newest.filter(|it| it.version > version)
}

fn installed_in(home: PathBuf) -> Option<Installed> {
    let release = fs::read_to_string(home.join("release")).ok()?;
    let (_, version) = release.split_once("JAVA_VERSION=\"")?;
    let version = version.split(['.', '"', '-']).next()?.parse().ok()?;
    let has_compiler = tool(&home.join("bin"), "javac").is_file();
    has_compiler.then_some(Installed { version, home })
}

pub(super) fn java_in(home: &Path) -> PathBuf {
    tool(&home.join("bin"), "java")
}

fn tool(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}{}", env::consts::EXE_SUFFIX))
}

/// What a confined JVM from `home` must be able to read. `running` is the id of one that is not
/// confined: on Linux it shows where the libraries really are.
pub(super) fn files_of(home: &Path, running: u32) -> Vec<PathBuf> {
    let maps = fs::read_to_string(format!("/proc/{running}/maps")).unwrap_or_default();
    let mapped = (maps.lines()).filter_map(|line| Some(&line[line.find('/')?..]));
    let libraries = mapped.filter(|it| it.contains(".so")).map(PathBuf::from);
    let mut paths = BTreeSet::from_iter(libraries.filter(|path| !path.starts_with(home)));
    paths.insert(home.to_owned());
    for part in ["conf", "lib"] {
        add_links(&home.join(part), &mut paths);
    }
    Vec::from_iter(paths)
}

/// Distributions move a JDK's settings to /etc and leave links behind.
fn add_links(path: &Path, paths: &mut BTreeSet<PathBuf>) {
    if path.is_symlink() {
        paths.extend(fs::canonicalize(path));
    } else if let Ok(entries) = fs::read_dir(path) {
        entries
            .flatten()
            .for_each(|entry| add_links(&entry.path(), paths));
    }
}
