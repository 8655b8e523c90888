//! A search for any solution. States are sorted into niches by how far they have come and how
//! cut up the floor is, and the niches take turns, so that one dead end cannot take all the time.
//! The idea is that of Shoham and Schaeffer's FESS (2020).

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::Bound;

use super::bits::ones;
use super::ground::Task;
use super::space::{Edge, Features};
use super::table::Table;
use super::{Explorer, Progress};

/// A turn to another piece weighs as much as this many moves still to go.
const SWITCH_WEIGHT: u32 = 8;

#[derive(Clone, Copy, Default)]
struct Node {
    /// How often the way here has turned from one piece to another.
    switches: u32,
    /// The fact of the piece that moved last.
    arrival: u32,
}

pub struct Greedy {
    table: Table,
    nodes: Vec<Node>,
    /// Each niche's states by rank, and then the latest first.
    niches: BTreeMap<Features, BinaryHeap<(Reverse<u32>, u32)>>,
    turn: Features,
}

impl Greedy {
    pub fn new(task: &Task) -> Self {
        let niches = BTreeMap::from([(Features::default(), BinaryHeap::from([(Reverse(0), 0)]))]);
        Self {
            table: Table::new(&task.start),
            nodes: vec![Node::default()],
            niches,
            turn: Features::default(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.table.bytes() + 16 * self.table.len()
    }

    /// Expands one state.
    pub fn advance(&mut self, explorer: &mut Explorer) -> Progress {
        let later = self.niches.range((Bound::Excluded(self.turn), Bound::Unbounded)).next();
        let Some((&turn, _)) = later.or(self.niches.first_key_value()) else {
            return Progress::Exhausted;
        };
        self.turn = turn;
        let Some((_, number)) = self.niches.get_mut(&turn).and_then(BinaryHeap::pop) else {
            self.niches.remove(&turn);
            return Progress::Searching;
        };
        let (task, parent) = (explorer.task, self.nodes[number as usize]);
        let is_conserved = task.classes.iter().all(|it| task.level.rules.conserves(it.kind));
        let successors = explorer.expand(self.table.state(number as usize));
        for (state, edge, _) in successors.iter(task.start.len()) {
            let (next, true) = self.table.insert(state, number as usize) else { continue };
            if task.goal.holds(state) {
                return Progress::Found(self.table.path(next));
            }
            let (from, arrival) = match edge {
                Edge::Slide { from, to } => (from, to),
                Edge::Action { first, .. } => task.actions[first as usize]
                    .moved
                    .last()
                    .map_or((0, 0), |&(from, to)| (from as u32, to as u32)),
            };
            let mut node =
                Node { switches: parent.switches + u32::from(from != parent.arrival), arrival };
            if let Some(rest) = explorer.estimate(state) {
                let (niche, rank) = if is_conserved {
                    let features = explorer.space.features(state);
                    // A turn that gets somewhere is not held against a state.
                    if features.placed > turn.placed {
                        node.switches = parent.switches.saturating_sub(1);
                    } else if features.areas < turn.areas {
                        node.switches = parent.switches;
                    }
                    (features, rest + SWITCH_WEIGHT * node.switches)
                } else {
                    (Features { placed: rest, areas: 0 }, spread(task, state))
                };
                self.niches.entry(niche).or_default().push((Reverse(rank), next as u32));
            }
            self.nodes.push(node);
        }
        explorer.recycle(successors);
        Progress::Searching
    }
}

/// How far the pieces are from each other and from where one must end. Pieces that take each other
/// off the board have to stay together.
fn spread(task: &Task, state: &[u64]) -> u32 {
    let (mut count, mut sums, mut squares) = (0, [0, 0], 0);
    for cell in ones(state).chain(ones(&task.goal.required)).map(|fact| task.facts[fact].cell) {
        let [row, column] = [cell.row() as u64, cell.column() as u64];
        (count, sums) = (count + 1, [sums[0] + row, sums[1] + column]);
        squares += row * row + column * column;
    }
    (count * squares - sums[0] * sums[0] - sums[1] * sums[1]).try_into().unwrap_or(u32::MAX)
}
