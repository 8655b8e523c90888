//! Deals layouts: at random, or so that no guess is needed.

mod repair;

use super::bits::{Bits, bands};
use super::count::Stop;
use super::layout::Layout;
use super::layout_solver::LayoutSolver;
use super::padded_grid::Spot;
use crate::engine::Difficulty;
use crate::grid::{Cell, Size};
use crate::work::{Deadline, Random};

/// The classic boards, with their mines.
pub const STANDARD: [(Size, usize); 4] = [
    (Size::new(9, 9), 10),
    (Size::new(16, 16), 40),
    (Size::new(16, 30), 99),
    (Size::new(30, 16), 99),
];

/// Enough that a standard board of any difficulty and start is never left to repair.
const DRAWS_OF_STANDARD_BOARDS: usize = 2_000_000;
const DRAWS_OF_OTHER_BOARDS: usize = 300;

/// Whether the mines fit with `start` and its neighbours all clear.
pub fn has_room_for_zero(size: Size, mines: usize, start: Cell) -> bool {
    mines + size.around(start).count() < size.area()
}

/// Scatters mines evenly over the cells that are not kept clear.
pub struct LayoutSampler {
    layout: Layout,
    free: Vec<u32>,
    mines: usize,
}

impl LayoutSampler {
    /// Keeps `start` clear, and its neighbours too if `zero`. There must be room for the mines.
    pub fn new(size: Size, mines: usize, start: Cell, zero: bool) -> Self {
        let layout = Layout::empty(size);
        let (grid, start) = (layout.grid(), layout.grid().spot(start));
        let is_free = |&spot: &Spot| spot != start && !(zero && grid.bit(start, spot) != 0);
        let mut free = Vec::with_capacity(size.area());
        grid.spots().filter(is_free).for_each(|spot| free.push(spot as u32));
        Self { layout, free, mines }
    }

    pub fn generate(&mut self, random: &mut Random) -> &Layout {
        let mines = self.layout.mines_mut();
        mines.clear();
        for placed in 0..self.mines {
            let pick = placed + random.below(self.free.len() - placed);
            self.free.swap(placed, pick);
            mines.insert(self.free[placed] as Spot);
        }
        &self.layout
    }
}

/// What a board that needs no guess is to be like. The start shows a zero if there is room.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub size: Size,
    pub mines: usize,
    pub start: Cell,
    pub difficulty: Option<Difficulty>,
}

impl Target {
    /// A layout with its difficulty. `None` if a fixed number of tries finds none.
    pub fn fill(
        &self,
        random: &mut Random,
        deadline: &Deadline,
    ) -> Result<Option<(Layout, Difficulty)>, Stop> {
        let zero = has_room_for_zero(self.size, self.mines, self.start);
        let mut sampler = LayoutSampler::new(self.size, self.mines, self.start, zero);
        let mut solver = LayoutSolver::new(sampler.layout.grid());
        let start = sampler.layout.grid().spot(self.start);
        let limit = self.difficulty.unwrap_or(Difficulty::Extreme);
        for draw in 1..=self.draws() {
            if draw % 64 == 0 {
                deadline.check()?;
            }
            let layout = sampler.generate(random);
            if zero && has_sealed_pair(layout) {
                continue;
            }
            solver.reset(layout);
            solver.settle(start);
            if solver.run(limit, deadline)? && self.accepts(solver.hardest()) {
                return Ok(Some((sampler.layout, solver.hardest())));
            }
        }
        let repaired =
            zero && repair::until_accepted(self, &mut sampler, &mut solver, random, deadline)?;
        Ok(repaired.then(|| (sampler.layout, solver.hardest())))
    }

    fn accepts(&self, difficulty: Difficulty) -> bool {
        self.difficulty.is_none_or(|wanted| wanted == difficulty)
    }

    /// How many random layouts to try before repairing one. The first that passes is a uniform
    /// draw from all that would.
    fn draws(&self) -> usize {
        let area = self.size.area();
        if STANDARD.contains(&(self.size, self.mines)) {
            DRAWS_OF_STANDARD_BOARDS
        } else if area <= 100 || (area <= 1000 && self.mines * 100 <= area * 21) {
            DRAWS_OF_OTHER_BOARDS
        } else {
            usize::from(self.mines + 1 == area)
        }
    }
}

/// Whether a mine and a safe cell lie side by side where no number can ever tell them apart.
fn has_sealed_pair(layout: &Layout) -> bool {
    let (cells, mines): (&Bits, &Bits) = (layout.cells(), layout.mines());
    let stride = layout.grid().stride();
    let safe = |from: Spot| cells.word_from(from) & !mines.word_from(from);
    bands(layout.grid()).any(|from| {
        [(1, stride), (stride, 1)].into_iter().any(|(along, across)| {
            let unlike = mines.band(from) ^ mines.band(from + along);
            let flank = |middle: Spot| safe(middle - across) | safe(middle) | safe(middle + across);
            let watched = flank(from - along) | flank(from + 2 * along);
            cells.band(from) & cells.band(from + along) & unlike & !watched != 0
        })
    })
}
