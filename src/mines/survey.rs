//! The analysis of a position in the terms that users see: cells, chances and reasons.

use super::analysis::analyse;
use super::clash;
use super::count::{Builder, Census, Odds, Stop, Vast};
use super::knowledge::{Fact, Knowledge};
use super::layout::Layout;
use super::player::{self, Skill};
use crate::engine::{Failure, Remark, Scene, Square, Style};
use crate::grid::{Cell, Grid};
use crate::work::{Context, Random, TimedOut};

/// Why a board has no answer.
#[derive(Debug)]
pub enum Impasse {
    /// No layout fits, or the game is already lost.
    Unsolvable(Remark),
    TooHard,
    TimedOut,
}

impl Impasse {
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

impl From<Stop> for Impasse {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::TooHard => Self::TooHard,
            Stop::TimedOut => Self::TimedOut,
        }
    }
}

impl From<TimedOut> for Impasse {
    fn from(_: TimedOut) -> Self {
        Self::TimedOut
    }
}

impl From<Impasse> for Failure {
    fn from(impasse: Impasse) -> Self {
        match impasse {
            Impasse::TimedOut => Self::TimedOut,
            _ => Self::no(impasse.reason()),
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

pub struct Survey {
    knowledge: Knowledge,
    odds: Odds,
}

/// What the open numbers say, with nothing deduced yet. Flags are only opinions.
pub fn knowledge_of(seen: &Grid<Square>, mines: usize) -> Knowledge {
    let mut knowledge = Knowledge::new(seen.size(), mines);
    for (spot, square) in knowledge.frame().spots().zip(seen.values()) {
        if let Square::Open(number) = *square {
            knowledge.reveal(spot, number);
        }
    }
    knowledge
}

impl Survey {
    pub fn of(seen: &Grid<Square>, mines: usize, context: &Context) -> Result<Self, Impasse> {
        let mut knowledge = knowledge_of(seen, mines);
        let mut builder = Builder::new(knowledge.frame());
        match analyse(&mut knowledge, &mut builder, &context.deadline)? {
            Ok(odds) => Ok(Self { knowledge, odds }),
            Err(misfit) => {
                let found = (mines as isize - knowledge.mines_left()) as usize;
                Err(Impasse::Unsolvable(clash::describe(
                    seen,
                    misfit,
                    (found, mines),
                    &context.deadline,
                )?))
            }
        }
    }

    /// A covered cell's chance of a mine: exactly 0 or 1 only when that is certain.
    pub fn risk(&self, cell: Cell) -> Option<f64> {
        let spot = self.knowledge.frame().spot(cell);
        match self.knowledge.fact(spot) {
            Fact::Unknown => Some(self.odds.risk(spot)),
            Fact::Safe => Some(0.0),
            Fact::Mine => Some(1.0),
            Fact::Open | Fact::Margin => None,
        }
    }

    pub fn risks(&self) -> Grid<Option<f64>> {
        Grid::from_fn(self.knowledge.frame().size(), |cell| self.risk(cell))
    }

    /// The covered cells that are certain to be mines, or certain to be safe.
    pub fn certain(&self, mine: bool) -> impl Iterator<Item = Cell> {
        let frame = self.knowledge.frame();
        frame
            .spots()
            .filter(move |&spot| self.knowledge.fact(spot) == Fact::certain(mine))
            .map(|spot| frame.cell(spot))
    }

    /// A safe cell, or else the player's guess. `None` if only mines are covered.
    pub fn advice(&self, context: &Context) -> Result<Option<Advice>, TimedOut> {
        if let Some(cell) = self.certain(false).next() {
            return Ok(Some(Advice { cell, risk: 0.0, win_chance: None }));
        } else if self.knowledge.unknown_cells() == 0 {
            return Ok(None);
        }
        let frame = self.knowledge.frame();
        let mut builder = Builder::new(frame);
        let guess = player::guess(
            &self.knowledge,
            &self.odds,
            Skill::Full,
            &mut builder,
            &context.deadline,
        )?;
        Ok(Some(Advice {
            cell: frame.cell(guess.spot),
            risk: self.odds.risk(guess.spot),
            win_chance: guess.win_chance,
        }))
    }

    /// One of the layouts that fit, each as likely as any other.
    pub fn sample(&self, random: &mut Random, context: &Context) -> Result<Layout, Impasse> {
        let (knowledge, frame) = (&self.knowledge, self.knowledge.frame());
        // `self.odds` may count cells that have since been found certain.
        let left = (knowledge.unknown_cells(), knowledge.mines_left());
        let (builder, deadline) = (&mut Builder::new(frame), &context.deadline);
        let census = Census::<Vast>::take(frame, |at| knowledge.clue(at), left, builder, deadline)?
            .expect("a surveyed position has a layout");
        let drawn = census.sample(knowledge.unknown_spots(), random, deadline)?;
        let certain = frame.spots().filter(|&spot| knowledge.fact(spot) == Fact::Mine);
        let mut layout = Layout::empty(frame.size());
        for spot in certain.chain(drawn) {
            layout.mines_mut().insert(spot);
        }
        Ok(layout)
    }

    pub fn scene(&self, seen: Grid<Square>) -> Scene {
        Scene { odds: Some(self.risks()), ..Scene::new(Style::Field, seen) }
    }
}
