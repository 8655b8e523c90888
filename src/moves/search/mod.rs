//! One search for every genre, over packed states.
//!
//! A* looks for a shortest solution. If that takes long, a greedy search takes turns with it until
//! there is some solution to fall back on. All budgets are counts of positions.

mod astar;
mod bits;
mod bounds;
mod corrals;
mod greedy;
mod ground;
mod matching;
mod packing;
mod parity;
mod space;
mod survey;
mod table;

pub use survey::Survey;

use self::astar::AStar;
use self::bounds::Bounds;
use self::greedy::Greedy;
use self::ground::Task;
use self::parity::Sums;
use self::space::{Edge, Space, Successors, space_of};
use super::level::{Layout, Level};
use crate::engine::Move;
use crate::work::Deadline;

/// What the states of both searches may take together.
pub const MAX_BYTES: usize = 1 << 30;

/// How many positions A* may expand. It gets at least `alone` before the greedy search starts, and
/// `in_all` once that has a solution.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    pub alone: u64,
    pub in_all: u64,
    pub max_bytes: usize,
}

impl Effort {
    pub const SHORTEST: Self = Self { alone: u64::MAX, in_all: u64::MAX, max_bytes: MAX_BYTES };
    pub const USUAL: Self = Self { alone: 30_000, in_all: 2_000_000, max_bytes: MAX_BYTES };
    /// For a player who waits.
    pub const BRIEF: Self = Self { alone: 30_000, in_all: 100_000, max_bytes: MAX_BYTES };
    /// For a generator, which can do without an answer.
    pub const SMALL: Self = Self { alone: 200, in_all: 200_000, max_bytes: 32 << 20 };
    pub const ANY: Self = Self { alone: 0, in_all: 0, max_bytes: MAX_BYTES };
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Solved(Vec<Move>),
    Unsolvable,
    TimedOut,
    OutOfMemory,
}

#[derive(Clone, Debug)]
pub struct Searched {
    pub outcome: Outcome,
    /// No solution is shorter.
    pub lower_bound: usize,
    pub nodes: u64,
}

enum Progress {
    Searching,
    /// The states from the start to a win.
    Found(Vec<Vec<u64>>),
    Exhausted,
}

/// With `counts_steps`, every step of a piece has a cost of one.
pub fn search(
    level: &Level,
    layout: &Layout,
    counts_steps: bool,
    effort: Effort,
    deadline: &Deadline,
) -> Searched {
    let at_once = |outcome, lower_bound| Searched { outcome, lower_bound, nodes: 0 };
    let Some(task) = Task::new(level, layout, counts_steps) else {
        return at_once(Outcome::Unsolvable, 0);
    };
    if task.goal.holds(&task.start) {
        return at_once(Outcome::Solved(Vec::new()), 0);
    }
    match Sums::new(&task) {
        Some(sums) if sums.particular.is_none() => return at_once(Outcome::Unsolvable, 0),
        Some(sums) if level.rules.patterns.is_empty() => {
            if let Some((presses, is_exact)) = sums.smallest() {
                let moves = presses.iter().map(|&action| task.move_of(action, action)).collect();
                return at_once(Outcome::Solved(moves), if is_exact { presses.len() } else { 1 });
            }
        }
        _ => {}
    }
    let (space, bounds) = (space_of(&task), Bounds::new(&task));
    let mut explorer =
        Explorer { task: &task, space, bounds, spare: Successors::default(), nodes: 0 };
    let (outcome, lower_bound) = explorer.run(layout, effort, deadline);
    Searched { outcome, lower_bound, nodes: explorer.nodes }
}

/// What the two searches share.
struct Explorer<'a> {
    task: &'a Task<'a>,
    space: Box<dyn Space>,
    bounds: Bounds,
    spare: Successors,
    nodes: u64,
}

