//! One request, and how much work may still go into it.

use super::Symmetry;
use crate::engine::Difficulty;
use crate::grid::Cell;
use crate::model::Var;
use crate::reasoning::deducer::{Deducer, sound};
use crate::solver::{Fact, Outcome, Search, Solver, TableCache};
use crate::work::{Deadline, Random, TimedOut};

/// A search's guess costs about this much less than weighing up a puzzle.
const GUESSES_A_TRIAL: u64 = 32;

/// However large the board, no search for a second solution goes on past this.
const MAX_CONFLICTS: u64 = 1_000;

/// What is asked of a puzzle besides its rules.
#[derive(Clone, Debug, Default)]
pub struct Target {
    /// With none, any tier short of `extreme` will do.
    pub difficulty: Option<Difficulty>,
    pub symmetry: Symmetry,
    /// Exactly how many givens it has.
    pub givens: Option<usize>,
    /// Values that its solution has.
    pub fixed: Vec<(Cell, i64)>,
    /// Cells that are givens, whatever they hold.
    pub shown: Vec<Cell>,
    /// Whether no other cell may be a given.
    pub shows_no_more: bool,
}

impl Target {
    pub(super) fn ceiling(&self) -> Difficulty {
        self.difficulty.unwrap_or(Difficulty::Hard)
    }

    pub(super) fn accepts(&self, tier: Difficulty) -> bool {
        (self.floor()..=self.ceiling()).contains(&tier)
    }

    pub(super) fn floor(&self) -> Difficulty {
        self.difficulty.unwrap_or(Difficulty::Easy)
    }

    /// The tier that shapes and first fills are drawn for.
    pub(super) fn usual(&self) -> Difficulty {
        self.difficulty.unwrap_or(Difficulty::Medium)
    }
}

pub struct Job<'a> {
    pub target: &'a Target,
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
    pub fn new(target: &'a Target, random: &'a mut Random, deadline: &'a Deadline) -> Self {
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

    pub fn count_search(&mut self, outcome: &Outcome) {
        self.spent += outcome.decisions + outcome.conflicts;
    }

    /// The same as [`Job::uniqueness`], where any other solution must differ at one of the suspects.
    pub fn uniqueness_at(
        &mut self,
        suspects: &[Var],
        solver: &mut Solver,
        answer: &[i64],
    ) -> Result<Uniqueness, TimedOut> {
        let (start, mut left) = (solver.mark(), self.max_conflicts(answer));
        let mut verdict = Ok(Uniqueness::Unique);
        for &var in suspects {
            let (fact, before, mut other) =
                (Fact { var, value: answer[var.index()] }, solver.mark(), None);
            if solver.remove(fact).is_err() {
                continue;
            }
            let search =
                Search { max_conflicts: left, prefer: answer, ..Search::up_to(1, self.deadline) };
            let outcome =
                solver.search(search, |values| other = Some(values[..answer.len()].to_vec()));
            solver.undo(before);
            outcome.iter().for_each(|outcome| self.count_search(outcome));
            match outcome {
                Ok(Outcome { complete: true, conflicts, .. }) if other.is_none() => {
                    left = left.saturating_sub(conflicts)
                }
                outcome => {
                    verdict = outcome.map(|_| other.map_or(Uniqueness::Unknown, Uniqueness::Other));
                    break;
                }
            }
            sound(solver.assign(fact));
        }
        solver.undo(start);
        verdict
    }

    fn max_conflicts(&self, answer: &[i64]) -> u64 {
        let patience = if self.target.ceiling() == Difficulty::Extreme { 4 } else { 1 };
        (patience * answer.len() as u64).min(MAX_CONFLICTS)
    }

    /// Below `extreme` this search only saves time, by turning down puzzles early. At `extreme`
    /// its limit keeps them within a patient player's reach.
    pub fn uniqueness(
        &mut self,
        deducer: &mut Deducer,
        solution: &[i64],
    ) -> Result<Uniqueness, TimedOut> {
        let (answer, mut other) = (&solution[..deducer.solver.answer().len()], None);
        let max_conflicts = self.max_conflicts(answer);
        let search = Search { max_conflicts, prefer: answer, ..Search::up_to(2, self.deadline) };
        let outcome = deducer.solver.search(search, |values| {
            if !values.starts_with(answer) {
                other = Some(values[..answer.len()].to_vec());
            }
        })?;
        self.count_search(&outcome);
        Ok(other.map_or(
            if outcome.complete { Uniqueness::Unique } else { Uniqueness::Unknown },
            Uniqueness::Other,
        ))
    }
}
