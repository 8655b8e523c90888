//! Two variables that must be equal. It is quick to test, since it mostly stands under a guard.

use super::{Propagator, Status, Strength};
use crate::model::Var;
use crate::solver::store::{Conflict, Reason, Store};

/// Their bits must stand for the same values.
pub struct Equal(pub Var, pub Var);

impl<const W: usize> Propagator<W> for Equal {
    fn propagate(&mut self, store: &mut Store<W>, _: Strength) -> Result<Status, Conflict> {
        store.keep(self.0, store.set(self.1))?;
        store.keep(self.1, store.set(self.0))?;
        Ok(if store.is_open(self.0) { Status::Fixpoint } else { Status::Entailed })
    }

    fn fails(&mut self, store: &mut Store<W>) -> bool {
        !store.set(self.0).meets(store.set(self.1))
    }

    fn explain(&mut self, store: &Store<W>, reason: &mut Reason<W>) -> bool {
        let is_smaller = store.set(self.0).len() <= store.set(self.1).len();
        let (small, large) = if is_smaller { (self.0, self.1) } else { (self.1, self.0) };
        reason.domain_of(small, store);
        reason.lacks(large, store.set(small));
        !store.set(small).meets(store.set(large))
    }
}
