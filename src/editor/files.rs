//! Whole texts in and out: other tools' formats, and pages.

use std::io::Cursor;

use serde::Deserialize;

use crate::engine::{Failure, Puzzle};
use crate::exchange::{Collection, Format, export};
use crate::format::{Lines, Sections, starts_section};
use crate::loader::{Loader, Reading};
use crate::view::page::{self, Design, Entry, Paper, Worksheets};
use crate::work::Context;

/// A longer file is work for the command line.
const MAX_PUZZLES: usize = 1000;

/// The `.pz` text for a file in any format. One that is such text already stays as it is, faults
/// and all, so that they can be mended.
pub fn import(bytes: Vec<u8>) -> Result<String, Failure> {
    let name = "<file>".into();
    let first = Sections::new(&name, Lines::new(&name, &bytes[..])).next();
    if first.is_some_and(|it| it.is_ok_and(|it| starts_section(it.whole().as_str()))) {
        let lines = Lines::new(&name, &bytes[..]).map(|line| Ok(line?.text + "\n"));
        return lines.collect();
    }
    let puzzles = all(Loader::new(&name, Box::new(Cursor::new(bytes)), Reading::default()))?;
    joined(&puzzles)
}

fn all(loader: Loader) -> Result<Vec<Puzzle>, Failure> {
    let puzzles = loader.take(MAX_PUZZLES + 1).map(|found| found.read());
    match puzzles.collect::<Result<Vec<_>, _>>()? {
        all if all.len() > MAX_PUZZLES => Err(Failure::no("there are over 1,000 puzzles here")),
        all => Ok(all),
    }
}

fn joined(puzzles: &[Puzzle]) -> Result<String, Failure> {
    let (mut collection, mut bytes) = (Collection::default(), Vec::new());
    for puzzle in puzzles {
        bytes.extend(collection.add(&export(puzzle, Format::Pz)?)?);
    }
    Ok(String::from_utf8_lossy(&bytes).trim_end().to_string() + "\n")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Printing {
    /// The boards alone, to place in another document.
    Svg,
    /// A sheet in PDF with the rules, and perhaps a page of answers.
    Sheet { letter: bool, answers: bool },
}

/// The file, and a warning for whatever did not print well.
pub fn print(
    text: &str,
    printing: Printing,
    context: &Context,
) -> Result<(Vec<u8>, Vec<String>), Failure> {
    let (format, design) = match printing {
        Printing::Svg => (page::Format::Svg, Design { bare: true, ..Design::default() }),
        Printing::Sheet { letter, .. } => {
            let paper = if letter { Paper::Letter } else { Paper::A4 };
            (page::Format::Pdf, Design { paper, ..Design::default() })
        }
    };
    let unwritten = |error: std::io::Error| Failure::no(error.to_string());
    let (puzzles, mut bytes) = (all(Loader::of_pz(text))?, Vec::new());
    let mut sheets = Worksheets::new(format, design, &mut bytes);
    for (done, puzzle) in (0..).zip(&puzzles) {
        context.progress("Printing", done, puzzles.len() as u64);
        if puzzle.board().is_template() {
            return Err(Failure::no("a template has no board to print"));
        }
        let mut entry = Entry::new(puzzle, context)?;
        if let Printing::Sheet { answers: true, .. } = printing {
            entry = entry.answered(puzzle.board().printed_answer(puzzle.played(), context)?);
        }
        sheets.add(entry).map_err(unwritten)?;
    }
    let warnings = sheets.finish().map_err(unwritten)?;
    Ok((bytes, warnings))
}
