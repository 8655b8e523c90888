//! Moving pieces by key and pointer: a piece is picked up, and put down where it can go.

use super::scheme::Cells;
use super::state::Action;
use super::typed::Meaning;
use super::{MessageKind, Session};
use crate::engine::Move;
use crate::grid::{Cell, Direction};

impl Session {
    fn destinations(&self, from: Cell) -> Vec<Cell> {
        self.dialogue.game().position().destinations(from)
    }

    /// Enter or a click, at the cursor.
    pub(super) fn pick_up_or_put_down(&mut self) -> Option<Action> {
        let (cell, held) = (self.cursor, self.held.take());
        if let Some(from) = held.filter(|&from| self.destinations(from).contains(&cell)) {
            return Some(Move::Shift(from, cell).into());
        }
        let open = self.destinations(cell);
        if open.is_empty() && self.scheme().cells == (Cells::Pieces { presses: true }) {
            return Some(Move::Press(cell).into());
        }
        match held {
            Some(from) if from == cell => self.say("", MessageKind::Info),
            _ if open.is_empty() => return Some(Move::Shift(held.unwrap_or(cell), cell).into()),
            _ => {
                self.say(
                    format!("Holding {cell}. Choose one of the marked cells."),
                    MessageKind::Info,
                );
                (self.held, self.marked) = (Some(cell), open);
            }
        }
        None
    }

    /// The end of a drag. If that went nowhere, it was the first of two clicks.
    pub(super) fn drop_piece(&mut self) -> Option<Action> {
        let from = self.held.filter(|&from| from != self.cursor)?;
        let nearest =
            self.destinations(from).into_iter().min_by_key(|to| to.distance(self.cursor))?;
        (nearest.distance(self.cursor) < from.distance(self.cursor))
            .then(|| Move::Shift(from, nearest).into())
    }

    /// Sends the piece in hand, or else that at the cursor, as far as it goes one way.
    pub(super) fn send_piece(&mut self, way: Direction) -> Option<Action> {
        let from = self.held.take().unwrap_or(self.cursor);
        let open = self.destinations(from).into_iter().filter(|&to| from.way_to(to) == Some(way));
        let to = open.max_by_key(|to| to.distance(from)).or(self.scene.size().step(from, way))?;
        Some(Move::Shift(from, to).into())
    }

    /// Walks the steered piece to a cell, or else moves it one step that way.
    pub(super) fn steer_to(&self, cell: Cell) -> Option<Action> {
        let moves = self.dialogue.game().position().route(cell)?;
        (!moves.is_empty()).then_some(Action::Meaning(Meaning::Stroke(moves)))
    }
}
