//! All that is printed of one puzzle. Entries can be made on many threads.

use super::card::Card;
use super::figure::Figure;
use super::font::own_fonts;
use super::wording::as_sentence;
use crate::engine::{About, Controls, Difficulty, Failure, Puzzle, ReportBlock};
use crate::grid::Cell;
use crate::work::Context;

pub struct Entry {
    pub(super) kind: String,
    /// With its author. It may be empty.
    pub(super) title: String,
    /// The one that the puzzle has on paper.
    pub(super) difficulty: Option<Difficulty>,
    /// In whole sentences.
    pub(super) rules: Vec<String>,
    /// Whatever else a solver must be told.
    pub(super) notes: Vec<String>,
    pub(super) figure: Figure,
    pub(super) answer: Option<Answer>,
}

pub(super) enum Answer {
    Board(Figure),
    Text(String),
}

impl Entry {
    /// The puzzle must not be a template.
    pub fn new(puzzle: &Puzzle, context: &Context) -> Result<Self, Failure> {
        own_fonts().ok_or_else(|| Failure::invalid("the fonts have not been loaded"))?;
        let printed = puzzle.board().printed(puzzle.played(), puzzle.about.difficulty, context)?;
        let mut sentences = printed.rules.iter().chain(&puzzle.about.note);
        let answer_names_cells = matches!(puzzle.board().controls(), Controls::Shift { .. });
        let labelled = answer_names_cells || sentences.any(|sentence| names_a_cell(sentence));
        let about = About { difficulty: printed.difficulty, ..puzzle.about.clone() };
        let figure = Figure::new(&printed.scene, labelled);
        Ok(Self::of(puzzle.board().kind(), about, &printed.rules, figure))
    }

    pub(super) fn of(kind: &str, about: About, rules: &[String], figure: Figure) -> Self {
        let About { title, author, note, difficulty, .. } = about;
        let byline = author.map(|author| format!("by {author}"));
        let title = title.into_iter().chain(byline).collect::<Vec<_>>().join(", ");
        let in_full = Card::is_long(&title).then(|| title.clone());
        let notes = in_full.into_iter().chain(note).chain(figure.notes.iter().cloned()).collect();
        let rules = rules.iter().map(|rule| as_sentence(rule)).collect();
        Self { kind: kind.into(), title, difficulty, rules, notes, figure, answer: None }
    }

    pub fn answered(self, answer: ReportBlock) -> Self {
        let answer = match answer {
            ReportBlock::Board(scene) => Answer::Board(Figure::new(&scene, false)),
            ReportBlock::Text(words) => Answer::Text(words),
        };
        Self { answer: Some(answer), ..self }
    }

    /// The same, with a board that can be printed small.
    pub fn answered_briefly(self, answer: ReportBlock) -> Self {
        match answer {
            ReportBlock::Board(scene) => {
                Self { answer: Some(Answer::Board(Figure::brief(&scene))), ..self }
            }
            words => self.answered(words),
        }
    }
}

/// Whether a reader needs the row letters and column numbers to follow a sentence.
fn names_a_cell(sentence: &str) -> bool {
    let mut words = sentence.split(|letter: char| !letter.is_alphanumeric());
    words.any(|word| word.parse::<Cell>().is_ok())
}
