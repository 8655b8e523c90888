//! Cuts a board into as many regions as it takes, each of a size and a shape that a genre allows.

use std::ops::RangeInclusive;

use super::{Regions, open_cells};
use crate::engine::Difficulty;
use crate::grid::{Cell, Grid, Size};
use crate::reasoning::generate::{Symmetry, Target};
use crate::rules::RegionPlan;
use crate::work::Random;

/// How often some squares are cut afresh before they are left as they were.
const CUTS: usize = 20;
/// How many cuts for each square may go into mending the regions that do not fit.
const REPAIRS_A_CELL: usize = 20;
/// Regions of up to this many squares are cages, most of which should be small.
const LARGEST_CAGE: usize = 5;

pub struct Cutting {
    sizes: RangeInclusive<usize>,
    rectangles: bool,
    tier: Difficulty,
    symmetry: Symmetry,
}

impl Cutting {
    pub fn new(plan: &RegionPlan, board: Size, target: &Target) -> Self {
        let sizes = plan.cells.clone().unwrap_or(1..=2 * board.area() / plan.count.unwrap_or(1));
        Self { sizes, rectangles: plan.rectangles, tier: target.usual(), symmetry: target.symmetry }
    }

    /// Whether the regions are larger than cages, and need no symmetry.
    pub fn has_room_to_spare(&self) -> bool {
        *self.sizes.end() > LARGEST_CAGE && self.symmetry == Symmetry::None
    }

    pub fn cut(&self, open: &Grid<bool>, random: &mut Random) -> Option<Regions> {
        let mut regions = self.cut_afresh(Regions(open.map(|_| None)), open_cells(open), random);
        let mut misfits = self.misfits(&regions);
        for _ in 0..REPAIRS_A_CELL * open.size().area() {
            let Some(&cell) = random.pick(&misfits) else { return Some(regions) };
            let changed = self.recut_once(&regions, cell, random)?;
            let left = self.misfits(&changed);
            if left.len() <= misfits.len() {
                (regions, misfits) = (changed, left);
            }
        }
        None
    }

    /// The region of `cell` and one or two next to it, cut afresh: squares move, or they split or merge.
    pub fn recut(&self, regions: &Regions, cell: Cell, random: &mut Random) -> Option<Regions> {
        (0..CUTS).find_map(|_| {
            self.recut_once(regions, cell, random).filter(|it| self.misfits(it).is_empty())
        })
    }

    fn recut_once(&self, regions: &Regions, cell: Cell, random: &mut Random) -> Option<Regions> {
        let mut cells = regions.members(regions.0[cell]?);
        let (mut from, is_loose) =
            (cell, self.rectangles || *self.sizes.start() > 2 || self.symmetry != Symmetry::None);
        for _ in 0..=if is_loose { random.below(3) } else { 0 } {
            let other = regions.neighbour(from, random).map(|other| regions.members(other));
            cells.extend(other.filter(|other| !cells.contains(&other[0])).into_iter().flatten());
            from = *random.pick(&cells)?;
        }
        Some(self.cut_afresh(regions.clone(), cells, random))
    }

    /// A square of each region that is too small, too large or no rectangle.
    fn misfits(&self, regions: &Regions) -> Vec<Cell> {
        let is_rectangle = |cells: &[Cell]| {
            let (first, last) = (cells[0], cells[cells.len() - 1]);
            cells.iter().all(|cell| (first.column()..=last.column()).contains(&cell.column()))
                && cells.len()
                    == (last.row() + 1 - first.row()) * (last.column() + 1 - first.column())
        };
        let fits = |cells: &[Cell]| {
            self.sizes.contains(&cells.len()) && (!self.rectangles || is_rectangle(cells))
        };
        regions.lists().iter().filter(|cells| !fits(cells)).map(|cells| cells[0]).collect()
    }

    /// Some of the new regions may not fit.
    fn cut_afresh(
        &self,
        mut regions: Regions,
        mut cells: Vec<Cell>,
        random: &mut Random,
    ) -> Regions {
        let size = regions.0.size();
        let mut free = Grid::filled(size, false);
        cells.iter().for_each(|&cell| (free[cell], regions.0[cell]) = (true, None));
        let changed = free.clone();
        random.shuffle(&mut cells);
        // Starting in the tightest corner leaves few squares stranded.
        let tightness = |free: &Grid<bool>, cell| match self.rectangles {
            true => size.index(cell),
            false => size.beside(cell).filter(|&next| free[next]).count(),
        };
        let mut label = regions.0.values().iter().flatten().max().map_or(0, |last| last + 1);
        while let Some(&seed) =
            cells.iter().filter(|&&it| free[it]).min_by_key(|&&it| tightness(&free, it))
        {
            let wanted = self.size(random);
            let region = if self.rectangles {
                rectangle(seed, wanted, &free, random)
            } else {
                blob(seed, wanted, &free, random)
            };
            let is_stranded =
                !self.rectangles && region.len() < wanted.min((*self.sizes.start()).max(2));
            let host = is_stranded.then(|| self.host(&regions, &region)).flatten();
            region
                .iter()
                .for_each(|&cell| (free[cell], regions.0[cell]) = (false, host.or(Some(label))));
            label += 1;
        }
        if self.symmetry == Symmetry::None { regions } else { self.mirrored(&regions, &changed) }
    }

