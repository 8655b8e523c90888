//! Sets of small numbers as bits. `Set<1>` is one machine word; `Set<4>` holds 256 members.

use std::array;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Set<const W: usize>([u64; W]);

impl<const W: usize> Default for Set<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const W: usize> Set<W> {
    pub const EMPTY: Self = Self([0; W]);
    pub const ALL: Self = Self([u64::MAX; W]);
    pub const CAPACITY: usize = 64 * W;

    #[inline]
    pub fn from_words(words: [u64; W]) -> Self {
        Self(words)
    }

    #[inline]
    pub fn words(self) -> [u64; W] {
        self.0
    }

    #[inline]
    pub fn single(member: usize) -> Self {
        debug_assert!(member < Self::CAPACITY);
        if W == 2 {
            return Self::from_pair(1 << member);
        }
        Self(array::from_fn(|word| u64::from(W == 1 || word == member / 64) << (member % 64)))
    }

    #[inline]
    pub fn from_word(bits: u64) -> Self {
        Self(array::from_fn(|word| if word == 0 { bits } else { 0 }))
    }

    /// The members `0..end`, as far as they fit.
    #[inline]
    pub fn below(end: usize) -> Self {
        Self(array::from_fn(|word| match end.saturating_sub(64 * word) {
            bits @ 0..64 => (1 << bits) - 1,
            _ => u64::MAX,
        }))
    }

    /// The members `low..=high`, as far as they fit.
    #[inline]
    pub fn between(low: i64, high: i64) -> Self {
        let clamp = |end: i64| end.clamp(0, Self::CAPACITY as i64) as usize;
        Self::below(clamp(high.saturating_add(1))) - Self::below(clamp(low))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// Whether there are two members or more.
    #[inline]
    pub fn has_several(self) -> bool {
        if W == 1 { self.0[0] & self.0[0].wrapping_sub(1) != 0 } else { self.len() > 1 }
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn contains(self, member: usize) -> bool {
        member < Self::CAPACITY && self.0[member / 64] >> (member % 64) & 1 == 1
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// The lowest member of a set that has one.
    #[inline]
    pub fn first(self) -> usize {
        let word = (0..W - 1).find(|&word| self.0[word] != 0).unwrap_or(W - 1);
        64 * word + self.0[word].trailing_zeros() as usize
    }

    /// The highest member of a set that has one.
    #[inline]
    pub fn last(self) -> usize {
        let word = (1..W).rfind(|&word| self.0[word] != 0).unwrap_or(0);
        64 * word + (self.0[word] | 1).ilog2() as usize
    }

    /// Each member plus `by`, as far as they fit.
    #[inline]
    pub fn raised(self, by: usize) -> Self {
        if W <= 2 {
            return Self::from_pair(if by < Self::CAPACITY { self.pair() << by } else { 0 });
        }
        let word = |index: Option<usize>| index.map_or(0, |index| u128::from(self.0[index]));
        Self(array::from_fn(|index| {
            let (high, low) = (index.checked_sub(by / 64), index.checked_sub(by / 64 + 1));
            ((word(high) << 64 | word(low)) << (by % 64) >> 64) as u64
        }))
    }

    /// Each member minus `by`, as far as they fit.
    #[inline]
    pub fn lowered(self, by: usize) -> Self {
        if W <= 2 {
            return Self::from_pair(if by < Self::CAPACITY { self.pair() >> by } else { 0 });
        }
        let word = |index: usize| self.0.get(index).map_or(0, |&word| u128::from(word));
        Self(array::from_fn(|index| {
            ((word(index + by / 64 + 1) << 64 | word(index + by / 64)) >> (by % 64)) as u64
        }))
    }

    /// Each member plus `by`, which may be negative, as far as they fit.
    #[inline]
    pub fn shifted(self, by: i64) -> Self {
        let clamp = |by: i64| by.clamp(0, Self::CAPACITY as i64) as usize;
        self.raised(clamp(by)).lowered(clamp(by.saturating_neg()))
    }

    /// The sum of two sets read as binary numbers, less what overflows.
    #[inline]
    pub fn wrapping_add(self, other: Self) -> Self {
        let mut carry = 0;
        Self(array::from_fn(|word| {
            let sum = u128::from(self.0[word]) + u128::from(other.0[word]) + carry;
            carry = sum >> 64;
            sum as u64
        }))
    }

    /// Each member counted from the other end.
    #[inline]
    pub fn mirrored(self) -> Self {
        Self(array::from_fn(|word| self.0[W - 1 - word].reverse_bits()))
    }

    /// The first two words as one number, which the processor can shift in one go.
    #[inline]
    fn pair(self) -> u128 {
        let [low, high] = self.resized().0.map(u128::from);
        high << 64 | low
    }

    #[inline]
    fn from_pair(pair: u128) -> Self {
        Set([pair as u64, (pair >> 64) as u64]).resized()
    }

    /// The same members in a set of another capacity, as far as they fit.
    #[inline]
    pub fn resized<const N: usize>(self) -> Set<N> {
        Set(array::from_fn(|word| self.0.get(word).copied().unwrap_or(0)))
    }
}

/// The members of a set, from the lowest up.
#[derive(Clone, Debug)]
pub struct Members<const W: usize>(Set<W>);

impl<const W: usize> Iterator for Members<W> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let (index, word) = self.0.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let member = 64 * index + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(member)
    }
}

impl<const W: usize> IntoIterator for Set<W> {
    type Item = usize;
    type IntoIter = Members<W>;

    #[inline]
    fn into_iter(self) -> Members<W> {
        Members(self)
    }
}

impl<const W: usize> FromIterator<usize> for Set<W> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        for member in members {
            set |= Self::single(member);
        }
        set
    }
}

macro_rules! word_by_word {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, $combine:expr) => {
        impl<const W: usize> $Op for Set<W> {
            type Output = Self;

            #[inline]
            fn $op(self, other: Self) -> Self {
                Self(array::from_fn(|word| $combine(self.0[word], other.0[word])))
            }
        }

        impl<const W: usize> $Assign for Set<W> {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$op(other);
            }
        }
    };
}

word_by_word!(BitAnd bitand, BitAndAssign bitand_assign, |a: u64, b: u64| a & b);
word_by_word!(BitOr bitor, BitOrAssign bitor_assign, |a: u64, b: u64| a | b);
word_by_word!(Sub sub, SubAssign sub_assign, |a: u64, b: u64| a & !b);
