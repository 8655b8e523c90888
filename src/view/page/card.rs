//! A figure under its caption, with any words that belong to it alone.

use super::drawing::{Anchor, Drawing, Item, Point, point};
use super::figure::{Figure, SIDE};
use super::font::TextStyle;
use super::print::Print;
use super::writer::Layer;

const NUMBER: TextStyle = TextStyle::bold(11.0);
const TITLE: TextStyle = TextStyle::regular(10.0).for_titles();
const REMARK: TextStyle = TextStyle::quiet(8.5);
const BENEATH: TextStyle = TextStyle::regular(8.5);

/// In points: between the parts of a caption, and its height.
const SPACE: f32 = 7.0;
const CAPTION: f32 = 17.0;

/// The largest side of a square, in points.
const LARGEST: f32 = 54.0;

/// A caption that is too long shrinks to this share of its size, and is then cut.
const TIGHTEST: f32 = 0.7;

pub struct Card {
    pub number: String,
    pub title: String,
    /// At the right of the caption.
    pub remark: String,
    /// The page that a click on the caption leads to, from 1.
    pub link: Option<usize>,
    /// Paragraphs under the figure.
    pub beneath: Vec<String>,
    pub figure: Figure,
    pub print: Print,
}

impl Card {
    /// A card with only its number above it.
    pub fn new(number: impl ToString, figure: Figure, print: Print) -> Self {
        let (title, remark, beneath) = Default::default();
        let figure = figure.enclosed();
        Self { number: number.to_string(), title, remark, link: None, beneath, figure, print }
    }

    /// Whether a title may well be cut above its board, so that it should also be given in full.
    pub fn is_long(title: &str) -> bool {
        TITLE.width(title) > 130.0
    }

    /// The least scale at which the figure's smallest text is large enough.
    pub fn legible_scale(&self) -> f32 {
        self.figure.smallest_text.map_or(0.0, |size| (self.print.least_text + 0.001) / size)
    }

    /// Points to a figure's unit, in a slot of this size.
    pub fn scale(&self, slot: Point) -> f32 {
        let size = self.figure.size;
        let fitted = (slot.x / size.x).min((slot.y - self.text_height(slot)) / size.y);
        fitted.clamp(0.0001, self.legible_scale().max(LARGEST * self.print.magnification / SIDE))
    }

    /// The figure's size in a slot, where 1 is both legible and this `share` of comfortable.
    pub fn comfort(&self, slot: Point, share: f32) -> f32 {
        self.scale(slot) / self.legible_scale().max(share * self.figure.comfortable / SIDE)
    }

    /// Of all but the figure. It is not measured far beyond the height of the slot.
    pub fn text_height(&self, slot: Point) -> f32 {
        let leading = self.print.sized(BENEATH).leading();
        let lines = self.lines_beneath(slot.x).take((slot.y / leading) as usize + 1).count() as f32;
        self.caption_height() + (lines + lines.min(0.3)) * leading
    }

    pub fn height(&self, slot: Point, scale: f32) -> f32 {
        self.text_height(slot) + self.figure.size.y * scale
    }

    /// The card in a slot of this width: in its middle, unless there are words beneath.
    pub fn placed(self, corner: Point, slot: f32, scale: f32) -> [Layer; 2] {
        let side = if self.beneath.is_empty() { 0.5 } else { 0.0 };
        let aligned = |width: f32| corner + point((slot - width) * side, 0.0);
        let size = self.figure.size * scale;
        let caption_width = size.x.max(self.caption_width()).min(slot);
        let mut words = self.caption(caption_width);
        let (style, top) = (self.print.sized(BENEATH), self.caption_height());
        for (number, line) in (1..).zip(self.lines_beneath(slot)) {
            let y = top + size.y + number as f32 * style.leading();
            words.text(point(0.0, y), Anchor::Start, style, line);
        }
        let drawing = self.figure.with_lines_from(self.print.least_line / scale);
        [
            Layer::from(words).moved(aligned(caption_width)),
            Layer { origin: aligned(size.x) + point(0.0, top), scale, drawing },
        ]
    }

    fn lines_beneath(&self, width: f32) -> impl Iterator<Item = &str> {
        let style = self.print.sized(BENEATH);
        self.beneath.iter().flat_map(move |words| style.lines(words, width))
    }

    fn caption_height(&self) -> f32 {
        CAPTION * self.print.magnification
    }

    fn caption_width(&self) -> f32 {
        let words = NUMBER.width(&self.number) + TITLE.width(&self.title);
        (words + REMARK.width(&self.remark) + 3.0 * SPACE) * self.print.magnification
    }

    /// The number and the title on the left, and the remark on the right.
    fn caption(&self, width: f32) -> Drawing {
        let squeeze = ((width / self.caption_width()).clamp(TIGHTEST, 1.0) * 20.0).floor() / 20.0;
        let [number_type, title_type, remark_type] = [NUMBER, TITLE, REMARK].map(|kind| {
            let size = self.print.sized(TextStyle { size: kind.size * squeeze, ..kind }).size;
            TextStyle { size: size.max(self.print.least_text), ..kind }
        });
        let space = SPACE * squeeze * self.print.magnification;
        let left =
            if self.number.is_empty() { 0.0 } else { number_type.width(&self.number) + space };
        let remark = remark_type.cut(&self.remark, (width - left).max(0.0));
        let title_room = width - left - remark_type.width(&remark) - space;
        let at = |x| point(x, self.caption_height() - 5.0);
        let mut drawing = Drawing::default();
        drawing.text(at(1.0), Anchor::Start, number_type, &self.number);
        if title_room > title_type.size {
            let title = title_type.cut(&self.title, title_room);
            drawing.text(at(left), Anchor::Start, title_type, &title);
        }
        drawing.text(at(width - 1.0), Anchor::End, remark_type, &remark);
        let size = point(width, self.caption_height());
        drawing.0.extend(self.link.map(|page| Item::Link { size, page }));
        drawing
    }
}
