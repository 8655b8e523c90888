//! Spreads the cost of a propagator that surveys the whole board over many steps of a search.

use super::{Propagator, Status, Strength};
use crate::model::Var;
use crate::solver::store::{Conflict, Reason, Store};

const OPEN_VARIABLES_A_STEP: u64 = 4;

/// While guessing, it sits out a number of steps in proportion to its open variables. It always
/// runs once they are all fixed, so no wrong solution gets by.
pub struct Paced<P> {
    inner: P,
    scope: Vec<Var>,
    /// Where the store's memory tells how long the trail must be for the next run.
    due: usize,
    /// A place in `scope` that was open when last looked at.
    witness: usize,
}

impl<P> Paced<P> {
    pub fn new<const W: usize>(inner: P, scope: Vec<Var>, store: &mut Store<W>) -> Self {
        Self { inner, scope, due: store.remember(&[0]), witness: 0 }
    }

    fn has_open<const W: usize>(&mut self, store: &Store<W>) -> bool {
        let mut places = (self.witness..self.scope.len()).chain(0..self.witness);
        places.find(|&at| store.is_open(self.scope[at])).map(|at| self.witness = at).is_some()
    }
}

impl<const W: usize, P: Propagator<W>> Propagator<W> for Paced<P> {
    fn propagate(&mut self, store: &mut Store<W>, strength: Strength) -> Result<Status, Conflict> {
        if strength == Strength::Search && store.level > 0 {
            let steps = store.trail.len() as u64;
            if steps < store.memory()[self.due] && self.has_open(store) {
                return Ok(Status::Fixpoint);
            }
            let open = self.scope.iter().filter(|&&var| store.is_open(var)).count() as u64;
            let status = self.inner.propagate(store, strength);
            if store.trail.len() as u64 == steps {
                store.overwrite(self.due, steps + open / OPEN_VARIABLES_A_STEP);
            }
            return status;
        }
        self.inner.propagate(store, strength)
    }

    fn fails(&mut self, store: &mut Store<W>) -> bool {
        self.inner.fails(store)
    }

    fn explain(&mut self, store: &Store<W>, reason: &mut Reason<W>) -> bool {
        self.inner.explain(store, reason)
    }

    fn is_slow(&self) -> bool {
        true
    }

    fn effort(&self, _store: &Store<W>) -> u64 {
        self.scope.len() as u64
    }
}
