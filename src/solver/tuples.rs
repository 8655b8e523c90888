//! Tries every way to give a few variables values, by the plain evaluator. Tables are built with
//! this, and conditions that have no propagator of their own are checked with it.

use super::estimate::may_hold;
use super::interval::Interval;
use super::set::Set;
use crate::model::{Assignment, Condition, Var};

/// The values that one variable may take: bit 0 stands for `low`.
#[derive(Clone, Copy)]
pub struct Column<const W: usize> {
    pub low: i64,
    pub bits: Set<W>,
}

pub struct Tuples {
    /// Its variables are numbered by their columns.
    pub condition: Condition,
    values: Assignment,
    pub bounds: Vec<Interval>,
    bits: Vec<usize>,
}

impl Tuples {
    pub fn new(condition: Condition, arity: usize) -> Self {
        let (bounds, bits) = (vec![Interval::ALL; arity], vec![0; arity]);
        Self { condition, values: Assignment::new(arity), bounds, bits }
    }

    /// Hands `take` the bits of each tuple for which the condition holds.
    pub fn each<const W: usize>(&mut self, columns: &[Column<W>], take: &mut impl FnMut(&[usize])) {
        let mut open = Vec::with_capacity(columns.len());
        for (place, column) in columns.iter().enumerate() {
            self.put(place, column.low, column.bits.first());
            self.bounds[place].max = column.low + column.bits.last() as i64;
            open.extend(column.bits.has_several().then_some(place));
        }
        self.extend(columns, &open, take);
    }

    fn put(&mut self, place: usize, low: i64, bit: usize) {
        self.bits[place] = bit;
        self.values[Var(place as u32)] = Some(low + bit as i64);
        self.bounds[place] = Interval::point(low + bit as i64);
    }

    fn extend<const W: usize>(
        &mut self,
        columns: &[Column<W>],
        open: &[usize],
        take: &mut impl FnMut(&[usize]),
    ) {
        let Some((&place, later)) = open.split_first() else {
            if self.condition.truth(&self.values) == Some(true) {
                take(&self.bits);
            }
            return;
        };
        if may_hold(&self.condition, &|var| self.bounds[var.index()]) {
            let bounds = self.bounds[place];
            for bit in columns[place].bits {
                self.put(place, columns[place].low, bit);
                self.extend(columns, later, take);
            }
            self.bounds[place] = bounds;
        }
    }
}
