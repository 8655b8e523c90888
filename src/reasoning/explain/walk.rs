//! Solving as a player does: one cell after another, each by the simplest argument there is.

use super::argument::{Inference, Narrowing};
use super::grounds::{Deduction, Grounds};
use crate::engine::Difficulty;
use crate::model::Var;
use crate::reasoning::deducer::FEW_ROUNDS;
use crate::reasoning::deducer::{Deducer, Subproblem, sound};
use crate::solver::{ConstraintId, Search, Strength};
use crate::solver::{Fact, Reach};
use crate::work::{Deadline, TimedOut};

/// A longer supposition than this tells a player no more than "try it and see".
const MANY_ROUNDS: usize = 12;
/// How many constraints may be run for one cell before long suppositions give way to search.
const MAX_RUNS: u64 = 40_000;

pub struct Walk<'a> {
    deducer: &'a mut Deducer,
    solution: &'a [i64],
    deadline: &'a Deadline,
    /// How many values a cell starts with.
    value_count: usize,
    /// The cells that the player has in ink.
    written: Vec<bool>,
    /// For each cell, the constraints that have crossed off values written elsewhere.
    crossed_by: Vec<Vec<ConstraintId>>,
}

impl<'a> Walk<'a> {
    /// Starts from claims that the deducer has been given. They must agree with `solution`.
    pub fn new(
        deducer: &'a mut Deducer,
        written: &[Fact],
        solution: &'a [i64],
        value_count: usize,
        deadline: &'a Deadline,
    ) -> Self {
        let count = deducer.solver.answer().count();
        let crossed_by = vec![Vec::new(); count];
        let mut walk = Self {
            deducer,
            solution,
            deadline,
            value_count,
            written: vec![false; count],
            crossed_by,
        };
        written.iter().for_each(|&fact| walk.write(fact));
        walk
    }

    /// The deductions that lead to the next cell, the last of which settles it. None at the end.
    pub fn advance(&mut self) -> Result<Option<Vec<Deduction>>, TimedOut> {
        self.deadline.check()?;
        let deductions = match self.single() {
            Some(single) => vec![single],
            None if self.deducer.open().next().is_none() => return Ok(None),
            None => self.argue()?,
        };
        for narrowing in deductions.iter().flat_map(|deduction| &deduction.narrowings) {
            if let Some(value) = narrowing.settled() {
                self.write(Fact { var: narrowing.var, value });
            }
        }
        Ok(Some(deductions))
    }

    /// Inks a value in, and crosses it off wherever it may not repeat: that needs no telling.
    fn write(&mut self, fact: Fact) {
        self.written[fact.var.index()] = true;
        for id in self.groups_of(fact.var) {
            for rival in self.deducer.solver.scope(id).to_vec() {
                if rival != fact.var && self.deducer.solver.allows(Fact { var: rival, ..fact }) {
                    sound(self.deducer.solver.remove(Fact { var: rival, ..fact }));
                    self.crossed_by[rival.index()].push(id);
                }
            }
        }
    }

    fn groups_of(&self, var: Var) -> Vec<ConstraintId> {
        let watchers = self.deducer.solver.readers(var).iter().copied();
        watchers
            .filter(|&id| {
                self.deducer.solver.is_distinct(id) && self.deducer.split_scope(id).1.is_empty()
            })
            .collect()
    }

    /// A cell that crossing off has left with one value; the last of its group, if there is one.
    fn single(&self) -> Option<Deduction> {
        let solver = &self.deducer.solver;
        let is_blank = |var: &Var| !self.written[var.index()];
        let singles =
            self.deducer.solver.answer().filter(|v| is_blank(v) && solver.value(*v).is_some());
        let ends_group = |var: Var| {
            let groups = self.groups_of(var).into_iter();
            let mut whole = groups.filter(|&id| solver.scope(id).len() == self.value_count);
            let ended =
                whole.find(|&id| solver.scope(id).iter().filter(|v| is_blank(v)).count() == 1);
            Some((var, Grounds::LastCell(ended?)))
        };
        let (var, grounds) = singles.clone().find_map(ends_group).or_else(|| {
            let var = singles.clone().next()?;
            let mut crossed_by = self.crossed_by[var.index()].clone();
            crossed_by.sort_unstable();
            crossed_by.dedup();
            Some((var, Grounds::OnlyValue(crossed_by)))
        })?;
        let domain = solver.domain(var);
        let narrowings = vec![Narrowing { var, before: domain, after: domain }];
        Some(Deduction { tier: Difficulty::Easy, grounds, narrowings })
    }

    fn argue(&mut self) -> Result<Vec<Deduction>, TimedOut> {
        let subproblems = self.deducer.subproblems();
        let start = self.deducer.solver.mark();
        let mut argument = Vec::new();
        let target = self.explore(&subproblems, &mut argument);
        self.deducer.solver.undo(start);
        let Some(target) = target? else { return Ok(vec![self.search()?]) };
        let essentials = self.deducer.essentials(&argument, Some(target));
        let mut deductions: Vec<Deduction> = Vec::new();
        for inference in essentials {
            let deduction = self.draw(inference);
            match deductions.last_mut() {
                _ if deduction.narrowings.is_empty() => {}
                Some(last) if last.grounds == deduction.grounds => last.absorb(deduction),
                _ => deductions.push(deduction),
            }
        }
        Ok(deductions)
    }

