//! Holds the solvers, hints and generators against breadth-first search.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::fast::{self, Effort};
use super::generate::shuffle::{random_walk, rotate_three, uniform};
use super::generate::{distances::DistanceTable, exact};
use super::optimal::{SearchStats, astar, conflicts, ida, plain};
use super::puzzle::Tiles;
use super::scramble::Scramble;
use super::tables::{MAX_GROUPS, TableSet, partition_distances};
use super::{hint, optimal};
use crate::grid::{Cell, Direction, Size};
use crate::work::{Context, Deadline, Random};

fn sizes<const N: usize>(sides: [(usize, usize); N]) -> [Size; N] {
    sides.map(|(rows, columns)| Size::new(rows, columns))
}

/// A solved board whose empty square belongs anywhere.
fn any_goal(size: Size, random: &mut Random) -> Scramble {
    Scramble::solved(size, size.cell(random.below(size.area())))
}

fn wandered(size: Size, moves: usize, random: &mut Random) -> Scramble {
    let mut board = any_goal(size, random);
    random_walk(&mut board, moves, random);
    board
}

/// The true distance of every board that can be reached.
fn distances(solved: &Scramble) -> FxHashMap<Scramble, usize> {
    let mut distances = FxHashMap::from_iter([(solved.clone(), 0)]);
    let mut queue = VecDeque::from([(solved.clone(), 0)]);
    while let Some((board, distance)) = queue.pop_front() {
        for way in Direction::ALL {
            let mut next = board.clone();
            next.slide(way);
            if let Entry::Vacant(entry) = distances.entry(next.clone()) {
                entry.insert(distance + 1);
                queue.push_back((next, distance + 1));
            }
        }
    }
    distances
}

fn without_tables(board: &Scramble) -> Vec<Direction> {
    let moves = plain::shortest(
        board,
        usize::MAX,
        u64::MAX,
        &Deadline::never(),
        &mut SearchStats::default(),
    );
    moves.unwrap().unwrap()
}

fn with_tables(board: &Scramble) -> Vec<Direction> {
    let context = Context::default();
    let estimate =
        TableSet::small(board.size(), board.blank_home()).unwrap().load(&context).unwrap();
    ida::shortest(board, usize::MAX, u64::MAX, &estimate, &context, &mut SearchStats::default())
        .unwrap()
        .unwrap()
}

fn by_astar(board: &Scramble) -> Vec<Direction> {
    astar::shortest(board, astar::MAX_BYTES, &Context::default(), &mut SearchStats::default())
        .unwrap()
}

#[test]
fn parity_tells_exactly_which_boards_can_be_reached() {
    let mut random = Random::new(1, 0);
    for size in sizes([(2, 2), (2, 3), (3, 2), (4, 2)]) {
        let mut board = any_goal(size, &mut random);
        let reachable = distances(&board);
        for _ in 0..500 {
            board.swap(size.cell(random.below(size.area())), size.cell(random.below(size.area())));
            assert_eq!(board.is_solvable(), reachable.contains_key(&board), "{board:?}");
        }
    }
}

#[test]
fn every_optimal_solver_finds_the_true_distance() {
    let mut random = Random::new(2, 0);
    for size in sizes([(2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3)]) {
        let solved = any_goal(size, &mut random);
        let distances = distances(&solved);
        for _ in 0..25 {
            let board = uniform(&solved, &mut random);
            assert!(conflicts::lower_bound(&board) <= distances[&board], "{board:?}");
            for moves in [without_tables(&board), with_tables(&board), by_astar(&board)] {
                assert!(board.after(&moves).is_solved(), "{board:?}");
                assert_eq!(moves.len(), distances[&board], "{board:?}");
            }
        }
    }
}

#[test]
fn a_table_of_all_the_tiles_holds_the_true_distances() {
    let solved = Scramble::solved(Size::new(2, 4), Cell::new(1, 2));
    let estimate =
        TableSet::small(solved.size(), solved.blank()).unwrap().load(&Context::default()).unwrap();
    for (board, distance) in distances(&solved) {
        assert_eq!(
            partition_distances(&estimate.place::<MAX_GROUPS>(&board)),
            [distance; 2],
            "{board:?}"
        );
    }
}