impl Explorer<'_> {
    fn run(&mut self, layout: &Layout, effort: Effort, deadline: &Deadline) -> (Outcome, usize) {
        /// While there is no solution, the greedy search has this many turns for each of A*'s.
        const GREEDY_SHARE: u64 = 4;
        let (mut astar, mut greedy) = (Some(AStar::new(self)), Some(Greedy::new(self.task)));
        let (mut fallback, mut expanded) = (None::<(Vec<Move>, usize)>, 0);
        let mut bound = astar.as_ref().map_or(0, |it| it.bound);
        for turn in 0u64.. {
            let is_enough =
                fallback.as_ref().is_some_and(|it| it.1 <= bound || expanded >= effort.in_all);
            if is_enough || turn % 16 == 0 && deadline.check().is_err() {
                break;
            }
            if astar.as_ref().map_or(0, AStar::bytes) + greedy.as_ref().map_or(0, Greedy::bytes)
                > effort.max_bytes
            {
                // The greedy search may still succeed in the room that A* leaves.
                if astar.take().is_none() || greedy.is_none() || expanded < effort.alone {
                    return (
                        fallback.map_or(Outcome::OutOfMemory, |it| Outcome::Solved(it.0)),
                        bound,
                    );
                }
            }
            let is_greedys = expanded >= effort.alone
                && (turn % (GREEDY_SHARE + 1) > 0 || expanded >= effort.in_all);
            let progress = match (&mut astar, &mut greedy) {
                (Some(astar), greedy) if greedy.is_none() || !is_greedys => {
                    let progress = astar.advance(self);
                    (expanded, bound) = (expanded + 1, astar.bound);
                    progress
                }
                (_, Some(greedy)) => greedy.advance(self),
                _ => break,
            };
            match progress {
                Progress::Searching => {}
                Progress::Exhausted => return (Outcome::Unsolvable, 0),
                Progress::Found(path) => {
                    (fallback, greedy) = (Some(self.moves(layout, &path)), None)
                }
            }
        }
        (fallback.map_or(Outcome::TimedOut, |it| Outcome::Solved(it.0)), bound)
    }

    fn estimate(&mut self, state: &[u64]) -> Option<u32> {
        if self.task.goal.holds(state) { Some(0) } else { self.bounds.estimate(state) }
    }

    /// Give the list back to [`Self::recycle`], to save allocating the next.
    fn expand(&mut self, state: &[u64]) -> Successors {
        let mut successors = std::mem::take(&mut self.spare);
        self.space.expand(state, &mut successors);
        self.nodes += 1;
        successors
    }

    fn recycle(&mut self, successors: Successors) {
        self.spare = successors;
    }

    /// The moves along a path of states, with the walks between them, and their cost.
    fn moves(&mut self, layout: &Layout, path: &[Vec<u64>]) -> (Vec<Move>, usize) {
        let (task, mut layout) = (self.task, layout.clone());
        let (mut moves, mut total) = (Vec::new(), 0);
        for pair in path.windows(2) {
            self.space.expand(&pair[0], &mut self.spare);
            let edges = self.spare.iter(pair[0].len()).filter(|it| it.0 == pair[1]);
            let (_, edge, cost) =
                edges.min_by_key(|it| it.2).expect("a state follows from its parent");
            let done = moves.len();
            match edge {
                Edge::Slide { from, to } => moves.push(Move::Shift(
                    task.facts[from as usize].cell,
                    task.facts[to as usize].cell,
                )),
                Edge::Action { first, last } => {
                    let walk = task.walker.and_then(|_| {
                        task.level.walk(&layout, task.actions[first as usize].cells.0)
                    });
                    moves.extend(walk.into_iter().flatten().map(Move::Slide));
                    moves.push(task.move_of(first as usize, last as usize));
                }
            }
            for &step in moves[done..].iter().filter(|_| task.walker.is_some()) {
                task.level.play(&mut layout, step);
            }
            total += cost as usize;
        }
        (moves, total)
    }
}
