//! Which variables may never be equal: every `distinct` and every `a != b`, as one graph.
//!
//! The propagation loop walks it directly, and other propagators use it to rule out repeats.

use smallvec::SmallVec;

use super::set::Set;
use super::store::{Cause, Conflict, Store};
use crate::model::Var;

/// Enough for a cell of a sudoku, so that most lists never grow.
const USUAL_NEIGHBOURS: usize = 24;

#[derive(Debug)]
pub struct DisequalityGraph {
    neighbours: Vec<Vec<Var>>,
    /// The same as a row of bits for each variable, each `stride` words long.
    matrix: Vec<u64>,
    stride: usize,
}

impl DisequalityGraph {
    /// In each group, the variables must be different ones whose bits stand for the same values.
    pub fn new<'a>(groups: impl Iterator<Item = &'a [Var]> + Clone) -> Self {
        let count = groups.clone().flatten().max().map_or(0, |last| last.index() + 1);
        let stride = count.div_ceil(64);
        let list = |_| Vec::with_capacity(count.min(USUAL_NEIGHBOURS));
        let neighbours = (0..count).map(list).collect();
        let mut graph = Self { neighbours, matrix: vec![0; count * stride], stride };
        for group in groups {
            for &own in group {
                for &var in group {
                    if var != own && !graph.are_distinct(own, var) {
                        graph.matrix[own.index() * stride + var.index() / 64] |= 1 << (var.0 % 64);
                        graph.neighbours[own.index()].push(var);
                    }
                }
            }
        }
        graph
    }

    #[inline]
    pub fn of(&self, var: Var) -> &[Var] {
        self.neighbours.get(var.index()).map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub fn are_distinct(&self, a: Var, b: Var) -> bool {
        a.max(b).index() < self.neighbours.len()
            && self.matrix[a.index() * self.stride + b.index() / 64] >> (b.0 % 64) & 1 == 1
    }

    pub fn is_clique(&self, vars: &[Var]) -> bool {
        (1..vars.len()).all(|at| vars[..at].iter().all(|&var| self.are_distinct(var, vars[at])))
    }

    /// Takes a fixed variable's value from its neighbours.
    #[inline]
    pub fn propagate<const W: usize>(
        &self,
        var: Var,
        store: &mut Store<W>,
    ) -> Result<(), Conflict> {
        let value = store.set(var);
        for others in self.of(var).chunks(64) {
            // Finding them all first saves an unpredictable branch for each.
            let holds = |other: Var| u64::from(store.set(other).meets(value));
            let holders =
                others.iter().rev().fold(0, |holders, &other| holders << 1 | holds(other));
            store.cause = Cause::Disequality(var);
            for other in Set::from_words([holders]).into_iter().map(|place| others[place]) {
                store.refute(other, value)?;
            }
        }
        Ok(())
    }

    /// Takes each value that the group must hold somewhere from the variables that differ from
    /// every place where it can go. The bits of the group must line up.
    #[inline]
    pub fn exclude<const W: usize>(
        &self,
        needed: Set<W>,
        group: &[Var],
        store: &mut Store<W>,
    ) -> Result<(), Conflict> {
        let rows = self.neighbours.len();
        for value in needed {
            let mut places = SmallVec::<[usize; 16]>::new();
            places.extend(
                group.iter().filter(|&&var| store.set(var).contains(value)).map(|var| var.index()),
            );
            if places.is_empty() {
                return Err(Conflict);
            }
            for word in (0..self.stride).filter(|_| places.iter().all(|&place| place < rows)) {
                let common = places
                    .iter()
                    .fold(u64::MAX, |all, place| all & self.matrix[place * self.stride + word]);
                for bit in Set::from_words([common]) {
                    store.discard(Var((64 * word + bit) as u32), Set::single(value))?;
                }
            }
        }
        Ok(())
    }
}
