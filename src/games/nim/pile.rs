//! One pile of objects.

/// One pile. It only ever shrinks, and never below nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pile {
    size: u32,
}

impl Pile {
    /// A pile of `size` objects.
    pub(super) fn new(size: u32) -> Self {
        Self { size }
    }

    /// How many objects are left.
    pub fn size(self) -> u32 {
        self.size
    }

    /// Whether no object is left.
    pub fn is_empty(self) -> bool {
        self.size == 0
    }

    /// Removes `count` objects if that is from 1 to the pile's size, and says whether it did.
    #[must_use]
    pub(super) fn remove(&mut self, count: u32) -> bool {
        let allowed = (1..=self.size).contains(&count);
        if allowed {
            self.size -= count;
        }
        allowed
    }
}
