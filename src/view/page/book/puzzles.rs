//! The pages of a chapter's puzzles.

use super::answers::Keyed;
use super::design::BookDesign;
use super::leaf::Leaf;
use crate::engine::Difficulty;
use crate::view::page::card::Card;
use crate::view::page::drawing::{Point, point};
use crate::view::page::entry::{Answer, Entry};
use crate::view::page::figure::SIDE;
use crate::view::page::slots::Slots;
use crate::view::page::wording::{capitalised, own_rules};
use crate::view::page::writer::Bookmark;

/// The numbers of puzzles that make a tidy page, the fullest first.
const PER_PAGE: [usize; 3] = [4, 2, 1];

/// A square narrower than this many of the thinnest lines would be filled in by them.
const LINES_TO_A_SQUARE: f32 = 8.0;

/// What cannot be printed large enough, and why.
#[derive(Debug)]
pub enum Unprintable {
    Puzzle { number: usize, reason: String },
    Example { first_puzzle: usize, reason: String },
}

pub struct PuzzlePages {
    first_number: usize,
    cards: Vec<Card>,
    tiers: Vec<Option<Difficulty>>,
    answers: Vec<Option<Answer>>,
    /// With the number of cards on each.
    pages: Vec<(Slots, usize)>,
}

impl PuzzlePages {
    /// What a puzzle has beyond the chapter's `rules` goes beneath it.
    pub fn new(
        design: &BookDesign,
        entries: impl Iterator<Item = (usize, Entry)>,
        rules: &[String],
        per_page: Option<usize>,
    ) -> Self {
        let (cards, tiers, answers, pages) = Default::default();
        let mut this = Self { first_number: usize::MAX, cards, tiers, answers, pages };
        for (number, entry) in entries {
            let tier = entry.difficulty.map(|tier| capitalised(tier.name()));
            let title = Vec::from_iter(
                tier.into_iter().chain(Some(entry.title).filter(|it| !it.is_empty())),
            );
            let beneath = own_rules(&entry.rules, rules).into_iter().chain(entry.notes).collect();
            let card = Card::new(number, entry.figure, design.print());
            this.cards.push(Card { title: title.join(" · "), beneath, ..card });
            this.first_number = this.first_number.min(number);
            this.tiers.push(entry.difficulty);
            this.answers.push(entry.answer);
        }
        let mut rest = this.cards.as_slice();
        // A chapter of one or two puzzles has its page to itself.
        let tidy = PER_PAGE.map(|count| count.min(rest.len().next_power_of_two()));
        while !rest.is_empty() {
            let page = |count: usize| {
                let cards = &rest[..count.min(rest.len())];
                (Slots::best(count, design.room(), cards), cards)
            };
            let mut roomy = tidy
                .into_iter()
                .map(page)
                .filter(|(slots, cards)| slots.comfort(cards, 1.0) >= 1.0);
            let (slots, cards) = match per_page.or(design.is_large_print.then_some(1)) {
                Some(count) => page(count),
                None => roomy.next().unwrap_or_else(|| page(1)),
            };
            this.pages.push((slots, cards.len()));
            rest = &rest[cards.len()..];
        }
        this
    }

    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    /// The page of each card, from 0, and its slots.
    fn places(&self) -> impl Iterator<Item = (usize, Slots)> {
        let pages = self.pages.iter().enumerate();
        pages.flat_map(|(page, &(slots, count))| std::iter::repeat_n((page, slots), count))
    }

    pub fn faults(&self, design: &BookDesign) -> Vec<Unprintable> {
        let mut faults = Vec::new();
        for (index, (_, slots)) in self.places().enumerate() {
            let crowd = match slots.rows * slots.columns {
                1 => String::new(),
                _ => "with so many on a page, ".into(),
            };
            let reason =
                too_small(&self.cards[index], slots.size).map(|why| crowd + &why).or_else(|| {
                    let Some(Answer::Board(figure)) = &self.answers[index] else { return None };
                    let answer = Card::new("", figure.clone(), design.print());
                    too_small(&answer, design.room()).map(|why| format!("in its answer, {why}"))
                });
            faults.extend(
                reason.map(|reason| Unprintable::Puzzle {
                    number: self.first_number + index,
                    reason,
                }),
            );
        }
        faults
    }

