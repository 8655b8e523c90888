//! A page before it knows its number, and so on which side it is bound.

use super::design::BookDesign;
use crate::view::page::drawing::{Anchor, Drawing, Grey, point};
use crate::view::page::flow::Flow;
use crate::view::page::font::{TextStyle, Typeface};
use crate::view::page::writer::{Bookmark, Layer, Page};

const RUNNING_HEAD: TextStyle = TextStyle::new(Typeface::Serif, 8.5).for_titles();
const FOLIO: TextStyle = TextStyle::new(Typeface::Serif, 9.0);

/// The default is a blank page.
#[derive(Default)]
pub struct Leaf {
    /// Measured from the corner of the room between the margins.
    pub layers: Vec<Layer>,
    /// At the outer edge. The book's title is at the inner one, if there is room.
    pub running_head: Option<String>,
    pub shows_number: bool,
    pub bookmarks: Vec<Bookmark>,
}

impl Leaf {
    pub fn headed(head: &str, layers: Vec<Layer>) -> Self {
        Self { layers, running_head: Some(head.into()), shows_number: true, bookmarks: Vec::new() }
    }

    /// The pages of a part of the book. The first shows the title, so it has no running head.
    pub fn run(flow: Flow, title: &str) -> Vec<Self> {
        let mut leaves =
            Vec::from_iter(flow.into_pages().into_iter().map(|it| Self::headed(title, it)));
        leaves[0].running_head = None;
        leaves[0].bookmarks.push(Bookmark { title: title.into(), is_nested: false });
        leaves
    }

    pub fn into_page(self, number: usize, design: &BookDesign) -> Page {
        let (corner, width) = (design.corner(number), design.room().x);
        let is_right_hand = number % 2 == 1;
        let (inner, outer) =
            if is_right_hand { (Anchor::Start, Anchor::End) } else { (Anchor::End, Anchor::Start) };
        let at = |y| point(corner.x + width * outer.share(), y);
        let mut drawing = Drawing::default();
        if let Some(head) = &self.running_head {
            let style = design.print().sized(RUNNING_HEAD);
            let words = style.cut(head, width);
            let baseline = design.margin + 0.8 * style.size;
            drawing.text(at(baseline), outer, style, &words);
            if style.width(&words) + style.width(&design.title) + 2.0 * style.size < width {
                let (start, quiet) = (
                    point(corner.x + width * inner.share(), baseline),
                    TextStyle { grey: Grey::DARK, ..style },
                );
                drawing.text(start, inner, quiet, &design.title);
            }
            let y = baseline + 0.55 * style.size;
            let ends = [0.5, width - 0.5].map(|x| point(corner.x + x, y));
            drawing.path(design.rule(), |path| path.line(ends));
        }
        if self.shows_number {
            let style = design.print().sized(FOLIO);
            drawing.text(at(design.trim[1] - design.margin), outer, style, &number.to_string());
        }
        let contents = self.layers.into_iter().map(|layer| layer.moved(corner));
        let layers = [drawing.into()].into_iter().chain(contents).collect();
        Page { size: point(design.trim[0], design.trim[1]), layers, bookmarks: self.bookmarks }
    }
}

/// Adds a blank page if the last is a right-hand one.
pub fn fill_last_sheet(leaves: &mut Vec<Leaf>) {
    leaves.resize_with(leaves.len().next_multiple_of(2), Leaf::default);
}
