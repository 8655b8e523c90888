//! A search for any solution. States are sorted into niches by how far they have come and how
//! cut up the floor is, and the niches take turns, so that one dead end cannot take all the time.
//! The idea is that of Shoham and Schaeffer's FESS (2020).

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::Bound;

use super::bits::{count_common, ones};
use super::ground::Task;
use super::table::Table;
use super::{Explorer, Progress};

type Niche = (u32, u32);

pub struct Greedy {
    table: Table,
    /// Each niche's states by rank, and then the latest first.
    niches: BTreeMap<Niche, BinaryHeap<(Reverse<u32>, u32)>>,
    turn: Niche,
}

impl Greedy {
    pub fn new(task: &Task) -> Self {
        let niches = BTreeMap::from([((0, 0), BinaryHeap::from([(Reverse(0), 0)]))]);
        Self { table: Table::new(&task.start), niches, turn: (0, 0) }
    }

    pub fn bytes(&self) -> usize {
        self.table.bytes() + 8 * self.table.len()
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
        let task = explorer.task;
        let successors = explorer.expand(self.table.state(number as usize));
        for (state, ..) in successors.iter(task.start.len()) {
            let (next, is_new) = self.table.insert(state, number as usize);
            if is_new && task.goal.holds(state) {
                return Progress::Found(self.table.path(next));
            }
            if let Some(rest) = is_new.then(|| explorer.estimate(state)).flatten() {
                let (niche, rank) =
                    match task.classes.iter().all(|it| task.level.rules.conserves(it.kind)) {
                        true => (
                            (
                                count_common(state, &task.goal.forbidden) as u32,
                                explorer.space.areas(state),
                            ),
                            rest,
                        ),
                        false => ((rest, 0), spread(task, state)),
                    };
                self.niches.entry(niche).or_default().push((Reverse(rank), next as u32));
            }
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
