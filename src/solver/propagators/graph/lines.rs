//! The components that a network's true edges make, kept up to date from the trail.

use std::ops::Range;

use super::Network;
use crate::solver::store::{Literal, Store};

// The words that it keeps in the store's memory, so that undo takes them back.
/// One more than the steps of the trail that it has read, or 0 before the first look.
const READ: usize = 0;
const COUNT: usize = 1;
const HAS_CYCLE: usize = 2;
// These follow for each node. The nodes of a line make a ring, and its leader has its size.
const LEADER: usize = 3;
const NEXT: usize = 4;
const SIZE: usize = 5;

pub struct Lines {
    first_word: usize,
    /// The variables of the edges lie in this range.
    vars: Range<usize>,
    /// For each of those, the first of its edges; and for each edge, the next with its variable.
    first_edge: Vec<Option<u32>>,
    next_edge: Vec<Option<u32>>,
    /// The nodes that the last [`Lines::catch_up`] put in another line.
    pub moved: Vec<usize>,
}

impl Lines {
    pub fn new<const W: usize>(network: &Network<W>, store: &mut Store<W>) -> Self {
        let first_word = store.remember(&[0; 3]);
        (0..network.nodes.len() as u64).for_each(|node| _ = store.remember(&[node, node, 1]));
        let edges = (0..).zip(&network.edges).filter(|(_, it)| it.0 != Literal::TRUE);
        let edges = edges.map(|(at, (edge, _))| (at, edge.var.index()));
        let all = edges.clone().map(|(_, var)| var);
        let vars = all.clone().min().unwrap_or(0)..all.max().map_or(0, |last| last + 1);
        let (mut first_edge, mut next_edge) =
            (vec![None; vars.len()], vec![None; network.edges.len()]);
        for (at, var) in edges {
            next_edge[at as usize] = first_edge[var - vars.start].replace(at);
        }
        Self { first_word, vars, first_edge, next_edge, moved: Vec::new() }
    }

    #[inline]
    fn get<const W: usize>(&self, word: usize, node: usize, store: &Store<W>) -> usize {
        store.memory()[self.first_word + word + 3 * node] as usize
    }

    #[inline]
    fn set<const W: usize>(&self, word: usize, node: usize, value: usize, store: &mut Store<W>) {
        store.overwrite(self.first_word + word + 3 * node, value as u64);
    }

    /// How many components have an edge.
    pub fn count<const W: usize>(&self, store: &Store<W>) -> usize {
        self.get(COUNT, 0, store)
    }

    pub fn has_cycle<const W: usize>(&self, store: &Store<W>) -> bool {
        self.get(HAS_CYCLE, 0, store) == 1
    }

    #[inline]
    pub fn are_joined<const W: usize>(
        &self,
        first: usize,
        second: usize,
        store: &Store<W>,
    ) -> bool {
        self.get(LEADER, first, store) == self.get(LEADER, second, store)
    }

    /// Takes in the edges that have become true since the last time.
    pub fn catch_up<const W: usize>(&mut self, network: &Network<W>, store: &mut Store<W>) {
        self.moved.clear();
        let read = self.get(READ, 0, store).checked_sub(1);
        self.set(READ, 0, store.trail.len() + 1, store);
        let Some(read) = read else {
            for &(edge, ends) in &network.edges {
                if store.is_true(edge) {
                    self.join(ends, store);
                }
            }
            return;
        };
        for at in read..store.trail.len() {
            let step = store.trail[at];
            let var = step.var.index();
            let mut next =
                self.vars.contains(&var).then(|| self.first_edge[var - self.vars.start]).flatten();
            while let Some(at) = next {
                let (Literal { values, .. }, ends) = network.edges[at as usize];
                if (step.after() - values).is_empty() && !(step.before - values).is_empty() {
                    self.join(ends, store);
                }
                next = self.next_edge[at as usize];
            }
        }
    }

    /// The smaller line takes the leader of the larger.
    fn join<const W: usize>(&mut self, ends: [u32; 2], store: &mut Store<W>) {
        let [first, second] = ends.map(|end| {
            let leader = self.get(LEADER, end as usize, store);
            (self.get(SIZE, leader, store), leader)
        });
        if first == second {
            return self.set(HAS_CYCLE, 0, 1, store);
        }
        let ((few, small), (many, large)) = (first.min(second), first.max(second));
        let count = self.count(store) + usize::from(few == 1) + usize::from(many == 1) - 1;
        self.set(COUNT, 0, count, store);
        self.set(SIZE, large, few + many, store);
        let mut node = small;
        for _ in 0..few {
            self.set(LEADER, node, large, store);
            self.moved.push(node);
            node = self.get(NEXT, node, store);
        }
        let after = [small, large].map(|node| self.get(NEXT, node, store));
        self.set(NEXT, small, after[1], store);
        self.set(NEXT, large, after[0], store);
    }
}
