//! The `zip` rule: one zip, named after the student.

use crate::archive::{has_extension, stem};
use crate::assignment::SubmissionRules;
use crate::class::name::{self, squash};
use crate::problem::Problem;
use crate::text::listed;

/// How the files were handed in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Packing {
    /// As one archive of this name.
    Zip(String),
    /// As these separate files.
    Loose(Vec<String>),
    /// They lie in a plain folder, so the grader may have unpacked them.
    Unseen,
}

pub(super) fn check(rules: &SubmissionRules, packing: &Packing, student: &str) -> Option<Problem> {
    let ending = rules.zip.as_deref()?;
    let what = match packing {
        Packing::Unseen => return None,
        Packing::Loose(files) if files.is_empty() => "nothing was handed in".to_owned(),
        Packing::Loose(files) => format!("{} came in place of one zip", listed(files)),
        Packing::Zip(zip) => match squash(stem(zip)).strip_suffix(&squash(ending)) {
            Some(owner) if has_extension(zip, "zip") => {
                format!("the name {zip} {}", flaw_in_name(owner, student)?)
            }
            _ => format!("the name {zip} does not end in {ending}.zip"),
        },
    };
    Some(Problem::new(
        what,
        format!(
            "Hand in one zip, named as in ByronAda{ending}.zip for Ada Byron. testplan pack makes it."
        ),
    ))
}

/// `owner` is what the zip's name gives as the student's, squashed.
fn flaw_in_name(owner: &str, student: &str) -> Option<&'static str> {
    let words = name::proper_words(student);
    // A student may go by another first name, or spell a name from another script in Latin letters.
    let comparable = words.len() > 1 && words.concat().is_ascii();
    let is_foreign = comparable && !words.iter().any(|word| owner.contains(word));
    let given = words.concat();
    let is_turned = match words.len() {
        // Canvas runs the names together, with the last name first.
        1 => owner != given && owner.len() == given.len() && given.repeat(2).contains(owner),
        _ => comparable && !student.contains(',') && owner == given && words[0] != words[1],
    };
    if ["", "lastfirst", "lastnamefirstname"].contains(&owner) || is_foreign {
        Some("does not hold the student's name")
    } else {
        is_turned.then_some("has the first name before the last name")
    }
}
