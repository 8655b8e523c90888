//! The nodes worth a look: those at or beside a change since a propagator last had nothing to do.

use smallvec::SmallVec;

use super::{Flood, Network};
use crate::model::Var;
use crate::solver::store::Store;

pub struct Suspects {
    /// Where the store's memory has one more than the steps of the trail that are cleared of
    /// suspicion, or 0 before any are.
    cleared: usize,
    /// For each variable, the nodes that it tells of.
    nodes_of: Vec<SmallVec<[u32; 4]>>,
    found: Flood,
}

impl Suspects {
    /// `ties` has each variable that matters, with each node that it tells of.
    pub fn new<const W: usize>(
        ties: impl Iterator<Item = (Var, u32)>,
        store: &mut Store<W>,
    ) -> Self {
        let mut nodes_of = vec![SmallVec::new(); store.sets().len()];
        ties.for_each(|(var, node)| nodes_of[var.index()].push(node));
        Self { cleared: store.remember(&[0]), nodes_of, found: Flood::default() }
    }

    pub fn gather<const W: usize>(&mut self, network: &Network<W>, store: &Store<W>) {
        if let Some(cleared) = store.memory()[self.cleared].checked_sub(1) {
            self.gather_near(store.trail[cleared as usize..].iter().map(|it| it.var), network);
            // What a run finds must not depend on the order in which the changes came.
            self.found.reached.sort_unstable();
        } else {
            self.found.restart(network.nodes.len());
            (0..network.nodes.len()).for_each(|node| self.found.add(node));
        }
    }

    /// The nodes that these variables tell of, and then their neighbours.
    pub fn gather_near<const W: usize>(
        &mut self,
        vars: impl Iterator<Item = Var>,
        network: &Network<W>,
    ) {
        let found = &mut self.found;
        found.restart(network.nodes.len());
        let nodes = vars.filter_map(|var| self.nodes_of.get(var.index())).flatten();
        nodes.for_each(|&node| found.add_if_new(node as usize));
        for at in 0..found.reached.len() {
            network.arcs(found.reached[at]).iter().for_each(|arc| found.add_if_new(arc.to));
        }
    }

    /// Those that were last gathered.
    pub fn nodes(&self) -> &[usize] {
        &self.found.reached
    }

    /// For when nothing follows from the domains as they stand.
    pub fn clear<const W: usize>(&self, store: &mut Store<W>) {
        store.overwrite(self.cleared, store.trail.len() as u64 + 1);
    }
}
