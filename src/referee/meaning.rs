//! The names in braces that a referee adds to the cases, such as `{refused}`.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Meaning {
    /// As a case writes it, without the braces.
    pub name: &'static str,
    /// As an exported plan says it.
    pub english: &'static str,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Meanings {
    /// What a `>` line can type.
    pub moves: &'static [Meaning],
    /// What a line of its own can expect.
    pub claims: &'static [Meaning],
    /// What is filled into expected text.
    pub values: &'static [Meaning],
}

impl Meaning {
    /// The one of `known` that is called `name`. Letter case and spacing are free.
    pub fn find(known: &[Self], name: &str) -> Option<Self> {
        let squeeze = |name: &str| name.to_lowercase().replace(char::is_whitespace, "");
        let name = squeeze(name);
        known.iter().copied().find(|it| squeeze(it.name) == name)
    }
}
