//! Shortest solutions. IDA* always gives the one that comes first in the order up, down, left,
//! right, so its moves depend on neither the threads nor the tables at hand.

pub mod astar;
mod batch;
pub mod conflicts;
pub mod ida;
pub mod plain;
mod pruner;
#[cfg(feature = "cli")]
mod split;

use super::scramble::Scramble;
use super::tables::TableSet;
use crate::grid::Direction;
use crate::work::{Context, TimedOut};

/// After so many nodes in one process, better tables are likely to repay their building.
const WORTH_BETTER_TABLES: u64 = 10_000_000;

/// What a search has to show, even if it is cut short.
#[derive(Clone, Copy, Debug, Default)]
pub struct SearchStats {
    /// No solution is shorter, and every solution has the same parity.
    pub lower_bound: usize,
    pub nodes: u64,
}

/// The first shortest solution of a solvable board.
pub fn shortest(
    board: &Scramble,
    context: &Context,
    stats: &mut SearchStats,
) -> Result<Vec<Direction>, TimedOut> {
    let moves = shortest_within(board, usize::MAX, context, stats)?;
    Ok(moves.expect("a solvable board has a solution"))
}

/// The same, or `None` if it has more than `longest` moves.
pub fn shortest_within(
    board: &Scramble,
    longest: usize,
    context: &Context,
    stats: &mut SearchStats,
) -> Result<Option<Vec<Direction>>, TimedOut> {
    search(board, longest, WORTH_BETTER_TABLES, context, stats)
}

/// The same for a player, who should never wait for better tables.
pub fn shortest_at_once(
    board: &Scramble,
    longest: usize,
    context: &Context,
) -> Result<Option<Vec<Direction>>, TimedOut> {
    search(board, longest, u64::MAX, context, &mut SearchStats::default())
}

fn search(
    board: &Scramble,
    longest: usize,
    upgrade_after: u64,
    context: &Context,
    stats: &mut SearchStats,
) -> Result<Option<Vec<Direction>>, TimedOut> {
    let Some(mut tables) = TableSet::new(board.size(), board.blank_home(), context) else {
        return plain::shortest(board, longest, u64::MAX, &context.deadline, stats);
    };
    if !tables.is_loaded(context) {
        // An easy board is solved in a fraction of the time that its tables would take.
        let max_nodes = if tables.is_slow_to_load(context) { 2_000_000 } else { 30_000 };
        let moves = plain::shortest(board, longest, max_nodes, &context.deadline, stats)?;
        if moves.is_some() || stats.lower_bound > longest {
            return Ok(moves);
        }
    }
    if let Some(upgrade) = tables.upgrade.take() {
        let estimate = tables.load(context)?;
        let moves = ida::shortest(board, longest, upgrade_after, &estimate, context, stats)?;
        if moves.is_some() || stats.lower_bound > longest {
            return Ok(moves);
        }
        tables = *upgrade;
    }
    ida::shortest(board, longest, u64::MAX, &tables.load(context)?, context, stats)
}