    /// Draws inferences, always the simplest there are, until one settles a cell.
    fn explore<'t>(
        &mut self,
        subproblems: &'t [Subproblem],
        argument: &mut Vec<Inference<'t>>,
    ) -> Result<Option<Var>, TimedOut> {
        let cells: Vec<Var> = self.deducer.open().collect();
        let everywhere = |rounds| vec![(cells.clone(), Reach { rounds, within: None })];
        let within_subproblems =
            subproblems.iter().filter(|it| self.deducer.is_in_force(it)).map(|subproblem| {
                let scope = self.deducer.split_scope(subproblem.leader).0.to_vec();
                (scope, Reach { rounds: FEW_ROUNDS, within: Some(&subproblem.members) })
            });
        let levels = [
            within_subproblems.collect(),
            everywhere(2),
            everywhere(FEW_ROUNDS),
            everywhere(MANY_ROUNDS),
        ];
        let last_run = self.deducer.solver.probe_record().runs + MAX_RUNS;
        'simplest: loop {
            if let Some(target) = self.follow_rules(argument)? {
                return Ok(Some(target));
            }
            for level in &levels {
                let before = argument.len();
                for (vars, reach) in level {
                    for fact in self.deducer.wrong_facts(vars, self.solution) {
                        if reach.rounds > FEW_ROUNDS
                            && self.deducer.solver.probe_record().runs > last_run
                        {
                            return Ok(None);
                        }
                        self.deadline.check()?;
                        if self.deducer.solver.allows(fact)
                            && self.deducer.solver.refutes(fact, *reach)
                        {
                            sound(self.deducer.solver.remove(fact));
                            argument.push(Inference::Refutation { fact, reach: *reach });
                            if self.deducer.solver.value(fact.var).is_some() {
                                return Ok(Some(fact.var));
                            } else if let Some(target) = self.follow_rules(argument)? {
                                return Ok(Some(target));
                            }
                        }
                    }
                }
                if argument.len() > before {
                    continue 'simplest;
                }
            }
            return Ok(None);
        }
    }

    /// Takes one rule at a time, until a cell is settled or no rule has more to say.
    fn follow_rules(&mut self, argument: &mut Vec<Inference>) -> Result<Option<Var>, TimedOut> {
        let mut strength = Strength::Weak;
        loop {
            self.deadline.check()?;
            let mut found = Vec::new();
            for id in self.deducer.solver.constraints() {
                for narrowing in self.deducer.preview(id, strength).unwrap_or_default() {
                    let inference = Inference::Rule { id, strength, var: narrowing.var };
                    if narrowing.settled().is_some() && self.deducer.is_answer(narrowing.var) {
                        argument.push(inference);
                        return Ok(Some(narrowing.var));
                    }
                    found.push((inference, narrowing));
                }
            }
            strength = match (found.is_empty(), strength) {
                (false, _) => Strength::Weak,
                (true, Strength::Weak) => Strength::Full,
                (true, _) => return Ok(None),
            };
            for (inference, narrowing @ Narrowing { var, .. }) in found {
                narrowing
                    .removed()
                    .for_each(|value| sound(self.deducer.solver.remove(Fact { var, value })));
                argument.push(inference);
                if self.deducer.solver.value(var).is_some() && self.deducer.is_answer(var) {
                    return Ok(Some(var));
                }
            }
        }
    }

    /// Draws an inference for good, and notes its grounds.
    fn draw(&mut self, inference: Inference) -> Deduction {
        let mut inferences = vec![inference];
        let (tier, grounds) = match inference {
            Inference::Rule { id, strength, var } => {
                if !self.deducer.solver.is_distinct(id) {
                    inferences.extend(self.companions(id, strength, var));
                }
                let easy = strength == Strength::Weak;
                let tier = if easy { Difficulty::Easy } else { Difficulty::Medium };
                (tier, self.deducer.rule_grounds(id, strength, var))
            }
            Inference::Refutation { fact, reach } => {
                let tier = match reach.within {
                    Some(_) => Difficulty::Medium,
                    None if reach.rounds <= FEW_ROUNDS => Difficulty::Hard,
                    None => Difficulty::Extreme,
                };
                let refutation = self.deducer.refutation(fact, reach);
                (tier, refutation.map_or(Grounds::Search, Grounds::Refuted))
            }
        };
        let mut narrowings = Vec::new();
        for inference in inferences {
            let var = inference.var();
            let before = self.deducer.solver.domain(var);
            sound(self.deducer.infer(inference));
            let after = self.deducer.solver.domain(var);
            if after != before && self.deducer.is_answer(var) {
                narrowings.push(Narrowing { var, before, after });
            }
        }
        Deduction { tier, grounds, narrowings }
    }

    /// When a rule settles `var`, the other cells that it settles in the same breath.
    fn companions(&mut self, id: ConstraintId, strength: Strength, var: Var) -> Vec<Inference<'a>> {
        let mut settled = self.deducer.preview(id, strength).unwrap_or_default();
        settled.retain(|narrowing| narrowing.settled().is_some());
        let has_company = settled.iter().any(|narrowing| narrowing.var == var);
        settled.retain(|narrowing| has_company && narrowing.var != var);
        settled.iter().map(|other| Inference::Rule { id, strength, var: other.var }).collect()
    }

    /// Settles the cell with the fewest values by looking for a solution with another.
    fn search(&mut self) -> Result<Deduction, TimedOut> {
        let fewest = self.deducer.open().min_by_key(|&v| self.deducer.solver.domain(v).len());
        let var = fewest.expect("search is only needed while a cell is open");
        let (solver, value) = (&mut self.deducer.solver, self.solution[var.index()]);
        let (start, before) = (solver.mark(), solver.domain(var));
        sound(solver.remove(Fact { var, value }));
        let others = solver.search(Search::up_to(1, self.deadline), |_| ());
        solver.undo(start);
        sound(solver.assign(Fact { var, value }));
        Ok(Deduction {
            tier: Difficulty::Extreme,
            grounds: if others?.solutions == 0 { Grounds::Search } else { Grounds::Choice },
            narrowings: vec![Narrowing { var, before, after: solver.domain(var) }],
        })
    }
}
