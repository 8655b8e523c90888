//! Solves a draft again and again with some of its clues left out.
//!
//! One solver serves, with an assumption for each given and a switch for each other clue. A
//! question that it cannot put, or cannot settle quickly, goes to a solver built for the purpose.

use super::Draft;
use super::clue::{Clue, reads_areas};
use crate::model::{Assignment, Known, Model};
use crate::reasoning::deducer::facts;
use crate::solver::{Fact, Outcome, Problem, Search, Solver, TableCache};
use crate::work::{Deadline, Random, TimedOut};

/// After this many conflicts a search starts again, with implied constraints.
const QUICK_CONFLICTS: u64 = 200;
/// After this many, its question is left undecided.
const MAX_CONFLICTS: u64 = 30_000;

/// How many solutions there are.
pub enum Solutions {
    None,
    One(Vec<i64>),
    Several([Vec<i64>; 2]),
    Undecided,
}

impl Solutions {
    fn of((outcome, mut found): Found) -> Self {
        match (found.pop(), found.pop()) {
            (Some(second), Some(first)) => Self::Several([first, second]),
            _ if !outcome.complete => Self::Undecided,
            (only, _) => only.map_or(Self::None, Self::One),
        }
    }
}

/// How a search ended, and what it found.
pub type Found = (Outcome, Vec<Vec<i64>>);

fn run(solver: &mut Solver, search: Search) -> Result<Found, TimedOut> {
    let mut found = Vec::new();
    Ok((solver.search(search, |values| found.push(values.to_vec()))?, found))
}

/// A solver for one set of clues.
pub struct Prepared<'a> {
    pub model: &'a Model,
    /// Its values may be changed, but not its clues.
    pub givens: Assignment,
    dropped_rules: Vec<usize>,
    solver: Solver,
    has_implied: bool,
    deadline: &'a Deadline,
    /// The guesses and conflicts so far.
    pub effort: u64,
}

impl<'a> Prepared<'a> {
    pub fn new(
        model: &'a Model,
        givens: Assignment,
        dropped_rules: &[usize],
        deadline: &'a Deadline,
    ) -> Self {
        let problem = Self::problem(model, &givens, dropped_rules);
        let solver = Solver::new(&problem, &mut TableCache::default());
        let (dropped_rules, effort) = (dropped_rules.to_vec(), model.constraints.len() as u64);
        Self { model, givens, dropped_rules, solver, has_implied: false, deadline, effort }
    }

    fn problem<'p>(model: &'p Model, givens: &'p Assignment, dropped: &[usize]) -> Problem<'p> {
        let mut problem = Problem::new(model, givens);
        for (at, constraint) in model.constraints.iter().enumerate() {
            if !dropped.contains(&at) {
                problem.require(at, &constraint.condition, givens, &[]);
            }
        }
        problem
    }

    /// Hands `found` up to `limit` solutions that have these facts too. It may see one twice.
    pub fn each(
        &mut self,
        supposed: &[Fact],
        limit: u64,
        prefer: &[i64],
        mut random: Option<&mut Random>,
        mut found: impl FnMut(&[i64]),
    ) -> Result<Outcome, TimedOut> {
        loop {
            let max_conflicts = if self.has_implied { MAX_CONFLICTS } else { QUICK_CONFLICTS };
            let search = Search {
                max_conflicts: max_conflicts.saturating_add(limit.saturating_mul(2)),
                prefer,
                random: random.as_deref_mut(),
                ..Search::up_to(limit, self.deadline)
            };
            let (start, written) = (self.solver.mark(), facts(self.model, &self.givens));
            let outcome =
                match written.iter().chain(supposed).try_for_each(|&it| self.solver.assign(it)) {
                    Ok(()) => self.solver.search(search, &mut found),
                    Err(_) => Ok(Outcome { complete: true, ..Outcome::default() }),
                };
            self.solver.undo(start);
            let outcome = outcome?;
            self.effort += 1 + outcome.decisions + outcome.conflicts;
            if outcome.complete || outcome.solutions == limit || self.has_implied {
                return Ok(outcome);
            }
            let problem = Self::problem(self.model, &self.givens, &self.dropped_rules);
            self.solver = Solver::new(&problem.with_implied(), &mut TableCache::default());
            self.has_implied = true;
        }
    }

    pub fn find(
        &mut self,
        supposed: &[Fact],
        limit: u64,
        prefer: &[i64],
    ) -> Result<Found, TimedOut> {
        let mut found = Vec::new();
        let outcome = self.each(supposed, limit, prefer, None, |it| found.push(it.to_vec()))?;
        // Only those of the last run are sure to differ.
        found.drain(..found.len() - outcome.solutions as usize);
        Ok((outcome, found))
    }

    pub fn solutions(&mut self, near: &[i64]) -> Result<Solutions, TimedOut> {
        self.find(&[], 2, near).map(Solutions::of)
    }

    pub fn sample(&mut self, random: &mut Random) -> Result<Option<Vec<i64>>, TimedOut> {
        let mut found = None;
        self.each(&[], 1, &[], Some(random), |it| found = Some(it.to_vec()))?;
        Ok(found)
    }

    /// A solution that has these values, if there is one.
    pub fn extended(&mut self, values: &Assignment) -> Result<Option<Vec<i64>>, TimedOut> {
        Ok(self.find(&facts(self.model, values), 1, &[])?.1.pop())
    }
}

