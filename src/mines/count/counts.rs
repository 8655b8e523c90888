//! The exact chance of a mine in every unknown cell, and how it would change on an assumption.

use std::ops::Range;

use smallvec::SmallVec;

use super::Stop;
use super::builder::DiagramBuilder;
use super::diagram::{Counted, for_each_subset};
use super::polynomial::{Interior, Joined, Polynomial, join, share_out};
use super::weight::Weight;
use crate::mines::clue::Clue;
use crate::mines::padded_grid::{PaddedGrid, Spot};
use crate::work::{Deadline, Random, TimedOut};

/// What all the components of a board may keep between them, in weights.
const MAX_FOOTPRINT: usize = 16_000_000;
const INTERIOR: u32 = u32::MAX;

/// Why no layout fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inconsistency {
    /// The component that holds this number has no layout.
    Numbers(Spot),
    /// The numbers can be met, but only with between so many and so many of the mines left.
    Total { fewest: usize, most: usize },
}

struct Component<W> {
    clues: Range<usize>,
    counted: Counted<W>,
    polynomial: Polynomial<W>,
}

pub struct LayoutCounts<W> {
    grid: PaddedGrid,
    clues: Vec<Clue>,
    components: Vec<Component<W>>,
    interior: Interior,
    joined: Joined<W>,
    /// For each spot on the frontier, its component and its chance of a mine.
    frontier: Vec<(u32, f64)>,
}

/// One way in which an assumption can turn out.
pub struct Outcome<'a> {
    pub chance: f64,
    /// How many of the watched cells are mines.
    pub watched_mines: u8,
    /// The chance of a mine in each cell that is then on the frontier.
    pub frontier: &'a [(Spot, f64)],
    pub interior_cells: usize,
    pub interior_risk: f64,
}

impl<W: Weight> LayoutCounts<W> {
    /// Counts the layouts of `unknown_cells` cells that hold `mines_left` mines and meet the clues.
    pub fn new(
        grid: &PaddedGrid,
        clue_at: impl Fn(Spot) -> Option<Clue>,
        (unknown_cells, mines_left): (usize, isize),
        builder: &mut DiagramBuilder,
        deadline: &Deadline,
    ) -> Result<Result<Self, Inconsistency>, Stop> {
        let (clues, ranges) = builder.grouper.components(grid.first()..grid.end(), clue_at);
        let mut components = Vec::with_capacity(ranges.len());
        let mut interior = Interior { cells: unknown_cells, mines_left };
        let mut footprint = 0;
        for (index, range) in ranges.into_iter().enumerate() {
            if index % 64 == 63 {
                deadline.check()?;
            }
            let Some(component) = builder.build(&clues[range.clone()], deadline)? else {
                return Ok(Err(Inconsistency::Numbers(clues[range.start].at)));
            };
            interior.cells -= component.spots().count();
            let counted = component.count()?;
            footprint += counted.footprint();
            if footprint > MAX_FOOTPRINT {
                return Err(Stop::TooHard);
            }
            components.push(Component { clues: range, polynomial: counted.polynomial(0), counted });
        }

        let polynomials: Vec<_> = components.iter().map(|part| &part.polynomial).collect();
        let Some(joined) = join(&polynomials, interior, deadline)? else {
            let fewest = polynomials.iter().map(|polynomial| polynomial.fewest).sum();
            let spare: usize =
                polynomials.iter().map(|polynomial| polynomial.weights.len() - 1).sum();
            return Ok(Err(Inconsistency::Total { fewest, most: fewest + spare + interior.cells }));
        };
        let mut frontier = vec![(INTERIOR, joined.interior_risk); grid.length()];
        let mut scratch = Vec::new();
        for (index, (part, outside)) in components.iter().zip(&joined.outside).enumerate() {
            part.counted.weigh(0, &outside.weights, &mut scratch, |spots, risk| {
                spots.indices().for_each(|spot| frontier[spot] = (index as u32, risk));
            });
        }
        Ok(Ok(Self { grid: *grid, clues, components, interior, joined, frontier }))
    }

