//! The clues and pictures that stand on and around the squares.

use serde::Serialize;

use crate::grid::{Cell, Direction};

/// Anything drawn on or around the squares.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    /// Clues beyond one end of a row or column (counted from 0), in reading order.
    Outside {
        side: Direction,
        line: usize,
        clues: Vec<String>,
    },
    /// A sign on the edge between `first` and the cell to its right or below it.
    Between {
        first: Cell,
        second: Cell,
        sign: Sign,
    },
    /// A dashed outline, with a label (perhaps empty) in its first cell.
    Cage {
        cells: Vec<Cell>,
        label: String,
    },
    /// A small clue in a cell's corner, such as that of a region with thick borders.
    Corner {
        cell: Cell,
        label: String,
    },
    /// A large clue in the middle of a cell. It is white where the cell is black or shaded.
    Clue {
        cell: Cell,
        clue: CellClue,
    },
    /// A picture that is part of the puzzle, such as a pearl or a tree.
    Icon {
        cell: Cell,
        icon: Icon,
    },
    /// A blocked square's clues for the runs to its right and below it.
    Runs {
        cell: Cell,
        across: Option<String>,
        down: Option<String>,
    },
    /// From the bulb on.
    Thermometer(Vec<Cell>),
    /// From the circle to the head.
    Arrow(Vec<Cell>),
    Line(Vec<Cell>),
    Circles(Vec<Cell>),
    /// A pale tint.
    Shade(Vec<Cell>),
    /// Cells that the player's lamps shine on.
    Lit(Vec<Cell>),
    /// The player's pencil marks in the centre of a cell, in rising order.
    Pencil {
        cell: Cell,
        values: Vec<i32>,
    },
    /// Those in its corners.
    CornerPencil {
        cell: Cell,
        values: Vec<i32>,
    },
}

/// Where a clue stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Spot {
    /// In the middle of a cell or in its corner, as the label of a cage that starts there is.
    Cell(Cell),
    /// One of the clues beyond the end of a line, counted from 0 in reading order.
    Outside {
        side: Direction,
        line: usize,
        place: usize,
    },
    Between(Cell, Cell),
    /// In a blocked square, for the run to its right.
    Across(Cell),
    Down(Cell),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Sign {
    /// The first cell is the smaller.
    Less,
    Greater,
    WhiteDot,
    BlackDot,
    Plus,
    Minus,
    Times,
    Divide,
    Text(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CellClue {
    /// Usually one number, or `?`. Up to four share a cell, as in Tapa.
    pub texts: Vec<String>,
    /// What the text stands on, such as a white circle or a shaded cell.
    pub on: Option<Icon>,
    pub arrow: Option<Compass>,
}

/// A picture that takes up a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Icon {
    /// The whole cell is filled in.
    Shaded,
    /// A solver's note that a cell stays empty: a dot, or a ring around the cell's clue.
    Unshaded,
    Dot,
    Cross,
    WhiteCircle,
    BlackCircle,
    WhiteSquare,
    BlackSquare,
    Star,
    Lamp,
    Tent,
    Tree,
    /// The half of the cell towards a corner is filled in. Towards a side, it is a pointer.
    Triangle(Compass),
    Arrow(Compass),
}

impl Icon {
    /// The picture that a symbol stands for. Only plain shapes count: `♣` may be a suit, not a
    /// tree.
    pub fn of_symbol(symbol: &str) -> Option<Self> {
        use Icon::*;
        let letter = symbol.parse::<char>().ok()?;
        let shapes = [Shaded, Dot, Cross, WhiteCircle, BlackCircle, WhiteSquare, BlackSquare, Star];
        let pointing = Compass::ALL.into_iter().flat_map(|to| [Triangle(to), Arrow(to)]);
        shapes.into_iter().chain(pointing).find(|icon| icon.symbol() == letter)
    }

    /// The nearest character.
    pub fn symbol(self) -> char {
        match self {
            Self::Shaded => '█',
            Self::Unshaded | Self::Dot => '·',
            Self::Cross => '×',
            Self::WhiteCircle => '○',
            Self::BlackCircle => '●',
            Self::WhiteSquare => '□',
            Self::BlackSquare => '■',
            Self::Star => '★',
            Self::Lamp => '☼',
            Self::Tent => '▲',
            Self::Tree => '♣',
            Self::Triangle(to) => ['▲', '◥', '▶', '◢', '▼', '◣', '◀', '◤'][to as usize],
            Self::Arrow(to) => ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'][to as usize],
        }
    }
}

/// Towards a side or a corner of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Compass {
    Up,
    UpRight,
    Right,
    DownRight,
    Down,
    DownLeft,
    Left,
    UpLeft,
}

impl Compass {
    pub const ALL: [Self; 8] = [
        Self::Up,
        Self::UpRight,
        Self::Right,
        Self::DownRight,
        Self::Down,
        Self::DownLeft,
        Self::Left,
        Self::UpLeft,
    ];

    /// The change in row and column.
    pub fn offset(self) -> (i8, i8) {
        [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)][self as usize]
    }
}

impl From<Direction> for Compass {
    fn from(direction: Direction) -> Self {
        match direction {
            Direction::Up => Self::Up,
            Direction::Down => Self::Down,
            Direction::Left => Self::Left,
            Direction::Right => Self::Right,
        }
    }
}