#[test]
fn tables_and_pruning_do_not_change_the_moves() {
    let mut random = Random::new(3, 0);
    for size in sizes([(2, 5), (6, 2), (3, 4), (4, 3), (4, 4)]) {
        for _ in 0..8 {
            let board = wandered(size, 44, &mut random);
            let moves = with_tables(&board);
            assert_eq!(moves, without_tables(&board), "{board:?}");
            assert_eq!(by_astar(&board).len(), moves.len(), "{board:?}");
        }
    }
}

#[test]
fn the_running_count_of_conflicts_matches_a_fresh_one() {
    let mut random = Random::new(4, 0);
    for size in sizes([(2, 7), (5, 5), (9, 4)]) {
        let mut board = any_goal(size, &mut random);
        let mut bound = 0;
        for _ in 0..2000 {
            if let Some(next) = size.step(board.blank(), Direction::ALL[random.below(4)]) {
                bound = conflicts::slide(&mut board, next, bound);
                assert_eq!(bound, conflicts::lower_bound(&board));
            }
        }
    }
}

#[test]
fn astar_stops_at_its_memory_limit_and_names_the_way_out() {
    let board =
        uniform(&Scramble::solved(Size::new(6, 6), Cell::new(5, 5)), &mut Random::new(5, 0));
    let failure =
        astar::shortest(&board, 1 << 20, &Context::default(), &mut SearchStats::default())
            .unwrap_err();
    let message = failure.to_string();
    assert!(message.contains("limit of 1 MiB") && message.contains("--method ida"), "{message}");
}

#[test]
fn fast_solutions_reach_any_goal_on_any_shape() {
    let mut random = Random::new(6, 0);
    for size in
        sizes([(2, 2), (2, 9), (70, 2), (3, 3), (3, 50), (5, 5), (7, 6), (13, 14), (30, 21)])
    {
        for turn in 0..6 {
            let mut board = any_goal(size, &mut random);
            match turn % 3 {
                0 => board = uniform(&board, &mut random),
                1 => random_walk(&mut board, 200, &mut random),
                _ => rotate_three(&mut board, &mut random),
            }
            let mut stats = SearchStats::default();
            let moves = fast::solve(&board, Effort::Quick, &Deadline::never(), &mut stats).unwrap();
            assert!(board.after(&moves).is_solved(), "{board:?}");
            assert!((board.manhattan()..=moves.len()).contains(&stats.lower_bound), "{board:?}");
        }
    }
}

#[test]
fn following_hints_wins_and_never_repeats_a_board() {
    let mut random = Random::new(7, 0);
    for size in sizes([(2, 2), (3, 3), (2, 11), (9, 2), (3, 7), (6, 3), (4, 5), (5, 5), (7, 10)]) {
        for _ in 0..3 {
            let mut board = uniform(&any_goal(size, &mut random), &mut random);
            let mut seen = FxHashMap::default();
            while !board.is_solved() {
                assert!(seen.insert(board.clone(), ()).is_none(), "{board:?}");
                let hint =
                    hint::next(&board, &Tiles::ascending(size), &Context::default()).unwrap();
                assert!(board.slide(hint.moves[0].direction().unwrap()), "{board:?}");
            }
        }
    }
}

#[test]
fn the_distance_table_agrees_with_plain_search_and_the_published_lengths() {
    for size in sizes([(2, 2), (2, 3), (4, 2), (3, 3)]) {
        let solved = Scramble::solved(size, Cell::new(0, 0));
        let table = DistanceTable::new(size, solved.blank(), &Deadline::never()).unwrap();
        assert_eq!(Some(table.longest()), exact::longest_solution(size));
        let mut counts = vec![0; table.longest() + 1];
        distances(&solved).into_values().for_each(|distance| counts[distance] += 1);
        assert_eq!(counts, (0..counts.len()).map(|length| table.count(length)).collect::<Vec<_>>());
    }
}

#[test]
fn generated_boards_have_the_length_asked_for() {
    let (mut random, context) = (Random::new(8, 0), Context::default());
    for (rows, columns, length) in
        [(2, 4, 33), (3, 4, 1), (3, 4, 48), (6, 2, 60), (4, 4, 41), (6, 7, 35)]
    {
        let solved = any_goal(Size::new(rows, columns), &mut random);
        let board = exact::at_length(&solved, length, &mut random, &context).unwrap();
        assert_eq!(board.blank_home(), solved.blank());
        assert_eq!(
            optimal::shortest(&board, &context, &mut SearchStats::default()).unwrap().len(),
            length
        );
    }
}
