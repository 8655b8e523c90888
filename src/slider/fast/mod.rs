//! Short solutions at any size: presort the tiles roughly home, finish line by line with a beam,
//! then shorten. All the work is bounded by counts, so the same board always gets the same moves.

mod beam;
pub mod carry;
mod costs;
mod partial;
mod presort;
mod region;
mod search;
mod shorten;
mod storage;

pub use partial::PartialSolution;
pub use region::{Line, Region};

use search::Search;

use super::optimal::{SearchStats, plain};
use super::scramble::Scramble;
use crate::grid::Direction;
use crate::work::{Deadline, TimedOut};

/// How hard to try. It scales the width of every beam.
#[derive(Clone, Copy)]
pub enum Effort {
    /// For an answer that is already overdue.
    Quick = 1,
    Full = 20,
}

/// A board this close to its goal is solved outright.
const EASY_NODES: u64 = 20_000;
/// Up to this many squares, a wide beam does better without presorting.
const PRESORT_ABOVE: usize = 120;
/// So many squares are few enough to solve all at once.
const LAST_SQUARES: usize = 25;
/// The lengths of the segments that are solved again, pass by pass.
const SEGMENTS: [usize; 3] = [80, 56, 36];

/// Moves that solve a solvable board.
pub fn solve(
    board: &Scramble,
    effort: Effort,
    deadline: &Deadline,
    stats: &mut SearchStats,
) -> Result<Vec<Direction>, TimedOut> {
    if let Some(moves) = plain::shortest(board, usize::MAX, EASY_NODES, deadline, stats)? {
        return Ok(moves);
    }
    let region = Region::unsolved(board);
    let mut partial = PartialSolution::new(board);
    if region.size.area() > PRESORT_ABOVE {
        presort::presort(&mut partial, region, deadline)?;
    }
    let mut search = Search { deadline, nodes: &mut stats.nodes };
    finish(&mut partial, region, effort as usize, &mut search)?;

    let mut moves = partial.into_moves();
    let width = (effort as usize * 6_000 / moves.len().max(1))
        .min(whole_width(region, effort as usize) / 4);
    // A narrower beam finds next to nothing.
    if width >= 16 {
        for length in SEGMENTS {
            moves = shorten::shorten(board, moves, length, &mut search, width)?;
        }
    }
    Ok(moves)
}

/// Takes lines off the region until what is left can be solved at once.
fn finish(
    partial: &mut PartialSolution,
    region: Region,
    effort: usize,
    search: &mut Search,
) -> Result<(), TimedOut> {
    let work = partial.board().manhattan() + 3 * region.size.area();
    let width = (effort * 30_000 / work).clamp(effort.div_ceil(3), effort * 40);
    let mut rest = region;
    for line in region.lines(partial.board().blank_home()) {
        if rest.size.area() <= LAST_SQUARES {
            let within = 40 + 4 * partial.board().manhattan();
            if let Some(moves) =
                search.solve_whole(partial.board(), rest, within, whole_width(rest, effort))?
            {
                partial.play(moves);
                return Ok(());
            }
        }
        search.solve_line(partial, line, width)?;
        rest = line.rest();
    }
    let last = partial.board().part(rest.corner, rest.size);
    let turns =
        plain::shortest(&last, usize::MAX, u64::MAX, search.deadline, &mut SearchStats::default())?;
    partial.play(turns.into_iter().flatten());
    Ok(())
}

/// The width for solving a region all at once. Small ones need far less for the same result.
fn whole_width(region: Region, effort: usize) -> usize {
    (effort * region.size.area().min(LAST_SQUARES).pow(3) / 64).max(4)
}
