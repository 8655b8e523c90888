//! A beam's bookkeeping: its boards, its moves, what it has seen, and what it keeps.

use super::costs::PackedCell;
use crate::grid::Direction;

/// The tiles of each board in the beam, as the home of the tile on each square.
///
/// A board's last child takes over its copy, so a narrow beam hardly copies at all.
pub struct BoardPool {
    area: usize,
    homes: Vec<PackedCell>,
    /// How many children still need each copy as it is.
    claims: Vec<u8>,
    free: Vec<u32>,
}

impl BoardPool {
    pub fn new(first: Vec<PackedCell>) -> Self {
        Self { area: first.len(), homes: first, claims: vec![0], free: Vec::new() }
    }

    /// What is on the empty square is stale.
    #[inline(always)]
    pub fn get(&self, copy: u32) -> &[PackedCell] {
        &self.homes[copy as usize * self.area..][..self.area]
    }

    #[inline(always)]
    pub fn claim(&mut self, copy: u32) {
        self.claims[copy as usize] += 1;
    }

    #[inline(always)]
    pub fn release_if_unclaimed(&mut self, copy: u32) {
        self.free.push(copy);
        self.free.truncate(self.free.len() - usize::from(self.claims[copy as usize] > 0));
    }

    pub fn release_all_but(&mut self, kept: impl Iterator<Item = u32>) {
        kept.for_each(|copy| self.claim(copy));
        self.free.clear();
        (0..self.claims.len() as u32).for_each(|copy| self.release_if_unclaimed(copy));
        self.claims.fill(0);
    }

    /// Uses up a claim, and returns a copy with the tile moved.
    #[inline(always)]
    pub fn slide(&mut self, copy: u32, from: u16, to: u16) -> u32 {
        self.claims[copy as usize] -= 1;
        let copy = if self.claims[copy as usize] == 0 { copy } else { self.duplicate(copy) };
        let start = copy as usize * self.area;
        self.homes[start + usize::from(to)] = self.homes[start + usize::from(from)];
        copy
    }

    fn duplicate(&mut self, copy: u32) -> u32 {
        let original = copy as usize * self.area..(copy as usize + 1) * self.area;
        if let Some(free) = self.free.pop() {
            self.homes.copy_within(original, free as usize * self.area);
            return free;
        }
        self.homes.extend_from_within(original);
        self.claims.push(0);
        self.claims.len() as u32 - 1
    }
}

/// Every move that the beam has made, each with the number of the move before it.
pub struct MoveTree(Vec<u32>);

impl MoveTree {
    /// Number 0 stands for the start.
    pub fn new() -> Self {
        Self(vec![0])
    }

    #[inline(always)]
    pub fn push(&mut self, before: u32, way: Direction) -> u32 {
        self.0.push(before * 4 + way as u32);
        self.0.len() as u32 - 1
    }

    pub fn moves_to(&self, mut last: u32) -> Vec<Direction> {
        let mut moves = Vec::new();
        while last != 0 {
            let link = self.0[last as usize];
            moves.push(Direction::ALL[link as usize % 4]);
            last = link / 4;
        }
        moves.reverse();
        moves
    }
}

/// The hashes of recent boards, each with the fewest moves that reached it. It forgets, and may
/// confuse two boards; either costs the beam one candidate at most.
pub struct TranspositionTable(Vec<(u32, u32)>);

impl TranspositionTable {
    pub fn new(width: usize) -> Self {
        Self(vec![(0, 0); (4 * width).max(256).next_power_of_two()])
    }

    pub fn clear(&mut self) {
        self.0.fill((0, 0));
    }

    /// False if this board was already reached in as few moves.
    #[inline(always)]
    pub fn insert(&mut self, hash: u32, moves: u32) -> bool {
        let mask = self.0.len() - 1;
        let slot = &mut self.0[hash as usize & mask];
        let is_new = slot.0 != hash || moves < slot.1;
        if is_new {
            *slot = (hash, moves);
        }
        is_new
    }
}

/// Keeps the `count` items of lowest rank, in their order; of equals, the earlier.
pub fn keep_best<T: Copy>(items: &mut Vec<T>, count: usize, rank: impl Fn(&T) -> i32) {
    if items.len() <= count {
        return;
    }
    let mut ranks: Vec<i32> = items.iter().map(&rank).collect();
    let (lower, &mut limit, _) = ranks.select_nth_unstable(count - 1);
    let mut ties = count - lower.iter().filter(|&&rank| rank < limit).count();
    let mut kept = 0;
    for turn in 0..items.len() {
        let item = items[turn];
        let is_tie = (rank(&item) == limit) & (ties > 0);
        ties -= usize::from(is_tie);
        items[kept] = item;
        kept += usize::from(is_tie | (rank(&item) < limit));
    }
    items.truncate(kept);
}
