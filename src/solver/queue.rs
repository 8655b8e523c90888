//! The propagators that wait to run, the least work first.

use std::collections::VecDeque;

const LEVELS: usize = 16;

#[derive(Default)]
pub struct Queue {
    /// One for each power of two of effort.
    levels: [VecDeque<u32>; LEVELS],
    /// A bit for each level that is not empty.
    occupied: u32,
}

impl Queue {
    #[inline]
    pub fn push(&mut self, id: u32, effort: u64) {
        let level = ((u64::BITS - effort.leading_zeros()) as usize).min(LEVELS - 1);
        self.levels[level].push_back(id);
        self.occupied |= 1 << level;
    }

    #[inline]
    pub fn pop(&mut self) -> Option<u32> {
        let level = self.levels.get_mut(self.occupied.trailing_zeros() as usize)?;
        if level.len() == 1 {
            self.occupied &= self.occupied - 1;
        }
        level.pop_front()
    }
}
