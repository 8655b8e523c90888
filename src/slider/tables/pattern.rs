//! Which table a group of tiles needs. Groups that are mirror images need the same one.

use std::fmt;

use super::squares::{MAX_SQUARES, Squares, members};
use crate::grid::{Cell, Size};

/// One of the eight ways to turn or mirror a board.
#[derive(Clone, Copy)]
pub struct Symmetry {
    upside_down: bool,
    right_to_left: bool,
    transposed: bool,
}

impl Symmetry {
    /// Those that leave a board of this size no wider than it is tall.
    pub fn upright(size: Size) -> impl Iterator<Item = Self> {
        let symmetry = |bits: u8| Self {
            upside_down: bits & 1 != 0,
            right_to_left: bits & 2 != 0,
            transposed: bits & 4 != 0,
        };
        (0..8).map(symmetry).filter(move |symmetry| symmetry.size(size) == upright(size))
    }

    fn size(self, size: Size) -> Size {
        if self.transposed { Size::new(size.columns, size.rows) } else { size }
    }

    pub fn cell(self, size: Size, cell: Cell) -> Cell {
        let flip = |flipped, at, extent: usize| if flipped { extent - 1 - at } else { at };
        let row = flip(self.upside_down, cell.row(), size.rows);
        let column = flip(self.right_to_left, cell.column(), size.columns);
        if self.transposed { Cell::new(column, row) } else { Cell::new(row, column) }
    }

    fn square_map(self, size: Size) -> SquareMap {
        let mut square_map = [0; MAX_SQUARES.next_power_of_two()];
        for (square, cell) in square_map.iter_mut().zip(size.cells()) {
            *square = self.size(size).index(self.cell(size, cell)) as u8;
        }
        square_map
    }
}

pub fn upright(size: Size) -> Size {
    Size::new(size.rows.max(size.columns), size.rows.min(size.columns))
}

/// For each square of a board, the square that stands for it in a table.
pub type SquareMap = [u8; MAX_SQUARES.next_power_of_two()];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    pub size: Size,
    /// The squares where the pattern's tiles belong.
    pub homes: u32,
    /// The first square of the region where the empty square belongs.
    pub blank: u8,
}

impl Pattern {
    /// The standard image of the tiles that belong on `homes`, and how to look at the board to see
    /// it.
    pub fn of(size: Size, homes: u32, blank_home: Cell) -> (Self, SquareMap) {
        let image = |symmetry: Symmetry| {
            let square_map = symmetry.square_map(size);
            let homes = members(homes).map(|square| 1 << square_map[usize::from(square)]).sum();
            let region =
                Squares::new(upright(size)).region(homes, square_map[size.index(blank_home)]);
            (Self { size: upright(size), homes, blank: region.trailing_zeros() as u8 }, square_map)
        };
        Symmetry::upright(size)
            .map(image)
            .min_by_key(|(pattern, _)| (pattern.homes, pattern.blank))
            .expect("every board can be stood upright")
    }

    pub fn tiles(self) -> usize {
        self.homes.count_ones() as usize
    }

    /// The size of this pattern's table.
    #[cfg(feature = "cli")]
    pub fn bytes(self) -> usize {
        use super::permutations::{Permutations, WORD_BITS};
        let squares = Squares::new(self.size);
        let zones = squares.sets_of(self.tiles()).flat_map(|set| squares.regions(set)).count();
        zones * Permutations::words_for(self.tiles()) * WORD_BITS / 8
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}-tiles-{:x}-{}", self.size, self.tiles(), self.homes, self.blank)
    }
}
