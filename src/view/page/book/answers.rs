//! The answers at the back, as close together as they can be read.

use super::design::BookDesign;
use super::leaf::Leaf;
use crate::view::page::card::Card;
use crate::view::page::drawing::{Anchor, Item, point};
use crate::view::page::entry::Answer;
use crate::view::page::figure::SIDE;
use crate::view::page::flow::Flow;
use crate::view::page::font::TextStyle;
use crate::view::page::writer::Bookmark;

pub const TITLE: &str = "Answers";

/// In points: the room between boards, the least width of one with its caption, and the sides of a
/// square that suit an answer.
const BETWEEN: f32 = 12.0;
const NARROWEST: f32 = 72.0;
const SIDES: [f32; 2] = [6.5, 18.0];

/// An answer, with the number and the page of its puzzle.
pub struct Keyed {
    pub number: usize,
    pub page: usize,
    pub answer: Answer,
}

pub struct AnswerPages<'a> {
    design: &'a BookDesign,
    first_page: usize,
    flow: Flow,
    /// The title of each chapter, and the page of the flow where its answers start.
    chapters: Vec<(String, usize)>,
    /// A chapter's title, which waits to stay with its first answer.
    heading: Option<String>,
}

impl<'a> AnswerPages<'a> {
    pub fn new(design: &'a BookDesign, first_page: usize) -> Self {
        Self {
            design,
            first_page,
            flow: design.opening(TITLE, ""),
            chapters: Vec::new(),
            heading: None,
        }
    }

    /// Adds a chapter's answers, and gives the page of each.
    pub fn add(&mut self, title: &str, answers: Vec<Keyed>) -> Vec<usize> {
        self.heading = Some(title.into());
        let (mut pages, mut cards) = (Vec::new(), Vec::new());
        for Keyed { number, page, answer } in answers {
            match answer {
                Answer::Board(figure) => cards.push(Card {
                    remark: format!("page {page}"),
                    link: Some(page),
                    ..Card::new(number, figure, self.design.print())
                }),
                Answer::Text(words) => {
                    pages.extend(self.add_boards(std::mem::take(&mut cards)));
                    pages.push(self.add_words(number, page, &words));
                }
            }
        }
        pages.extend(self.add_boards(cards));
        pages
    }

    pub fn into_leaves(self) -> Vec<Leaf> {
        let mut leaves = Leaf::run(self.flow, TITLE);
        for (title, page) in self.chapters {
            leaves[page].bookmarks.push(Bookmark { title, is_nested: true });
        }
        leaves
    }

    /// Makes room for something this high, and gives the page that it will be on.
    fn make_room(&mut self, height: f32) -> usize {
        if let Some(title) = self.heading.take() {
            let style = self.design.subheading().for_titles();
            let lines = style.lines(&title, self.flow.room.x).count() as f32;
            self.flow.gap(0.4 * style.size);
            self.flow.keep_together(lines * style.leading() + height);
            self.flow.paragraph(style, Anchor::Start, &title);
            self.chapters.push((title, self.flow.page()));
        }
        self.flow.keep_together(height);
        self.first_page + self.flow.page()
    }

    fn add_boards(&mut self, cards: Vec<Card>) -> Vec<usize> {
        let (room, magnification) = (self.flow.room, self.design.print().magnification);
        let [small, large] = SIDES.map(|side| side * magnification / SIDE);
        let slot = |columns: usize| point((room.x + BETWEEN) / columns as f32 - BETWEEN, room.y);
        let most = ((room.x + BETWEEN) / (NARROWEST * magnification + BETWEEN)) as usize;
        let (mut pages, mut cards) = (Vec::new(), cards.into_iter());
        while cards.len() > 0 {
            let fits = |&columns: &usize| {
                let mut row = cards.as_slice().iter().take(columns);
                row.all(|card| card.scale(slot(columns)) >= card.legible_scale().max(small))
            };
            let columns = (2..=most).rev().find(fits).unwrap_or(1);
            let (row, slot) = (Vec::from_iter(cards.by_ref().take(columns)), slot(columns));
            let scale = |card: &Card| card.scale(slot).min(card.legible_scale().max(large));
            let height = row.iter().map(|card| card.height(slot, scale(card))).fold(0.0, f32::max);
            pages.extend(std::iter::repeat_n(self.make_room(height), row.len()));
            let place = |(index, card): (usize, Card)| {
                let scale = scale(&card);
                card.placed(point(index as f32 * (slot.x + BETWEEN), 0.0), slot.x, scale)
            };
            self.flow.put(height, row.into_iter().enumerate().flat_map(place));
            self.flow.gap(0.6 * BETWEEN);
        }
        pages
    }

    fn add_words(&mut self, number: usize, puzzle_page: usize, words: &str) -> usize {
        let sized = |style| self.design.print().sized(style);
        let [bold, quiet, body] =
            [TextStyle::bold(10.0), TextStyle::quiet(8.5), TextStyle::regular(8.5)].map(sized);
        let lines = body.lines(words, self.flow.room.x).take(4).count() as f32;
        let page = self.make_room(bold.leading() + lines * body.leading());
        let (number, width) = (number.to_string(), self.flow.room.x);
        self.flow.line(bold, |drawing, y| {
            drawing.text(point(0.0, y), Anchor::Start, bold, &number);
            let beside = point(bold.width(&number) + 0.7 * bold.size, y);
            drawing.text(beside, Anchor::Start, quiet, &format!("page {puzzle_page}"));
            drawing.0.push(Item::Link { size: point(width, bold.leading()), page: puzzle_page });
        });
        self.flow.paragraph(body, Anchor::Start, words);
        self.flow.gap(0.5 * body.size);
        page
    }
}
