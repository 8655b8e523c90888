//! Setting a slider, by exchanging tiles.

use super::puzzle::{Puzzle, Tiles};
use crate::engine::{Board, Edit, Editable, Failure, Reach, Tool};
use crate::format::Writer;
use crate::grid::Grid;
use crate::work::Context;

impl Editable for Puzzle {
    fn tools(&self) -> Vec<Tool> {
        vec![Tool::pointed("exchange", Reach::Ends)]
    }

    fn write_edited(&self, edit: &Edit, out: &mut Writer, _: &Context) -> Result<(), Failure> {
        let [first, .., last] = edit.cells[..] else {
            return Err(Failure::no("drag from one tile to another"));
        };
        let tiles = self.tiles(&[]);
        let mut numbers = Grid::from_fn(tiles.size(), |cell| tiles.number(cell));
        (numbers[first], numbers[last]) = (numbers[last], numbers[first]);
        self.starting_from(Tiles::new(numbers)).write(out);
        Ok(())
    }

    fn write_blank(&self, out: &mut Writer) -> Result<(), Failure> {
        self.starting_from(self.goal.clone()).write(out);
        Ok(())
    }
}

impl Puzzle {
    fn starting_from(&self, start: Tiles) -> Self {
        Self { start: Some(start), goal: self.goal.clone(), solution: None }
    }
}
