//! Each node has a variable for how many counted nodes its component holds. What is surely joined
//! bounds that from below, and what could be joined bounds it from above.

use std::sync::Arc;

use smallvec::SmallVec;

use super::reach::{Ground, Reach};
use super::suspects::Suspects;
use super::{Flood, Network, common_exit};
use crate::model::Var;
use crate::solver::propagators::{Propagator, Status, Strength};
use crate::solver::set::Set;
use crate::solver::store::{Conflict, Literal, Reason, Store};

/// Other constraints must make the totals equal along each edge, and 0 at an absent node.
pub struct ComponentSizes<const W: usize> {
    network: Arc<Network<W>>,
    counted: Vec<Literal<W>>,
    /// Their bits line up, and bit 0 stands for `low`.
    totals: Vec<Var>,
    low: i64,
    /// A total that stands for itself and all larger ones.
    ceiling: i64,
    flood: Flood,
    reach: Reach<W>,
    suspects: Suspects,
    /// For each node in the flood: its piece, named by a member, and how many of that surely count.
    pieces: Vec<(usize, i64)>,
    /// How many of the flood's nodes, from the first, are in a piece with a suspect.
    suspected: usize,
}

impl<const W: usize> ComponentSizes<W> {
    pub fn new(
        network: Arc<Network<W>>,
        counted: Vec<Literal<W>>,
        totals: Vec<Var>,
        ceiling: i64,
        store: &mut Store<W>,
    ) -> Self {
        let low = store.low(totals[0]);
        let of_nodes = network.nodes.iter().zip(0..).chain(counted.iter().zip(0..));
        let of_edges = network.edges.iter().flat_map(|(edge, ends)| ends.map(|end| (edge, end)));
        let ties = of_nodes.chain(of_edges).filter(|(it, _)| !it.is_constant());
        let ties = ties.map(|(it, node)| (it.var, node)).chain(totals.iter().copied().zip(0..));
        Self {
            reach: Reach::new(totals.len(), low),
            suspects: Suspects::new(ties, store),
            pieces: vec![(0, 0); totals.len()],
            suspected: 0,
            network,
            counted,
            totals,
            low,
            ceiling,
            flood: Flood::default(),
        }
    }

    /// The most that a node's component may hold.
    fn room(&self, node: usize, store: &Store<W>) -> i64 {
        Some(store.max(self.totals[node])).filter(|&max| max < self.ceiling).unwrap_or(i64::MAX)
    }

    fn up_to(&self, total: i64) -> Set<W> {
        Set::between(0, total.saturating_sub(self.low))
    }

    /// A node that may yet be absent is a piece by itself.
    #[inline]
    fn piece(&self, node: usize, store: &Store<W>) -> (usize, i64) {
        match self.flood.has(node) {
            true => self.pieces[node],
            false => (node, store.is_true(self.counted[node]).into()),
        }
    }

    /// Adds to the flood all that is surely joined to a node. False if there is nothing to add.
    #[inline]
    fn find_piece(&mut self, node: usize, store: &Store<W>) -> bool {
        let network = &*self.network;
        if self.flood.has(node) || !store.is_true(network.nodes[node]) {
            return false;
        }
        let members = self.flood.spread(network, node, |_, arc| network.is_sure(arc, store));
        let total = members.iter().filter(|&&it| store.is_true(self.counted[it])).count();
        members.iter().for_each(|&member| self.pieces[member] = (node, total as i64));
        true
    }

    /// Finds the suspects' pieces and raises their totals, and then the pieces that they could join.
    fn find_pieces(&mut self, store: &mut Store<W>) -> Result<(), Conflict> {
        self.flood.restart(self.totals.len());
        for at in 0..self.suspects.nodes().len() {
            let node = self.suspects.nodes()[at];
            if self.find_piece(node, store) {
                let least = self.pieces[node].1.min(self.ceiling);
                store.keep_between(self.totals[node], least, i64::MAX)?;
            }
        }
        self.suspected = self.flood.reached.len();
        let network = self.network.clone();
        for at in 0..self.suspected {
            for arc in network.arcs(self.flood.reached[at]) {
                if !store.is_false(arc.edge) {
                    self.find_piece(arc.to, store);
                }
            }
        }
        Ok(())
    }

    /// Keeps apart what would be too large together, and leaves out what a full piece cannot count.
    fn limit_growth(&self, store: &mut Store<W>) -> Result<(), Conflict> {
        let network = &*self.network;
        for &node in &self.flood.reached[..self.suspected] {
            let ((piece, total), room) = (self.pieces[node], self.room(node, store));
            if total >= room && !store.is_true(self.counted[node]) {
                store.make_true(!self.counted[node])?;
            }
            for &arc in network.arcs(node) {
                let (other, more) = self.piece(arc.to, store);
                if other == piece || store.is_false(arc.edge) {
                } else if store.is_true(network.nodes[arc.to]) {
                    if total + more > room.min(self.room(arc.to, store)) {
                        store.make_true(!arc.edge)?;
                    }
                } else if total + more > room && store.is_true(arc.edge) {
                    store.make_true(!network.nodes[arc.to])?;
                }
            }
        }
        Ok(())
    }

