//! The pile, and how much of it a move may take.

/// A pile of marbles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pile {
    marbles: u32,
}

impl Pile {
    /// A pile of this many marbles.
    pub fn new(marbles: u32) -> Self {
        Self { marbles }
    }

    /// How many marbles are left.
    pub fn marbles(self) -> u32 {
        self.marbles
    }

    /// The most that a move may take: half, rounded down, or the single marble that is left.
    pub fn most(self) -> u32 {
        if self.marbles == 1 {
            1
        } else {
            self.marbles / 2
        }
    }

    /// Removes `count` marbles if a move may take that many, and says whether it did.
    #[must_use]
    pub fn remove(&mut self, count: u32) -> bool {
        let allowed = (1..=self.most()).contains(&count);
        if allowed {
            self.marbles -= count;
        }
        allowed
    }
}
