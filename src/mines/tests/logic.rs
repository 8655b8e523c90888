use super::{brute, random_game, small_size};
use crate::engine::{Difficulty, Move, Position, Square, Status};
use crate::grid::{Cell, Size};
use crate::mines::board::Minefield;
use crate::mines::layout::Layout;
use crate::mines::layout_solver::LayoutSolver;
use crate::mines::play::Play;
use crate::mines::{explain, starts};
use crate::work::{Context, Deadline, Random};

/// The cells that logic opens, and the difficulty if it wins.
fn swept(layout: &Layout, start: Cell) -> (Vec<Cell>, Option<Difficulty>) {
    let (grid, mut solver) = (layout.grid(), LayoutSolver::new(layout.grid()));
    solver.reset(layout);
    solver.settle(grid.spot(start));
    let won = solver.run(Difficulty::Extreme, &Deadline::never()).unwrap();
    (
        solver.cover().open.spots().map(|spot| grid.cell(spot)).collect(),
        won.then(|| solver.hardest()),
    )
}

fn open_cells(play: &Play) -> Vec<Cell> {
    play.squares().size().cells().filter(|&cell| play.is_open(cell)).collect()
}

#[test]
fn logic_opens_all_that_brute_force_can() {
    for index in 0..500 {
        let random = &mut Random::new(3, index);
        let size = small_size(20, random);
        let (board, layout) = random_game(size, 10 + random.below(25), random);
        let mut play = Play::after(&board, &[]);
        loop {
            let layouts = brute::layouts(play.squares(), board.mines());
            let is_safe =
                |&cell: &Cell| !play.is_open(cell) && brute::risk(size, &layouts, cell) == 0.0;
            let Some(cell) = size.cells().find(is_safe) else { break };
            play.play(Move::Open(cell)).unwrap();
        }
        assert_eq!(swept(&layout, board.start.unwrap()).0, open_cells(&play), "game {index}");
    }
}

#[test]
fn bitboards_and_explanations_agree_on_reach_and_difficulty() {
    let sizes = [(9, 9), (16, 30), (30, 5), (2, 130), (7, 61), (7, 63), (7, 64), (12, 125)];
    let mut tiers_met = [0; 4];
    for (index, &(rows, columns)) in (0..400).zip(sizes.iter().cycle()) {
        let random = &mut Random::new(4, index);
        let (board, layout) = random_game(Size::new(rows, columns), 10 + random.below(13), random);
        let steps =
            explain::game(Play::after(&board, &[]), board.mines(), &Deadline::never()).unwrap();
        let moves: Vec<Move> = steps.iter().flat_map(|step| step.moves.clone()).collect();
        let play = Play::after(&board, &moves);
        let (open, difficulty) = swept(&layout, board.start.unwrap());
        assert_eq!(open, open_cells(&play), "game {index}");
        if let Some(difficulty) = difficulty {
            let hardest = steps.iter().filter_map(|step| step.difficulty).max();
            assert_eq!(difficulty, hardest.unwrap_or(Difficulty::Easy), "game {index}");
            tiers_met[difficulty as usize] += 1;
        }
    }
    assert!(tiers_met.iter().all(|&games| games > 0), "{tiers_met:?}");
}

#[test]
fn no_start_is_better_than_the_best() {
    for index in 0..300 {
        let random = &mut Random::new(5, index);
        let size = small_size(6 + random.below(50), random);
        let (_, layout) = random_game(size, 5 + random.below(20), random);
        let merit = |start| {
            let (open, difficulty) = swept(&layout, start);
            (open.len(), difficulty.map(std::cmp::Reverse))
        };
        let best = layout.grid().cell(starts::best(&layout, &Deadline::never()).unwrap());
        let all = size.cells().filter(|&cell| !layout.has_mine(cell)).map(merit);
        assert_eq!(Some(merit(best)), all.max(), "game {index}");
    }
}

#[test]
fn the_3bv_is_the_fewest_clicks() {
    for index in 0..100 {
        let random = &mut Random::new(6, index);
        let (_, layout) = random_game(small_size(200, random), random.below(30), random);
        let mut cells: Vec<Cell> =
            layout.grid().size().cells().filter(|&cell| !layout.has_mine(cell)).collect();
        cells.sort_by_key(|&cell| layout.number(layout.grid().spot(cell)));
        let mut play = Play::after(&Minefield::game(layout.clone(), None), &[]);
        let clicks = cells.into_iter().filter(|&cell| play.play(Move::Open(cell)).is_ok()).count();
        assert_eq!(layout.openings().len() + layout.lone_numbers(), clicks);
    }
}

#[test]
fn hints_go_as_far_as_logic_and_then_own_up_to_a_guess() {
    for index in 0..60 {
        let random = &mut Random::new(7, index);
        let (board, layout) = random_game(Size::new(9, 9), 18, random);
        let mut play = Play::after(&board, &[]);
        for cell in board.size.cells().filter(|_| random.chance(1, 5)) {
            assert_eq!(
                play.squares()[cell] == Square::Covered,
                play.play(Move::Flag(cell)).is_ok()
            );
        }
        while play.status() == Status::Playing {
            let hint = play.hint(&Context::default()).unwrap();
            if hint.reason.contains("a guess is forced") {
                break;
            }
            hint.moves.into_iter().for_each(|step| play.play(step).unwrap());
        }
        assert_eq!(open_cells(&play), swept(&layout, board.start.unwrap()).0);
    }
}
