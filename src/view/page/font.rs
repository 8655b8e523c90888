//! The typeface, and the measuring and breaking of text.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};

use super::drawing::Grey;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    Regular,
    Bold,
}

pub struct Font {
    pub name: &'static str,
    pub data: &'static [u8],
    pub face: Face<'static>,
    /// Nearly all that is printed, looked up once.
    ascii: Vec<Option<GlyphId>>,
}

static FONTS: LazyLock<[Font; 2]> = LazyLock::new(|| {
    [
        Font::new("DejaVuSans", dejavu::sans::regular()),
        Font::new("DejaVuSans-Bold", dejavu::sans::bold()),
    ]
});

impl Weight {
    pub const ALL: [Self; 2] = [Self::Regular, Self::Bold];

    pub fn font(self) -> &'static Font {
        &FONTS[self as usize]
    }
}

impl Font {
    fn new(name: &'static str, data: &'static [u8]) -> Self {
        let face = Face::parse(data, 0).expect("the built-in font is well formed");
        let ascii = ('\0'..='\x7f').map(|letter| face.glyph_index(letter)).collect();
        Self { name, data, face, ascii }
    }

    /// Scripts that run from right to left count as missing: they would come out backwards.
    pub fn glyph(&self, letter: char) -> Option<GlyphId> {
        match letter {
            '\0'..='\x7f' => self.ascii[letter as usize],
            '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}' => None,
            _ => self.face.glyph_index(letter),
        }
    }

    /// The character that is printed for `letter`, and its glyph.
    pub fn printed(&self, letter: char) -> (char, GlyphId) {
        const STAND_IN: char = char::REPLACEMENT_CHARACTER;
        match self.glyph(letter) {
            Some(glyph) => (letter, glyph),
            None => (STAND_IN, self.glyph(STAND_IN).unwrap_or_default()),
        }
    }

    /// A length in the font's own units, as a share of the type's size.
    pub fn share(&self, length: impl Into<f32>) -> f32 {
        length.into() / f32::from(self.face.units_per_em())
    }

    pub fn advance(&self, glyph: GlyphId) -> f32 {
        self.share(self.face.glyph_hor_advance(glyph).unwrap_or(0))
    }
}

/// How a text is set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    pub size: f32,
    pub weight: Weight,
    pub grey: Grey,
}

impl TextStyle {
    pub const fn regular(size: f32) -> Self {
        Self { size, weight: Weight::Regular, grey: Grey::BLACK }
    }

    pub const fn bold(size: f32) -> Self {
        Self { weight: Weight::Bold, ..Self::regular(size) }
    }

    pub const fn quiet(size: f32) -> Self {
        Self { grey: Grey::DARK, ..Self::regular(size) }
    }

    pub fn digit_height(self) -> f32 {
        0.73 * self.size
    }

    /// From one baseline to the next.
    pub fn leading(self) -> f32 {
        1.35 * self.size
    }

    pub fn width(self, words: &str) -> f32 {
        words.chars().map(|letter| self.advance(letter)).sum()
    }

    fn advance(self, letter: char) -> f32 {
        let font = self.weight.font();
        self.size * font.advance(font.printed(letter).1)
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
        if self.width(words) <= room {
            return words.to_string();
        }
        let start = self.lines(words, room - self.width("…")).next().unwrap_or("");
        format!("{start}…")
    }

    fn line_end(self, words: &str, room: f32) -> Option<usize> {
        let (mut width, mut space) = (0.0, None);
        for (at, letter) in words.char_indices() {
            width += self.advance(letter);
            if letter == ' ' {
                space = Some(at);
            } else if width > room && at > 0 {
                return space.or(Some(at));
            }
        }
        (!words.is_empty()).then_some(words.len())
    }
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
    fn both_weights_have_the_promised_letters() {
        for font in Weight::ALL.map(Weight::font) {
            assert!("éŁőệΩώЖї×÷−…•\u{fffd}".chars().all(|letter| font.glyph(letter).is_some()));
            assert_eq!([font.glyph('数'), font.glyph('ש')], [None, None]);
        }
    }
}
