//! Answers about the puzzles of one model, which is lowered only once.

use std::sync::Arc;

use super::clash::Clash;
use super::deducer::{Deducer, Quest};
use super::lower::{claims, values};
use super::supposing::Claim;
use crate::csp::{Outcome, Search};
use crate::engine::{Difficulty, Failure};
use crate::model::{Assignment, Model};
use crate::work::{Deadline, TimedOut};

pub struct Reasoner {
    pub(super) model: Arc<Model>,
    pub(super) clues: Assignment,
    pub(super) deducer: Deducer,
    /// The last solution found, which spares most hints a search.
    pub(super) remembered: Option<(Vec<Claim>, Vec<i64>)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Unique(Assignment),
    Multiple(Assignment, Assignment),
    Unsolvable(Clash),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    pub solutions: u64,
    /// Whether there are no more.
    pub complete: bool,
}

/// Wherever a method takes `givens`, they hold the clues that the reasoner was made with too.
impl Reasoner {
    pub fn new(model: Arc<Model>, clues: &Assignment) -> Self {
        let deducer = Deducer::new(&model, clues);
        Self { model, clues: clues.clone(), deducer, remembered: None }
    }

    pub fn model(&self) -> &Arc<Model> {
        &self.model
    }

    /// Every solution that it returns has passed the plain evaluator.
    pub fn solve(&mut self, givens: &Assignment, deadline: &Deadline) -> Result<Answer, Failure> {
        let (model, mut found) = (self.model.clone(), Vec::new());
        let outcome =
            self.search(&claims(&model, givens), Search::up_to(2, deadline), |values| {
                found.push(givens.with_first(values));
            })?;
        found.iter().try_for_each(|solution| self.verify(givens, solution))?;
        let mut found = found.into_iter();
        Ok(match (found.next(), found.next()) {
            (Some(first), Some(second)) => Answer::Multiple(first, second),
            (Some(only), None) => Answer::Unique(only),
            _ => Answer::Unsolvable(Clash::find(&model, givens, outcome.nodes, deadline)?),
        })
    }

    /// Counts the solutions, up to `limit`.
    pub fn count(
        &mut self,
        givens: &Assignment,
        limit: u64,
        deadline: &Deadline,
    ) -> Result<Count, TimedOut> {
        // Looking for one more tells whether exactly `limit` are all there are.
        let search = Search::up_to(limit.saturating_add(1), deadline);
        let found = self.search(&claims(&self.model, givens), search, |_| ())?.solutions;
        Ok(Count { solutions: found.min(limit), complete: found <= limit })
    }

    /// Whether a short search proves that there is no solution.
    pub fn is_quickly_refuted(&mut self, givens: &Assignment) -> bool {
        let never = Deadline::never();
        let search = Search { most_nodes: 1000, ..Search::up_to(1, &never) };
        let outcome = self.search(&claims(&self.model, givens), search, |_| ());
        outcome.is_ok_and(|outcome| outcome.complete && outcome.solutions == 0)
    }

    /// The lowest tier that leads from the givens to `solution`, which must be the only one.
    pub fn grade(
        &mut self,
        givens: &Assignment,
        solution: &Assignment,
        deadline: &Deadline,
    ) -> Result<Difficulty, TimedOut> {
        let solution = values(&self.model, solution);
        let quest = Quest { solution: &solution, targets: &[], deadline };
        let givens = claims(&self.model, givens);
        self.deducer
            .given(&givens, |deducer| deducer.grade(quest))
            .unwrap_or(Ok(Difficulty::Extreme))
    }

    pub(super) fn search(
        &mut self,
        givens: &[Claim],
        search: Search,
        found: impl FnMut(&[i64]),
    ) -> Result<Outcome, TimedOut> {
        let none = Outcome { complete: true, ..Outcome::default() };
        self.deducer
            .given(givens, |deducer| deducer.solver.search(search, found))
            .unwrap_or(Ok(none))
    }

    pub(super) fn verify(&self, givens: &Assignment, solution: &Assignment) -> Result<(), Failure> {
        let kept = |var| givens[var].is_none() || givens[var] == solution[var];
        if self.model.answer().all(kept) && self.model.is_solved_by(solution) {
            return Ok(());
        }
        Err(Failure::invalid("the solver's answer breaks a rule; this is a fault in the engine"))
    }
}
