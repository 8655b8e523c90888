//! Each node has a variable for how many counted nodes its component holds. What is surely joined
//! bounds that from below, and what could be joined bounds it from above.

use std::sync::Arc;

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
    floods: [Flood; 2],
    /// For each present node: its piece, named by a member, and how many of that surely count.
    pieces: Vec<(usize, i64)>,
}

impl<const W: usize> ComponentSizes<W> {
    pub fn new(
        network: Arc<Network<W>>,
        counted: Vec<Literal<W>>,
        totals: Vec<Var>,
        low: i64,
        ceiling: i64,
    ) -> Self {
        Self {
            network,
            counted,
            totals,
            low,
            ceiling,
            floods: Default::default(),
            pieces: Vec::new(),
        }
    }

    /// The most that a node's component may hold.
    fn room(&self, node: usize, store: &Store<W>) -> i64 {
        Some(store.max(self.totals[node])).filter(|&max| max < self.ceiling).unwrap_or(i64::MAX)
    }

    fn up_to(&self, total: i64) -> Set<W> {
        Set::between(0, total.saturating_sub(self.low))
    }

    /// Finds the pieces, which are the components of what is surely there, and raises their totals.
    fn find_pieces(&mut self, store: &mut Store<W>) -> Result<(), Conflict> {
        let (network, flood) = (&*self.network, &mut self.floods[0]);
        flood.restart(network.nodes.len());
        self.pieces.clear();
        self.pieces.extend(
            self.counted.iter().enumerate().map(|(node, &it)| (node, store.is_true(it).into())),
        );
        for node in 0..network.nodes.len() {
            if !flood.has(node) && store.is_true(network.nodes[node]) {
                let members = flood.spread(network, node, |_, arc| network.is_sure(arc, store));
                let total: i64 = members.iter().map(|&member| self.pieces[member].1).sum();
                members.iter().for_each(|&member| self.pieces[member] = (node, total));
                store.keep_between(self.totals[node], total.min(self.ceiling), i64::MAX)?;
            }
        }
        Ok(())
    }

    /// Keeps apart what would be too large together, and leaves out what a full piece cannot count.
    fn limit_growth(&self, store: &mut Store<W>) -> Result<(), Conflict> {
        let network = &*self.network;
        for node in (0..network.nodes.len()).filter(|&node| self.floods[0].has(node)) {
            let ((piece, total), room) = (self.pieces[node], self.room(node, store));
            if total >= room && !store.is_true(self.counted[node]) {
                store.make_true(!self.counted[node])?;
            }
            for &arc in network.arcs(node) {
                let (other, more) = self.pieces[arc.to];
                if other != piece && total + more > room {
                    if store.is_true(network.nodes[arc.to]) {
                        store.make_true(!arc.edge)?;
                    } else if store.is_true(arc.edge) {
                        store.make_true(!network.nodes[arc.to])?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Removes each total that is more than the nodes which allow it could make up. Totals that
    /// the same nodes allow are dealt with together.
    fn limit_totals(&mut self, store: &mut Store<W>) -> Result<(), Conflict> {
        let mut left =
            self.totals.iter().fold(Set::EMPTY, |all, &var| all | store.set(var)) - self.up_to(0);
        while !left.is_empty() {
            let first = left.first();
            let alike = self.totals.iter().map(|&var| store.set(var)).fold(left, |alike, set| {
                if set.contains(first) { alike & set } else { alike - set }
            });
            left -= alike;
            let (network, flood) = (&*self.network, &mut self.floods[1]);
            flood.restart(network.nodes.len());
            for node in 0..network.nodes.len() {
                let allows = |node: usize| store.set(self.totals[node]).meets(alike);
                if flood.has(node) || !allows(node) {
                    continue;
                }
                let members = flood.spread(network, node, |_, arc| {
                    allows(arc.to) && network.is_possible(arc, store)
                });
                let most =
                    members.iter().filter(|&&member| !store.is_false(self.counted[member])).count();
                let too_large = alike - Set::between(0, most as i64 - self.low);
                if !too_large.is_empty() {
                    members
                        .iter()
                        .try_for_each(|&member| store.discard(self.totals[member], too_large))?;
                }
            }
        }
        Ok(())
    }

    /// A piece that needs all it can count counts it, and one that needs more takes its one way out.
    fn force_growth(&mut self, store: &mut Store<W>) -> Result<(), Conflict> {
        let (network, piece) = (&*self.network, &mut self.floods[1]);
        for node in 0..network.nodes.len() {
            let (needed, wanted) = (store.min(self.totals[node]), store.set(self.totals[node]));
            if self.pieces[node].0 != node
                || self.pieces[node].1 >= needed
                || !store.is_true(network.nodes[node])
            {
                continue;
            }
            piece.from(network, node, |_, arc| network.is_sure(arc, store));
            let mut countable = piece.reached.iter().map(|&member| self.counted[member]);
            let most = countable.clone().filter(|&it| !store.is_false(it)).count() as i64;
            let leads_on = |&arc: &super::Arc<W>| {
                network.is_possible(arc, store) && store.set(self.totals[arc.to]).meets(wanted)
            };
            let mut exits = piece.boundary(network).filter(leads_on).peekable();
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
        self.floods[1]
            .from(network, node, |_, arc| network.is_sure(arc, store) && take(arc.to, arc.edge));
        reason.lacks(self.totals[node], Set::ALL - self.up_to(room));
        total > room
    }

    /// Whether a node can reach less than its total needs. If so, adds the cut that shuts it in.
    fn explain_shortage(&mut self, node: usize, store: &Store<W>, reason: &mut Reason<W>) -> bool {
        let (network, flood) = (&*self.network, &mut self.floods[1]);
        let (needed, wanted) = (store.min(self.totals[node]), store.set(self.totals[node]));
        let counts = |node: usize| i64::from(!store.is_false(self.counted[node]));
        let mut most = counts(node);
        flood.from(network, node, |_, arc| {
            let passes = most < needed
                && network.is_possible(arc, store)
                && store.set(self.totals[arc.to]).meets(wanted);
            most += if passes { counts(arc.to) } else { 0 };
            passes
        });
        if most >= needed {
            return false;
        }
        reason.domain_of(self.totals[node], store);
        let uncounted = flood.reached.iter().filter(|&&member| counts(member) == 0);
        uncounted.for_each(|&member| reason.is_false(self.counted[member]));
        for arc in flood.boundary(network) {
            match store.set(self.totals[arc.to]).meets(wanted) {
                true => network.explain_blocked(arc, store, reason),
                false => reason.lacks(self.totals[arc.to], wanted),
            }
        }
        true
    }
}

impl<const W: usize> Propagator<W> for ComponentSizes<W> {
    fn propagate(&mut self, store: &mut Store<W>, _: Strength) -> Result<Status, Conflict> {
        // Each stage waits until the earlier ones, and the quick constraints, have had their say.
        let steps = store.trail.len();
        self.find_pieces(store)?;
        self.limit_growth(store)?;
        if store.trail.len() == steps {
            self.force_growth(store)?;
        }
        if store.trail.len() == steps {
            self.limit_totals(store)?;
        }
        Ok(Status::Active)
    }

    fn explain(&mut self, store: &Store<W>, reason: &mut Reason<W>) -> bool {
        (0..self.totals.len()).any(|node| {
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
