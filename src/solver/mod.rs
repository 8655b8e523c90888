//! A constraint solver over small sets of integers that learns from its conflicts: lazy clause
//! generation (Ohrimenko, Stuckey and Codish, 2009). It knows no puzzles.
//!
//! State a [`Problem`], build a [`Solver`] from it once, then suppose, propagate, probe, search
//! and undo any number of times.

mod analysis;
mod bitboards;
mod branching;
mod clauses;
mod compile;
mod disequalities;
mod domain;
mod engine;
mod estimate;
mod interval;
mod places;
mod probing;
mod problem;
mod proof;
mod propagators;
mod queue;
mod search;
mod set;
mod store;
mod tuples;
mod values;

pub use compile::TableCache;
pub use compile::tree::{all_vars, has_graph};
pub use domain::Domain;
pub use engine::{ConstraintId, Mark};
pub use probing::{ProbeRecord, Reach};
pub use problem::Problem;
pub use proof::{Conclusion, Inference, Proof};
pub use propagators::Strength;
pub use search::{Fact, Outcome, Search};
pub use store::Conflict;

use std::cell::OnceCell;

use crate::model::Var;
use crate::work::TimedOut;
use bitboards::{Bitboards, CageSearch};
use compile::Compiled;
use engine::Engine;
use probing::Prober;
use search::Searcher;
use store::Literal;

pub struct Solver(Width);

/// The same code for domains of one word and of four.
enum Width {
    Narrow(Box<Parts<1>>),
    Wide(Box<Parts<4>>),
}

struct Parts<const W: usize> {
    engine: Engine<W>,
    searcher: Searcher<W>,
    bitboards: OnceCell<Option<Bitboards>>,
    cages: Option<CageSearch>,
    prober: OnceCell<Prober<W>>,
}

macro_rules! either {
    ($width:expr, |$parts:ident| $body:expr) => {
        match $width {
            Width::Narrow($parts) => $body,
            Width::Wide($parts) => $body,
        }
    };
}

/// One narrowing of one variable.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    pub var: Var,
    pub removed: Domain,
}

impl<const W: usize> Parts<W> {
    fn new(problem: &Problem, tables: &mut TableCache) -> Box<Self> {
        let Compiled { engine, learns, sums } = compile::compile(problem, tables);
        let searcher = Searcher::new(&engine, problem.variable_count(), learns);
        let cages = sums.and_then(|sums| CageSearch::new(&engine, &sums));
        let (bitboards, prober) = Default::default();
        Box::new(Self { engine, searcher, bitboards, cages, prober })
    }

    fn prober(&self) -> &Prober<W> {
        self.prober.get_or_init(|| Prober::new(&self.engine))
    }

    fn refutes(&mut self, fact: Fact, reach: Reach) -> bool {
        self.prober();
        self.prober.get_mut().is_some_and(|prober| prober.refutes(&mut self.engine, fact, reach))
    }

    fn search(
        &mut self,
        mut request: Search,
        found: &mut dyn FnMut(&[i64]),
    ) -> Result<Outcome, TimedOut> {
        self.bitboards.get_or_init(|| Bitboards::new(&self.engine));
        let store = &self.engine.store;
        let outcome = match (self.bitboards.get_mut(), &mut self.cages) {
            _ if !request.assumptions.is_empty() => None,
            (Some(Some(bitboards)), _) => bitboards.search(store, &mut request, found)?,
            (_, Some(cages)) => cages.search(store, &mut request, found)?,
            _ => None,
        };
        outcome.map_or_else(|| self.searcher.search(&mut self.engine, request, found), Ok)
    }
}

impl Solver {
    /// The model's variables keep their numbers. The solver's own come after them.
    pub fn new(problem: &Problem, tables: &mut TableCache) -> Self {
        Self(match problem.widest() {
            ..=64 => Width::Narrow(Parts::new(problem, tables)),
            _ => Width::Wide(Parts::new(problem, tables)),
        })
    }

    /// The variables that tell solutions apart.
    pub fn answer(&self) -> impl ExactSizeIterator<Item = Var> + Clone + use<> {
        Var::first(either!(&self.0, |it| it.engine.answer))
    }

    /// That this one of the problem's switches is on.
    pub fn switch(&self, switch: usize) -> Fact {
        let first = either!(&self.0, |it| it.engine.switches.start);
        Fact { var: Var(first + switch as u32), value: 1 }
    }

    #[inline]
    pub fn domain(&self, var: Var) -> Domain {
        either!(&self.0, |it| Domain::new(it.engine.store.low(var), it.engine.store.set(var)))
    }

    /// The variable's value, if it has only one left.
    #[inline]
    pub fn value(&self, var: Var) -> Option<i64> {
        either!(&self.0, |it| it.engine.store.value(var))
    }

    #[inline]
    pub fn allows(&self, fact: Fact) -> bool {
        either!(&self.0, |it| it.engine.store.allows(fact.var, fact.value))
    }