    /// Small cages leave less to try, and a cage of one gives its square away.
    fn size(&self, random: &mut Random) -> usize {
        let (smallest, largest) = self.sizes.clone().into_inner();
        if largest > LARGEST_CAGE || smallest > 2 {
            let draws = if self.tier == Difficulty::Easy { 2 } else { 1 };
            return smallest
                + (0..draws).map(|_| random.below(largest + 1 - smallest)).min().unwrap_or(0);
        }
        let usual = if self.tier == Difficulty::Easy { 2 } else { 3 };
        let size = match random.below(16) {
            0 if self.tier < Difficulty::Hard => 1,
            1..=4 => 2,
            0 | 5..=11 => usual,
            12..=14 => usual + 1,
            _ => usual + 2,
        };
        size.clamp(smallest, largest)
    }

    /// The smallest region beside some squares that can take them in.
    fn host(&self, regions: &Regions, cells: &[Cell]) -> Option<usize> {
        let beside = cells.iter().flat_map(|&cell| regions.0.size().beside(cell));
        let sized =
            beside.filter_map(|cell| regions.0[cell]).map(|it| (regions.members(it).len(), it));
        sized.min().filter(|(size, _)| size + cells.len() <= *self.sizes.end()).map(|(_, it)| it)
    }

    /// The regions with each border that touches a changed square copied to its images.
    fn mirrored(&self, regions: &Regions, changed: &Grid<bool>) -> Regions {
        let size = regions.0.size();
        let are_joined = |first: Cell, second: Cell| {
            let images = std::iter::successors(Some([first, second]), |pair| {
                Some(pair.map(|it| self.symmetry.image(size, it)))
            });
            let sources = images
                .take(4)
                .filter(|&[a, b]| changed[a] || changed[b])
                .map(|[a, b]| (a.min(b), a.max(b)));
            let (a, b) = sources.min().unwrap_or((first, second));
            regions.0[a].is_some() && regions.0[a] == regions.0[b]
        };
        let mut labels = regions.0.map(|_| None);
        for (label, start) in size.cells().enumerate() {
            let mut frontier = vec![start];
            while let Some(cell) = frontier.pop() {
                if labels[cell].is_none() && regions.0[cell].is_some() {
                    labels[cell] = Some(label);
                    frontier.extend(size.beside(cell).filter(|&next| are_joined(cell, next)));
                }
            }
        }
        Regions(labels)
    }
}

/// Up to `wanted` free squares, grown at random from the seed.
fn blob(seed: Cell, wanted: usize, free: &Grid<bool>, random: &mut Random) -> Vec<Cell> {
    let (mut cells, mut frontier) = (Vec::new(), vec![seed]);
    while cells.len() < wanted && !frontier.is_empty() {
        let cell = frontier.swap_remove(random.below(frontier.len()));
        if !cells.contains(&cell) {
            cells.push(cell);
            frontier.extend(free.size().beside(cell).filter(|&next| free[next]));
        }
    }
    cells
}

/// A rectangle of up to `wanted` free squares, grown right and down from the seed.
fn rectangle(seed: Cell, wanted: usize, free: &Grid<bool>, random: &mut Random) -> Vec<Cell> {
    let cells = |shape: Size| {
        shape.cells().map(move |it| Cell::new(seed.row() + it.row(), seed.column() + it.column()))
    };
    let mut shape = Size::new(1, 1);
    loop {
        let larger =
            [Size::new(shape.rows + 1, shape.columns), Size::new(shape.rows, shape.columns + 1)];
        let fits =
            |it: &Size| it.area() <= wanted && cells(*it).all(|cell| free.get(cell) == Some(&true));
        match random.pick(&Vec::from_iter(larger.into_iter().filter(fits))) {
            Some(&larger) => shape = larger,
            None => return cells(shape).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn regions_keep_their_sizes_shapes_and_symmetry_and_keep_off_blocked_squares() {
        let size = Size::new(7, 7);
        let open = Grid::from_fn(size, |cell| cell != Cell::new(3, 3));
        for (seed, symmetry) in (0..20).zip(
            [Symmetry::None, Symmetry::Rotate, Symmetry::Mirror, Symmetry::Quarter]
                .into_iter()
                .cycle(),
        ) {
            let random = &mut Random::new(seed, 0);
            let cutting = Cutting {
                sizes: 2..=6,
                rectangles: seed % 3 == 0,
                tier: Difficulty::Medium,
                symmetry,
            };
            let mut regions = cutting.cut(&open, random).unwrap();
            for cell in size.cells().step_by(5) {
                regions = cutting.recut(&regions, cell, random).unwrap_or(regions);
                assert_eq!(regions.0.map(Option::is_some), open);
                for cells in regions.lists() {
                    assert!((2..=6).contains(&cells.len()));
                    assert_eq!(regions.piece(cells[0], Cell::new(99, 99)).len(), cells.len());
                    let mut image: Vec<Cell> =
                        cells.iter().map(|&it| symmetry.image(size, it)).collect();
                    image.sort();
                    assert_eq!(regions.around(image[0]), image);
                    let corners_of = |a: &Cell| {
                        cells.iter().all(|b| cells.contains(&Cell::new(a.row(), b.column())))
                    };
                    assert!(!cutting.rectangles || cells.iter().all(corners_of));
                }
            }
        }
    }
}
