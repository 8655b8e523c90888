//! The slider: optimal solving beside slidy, building tables, and short solutions of large boards.

use std::fs::{self, File};
use std::path::Path;

use serde_json::Value;

use crate::measure::{Measured, engine, in_turns, ours, program, published, scratch, theirs};
use crate::table::{Table, rounded, time};

pub fn run(table: &mut Table) {
    ours(&mut engine("tables clear"));
    table.group("small-tables", with_small_tables);
    table.group("large-tables", with_large_tables);
    table.group("shapes", other_shapes);
    table.group("fast", large_boards);
}

/// Saves random boards as the scratch file `name`.
fn deal(name: &str, size: &str, count: usize) {
    ours(&mut engine(&format!("generate slider {size} --count {count} --seed 1"))).save(name);
}

/// Solves a file, and holds every answer to being proved optimal.
fn solve_optimally(file: &Path, flags: &str) -> Measured {
    let run = ours(engine(&format!("solve --json --method ida {flags}")).arg(file));
    assert!(run.objects().iter().all(|answer| answer["optimal"] == true));
    run
}

fn total(run: &Measured, field: &str) -> f64 {
    run.objects().iter().filter_map(|answer| answer[field].as_f64()).sum()
}

/// A 4x4 board as one line. slidy knows only the usual goal, so a board whose goal has the empty
/// square first is turned half round and renumbered.
fn for_slidy(puzzle: &Value) -> String {
    let mut tiles =
        Vec::from_iter((0..16).map(|at| puzzle["board"][at / 4][at % 4].as_u64().unwrap_or(0)));
    if puzzle.get("goal").is_some() {
        tiles = tiles.iter().rev().map(|tile| (16 - tile) % 16).collect();
    }
    let row = |row: &[u64]| Vec::from_iter(row.iter().map(u64::to_string)).join(" ");
    Vec::from_iter(tiles.chunks(4).map(row)).join("/") + "\n"
}

/// slidy's seconds for the same boards, whose solutions must be as long as ours.
fn slidy(file: &Path, our_run: &Measured) -> Option<f64> {
    let (boards, lines) =
        (ours(engine("convert --json").arg(file)).objects(), scratch("slidy.txt"));
    fs::write(&lines, boards.iter().map(for_slidy).collect::<String>()).ok()?;
    let solve = |lines| theirs(program("slidy", "solve --verbose").stdin(File::open(lines).ok()?));
    // Its first run builds its tables, which is not held against it.
    fs::write(scratch("slidy-first.txt"), fs::read_to_string(&lines).ok()?.lines().next()?).ok()?;
    solve(scratch("slidy-first.txt"))?;
    let run = solve(lines)?;
    let length = |line: &str| line.strip_suffix(" moves")?.parse::<f64>().ok();
    assert_eq!(run.stdout().lines().filter_map(length).sum::<f64>(), total(our_run, "length"));
    Some(run.cpu)
}

fn with_small_tables(table: &mut Table) {
    deal("first.pz", "4x4", 1);
    let first = solve_optimally(Path::new("first.pz"), "");
    let figure = format!("{}, {:.0} MB", time(first.cpu), first.megabytes);
    table.alone("a first 4x4, with an empty cache", figure);

    if let Some(file) = published("korf100.pz") {
        let [cold, run] = [(); 2].map(|()| solve_optimally(&file, ""));
        let job = "Korf's 100, with the tables that come by themselves";
        table.beside(job, run.cpu, "slidy", slidy(&file, &run));
        table.alone("the same the first time, which builds them", time(cold.cpu));
    }

    ours(&mut engine("generate slider --length 74 --seed 1")).save("hard.pz");
    let wall =
        |threads| solve_optimally(Path::new("hard.pz"), &format!("--threads {threads}")).wall;
    let (two, one) = in_turns(|| wall(2), || Some(wall(1)));
    let one = one.expect("our own run");
    let figure = format!("{} against {} (**{}x**)", time(two), time(one), rounded(one / two));
    table.alone("one hard 4x4 on two threads, against one", figure);
}

fn with_large_tables(table: &mut Table) {
    ours(&mut engine("tables clear"));
    let build = ours(&mut engine("tables build --json"));
    let disk = total(&build, "bytes") / 1e6;
    let figure = format!("{}, {:.0} MB, {disk:.0} MB on disk", time(build.cpu), build.megabytes);
    table.alone("building the large 4x4 tables", figure);

    deal("random.pz", "4x4", 100);
    let (file, job) = (Path::new("random.pz"), "100 random 4x4, large tables, loading included");
    let run = solve_optimally(file, "");
    table.beside(job, run.cpu, "slidy", slidy(file, &run));

    if let Some(file) = published("antipodes.pz") {
        let seconds = solve_optimally(&file, "").cpu;
        table.row("the 17 antipodes", time(seconds), "Kociemba 27 s, stated");
    }
}

fn other_shapes(table: &mut Table) {
    if let Some(file) = published("korf24.pz") {
        let build = ours(&mut engine("tables build 5x5"));
        table.row("building the 5x5 tables", time(build.cpu), "Clausecker 300 s, stated");
        for (number, stated) in [(38, 16.0), (40, 20.0)] {
            let seconds = solve_optimally(&file, &format!("--puzzle {number}")).cpu;
            let (job, peer) = (
                format!("Korf and Felner's 5x5 number {number}"),
                format!("Clausecker {stated} s, stated"),
            );
            table.row(&job, time(seconds), &peer);
        }
    }
    for (size, count) in [("3x5", 100), ("2x8", 20)] {
        deal("shape.pz", size, count);
        let mean = solve_optimally(Path::new("shape.pz"), "").cpu / count as f64;
        let job = format!("mean of {count} random {size}, building their tables included");
        table.alone(&job, time(mean));
    }
}

fn large_boards(table: &mut Table) {
    for (side, count) in [(5, 30), (10, 5), (50, 1)] {
        let (ratio, run) = solve_fast(side, count);
        let mean = run.cpu / count as f64;
        let job = format!("{side}x{side}, moves over Manhattan distance");
        table.alone(&job, format!("{ratio:.2} in {}", time(mean)));
    }
    for side in [128, 256] {
        let (ratio, run) = solve_fast(side, 1);
        let each = rounded(run.cpu * 1e9 / total(&run, "length"));
        let figure =
            format!("{ratio:.2} in {}, {:.0} MB, {each} ns a move", time(run.cpu), run.megabytes);
        table.alone(&format!("{side}x{side}"), figure);
    }
}

/// Solves random square boards, and returns their moves over their Manhattan distance.
fn solve_fast(side: usize, count: usize) -> (f64, Measured) {
    deal("large.pz", &side.to_string(), count);
    let distance = |(square, tile): (usize, &str)| {
        let home = tile.parse::<usize>().ok()?.checked_sub(1)?;
        Some((square / side).abs_diff(home / side) + (square % side).abs_diff(home % side))
    };
    let lines = ours(&mut engine("convert large.pz --to line")).stdout();
    let manhattan: usize = lines
        .lines()
        .flat_map(|line| line.split([' ', '/']).enumerate())
        .filter_map(distance)
        .sum();
    let run = ours(&mut engine("solve large.pz --json --method fast"));
    (total(&run, "length") / manhattan as f64, run)
}
