//! The ways to play a board, and how moves are typed in each.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Move, Notation};
use crate::format::{Block, Diagnostic, MAX_SECTION_BYTES, Text};
use crate::grid::{Cell, Direction};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Controls {
    /// Tiles slide into the empty square.
    Slide,
    /// Cells are opened, flagged and chorded.
    Sweep,
    /// Values are written, erased and pencilled.
    Write(Symbols),
    /// One piece goes where the arrows say.
    Steer,
    /// Pieces are taken from cell to cell, and perhaps cells are pressed.
    Shift { presses: bool },
}

/// The values that a cell may hold, and how they look.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbols {
    pub values: RangeInclusive<i32>,
    /// One for each value from the lowest up, or none to show numbers. None may be another value's
    /// number.
    pub names: Arc<[String]>,
}

impl Symbols {
    pub fn numbers(values: RangeInclusive<i32>) -> Self {
        Self { values, names: Arc::default() }
    }

    pub fn show(&self, value: i32) -> Cow<'_, str> {
        let place = usize::try_from(i64::from(value) - i64::from(*self.values.start())).ok();
        match place.and_then(|place| self.names.get(place)) {
            Some(name) => name.as_str().into(),
            None => value.to_string().into(),
        }
    }

    /// The value with this symbol or number. It may lie outside `values`.
    pub fn read(&self, word: &str) -> Option<i32> {
        let named = |same: fn(&str, &str) -> bool| {
            self.values.clone().zip(&*self.names).find(|(_, name)| same(name, word))
        };
        let symbol = named(str::eq).or_else(|| named(str::eq_ignore_ascii_case));
        symbol.map(|(value, _)| value).or_else(|| word.replace(['−', '–'], "-").parse().ok())
    }
}

impl Controls {
    pub fn has(&self, step: Move) -> bool {
        match step {
            Move::Slide(_) => self.takes_directions(),
            Move::Shift(..) => matches!(self, Self::Shift { .. }),
            Move::Press(_) => *self == Self::Shift { presses: true },
            Move::Open(_) | Move::Flag(_) | Move::Chord(_) => *self == Self::Sweep,
            Move::Write(..)
            | Move::Erase(_)
            | Move::Pencil(..)
            | Move::Corner(..)
            | Move::Candidates
            | Move::Draw(..)
            | Move::Clear(_) => matches!(self, Self::Write(_)),
        }
    }

    fn takes_directions(&self) -> bool {
        matches!(self, Self::Slide | Self::Steer)
    }

    /// One typed move, or what was expected.
    pub fn read_move(&self, typed: &str) -> Result<Move, String> {
        let (prefix, rest) = match typed.split_once(':') {
            Some((prefix, rest)) => (prefix.trim().to_ascii_lowercase(), rest),
            None => (String::new(), typed),
        };
        let read = match (self, prefix.as_str()) {
            (Self::Slide, _) => match Notation::Gap.runs(typed).as_deref() {
                Some(&[(direction, _)]) => Some(Move::Slide(direction)),
                _ => None,
            },
            (Self::Steer, _) => match steps(typed).as_deref() {
                Some(&[(direction, 1)]) => Some(Move::Slide(direction)),
                _ => None,
            },
            (Self::Shift { presses }, "") => match rest.split_once(['-', '–']) {
                Some((from, to)) => {
                    cell(from).zip(cell(to)).map(|(from, to)| Move::Shift(from, to))
                }
                None => cell(rest).filter(|_| *presses).map(Move::Press),
            },
            (Self::Sweep, "") => cell(rest).map(Move::Open),
            (Self::Sweep, "f") => cell(rest).map(Move::Flag),
            (Self::Sweep, "c") => cell(rest).map(Move::Chord),
            (Self::Write(_), "") if rest.eq_ignore_ascii_case("candidates") => {
                Some(Move::Candidates)
            }
            (Self::Write(symbols), "") => {
                line(rest).or_else(|| entry(rest, symbols, Move::Write)).or_else(|| erasure(rest))
            }
            (Self::Write(symbols), "p") => entry(rest, symbols, Move::Pencil),
            (Self::Write(symbols), "c") => entry(rest, symbols, Move::Corner),
            _ => None,
        };
        read.ok_or_else(|| self.how_to_mend(typed).to_string())
    }

    /// What follows the `=` of an edge: a number of lines, `x` for 0, or `_` for none decided.
    pub fn read_lines(typed: &str) -> Option<Option<u8>> {
        match typed.trim() {
            "_" | "." | "?" => Some(None),
            "x" | "X" | "×" => Some(Some(0)),
            lines => lines.parse().ok().map(Some),
        }
    }

