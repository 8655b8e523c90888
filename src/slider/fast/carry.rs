//! Brings tiles home as a person would: one at a time, and the last two of a line together.
//!
//! It is not short, but it never fails. Each move follows from the board alone, which lets a hint
//! pick up the work at any point. It is close to Parberry, "A real-time algorithm for the
//! (n²-1)-puzzle", 1995.

use std::collections::VecDeque;
use std::hash::Hash;

use rustc_hash::FxHashSet;

use super::partial::PartialSolution;
use super::region::{Line, Region};
use crate::grid::{Cell, Direction};

/// From farther than this the empty square heads straight for the tile; nearer, it finds a way
/// round.
const NEAR: usize = 3;

/// Finishes the tile at `place`, or the pair that starts there.
pub fn finish(partial: &mut PartialSolution, line: Line, place: usize) {
    while let Some(step) = next_step(partial, line, place) {
        partial.slide(step.way);
    }
}

pub struct Step {
    pub way: Direction,
    pub purpose: Purpose,
}

/// Tiles are named by their homes.
pub enum Purpose {
    /// To bring a tile to a square.
    Carry { tile: Cell, to: Cell },
    /// To turn the last two tiles of a line into place.
    Turn { tiles: [Cell; 2] },
}

/// The next move towards finishing `place`, or `None` if it is finished.
pub fn next_step(partial: &PartialSolution, line: Line, place: usize) -> Option<Step> {
    let is_free = |square| line.is_free(place, square);
    let tile = line.square(place, 0);
    if place < line.pair() {
        return (partial.find(tile) != tile).then(|| carry(partial, tile, tile, is_free));
    }

    // The first of the pair waits in the corner until the second and the empty square are close.
    let corner = line.square(place + 1, 0);
    let tiles = [tile, corner];
    let [first, second] = tiles.map(|home| partial.find(home));
    let end_block = Region::around(tile, [line.square(place + 1, 2)]);
    let is_free_of_first = |square| is_free(square) && square != corner;
    let turn = |way| Step { way, purpose: Purpose::Turn { tiles } };
    if [first, second] == tiles {
        None
    } else if [first, second, partial.board().blank()]
        .iter()
        .all(|&square| end_block.contains(square))
    {
        Some(turn(turn_pair(partial, end_block, tiles)))
    } else if first != corner {
        Some(carry(partial, tile, corner, is_free))
    } else if end_block.contains(second) {
        Some(turn(approach(partial, second, is_free_of_first, |square| end_block.contains(square))))
    } else {
        Some(carry(partial, corner, line.square(place + 1, 1), is_free_of_first))
    }
}

/// Gets the empty square in front of the tile, or slides the tile into it.
fn carry(partial: &PartialSolution, tile: Cell, to: Cell, is_free: impl Fn(Cell) -> bool) -> Step {
    let (at, blank) = (partial.find(tile), partial.board().blank());
    let is_in_front =
        |square: Cell| square.distance(at) == 1 && square.distance(to) < at.distance(to);
    let way = if is_in_front(blank) {
        towards(partial, at, |_| true)
    } else {
        approach(partial, at, is_free, is_in_front)
    };
    Step { way, purpose: Purpose::Carry { tile, to } }
}

/// The first move to a wanted square near `tile`, leaving the tile where it is.
fn approach(
    partial: &PartialSolution,
    tile: Cell,
    is_free: impl Fn(Cell) -> bool,
    is_wanted: impl Fn(Cell) -> bool,
) -> Direction {
    let (size, blank) = (partial.board().size(), partial.board().blank());
    if blank.distance(tile) > NEAR {
        return towards(partial, tile, is_free);
    }
    let is_open = |&square: &Cell| is_free(square) && (1..=NEAR).contains(&square.distance(tile));
    first_move(blank, |square, way| size.step(square, way).filter(is_open), is_wanted)
}

fn towards(partial: &PartialSolution, target: Cell, is_free: impl Fn(Cell) -> bool) -> Direction {
    let (size, blank) = (partial.board().size(), partial.board().blank());
    let is_nearer = |next: Cell| is_free(next) && next.distance(target) < blank.distance(target);
    let way = Direction::ALL.into_iter().find(|&way| size.step(blank, way).is_some_and(is_nearer));
    way.expect("a free square leads towards the target")
}

fn turn_pair(partial: &PartialSolution, end_block: Region, homes: [Cell; 2]) -> Direction {
    let step = |(blank, tiles): (Cell, [Cell; 2]), way| {
        let next =
            partial.board().size().step(blank, way).filter(|&next| end_block.contains(next))?;
        Some((next, tiles.map(|tile| if tile == next { blank } else { tile })))
    };
    let start = (partial.board().blank(), homes.map(|home| partial.find(home)));
    first_move(start, step, |(_, tiles)| tiles == homes)
}

/// The first move of a shortest way to a goal, by breadth-first search.
fn first_move<State: Copy + Eq + Hash>(
    start: State,
    step: impl Fn(State, Direction) -> Option<State>,
    is_goal: impl Fn(State) -> bool,
) -> Direction {
    let mut seen = FxHashSet::from_iter([start]);
    let mut queue = VecDeque::from([(start, None)]);
    while let Some((state, first)) = queue.pop_front() {
        for way in Direction::ALL {
            let first = first.unwrap_or(way);
            match step(state, way) {
                Some(next) if is_goal(next) => return first,
                Some(next) if seen.insert(next) => queue.push_back((next, Some(first))),
                _ => {}
            }
        }
    }
    unreachable!("a region three lines deep leaves a way round")
}
