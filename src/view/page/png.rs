//! A page as a PNG picture, in greys.

use std::io;

use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, PathBuilder, Pixmap, Stroke, StrokeDash, Transform,
};

use super::drawing::{DASH, Grey, Item, Paint, Path, Segment};
use super::writer::Page;

/// Each takes four bytes while it is drawn.
const MAX_PIXELS: f32 = 40e6;

pub fn encode(page: &Page, dots_per_inch: u16) -> io::Result<Vec<u8>> {
    let zoom = f32::from(dots_per_inch) / 72.0;
    let [width, height] = [page.size.x, page.size.y].map(|side| (side * zoom).round().max(1.0));
    let pixmap = (width * height <= MAX_PIXELS).then(|| Pixmap::new(width as u32, height as u32));
    let mut pixmap = pixmap.flatten().ok_or_else(|| {
        let limit = MAX_PIXELS / 1e6;
        io::Error::other(format!(
            "a picture of {width}x{height} is over the limit of {limit} million pixels: lower --dpi"
        ))
    })?;
    pixmap.fill(Color::WHITE);
    for layer in &page.layers {
        let (origin, scale) = (layer.origin * zoom, layer.scale * zoom);
        let transform = Transform::from_row(scale, 0.0, 0.0, scale, origin.x, origin.y);
        for item in &layer.drawing.0 {
            match item {
                Item::Path(path, paint) => draw(&mut pixmap, path, *paint, transform),
                Item::Text(text) => {
                    let (start, glyphs) = text.set();
                    let outlines = text.kind.outlines(&glyphs, start);
                    draw(&mut pixmap, &outlines, Paint::Fill(text.kind.grey), transform);
                }
                Item::Link { .. } => {}
            }
        }
    }
    Ok(compressed(&pixmap, dots_per_inch)?)
}

fn draw(pixmap: &mut Pixmap, path: &Path, paint: Paint, transform: Transform) {
    let mut builder = PathBuilder::new();
    for segment in &path.0 {
        match *segment {
            Segment::Move(to) => builder.move_to(to.x, to.y),
            Segment::Line(to) => builder.line_to(to.x, to.y),
            Segment::Curve([a, b, to]) => builder.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
            Segment::Close => builder.close(),
        }
    }
    let Some(path) = builder.finish() else { return };
    let ink = |Grey(level)| {
        let mut ink = tiny_skia::Paint::default();
        ink.set_color_rgba8(level, level, level, u8::MAX);
        ink
    };
    let (grey, width, line_cap, line_join, dash) = match paint {
        Paint::Fill(grey) => {
            return pixmap.fill_path(&path, &ink(grey), FillRule::Winding, transform, None);
        }
        Paint::Line(grey, width) => (grey, width, LineCap::Square, LineJoin::Miter, None),
        Paint::Round(grey, width) => (grey, width, LineCap::Round, LineJoin::Round, None),
        Paint::Dashed(grey, width) => {
            (grey, width, LineCap::Butt, LineJoin::Miter, StrokeDash::new(DASH.into(), 0.0))
        }
    };
    let stroke = Stroke { width, line_cap, line_join, dash, ..Stroke::default() };
    pixmap.stroke_path(&path, &ink(grey), &stroke, transform, None);
}

fn compressed(pixmap: &Pixmap, dots_per_inch: u16) -> Result<Vec<u8>, png::EncodingError> {
    let greys = Vec::from_iter(pixmap.pixels().iter().map(|pixel| pixel.red()));
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    let per_metre = (f32::from(dots_per_inch) / 0.0254).round() as u32;
    let (xppu, yppu, unit) = (per_metre, per_metre, png::Unit::Meter);
    encoder.set_color(png::ColorType::Grayscale);
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu, yppu, unit }));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&greys)?;
    writer.finish()?;
    Ok(bytes)
}
