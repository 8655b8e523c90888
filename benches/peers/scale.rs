//! Each command at its usual size and at ten times that: cost must grow only as the job does.

use crate::measure::{Measured, engine, ours, scratch};
use crate::table::{Table, rounded, time};

/// A job's name, what makes its input, and the command. `N` stands for the size.
struct Job(&'static str, &'static str, &'static str, [&'static str; 2]);

const PUZZLES: [&str; 2] = ["500", "5000"];
const SUDOKUS: &str = "generate sudoku --difficulty easy --seed 1 --count N";

#[rustfmt::skip]
const JOBS: [Job; 11] = [
    Job("generate sudokus", "", SUDOKUS, PUZZLES),
    Job("solve sudokus", SUDOKUS, "solve input.pz --json", PUZZLES),
    Job("check sudokus", SUDOKUS, "check input.pz", PUZZLES),
    Job("convert sudokus", SUDOKUS, "convert input.pz --to tatham-solo", PUZZLES),
    Job("render sudokus", SUDOKUS, "render input.pz --answers -o book.pdf", PUZZLES),
    Job("autoplay games", "", "autoplay mines expert --seed 1 --games N", ["100", "1000"]),
    Job("generate a mines board", "", "generate mines N --seed 1", ["316x316", "1000x1000"]),
    Job("solve a mines board", "generate mines N --seed 1", "solve input.pz --json", ["316x316", "1000x1000"]),
    Job("render a mines board", "generate mines N --seed 1", "render input.pz", ["316x316", "1000x1000"]),
    // A solution's length grows with the cube of the side.
    Job("solve a slider", "generate slider N --seed 1", "solve input.pz --moves", ["70x70", "150x150"]),
    Job("play moves", "generate slider --seed 1", "play input.pz --json --script N.txt", ["10000", "100000"]),
];

pub fn run(table: &mut Table) {
    for moves in [10_000, 100_000] {
        std::fs::write(scratch(&format!("{moves}.txt")), "u\nd\n".repeat(moves / 2)).expect("room");
    }
    for Job(name, input, command, sizes) in JOBS {
        if !table.wants(name) {
            continue;
        }
        let [usual, tenfold] = sizes.map(|size| {
            if !input.is_empty() {
                ours(&mut engine(&input.replace('N', size))).save("input.pz");
            }
            ours(&mut engine(&command.replace('N', size)))
        });
        let cost = |run: &Measured| format!("{}, {} MB", time(run.cpu), rounded(run.megabytes));
        table.alone(
            &format!("{name}: {} → {}", sizes[0], sizes[1]),
            format!("{} → {}", cost(&usual), cost(&tenfold)),
        );
    }
}
