//! The propagation engine: a problem's constraints, and the loop that runs them to a fixpoint.

use std::ops::Range;
use std::sync::Arc;

use super::clauses::Clauses;
use super::disequalities::DisequalityGraph;
use super::propagators::{Propagator, Status, Strength};
use super::queue::Queue;
use super::set::Set;
use super::store::{Cause, Checkpoint, Conflict, Literal, Reason, Store};
use crate::model::Var;

/// A clause or a propagator. One constraint of a model may be compiled into several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConstraintId(pub u32);

impl ConstraintId {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

pub struct Constraint<const W: usize> {
    pub body: Body<W>,
    /// The number that the problem gave to the condition that it was compiled from.
    pub source: u32,
    /// Where its variables are in [`Engine::scopes`].
    pub scope: Range<u32>,
    /// Whether all that it does, whatever happens, is keep its variables different.
    pub is_distinct: bool,
}

pub enum Body<const W: usize> {
    Clause(u32),
    /// It applies once the guard is true, and makes the guard false if it cannot be kept.
    Propagator {
        guard: Literal<W>,
        propagator: Box<dyn Propagator<W>>,
    },
}

/// A state to come back to with `undo`.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub(super) checkpoint: Checkpoint,
    announced: usize,
    entailed: usize,
    settled: Option<Strength>,
}

// Reasons not to queue a constraint, as bits, so that one test covers them all.
const QUEUED: u8 = 1;
const ENTAILED: u8 = 2;
/// Watched literals or the disequality graph do its work.
const COVERED: u8 = 4;
/// It is the one that made the changes being announced, and they teach it nothing.
const RESTING: u8 = 8;

/// For each variable, a list of constraints.
#[derive(Default)]
pub struct Occurrences {
    starts: Vec<u32>,
    ids: Vec<ConstraintId>,
}

impl Occurrences {
    #[inline]
    pub fn of(&self, var: Var) -> &[ConstraintId] {
        &self.ids[self.starts[var.index()] as usize..self.starts[var.index() + 1] as usize]
    }
}

pub struct Engine<const W: usize> {
    pub store: Store<W>,
    pub disequalities: Arc<DisequalityGraph>,
    pub clauses: Clauses<W>,
    pub constraints: Vec<Constraint<W>>,
    pub scopes: Vec<Var>,
    /// How many of the variables, from the first, are the answer's.
    pub answer: usize,
    /// The variables that only turn constraints on. One that is open leaves them off.
    pub switches: Range<u32>,
    /// The auxiliary variables that choose among placements, which a player thinks in too.
    pub placements: Range<u32>,
    watchers: Occurrences,
    flags: Vec<u8>,
    is_slow: Vec<bool>,
    queue: Queue,
    /// Room for the constraints that one announcement wakes.
    woken: Vec<u32>,
    /// Constraints that hold whatever happens next.
    entailed: Vec<u32>,
    /// How many steps of the trail the watchers have been told of.
    announced: usize,
    /// The strength at which nothing follows but from the steps not yet announced.
    settled: Option<Strength>,
}

impl<const W: usize> Engine<W> {
    pub fn new(store: Store<W>, disequalities: DisequalityGraph, answer: usize) -> Self {
        Self {
            store,
            disequalities: Arc::new(disequalities),
            clauses: Clauses::default(),
            constraints: Vec::with_capacity(64),
            scopes: Vec::with_capacity(256),
            answer,
            switches: 0..0,
            placements: 0..0,
            watchers: Occurrences::default(),
            flags: Vec::with_capacity(64),
            is_slow: Vec::with_capacity(64),
            queue: Queue::default(),
            woken: Vec::new(),
            entailed: Vec::new(),
            announced: 0,
            settled: None,
        }
    }

    /// `scope` lists each variable once, in order, with that of the guard.
    pub fn add(&mut self, body: Body<W>, scope: &[Var], source: u32, is_distinct: bool) {
        let (is_covered, is_slow) = match &body {
            Body::Clause(_) => (scope.len() > 1, false),
            Body::Propagator { propagator, .. } => {
                (is_distinct && scope.len() == 2, propagator.is_slow())
            }
        };
        let start = self.scopes.len() as u32;
        self.scopes.extend_from_slice(scope);
        let scope = start..self.scopes.len() as u32;
        self.constraints.push(Constraint { body, source, scope, is_distinct });
        self.flags.push(if is_covered { COVERED } else { 0 });
        self.is_slow.push(is_slow);
    }