    pub fn constraints(&self) -> impl ExactSizeIterator<Item = ConstraintId> + Clone + use<> {
        (0..either!(&self.0, |it| it.engine.constraints.len()) as u32).map(ConstraintId)
    }

    /// The variables that a constraint reads, in order.
    pub fn scope(&self, id: ConstraintId) -> &[Var] {
        either!(&self.0, |it| it.engine.scope(id))
    }

    /// The constraints that read a variable, in order.
    pub fn readers(&self, var: Var) -> &[ConstraintId] {
        either!(&self.0, |it| it.prober().readers.of(var))
    }

    /// The number under which the condition that it comes from was required.
    pub fn source(&self, id: ConstraintId) -> usize {
        either!(&self.0, |it| it.engine.constraints[id.index()].source as usize)
    }

    /// Whether all that a constraint does is keep its variables different.
    pub fn is_distinct(&self, id: ConstraintId) -> bool {
        either!(&self.0, |it| it.engine.constraints[id.index()].is_distinct)
    }

    /// Whether a variable chooses among the shapes that could be laid over a clue.
    pub fn is_placement(&self, var: Var) -> bool {
        either!(&self.0, |it| it.engine.placements.contains(&var.0))
    }

    /// Supposes a value. Nothing follows from it until something is propagated or run.
    #[inline]
    pub fn assign(&mut self, Fact { var, value }: Fact) -> Result<(), Conflict> {
        either!(&mut self.0, |it| {
            it.engine.decide(Literal { var, values: it.engine.store.bit(var, value) })
        })
    }

    /// Supposes that a value is wrong.
    #[inline]
    pub fn remove(&mut self, Fact { var, value }: Fact) -> Result<(), Conflict> {
        either!(&mut self.0, |it| {
            it.engine.decide(!Literal { var, values: it.engine.store.bit(var, value) })
        })
    }

    pub fn mark(&self) -> Mark {
        either!(&self.0, |it| it.engine.mark())
    }

    /// Takes back every change since the mark. The mark stays good; later ones do not.
    pub fn undo(&mut self, mark: Mark) {
        either!(&mut self.0, |it| {
            it.engine.undo(mark);
            it.searcher.keep_valid(&mut it.engine);
        });
    }

    /// Runs the constraints until none removes anything. Only those whose variables have changed
    /// are run, unless the last propagation was weaker.
    pub fn propagate(&mut self, strength: Strength) -> Result<(), Conflict> {
        either!(&mut self.0, |it| it.engine.propagate(strength))
    }

    /// Runs one constraint once. A second run may remove more.
    pub fn run(&mut self, id: ConstraintId, strength: Strength) -> Result<(), Conflict> {
        either!(&mut self.0, |it| it.engine.run(id, strength).map(drop))
    }

    /// The same, keeping only the first so many of its changes.
    pub fn run_partly(
        &mut self,
        id: ConstraintId,
        strength: Strength,
        changes: usize,
    ) -> Result<(), Conflict> {
        either!(&mut self.0, |it| {
            let mut kept = it.engine.store.checkpoint();
            it.engine.run(id, strength)?;
            kept.steps = it.engine.store.trail.len().min(kept.steps + changes);
            it.engine.store.undo(kept);
            Ok(())
        })
    }

    /// What a conclusion rests on, of all that single runs have found. Nothing is changed.
    pub fn prove(&mut self, conclusion: Conclusion, since: Mark) -> Proof {
        either!(&mut self.0, |it| {
            let prober = it.prober.get_or_init(|| Prober::new(&it.engine));
            proof::prove(&mut it.engine, &prober.readers, conclusion, since)
        })
    }

    /// Whether supposing the fact leads to a contradiction within reach. Nothing is changed.
    pub fn refutes(&mut self, fact: Fact, reach: Reach) -> bool {
        either!(&mut self.0, |it| it.refutes(fact, reach))
    }

    pub fn probe_record(&self) -> &ProbeRecord {
        either!(&self.0, |it| &it.prober().record)
    }

    /// The strength at which [`Solver::refutes`] runs a constraint.
    pub fn probing_strength(&self, id: ConstraintId) -> Strength {
        probing::strength(self.is_distinct(id))
    }

    /// The changes since a mark, oldest first.
    pub fn changes(&self, since: Mark) -> impl ExactSizeIterator<Item = Change> {
        let end = either!(&self.0, |it| it.engine.store.trail.len());
        (since.checkpoint.steps..end).map(move |step| {
            either!(&self.0, |it| {
                let made = it.engine.store.trail[step];
                let removed = Domain::new(it.engine.store.low(made.var), made.removed());
                Change { var: made.var, removed }
            })
        })
    }

    /// Hands `found` each solution that agrees with the present domains, as a value for each of the
    /// problem's variables. No two have the same answer. The domains are the same afterwards.
    pub fn search(
        &mut self,
        request: Search,
        mut found: impl FnMut(&[i64]),
    ) -> Result<Outcome, TimedOut> {
        either!(&mut self.0, |it| it.search(request, &mut found))
    }
}

#[cfg(test)]
mod tests;
