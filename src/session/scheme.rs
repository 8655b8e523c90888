//! How a puzzle is played: what its cells take, and whether lines are drawn on it.

use crate::engine::{Controls, Game, Scene};
use crate::grid::EdgeKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scheme {
    pub cells: Cells,
    pub pen: Option<Pen>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cells {
    Tiles,
    /// The arrows move one piece.
    Steered,
    /// Pieces are picked up and put down, and perhaps cells are pressed.
    Pieces {
        presses: bool,
    },
    Mines,
    Numbers,
    /// Only two values, such as shaded and unshaded, so each button of the mouse writes one.
    Two {
        low: i32,
        high: i32,
    },
    /// Nothing is written in cells.
    Fixed,
}

/// The lines that a player draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pen {
    pub kind: EdgeKind,
    /// The most lines on one edge.
    pub max: u8,
    pub draws_walls: bool,
}

impl Scheme {
    pub fn of(game: &Game) -> Self {
        let symbols = match game.controls() {
            Controls::Slide => return Self { cells: Cells::Tiles, pen: None },
            Controls::Steer => return Self { cells: Cells::Steered, pen: None },
            &Controls::Shift { presses } => {
                return Self { cells: Cells::Pieces { presses }, pen: None };
            }
            Controls::Sweep => return Self { cells: Cells::Mines, pen: None },
            Controls::Write(symbols) => symbols,
        };
        let pen = Pen::of(&game.position().scene());
        let (low, high) = symbols.values.clone().into_inner();
        let cells = match high.checked_sub(low) {
            Some(..=0) if pen.is_some() => Cells::Fixed,
            Some(1) => Cells::Two { low, high },
            _ => Cells::Numbers,
        };
        Self { cells, pen }
    }

    /// Whether the arrows move a cursor, and not a part of the puzzle.
    pub fn has_cursor(self) -> bool {
        !matches!(self.cells, Cells::Tiles | Cells::Steered)
    }

    pub fn takes_values(self) -> bool {
        matches!(self.cells, Cells::Numbers | Cells::Two { .. })
    }
}

impl Pen {
    /// Of a board with both links and borders, the borders can only be typed.
    fn of(scene: &Scene) -> Option<Self> {
        let lines = scene.lines_on(EdgeKind::Link).or(scene.lines.first())?;
        Some(Self { kind: lines.kind, max: lines.max, draws_walls: lines.as_walls })
    }

    /// Bridges run straight from one clue to the next, and may be double.
    pub fn draws_bridges(self) -> bool {
        self.kind == EdgeKind::Link && self.max > 1
    }
}
