//! What is done with each input, and what must hold.

use std::io::Cursor;
use std::time::Duration;

use clap::ValueEnum;

use super::corpus::Sample;
use super::mutation::mutated;
use crate::engine::{Controls, Notation, Puzzle, Request, SeededGenerator, SolveOptions};
use crate::exchange::{Format, export};
use crate::loader::book::{BookPlan, Gatherer, Making};
use crate::loader::{Loader, Reading};
use crate::session::{Dialogue, Options};
use crate::view::page::{self, Book, Entry};
use crate::view::text::{Look, draw, report};
use crate::work::{Context, Random};

/// Enough for a solver to get going on a strange puzzle.
const MOMENT: Duration = Duration::from_millis(5);

const COMMANDS: [&str; 11] =
    ["undo", "redo", "restart", "check", "help", "candidates", "1", "2", "3", "4", "R2U"];

/// Reads an input, uses what it holds, and says whether that was any valid puzzle.
pub fn read(input: &Sample, random: &mut Random) -> bool {
    let notation = if random.chance(1, 8) { Notation::Tiles } else { Notation::Gap };
    let reading = Reading { from: input.from, notation, ..Reading::default() };
    let mut is_accepted = false;
    for found in Loader::new("input", Box::new(Cursor::new(input.bytes.clone())), reading).take(4) {
        if let Some(plan) = found.book() {
            is_accepted = true;
            bind(plan, random);
        }
        match found.read() {
            Ok(puzzle) => {
                is_accepted = true;
                use_somehow(&puzzle, notation, random);
            }
            Err(diagnostic) => {
                let message = diagnostic.to_string();
                assert!(message.len() < 4000 && !message.contains('\x1b'), "{message}");
            }
        }
    }
    is_accepted
}

/// Lays out a book's own words on its own page, and now and then starts on its puzzles.
fn bind(plan: &BookPlan, random: &mut Random) {
    if random.chance(1, 32) {
        let book = Book::new(plan.design.clone(), Vec::new()).unwrap();
        book.print(page::Format::Svg.writer(&mut std::io::sink(), false), drop).unwrap();
    }
    // A mutated path might name anything on this machine.
    let names_no_file = plan.sections.iter().all(|section| section.files().next().is_none());
    if names_no_file && random.chance(1, 32) {
        let making = Making::new(Context::default().within(MOMENT), MOMENT, Reading::default());
        let section = random.pick(&plan.sections).unwrap();
        let gathered =
            Gatherer::new(plan, making).and_then(|mut it| it.section(section, &Entry::new));
        assert!(gathered.iter().flatten().all(|group| !group.puzzles.is_empty()));
    }
}

fn use_somehow(puzzle: &Puzzle, notation: Notation, random: &mut Random) {
    let context = Context::default().within(MOMENT);
    let look = Look { colour: false, unicode: random.chance(1, 2) };
    match random.below(64) {
        0 => {
            let options = SolveOptions { explain: true, grade: true, ..SolveOptions::default() };
            if let Ok(answer) = puzzle.solve(&options, &context) {
                answer.fields();
                assert!(!report(&answer.report(), look).contains('\x1b'));
            }
        }
        1 => drop(puzzle.check(&context)),
        2 => drop(
            SeededGenerator::new(puzzle, &Request::default(), 1)
                .and_then(|it| it.generate(0, &context)),
        ),
        3..12 => assert!(puzzle.scene().is_none_or(|scene| !draw(&scene, look).contains('\x1b'))),
        12..24 => drop(export(puzzle, *random.pick(Format::value_variants()).unwrap())),
        24..40 => reads_back_equal(puzzle),
        _ => play(puzzle, notation, random, &context),
    }
}

fn reads_back_equal(puzzle: &Puzzle) {
    let text = puzzle.file_text().unwrap();
    let loader = Loader::new("written", Box::new(Cursor::new(text.clone())), Reading::default());
    let again = loader.main_puzzle().unwrap_or_else(|diagnostic| panic!("{diagnostic}\n{text}"));
    assert_eq!(again.file_text().unwrap(), text);
    assert_eq!((again.scene(), &again.about), (puzzle.scene(), &puzzle.about));
}

fn play(puzzle: &Puzzle, notation: Notation, random: &mut Random, context: &Context) {
    let (request, seed) = (Request::default(), Some(1));
    let options = Options { request, seed, fresh_seed: 0, index: None, notation, timeout: MOMENT };
    let Ok(mut dialogue) = Dialogue::new(puzzle.clone(), options, context) else { return };
    for _ in 0..8 {
        let line = typed(&dialogue, random);
        let line = match random.below(3) {
            0 => String::from_utf8_lossy(&mutated(line.as_bytes(), b"B2=7", random)).into_owned(),
            _ => line,
        };
        let before = dialogue.game().puzzle().played().to_vec();
        if dialogue.enter(&line, context).is_err() && line != "solve" {
            assert_eq!(dialogue.game().puzzle().played(), before, "`{line}` was refused");
        }
    }
    if random.chance(1, 4) {
        reads_back_equal(dialogue.game().puzzle());
    }
}

fn typed(dialogue: &Dialogue, random: &mut Random) -> String {
    let size = dialogue.game().puzzle().board().size();
    let cell = size.cell(random.below(size.area()));
    match (random.below(400), dialogue.game().controls()) {
        (0, _) => random.pick(&["hint", "solve", "new"]).unwrap().to_string(),
        (..80, _) => random.pick(&COMMANDS).unwrap().to_string(),
        (..120, _) => cell.to_string(),
        (_, Controls::Shift { presses: true }) => cell.to_string(),
        (_, Controls::Shift { .. }) => {
            let open = dialogue.game().position().destinations(cell);
            format!("{cell}-{}", random.pick(&open).unwrap_or(&cell))
        }
        (_, Controls::Slide | Controls::Steer) => {
            random.pick(&["u", "d", "l", "r"]).unwrap().to_string()
        }
        (_, Controls::Sweep) => format!("{}{cell}", random.pick(&["", "f:", "c:"]).unwrap()),
        (_, Controls::Write(_)) => {
            format!("{}{cell}={}", random.pick(&["", "", "p:", "c:"]).unwrap(), random.below(11))
        }
    }
}
