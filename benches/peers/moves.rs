//! Move puzzles: published collections against their known lengths, and generating.
//!
//! `ENGINE_BENCH_DATA` names a folder with `moves/`. XSokoban comes from Debian's
//! `cavepacker-data`; it gets `ENGINE_BENCH_XSOKOBAN` seconds a level, and is skipped without that.

use std::fs;

use serde_json::Value;

use crate::measure::{Measured, capped, engine, measure, ours, published, scratch};
use crate::table::{Table, rounded, time};

const CAVEPACKER: &str = "/usr/share/games/cavepacker/maps";
const ENGLISH: &str = "##ooo##\n##ooo##\nooooooo\nooo_ooo\nooooooo\n##ooo##\n##ooo##";

pub fn run(table: &mut Table) {
    table.group("rush-hour", rush_hour);
    table.group("klotski", klotski);
    table.group("microban", microban);
    table.group("xsokoban", xsokoban);
    table.group("classics", classics);
    table.group("generating", generating);
}

fn solve(file: &str, text: &str, flags: &str) -> Measured {
    fs::write(scratch(file), text).expect("a scratch file");
    measure(&mut engine(&format!("solve {file} --json {flags}"))).expect("the engine")
}

fn data(table: &mut Table, name: &str) -> Option<String> {
    let text = published(&format!("moves/{name}")).and_then(|path| fs::read_to_string(path).ok());
    if text.is_none() {
        table.row(name, "", "the file is not in ENGINE_BENCH_DATA");
    }
    text
}

fn column(text: &str, index: usize) -> Vec<&str> {
    text.lines().filter_map(|line| line.split_whitespace().nth(index)).collect()
}

/// How many answers are proved and agree with the published length, or with `-` for none.
fn agreeing(answers: &[Value], lengths: &[&str]) -> usize {
    let agrees = |(answer, length): &(&Value, &&str)| match length.parse::<u64>() {
        Ok(length) => answer["optimal"] == true && answer["length"] == length,
        Err(_) => answer["status"] == "unsolvable",
    };
    answers.iter().zip(lengths).filter(agrees).count()
}

fn all_shortest(table: &mut Table, name: &str, run: &Measured, lengths: &[&str]) {
    let (right, all) = (agreeing(&run.objects(), lengths), lengths.len());
    table.alone(&format!("{name}, proved shortest"), format!("{right} of {all}"));
}

fn rush_hour(table: &mut Table) {
    let Some(text) = data(table, "rush-hour.txt") else { return };
    let (run, lengths) = (solve("rush-hour.txt", &text, ""), column(&text, 0));
    all_shortest(table, "Rush Hour", &run, &lengths);
    let mean = run.cpu / lengths.len() as f64;
    table.alone("Rush Hour, mean", time(mean));
}

fn klotski(table: &mut Table) {
    let Some(text) = data(table, "klotski.txt") else { return };
    let puzzle =
        |board: &&str| format!("puzzle klotski\nboard {{\n{}\n}}\n", board.replace('/', "\n"));
    let puzzles: String = column(&text, 4).iter().map(puzzle).collect();
    let run = solve("klotski.pz", &puzzles, "");
    all_shortest(table, "Klotski", &run, &column(&text, 0));
    all_shortest(
        table,
        "Klotski in steps",
        &solve("klotski.pz", &puzzles, "--steps"),
        &column(&text, 2),
    );
    table.beside("Klotski, all", run.cpu, "npm's klotski (stated)", Some(14.0));
}

fn microban(table: &mut Table) {
    let (Some(levels), Some(pushes)) =
        (data(table, "microban.xsb"), data(table, "microban-pushes.txt"))
    else {
        return;
    };
    let run = solve("microban.xsb", &levels, "--timeout 5");
    let proved = agreeing(&run.objects(), &column(&pushes, 1));
    table.alone("Microban, proved shortest in 5 s a level", format!("{proved} of 155"));
    table.beside("Microban, all", run.cpu, "soukoban 0.1.5 (stated)", Some(24.5));
}

fn xsokoban(table: &mut Table) {
    let level = |number| {
        fs::read_to_string(format!("{CAVEPACKER}/xsokoban{number:04}.sok"))
            .ok()
            .map(|it| it + "\n\n")
    };
    let levels: Option<String> = (1..=90).map(level).collect();
    let (Some(levels), Ok(seconds)) = (levels, std::env::var("ENGINE_BENCH_XSOKOBAN")) else {
        return table.row("XSokoban", "", "needs cavepacker-data and ENGINE_BENCH_XSOKOBAN");
    };
    let run = solve("xsokoban.sok", &levels, &format!("--method fast --timeout {seconds}"));
    let solved = run.objects().iter().filter(|it| it["status"] == "solved").count();
    table.alone(
        &format!("XSokoban, any solution in {seconds} s a level"),
        format!("{solved} of 90"),
    );
}

fn classics(table: &mut Table) {
    let centre = ENGLISH.replace('_', "x").replace('o', "_").replace('x', "o");
    let pegs = format!("puzzle peg-solitaire\nboard {{\n{ENGLISH}\n}}\ngoal {{\n{centre}\n}}\n");
    let lights = format!("puzzle lights-out\nboard {{\n{}}}\n", "*****\n".repeat(5));
    for (job, text, length) in
        [("English peg solitaire", pegs, "31"), ("5x5 Lights Out, all lit", lights, "15")]
    {
        let run = solve("classic.pz", &text, "");
        assert_eq!(agreeing(&run.objects(), &[length]), 1, "{job}");
        table.alone(job, time(run.cpu));
    }
}

fn generating(table: &mut Table) {
    let count = capped(20);
    for (job, request) in [
        ("a Rush Hour of 25 moves or more", "rush-hour extreme"),
        ("an 8x8 Sokoban of 15 pushes or more", "sokoban hard"),
    ] {
        let run = ours(&mut engine(&format!("generate {request} --count {count} --seed 1")));
        let mean = run.cpu / count as f64;
        let figures = format!("{}, {} MB", time(mean), rounded(run.megabytes));
        table.alone(&format!("generating {job}"), figures);
    }
}
