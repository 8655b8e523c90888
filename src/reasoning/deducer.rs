//! Reasoning by tiers: how far each gets, and so how hard a puzzle is.
//!
//! Every tier only gains from knowing more, so where it ends does not depend on the order in which
//! it works. Grading, explaining and generating therefore agree, though each has its own order.

use std::cell::OnceCell;
use std::sync::Arc;

use super::techniques::{Cage, Candidates, Cells, Find, Houses, Leftover, leftovers};
use crate::engine::Difficulty;
use crate::model::{Assignment, Condition, Model, Var};
use crate::solver::{Conflict, ConstraintId, Fact, Problem, Reach, Solver, Strength, TableCache};
use crate::work::{Deadline, TimedOut};

/// The depth of a probe within a subproblem, and of a `hard` one: enough for a sudoku's wings.
pub const FEW_ROUNDS: usize = 3;
/// The depths of `medium` and `hard` probes where every rule is plain at a glance.
const PLAIN_ROUNDS: [usize; 2] = [2, 4];
/// Of a cell's values only the lowest so many are ever supposed, since nobody tries dozens. A long
/// trial is made only in a cell that has no others.
pub const MAX_TRIED: usize = 12;

pub struct Deducer {
    pub solver: Solver,
    /// No group with more cells than this is taken in at one look.
    longest_line: usize,
    /// Whether there are no groups, runs or equations, which give `medium` its work elsewhere.
    has_plain_rules: bool,
    cells: Cells,
    cages: Vec<Cage>,
    subproblems: OnceCell<Arc<[Subproblem]>>,
    houses: OnceCell<Arc<Houses>>,
    leftovers: OnceCell<Vec<Leftover>>,
}

/// A constraint, and the others that lie wholly within its part of the answer.
pub struct Subproblem {
    pub leader: ConstraintId,
    /// Sorted, and with the leader among them.
    pub members: Vec<ConstraintId>,
}

/// What a run of reasoning is after.
#[derive(Clone, Copy)]
pub struct Goal<'a> {
    /// A solution. None of its values can be refuted, so none is tried.
    pub solution: &'a [i64],
    /// It is reached once these are known; if there are none, once the whole answer is.
    pub targets: &'a [Var],
    pub deadline: &'a Deadline,
}

impl Deducer {
    pub fn new(model: &Model, problem: &Problem, tables: &mut TableCache) -> Self {
        let longest_line = model.size.rows.max(model.size.columns);
        let solver = Solver::new(problem, tables);
        let has_groups = solver.constraints().any(|id| solver.is_distinct(id));
        let is_deep = |it: &Condition| matches!(it, Condition::Runs(..) | Condition::Equation(_));
        let has_plain_rules =
            !has_groups && !model.constraints.iter().any(|it| is_deep(&it.condition));
        let cages = problem.unconditional().take_while(|_| has_groups).filter_map(Cage::of);
        let (cells, cages) = (Cells::of(model), cages.collect());
        let (subproblems, houses, leftovers) = Default::default();
        Self { solver, longest_line, has_plain_rules, cells, cages, subproblems, houses, leftovers }
    }

    /// For all the model's rules, with these clues.
    pub fn of(model: &Model, clues: &Assignment, tables: &mut TableCache) -> Self {
        Self::new(model, &Problem::of(model, clues), tables)
    }

    /// The variables of the answer that still have several values.
    pub fn open(&self) -> impl Iterator<Item = Var> {
        self.solver.answer().filter(|&var| self.solver.value(var).is_none())
    }

    pub fn is_answer(&self, var: Var) -> bool {
        var.index() < self.solver.answer().len()
    }

    /// The variables of the answer that a constraint reads, and its others.
    pub fn split_scope(&self, id: ConstraintId) -> (&[Var], &[Var]) {
        let (scope, answer) = (self.solver.scope(id), self.solver.answer().len());
        scope.split_at(scope.partition_point(|var| var.index() < answer))
    }

