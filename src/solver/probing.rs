//! Probing (singleton consistency of bounded depth): suppose a value, and follow it round by round
//! to a contradiction.
//!
//! In one round each constraint looks at the answer as the last round left it. The number of
//! rounds is therefore the depth of the argument, whatever order the rules were written in.
//! Auxiliary variables are the solver's own book-keeping, so following them costs no round,
//! unless they stand for placements.

use super::Fact;
use super::engine::{ConstraintId, Engine, Occurrences};
use super::propagators::Strength;
use super::store::{Conflict, Literal};
use crate::model::Var;

/// How far a supposition is followed.
#[derive(Clone, Copy)]
pub struct Reach<'a> {
    pub rounds: usize,
    /// The only constraints to use, in order, if not all.
    pub within: Option<&'a [ConstraintId]>,
}

/// What probing has done.
#[derive(Default)]
pub struct ProbeRecord {
    /// The constraints that removed something or failed in the last probe, in order.
    pub trace: Vec<ConstraintId>,
    /// Whether the last probe came to an end by itself, so that no deeper one would find more.
    pub ran_dry: bool,
    pub probes: u64,
    /// How many constraints have been run for them all.
    pub runs: u64,
}

pub struct Prober<const W: usize> {
    pub record: ProbeRecord,
    /// For each variable, every constraint that reads it.
    pub readers: Occurrences,
    due: Vec<ConstraintId>,
    /// The slow ones that are due. They wait until the round has nothing else left.
    put_off: Vec<ConstraintId>,
    /// For each constraint, the last pass in which it was due, or the last of all while it is put off.
    last_due: Vec<u64>,
    pass: u64,
    /// What this round has found, on the answer and on auxiliary variables.
    found: [Vec<Literal<W>>; 2],
}

impl<const W: usize> Prober<W> {
    pub fn new(engine: &Engine<W>) -> Self {
        Self {
            record: ProbeRecord::default(),
            readers: engine.occurrences(|_| true),
            due: Vec::new(),
            put_off: Vec::new(),
            last_due: vec![0; engine.constraints.len()],
            pass: 0,
            found: Default::default(),
        }
    }

    /// Whether the fact leads to a contradiction within reach. Nothing is changed.
    pub fn refutes(&mut self, engine: &mut Engine<W>, fact: Fact, reach: Reach) -> bool {
        let start = engine.mark();
        let supposed = Literal { var: fact.var, values: engine.store.bit(fact.var, fact.value) };
        let outcome = self.follow(engine, supposed, reach);
        engine.undo(start);
        outcome.is_err()
    }

    fn follow(
        &mut self,
        engine: &mut Engine<W>,
        supposed: Literal<W>,
        reach: Reach,
    ) -> Result<(), Conflict> {
        self.record.probes += 1;
        self.record.trace.clear();
        self.found.iter_mut().for_each(Vec::clear);
        self.put_off.drain(..).for_each(|id| self.last_due[id.index()] = 0);
        self.record.ran_dry = false;
        self.found[0].push(supposed);
        for _ in 0..reach.rounds {
            self.apply(engine, 0, Some(reach))?;
            while !self.due.is_empty() || !self.put_off.is_empty() {
                if self.due.is_empty() {
                    std::mem::swap(&mut self.due, &mut self.put_off);
                    self.due.iter().for_each(|id| self.last_due[id.index()] = 0);
                }
                self.run_due(engine)?;
                self.apply(engine, 1, Some(reach))?;
            }
            if self.found[0].is_empty() {
                self.record.ran_dry = true;
                break;
            }
        }
        self.apply(engine, 0, None)
    }

    fn run_due(&mut self, engine: &mut Engine<W>) -> Result<(), Conflict> {
        let before = engine.store.checkpoint();
        self.record.runs += self.due.len() as u64;
        for &id in &self.due {
            let outcome = engine.run(id, strength(engine.constraints[id.index()].is_distinct));
            if outcome.is_err() || engine.store.trail.len() > before.steps {
                self.record.trace.push(id);
                outcome?;
                for step in &engine.store.trail[before.steps..] {
                    let is_seen =
                        step.var.index() < engine.answer || engine.placements.contains(&step.var.0);
                    let layer = usize::from(!is_seen);
                    self.found[layer].push(Literal { var: step.var, values: step.after() });
                }
                engine.store.undo(before);
            }
        }
        Ok(())
    }

    /// Makes what was found on one layer true, and the constraints that read it due.
    fn apply(
        &mut self,
        engine: &mut Engine<W>,
        layer: usize,
        reach: Option<Reach>,
    ) -> Result<(), Conflict> {
        self.due.clear();
        self.pass += 1;
        for index in 0..self.found[layer].len() {
            let literal = self.found[layer][index];
            if !engine.store.is_true(literal) {
                engine.decide(literal)?;
                reach.into_iter().for_each(|reach| self.wake(engine, literal.var, reach));
            }
        }
        self.found[layer].clear();
        Ok(())
    }

    #[inline]
    fn wake(&mut self, engine: &Engine<W>, var: Var, reach: Reach) {
        for &id in self.readers.of(var) {
            let last_due = &mut self.last_due[id.index()];
            let is_in_reach = || reach.within.is_none_or(|ids| ids.binary_search(&id).is_ok());
            if *last_due < self.pass && !engine.is_entailed(id) && is_in_reach() {
                let (list, pass) = match engine.is_slow(id) {
                    true => (&mut self.put_off, u64::MAX),
                    false => (&mut self.due, self.pass),
                };
                *last_due = pass;
                list.push(id);
            }
        }
    }
}

/// How hard a constraint is worked under a supposition, where pairs and triples would be too much
/// to keep in mind.
#[inline]
pub fn strength(is_distinct: bool) -> Strength {
    if is_distinct { Strength::Weak } else { Strength::Full }
}
