//! Why a puzzle has no solution: an unsatisfiable core of its rules and givens. Each rule gets a
//! switch, one solver assumes them all, and members are then dropped one by one while the rest
//! still clash (deletion with clause-set refinement: Marques-Silva and Lynce, 2011).

use super::deducer::facts;
use super::phrase::{abridged, listed};
use crate::model::{Assignment, Model, Var};
use crate::solver::{Fact, Problem, Search, Solver, TableCache};
use crate::work::{Deadline, TimedOut};

/// Shrinking stops after this many guesses and assumptions, weighed by the size of the board. The
/// clash is then larger than it might be, but a clash all the same.
const MAX_EFFORT: u64 = 500_000;
const MAX_DECISIONS: u64 = 10_000;
const VARIABLES_A_UNIT_OF_EFFORT: u64 = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash {
    /// Places in the model's constraints.
    pub constraints: Vec<usize>,
    pub givens: Vec<(Var, i64)>,
}

impl Clash {
    /// Shrinks a puzzle that took so many guesses to prove unsolvable.
    pub(super) fn find(
        model: &Model,
        givens: &Assignment,
        decisions: u64,
        deadline: &Deadline,
    ) -> Result<Self, TimedOut> {
        let all = 0..model.constraints.len();
        let broken = |&at: &usize| model.constraints[at].condition.truth(givens) == Some(false);
        let constraints = all.clone().find(broken).map_or_else(|| all.collect(), |at| vec![at]);
        let mut problem = Problem::new(model, givens);
        for &at in &constraints {
            let switch = problem.add_switch();
            problem.require(at, &model.constraints[at].condition, givens, &[switch]);
        }
        let mut solver = Solver::new(&problem, &mut TableCache::default());
        let switches: Vec<Fact> = (0..constraints.len()).map(|at| solver.switch(at)).collect();
        // Dropping only what the proof can spare cheaply keeps the clash one that can be followed.
        let max_decisions = (4 * decisions + 100).min(MAX_DECISIONS);
        let core = shrunk(
            &mut solver,
            [facts(model, givens), switches.clone()].concat(),
            max_decisions,
            deadline,
        )?;
        let (kept, rules) =
            core.split_at(core.partition_point(|fact| fact.var.index() < model.answer().len()));
        let rules =
            rules.iter().filter_map(|rule| Some(constraints[switches.binary_search(rule).ok()?]));
        Ok(Self {
            constraints: rules.collect(),
            givens: kept.iter().map(|it| (it.var, it.value)).collect(),
        })
    }

    /// Each rule that takes part, with its places: `no digit repeats (row A and column 3)`.
    pub fn rules(&self, model: &Model) -> Vec<String> {
        let mut constraints: Vec<_> =
            self.constraints.iter().map(|&at| &model.constraints[at]).collect();
        constraints.sort_by_cached_key(|constraint| constraint.rule);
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

/// Those of the assumptions, which are in order and cannot all hold, that are needed for that.
fn shrunk(
    solver: &mut Solver,
    mut core: Vec<Fact>,
    max_decisions: u64,
    deadline: &Deadline,
) -> Result<Vec<Fact>, TimedOut> {
    let cost_of_a_guess = 1 + solver.answer().len() as u64 / VARIABLES_A_UNIT_OF_EFFORT;
    let (mut effort, mut dropped) = (0, None);
    while effort < MAX_EFFORT {
        let mut rest: Vec<Fact> =
            core.iter().copied().filter(|&fact| Some(fact) != dropped).collect();
        let outcome = solver.search(
            Search { assumptions: &rest, max_decisions, ..Search::up_to(1, deadline) },
            |_| (),
        )?;
        effort +=
            rest.len() as u64 + (1 + outcome.decisions + 3 * outcome.conflicts) * cost_of_a_guess;
        if outcome.complete && outcome.solutions == 0 {
            rest.retain(|fact| outcome.core.binary_search(&fact.var).is_ok());
            core = rest;
        } else if dropped.is_none() {
            break;
        }
        // From the end, so that rules go before givens.
        dropped = core.iter().copied().rfind(|&fact| dropped.is_none_or(|last| fact < last));
        if dropped.is_none() {
            break;
        }
    }
    Ok(core)
}