    pub fn houses(&self) -> &Arc<Houses> {
        self.houses.get_or_init(|| Arc::new(Houses::new(&self.cells, &self.solver)))
    }

    /// How deep a tier probes with all the rules, if it does.
    pub fn rounds(&self, tier: Difficulty) -> Option<usize> {
        match (tier, self.has_plain_rules) {
            (Difficulty::Easy, _) | (Difficulty::Medium, false) => None,
            (Difficulty::Medium, true) => Some(PLAIN_ROUNDS[0]),
            (_, true) => Some(PLAIN_ROUNDS[1]),
            (_, false) => Some(FEW_ROUNDS),
        }
    }

    /// Whether `medium` can do more than [`Deducer::follow_rules`].
    pub fn medium_probes(&self) -> bool {
        self.has_plain_rules || !self.subproblems().is_empty()
    }

    pub fn subproblems(&self) -> Arc<[Subproblem]> {
        let all =
            || self.solver.constraints().filter_map(|leader| self.subproblem(leader)).collect();
        self.subproblems.get_or_init(all).clone()
    }

    fn subproblem(&self, leader: ConstraintId) -> Option<Subproblem> {
        let (scope, _) = self.split_scope(leader);
        if self.solver.is_distinct(leader) || !(2..=self.longest_line).contains(&scope.len()) {
            return None;
        }
        let nearby =
            scope.iter().flat_map(|&var| self.solver.readers(var).iter().map(move |&id| (var, id)));
        let lies_within = |&(var, id): &(Var, ConstraintId)| {
            let (theirs, _) = self.split_scope(id);
            theirs[0] == var && theirs.iter().all(|var| scope.binary_search(var).is_ok())
        };
        // Every constraint already takes account of which of its cells must differ.
        let is_company = |&(_, id): &(Var, ConstraintId)| {
            self.solver.scope(id).get(1).is_some_and(|&second| self.is_answer(second))
                && self.solver.source(id) != self.solver.source(leader)
                && !self.solver.is_distinct(id)
        };
        nearby.clone().filter(is_company).find(lies_within)?;
        let mut members = Vec::from_iter(nearby.filter(lies_within).map(|(_, id)| id));
        members.sort_unstable();
        Some(Subproblem { leader, members })
    }

    /// Whether a subproblem's leader applies, which it may not if it has a switch or a guard.
    pub fn is_in_force(&self, subproblem: &Subproblem) -> bool {
        self.split_scope(subproblem.leader).1.iter().all(|&var| self.solver.value(var) == Some(1))
    }

    /// Does some work with the facts written in, and then takes everything back.
    /// None if a fact's value is already ruled out.
    pub fn given<T>(&mut self, facts: &[Fact], work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let start = self.solver.mark();
        let written = facts.iter().try_for_each(|&fact| self.solver.assign(fact));
        let result = written.ok().map(|()| work(self));
        self.solver.undo(start);
        result
    }