    /// For when every variable and constraint has been added.
    pub fn finish(&mut self) {
        self.watchers = self.occurrences(|id| self.flags[id.index()] == 0);
        self.woken = vec![0; self.constraints.len() + 1];
        self.clauses.watch_own(&self.store);
    }

    pub fn ids(
        &self,
    ) -> impl ExactSizeIterator<Item = ConstraintId> + DoubleEndedIterator + use<W> {
        (0..self.constraints.len() as u32).map(ConstraintId)
    }

    /// For each variable, those of the wanted constraints that read it, in order.
    pub fn occurrences(&self, is_wanted: impl Fn(ConstraintId) -> bool) -> Occurrences {
        let wanted = || self.ids().filter(|&id| is_wanted(id));
        let mut starts = vec![0; self.store.sets().len() + 1];
        wanted().flat_map(|id| self.scope(id)).for_each(|var| starts[var.index()] += 1);
        (1..starts.len()).for_each(|var| starts[var] += starts[var - 1]);
        let mut ids = vec![ConstraintId(0); starts[starts.len() - 1] as usize];
        for id in wanted().rev() {
            for var in self.scope(id) {
                starts[var.index()] -= 1;
                ids[starts[var.index()] as usize] = id;
            }
        }
        Occurrences { starts, ids }
    }

    #[inline]
    pub fn scope(&self, id: ConstraintId) -> &[Var] {
        let Range { start, end } = self.constraints[id.index()].scope;
        &self.scopes[start as usize..end as usize]
    }

    #[inline]
    pub fn is_entailed(&self, id: ConstraintId) -> bool {
        self.flags[id.index()] & ENTAILED != 0
    }

    #[inline]
    pub fn is_slow(&self, id: ConstraintId) -> bool {
        self.is_slow[id.index()]
    }

    #[inline]
    pub fn mark(&self) -> Mark {
        Mark {
            checkpoint: self.store.checkpoint(),
            announced: self.announced,
            entailed: self.entailed.len(),
            settled: self.settled,
        }
    }

    #[inline]
    pub fn undo(&mut self, mark: Mark) {
        self.store.undo(mark.checkpoint);
        for &id in &self.entailed[mark.entailed..] {
            self.flags[id as usize] &= !ENTAILED;
        }
        self.entailed.truncate(mark.entailed);
        (self.announced, self.settled) = (mark.announced, mark.settled);
    }

    /// Makes a literal true for no other reason than that it was chosen.
    #[inline]
    pub fn decide(&mut self, literal: Literal<W>) -> Result<(), Conflict> {
        self.store.cause = Cause::Decision;
        self.store.refute(literal.var, (!literal).values)
    }

    /// Learns a clause whose literals are all false but the first, and makes that true.
    pub fn assert_clause(&mut self, literals: &[Literal<W>], glue: u32) {
        let clause = self.clauses.learn(literals, glue, &self.store);
        self.store.cause = Cause::Clause(clause);
        self.clauses.run(clause, &mut self.store).expect("its first literal is open");
    }

    /// Runs one constraint once, and wakes no other.
    #[inline]
    pub fn run(&mut self, id: ConstraintId, strength: Strength) -> Result<Status, Conflict> {
        let store = &mut self.store;
        match &mut self.constraints[id.index()].body {
            Body::Clause(clause) => {
                store.cause = Cause::Clause(*clause);
                let holds = self.clauses.run(*clause, store)?;
                Ok(if holds { Status::Entailed } else { Status::Fixpoint })
            }
            Body::Propagator { guard, propagator } => {
                store.cause = Cause::Propagator(id.0);
                if store.is_true(*guard) {
                    propagator.propagate(store, strength)
                } else if store.is_false(*guard) {
                    Ok(Status::Entailed)
                } else if !self.switches.contains(&guard.var.0) && propagator.fails(store) {
                    store.make_true(!*guard).map(|()| Status::Entailed)
                } else {
                    Ok(Status::Fixpoint)
                }
            }
        }
    }

    /// After a conflict, the store's cause tells who met it.
    pub fn propagate(&mut self, strength: Strength) -> Result<(), Conflict> {
        if self.settled < Some(strength) {
            for id in 0..self.flags.len() {
                if self.flags[id] == 0 {
                    self.enqueue(id as u32);
                }
            }
        }
        self.settled = Some(strength);
        let result = self.run_queue(strength);
        if result.is_err() {
            while let Some(id) = self.queue.pop() {
                self.flags[id as usize] &= !QUEUED;
            }
        }
        result
    }

