//! Answers about the puzzles of one model, which is compiled only once.

use std::sync::Arc;

use super::clash::Clash;
use super::deducer::{Deducer, Goal, facts, values};
use crate::engine::{Difficulty, Failure};
use crate::model::{Assignment, Condition, Constraint, GraphRule, Model};
use crate::solver::{Fact, Outcome, Problem, Search, Solver, TableCache};
use crate::work::{Deadline, TimedOut};

/// A search that meets more conflicts than this starts again, with implied constraints added.
const CONFLICTS_BEFORE_DERIVING: u64 = 100;
/// The same with a loop, whose implied constraints repay only a much longer search.
const CONFLICTS_ON_A_LOOP: u64 = 3_000;

pub struct Reasoner {
    pub(super) model: Arc<Model>,
    pub(super) clues: Assignment,
    pub(super) deducer: Deducer,
    /// How many conflicts a search may meet without implied constraints.
    patience: u64,
    /// The solver with implied constraints, once it has been needed, unless there are none.
    strengthened: Option<Option<Solver>>,
    /// The last solution found, which spares most hints a search.
    pub(super) remembered: Option<(Vec<Fact>, Vec<i64>)>,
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
        let deducer = Deducer::of(&model, clues, &mut TableCache::default());
        let is_loop =
            |it: &Constraint| matches!(it.condition, Condition::Graph(GraphRule::Loop, _));
        let patience = match model.constraints.iter().any(is_loop) {
            true => CONFLICTS_ON_A_LOOP,
            false => CONFLICTS_BEFORE_DERIVING,
        };
        Self {
            model,
            clues: clues.clone(),
            deducer,
            patience,
            strengthened: None,
            remembered: None,
        }
    }

    pub fn model(&self) -> &Arc<Model> {
        &self.model
    }

    /// Every solution that it returns has passed the plain evaluator.
    pub fn solve(&mut self, givens: &Assignment, deadline: &Deadline) -> Result<Answer, Failure> {
        let (outcome, found) = self.search(&facts(&self.model, givens), 2, &[], deadline)?;
        let found: Vec<Assignment> = found.iter().map(|values| givens.with_first(values)).collect();
        found.iter().try_for_each(|solution| self.verify(givens, solution))?;
        let mut found = found.into_iter();
        Ok(match (found.next(), found.next()) {
            (Some(first), Some(second)) => Answer::Multiple(first, second),
            (Some(only), None) => Answer::Unique(only),
            _ => Answer::Unsolvable(Clash::find(&self.model, givens, outcome.decisions, deadline)?),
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
        let facts = facts(&self.model, givens);
        let found = self.search(&facts, limit.saturating_add(1), &[], deadline)?.0.solutions;
        Ok(Count { solutions: found.min(limit), complete: found <= limit })
    }

    /// Whether a short search proves that there is no solution.
    pub fn is_quickly_refuted(&mut self, givens: &Assignment) -> bool {
        let never = Deadline::never();
        let search = Search { max_decisions: 1000, ..Search::up_to(1, &never) };
        let outcome = search_from(&mut self.deducer.solver, &facts(&self.model, givens), search);
        outcome.is_ok_and(|(outcome, found)| outcome.complete && found.is_empty())
    }

    /// The lowest tier that leads from the givens to `solution`, which must be the only one.
    pub fn grade(
        &mut self,
        givens: &Assignment,
        solution: &Assignment,
        deadline: &Deadline,
    ) -> Result<Difficulty, TimedOut> {
        let solution = values(&self.model, solution);
        let goal = Goal { solution: &solution, targets: &[], deadline };
        let givens = facts(&self.model, givens);
        self.deducer
            .given(&givens, |deducer| deducer.grade(goal))
            .unwrap_or(Ok(Difficulty::Extreme))
    }

    /// Looks for up to `limit` solutions, as close to `prefer` as comes easily.
    pub(super) fn search(
        &mut self,
        givens: &[Fact],
        limit: u64,
        prefer: &[i64],
        deadline: &Deadline,
    ) -> Result<Found, TimedOut> {
        let search =
            |max_conflicts| Search { max_conflicts, prefer, ..Search::up_to(limit, deadline) };
        let plain = &mut self.deducer.solver;
        if !matches!(self.strengthened, Some(None)) {
            let (outcome, found) = search_from(plain, givens, search(self.patience))?;
            if outcome.complete || outcome.solutions == limit {
                return Ok((outcome, found));
            }
        }
        let strengthened = self.strengthened.get_or_insert_with(|| {
            let solver = Solver::new(
                &Problem::of(&self.model, &self.clues).with_implied(),
                &mut TableCache::default(),
            );
            (solver.constraints().len() > plain.constraints().len()).then_some(solver)
        });
        search_from(strengthened.as_mut().unwrap_or(plain), givens, search(u64::MAX))
    }

    pub(super) fn verify(&self, givens: &Assignment, solution: &Assignment) -> Result<(), Failure> {
        let kept = |var| givens[var].is_none() || givens[var] == solution[var];
        if self.model.answer().all(kept) && self.model.is_solved_by(solution) {
            return Ok(());
        }
        Err(Failure::invalid("the solver's answer breaks a rule; this is a fault in the engine"))
    }
}

/// How a search ended, and the first two solutions that it found.
type Found = (Outcome, Vec<Vec<i64>>);

fn search_from(solver: &mut Solver, givens: &[Fact], search: Search) -> Result<Found, TimedOut> {
    let (start, mut found) = (solver.mark(), Vec::new());
    let outcome = match givens.iter().try_for_each(|&given| solver.assign(given)) {
        Ok(()) => {
            solver.search(search, |values| found.extend((found.len() < 2).then(|| values.to_vec())))
        }
        Err(_) => Ok(Outcome { complete: true, ..Outcome::default() }),
    };
    solver.undo(start);
    Ok((outcome?, found))
}
