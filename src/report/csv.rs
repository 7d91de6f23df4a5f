//! The mark sheet, and the file that Brightspace imports.

use super::class::page_path;
use crate::class::{Item, Row, Rubric};
use crate::sheet;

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
            marks.note().replace('\n', " "),
            marks.so_far().to_string(),
            student.submitted().unwrap_or_default(),
            page_path(&student.slug),
        ]);
        cells
    };
    let header = Vec::from_iter(header.map(str::to_owned));
    sheet::BOM.to_owned() + &sheet::write([header].into_iter().chain(rows.iter().map(line)))
}
