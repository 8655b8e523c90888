//! A page's drawings as PDF operators.

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Str};

use super::fonts::Subsets;
use crate::view::page::drawing::{DASH, Grey, Item, Paint, Path, Segment, Text};
use crate::view::page::font::Glyph;
use crate::view::page::writer::Page;

pub fn encode(page: &Page, subsets: &mut Subsets) -> Vec<u8> {
    let mut content = Content::new();
    for layer in &page.layers {
        // In a PDF `y` grows upwards.
        let (origin, scale) = (layer.origin.rounded(), layer.scale);
        content.save_state().transform([scale, 0.0, 0.0, -scale, origin.x, page.size.y - origin.y]);
        let is_text = |item: &Item| matches!(item, Item::Text(_));
        for run in layer.drawing.0.chunk_by(|a, b| is_text(a) && is_text(b)) {
            match run {
                [Item::Path(path, paint)] => draw(&mut content, path, *paint),
                [Item::Link { .. }] => {}
                texts => write(&mut content, texts, subsets),
            }
        }
        content.restore_state();
    }
    content.finish().into_vec()
}

fn draw(content: &mut Content, path: &Path, paint: Paint) {
    let mut stroke_with = |grey, width, cap, join, dashes: &[f32]| {
        content.set_stroke_gray(level(grey)).set_line_width(width);
        content.set_line_cap(cap).set_line_join(join).set_dash_pattern(dashes.iter().copied(), 0.0);
    };
    let (mitre, round) = (LineJoinStyle::MiterJoin, LineJoinStyle::RoundJoin);
    match paint {
        Paint::Line(grey, width) => {
            stroke_with(grey, width, LineCapStyle::ProjectingSquareCap, mitre, &[])
        }
        Paint::Round(grey, width) => stroke_with(grey, width, LineCapStyle::RoundCap, round, &[]),
        Paint::Dashed(grey, width) => stroke_with(grey, width, LineCapStyle::ButtCap, mitre, &DASH),
        Paint::Fill(grey) => {
            content.set_fill_gray(level(grey));
        }
    }
    for segment in &path.0 {
        match *segment {
            Segment::Move(to) => content.move_to(to.x, to.y),
            Segment::Line(to) => content.line_to(to.x, to.y),
            Segment::Curve([a, b, to]) => content.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
            Segment::Close => content.close_path(),
        };
    }
    match paint {
        Paint::Fill(_) => content.fill_nonzero(),
        _ => content.stroke(),
    };
}

/// A run of texts, with the type set only where it changes.
fn write(content: &mut Content, texts: &[Item], subsets: &mut Subsets) {
    let mut current = None;
    let mut codes = Vec::new();
    content.begin_text();
    for item in texts {
        let Item::Text(text @ Text { kind, words, .. }) = item else { continue };
        let (start, glyphs) = text.set();
        let mut pen = start.rounded();
        for run in glyphs.chunk_by(follows_by_itself) {
            let (font, subset) = (run[0].font, subsets.of(run[0].font));
            if current.replace((kind, font)) != Some((kind, font)) {
                content.set_fill_gray(level(kind.grey)).set_font(subset.resource(), kind.size);
            }
            codes.clear();
            codes.extend(run.iter().flat_map(|glyph| subset.code(glyph, words).to_be_bytes()));
            let at = pen + run[0].offset * kind.size;
            content.set_text_matrix([1.0, 0.0, 0.0, -1.0, at.x, at.y]).show(Str(&codes));
            pen.x += kind.size * run.iter().map(|glyph| glyph.advance).sum::<f32>();
        }
    }
    content.end_text();
}

/// Whether the font's own widths put the `second` glyph in its place.
fn follows_by_itself(first: &Glyph, second: &Glyph) -> bool {
    first.font == second.font
        && first.offset == second.offset
        && first.advance == first.font.advance(first.id)
}

fn level(Grey(level): Grey) -> f32 {
    (f32::from(level) / 2.55).round() / 100.0
}
