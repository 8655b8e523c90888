//! The page that is being filled: a heading, lines of text, figures in slots, and a number.

use super::card::CaptionedFigure;
use super::drawing::{Anchor, Drawing, Grey, Layer, Page, Paint, Part, Point, point};
use super::figure::Figure;
use super::font::TextStyle;
use super::slots::Slots;

/// 15 mm, which every printer can keep to.
const MARGIN: f32 = 42.5;
const FOOTER: f32 = 14.0;
const HEADING: TextStyle = TextStyle::bold(17.0);
const MAX_HEADING_LINES: usize = 3;
const ABOVE_FIGURES: f32 = 14.0;
const INDENT: f32 = 12.0;

/// Text that is printed above the figures.
pub struct Paragraph {
    pub kind: TextStyle,
    pub bulleted: bool,
    pub words: String,
}

struct Line {
    kind: TextStyle,
    height: f32,
    indent: f32,
    bullet: bool,
    words: String,
}

/// How full a page may be.
#[derive(Clone, Copy)]
pub enum Packing {
    Exactly(usize),
    /// Up to `max` figures, while each has this share of its comfortable size.
    Comfortably {
        max: usize,
        share: f32,
    },
}

pub struct Sheet {
    part: Part,
    paper: Point,
    packing: Packing,
    /// The same on every page. With none, each page is headed by its topic.
    heading: Option<Vec<String>>,
    lines: Vec<Line>,
    text_height: f32,
    cards: Vec<CaptionedFigure>,
    pages_done: usize,
}

impl Sheet {
    pub fn new(part: Part, paper: Point, packing: Packing, heading: Option<&str>) -> Self {
        let width = paper.x - 2.0 * MARGIN;
        let heading = heading.map(|words| {
            let mut lines: Vec<String> = HEADING.lines(words, width).map(String::from).collect();
            if lines.len() > MAX_HEADING_LINES {
                let rest = lines.split_off(MAX_HEADING_LINES - 1).join(" ");
                lines.push(HEADING.cut(&rest, width));
            }
            lines
        });
        let (lines, cards) = (Vec::new(), Vec::new());
        Self { part, paper, packing, heading, lines, text_height: 0.0, cards, pages_done: 0 }
    }

    /// Adds some text and then a card, and hands over each page that this fills.
    pub fn add<E>(
        &mut self,
        text: &[Paragraph],
        card: Option<CaptionedFigure>,
        mut done: impl FnMut(Page) -> Result<(), E>,
    ) -> Result<(), E> {
        let lines: Vec<Line> = text.iter().flat_map(|paragraph| self.broken(paragraph)).collect();
        let height = lines.iter().map(|line| line.height).sum();
        if !self.cards.is_empty() && !self.holds(height, card.as_ref()) {
            done(self.take_page(false))?;
        }
        for line in lines {
            // A heading stays with the line under it.
            let needed = if line.indent == 0.0 { 2.0 * line.height } else { line.height };
            if self.room(needed).y < 0.0 {
                done(self.take_page(false))?;
            }
            self.text_height += line.height;
            self.lines.push(line);
        }
        let Some(card) = card else { return Ok(()) };
        if self.cards.is_empty() && self.is_mostly_text(0.0) && !self.holds(0.0, Some(&card)) {
            done(self.take_page(false))?;
        }
        self.cards.push(card);
        Ok(())
    }

    /// The last page, if there is anything on it.
    pub fn finish(mut self) -> Option<Page> {
        let alone = self.pages_done == 0;
        (!self.cards.is_empty() || !self.lines.is_empty()).then(|| self.take_page(alone))
    }

    fn broken(&self, paragraph: &Paragraph) -> Vec<Line> {
        let Paragraph { kind, bulleted, ref words } = *paragraph;
        let indent = if bulleted { INDENT } else { 0.0 };
        let lines = kind.lines(words, self.room(0.0).x - indent).enumerate();
        let line = |(number, words): (usize, &str)| {
            let above = if number == 0 && !bulleted { 0.5 * kind.size } else { 0.0 };
            let (height, bullet) = (kind.leading() + above, bulleted && number == 0);
            Line { kind, height, indent, bullet, words: words.into() }
        };
        lines.map(line).collect()
    }

