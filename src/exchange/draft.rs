//! The `.pz` text that the readers of other formats write.

use std::fmt::{self, Display};

use crate::format::{Diagnostic, Text, Writer};
use crate::grid::{Cell, Grid, Size, row_name};

/// One puzzle, as `.pz` text.
#[derive(Debug)]
pub struct Translation {
    /// The `genre` sections that must come first.
    pub genres: Option<String>,
    pub puzzle: String,
    /// Says what could not be read, if the puzzle stands without it.
    pub warning: Option<&'static str>,
}

impl From<Writer> for Translation {
    fn from(writer: Writer) -> Self {
        Self { genres: None, puzzle: writer.finish(), warning: None }
    }
}

/// Each cell's number, if it has one.
pub type Numbers = Grid<Option<usize>>;

/// A number, or `_` for none.
pub struct Entry(pub Option<usize>);

impl Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(number) => number.fmt(f),
            None => f.write_str("_"),
        }
    }
}

/// A puzzle of this kind with a `board` of numbers.
pub fn board(kind: &str, numbers: &Numbers) -> Writer {
    let mut out = Writer::puzzle(kind);
    out.grid("board", numbers, |&number| Entry(number));
    out
}

pub fn mines_game(layout: &Grid<bool>, start: Option<Cell>) -> Writer {
    let mut out = Writer::puzzle("mines");
    if let Some(start) = start {
        out.setting("start", start);
    }
    out.grid("layout", layout, |&is_mine| if is_mine { '*' } else { '.' });
    out
}

/// `a` for region 0, then on to `z`, `aa`, `ab`.
pub fn region_label(region: usize) -> String {
    row_name(region).to_ascii_lowercase()
}

/// The size that a file states, width first, checked before anything of that size is made.
pub fn stated_size(width: Text<'_>, height: Text<'_>, longest: usize) -> Result<Size, Diagnostic> {
    let side = |text: Text<'_>| match text.number()? {
        side if (1..=longest).contains(&side) => Ok(side),
        _ => Err(text.diagnostic(format!("a side must be from 1 to {longest}, not {text}"))),
    };
    let columns = side(width)?;
    Ok(Size::new(side(height)?, columns))
}

/// The parts of `text` between separators, empty ones included.
pub fn split<'a>(text: Text<'a>, separator: char) -> impl Iterator<Item = Text<'a>> + Clone {
    text.as_str().split(separator).map(move |part| text.part(part))
}

/// What stands before the first separator, and what follows it if there is one.
pub fn cut(text: Text<'_>, separator: char) -> (Text<'_>, Option<Text<'_>>) {
    match text.as_str().split_once(separator) {
        Some((before, after)) => (text.part(before), Some(text.part(after))),
        None => (text, None),
    }
}

pub fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}
