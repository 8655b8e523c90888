//! A product of positive numbers that is too long to list the tuples of.

use super::{Propagator, Status, Strength};
use crate::model::Var;
use crate::solver::store::{Conflict, Store};

pub struct Product {
    pub vars: Vec<Var>,
    pub result: i64,
}

impl<const W: usize> Propagator<W> for Product {
    fn propagate(&mut self, store: &mut Store<W>, _: Strength) -> Result<Status, Conflict> {
        let (mut left, mut least, mut most) = (self.result, 1i64, 1i64);
        for &var in &self.vars {
            match store.value(var) {
                Some(value) if left % value != 0 => return Err(Conflict),
                Some(value) => left /= value,
                None => {
                    least = least.saturating_mul(store.min(var));
                    most = most.saturating_mul(store.max(var));
                }
            }
        }
        if left < least || left > most {
            return Err(Conflict);
        }
        let steps = store.trail.len();
        for &var in &self.vars {
            if store.is_open(var) {
                let others = least / store.min(var)..=most / store.max(var);
                let fits = store.set(var).into_iter().filter(|&bit| {
                    let value = store.low(var) + bit as i64;
                    left % value == 0 && others.contains(&(left / value))
                });
                store.keep(var, fits.collect())?;
            }
            // A variable that is listed twice would now be judged by bounds that are out of date.
            if store.trail.len() > steps {
                break;
            }
        }
        Ok(Status::Active)
    }
}
