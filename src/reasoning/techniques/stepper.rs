//! Solving as a player does: one step after another, each by the easiest technique that applies.
//!
//! It leaves `easy` and `medium` only at their fixpoints, so it agrees with [`Deducer::grade`].

use std::sync::Arc;

use super::agenda::Agenda;
use super::catalogue::Technique;
use super::chains::{LinkGraph, Links};
use super::deduction::{ALL_VALUES, Argument, Deduction, Grounds, Narrowing};
use super::houses::{Candidates, Find, Houses};
use super::patterns::Patterns;
use super::rules::Rules;
use crate::engine::Difficulty::{self, Extreme, Hard, Medium};
use crate::model::Var;
use crate::reasoning::deducer::{Deducer, FEW_ROUNDS, Goal, MAX_TRIED, sound};
use crate::solver::{Change, ConstraintId, Fact, Mark, Reach, Search, Strength};
use crate::work::TimedOut;

/// The depths of `extreme` trials. A longer one tells a player no more than "try it and see".
const LONG_ROUNDS: [usize; 4] = [5, 8, 14, 24];
/// How many constraints may be run for one step before long trials give way to search.
const MAX_RUNS: u64 = 250_000;
/// The most strong links in a chain.
const LONGEST_CHAIN: usize = 10;

/// Where to look for a step.
#[derive(Clone, Copy)]
enum Stage {
    Singles,
    Rules(Look),
    Houses(fn(&Candidates) -> Option<Find>),
    Innies,
    Patterns,
    Subproblems,
    Trials(Difficulty),
}

/// Which constraints are looked at, and how closely. Each look has an agenda.
#[derive(Clone, Copy)]
enum Look {
    LocalAtAGlance,
    GlobalAtAGlance,
    LocalInFull,
    GlobalInFull,
    /// Those that compare placements, which left to themselves would solve the puzzle out of sight.
    Placements,
}

const EASY_AND_MEDIUM: &[Stage] = &[
    Stage::Singles,
    Stage::Rules(Look::LocalAtAGlance),
    Stage::Rules(Look::GlobalAtAGlance),
    Stage::Rules(Look::Placements),
    Stage::Patterns,
    Stage::Houses(|it| it.locked_candidates()),
    Stage::Innies,
    Stage::Houses(|it| it.subset(2)),
    Stage::Rules(Look::LocalInFull),
    Stage::Houses(|it| it.subset(3).or_else(|| it.subset(4))),
    Stage::Rules(Look::GlobalInFull),
    Stage::Subproblems,
    Stage::Trials(Medium),
];

fn fish_and_wings(candidates: &Candidates) -> Option<Find> {
    candidates.fish(2).or_else(|| candidates.fish(3)).or_else(|| {
        let graph = LinkGraph::new(candidates);
        let chain = |links, longest| graph.as_ref()?.shortest(links, longest);
        let is_hard = |find: &Find| find.argument.tier == Hard;
        (chain(Links::InHouses, 2).or_else(|| chain(Links::InCells, 3)))
            .or_else(|| candidates.wing(3))
            .or_else(|| chain(Links::Any, 3).filter(is_hard))
            .or_else(|| candidates.fish(4))
    })
}

fn long_chains(candidates: &Candidates) -> Option<Find> {
    (4..=6).find_map(|size| candidates.wing(size)).or_else(|| {
        let graph = LinkGraph::new(candidates)?;
        let all = [Links::InHouses, Links::InCells, Links::Any];
        let finds = all.into_iter().filter_map(|links| graph.shortest(links, LONGEST_CHAIN));
        finds.min_by(|a, b| a.argument.rating.total_cmp(&b.argument.rating))
    })
}

pub struct Stepper<'a> {
    deducer: &'a mut Deducer,
    rules: &'a Rules<'a>,
    goal: Goal<'a>,
    houses: Arc<Houses>,
    patterns: Option<Patterns<'a>>,
    stages: Vec<Stage>,
    /// Whether every constraint is a house, as in a sudoku.
    has_only_houses: bool,
    /// One for each [`Look`], in order.
    agendas: [Agenda; 5],
    /// The variables of the answer that the player has in ink, and how many others there are.
    is_written: Vec<bool>,
    blanks: usize,
    /// For each cell, the houses that have crossed off values written elsewhere.
    crossed_by: Vec<Vec<ConstraintId>>,
    /// The wrong values that a deeper trial may yet refute, once this step has begun on trials.
    untried: Option<Vec<Fact>>,
    /// Values that trials refute and that have not been used yet, with the trials' depth and tier.
    spare_trials: (Vec<Fact>, usize, Difficulty),
}

