//! All that a book prints of one puzzle. Entries can be made on many threads.

use super::figure::Figure;
use crate::engine::{About, Failure, Puzzle, ReportBlock};
use crate::grid::Cell;
use crate::work::Context;

pub struct Entry {
    pub(super) kind: String,
    /// With the difficulty that the puzzle has on paper.
    pub(super) about: About,
    pub(super) rules: Vec<String>,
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
        let printed = puzzle.board().printed(puzzle.played(), puzzle.about.difficulty, context)?;
        let mut sentences = printed.rules.iter().chain(&puzzle.about.note);
        let labelled = sentences.any(|sentence| names_a_cell(sentence));
        Ok(Self {
            kind: puzzle.board().kind().to_string(),
            about: About { difficulty: printed.difficulty, ..puzzle.about.clone() },
            figure: Figure::new(&printed.scene, labelled),
            rules: printed.rules,
            answer: None,
        })
    }

    pub fn answered(self, answer: ReportBlock) -> Self {
        let answer = match answer {
            ReportBlock::Board(scene) => Answer::Board(Figure::new(&scene, false)),
            ReportBlock::Text(words) => Answer::Text(words),
        };
        Self { answer: Some(answer), ..self }
    }
}

/// Whether a reader needs the row letters and column numbers to follow a sentence.
fn names_a_cell(sentence: &str) -> bool {
    let mut words = sentence.split(|letter: char| !letter.is_alphanumeric());
    words.any(|word| word.parse::<Cell>().is_ok())
}
