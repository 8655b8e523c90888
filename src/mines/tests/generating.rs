use std::collections::BTreeMap;

use super::any_cell;
use crate::engine::{Difficulty, Move, Position, Status};
use crate::grid::{Cell, Grid, Size};
use crate::mines::board::Minefield;
use crate::mines::explain;
use crate::mines::generate::Target;
use crate::mines::layout::Layout;
use crate::mines::play::Play;
use crate::work::{Deadline, Random};

/// The difficulty by the step-by-step deducer, which never sees the layout. `None` if it sticks.
fn plain_grade(layout: &Layout, start: Cell) -> Option<Difficulty> {
    let board = Minefield::game(layout.clone(), Some(start));
    let steps = explain::game(Play::after(&board, &[]), board.mines(), &Deadline::never()).unwrap();
    let moves: Vec<Move> = steps.iter().flat_map(|step| step.moves.clone()).collect();
    let hardest = steps.iter().filter_map(|step| step.difficulty).max().unwrap_or(Difficulty::Easy);
    (Play::after(&board, &moves).status() == Status::Won).then_some(hardest)
}

#[test]
fn every_board_is_what_was_ordered() {
    let shapes = [(9, 9, 10), (9, 9, 35), (16, 30, 99), (16, 30, 170), (5, 70, 90), (40, 40, 400)];
    let tiers = Difficulty::ALL.map(Some).into_iter().chain([None]);
    for (index, (rows, columns, mines)) in (0..).zip(shapes) {
        let random = &mut Random::new(8, index);
        let size = Size::new(rows, columns);
        for (difficulty, start) in
            tiers.clone().flat_map(|tier| [(tier, Some(Cell::new(0, 0))), (tier, None)])
        {
            let target = Target {
                size,
                mines,
                start: start.unwrap_or_else(|| any_cell(size, random)),
                difficulty,
            };
            let (layout, tier) = target
                .fill(random, &Deadline::never())
                .unwrap()
                .unwrap_or_else(|| panic!("{target:?}"));
            assert_eq!(
                (layout.mines().count(), layout.number(layout.grid().spot(target.start))),
                (mines, 0)
            );
            assert_eq!(plain_grade(&layout, target.start), Some(tier), "{target:?}");
            assert_eq!(difficulty.unwrap_or(tier), tier);
        }
    }
}

#[test]
fn drawing_is_uniform_over_all_the_boards_that_need_no_guess() {
    let (size, start) = (Size::new(3, 5), Cell::new(0, 0));
    let mut draws = BTreeMap::new();
    for mask in (0u32..1 << 15).filter(|mask| mask.count_ones() == 3 && mask & 0b11_00011 == 0) {
        let layout =
            Layout::from_grid(&Grid::from_fn(size, |cell| mask >> size.index(cell) & 1 == 1));
        if plain_grade(&layout, start).is_some() {
            draws.insert(layout.mines().spots().collect::<Vec<_>>(), 0.0);
        }
    }
    let (boards, each) = (draws.len(), 100);
    for index in 0..boards * each {
        let target = Target { size, mines: 3, start, difficulty: None };
        let (layout, _) =
            target.fill(&mut Random::new(9, index as u64), &Deadline::never()).unwrap().unwrap();
        *draws.get_mut(&layout.mines().spots().collect::<Vec<_>>()).unwrap() += 1.0;
    }
    let chi_squared: f64 =
        draws.values().map(|count: &f64| (count - each as f64).powi(2) / each as f64).sum();
    assert!(boards > 50 && chi_squared < 1.5 * boards as f64, "{chi_squared} for {boards} boards");
}

#[test]
fn repaired_boards_are_as_lively_at_the_far_end_as_at_the_start() {
    let target =
        Target { size: Size::new(16, 30), mines: 170, start: Cell::new(8, 0), difficulty: None };
    let (mut bbbv, mut far_mines) = (0, 0);
    for index in 0..50 {
        let (layout, _) =
            target.fill(&mut Random::new(10, index), &Deadline::never()).unwrap().unwrap();
        bbbv += layout.openings().len() + layout.lone_numbers();
        far_mines += target
            .size
            .cells()
            .filter(|&cell| cell.column() >= 20 && layout.has_mine(cell))
            .count();
    }
    assert!(bbbv / 50 > 215, "a mean 3BV of {}", bbbv / 50);
    assert!((50..65).contains(&(far_mines / 50)), "{} mines in the far third", far_mines / 50);
}
