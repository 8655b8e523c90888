//! The constraint solver: Missing-Number, counting squares, and hard sudokus.

use std::cell::RefCell;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use engine::{Options, Verdict};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::measure::{
    capped, driver, engine, in_turns, median, ours, program, published, python, scratch, theirs,
};
use crate::table::{Table, rounded, time};

/// Each solver gives up on a puzzle after this long, which leaves its median as it is.
const PATIENCE: f64 = 2.0;
const PEER_PATIENCE: f64 = 1.0;

static GECODE: LazyLock<Option<PathBuf>> = LazyLock::new(build_gecode);

pub fn run(table: &mut Table) {
    table.group("generate", generating);
    equations(table);
    table.group("counting", counting);
    table.group("top1465", sudokus);
}

/// A square Missing-Number with no givens: the operators and result of each row, then column.
struct Square(Vec<(Vec<char>, i64)>);

impl Square {
    /// Shuffles the numbers, and draws each line's operators until its divisions are exact.
    fn random(side: usize, random: &mut ChaCha8Rng) -> Self {
        let mut numbers: Vec<i64> = (1..).take(side * side).collect();
        numbers.shuffle(random);
        let rows = numbers.chunks(side).map(<[i64]>::to_vec);
        let columns =
            (0..side).map(|first| numbers[first..].iter().step_by(side).copied().collect());
        let equation = |line: Vec<i64>| loop {
            let operators: Vec<char> =
                (1..side).filter_map(|_| ['+', '-', '*', '/'].choose(random).copied()).collect();
            if let Some(result) = evaluate(&line, &operators) {
                break (operators, result);
            }
        };
        Self(rows.chain(columns).map(equation).collect())
    }

    fn side(&self) -> usize {
        self.0.len() / 2
    }

    fn for_engine(&self) -> String {
        let (rows, columns) = self.0.split_at(self.side());
        let mut text = String::from("puzzle missing-number\nboard {\n");
        for (index, (operators, result)) in rows.iter().enumerate() {
            text.extend(operators.iter().map(|operator| format!("_ {operator} ")));
            text += &format!("_ = {result}\n");
            text.extend(
                columns.iter().map(|(below, _)| format!("{} ", below.get(index).unwrap_or(&'='))),
            );
            text += "\n";
        }
        text.extend(columns.iter().map(|(_, result)| format!("{result} ")));
        text + "\n}\n"
    }

    fn for_peers(&self) -> String {
        let line = |(operators, result): &(Vec<char>, i64)| {
            format!(" {} {result}", String::from_iter(operators))
        };
        format!("{}{}\n", self.side(), self.0.iter().map(line).collect::<String>())
    }
}

fn evaluate(numbers: &[i64], operators: &[char]) -> Option<i64> {
    let (mut done, mut term) = (0, numbers[0]);
    for (operator, &number) in operators.iter().zip(&numbers[1..]) {
        (done, term) = match operator {
            '+' => (done + term, number),
            '-' => (done + term, -number),
            '*' => (done, term * number),
            _ => (done, (term % number == 0).then(|| term / number)?),
        };
    }
    Some(done + term)
}

/// The seconds that one puzzle took and its solutions up to two, unless the time ran out.
type Trial = (f64, Option<u8>);

/// In this process, since starting one takes longer than most puzzles. Reading the text counts.
fn solve_each(squares: &[Square]) -> Vec<Trial> {
    let options = Options::default().timeout(Duration::from_secs_f64(PATIENCE));
    let trial = |text: String| {
        let started = Instant::now();
        let answer = engine::solve(&text.parse().expect("a valid puzzle"), &options);
        let solutions = match answer.map(|answer| answer.verdict()) {
            Ok(Verdict::Unique) => Some(1),
            Ok(Verdict::Multiple) => Some(2),
            Ok(Verdict::Unsolvable) => Some(0),
            _ => None,
        };
        (started.elapsed().as_secs_f64(), solutions)
    };
    squares.iter().map(Square::for_engine).map(trial).collect()
}

