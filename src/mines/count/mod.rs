//! Counts the layouts that fit a position (exact model counting).
//!
//! Each component of the frontier becomes a decision diagram, whose paths are counted by their
//! number of mines. That gives a polynomial for each component, and the product of these, with the
//! ways to fill the interior, counts the layouts of the whole board.

mod builder;
mod counts;
mod diagram;
mod groups;
mod polynomial;
mod weight;

pub use builder::DiagramBuilder;
pub use counts::{Inconsistency, LayoutCounts, Outcome};
pub use weight::{Weight, WideFloat};

use super::clue::Clue;
use super::padded_grid::{PaddedGrid, Spot};
use crate::work::{Deadline, TimedOut};
use weight::MAX_CELLS_FOR_F64;

/// Why counting ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    TimedOut,
    /// The numbers interlock so widely that counting would take more memory than it may.
    TooHard,
}

impl From<TimedOut> for Stop {
    fn from(_: TimedOut) -> Self {
        Self::TimedOut
    }
}

/// A count in the fastest kind of number that holds it.
pub enum Odds {
    Small(LayoutCounts<f64>),
    Large(LayoutCounts<WideFloat>),
}

impl Odds {
    /// See [`LayoutCounts::new`].
    pub fn new(
        grid: &PaddedGrid,
        clue_at: impl Fn(Spot) -> Option<Clue>,
        left @ (unknown_cells, _): (usize, isize),
        builder: &mut DiagramBuilder,
        deadline: &Deadline,
    ) -> Result<Result<Self, Inconsistency>, Stop> {
        Ok(if unknown_cells <= MAX_CELLS_FOR_F64 {
            LayoutCounts::new(grid, clue_at, left, builder, deadline)?.map(Self::Small)
        } else {
            LayoutCounts::new(grid, clue_at, left, builder, deadline)?.map(Self::Large)
        })
    }

    /// The chance of a mine in an unknown cell.
    #[inline]
    pub fn risk(&self, spot: Spot) -> f64 {
        match self {
            Self::Small(counts) => counts.risk(spot),
            Self::Large(counts) => counts.risk(spot),
        }
    }

    /// Whether an unknown cell holds a mine, if that is certain.
    #[inline]
    pub fn certainty(&self, spot: Spot) -> Option<bool> {
        let risk = self.risk(spot);
        (risk == 0.0 || risk == 1.0).then_some(risk == 1.0)
    }
}
