//! Plays a known layout by logic alone, tier by tier, on bitboards.
//!
//! The layout is a shortcut here, never a source of moves. A number settles its cells just when
//! its unknown neighbours are all safe or all mines, and the layout tells that for a whole band of
//! numbers without counting anything.

use super::bits::{Bits, spots_of, spread};
use super::clue::{Clue, Overlap};
use super::count::{DiagramBuilder, Odds, Stop};
use super::layout::Layout;
use super::padded_grid::{PaddedGrid, Spot, popcount, set_bits};
use super::worklist::Worklist;
use crate::engine::Difficulty;
use crate::work::Deadline;

/// How the cells stand. Mines that have been found are in none of these.
#[derive(Debug)]
pub struct Cover {
    pub open: Bits,
    pub hidden_safe: Bits,
    pub hidden_mines: Bits,
    /// The numbers that touch both a hidden mine and a hidden safe cell.
    pub undecided: Bits,
}

impl Cover {
    #[inline]
    fn clue(&self, at: Spot) -> Clue {
        let mines = self.hidden_mines.around(at);
        Clue { at, need: popcount(mines), cells: mines | self.hidden_safe.around(at) }
    }

    #[inline]
    fn undecided_clue(&self, at: Spot) -> Option<Clue> {
        self.undecided.contains(at).then(|| self.clue(at))
    }
}

#[derive(Debug)]
pub struct LayoutSolver {
    grid: PaddedGrid,
    cover: Cover,
    for_singles: Worklist,
    for_pairs: Worklist,
    for_components: Worklist,
    /// For each band, the hidden cells around it when its numbers were last paired.
    last_paired: Vec<[u64; 3]>,
    /// Numbers that have changed since their component was last built.
    unexamined: Bits,
    builder: DiagramBuilder,
    hardest: Difficulty,
    /// The cells opened, in order, if anyone asked.
    opened: Option<Vec<Spot>>,
}

impl LayoutSolver {
    pub fn new(grid: &PaddedGrid) -> Self {
        let bits = || Bits::empty(grid);
        Self {
            grid: *grid,
            cover: Cover {
                open: bits(),
                hidden_safe: bits(),
                hidden_mines: bits(),
                undecided: bits(),
            },
            for_singles: Worklist::new(grid),
            for_pairs: Worklist::new(grid),
            for_components: Worklist::new(grid),
            last_paired: vec![[0; 3]; Worklist::bands(grid)],
            unexamined: bits(),
            builder: DiagramBuilder::new(grid),
            hardest: Difficulty::Easy,
            opened: None,
        }
    }

    /// A solver that keeps the order in which it opens cells.
    pub fn recording(grid: &PaddedGrid) -> Self {
        Self { opened: Some(Vec::new()), ..Self::new(grid) }
    }

    /// Covers the whole of a layout.
    pub fn reset(&mut self, layout: &Layout) {
        self.cover
            .hidden_safe
            .assign(layout.cells(), layout.mines(), |cells, mines| cells & !mines);
        self.cover.hidden_mines.assign(layout.cells(), layout.mines(), |_, mines| mines);
        for bits in [&mut self.cover.open, &mut self.cover.undecided, &mut self.unexamined] {
            bits.clear();
        }
        for worklist in [&mut self.for_singles, &mut self.for_pairs, &mut self.for_components] {
            worklist.clear();
        }
        self.last_paired.fill([u64::MAX; 3]);
        self.hardest = Difficulty::Easy;
        self.opened.iter_mut().for_each(Vec::clear);
    }

    pub fn cover(&self) -> &Cover {
        &self.cover
    }

    /// The hardest tier used since the reset. No tier is used while an easier one has a move.
    pub fn hardest(&self) -> Difficulty {
        self.hardest
    }

    pub fn opened(&self) -> &[Spot] {
        self.opened.as_deref().unwrap_or_default()
    }

    pub fn is_won(&self) -> bool {
        self.cover.hidden_safe.next_from(0).is_none()
    }

    /// Opens a safe cell, or marks a mine as found.
    pub fn settle(&mut self, spot: Spot) {
        self.open_all(spot, 1);
        self.cover.hidden_mines.remove(spot);
        self.wake(spot, spot, 1);
    }

    /// Follows a change to the layout. The cell is hidden from now on.
    pub fn replace(&mut self, spot: Spot, mine: bool) {
        let Cover { hidden_mines, hidden_safe, .. } = &mut self.cover;
        let (gains, loses) =
            if mine { (hidden_mines, hidden_safe) } else { (hidden_safe, hidden_mines) };
        gains.insert(spot);
        loses.remove(spot);
        self.wake(spot, spot, 1);
        for near in self.grid.around(spot) {
            if self.cover.open.contains(near) {
                self.last_paired[self.for_pairs.band_of(near)] = [u64::MAX; 3];
            }
        }
    }

    /// Makes every move that reasoning up to `limit` allows, and says whether that wins.
    pub fn run(&mut self, limit: Difficulty, deadline: &Deadline) -> Result<bool, Stop> {
        loop {
            while let Some((band, from)) = self.for_singles.take() {
                self.use_single_numbers(from);
                self.for_pairs.add(band);
            }
            let tier = if limit >= Difficulty::Medium && self.use_pairs() {
                Difficulty::Medium
            } else if self.is_won() {
                return Ok(true);
            } else if limit >= Difficulty::Hard && self.use_components(deadline)? {
                Difficulty::Hard
            } else if limit >= Difficulty::Extreme && self.use_total(deadline)? {
                Difficulty::Extreme
            } else {
                return Ok(false);
            };
            self.hardest = self.hardest.max(tier);
        }
    }

