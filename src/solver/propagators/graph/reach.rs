//! A flood for many totals at once. Each total spreads through the nodes that allow it, and falls
//! short if fewer than that many of them may count.

use super::Network;
use crate::model::Var;
use crate::solver::set::Set;
use crate::solver::store::{Literal, Store};

/// What the flood spreads over.
#[derive(Clone, Copy)]
pub struct Ground<'a, const W: usize> {
    pub network: &'a Network<W>,
    pub counted: &'a [Literal<W>],
    pub totals: &'a [Var],
    pub store: &'a Store<W>,
}

pub struct Reach<const W: usize> {
    /// The totals above zero.
    pub positive: Set<W>,
    /// Each total less one, in binary: a set for each digit, so that all count down together.
    goals: Vec<Set<W>>,
    lacking: Vec<Set<W>>,
    /// For each node, the totals that have come to it, and those of them yet to go on from it.
    seen: Vec<Set<W>>,
    pending: Vec<Set<W>>,
    /// For each node, the totals that an earlier flood through it made up.
    enough: Vec<Set<W>>,
    /// The nodes of the last flood in order, each with the totals that came to it then.
    pub arrivals: Vec<(usize, Set<W>)>,
}

impl<const W: usize> Reach<W> {
    /// Bit 0 of a total stands for `low`, which is not negative.
    pub fn new(nodes: usize, low: i64) -> Self {
        let goal = |bit: usize| (low.saturating_add(bit as i64) - 1).clamp(0, nodes as i64);
        let digit = |at| (0..Set::<W>::CAPACITY).filter(|&bit| goal(bit) >> at & 1 == 1).collect();
        Self {
            positive: Set::ALL - Set::between(0, -low),
            goals: (0..usize::BITS - nodes.leading_zeros()).map(digit).collect(),
            lacking: Vec::new(),
            seen: vec![Set::EMPTY; nodes],
            pending: vec![Set::EMPTY; nodes],
            enough: vec![Set::EMPTY; nodes],
            arrivals: Vec::new(),
        }
    }

    /// Forgets every flood.
    pub fn restart(&mut self) {
        self.enough.fill(Set::EMPTY);
    }

    /// Forgets the last flood, but for the totals that it made up.
    pub fn take_back(&mut self, made_up: Set<W>) {
        for (node, _) in self.arrivals.drain(..) {
            self.enough[node] |= self.seen[node] & made_up;
            (self.seen[node], self.pending[node]) = (Set::EMPTY, Set::EMPTY);
        }
    }

    #[inline]
    pub fn enough(&self, node: usize) -> Set<W> {
        self.enough[node]
    }

    #[inline]
    pub fn seen(&self, node: usize) -> Set<W> {
        self.seen[node]
    }

    /// Spreads some totals from a node, each until it is made up, and gives those that fall short.
    /// If it `is_all_or_none`, it stops at the first that does not. It must be taken back.
    #[inline]
    pub fn flood(
        &mut self,
        Ground { network, counted, totals, store }: Ground<W>,
        (start, wanted): (usize, Set<W>),
        is_all_or_none: bool,
    ) -> Set<W> {
        self.lacking.clone_from(&self.goals);
        self.arrive(start, wanted);
        let (mut short, mut done) = (wanted, 0);
        while let Some(&(node, _)) = self.arrivals.get(done) {
            let here = std::mem::take(&mut self.pending[node]);
            self.arrivals[done].1 = here;
            done += 1;
            short -= here & self.enough[node];
            if !store.is_false(counted[node]) {
                short -= self.count_down(here & short);
            }
            if short.is_empty() || is_all_or_none && short != wanted {
                return Set::EMPTY;
            }
            for &arc in network.arcs(node) {
                let fresh = (here & short & store.set(totals[arc.to])) - self.seen[arc.to];
                if !fresh.is_empty() && network.is_possible(arc, store) {
                    self.arrive(arc.to, fresh);
                }
            }
        }
        short
    }

    #[inline]
    fn arrive(&mut self, node: usize, totals: Set<W>) {
        if self.pending[node].is_empty() {
            self.arrivals.push((node, Set::EMPTY));
        }
        self.seen[node] |= totals;
        self.pending[node] |= totals;
    }

    /// Counts one node towards each of these totals, and gives those that it makes up.
    #[inline]
    fn count_down(&mut self, mut borrow: Set<W>) -> Set<W> {
        for digit in &mut self.lacking {
            (*digit, borrow) = ((*digit | borrow) - (*digit & borrow), borrow - *digit);
        }
        borrow
    }
}
