//! Finds the move that wins the most of a list of layouts, by branch and bound.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::fifty_fifties::FiftyFifty;
use crate::mines::padded_grid::{PaddedGrid, Spot, set_bits};

/// A layout is a word with a bit for each cell.
pub const MAX_CELLS: usize = 64;

/// The bit of a spot among `spots`, which are in rising order; 0 if it is not one of them.
pub fn bit(spots: &[Spot], spot: Spot) -> u64 {
    spots.binary_search(&spot).map_or(0, |place| 1 << place)
}

#[derive(Clone, Copy, Debug)]
struct Layout {
    mines: u64,
    /// Its place in the tables of numbers.
    index: u32,
    /// Layouts of one family differ only within 50/50s, so at most one of them can be won.
    family: u32,
}

/// What is known of the wins among a set of layouts.
#[derive(Clone, Copy, Debug)]
enum Wins {
    Exactly(i32),
    AtMost(i32),
}

/// How far a search may go.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// How many guesses are tried, the safest first.
    pub first_guesses: usize,
    pub later_guesses: usize,
    /// How many layouts it may look at, counting each every time.
    pub work: isize,
}

/// The search used up its allowance of work.
#[derive(Debug)]
pub struct BudgetSpent;

pub struct Search {
    /// The number that each cell shows in each layout, cell by cell.
    numbers: Vec<u8>,
    layouts: usize,
    /// The sets being searched, each kept in order of family.
    stack: Vec<Layout>,
    known: FxHashMap<u64, Wins>,
    work_left: isize,
    /// How many guesses are tried in each position after the first.
    breadth: usize,
    /// How many of the cells touch each one. Among equally safe guesses, fewer is better.
    neighbours: Vec<u8>,
}

impl Search {
    pub fn new(
        grid: &PaddedGrid,
        spots: &[Spot],
        layouts: &[u64],
        fifty_fifties: &[FiftyFifty],
    ) -> Self {
        let mask = |cells: &mut dyn Iterator<Item = Spot>| {
            cells.fold(0, |all, spot| all | bit(spots, spot))
        };
        let fifty_fifty_masks: Vec<Masks> = fifty_fifties
            .iter()
            .filter(|fifty_fifty| fifty_fifty.cells.iter().all(|&(spot, _)| bit(spots, spot) != 0))
            .map(|fifty_fifty| Masks {
                cells: mask(&mut fifty_fifty.cells.iter().map(|&(spot, _)| spot)),
                side: mask(
                    &mut fifty_fifty.cells.iter().filter(|&&(_, side)| side).map(|&(spot, _)| spot),
                ),
                walls: mask(&mut fifty_fifty.walls.iter().copied()),
            })
            .take(64)
            .collect();
        let mut sorted: Vec<_> =
            layouts.iter().map(|&mines| (family_of(mines, &fifty_fifty_masks), mines)).collect();
        sorted.sort_unstable();

        let mut stack = Vec::with_capacity(8 * layouts.len());
        for (family, members) in sorted.chunk_by(|a, b| a.0 == b.0).enumerate() {
            for &(_, mines) in members {
                stack.push(Layout { mines, index: stack.len() as u32, family: family as u32 });
            }
        }
        let mut numbers = Vec::with_capacity(spots.len() * layouts.len());
        let mut neighbours = Vec::with_capacity(spots.len());
        for &spot in spots {
            let around = mask(&mut grid.around(spot).into_iter());
            neighbours.push(around.count_ones() as u8);
            numbers.extend(stack.iter().map(|layout| (layout.mines & around).count_ones() as u8));
        }
        Self {
            numbers,
            layouts: layouts.len(),
            stack,
            known: FxHashMap::default(),
            work_left: 0,
            breadth: 0,
            neighbours,
        }
    }

    /// The best cell, as its place among the spots, and how many layouts it wins. No cell may be
    /// safe in every layout.
    pub fn best(&mut self, budget: Budget) -> Result<(usize, usize), BudgetSpent> {
        self.stack.truncate(self.layouts);
        self.known.clear();
        (self.work_left, self.breadth) = (budget.work, budget.later_guesses);
        let cells = u64::MAX >> (MAX_CELLS - self.neighbours.len());
        let (wins, cell) = self.best_guess(0..self.layouts, cells, 0, budget.first_guesses)?;
        Ok((cell, wins as usize))
    }

    /// The most layouts of a set that can be won, if that is more than `to_beat`; otherwise some
    /// bound on it that is not. `cells` are those that may still be worth opening.
    fn wins(
        &mut self,
        set: Range<usize>,
        mut cells: u64,
        to_beat: i32,
    ) -> Result<i32, BudgetSpent> {
        self.work_left -= set.len() as isize + 8;
        if self.work_left < 0 {
            return Err(BudgetSpent);
        }
        let (mut ever, mut always, mut key) = (0, u64::MAX, 0u64);
        for layout in &self.stack[set.clone()] {
            ever |= layout.mines;
            always &= layout.mines;
            key = key.wrapping_add(hash_of(layout.index));
        }
        cells &= !always;
        for safe in set_bits(cells & !ever) {
            cells ^= 1 << safe;
            if self.is_informative(set.clone(), safe) {
                return self.open(set, safe, cells, to_beat);
            }
        }
        if set.len() == 2 {
            return Ok(1);
        }
        match self.known.get(&key) {
            Some(&Wins::Exactly(wins)) => return Ok(wins),
            Some(&Wins::AtMost(wins)) if wins <= to_beat => return Ok(wins),
            _ => {}
        }
        let (wins, _) = self.best_guess(set, cells, to_beat, self.breadth)?;
        self.known
            .insert(key, if wins > to_beat { Wins::Exactly(wins) } else { Wins::AtMost(wins) });
        Ok(wins)
    }

