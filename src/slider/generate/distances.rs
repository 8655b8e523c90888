//! Lists every board of a small shape by its distance, with a breadth-first search.

use crate::grid::{Cell, Direction, Grid, Size};
use crate::slider::scramble::Scramble;
use crate::work::{Deadline, TimedOut};

/// Ten squares have under two million solvable boards.
pub const MAX_SQUARES: usize = 10;

/// Four bits a square for the home of what is on it, and above those the empty square.
type Packed = u64;
const BLANK_BITS: usize = 4 * MAX_SQUARES;

pub struct DistanceTable {
    size: Size,
    /// The boards at each distance, in ascending order.
    levels: Vec<Vec<Packed>>,
}

impl DistanceTable {
    pub fn new(size: Size, blank_home: Cell, deadline: &Deadline) -> Result<Self, TimedOut> {
        let tiles: Packed = (0..size.area()).map(|square| (square as Packed) << (4 * square)).sum();
        let mut levels = vec![vec![tiles | (size.index(blank_home) as Packed) << BLANK_BITS]];
        loop {
            deadline.check()?;
            let last = levels.len() - 1;
            let mut next: Vec<Packed> =
                levels[last].iter().flat_map(|&it| neighbours(size, it)).collect();
            next.sort_unstable();
            next.dedup();
            // A move changes the distance by one, so the only boards met again are two levels back.
            let mut known = levels[last.saturating_sub(1)].iter().peekable();
            next.retain(|board| {
                while known.next_if(|&other| other < board).is_some() {}
                known.peek() != Some(&board)
            });
            if next.is_empty() {
                return Ok(Self { size, levels });
            }
            levels.push(next);
        }
    }

    pub fn longest(&self) -> usize {
        self.levels.len() - 1
    }

    /// How many boards have a shortest solution of this length.
    pub fn count(&self, length: usize) -> usize {
        self.levels.get(length).map_or(0, Vec::len)
    }

    pub fn board(&self, length: usize, index: usize) -> Scramble {
        let (size, packed) = (self.size, self.levels[length][index]);
        let home = |square| size.cell((packed >> (4 * size.index(square)) & 15) as usize);
        Scramble::new(Grid::from_fn(size, home), size.cell((packed >> BLANK_BITS) as usize))
    }
}

fn neighbours(size: Size, board: Packed) -> impl Iterator<Item = Packed> {
    let blank = (board >> BLANK_BITS) as usize;
    let square = size.cell(blank);
    Direction::ALL.into_iter().filter_map(move |way| {
        let next = size.index(size.step(square, way)?);
        let change = (board >> (4 * next) ^ board >> (4 * blank)) & 15;
        Some(
            board
                ^ change << (4 * next)
                ^ change << (4 * blank)
                ^ ((blank ^ next) as Packed) << BLANK_BITS,
        )
    })
}
