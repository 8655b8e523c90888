//! What a front end tells a session.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::grid::{Cell, Direction, Size};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Input {
    Key(Key),
    /// A whole move or command, as in the line dialogue.
    Line(String),
    PointerDown(Button, Point),
    /// The pointer has moved with its button held.
    PointerDrag(Point),
    PointerUp,
    /// The press was not meant, as when a second finger joins it, so its stroke is taken back.
    PointerCancel,
    /// A press that adds a cell to the selection, or takes it out. A drag from it adds more.
    Select(Point),
    /// One of the view's `choices`, counted from 0.
    Choice(usize),
    /// Puts the cursor on the cell at this point, as when the board is scrolled.
    Focus(Point),
    /// The part of the board that is in sight, for a front end that scrolls.
    Viewport {
        rows: Range<usize>,
        columns: Range<usize>,
    },
    /// So many milliseconds have passed. A session has no other clock.
    Tick(u64),

    Undo,
    Redo,
    Restart,
    New,
    /// The next stage of a hint.
    Hint,
    Check,
    Solve,
    /// Empties the cursor's cell, or the selection.
    Erase,
    /// Pencils in every value that no peer holds.
    Candidates,
    Pause(bool),
    /// Shows or hides the chances of mines.
    Odds(bool),
    Mode(Mode),
}

/// What a value or a press leaves on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Main,
    /// The buttons change places, so that a finger can flag, cross out and mark cells as empty.
    Secondary,
    /// Pencil marks in the centre of a cell.
    Centre,
    /// Pencil marks in its corners.
    Corner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Key {
    Char(char),
    /// Ctrl with a lower-case letter.
    Control(char),
    Enter,
    Tab,
    Backspace,
    Delete,
    Escape,
    Arrow(Direction),
    ShiftArrow(Direction),
    /// Page Up, Page Down, Home or End.
    Page(Direction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Button {
    Left,
    Middle,
    Right,
}

/// A place on the board, in cells from its top left corner. The middle of A1 is at 0.5, 0.5.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub fn middle_of(cell: Cell) -> Self {
        Self { x: cell.column() as f32 + 0.5, y: cell.row() as f32 + 0.5 }
    }

    /// The cell that it is in. The board's own edges count as part of the board.
    pub(super) fn cell(self, board: Size) -> Option<Cell> {
        let within = |at: f32, count: usize| {
            (0.0..=count as f32).contains(&at).then(|| (at as usize).min(count - 1))
        };
        Some(Cell::new(within(self.y, board.rows)?, within(self.x, board.columns)?))
    }

    /// How far it is from the middle of `cell`, downwards and to the right.
    pub(super) fn offset_from(self, cell: Cell) -> [f32; 2] {
        let middle = Self::middle_of(cell);
        [self.y - middle.y, self.x - middle.x]
    }
}
