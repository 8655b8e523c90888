//! The present nodes must form one component: by reachability, and by the cut nodes and bridges of
//! a depth-first walk (Tarjan, "Depth-First Search and Linear Graph Algorithms", 1972).

use std::collections::VecDeque;

use super::{Arc, Flood, Network, common_exit};
use crate::solver::propagators::{Propagator, Status, Strength};
use crate::solver::store::{Conflict, Literal, Reason, Store};

/// A component whose size is known, and one node of it. Another constraint must count its nodes.
#[derive(Clone, Copy)]
pub struct Island {
    pub root: usize,
    pub size: usize,
}

/// The arrival at a node that the walk has yet to reach, and at one that is absent.
const UNSEEN: u32 = 0;
const ABSENT: u32 = u32::MAX;

/// A node on the way of the depth-first walk.
#[derive(Clone, Copy)]
struct Visit {
    node: usize,
    parent: usize,
    /// The place among the network's arcs of the next to try.
    next: usize,
    /// The earliest arrival next to anything that the walk reached through here.
    low_link: u32,
    /// Whether the walk reached a present node through here.
    is_needed: bool,
}

/// A literal without which so many nodes would be cut off, with a present one among them or not.
struct Cut<const W: usize> {
    literal: Literal<W>,
    nodes: usize,
    is_needed: bool,
}

pub struct Connected<const W: usize> {
    network: std::sync::Arc<Network<W>>,
    island: Option<Island>,
    floods: [Flood; 3],
    /// When the walk came to each node, counting from 1.
    arrivals: Vec<u32>,
    path: Vec<Visit>,
    cuts: Vec<Cut<W>>,
    /// Nodes to visit, each with how many nodes that are not yet present it takes to get there.
    frontier: VecDeque<(usize, usize)>,
}

impl<const W: usize> Connected<W> {
    pub fn new(network: std::sync::Arc<Network<W>>, island: Option<Island>) -> Self {
        let (floods, arrivals, path, cuts, frontier) = Default::default();
        Self { network, island, floods, arrivals, path, cuts, frontier }
    }

    fn present(&self, store: &Store<W>) -> impl Iterator<Item = usize> {
        (0..self.network.nodes.len()).filter(|&node| store.is_true(self.network.nodes[node]))
    }

    /// Leaves in the first flood the nodes that the island can reach with what it has to spare.
    fn reach_within(&mut self, Island { root, size }: Island, store: &Store<W>) {
        let spare = size.saturating_sub(self.present(store).count());
        let (network, flood) = (&*self.network, &mut self.floods[0]);
        flood.restart(network.nodes.len());
        flood.add(root);
        self.frontier.push_back((root, 0));
        while let Some((node, cost)) = self.frontier.pop_front() {
            for &arc in network.arcs(node) {
                let is_free = store.is_true(network.nodes[arc.to]);
                if !flood.has(arc.to)
                    && network.is_possible(arc, store)
                    && (is_free || cost < spare)
                {
                    flood.add(arc.to);
                    match is_free {
                        true => self.frontier.push_front((arc.to, cost)),
                        false => self.frontier.push_back((arc.to, cost + 1)),
                    }
                }
            }
        }
    }

    fn drop_unless(
        &self,
        is_reached: impl Fn(usize) -> bool,
        store: &mut Store<W>,
    ) -> Result<(), Conflict> {
        let mut unreached =
            self.network.nodes.iter().enumerate().filter(|&(at, _)| !is_reached(at));
        unreached.try_for_each(|(_, &node)| store.make_true(!node))
    }

    /// Visits all that `root` can reach, notes the cuts, and tells how many nodes it saw.
    fn walk(&mut self, root: usize, store: &Store<W>) -> usize {
        let (network, arrivals) = (&*self.network, &mut self.arrivals);
        arrivals.clear();
        arrivals.extend(network.nodes.iter().map(|&it| ABSENT * u32::from(store.is_false(it))));
        self.cuts.clear();
        let visit = |node: usize, parent, low_link| Visit {
            node,
            parent,
            next: network.starts[node],
            low_link,
            is_needed: store.is_true(network.nodes[node]),
        };
        let (mut clock, mut here) = (1, visit(root, root, 1));
        arrivals[root] = clock;
        loop {
            if here.next < network.starts[here.node + 1] {
                let Arc { edge, to } = network.arcs[here.next];
                here.next += 1;
                // One test serves all that cannot be crossed, which spares the processor guesses.
                let is_shut = store.is_false(edge) | (to == here.parent);
                let arrival = if is_shut { ABSENT } else { arrivals[to] };
                if arrival == UNSEEN {
                    clock += 1;
                    arrivals[to] = clock;
                    self.path.push(here);
                    here = visit(to, here.node, clock);
                } else {
                    here.low_link = here.low_link.min(arrival);
                }
                continue;
            }
            let Some(above) = self.path.pop() else { return clock as usize };
            let Visit { node, low_link, is_needed, .. } = std::mem::replace(&mut here, above);
            if low_link >= arrivals[here.node] && (is_needed || self.island.is_some()) {
                let nodes = (clock + 1 - arrivals[node]) as usize;
                self.cuts.push(Cut {
                    literal: network.nodes[here.node],
                    nodes: nodes + 1,
                    is_needed,
                });
                if low_link > arrivals[here.node] {
                    let literal = network.arcs[here.next - 1].edge;
                    self.cuts.push(Cut { literal, nodes, is_needed });
                }
            }
            here.low_link = here.low_link.min(low_link);
            here.is_needed |= is_needed;
        }
    }

