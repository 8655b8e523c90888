//! Runs the engine beside the peers that are installed, and prints a Markdown table for each area.
//!
//! `cargo bench --bench peers` runs every area; `cargo bench --bench peers -- slider` runs one,
//! and `-- pencil:solve,generate+masyu` runs the rows that have those words.

mod batch;
mod measure;
mod ppbench;
#[path = "../../tests/pty/mod.rs"]
mod pty;
mod table;

mod basics;
mod book;
mod exchange;
mod genres;
mod grades;
mod hard;
mod mines;
mod moves;
mod numbers;
mod pencil;
mod print;
mod scale;
mod screen;
mod slider;

use std::process::Command;

use table::Table;

/// The binary's own, so that what is timed in this process costs the same.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

type Area = (&'static str, fn(&mut Table));

const AREAS: &[Area] = &[
    ("basics", basics::run),
    ("slider", slider::run),
    ("moves", moves::run),
    ("mines", mines::run),
    ("numbers", numbers::run),
    ("genres", genres::run),
    ("hard", hard::run),
    ("pencil", pencil::run),
    ("grades", grades::run),
    ("screen", screen::run),
    ("print", print::run),
    ("book", book::run),
    ("exchange", exchange::run),
    ("scale", scale::run),
];

fn main() {
    let arguments = Vec::from_iter(std::env::args().skip(1).filter(|it| !it.starts_with('-')));
    let wanted = Vec::from_iter(arguments.iter().map(|it| it.split_once(':').unwrap_or((it, ""))));
    if let Some((unknown, _)) = wanted.iter().find(|it| AREAS.iter().all(|area| area.0 != it.0)) {
        let names: Vec<&str> = AREAS.iter().map(|&(name, _)| name).collect();
        eprintln!("no area `{unknown}`; there are: {}", names.join(", "));
        std::process::exit(2);
    }
    let mut has_failed = false;
    for &(name, run) in AREAS {
        let choices = Vec::from_iter(wanted.iter().filter(|it| it.0 == name).map(|it| it.1));
        if choices.is_empty() && !wanted.is_empty() {
            continue;
        }
        let choices = choices.join(",");
        if wanted.len() == 1 {
            let mut table = Table::titled(name, &choices);
            run(&mut table);
            if let Some(labels) = table.labels_if_none_matched() {
                eprintln!("no row of `{name}` has `{choices}`; there are: {labels}");
                std::process::exit(2);
            }
        } else {
            // A child's peak memory starts at its parent's, so each area gets a fresh process.
            let mut alone = Command::new(std::env::current_exe().expect("this program"));
            has_failed |=
                !alone.arg(format!("{name}:{choices}")).status().expect("a process").success();
        }
    }
    std::process::exit(has_failed.into());
}
