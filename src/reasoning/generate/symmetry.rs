//! The patterns in which givens and blocked squares can be laid out.

use std::fmt;
use std::str::FromStr;

use crate::grid::{Cell, Size};

/// What may be done to a board without changing which squares are marked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    #[default]
    None,
    /// A half turn.
    Rotate,
    /// A quarter turn.
    Quarter,
    /// Swapping left and right.
    Mirror,
    /// Swapping rows and columns.
    Diagonal,
}

impl Symmetry {
    const ALL: [Self; 5] = [Self::None, Self::Rotate, Self::Quarter, Self::Mirror, Self::Diagonal];

    fn name(self) -> &'static str {
        ["none", "rotate", "quarter", "mirror", "diagonal"][self as usize]
    }

    pub fn fits(self, size: Size) -> bool {
        size.rows == size.columns || !matches!(self, Self::Quarter | Self::Diagonal)
    }

    /// A square and its images.
    pub fn orbit(self, size: Size, first: Cell) -> Vec<Cell> {
        let next = |&cell: &Cell| Some(self.image(size, cell)).filter(|&image| image != first);
        std::iter::successors(Some(first), next).collect()
    }

    pub fn image(self, size: Size, cell: Cell) -> Cell {
        let (row, column) = (cell.row(), cell.column());
        let (from_bottom, from_right) = (size.rows - 1 - row, size.columns - 1 - column);
        match self {
            Self::None => cell,
            Self::Rotate => Cell::new(from_bottom, from_right),
            Self::Quarter => Cell::new(column, from_bottom),
            Self::Mirror => Cell::new(row, from_right),
            Self::Diagonal => Cell::new(column, row),
        }
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Symmetry {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let named = Self::ALL.into_iter().find(|each| each.name().eq_ignore_ascii_case(text));
        named.ok_or_else(|| "a symmetry is none, rotate, quarter, mirror or diagonal".to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orbits_cover_every_square_once() {
        let size = Size::new(5, 5);
        for (symmetry, count) in [
            (Symmetry::None, 25),
            (Symmetry::Rotate, 13),
            (Symmetry::Quarter, 7),
            (Symmetry::Mirror, 15),
            (Symmetry::Diagonal, 15),
        ] {
            let all = size.cells().map(|cell| symmetry.orbit(size, cell));
            let orbits: Vec<_> =
                all.filter(|orbit| orbit.iter().all(|&cell| cell >= orbit[0])).collect();
            assert_eq!(orbits.len(), count, "{symmetry:?}");
            let mut cells = orbits.concat();
            cells.sort();
            assert_eq!(cells, size.cells().collect::<Vec<_>>());
        }
    }
}
