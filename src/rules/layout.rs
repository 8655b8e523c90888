//! The shape of one board, and what a genre tells a generator about drawing one.

use std::ops::RangeInclusive;

use crate::grid::{Cell, Grid, Size};
use crate::model::Model;

/// All that rules can see of a puzzle besides its givens and clues.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub blocked: Grid<bool>,
    /// For each of the genre's region maps, its regions. Each is in reading order, and they come
    /// in order of their first cells.
    pub regions: Vec<Vec<Vec<Cell>>>,
}

impl Layout {
    /// A board with no blocked squares and no regions.
    pub fn open(size: Size) -> Self {
        Self { blocked: Grid::filled(size, false), regions: Vec::new() }
    }
}

/// What a generator is to draw.
#[derive(Clone, Debug)]
pub struct Plan {
    pub size: Size,
    pub values: RangeInclusive<i64>,
    pub givens: Givens,
    /// One for each region map.
    pub regions: Vec<RegionPlan>,
    pub blocks: Blocks,
}

/// When a generator may write a value into the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Givens {
    Never,
    /// Only where the clues are not enough.
    Sparingly,
    Freely,
}

/// At least one of the two is stated.
#[derive(Clone, Debug)]
pub struct RegionPlan {
    /// How many regions there are.
    pub count: Option<usize>,
    /// How many cells each has.
    pub cells: Option<RangeInclusive<usize>>,
    /// Whether each is a rectangle.
    pub rectangles: bool,
}

#[derive(Clone, Debug)]
pub enum Blocks {
    /// These squares are blocked, which is most often none.
    Fixed(Grid<bool>),
    /// The top row and the left column are blocked, to hold clues, and so are enough other
    /// squares that every run across or down has a length in this range.
    Drawn { runs: RangeInclusive<usize> },
}

/// Whatever can be expanded again and again, for each layout that a generator draws.
pub trait Recipe {
    fn plan(&self) -> &Plan;

    /// Fails with the reason, in words, if the rules make no sense on this layout.
    fn expand(&self, layout: &Layout) -> Result<Model, String>;
}