/// The peer's median, once its answers are seen to agree with ours.
fn peer_median(mut command: Command, squares: &[Square], own: &[Trial]) -> Option<f64> {
    let file = scratch("equations.txt");
    fs::write(&file, squares.iter().map(Square::for_peers).collect::<String>()).expect("room");
    let output = theirs(command.arg(file).arg(PEER_PATIENCE.to_string()))?.stdout();
    let seconds = output.lines().zip(own).map(|(line, &(_, own))| {
        let (seconds, solutions) = line.split_once(' ').expect("two words");
        if let (Some(own), Ok(solutions)) = (own, solutions.parse::<u8>()) {
            assert_eq!(own, solutions, "{command:?} disagrees");
        }
        seconds.parse().expect("a time")
    });
    Some(median(seconds.collect()))
}

fn equations(table: &mut Table) {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let [small, large, huge] = [(4, 1000), (5, 300), (6, 10)]
        .map(|(side, count)| Vec::from_iter((0..count).map(|_| Square::random(side, &mut random))));
    let gecode = || GECODE.as_ref().map(|gecode| program(gecode, "equations"));
    race(table, &small, "Gecode", gecode);
    race(table, &small[..100], "CP-SAT", || Some(python("cp_sat.py")));
    race(table, &large[..100], "Gecode", gecode);
    slowest(table, &large);
    slowest(table, &huge);
}

/// Sets our median beside a peer's.
fn race(table: &mut Table, squares: &[Square], name: &str, peer: impl Fn() -> Option<Command>) {
    let (side, squares) = (squares[0].side(), &squares[..capped(squares.len())]);
    if !table.wants(&format!("median {side}x{side} {name}")) {
        return;
    }
    let trials = RefCell::new(Vec::new());
    let (own, peer) = in_turns(
        || {
            trials.replace(solve_each(squares));
            median(trials.borrow().iter().map(|&(seconds, _)| seconds).collect())
        },
        || peer_median(peer()?, squares, &trials.borrow()),
    );
    let job = format!("Missing-Number {side}x{side}, no givens, median of {}", squares.len());
    table.beside(&job, own, name, peer);
}

/// How many puzzles outlast our patience, and how long the others take.
fn slowest(table: &mut Table, squares: &[Square]) {
    let (side, squares) = (squares[0].side(), &squares[..capped(squares.len())]);
    if !table.wants(&format!("slowest {side}x{side}")) {
        return;
    }
    let trials = solve_each(squares);
    let proved = Vec::from_iter(trials.iter().filter_map(|&(seconds, it)| it.and(Some(seconds))));
    let mut figures = format!("{} over {}", trials.len() - proved.len(), time(PATIENCE));
    if let Some(slowest) = proved.iter().copied().reduce(f64::max) {
        figures +=
            &format!("; of the rest, median {}, slowest {}", time(median(proved)), time(slowest));
    }
    table.alone(
        &format!("Missing-Number {side}x{side}, no givens, {} puzzles", trials.len()),
        figures,
    );
}

fn generating(table: &mut Table) {
    for flags in ["", " --values 1..16"] {
        let made =
            ours(&mut engine(&format!("generate missing-number 4x4{flags} --seed 1 --count 2000")));
        let rate = 2000.0 / made.cpu;
        let job = format!("generating Missing-Number 4x4{flags}");
        table.alone(&job, format!("{} a second", rounded(rate)));
    }
    for request in ["6x6", "6x6 --values 1..36", "8x8"] {
        let one =
            |seed| ours(&mut engine(&format!("generate missing-number {request} --seed {seed}")));
        let runs: Vec<_> = (0..20).map(one).collect();
        let slowest = runs.iter().map(|run| run.cpu).fold(0.0, f64::max);
        let megabytes = runs.iter().map(|run| run.megabytes).fold(0.0, f64::max);
        let job = format!("generating Missing-Number {request}, slowest of 20");
        let figures = format!("{}, {megabytes:.0} MB", time(slowest));
        table.alone(&job, figures);
    }
}

