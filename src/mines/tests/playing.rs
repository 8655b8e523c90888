use std::collections::BTreeMap;

use super::{any_cell, brute, random_game, scattered_position, small_size};
use crate::engine::{Move, Position, Square, Status};
use crate::grid::{Cell, Grid, Size};
use crate::mines::generate::LayoutSampler;
use crate::mines::play::Play;
use crate::mines::player::{OpeningBook, Player, Skill};
use crate::mines::position_analysis::PositionAnalysis;
use crate::work::{Context, Random};

#[test]
fn undo_restores_everything_and_a_refusal_changes_nothing() {
    for index in 0..200 {
        let random = &mut Random::new(11, index);
        let (board, _) = random_game(Size::new(6, 7), 12, random);
        let mut play = Play::after(&board, &[]);
        let state =
            |play: &Play| (play.scene(), play.counters(), play.status(), play.broken_rules());
        let mut history = Vec::new();
        while play.status() == Status::Playing && history.len() < 40 {
            let kinds = [Move::Open, Move::Flag, Move::Flag, Move::Chord, Move::Chord, Move::Chord];
            let (step, before) =
                (random.pick(&kinds).unwrap()(any_cell(board.size, random)), state(&play));
            match play.play(step) {
                Ok(()) => history.push((step, before)),
                Err(_) => assert_eq!(state(&play), before),
            }
        }
        for (step, before) in history.into_iter().rev() {
            play.undo(step);
            assert_eq!(state(&play), before);
        }
    }
}

#[test]
fn the_endgame_is_played_perfectly() {
    let mut searched = 0;
    for index in 0..1500 {
        let random = &mut Random::new(12, index);
        let size = small_size(16, random);
        let (seen, mines) = scattered_position(size, random);
        let layouts = brute::layouts(&seen, mines);
        if layouts.len() > 40 {
            continue;
        }
        let advice = PositionAnalysis::of(&seen, mines, &Context::default())
            .unwrap()
            .advice(&Context::default());
        let Some(advice) = advice.unwrap().filter(|advice| advice.risk > 0.0) else { continue };
        let known = &mut BTreeMap::new();
        let most = brute::wins(size, &layouts, known);
        let after: usize = brute::outcomes(size, &layouts, advice.cell)
            .iter()
            .map(|part| brute::wins(size, part, known))
            .sum();
        assert_eq!(after, most, "position {index}");
        assert!(
            advice.win_chance.is_none_or(|chance| chance == most as f64 / layouts.len() as f64)
        );
        searched += 1;
    }
    assert!(searched > 100, "{searched}");
}

#[test]
fn the_player_does_what_solve_advises() {
    let (size, mines, corner) = (Size::new(12, 14), 36, Cell::new(0, 0));
    let (book, context, mut guesses) = (OpeningBook::default(), Context::default(), 0);
    for index in 0..30 {
        let layout = LayoutSampler::new(size, mines, corner, false)
            .generate(&mut Random::new(13, index))
            .clone();
        let (grid, mut player) = (layout.grid(), Player::new(size, mines, Skill::Full, &book));
        let (mut seen, mut cell) = (Grid::filled(size, Square::Covered), corner);
        for _ in 1..size.area() - mines {
            let number = layout.number(grid.spot(cell));
            seen[cell] = Square::Open(number);
            player.see(grid.spot(cell), number);
            cell = grid.cell(player.next_move(&context.deadline).unwrap());
            let position_analysis = PositionAnalysis::of(&seen, mines, &context).unwrap();
            if position_analysis.risk(cell) != Some(0.0) {
                assert_eq!(position_analysis.advice(&context).unwrap().unwrap().cell, cell);
                guesses += 1;
            }
            if layout.has_mine(cell) {
                break;
            }
        }
    }
    assert!(guesses > 60, "{guesses}");
}
