//! The names of the files in a folder of results.

pub(crate) const MARKS: &str = "marks.csv";
pub(crate) const INDEX: &str = "index.html";
pub(crate) const FEEDBACK: &str = "feedback.zip";
pub(crate) const GROUPS: &str = "groups.json";
/// A folder with each student's sources in a folder of their own, which is how JPlag takes them.
pub(crate) const SOURCES: &str = "jplag";

pub(crate) fn page_path(slug: &str) -> String {
    format!("students/{slug}.html")
}
