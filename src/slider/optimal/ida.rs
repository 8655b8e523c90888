//! IDA* over pattern tables: raises the bound until an iteration finds the goal.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::batch::{Iteration, Node};
use super::pruner::Pruner;
use super::{Tally, split};
use crate::grid::{Direction, Size};
use crate::slider::memo::Memo;
use crate::slider::scramble::Scramble;
use crate::slider::tables::{Estimate, MAX_GROUPS, view_distances};
use crate::work::{Context, TimedOut};

/// About how many times larger an iteration is than the one before.
const GROWTH: u64 = 6;
/// A better pruner takes longer to make, so each waits until the process has searched enough nodes.
const PRUNER_EFFORTS: [(u64, usize); 3] =
    [(0, 5_000), (1_000_000, 100_000), (30_000_000, 1_500_000)];

/// A search of so many nodes takes some seconds.
const LONG_SEARCH: u64 = 50_000_000;
const TASK: &str = "moves needed, at least";

static PRUNERS: Memo<(Size, usize), Pruner> = Memo::new();
static SEARCHED: AtomicU64 = AtomicU64::new(0);

/// The first shortest solution, if it has at most `longest` moves. It gives up before an iteration
/// that would take this process past `most_nodes` in all.
pub fn shortest(
    board: &Scramble,
    longest: usize,
    most_nodes: u64,
    estimate: &Estimate,
    context: &Context,
    tally: &mut Tally,
) -> Result<Option<Vec<Direction>>, TimedOut> {
    let moves = match estimate.groups() {
        ..=2 => deepen::<2>(board, longest, most_nodes, estimate, context, tally),
        3 => deepen::<3>(board, longest, most_nodes, estimate, context, tally),
        _ => deepen::<MAX_GROUPS>(board, longest, most_nodes, estimate, context, tally),
    };
    if tally.nodes * GROWTH >= LONG_SEARCH {
        context.progress(TASK, u64::MAX, u64::MAX);
    }
    moves
}

fn deepen<const GROUPS: usize>(
    board: &Scramble,
    longest: usize,
    most_nodes: u64,
    estimate: &Estimate,
    context: &Context,
    tally: &mut Tally,
) -> Result<Option<Vec<Direction>>, TimedOut> {
    let (size, lenses) = (board.size(), &estimate.lenses::<GROUPS>());
    let mut board = board.clone();
    let mut places = estimate.place(&board);
    let [first, second] = view_distances(&places);
    tally.lower_bound = tally.lower_bound.max(first).max(second);

    let mut moves = Vec::new();
    let mut expected = 0;
    while tally.lower_bound <= longest {
        if moves.is_empty() && SEARCHED.load(Ordering::Relaxed) + expected > most_nodes {
            break;
        }
        report(estimate, expected, tally, context);
        let (bound, before) = (tally.lower_bound - moves.len(), tally.nodes);
        let pruner = pruner(size, expected, context)?;
        let iteration = Iteration { lenses, pruner: &pruner, bound };
        let root = Node::root(places, size.index(board.blank()), bound);
        let goal =
            split::first_goal(&iteration, root, expected, &context.deadline, &mut tally.nodes)?;
        SEARCHED.fetch_add(tally.nodes - before, Ordering::Relaxed);
        let Some(goal) = goal else {
            expected = GROWTH * (tally.nodes - before);
            // Every solution has the same parity.
            tally.lower_bound += 2;
            continue;
        };
        // A node remembers only its opening. The rest is found again by a far smaller search.
        let opening: Vec<Direction> = goal.opening().collect();
        board = board.after(&opening);
        moves.extend(opening);
        if moves.len() == tally.lower_bound {
            return Ok(Some(moves));
        }
        (places, expected) = (estimate.place(&board), 0);
    }
    Ok(None)
}

fn report(estimate: &Estimate, expected: u64, tally: &Tally, context: &Context) {
    if expected >= LONG_SEARCH {
        context.progress(TASK, tally.lower_bound as u64, u64::MAX);
    }
    if SEARCHED.load(Ordering::Relaxed) + expected >= 2 * LONG_SEARCH
        && let Some(size) = estimate.larger_tables
    {
        context.advise(&format!("`engine tables build {size}` would make this much faster"));
    }
}

fn pruner(size: Size, expected: u64, context: &Context) -> Result<Arc<Pruner>, TimedOut> {
    let nodes = SEARCHED.load(Ordering::Relaxed) + expected;
    let earned = PRUNER_EFFORTS.iter().filter(|(after, _)| nodes >= *after);
    let effort = earned.map(|&(_, effort)| effort).max().unwrap_or_default();
    context.check()?;
    PRUNERS.get_or_make(&(size, effort), &context.deadline, || Ok(Pruner::new(size, effort)))
}