impl<'a> Stepper<'a> {
    /// Starts from facts that the deducer has been given. They must agree with the goal's solution.
    pub fn new(
        deducer: &'a mut Deducer,
        rules: &'a Rules<'a>,
        written: &[Fact],
        goal: Goal<'a>,
    ) -> Self {
        let houses = deducer.houses().clone();
        let is_house = |id| houses.have_candidates() && houses.with_id(id).is_some();
        let is_global = |id| !is_house(id) && rules.is_global(deducer, id);
        let compares = |id| rules.compares_placements(deducer, id);
        let is_local = |id| !is_house(id) && !is_global(id) && !compares(id);
        let agendas = [
            Agenda::new(deducer, Strength::Weak, is_local),
            Agenda::new(deducer, Strength::Weak, |id| is_global(id) && !compares(id)),
            Agenda::new(deducer, Strength::Full, is_local),
            Agenda::new(deducer, Strength::Full, |id| is_house(id) || is_global(id)),
            Agenda::new(deducer, Strength::Weak, compares).paced(),
        ];
        // Among other rules, a short trial is simpler than a long chain that ignores them.
        let has_only_houses = deducer.solver.constraints().all(is_house);
        let mut later = [Stage::Trials(Hard), Stage::Houses(long_chains)];
        later.rotate_left(has_only_houses.into());
        let stages =
            [EASY_AND_MEDIUM, &[Stage::Houses(fish_and_wings)], &later, &[Stage::Trials(Extreme)]];
        let count = deducer.solver.answer().len();
        let mut stepper = Self {
            deducer,
            rules,
            goal,
            houses,
            patterns: Patterns::of(rules.model, rules.clues).ok().flatten(),
            stages: stages.concat(),
            has_only_houses,
            agendas,
            is_written: vec![false; count],
            blanks: count,
            crossed_by: vec![Vec::new(); count],
            untried: None,
            spare_trials: (Vec::new(), 0, Extreme),
        };
        written.iter().for_each(|&fact| stepper.write(fact));
        stepper
    }

    /// Takes the next step. None at the end.
    pub fn step(&mut self) -> Result<Option<Deduction>, TimedOut> {
        // Work on auxiliary variables makes no step, but the step that it leads to needed its tier.
        let (mut floor, mut at) = (Difficulty::Easy, 0);
        loop {
            self.goal.deadline.check()?;
            self.untried.take_if(|_| at == 0);
            let stage = self.stages.get(at).copied();
            if let Some(Stage::Rules(look)) = stage
                && self.refresh(look)
            {
                let is_glance = self.agendas[look as usize].strength == Strength::Weak;
                floor = if is_glance { floor } else { Medium };
                at = 0;
                continue;
            } else if self.blanks == 0 {
                return Ok(None);
            }
            let start = self.deducer.solver.mark();
            let argument = match stage {
                Some(Stage::Singles) => match self.single() {
                    Some(single) => return Ok(Some(single.at_least(floor))),
                    None => None,
                },
                Some(stage) => self.argue(stage)?,
                None => Some(self.search()?),
            };
            if let Some(argument) = argument {
                return Ok(Some(self.conclude(argument, start)?.at_least(floor)));
            }
            at += 1;
        }
    }

    /// Tells whether it changed anything, which it does only where that goes without saying.
    fn refresh(&mut self, look: Look) -> bool {
        let start = self.deducer.solver.mark();
        let has_changed = self.agendas[look as usize].refresh(self.deducer, self.rules, false);
        if has_changed {
            self.write_all(&self.deducer.narrowings(start));
        }
        has_changed
    }

    fn conclude(&mut self, argument: Argument, start: Mark) -> Result<Deduction, TimedOut> {
        if self.rules.model.answer().last().is_some_and(|var| self.rules.is_edge(var)) {
            self.agendas[Look::LocalAtAGlance as usize].refresh(self.deducer, self.rules, true);
        }
        let narrowings = self.deducer.narrowings(start);
        self.write_all(&narrowings);
        let mut deduction = Deduction { argument, narrowings };
        if let (Some(patterns), Technique::DirectRule) =
            (&mut self.patterns, deduction.argument.technique)
        {
            patterns.rename(&mut deduction, self.deducer, self.goal.deadline)?;
        }
        Ok(deduction)
    }