    /// A piece that has to grow, and has one way out, takes it.
    fn take_exits(&mut self, store: &mut Store<W>) -> Result<(), Conflict> {
        let least = self.present(store).count().max(self.island.map_or(0, |island| island.size));
        let (network, [_, pieces, piece]) = (&*self.network, &mut self.floods);
        pieces.restart(network.nodes.len());
        for node in 0..network.nodes.len() {
            if pieces.has(node) || !store.is_true(network.nodes[node]) {
                continue;
            }
            piece.from(network, node, |_, arc| network.is_sure(arc, store));
            piece.reached.iter().for_each(|&member| pieces.add(member));
            let exits = piece.boundary(network).filter(|&arc| network.is_possible(arc, store));
            if let Some(Arc { edge, to }) =
                common_exit(exits).filter(|_| piece.reached.len() < least)
            {
                // One piece a run, since what it takes would count as another piece's progress.
                store.make_true(edge)?;
                return store.make_true(network.nodes[to]);
            }
        }
        Ok(())
    }

    /// The first two floods each hold a present node. Adds the literals that part the smaller from
    /// the other, leaving out those that only face a hole or a third part.
    fn explain_cut(&mut self, store: &Store<W>, reason: &mut Reason<W>) {
        let (network, [first, second, outer]) = (&*self.network, &mut self.floods);
        let (small, large) = if first.reached.len() <= second.reached.len() {
            (first, second)
        } else {
            (second, first)
        };
        for side in [&small, &large] {
            let present = side
                .reached
                .iter()
                .map(|&node| network.nodes[node])
                .filter(|&it| store.is_true(it));
            present
                .min_by_key(|it| store.level_of(it.var))
                .into_iter()
                .for_each(|it| reason.is_true(it));
        }
        let is_in_cut = |node: usize| {
            store.is_false(network.nodes[node])
                && network.arcs(node).iter().any(|arc| small.has(arc.to))
        };
        outer.from(network, large.reached[0], |from, arc| !small.has(arc.to) && !is_in_cut(from));
        let cut = small.boundary(network).filter(|arc| outer.has(arc.to));
        cut.for_each(|arc| network.explain_blocked(arc, store, reason));
    }
}

impl<const W: usize> Propagator<W> for Connected<W> {
    fn propagate(&mut self, store: &mut Store<W>, strength: Strength) -> Result<Status, Conflict> {
        let Some(root) = self.present(store).next() else { return Ok(Status::Fixpoint) };
        if let Some(island) = self.island {
            self.reach_within(island, store);
            self.drop_unless(|node| self.floods[0].has(node), store)?;
        }
        if strength == Strength::Weak {
            self.floods[0].from(&self.network, root, |_, arc| self.network.is_possible(arc, store));
            self.drop_unless(|node| self.floods[0].has(node), store)?;
            return self.take_exits(store).map(|()| Status::Active);
        }
        let reached = self.walk(root, store);
        self.drop_unless(|node| self.arrivals[node] != UNSEEN, store)?;
        let size = self.island.map_or(0, |island| island.size);
        let mut needed = self.cuts.iter().filter(|cut| cut.is_needed || reached - cut.nodes < size);
        needed.try_for_each(|cut| store.make_true(cut.literal))?;
        Ok(Status::Active)
    }

    fn explain(&mut self, store: &Store<W>, reason: &mut Reason<W>) -> bool {
        let network = self.network.clone();
        let Some(root) = self.island.map(|it| it.root).or_else(|| self.present(store).next())
        else {
            return false;
        };
        let is_possible = |_, arc| network.is_possible(arc, store);
        self.floods[0].from(&network, root, is_possible);
        let stray = self.present(store).find(|&node| !self.floods[0].has(node));
        if let Some(stray) = stray {
            self.floods[1].from(&network, stray, is_possible);
            self.explain_cut(store, reason);
            return true;
        }
        let Some(island) = self.island else { return false };
        if self.floods[0].reached.len() >= island.size {
            self.reach_within(island, store);
            if self.present(store).all(|node| self.floods[0].has(node)) {
                return false;
            }
            self.present(store).for_each(|node| reason.is_true(network.nodes[node]));
        }
        let arcs = self.floods[0].reached.iter().flat_map(|&node| network.arcs(node));
        let blocked = arcs.filter(|&&arc| !network.is_possible(arc, store));
        blocked.for_each(|&arc| network.explain_blocked(arc, store, reason));
        true
    }
}
