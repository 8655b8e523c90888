//! What one number says about the cells around it, and what two numbers say together.

use super::padded_grid::{AROUND, PaddedGrid, Spot, popcount};

/// `need` of the neighbours of `at` that `cells` names are mines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clue {
    pub at: Spot,
    pub need: i8,
    pub cells: u8,
}

impl Clue {
    /// A made-up clue which says what one cell holds.
    pub fn assuming(spot: Spot, mine: bool) -> Self {
        const TO_THE_RIGHT: u8 = 1 << 4;
        Self { at: spot - 1, need: mine.into(), cells: TO_THE_RIGHT }
    }

    pub fn spots(self, grid: &PaddedGrid) -> impl Iterator<Item = Spot> {
        grid.among(self.at, self.cells)
    }

    pub fn is_possible(self) -> bool {
        (0..=popcount(self.cells)).contains(&self.need)
    }

    /// Whether its cells are all safe, or all mines.
    pub fn is_decisive(self) -> bool {
        self.need == 0 || self.need == popcount(self.cells)
    }
}

/// Two numbers that share cells, where `greater` needs so many more mines than `lesser` that all
/// its other cells are mines, and all the other cells of `lesser` are safe.
#[derive(Clone, Copy, Debug)]
pub struct Overlap {
    pub greater: Clue,
    pub lesser: Clue,
    /// A mask of the neighbours of `greater`.
    pub mines: u8,
    /// A mask of the neighbours of `lesser`.
    pub safe: u8,
}

impl Overlap {
    /// What follows from two clues, the second lying `offset` from the first.
    #[inline]
    pub fn of(first: Clue, second: Clue, (down, right): (isize, isize)) -> Option<Self> {
        let first_only = first.cells & !shared(down, right);
        let second_only = second.cells & !shared(-down, -right);
        if first_only == first.cells || first_only | second_only == 0 {
            None
        } else if first.need - second.need == popcount(first_only) {
            Some(Self { greater: first, lesser: second, mines: first_only, safe: second_only })
        } else if second.need - first.need == popcount(second_only) {
            Some(Self { greater: second, lesser: first, mines: second_only, safe: first_only })
        } else {
            None
        }
    }
}

/// The neighbours of a cell that also touch the cell so many rows down and columns right.
#[inline]
fn shared(down: isize, right: isize) -> u8 {
    const MASKS: [u8; 25] = {
        let mut masks = [0; 25];
        let mut entry = 0;
        while entry < 25 * 8 {
            let (place, way) = (entry / 8, entry % 8);
            let rows_apart = place as isize / 5 - 2 - AROUND[way].0;
            let columns_apart = place as isize % 5 - 2 - AROUND[way].1;
            if rows_apart.abs() <= 1 && columns_apart.abs() <= 1 {
                masks[place] |= 1 << way;
            }
            entry += 1;
        }
        masks
    };
    MASKS[((down + 2) * 5 + right + 2) as usize]
}