    fn write_all(&mut self, narrowings: &[Narrowing]) {
        for narrowing @ &Narrowing { var, .. } in narrowings {
            narrowing.settled().into_iter().for_each(|value| self.write(Fact { var, value }));
        }
    }

    /// Inks a value in, and crosses it off wherever it may not repeat: that needs no telling.
    fn write(&mut self, fact: Fact) {
        if !std::mem::replace(&mut self.is_written[fact.var.index()], true) {
            self.blanks -= 1;
        }
        let solver = &mut self.deducer.solver;
        for at in 0..if self.houses.all.is_empty() { 0 } else { solver.readers(fact.var).len() } {
            let Some(house) = self.houses.with_id(solver.readers(fact.var)[at]) else { continue };
            for &var in house.vars.iter().filter(|&&var| var != fact.var) {
                if solver.allows(Fact { var, ..fact }) {
                    sound(solver.remove(Fact { var, ..fact }));
                    self.crossed_by[var.index()].push(house.id);
                }
            }
        }
    }

    fn candidates<'h>(&self, houses: &'h Houses) -> Option<Candidates<'h>> {
        let is_filled = |var: Var| self.is_written[var.index()];
        houses.have_candidates().then(|| Candidates::new(houses, &self.deducer.solver, is_filled))
    }

    fn single(&mut self) -> Option<Deduction> {
        if self.houses.all.is_empty() && self.houses.value_count > 1 {
            return None;
        }
        let hidden = self.candidates(&self.houses).and_then(|it| it.hidden_single());
        let (argument, fact) = hidden.or_else(|| self.naked_single())?;
        let before = self.deducer.solver.domain(fact.var);
        sound(self.deducer.solver.assign(fact));
        let after = self.deducer.solver.domain(fact.var);
        self.write(fact);
        Some(Deduction { argument, narrowings: vec![Narrowing { var: fact.var, before, after }] })
    }

    fn naked_single(&self) -> Option<(Argument, Fact)> {
        let solver = &self.deducer.solver;
        let blank = solver.answer().filter(|var| !self.is_written[var.index()]);
        let mut singles = blank.filter_map(|var| Some(Fact { var, value: solver.value(var)? }));
        let fact = singles.next()?;
        let mut houses = self.crossed_by[fact.var.index()].clone();
        houses.sort_unstable();
        houses.dedup();
        let peers = houses.iter().flat_map(|&id| solver.scope(id)).copied();
        let premises = peers.filter(|var| self.is_written[var.index()]).collect();
        let argument = Argument::new(Technique::NakedSingle, Grounds::OnlyValue(houses), premises)
            .reading([fact.var], ALL_VALUES);
        Some((Argument { choices: 1.0 + singles.count() as f64, ..argument }, fact))
    }

    /// Finds a step of this stage, if there is one, and carries it out.
    fn argue(&mut self, stage: Stage) -> Result<Option<Argument>, TimedOut> {
        let houses = self.houses.clone();
        let find = match stage {
            Stage::Rules(look) => {
                return Ok(self.rules.apply(self.deducer, &self.agendas[look as usize]));
            }
            Stage::Patterns => {
                let Some(patterns) = &mut self.patterns else { return Ok(None) };
                return patterns.apply(self.deducer, self.goal.deadline);
            }
            Stage::Subproblems => return self.within_subproblems(),
            Stage::Trials(tier) => return self.trials(tier),
            Stage::Houses(technique) => self.candidates(&houses).and_then(|it| technique(&it)),
            Stage::Innies if houses.have_candidates() => self.deducer.innies(),
            Stage::Innies | Stage::Singles => None,
        };
        Ok(find.map(|Find { argument, removals }| {
            sound(houses.remove(&removals, &mut self.deducer.solver));
            argument
        }))
    }

    fn within_subproblems(&mut self) -> Result<Option<Argument>, TimedOut> {
        for subproblem in self.deducer.subproblems().iter() {
            if self.deducer.is_in_force(subproblem) {
                let vars = self.deducer.split_scope(subproblem.leader).0;
                let mut facts = self.deducer.wrong_facts(vars, self.goal.solution);
                let reach = Reach { rounds: FEW_ROUNDS, within: Some(&subproblem.members) };
                if let Some(fact) =
                    self.deducer.refuted(&mut facts, reach, self.goal, u64::MAX)?.pop()
                {
                    return Ok(self.refute(fact, reach, Medium));
                }
            }
        }
        Ok(None)
    }

    fn trials(&mut self, tier: Difficulty) -> Result<Option<Argument>, TimedOut> {
        let deepest = |tier| self.deducer.rounds(tier).unwrap_or(0);
        let depths: Vec<usize> = match tier {
            Medium => (1..=deepest(Medium)).collect(),
            Hard => (deepest(Medium).max(1) + 1..=deepest(Hard)).collect(),
            _ => LONG_ROUNDS.into(),
        };
        if depths.is_empty() {
            return Ok(None);
        }
        // Nothing is left to find, but the solver learns which constraints it can skip.
        sound(self.deducer.solver.propagate(Strength::Full));
        let everywhere = |rounds| Reach { rounds, within: None };
        let (_, rounds, spare_tier) = self.spare_trials;
        while let Some(fact) =
            self.spare_trials.0.pop_if(|_| spare_tier < Extreme || tier == Extreme)
        {
            if let found @ Some(_) = self.refute(fact, everywhere(rounds), spare_tier) {
                return Ok(found);
            }
        }
        let (deducer, solution) = (&*self.deducer, self.goal.solution);
        let all = || deducer.wrong_facts(&Vec::from_iter(deducer.open()), solution);
        let untried = self.untried.get_or_insert_with(all);
        untried.retain(|it| tier < Extreme || deducer.solver.domain(it.var).len() <= MAX_TRIED);
        let runs = self.deducer.solver.probe_record().runs;
        let last_run = if tier == Extreme { runs + MAX_RUNS } else { u64::MAX };
        for rounds in depths {
            let mut facts =
                self.deducer.refuted(untried, everywhere(rounds), self.goal, last_run)?;
            if let Some(fact) = facts.pop() {
                // To look afresh after each small gain would cost more than a simpler step is worth.
                if tier == Extreme || self.houses.value_count > MAX_TRIED {
                    self.spare_trials = (facts, rounds, tier);
                }
                return Ok(self.refute(fact, everywhere(rounds), tier));
            }
        }
        Ok(None)
    }

    fn refute(&mut self, fact: Fact, reach: Reach, tier: Difficulty) -> Option<Argument> {
        let mut argument = self.deducer.trial(fact, reach, tier)?;
        sound(self.deducer.solver.remove(fact));
        if tier == Extreme || self.has_only_houses {
            // It is beyond every chain.
            argument.rating += Technique::Chain.entry().rating - Technique::Trial.entry().rating;
        }
        Some(argument)
    }

    /// Settles the variable with the fewest values by looking for a solution with another.
    fn search(&mut self) -> Result<Argument, TimedOut> {
        let fewest = self.deducer.open().min_by_key(|&var| self.deducer.solver.domain(var).len());
        let var = fewest.expect("a variable with one value left is a single");
        let fact = Fact { var, value: self.goal.solution[var.index()] };
        let solver = &mut self.deducer.solver;
        let start = solver.mark();
        sound(solver.remove(fact));
        let others = solver.search(Search::up_to(1, self.goal.deadline), |_| ());
        solver.undo(start);
        sound(solver.assign(fact));
        let technique = if others?.solutions == 0 { Technique::Search } else { Technique::Choice };
        Ok(Argument::new(technique, Grounds::Search, Vec::new()))
    }
}

impl Deduction {
    fn at_least(mut self, tier: Difficulty) -> Self {
        self.argument.tier = self.argument.tier.max(tier);
        self
    }
}

impl Deducer {
    /// What has become of the answer since the mark, in order of its variables.
    pub(super) fn narrowings(&self, since: Mark) -> Vec<Narrowing> {
        let mut changes: Vec<_> =
            self.solver.changes(since).filter(|change| self.is_answer(change.var)).collect();
        changes.sort_by_cached_key(|change| change.var.index());
        let narrowing = |changes: &[Change]| {
            let (var, after) = (changes[0].var, self.solver.domain(changes[0].var));
            let before = changes.iter().fold(after, |all, change| all.with(change.removed));
            Narrowing { var, before, after }
        };
        changes.chunk_by(|a, b| a.var == b.var).map(narrowing).collect()
    }
}
