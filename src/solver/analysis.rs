//! Conflict analysis: resolves a conflict with the reasons on the trail, back to the first unique
//! implication point (Marques-Silva and Sakallah, "GRASP", 1996). Reasons come from propagators on
//! demand, as in lazy clause generation (Ohrimenko, Stuckey and Codish, 2009).
//!
//! The clause in hand has one literal for each variable: the values whose loss led to the conflict.

use super::engine::Engine;
use super::set::Set;
use super::store::{Cause, Literal, Reason, Step, Store};
use crate::model::Var;

/// How far back a literal's reasons are followed, to see whether the others imply it.
const MAX_MINIMISATION_DEPTH: usize = 8;

#[derive(Default)]
pub struct Analysis<const W: usize> {
    lacking: Vec<Set<W>>,
    /// Every variable that has been in the clause.
    pub seen: Vec<Var>,
    is_seen: Vec<bool>,
    /// For each of those, the lost values by which it came in.
    pub missed: Vec<Set<W>>,
    reason: Reason<W>,
    /// The clause that was learnt, with its asserting literal first.
    pub clause: Vec<Literal<W>>,
    levels: Vec<u32>,
}

pub enum Finding {
    /// Back at `level`, the clause makes its first literal true.
    Learnt { level: u32, glue: u32 },
    /// The conflict rests on no level above this one, which the search may not undo by learning.
    AtRoot(u32),
}

impl<const W: usize> Analysis<W> {
    /// Leaves the store fit only to be undone to a level before that of the conflict.
    pub fn learn(&mut self, engine: &mut Engine<W>, root: u32) -> Finding {
        self.start(engine);
        let level_of = |&var: &Var| last_level(&engine.store, self.literal(var));
        let level = self.seen.iter().map(level_of).max().unwrap_or(0);
        if level <= root {
            return Finding::AtRoot(level);
        }
        let is_recent = |&&var: &&Var| self.is_from(level, var, &engine.store);
        let mut recent = self.seen.iter().filter(is_recent).count();
        for index in (0..engine.store.trail.len()).rev() {
            let step = engine.store.trail[index];
            let is_needed = self.lacking[step.var.index()].meets(step.removed());
            if is_needed && recent == 1 {
                return self.finish(step.var, engine);
            }
            engine.store.rewind(&step);
            if is_needed {
                self.take_reason(&step, engine);
                recent -= usize::from(!self.is_from(level, step.var, &engine.store));
                recent += self.add_reason(level, &engine.store);
            }
        }
        unreachable!("a level's decision is a unique implication point")
    }

    /// The variables of the decisions that the last conflict rests on. The same goes for the store.
    pub fn core(&mut self, engine: &mut Engine<W>) -> Vec<Var> {
        let mut core = Vec::new();
        for index in (0..engine.store.trail.len()).rev() {
            let step = engine.store.trail[index];
            if step.level == 0 {
                break;
            }
            engine.store.rewind(&step);
            if self.lacking[step.var.index()].meets(step.removed()) {
                core.extend((step.cause == Cause::Decision).then_some(step.var));
                self.take_reason(&step, engine);
                self.add_reason(1, &engine.store);
            }
        }
        core.sort_unstable();
        core
    }

    fn start(&mut self, engine: &mut Engine<W>) {
        for var in self.seen.drain(..) {
            (self.lacking[var.index()], self.is_seen[var.index()]) = (Set::EMPTY, false);
        }
        self.missed.clear();
        self.lacking.resize(engine.store.sets().len(), Set::EMPTY);
        self.is_seen.resize(self.lacking.len(), false);
        engine.explain_conflict(&mut self.reason);
        self.add_reason(1, &engine.store);
    }

    fn literal(&self, var: Var) -> Literal<W> {
        Literal { var, values: self.lacking[var.index()] }
    }

    /// Whether the variable lost any of the values in the clause at `level` or later.
    #[inline]
    fn is_from(&self, level: u32, var: Var, store: &Store<W>) -> bool {
        let lacking = self.lacking[var.index()];
        !lacking.is_empty() && store.set_before(var, level).meets(lacking)
    }

