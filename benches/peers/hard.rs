//! Puzzles that need a solver to learn, beside CP-SAT; large loops; and the clash of a full board.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::measure::{
    capped, engine, measure, ours, patience, published, python, scratch, tatham, theirs,
};
use crate::table::{Table, time};

/// The seconds that CP-SAT has for one puzzle.
pub const PEER_PATIENCE: f64 = 30.0;
const LOOPS: usize = 10;

pub fn run(table: &mut Table) {
    slow_puzzles(table);
    table.group("loopy", loops);
    table.group("clash", clashes);
}

/// Solves the only puzzle of a file, and tells the seconds and the answer.
pub fn prove(file: &Path) -> (f64, Value) {
    let mut command = engine(&format!("solve --json --timeout {}", patience()));
    let run = measure(command.arg(file)).expect("the engine is built");
    (run.cpu, run.objects().pop().unwrap_or_else(|| panic!("no answer to {command:?}")))
}

fn slow_puzzles(table: &mut Table) {
    let Some(folder) = published("hard").and_then(|it| fs::read_dir(it).ok()) else {
        return table.alone("slow puzzles", "not in `ENGINE_BENCH_DATA`");
    };
    let mut files = Vec::from_iter(folder.flatten().map(|entry| entry.path()));
    files.retain(|file| file.extension().is_some_and(|it| it == "pz"));
    files.sort();
    let mut trials = Vec::new();
    for file in files {
        let name = file.file_stem().expect("a name").to_string_lossy();
        if !table.wants(&format!("solve {name} {}", name.replace('-', " "))) {
            continue;
        }
        let (seconds, answer) = prove(&file);
        let peer = cp_sat(&file, &answer);
        let trial = Trial { own: seconds, is_late: answer["status"] == "timeout", peer };
        trial.report(table, &format!("{name}, solved and proved"));
        trials.push(trial);
    }
    if trials.len() > 1 {
        let add = |a: (f64, bool), b: (f64, bool)| (a.0 + b.0, a.1 || b.1);
        let total = Trial {
            own: trials.iter().map(|it| it.own).sum(),
            is_late: trials.iter().any(|it| it.is_late),
            peer: trials.iter().try_fold((0.0, false), |sum, it| Some(add(sum, it.peer?))),
        };
        total.report(table, &format!("all {}", trials.len()));
    }
}

struct Trial {
    own: f64,
    is_late: bool,
    /// The peer's seconds, and whether it ran out of them.
    peer: Option<(f64, bool)>,
}

impl Trial {
    fn report(&self, table: &mut Table, job: &str) {
        let name = if matches!(self.peer, Some((_, true))) { "CP-SAT over" } else { "CP-SAT" };
        let peer = self.peer.map(|(seconds, _)| seconds);
        if self.is_late {
            let peer = peer.map_or(String::new(), |it| format!("{name} {}", time(it)));
            table.row(job, format!("over {}", time(self.own)), &peer);
        } else {
            table.beside(job, self.own, name, peer);
        }
    }
}

/// CP-SAT's seconds and whether they ran out, once its answer is seen to agree with ours.
fn cp_sat(file: &Path, own: &Value) -> Option<(f64, bool)> {
    let puzzle = ours(engine("convert --json").arg(file)).save("hard.json");
    let mut command = python("cp_sat_grids.py");
    let peer = theirs(command.arg(puzzle).arg(PEER_PATIENCE.to_string()))?.objects().pop()?;
    let is_late = peer["status"] == "timeout";
    if !is_late && own["status"] != "timeout" {
        assert_eq!(own["status"], peer["status"], "{file:?}");
        assert!(own["status"] != "unique" || own["solution"] == peer["solution"], "{file:?}");
    }
    Some((peer["seconds"].as_f64()?, is_late))
}

fn loops(table: &mut Table) {
    let job = format!("{} hard 20x20 Slitherlinks from Tatham's Loopy", capped(LOOPS));
    let request = format!("--generate {} 20x20t0dh#1", capped(LOOPS));
    let Some(ids) = theirs(&mut tatham("loopy", &request)) else {
        return table.row(&job, "", "Tatham is not installed");
    };
    let solve = |id: &str| {
        fs::write(scratch("loopy.txt"), id).expect("room");
        let (seconds, answer) = prove(&scratch("loopy.txt"));
        assert_eq!(answer["status"], "unique", "{id}");
        seconds
    };
    let seconds = Vec::from_iter(ids.stdout().lines().map(solve));
    let mean = seconds.iter().sum::<f64>() / seconds.len() as f64;
    let slowest = seconds.into_iter().fold(0.0, f64::max);
    table.alone(&job, format!("mean {}, slowest {}", time(mean), time(slowest)));
}

/// Two combs with their teeth interlocked, and one tooth cut off at its root. Only the whole
/// length of that tooth shows the fault, so the clash is large.
fn clashes(table: &mut Table) {
    for side in [14, 30] {
        let stone = |row: usize, column: usize| {
            let is_tooth = column.is_multiple_of(2) && row < side - 1;
            let is_cut = (row, column) == (1, side / 4 * 2);
            if row == 0 || (is_tooth && !is_cut) { "0 " } else { "1 " }
        };
        let line = |row| String::from_iter((0..side).map(|column| stone(row, column))) + "\n";
        let board = String::from_iter((0..side).map(line));
        fs::write(scratch("wrong.pz"), format!("puzzle yin-yang\nboard {{\n{board}}}\n"))
            .expect("room");
        let (seconds, answer) = prove(&scratch("wrong.pz"));
        let figure = if answer["status"] == "timeout" {
            format!("over {}", time(seconds))
        } else {
            let givens = answer["clash"]["givens"].as_array().expect("a clash");
            format!("{}, {} givens", time(seconds), givens.len())
        };
        table.alone(
            &format!("the clash of a full {side}x{side} yin-yang with one wrong cell"),
            figure,
        );
    }
}
