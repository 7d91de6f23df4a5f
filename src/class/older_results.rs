//! Which files are ours in a folder of results from version 0.1, which kept no ledger.
//!
//! It noted checksums for three files. For the students' files there are only the times: all were
//! written after the run made its lock, and before it noted marks.csv.

use std::fs;
use std::path::Path;

use crate::files::{self, checksum};
use crate::problem::Problem;

const NOTED: [&str; 3] = ["index.html", "brightspace-import.csv", "marks.csv"];

/// The name and checksum of each unchanged file in `out`. `private` is its folder of records, and
/// `digest` makes the checksums that were noted there.
pub(super) fn unchanged_files(
    out: &Path,
    private: &Path,
    digest: impl Fn(&[u8]) -> String,
) -> Result<Vec<(String, String)>, Problem> {
    let time = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
    let note = |name: &str| private.join(format!("{name}.sha256"));
    let run = time(&private.join("lock"))..=time(&note("marks.csv"));
    let mut names = students_files(private);
    names.retain(|name| out.join(name).is_file());
    let is_of_the_run = |name: &String| run.contains(&time(&out.join(name)));
    if names.iter().filter(|it| is_of_the_run(it)).count() * 2 >= names.len() {
        names.retain(is_of_the_run);
    } else {
        // The folder has been copied, so its times say nothing. One folder keeps all the files.
        for name in &names {
            let path = out.join(name);
            let bytes = fs::read(&path).map_err(|error| Problem::io("read", &path, &error))?;
            files::write_whole(&private.join("earlier").join(name), &bytes)?;
        }
    }
    // A note's first line is of the file that the run found, which may have been an edited one.
    let is_as_noted = |name: &&str| match (fs::read(out.join(name)), fs::read(note(name))) {
        (Ok(bytes), Ok(note)) => note.ends_with(digest(&bytes).as_bytes()),
        _ => false,
    };
    names.extend(NOTED.into_iter().filter(is_as_noted).map(String::from));
    let summed = |name: String| Some((checksum(&fs::read(out.join(&name)).ok()?), name));
    let summed = names.into_iter().filter_map(summed);
    Ok(summed.map(|(sum, name)| (name, sum)).collect())
}

/// What was written for those who have a record.
fn students_files(private: &Path) -> Vec<String> {
    let mut names = Vec::new();
    for record in fs::read_dir(private).into_iter().flatten().flatten() {
        if let Some(slug) = record.file_name().to_string_lossy().strip_suffix(".json") {
            names.push(format!("students/{slug}.html"));
            names.push(format!("gradescope/{slug}/results.json"));
        }
    }
    if !names.is_empty() {
        names.push("feedback.zip".to_owned());
    }
    names
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, SystemTime};

    use super::*;

    const STUDENTS_FILES: [&str; 3] = [
        "students/ada.html",
        "gradescope/ada/results.json",
        "feedback.zip",
    ];

    /// The unchanged files of a run from second 10 to second 20, whose students' files have `times`.
    fn unchanged(out: &Path, times: [u64; 3]) -> Vec<String> {
        let write = |name: &str, text: &str, second: u64| {
            files::write_whole(&out.join(name), text.as_bytes()).unwrap();
            let file = fs::File::options()
                .write(true)
                .open(out.join(name))
                .unwrap();
            let day = SystemTime::UNIX_EPOCH + Duration::from_secs(1_700_000_000);
            file.set_modified(day + Duration::from_secs(second))
                .unwrap();
        };
        write("private/lock", "", 10);
        write("private/ada.json", "", 11);
        for (name, second) in STUDENTS_FILES.into_iter().zip(times) {
            write(name, "ours", second);
        }
        for (name, text) in [("index.html", "written"), ("marks.csv", "found")] {
            write(&format!("private/{name}.sha256"), "found\nwritten", 20);
            write(name, text, 21);
        }
        let digest = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let files = unchanged_files(out, &out.join("private"), digest).unwrap();
        files.into_iter().map(|(name, _)| name).collect()
    }

    #[test]
    fn a_file_from_before_or_after_the_run_is_not_ours() {
        let out = tempfile::tempdir().unwrap();
        let [page, results, feedback] = STUDENTS_FILES;
        assert_eq!(
            unchanged(out.path(), [99, 12, 13]),
            [results, feedback, "index.html"]
        );
        assert_eq!(
            unchanged(out.path(), [12, 12, 1]),
            [page, results, "index.html"]
        );
        assert!(!out.path().join("private/earlier").exists());
    }

    #[test]
    fn a_copied_folder_keeps_all_its_files_in_one_place() {
        let out = tempfile::tempdir().unwrap();
        assert_eq!(unchanged(out.path(), [99; 3])[..3], STUDENTS_FILES);
        for name in STUDENTS_FILES {
            assert!(out.path().join("private/earlier").join(name).is_file());
        }
    }
}
