//! What `suggest` says about the cases that it wrote.

use super::style::{STRONG, WARN, count, harmless, paint};
use crate::suggest::Suggestions;
use crate::text::listed;

/// `files` has the name of each suggested case, in `folder`.
pub(crate) fn text(found: &Suggestions, files: &[String], folder: &str) -> String {
    let tried = count(found.tried, "input");
    let mut text = match found.passing {
        Some(passing) => format!(
            "Tried {tried} on the {} that pass the plan. {} of them answer otherwise than the model.\n",
            count(passing, "program"),
            found.caught
        ),
        None => format!(
            "Tried {tried} on the model. Add a download to see whom each case would catch.\n"
        ),
    };
    for (case, file) in found.cases.iter().zip(files) {
        text += &format!("\n{}  {}\n", paint(STRONG, file), harmless(&case.title));
        if !case.students.is_empty() {
            text += &format!(
                "  catches {}: {}\n",
                count(case.students.len(), "student"),
                harmless(&listed(&case.students))
            );
        }
        text.extend(
            case.doubt
                .map(|it| format!("  Check that the handout allows {it}.\n")),
        );
    }
    text += "\n";
    let mut note =
        |what: String| text += &format!("{}: {}\n", paint(WARN, "note"), harmless(&what));
    if found.model_failed > 0 {
        note(format!(
            "Left out {} on which the model crashes, hangs or varies.",
            count(found.model_failed, "input")
        ));
    }
    if let Some(first) = found.disputed.first() {
        note(format!(
            "Left out {} on which most programs differ from the model. Either they lie outside the task, or the model is wrong. \
             The simplest, with {}: {}",
            count(found.disputed.len(), "input"),
            count(first.differing, "program"),
            first.title
        ));
    }
    if let Some(first) = found.refused.first() {
        note(format!(
            "Left out {} that some program refuses and the model takes. If the handout allows them, add a case. \
             The simplest, with {}: {}",
            count(found.refused.len(), "input"),
            count(first.differing, "program"),
            first.title
        ));
    }
    if found.was_cut_short {
        note("The time ran out before every input was tried, so another run may differ. --time gives it more.".to_owned());
    }
    match files {
        [] => text + "There is no case to suggest.\n",
        _ => {
            text + &format!(
                "The cases are in {}. Read them, and move those that you want into testplan/.\n",
                harmless(folder)
            )
        }
    }
}
