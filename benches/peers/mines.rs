//! No-guess boards beside Tatham's Mines, exact probabilities beside ms_toollib, and the player.

use std::fs;

use serde_json::Value;

use crate::measure::{engine, measure, ours, python, scratch, setting, tatham, theirs};
use crate::table::{Table, rounded, time};

/// Rows, columns and mines, and how many boards Tatham's makes in a few seconds.
const BOARDS: [(usize, usize, usize, usize); 5] = [
    (9, 9, 10, 4000),
    (16, 16, 40, 1000),
    (16, 30, 99, 400),
    (16, 30, 170, 50),
    (100, 100, 2000, 20),
];
/// Sizes and totals at which the 3BV is compared, and how many boards make the mean.
const LIVELINESS: [(&str, usize); 3] =
    [("16x30 --mines 99", 2000), ("16x30 --mines 170", 500), ("100x100 --mines 2000", 40)];
/// The player's levels below `full`.
const RUNGS: [&str; 6] =
    ["safest", "progress", "second-move", "dead-cells", "fifty-fifties", "endgame"];
const STUCK_POSITIONS: usize = 1000;
/// ms_toollib's mark for a covered cell.
const COVERED: u64 = 10;

pub fn run(table: &mut Table) {
    table.group("generate", no_guess_boards);
    table.group("3bv", liveliness);
    table.group("probabilities", probabilities);
    table.group("player", player);
}

fn no_guess_boards(table: &mut Table) {
    for (rows, columns, mines, count) in BOARDS {
        let our_count = 10 * count;
        let request =
            format!("generate mines {rows}x{columns} --mines {mines} --count {our_count} --seed 1");
        let seconds = ours(&mut engine(&request)).cpu / our_count as f64;
        let peer =
            theirs(&mut tatham("mines", &format!("--generate {count} {columns}x{rows}n{mines}#1")));
        let job = format!("a no-guess board, {rows}x{columns} with {mines} mines");
        table.beside(&job, seconds, "Tatham's Mines", peer.map(|peer| peer.cpu / count as f64));
    }
    let largest = ours(&mut engine("generate mines 1000x1000 --mines 200000 --seed 1"));
    let figures = format!("{}, {} MB", time(largest.cpu), rounded(largest.megabytes));
    table.alone("a no-guess board, 1000x1000 with 200,000 mines", figures);
}

/// Slabs of mines would show as a 3BV far below that of random boards.
fn liveliness(table: &mut Table) {
    for (request, count) in LIVELINESS {
        let [no_guess, random] = ["", "--guessing"].map(|flag| {
            ours(&mut engine(&format!("generate mines {request} {flag} --count {count} --seed 1")))
                .save("boards.pz");
            let answers = measure(&mut engine("solve boards.pz --json")).expect("the engine");
            let clicks = |answer: &Value| answer["bbbv"].as_f64().expect("a 3BV");
            rounded(answers.objects().iter().map(clicks).sum::<f64>() / count as f64)
        });
        let job = format!("mean 3BV of no-guess boards, {request}");
        table.row(&job, no_guess, &format!("random boards {random}"));
    }
}

/// Expert games played until no cell is safe, as rows of numbers.
fn stuck_positions() -> Vec<Vec<Vec<u64>>> {
    let request =
        format!("generate mines expert --guessing --seed 1 --count {}", 2 * STUCK_POSITIONS);
    let games = ours(&mut engine(&request)).stdout();
    let games = engine::parse(&games).expect("generated games");
    let stuck = games.iter().filter_map(|puzzle| {
        let answer = engine::solve(puzzle, &engine::Options::default()).expect("an answer");
        let mut game = engine::Game::new(puzzle).expect("a game");
        answer.moves().for_each(|step| game.play(&step).expect("a legal move"));
        let numbers =
            |row: &Vec<String>| row.iter().map(|cell| cell.parse().unwrap_or(COVERED)).collect();
        (game.status() == engine::Status::Playing)
            .then(|| game.board().iter().map(numbers).collect())
    });
    stuck.take(STUCK_POSITIONS).collect()
}

