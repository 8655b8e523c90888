//! A strictly rising line.

use super::{Propagator, Status, Strength};
use crate::model::Var;
use crate::solver::store::{Conflict, Store};

pub struct Increasing(pub Vec<Var>);

impl<const W: usize> Propagator<W> for Increasing {
    fn propagate(&mut self, store: &mut Store<W>, _: Strength) -> Result<Status, Conflict> {
        for pair in self.0.windows(2) {
            store.keep_between(pair[1], store.min(pair[0]) + 1, i64::MAX)?;
        }
        for pair in self.0.windows(2).rev() {
            store.keep_between(pair[0], i64::MIN, store.max(pair[1]) - 1)?;
        }
        Ok(Status::Active)
    }
}
