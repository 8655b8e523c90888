//! The page of a worksheet that is being filled: a heading, text, cards in slots, and a number.

use super::card::Card;
use super::drawing::{Anchor, Drawing, Grey, Paint, Point, point};
use super::flow::Flow;
use super::font::TextStyle;
use super::instructions::{self, Instructions};
use super::print::Print;
use super::slots::Slots;
use super::wording::capitalised;
use super::writer::{Layer, Page};

/// 15 mm, which every printer can keep to.
const MARGIN: f32 = 42.5;
const FOOTER: f32 = 14.0;
const HEADING: TextStyle = TextStyle::bold(17.0).for_titles();
const MAX_HEADING_LINES: usize = 3;
const NAME_LINE: f32 = 34.0;
const ABOVE_FIGURES: f32 = 14.0;
const RULE: Paint = Paint::Line(Grey::BLACK, Print::ORDINARY.least_line);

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

/// What is the same on every page.
#[derive(Clone)]
pub struct Form {
    pub paper: Point,
    pub packing: Packing,
    /// With none, each page is headed by its kind of puzzle.
    pub heading: Option<String>,
    pub has_name_line: bool,
    /// What stands before the page's number.
    pub foot: String,
}

pub struct Sheet {
    form: Form,
    heading: Option<Vec<String>>,
    /// Paragraphs under their headings, which belong to no card.
    texts: Vec<(String, String)>,
    cards: Vec<Card>,
    /// One for each card, or none at all.
    instructions: Vec<Instructions>,
    pages_done: usize,
}

impl Sheet {
    pub fn new(form: Form) -> Self {
        let width = form.paper.x - 2.0 * MARGIN;
        let heading = form.heading.as_ref().map(|words| {
            let mut lines: Vec<String> = HEADING.lines(words, width).map(String::from).collect();
            if lines.len() > MAX_HEADING_LINES {
                let rest = lines.split_off(MAX_HEADING_LINES - 1).join(" ");
                lines.push(HEADING.cut(&rest, width));
            }
            lines
        });
        let (texts, cards, instructions) = Default::default();
        Self { form, heading, texts, cards, instructions, pages_done: 0 }
    }

    /// Returns the pages that had to be ended to make room.
    pub fn add_card(&mut self, card: Card, instructions: Option<Instructions>) -> Vec<Page> {
        self.cards.push(card);
        self.instructions.extend(instructions);
        if !self.is_overfull() {
            return Vec::new();
        }
        let last = (self.cards.pop(), self.instructions.pop());
        let pages = self.take_pages(false);
        self.cards.extend(last.0);
        self.instructions.extend(last.1);
        pages
    }

    /// Returns the pages that had to be ended to make room.
    pub fn add_text(&mut self, heading: String, words: String) -> Vec<Page> {
        self.texts.push((heading, words));
        if !self.is_overfull() {
            return Vec::new();
        }
        let last = self.texts.pop();
        let pages = self.take_pages(false);
        self.texts.extend(last);
        pages
    }

    /// The last pages, if there is anything for them.
    pub fn finish(mut self) -> Vec<Page> {
        if self.cards.is_empty() && self.texts.is_empty() {
            return Vec::new();
        }
        self.take_pages(self.pages_done == 0 && !self.instructions.is_empty())
    }

    fn top(&self) -> f32 {
        let heading = self.heading.as_ref().map_or(1, Vec::len) as f32 * HEADING.leading();
        MARGIN + heading + 4.0 + if self.form.has_name_line { NAME_LINE } else { 0.0 }
    }

    /// The text above the cards. What belongs to one card goes beneath it, where there is room.
    fn text(&mut self) -> Flow {
        let room = self.form.paper - point(2.0 * MARGIN, self.top() + MARGIN + FOOTER);
        let mut flow = Flow::new(room);
        for (heading, words) in &self.texts {
            instructions::list(&mut flow, heading, [words]);
        }
        if self.instructions.len() > 1 {
            let mut shared = Flow::new(room);
            instructions::share_out(&self.instructions, &mut self.cards, &mut shared);
            let Packing::Exactly(count) = self.form.packing else { return shared };
            let slot = Slots::best(count, figure_room(&shared), &self.cards).size;
            let has_room = |card: &Card| card.text_height(slot) < slot.y / 2.0;
            if self.cards.iter().all(|card| card.beneath.is_empty() || has_room(card)) {
                return shared;
            }
        }
        self.cards.iter_mut().for_each(|card| card.beneath.clear());
        instructions::list_all(&self.instructions, &self.cards, &mut flow);
        flow
    }

