//! From a line of text to its glyphs, and from those to their outlines.

use std::ops::Range;

use ttf_parser::{GlyphId, OutlineBuilder};

use super::{Font, TextStyle, Typeface};
use crate::view::page::drawing::{Path, Point, Segment, point};

/// Lengths are shares of the type's size.
pub struct Glyph {
    pub font: &'static Font,
    pub id: GlyphId,
    pub advance: f32,
    /// From where the advances alone would put it.
    pub offset: Point,
    /// The bytes of the text that it shows. Of several glyphs for the same letters, only one has them.
    pub letters: Range<usize>,
    /// Whether it stands in for letters that no font has.
    pub is_stand_in: bool,
}

impl Glyph {
    fn plain(font: &'static Font, id: GlyphId, letters: Range<usize>) -> Self {
        let advance = font.advance(id);
        Self { font, id, advance, offset: Point::default(), letters, is_stand_in: false }
    }

    pub(super) fn stand_in(letters: Range<usize>) -> Self {
        let font = Typeface::Sans.font();
        let id = font.glyph(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        Self { is_stand_in: true, ..Self::plain(font, id, letters) }
    }
}

/// Whether a letter looks the same beside any other, and runs from left to right.
fn stands_alone(letter: char) -> bool {
    matches!(letter, ..'\u{300}' | '\u{370}'..'\u{483}' | '\u{48a}'..'\u{590}' | '\u{1e00}'..'\u{2000}'
        | '\u{2010}'..'\u{2028}' | '\u{2030}'..'\u{2060}' | '\u{2100}'..'\u{2c00}' | '\u{fffd}')
}

impl TextStyle {
    /// From left to right.
    pub fn glyphs(self, words: &str) -> Vec<Glyph> {
        #[cfg(feature = "cli")]
        if self.is_shaped(words) {
            return super::shaping::shaped(self, words);
        }
        self.plain_glyphs(words).collect()
    }

    /// One for each character, which is right if the text need not be shaped.
    pub(super) fn plain_glyphs(self, words: &str) -> impl Iterator<Item = Glyph> {
        let font = self.typeface.font();
        let glyph = move |(at, letter): (usize, char)| {
            let letters = at..at + letter.len_utf8();
            match font.glyph(letter).filter(|_| stands_alone(letter)) {
                Some(id) => Glyph::plain(font, id, letters),
                None => Glyph::stand_in(letters),
            }
        };
        words.char_indices().map(glyph)
    }

    /// Shaping is slow, and nearly all that a puzzle holds can do without it.
    pub fn is_shaped(self, words: &str) -> bool {
        let font = self.typeface.font();
        let is_plain = |letter| stands_alone(letter) && font.glyph(letter).is_some();
        let wants_kerning = self.typeface == Typeface::SerifBold;
        wants_kerning
            || self.is_title && !super::added_fonts().is_empty()
            || !words.is_ascii() && !words.chars().all(is_plain)
    }

    /// The shapes of `glyphs`, from a `start` on their baseline.
    pub fn outlines(self, glyphs: &[Glyph], mut start: Point) -> Path {
        let mut path = Path::default();
        for glyph in glyphs {
            let (origin, scale) = (start + glyph.offset * self.size, glyph.font.share(self.size));
            let mut pen = Pen { path: &mut path, origin, scale, last: origin };
            glyph.font.face.outline_glyph(glyph.id, &mut pen);
            start.x += glyph.advance * self.size;
        }
        path
    }
}

/// Traces a glyph, whose `y` grows upwards, into a path.
struct Pen<'a> {
    path: &'a mut Path,
    origin: Point,
    scale: f32,
    last: Point,
}

impl Pen<'_> {
    fn go(&mut self, x: f32, y: f32) -> Point {
        self.last = self.origin + point(x, -y) * self.scale;
        self.last
    }
}

impl OutlineBuilder for Pen<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.go(x, y);
        self.path.0.push(Segment::Move(to));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.go(x, y);
        self.path.0.push(Segment::Line(to));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (from, control, to) = (self.last, self.go(x1, y1), self.go(x, y));
        let towards_control = |end: Point| end + (control - end) * (2.0 / 3.0);
        self.path.0.push(Segment::Curve([towards_control(from), towards_control(to), to]));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let points = [self.go(x1, y1), self.go(x2, y2), self.go(x, y)];
        self.path.0.push(Segment::Curve(points));
    }

    fn close(&mut self) {
        self.path.0.push(Segment::Close);
    }
}
