//! Propagators on graphs whose nodes and edges are literals. Each reason is a path of true
//! literals, or a cut of false ones.

mod component_sizes;
mod connected;
mod cycles;
mod lines;
mod reach;
mod suspects;

pub use component_sizes::ComponentSizes;
pub use connected::{Connected, Island};
pub use cycles::Cycles;

use crate::solver::store::{Literal, Reason, Store};

/// An edge joins its ends while it and both of them are true.
pub struct Network<const W: usize> {
    pub nodes: Vec<Literal<W>>,
    pub edges: Vec<(Literal<W>, [u32; 2])>,
    /// Node by node, and where those of each start.
    arcs: Vec<Arc<W>>,
    starts: Vec<usize>,
}

/// An edge, as seen from one of its ends.
#[derive(Clone, Copy)]
pub struct Arc<const W: usize> {
    pub edge: Literal<W>,
    pub to: usize,
}

impl<const W: usize> Network<W> {
    pub fn new(nodes: Vec<Literal<W>>, mut edges: Vec<(Literal<W>, [u32; 2])>) -> Self {
        let can_exist = |end: &u32| nodes[*end as usize] != Literal::FALSE;
        edges.retain(|(edge, ends)| *edge != Literal::FALSE && ends.iter().all(can_exist));
        let mut starts = vec![0; nodes.len() + 1];
        edges.iter().flat_map(|&(_, ends)| ends).for_each(|end| starts[end as usize] += 1);
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        let mut arcs = vec![Arc { edge: Literal::FALSE, to: 0 }; 2 * edges.len()];
        for &(edge, [first, second]) in edges.iter().rev() {
            for (from, to) in [(first as usize, second as usize), (second as usize, first as usize)]
            {
                starts[from] -= 1;
                arcs[starts[from]] = Arc { edge, to };
            }
        }
        Self { nodes, edges, arcs, starts }
    }

    #[inline]
    pub fn arcs(&self, node: usize) -> &[Arc<W>] {
        &self.arcs[self.starts[node]..self.starts[node + 1]]
    }

    pub fn literals(&self) -> impl Iterator<Item = Literal<W>> {
        self.nodes.iter().copied().chain(self.edges.iter().map(|&(edge, _)| edge))
    }

    #[inline]
    fn is_possible(&self, arc: Arc<W>, store: &Store<W>) -> bool {
        !store.is_false(self.nodes[arc.to]) && !store.is_false(arc.edge)
    }

    #[inline]
    fn is_sure(&self, arc: Arc<W>, store: &Store<W>) -> bool {
        store.is_true(self.nodes[arc.to]) && store.is_true(arc.edge)
    }

    /// Adds why an arc that is not possible is not.
    fn explain_blocked(&self, arc: Arc<W>, store: &Store<W>, reason: &mut Reason<W>) {
        reason.is_false(if store.is_false(self.nodes[arc.to]) {
            self.nodes[arc.to]
        } else {
            arc.edge
        });
    }
}

/// A breadth-first walk, with buffers that need no clearing between walks.
#[derive(Default)]
struct Flood {
    /// The nodes reached since the last restart, in order.
    reached: Vec<usize>,
    /// For each node, the last walk that reached it.
    visits: Vec<u64>,
    walk: u64,
}

impl Flood {
    fn restart(&mut self, nodes: usize) {
        self.reached.clear();
        self.visits.resize(nodes, 0);
        self.walk += 1;
    }

    #[inline]
    fn has(&self, node: usize) -> bool {
        self.visits[node] == self.walk
    }

    #[inline]
    fn add(&mut self, node: usize) {
        self.visits[node] = self.walk;
        self.reached.push(node);
    }

    #[inline]
    fn add_if_new(&mut self, node: usize) {
        if !self.has(node) {
            self.add(node);
        }
    }

    /// Adds all that `start` reaches by the arcs that pass, and gives just those nodes. `passes`
    /// is told where each arc comes from, and is asked only of arcs to new nodes.
    #[inline]
    fn spread<const W: usize>(
        &mut self,
        network: &Network<W>,
        start: usize,
        mut passes: impl FnMut(usize, Arc<W>) -> bool,
    ) -> &[usize] {
        let first = self.reached.len();
        self.add(start);
        let mut done = first;
        while let Some(&node) = self.reached.get(done) {
            done += 1;
            for &arc in network.arcs(node) {
                if !self.has(arc.to) && passes(node, arc) {
                    self.add(arc.to);
                }
            }
        }
        &self.reached[first..]
    }

    /// The same, from nothing.
    #[inline]
    fn from<const W: usize>(
        &mut self,
        network: &Network<W>,
        start: usize,
        passes: impl FnMut(usize, Arc<W>) -> bool,
    ) -> &[usize] {
        self.restart(network.nodes.len());
        self.spread(network, start, passes)
    }

    /// The arcs that lead out of all that has been reached.
    fn boundary<const W: usize>(&self, network: &Network<W>) -> impl Iterator<Item = Arc<W>> {
        self.reached
            .iter()
            .flat_map(|&node| network.arcs(node))
            .copied()
            .filter(|arc| !self.has(arc.to))
    }
}

/// The only way out of a component that has to grow, or as much of it as all the ways share.
fn common_exit<const W: usize>(mut exits: impl Iterator<Item = Arc<W>>) -> Option<Arc<W>> {
    let first = exits.next()?;
    exits.try_fold(first, |common, exit| {
        (exit.to == common.to).then_some(Arc { edge: Literal::TRUE, ..common })
    })
}
