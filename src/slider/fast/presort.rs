//! Sorts a large board roughly, with moves that nearly all take some tile towards home.
//!
//! Carrying one tile across the board costs three to five moves a square. Here the empty square
//! instead crosses the board again and again, each time by the path that helps the tiles on it
//! most. A path that never turns back meets no tile twice, so dynamic programming finds the best
//! one exactly.
//!
//! Gains are in squared distance from home, so the farthest tiles count most.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::partial::PartialSolution;
use super::region::Region;
use crate::grid::{Cell, Direction};
use crate::work::{Deadline, Random, TimedOut};

/// Gains are whole numbers, with this many to a unit.
const UNIT: i32 = 256;
/// Once a move usually gains less than this, a beam does better.
const MIN_GAIN: i32 = 3 * UNIT;
/// The usual gain is a running mean over about so many crossings.
const MEMORY: i32 = 50;
/// A crossing heads for the tile that is farthest from home among so many.
const CANDIDATES: usize = 4;
/// How far a crossing may stray from the straight line.
const MAX_DETOUR: usize = 14;
const BAND: usize = 2 * MAX_DETOUR + 1;
const UNREACHED: i32 = i32::MIN / 2;

pub fn presort(
    partial: &mut PartialSolution,
    region: Region,
    deadline: &Deadline,
) -> Result<(), TimedOut> {
    let mut random = Random::new(0, 0);
    let mut crossing = Crossing::default();
    let mut usual_gain =
        (partial.board().manhattan() as u64 * UNIT as u64 / region.size.area() as u64) as i32;
    while usual_gain > MIN_GAIN {
        deadline.check()?;
        let board = partial.board();
        let candidates = [(); CANDIDATES]
            .map(|()| region.outer(region.size.cell(random.below(region.size.area()))));
        let target =
            candidates.into_iter().max_by_key(|&square| square.distance(board.home(square)));
        let gain = crossing.plan(partial, region, target.unwrap_or(region.corner), usual_gain);
        // A crossing that is taken gains something and one that is not lowers the mean, so this
        // ends.
        if gain > usual_gain - usual_gain / 10 {
            partial.play(crossing.backwards.iter().rev().copied());
        }
        usual_gain += (gain - usual_gain) / MEMORY;
    }
    Ok(())
}

/// A crossing passes through *lanes* one after another, and may move either way along each. The
/// lanes are rows if `ROWS` is true, and columns if not.
struct Corridor<const ROWS: bool> {
    first_lane: usize,
    /// The number of lanes after the first.
    lanes: usize,
    /// From one lane to the next: 1 or -1.
    step: isize,
    start: usize,
    end: usize,
    /// The places that a lane has.
    places: Range<usize>,
}

impl<const ROWS: bool> Corridor<ROWS> {
    fn new(from: Cell, to: Cell, region: Region) -> Self {
        let ((first_lane, start), (last_lane, end)) = (Self::split(from), Self::split(to));
        let step = if first_lane < last_lane { 1 } else { -1 };
        let places = Self::split(region.corner).1..Self::split(region.last()).1 + 1;
        Self { first_lane, lanes: first_lane.abs_diff(last_lane), step, start, end, places }
    }

    /// The lane of a square, and its place in the lane.
    fn split(square: Cell) -> (usize, usize) {
        if ROWS { (square.row(), square.column()) } else { (square.column(), square.row()) }
    }

    fn square(lane: usize, place: usize) -> Cell {
        if ROWS { Cell::new(lane, place) } else { Cell::new(place, lane) }
    }

    /// The places near the straight line, so many lanes into the crossing.
    fn band(&self, turn: usize) -> Range<usize> {
        let weighted = self.start * (self.lanes - turn) + self.end * turn;
        let middle = weighted.checked_div(self.lanes).unwrap_or(self.start);
        middle.saturating_sub(MAX_DETOUR).max(self.places.start)
            ..(middle + MAX_DETOUR + 1).min(self.places.end)
    }

