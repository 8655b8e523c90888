//! Boards whose shortest solution has exactly a given length.

use super::distances::{self, DistanceTable};
use super::shuffle::{onward_square, random_walk, rotate_three, uniform};
use crate::engine::Failure;
use crate::grid::{Cell, Size};
use crate::slider::once_map::OnceMap;
use crate::slider::optimal::{self, SearchStats, conflicts};
use crate::slider::scramble::Scramble;
use crate::slider::tables::MAX_SQUARES;
use crate::work::{Context, Random, TimedOut};

/// The published length of the longest shortest solution, when the empty square belongs in a
/// corner.
pub fn longest_solution(size: Size) -> Option<usize> {
    let lengths: &[usize] = match size.rows.min(size.columns) {
        2 => &[6, 21, 36, 55, 80, 108, 140],
        3 => &[31, 53, 84],
        4 => &[80],
        _ => &[],
    };
    lengths.get(size.rows.abs_diff(size.columns)).copied()
}

pub fn refuse_if_too_long(size: Size, blank_home: Cell, length: usize) -> Result<(), Failure> {
    let to_edge = |at: usize, side: usize| at.min(side - 1 - at);
    let to_corner =
        to_edge(blank_home.row(), size.rows) + to_edge(blank_home.column(), size.columns);
    // Tiles are farthest from home on a board that is turned half round.
    let turned = |side: usize, other: usize| side * side / 2 * other;
    let farthest = turned(size.rows, size.columns) + turned(size.columns, size.rows);
    let provable = if size.area() <= MAX_SQUARES { farthest * 3 / 2 } else { farthest };
    match longest_solution(size) {
        Some(longest) if length > longest + to_corner => {
            Err(too_long(size, length, longest + to_corner))
        }
        None if length > provable => Err(Failure::no(format!(
            "no {size} board can be proved to need {length} moves; ask for well under {provable}"
        ))),
        _ => Ok(()),
    }
}

fn too_long(size: Size, length: usize, longest: usize) -> Failure {
    Failure::no(format!("no {size} board needs {length} moves; none needs more than {longest}"))
}

pub fn at_length(
    solved: &Scramble,
    length: usize,
    random: &mut Random,
    context: &Context,
) -> Result<Scramble, Failure> {
    static DISTANCE_TABLES: OnceMap<(Size, Cell), DistanceTable> = OnceMap::new();
    let (size, deadline) = (solved.size(), &context.deadline);
    if size.area() <= distances::MAX_SQUARES {
        let take = || DistanceTable::new(size, solved.blank(), deadline);
        let distances = DISTANCE_TABLES.get_or_make(&(size, solved.blank()), deadline, take)?;
        return match distances.count(length) {
            0 => Err(too_long(size, length, distances.longest())),
            count => Ok(distances.board(length, random.below(count))),
        };
    }
    if longest_solution(size).is_none() {
        match walk_outwards(solved, length, random, context)? {
            Ok(board) => return Ok(board),
            Err(reached) if size.area() > MAX_SQUARES => {
                return Err(Failure::no(format!(
                    "found no {size} board that can be proved to need {length} moves; \
                     the most was {reached}"
                )));
            }
            Err(_) => {}
        }
    }
    Ok(hill_climb(solved, length, random, context)?)
}

/// Looks for moves that each raise the lower bound, which proves their number without a search.
/// If there are none, tells the greatest length that it reached.
fn walk_outwards(
    solved: &Scramble,
    length: usize,
    random: &mut Random,
    context: &Context,
) -> Result<Result<Scramble, usize>, TimedOut> {
    const FAILURES_AT_A_DEAD_END: usize = 6;
    const MAX_TRIES_WITHOUT_A_RECORD: usize = 3_000_000;
    let mut board = solved.clone();
    let mut trail: Vec<Cell> = Vec::new();
    let (mut record, mut tries, mut failures, mut dead_ends) = (0, 0, 0, 0usize);
    while trail.len() < length {
        let blank = board.blank();
        let next = onward_square(&board, trail.last().copied().unwrap_or(blank), random);
        if conflicts::slide(&mut board, next, trail.len()) > trail.len() {
            trail.push(blank);
            failures = 0;
        } else {
            board.swap(blank, next);
            failures += 1;
        }
        if failures == FAILURES_AT_A_DEAD_END {
            // Mostly a step or two back; the longer it is stuck, the more often much farther.
            (failures, dead_ends) = (0, dead_ends + 1);
            for square in
                trail.drain(trail.len().saturating_sub(1 << dead_ends.trailing_zeros())..).rev()
            {
                board.swap(board.blank(), square);
            }
        }
        tries += 1;
        if trail.len() > record {
            (record, tries, dead_ends) = (trail.len(), 0, 0);
        } else if tries > MAX_TRIES_WITHOUT_A_RECORD {
            return Ok(Err(record));
        } else if tries % 4096 == 0 {
            context.check()?;
        }
    }
    Ok(Ok(board))
}

/// Seeks a board that is at least `length` from the goal, and follows its solution to that point.
fn hill_climb(
    solved: &Scramble,
    length: usize,
    random: &mut Random,
    context: &Context,
) -> Result<Scramble, TimedOut> {
    /// Wandering soon reaches the usual distances. Rarer ones need boards that are picked for them.
    const WALKS: usize = 6;
    let (mut best, mut reached) = (solved.clone(), 0);
    for turn in 0.. {
        context.check()?;
        let mut board = best.clone();
        match turn {
            ..WALKS => random_walk(&mut board, 2 * (length - reached), random),
            _ if turn < 2 * WALKS || turn % 64 == 0 => {
                board = distant_board(solved, length, random)
            }
            _ if random.chance(1, 2) => random_walk(&mut board, 1 + random.below(12), random),
            _ => rotate_three(&mut board, random),
        }
        let moves = optimal::shortest(&board, context, &mut SearchStats::default())?;
        if let Some(spare) = moves.len().checked_sub(length) {
            return Ok(board.after(&moves[..spare]));
        }
        // Now and then a step down, to get off a peak that is not high enough.
        if moves.len() >= reached || moves.len() + 2 >= reached && random.chance(1, 16) {
            (best, reached) = (board, moves.len());
        }
    }
    unreachable!("the deadline ends the search")
}

/// A random board, pushed until its lower bound suggests a solution of about `length`.
fn distant_board(solved: &Scramble, length: usize, random: &mut Random) -> Scramble {
    let mut best = uniform(solved, random);
    let mut bound = conflicts::lower_bound(&best);
    for _ in 0..20 * solved.size().area() {
        if bound >= length - length / 6 {
            break;
        }
        let mut board = best.clone();
        rotate_three(&mut board, random);
        let after = conflicts::lower_bound(&board);
        if after >= bound {
            (best, bound) = (board, after);
        }
    }
    best
}