    #[inline]
    fn open_all(&mut self, from: Spot, spots: u64) {
        let fresh = spots & self.cover.hidden_safe.word_from(from);
        self.cover.hidden_safe.remove_all(from, fresh);
        self.cover.open.insert_all(from, fresh);
        if let Some(opened) = &mut self.opened {
            opened.extend(spots_of(from, fresh));
        }
    }

    /// Has the numbers within `reach` of the spots from `low` to `high` looked at again.
    #[inline]
    fn wake(&mut self, low: Spot, high: Spot, reach: usize) {
        let stride = self.grid.stride();
        let (low, high) = (low - reach * stride - reach, high - reach * stride + reach);
        if stride <= 64 {
            return self.for_singles.add_span(low, high + 2 * reach * stride);
        }
        for row in 0..=2 * reach {
            self.for_singles.add_span(low + row * stride, high + row * stride);
        }
    }

    fn use_single_numbers(&mut self, from: Spot) {
        let open = self.cover.open.band(from);
        if open == 0 {
            return;
        }
        let by_mine = open & self.cover.hidden_mines.touched(from);
        let by_safe = open & self.cover.hidden_safe.touched(from);
        self.cover.undecided.remove_all(from, open);
        self.cover.undecided.insert_all(from, by_mine & by_safe);
        let decisive = by_mine ^ by_safe;
        if decisive == 0 {
            return;
        }
        let settled = decisive | decisive << 1 | decisive << 2;
        let stride = self.grid.stride();
        for row in [from - stride, from, from + stride] {
            self.open_all(row - 1, settled);
            self.cover.hidden_mines.remove_all(row - 1, settled);
        }
        self.wake(from + decisive.trailing_zeros() as usize, from + decisive.ilog2() as usize, 2);
    }

    /// Pairs the numbers that have changed, until a band of them yields something.
    fn use_pairs(&mut self) -> bool {
        while let Some((band, from)) = self.for_pairs.take() {
            let mines = self.cover.hidden_mines.surroundings(from);
            let safe = self.cover.hidden_safe.surroundings(from);
            let hidden = [0, 1, 2].map(|row| mines[row] | safe[row]);
            let before = std::mem::replace(&mut self.last_paired[band], hidden);
            let changed = spread([0, 1, 2].map(|row| before[row] & !hidden[row]));
            let numbers = changed & self.cover.undecided.band(from);
            if numbers != 0 {
                self.unexamined.insert_all(from, numbers);
                self.for_components.add(band);
                if spots_of(from, numbers).fold(false, |found, at| self.pair_up(at) | found) {
                    return true;
                }
            }
        }
        false
    }

    /// Settles what a number shows together with each number near it.
    fn pair_up(&mut self, at: Spot) -> bool {
        let (grid, clue) = (self.grid, self.cover.clue(at));
        let rows =
            (0..5).map(|row| self.cover.undecided.word_from(grid.shifted(at, (row - 2, -2))));
        let partners = rows.enumerate().fold(0, |all, (row, bits)| all | (bits & 31) << (8 * row));
        let mut found = false;
        const ITSELF: u64 = 1 << (8 * 2 + 2);
        for place in set_bits(partners & !ITSELF) {
            let offset = ((place / 8) as isize - 2, (place % 8) as isize - 2);
            let partner = self.cover.clue(grid.shifted(at, offset));
            if let Some(Overlap { greater, lesser, mines, safe }) =
                Overlap::of(clue, partner, offset)
            {
                let cells = grid.among(greater.at, mines).chain(grid.among(lesser.at, safe));
                cells.for_each(|spot| self.settle(spot));
                found = true;
                // A number that has changed comes round again.
                if self.cover.clue(at) != clue {
                    break;
                }
            }
        }
        found
    }

    /// Builds the components that have changed, until one has a certain cell.
    fn use_components(&mut self, deadline: &Deadline) -> Result<bool, Stop> {
        while let Some((band, from)) = self.for_components.take() {
            while let Some(seed) =
                spots_of(from, self.unexamined.band(from) & self.cover.undecided.band(from)).next()
            {
                let clue_at = |at| self.cover.undecided_clue(at);
                let (clues, _) = self.builder.grouper.components([seed].into_iter(), clue_at);
                clues.iter().for_each(|clue| self.unexamined.remove(clue.at));
                if clues.len() <= 2 {
                    continue;
                }
                deadline.check()?;
                let component = self.builder.build(&clues, deadline)?;
                let certain = component.iter().flat_map(|component| component.certain());
                if certain.map(|(spot, _)| self.settle(spot)).count() > 0 {
                    self.for_components.add(band);
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn use_total(&mut self, deadline: &Deadline) -> Result<bool, Stop> {
        let Cover { hidden_mines, hidden_safe, undecided, .. } = &self.cover;
        let (mines, safe) = (hidden_mines.count(), hidden_safe.count());
        let hidden = || hidden_mines.spots().chain(hidden_safe.spots());
        // The cells behind the frontier can make up for any number of mines on it.
        if hidden().filter(|&spot| undecided.around(spot) != 0).count() < mines.min(safe) {
            return Ok(false);
        }
        let clue_at = |at| self.cover.undecided_clue(at);
        let left = (mines + safe, mines as isize);
        let Ok(odds) = Odds::new(&self.grid, clue_at, left, &mut self.builder, deadline)? else {
            unreachable!("the layout itself fits its numbers");
        };
        let certain: Vec<Spot> = hidden().filter(|&spot| odds.certainty(spot).is_some()).collect();
        certain.iter().for_each(|&spot| self.settle(spot));
        Ok(!certain.is_empty())
    }
}
