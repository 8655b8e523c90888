//! One iteration of IDA* over pattern tables, many nodes at a time.
//!
//! Taking a batch off the stack lets the table reads of all its children overlap, and lets each
//! pass over them run without a branch that depends on the data. The stack is kept sorted by
//! moves, first solution on top, so the answer does not depend on the batch size or the tables.

use super::pruner::{FsmPruner, State};
use crate::grid::Direction;
use crate::slider::machine;
use crate::slider::tables::{PdbLookup, Placements, Probe, partition_distances};
use crate::work::{Deadline, TimedOut};

const BATCH: usize = 64;
/// The most children of a batch. A byte numbers them all, which spares bounds checks.
const CHILDREN: usize = 4 * BATCH;
/// How many of its first moves a node remembers.
const PREFIX_MOVES: usize = 32;

#[derive(Clone, Copy)]
pub struct Node<const GROUPS: usize> {
    places: Placements<GROUPS>,
    prefix: u64,
    state: State,
    depth: u16,
    /// In each partition, how many more moves may lead away from the goal without passing the
    /// bound.
    slack: [u8; 2],
}

impl<const GROUPS: usize> Node<GROUPS> {
    pub fn root(places: Placements<GROUPS>, blank: usize, bound: usize) -> Self {
        let slack = partition_distances(&places).map(|distance| ((bound - distance) / 2) as u8);
        Self { places, prefix: 0, state: State::start(blank), depth: 0, slack }
    }

    /// The moves that lead here, or as many of the first as it remembers.
    pub fn prefix(&self) -> impl Iterator<Item = Direction> + use<GROUPS> {
        let prefix = self.prefix;
        let known = usize::from(self.depth).min(PREFIX_MOVES);
        (0..known).map(move |turn| Direction::ALL[(prefix >> (2 * turn)) as usize % 4])
    }

    pub fn depth(&self) -> usize {
        self.depth.into()
    }

    /// The partition with less slack. It is the likelier to cut a child off, which spares the
    /// other's look-up.
    #[inline(always)]
    fn tighter_partition(&self) -> usize {
        usize::from(self.slack[1] < self.slack[0])
    }
}

/// A child that is not yet known to be within the bound.
#[derive(Clone, Copy, Default)]
struct Child {
    state: State,
    parent: u8,
    way: u8,
    /// Its slack in the tighter partition of its parent, and in the other.
    slack: [u8; 2],
}

/// What stays the same throughout an iteration.
pub struct Iteration<'a, const GROUPS: usize> {
    pub pdb: &'a PdbLookup<'a, GROUPS>,
    pub pruner: &'a FsmPruner,
    pub bound: usize,
}

impl<const GROUPS: usize> Iteration<'_, GROUPS> {
    /// The first goal within the bound, sought on the calling thread.
    pub fn first_goal(
        &self,
        root: Node<GROUPS>,
        deadline: &Deadline,
        nodes: &mut u64,
    ) -> Result<Option<Node<GROUPS>>, TimedOut> {
        let mut searcher = Searcher::new(self);
        let goal = searcher.first_goal(vec![root], || deadline.check());
        *nodes += searcher.nodes;
        goal
    }
}

/// One thread's share of an iteration.
pub struct Searcher<'a, const GROUPS: usize> {
    iteration: &'a Iteration<'a, GROUPS>,
    children: [Child; CHILDREN],
    /// For each child, the look-up in the tighter partition and that in the other.
    probes: [[Probe; CHILDREN]; 2],
    /// The children that no partition has cut off so far.
    survivors: [u8; CHILDREN],
    pub nodes: u64,
}

impl<'a, const GROUPS: usize> Searcher<'a, GROUPS> {
    pub fn new(iteration: &'a Iteration<'a, GROUPS>) -> Self {
        Self {
            iteration,
            children: [Child::default(); CHILDREN],
            probes: [[Probe::default(); CHILDREN]; 2],
            survivors: [0; CHILDREN],
            nodes: 0,
        }
    }

