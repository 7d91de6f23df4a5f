//! What each platform's module makes of its export, and what it is given to write an import.

use super::item::GradeItem;
use super::person::Person;
use crate::assignment::Points;

pub(super) struct Export<Form> {
    pub people: Vec<Person>,
    pub item: GradeItem,
    /// What else the platform needs in order to write an import.
    pub form: Form,
}

/// One student's line of an import.
pub(crate) struct Mark<'a> {
    pub person: &'a Person,
    pub total: Points,
    pub comment: String,
}
