//! A small puzzle, worked for the reader: its first steps in words, and its solution.

use super::design::BookDesign;
use super::opener::subheading;
use super::puzzles::too_small;
use super::steps::{first_mines, first_steps, with_mines};
use crate::engine::{Controls, Failure, Game, Puzzle, ReportBlock, Scene, SolveOptions};
use crate::view::page::card::Card;
use crate::view::page::drawing::{Anchor, point};
use crate::view::page::figure::Figure;
use crate::view::page::flow::Flow;
use crate::view::page::wording::{as_sentence, notation, own_rules, uncapitalised};
use crate::work::Context;

/// In points: the room between boards, and the sides of a square that suit an example.
const BETWEEN: f32 = 16.0;
const SIDES: [f32; 2] = [20.0, 32.0];

pub struct Example {
    rules: Vec<String>,
    start: Figure,
    /// After the steps, where they write something.
    midway: Option<Figure>,
    end: Figure,
    working: Working,
}

enum Working {
    /// The first steps of reasoning.
    Steps(Vec<String>),
    /// The moves that win, and how to read them.
    Moves(Vec<String>),
}

impl Example {
    pub fn new(puzzle: &Puzzle, context: &Context) -> Result<Self, Failure> {
        let (board, controls) = (puzzle.board(), puzzle.board().controls());
        let printed = board.printed(puzzle.played(), puzzle.about.difficulty, context)?;
        let mut game = Game::new(puzzle.clone())?;
        let (working, midway, end) = match board.printed_answer(puzzle.played(), context)? {
            ReportBlock::Text(moves) => {
                let solution = puzzle.solve(&SolveOptions::default(), context)?;
                let played =
                    Vec::from_iter(puzzle.played().iter().copied().chain(solution.moves()));
                let words = [moves].into_iter().chain(notation(&controls).map(String::from));
                (Working::Moves(words.collect()), None, board.scene(&played))
            }
            ReportBlock::Board(solved) if controls == Controls::Sweep => {
                let (steps, midway) = first_mines(&printed.scene);
                (Working::Steps(steps), midway, with_mines(&printed.scene, &solved))
            }
            ReportBlock::Board(solved) => {
                let steps = first_steps(&mut game, context)?;
                (Working::Steps(steps), game.puzzle().scene(), Scene::clone(&solved))
            }
        };
        let labelled = !matches!(controls, Controls::Slide | Controls::Steer);
        let figure = |scene: &Scene| Figure::new(scene, labelled);
        Ok(Self {
            rules: printed.rules.iter().map(|rule| as_sentence(rule)).collect(),
            start: figure(&printed.scene),
            midway: midway.as_ref().map(figure),
            end: figure(&end),
            working,
        })
    }

    /// Adds it under the chapter's `rules`. The error says why it is too small to print.
    pub(super) fn set(
        self,
        design: &BookDesign,
        rules: &[String],
        flow: &mut Flow,
    ) -> Result<(), String> {
        let (body, room) = (design.body(), flow.room);
        let (first, last) = match self.working {
            Working::Steps(_) => ("Puzzle", "Solution"),
            Working::Moves(_) => ("Start", "Finish"),
        };
        let card = |title: &str, figure| Card {
            title: title.into(),
            ..Card::new("", figure, design.print())
        };
        let mut cards = vec![card(first, self.start), card(last, self.end)];
        let [small, large] = SIDES.map(|side| side * design.print().magnification / 100.0);
        let slot = |columns: usize| point((room.x + BETWEEN) / columns as f32 - BETWEEN, room.y);
        let least = cards.iter().map(Card::legible_scale).fold(0.0, f32::max);
        let fitted = |columns, cards: &[Card]| {
            cards.iter().map(|it| it.scale(slot(columns))).fold(large.max(least), f32::min)
        };
        if let Some(midway) = self.midway.map(|figure| card("First steps", figure))
            && fitted(3, &cards) >= midway.legible_scale().max(least).max(small)
        {
            cards.insert(1, midway);
        }
        let least = cards.iter().map(Card::legible_scale).fold(0.0, f32::max);
        let columns = if fitted(cards.len(), &cards) >= least { cards.len() } else { 1 };
        cards.iter().find_map(|card| too_small(card, slot(columns))).map_or(Ok(()), Err)?;

        let differences = own_rules(&self.rules, rules)
            .map(|own| format!("In this example, {}", uncapitalised(&own)));
        let introduce = |flow: &mut Flow| {
            subheading(design, flow, "Example");
            flow.paragraph(body, Anchor::Start, differences.as_deref().unwrap_or(""));
            flow.gap(0.3 * body.size);
        };
        let height_of = |set: &dyn Fn(&mut Flow)| {
            let mut trial = Flow::new(room);
            set(&mut trial);
            room.y - trial.left() + body.size
        };
        let (above, below) =
            (height_of(&introduce), height_of(&|flow| self.working.set(design, flow)));
        // The boards shrink a little if that keeps the chapter's opening to one page.
        let left = point(room.x, flow.left() - above - below);
        let squeezed = cards.iter().map(|card| card.scale(left)).fold(f32::INFINITY, f32::min);
        let mut scale = fitted(columns, &cards);
        if columns > 1 && squeezed >= least.max(0.8 * small) {
            scale = scale.min(squeezed);
        }
        let width = slot(columns).x;
        let height = cards.iter().map(|card| card.height(slot(columns), scale)).fold(0.0, f32::max);
        // If the rules leave too little room, the example has the next page.
        let whole = above + height * (cards.len() / columns) as f32 + below - body.size;
        flow.keep_together(if whole <= room.y { whole } else { above + height });
        introduce(flow);
        let mut cards = cards.into_iter().peekable();
        while cards.peek().is_some() {
            let row = cards.by_ref().take(columns).enumerate();
            let place = |(index, card): (usize, Card)| {
                card.placed(point(index as f32 * (width + BETWEEN), 0.0), width, scale)
            };
            flow.put(height, row.flat_map(place));
            flow.gap(0.4 * body.size);
        }
        self.working.set(design, flow);
        Ok(())
    }
}

impl Working {
    fn set(&self, design: &BookDesign, flow: &mut Flow) {
        let body = design.body();
        match self {
            Self::Steps(steps) if steps.is_empty() => {}
            Self::Steps(steps) => {
                subheading(design, flow, "First steps");
                for (number, step) in (1..).zip(steps) {
                    flow.item(body, &format!("{number}."), step);
                    flow.gap(0.15 * body.size);
                }
            }
            Self::Moves(paragraphs) => {
                subheading(design, flow, "The moves");
                for paragraph in paragraphs {
                    flow.paragraph(body, Anchor::Start, paragraph);
                    flow.gap(0.4 * body.size);
                }
            }
        }
    }
}
