//! Why a puzzle has no solution: a few rules and givens that cannot all hold.

use super::lower::{claims, lower};
use super::phrase::{abridged, listed};
use super::supposing::Claim;
use crate::csp::{Search, Solver, Var};
use crate::model::{Assignment, Model};
use crate::work::{Deadline, TimedOut};

/// Shrinking stops once it has lowered this many constraints and cells, or made a tenth as many
/// guesses. The clash is then larger than it might be, but a clash all the same.
const MAX_EFFORT: u64 = 2_000_000;
const EFFORT_OF_A_GUESS: u64 = 10;
/// How many pieces of one size may be tried.
const MAX_TRIES: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash {
    /// Places in the model's constraints.
    pub constraints: Vec<usize>,
    pub givens: Vec<(Var, i64)>,
}

impl Clash {
    /// Shrinks a puzzle that took `nodes` guesses to prove unsolvable.
    pub(super) fn find(
        model: &Model,
        givens: &Assignment,
        nodes: u64,
        deadline: &Deadline,
    ) -> Result<Self, TimedOut> {
        let all = 0..model.constraints.len();
        let broken = |&at: &usize| model.constraints[at].condition.truth(givens) == Some(false);
        let mut constraints = all.clone().find(broken).map_or_else(|| all.collect(), |at| vec![at]);
        let clues = givens;
        let mut givens = claims(model, givens);
        // Dropping only what the proof can spare cheaply keeps the clash one that can be followed.
        let most_nodes = if constraints.len() == 1 { 1000 } else { 4 * nodes };
        let mut trial = Trial { most_nodes, effort: 0, deadline };
        let build =
            |chosen: &[usize]| Solver::new(&lower(model, clues, chosen.iter().copied()).problem);
        shrink(&mut constraints, |chosen| {
            trial.effort += (chosen.len() + model.cells.len()) as u64;
            Ok(trial.may_go_on() && trial.clashes(&mut build(chosen), &givens)?)
        })?;
        let mut solver = build(&constraints);
        trial.effort = 0;
        shrink(&mut givens, |chosen| {
            trial.effort += chosen.len() as u64;
            Ok(trial.may_go_on() && trial.clashes(&mut solver, chosen)?)
        })?;
        let givens = givens.iter().map(|claim| (claim.var, claim.value));
        Ok(Self { constraints, givens: givens.collect() })
    }

    /// Each rule that takes part, with its places: `no digit repeats (row A and column 3)`.
    pub fn rules(&self, model: &Model) -> Vec<String> {
        let mut constraints: Vec<_> =
            self.constraints.iter().map(|&at| &model.constraints[at]).collect();
        constraints.sort_by_key(|constraint| constraint.rule);
        let describe = |same: &[&crate::model::Constraint]| {
            let mut places: Vec<String> =
                same.iter().map(|constraint| model.place_of(constraint)).collect();
            places.dedup();
            format!("{} ({})", model.sentence(same[0]), abridged(places, 8).join("; "))
        };
        constraints.chunk_by(|a, b| a.rule == b.rule).map(describe).collect()
    }

    /// The whole clash as a clause, with no capital and no full stop.
    pub fn describe(&self, model: &Model) -> String {
        let given = |&(var, value): &(Var, i64)| {
            format!("{}={}", model.variable(var).site, model.value_name(value))
        };
        let givens = listed(abridged(self.givens.iter().map(given).collect(), 20), "and");
        let rules = listed(self.rules(model), "and");
        let these = if self.constraints.len() == 1 { "this rule" } else { "these rules together" };
        match (self.constraints.len(), self.givens.len()) {
            (0, _) => format!("{givens} is not among the values"),
            (_, 0) => format!("nothing can keep {these}: {rules}"),
            _ => format!("with {givens}, nothing can keep {these}: {rules}"),
        }
    }
}

struct Trial<'a> {
    most_nodes: u64,
    effort: u64,
    deadline: &'a Deadline,
}

impl Trial<'_> {
    fn may_go_on(&self) -> bool {
        self.effort < MAX_EFFORT
    }

    fn clashes(&mut self, solver: &mut Solver, givens: &[Claim]) -> Result<bool, TimedOut> {
        self.deadline.check()?;
        let start = solver.mark();
        let most_nodes = self.most_nodes.min(MAX_EFFORT / EFFORT_OF_A_GUESS);
        let outcome =
            match givens.iter().try_for_each(|given| solver.assign(given.var, given.value)) {
                Ok(()) => Some(
                    solver
                        .search(Search { most_nodes, ..Search::up_to(1, self.deadline) }, |_| ())?,
                ),
                Err(_) => None,
            };
        solver.undo(start);
        self.effort += outcome.map_or(0, |outcome| outcome.nodes * EFFORT_OF_A_GUESS);
        Ok(outcome.is_none_or(|outcome| outcome.complete && outcome.solutions == 0))
    }
}

/// Drops halves, then quarters and so on down to single items, wherever the rest still clash.
fn shrink<T: Copy>(
    items: &mut Vec<T>,
    mut clashes: impl FnMut(&[T]) -> Result<bool, TimedOut>,
) -> Result<(), TimedOut> {
    let mut stride = items.len();
    while stride > 0 {
        let mut end = items.len();
        let mut tries = 0..MAX_TRIES;
        while end > 0 && tries.next().is_some() {
            let start = end.saturating_sub(stride);
            let rest = [&items[..start], &items[end..]].concat();
            if clashes(&rest)? {
                *items = rest;
            }
            end = start;
        }
        stride /= 2;
    }
    Ok(())
}
