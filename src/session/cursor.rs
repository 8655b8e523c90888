//! Where the cursor is, and where it can go.

use super::Session;
use super::scheme::Cells;
use crate::engine::{Move, Scene, Square};
use crate::grid::{Cell, EdgeKind, Size};

impl Session {
    /// Puts the cursor where a game starts, or on the tile or piece that the arrows move.
    pub(super) fn place_cursor(&mut self) {
        let size = self.scene.size();
        let start = match self.scheme().cells {
            Cells::Tiles => find(&self.scene, Square::Gap),
            Cells::Steered => find_steered(&self.scene),
            Cells::Mines | Cells::Pieces { .. } => Some(Cell::new(size.rows / 2, size.columns / 2)),
            _ => find(&self.scene, Square::Empty),
        };
        self.cursor = start.unwrap_or_default();
    }

    /// Puts the cursor where a move was made.
    pub(super) fn follow(&mut self, step: Option<Move>) {
        self.selection.clear();
        let on_edge = |step: Move| Some(step.edge()?.end());
        self.move_cursor(
            step.and_then(|step| step.cell().or(on_edge(step))).unwrap_or(self.cursor),
        );
    }

    /// Marks the cells that the message is about, and goes to them if none is in sight.
    pub(super) fn mark(&mut self, cells: Vec<Cell>) {
        let [rows, columns] = &self.viewport;
        let is_in_sight =
            |cell: &Cell| rows.contains(&cell.row()) && columns.contains(&cell.column());
        if !cells.iter().any(is_in_sight) && self.scheme().has_cursor() {
            self.cursor = cells.first().copied().unwrap_or(self.cursor);
        }
        self.marked = cells;
    }

    /// Whether the cursor is on a corner. Where cells take values too, it is only while drawing.
    pub(super) fn is_on_corners(&self) -> bool {
        let scheme = self.scheme();
        scheme.pen.is_some_and(|pen| pen.kind == EdgeKind::Border)
            && (self.is_pen_down || !scheme.takes_values())
    }

    /// All the places that the cursor can go.
    pub(super) fn cursor_range(&self) -> Size {
        let size = self.scene.size();
        if self.is_on_corners() { EdgeKind::Border.ends(size) } else { size }
    }

    /// Puts the cursor as near to `place` as it can go.
    pub(super) fn move_cursor(&mut self, place: Cell) {
        self.cursor = nearest_within(self.cursor_range(), place);
    }

    /// The cursor's cell, or that beside its corner.
    pub(super) fn cursor_cell(&self) -> Cell {
        nearest_within(self.scene.size(), self.cursor)
    }
}

fn nearest_within(size: Size, cell: Cell) -> Cell {
    Cell::new(cell.row().min(size.rows - 1), cell.column().min(size.columns - 1))
}

fn find(scene: &Scene, wanted: Square) -> Option<Cell> {
    let index = scene.squares.values().iter().position(|&square| square == wanted)?;
    Some(scene.size().cell(index))
}

/// The piece that is steered is the only one that a scene shows as the player's own.
fn find_steered(scene: &Scene) -> Option<Cell> {
    scene.squares.iter().find(|(_, square)| matches!(square, Square::Written(_))).map(|it| it.0)
}