    fn heading_height(&self) -> f32 {
        self.heading.as_ref().map_or(1, Vec::len) as f32 * HEADING.leading()
    }

    /// What would be left for figures, after `more` text.
    fn room(&self, more: f32) -> Point {
        let taken = self.heading_height() + self.text_height + more + ABOVE_FIGURES + FOOTER;
        self.paper - point(2.0 * MARGIN, 2.0 * MARGIN + taken)
    }

    fn is_mostly_text(&self, more: f32) -> bool {
        self.text_height + more > self.room(more).y
    }

    fn figures(&self) -> Vec<&Figure> {
        self.cards.iter().map(|card| &card.figure).collect()
    }

    fn holds(&self, more_text: f32, card: Option<&CaptionedFigure>) -> bool {
        let mut figures = self.figures();
        figures.extend(card.map(|card| &card.figure));
        let count = figures.len();
        match self.packing {
            Packing::Exactly(max) => count <= max && !self.is_mostly_text(more_text),
            Packing::Comfortably { max, share } => {
                let slots = Slots::best(count, self.room(more_text), &figures);
                count <= max && slots.comfort(&figures) >= share
            }
        }
    }

    /// A page that is not full has the slots of one that is, unless it is `alone`.
    fn slots(&self, alone: bool) -> Slots {
        let (figures, room) = (self.figures(), self.room(0.0));
        let slots = |count| Slots::best(count, room, &figures);
        let least = figures.len().max(1);
        match self.packing {
            Packing::Exactly(count) => slots(count),
            Packing::Comfortably { .. } if alone && self.part == Part::Puzzles => slots(least),
            Packing::Comfortably { max, share } => {
                let mut fullest_first = (least..=max).rev().map(slots);
                fullest_first.find(|slots| slots.comfort(&figures) >= share).unwrap_or(slots(least))
            }
        }
    }

    fn take_page(&mut self, alone: bool) -> Page {
        self.pages_done += 1;
        let slots = self.slots(alone);
        let top = self.paper.y - MARGIN - FOOTER - self.room(0.0).y;
        let mut layers = vec![Layer { origin: Point::default(), scale: 1.0, drawing: self.text() }];
        for (index, card) in self.cards.drain(..).enumerate() {
            let corner = point(MARGIN, top) + slots.corner(index);
            let scale = slots.scale(&card.figure);
            layers.extend(card.placed(corner, slots.size.x, scale));
        }
        self.lines.clear();
        self.text_height = 0.0;
        Page { size: self.paper, layers }
    }

    /// The heading, the lines of text and the page number.
    fn text(&self) -> Drawing {
        let mut drawing = Drawing::default();
        let right = self.paper.x - MARGIN;
        let topic = [HEADING.cut(self.topic(), right - MARGIN)];
        let mut y = MARGIN;
        for words in self.heading.as_deref().unwrap_or(&topic) {
            drawing.text(point(MARGIN, y + HEADING.digit_height()), Anchor::Start, HEADING, words);
            y += HEADING.leading();
        }
        let rule = [point(MARGIN, y - 2.0), point(right, y - 2.0)];
        drawing.path(Paint::Line(Grey::BLACK, 0.6), |path| path.line(rule));
        for line in &self.lines {
            y += line.height;
            let start = point(MARGIN, y - 3.0);
            drawing.text(start, Anchor::Start, line.kind, if line.bullet { "•" } else { "" });
            drawing.text(start + point(line.indent, 0.0), Anchor::Start, line.kind, &line.words);
        }
        let number = match self.part {
            Part::Puzzles => format!("Page {}", self.pages_done),
            Part::Answers => format!("Answers, page {}", self.pages_done),
        };
        let foot = point(self.paper.x / 2.0, self.paper.y - MARGIN + 6.0);
        drawing.text(foot, Anchor::Middle, TextStyle::quiet(8.5), &number);
        drawing
    }

    fn topic(&self) -> &str {
        match self.cards.split_first() {
            Some((first, rest)) if rest.iter().all(|card| card.topic == first.topic) => {
                &first.topic
            }
            _ => "Puzzles",
        }
    }
}
