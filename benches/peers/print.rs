//! Books of a thousand puzzles. Tatham's programs print PostScript, with no fonts or compression.

use std::fs::{self, File};
use std::io::Write;

use crate::measure::{Measured, engine, ours, scratch, tatham, theirs};
use crate::table::{Table, rounded, time};

const KINDS: [&str; 5] = ["missing-number", "sudoku", "killer-sudoku", "mines 16x30", "slider 3x3"];

pub fn run(table: &mut Table) {
    table.group("books", books);
    table.group("tatham", beside_tatham);
    table.group("memory", long_book);
}

fn books(table: &mut Table) {
    for kind in KINDS {
        make_puzzles(kind, 1000);
        for name in ["book.pdf", "book.svg"] {
            let book = print(name);
            let size = fs::metadata(scratch(name)).expect("a book").len() as f64 / 1e6;
            let (memory, size) = (rounded(book.megabytes), rounded(size));
            let cost = format!("{}, {memory} MB of memory, a file of {size} MB", time(book.cpu));
            let job = format!("1,000 {kind} with answers, as {name}");
            table.alone(&job, cost);
        }
    }
}

fn beside_tatham(table: &mut Table) {
    make_puzzles("sudoku", 1000);
    let ids = ours(&mut engine("convert book.pz --to tatham-solo")).save("book.ids");
    let mut solo = tatham("solo", "--print 2x3 --with-solutions");
    let peer = theirs(solo.stdin(File::open(ids).expect("the IDs"))).map(|run| run.cpu);
    table.beside("1,000 sudoku with answers", print("book.pdf").cpu, "Tatham", peer);
}

fn long_book(table: &mut Table) {
    make_puzzles("mines", 50_000);
    let memory = print("book.pdf").megabytes;
    let job = "50,000 mines with answers, as book.pdf";
    table.alone(job, format!("{} MB of memory", rounded(memory)));
}

/// Printing keeps nothing of one puzzle for the next, so a long book may repeat a short run.
fn make_puzzles(kind: &str, count: usize) {
    const DIFFERENT: usize = 100;
    let run = ours(&mut engine(&format!("generate {kind} --count {DIFFERENT} --seed 1")));
    let (text, mut file) = (run.stdout(), File::create(scratch("book.pz")).expect("a file"));
    for _ in 0..count / DIFFERENT {
        file.write_all(text.as_bytes()).expect("room");
    }
}

fn print(name: &str) -> Measured {
    ours(&mut engine(&format!("render book.pz --answers -o {name}")))
}
