//! Where cells, edges and corners are on a canvas, for the mouse and for highlights.

use std::ops::Range;

use super::axis::VisibleAxis;
use super::{Area, Canvas};
use crate::grid::{Cell, Edge, EdgeKind};

impl Area {
    pub(super) fn new(across: Range<usize>, down: Range<usize>) -> Self {
        Self { x: across.start, y: down.start, width: across.len(), height: down.len() }
    }

    fn unless_empty(self) -> Option<Self> {
        (self.width > 0 && self.height > 0).then_some(self)
    }
}

impl Canvas {
    /// The inside of a cell, if it is in the window.
    pub fn area_of(&self, cell: Cell) -> Option<Area> {
        Some(Area::new(self.across.square(cell.column())?, self.down.square(cell.row())?))
    }

    /// The corner nearest to a character, named by the cell below it and to its right.
    pub fn corner_at(&self, x: usize, y: usize) -> Option<Cell> {
        Some(Cell::new(self.down.nearest_gap(y)?, self.across.nearest_gap(x)?))
    }

    pub fn area_of_corner(&self, corner: Cell) -> Option<Area> {
        Area::new(self.across.gap(corner.column())?, self.down.gap(corner.row())?).unless_empty()
    }

    /// The characters of an edge, without those at its two ends, as far as they are in the window.
    pub fn area_of_edge(&self, edge: Edge) -> Option<Area> {
        let span = |track: &VisibleAxis, index, is_along| match (edge.kind, is_along) {
            (EdgeKind::Border, true) => track.square(index),
            (EdgeKind::Border, false) => track.gap(index),
            (EdgeKind::Link, true) => {
                let gap = track.gap(index + 1)?;
                let start = track.centre(index).map_or(gap.start, |centre| centre + 1);
                Some(start..track.centre(index + 1).unwrap_or(gap.end))
            }
            (EdgeKind::Link, false) => track.centre(index).map(|centre| centre..centre + 1),
        };
        let across = span(&self.across, edge.start.column(), !edge.vertical)?;
        let down = span(&self.down, edge.start.row(), edge.vertical)?;
        Area::new(across, down).unless_empty().filter(|_| edge.is_on(self.board))
    }
}
