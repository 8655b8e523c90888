//! Loop, shading and room puzzles: solving published ones, and generating our own.

use std::collections::HashSet;
use std::fs;

use serde_json::Value;

use crate::batch::{Batch, Survey, seeds, tathams_mean};
use crate::hard::{PEER_PATIENCE, prove};
use crate::measure::{capped, engine, ours, python, scratch, theirs};
use crate::ppbench;
use crate::table::{Table, against, time};

#[rustfmt::skip]
const GENRES: [&str; 20] = [
    "slitherlink", "masyu", "yajilin", "country-road", "numberlink", "hashi",
    "nurikabe", "heyawake", "lits", "akari", "tapa", "norinori", "nurimisaki", "kurodoko", "hitori", "tents",
    "shikaku", "fillomino", "ripple-effect", "suguru",
];

/// cspuz_core's seconds for ppbench's 15 puzzles of a genre, with a process for each.
#[rustfmt::skip]
const CSPUZ: [(&str, f64); 15] = [
    ("slitherlink", 0.14), ("masyu", 0.11), ("yajilin", 0.11), ("country-road", 0.23),
    ("nurikabe", 13.9), ("heyawake", 0.14), ("lits", 1.5), ("akari", 0.10), ("tapa", 0.18),
    ("norinori", 0.08), ("nurimisaki", 0.10), ("kurodoko", 0.14), ("hitori", 0.07),
    ("shikaku", 11.0), ("sudoku", 0.20),
];

/// The genres that puzzlekit proves in seconds. Its others take far longer, or it lacks them.
#[rustfmt::skip]
const PUZZLEKIT: [&str; 10] = [
    "slitherlink", "masyu", "yajilin", "country-road", "akari",
    "norinori", "nurimisaki", "kurodoko", "shikaku", "sudoku",
];

/// Our request; Tatham's game and parameters, which give the width first; and how many puzzles
/// he needs to make for the start of his program not to count.
const MATCHES: [(&str, &str, &str, usize); 8] = [
    ("slitherlink 10x10 hard", "loopy", "10x10t0dh", 30),
    ("masyu 10x10 medium", "pearl", "10x10dt", 10),
    ("hashi 15x15 hard", "bridges", "15x15i30e10m2d2", 100),
    ("akari 10x10 hard", "lightup", "10x10b20s2d2", 20),
    ("fillomino 9x13", "filling", "13x9", 50),
    ("shikaku 15x15", "rect", "15x15", 200),
    ("tents 10x10 medium", "tents", "10x10dt", 1000),
    ("kurodoko 11x16", "range", "16x11", 70),
];

/// Requests that strain a generator. A file is one of `FILES`.
const STRAINS: [(&str, &str); 13] = [
    ("star-battle 10x10 easy with 2 stars", "two-stars.pz easy"),
    ("star-battle 14x14 with 3 stars", "three-stars.pz"),
    ("suguru 9x9", "suguru 9"),
    ("ripple-effect 10x10", "ripple-effect 10"),
    ("norinori 8x8", "norinori 8"),
    ("akari 10x10", "akari 10"),
    ("hidato 9x9", "hidato 9"),
    ("kakuro 20x20", "kakuro 20"),
    ("slitherlink 14x24", "slitherlink 14x24"),
    ("yin-yang 20x20", "yin-yang 20"),
    ("ripple-effect 17x17", "ripple-effect 17"),
    ("nonogram 50x50 extreme", "nonogram 50 extreme"),
    ("dots 6x6 whose edge clue has no `or nothing`", "dots.pz"),
];

const FILES: [(&str, &str); 3] = [
    ("two-stars.pz", "puzzle star-battle\nsize 10x10\nstars 2\n"),
    ("three-stars.pz", "puzzle star-battle\nsize 14x14\nstars 3\n"),
    (
        "dots.pz",
        r#"genre dots
        size 6x6
        values 1..width
        clue dot per edge: symbols ○ ●
        rules {
          for line in rows, columns: distinct(line)
          for a, b in edges if dot[a, b] is "○": abs(a - b) == 1
          for a, b in edges if dot[a, b] is "●": a == 2 * b or b == 2 * a
        }
        "#,
    ),
];

pub fn run(table: &mut Table) {
    solving(table);
    beside_puzzlekit(table);
    generating(table);
    beside_tatham(table);
    strains(table);
}

/// Published puzzles, each solved in a process of its own.
#[derive(Default)]
struct Solved {
    seconds: Vec<f64>,
    late: usize,
}

impl Solved {
    fn add(&mut self, address: &str) {
        let (seconds, answer) = prove(&ppbench::file(&[address]));
        assert!(
            answer["status"] == "unique" || answer["status"] == "timeout",
            "{address}: {answer}"
        );
        self.seconds.push(seconds);
        self.late += usize::from(answer["status"] == "timeout");
    }

    fn total(&self, peer: Option<f64>) -> String {
        let total = self.seconds.iter().sum();
        match (self.late, peer) {
            (0, Some(peer)) => against(total, peer),
            (0, None) => time(total),
            (late, _) => format!("over {} ({late} timed out)", time(total)),
        }
    }

    fn report(&self, table: &mut Table, what: &str, stated: Option<f64>) {
        let slowest = time(self.seconds.iter().copied().fold(0.0, f64::max));
        let peer = stated.map_or(String::new(), |it| format!("cspuz_core {}, stated", time(it)));
        let job = format!("ppbench's {} {what}, solved and proved", self.seconds.len());
        table.row(&job, format!("{}, slowest {slowest}", self.total(stated)), &peer);
    }
}