fn counting(table: &mut Table) {
    let magic = "size 4x4\nvalues 1..16\nrules {\ndistinct(cells)\n\
                 for line in rows, columns, diagonals: sum(line) == 34\n}";
    let latin = "size 5x5\nvalues 1..5\nrules {\nfor line in rows, columns: distinct(line)\n}";
    let jobs = [("magic", "4x4 magic", magic, 7_040), ("latin", "5x5 Latin", latin, 161_280)];
    for (name, title, rules, count) in jobs {
        fs::write(scratch("squares.pz"), format!("puzzle grid\n{rules}\n")).expect("room");
        let (own, peer) = in_turns(
            || {
                let run =
                    ours(&mut engine("solve squares.pz --json --count-solutions --limit 1000000"));
                assert_eq!(run.objects()[0]["solutions"], count);
                run.cpu
            },
            || {
                let run = theirs(&mut program(GECODE.as_ref()?, name))?;
                assert_eq!(run.stdout().trim(), count.to_string());
                Some(run.cpu)
            },
        );
        let job = format!("counting the {count} {title} squares");
        table.beside(&job, own, "Gecode", peer);
    }
}

/// Both sides read the file, prove each solution unique and print it.
fn sudokus(table: &mut Table) {
    const REPEATS: usize = 10;
    let Some(text) = published("top1465.txt").and_then(|path| fs::read_to_string(path).ok()) else {
        return table.alone("top1465", "not in `ENGINE_BENCH_DATA`");
    };
    fs::write(scratch("sudokus.txt"), format!("{}\n", text.trim()).repeat(REPEATS)).expect("room");
    let count = text.trim().lines().count() * REPEATS;
    let binary = build_sudoku_crate();
    let (own, peer) = in_turns(
        || {
            let run = ours(&mut engine("solve sudokus.txt --json"));
            assert_eq!(run.stdout().matches(r#""status":"unique""#).count(), count);
            run.cpu / count as f64
        },
        || {
            let run = theirs(&mut program(binary.as_ref()?, "sudokus.txt"))?;
            assert_eq!(run.stdout().lines().count(), count);
            Some(run.cpu / count as f64)
        },
    );
    table.beside("top1465, a sudoku", own, "the `sudoku` crate", peer);
}

fn build_gecode() -> Option<PathBuf> {
    let mut compiler = program("c++", "-O2 -o gecode");
    let libraries = ["search", "minimodel", "int", "kernel", "support"];
    compiler.arg(driver("gecode.cpp")).args(libraries.map(|name| format!("-lgecode{name}")));
    theirs(&mut compiler).map(|_| scratch("gecode"))
}

/// That crate is under the AGPL, so it is used from a throwaway package, and never linked with ours.
fn build_sudoku_crate() -> Option<PathBuf> {
    let manifest =
        "[package]\nname = 'peer'\nedition = '2021'\n[workspace]\n[dependencies]\nsudoku = '0.8'\n";
    let main = r#"fn main() {
        let text = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
        let solve = |line| sudoku::Sudoku::from_str_line(line).unwrap().solution().unwrap();
        print!("{}", text.lines().map(|line| format!("{}\n", solve(line))).collect::<String>());
    }"#;
    fs::create_dir_all(scratch("sudoku/src")).ok()?;
    fs::write(scratch("sudoku/Cargo.toml"), manifest).ok()?;
    fs::write(scratch("sudoku/src/main.rs"), main).ok()?;
    let build = "build --release --manifest-path sudoku/Cargo.toml --target-dir sudoku/target";
    theirs(&mut program(env!("CARGO"), build)).map(|_| scratch("sudoku/target/release/peer"))
}
