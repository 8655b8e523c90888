//! Guesses at how many moves are still to come, by which a beam ranks its boards.

use crate::grid::Cell;

/// Costs are in halves of a move.
pub const MOVE: i32 = 2;

/// A square, in two bytes so that boards are quick to copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackedCell {
    pub row: u8,
    pub column: u8,
}

impl From<Cell> for PackedCell {
    fn from(cell: Cell) -> Self {
        Self { row: cell.row() as u8, column: cell.column() as u8 }
    }
}

impl PackedCell {
    /// A random-looking number for the tile that belongs here being on a square.
    #[inline(always)]
    pub fn hash_on(self, square: u16) -> u32 {
        let key = u64::from(self.row) << 24 | u64::from(self.column) << 16 | u64::from(square);
        let spread = (key + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((spread ^ spread >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32) as u32
    }
}

/// What a tile will cost to bring home later, by how far away it is along each axis.
///
/// The cost grows as the square of the distance. That makes a beam fetch the farthest tiles first,
/// and not settle on boards where all but a few are home.
pub struct Costs([i32; 256]);

impl Costs {
    /// For a search that solves a whole board.
    pub const WHOLE: Self = Self::growing_up_to(255);
    /// For the tiles passed on the way to a subgoal. Far ones must not outweigh the subgoal itself.
    pub const IN_PASSING: Self = Self::growing_up_to(3);

    /// Each step costs a move more than the one before, up to step `steepest`.
    const fn growing_up_to(steepest: usize) -> Self {
        let mut costs = [0; 256];
        let mut distance = 1;
        while distance < costs.len() {
            let step = if distance <= steepest { 2 * distance - 1 } else { 2 * steepest };
            costs[distance] = costs[distance - 1] + step as i32 * MOVE / 2;
            distance += 1;
        }
        Self(costs)
    }

    #[inline(always)]
    pub fn of(&self, at: PackedCell, home: PackedCell) -> i32 {
        let along = |from: u8, to: u8| self.0[usize::from(from.abs_diff(to))];
        along(at.row, home.row) + along(at.column, home.column)
    }
}

/// The moves that carry a tile to a square of an open board.
///
/// The empty square must first get in front of the tile. After that a step costs three moves if
/// the tile turns a corner, and five if it goes straight on.
#[inline]
pub fn carrying(blank: PackedCell, tile: PackedCell, to: PackedCell) -> i32 {
    let from_tile = |cell: PackedCell| {
        (i32::from(cell.row) - i32::from(tile.row), i32::from(cell.column) - i32::from(tile.column))
    };
    let (blank, to) = (from_tile(blank), from_tile(to));
    let starting_along = |(blank, aside): (i32, i32), (to, other): (i32, i32)| {
        let ahead = blank * to.signum();
        let walk = (ahead - 1).abs() + aside.abs() + 2 * i32::from(aside == 0 && ahead < 0);
        let (along, other) = (to.abs(), other.abs());
        let straight = (along - other - 1).max(other - along);
        if along == 0 { i32::MAX } else { walk + 1 + 3 * (along + other - 1) + 2 * straight }
    };
    let swap = |(one, other)| (other, one);
    if to == (0, 0) {
        0
    } else {
        starting_along(blank, to).min(starting_along(swap(blank), swap(to)))
    }
}