    /// The first goal below the nodes on `stack`. Now and then it asks whether to `go_on`.
    pub fn first_goal<Stop>(
        &mut self,
        mut stack: Vec<Node<GROUPS>>,
        mut go_on: impl FnMut() -> Result<(), Stop>,
    ) -> Result<Option<Node<GROUPS>>, Stop> {
        let mut goal = None;
        let mut batch = Vec::with_capacity(BATCH);
        let mut batches = 0u32;
        while !stack.is_empty() {
            let start = stack.len().saturating_sub(BATCH);
            // Only the goal is within the bound at full depth. All under it comes later in order.
            if let Some(found) =
                stack[start..].iter().rposition(|it| it.depth() == self.iteration.bound)
            {
                goal = stack.drain(..=start + found).next_back();
                continue;
            }
            batch.clear();
            batch.extend_from_slice(&stack[start..]);
            stack.truncate(start);
            self.expand(&batch, &mut stack);
            batches = batches.wrapping_add(1);
            if batches.is_multiple_of(128) {
                go_on()?;
            }
        }
        Ok(goal)
    }

    /// The children of a whole level, in the same order.
    #[cfg(feature = "cli")]
    pub fn next_level(&mut self, level: &[Node<GROUPS>]) -> Vec<Node<GROUPS>> {
        let mut next = Vec::with_capacity(2 * level.len());
        level.chunks(BATCH).for_each(|batch| self.expand(batch, &mut next));
        next
    }

    fn expand(&mut self, batch: &[Node<GROUPS>], stack: &mut Vec<Node<GROUPS>>) {
        machine::accelerated(
            #[inline(always)]
            || {
                let count = self.list_children(batch);
                self.nodes += count as u64;
                let count = self.cut_off::<0>(batch, count);
                let count = self.cut_off::<1>(batch, count);
                self.push_survivors(batch, count, stack);
            },
        );
    }

    #[inline(always)]
    fn list_children(&mut self, batch: &[Node<GROUPS>]) -> usize {
        let mut count = 0;
        for (parent, node) in batch.iter().enumerate() {
            let states = self.iteration.pruner.next(node.state);
            let slack = [node.slack[0].min(node.slack[1]), node.slack[0].max(node.slack[1])];
            for way in (0..4).rev() {
                let state = states[way];
                self.children[count % CHILDREN] =
                    Child { state, parent: parent as u8, way: way as u8, slack };
                count += usize::from(state != State::REJECTED);
            }
        }
        self.survivors = std::array::from_fn(|child| child as u8);
        count
    }

    /// Looks the surviving children up in the tighter partition (`PASS` 0) or the other, and counts
    /// those left.
    #[inline(always)]
    fn cut_off<const PASS: usize>(&mut self, batch: &[Node<GROUPS>], count: usize) -> usize {
        let (pdb, probes) = (self.iteration.pdb, &mut self.probes[PASS]);
        for &child in &self.survivors[..count] {
            let Child { state, parent, .. } = self.children[usize::from(child)];
            let parent = &batch[usize::from(parent)];
            let partition = parent.tighter_partition() ^ PASS;
            probes[usize::from(child)] =
                pdb.slide(&parent.places, partition, state.blank(), parent.state.blank());
        }
        for &child in &self.survivors[..count] {
            pdb.locate(&mut probes[usize::from(child)]);
        }
        let mut kept = 0;
        for turn in 0..count {
            let child = self.survivors[turn % CHILDREN];
            let slack = &mut self.children[usize::from(child)].slack[PASS];
            let is_over;
            (*slack, is_over) =
                slack.overflowing_sub(pdb.read(&mut probes[usize::from(child)]).into());
            self.survivors[kept % CHILDREN] = child;
            kept += usize::from(!is_over);
        }
        kept
    }

    #[inline(always)]
    fn push_survivors(&self, batch: &[Node<GROUPS>], count: usize, stack: &mut Vec<Node<GROUPS>>) {
        let survivors = self.survivors[..count].iter().map(|&child| usize::from(child));
        let top = stack.len();
        stack
            .extend(survivors.clone().map(|child| batch[usize::from(self.children[child].parent)]));
        for (node, child) in stack[top..].iter_mut().zip(survivors) {
            let Child { state, way, slack, .. } = self.children[child];
            self.iteration.pruner.prefetch(state);
            self.probes.iter().for_each(|probes| probes[child].apply(&mut node.places));
            let tighter = node.tighter_partition();
            [node.slack[tighter], node.slack[tighter ^ 1]] = slack;
            node.prefix |= u64::from(way).unbounded_shl(2 * u32::from(node.depth));
            (node.state, node.depth) = (state, node.depth + 1);
        }
    }
}