    /// `Puzzles 1 to 20, easy to hard`
    pub fn description(&self) -> String {
        let numbers = match self.cards.len() {
            1 => format!("Puzzle {}", self.first_number),
            count => format!("Puzzles {}–{}", self.first_number, self.first_number + count - 1),
        };
        let tiers = || self.tiers.iter().flatten();
        match tiers().min().zip(tiers().max()) {
            None => numbers,
            Some((low, high)) if low == high => format!("{numbers}, {low}"),
            Some((low, high)) => format!("{numbers}, {low} to {high}"),
        }
    }

    /// Each answer with the page of its puzzle, if the puzzles start on `first_page`.
    pub fn take_answers(&mut self, first_page: usize) -> Vec<Keyed> {
        let answers = std::mem::take(&mut self.answers);
        let placed = (self.first_number..).zip(self.places()).zip(answers);
        placed
            .filter_map(|((number, (page, _)), answer)| {
                Some(Keyed { number, page: first_page + page, answer: answer? })
            })
            .collect()
    }

    pub fn point_to(&mut self, answer_pages: &[usize]) {
        for (card, &page) in self.cards.iter_mut().zip(answer_pages) {
            (card.remark, card.link) = (format!("Answer p. {page}"), Some(page));
        }
    }

    pub fn into_leaves(self, title: &str) -> Vec<Leaf> {
        let mut cards = self.cards.into_iter().zip(self.tiers);
        let mut last_tier = None;
        let leaf = |(slots, count): (Slots, usize)| {
            let mut leaf = Leaf::headed(title, Vec::new());
            let cards = Vec::from_iter(cards.by_ref().take(count));
            let height = |card: &Card| card.height(slots.size, card.scale(slots.size));
            let tallest = cards.iter().map(|(card, _)| height(card)).fold(0.0, f32::max);
            // A little above the middle looks like the middle.
            let lowered = point(0.0, (slots.size.y - tallest) * 0.4);
            for (index, (card, tier)) in cards.into_iter().enumerate() {
                if let Some(tier) = tier.filter(|&tier| last_tier.replace(tier) != Some(tier)) {
                    let title =
                        format!("{}: from puzzle {}", capitalised(tier.name()), card.number);
                    leaf.bookmarks.push(Bookmark { title, is_nested: true });
                }
                let scale = card.scale(slots.size);
                leaf.layers.extend(card.placed(slots.corner(index) + lowered, slots.size.x, scale));
            }
            leaf
        };
        self.pages.into_iter().map(leaf).collect()
    }
}

/// Why a card cannot keep the least sizes of text and lines in this slot, if it cannot.
pub fn too_small(card: &Card, slot: Point) -> Option<String> {
    let (scale, print) = (card.scale(slot), card.print);
    let least_side = LINES_TO_A_SQUARE * print.least_line;
    let down = |size: f32| (size * 10.0).floor() / 10.0;
    let fault = match card.figure.smallest_text {
        Some(size) if scale < card.legible_scale() => {
            format!(
                "its smallest text would be {} pt, under the least of {} pt",
                down(size * scale),
                print.least_text
            )
        }
        _ if scale * SIDE < least_side => {
            format!(
                "its squares would be {} pt wide, too small for lines of {} pt",
                down(scale * SIDE),
                print.least_line
            )
        }
        _ => return None,
    };
    if !card.beneath.is_empty() && card.text_height(slot) > slot.y / 2.0 {
        return Some(format!("its notes and rules take so much room that {fault}"));
    }
    let needed = card.figure.size * card.legible_scale().max(least_side / SIDE);
    let inches = |size: Point| format!("{:.1}x{:.1} in", size.x / 72.0, size.y / 72.0);
    let given = slot - point(0.0, card.text_height(slot));
    Some(format!("{fault}: the board needs {}, and has {}", inches(needed), inches(given)))
}
