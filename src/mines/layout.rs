//! Where the mines are, and what follows from that alone: numbers, flood fill, openings and 3BV.

use super::bits::{Bits, bands, spots_of};
use super::padded_grid::{PaddedGrid, Spot, popcount};
use crate::grid::{Cell, Grid, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    grid: PaddedGrid,
    cells: Bits,
    mines: Bits,
}

/// A connected area of zeros, which one click opens.
#[derive(Clone, Copy, Debug)]
pub struct Opening {
    pub first_zero: Spot,
    pub zeros: usize,
}

impl Layout {
    pub fn empty(size: Size) -> Self {
        let grid = PaddedGrid::new(size);
        Self { cells: Bits::full(&grid), mines: Bits::empty(&grid), grid }
    }

    pub fn from_grid(mines: &Grid<bool>) -> Self {
        let mut layout = Self::empty(mines.size());
        for (spot, _) in layout.grid.spots().zip(mines.values()).filter(|&(_, &mine)| mine) {
            layout.mines.insert(spot);
        }
        layout
    }

    pub fn grid(&self) -> &PaddedGrid {
        &self.grid
    }

    pub fn cells(&self) -> &Bits {
        &self.cells
    }

    pub fn mines(&self) -> &Bits {
        &self.mines
    }

    pub fn mines_mut(&mut self) -> &mut Bits {
        &mut self.mines
    }

    pub fn has_mine(&self, cell: Cell) -> bool {
        self.mines.contains(self.grid.spot(cell))
    }

    /// How many mines touch a spot.
    #[inline]
    pub fn number(&self, spot: Spot) -> u8 {
        popcount(self.mines.around(spot)) as u8
    }

    /// Opens a safe cell and all that its zeros uncover. `open` is given each cell with its
    /// number, and says whether the cell was still covered.
    pub fn flood(&self, from: Spot, mut open: impl FnMut(Spot, u8) -> bool) {
        let mut zeros = Vec::new();
        let mut visit = |spot, zeros: &mut Vec<Spot>| {
            let number = self.number(spot);
            if open(spot, number) && number == 0 {
                zeros.push(spot);
            }
        };
        visit(from, &mut zeros);
        while let Some(zero) = zeros.pop() {
            self.grid.among(zero, self.cells.around(zero)).for_each(|spot| visit(spot, &mut zeros));
        }
    }

    fn zeros(&self) -> Bits {
        let mut zeros = Bits::empty(&self.grid);
        for from in bands(&self.grid) {
            zeros.insert_all(from, self.cells.band(from) & !self.mines.touched(from));
        }
        zeros
    }

    /// The openings, in reading order.
    pub fn openings(&self) -> Vec<Opening> {
        let mut unvisited = self.zeros();
        let mut openings = Vec::new();
        let mut pending = Vec::new();
        for from in bands(&self.grid) {
            while let Some(first_zero) = spots_of(from, unvisited.band(from)).next() {
                let mut zeros = 0;
                unvisited.remove(first_zero);
                pending.push(first_zero);
                while let Some(zero) = pending.pop() {
                    zeros += 1;
                    for spot in self.grid.among(zero, unvisited.around(zero)) {
                        unvisited.remove(spot);
                        pending.push(spot);
                    }
                }
                openings.push(Opening { first_zero, zeros });
            }
        }
        openings
    }

    /// The safe cells that no opening uncovers. With the openings they make up the 3BV: the
    /// fewest clicks that clear the board without chords.
    pub fn lone_numbers(&self) -> usize {
        let zeros = self.zeros();
        let lone = |from| self.cells.band(from) & !self.mines.band(from) & !zeros.touched(from);
        bands(&self.grid).map(|from| lone(from).count_ones() as usize).sum()
    }
}
