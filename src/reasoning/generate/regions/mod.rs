//! Cutting a board into connected regions, and changing them a little at a time.

mod cutting;

pub use cutting::Cutting;

use crate::grid::{Cell, Grid};
use crate::work::Random;

/// How many moves for each square may go into bringing regions to their sizes.
const BALANCING_MOVES: usize = 400;

/// The region of each square. A blocked square has none. Numbers need not be consecutive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Regions(Grid<Option<usize>>);

impl Regions {
    /// Compact regions of exactly these sizes, which add up to the number of open squares.
    pub fn with_sizes(open: &Grid<bool>, sizes: &[usize], random: &mut Random) -> Option<Self> {
        let mut cells = open_cells(open);
        random.shuffle(&mut cells);
        let mut regions = Self(open.map(|_| None));
        let mut surplus: Vec<isize> = sizes.iter().map(|&size| -(size as isize)).collect();
        let mut frontier: Vec<(Cell, usize)> = cells.iter().copied().zip(0..sizes.len()).collect();
        let mut seeds = frontier.len();
        while !frontier.is_empty() {
            // Every seed is planted before any grows; after that the hungrier of two goes first.
            let [first, second] = [(); 2].map(|()| random.below(frontier.len()));
            let next = match seeds.checked_sub(1) {
                Some(seed) => seed,
                None => std::cmp::min_by_key(first, second, |&at| surplus[frontier[at].1]),
            };
            seeds = seeds.saturating_sub(1);
            let (cell, region) = frontier.swap_remove(next);
            if regions.0[cell].is_none() {
                regions.0[cell] = Some(region);
                surplus[region] += 1;
                let free = open.size().beside(cell).filter(|&c| open[c] && regions.0[c].is_none());
                frontier.extend(free.map(|next| (next, region)));
            }
        }
        let covered = cells.iter().all(|&cell| regions.0[cell].is_some());
        (covered && regions.balance(&cells, &mut surplus, random)).then_some(regions)
    }

    /// Passes squares from regions with too many towards regions with too few.
    fn balance(&mut self, cells: &[Cell], surplus: &mut [isize], random: &mut Random) -> bool {
        for _ in 0..BALANCING_MOVES * cells.len() {
            if surplus.iter().all(|&extra| extra == 0) {
                return true;
            }
            let cell = cells[random.below(cells.len())];
            let (Some(from), Some(to)) = (self.0[cell], self.neighbour(cell, random)) else {
                continue;
            };
            // A move that lengthens the borders is seldom made, which keeps the shapes plump.
            let longer = self.sides_in(cell, from).saturating_sub(self.sides_in(cell, to));
            if surplus[from] > surplus[to]
                && random.chance(1, 1 << (3 * longer))
                && self.can_lose(cell)
            {
                self.0[cell] = Some(to);
                surplus[from] -= 1;
                surplus[to] += 1;
            }
        }
        false
    }

    /// `cell` handed to a region beside it. Whatever it alone held on to goes with it.
    pub fn hand_over(&self, cell: Cell, random: &mut Random) -> Option<Self> {
        let (from, to) = (self.0[cell]?, self.neighbour(cell, random)?);
        let mut changed = self.clone();
        changed.0[cell] = Some(to);
        let left = changed.members(from);
        let kept = changed.piece(*random.pick(&left)?, cell);
        left.iter().filter(|c| !kept.contains(c)).for_each(|&c| changed.0[c] = Some(to));
        Some(changed)
    }

    /// `cell` handed to a region beside it, which gives another square back.
    pub fn swap(&self, cell: Cell, random: &mut Random) -> Option<Self> {
        let (from, to) = (self.0[cell]?, self.neighbour(cell, random)?);
        let mut changed = self.clone();
        changed.0[cell] = Some(to);
        let mut back = self.members(to);
        back.retain(|&other| changed.sides_in(other, from) > 0 && changed.can_lose(other));
        changed.0[*random.pick(&back)?] = Some(from);
        self.can_lose(cell).then_some(changed)
    }

