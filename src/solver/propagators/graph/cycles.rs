//! No cycle, or none but one that has every edge: subtour elimination by union-find (Caseau and
//! Laburthe, "Solving Small TSPs with Constraints", 1997). It looks at the edges alone.

use std::sync::Arc;

use super::lines::Lines;
use super::{Flood, Network};
use crate::solver::propagators::{Propagator, Status, Strength};
use crate::solver::store::{Conflict, Literal, Reason, Store};

pub struct Cycles<const W: usize> {
    network: Arc<Network<W>>,
    /// Whether a cycle may stand if there is no other edge. Degrees are then for others to check.
    allows_one: bool,
    lines: Lines,
    /// Where the store's memory tells whether the last run ruled out each edge that closes a line.
    is_swept: usize,
    flood: Flood,
    came_by: Vec<(usize, Literal<W>)>,
}

impl<const W: usize> Cycles<W> {
    pub fn new(network: Arc<Network<W>>, allows_one: bool, store: &mut Store<W>) -> Self {
        Self {
            allows_one,
            lines: Lines::new(&network, store),
            is_swept: store.remember(&[0]),
            flood: Flood::default(),
            came_by: vec![(0, Literal::TRUE); network.nodes.len()],
            network,
        }
    }

    /// Walks along the true edges, and gives one that comes back to a node with its two ends. The
    /// store's memory is no help, since it is not wound back for an explanation.
    fn closing_edge(&mut self, store: &Store<W>) -> Option<(Literal<W>, [usize; 2])> {
        let (network, flood) = (&*self.network, &mut self.flood);
        flood.restart(network.nodes.len());
        for &(edge, [start, _]) in &network.edges {
            let (start, mut done) = (start as usize, flood.reached.len());
            if !store.is_true(edge) || flood.has(start) {
                continue;
            }
            flood.add(start);
            self.came_by[start].0 = start;
            while let Some(&node) = flood.reached.get(done) {
                done += 1;
                for arc in network.arcs(node) {
                    if !store.is_true(arc.edge) || arc.to == self.came_by[node].0 {
                    } else if flood.has(arc.to) {
                        return Some((arc.edge, [node, arc.to]));
                    } else {
                        flood.add(arc.to);
                        self.came_by[arc.to].0 = node;
                    }
                }
            }
        }
        None
    }
}

impl<const W: usize> Propagator<W> for Cycles<W> {
    fn propagate(&mut self, store: &mut Store<W>, _: Strength) -> Result<Status, Conflict> {
        let (network, lines) = (&*self.network, &mut self.lines);
        lines.catch_up(network, store);
        let (has_cycle, may_close) =
            (lines.has_cycle(store), self.allows_one && lines.count(store) <= 1);
        if has_cycle && !may_close {
            return Err(Conflict);
        }
        let was_swept = store.memory()[self.is_swept] == 1;
        if was_swept == may_close {
            store.overwrite(self.is_swept, (!may_close).into());
        }
        if may_close && !has_cycle {
            return Ok(Status::Fixpoint);
        }
        let mut sweep = |node: usize| {
            network.arcs(node).iter().try_for_each(|arc| {
                let closes = has_cycle || lines.are_joined(node, arc.to, store);
                if closes && !store.is_true(arc.edge) { store.make_true(!arc.edge) } else { Ok(()) }
            })
        };
        match was_swept && !has_cycle {
            true => lines.moved.iter().try_for_each(|&node| sweep(node))?,
            false => (0..network.nodes.len()).try_for_each(sweep)?,
        }
        Ok(Status::Active)
    }

    /// The edges of a cycle, and if one is allowed, an edge that is not in it.
    fn explain(&mut self, store: &Store<W>, reason: &mut Reason<W>) -> bool {
        let Some((edge, [start, mut node])) = self.closing_edge(store) else { return false };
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
        let other = others.map(|&(edge, _)| edge).min_by_key(|edge| store.level_of(edge.var));
        other.inspect(|&edge| reason.is_true(edge)).is_some()
    }

    fn is_slow(&self) -> bool {
        true
    }
}
