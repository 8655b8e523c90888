//! Generating every genre at every tier, beside Simon Tatham's generators, and giving hints.

use crate::batch::{Batch, Survey, tathams_mean};
use crate::measure::{capped, in_turns};
use crate::table::Table;

/// How many puzzles make the mean that is held against the peer's.
const MATCHED: usize = 400;

/// Our hard puzzle, and the game and parameters of the peer's that is nearest in reasoning.
const MATCHES: [(&str, &str, &str); 4] = [
    ("sudoku 9", "solo", "3x3di"),
    ("calcudoku 6", "keen", "6dh"),
    ("futoshiki 7", "unequal", "7dk"),
    ("skyscrapers 6", "towers", "6dh"),
];

/// Each genre at a size that newspapers print.
const GENRES: [&str; 12] = [
    "sudoku 9",
    "sudoku-x 9",
    "jigsaw-sudoku 9",
    "killer-sudoku 9",
    "calcudoku 6",
    "futoshiki 7",
    "skyscrapers 6",
    "kakuro 10",
    "binairo 10",
    "star-battle 8",
    "nonogram 15",
    "yin-yang 8",
];

pub fn run(table: &mut Table) {
    for (puzzle, game, parameters) in MATCHES {
        if !table.wants(&format!("tatham {puzzle}")) {
            continue;
        }
        let (count, request) = (capped(MATCHED), format!("{puzzle} hard"));
        let (own, peer) = in_turns(
            || {
                let batch = Batch::generate(&request, count);
                assert_eq!(batch.made, count, "{request}");
                batch.mean()
            },
            || tathams_mean(game, parameters, count),
        );
        let name = format!("Tatham's {game} {parameters}");
        table.beside(&format!("generate hard {puzzle}"), own, &name, peer);
    }
    let mut survey = Survey::default();
    for puzzle in GENRES {
        survey.add(table, puzzle, false);
    }
    survey.report(table);
}
