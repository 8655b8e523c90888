//! The exact chance of a mine in every unknown cell, and how it would change on a supposition.

use std::ops::Range;

use smallvec::SmallVec;

use super::Stop;
use super::builder::Builder;
use super::stretch::{Counted, for_each_subset};
use super::tally::{Interior, Joined, Tally, join, share_out};
use super::weight::Weight;
use crate::mines::clue::Clue;
use crate::mines::frame::{Frame, Spot};
use crate::work::{Deadline, Random, TimedOut};

/// What all the stretches of a board may keep between them, in weights.
const MAX_FOOTPRINT: usize = 16_000_000;
const NO_PART: u32 = u32::MAX;

/// Why no layout fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misfit {
    /// The stretch that holds this number has no layout.
    Numbers(Spot),
    /// The numbers can be met, but only with between so many and so many of the mines left.
    Total { fewest: usize, most: usize },
}

struct Part<W> {
    clues: Range<usize>,
    counted: Counted<W>,
    tally: Tally<W>,
}

pub struct Census<W> {
    frame: Frame,
    clues: Vec<Clue>,
    parts: Vec<Part<W>>,
    interior: Interior,
    joined: Joined<W>,
    /// For each spot on the border, its part and its chance of a mine.
    border: Vec<(u32, f64)>,
}

/// One way in which a supposition can turn out.
pub struct Case<'a> {
    pub chance: f64,
    /// How many of the watched cells are mines.
    pub watched_mines: u8,
    /// The chance of a mine in each cell that is then on the border.
    pub border: &'a [(Spot, f64)],
    pub interior_cells: usize,
    pub interior_risk: f64,
}

impl<W: Weight> Census<W> {
    /// Counts the layouts of `unknown_cells` cells that hold `mines_left` mines and meet the clues.
    pub fn take(
        frame: &Frame,
        clue_at: impl Fn(Spot) -> Option<Clue>,
        (unknown_cells, mines_left): (usize, isize),
        builder: &mut Builder,
        deadline: &Deadline,
    ) -> Result<Result<Self, Misfit>, Stop> {
        let (clues, ranges) = builder.grouper.stretches(frame.first()..frame.end(), clue_at);
        let mut parts = Vec::with_capacity(ranges.len());
        let mut interior = Interior { cells: unknown_cells, mines_left };
        let mut footprint = 0;
        for (index, range) in ranges.into_iter().enumerate() {
            if index % 64 == 63 {
                deadline.check()?;
            }
            let Some(stretch) = builder.build(&clues[range.clone()], deadline)? else {
                return Ok(Err(Misfit::Numbers(clues[range.start].at)));
            };
            interior.cells -= stretch.spots().count();
            let counted = stretch.count()?;
            footprint += counted.footprint();
            if footprint > MAX_FOOTPRINT {
                return Err(Stop::TooHard);
            }
            parts.push(Part { clues: range, tally: counted.tally(0), counted });
        }

        let tallies: Vec<_> = parts.iter().map(|part| &part.tally).collect();
        let Some(joined) = join(&tallies, interior, deadline)? else {
            let fewest = tallies.iter().map(|tally| tally.fewest).sum();
            let spare: usize = tallies.iter().map(|tally| tally.weights.len() - 1).sum();
            return Ok(Err(Misfit::Total { fewest, most: fewest + spare + interior.cells }));
        };
        let mut border = vec![(NO_PART, joined.interior_risk); frame.length()];
        let mut scratch = Vec::new();
        for (index, (part, outside)) in parts.iter().zip(&joined.outside).enumerate() {
            part.counted.weigh(0, &outside.weights, &mut scratch, |spots, risk| {
                spots.indices().for_each(|spot| border[spot] = (index as u32, risk));
            });
        }
        Ok(Ok(Self { frame: *frame, clues, parts, interior, joined, border }))
    }

    /// The chance of a mine in an unknown cell: exactly 0 or 1 only when that is certain.
    #[inline]
    pub fn risk(&self, spot: Spot) -> f64 {
        self.border[spot].1
    }

