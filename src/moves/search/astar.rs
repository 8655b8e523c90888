//! A* (Hart, Nilsson and Raphael, 1968) with a stack for each total. Where the rules give no bound,
//! it is breadth-first search.

use super::table::Table;
use super::{Explorer, Progress};

const DEAD: u32 = u32::MAX;

pub struct AStar {
    table: Table,
    /// For each state, its cost so far and the bound on the rest.
    costs: Vec<(u32, u32)>,
    open: Vec<Vec<u32>>,
    /// No solution is shorter.
    pub bound: usize,
}

impl AStar {
    pub fn new(explorer: &mut Explorer) -> Self {
        let start = &explorer.task.start;
        let rest = explorer.estimate(start);
        let mut search = Self {
            table: Table::new(start),
            costs: vec![(0, rest.unwrap_or(DEAD))],
            open: Vec::new(),
            bound: rest.unwrap_or(0) as usize,
        };
        search.push(0);
        search
    }

    pub fn bytes(&self) -> usize {
        self.table.bytes() + 12 * self.costs.len()
    }

    fn push(&mut self, number: usize) {
        let (so_far, rest) = self.costs[number];
        if rest != DEAD {
            let total = (so_far + rest) as usize;
            debug_assert!(total >= self.bound, "a bound is inconsistent");
            if total >= self.open.len() {
                self.open.resize(total + 1, Vec::new());
            }
            self.open[total].push(number as u32);
        }
    }

    /// Expands one state.
    pub fn advance(&mut self, explorer: &mut Explorer) -> Progress {
        let (number, so_far) = loop {
            let Some(stack) = self.open.get_mut(self.bound) else { return Progress::Exhausted };
            let Some(number) = stack.pop() else {
                *stack = Vec::new();
                self.bound += 1;
                continue;
            };
            // The bounds are consistent, so a lower total means that it was reached again and done.
            let (so_far, rest) = self.costs[number as usize];
            if (so_far + rest) as usize == self.bound {
                break (number as usize, so_far);
            }
        };
        if self.costs[number].1 == 0 && explorer.task.goal.holds(self.table.state(number)) {
            return Progress::Found(self.table.path(number));
        }
        let successors = explorer.expand(self.table.state(number));
        for (state, _, cost) in successors.iter(explorer.task.start.len()) {
            let (next, is_new) = self.table.insert(state, number);
            if is_new {
                self.costs.push((so_far + cost, explorer.estimate(state).unwrap_or(DEAD)));
                self.push(next);
            } else if so_far + cost < self.costs[next].0 {
                (self.costs[next].0, self.table.parents[next]) = (so_far + cost, number as u32);
                self.push(next);
            }
        }
        explorer.recycle(successors);
        Progress::Searching
    }
}
