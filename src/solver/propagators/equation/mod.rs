//! An equation: held to its bounds until its tuples are few, and from then on to a list of them.

mod bounds;
mod ending;
mod enumerator;
mod sparse_table;

use std::sync::Arc;

use self::bounds::Line;
use self::enumerator::TupleEnumerator;
use self::sparse_table::SparseTable;
use super::{FEW_TUPLES, Propagator, Status, Strength};
use crate::model::Equation;
use crate::solver::disequalities::DisequalityGraph;
use crate::solver::interval::Span;
use crate::solver::set::Set;
use crate::solver::store::{Conflict, Store};

/// No variable may be listed twice, and their bits must stand for the same values.
pub struct Arithmetic<const W: usize, S> {
    line: Line<W, S>,
    enumerator: TupleEnumerator<W, S>,
    table: SparseTable,
    disequalities: Arc<DisequalityGraph>,
    /// Where the store's memory tells how many tuples to expect, as last estimated.
    expected: usize,
    /// Where it tells how many ways there were to fill the line when listing last took too long.
    gave_up_at: usize,
}

impl<const W: usize, S: Span> Arithmetic<W, S> {
    pub fn new(
        equation: Equation,
        store: &mut Store<W>,
        disequalities: &Arc<DisequalityGraph>,
    ) -> Self {
        let mut this = Self {
            enumerator: TupleEnumerator::new(&equation.vars, disequalities),
            table: SparseTable::new(&equation.vars, store),
            line: Line::new(equation, store),
            disequalities: disequalities.clone(),
            expected: store.remember(&[0]),
            gave_up_at: store.remember(&[u64::MAX]),
        };
        store.memory_mut()[this.expected] =
            this.estimate(store).map_or(0, |(_, expected)| expected);
        this
    }

    /// Surveys the line. Gives the ways to fill it, and how many would come to its result if their
    /// totals were evenly spread.
    fn estimate(&mut self, store: &Store<W>) -> Option<(u64, u64)> {
        let spread = self.line.survey(store)?;
        let lengths = self.line.equation.vars.iter().map(|&var| store.set(var).len() as u64);
        let ways = lengths.fold(1, u64::saturating_mul);
        Some((ways, (ways as f64 / (spread + 1.0)) as u64))
    }

    /// Lists the tuples if that promises to be quick enough, and tells whether it was.
    fn try_enumerating(
        &mut self,
        store: &mut Store<W>,
        strength: Strength,
    ) -> Result<bool, Conflict> {
        let (ways, expected) = self.estimate(store).ok_or(Conflict)?;
        store.overwrite(self.expected, expected);
        let (max_expected, max_steps) = match strength {
            _ if self.open(store) <= 2 => (u64::MAX, usize::MAX),
            Strength::Search if ways > store.memory()[self.gave_up_at] / 2 => return Ok(false),
            Strength::Weak => (10, 500),
            Strength::Search => (80, 4_000),
            Strength::Full => (3_000, 30_000),
        };
        if expected > max_expected {
            return Ok(false);
        }
        let is_listed = self.enumerator.list(&self.line, max_steps);
        if !is_listed {
            store.overwrite(self.gave_up_at, ways);
        }
        Ok(is_listed)
    }

    fn open(&self, store: &Store<W>) -> usize {
        self.line.equation.vars.iter().filter(|&&var| store.is_open(var)).count()
    }
}

impl<const W: usize, S: Span> Propagator<W> for Arithmetic<W, S> {
    fn propagate(&mut self, store: &mut Store<W>, strength: Strength) -> Result<Status, Conflict> {
        let used = if self.table.len(store) > 0 {
            self.table.filter(store)
        } else if self.try_enumerating(store, strength)? {
            self.table.fill(&self.enumerator.tuples, store)
        } else {
            return self.line.narrow(store).map(|()| Status::Active);
        };
        let rows = self.table.len(store);
        if rows == 0 {
            return Err(Conflict);
        } else if strength == Strength::Weak && rows > FEW_TUPLES && self.open(store) > 2 {
            self.line.survey(store).ok_or(Conflict)?;
            return self.line.narrow(store).map(|()| Status::Active);
        }
        let (vars, mut unplaced) = (&self.line.equation.vars, Set::EMPTY);
        for (&var, values) in vars.iter().zip(used) {
            store.keep(var, values)?;
            if values.has_several() {
                unplaced |= values;
            }
        }
        if rows == 1 {
            return Ok(Status::Entailed);
        } else if strength == Strength::Search {
            self.disequalities.exclude(self.table.needed(store, unplaced), vars, store)?;
        }
        Ok(Status::Fixpoint)
    }

    fn is_slow(&self) -> bool {
        true
    }

    fn effort(&self, store: &Store<W>) -> u64 {
        match self.table.len(store) {
            0 => store.memory()[self.expected].saturating_mul(8),
            rows => rows as u64,
        }
    }
}