    /// The lowest tier that finishes the puzzle from where it stands.
    pub fn grade(&mut self, goal: Goal) -> Result<Difficulty, TimedOut> {
        for tier in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard] {
            if self.reason(tier, goal)? {
                return Ok(tier);
            }
        }
        Ok(Difficulty::Extreme)
    }

    /// Goes as far as the tier can without searching, and tells whether the goal is reached.
    pub fn reason(&mut self, tier: Difficulty, goal: Goal) -> Result<bool, TimedOut> {
        if tier == Difficulty::Easy {
            sound(self.solver.propagate(Strength::Weak));
            return Ok(self.has_reached(goal));
        }
        while !self.follow_rules(goal) {
            let mut progress = false;
            if tier == Difficulty::Medium {
                for subproblem in self.subproblems().iter() {
                    if self.is_in_force(subproblem) && !self.has_reached(goal) {
                        let scope = self.split_scope(subproblem.leader).0;
                        let reach = Reach { rounds: FEW_ROUNDS, within: Some(&subproblem.members) };
                        let facts = self.wrong_facts(scope, goal.solution);
                        progress |= self.refute_all(facts, reach, goal)?;
                    }
                }
            }
            if let Some(rounds) = self.rounds(tier).filter(|_| !progress) {
                let facts = self.wrong_facts(&Vec::from_iter(self.open()), goal.solution);
                progress = self.refute_all(facts, Reach { rounds, within: None }, goal)?;
            }
            let fish = |_: &Self, it: &Candidates| (2..=4).find_map(|size| it.fish(size));
            if !(progress || tier > Difficulty::Medium && self.apply(fish)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Does all that single rules imply, with locked candidates and innies and outies: `medium`
    /// without its probes, and much quicker.
    pub fn follow_rules(&mut self, goal: Goal) -> bool {
        loop {
            sound(self.solver.propagate(Strength::Full));
            if self.has_reached(goal) {
                return true;
            } else if !self.apply(|this, it| it.locked_candidates().or_else(|| this.innies())) {
                return false;
            }
        }
    }

    pub fn innies(&self) -> Option<Find> {
        let all = self.leftovers.get_or_init(|| leftovers(self.houses(), &self.cages));
        all.iter().find_map(|leftover| leftover.find(self.houses(), &self.solver))
    }

    /// Removes what a technique of the houses finds. False if it finds nothing.
    fn apply(&mut self, technique: impl Fn(&Self, &Candidates) -> Option<Find>) -> bool {
        if self.has_plain_rules || !self.houses().have_candidates() {
            return false;
        }
        let houses = self.houses().clone();
        let is_filled = |var| self.solver.value(var).is_some();
        let find = technique(self, &Candidates::new(&houses, &self.solver, is_filled));
        find.map(|find| sound(houses.remove(&find.removals, &mut self.solver))).is_some()
    }

    pub fn has_reached(&self, goal: Goal) -> bool {
        match goal.targets {
            [] => self.open().next().is_none(),
            targets => targets.iter().all(|&var| self.solver.value(var).is_some()),
        }
    }

    /// The wrong values of these variables that are worth supposing, those of the nearly settled ones first.
    pub fn wrong_facts(&self, vars: &[Var], solution: &[i64]) -> Vec<Fact> {
        let mut vars = vars.to_vec();
        vars.retain(|&var| self.solver.value(var).is_none());
        vars.sort_by_cached_key(|&var| self.solver.domain(var).len());
        let facts = vars.into_iter().flat_map(|var| {
            self.solver.domain(var).values().take(MAX_TRIED).map(move |value| Fact { var, value })
        });
        facts.filter(|fact| solution[fact.var.index()] != fact.value).collect()
    }

    /// Removes each of the facts that a short probe refutes. False if there is none.
    fn refute_all(&mut self, facts: Vec<Fact>, reach: Reach, goal: Goal) -> Result<bool, TimedOut> {
        let mut progress = false;
        for (tried, fact) in facts.into_iter().enumerate() {
            if tried % 16 == 0 {
                goal.deadline.check()?;
            }
            if self.solver.allows(fact) && self.solver.refutes(fact, reach) {
                sound(self.solver.remove(fact));
                progress = true;
                sound(self.solver.propagate(Strength::Full));
                if self.has_reached(goal) {
                    break;
                }
            }
        }
        Ok(progress)
    }
}

/// What is written in the answer.
pub fn facts(model: &Model, entries: &Assignment) -> Vec<Fact> {
    model.answer().filter_map(|var| Some(Fact { var, value: entries[var]? })).collect()
}

/// The value of each variable of the answer, on a full board.
pub fn values(model: &Model, solution: &Assignment) -> Vec<i64> {
    model.answer().filter_map(|var| solution[var]).collect()
}

/// For a step taken while a solution is known, which therefore cannot fail.
pub fn sound(result: Result<(), Conflict>) {
    debug_assert!(result.is_ok(), "reasoning ruled out a solution");
}