    /// The stretch that a cell belongs to, unless no number touches it.
    #[inline]
    pub fn stretch_of(&self, spot: Spot) -> Option<usize> {
        Some(self.border[spot].0).filter(|&part| part != NO_PART).map(|part| part as usize)
    }

    pub fn stretches(&self) -> usize {
        self.parts.len()
    }

    pub fn spots_of(&self, stretch: usize) -> impl Iterator<Item = Spot> {
        self.parts[stretch].counted.stretch().spots()
    }

    /// The work that one supposition takes, in no particular unit.
    pub fn bulk(&self) -> usize {
        let spread: usize = self.parts.iter().map(|part| part.tally.weights.len() - 1).sum();
        let diagrams: usize = self.parts.iter().map(|part| part.counted.footprint()).sum();
        diagrams + spread * spread / 4 + self.interior.cells / 8 + self.frame.length() / 64
    }

    /// How many layouts there are, which may be infinity.
    pub fn layouts(&self) -> f64 {
        self.joined.layouts.over(W::of(1.0))
    }

    /// How many layouts a stretch has, if they all hold the same number of mines.
    pub fn layouts_of_steady(&self, stretch: usize) -> Option<f64> {
        let mut counts = self.possible_counts(stretch);
        let (_, layouts) = counts.next()?;
        counts.next().is_none().then(|| layouts.over(W::of(1.0)))
    }

    /// Each number of mines that a stretch can hold, with its layouts.
    fn possible_counts(&self, stretch: usize) -> impl Iterator<Item = (usize, W)> {
        let tally = &self.parts[stretch].tally;
        let weights = tally.weights.iter().zip(&self.joined.outside[stretch].weights);
        (tally.fewest..)
            .zip(weights)
            .filter(|&(_, (&inside, &outside))| !(inside * outside).is_zero())
            .map(|(mines, (&inside, _))| (mines, inside))
    }

    /// The layouts of one stretch, each as the union of `bit` over its mines.
    pub fn list_stretch(&self, stretch: usize, bit: &impl Fn(Spot) -> u64) -> Vec<u64> {
        let mut layouts = Vec::new();
        for (mines, _) in self.possible_counts(stretch) {
            self.parts[stretch].counted.list(mines, bit, &mut layouts);
        }
        layouts
    }

    /// The layouts of the whole board. `interior` has the bits of the cells off the border.
    pub fn list(&self, bit: &impl Fn(Spot) -> u64, interior: u64) -> Vec<u64> {
        // Bit `n` of `totals[i]`: the interior and the stretches before `i` can hold `n` mines.
        let mut totals = vec![u128::MAX >> (127 - self.interior.cells)];
        for stretch in 0..self.parts.len() {
            let shifted = self.possible_counts(stretch).map(|(mines, _)| totals[stretch] << mines);
            totals.push(shifted.fold(0, |all, some| all | some));
        }
        let left = |layout: u64| self.interior.mines_left - layout.count_ones() as isize;
        let mut partial = vec![0];
        for stretch in (0..self.parts.len()).rev() {
            let own = self.list_stretch(stretch, bit);
            let extended =
                partial.iter().flat_map(|so_far| own.iter().map(move |own| so_far | own));
            let fits =
                |&layout: &u64| left(layout) >= 0 && totals[stretch] >> left(layout) & 1 == 1;
            partial = extended.filter(fits).collect();
        }
        let mut layouts = Vec::new();
        for border in partial {
            for_each_subset(interior, left(border) as usize, border, &mut |all| layouts.push(all));
        }
        layouts
    }

    /// The mines of one layout of the `unknown` cells, drawn uniformly.
    pub fn sample(
        &self,
        unknown: impl Iterator<Item = Spot>,
        random: &mut Random,
        deadline: &Deadline,
    ) -> Result<Vec<Spot>, TimedOut> {
        let tallies: Vec<_> = self.parts.iter().map(|part| &part.tally).collect();
        let shares = share_out(&tallies, self.interior, random, deadline)?;
        let mut mines = Vec::new();
        for (part, share) in self.parts.iter().zip(shares) {
            part.counted.sample(share, random, &mut mines);
        }
        let mut interior: Vec<_> = unknown.filter(|&it| self.stretch_of(it).is_none()).collect();
        random.shuffle(&mut interior);
        interior.truncate(self.interior.mines_beside(mines.len()).unwrap_or(0));
        mines.extend(interior);
        Ok(mines)
    }

