//! Finds the places that may turn out to be a 50/50: a guess that no number can ever settle.

use smallvec::SmallVec;

use crate::mines::count::{LayoutCounts, Weight};
use crate::mines::knowledge::{Fact, Knowledge};
use crate::mines::padded_grid::{Spot, popcount};

/// Cells whose mines can change places with their safe cells unseen, if the walls are all mines.
/// Of two layouts that differ only so, no player can win more than one. A 50/50 is *closed*
/// in the layouts where its walls are all mines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FiftyFifty {
    /// Each cell with its side. Either side holds mines while the other is safe.
    pub cells: SmallVec<[(Spot, bool); 8]>,
    /// The unknown cells whose numbers would tell the sides apart.
    pub walls: SmallVec<[Spot; 8]>,
}

/// Offsets from the top left cell: the cells with their sides, and the places that see them
/// unequally.
struct Shape {
    cells: &'static [((isize, isize), bool)],
    flanks: &'static [(isize, isize)],
}

const SHAPES: [Shape; 3] = [
    Shape {
        cells: &[((0, 0), true), ((0, 1), false)],
        flanks: &[(-1, -1), (0, -1), (1, -1), (-1, 2), (0, 2), (1, 2)],
    },
    Shape {
        cells: &[((0, 0), true), ((1, 0), false)],
        flanks: &[(-1, -1), (-1, 0), (-1, 1), (2, -1), (2, 0), (2, 1)],
    },
    Shape {
        cells: &[((0, 0), true), ((0, 1), false), ((1, 0), false), ((1, 1), true)],
        flanks: &[(-1, -1), (-1, 2), (2, -1), (2, 2)],
    },
];

const LONGEST_CHAIN: usize = 12;

/// 50/50s that are less likely than this are not worth counting.
const MIN_CHANCE: f64 = 0.01;

/// The 50/50s that may well be there.
pub fn find<W: Weight>(knowledge: &Knowledge, counts: &LayoutCounts<W>) -> Vec<FiftyFifty> {
    let mut fifty_fifties: Vec<FiftyFifty> = Vec::new();
    for corner in knowledge.unknown_spots() {
        let opposite = knowledge.grid().shifted(corner, (1, 1));
        if [corner, opposite].iter().all(|&spot| knowledge.unknown_around(spot) == u8::MAX) {
            continue;
        }
        for shape in SHAPES
            .iter()
            .filter(|shape| shape.rough_chance(corner, knowledge, counts) >= MIN_CHANCE)
        {
            let place = |&(offset, side)| (knowledge.grid().shifted(corner, offset), side);
            let Some(fifty_fifty) =
                FiftyFifty::grown_from(shape.cells.iter().map(place).collect(), knowledge)
            else {
                continue;
            };
            let walled: f64 = fifty_fifty.walls.iter().map(|&wall| counts.risk(wall)).product();
            if walled >= MIN_CHANCE
                && !fifty_fifties
                    .iter()
                    .rev()
                    .take(32)
                    .any(|known| known.cells == fifty_fifty.cells)
            {
                fifty_fifties.push(fifty_fifty);
            }
        }
    }
    fifty_fifties
}

impl Shape {
    /// The chance of a 50/50 here, as if cells were independent.
    fn rough_chance<W: Weight>(
        &self,
        corner: Spot,
        knowledge: &Knowledge,
        counts: &LayoutCounts<W>,
    ) -> f64 {
        let grid = knowledge.grid();
        // Mines on the frontier tend to come and go together; those behind it do not.
        let (mut on_frontier, mut behind) = ([1.0f64; 2], [1.0; 2]);
        for &(offset, side) in self.cells {
            let spot = grid.shifted(corner, offset);
            if knowledge.fact(spot) != Fact::Unknown {
                return 0.0;
            }
            let (side, risk) = (usize::from(side), counts.risk(spot));
            if counts.component_of(spot).is_some() {
                on_frontier[side] = on_frontier[side].min(risk);
                on_frontier[1 - side] = on_frontier[1 - side].min(1.0 - risk);
            } else {
                behind[side] *= risk;
                behind[1 - side] *= 1.0 - risk;
            }
        }
        let mut chance = 2.0 * f64::min(on_frontier[0] * behind[0], on_frontier[1] * behind[1]);
        for flank in self.flanks.iter().map(|&offset| grid.shifted(corner, offset)) {
            match knowledge.fact(flank) {
                Fact::Unknown => chance *= counts.risk(flank),
                Fact::Open if popcount(knowledge.unknown_around(flank)) != 2 => return 0.0,
                _ => {}
            }
        }
        chance
    }
}

impl FiftyFifty {
    /// Follows the chain wherever a number sees the sides unequally and one more cell evens it.
    fn grown_from(mut cells: SmallVec<[(Spot, bool); 8]>, knowledge: &Knowledge) -> Option<Self> {
        let grid = knowledge.grid();
        let holds = |cells: &[(Spot, bool)], spot| cells.iter().any(|&(cell, _)| cell == spot);
        let lean = |cells: &[(Spot, bool)], at| -> i32 {
            let seen = cells.iter().filter(|&&(cell, _)| grid.bit(at, cell) != 0);
            seen.map(|&(_, side)| if side { 1 } else { -1 }).sum()
        };
        let mut next = 0;
        while let Some(&(cell, _)) = cells.get(next) {
            next += 1;
            for clue in grid.around(cell).into_iter().filter_map(|at| knowledge.clue(at)) {
                let lean = lean(&cells, clue.at);
                if lean != 0 {
                    let link = clue.spots(grid).find(|&spot| !holds(&cells, spot))?;
                    if popcount(clue.cells) != 2 || cells.len() == LONGEST_CHAIN {
                        return None;
                    }
                    cells.push((link, lean < 0));
                }
            }
        }

        let mut walls = SmallVec::new();
        for &(cell, _) in &cells {
            for at in grid.around(cell) {
                let fact = knowledge.fact(at);
                if matches!(fact, Fact::Margin | Fact::Mine)
                    || holds(&cells, at)
                    || lean(&cells, at) == 0
                {
                    continue;
                }
                if fact != Fact::Unknown {
                    return None;
                }
                if !walls.contains(&at) {
                    walls.push(at);
                }
            }
        }
        cells.sort_unstable();
        let first_side = cells[0].1;
        cells.iter_mut().for_each(|(_, side)| *side = *side == first_side);
        let on_first_side = cells.iter().filter(|&&(_, side)| side).count();
        (2 * on_first_side == cells.len()).then_some(Self { cells, walls })
    }

    pub fn involves(&self, spot: Spot) -> bool {
        self.walls.contains(&spot) || self.cells.iter().any(|&(cell, _)| cell == spot)
    }
}
