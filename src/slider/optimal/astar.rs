//! A*: Hart, Nilsson and Raphael, "A formal basis for the heuristic determination of minimum cost
//! paths", 1968. It visits no board twice, and pays for that in memory.

use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_128;

use super::{SearchStats, conflicts};
use crate::engine::Failure;
use crate::grid::{Cell, Direction, Grid, Size};
use crate::slider::scramble::Scramble;
use crate::slider::tables::{MAX_GROUPS, PdbLookup, Placements, TableSet, partition_distances};
use crate::work::Context;

pub const MAX_BYTES: usize = 1 << 30;
/// A search that fits in this much is over before tables could be loaded.
const BYTES_WITHOUT_TABLES: usize = 1 << 20;

/// A shortest solution of a solvable board, if the search fits in `max_bytes`.
pub fn shortest(
    board: &Scramble,
    max_bytes: usize,
    context: &Context,
    stats: &mut SearchStats,
) -> Result<Vec<Direction>, Failure> {
    // Equally short solutions are told apart by the estimate, so it must not depend on the cache.
    let tables = TableSet::small(board.size(), board.blank_home());
    let first_limit =
        if tables.is_some() { BYTES_WITHOUT_TABLES.min(max_bytes) } else { max_bytes };
    let mut moves =
        search(board, &Conflicts, conflicts::lower_bound(board), first_limit, context, stats)?;
    if let (None, Some(tables)) = (&moves, tables) {
        let estimate = tables.load(context)?;
        moves = search(board, &estimate.pdb(), estimate.place(board), max_bytes, context, stats)?;
    }
    moves.ok_or_else(|| {
        Failure::invalid(format!(
            "A* reached its memory limit of {} MiB, having shown that at least {} moves are needed; \
             `--method ida` is optimal too and needs little memory, and `--method fast` is quick",
            max_bytes >> 20,
            stats.lower_bound
        ))
    })
}

/// A lower bound that changes by exactly one with each move.
trait Heuristic {
    type Value: Copy;

    fn distance(value: &Self::Value) -> usize;

    /// Slides the tile on `from` into the empty square.
    fn slide(&self, board: &mut Scramble, from: Cell, value: &Self::Value) -> Self::Value;
}

struct Conflicts;

impl Heuristic for Conflicts {
    type Value = usize;

    fn distance(value: &usize) -> usize {
        *value
    }

    fn slide(&self, board: &mut Scramble, from: Cell, value: &usize) -> usize {
        conflicts::slide(board, from, *value)
    }
}

impl Heuristic for PdbLookup<'_, MAX_GROUPS> {
    type Value = Placements<MAX_GROUPS>;

    fn distance(value: &Self::Value) -> usize {
        let [first, second] = partition_distances(value);
        first.max(second)
    }

    fn slide(&self, board: &mut Scramble, from: Cell, value: &Self::Value) -> Self::Value {
        let number = |square| board.size().index(square) as u8;
        let mut places = *value;
        for mut probe in [0, 1].map(|partition| {
            PdbLookup::slide(self, value, partition, number(from), number(board.blank()))
        }) {
            self.locate(&mut probe);
            self.read(&mut probe);
            probe.apply(&mut places);
        }
        board.swap(from, board.blank());
        places
    }
}

/// A move from a board that has been visited.
#[derive(Clone, Copy)]
struct Step {
    parent: u32,
    way: Direction,
}

struct Visit<Value> {
    step: Option<Step>,
    value: Value,
    blank: Cell,
    moves: u32,
}

/// The boards visited so far.
struct Closed<Value> {
    size: Size,
    visits: Vec<Visit<Value>>,
    /// For each visit in turn, the row and column of each square's home.
    homes: Vec<[u8; 2]>,
    fingerprints: FxHashSet<u128>,
}

impl<Value> Closed<Value> {
    /// False if the board was visited before.
    fn insert(&mut self, board: &Scramble, visit: Visit<Value>) -> bool {
        let start = self.homes.len();
        let homes = self.size.cells().map(|square| board.home(square));
        self.homes.extend(homes.map(|home| [home.row() as u8, home.column() as u8]));
        let is_new = self.fingerprints.insert(xxh3_128(self.homes[start..].as_flattened()));
        if is_new {
            self.visits.push(visit);
        } else {
            self.homes.truncate(start);
        }
        is_new
    }

    fn board(&self, visit: usize) -> Scramble {
        let homes = &self.homes[visit * self.size.area()..][..self.size.area()];
        let homes = homes.iter().map(|&[row, column]| Cell::new(row.into(), column.into()));
        Scramble::new(Grid::new(self.size, homes.collect()), self.visits[visit].blank)
    }

    fn moves_to(&self, last: Option<Step>) -> Vec<Direction> {
        let steps = std::iter::successors(last, |step| self.visits[step.parent as usize].step);
        let mut moves: Vec<Direction> = steps.map(|step| step.way).collect();
        moves.reverse();
        moves
    }

    /// With its share of the open lists, and of a hash set that may be half empty.
    fn bytes_a_visit(&self) -> usize {
        size_of::<Visit<Value>>()
            + 2 * self.size.area()
            + 2 * size_of::<Step>()
            + 3 * size_of::<u128>()
    }
}

fn search<H: Heuristic>(
    start: &Scramble,
    heuristic: &H,
    value: H::Value,
    max_bytes: usize,
    context: &Context,
    stats: &mut SearchStats,
) -> Result<Option<Vec<Direction>>, Failure> {
    let size = start.size();
    let mut closed =
        Closed { size, visits: Vec::new(), homes: Vec::new(), fingerprints: FxHashSet::default() };
    // A move leaves the bound as it is or raises it by two, so two stacks do for a priority queue.
    let (mut open, mut later) = (Vec::new(), Vec::new());
    let mut bound = H::distance(&value);
    let (mut board, mut visit) =
        (start.clone(), Visit { step: None, value, blank: start.blank(), moves: 0 });
    while closed.visits.len() < max_bytes / closed.bytes_a_visit() {
        stats.lower_bound = stats.lower_bound.max(bound);
        let Visit { step, value, blank, moves } = visit;
        if H::distance(&value) == 0 {
            return Ok(Some(closed.moves_to(step)));
        }
        let parent = closed.visits.len() as u32;
        if closed.insert(&board, visit) {
            for way in Direction::ALL
                .into_iter()
                .filter(|way| step.is_none_or(|it| it.way != way.opposite()))
            {
                let Some(next) = size.step(blank, way) else { continue };
                let distance = H::distance(&heuristic.slide(&mut board, next, &value));
                board.swap(next, blank);
                let is_within = moves as usize + 1 + distance <= bound;
                if is_within { &mut open } else { &mut later }.push(Step { parent, way });
                stats.nodes += 1;
            }
            if parent.is_multiple_of(256) {
                context.check()?;
            }
        }

        if open.is_empty() {
            std::mem::swap(&mut open, &mut later);
            bound += 2;
        }
        let step: Step = open.pop().expect("a solvable board has a solution");
        let from = &closed.visits[step.parent as usize];
        let blank = size.step(from.blank, step.way).expect("an open move is on the board");
        board = closed.board(step.parent as usize);
        let value = heuristic.slide(&mut board, blank, &from.value);
        visit = Visit { step: Some(step), value, blank, moves: from.moves + 1 };
    }
    Ok(None)
}