/// Clues are named by their places in [`Bench::clues`].
pub struct Bench<'a> {
    draft: &'a Draft,
    pub clues: Vec<Clue>,
    solver: Solver,
    /// What to assume for each clue, unless the solver has it built in.
    assumptions: Vec<Option<Fact>>,
    deadline: &'a Deadline,
}

impl<'a> Bench<'a> {
    pub fn new(draft: &'a Draft, deadline: &'a Deadline) -> Self {
        let (model, givens, clues) = (&*draft.model, &draft.givens, Clue::all_of(draft));
        let (mut problem, mut bare) = (Problem::new(model, givens), givens.clone());
        let mut rule_switches = vec![None; model.constraints.len()];
        let mut clue_switches = vec![None; model.clues.len()];
        let is_separate = separate_clues(draft);
        let switch = |clue: &Clue| match *clue {
            Clue::Shown(id) if is_separate[id] => {
                clue.erase(model, &mut bare);
                Some(*clue_switches[id].insert(problem.add_switch()))
            }
            Clue::Rule(ref rule) => {
                let switch = problem.add_switch();
                rule.constraints.iter().for_each(|&at| rule_switches[at] = Some(switch));
                Some(switch)
            }
            _ => None,
        };
        let switches: Vec<Option<u32>> = clues.iter().map(switch).collect();
        for (at, constraint) in model.constraints.iter().enumerate() {
            let mut on = Vec::from_iter(rule_switches[at]);
            problem.require(at, &constraint.condition, &bare, &on);
            let mut read = model.clues_in(&constraint.condition).into_iter();
            if let Some(switch) = read.find_map(|id| clue_switches[id]) {
                on.push(switch);
                problem.require(at, &constraint.condition, givens, &on);
            }
        }
        let solver = Solver::new(&problem, &mut TableCache::default());
        let assumption = |(clue, switch): (&Clue, Option<u32>)| match *clue {
            Clue::Given(var) => Some(Fact { var, value: givens[var]? }),
            _ => Some(solver.switch(switch? as usize)),
        };
        let assumptions = clues.iter().zip(switches).map(assumption).collect();
        Self { draft, clues, solver, assumptions, deadline }
    }

    pub fn named(&self, clues: &[usize]) -> Vec<Clue> {
        clues.iter().map(|&at| self.clues[at].clone()).collect()
    }

    /// The givens that are left, and the constraints that go.
    pub fn without(&self, dropped: &[usize]) -> (Assignment, Vec<usize>) {
        let (mut givens, mut rules) = (self.draft.givens.clone(), Vec::new());
        for &at in dropped {
            self.clues[at].erase(&self.draft.model, &mut givens);
            if let Clue::Rule(rule) = &self.clues[at] {
                rules.extend(&rule.constraints);
            }
        }
        (givens, rules)
    }

    pub fn solutions_without(
        &mut self,
        dropped: &[usize],
        near: &[i64],
    ) -> Result<Solutions, TimedOut> {
        Ok(Solutions::of(self.search(dropped, 2, near)?.0))
    }

    /// With what it found, the clues that a proof of no solution did without.
    pub fn search(
        &mut self,
        dropped: &[usize],
        limit: u64,
        prefer: &[i64],
    ) -> Result<(Found, Vec<usize>), TimedOut> {
        if dropped.iter().all(|&at| self.assumptions[at].is_some()) {
            let mut kept = self.assumptions.clone();
            dropped.iter().for_each(|&at| kept[at] = None);
            let search = Search {
                assumptions: &Vec::from_iter(kept.iter().copied().flatten()),
                max_conflicts: QUICK_CONFLICTS,
                prefer,
                ..Search::up_to(limit, self.deadline)
            };
            let (outcome, found) = run(&mut self.solver, search)?;
            if outcome.complete || outcome.solutions == limit {
                let is_unused = |fact: Fact| outcome.core.binary_search(&fact.var).is_err();
                let unused =
                    (0..kept.len()).filter(|&at| kept[at].is_some_and(is_unused)).collect();
                return Ok(((outcome, found), unused));
            }
        }
        let (givens, rules) = self.without(dropped);
        let mut prepared = Prepared::new(&self.draft.model, givens, &rules, self.deadline);
        Ok((prepared.find(&[], limit, prefer)?, Vec::new()))
    }
}

/// For each of the model's clues, whether a switch can stand for it: each constraint that reads it
/// reads no other that is shown, and has it outside any graph.
fn separate_clues(Draft { model, givens, .. }: &Draft) -> Vec<bool> {
    let has_areas = model.constraints.iter().any(|it| reads_areas(&it.condition));
    let mut is_separate = vec![!has_areas; model.clues.len()];
    let known = Known { values: givens, is_open: &|var| model.variable(var).clue().is_none() };
    for constraint in &model.constraints {
        let mut read = model.clues_in(&constraint.condition);
        read.retain(|&id| !model.clues[id].text(givens).is_empty());
        let is_in_graph = || !model.clues_in(&constraint.condition.simplified(known)).is_empty();
        if read.len() > 1 || read.len() == 1 && is_in_graph() {
            read.into_iter().for_each(|id| is_separate[id] = false);
        }
    }
    is_separate
}
