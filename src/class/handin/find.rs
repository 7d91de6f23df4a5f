//! Finds the files that the rules speak of, among those that were handed in.

use crate::archive::{Entry, file_name, stem};
use crate::assignment::SubmissionRules;
use crate::class::name::squash;

/// The file of this name, in any folder and any letter case. The nearest to right is taken.
pub(crate) fn named<'a>(files: &'a [Entry], name: &str) -> Option<&'a Entry> {
    let name = file_name(name);
    let alike = files
        .iter()
        .filter(|it| it.name().eq_ignore_ascii_case(name));
    alike.min_by_key(|file| (file.name() != name, file.path.len()))
}

/// The names of the required files that hold code.
pub(crate) fn required_sources(rules: &SubmissionRules) -> Vec<&str> {
    let names = rules.files.iter().map(|it| file_name(it));
    names.filter(|it| rules.language.is_source(it)).collect()
}

/// The required sources, or all sources if none is required or they are not named as they should be.
pub(crate) fn sources<'a>(rules: &SubmissionRules, files: &'a [Entry]) -> Vec<&'a Entry> {
    let required = required_sources(rules).into_iter();
    let required: Option<Vec<_>> = required.map(|name| named(files, name)).collect();
    let all = || {
        files
            .iter()
            .filter(|it| rules.language.is_source(&it.path))
            .collect()
    };
    required.filter(|it| !it.is_empty()).unwrap_or_else(all)
}

/// What the test plan may be called, as text and as a Word document.
pub(crate) fn plan_names(rules: &SubmissionRules) -> Option<[String; 2]> {
    let stem = rules.plan.as_ref()?;
    Some([format!("{stem}.txt"), format!("{stem}.docx")])
}

/// The test plan, also under a wrong name, if the rules ask for one.
pub(crate) fn plan<'a>(rules: &SubmissionRules, files: &'a [Entry]) -> Option<&'a Entry> {
    let names = plan_names(rules)?;
    let hints = ["plan", "test", "assign", &squash(stem(&names[0]))];
    let is_plan = |file: &&Entry| {
        let name = squash(stem(file.name()));
        let is_likely = hints.iter().any(|it| name.contains(it));
        let is_text = ["txt", "pdf", "doc", "odt", "rtf", "xlsx"]
            .iter()
            .any(|it| file.is(it));
        let is_another = rules.files.iter().any(|it| it == file.name());
        // Word keeps a ~$ file beside each document that is open.
        !(is_another || file.name().starts_with("~$"))
            && (file.is("docx") || (is_likely && is_text))
    };
    let proper = names.iter().find_map(|name| named(files, name));
    proper.or_else(|| {
        files
            .iter()
            .filter(is_plan)
            .min_by_key(|it| it.path.matches('/').count())
    })
}
