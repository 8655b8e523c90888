//! Compiles conditions on few variables by listing the tuples that they allow.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Compiler, lines_up, tree};
use crate::model::{Condition, Number, Relation, Var};
use crate::solver::propagators::{Distinct, Equal, Pair, Rows, Table};
use crate::solver::set::Set;
use crate::solver::store::Literal;
use crate::solver::tuples::{Column, Tuples};

/// The most tuples to try for one table, and for all those of a problem.
const LARGEST_TABLE: usize = 1_024;
const ALL_TABLES: usize = 1 << 22;
/// The most bits in a table of conjunctions.
const LARGEST_CUBE_TABLE: usize = 1 << 22;
/// A cache that has grown to this many tables starts afresh.
const MAX_CACHED: usize = 1 << 14;

/// Tables by their shapes. Solvers that are built one after another save time by sharing one; it
/// changes nothing else about them.
#[derive(Default)]
pub struct TableCache {
    pairs: FxHashMap<Shape, Arc<[u64]>>,
    tables: FxHashMap<Shape, Arc<Rows>>,
}

/// All that a table depends on.
#[derive(PartialEq, Eq, Hash)]
struct Shape {
    /// Its variables are numbered by their places in `ranges`.
    condition: Condition,
    /// Each variable's lowest value and number of values.
    ranges: Vec<(i64, usize)>,
    /// Pairs of places that other constraints keep from being equal.
    distinct: Vec<(usize, usize)>,
}

impl Shape {
    /// Calls `take` with the bits of each allowed tuple.
    fn each_tuple(&self, mut take: impl FnMut(&[usize])) {
        let column = |&(low, width): &(i64, usize)| Column { low, bits: Set::<4>::below(width) };
        let columns: Vec<_> = self.ranges.iter().map(column).collect();
        Tuples::new(self.condition.clone(), columns.len()).each(&columns, &mut |bits| {
            if self.distinct.iter().all(|&(a, b)| bits[a] != bits[b]) {
                take(bits);
            }
        });
    }

    fn partners(&self) -> Arc<[u64]> {
        let mut partners = vec![0; self.ranges[0].1];
        self.each_tuple(|bits| partners[bits[0]] |= 1 << bits[1]);
        partners.into()
    }

    fn rows(&self) -> Arc<Rows> {
        let widest = self.ranges.iter().map(|&(_, width)| width).max().unwrap_or(0);
        let mut rows = Rows::new(self.ranges.len(), widest);
        self.each_tuple(|bits| rows.push(bits.iter().copied().enumerate()));
        Arc::new(rows)
    }
}

fn cached<T: Clone>(cache: &mut FxHashMap<Shape, T>, shape: Shape, build: fn(&Shape) -> T) -> T {
    if cache.len() >= MAX_CACHED {
        cache.clear();
    }
    cache.entry(shape).or_insert_with_key(build).clone()
}

impl<const W: usize> Compiler<'_, W> {
    /// Any condition on two variables of up to 64 values each.
    pub(super) fn binary(
        &mut self,
        guard: Literal<W>,
        condition: &Condition,
        scope: &[Var],
    ) -> Option<()> {
        let vars @ [first, second] = scope.try_into().ok()?;
        let widest = self.width(first).max(self.width(second));
        if let Condition::Compare(Number::Var(_), relation, Number::Var(_)) = condition
            && widest > 2
            && lines_up(scope, self.store())
        {
            match relation {
                Relation::Equal => {
                    self.post(guard, vars, Equal(first, second));
                    return Some(());
                }
                Relation::NotEqual => {
                    self.post(guard, vars, Distinct::new(vars.into()));
                    return Some(());
                }
                _ => {}
            }
        }
        let shape = self.shape(condition, scope, 64 * 64).filter(|_| widest <= 64)?;
        let partners = cached(&mut self.tables.pairs, shape, Shape::partners);
        if self.width(first) > 2 || self.width(second) > 2 {
            self.post(guard, vars, Pair { vars, partners });
            return Some(());
        }
        for (bit, &partners) in partners.iter().enumerate() {
            let is_other = !Literal { var: first, values: Set::single(bit) };
            self.clause([
                !guard,
                is_other,
                Literal { var: second, values: Set::from_word(partners) },
            ]);
        }
        Some(())
    }

    pub(super) fn table(
        &mut self,
        guard: Literal<W>,
        condition: &Condition,
        scope: &[Var],
    ) -> Option<()> {
        let shape = self.shape(condition, scope, LARGEST_TABLE)?;
        let rows = cached(&mut self.tables.tables, shape, Shape::rows);
        self.post(guard, scope.iter().copied(), Table::new(scope, rows));
        Some(())
    }

    /// An `or` of conjunctions of literals, with a row for each that may allow several values in a
    /// place (Mairy, Deville and Lecoutre, "The Smart Table Constraint", 2015).
    pub(super) fn cubes(
        &mut self,
        guard: Literal<W>,
        cubes: &[Condition],
        scope: &[Var],
    ) -> Option<()> {
        let widest = scope.iter().map(|&var| self.width(var)).max()?;
        if cubes.len() * scope.len() * widest > LARGEST_CUBE_TABLE {
            return None;
        }
        let mut rows = Rows::new(scope.len(), widest);
        'cubes: for cube in cubes {
            let mut sets: Vec<Set<W>> = scope.iter().map(|&var| self.store().set(var)).collect();
            for part in tree::conjuncts(cube) {
                match self.existing_literal(part)? {
                    literal if literal == Literal::FALSE => continue 'cubes,
                    literal if literal == Literal::TRUE => {}
                    Literal { var, values } => sets[scope.binary_search(&var).ok()?] &= values,
                }
            }
            rows.push(
                sets.iter()
                    .enumerate()
                    .flat_map(|(place, set)| set.into_iter().map(move |bit| (place, bit))),
            );
        }
        self.post(guard, scope.iter().copied(), Table::new(scope, Arc::new(rows)));
        Some(())
    }

    /// The condition's shape, unless it has more tuples than `max_tuples`.
    fn shape(&mut self, condition: &Condition, scope: &[Var], max_tuples: usize) -> Option<Shape> {
        let tuples = scope.iter().fold(1, |all, &var| self.width(var).max(2).saturating_mul(all));
        if tuples > max_tuples || self.tuples_tried > ALL_TABLES {
            return None;
        }
        let pairs = (0..scope.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let shape = Shape {
            condition: tree::renumbered(condition, scope),
            ranges: scope.iter().map(|&var| (self.store().low(var), self.width(var))).collect(),
            distinct: pairs
                .filter(|&(a, b)| self.engine.disequalities.are_distinct(scope[a], scope[b]))
                .collect(),
        };
        // Shapes are counted as if the cache were empty, so that it cannot change what is compiled.
        let hash = std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, &shape);
        self.tuples_tried += if self.shapes_seen.insert(hash) { tuples } else { 0 };
        Some(shape)
    }
}
