//! A game as a pencil puzzle. Paper uncovers no new numbers, so those printed must fix every mine.

use super::knowledge::{Fact, Knowledge};
use super::layout::Layout;
use super::padded_grid::Spot;
use crate::engine::{Difficulty, Printed, Scene, Square, Style};
use crate::format::counted;
use crate::grid::Grid;
use crate::work::{Deadline, Random, TimedOut};

/// Each pass drops the numbers that later ones have made idle. A fourth finds next to none.
const PASSES: usize = 3;

/// The numbers of `seen`, and enough others to find every mine by reasoning from one number at a
/// time or, unless the puzzle is to be `easy`, from two.
pub fn puzzle(
    layout: &Layout,
    seen: &Grid<Square>,
    easy: bool,
    deadline: &Deadline,
) -> Result<Printed, TimedOut> {
    let grid = layout.grid();
    let is_open = |spot: &Spot| matches!(seen[grid.cell(*spot)], Square::Open(_));
    let safe = grid.spots().filter(|&spot| !layout.mines().contains(spot));
    let (open, mut candidates): (Vec<Spot>, Vec<Spot>) = safe.partition(is_open);
    let mines = layout.mines().count();
    // The same game always prints the same, and different games do not look alike.
    let seed = layout.mines().spots().map(|spot| spot as u64).sum();
    Random::new(seed, 0).shuffle(&mut candidates);
    let reader = Reader { layout, open, deadline };
    let mut chosen: Vec<Spot> = Vec::new();
    for _ in 0..PASSES {
        chosen = reader.telling(chosen.iter().rev().chain(&candidates), !easy)?;
    }
    // With easy reasoning alone, would a reader want numbers beyond these?
    let wanted = reader.telling(chosen.iter().chain(&candidates), false)?;
    let difficulty = if wanted == chosen { Difficulty::Easy } else { Difficulty::Medium };
    let mut squares = Grid::filled(grid.size(), Square::Covered);
    for &spot in reader.open.iter().chain(&chosen) {
        squares[grid.cell(spot)] = Square::Open(layout.number(spot));
    }
    let rules = vec![
        format!("find the {} hidden in the white cells", counted(mines, "mine")),
        COUNTING_RULE.to_string(),
    ];
    Ok(Printed { scene: Scene::new(Style::COMPACT, squares), rules, difficulty: Some(difficulty) })
}

pub const COUNTING_RULE: &str =
    "a number counts the mines in the cells that touch it, corners included";

/// Someone who is shown one number after another.
struct Reader<'a> {
    layout: &'a Layout,
    /// The numbers that are there from the start.
    open: Vec<Spot>,
    deadline: &'a Deadline,
}

impl Reader<'_> {
    /// Those of the `offered` numbers that tell something new when their turn comes. If every safe
    /// cell is offered, only mines that touch none stay unknown, and the total gives those away.
    fn telling<'s>(
        &self,
        offered: impl Iterator<Item = &'s Spot>,
        pairs: bool,
    ) -> Result<Vec<Spot>, TimedOut> {
        let mut known = Knowledge::new(self.layout.grid().size(), self.layout.mines().count());
        self.open.iter().for_each(|&spot| known.reveal(spot, self.layout.number(spot)));
        let mut telling = Vec::new();
        for (turn, &spot) in offered.enumerate() {
            if turn % 4096 == 0 {
                self.deadline.check()?;
            }
            while matches!(known.deduce_from_one(), Ok(Some(_)))
                || pairs && known.deduce_from_two().is_some()
            {}
            let tells = match known.fact(spot) {
                Fact::Unknown => true,
                Fact::Safe => known.unknown_around(spot) != 0,
                Fact::Open | Fact::Mine | Fact::Margin => false,
            };
            if tells {
                known.reveal(spot, self.layout.number(spot));
                telling.push(spot);
            }
        }
        Ok(telling)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Cell, Size};
    use crate::mines::position_analysis::PositionAnalysis;
    use crate::work::Context;

    fn printed(mines: &Grid<bool>, seen: &Grid<Square>, easy: bool) -> Printed {
        puzzle(&Layout::from_grid(mines), seen, easy, &Deadline::default()).unwrap()
    }

    #[test]
    fn the_printed_numbers_fix_every_mine_at_any_density() {
        let mut tiers = Vec::new();
        for seed in 0..300 {
            let size = Size::new(1 + seed % 9, 2 + seed % 11);
            let count = 1 + seed * 7 % (size.area() - 1);
            let mut values: Vec<bool> = (0..size.area()).map(|index| index < count).collect();
            Random::new(seed as u64, 1).shuffle(&mut values);
            let (mines, easy) = (Grid::new(size, values), seed % 2 == 0);
            let printed = printed(&mines, &Grid::filled(size, Square::Covered), easy);
            let position_analysis =
                PositionAnalysis::of(&printed.scene.squares, count, &Context::default()).unwrap();
            for (cell, &mine) in mines.iter() {
                assert_eq!(
                    position_analysis.risk(cell).unwrap_or(0.0),
                    f64::from(mine),
                    "{seed} {cell}"
                );
            }
            tiers.push((easy, printed.difficulty.unwrap()));
        }
        assert!(tiers.contains(&(false, Difficulty::Medium)));
        assert!(!tiers.contains(&(true, Difficulty::Medium)));
    }

    #[test]
    fn open_cells_stay_open_and_idle_numbers_are_left_out() {
        let size = Size::new(1, 3);
        let mines = Grid::new(size, vec![false, false, true]);
        let mut seen = Grid::filled(size, Square::Flag);
        seen[Cell::new(0, 0)] = Square::Open(0);
        let squares = printed(&mines, &seen, true).scene.squares;
        assert_eq!(squares.values(), [Square::Open(0), Square::Open(1), Square::Covered]);
    }
}
