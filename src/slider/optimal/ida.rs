//! IDA* over pattern tables, which raises a bound until a depth-first search within it finds the
//! goal: Korf, "Depth-first iterative-deepening: an optimal admissible tree search", 1985.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::SearchStats;
use super::batch::{Iteration, Node};
use super::pruner::FsmPruner;
use crate::grid::{Direction, Size};
use crate::slider::once_map::OnceMap;
use crate::slider::scramble::Scramble;
use crate::slider::tables::{AdditivePdb, MAX_GROUPS, partition_distances};
use crate::work::{Context, TimedOut};

/// About how many times larger an iteration is than the one before.
const GROWTH: u64 = 6;
/// A better pruner takes longer to make, so each waits until the process has searched enough nodes.
const PRUNER_EFFORTS: [(u64, usize); 3] =
    [(0, 5_000), (1_000_000, 100_000), (30_000_000, 1_500_000)];

/// A search of so many nodes takes some seconds.
const LONG_SEARCH: u64 = 50_000_000;
const TASK: &str = "moves needed, at least";

static PRUNERS: OnceMap<(Size, usize), FsmPruner> = OnceMap::new();
static SEARCHED: AtomicU64 = AtomicU64::new(0);

/// The first shortest solution, if it has at most `longest` moves. It gives up before an iteration
/// that would take this process past `max_nodes` in all.
pub fn shortest(
    board: &Scramble,
    longest: usize,
    max_nodes: u64,
    estimate: &AdditivePdb,
    context: &Context,
    stats: &mut SearchStats,
) -> Result<Option<Vec<Direction>>, TimedOut> {
    let moves = match estimate.groups() {
        ..=2 => deepen::<2>(board, longest, max_nodes, estimate, context, stats),
        3 => deepen::<3>(board, longest, max_nodes, estimate, context, stats),
        _ => deepen::<MAX_GROUPS>(board, longest, max_nodes, estimate, context, stats),
    };
    if stats.nodes * GROWTH >= LONG_SEARCH {
        context.progress(TASK, u64::MAX, u64::MAX);
    }
    moves
}

fn deepen<const GROUPS: usize>(
    board: &Scramble,
    longest: usize,
    max_nodes: u64,
    estimate: &AdditivePdb,
    context: &Context,
    stats: &mut SearchStats,
) -> Result<Option<Vec<Direction>>, TimedOut> {
    let (size, pdb) = (board.size(), &estimate.pdb::<GROUPS>());
    let mut board = board.clone();
    let mut places = estimate.place(&board);
    let [first, second] = partition_distances(&places);
    stats.lower_bound = stats.lower_bound.max(first).max(second);

    let mut moves = Vec::new();
    let mut expected = 0;
    while stats.lower_bound <= longest {
        if moves.is_empty() && SEARCHED.load(Ordering::Relaxed) + expected > max_nodes {
            break;
        }
        report(estimate, expected, stats, context);
        let (bound, before) = (stats.lower_bound - moves.len(), stats.nodes);
        let pruner = pruner(size, expected, context)?;
        let iteration = Iteration { pdb, pruner: &pruner, bound };
        let root = Node::root(places, size.index(board.blank()), bound);
        #[cfg(feature = "cli")]
        let goal = super::split::first_goal(
            &iteration,
            root,
            expected,
            &context.deadline,
            &mut stats.nodes,
        )?;
        #[cfg(not(feature = "cli"))]
        let goal = iteration.first_goal(root, &context.deadline, &mut stats.nodes)?;
        SEARCHED.fetch_add(stats.nodes - before, Ordering::Relaxed);
        let Some(goal) = goal else {
            expected = GROWTH * (stats.nodes - before);
            // Every solution has the same parity.
            stats.lower_bound += 2;
            continue;
        };
        // A node remembers only its first moves. The rest is found again by a far smaller search.
        let prefix: Vec<Direction> = goal.prefix().collect();
        board = board.after(&prefix);
        moves.extend(prefix);
        if moves.len() == stats.lower_bound {
            return Ok(Some(moves));
        }
        (places, expected) = (estimate.place(&board), 0);
    }
    Ok(None)
}

fn report(estimate: &AdditivePdb, expected: u64, stats: &SearchStats, context: &Context) {
    if expected >= LONG_SEARCH {
        context.progress(TASK, stats.lower_bound as u64, u64::MAX);
    }
    if SEARCHED.load(Ordering::Relaxed) + expected >= 2 * LONG_SEARCH
        && let Some(size) = estimate.larger_tables
    {
        context.advise(&format!("`engine tables build {size}` would make this much faster"));
    }
}

fn pruner(size: Size, expected: u64, context: &Context) -> Result<Arc<FsmPruner>, TimedOut> {
    let nodes = SEARCHED.load(Ordering::Relaxed) + expected;
    let earned = PRUNER_EFFORTS.iter().filter(|(after, _)| nodes >= *after);
    let effort = earned.map(|&(_, effort)| effort).max().unwrap_or_default();
    context.check()?;
    PRUNERS.get_or_make(&(size, effort), &context.deadline, || Ok(FsmPruner::new(size, effort)))
}
