//! Game IDs to and from Simon Tatham's own programs, and a very long file of sudokus.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::process::Stdio;

use crate::measure::{engine, measure, ours, scratch, tatham, theirs};
use crate::table::{Table, rounded, time};

const HIS_IDS: usize = 10;
const OUR_IDS: usize = 5;
const LINES: usize = 1_000_000;

/// Each game, the parameters for his generator, and the arguments for ours.
const GAMES: [(&str, &[&str], &[&str]); 8] = [
    ("fifteen", &["4x4", "5x3", "2x7"], &["slider 4x4", "slider 3x5"]),
    ("mines", &["9x9n10", "30x16n99", "7x13n20"], &["mines 9x9", "mines expert", "mines 13x7"]),
    (
        "solo",
        &[
            "2x2", "2x3da", "3x2", "3x3du", "3x4", "3x3xdi", "7jdi", "3x3k", "6jx", "2x3xk", "6jk",
            "6jxk",
        ],
        &["sudoku", "sudoku 6", "sudoku-x", "jigsaw-sudoku 7", "killer-sudoku 6"],
    ),
    ("keen", &["4de", "6dh", "5dnm", "9dn"], &["calcudoku 4", "calcudoku 6"]),
    ("towers", &["4de", "6dh", "5du"], &["skyscrapers 4", "skyscrapers 6"]),
    ("unequal", &["4de", "7dk", "5adk", "10de"], &["futoshiki 4", "futoshiki 7"]),
    ("unruly", &["8x8dn", "10x6de", "10x10udn", "6x8udn"], &["binairo 8", "binairo 6x10"]),
    ("pattern", &["10x10", "15x7", "20x20"], &["nonogram 10", "nonogram 6x12"]),
];

pub fn run(table: &mut Table) {
    for (game, his_parameters, our_arguments) in GAMES {
        if !table.wants(game) {
            continue;
        }
        match his_ids(game, his_parameters) {
            Some(ids) => {
                import(table, game, &ids);
                export(table, game, our_arguments);
            }
            None => table.row(game, "", "Tatham is not installed"),
        }
    }
    table.group("million", long_file);
}

fn his_ids(game: &str, parameters: &[&str]) -> Option<String> {
    let generate = |it| theirs(&mut tatham(game, &format!("--generate {HIS_IDS} {it}")));
    parameters.iter().map(|it| Some(generate(it)?.stdout())).collect()
}

/// His generators promise what `check` asks: a solvable slider, no guess, or one solution.
fn import(table: &mut Table, game: &str, ids: &str) {
    let file = format!("{game}.txt");
    fs::write(scratch(&file), ids).expect("a scratch file");
    let checked = measure(&mut engine(&format!("check {file} --json"))).expect("the engine");
    let passed = checked.objects().iter().filter(|it| it["ok"] == true).count();
    tally(table, &format!("his fresh {game} IDs that pass `check`"), passed, ids.lines().count());

    // Upright boxes come back as a jigsaw's pieces.
    let again = ours(&mut engine(&format!("convert {file} --to tatham-{game}"))).stdout();
    let description = |id: &str| id.split_once(':').map(|(_, rest)| rest.to_string());
    let pairs = ids.lines().zip(again.lines()).filter(|(his, _)| !his.starts_with("3x2:"));
    let same = pairs.clone().filter(|(his, back)| description(his) == description(back)).count();
    tally(table, &format!("his {game} descriptions written back unchanged"), same, pairs.count());
}

/// A killer with a cage of one cell is refused, so fewer may be written than were made.
fn export(table: &mut Table, game: &str, arguments: &[&str]) {
    let generate = |it| ours(&mut engine(&format!("generate {it} --count {OUR_IDS} --seed 1")));
    let puzzles: String = arguments.iter().map(|it| generate(it).stdout()).collect();
    fs::write(scratch("ours.pz"), puzzles).expect("a scratch file");
    let mut convert = engine(&format!("convert ours.pz --to tatham-{game}"));
    let ids = measure(convert.stderr(Stdio::null())).expect("the engine").stdout();
    let is_solved = |id: &&str| theirs(tatham(game, "--test-solve --generate 1").arg(id)).is_some();
    let (written, made) = (ids.lines().count(), OUR_IDS * arguments.len());
    let job = format!("our {game} IDs ({written} from {made} puzzles) that his program solves");
    tally(table, &job, ids.lines().filter(is_solved).count(), written);
}

fn tally(table: &mut Table, job: &str, count: usize, out_of: usize) {
    table.alone(job, format!("{count} of {out_of}"));
}

/// A thousand sudokus, each with its digits renamed in a thousand ways.
fn long_file(table: &mut Table) {
    let mut generate = engine("generate sudoku --count 1000 --seed 1 --to line");
    let sudokus = ours(generate.stderr(Stdio::null())).stdout();
    let mut file = BufWriter::new(File::create(scratch("million.txt")).expect("a scratch file"));
    for (number, sudoku) in sudokus.lines().cycle().take(LINES).enumerate() {
        let digits = renaming(number / 1000);
        let rename = |cell: u8| if cell == b'.' { cell } else { digits[usize::from(cell - b'1')] };
        file.write_all(&Vec::from_iter(sudoku.bytes().map(rename).chain([b'\n']))).expect("room");
    }
    file.flush().expect("room");

    let checked = ours(&mut engine("check million.txt"));
    assert_eq!(checked.stdout().lines().count(), LINES);
    let figures = format!("{} MB, {}", rounded(checked.megabytes), time(checked.cpu));
    table.alone("check a million sudoku lines", figures);
    fs::remove_file(scratch("million.txt")).expect("a scratch file");
}

/// A different order of the nine digits for each number below 9!.
fn renaming(mut number: usize) -> [u8; 9] {
    let mut digits = *b"123456789";
    for last in 1..digits.len() {
        digits.swap(last, number % (last + 1));
        number /= last + 1;
    }
    digits
}
