//! A*: visits no board twice, and pays for that in memory.

use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_128;

use super::{Tally, conflicts};
use crate::engine::Failure;
use crate::grid::{Cell, Direction, Grid, Size};
use crate::slider::scramble::Scramble;
use crate::slider::tables::{Choice, Lenses, MAX_GROUPS, Placements, view_distances};
use crate::work::Context;

pub const MAX_BYTES: usize = 1 << 30;
/// A search that fits in this much is over before tables could be loaded.
const BYTES_WITHOUT_TABLES: usize = 1 << 20;

/// A shortest solution of a solvable board, if the search fits in `most_bytes`.
pub fn shortest(
    board: &Scramble,
    most_bytes: usize,
    context: &Context,
    tally: &mut Tally,
) -> Result<Vec<Direction>, Failure> {
    // Equally short solutions are told apart by the estimate, so it must not depend on the cache.
    let tables = Choice::small(board.size(), board.blank_home());
    let allowance =
        if tables.is_some() { BYTES_WITHOUT_TABLES.min(most_bytes) } else { most_bytes };
    let mut moves =
        search(board, &Conflicts, conflicts::lower_bound(board), allowance, context, tally)?;
    if let (None, Some(tables)) = (&moves, tables) {
        let estimate = tables.load(context)?;
        moves =
            search(board, &estimate.lenses(), estimate.place(board), most_bytes, context, tally)?;
    }
    moves.ok_or_else(|| {
        Failure::invalid(format!(
            "A* reached its memory limit of {} MiB, having shown that at least {} moves are needed; \
             `--method ida` is optimal too and needs little memory, and `--method fast` is quick",
            most_bytes >> 20,
            tally.lower_bound
        ))
    })
}

/// A lower bound that changes by exactly one with each move.
trait Guide {
    type Reading: Copy;

    fn distance(reading: &Self::Reading) -> usize;

    /// Slides the tile on `from` into the empty square.
    fn slide(&self, board: &mut Scramble, from: Cell, reading: &Self::Reading) -> Self::Reading;
}

struct Conflicts;

impl Guide for Conflicts {
    type Reading = usize;

    fn distance(reading: &usize) -> usize {
        *reading
    }

    fn slide(&self, board: &mut Scramble, from: Cell, reading: &usize) -> usize {
        conflicts::slide(board, from, *reading)
    }
}

impl Guide for Lenses<'_, MAX_GROUPS> {
    type Reading = Placements<MAX_GROUPS>;

    fn distance(reading: &Self::Reading) -> usize {
        let [first, second] = view_distances(reading);
        first.max(second)
    }

    fn slide(&self, board: &mut Scramble, from: Cell, reading: &Self::Reading) -> Self::Reading {
        let number = |square| board.size().index(square) as u8;
        let mut places = *reading;
        for mut probe in [0, 1]
            .map(|view| Lenses::slide(self, reading, view, number(from), number(board.blank())))
        {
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
struct Link {
    parent: u32,
    way: Direction,
}

struct Visit<Reading> {
    link: Option<Link>,
    reading: Reading,
    blank: Cell,
    moves: u32,
}

/// The boards visited so far.
struct Closed<Reading> {
    size: Size,
    visits: Vec<Visit<Reading>>,
    /// For each visit in turn, the row and column of each square's home.
    homes: Vec<[u8; 2]>,
    fingerprints: FxHashSet<u128>,
}

impl<Reading> Closed<Reading> {
    /// False if the board was visited before.
    fn insert(&mut self, board: &Scramble, visit: Visit<Reading>) -> bool {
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

    fn moves_to(&self, last: Option<Link>) -> Vec<Direction> {
        let links = std::iter::successors(last, |link| self.visits[link.parent as usize].link);
        let mut moves: Vec<Direction> = links.map(|link| link.way).collect();
        moves.reverse();
        moves
    }

    /// With its share of the open lists, and of a hash set that may be half empty.
    fn bytes_a_visit(&self) -> usize {
        size_of::<Visit<Reading>>()
            + 2 * self.size.area()
            + 2 * size_of::<Link>()
            + 3 * size_of::<u128>()
    }
}

fn search<G: Guide>(
    start: &Scramble,
    guide: &G,
    reading: G::Reading,
    most_bytes: usize,
    context: &Context,
    tally: &mut Tally,
) -> Result<Option<Vec<Direction>>, Failure> {
    let size = start.size();
    let mut closed =
        Closed { size, visits: Vec::new(), homes: Vec::new(), fingerprints: FxHashSet::default() };
    // A move leaves the bound as it is or raises it by two, so two stacks do for a priority queue.
    let (mut open, mut later) = (Vec::new(), Vec::new());
    let mut bound = G::distance(&reading);
    let (mut board, mut visit) =
        (start.clone(), Visit { link: None, reading, blank: start.blank(), moves: 0 });
    while closed.visits.len() < most_bytes / closed.bytes_a_visit() {
        tally.lower_bound = tally.lower_bound.max(bound);
        let Visit { link, reading, blank, moves } = visit;
        if G::distance(&reading) == 0 {
            return Ok(Some(closed.moves_to(link)));
        }
        let parent = closed.visits.len() as u32;
        if closed.insert(&board, visit) {
            for way in Direction::ALL
                .into_iter()
                .filter(|way| link.is_none_or(|it| it.way != way.opposite()))
            {
                let Some(next) = size.step(blank, way) else { continue };
                let distance = G::distance(&guide.slide(&mut board, next, &reading));
                board.swap(next, blank);
                let is_within = moves as usize + 1 + distance <= bound;
                if is_within { &mut open } else { &mut later }.push(Link { parent, way });
                tally.nodes += 1;
            }
            if parent.is_multiple_of(256) {
                context.check()?;
            }
        }

        if open.is_empty() {
            std::mem::swap(&mut open, &mut later);
            bound += 2;
        }
        let link: Link = open.pop().expect("a solvable board has a solution");
        let from = &closed.visits[link.parent as usize];
        let blank = size.step(from.blank, link.way).expect("an open move is on the board");
        board = closed.board(link.parent as usize);
        let reading = guide.slide(&mut board, blank, &from.reading);
        visit = Visit { link: Some(link), reading, blank, moves: from.moves + 1 };
    }
    Ok(None)
}
