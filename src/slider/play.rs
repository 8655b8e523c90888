//! A slider in play.

use std::sync::Arc;

use super::hint;
use super::puzzle::{Puzzle, UNSOLVABLE};
use super::scramble::Scramble;
use crate::engine::{Failure, Hint, IllegalMove, Move, Par, Position, Remark, Scene, Status};
use crate::format::counted;
use crate::grid::Direction;
use crate::work::Context;

pub struct Play {
    puzzle: Arc<Puzzle>,
    board: Scramble,
    /// The sum of the tiles' distances from home, kept so that a win is seen without a scan.
    distance: usize,
}

impl Play {
    pub fn new(puzzle: Arc<Puzzle>) -> Self {
        let board = puzzle.scramble(&[]);
        Self { puzzle, distance: board.manhattan(), board }
    }

    fn slide(&mut self, way: Direction) -> bool {
        let vacated = self.board.blank();
        let is_legal = self.board.slide(way);
        let home = self.board.home(vacated);
        self.distance = self.distance + vacated.distance(home) - self.board.blank().distance(home);
        is_legal
    }
}

impl Position for Play {
    fn play(&mut self, step: Move) -> Result<(), IllegalMove> {
        let is_legal = step.direction().is_some_and(|way| self.slide(way));
        if is_legal {
            Ok(())
        } else {
            Err(IllegalMove::new("invalid-move", "Invalid move, try again!"))
        }
    }

    fn undo(&mut self, step: Move) {
        if let Some(way) = step.direction() {
            self.slide(way.opposite());
        }
    }

    fn status(&self) -> Status {
        if self.distance == 0 { Status::Won } else { Status::Playing }
    }

    fn scene(&self) -> Scene {
        self.puzzle.goal.scene(&self.board)
    }

    fn par(&self, played: usize, context: &Context) -> Option<Par> {
        let fewest = hint::fewest_moves(&self.puzzle.scramble(&[]), context)?;
        Some(Par::Shortest { fewest, played })
    }

    fn check(&self, _context: &Context) -> Result<Vec<Remark>, Failure> {
        if !self.board.is_solvable() {
            return Ok(vec![Remark {
                text: format!("Unsolvable: {UNSOLVABLE}."),
                cells: Vec::new(),
            }]);
        }
        let misplaced = self.board.tiles().filter(|(square, home)| square != home).count();
        let text = match misplaced {
            0 => "Every tile is in its place.".to_string(),
            _ => format!(
                "The board can be solved, with {} still out of place.",
                counted(misplaced, "tile")
            ),
        };
        Ok(vec![Remark { text, cells: Vec::new() }])
    }

    fn hint(&mut self, context: &Context) -> Result<Hint, Failure> {
        if !self.board.is_solvable() {
            return Err(Failure::no(format!("unsolvable: {UNSOLVABLE}")));
        }
        hint::next(&self.board, &self.puzzle.goal, context)
    }
}