    /// Each region's squares in reading order, and the regions in order of their first squares.
    pub fn lists(&self) -> Vec<Vec<Cell>> {
        let labels = self.0.values().iter().flatten();
        let mut places = vec![None; labels.max().map_or(0, |last| last + 1)];
        let mut lists = Vec::with_capacity(places.len());
        for (cell, region) in self.0.iter().filter_map(|(cell, region)| Some((cell, (*region)?))) {
            let place = *places[region].get_or_insert(lists.len());
            lists.resize_with(lists.len().max(place + 1), Vec::new);
            lists[place].push(cell);
        }
        lists
    }

    /// The squares in the same region as `cell`, itself among them.
    pub fn around(&self, cell: Cell) -> Vec<Cell> {
        self.0[cell].map_or_else(Vec::new, |region| self.members(region))
    }

    pub fn are_joined(&self, first: Cell, second: Cell) -> bool {
        self.0[first] == self.0[second]
    }

    /// Puts `cell` in the region of `host`.
    pub fn join(&mut self, cell: Cell, host: Cell) {
        self.0[cell] = self.0[host];
    }

    fn members(&self, region: usize) -> Vec<Cell> {
        let places = self.0.values().iter().enumerate().filter(|(_, r)| **r == Some(region));
        places.map(|(place, _)| self.0.size().cell(place)).collect()
    }

    /// One of the other regions that share a side with `cell`.
    fn neighbour(&self, cell: Cell, random: &mut Random) -> Option<usize> {
        let beside = self.0.size().beside(cell).filter_map(|next| self.0[next]);
        let others: Vec<usize> = beside.filter(|&region| Some(region) != self.0[cell]).collect();
        random.pick(&others).copied()
    }

    fn sides_in(&self, cell: Cell, region: usize) -> usize {
        self.0.size().beside(cell).filter(|&next| self.0[next] == Some(region)).count()
    }

    /// Whether the rest of the region of `cell` is one piece, and not nothing.
    pub fn can_lose(&self, cell: Cell) -> bool {
        let mut rest = self.0.size().beside(cell).filter(|&next| self.0[next] == self.0[cell]);
        rest.next().is_some_and(|first| {
            let piece = self.piece(first, cell);
            rest.all(|other| piece.contains(&other))
        })
    }

    /// The squares of its region that `start` reaches without crossing `gap`.
    fn piece(&self, start: Cell, gap: Cell) -> Vec<Cell> {
        let mut piece = vec![start];
        let mut done = 0;
        while let Some(&cell) = piece.get(done) {
            done += 1;
            for next in self.0.size().beside(cell) {
                if next != gap && self.0[next] == self.0[start] && !piece.contains(&next) {
                    piece.push(next);
                }
            }
        }
        piece
    }
}

fn open_cells(open: &Grid<bool>) -> Vec<Cell> {
    open.size().cells().filter(|&cell| open[cell]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Size;

    /// The size of each region, once each has been found to be one piece.
    fn sizes(regions: &Regions) -> Vec<usize> {
        let size = |members: &Vec<Cell>| {
            assert_eq!(regions.piece(members[0], Cell::new(99, 99)).len(), members.len());
            members.len()
        };
        regions.lists().iter().map(size).collect()
    }

    #[test]
    fn equal_regions_stay_equal_and_whole() {
        let size = Size::new(9, 9);
        let drawn = (0..20).filter_map(|seed| {
            let random = &mut Random::new(seed, 0);
            let mut regions = Regions::with_sizes(&Grid::filled(size, true), &[9; 9], random)?;
            for cell in size.cells() {
                regions = regions.swap(cell, random).unwrap_or(regions);
                assert_eq!(sizes(&regions), [9; 9]);
            }
            Some(())
        });
        assert!(drawn.count() >= 15);
    }

    #[test]
    fn handing_over_keeps_the_number_of_regions() {
        let (size, random) = (Size::new(6, 6), &mut Random::new(1, 0));
        let open = Grid::filled(size, true);
        let mut regions = Regions::with_sizes(&open, &[2, 4, 10, 20], random).unwrap();
        for cell in size.cells() {
            regions = regions.hand_over(cell, random).unwrap_or(regions);
            assert_eq!(sizes(&regions).len(), 4);
        }
    }
}
