//! The shape of one board, and what a genre tells a generator about drawing one.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Precedent;
use crate::grid::{Cell, Grid, Size};
use crate::model::{Model, Var};
use crate::work::Random;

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

impl Plan {
    /// Whether there is nothing to draw: every puzzle has the same layout.
    pub fn has_fixed_layout(&self) -> bool {
        self.regions.is_empty() && matches!(self.blocks, Blocks::Fixed(_))
    }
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

    /// Fails with the reason, in words, if the rules make no sense on this layout. A precedent from
    /// this recipe only saves time.
    fn expand(&self, layout: &Layout, precedent: Option<Precedent>) -> Result<Arc<Model>, String>;

    /// For a kind whose rules are themselves read off a solution, as the equations of a
    /// Missing-Number are: the model with those rules added.
    fn rules_of(
        &self,
        _model: &Model,
        _answer: &[i64],
        _random: &mut Random,
    ) -> Result<Option<Model>, Misfit> {
        Ok(None)
    }

    /// What to tell a user if no solution turned up that clues or rules could be read off.
    fn why_no_clues(&self) -> String {
        "no clues were found that fit a filled board".to_string()
    }
}

/// Why no rules could be read off a solution.
pub struct Misfit {
    /// How far the solution is from one that would do.
    pub distance: usize,
    /// Some variables of which at least one must change.
    pub vars: Vec<Var>,
}