    /// The moves to the next lane, to a lower place and to a higher one.
    fn ways(&self) -> [Direction; 3] {
        use Direction::{Down, Left, Right, Up};
        let [on, lower, higher] = if ROWS { [Down, Left, Right] } else { [Right, Up, Down] };
        [if self.step > 0 { on } else { on.opposite() }, lower, higher]
    }
}

#[derive(Default)]
struct Crossing {
    /// For each lane and each place where it may be left, the best place to have entered it.
    entries: Vec<[u8; BAND]>,
    backwards: Vec<Direction>,
}

impl Crossing {
    /// Finds the best crossing to `target` when each move costs `price`, and returns its gain a
    /// move.
    fn plan(&mut self, partial: &PartialSolution, region: Region, target: Cell, price: i32) -> i32 {
        let blank = partial.board().blank();
        let profit =
            if blank.row().abs_diff(target.row()) > blank.column().abs_diff(target.column()) {
                self.follow(&Corridor::<true>::new(blank, target, region), partial, price)
            } else {
                self.follow(&Corridor::<false>::new(blank, target, region), partial, price)
            };
        profit.checked_div(self.backwards.len() as i32).map_or(0, |profit| profit + price)
    }

    fn follow<const ROWS: bool>(
        &mut self,
        corridor: &Corridor<ROWS>,
        partial: &PartialSolution,
        price: i32,
    ) -> i32 {
        // The profit of sliding a tile in a direction in which its home is `ahead` squares away.
        let worth = |ahead: i32| (2 * ahead - 1) * UNIT - price;
        let mut best = [UNREACHED; 256];
        best[corridor.start] = 0;
        self.entries.clear();
        for turn in 0..=corridor.lanes {
            let lane = corridor.first_lane.wrapping_add_signed(corridor.step * turn as isize);
            let band = corridor.band(turn);
            let mut tiles = [Tile::default(); BAND];
            for (tile, place) in tiles.iter_mut().zip(band.clone()) {
                let (home_lane, home) =
                    Corridor::<ROWS>::split(
                        partial.board().home(Corridor::<ROWS>::square(lane, place)),
                    );
                let behind = corridor.step as i32 * (lane as i32 - home_lane as i32);
                let above = home as i32 - place as i32;
                let entered = best[place] + if turn == 0 { 0 } else { worth(behind) };
                *tile = Tile { entered, from_below: worth(-above), from_above: worth(above) };
            }
            self.entries.push(cross(&tiles[..band.len()], &mut best[band]));
        }
        self.trace_back(corridor);
        best[corridor.end]
    }

    fn trace_back<const ROWS: bool>(&mut self, corridor: &Corridor<ROWS>) {
        let [on, lower, higher] = corridor.ways();
        self.backwards.clear();
        let mut place = corridor.end;
        for (turn, entries) in self.entries.iter().enumerate().rev() {
            let first = corridor.band(turn).start;
            let entry = first + usize::from(entries[place - first]);
            let way = if entry < place { higher } else { lower };
            self.backwards.extend(std::iter::repeat_n(way, entry.abs_diff(place)));
            self.backwards.extend((turn > 0).then_some(on));
            place = entry;
        }
    }
}

/// The profits of stepping onto one place of a lane.
#[derive(Clone, Copy, Default)]
struct Tile {
    /// Of the whole crossing, if it enters the lane here.
    entered: i32,
    from_below: i32,
    from_above: i32,
}

/// Fills in the best profit on leaving a lane at each place, and returns where that way entered.
fn cross(tiles: &[Tile], leaving: &mut [i32]) -> [u8; BAND] {
    let better =
        |one: (i32, u8), other: (i32, u8)| select_unpredictable(one.0 > other.0, one, other);
    let mut entries = [0; BAND];
    let mut way = (UNREACHED, 0);
    for (place, tile) in tiles.iter().enumerate() {
        way = better((way.0 + tile.from_below, way.1), (tile.entered, place as u8));
        (leaving[place], entries[place]) = way;
    }
    way = (UNREACHED, 0);
    for (place, tile) in tiles.iter().enumerate().rev() {
        way = better((way.0 + tile.from_above, way.1), (tile.entered, place as u8));
        (leaving[place], entries[place]) = better(way, (leaving[place], entries[place]));
    }
    entries
}
