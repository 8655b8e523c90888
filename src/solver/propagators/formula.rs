//! Any condition at all: by its bounds while much is open, and by trying everything once little is.

use super::{Propagator, Status, Strength};
use crate::model::{Assignment, Condition, Var};
use crate::solver::estimate::may_hold;
use crate::solver::interval::Interval;
use crate::solver::set::Set;
use crate::solver::store::{Conflict, Store};
use crate::solver::tuples::{Column, Tuples};

/// Past this many values times variables, testing each value against the bounds costs too much.
const MAX_TESTS: usize = 20_000;

pub struct Formula<const W: usize> {
    scope: Vec<Var>,
    tuples: Tuples,
    columns: Vec<Column<W>>,
    supported: Vec<Set<W>>,
}

impl<const W: usize> Formula<W> {
    /// The condition's variables are numbered by their places in `scope`.
    pub fn new(condition: Condition, scope: &[Var]) -> Self {
        let tuples = Tuples::new(condition, scope.len());
        Self { scope: scope.to_vec(), tuples, columns: Vec::new(), supported: Vec::new() }
    }

    fn test_each_value(&mut self, store: &mut Store<W>) -> Result<(), Conflict> {
        let Tuples { condition, bounds, .. } = &mut self.tuples;
        for (place, &var) in
            self.scope.iter().enumerate().filter(|(at, _)| self.columns[*at].bits.has_several())
        {
            let possible = store.set(var).into_iter().filter(|&bit| {
                bounds[place] = Interval::point(store.low(var) + bit as i64);
                may_hold(condition, &|var| bounds[var.index()])
            });
            store.keep(var, possible.collect())?;
            bounds[place] = store.bounds(var);
        }
        Ok(())
    }
}

impl<const W: usize> Propagator<W> for Formula<W> {
    fn propagate(&mut self, store: &mut Store<W>, strength: Strength) -> Result<Status, Conflict> {
        self.columns.clear();
        self.columns.extend(
            self.scope.iter().map(|&var| Column { low: store.low(var), bits: store.set(var) }),
        );
        let sizes = self.columns.iter().map(|column| column.bits.len()).filter(|&size| size > 1);
        let (open, candidates) = (sizes.clone().count(), sizes.clone().sum::<usize>());
        let max_tuples = match strength {
            Strength::Weak if open > 2 => 0,
            Strength::Weak | Strength::Search => 256,
            Strength::Full => 20_000,
        };
        if sizes.fold(1, usize::saturating_mul) > max_tuples {
            let Tuples { condition, bounds, .. } = &mut self.tuples;
            bounds
                .iter_mut()
                .zip(&self.scope)
                .for_each(|(bounds, &var)| *bounds = store.bounds(var));
            if !may_hold(condition, &|var| bounds[var.index()]) {
                return Err(Conflict);
            } else if candidates * self.scope.len() <= MAX_TESTS {
                self.test_each_value(store)?;
            }
            return Ok(Status::Active);
        }
        self.supported.clear();
        self.supported.resize(self.scope.len(), Set::EMPTY);
        self.tuples.each(&self.columns, &mut |bits| {
            self.supported
                .iter_mut()
                .zip(bits)
                .for_each(|(values, &bit)| *values |= Set::single(bit));
        });
        self.scope
            .iter()
            .zip(&self.supported)
            .try_for_each(|(&var, &values)| store.keep(var, values))?;
        Ok(if open <= 1 { Status::Entailed } else { Status::Fixpoint })
    }

    fn is_slow(&self) -> bool {
        true
    }
}

/// A condition on a graph that no propagator fits, such as that it is *not* connected. It removes
/// nothing, and fails once the plain evaluator says so.
pub struct Check {
    pub condition: Condition,
    pub scope: Vec<Var>,
    /// The clues, and room for the other variables.
    pub values: Assignment,
}

impl<const W: usize> Propagator<W> for Check {
    fn propagate(&mut self, store: &mut Store<W>, _: Strength) -> Result<Status, Conflict> {
        self.scope.iter().for_each(|&var| self.values[var] = store.value(var));
        match self.condition.truth(&self.values) {
            Some(false) => Err(Conflict),
            _ => Ok(Status::Fixpoint),
        }
    }

    fn is_slow(&self) -> bool {
        true
    }

    fn effort(&self, _store: &Store<W>) -> u64 {
        10_000
    }
}
