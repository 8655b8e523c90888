//! One request, and how much work may still go into it.

use super::Symmetry;
use crate::engine::Difficulty;
use crate::reasoning::deducer::Deducer;
use crate::solver::{Search, TableCache};
use crate::work::{Deadline, Random, TimedOut};

/// A search's guess costs about this much less than weighing up a puzzle.
const GUESSES_A_TRIAL: u64 = 16;

#[derive(Clone, Copy, Debug, Default)]
pub struct Target {
    /// With none, any tier short of `extreme` will do.
    pub difficulty: Option<Difficulty>,
    pub symmetry: Symmetry,
}

impl Target {
    pub(super) fn ceiling(self) -> Difficulty {
        self.difficulty.unwrap_or(Difficulty::Hard)
    }

    pub(super) fn accepts(self, tier: Difficulty) -> bool {
        (self.floor()..=self.ceiling()).contains(&tier)
    }

    pub(super) fn floor(self) -> Difficulty {
        self.difficulty.unwrap_or(Difficulty::Easy)
    }
}

pub struct Job<'a> {
    pub target: Target,
    pub random: &'a mut Random,
    pub deadline: &'a Deadline,
    pub tables: TableCache,
    /// The work done, in guesses. Limits are counted in this, so no clock can change a result.
    spent: u64,
}

/// Whether a puzzle has a solution besides the one in hand.
#[derive(PartialEq)]
pub enum Uniqueness {
    Unique,
    Other(Vec<i64>),
    /// The search was cut short.
    Unknown,
}

impl<'a> Job<'a> {
    pub fn new(target: Target, random: &'a mut Random, deadline: &'a Deadline) -> Self {
        Self { target, random, deadline, tables: TableCache::default(), spent: 0 }
    }

    /// How many puzzles have been weighed up, or the like amount of search done.
    pub fn trials(&self) -> u64 {
        self.spent / GUESSES_A_TRIAL
    }

    pub fn count_trial(&mut self) -> Result<(), TimedOut> {
        self.spent += GUESSES_A_TRIAL;
        self.deadline.check()
    }

    /// A solution, as close to `near` as comes easily and otherwise random. With none, tells
    /// whether there is proved to be none.
    pub fn fill(
        &mut self,
        deducer: &mut Deducer,
        near: &[i64],
        max_decisions: u64,
    ) -> Result<Result<Vec<i64>, bool>, TimedOut> {
        let mut found = None;
        let (random, deadline) = (Some(&mut *self.random), self.deadline);
        let search = Search { max_decisions, random, prefer: near, ..Search::up_to(1, deadline) };
        let outcome = deducer.solver.search(search, |values| found = Some(values.to_vec()))?;
        self.spent += outcome.decisions;
        Ok(found.ok_or(outcome.complete))
    }

    pub fn rival(
        &mut self,
        deducer: &mut Deducer,
        solution: &[i64],
        max_decisions: u64,
    ) -> Result<Uniqueness, TimedOut> {
        let (mut rival, answer) = (None, deducer.solver.answer().len());
        let search = Search { max_decisions, prefer: solution, ..Search::up_to(2, self.deadline) };
        let outcome = deducer.solver.search(search, |values| {
            if values[..answer] != solution[..answer] {
                rival = Some(values.to_vec());
            }
        })?;
        self.spent += outcome.decisions;
        Ok(rival.map_or(
            if outcome.complete { Uniqueness::Unique } else { Uniqueness::Unknown },
            Uniqueness::Other,
        ))
    }

    /// A solution with no chance in it. Working steadily through the board succeeds under some
    /// rules that random guesses only tie in knots.
    pub fn fill_in_order(
        &mut self,
        deducer: &mut Deducer,
        max_decisions: u64,
    ) -> Result<Option<Vec<i64>>, TimedOut> {
        let mut found = None;
        let search = Search { max_decisions, ..Search::up_to(1, self.deadline) };
        self.spent +=
            deducer.solver.search(search, |values| found = Some(values.to_vec()))?.decisions;
        Ok(found)
    }

    /// How long a proof of uniqueness may take. Below `extreme` the search only saves time, by
    /// turning down puzzles early; at `extreme` this keeps them within a patient player's reach.
    pub fn patience(&self, cells: usize) -> u64 {
        cells as u64 * if self.target.ceiling() == Difficulty::Extreme { 4 } else { 1 }
    }
}
