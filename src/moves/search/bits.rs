//! Sets of small numbers: a bitboard of cells, and the words of a packed state.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Sub};

pub fn has(words: &[u64], bit: usize) -> bool {
    words[bit / 64] >> (bit % 64) & 1 == 1
}

pub fn flip(words: &mut [u64], bit: usize) {
    words[bit / 64] ^= 1 << (bit % 64);
}

pub fn ones(words: &[u64]) -> impl Iterator<Item = usize> {
    let (mut index, mut word) = (0, words[0]);
    std::iter::from_fn(move || {
        while word == 0 {
            index += 1;
            word = *words.get(index)?;
        }
        let bit = word.trailing_zeros() as usize;
        word &= word - 1;
        Some(index * 64 + bit)
    })
}

pub fn count_common(a: &[u64], b: &[u64]) -> usize {
    a.iter().zip(b).map(|(a, b)| (a & b).count_ones() as usize).sum()
}

/// A bitboard of `W` words.
#[derive(Clone, Copy, Debug)]
pub struct Bits<const W: usize>(pub [u64; W]);

impl<const W: usize> Bits<W> {
    pub const EMPTY: Self = Self([0; W]);

    pub fn one(bit: usize) -> Self {
        let mut bits = Self::EMPTY;
        flip(&mut bits.0, bit);
        bits
    }

    pub fn has(&self, bit: usize) -> bool {
        has(&self.0, bit)
    }

    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        ones(&self.0)
    }

    pub fn first(&self) -> Option<usize> {
        ones(&self.0).next()
    }

    /// `by` is from 1 to 63, here and in [`Self::lowered`].
    fn raised(self, by: usize) -> Self {
        let carry = |at: usize| if at > 0 { self.0[at - 1] >> (64 - by) } else { 0 };
        Self(std::array::from_fn(|at| self.0[at] << by | carry(at)))
    }

    fn lowered(self, by: usize) -> Self {
        let carry = |at: usize| if at + 1 < W { self.0[at + 1] << (64 - by) } else { 0 };
        Self(std::array::from_fn(|at| self.0[at] >> by | carry(at)))
    }

    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|at| join(self.0[at], other.0[at])))
    }
}

impl<const W: usize> FromIterator<usize> for Bits<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(bits: I) -> Self {
        bits.into_iter().fold(Self::EMPTY, |all, bit| all | Self::one(bit))
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $join:expr;)*) => {$(
        impl<const W: usize> $name for Bits<W> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.zip(other, $join)
            }
        }
    )*};
}

operators! {
    BitAnd bitand |a, b| a & b;
    BitOr bitor |a, b| a | b;
    BitXor bitxor |a, b| a ^ b;
    Sub sub |a, b| a & !b;
}

impl<const W: usize> BitOrAssign for Bits<W> {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// The floor as a bitboard, row by row.
pub struct Plane<const W: usize> {
    pub floor: Bits<W>,
    pub width: usize,
    /// The floor that has floor to its left.
    pub joined: Bits<W>,
}

impl<const W: usize> Plane<W> {
    pub fn beside(&self, cells: Bits<W>) -> Bits<W> {
        let across = (cells.raised(1) & self.joined) | (cells & self.joined).lowered(1);
        across | cells.raised(self.width) | cells.lowered(self.width)
    }

    /// All of `open` that is connected to `seed`.
    pub fn flood(&self, seed: Bits<W>, open: Bits<W>) -> Bits<W> {
        let mut filled = seed;
        loop {
            let fresh = (self.beside(filled) & open) - filled;
            if fresh.is_empty() {
                return filled;
            }
            filled |= fresh;
        }
    }
}
