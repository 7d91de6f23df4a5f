//! The mark sheet, and the file that Brightspace imports.

use super::class::page_path;
use super::style::harmless;
use crate::class::{Import, Item, Row, Rubric};

/// Without it, Excel misreads every accent.
const BOM: &str = "\u{feff}";

pub(super) fn marks(rows: &[Row], rubric: &Rubric) -> String {
    let before = ["student", "id", "status", "total", "out-of"];
    let after = ["note", "so-far", "submitted", "page"];
    let header = before
        .into_iter()
        .chain(Item::all().map(Item::id))
        .chain(after);
    let line = |Row { student, marks }: &Row| {
        let mut cells = vec![
            student.name.clone(),
            student.number().unwrap_or_default().to_owned(),
            marks.status.id().to_owned(),
            marks.total().map(|it| it.to_string()).unwrap_or_default(),
            rubric.out_of().to_string(),
        ];
        cells.extend(marks.lines.iter().map(|it| it.verdict.id().to_owned()));
        cells.extend([
            marks.note(),
            marks.so_far().to_string(),
            student.submitted().unwrap_or_default(),
            page_path(&student.slug),
        ]);
        cells
    };
    BOM.to_owned() + &sheet(header.map(str::to_owned).collect(), rows.iter().map(line))
}

pub(super) fn import(import: &Import) -> String {
    let people = &import.roster.people;
    let has_id = people.iter().any(|it| !it.id.is_empty());
    let has_username = people.iter().any(|it| !it.username.is_empty());
    let line = |cells: [&str; 4]| {
        let cells = cells.into_iter().zip([has_id, has_username, true, true]);
        cells.filter(|it| it.1).map(|it| it.0.to_owned()).collect()
    };
    let item = format!("{} Points Grade", import.roster.item.name);
    let text = sheet(
        line(["OrgDefinedId", "Username", &item, "End-of-Line Indicator"]),
        import
            .marks
            .iter()
            .map(|(it, total)| line([&it.id, &it.username, &total.to_string(), "#"])),
    );
    if text.is_ascii() {
        text
    } else {
        BOM.to_owned() + &text
    }
}

fn sheet(header: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut text = String::new();
    for row in [header].into_iter().chain(rows) {
        text += &row.iter().map(|it| cell(it)).collect::<Vec<_>>().join(",");
        text += "\r\n";
    }
    text
}

/// Text that a spreadsheet takes as one cell, and never as a formula.
fn cell(text: &str) -> String {
    const FORMULA: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let mut text = harmless(text).replace(['\n', '\t'], " ");
    if text.trim_start().starts_with(FORMULA) {
        text.insert(0, '\'');
    }
    // Where Excel splits at semicolons, it pays no heed to quotes in the middle of a line.
    for sign in FORMULA {
        text = text.replace(&format!(";{sign}"), &format!(";'{sign}"));
    }
    match text.contains([',', '"', ';']) {
        true => format!("\"{}\"", text.replace('"', "\"\"")),
        false => text,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_cell_stays_text() {
        for (text, expected) in [
            ("Zoë", "Zoë"),
            ("=1+1", "'=1+1"),
            ("\t@SUM(A1)", "' @SUM(A1)"),
            ("a;=1+1", "\"a;'=1+1\""),
            ("\"a\",\r\nb\x07", "\"\"\"a\"\",<U+000D> b<U+0007>\""),
        ] {
            assert_eq!(super::cell(text), expected);
        }
    }
}
