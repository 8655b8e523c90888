//! Shortens a solution by solving segments of it again, each as a small puzzle of its own.

use std::collections::VecDeque;

use super::region::Region;
use super::search::Search;
use crate::grid::{Cell, Direction, Size};
use crate::slider::optimal::conflicts;
use crate::slider::scramble::Scramble;
use crate::work::TimedOut;

/// Goes through `moves` in segments of `length` that overlap by half.
pub fn shorten(
    board: &Scramble,
    moves: Vec<Direction>,
    length: usize,
    search: &mut Search,
    width: usize,
) -> Result<Vec<Direction>, TimedOut> {
    let mut settled = Vec::with_capacity(moves.len());
    let mut ahead = VecDeque::from(moves);
    let mut blank = board.blank();
    while !ahead.is_empty() {
        let mut segment: Vec<Direction> = ahead.drain(..length.min(ahead.len())).collect();
        let puzzle = puzzle(board.size(), blank, &segment);
        if conflicts::lower_bound(&puzzle) < segment.len() {
            let whole = Region::whole(puzzle.size());
            segment =
                search.solve_whole(&puzzle, whole, segment.len() - 2, width)?.unwrap_or(segment);
        }
        if !ahead.is_empty() {
            let overlap = segment.drain(segment.len().min(length / 2)..);
            overlap.rev().for_each(|way| ahead.push_front(way));
        }
        blank = path(board.size(), blank, &segment).last().unwrap_or(blank);
        settled.extend(segment);
    }
    Ok(settled)
}

fn path(size: Size, start: Cell, moves: &[Direction]) -> impl Iterator<Item = Cell> {
    moves.iter().scan(start, move |at, &way| size.step(*at, way).inspect(|&next| *at = next))
}

/// The smallest board that these moves solve.
fn puzzle(size: Size, start: Cell, moves: &[Direction]) -> Scramble {
    let region = Region::around(start, path(size, start, moves));
    let end = path(size, start, moves).last().unwrap_or(start);
    let backwards: Vec<Direction> = moves.iter().rev().map(|way| way.opposite()).collect();
    Scramble::solved(region.size, region.size.cell(region.index(end))).after(&backwards)
}
