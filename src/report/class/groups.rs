//! groups.json: the failures that differ from the expected text in the same way.

use serde_json::{Value, json};

use crate::class::{Class, Group};

pub(super) fn json(class: &Class) -> Value {
    let group = |group: &Group| {
        let members = class
            .rows
            .iter()
            .filter(|it| group.students.contains(&it.student.slug));
        json!({
            "id": group.id,
            "students": Vec::from_iter(members.map(|it| &it.student.name)),
            "cases": group.cases,
            "same_values": group.same_values,
            "difference": group.summary,
            "expected": group.example.expected,
            "printed": group.example.printed,
        })
    };
    class.groups.iter().map(group).collect()
}
