//! Makes a random layout solvable by changing a cell or two wherever logic sticks.
//!
//! A pass plays the layout, and at each dead end adds or removes the mines that let one number
//! decide. It leans towards whichever keeps the total right, so mines are never pushed ahead into a
//! slab, and towards filling bare ground and thinning clumps. Passes repeat until one needs no
//! change, and that last pass is the proof.

use super::{LayoutSampler, Target};
use crate::engine::Difficulty;
use crate::mines::bits::Bits;
use crate::mines::count::Stop;
use crate::mines::layout::Layout;
use crate::mines::layout_solver::LayoutSolver;
use crate::mines::padded_grid::Spot;
use crate::work::{Deadline, Random};

/// A request is given up after so many repairs, and a few more for each cell.
const MAX_REPAIRS: usize = 300_000;
const REPAIRS_PER_CELL: usize = 3;
/// Playing over so many cells takes about as long as one repair.
const CELLS_A_REPAIR: usize = 16;
const PASSES_A_LAYOUT: usize = 200;
/// How many stuck numbers are compared for each repair.
const SAMPLED_NUMBERS: usize = 6;
const FEW_NUMBERS: usize = 30;

/// Leaves an accepted layout in the sampler, and the solver at its end, or returns false.
pub fn until_accepted(
    target: &Target,
    sampler: &mut LayoutSampler,
    solver: &mut LayoutSolver,
    random: &mut Random,
    deadline: &Deadline,
) -> Result<bool, Stop> {
    let limit = target.difficulty.unwrap_or(Difficulty::Medium);
    let area = target.size.area();
    let mut repairs_left = MAX_REPAIRS + REPAIRS_PER_CELL * area;
    loop {
        sampler.generate(random);
        let start = sampler.layout.grid().spot(target.start);
        let mut repairer =
            Repairer { layout: &mut sampler.layout, solver, random, start, surplus: 0 };
        for _ in 0..PASSES_A_LAYOUT {
            deadline.check()?;
            let repairs = repairer.pass(limit, deadline)?;
            if repairs == 0 && target.accepts(repairer.solver.hardest()) {
                return Ok(true);
            }
            repairs_left = repairs_left.saturating_sub(repairs + area / CELLS_A_REPAIR + 1);
            if repairs_left == 0 {
                return Ok(false);
            } else if repairs == 0 {
                break;
            }
            repairer.restore_total();
        }
    }
}

struct Repairer<'a> {
    layout: &'a mut Layout,
    solver: &'a mut LayoutSolver,
    random: &'a mut Random,
    start: Spot,
    /// How many more mines the layout has than it should.
    surplus: isize,
}

impl Repairer<'_> {
    /// Plays to the end, and returns how many repairs that took.
    fn pass(&mut self, limit: Difficulty, deadline: &Deadline) -> Result<usize, Stop> {
        self.solver.reset(self.layout);
        self.solver.settle(self.start);
        let mut repairs = 0;
        while !self.play_on(limit, deadline)? {
            if repairs % 256 == 0 {
                deadline.check()?;
            }
            repairs += 1;
            match self.cheapest_change() {
                Some((number, cells)) => {
                    let grid = *self.layout.grid();
                    grid.among(number, cells).for_each(|spot| self.toggle_hidden(spot));
                }
                None => self.reach_walled_cell(),
            }
        }
        Ok(repairs)
    }

    /// The total takes a count of the whole board, so it is tried only where it has a chance.
    fn play_on(&mut self, limit: Difficulty, deadline: &Deadline) -> Result<bool, Stop> {
        let won = self.solver.run(limit.min(Difficulty::Hard), deadline)?;
        if !won
            && limit == Difficulty::Extreme
            && self.solver.cover().undecided.count() <= FEW_NUMBERS
        {
            return self.solver.run(limit, deadline);
        }
        Ok(won)
    }

    fn random_spot(&mut self) -> Spot {
        let grid = self.layout.grid();
        grid.first() + self.random.below(grid.end() - grid.first())
    }

    /// A stuck number, and a mask of the neighbours to change: its hidden mines or its hidden
    /// safe cells.
    fn cheapest_change(&mut self) -> Option<(Spot, u8)> {
        let mut cheapest = None;
        for _ in 0..SAMPLED_NUMBERS {
            let from = self.random_spot();
            let cover = self.solver.cover();
            let number = cover.undecided.next_from(from)?;
            for (hidden, added) in [(&cover.hidden_mines, -1), (&cover.hidden_safe, 1)] {
                let cells = hidden.around(number);
                let mut surplus = self.surplus;
                let mut cost = self.random.below(4) as isize;
                for spot in self.layout.grid().among(number, cells) {
                    surplus += added;
                    cost += 8 + added * (2 * isize::from(self.layout.number(spot)) - 5);
                }
                cost += 3 * surplus.abs();
                if cheapest.is_none_or(|(least, _)| cost < least) {
                    cheapest = Some((cost, (number, cells)));
                }
            }
        }
        cheapest.map(|(_, change)| change)
    }

    /// No number touches a hidden cell, so mines wall off the safe cells that are left. Makes a
    /// gap in a wall, or fills a cell that lies too deep for that.
    fn reach_walled_cell(&mut self) {
        let from = self.random_spot();
        let (cover, grid) = (self.solver.cover(), *self.layout.grid());
        let found = |spot| self.layout.mines().around(spot) & !cover.hidden_mines.around(spot);
        let Some(first) = cover.hidden_safe.next_from(from) else { return };
        let others = std::iter::successors(Some(first), |&spot| {
            cover.hidden_safe.next_from(spot + 1).filter(|&next| next != first)
        });
        let by_wall = { others }.find(|&spot| found(spot) != 0);
        let is_alone = |spot| cover.hidden_safe.around(spot) == 0;
        match by_wall.filter(|&spot| self.surplus >= 0 || !is_alone(spot)) {
            Some(spot) => {
                let wall: Vec<Spot> = grid.among(spot, found(spot)).collect();
                let gap = wall[self.random.below(wall.len())];
                self.toggle_hidden(gap);
                self.solver.settle(gap);
            }
            None => self.toggle_hidden(by_wall.unwrap_or(first)),
        }
    }

    fn toggle(&mut self, spot: Spot) -> bool {
        self.layout.mines_mut().flip(spot);
        let mine = self.layout.mines().contains(spot);
        self.surplus += if mine { 1 } else { -1 };
        mine
    }

    fn toggle_hidden(&mut self, spot: Spot) {
        let mine = self.toggle(spot);
        self.solver.replace(spot, mine);
    }

    /// Adds or removes mines anywhere but at the start, until the total is right.
    fn restore_total(&mut self) {
        let grid = *self.layout.grid();
        let mut choices = Bits::empty(&grid);
        let adding = self.surplus < 0;
        let (cells, mines) = (self.layout.cells(), self.layout.mines());
        choices.assign(cells, mines, |cells, mines| if adding { cells & !mines } else { mines });
        grid.around(self.start)
            .into_iter()
            .chain([self.start])
            .for_each(|spot| choices.remove(spot));
        while self.surplus != 0 {
            let from = self.random_spot();
            let spot = choices.next_from(from).expect("the target leaves room for its mines");
            choices.remove(spot);
            self.toggle(spot);
        }
    }
}
