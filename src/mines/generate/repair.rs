//! Makes a random layout solvable by changing a cell or two wherever logic sticks.
//!
//! A pass plays the layout, and at each dead end adds or removes the mines that let one number
//! decide. It leans towards whichever keeps the total right, so mines are never pushed ahead into a
//! slab, and towards filling bare ground and thinning clumps. Passes repeat until one needs no
//! change, and that last pass is the proof.

use super::{Order, SeededGenerator};
use crate::engine::Difficulty;
use crate::mines::bits::Bits;
use crate::mines::count::Stop;
use crate::mines::frame::Spot;
use crate::mines::layout::Layout;
use crate::mines::sweep::Sweep;
use crate::work::{Deadline, Random};

/// A request is given up after so many repairs, and a few more for each cell.
const PATIENCE: usize = 300_000;
const PATIENCE_A_CELL: usize = 3;
/// Playing over so many cells takes about as long as one repair.
const CELLS_A_REPAIR: usize = 16;
const PASSES_A_LAYOUT: usize = 200;
/// How many stuck numbers are compared for each repair.
const SAMPLED_NUMBERS: usize = 6;
const FEW_NUMBERS: usize = 30;

/// Leaves an accepted layout with the dealer and its solved sweep, or returns false.
pub fn until_accepted(
    order: &Order,
    generator: &mut SeededGenerator,
    sweep: &mut Sweep,
    random: &mut Random,
    deadline: &Deadline,
) -> Result<bool, Stop> {
    let limit = order.difficulty.unwrap_or(Difficulty::Medium);
    let area = order.size.area();
    let mut patience = PATIENCE + PATIENCE_A_CELL * area;
    loop {
        generator.generate(random);
        let start = generator.layout.frame().spot(order.start);
        let mut site = Site { layout: &mut generator.layout, sweep, random, start, surplus: 0 };
        for _ in 0..PASSES_A_LAYOUT {
            deadline.check()?;
            let repairs = site.pass(limit, deadline)?;
            if repairs == 0 && order.accepts(site.sweep.hardest()) {
                return Ok(true);
            }
            patience = patience.saturating_sub(repairs + area / CELLS_A_REPAIR + 1);
            if patience == 0 {
                return Ok(false);
            } else if repairs == 0 {
                break;
            }
            site.restore_total();
        }
    }
}

struct Site<'a> {
    layout: &'a mut Layout,
    sweep: &'a mut Sweep,
    random: &'a mut Random,
    start: Spot,
    /// How many more mines the layout has than it should.
    surplus: isize,
}

impl Site<'_> {
    /// Plays to the end, and returns how many repairs that took.
    fn pass(&mut self, limit: Difficulty, deadline: &Deadline) -> Result<usize, Stop> {
        self.sweep.reset(self.layout);
        self.sweep.settle(self.start);
        let mut repairs = 0;
        while !self.play_on(limit, deadline)? {
            if repairs % 256 == 0 {
                deadline.check()?;
            }
            repairs += 1;
            match self.cheapest_change() {
                Some((number, cells)) => {
                    let frame = *self.layout.frame();
                    frame.among(number, cells).for_each(|spot| self.toggle_hidden(spot));
                }
                None => self.reach_walled_cell(),
            }
        }
        Ok(repairs)
    }

    /// The total takes a count of the whole board, so it is tried only where it has a chance.
    fn play_on(&mut self, limit: Difficulty, deadline: &Deadline) -> Result<bool, Stop> {
        let won = self.sweep.run(limit.min(Difficulty::Hard), deadline)?;
        if !won
            && limit == Difficulty::Extreme
            && self.sweep.cover().undecided.count() <= FEW_NUMBERS
        {
            return self.sweep.run(limit, deadline);
        }
        Ok(won)
    }

    fn random_spot(&mut self) -> Spot {
        let frame = self.layout.frame();
        frame.first() + self.random.below(frame.end() - frame.first())
    }

    /// A stuck number, and a mask of the neighbours to change: its hidden mines or its hidden
    /// safe cells.
    fn cheapest_change(&mut self) -> Option<(Spot, u8)> {
        let mut cheapest = None;
        for _ in 0..SAMPLED_NUMBERS {
            let from = self.random_spot();
            let cover = self.sweep.cover();
            let number = cover.undecided.next_from(from)?;
            for (hidden, added) in [(&cover.hidden_mines, -1), (&cover.hidden_safe, 1)] {
                let cells = hidden.around(number);
                let mut surplus = self.surplus;
                let mut cost = self.random.below(4) as isize;
                for spot in self.layout.frame().among(number, cells) {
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
        let (cover, frame) = (self.sweep.cover(), *self.layout.frame());
        let found = |spot| self.layout.mines().around(spot) & !cover.hidden_mines.around(spot);
        let Some(first) = cover.hidden_safe.next_from(from) else { return };
        let others = std::iter::successors(Some(first), |&spot| {
            cover.hidden_safe.next_from(spot + 1).filter(|&next| next != first)
        });
        let by_wall = { others }.find(|&spot| found(spot) != 0);
        let is_alone = |spot| cover.hidden_safe.around(spot) == 0;
        match by_wall.filter(|&spot| self.surplus >= 0 || !is_alone(spot)) {
            Some(spot) => {
                let wall: Vec<Spot> = frame.among(spot, found(spot)).collect();
                let gap = wall[self.random.below(wall.len())];
                self.toggle_hidden(gap);
                self.sweep.settle(gap);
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
        self.sweep.replace(spot, mine);
    }

    /// Adds or removes mines anywhere but at the start, until the total is right.
    fn restore_total(&mut self) {
        let frame = *self.layout.frame();
        let mut choices = Bits::empty(&frame);
        let adding = self.surplus < 0;
        let (cells, mines) = (self.layout.cells(), self.layout.mines());
        choices.assign(cells, mines, |cells, mines| if adding { cells & !mines } else { mines });
        frame
            .around(self.start)
            .into_iter()
            .chain([self.start])
            .for_each(|spot| choices.remove(spot));
        while self.surplus != 0 {
            let from = self.random_spot();
            let spot = choices.next_from(from).expect("the order leaves room for its mines");
            choices.remove(spot);
            self.toggle(spot);
        }
    }
}
