//! A board being solved: where every tile is, and the moves so far.

use crate::grid::{Cell, Direction, Grid};
use crate::slider::scramble::Scramble;

pub struct PartialSolution {
    board: Scramble,
    positions: Grid<Cell>,
    moves: Vec<Direction>,
}

impl PartialSolution {
    pub fn new(board: &Scramble) -> Self {
        Self { board: board.clone(), positions: board.positions(), moves: Vec::new() }
    }

    pub fn board(&self) -> &Scramble {
        &self.board
    }

    /// The square of the tile that belongs on `home`.
    pub fn find(&self, home: Cell) -> Cell {
        self.positions[home]
    }

    /// A move that undoes the last one cancels it.
    #[inline]
    pub fn slide(&mut self, way: Direction) {
        let vacated = self.board.blank();
        assert!(self.board.slide(way), "a move left the board");
        self.positions[self.board.home(vacated)] = vacated;
        if self.moves.pop_if(|last| *last == way.opposite()).is_none() {
            self.moves.push(way);
        }
    }

    pub fn play(&mut self, moves: impl IntoIterator<Item = Direction>) {
        moves.into_iter().for_each(|way| self.slide(way));
    }

    pub fn into_moves(self) -> Vec<Direction> {
        self.moves
    }
}
