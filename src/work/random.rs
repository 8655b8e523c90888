use std::hash::{BuildHasher, RandomState};

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

/// The only source of random numbers.
///
/// ChaCha8's words are the same everywhere, but `rand` does not promise that of its ranges and
/// shuffles, so those are derived here.
#[derive(Debug)]
pub struct Random(ChaCha8Rng);

impl Random {
    /// The stream of puzzle number `index` of a seed.
    pub fn new(seed: u64, index: u64) -> Self {
        Self::salted(seed, 0, index)
    }

    /// The same, where each `salt` makes the seed give unrelated streams.
    pub fn salted(seed: u64, salt: u8, index: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8] = salt;
        let mut source = ChaCha8Rng::from_seed(key);
        source.set_stream(index);
        Self(source)
    }

    /// A seed for a user who gave none, short enough to read aloud.
    pub fn fresh_seed() -> u64 {
        RandomState::new().hash_one(()) % 1_000_000_000
    }

    /// A uniform number in `0..bound`, by Lemire's multiply-and-reject.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        debug_assert!(bound > 0 && u32::try_from(bound).is_ok());
        let bound = bound as u32;
        loop {
            let product = u64::from(self.0.next_u32()) * u64::from(bound);
            let fraction = product as u32;
            if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
                return (product >> 32) as usize;
            }
        }
    }

    /// A uniform number in `0.0..1.0`.
    pub fn fraction(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / 2f64.powi(32)
    }

    /// True `times` times `out_of`.
    pub fn chance(&mut self, times: usize, out_of: usize) -> bool {
        self.below(out_of) < times
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        (!items.is_empty()).then(|| &items[self.below(items.len())])
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
