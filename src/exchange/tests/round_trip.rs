//! What a format takes comes back the same, whether or not the format is named.

use clap::ValueEnum;

use super::drawing::*;
use super::{clean, load, load_one};
use crate::exchange::{Collection, Format, export};
use crate::format::Writer;
use crate::work::Random;

const CASES: u64 = 20;

type Draw = fn(&mut Random) -> Writer;

/// The puzzles that each format holds whole.
fn held_by(format: Format) -> Vec<Draw> {
    match format {
        Format::Pz | Format::Json => vec![
            slider,
            mines_game,
            mines_position,
            sudoku_variant,
            calcudoku,
            skyscrapers,
            futoshiki,
            binairo,
            nonogram,
        ],
        Format::Line => vec![slider, sudoku],
        Format::Mbf => vec![mines_layout],
        Format::Rawvf | Format::TathamMines => vec![mines_layout, mines_game],
        Format::Mine => vec![mines_position],
        Format::TathamFifteen => vec![slider],
        Format::TathamSolo => vec![sudoku, sudoku_variant],
        Format::TathamKeen => vec![calcudoku],
        Format::TathamTowers => vec![skyscrapers],
        Format::TathamUnequal => vec![futoshiki],
        Format::TathamUnruly => vec![binairo],
        Format::Non => vec![plain_nonogram],
        Format::TathamPattern => vec![nonogram],
        // These have tests of their own.
        _ => Vec::new(),
    }
}

fn drawn(format: Format) -> impl Iterator<Item = String> {
    let draws = held_by(format);
    let cases = if draws.is_empty() { 0 } else { CASES };
    let draw =
        move |case| draws[case as usize % draws.len()](&mut Random::new(format as u64, case));
    (0..cases).map(draw).map(Writer::finish)
}

#[test]
fn every_format_round_trips() {
    for &format in Format::value_variants() {
        for text in drawn(format) {
            let puzzle = load_one(&text, None);
            let exported =
                export(&puzzle, format).unwrap_or_else(|diagnostic| panic!("{diagnostic}\n{text}"));
            assert_eq!(exported.left_out, None, "{format}\n{text}");
            for from in [Some(format), None] {
                let back = load_one(&exported.bytes, from).file_text().unwrap();
                assert_eq!(back, puzzle.file_text().unwrap(), "{format}, named: {from:?}");
            }
        }
    }
}

#[test]
fn a_file_of_many_puzzles_round_trips_in_every_encoding() {
    for &format in Format::value_variants()
        .iter()
        .filter(|it| !it.holds_one_puzzle() && !held_by(**it).is_empty())
    {
        let texts: Vec<String> = drawn(format).take(4).map(clean).collect();
        let mut file = Collection::default();
        let add = |text| file.add(&export(&load_one(text, None), format).unwrap()).unwrap();
        let plain = String::from_utf8(texts.iter().flat_map(add).collect()).unwrap();
        let marked = format!("\u{feff}{}", plain.replace('\n', "\r\n"));
        let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [plain.trim_end().replace('\n', "\r").into_bytes(), marked.into_bytes(), utf16]
        {
            let back = load(bytes, None).into_iter().map(|it| it.unwrap().file_text().unwrap());
            assert_eq!(back.collect::<Vec<_>>(), texts, "{format}");
        }
    }
}

#[test]
fn a_puzzle_that_a_format_cannot_hold_is_refused_or_reported() {
    for text in drawn(Format::Json).take(9) {
        let puzzle = load_one(&text, None);
        // A link keeps the rules but not their spelling, and has tests of its own.
        for &format in Format::value_variants().iter().filter(|&&it| it != Format::Fpuzzles) {
            let Ok(exported) = export(&puzzle, format) else { continue };
            let is_same = clean(&exported.bytes) == clean(&text);
            assert_eq!(is_same, exported.left_out.is_none(), "{format}\n{text}");
        }
    }
}
