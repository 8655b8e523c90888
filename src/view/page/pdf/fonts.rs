//! The part of a font that the pages use, embedded so that its text can be copied and searched.

use std::io;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Name, Rect, Ref, Str};
use subsetter::GlyphRemapper;
use ttf_parser::{GlyphId, RawFace, Tag};
use xxhash_rust::xxh3::xxh3_64;

use super::file::File;
use crate::view::page::font::{Font, Glyph};

const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// A PDF measures glyphs in thousandths of the type's size.
const THOUSAND: f32 = 1000.0;

/// One for each font that has been used.
#[derive(Default)]
pub struct Subsets(pub Vec<Subset>);

impl Subsets {
    pub fn of(&mut self, font: &'static Font) -> &mut Subset {
        let index = self.0.iter().position(|subset| subset.font == font).unwrap_or(self.0.len());
        if index == self.0.len() {
            let (resource, glyphs) = (format!("F{index}"), GlyphRemapper::new());
            self.0.push(Subset { font, resource, glyphs, letters: Vec::new() });
        }
        &mut self.0[index]
    }
}

pub struct Subset {
    font: &'static Font,
    resource: String,
    /// Numbers the glyphs in the order of their first use, from 1.
    glyphs: GlyphRemapper,
    /// What each of those glyphs reads as.
    letters: Vec<String>,
}

impl Subset {
    /// The name by which pages choose this font.
    pub fn resource(&self) -> Name<'_> {
        Name(self.resource.as_bytes())
    }

    /// The number by which a page shows this glyph of `words`.
    pub fn code(&mut self, glyph: &Glyph, words: &str) -> u16 {
        let code = self.glyphs.remap(glyph.id.0);
        if usize::from(code) > self.letters.len() {
            let letters =
                if glyph.is_stand_in { "\u{fffd}" } else { &words[glyph.letters.clone()] };
            self.letters.push(letters.to_string());
        }
        code
    }

    pub fn embed(&self, file: &mut File) -> io::Result<Ref> {
        let program =
            subsetter::subset(self.font.data, 0, &self.glyphs).map_err(io::Error::other)?;
        let name = format!("{}+{}", tag(&program), self.font.name);
        let name = Name(name.as_bytes());
        let descriptor = self.describe(file, name, &program)?;
        let widths =
            self.glyphs.remapped_gids().map(|old| THOUSAND * self.font.advance(GlyphId(old)));
        let glyphs = file.object(|chunk, id| {
            let mut font = chunk.cid_font(id);
            match compact_outlines(&program) {
                Some(_) => font.subtype(CidFontType::Type0),
                None => {
                    font.subtype(CidFontType::Type2).cid_to_gid_map_predefined(Name(b"Identity"))
                }
            };
            font.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
            font.widths().consecutive(0, widths);
        })?;
        let mut readings = UnicodeCmap::<u16>::new(Name(b"Custom"), IDENTITY);
        for (code, letters) in (1..=u16::MAX).zip(&self.letters).filter(|it| !it.1.is_empty()) {
            readings.pair_with_multiple(code, letters.chars());
        }
        let readings = file.stream(&readings.finish(), |_| {})?;
        file.object(|chunk, id| {
            let mut font = chunk.type0_font(id);
            font.base_font(name).encoding_predefined(Name(b"Identity-H"));
            font.descendant_font(glyphs).to_unicode(readings);
        })
    }

    fn describe(&self, file: &mut File, name: Name, program: &[u8]) -> io::Result<Ref> {
        let compact = compact_outlines(program);
        let program = file.stream(compact.unwrap_or(program), |stream| {
            match compact {
                Some(_) => stream.pair(Name(b"Subtype"), Name(b"CIDFontType0C")),
                None => stream.pair(Name(b"Length1"), program.len() as i32),
            };
        })?;
        let (face, length) = (&self.font.face, |units: i16| THOUSAND * self.font.share(units));
        let bounds = face.global_bounding_box();
        let [left, bottom, right, top] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(length);
        file.object(|chunk, id| {
            let mut font = chunk.font_descriptor(id);
            font.name(name).flags(FontFlags::SYMBOLIC).bbox(Rect::new(left, bottom, right, top));
            font.ascent(length(face.ascender())).descent(length(face.descender()));
            font.italic_angle(0.0).cap_height(730.0).stem_v(90.0);
            match compact {
                Some(_) => font.font_file3(program),
                None => font.font_file2(program),
            };
        })
    }
}

/// The CFF table of a font that has no TrueType outlines. A PDF embeds that table alone.
fn compact_outlines(program: &[u8]) -> Option<&[u8]> {
    RawFace::parse(program, 0).ok()?.table(Tag::from_bytes(b"CFF "))
}

/// Six capitals that tell this subset from others when documents are merged.
fn tag(program: &[u8]) -> String {
    xxh3_64(program).to_le_bytes()[..6].iter().map(|byte| char::from(b'A' + byte % 26)).collect()
}
