//! Tells why a board can be solved, what it must cost, and what each part of a solution does.

use super::optimal::conflicts;
use super::puzzle::Tiles;
use super::scramble::Scramble;
use super::solve::SearchResult;
use crate::engine::{Move, Notation, Step};
use crate::format::{counted, listed};
use crate::grid::{Cell, Direction, Grid};

/// A stage runs on until it has so many moves, so that a rush of arrivals makes one step.
const SHORTEST_STAGE: usize = 6;

pub fn steps(
    board: &Scramble,
    goal: &Tiles,
    found: &SearchResult,
    notation: Notation,
) -> Vec<Step> {
    let mut steps = vec![remark(parity(board), vec![board.blank()])];
    if board.is_solvable() && !board.is_solved() {
        steps.push(remark(bound(board, found), Vec::new()));
        steps.extend(found.moves.iter().flat_map(|moves| stages(board, goal, moves, notation)));
    }
    steps
}

fn remark(text: String, cells: Vec<Cell>) -> Step {
    Step { text, cells, ..Step::default() }
}

fn parity(board: &Scramble) -> String {
    let swaps = counted(board.swaps_from_goal(), "exchange");
    let steps = counted(board.blank().distance(board.blank_home()), "step");
    let conclusion = match board.is_solvable() {
        true => "both counts are even or both odd, so the board can be solved",
        false => "one count is even and the other odd, so no moves can bring both to zero",
    };
    format!(
        "The goal is {swaps} away, and the empty square {steps} from its place. A move is one \
         exchange and one step; {conclusion}."
    )
}

fn bound(board: &Scramble, found: &SearchResult) -> String {
    let (distance, with_conflicts) = (board.manhattan(), conflicts::lower_bound(board));
    let mut text = format!("The tiles are {} from their places in all", counted(distance, "step"));
    if with_conflicts > distance {
        let more = with_conflicts - distance;
        text += &format!(", and need {more} more to pass each other within their rows and columns");
    }
    let least = found.stats.lower_bound;
    match least > with_conflicts {
        true => format!("{text}. A search rules out every solution of fewer than {least} moves."),
        false => format!("{text}, so no solution has fewer than {}.", counted(least, "move")),
    }
}

/// Cuts the moves where tiles arrive home and are not moved again.
fn stages(board: &Scramble, goal: &Tiles, moves: &[Direction], notation: Notation) -> Vec<Step> {
    let mut last_moved = Grid::filled(board.size(), None);
    let mut board = board.clone();
    for (turn, &way) in moves.iter().enumerate() {
        let vacated = board.blank();
        board.slide(way);
        last_moved[board.home(vacated)] = Some(turn);
    }
    let mut arrivals: Vec<(usize, Cell)> =
        last_moved.iter().filter_map(|(home, &turn)| Some((turn?, home))).collect();
    arrivals.sort_unstable();

    let (mut stages, mut start, mut homes) = (Vec::new(), 0, Vec::new());
    for (turn, home) in arrivals {
        homes.push(home);
        if turn + 1 - start >= SHORTEST_STAGE || turn + 1 == moves.len() {
            let tiles = listed(homes.iter().map(|&home| goal.number(home)), "and");
            let spelled = notation.spell(moves[start..=turn].iter().copied());
            let text = match homes.len() {
                1 => format!("After {spelled}, tile {tiles} is in its place for good."),
                _ => format!("After {spelled}, tiles {tiles} are in their places for good."),
            };
            let moves = moves[start..=turn].iter().copied().map(Move::Slide).collect();
            stages.push(Step { moves, ..remark(text, std::mem::take(&mut homes)) });
            start = turn + 1;
        }
    }
    stages
}
