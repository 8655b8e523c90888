//! Grids in which a letter stands for a run of empty cells.

use std::fmt::Write;
use std::iter::repeat_n;

use super::id::{digits, number};
use crate::exchange::draft::Numbers;
use crate::format::{Diagnostic, Text};
use crate::grid::{Grid, Size};

/// The longest run that one letter can stand for, among numbers and among marks.
const LONGEST_GAP: usize = 26;
const LONGEST_SKIP: usize = 25;

/// `a` for 0
pub fn letter(offset: usize) -> char {
    char::from(b'a' + offset as u8)
}

fn filled(text: Text<'_>, size: Size, cells: Vec<Option<usize>>) -> Result<Numbers, Diagnostic> {
    match (cells.len(), size.area()) {
        (found, area) if found == area => Ok(Grid::new(size, cells)),
        (found, area) if found < area => {
            Err(text.diagnostic(format!("expected {area} cells, found {found}")))
        }
        (_, area) => Err(text.diagnostic(format!("expected {area} cells, found more"))),
    }
}

/// `b3_1a`: two empty cells, a 3, a 1 and one more empty cell.
pub fn read_numbers(text: Text<'_>, size: Size, highest: usize) -> Result<Numbers, Diagnostic> {
    let (mut cells, mut rest) = (Vec::new(), text);
    while let Some(symbol) = rest.characters().next().filter(|_| cells.len() <= size.area()) {
        let mut taken = symbol;
        match symbol.as_str().as_bytes()[0] {
            b'_' => {}
            gap @ b'a'..=b'z' => cells.extend(repeat_n(None, usize::from(gap - b'a') + 1)),
            b'0'..=b'9' => {
                taken = digits(rest).0;
                cells.push(Some(number(taken, 1..=highest)?));
            }
            _ => return Err(symbol.expected("a number, a small letter or `_`")),
        }
        rest = rest.slice(taken.as_str().len()..rest.as_str().len());
    }
    filled(text, size, cells)
}

pub fn write_numbers(numbers: &Numbers) -> String {
    let mut text = String::new();
    for run in numbers.values().chunk_by(|a, b| a.is_none() && b.is_none()) {
        if let [Some(number)] = run {
            let separator = if text.ends_with(|c: char| c.is_ascii_digit()) { "_" } else { "" };
            let _ = write!(text, "{separator}{number}");
        } else {
            text.extend(run.chunks(LONGEST_GAP).map(|gap| letter(gap.len() - 1)));
        }
    }
    text
}

/// Zeros and ones. A letter skips cells, `a` none and `y` 24, and marks the next: a small one with
/// 0 and a capital with 1. `z` only skips. The last letter may mark a cell just past the end.
pub fn read_marks(text: Text<'_>, size: Size) -> Result<Numbers, Diagnostic> {
    let mut cells = Vec::new();
    for symbol in text.characters().take(size.area() + 2) {
        match symbol.as_str().as_bytes()[0] {
            b'z' | b'Z' => cells.extend(repeat_n(None, LONGEST_SKIP)),
            mark if mark.is_ascii_alphabetic() => {
                cells.extend(repeat_n(None, usize::from(mark.to_ascii_lowercase() - b'a')));
                cells.push(Some(usize::from(mark.is_ascii_uppercase())));
            }
            _ => return Err(symbol.expected("a letter")),
        }
    }
    if cells.len() == size.area() + 1 {
        cells.pop_if(|past_the_end| past_the_end.is_some());
    }
    filled(text, size, cells)
}

/// With a last letter that marks the cell past the end.
pub fn write_marks(marks: &Numbers) -> String {
    let (mut text, mut skipped) = (String::new(), 0);
    for mark in marks.values().iter().chain(&[Some(0)]) {
        let Some(mark) = mark else {
            skipped += 1;
            continue;
        };
        let letters = repeat_n('z', skipped / LONGEST_SKIP).chain([letter(skipped % LONGEST_SKIP)]);
        text.extend(letters.map(|it| if *mark == 1 { it.to_ascii_uppercase() } else { it }));
        skipped = 0;
    }
    text
}
