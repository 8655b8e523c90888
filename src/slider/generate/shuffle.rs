//! Ways to disorder a board and leave it solvable.

use crate::grid::{Cell, Direction, Size};
use crate::slider::scramble::Scramble;
use crate::work::{Deadline, Random, TimedOut};

/// Each solvable board but the goal is equally likely.
pub fn uniform(solved: &Scramble, random: &mut Random) -> Scramble {
    let size = solved.size();
    loop {
        let mut board = solved.clone();
        for last in (1..size.area()).rev() {
            board.swap(size.cell(last), size.cell(random.below(last + 1)));
        }
        make_solvable(&mut board);
        if !board.is_solved() {
            return board;
        }
    }
}

/// Exchanging the first two tiles pairs each unsolvable board with a solvable one of its own.
fn make_solvable(board: &mut Scramble) {
    if !board.is_solvable() {
        let first: Vec<Cell> = board.tiles().map(|(square, _)| square).take(2).collect();
        board.swap(first[0], first[1]);
    }
}

fn any_square(size: Size, random: &mut Random) -> Cell {
    size.cell(random.below(size.area()))
}

/// A square beside the empty one, other than the one that it `came_from`.
pub fn onward_square(board: &Scramble, came_from: Cell, random: &mut Random) -> Cell {
    loop {
        match board.size().step(board.blank(), Direction::ALL[random.below(4)]) {
            Some(next) if next != came_from => return next,
            _ => {}
        }
    }
}

/// Makes random moves, none of which undoes the one before.
pub fn random_walk(board: &mut Scramble, moves: usize, random: &mut Random) {
    let mut came_from = board.blank();
    for _ in 0..moves {
        let next = onward_square(board, came_from, random);
        came_from = board.blank();
        board.swap(came_from, next);
    }
}

/// Moves three squares round, which keeps a board solvable unless one of them is empty.
pub fn rotate_three(board: &mut Scramble, random: &mut Random) {
    let [first, second, third] = [(); 3].map(|()| any_square(board.size(), random));
    board.swap(first, second);
    board.swap(second, third);
    make_solvable(board);
}

/// The mean over random boards, to within the share of one tile.
pub fn mean_manhattan(size: Size) -> usize {
    let along = |side: usize, other: usize| (side * side - 1) * other / 3;
    along(size.rows, size.columns) + along(size.columns, size.rows)
}

/// A board whose tiles are about `distance` from home in all.
pub fn at_manhattan(
    solved: &Scramble,
    distance: usize,
    random: &mut Random,
    deadline: &Deadline,
) -> Result<Scramble, TimedOut> {
    // Real moves leave a board that is easy to undo, but spread tiles too slowly to go far.
    let max_moves = 20 * solved.size().area();
    let (mut board, mut reached) = (solved.clone(), 0);
    let mut came_from = board.blank();
    for turn in 0.. {
        if reached >= distance {
            break;
        }
        if turn < max_moves {
            let next = onward_square(&board, came_from, random);
            came_from = board.blank();
            reached = exchange(&mut board, came_from, next, reached);
            continue;
        }
        let (one, other) = (any_square(board.size(), random), any_square(board.size(), random));
        let after = exchange(&mut board, one, other, reached);
        reached = if after >= reached { after } else { exchange(&mut board, one, other, after) };
        if turn % 4096 == 0 {
            deadline.check()?;
        }
    }
    make_solvable(&mut board);
    Ok(board)
}

/// Exchanges two squares, and returns the new value of the board's `manhattan` distance.
fn exchange(board: &mut Scramble, one: Cell, other: Cell, manhattan: usize) -> usize {
    let share = |board: &Scramble| -> usize {
        let tiles = [one, other].into_iter().filter(|&square| square != board.blank());
        tiles.map(|square| square.distance(board.home(square))).sum()
    };
    let before = share(board);
    board.swap(one, other);
    manhattan + share(board) - before
}