fn solving(table: &mut Table) {
    let (mut all, mut all_stated, mut genres) = (Solved::default(), Some(0.0), 0);
    for (genre, stated) in CSPUZ {
        if !table.wants(&format!("solve {genre}")) {
            continue;
        }
        let addresses = ppbench::addresses(genre);
        if addresses.is_empty() {
            return table.row("published puzzles", "", "ppbench is not installed");
        }
        let (mut solved, count) = (Solved::default(), capped(addresses.len()));
        addresses[..count].iter().for_each(|address| solved.add(address));
        let stated = (count == addresses.len()).then_some(stated);
        solved.report(table, genre, stated);
        all.seconds.extend(solved.seconds);
        all.late += solved.late;
        all_stated = all_stated.zip(stated).map(|(sum, stated)| sum + stated);
        genres += 1;
    }
    if genres > 1 {
        all.report(table, "puzzles in all", all_stated);
    }
}

/// Only the puzzles that the peer finds unique, as we do, count for either side.
fn beside_puzzlekit(table: &mut Table) {
    for genre in PUZZLEKIT {
        if !table.wants(&format!("puzzlekit {genre}")) || ppbench::addresses(genre).is_empty() {
            continue;
        }
        let mut addresses = ppbench::addresses(genre);
        addresses.truncate(capped(addresses.len()));
        let puzzles =
            ours(engine("convert --json").arg(ppbench::file(&addresses))).save("pencil.json");
        let mut driver = python("puzzlekit_pencil.py");
        let Some(run) = theirs(driver.arg(puzzles).arg(PEER_PATIENCE.to_string())) else {
            table.row(genre, "", "puzzlekit did not run");
            continue;
        };
        let (mut solved, mut peer) = (Solved::default(), 0.0);
        for (address, seconds) in addresses.iter().zip(run.objects()) {
            if let Some(seconds) = seconds.as_f64() {
                solved.add(address);
                peer += seconds;
            }
        }
        let job = format!("the {} {genre} of ppbench that puzzlekit proves", solved.seconds.len());
        table.row(&job, solved.total(Some(peer)), &format!("CP-SAT {}", time(peer)));
    }
}

fn generating(table: &mut Table) {
    let (mut survey, mut densities) = (Survey::default(), Vec::new());
    for genre in GENRES {
        let is_counted =
            table.wants(&format!("clues {genre}")) && !ppbench::addresses(genre).is_empty();
        let batches = survey.add(table, &format!("{genre} 10x10"), is_counted);
        if is_counted {
            let puzzles = Vec::from_iter(batches.iter().flat_map(|it| it.objects("convert")));
            densities.push((genre, density(&puzzles)));
        }
    }
    survey.report(table);
    for (genre, own) in densities {
        let file = ppbench::file(&ppbench::addresses(genre));
        let peer = density(&ours(engine("convert --json").arg(file)).objects());
        table.row(&format!("{genre}, for each 100 cells"), own, &format!("ppbench {peer}"));
    }
}

/// The clues and the rooms that puzzles have for each 100 cells.
fn density(puzzles: &[Value]) -> String {
    let (mut cells, mut clues, mut rooms) = (0, 0, 0);
    for (name, field) in puzzles.iter().filter_map(Value::as_object).flatten() {
        let rows = field.as_array().into_iter().flatten();
        let entries = rows.filter_map(Value::as_array).flatten().filter(|it| !it.is_null());
        match (name.as_str(), field) {
            ("size", Value::String(size)) => {
                cells += size.split('x').flat_map(str::parse::<usize>).product::<usize>();
            }
            ("rooms", _) => rooms += entries.collect::<HashSet<_>>().len(),
            (_, Value::Object(by_room)) => clues += by_room.len(),
            _ => clues += entries.count(),
        }
    }
    let counts = [(clues, "clues"), (rooms, "rooms")].into_iter().filter(|it| it.0 > 0);
    let share = |(count, name)| format!("{:.1} {name}", 100.0 * count as f64 / cells as f64);
    if cells == 0 { "none made".to_string() } else { Vec::from_iter(counts.map(share)).join(", ") }
}

fn beside_tatham(table: &mut Table) {
    for (request, game, parameters, count) in MATCHES {
        if !table.wants(&format!("tatham {request}")) {
            continue;
        }
        let batch = Batch::if_possible(request, seeds());
        let peer = tathams_mean(game, parameters, capped(count));
        let own = peer.map_or(time(batch.mean()), |peer| against(batch.mean(), peer));
        let peer = peer.map_or("did not run".to_string(), time);
        let job = format!("generate {request}, mean of {}", seeds());
        table.row(&job, batch.describe(own), &format!("Tatham's {game} {parameters} {peer}"));
    }
}

fn strains(table: &mut Table) {
    for (name, text) in FILES {
        fs::write(scratch(name), text).expect("room");
    }
    for (title, request) in STRAINS {
        if table.wants(&format!("strains {title}")) {
            let batch = Batch::generate(request, seeds().div_ceil(10));
            let figures = format!("{}, {:.0} MB", time(batch.mean()), batch.megabytes);
            let job = format!("generate {title}, mean of {}", seeds().div_ceil(10));
            table.alone(&job, batch.describe(figures));
        }
    }
}
