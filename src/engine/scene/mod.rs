//! How a board looks, as plain data. Every front end draws a [`Scene`], and none knows the genre.

mod lines;
mod marks;
mod style;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Serialize, Serializer};

pub use lines::Lines;
pub use marks::{CellClue, Compass, Icon, Mark, Sign, Spot};
pub use style::{Fill, Ruling, Style};

use super::Symbols;
use crate::grid::{Cell, Direction, Edge, EdgeKind, Grid, Size};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Scene {
    pub style: Style,
    pub squares: Grid<Square>,
    /// How given and written values are spelt.
    #[serde(serialize_with = "serialize_symbols")]
    #[cfg_attr(test, ts(type = "{ low: number, high: number, names: string[] }"))]
    pub symbols: Symbols,
    /// The values that are drawn as pictures, whatever their symbols are.
    pub icons: BTreeMap<i32, Icon>,
    /// A thick border runs between squares whose numbers differ.
    pub regions: Option<Grid<u16>>,
    /// More thick borders, which need not enclose anything. They are not the player's to rub out.
    pub walls: BTreeSet<Edge>,
    /// What the player draws on: the links, the borders, both or neither.
    pub lines: Vec<Lines>,
    pub marks: Vec<Mark>,
    /// The clues to dim, since the player has satisfied them.
    pub finished: BTreeSet<Spot>,
    /// The chance of a mine, to show on covered squares.
    pub odds: Option<Grid<Option<f64>>>,
    /// A solution is shown without a solver's notes: crosses on edges, and [`Icon::Unshaded`].
    pub solved: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Square {
    Empty,
    /// No cell at all.
    Blocked,
    Given(i32),
    Written(i32),
    Tile {
        number: u32,
        in_place: bool,
    },
    /// A slider's empty square.
    Gap,
    Covered,
    Flag,
    /// An open cell, with the number of mines around it.
    Open(u8),
    Mine,
    /// The mine that ended the game.
    Exploded,
}

impl Square {
    /// What is given or written on it.
    pub fn value(self) -> Option<i32> {
        if let Self::Given(value) | Self::Written(value) = self { Some(value) } else { None }
    }
}

impl Scene {
    /// A scene of squares alone.
    pub fn new(style: Style, squares: Grid<Square>) -> Self {
        Self {
            style,
            squares,
            symbols: Symbols::numbers(0..=0),
            icons: BTreeMap::new(),
            regions: None,
            walls: BTreeSet::new(),
            lines: Vec::new(),
            marks: Vec::new(),
            finished: BTreeSet::new(),
            odds: None,
            solved: false,
        }
    }

    pub fn size(&self) -> Size {
        self.squares.size()
    }

    /// The lines of one sort, if the player draws them.
    pub fn lines_on(&self, kind: EdgeKind) -> Option<&Lines> {
        self.lines.iter().find(|lines| lines.kind == kind)
    }

    /// How many lines are on an edge: 0 if it is crossed out, and none if it is undecided.
    pub fn drawn(&self, edge: Edge) -> Option<u8> {
        self.lines_on(edge.kind)?.get(edge)
    }

    /// How many lines leave a cell's centre upwards, downwards, to the left and to the right.
    pub fn links_at(&self, cell: Cell) -> [u8; 4] {
        let count = |way| self.drawn(Edge::link(cell, self.size().step(cell, way)?)?);
        Direction::ALL.map(|way| count(way).unwrap_or(0))
    }

    /// Whether a fixed thick border runs between two cells that share a side.
    pub fn divides(&self, a: Cell, b: Cell) -> bool {
        let vertical = a.row() == b.row();
        self.regions.as_ref().is_some_and(|regions| regions.get(a) != regions.get(b))
            || self.walls.contains(&Edge { kind: EdgeKind::Border, vertical, start: a.max(b) })
    }

    /// The picture of the value on a square: the one in `icons`, or else that of its symbol.
    pub fn icon(&self, square: Square) -> Option<Icon> {
        let value = square.value()?;
        self.icons.get(&value).copied().or_else(|| Icon::of_symbol(&self.symbols.show(value)))
    }

    /// What a player reads on a square.
    pub fn label(&self, square: Square) -> Cow<'_, str> {
        const DIGITS: [&str; 9] = ["0", "1", "2", "3", "4", "5", "6", "7", "8"];
        match square {
            Square::Empty | Square::Covered => "_".into(),
            Square::Blocked | Square::Gap => "#".into(),
            Square::Given(value) | Square::Written(value) => self.symbols.show(value),
            Square::Tile { number, .. } => number.to_string().into(),
            Square::Open(mines) => DIGITS[usize::from(mines)].into(),
            Square::Flag => "F".into(),
            Square::Mine => "*".into(),
            Square::Exploded => "X".into(),
        }
    }
}

fn serialize_symbols<S: Serializer>(symbols: &Symbols, serializer: S) -> Result<S::Ok, S::Error> {
    let (low, high) = symbols.values.clone().into_inner();
    serde_json::json!({ "low": low, "high": high, "names": *symbols.names }).serialize(serializer)
}