    fn is_overfull(&mut self) -> bool {
        let count = self.cards.len();
        if count + self.texts.len() == 1 {
            return false;
        }
        let (Packing::Exactly(max) | Packing::Comfortably { max, .. }) = self.form.packing;
        if count > max {
            return true;
        }
        let text = self.text();
        text.page() > 0 || count > 0 && !self.holds_cards_under(&text)
    }

    fn holds_cards_under(&self, text: &Flow) -> bool {
        match self.form.packing {
            Packing::Exactly(_) => !is_mostly_text(text),
            Packing::Comfortably { share, .. } => {
                let slots = Slots::best(self.cards.len(), figure_room(text), &self.cards);
                slots.comfort(&self.cards, share) >= 1.0
            }
        }
    }

    /// A page that is not full has the slots of one that is, unless it is `alone`.
    fn slots(&self, room: Point, alone: bool) -> Slots {
        let slots = |count| Slots::best(count, room, &self.cards);
        let least = self.cards.len().max(1);
        match self.form.packing {
            Packing::Exactly(count) => slots(count),
            Packing::Comfortably { .. } if alone => slots(least),
            Packing::Comfortably { max, share } => {
                let mut fullest_first = (least..=max).rev().map(slots);
                let roomy = fullest_first.find(|slots| slots.comfort(&self.cards, share) >= 1.0);
                roomy.unwrap_or_else(|| slots(least))
            }
        }
    }

    /// More than one only if the text is longer than a page.
    fn take_pages(&mut self, alone: bool) -> Vec<Page> {
        let mut flow = self.text();
        if !self.cards.is_empty() && is_mostly_text(&flow) && !self.holds_cards_under(&flow) {
            flow.keep_together(flow.room.y);
        }
        let slots = self.slots(figure_room(&flow), alone);
        let cards = self.cards.drain(..).enumerate().flat_map(|(index, card)| {
            let scale = card.scale(slots.size);
            card.placed(slots.corner(index) + point(0.0, ABOVE_FIGURES), slots.size.x, scale)
        });
        flow.put(flow.left(), cards);
        let pages = flow.into_pages().into_iter().map(|layers| self.framed(layers)).collect();
        self.texts.clear();
        self.instructions.clear();
        pages
    }

    /// Adds the heading, the lines for a name and the page's number.
    fn framed(&mut self, contents: Vec<Layer>) -> Page {
        self.pages_done += 1;
        let mut drawing = Drawing::default();
        let (paper, right) = (self.form.paper, self.form.paper.x - MARGIN);
        let topic = [HEADING.cut(&self.topic(), right - MARGIN)];
        let mut y = MARGIN;
        for words in self.heading.as_deref().unwrap_or(&topic) {
            drawing.text(point(MARGIN, y + HEADING.digit_height()), Anchor::Start, HEADING, words);
            y += HEADING.leading();
        }
        drawing.path(RULE, |path| path.line([point(MARGIN, y - 2.0), point(right, y - 2.0)]));
        if self.form.has_name_line {
            let (date, y) = (right - 150.0, y + NAME_LINE - 8.0);
            blank(&mut drawing, "Name", point(MARGIN, y), date - 20.0);
            blank(&mut drawing, "Date", point(date, y), right);
        }
        let number = format!("{} {}", self.form.foot, self.pages_done);
        let foot = point(paper.x / 2.0, paper.y - MARGIN + 6.0);
        drawing.text(foot, Anchor::Middle, TextStyle::quiet(8.5), &number);
        let contents = contents.into_iter().map(|layer| layer.moved(point(MARGIN, self.top())));
        Page::new(paper, [drawing.into()].into_iter().chain(contents).collect())
    }

    fn topic(&self) -> String {
        instructions::only_kind(&self.instructions).map_or("Puzzles".into(), capitalised)
    }
}

fn figure_room(text: &Flow) -> Point {
    point(text.room.x, text.left() - ABOVE_FIGURES)
}

fn is_mostly_text(text: &Flow) -> bool {
    text.left() < text.room.y / 2.0
}

/// A label, and a line to write on as far as `right`.
fn blank(drawing: &mut Drawing, label: &str, start: Point, right: f32) {
    let style = TextStyle::regular(10.5);
    drawing.text(start, Anchor::Start, style, label);
    let from = start + point(style.width(label) + 6.0, 2.0);
    drawing.path(RULE, |path| path.line([from, point(right, from.y)]));
}
