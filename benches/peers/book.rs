//! A whole book of mixed genres on one thread, with the making of its puzzles.

use std::fs;

use crate::measure::{engine, ours, scratch};
use crate::table::{Table, rounded, time};

/// Each at its usual size, from easy to hard.
const GENRES: [&str; 10] = [
    "sudoku",
    "killer-sudoku",
    "kakuro",
    "calcudoku",
    "futoshiki",
    "slitherlink",
    "masyu",
    "hashi",
    "nurikabe",
    "akari",
];

pub fn run(table: &mut Table) {
    table.group("usual", |table| mixed(table, 20));
    table.group("tenfold", |table| mixed(table, 200));
}

fn mixed(table: &mut Table, each: usize) {
    let section =
        |genre| format!("section {{\ngenre {genre}\ndifficulty easy..hard\ncount {each}\n}}\n");
    let book = format!("book\ntitle \"Mixed\"\nseed 1\n{}", GENRES.map(section).concat());
    fs::write(scratch("mixed.pz"), book).expect("room");
    let run = ours(&mut engine("render mixed.pz -o mixed.pdf"));
    let job =
        format!("a 6x9 in book of {} puzzles in ten genres, easy to hard", each * GENRES.len());
    table.alone(&job, format!("{}, {} MB of memory", time(run.cpu), rounded(run.megabytes)));
}
