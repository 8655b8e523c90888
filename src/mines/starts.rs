//! Finds the best cell to open first, for a game that names none.

use std::cmp::Reverse;

use super::bits::Bits;
use super::count::Stop;
use super::layout::Layout;
use super::layout_solver::LayoutSolver;
use super::padded_grid::Spot;
use crate::engine::Difficulty;
use crate::work::Deadline;

/// When no start can win, the search for the one that gets furthest covers about so many cells.
const MAX_CELLS_WHEN_UNWINNABLE: usize = 10_000_000;

/// A start that wins by the easiest reasoning, or else the one from which logic opens the most.
pub fn best(layout: &Layout, deadline: &Deadline) -> Result<Spot, Stop> {
    let starts = candidates(layout);
    let mut solver = LayoutSolver::new(layout.grid());
    let mut furthest = (0, starts[0]);
    for tier in Difficulty::ALL {
        // What all the starts together cannot do, no one of them can.
        solver.reset(layout);
        starts.iter().for_each(|&start| solver.settle(start));
        let tries = match (solver.run(tier, deadline)?, tier) {
            (true, _) => starts.len(),
            (false, Difficulty::Extreme) => MAX_CELLS_WHEN_UNWINNABLE / layout.grid().size().area(),
            (false, _) => 0,
        };
        // A start that another one reaches can do no better than that one.
        let mut reached = Bits::empty(layout.grid());
        for &start in starts.iter().take(tries) {
            if reached.contains(start) {
                continue;
            }
            deadline.check()?;
            solver.reset(layout);
            solver.settle(start);
            if solver.run(tier, deadline)? {
                return Ok(start);
            }
            let open = &solver.cover().open;
            reached.unite(open);
            furthest = furthest.max((open.count(), start));
        }
    }
    Ok(furthest.1)
}

/// A zero of each opening, the largest first. A number by itself leads on only if it holds every
/// mine of the board. There is always one candidate.
fn candidates(layout: &Layout) -> Vec<Spot> {
    let mut openings = layout.openings();
    openings.sort_by_key(|opening| Reverse(opening.zeros));
    let mines = layout.mines().count();
    let mut safe = layout.grid().spots().filter(|&spot| !layout.mines().contains(spot));
    let holding_all = safe
        .clone()
        .filter(|&spot| (1..=8).contains(&mines) && usize::from(layout.number(spot)) == mines);
    let mut starts: Vec<Spot> =
        openings.iter().map(|opening| opening.first_zero).chain(holding_all).collect();
    if starts.is_empty() {
        starts.extend(safe.next());
    }
    starts
}
