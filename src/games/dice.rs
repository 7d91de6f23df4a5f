//! Random choices that a seed fixes for good.

use rand::Rng;
use rand_pcg::Pcg32;

/// Seeded dice. A seed gives the same rolls on every platform and in every release.
#[derive(Clone, Debug)]
pub struct Dice(Pcg32);

/// The stream of PCG's own demonstration program, whose first words are published.
const STREAM: u64 = 54;

impl Dice {
    /// The dice that `seed` stands for.
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, STREAM))
    }

    /// A number from `low` to `high`, both included, each as likely as the next.
    ///
    /// # Panics
    /// If `low` is greater than `high`.
    pub fn roll(&mut self, low: u32, high: u32) -> u32 {
        assert!(low <= high, "no number lies between {low} and {high}");
        // rand's own ranges change between its releases. The generator's raw words do not.
        let faces = u64::from(high - low) + 1;
        // Words past the last whole round of faces would favour the low numbers.
        let fair_words = (1 << 32) / faces * faces;
        loop {
            let word = u64::from(self.0.next_u32());
            if word < fair_words {
                return low + (word % faces) as u32;
            }
        }
    }

    /// One of `choices`, which must not be empty.
    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.roll(1, choices.len() as u32) as usize - 1]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rolls(seed: u64, low: u32, high: u32) -> [u32; 6] {
        let mut dice = Dice::new(seed);
        std::array::from_fn(|_| dice.roll(low, high))
    }

    #[test]
    fn the_raw_words_are_those_of_pcg32() {
        let published = [
            0xa15c02b7, 0x7b47f409, 0xba1d3330, 0x83d2f293, 0xbfa4784b, 0xcbed606e,
        ];
        assert_eq!(rolls(42, 0, u32::MAX), published);
    }

    /// People keep seeds in their cases. If this fails, mend the dice and leave the numbers.
    #[test]
    fn ranges_are_frozen() {
        assert_eq!(rolls(0, 1, 10), [2, 4, 5, 3, 6, 8]);
        assert_eq!(rolls(1, 10, 20), [17, 19, 16, 12, 12, 20]);
        assert_eq!(rolls(7, 1, 99), [50, 75, 29, 66, 22, 65]);
        assert_eq!(rolls(u64::MAX, 10, 100), [65, 70, 66, 31, 74, 68]);
        // This range turns down three words in ten.
        assert_eq!(
            rolls(42, 0, 3000000000),
            [
                2707161783, 2068313097, 2211639955, 2167406445, 853247742, 499135993
            ]
        );
    }
}
