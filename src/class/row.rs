//! One student of the class, with their marks.

use super::download::Student;
use super::marks::Marks;
use super::record::Record;

#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub student: Student,
    pub marks: Marks,
    /// Stands for the files that were handed in.
    pub(super) work: String,
}

impl Row {
    /// This row and its record as the student may see them. Whatever is written for a student is
    /// made from these, so that no report has to know what is hidden.
    pub fn for_student(&self, mut record: Record) -> (Self, Record) {
        for line in self.marks.lines.iter().filter(|it| it.item.is_hidden()) {
            record.played.results.remove(&line.item.id);
        }
        let marks = self.marks.for_student();
        (
            Self {
                marks,
                ..self.clone()
            },
            record,
        )
    }
}
