//! marks.csv: a row for each student.

use crate::assignment::Points;
use crate::class::{Class, Line, Row};
use crate::report::names::page_path;
use crate::sheet;

pub(super) fn text(class: &Class) -> String {
    let rubric = &class.setup.rubric;
    let before = ["student", "id", "status", "total", "out-of"];
    let after = ["note", "so-far", "submitted", "page", "late", "comment"];
    let items = rubric.items.iter().map(|it| it.id.as_str());
    let heading = Vec::from_iter(
        before
            .into_iter()
            .chain(items)
            .chain(after)
            .map(str::to_owned),
    );
    let shown = |marks: Option<Points>| marks.map(|it| it.to_string()).unwrap_or_default();
    let row = |Row { student, marks, .. }: &Row| {
        let mut cells = vec![
            student.name.clone(),
            student.number().unwrap_or_default().to_owned(),
            marks.status.id().to_owned(),
            shown(marks.total()),
            rubric.out_of().to_string(),
        ];
        cells.extend(marks.lines.iter().map(cell));
        cells.extend([
            marks.note().replace('\n', " "),
            marks.so_far().to_string(),
            student.submitted().unwrap_or_default(),
            page_path(&student.slug),
            shown(marks.late_penalty()),
            marks.comments(),
        ]);
        cells
    };
    sheet::BOM.to_owned() + &sheet::write([heading].into_iter().chain(class.rows.iter().map(row)))
}

/// The verdict, or the marks where a person gave a part of them.
fn cell(line: &Line) -> String {
    match line.decided.marks {
        Some(marks) if marks > Points::ZERO && marks < line.item.worth => marks.to_string(),
        _ => line.verdict().id().to_owned(),
    }
}
