//! A page's drawings as PDF operators.

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Str};

use super::fonts::Subset;
use crate::view::page::drawing::{
    Anchor, DASH, Grey, Item, Page, Paint, Path, Segment, Text, point,
};

pub fn encode(page: &Page, subsets: &mut [Subset; 2]) -> Vec<u8> {
    let mut content = Content::new();
    for layer in &page.layers {
        // In a PDF `y` grows upwards.
        let (origin, scale) = (layer.origin.rounded(), layer.scale);
        content.save_state().transform([scale, 0.0, 0.0, -scale, origin.x, page.size.y - origin.y]);
        let is_text = |item: &Item| matches!(item, Item::Text(_));
        for run in layer.drawing.0.chunk_by(|a, b| is_text(a) && is_text(b)) {
            match run {
                [Item::Path(path, paint)] => draw(&mut content, path, *paint),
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
fn write(content: &mut Content, texts: &[Item], subsets: &mut [Subset; 2]) {
    let mut current = None;
    let mut codes = Vec::new();
    content.begin_text();
    for item in texts {
        let Item::Text(Text { at, anchor, kind, words }) = item else { continue };
        let subset = &mut subsets[kind.weight as usize];
        if current.replace(kind) != Some(kind) {
            content.set_fill_gray(level(kind.grey)).set_font(subset.resource(), kind.size);
        }
        let before = match anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => kind.width(words) / 2.0,
            Anchor::End => kind.width(words),
        };
        let start = (*at - point(before, 0.0)).rounded();
        codes.clear();
        codes.extend(words.chars().flat_map(|letter| subset.code(letter).to_be_bytes()));
        content.set_text_matrix([1.0, 0.0, 0.0, -1.0, start.x, start.y]).show(Str(&codes));
    }
    content.end_text();
}

fn level(Grey(level): Grey) -> f32 {
    (f32::from(level) / 2.55).round() / 100.0
}