    /// The chance of a mine in an unknown cell: exactly 0 or 1 only when that is certain.
    #[inline]
    pub fn risk(&self, spot: Spot) -> f64 {
        self.frontier[spot].1
    }

    /// The component that a cell belongs to, unless no number touches it.
    #[inline]
    pub fn component_of(&self, spot: Spot) -> Option<usize> {
        Some(self.frontier[spot].0).filter(|&part| part != INTERIOR).map(|part| part as usize)
    }

    pub fn components(&self) -> usize {
        self.components.len()
    }

    pub fn spots_of(&self, component: usize) -> impl Iterator<Item = Spot> {
        self.components[component].counted.diagram().spots()
    }

    /// The work that one assumption takes, in no particular unit.
    pub fn cost(&self) -> usize {
        let spread: usize =
            self.components.iter().map(|part| part.polynomial.weights.len() - 1).sum();
        let diagrams: usize = self.components.iter().map(|part| part.counted.footprint()).sum();
        diagrams + spread * spread / 4 + self.interior.cells / 8 + self.grid.length() / 64
    }

    /// How many layouts there are, which may be infinity.
    pub fn layouts(&self) -> f64 {
        self.joined.layouts.over(W::of(1.0))
    }

    /// How many layouts a component has, if they all hold the same number of mines.
    pub fn layouts_if_fixed(&self, component: usize) -> Option<f64> {
        let mut counts = self.possible_counts(component);
        let (_, layouts) = counts.next()?;
        counts.next().is_none().then(|| layouts.over(W::of(1.0)))
    }

    /// Each number of mines that a component can hold, with its layouts.
    fn possible_counts(&self, component: usize) -> impl Iterator<Item = (usize, W)> {
        let polynomial = &self.components[component].polynomial;
        let weights = polynomial.weights.iter().zip(&self.joined.outside[component].weights);
        (polynomial.fewest..)
            .zip(weights)
            .filter(|&(_, (&inside, &outside))| !(inside * outside).is_zero())
            .map(|(mines, (&inside, _))| (mines, inside))
    }

    /// The layouts of one component, each as the union of `bit` over its mines.
    pub fn list_component(&self, component: usize, bit: &impl Fn(Spot) -> u64) -> Vec<u64> {
        let mut layouts = Vec::new();
        for (mines, _) in self.possible_counts(component) {
            self.components[component].counted.list(mines, bit, &mut layouts);
        }
        layouts
    }

