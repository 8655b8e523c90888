//! The values that a variable may still take, as callers of the solver see them.

use super::set::Set;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Domain {
    low: i64,
    members: Set<4>,
}

impl Domain {
    #[inline]
    pub(super) fn new<const W: usize>(low: i64, members: Set<W>) -> Self {
        Self { low, members: members.resized() }
    }

    pub fn len(self) -> usize {
        self.members.len()
    }

    pub fn contains(self, value: i64) -> bool {
        usize::try_from(value.saturating_sub(self.low)).is_ok_and(|bit| self.members.contains(bit))
    }

    /// Bit 0 stands for the variable's lowest value. Those past the 64th wrap round.
    #[inline]
    pub fn bits(self) -> u64 {
        self.members.words().into_iter().fold(0, |bits, word| bits | word)
    }

    /// Together with other values of the same variable.
    pub fn with(self, other: Self) -> Self {
        Self { members: self.members | other.members, ..self }
    }

    /// From the lowest up.
    pub fn values(self) -> impl Iterator<Item = i64> + Clone {
        self.members.into_iter().map(move |bit| self.low + bit as i64)
    }
}
