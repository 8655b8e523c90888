//! The analysis of a position in the terms that users see: cells, chances and reasons.

use super::analysis::analyse;
use super::count::{DiagramBuilder, LayoutCounts, Odds, Stop, WideFloat};
use super::knowledge::{Fact, Knowledge};
use super::layout::Layout;
use super::player::{self, Skill};
use super::unsat_core;
use crate::engine::{Failure, Remark, Scene, Square, Style};
use crate::grid::{Cell, Grid};
use crate::work::{Context, Random, TimedOut};

/// Why a board has no answer.
#[derive(Debug)]
pub enum AnalysisError {
    /// No layout fits, or the game is already lost.
    Unsolvable(Remark),
    TooHard,
    TimedOut,
}

impl AnalysisError {
    pub fn reason(&self) -> &str {
        match self {
            Self::Unsolvable(remark) => &remark.text,
            Self::TooHard => {
                "the numbers interlock too widely to count the layouts in the memory allowed"
            }
            Self::TimedOut => "the time ran out",
        }
    }
}

impl From<Stop> for AnalysisError {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::TooHard => Self::TooHard,
            Stop::TimedOut => Self::TimedOut,
        }
    }
}

impl From<TimedOut> for AnalysisError {
    fn from(_: TimedOut) -> Self {
        Self::TimedOut
    }
}

impl From<AnalysisError> for Failure {
    fn from(error: AnalysisError) -> Self {
        match error {
            AnalysisError::TimedOut => Self::TimedOut,
            _ => Self::no(error.reason()),
        }
    }
}

/// The cell to open.
#[derive(Clone, Copy, Debug)]
pub struct Advice {
    pub cell: Cell,
    pub risk: f64,
    /// The chance of winning from here, where a search has found it.
    pub win_chance: Option<f64>,
}

pub struct PositionAnalysis {
    knowledge: Knowledge,
    odds: Odds,
}

/// What the open numbers say, with nothing deduced yet. Flags are only opinions.
pub fn knowledge_of(seen: &Grid<Square>, mines: usize) -> Knowledge {
    let mut knowledge = Knowledge::new(seen.size(), mines);
    for (spot, square) in knowledge.grid().spots().zip(seen.values()) {
        if let Square::Open(number) = *square {
            knowledge.reveal(spot, number);
        }
    }
    knowledge
}

impl PositionAnalysis {
    pub fn of(seen: &Grid<Square>, mines: usize, context: &Context) -> Result<Self, AnalysisError> {
        let mut knowledge = knowledge_of(seen, mines);
        let mut builder = DiagramBuilder::new(knowledge.grid());
        match analyse(&mut knowledge, &mut builder, &context.deadline)? {
            Ok(odds) => Ok(Self { knowledge, odds }),
            Err(inconsistency) => {
                let found = (mines as isize - knowledge.mines_left()) as usize;
                Err(AnalysisError::Unsolvable(unsat_core::describe(
                    seen,
                    inconsistency,
                    (found, mines),
                    &context.deadline,
                )?))
            }
        }
    }

    /// A covered cell's chance of a mine: exactly 0 or 1 only when that is certain.
    pub fn risk(&self, cell: Cell) -> Option<f64> {
        let spot = self.knowledge.grid().spot(cell);
        match self.knowledge.fact(spot) {
            Fact::Unknown => Some(self.odds.risk(spot)),
            Fact::Safe => Some(0.0),
            Fact::Mine => Some(1.0),
            Fact::Open | Fact::Margin => None,
        }
    }

    pub fn risks(&self) -> Grid<Option<f64>> {
        Grid::from_fn(self.knowledge.grid().size(), |cell| self.risk(cell))
    }

    /// The covered cells that are certain to be mines, or certain to be safe.
    pub fn certain(&self, mine: bool) -> impl Iterator<Item = Cell> {
        let grid = self.knowledge.grid();
        grid.spots()
            .filter(move |&spot| self.knowledge.fact(spot) == Fact::certain(mine))
            .map(|spot| grid.cell(spot))
    }

    /// A safe cell, or else the player's guess. `None` if only mines are covered.
    pub fn advice(&self, context: &Context) -> Result<Option<Advice>, TimedOut> {
        if let Some(cell) = self.certain(false).next() {
            return Ok(Some(Advice { cell, risk: 0.0, win_chance: None }));
        } else if self.knowledge.unknown_cells() == 0 {
            return Ok(None);
        }
        let grid = self.knowledge.grid();
        let mut builder = DiagramBuilder::new(grid);
        let guess = player::guess(
            &self.knowledge,
            &self.odds,
            Skill::Full,
            &mut builder,
            &context.deadline,
        )?;
        Ok(Some(Advice {
            cell: grid.cell(guess.spot),
            risk: self.odds.risk(guess.spot),
            win_chance: guess.win_chance,
        }))
    }

    /// One of the layouts that fit, each as likely as any other.
    pub fn sample(&self, random: &mut Random, context: &Context) -> Result<Layout, AnalysisError> {
        let (knowledge, grid) = (&self.knowledge, self.knowledge.grid());
        // `self.odds` may count cells that have since been found certain.
        let left = (knowledge.unknown_cells(), knowledge.mines_left());
        let (builder, deadline) = (&mut DiagramBuilder::new(grid), &context.deadline);
        let counts =
            LayoutCounts::<WideFloat>::new(grid, |at| knowledge.clue(at), left, builder, deadline)?
                .expect("a surveyed position has a layout");
        let drawn = counts.sample(knowledge.unknown_spots(), random, deadline)?;
        let certain = grid.spots().filter(|&spot| knowledge.fact(spot) == Fact::Mine);
        let mut layout = Layout::empty(grid.size());
        for spot in certain.chain(drawn) {
            layout.mines_mut().insert(spot);
        }
        Ok(layout)
    }

    pub fn scene(&self, seen: Grid<Square>) -> Scene {
        Scene { odds: Some(self.risks()), ..Scene::new(Style::COMPACT, seen) }
    }
}