    /// Takes what a step ruled out from the clause, and fetches the reason to put in its place.
    fn take_reason(&mut self, step: &Step<W>, engine: &mut Engine<W>) {
        let values = self.lacking[step.var.index()] & engine.explained_by(step);
        self.lacking[step.var.index()] -= values;
        let explained = Literal { var: step.var, values };
        engine.explain_step(step.cause, explained, &mut self.reason);
    }

    /// Tells how many more variables the clause then has from `level`.
    fn add_reason(&mut self, level: u32, store: &Store<W>) -> usize {
        let mut recent = 0;
        for &Literal { var, values } in &self.reason.0 {
            debug_assert!(store.is_false(Literal { var, values }));
            let old = self.lacking[var.index()];
            if (values - old).is_empty() {
                continue;
            }
            let (mut ever, mut lately) = (Set::EMPTY, Set::EMPTY);
            for step in store.history(var).take_while(|step| step.level > 0) {
                ever = step.before;
                lately = if step.level >= level { step.before } else { lately };
            }
            if ever.meets(values) {
                self.lacking[var.index()] |= values & ever;
                recent += usize::from(lately.meets(values) && !lately.meets(old));
                if !std::mem::replace(&mut self.is_seen[var.index()], true) {
                    self.seen.push(var);
                    self.missed.push(values & ever);
                }
            }
        }
        recent
    }

    fn finish(&mut self, asserted: Var, engine: &Engine<W>) -> Finding {
        self.clause.clear();
        self.levels.clear();
        self.clause.push(self.literal(asserted));
        let mut highest = 0;
        for &var in self.seen.iter().filter(|&&var| var != asserted) {
            let literal = self.minimised(var, engine);
            if !literal.values.is_empty() {
                let (level, last) = (last_level(&engine.store, literal), self.clause.len());
                self.clause.push(literal);
                self.levels.push(level);
                if level > highest {
                    highest = level;
                    self.clause.swap(1, last);
                }
            }
        }
        self.levels.sort_unstable();
        self.levels.dedup();
        Finding::Learnt { level: highest, glue: self.levels.len() as u32 + 1 }
    }

    /// A variable's literal, less the values whose loss follows from the rest of the clause
    /// (Sörensson and Biere, "Minimizing Learned Clauses", 2009).
    fn minimised(&self, var: Var, engine: &Engine<W>) -> Literal<W> {
        let mut values = self.lacking[var.index()];
        for step in engine.store.history(var).take_while(|step| step.level > 0) {
            if values.meets(step.removed()) && self.is_implied(step, engine, 0, &mut 64) {
                values -= step.removed();
            }
        }
        Literal { var, values }
    }

    /// Only reasons that can be had without winding the store back are followed.
    fn is_implied(
        &self,
        step: &Step<W>,
        engine: &Engine<W>,
        depth: usize,
        visits: &mut u32,
    ) -> bool {
        if depth == MAX_MINIMISATION_DEPTH || *visits == 0 {
            return false;
        }
        *visits -= 1;
        let mut is_covered = |&Literal { var, values }: &Literal<W>| {
            let missing = values - self.lacking[var.index()];
            let earlier = engine.store.history(var).take_while(|it| it.level > 0);
            var == step.var
                || missing.is_empty()
                || (earlier.filter(|it| it.removed().meets(missing)))
                    .all(|it| self.is_implied(it, engine, depth + 1, visits))
        };
        match step.cause {
            Cause::Clause(clause) => engine.clauses.literals(clause).iter().all(is_covered),
            Cause::Disequality(var) => is_covered(&!Literal { var, values: step.refuted }),
            Cause::Decision | Cause::Propagator(_) => false,
        }
    }
}

/// The level at which a literal became false.
fn last_level<const W: usize>(store: &Store<W>, literal: Literal<W>) -> u32 {
    let last = store.history(literal.var).find(|step| step.before.meets(literal.values));
    last.map_or(0, |step| step.level)
}
