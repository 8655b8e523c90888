//! Variables and constraints, gathered before a solver is built from them.

use std::ops::RangeInclusive;

use super::{Constraint, Var};

/// The most values that one variable can have.
pub const MAX_VALUES: usize = 256;

/// A constraint of a problem. They are numbered from 0 in the order they were posted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConstraintId(pub u32);

impl ConstraintId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Variable {
    pub low: i64,
    pub width: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Problem {
    pub(super) variables: Vec<Variable>,
    pub(super) constraints: Vec<Constraint>,
}

impl Problem {
    pub fn new() -> Self {
        Self::default()
    }

    /// A new unknown with from 1 to [`MAX_VALUES`] values. Up to 64 is faster.
    pub fn variable(&mut self, values: RangeInclusive<i64>) -> Var {
        let low = *values.start();
        let width = values.take(MAX_VALUES + 1).count();
        assert!((1..=MAX_VALUES).contains(&width), "a variable with {width} values");
        self.variables.push(Variable { low, width });
        Var(self.variables.len() as u32 - 1)
    }

    pub fn post(&mut self, constraint: Constraint) -> ConstraintId {
        self.constraints.push(constraint);
        ConstraintId(self.constraints.len() as u32 - 1)
    }
}
