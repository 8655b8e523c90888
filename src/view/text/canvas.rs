//! A rectangle of characters, each with its role.

use unicode_width::UnicodeWidthChar;

use super::axis::VisibleAxis;
use super::{Ink, Role};
use crate::grid::Size;

/// A size in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub width: usize,
    pub height: usize,
}

/// A rectangle on a canvas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

/// One column of one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    /// Never a control character. None is the second half of a wide character.
    pub symbol: Option<char>,
    pub role: Role,
}

const BLANK: Glyph = Glyph { symbol: Some(' '), role: Role::Blank };

pub struct Canvas {
    extent: Extent,
    glyphs: Vec<Glyph>,
    pub(super) board: Size,
    pub(super) across: VisibleAxis,
    pub(super) down: VisibleAxis,
}

impl Canvas {
    pub(super) fn new(extent: Extent, board: Size, across: VisibleAxis, down: VisibleAxis) -> Self {
        Self { extent, glyphs: vec![BLANK; extent.width * extent.height], board, across, down }
    }

    pub fn extent(&self) -> Extent {
        self.extent
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Glyph]> {
        self.glyphs.chunks(self.extent.width.max(1))
    }

    pub(super) fn fill(&mut self, area: Area, symbol: char, role: Role) {
        for y in area.y..area.y + area.height {
            (area.x..area.x + area.width).for_each(|x| self.set(x, y, symbol, role));
        }
    }

    pub(super) fn set(&mut self, x: usize, y: usize, symbol: char, role: Role) {
        self.place(x, y, Glyph { symbol: Some(symbol), role });
    }

    /// Writes `text` from `x` on, leaving out whatever takes no room or is a control character.
    pub(super) fn write(&mut self, mut x: usize, y: usize, text: &str, role: Role) {
        for symbol in text.chars() {
            let width = symbol.width().unwrap_or(0);
            for part in 0..width {
                self.place(x + part, y, Glyph { symbol: (part == 0).then_some(symbol), role });
            }
            x += width;
        }
    }

    fn place(&mut self, x: usize, y: usize, glyph: Glyph) {
        if x < self.extent.width && y < self.extent.height {
            self.glyphs[y * self.extent.width + x] = glyph;
        }
    }

    pub(super) fn to_text(&self, colour: bool) -> String {
        let mut text = String::with_capacity(self.glyphs.len() + self.extent.height);
        for row in self.rows() {
            let used = row.iter().rposition(|glyph| glyph.symbol != BLANK.symbol);
            let mut ink = Ink::default();
            for glyph in &row[..used.map_or(0, |last| last + 1)] {
                // A space looks the same in any ink that is not reversed.
                let shows_ink = colour && (glyph.symbol != BLANK.symbol || ink.reversed);
                if shows_ink && glyph.role.ink() != ink {
                    ink = glyph.role.ink();
                    ink.select(&mut text);
                }
                if let Some(symbol) = glyph.symbol {
                    text.push(symbol);
                }
            }
            if ink != Ink::default() {
                Ink::default().select(&mut text);
            }
            text.push('\n');
        }
        text
    }
}