    /// The moves of a `moves` or `solution` block, each with its place.
    pub fn read_moves<'a>(
        &self,
        block: Block<'a>,
        notation: Notation,
        mut take: impl FnMut(Move, Text<'a>) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let mut slides = 0;
        for word in block.words() {
            let unreadable = || word.expected("a move").help(self.how_to_mend(word.as_str()));
            if !self.takes_directions() {
                take(self.read_move(word.as_str()).map_err(|_| unreadable())?, word)?;
                continue;
            }
            let runs = self.runs(word.as_str(), notation).ok_or_else(|| {
                let for_tiles = Notation::Tiles.runs(word.as_str()).is_some();
                let help = "upper case is the tiles' direction: give `--notation tiles` to read it";
                if for_tiles && *self == Self::Slide {
                    unreadable().help(help)
                } else {
                    unreadable()
                }
            })?;
            let one_a_letter = runs.len() == word.as_str().len();
            for (at, (direction, count)) in runs.into_iter().enumerate() {
                slides += usize::from(count);
                if slides > MAX_SECTION_BYTES {
                    return Err(word.diagnostic(format!(
                        "these are more moves than fit in {} MiB",
                        MAX_SECTION_BYTES >> 20
                    )));
                }
                let place = if one_a_letter { word.slice(at..at + 1) } else { word };
                (0..count).try_for_each(|_| take(Move::Slide(direction), place))?;
            }
        }
        Ok(())
    }

    /// The runs of equal directions in a word, if it has nothing else.
    pub fn runs(&self, word: &str, notation: Notation) -> Option<Vec<(Direction, u8)>> {
        match self {
            Self::Steer => steps(word),
            _ => Notation::Gap.runs(word).or_else(|| notation.runs(word)),
        }
    }

    /// What stands between two moves in a block.
    pub fn move_separator(&self) -> &'static str {
        if self.takes_directions() { "" } else { " " }
    }

    /// Advice on a word that is no move.
    fn how_to_mend(&self, word: &str) -> &'static str {
        let names_edge = word.split('=').next().is_some_and(|name| name.contains(['-', '.']));
        if names_edge && matches!(self, Self::Write(_)) {
            return "A1-A2 draws a line between neighbours, and B2.top one along a side; \
                    =2 doubles it, =x crosses it out and =_ rubs it out";
        }
        self.how_to_move()
    }

    pub fn how_to_move(&self) -> &'static str {
        match self {
            Self::Slide => "u, d, l and r move the empty square up, down, left and right",
            Self::Steer => "u, d, l and r move up, down, left and right; 3r is rrr",
            Self::Shift { presses: false } => "B2-B4 takes what stands on B2 to B4",
            Self::Shift { presses: true } => "B4 presses a cell",
            Self::Sweep => "B4 opens a cell, f:B4 flags it, c:B4 opens the rest around its number",
            Self::Write(_) => "B2=7 writes a value, B2=_ erases it, p:B2=7 toggles a pencil mark",
        }
    }
}

/// Sokoban's LURD, in which upper case marks a push and a count may come before a letter.
fn steps(word: &str) -> Option<Vec<(Direction, u8)>> {
    let run = |run: &str| {
        let (count, letter) = run.split_at_checked(run.len() - 1)?;
        let count = if count.is_empty() { 1 } else { count.parse().ok().filter(|&n| n > 0)? };
        Some((Direction::from_letter(letter.chars().next()?.to_ascii_lowercase())?, count))
    };
    word.split_inclusive(|c: char| !c.is_ascii_digit()).map(run).collect()
}

fn cell(name: &str) -> Option<Cell> {
    name.trim().parse().ok()
}

fn line(typed: &str) -> Option<Move> {
    let (name, lines) = typed.split_once('=').unwrap_or((typed, "1"));
    let edge = name.parse().ok()?;
    Some(Controls::read_lines(lines)?.map_or(Move::Clear(edge), |lines| Move::Draw(edge, lines)))
}

fn entry(typed: &str, symbols: &Symbols, write: fn(Cell, i32) -> Move) -> Option<Move> {
    let (name, value) = typed.split_once('=')?;
    Some(write(cell(name)?, symbols.read(value.trim())?))
}

fn erasure(typed: &str) -> Option<Move> {
    let (name, value) = typed.split_once('=')?;
    cell(name).filter(|_| matches!(value.trim(), "_" | "." | "?")).map(Move::Erase)
}
