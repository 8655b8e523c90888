//! Shapes made of cells that join side to side.

use std::collections::BTreeSet;

use super::Expander;
use crate::format::Diagnostic;
use crate::grid::{Cell, Size};
use crate::rules::check::Term;

/// There are 369 shapes of this many cells.
const MAX_SHAPE_CELLS: usize = 8;

/// In reading order.
type Piece = Vec<Cell>;

/// Each way to add one of the `allowed` cells to one of the pieces.
fn grown(pieces: &BTreeSet<Piece>, board: Size, allowed: impl Fn(Cell) -> bool) -> BTreeSet<Piece> {
    let mut larger = BTreeSet::new();
    for piece in pieces {
        for cell in piece.iter().flat_map(|&cell| board.beside(cell)).filter(|&it| allowed(it)) {
            if let Err(at) = piece.binary_search(&cell) {
                larger.insert([&piece[..at], &[cell], &piece[at..]].concat());
            }
        }
    }
    larger
}

/// The least of a piece's turns and reflections, with one free row above it and one free column to
/// its left.
fn canonical(piece: &[Cell]) -> Piece {
    let image = |symmetry: u8| {
        let point = |cell: &Cell| {
            let flipped =
                |bit, at: usize| if symmetry & bit == 0 { at as isize } else { -(at as isize) };
            let (row, column) = (flipped(1, cell.row()), flipped(2, cell.column()));
            if symmetry & 4 == 0 { (row, column) } else { (column, row) }
        };
        let points = piece.iter().map(point);
        let top = points.clone().map(|it| it.0).min().unwrap_or(0);
        let left = points.clone().map(|it| it.1).min().unwrap_or(0);
        let placed = |(row, column): (isize, isize)| {
            Cell::new(row.abs_diff(top) + 1, column.abs_diff(left) + 1)
        };
        Vec::from_iter(points.map(placed).collect::<BTreeSet<_>>())
    };
    (0..8).map(image).min().unwrap_or_default()
}

impl Expander<'_> {
    /// Every piece of so many cells that lies within a group.
    pub(super) fn polyominoes(
        &mut self,
        group: &Term,
        count: &Term,
    ) -> Result<BTreeSet<Piece>, Diagnostic> {
        let within: BTreeSet<Cell> = self.group(group)?.cells.iter().copied().collect();
        let cells = self.constant(count)?;
        let mut pieces: BTreeSet<Piece> =
            within.iter().filter(|_| cells > 0).map(|&cell| vec![cell]).collect();
        for size in 1..cells.clamp(0, within.len() as i64 + 1) as usize {
            self.budget.spend(4 * size * pieces.len(), &count.place)?;
            pieces = grown(&pieces, self.model.size, |cell| within.contains(&cell));
        }
        Ok(pieces)
    }

    /// The number of a piece's shape among all those of its size, from 1.
    pub(super) fn shape_number(&mut self, group: &Term) -> Result<usize, Diagnostic> {
        let piece = self.unnamed_group(group)?;
        let size = piece.cells.len();
        let misfit = || {
            let diagnostic = group
                .place
                .diagnostic(format!("a shape is one piece of 1 to {MAX_SHAPE_CELLS} cells"));
            diagnostic.help("take it from `polyominoes(group, 4)`")
        };
        if !(1..=MAX_SHAPE_CELLS).contains(&size) {
            return Err(misfit());
        }
        while self.shapes.len() < size {
            let room = Size::new(MAX_SHAPE_CELLS + 2, MAX_SHAPE_CELLS + 2);
            let larger = match self.shapes.last() {
                Some(smaller) => grown(smaller, room, |_| true),
                None => [vec![Cell::new(0, 0)]].into(),
            };
            self.shapes.push(larger.iter().map(|piece| canonical(piece)).collect());
        }
        self.budget.spend(8 * size, &group.place)?;
        let own = canonical(&piece.cells);
        self.shapes[size - 1]
            .iter()
            .position(|shape| *shape == own)
            .map(|at| at + 1)
            .ok_or_else(misfit)
    }
}