    fn run_queue(&mut self, strength: Strength) -> Result<(), Conflict> {
        loop {
            self.announce(usize::MAX)?;
            let Some(id) = self.queue.pop() else { return Ok(()) };
            self.flags[id as usize] &= !QUEUED;
            match self.run(ConstraintId(id), strength)? {
                Status::Active => {}
                Status::Fixpoint => {
                    self.flags[id as usize] |= RESTING;
                    let result = self.announce(self.store.trail.len());
                    self.flags[id as usize] &= !RESTING;
                    result?;
                }
                Status::Entailed => {
                    self.flags[id as usize] |= ENTAILED;
                    self.entailed.push(id);
                }
            }
        }
    }

    /// Wakes the watchers of each step before `end`, and follows it through the disequalities and
    /// the clauses.
    #[inline]
    fn announce(&mut self, end: usize) -> Result<(), Conflict> {
        let (mut woken, mut result) = (0, Ok(()));
        while result.is_ok() && self.announced < self.store.trail.len().min(end) {
            let step = self.store.trail[self.announced];
            self.announced += 1;
            // No branch here: whether a watcher is idle cannot be predicted.
            for id in self.watchers.of(step.var) {
                let is_idle = self.flags[id.index()] == 0;
                self.flags[id.index()] |= QUEUED * u8::from(is_idle);
                self.woken[woken] = id.0;
                woken += usize::from(is_idle);
            }
            if !step.after().has_several() {
                result = self.disequalities.propagate(step.var, &mut self.store);
            }
            if self.clauses.has_watches() && result.is_ok() {
                let gone = Literal { var: step.var, values: step.removed() };
                result = self.clauses.propagate(gone, &mut self.store);
            }
        }
        (0..woken).for_each(|place| self.enqueue(self.woken[place]));
        result
    }

    #[inline(always)]
    fn enqueue(&mut self, id: u32) {
        self.flags[id as usize] = QUEUED;
        let mut effort = 0;
        if self.is_slow[id as usize]
            && let Body::Propagator { propagator, .. } = &self.constraints[id as usize].body
        {
            effort = propagator.effort(&self.store);
        }
        self.queue.push(id, effort);
    }

    /// The variables that had a part in the last conflict.
    pub fn conflict_scope(&self, mut see: impl FnMut(Var)) {
        match self.store.cause {
            Cause::Decision => {}
            Cause::Propagator(id) => self.scope(ConstraintId(id)).iter().copied().for_each(see),
            Cause::Clause(clause) => {
                self.clauses.literals(clause).iter().for_each(|it| see(it.var))
            }
            Cause::Disequality(var) => [var, self.store.troubled].into_iter().for_each(see),
        }
    }

    /// The reason for the last conflict.
    pub fn explain_conflict(&mut self, reason: &mut Reason<W>) {
        self.explain_failure(self.store.cause, reason);
        if let Cause::Disequality(_) = self.store.cause {
            reason.domain_of(self.store.troubled, &self.store);
        }
    }

    /// The reason why `cause` took `values` from a variable. The store must be as it was just
    /// before. It is the reason why the cause would fail if the variable had only those values.
    pub fn explain_step(&mut self, cause: Cause, values: Literal<W>, reason: &mut Reason<W>) {
        let actual = self.store.suppose(values.var, values.values);
        self.store.troubled = values.var;
        self.explain_failure(cause, reason);
        self.store.suppose(values.var, actual);
        reason.0.retain(|literal| literal.var != values.var);
    }

    /// The values that a step's cause answers for. A guard on the same variable narrows them.
    pub fn explained_by(&self, step: &super::store::Step<W>) -> Set<W> {
        match step.cause {
            Cause::Propagator(id) => match &self.constraints[id as usize].body {
                Body::Propagator { guard, .. } if guard.var == step.var => {
                    step.refuted & guard.values
                }
                _ => step.refuted,
            },
            _ => step.refuted,
        }
    }

    fn explain_failure(&mut self, cause: Cause, reason: &mut Reason<W>) {
        reason.0.clear();
        match cause {
            Cause::Decision => {}
            Cause::Disequality(var) => reason.domain_of(var, &self.store),
            Cause::Clause(clause) => {
                self.clauses.mark_used(clause);
                reason.0.extend_from_slice(self.clauses.literals(clause));
            }
            Cause::Propagator(id) => {
                if let Body::Propagator { guard, propagator } =
                    &mut self.constraints[id as usize].body
                    && propagator.explain(&self.store, reason)
                {
                    return reason.is_true(*guard);
                }
                reason.0.clear();
                let scope = self.scope(ConstraintId(id));
                scope.iter().for_each(|&var| reason.domain_of(var, &self.store));
            }
        }
    }
}