fn position_text(rows: &[Vec<u64>]) -> String {
    let cell = |&number: &u64| if number == COVERED { "_".to_string() } else { number.to_string() };
    let lines: Vec<String> = rows.iter().map(|row| row.iter().map(cell).collect()).collect();
    format!("puzzle mines\nmines 99\nboard {{\n{}\n}}\n", lines.join("\n"))
}

fn probabilities(table: &mut Table) {
    let positions = stuck_positions();
    let text: String = positions.iter().map(|rows| position_text(rows)).collect();
    fs::write(scratch("stuck.pz"), &text).expect("room");
    fs::write(scratch("stuck.json"), serde_json::to_string(&positions).expect("JSON"))
        .expect("room");
    let each = |seconds: f64| seconds / positions.len() as f64;

    let solved = ours(&mut engine("solve stuck.pz --json"));
    let peer = theirs(python("ms_toollib_odds.py").arg("stuck.json"));
    let peer = peer.map(|peer| peer.objects());
    if let Some(lines) = &peer {
        assert_agree(&solved.objects(), &lines[1..]);
    }
    let peer = peer.and_then(|lines| lines[0].as_f64());

    // Checking a position counts its probabilities, but chooses no move and prints none of them.
    let puzzles = engine::parse(&text).expect("positions");
    let rounds = (0..9).map(|_| {
        let started = std::time::Instant::now();
        puzzles.iter().for_each(|puzzle| {
            engine::check(puzzle, &engine::Options::default()).expect("consistent")
        });
        started.elapsed().as_secs_f64()
    });
    let counted = each(rounds.fold(f64::INFINITY, f64::min));
    table.beside(
        "probabilities of a stuck expert position, in the library",
        counted,
        "ms_toollib",
        peer,
    );
    table.alone("the same from file to JSON, with the best guess", time(each(solved.cpu)));
}

/// The peer gives up exactness on a very long border, so a few positions may differ.
fn assert_agree(ours: &[Value], theirs: &[Value]) {
    let cells = |rows: &Value| -> Vec<Option<f64>> {
        let rows = rows.as_array().expect("rows").iter();
        rows.flat_map(|row| row.as_array().expect("a row").iter().map(Value::as_f64)).collect()
    };
    let agree = |&(ours, theirs): &(&Value, &Value)| {
        let mut pairs = cells(&ours["probabilities"]).into_iter().zip(cells(theirs));
        pairs.all(|(ours, theirs)| {
            ours.zip(theirs).is_none_or(|(ours, theirs)| (ours - theirs).abs() < 1e-6)
        })
    };
    let agreeing = ours.iter().zip(theirs).filter(agree).count();
    assert!(10 * agreeing >= 9 * ours.len(), "{agreeing} of {} positions agree", ours.len());
}

/// Telling the rates from the records takes `ENGINE_BENCH_GAMES=500000`.
fn player(table: &mut Table) {
    let games = setting("GAMES", 20_000);
    for (name, rule, record) in [("classic", "safe", 41.13), ("modern", "zero", 54.3)] {
        let Wins { in_words, speed } = Wins::of(games, &format!("--first-click {rule}"));
        table.row(
            &format!("{name} expert wins, {games} games"),
            in_words,
            &format!("David Hill's solver {record}%, as published"),
        );
        let job = format!("{name} expert games a second of CPU time");
        table.alone(&job, rounded(speed));
    }
    for rung in RUNGS {
        let wins = Wins::of(games / 5, &format!("--skill {rung}"));
        let job = format!("classic wins with `--skill {rung}`, {} games", games / 5);
        table.alone(&job, wins.in_words);
    }
}

struct Wins {
    in_words: String,
    speed: f64,
}

impl Wins {
    /// On every core, since the wins are the same for any number.
    fn of(games: u32, flags: &str) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let run = ours(&mut engine(&format!(
            "autoplay mines expert {flags} --games {games} --seed 2026 --threads {cores} --json"
        )));
        let report = &run.objects()[0];
        let [rate, low, high] = [&report["rate"], &report["interval"][0], &report["interval"][1]]
            .map(|share| 100.0 * share.as_f64().expect("a share"));
        let in_words = format!("{rate:.2}% ({low:.2} to {high:.2})");
        Self { in_words, speed: f64::from(games) / run.cpu }
    }
}
