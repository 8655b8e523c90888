//! Shapes made of cells that join side to side.

use std::sync::OnceLock;

use smallvec::SmallVec;

use super::Expander;
use crate::format::Diagnostic;
use crate::grid::{Cell, Size};
use crate::rules::check::Term;

/// There are 369 shapes of this many cells.
const MAX_SHAPE_CELLS: usize = 8;

/// In reading order.
type Piece = SmallVec<[Cell; MAX_SHAPE_CELLS]>;

/// In order, and once each.
fn sorted(mut pieces: Vec<Piece>) -> Vec<Piece> {
    pieces.sort_unstable();
    pieces.dedup();
    pieces
}

/// Each way to add one of the `allowed` cells to one of the pieces.
fn grown(pieces: &[Piece], board: Size, allowed: impl Fn(Cell) -> bool) -> Vec<Piece> {
    let mut larger = Vec::new();
    for piece in pieces {
        // Every piece can be grown from its first cell, so no earlier one need be added.
        let beside = piece.iter().flat_map(|&cell| board.beside(cell));
        for cell in beside.filter(|&it| it > piece[0] && allowed(it)) {
            if let Err(at) = piece.binary_search(&cell) {
                let mut piece = Piece::from_slice(piece);
                piece.insert(at, cell);
                larger.push(piece);
            }
        }
    }
    sorted(larger)
}

/// The least of a piece's turns and reflections, in the top left corner.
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
        let placed =
            |(row, column): (isize, isize)| Cell::new(row.abs_diff(top), column.abs_diff(left));
        let mut image: Piece = points.map(placed).collect();
        image.sort_unstable();
        image
    };
    (0..8).map(image).min().unwrap_or_default()
}

impl Expander<'_> {
    /// Every piece of so many cells that lies within a group.
    pub(super) fn polyominoes(
        &mut self,
        group: &Term,
        count: &Term,
    ) -> Result<Vec<Piece>, Diagnostic> {
        let mut within = self.group(group)?.cells.clone();
        within.sort_unstable();
        within.dedup();
        let cells = self.constant(count)?;
        let mut pieces: Vec<Piece> =
            within.iter().filter(|_| cells > 0).map(|&cell| Piece::from_slice(&[cell])).collect();
        for size in 1..cells.clamp(0, within.len() as i64 + 1) as usize {
            self.budget.spend(4 * size * pieces.len(), &count.place)?;
            pieces = grown(&pieces, self.model.size, |cell| within.binary_search(&cell).is_ok());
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
        self.budget.spend(8 * size, &group.place)?;
        shapes(size).binary_search(&canonical(&piece.cells)).map(|at| at + 1).map_err(|_| misfit())
    }
}

/// Every shape of so many cells, in order.
fn shapes(size: usize) -> &'static [Piece] {
    static BY_SIZE: [OnceLock<Vec<Piece>>; MAX_SHAPE_CELLS] = [const { OnceLock::new() }; _];
    BY_SIZE[size - 1].get_or_init(|| {
        let (room, seed) = (Size::new(size, 2 * size), Piece::from_slice(&[Cell::new(0, size)]));
        let pieces = (1..size).fold(vec![seed], |pieces, _| grown(&pieces, room, |_| true));
        sorted(pieces.iter().map(|piece| canonical(piece)).collect())
    })
}