    /// Removes each total that is more than the nodes which allow it could make up.
    fn limit_totals(&mut self, store: &mut Store<W>) -> Result<(), Conflict> {
        let Self { network, counted, totals, reach, .. } = self;
        reach.restart();
        for &node in self.suspects.nodes() {
            let total = totals[node];
            let wanted = (store.set(total) & reach.positive) - reach.enough(node);
            if wanted.is_empty() || self.flood.has(node) && self.pieces[node].1 >= store.max(total)
            {
                continue;
            }
            let short =
                reach.flood(Ground { network, counted, totals, store }, (node, wanted), false);
            let mut arrivals = reach.arrivals.iter().take_while(|_| !short.is_empty());
            let outcome =
                arrivals.try_for_each(|&(node, came)| store.discard(totals[node], came & short));
            reach.take_back(wanted - short);
            outcome?;
        }
        Ok(())
    }

    /// A piece that needs all it can count counts it, and one that needs more takes its one way out.
    fn force_growth(&self, store: &mut Store<W>) -> Result<(), Conflict> {
        let network = &*self.network;
        let suspected = &self.flood.reached[..self.suspected];
        for members in suspected.chunk_by(|&a, &b| self.pieces[a].0 == self.pieces[b].0) {
            let (piece, total) = self.pieces[members[0]];
            let (needed, wanted) = (store.min(self.totals[piece]), store.set(self.totals[piece]));
            if total >= needed {
                continue;
            }
            let mut countable = members.iter().map(|&member| self.counted[member]);
            let most = countable.clone().filter(|&it| !store.is_false(it)).count() as i64;
            let leads_on = |&arc: &super::Arc<W>| {
                self.piece(arc.to, store).0 != piece
                    && network.is_possible(arc, store)
                    && store.set(self.totals[arc.to]).meets(wanted)
            };
            let arcs = members.iter().flat_map(|&member| network.arcs(member)).copied();
            let mut exits = arcs.filter(leads_on).peekable();
            let (is_closed, exit) = (exits.peek().is_none(), common_exit(exits));
            if is_closed && most == needed {
                countable.try_for_each(|it| {
                    if store.is_false(it) { Ok(()) } else { store.make_true(it) }
                })?;
            } else if let Some(exit) = exit.filter(|_| most < needed) {
                store.make_true(exit.edge)?;
                store.make_true(network.nodes[exit.to])?;
                store.keep(self.totals[exit.to], wanted)?;
            }
        }
        Ok(())
    }

    /// Whether more is surely joined to a present node than it has room for. If so, adds a tree
    /// that spans just too much.
    fn explain_overflow(&mut self, node: usize, store: &Store<W>, reason: &mut Reason<W>) -> bool {
        let (network, room) = (&*self.network, self.room(node, store));
        let mut total = 0;
        let mut take = |member: usize, edge: Literal<W>| {
            let is_needed = total <= room;
            if is_needed {
                let counted = Some(self.counted[member]).filter(|&it| store.is_true(it));
                total += i64::from(counted.is_some());
                counted
                    .into_iter()
                    .chain([network.nodes[member], edge])
                    .for_each(|it| reason.is_true(it));
            }
            is_needed
        };
        take(node, Literal::TRUE);
        self.flood
            .from(network, node, |_, arc| network.is_sure(arc, store) && take(arc.to, arc.edge));
        reason.lacks(self.totals[node], Set::ALL - self.up_to(room));
        total > room
    }

    /// Whether a node can reach less than its total needs. If so, adds the cut that shuts it in.
    fn explain_shortage(&mut self, node: usize, store: &Store<W>, reason: &mut Reason<W>) -> bool {
        let Self { network, counted, totals, reach, .. } = self;
        let wanted = store.set(totals[node]);
        if store.min(totals[node]) <= i64::from(!store.is_false(counted[node])) {
            return false;
        }
        let is_short =
            reach.flood(Ground { network, counted, totals, store }, (node, wanted), true) == wanted;
        for &(member, came) in reach.arrivals.iter().filter(|_| is_short) {
            if member == node {
                reason.domain_of(totals[node], store);
            }
            if store.is_false(counted[member]) {
                reason.is_false(counted[member]);
            }
            for &arc in network.arcs(member) {
                let stopped = came - reach.seen(arc.to);
                if store.set(totals[arc.to]).meets(stopped) {
                    network.explain_blocked(arc, store, reason);
                } else if !stopped.is_empty() {
                    reason.lacks(totals[arc.to], stopped);
                }
            }
        }
        reach.take_back(Set::EMPTY);
        is_short
    }
}

impl<const W: usize> Propagator<W> for ComponentSizes<W> {
    fn propagate(&mut self, store: &mut Store<W>, _: Strength) -> Result<Status, Conflict> {
        // Each stage waits until the earlier ones, and the quick constraints, have had their say.
        let steps = store.trail.len();
        self.suspects.gather(&self.network, store);
        self.find_pieces(store)?;
        self.limit_growth(store)?;
        if store.trail.len() == steps {
            self.force_growth(store)?;
        }
        if store.trail.len() == steps {
            self.limit_totals(store)?;
        }
        if store.trail.len() == steps {
            self.suspects.clear(store);
        }
        Ok(Status::Active)
    }

    fn explain(&mut self, store: &Store<W>, reason: &mut Reason<W>) -> bool {
        self.reach.restart();
        self.suspects.gather_near([store.troubled].into_iter(), &self.network);
        let likeliest = SmallVec::<[usize; 16]>::from(self.suspects.nodes());
        likeliest.into_iter().chain(0..self.totals.len()).any(|node| {
            reason.0.clear();
            let is_bounded =
                store.is_true(self.network.nodes[node]) && self.room(node, store) < i64::MAX;
            self.explain_shortage(node, store, reason)
                || is_bounded && self.explain_overflow(node, store, reason)
        })
    }

    fn is_slow(&self) -> bool {
        true
    }

    fn effort(&self, _store: &Store<W>) -> u64 {
        4 * self.totals.len() as u64
    }
}
