//! Counts the layouts that fit a position, by dynamic programming along its border.

mod builder;
mod census;
mod groups;
mod stretch;
mod tally;
mod weight;

pub use builder::Builder;
pub use census::{Case, Census, Misfit};
pub use weight::{Vast, Weight};

use super::clue::Clue;
use super::frame::{Frame, Spot};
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

/// A census in the fastest kind of number that holds it.
pub enum Odds {
    Small(Census<f64>),
    Large(Census<Vast>),
}

impl Odds {
    /// See [`Census::take`].
    pub fn take(
        frame: &Frame,
        clue_at: impl Fn(Spot) -> Option<Clue>,
        left @ (unknown_cells, _): (usize, isize),
        builder: &mut Builder,
        deadline: &Deadline,
    ) -> Result<Result<Self, Misfit>, Stop> {
        Ok(if unknown_cells <= MAX_CELLS_FOR_F64 {
            Census::take(frame, clue_at, left, builder, deadline)?.map(Self::Small)
        } else {
            Census::take(frame, clue_at, left, builder, deadline)?.map(Self::Large)
        })
    }

    /// The chance of a mine in an unknown cell.
    #[inline]
    pub fn risk(&self, spot: Spot) -> f64 {
        match self {
            Self::Small(census) => census.risk(spot),
            Self::Large(census) => census.risk(spot),
        }
    }

    /// Whether an unknown cell holds a mine, if that is certain.
    #[inline]
    pub fn certainty(&self, spot: Spot) -> Option<bool> {
        let risk = self.risk(spot);
        (risk == 0.0 || risk == 1.0).then_some(risk == 1.0)
    }
}
