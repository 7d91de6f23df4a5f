//! What an assignment says about building its programs.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Recipe {
    /// The file that starts the program, where several could.
    pub main: Option<String>,
    /// For the compiler.
    pub flags: Vec<String>,
}
