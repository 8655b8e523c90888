//! Proofs for people: the steps of the trail that a conclusion rests on, found by walking back
//! through their reasons as conflict analysis does.

use rustc_hash::FxHashMap;

use super::Domain;
use super::engine::{Body, ConstraintId, Engine, Mark, Occurrences};
use super::set::Set;
use super::store::{Cause, Literal, Reason, Step};
use crate::model::Var;

/// What is to be proved.
#[derive(Clone, Copy)]
pub enum Conclusion {
    /// All that the answer has lost since the mark.
    Changes,
    /// The conflict that a constraint has just met.
    Conflict,
}

/// One narrowing, and the constraint that made it.
#[derive(Clone, Copy, Debug)]
pub struct Inference {
    pub id: ConstraintId,
    pub var: Var,
    pub before: Domain,
    pub after: Domain,
}

#[derive(Default)]
pub struct Proof {
    /// Oldest first. Those from before the mark are all about auxiliary variables.
    pub inferences: Vec<Inference>,
    /// The values that the answer had lost before the mark, and that matter. In order of variables.
    pub premises: Vec<(Var, Domain)>,
}

/// The lost values that are yet to be accounted for.
#[derive(Default)]
struct Debts<const W: usize> {
    answer: FxHashMap<Var, Set<W>>,
    auxiliary: FxHashMap<Var, Set<W>>,
}

impl<const W: usize> Debts<W> {
    fn of(&mut self, var: Var, engine: &Engine<W>) -> &mut FxHashMap<Var, Set<W>> {
        if var.index() < engine.answer { &mut self.answer } else { &mut self.auxiliary }
    }

    fn add(&mut self, reason: &Reason<W>, engine: &Engine<W>) {
        for &Literal { var, values } in &reason.0 {
            let at_first = engine.store.history(var).last().map_or(Set::EMPTY, |step| step.before);
            let lost = (values & at_first) - engine.store.set(var);
            if !lost.is_empty() {
                *self.of(var, engine).entry(var).or_default() |= lost;
            }
        }
    }

    /// Takes out those that the step accounts for.
    fn settle(&mut self, step: &Step<W>, engine: &Engine<W>) -> Set<W> {
        let debts = self.of(step.var, engine);
        let Some(owed) = debts.get_mut(&step.var) else { return Set::EMPTY };
        let settled = *owed & step.removed();
        *owed -= settled;
        if owed.is_empty() {
            debts.remove(&step.var);
        }
        settled
    }
}

/// The domains are the same afterwards.
pub fn prove<const W: usize>(
    engine: &mut Engine<W>,
    readers: &Occurrences,
    conclusion: Conclusion,
    since: Mark,
) -> Proof {
    let (since, end) = (since.checkpoint.steps, engine.store.trail.len());
    let (mut debts, mut reason, mut proof) = <(Debts<W>, Reason<W>, Proof)>::default();
    engine.store.explains_all = true;
    match conclusion {
        Conclusion::Conflict => engine.explain_conflict(&mut reason),
        Conclusion::Changes => (engine.store.trail[since..].iter())
            .filter(|step| step.var.index() < engine.answer)
            .for_each(|step| reason.lacks(step.var, step.removed())),
    }
    debts.add(&reason, engine);
    let mut at = end;
    while at > since || at > 0 && !debts.auxiliary.is_empty() {
        at -= 1;
        let step = engine.store.trail[at];
        engine.store.suppose(step.var, step.before);
        if at < since && step.var.index() < engine.answer {
            continue;
        }
        let values = debts.settle(&step, engine) & engine.explained_by(&step);
        let Some(id) = author(&step, readers, engine).filter(|_| !values.is_empty()) else {
            continue;
        };
        let domain = |set| Domain::new(engine.store.low(step.var), set);
        let (before, after) = (domain(step.before), domain(step.after()));
        proof.inferences.push(Inference { id, var: step.var, before, after });
        // Each value that a group takes from a cell has a short reason of its own.
        let parts = match engine.constraints[id.index()].is_distinct {
            true => values.into_iter().map(Set::single).collect(),
            false => vec![values],
        };
        for values in parts {
            engine.explain_step(step.cause, Literal { var: step.var, values }, &mut reason);
            debts.add(&reason, engine);
        }
    }
    for at in at..end {
        let step = engine.store.trail[at];
        engine.store.suppose(step.var, step.after());
    }
    engine.store.explains_all = false;
    proof.inferences.reverse();
    let premise = |(var, lost)| (var, Domain::new(engine.store.low(var), lost));
    proof.premises = debts.answer.into_iter().map(premise).collect();
    proof.premises.sort_unstable_by_key(|&(var, _)| var);
    proof
}

fn author<const W: usize>(
    step: &Step<W>,
    readers: &Occurrences,
    engine: &Engine<W>,
) -> Option<ConstraintId> {
    match step.cause {
        Cause::Propagator(id) => Some(ConstraintId(id)),
        Cause::Clause(clause) => readers.of(step.var).iter().copied().find(
            |id| matches!(engine.constraints[id.index()].body, Body::Clause(it) if it == clause),
        ),
        Cause::Decision | Cause::Disequality(_) => None,
    }
}
