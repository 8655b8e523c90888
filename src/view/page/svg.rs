//! Pages as one SVG picture, each below the last.

use std::io::{self, BufWriter, Seek, Write};

use super::drawing::{Anchor, DASH, Grey, Item, Paint, Path, Point, Segment, Text};
use super::writer::{Credits, Page, PageWriter, Part};
use crate::format::printable;

/// librsvg, and what is built on it, draws no picture over 32,767 pixels high. In points:
const TALLEST: f64 = 24_575.0;

/// The first line gives the whole height, so the pages wait: in a file, if there are many.
#[cfg(feature = "cli")]
type Spool = tempfile::SpooledTempFile;
#[cfg(not(feature = "cli"))]
type Spool = io::Cursor<Vec<u8>>;

pub struct Svg<'a> {
    out: &'a mut (dyn Write + Send),
    width: f32,
    /// The room between pages, in points.
    gap: f32,
    parts: [Stack; 2],
}

struct Stack {
    pages: BufWriter<Spool>,
    height: f64,
}

impl<'a> Svg<'a> {
    pub fn new(out: &'a mut (dyn Write + Send), gap: f32) -> Self {
        #[cfg(feature = "cli")]
        let spool = || Spool::new(4 << 20);
        #[cfg(not(feature = "cli"))]
        let spool = Spool::default;
        let stack = || Stack { pages: BufWriter::new(spool()), height: 0.0 };
        Self { out, width: 0.0, gap, parts: [stack(), stack()] }
    }
}

impl PageWriter for Svg<'_> {
    fn add(&mut self, part: Part, page: &Page) -> io::Result<()> {
        let Stack { pages: out, height } = &mut self.parts[part as usize];
        writeln!(out, r#"<g transform="translate(0 {height:.2})">"#)?;
        for layer in &page.layers {
            let (Point { x, y }, scale) = (layer.origin.rounded(), layer.scale);
            writeln!(out, r#"<g transform="translate({x} {y}) scale({scale})">"#)?;
            for item in &layer.drawing.0 {
                match item {
                    Item::Path(path, paint) => write_path(out, path, *paint)?,
                    Item::Text(text) => write_text(out, text)?,
                    Item::Link { .. } => {}
                }
            }
            writeln!(out, "</g>")?;
        }
        *height += f64::from(page.size.y + self.gap);
        self.width = self.width.max(page.size.x);
        writeln!(out, "</g>")
    }

    fn warning(&self) -> Option<String> {
        let advice = "this SVG is too tall for many programs: --split writes a file for each page";
        (self.parts[0].height + self.parts[1].height > TALLEST).then(|| advice.to_string())
    }

    fn finish(self: Box<Self>, credits: &Credits) -> io::Result<()> {
        let Self { out, width, gap, parts } = *self;
        let height = (parts[0].height + parts[1].height - f64::from(gap)).max(0.0);
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height:.2}pt" viewBox="0 0 {width} {height:.2}" font-family="DejaVu Sans, Verdana, sans-serif" text-anchor="middle">"#
        )?;
        writeln!(out, "<title>{}</title>", escaped(&printable(credits.title)))?;
        writeln!(out, r##"<rect width="100%" height="100%" fill="#fff"/>"##)?;
        let mut top = 0.0;
        for stack in parts.into_iter().filter(|stack| stack.height > 0.0) {
            let mut pages = stack.pages.into_inner().map_err(io::IntoInnerError::into_error)?;
            pages.rewind()?;
            writeln!(out, r#"<g transform="translate(0 {top:.2})">"#)?;
            io::copy(&mut pages, out)?;
            writeln!(out, "</g>")?;
            top += stack.height;
        }
        writeln!(out, "</svg>")
    }
}

fn write_path(out: &mut impl Write, path: &Path, paint: Paint) -> io::Result<()> {
    write!(out, r#"<path d=""#)?;
    for segment in &path.0 {
        match segment {
            Segment::Move(to) => write!(out, "M{} {}", to.x, to.y)?,
            Segment::Line(to) => write!(out, "L{} {}", to.x, to.y)?,
            Segment::Curve([a, b, to]) => {
                write!(out, "C{} {} {} {} {} {}", a.x, a.y, b.x, b.y, to.x, to.y)?;
            }
            Segment::Close => write!(out, "Z")?,
        }
    }
    let (grey, width, manner) = match paint {
        Paint::Fill(grey) => return writeln!(out, r#"" fill="{}"/>"#, colour(grey)),
        Paint::Line(grey, width) => (grey, width, r#"stroke-linecap="square""#.into()),
        Paint::Round(grey, width) => {
            (grey, width, r#"stroke-linecap="round" stroke-linejoin="round""#.into())
        }
        Paint::Dashed(grey, width) => {
            (grey, width, format!(r#"stroke-dasharray="{} {}""#, DASH[0], DASH[1]))
        }
    };
    writeln!(out, r#"" fill="none" stroke="{}" stroke-width="{width}" {manner}/>"#, colour(grey))
}

fn write_text(out: &mut impl Write, text: &Text) -> io::Result<()> {
    // A viewer lacks the user's font, and would not know which way a line runs.
    if text.kind.is_shaped(&text.words) {
        let (start, glyphs) = text.set();
        let is_leftward = !glyphs.is_sorted_by_key(|glyph| glyph.letters.start);
        let is_whole = !glyphs.iter().any(|glyph| glyph.is_stand_in);
        if is_whole && (is_leftward || glyphs.iter().any(|glyph| glyph.font.is_added)) {
            writeln!(out, r#"<g role="img"><title>{}</title>"#, escaped(&text.words))?;
            write_path(out, &text.kind.outlines(&glyphs, start), Paint::Fill(text.kind.grey))?;
            return writeln!(out, "</g>");
        }
    }
    write!(out, r#"<text x="{}" y="{}" font-size="{}""#, text.at.x, text.at.y, text.kind.size)?;
    match text.anchor {
        Anchor::Start => write!(out, r#" text-anchor="start""#)?,
        Anchor::Middle => {}
        Anchor::End => write!(out, r#" text-anchor="end""#)?,
    }
    if text.kind.typeface.has_serifs() {
        write!(out, r#" font-family="DejaVu Serif, Georgia, serif""#)?;
    }
    if text.kind.typeface.is_bold() {
        write!(out, r#" font-weight="bold""#)?;
    }
    if text.kind.grey != Grey::BLACK {
        write!(out, r#" fill="{}""#, colour(text.kind.grey))?;
    }
    writeln!(out, ">{}</text>", escaped(&text.words))
}

fn colour(Grey(level): Grey) -> String {
    format!("#{level:02x}{level:02x}{level:02x}")
}

/// Printable text as the content of an element.
fn escaped(words: &str) -> String {
    let mut safe = String::with_capacity(words.len());
    for letter in words.chars() {
        match letter {
            '&' => safe.push_str("&amp;"),
            '<' => safe.push_str("&lt;"),
            '>' => safe.push_str("&gt;"),
            // XML forbids these two, however they are written.
            '\u{fffe}' | '\u{ffff}' => safe.push(char::REPLACEMENT_CHARACTER),
            _ => safe.push(letter),
        }
    }
    safe
}
