//! Several cells at once, and the cells that hold the same value as the cursor's.

use super::scheme::Cells;
use super::state::Action;
use super::{Mode, Session};
use crate::engine::{IllegalMove, Mark, Move, Square};
use crate::grid::Cell;

impl Session {
    pub(super) fn can_select(&self) -> bool {
        self.scheme().cells == Cells::Numbers
    }

    /// Moves the cursor, and selects both the cell that it leaves and the one that it comes to.
    pub(super) fn select_up_to(&mut self, cell: Cell) {
        if cell != self.cursor_cell() {
            self.selection.extend([self.cursor_cell(), cell]);
            self.cursor = cell;
        }
    }

    pub(super) fn toggle_selected(&mut self, cell: Cell) {
        if !self.selection.remove(&cell) {
            return self.select_up_to(cell);
        }
        self.cursor = self.selection.last().copied().unwrap_or(cell);
        if self.selection.len() == 1 {
            self.selection.clear();
        }
    }

    /// The selection, or else the cursor's cell.
    fn targets(&self) -> Vec<Cell> {
        match self.selection.is_empty() {
            true => vec![self.cursor_cell()],
            false => self.selection.iter().copied().collect(),
        }
    }

    /// Writes or pencils a value, as the mode says, in the cursor's cell or all through the selection.
    pub(super) fn write(&self, value: i32) -> Result<Option<Action>, IllegalMove> {
        let write = match self.mode {
            Mode::Main | Mode::Secondary => Move::Write,
            Mode::Centre => Move::Pencil,
            Mode::Corner => Move::Corner,
        };
        let position = self.dialogue.game().position();
        let peer = |cell| position.peer_holding(cell, value);
        let mut cells = self.targets();
        if let [cell] = cells[..] {
            return match peer(cell).filter(|_| self.uses_pencil()) {
                Some(peer) if self.scene.squares[cell] == Square::Empty => {
                    let message =
                        format!("{} is already in {peer}.", self.scene.symbols.show(value));
                    Err(IllegalMove::new("repeated", message).because_of(peer))
                }
                _ => Ok(Some(write(cell, value).into())),
            };
        }
        if self.uses_pencil() {
            cells.retain(|&cell| self.scene.squares[cell] == Square::Empty && peer(cell).is_none());
            // The mark goes into the cells that lack it, or if none does, out of them all.
            let lacks = |&cell: &Cell| !self.pencil_marks(cell).contains(&write(cell, value));
            if cells.iter().any(lacks) {
                cells.retain(lacks);
            }
        } else {
            cells.retain(|&cell| {
                matches!(self.scene.squares[cell], Square::Empty | Square::Written(_))
            });
        }
        Ok(self.gesture(cells.into_iter().map(|cell| write(cell, value)).collect()))
    }

    /// The moves that take out the selection's values, or if it has none, its pencil marks.
    pub(super) fn erasures(&self) -> Vec<Move> {
        let is_written = |&cell: &Cell| matches!(self.scene.squares[cell], Square::Written(_));
        let values = Vec::from_iter(self.targets().into_iter().filter(is_written).map(Move::Erase));
        match values.is_empty() {
            true => self.targets().into_iter().flat_map(|cell| self.pencil_marks(cell)).collect(),
            false => values,
        }
    }

    /// The marks that are in sight in a cell, each as the move that toggles it.
    pub(super) fn pencil_marks(&self, at: Cell) -> Vec<Move> {
        let mut moves = Vec::new();
        for mark in &self.scene.marks {
            match mark {
                Mark::Pencil { cell, values } if *cell == at => {
                    moves.extend(values.iter().map(|&value| Move::Pencil(at, value)));
                }
                Mark::CornerPencil { cell, values } if *cell == at => {
                    moves.extend(values.iter().map(|&value| Move::Corner(at, value)));
                }
                _ => {}
            }
        }
        moves
    }

    /// The value at the cursor, and all the cells that hold it.
    pub(super) fn equal_values(&self) -> Option<(i32, Vec<Cell>)> {
        let value =
            self.square().value().filter(|_| self.can_select() && self.selection.is_empty())?;
        let holders = self.scene.squares.iter().filter(|(_, square)| square.value() == Some(value));
        Some((value, holders.map(|(cell, _)| cell).collect()))
    }

    /// Whether no empty cell can take a value, because each has a peer that holds it.
    pub(super) fn is_used_up(&self, value: i32) -> bool {
        let position = self.dialogue.game().position();
        let mut empty = self.scene.squares.iter().filter(|(_, square)| **square == Square::Empty);
        position.has_peers() && empty.all(|(cell, _)| position.peer_holding(cell, value).is_some())
    }
}
