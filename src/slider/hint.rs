//! The next move for a player, at once and at any size.
//!
//! A hint depends on the board alone. The first of three rules that applies gives it, and following
//! a rule either makes progress under that rule or lets an earlier one apply; so hints always win.
//!
//! 1. Near the goal, take a shortest solution.
//! 2. Once only a small region is left, take a shortest solution of that.
//! 3. Work on the next tile, line by line.

use super::fast::carry::{self, Purpose};
use super::fast::{Line, PartialSolution, Region};
use super::optimal::{self, SearchStats, plain};
use super::puzzle::Tiles;
use super::scramble::Scramble;
use crate::engine::{Failure, Hint, Move};
use crate::format::counted;
use crate::grid::{Direction, Size};
use crate::work::{Context, TimedOut};

/// A solution this short is found at once without tables, on any board.
const NEAR: usize = 22;

pub fn next(board: &Scramble, goal: &Tiles, context: &Context) -> Result<Hint, Failure> {
    let whole = Region::whole(board.size());
    let mut moves =
        plain::shortest(board, NEAR, u64::MAX, &context.deadline, &mut SearchStats::default())?;
    let mut is_shortest = true;
    let mut may_search = true;
    for line in whole.lines(board.blank_home()) {
        if moves.is_none()
            && may_search
            && let Some(longest) = quickly_solved(line.region.size)
        {
            moves = shortest_in(board, line.region, longest, context)?;
            (is_shortest, may_search) = (line.region == whole, false);
        }
        if moves.is_some() {
            break;
        }
        if let Some(hint) = work_on(line, board, goal) {
            return Ok(hint);
        }
    }
    match moves.as_deref() {
        Some(moves @ [way, ..]) => Ok(count_down(board, goal, *way, moves.len(), is_shortest)),
        _ => Err(Failure::no("every tile is in its place")),
    }
}

/// The length of the shortest solution, if that is soon found.
pub fn fewest_moves(board: &Scramble, context: &Context) -> Option<usize> {
    let moves = match quickly_solved(board.size()) {
        Some(_) => optimal::shortest_at_once(board, usize::MAX, context),
        None => {
            plain::shortest(board, NEAR, u64::MAX, &context.deadline, &mut SearchStats::default())
        }
    };
    Some(moves.ok()??.len())
}

/// For a shape whose tables take no time to build, the longest solution that takes none to find.
fn quickly_solved(size: Size) -> Option<usize> {
    match (size.rows, size.columns) {
        (4, 4) => Some(58),
        _ => (size.area() <= 12).then_some(usize::MAX),
    }
}

fn shortest_in(
    board: &Scramble,
    region: Region,
    longest: usize,
    context: &Context,
) -> Result<Option<Vec<Direction>>, TimedOut> {
    let part = board.part(region.corner, region.size);
    optimal::shortest_at_once(&part, longest, context)
}

fn count_down(
    board: &Scramble,
    goal: &Tiles,
    way: Direction,
    left: usize,
    is_shortest: bool,
) -> Hint {
    let square = board.size().step(board.blank(), way).unwrap_or(board.blank());
    let (tile, left) = (goal.number(board.home(square)), counted(left, "move"));
    let reason = match is_shortest {
        true => format!("The shortest solution has {left}, and starts with tile {tile}."),
        false => format!("The rest can be solved in {left}, starting with tile {tile}."),
    };
    Hint { technique: None, look_at: vec![square], reason, moves: vec![Move::Slide(way)] }
}

/// `None` if the line is finished.
fn work_on(line: Line, board: &Scramble, goal: &Tiles) -> Option<Hint> {
    let place = line.first_unsolved(board, 0)?;
    let partial = PartialSolution::new(board);
    let step = carry::next_step(&partial, line, place)?;
    let (look_at, reason) = match step.purpose {
        Purpose::Carry { tile, to } => {
            let aim = match to == tile {
                true => "its place",
                false => "the corner, since the last two of a line go in together",
            };
            (vec![partial.find(tile), to], format!("Bring tile {} to {aim}.", goal.number(tile)))
        }
        Purpose::Turn { tiles } => {
            let [first, second] = tiles.map(|home| goal.number(home));
            let reason = format!("Turn tiles {first} and {second} into their places together.");
            (tiles.map(|home| partial.find(home)).to_vec(), reason)
        }
    };
    Some(Hint { technique: None, look_at, reason, moves: vec![Move::Slide(step.way)] })
}
