//! IDA* without tables. It needs no preparation, and takes a board of any size.

use super::{SearchStats, conflicts};
use crate::grid::{Cell, Direction};
use crate::slider::scramble::Scramble;
use crate::work::{Deadline, TimedOut};

/// The first shortest solution, if it has at most `longest` moves and `max_nodes` are enough.
pub fn shortest(
    board: &Scramble,
    longest: usize,
    max_nodes: u64,
    deadline: &Deadline,
    stats: &mut SearchStats,
) -> Result<Option<Vec<Direction>>, TimedOut> {
    let estimate = conflicts::lower_bound(board);
    stats.lower_bound = stats.lower_bound.max(estimate);
    let last_node = stats.nodes.saturating_add(max_nodes);
    let mut board = board.clone();
    while stats.lower_bound <= longest {
        // An explicit stack, since a solution on a large board can be too deep for recursion.
        let mut path = vec![StackFrame { blank: board.blank(), estimate, tried: 0 }];
        while let Some(&StackFrame { blank, estimate, tried }) = path.last() {
            let depth = path.len() - 1;
            if estimate == 0 {
                return Ok(Some(
                    path[..depth].iter().map(|it| Direction::ALL[it.tried - 1]).collect(),
                ));
            }
            let came_from = depth.checked_sub(1).map(|before| path[before].blank);
            let Some(&way) = Direction::ALL.get(tried) else {
                path.pop();
                board.swap(blank, came_from.unwrap_or(blank));
                continue;
            };
            path[depth].tried += 1;
            let next = board.size().step(blank, way).filter(|&next| Some(next) != came_from);
            let Some(next) = next else { continue };

            stats.nodes += 1;
            if stats.nodes > last_node {
                return Ok(None);
            } else if stats.nodes.is_multiple_of(4096) {
                deadline.check()?;
            }
            let estimate = conflicts::slide(&mut board, next, estimate);
            if depth + 1 + estimate <= stats.lower_bound {
                path.push(StackFrame { blank: next, estimate, tried: 0 });
            } else {
                board.swap(next, blank);
            }
        }
        stats.lower_bound += 2;
    }
    Ok(None)
}

#[derive(Clone, Copy)]
struct StackFrame {
    blank: Cell,
    estimate: usize,
    /// How many of the four directions have been taken from here.
    tried: usize,
}