    /// Supposes that some unknown cells are mines (`true`) or safe, and reports the case, or one
    /// case for each value of `watched`, for as long as `report` returns true. Only the
    /// stretches that are touched are built again.
    pub fn suppose(
        &self,
        supposed: &[(Spot, bool)],
        watched: Option<Clue>,
        builder: &mut Builder,
        deadline: &Deadline,
        mut report: impl FnMut(&Case) -> bool,
    ) -> Result<(), Stop> {
        let mut interior = self.interior;
        interior.mines_left -= supposed.iter().filter(|&&(_, mine)| mine).count() as isize;
        let mut touched: SmallVec<[usize; 8]> = SmallVec::new();
        let seen = watched.iter().flat_map(|clue| clue.spots(&self.frame));
        for spot in supposed.iter().map(|&(spot, _)| spot).chain(seen) {
            match self.stretch_of(spot) {
                None => interior.cells -= 1,
                Some(stretch) if touched.contains(&stretch) => {}
                Some(stretch) => touched.push(stretch),
            }
        }

        let mut clues = Vec::with_capacity(self.clues.len() + 1);
        clues.extend(watched);
        let old_clues =
            touched.iter().flat_map(|&stretch| &self.clues[self.parts[stretch].clues.clone()]);
        clues.extend(old_clues.map(|&clue| self.narrowed(clue, supposed)));
        let Some(stretch) = builder.build_watching(&clues, watched.is_some(), deadline)? else {
            return Ok(());
        };
        let merged: Counted<W> = stretch.count()?;
        let watched_mines = builder.watched_mines();

        // A stretch that always holds the same number of mines keeps its odds whatever happens.
        let mut border = Vec::with_capacity(128);
        let mut steady_layouts = W::of(1.0);
        let mut swayed: SmallVec<[&Part<W>; 8]> = SmallVec::new();
        for (_, part) in self.parts.iter().enumerate().filter(|(index, _)| !touched.contains(index))
        {
            if let [layouts] = part.tally.weights[..] {
                steady_layouts = steady_layouts * layouts;
                interior.mines_left -= part.tally.fewest as isize;
                border.extend(part.counted.stretch().spots().map(|spot| (spot, self.risk(spot))));
            } else {
                swayed.push(part);
            }
        }
        let steady_cells = border.len();
        let mut scratch = Vec::new();
        for (ending, &watched_mines) in watched_mines.iter().enumerate() {
            let tally = merged.tally(ending);
            let tallies: SmallVec<[_; 8]> =
                swayed.iter().map(|part| &part.tally).chain([&tally]).collect();
            let Some(joined) = join(&tallies, interior, deadline)? else { continue };
            border.truncate(steady_cells);
            let counts = swayed.iter().map(|part| (&part.counted, 0)).chain([(&merged, ending)]);
            for ((counted, ending), outside) in counts.zip(&joined.outside) {
                counted.weigh(ending, &outside.weights, &mut scratch, |spots, risk| {
                    border.extend(spots.indices().map(|spot| (spot, risk)));
                });
            }
            let case = Case {
                chance: (joined.layouts * steady_layouts).over(self.joined.layouts),
                watched_mines,
                border: &border,
                interior_cells: interior.cells,
                interior_risk: joined.interior_risk,
            };
            if !report(&case) {
                break;
            }
        }
        Ok(())
    }

    fn narrowed(&self, mut clue: Clue, supposed: &[(Spot, bool)]) -> Clue {
        for &(spot, mine) in supposed {
            let bit = self.frame.bit(clue.at, spot);
            clue.need -= i8::from(mine && clue.cells & bit != 0);
            clue.cells &= !bit;
        }
        clue
    }
}
