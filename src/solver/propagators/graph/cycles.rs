//! No cycle, or none but one that has every edge: subtour elimination by union-find (Caseau and
//! Laburthe, "Solving Small TSPs with Constraints", 1997). It looks at the edges alone.

use std::sync::Arc;

use super::{Flood, Network, level_of};
use crate::solver::propagators::{Propagator, Status, Strength};
use crate::solver::store::{Conflict, Literal, Reason, Store};

pub struct Cycles<const W: usize> {
    network: Arc<Network<W>>,
    /// Whether a cycle may stand if there is no other edge. Degrees are then for others to check.
    allows_one: bool,
    leaders: Vec<u32>,
    flood: Flood,
    came_by: Vec<(usize, Literal<W>)>,
}

/// The true edges, once they are joined into components.
#[derive(Default)]
struct Survey {
    /// How many components have an edge.
    lines: usize,
    /// An edge that closes a cycle, as its place among the edges.
    closing: Option<usize>,
}

impl<const W: usize> Cycles<W> {
    pub fn new(network: Arc<Network<W>>, allows_one: bool) -> Self {
        let came_by = vec![(0, Literal::TRUE); network.nodes.len()];
        Self { network, allows_one, leaders: Vec::new(), flood: Flood::default(), came_by }
    }

    fn survey(&mut self, store: &Store<W>) -> Survey {
        self.leaders.clear();
        self.leaders.resize(self.network.nodes.len(), ALONE);
        let mut survey = Survey::default();
        for (at, &(edge, ends)) in self.network.edges.iter().enumerate() {
            if store.is_true(edge) {
                let [first, second] = ends.map(|end| leader(&mut self.leaders, end));
                let fresh =
                    [first, second].map(|it| usize::from(self.leaders[it as usize] == ALONE));
                if first == second {
                    survey.closing = Some(at);
                } else {
                    survey.lines = survey.lines + fresh[0] + fresh[1] - 1;
                    (self.leaders[first as usize], self.leaders[second as usize]) = (first, first);
                }
            }
        }
        survey
    }
}

/// The leader of a node that has no edge yet.
const ALONE: u32 = u32::MAX;

#[inline]
fn leader(leaders: &mut [u32], start: u32) -> u32 {
    let mut node = start;
    while leaders[node as usize] != ALONE && leaders[node as usize] != node {
        let grandparent = leaders[leaders[node as usize] as usize];
        leaders[node as usize] = grandparent;
        node = grandparent;
    }
    node
}

impl<const W: usize> Propagator<W> for Cycles<W> {
    fn propagate(&mut self, store: &mut Store<W>, _: Strength) -> Result<Status, Conflict> {
        let Survey { lines, closing } = self.survey(store);
        let may_close = self.allows_one && lines <= 1;
        if closing.is_some() && !may_close {
            return Err(Conflict);
        } else if closing.is_none() && may_close {
            return Ok(Status::Fixpoint);
        }
        for &(edge, [first, second]) in &self.network.edges {
            if !store.is_true(edge)
                && !store.is_false(edge)
                && (closing.is_some()
                    || leader(&mut self.leaders, first) == leader(&mut self.leaders, second))
            {
                store.make_true(!edge)?;
            }
        }
        Ok(Status::Active)
    }

    /// The edges of a cycle, and if one is allowed, an edge that is not in it.
    fn explain(&mut self, store: &Store<W>, reason: &mut Reason<W>) -> bool {
        let Some(closing) = self.survey(store).closing else { return false };
        let (edge, [start, end]) = self.network.edges[closing];
        let (start, mut node) = (start as usize, end as usize);
        self.flood.from(&self.network, start, |from, arc| {
            self.came_by[arc.to] = (from, arc.edge);
            store.is_true(arc.edge) && (from, arc.to) != (start, node)
        });
        reason.is_true(edge);
        self.flood.restart(self.network.nodes.len());
        self.flood.add(start);
        while node != start {
            self.flood.add(node);
            reason.is_true(self.came_by[node].1);
            node = self.came_by[node].0;
        }
        if !self.allows_one {
            return true;
        }
        let is_apart = |ends: [u32; 2]| ends.iter().any(|&end| !self.flood.has(end as usize));
        let others = self
            .network
            .edges
            .iter()
            .filter(|&&(edge, ends)| store.is_true(edge) && is_apart(ends));
        let other = others.map(|&(edge, _)| edge).min_by_key(|&edge| level_of(edge, store));
        other.inspect(|&edge| reason.is_true(edge)).is_some()
    }

    fn is_slow(&self) -> bool {
        true
    }

    fn effort(&self, _store: &Store<W>) -> u64 {
        self.network.nodes.len() as u64
    }
}
