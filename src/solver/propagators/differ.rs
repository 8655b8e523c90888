//! Two lines that must differ somewhere.

use super::{Propagator, Status, Strength};
use crate::model::Var;
use crate::solver::store::{Conflict, Store};

pub struct Differ {
    pairs: Vec<(Var, Var)>,
}

impl Differ {
    pub fn new(first: &[Var], second: &[Var]) -> Self {
        let pairs = first.iter().copied().zip(second.iter().copied());
        Self { pairs: pairs.filter(|(a, b)| a != b).collect() }
    }
}

impl<const W: usize> Propagator<W> for Differ {
    fn propagate(&mut self, store: &mut Store<W>, _: Strength) -> Result<Status, Conflict> {
        let mut last_chance = None;
        for &(a, b) in &self.pairs {
            match (store.value(a), store.value(b)) {
                (Some(x), Some(y)) if x == y => {}
                (Some(_), Some(_)) => return Ok(Status::Entailed),
                _ if last_chance.is_some() => return Ok(Status::Fixpoint),
                _ => last_chance = Some((a, b)),
            }
        }
        let (a, b) = last_chance.ok_or(Conflict)?;
        match (store.value(a), store.value(b)) {
            (Some(taken), _) => store.remove(b, taken).map(|()| Status::Entailed),
            (_, Some(taken)) => store.remove(a, taken).map(|()| Status::Entailed),
            _ => Ok(Status::Fixpoint),
        }
    }
}