    /// The layouts of the whole board. `interior` has the bits of the cells off the frontier.
    pub fn list(&self, bit: &impl Fn(Spot) -> u64, interior: u64) -> Vec<u64> {
        // Bit `n` of `totals[i]`: the interior and the components before `i` can hold `n` mines.
        let mut totals = vec![u128::MAX >> (127 - self.interior.cells)];
        for component in 0..self.components.len() {
            let shifted =
                self.possible_counts(component).map(|(mines, _)| totals[component] << mines);
            totals.push(shifted.fold(0, |all, some| all | some));
        }
        let left = |layout: u64| self.interior.mines_left - layout.count_ones() as isize;
        let mut partial = vec![0];
        for component in (0..self.components.len()).rev() {
            let own = self.list_component(component, bit);
            let extended =
                partial.iter().flat_map(|so_far| own.iter().map(move |own| so_far | own));
            let fits =
                |&layout: &u64| left(layout) >= 0 && totals[component] >> left(layout) & 1 == 1;
            partial = extended.filter(fits).collect();
        }
        let mut layouts = Vec::new();
        for frontier in partial {
            for_each_subset(interior, left(frontier) as usize, frontier, &mut |all| {
                layouts.push(all)
            });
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
        let polynomials: Vec<_> = self.components.iter().map(|part| &part.polynomial).collect();
        let shares = share_out(&polynomials, self.interior, random, deadline)?;
        let mut mines = Vec::new();
        for (part, share) in self.components.iter().zip(shares) {
            part.counted.sample(share, random, &mut mines);
        }
        let mut interior: Vec<_> = unknown.filter(|&it| self.component_of(it).is_none()).collect();
        random.shuffle(&mut interior);
        interior.truncate(self.interior.mines_beside(mines.len()).unwrap_or(0));
        mines.extend(interior);
        Ok(mines)
    }

    /// Assumes that some unknown cells are mines (`true`) or safe, and reports the outcome, or one
    /// outcome for each value of `watched`, for as long as `report` returns true. Only the
    /// components that are touched are built again.
    pub fn assume(
        &self,
        assumed: &[(Spot, bool)],
        watched: Option<Clue>,
        builder: &mut DiagramBuilder,
        deadline: &Deadline,
        mut report: impl FnMut(&Outcome) -> bool,
    ) -> Result<(), Stop> {
        let mut interior = self.interior;
        interior.mines_left -= assumed.iter().filter(|&&(_, mine)| mine).count() as isize;
        let mut touched: SmallVec<[usize; 8]> = SmallVec::new();
        let seen = watched.iter().flat_map(|clue| clue.spots(&self.grid));
        for spot in assumed.iter().map(|&(spot, _)| spot).chain(seen) {
            match self.component_of(spot) {
                None => interior.cells -= 1,
                Some(component) if touched.contains(&component) => {}
                Some(component) => touched.push(component),
            }
        }

        let mut clues = Vec::with_capacity(self.clues.len() + 1);
        clues.extend(watched);
        let old_clues = touched
            .iter()
            .flat_map(|&component| &self.clues[self.components[component].clues.clone()]);
        clues.extend(old_clues.map(|&clue| self.narrowed(clue, assumed)));
        let Some(component) = builder.build_watching(&clues, watched.is_some(), deadline)? else {
            return Ok(());
        };
        let merged: Counted<W> = component.count()?;
        let watched_mines = builder.watched_mines();

        // A component that always holds the same number of mines keeps its odds whatever happens.
        let mut frontier = Vec::with_capacity(128);
        let mut fixed_layouts = W::of(1.0);
        let mut varying: SmallVec<[&Component<W>; 8]> = SmallVec::new();
        for (_, part) in
            self.components.iter().enumerate().filter(|(index, _)| !touched.contains(index))
        {
            if let [layouts] = part.polynomial.weights[..] {
                fixed_layouts = fixed_layouts * layouts;
                interior.mines_left -= part.polynomial.fewest as isize;
                frontier.extend(part.counted.diagram().spots().map(|spot| (spot, self.risk(spot))));
            } else {
                varying.push(part);
            }
        }
        let fixed_cells = frontier.len();
        let mut scratch = Vec::new();
        for (ending, &watched_mines) in watched_mines.iter().enumerate() {
            let polynomial = merged.polynomial(ending);
            let polynomials: SmallVec<[_; 8]> =
                varying.iter().map(|part| &part.polynomial).chain([&polynomial]).collect();
            let Some(joined) = join(&polynomials, interior, deadline)? else { continue };
            frontier.truncate(fixed_cells);
            let counts = varying.iter().map(|part| (&part.counted, 0)).chain([(&merged, ending)]);
            for ((counted, ending), outside) in counts.zip(&joined.outside) {
                counted.weigh(ending, &outside.weights, &mut scratch, |spots, risk| {
                    frontier.extend(spots.indices().map(|spot| (spot, risk)));
                });
            }
            let outcome = Outcome {
                chance: (joined.layouts * fixed_layouts).over(self.joined.layouts),
                watched_mines,
                frontier: &frontier,
                interior_cells: interior.cells,
                interior_risk: joined.interior_risk,
            };
            if !report(&outcome) {
                break;
            }
        }
        Ok(())
    }

    fn narrowed(&self, mut clue: Clue, assumed: &[(Spot, bool)]) -> Clue {
        for &(spot, mine) in assumed {
            let bit = self.grid.bit(clue.at, spot);
            clue.need -= i8::from(mine && clue.cells & bit != 0);
            clue.cells &= !bit;
        }
        clue
    }
}
