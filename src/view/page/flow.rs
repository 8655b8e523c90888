//! Text and pictures, each below the last, over as many pages as they need.

use super::drawing::{Anchor, Drawing, Point, point};
use super::font::TextStyle;
use super::writer::Layer;

/// Places are measured from the top left corner of the room on a page.
pub struct Flow {
    pub room: Point,
    full: Vec<Vec<Layer>>,
    current: Vec<Layer>,
    used: f32,
}

impl Flow {
    pub fn new(room: Point) -> Self {
        Self { room, full: Vec::new(), current: Vec::new(), used: 0.0 }
    }

    /// The page that is being filled, from 0.
    pub fn page(&self) -> usize {
        self.full.len()
    }

    /// The height that is left on this page.
    pub fn left(&self) -> f32 {
        self.room.y - self.used
    }

    /// Starts a new page, unless this one is empty or has `height` left.
    pub fn keep_together(&mut self, height: f32) {
        if height > self.left() && !self.current.is_empty() {
            self.full.push(std::mem::take(&mut self.current));
            self.used = 0.0;
        }
    }

    pub fn skip(&mut self, height: f32) {
        self.used += height;
    }

    /// Like [`Self::skip`], but not at the top of a page.
    pub fn gap(&mut self, height: f32) {
        self.skip(if self.current.is_empty() { 0.0 } else { height });
    }

    /// Adds layers that are measured from their own top left corner.
    pub fn put(&mut self, height: f32, layers: impl IntoIterator<Item = Layer>) {
        self.keep_together(height);
        self.current.extend(layers.into_iter().map(|layer| layer.moved(point(0.0, self.used))));
        self.used += height;
    }

    /// Adds a line of type in `style`, which `draw` draws on the baseline that it is given.
    pub fn line(&mut self, style: TextStyle, draw: impl FnOnce(&mut Drawing, f32)) {
        let mut drawing = Drawing::default();
        draw(&mut drawing, style.size);
        self.put(style.leading(), [drawing.into()]);
    }

    pub fn paragraph(&mut self, style: TextStyle, anchor: Anchor, words: &str) {
        let x = self.room.x * anchor.share();
        for line in style.lines(words, self.room.x) {
            self.line(style, |drawing, y| drawing.text(point(x, y), anchor, style, line));
        }
    }

    /// A paragraph that stays with the line under it.
    pub fn heading(&mut self, style: TextStyle, words: &str) {
        self.gap(0.5 * style.size);
        self.keep_together(2.2 * style.leading());
        self.paragraph(style, Anchor::Start, words);
    }

    /// A paragraph of a list, beside its bullet or number.
    pub fn item(&mut self, style: TextStyle, mut marker: &str, words: &str) {
        let indent = style.width(marker) + 0.7 * style.size;
        for line in style.lines(words, self.room.x - indent) {
            self.line(style, |drawing, y| {
                drawing.text(point(0.0, y), Anchor::Start, style, std::mem::take(&mut marker));
                drawing.text(point(indent, y), Anchor::Start, style, line);
            });
        }
    }

    pub fn into_pages(mut self) -> Vec<Vec<Layer>> {
        self.full.push(self.current);
        self.full
    }
}
