//! A lower bound for boards of any size: Manhattan distance plus linear conflicts. Hansson, Mayer
//! and Yung, "Criticizing solutions to relaxed models yields powerful admissible heuristics", 1992.

use smallvec::SmallVec;

use crate::grid::Cell;
use crate::slider::scramble::Scramble;

pub fn lower_bound(board: &Scramble) -> usize {
    let rows = (0..board.size().rows).map(|row| row_conflicts(board, row));
    let columns = (0..board.size().columns).map(|column| column_conflicts(board, column));
    board.manhattan() + 2 * rows.chain(columns).sum::<usize>()
}

/// Slides the tile on `from` into the empty square, and returns the new value of `bound`.
pub fn slide(board: &mut Scramble, from: Cell, bound: usize) -> usize {
    let (to, home) = (board.blank(), board.home(from));
    // Only the line that the tile belongs in can change, and only if it enters or leaves it.
    let conflicts = |board: &Scramble| {
        if from.row() != to.row() && (home.row() == from.row() || home.row() == to.row()) {
            row_conflicts(board, home.row())
        } else if from.row() == to.row() && [from.column(), to.column()].contains(&home.column()) {
            column_conflicts(board, home.column())
        } else {
            0
        }
    };
    let before = from.distance(home) + 2 * conflicts(board);
    board.swap(from, to);
    bound + to.distance(home) + 2 * conflicts(board) - before
}

fn row_conflicts(board: &Scramble, row: usize) -> usize {
    let squares = (0..board.size().columns).map(|column| Cell::new(row, column));
    let homes = squares.filter(|&at| at != board.blank()).map(|at| board.home(at));
    must_leave(homes.filter(|home| home.row() == row).map(Cell::column))
}

fn column_conflicts(board: &Scramble, column: usize) -> usize {
    let squares = (0..board.size().rows).map(|row| Cell::new(row, column));
    let homes = squares.filter(|&at| at != board.blank()).map(|at| board.home(at));
    must_leave(homes.filter(|home| home.column() == column).map(Cell::row))
}

/// Tiles cannot pass each other within a line, so all but a longest ascending run must step out.
/// Counting the pairs out of order would claim too much: in `3 1 2`, only the 3 has to leave.
fn must_leave(homes: impl Iterator<Item = usize>) -> usize {
    let mut run_ends: SmallVec<[usize; 16]> = SmallVec::new();
    let mut leaving = 0;
    for home in homes {
        if run_ends.last().is_none_or(|&end| end < home) {
            run_ends.push(home);
        } else {
            let length = run_ends.partition_point(|&end| end < home);
            run_ends[length] = home;
            leaving += 1;
        }
    }
    leaving
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_tiles_outside_the_longest_run_leave() {
        assert_eq!(must_leave([1, 2, 3].into_iter()), 0);
        assert_eq!(must_leave([3, 1, 2].into_iter()), 1);
        assert_eq!(must_leave([3, 2, 1].into_iter()), 2);
        assert_eq!(must_leave([3, 4, 1, 2].into_iter()), 2);
    }
}
