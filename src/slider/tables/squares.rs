//! Sets of squares on a small board, as bits in reading order.

use crate::grid::Size;

/// The largest board that has pattern tables.
pub const MAX_SQUARES: usize = 25;

#[derive(Clone, Copy)]
pub struct Squares {
    columns: usize,
    all: u32,
    first_column: u32,
}

impl Squares {
    pub fn new(size: Size) -> Self {
        let first_column = (0..size.rows).map(|row| 1 << (row * size.columns)).sum();
        Self { columns: size.columns, all: (1 << size.area()) - 1, first_column }
    }

    /// The squares one step from any in `set`.
    pub fn beside(self, set: u32) -> u32 {
        let sideways = (set & !self.first_column) >> 1 | (set << 1 & !self.first_column);
        (sideways | set >> self.columns | set << self.columns) & self.all
    }

    /// Where the empty square can go from `start` without moving a tile in `occupied`.
    pub fn region(self, occupied: u32, start: u8) -> u32 {
        let mut region = 1 << start;
        loop {
            let grown = region | self.beside(region) & !occupied;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    /// The regions into which `occupied` cuts the rest of the board.
    pub fn regions(self, occupied: u32) -> impl Iterator<Item = u32> {
        let mut left = self.all & !occupied;
        std::iter::from_fn(move || {
            let region = self.region(occupied, members(left).next()?);
            left &= !region;
            Some(region)
        })
    }

    /// Each way for a tile in `occupied` to slide from its square to one in `region`.
    pub fn slides(self, occupied: u32, region: u32) -> impl Iterator<Item = (u8, u8)> {
        members(self.beside(region) & occupied).flat_map(move |from| {
            members(self.beside(1 << from) & region).map(move |to| (from, to))
        })
    }

    /// Every set of `count` squares, in ascending order (Gosper's hack).
    pub fn sets_of(self, count: usize) -> impl Iterator<Item = u32> {
        let next = |&set: &u32| {
            let carried = set + (set & set.wrapping_neg());
            Some(carried | (set ^ carried) >> (set.trailing_zeros() + 2))
        };
        std::iter::successors(Some((1 << count) - 1), next).take_while(move |&set| set <= self.all)
    }

    /// The dark squares of a chessboard.
    pub fn dark(self) -> u32 {
        let is_dark = |square: usize| (square / self.columns + square % self.columns) % 2 == 1;
        members(self.all).filter(|&square| is_dark(square.into())).map(|square| 1 << square).sum()
    }
}

pub fn members(mut set: u32) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        lowest
    })
}