    /// Like [`Self::wins`] where no cell is safe, and with the cell to open.
    fn best_guess(
        &mut self,
        set: Range<usize>,
        cells: u64,
        to_beat: i32,
        mut tries: usize,
    ) -> Result<(i32, usize), BudgetSpent> {
        let (mut families, mut fatal) = (0, [0; MAX_CELLS]);
        for family in self.stack[set.clone()].chunk_by(|a, b| a.family == b.family) {
            families += 1;
            set_bits(family.iter().fold(cells, |all, layout| all & layout.mines))
                .for_each(|cell| fatal[cell] += 1);
        }
        let mut guesses: SmallVec<[(i32, u8); MAX_CELLS]> =
            set_bits(cells).map(|cell| (families - fatal[cell], cell as u8)).collect();
        guesses.sort_unstable_by_key(|&(survivors, cell)| {
            (Reverse(survivors), self.neighbours[usize::from(cell)], cell)
        });

        // Any guess that is not certain to lose wins one layout, even if it tells nothing.
        let mut best = (1, guesses.first().map_or(0, |&(_, cell)| cell.into()));
        for (survivors, cell) in guesses {
            let (cell, bar) = (usize::from(cell), best.0.max(to_beat));
            if survivors <= bar {
                best.0 = best.0.max(survivors);
                break;
            }
            if self.is_informative(set.clone(), cell) {
                let wins = self.open(set.clone(), cell, cells ^ 1 << cell, bar)?;
                if wins > best.0 {
                    best = (wins, cell);
                }
                tries -= 1;
                if tries == 0 {
                    break;
                }
            }
        }
        Ok(best)
    }

    /// Whether a cell, when it is safe, can show more than one number.
    fn is_informative(&self, set: Range<usize>, cell: usize) -> bool {
        let numbers = &self.numbers[cell * self.layouts..][..self.layouts];
        let survivors = self.stack[set].iter().filter(|layout| layout.mines >> cell & 1 == 0);
        let mut shown = survivors.map(|layout| numbers[layout.index as usize]);
        shown.next().is_some_and(|first| shown.any(|number| number != first))
    }

    /// Like [`Self::wins`], for opening one cell: the sum over the numbers that it may show.
    fn open(
        &mut self,
        set: Range<usize>,
        cell: usize,
        cells: u64,
        to_beat: i32,
    ) -> Result<i32, BudgetSpent> {
        const EXPLODED: usize = 9;
        self.work_left -= set.len() as isize + 8;
        let numbers = &self.numbers[cell * self.layouts..][..self.layouts];
        let outcome = |layout: &Layout| match layout.mines >> cell & 1 {
            0 => usize::from(numbers[layout.index as usize]),
            _ => EXPLODED,
        };
        let (mut sizes, mut families, mut last_family) = ([0; 10], [0; 10], [u32::MAX; 10]);
        for layout in &self.stack[set.clone()] {
            let part = outcome(layout);
            sizes[part] += 1;
            families[part] += i32::from(
                std::mem::replace(&mut last_family[part], layout.family) != layout.family,
            );
        }
        let base = self.stack.len();
        let mut ends = [base; 10];
        (1..10).for_each(|part| ends[part] = ends[part - 1] + sizes[part - 1]);
        self.stack.extend_from_within(set.clone());
        for place in set {
            let layout = self.stack[place];
            let end = &mut ends[outcome(&layout)];
            self.stack[*end] = layout;
            *end += 1;
        }

        // Each part is first taken to win all its families, then searched, the largest first.
        let mut total: i32 = families[..EXPLODED].iter().sum();
        while let Some(part) = (0..EXPLODED).max_by_key(|&part| families[part]) {
            if total <= to_beat || families[part] <= 1 {
                break;
            }
            let others = total - std::mem::take(&mut families[part]);
            total = others
                + self.wins(ends[part] - sizes[part]..ends[part], cells, to_beat - others)?;
        }
        self.stack.truncate(base);
        Ok(total)
    }
}

/// A 50/50, as masks.
struct Masks {
    cells: u64,
    side: u64,
    walls: u64,
}

/// Names a layout's family: the 50/50s that are closed in it and leave each other alone, and its
/// mines outside them.
fn family_of(mines: u64, fifty_fifty_masks: &[Masks]) -> (u64, u64) {
    let (mut closed, mut inside, mut walls) = (0, 0, 0);
    for (index, masks) in fifty_fifty_masks.iter().enumerate() {
        let held = mines & masks.cells;
        let is_closed = mines & masks.walls == masks.walls
            && (held == masks.side || held == masks.cells ^ masks.side);
        if is_closed && masks.cells & (inside | walls) == 0 && masks.walls & inside == 0 {
            closed |= 1 << index;
            inside |= masks.cells;
            walls |= masks.walls;
        }
    }
    (closed, mines & !inside)
}

/// A set of layouts is known by the sum of these.
#[inline]
fn hash_of(index: u32) -> u64 {
    let mixed = (u64::from(index) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed ^ mixed >> 32
}
