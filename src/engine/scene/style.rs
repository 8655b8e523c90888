//! How the bare grid is drawn.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Style {
    pub ruling: Ruling,
    /// Whether a thick line runs around the board.
    pub frame: bool,
    /// What a blocked square is filled with, unless it holds a large clue or a picture.
    pub blocked: Fill,
    /// Whether moves name cells, so that a screen needs row letters and column numbers.
    pub labels: bool,
    /// Whether the squares are many and small, with one character in each.
    pub compact: bool,
    /// Whether `=` stands before each outside clue.
    pub equals: bool,
    /// Whether clues count runs along the lines, so that every fifth line is heavier, to count by.
    pub guides: bool,
    /// Whether the values are pieces that move, and the regions are blocks of them.
    pub pieces: bool,
}

/// What shows where one square ends and the next begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Ruling {
    Solid,
    Dashed,
    /// A dot at each corner.
    Dots,
    None,
    /// Each square is a box, set apart so that a sign fits between two.
    Boxes,
    /// Each square is a loose tile in a tray.
    Tiles,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Fill {
    White,
    Grey,
    Black,
}

impl Style {
    /// A framed grid to write in.
    pub const RULED: Self = Self {
        ruling: Ruling::Solid,
        frame: true,
        blocked: Fill::Grey,
        labels: true,
        compact: false,
        equals: false,
        guides: false,
        pieces: false,
    };
    pub const COMPACT: Self = Self { compact: true, ..Self::RULED };
    pub const TILES: Self =
        Self { ruling: Ruling::Tiles, frame: false, labels: false, ..Self::RULED };
    pub const EQUATIONS: Self =
        Self { ruling: Ruling::Boxes, frame: false, equals: true, ..Self::RULED };
}
