//! Any constraint at all: by its bounds while much is open, and by trying everything once little is.

use super::{Propagator, Rest, Strength};
use crate::csp::interval::Interval;
use crate::csp::set::Set;
use crate::csp::store::{Conflict, Store};
use crate::csp::{Constraint, Var};

/// Past this many values times variables, testing each value against the bounds costs too much.
const MAX_TESTS: usize = 20_000;

pub struct Formula<const W: usize> {
    /// Its variables are numbered by their places in `scope`.
    constraint: Constraint,
    scope: Vec<Var>,
    open: Vec<usize>,
    values: Vec<i64>,
    bounds: Vec<Interval>,
    supported: Vec<Set<W>>,
}

impl<const W: usize> Formula<W> {
    pub fn new(constraint: &Constraint, scope: &[Var]) -> Self {
        Self {
            constraint: constraint.renumbered(scope),
            scope: scope.to_vec(),
            open: Vec::with_capacity(scope.len()),
            values: vec![0; scope.len()],
            bounds: vec![Interval::ALL; scope.len()],
            supported: vec![Set::EMPTY; scope.len()],
        }
    }

    /// Tries every filling of the open variables from the `depth`th on. True if one holds.
    fn try_all(&mut self, depth: usize, store: &Store<W>) -> bool {
        let Some(&place) = self.open.get(depth) else { return self.constraint.holds(&self.values) };
        if depth > 0 && !self.constraint.may_hold(&self.bounds) {
            return false;
        }
        let (var, bounds) = (self.scope[place], self.bounds[place]);
        let mut holds = false;
        for bit in store.set(var) {
            self.values[place] = store.low(var) + bit as i64;
            self.bounds[place] = Interval::point(self.values[place]);
            if self.try_all(depth + 1, store) {
                self.supported[place] |= Set::single(bit);
                holds = true;
            }
        }
        self.bounds[place] = bounds;
        holds
    }

    fn test_each_value(&mut self, store: &mut Store<W>) -> Result<(), Conflict> {
        for &place in &self.open {
            let var = self.scope[place];
            let possible = store.set(var).into_iter().filter(|&bit| {
                self.bounds[place] = Interval::point(store.low(var) + bit as i64);
                self.constraint.may_hold(&self.bounds)
            });
            let possible = possible.collect();
            store.keep(var, possible)?;
            self.bounds[place] = store.bounds(var);
        }
        Ok(())
    }
}

impl<const W: usize> Propagator<W> for Formula<W> {
    fn propagate(&mut self, store: &mut Store<W>, strength: Strength) -> Result<Rest, Conflict> {
        self.open.clear();
        let (mut fillings, mut candidates) = (1usize, 0);
        for (place, &var) in self.scope.iter().enumerate() {
            self.values[place] = store.min(var);
            self.bounds[place] = store.bounds(var);
            if store.is_open(var) {
                self.open.push(place);
                self.supported[place] = Set::EMPTY;
                fillings = fillings.saturating_mul(store.set(var).len());
                candidates += store.set(var).len();
            }
        }
        if !self.constraint.may_hold(&self.bounds) {
            return Err(Conflict);
        }
        let most_fillings = match strength {
            Strength::Weak if self.open.len() > 2 => 0,
            Strength::Weak | Strength::Search => 256,
            Strength::Full => 20_000,
        };
        if fillings > most_fillings {
            if candidates * self.scope.len() <= MAX_TESTS {
                self.test_each_value(store)?;
            }
            return Ok(Rest::Unsettled);
        }
        if !self.try_all(0, store) {
            return Err(Conflict);
        }
        for &place in &self.open {
            store.keep(self.scope[place], self.supported[place])?;
        }
        Ok(if self.open.len() <= 1 { Rest::Satisfied } else { Rest::Settled })
    }

    fn is_slow(&self) -> bool {
        true
    }
}
