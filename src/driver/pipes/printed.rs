//! What a program has printed, and nobody has taken yet.

#[derive(Default)]
pub(in crate::driver) struct Printed {
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
}
