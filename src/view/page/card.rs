//! A figure under its caption.

use super::drawing::{Anchor, Drawing, Layer, Point, point};
use super::figure::Figure;
use super::font::TextStyle;
use super::slots::CAPTION;

const NUMBER: TextStyle = TextStyle::bold(11.0);
const TITLE: TextStyle = TextStyle::regular(10.0);
const REMARK: TextStyle = TextStyle::quiet(8.5);
const SPACE: f32 = 7.0;

pub struct CaptionedFigure {
    pub number: usize,
    pub title: String,
    /// The difficulty, and which rules apply.
    pub remark: String,
    /// The heading that suits a page of such cards.
    pub topic: String,
    pub figure: Figure,
}

impl CaptionedFigure {
    /// A card with only its number above it.
    pub fn plain(number: usize, figure: Figure) -> Self {
        Self { number, title: String::new(), remark: String::new(), topic: String::new(), figure }
    }

    /// The caption and the figure, in the middle of a slot of this width.
    pub fn placed(self, corner: Point, slot: f32, scale: f32) -> [Layer; 2] {
        let centred = |width: f32| corner + point((slot - width) / 2.0, 0.0);
        let width = self.figure.size.x * scale;
        let caption_width = width.max(self.caption_width()).min(slot);
        [
            Layer {
                origin: centred(caption_width),
                scale: 1.0,
                drawing: self.caption(caption_width),
            },
            Layer {
                origin: centred(width) + point(0.0, CAPTION),
                scale,
                drawing: self.figure.drawing,
            },
        ]
    }

    fn caption_width(&self) -> f32 {
        let words = NUMBER.width(&self.number.to_string()) + TITLE.width(&self.title);
        words + REMARK.width(&self.remark) + 3.0 * SPACE
    }

    /// The number and the title on the left, and the remark on the right. What is too long is first
    /// set smaller, and then cut.
    fn caption(&self, width: f32) -> Drawing {
        let squeeze = ((width / self.caption_width()).clamp(0.7, 1.0) * 20.0).floor() / 20.0;
        let [number_type, title_type, remark_type] =
            [NUMBER, TITLE, REMARK].map(|kind| TextStyle { size: kind.size * squeeze, ..kind });
        let number = self.number.to_string();
        let left = number_type.width(&number) + SPACE * squeeze;
        let remark = remark_type.cut(&self.remark, width - left);
        let title_room = width - left - remark_type.width(&remark) - SPACE * squeeze;
        let at = |x| point(x, CAPTION - 5.0);
        let mut drawing = Drawing::default();
        drawing.text(at(1.0), Anchor::Start, number_type, &number);
        if title_room > title_type.size {
            drawing.text(
                at(left),
                Anchor::Start,
                title_type,
                &title_type.cut(&self.title, title_room),
            );
        }
        drawing.text(at(width - 1.0), Anchor::End, remark_type, &remark);
        drawing
    }
}
