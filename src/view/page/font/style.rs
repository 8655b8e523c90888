//! How a text is set, and its measuring and breaking.

use super::{Glyph, Typeface};
use crate::view::page::drawing::Grey;

/// More bytes than any line holds. No more are measured at once.
const LONGEST_LINE: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    pub size: f32,
    pub typeface: Typeface,
    pub grey: Grey,
    /// A title is set in the user's font, if there is one.
    pub is_title: bool,
}

impl TextStyle {
    pub const fn new(typeface: Typeface, size: f32) -> Self {
        Self { size, typeface, grey: Grey::BLACK, is_title: false }
    }

    pub const fn regular(size: f32) -> Self {
        Self::new(Typeface::Sans, size)
    }

    pub const fn bold(size: f32) -> Self {
        Self::new(Typeface::SansBold, size)
    }

    pub const fn quiet(size: f32) -> Self {
        Self { grey: Grey::DARK, ..Self::regular(size) }
    }

    pub const fn for_titles(self) -> Self {
        Self { is_title: true, ..self }
    }

    pub fn digit_height(self) -> f32 {
        0.73 * self.size
    }

    /// From one baseline to the next.
    pub fn leading(self) -> f32 {
        1.35 * self.size
    }

    pub fn width(self, words: &str) -> f32 {
        let (words, advance) = (measurable(words), |glyph: Glyph| self.size * glyph.advance);
        match self.is_shaped(words) {
            true => self.glyphs(words).into_iter().map(advance).sum(),
            false => self.plain_glyphs(words).map(advance).sum(),
        }
    }

    /// This type, or a smaller one in which `words` are no wider than `room`.
    pub fn shrunk(self, words: &str, room: f32) -> Self {
        match self.width(words) {
            width if width <= room => self,
            width => {
                Self { size: (self.size * room / width * 10.0).floor().max(1.0) / 10.0, ..self }
            }
        }
    }

    /// `words` in lines no wider than `room`, broken at spaces where there are any.
    pub fn lines(self, words: &str, room: f32) -> impl Iterator<Item = &str> {
        words.lines().flat_map(move |paragraph| {
            let mut rest = paragraph.trim();
            std::iter::from_fn(move || {
                let (line, after) = rest.split_at(self.line_end(rest, room)?);
                rest = after.trim_start();
                Some(line.trim_end())
            })
        })
    }

    /// As much of `words` as fits in `room`, with an ellipsis if that is not all.
    pub fn cut(self, words: &str, room: f32) -> String {
        if self.width(words) <= room && measurable(words).len() == words.len() {
            return words.to_string();
        }
        let start = self.lines(words, room - self.width("…")).next().unwrap_or("");
        format!("{start}…")
    }

    fn line_end(self, words: &str, room: f32) -> Option<usize> {
        let words = measurable(words);
        if !self.is_shaped(words) {
            return self.end_among(self.plain_glyphs(words), words, room);
        }
        let mut glyphs = self.glyphs(words);
        glyphs.sort_by_key(|glyph| glyph.letters.start);
        self.end_among(glyphs.into_iter(), words, room)
    }

    /// The `glyphs` come in the order in which they are read.
    fn end_among(
        self,
        glyphs: impl Iterator<Item = Glyph>,
        words: &str,
        room: f32,
    ) -> Option<usize> {
        let (mut width, mut space) = (0.0, None);
        for glyph in glyphs {
            let at = glyph.letters.start;
            width += self.size * glyph.advance;
            if words[at..].starts_with(' ') {
                space = Some(at);
            } else if width > room && at > 0 {
                return space.or(Some(at));
            }
        }
        (!words.is_empty()).then_some(words.len())
    }
}

fn measurable(words: &str) -> &str {
    &words[..words.floor_char_boundary(LONGEST_LINE)]
}

#[cfg(test)]
mod tests {
    use super::*;

    const BODY: TextStyle = TextStyle::regular(10.0);

    #[test]
    fn lines_break_at_spaces_and_else_anywhere() {
        let lines = |words| BODY.lines(words, BODY.width("12345") + 0.1).collect::<Vec<_>>();
        assert_eq!(lines("12 34 56\n\n7"), ["12 34", "56", "7"]);
        assert_eq!(lines("1 23456789"), ["1", "23456", "789"]);
        assert_eq!(BODY.lines("éé", 0.0).collect::<Vec<_>>(), ["é", "é"]);
    }

    #[test]
    fn leftward_text_breaks_in_the_order_that_it_is_read() {
        let lines = BODY.lines("אחת שתיים שלוש", BODY.width("אחת שתיים") + 0.1);
        assert_eq!(lines.collect::<Vec<_>>(), ["אחת שתיים", "שלוש"]);
    }
}
