//! Text in any script: cut into runs of one direction, script and font, each shaped by rustybuzz.

use std::ops::Range;

use rustybuzz::{Direction, UnicodeBuffer};
use ttf_parser::GlyphId;
use unicode_bidi::ParagraphBidiInfo;
use unicode_script::{Script, UnicodeScript};

use super::{Font, Glyph, TextStyle, Typeface, added_fonts};
use crate::view::page::drawing::point;

struct Run {
    bytes: Range<usize>,
    font: &'static Font,
    /// None while it has only letters that all scripts share.
    script: Option<Script>,
}

pub fn shaped(style: TextStyle, words: &str) -> Vec<Glyph> {
    if words.is_empty() {
        return Vec::new();
    }
    let fonts = preferred_fonts(style);
    let (levels, stretches) = ParagraphBidiInfo::new(words, None).visual_runs(0..words.len());
    let mut glyphs = Vec::new();
    for stretch in stretches {
        let is_leftward = levels[stretch.start].is_rtl();
        let mut runs = runs(words, stretch, &fonts);
        if is_leftward {
            runs.reverse();
        }
        glyphs.extend(runs.iter().flat_map(|run| run.shaped(words, is_leftward)));
    }
    glyphs
}

/// A title tries the user's fonts first, and other text only for what its own font lacks.
fn preferred_fonts(style: TextStyle) -> Vec<&'static Font> {
    let sans = if style.typeface.is_bold() { Typeface::SansBold } else { Typeface::Sans };
    let mut fonts = Vec::from_iter(added_fonts());
    fonts.insert(if style.is_title { fonts.len() } else { 0 }, style.typeface.font());
    fonts.extend([sans.font(), Typeface::Sans.font()]);
    fonts
}

fn runs(words: &str, stretch: Range<usize>, fonts: &[&'static Font]) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for (at, letter) in words[stretch.clone()].char_indices() {
        let bytes = stretch.start + at..stretch.start + at + letter.len_utf8();
        let is_shared = matches!(letter.script(), Script::Common | Script::Inherited);
        let script = (!is_shared).then(|| letter.script());
        let has_it = |font: &&'static Font| font.glyph(letter).is_some();
        // Spaces, punctuation and accents stay in the font of the letters before them.
        let before = runs.last().map(|run| run.font);
        let font = before.filter(|font| is_shared && has_it(font));
        let font = font.or(fonts.iter().copied().find(has_it)).or(before).unwrap_or(fonts[0]);
        match runs.last_mut() {
            Some(run) if run.font == font && run.script.zip(script).is_none_or(|(a, b)| a == b) => {
                run.bytes.end = bytes.end;
                run.script = run.script.or(script);
            }
            _ => runs.push(Run { bytes, font, script }),
        }
    }
    runs
}

impl Run {
    fn shaped(&self, words: &str, is_leftward: bool) -> Vec<Glyph> {
        let (font, text) = (self.font, &words[self.bytes.clone()]);
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(if is_leftward {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        });
        let shaper = font.shaper.get_or_init(|| rustybuzz::Face::from_face(font.face.clone()));
        let shaped = rustybuzz::shape(shaper, &[], buffer);

        let starts = Vec::from_iter(shaped.glyph_infos().iter().map(|it| it.cluster as usize));
        let share = |length: i32| font.share(length as f32);
        let glyphs = shaped.glyph_infos().iter().zip(shaped.glyph_positions()).enumerate();
        let glyph =
            |(index, (info, place)): (_, (&rustybuzz::GlyphInfo, &rustybuzz::GlyphPosition))| {
                let start = starts[index];
                let (left, right) = (&starts[..index], &starts[index + 1..]);
                let is_first = !if is_leftward { right } else { left }.contains(&start);
                let next = starts.iter().copied().filter(|&other| other > start).min();
                let end = if is_first { next.unwrap_or(text.len()) } else { start };
                let letters = self.bytes.start + start..self.bytes.start + end;
                match info.glyph_id {
                    0 => Glyph::stand_in(letters),
                    id => Glyph {
                        font,
                        id: GlyphId(id as u16),
                        advance: share(place.x_advance),
                        offset: point(share(place.x_offset), -share(place.y_offset)),
                        letters,
                        is_stand_in: false,
                    },
                }
            };
        glyphs.map(glyph).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BODY: TextStyle = TextStyle::regular(10.0);

    #[test]
    fn arabic_joins_and_runs_leftwards_around_its_numbers() {
        let words = "لغز 12";
        let glyphs = BODY.glyphs(words);
        let order = Vec::from_iter(glyphs.iter().map(|glyph| &words[glyph.letters.clone()]));
        assert_eq!(order, ["1", "2", " ", "ز", "غ", "ل"]);
        // Unicode has a character for each joined form: final, medial and initial.
        let joined = ['\u{feb0}', '\u{fed0}', '\u{fedf}'].map(|it| Typeface::Sans.font().glyph(it));
        assert_eq!(Vec::from_iter(glyphs[3..].iter().map(|glyph| Some(glyph.id))), joined);
    }

    #[test]
    fn an_accent_typed_apart_joins_its_letter() {
        let ids = |words| Vec::from_iter(BODY.glyphs(words).iter().map(|glyph| glyph.id));
        assert_eq!(ids("e\u{301}"), ids("é"));
    }

    #[test]
    fn only_what_no_font_has_gets_a_stand_in() {
        let lacks = |words| BODY.glyphs(words).iter().any(|glyph| glyph.is_stand_in);
        assert!(lacks("数") && !lacks("éŁőệΩώЖї×÷−…•ש"));
    }
}
