//! What holds for a whole book: its words, its page and its type.

use crate::view::page::drawing::{Anchor, Drawing, Grey, Paint, Point, point};
use crate::view::page::flow::Flow;
use crate::view::page::font::{TextStyle, Typeface};
use crate::view::page::print::Print;

const BODY: TextStyle = TextStyle::new(Typeface::Serif, 10.0);
const SUBHEADING: TextStyle = TextStyle::new(Typeface::SerifBold, 11.5);
const HEADING: TextStyle = TextStyle::new(Typeface::SerifBold, 23.0).for_titles();

/// In points: the room for the running head, and for the page's number.
const HEAD: f32 = 22.0;
const FOOT: f32 = 16.0;

/// Lengths are in points.
#[derive(Clone, Debug, PartialEq)]
pub struct BookDesign {
    pub title: String,
    pub subtitle: Option<String>,
    pub author: Option<String>,
    /// Lines for the back of the title page.
    pub copyright: Vec<String>,
    /// The paragraphs of an introduction.
    pub introduction: Vec<String>,
    /// The width and height of a page once it is cut.
    pub trim: [f32; 2],
    /// At the top, the bottom and the outer edge.
    pub margin: f32,
    /// The margin at the binding.
    pub gutter: f32,
    pub is_large_print: bool,
}

impl BookDesign {
    pub(super) fn print(&self) -> Print {
        if self.is_large_print { Print::LARGE } else { Print::ORDINARY }
    }

    /// What is left between the margins, the running head and the page's number.
    pub(super) fn room(&self) -> Point {
        let furniture = (HEAD + FOOT) * self.print().magnification;
        point(
            self.trim[0] - self.margin - self.gutter,
            self.trim[1] - 2.0 * self.margin - furniture,
        )
    }

    /// Where that room starts. An odd page is bound on its left.
    pub(super) fn corner(&self, page: usize) -> Point {
        let left = if page % 2 == 1 { self.gutter } else { self.margin };
        point(left, self.margin + HEAD * self.print().magnification)
    }

    pub(super) fn body(&self) -> TextStyle {
        self.print().sized(BODY)
    }

    pub(super) fn aside(&self) -> TextStyle {
        TextStyle { grey: Grey::DARK, ..self.body() }
    }

    pub(super) fn subheading(&self) -> TextStyle {
        self.print().sized(SUBHEADING)
    }

    pub(super) fn rule(&self) -> Paint {
        Paint::Line(Grey::BLACK, self.print().least_line)
    }

    /// The start of a part of the book: its title, a line about it if there is one, and a rule.
    pub(super) fn opening(&self, title: &str, summary: &str) -> Flow {
        let mut flow = Flow::new(self.room());
        let size = if self.is_large_print { 28.0 } else { HEADING.size };
        flow.paragraph(TextStyle { size, ..HEADING }, Anchor::Start, title);
        flow.paragraph(self.aside(), Anchor::Start, summary);
        let mut rule = Drawing::default();
        rule.path(self.rule(), |path| path.line([point(0.5, 6.0), point(flow.room.x - 0.5, 6.0)]));
        flow.put(14.0, [rule.into()]);
        flow
    }
}
