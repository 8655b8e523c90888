//! What a solver is asked, and what it finds.

use std::sync::Arc;

use super::{Board, Difficulty, Move, Notation, Scene};
use crate::grid::Cell;

/// A kind ignores what does not concern it, since one file may hold several kinds.
#[derive(Clone, Debug, Default)]
pub struct SolveOptions {
    pub method: Method,
    pub notation: Notation,
    pub explain: bool,
    pub grade: bool,
    /// Count the solutions, up to this many.
    pub count_up_to: Option<u64>,
    /// Count a move puzzle's single steps, and not its genre's moves.
    pub counts_steps: bool,
}

/// How a slider or another puzzle of moves is searched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Method {
    /// Optimal up to 16 squares, fast above
    #[default]
    Auto,
    /// A*, always optimal
    Astar,
    /// IDA*, always optimal
    Ida,
    /// Short, but not proved the shortest
    Fast,
}

/// The one-word answer to a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// A slider has a solution, or a mines game falls to logic alone.
    Solved,
    /// A mines game cannot be won without guessing.
    NeedsGuess,
    /// A mines position is consistent, and its probabilities are known.
    Analysed,
    /// A number puzzle has exactly one solution.
    Unique,
    /// A number puzzle has several solutions.
    Multiple,
    /// There is no solution.
    Unsolvable,
    /// A template has nothing to solve yet.
    Template,
    /// The time ran out first.
    Timeout,
}

impl Verdict {
    /// The `status` of the JSON output.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::NeedsGuess => "needs-guess",
            Self::Analysed => "analysed",
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::Unsolvable => "unsolvable",
            Self::Template => "template",
            Self::Timeout => "timeout",
        }
    }
}

/// The fields of a JSON object, in order.
pub type Fields = serde_json::Map<String, serde_json::Value>;

/// Builds [`Fields`]: `fields! { "length": 3, "optimal": true }`.
macro_rules! fields {
    ($($name:literal: $value:expr),* $(,)?) => {
        $crate::engine::Fields::from_iter([$(($name.to_string(), serde_json::json!($value))),*])
    };
}
pub(crate) use fields;

/// A part of a report for people.
#[derive(Clone, Debug)]
pub enum ReportBlock {
    Text(String),
    Board(Box<Scene>),
}

impl From<Scene> for ReportBlock {
    fn from(scene: Scene) -> Self {
        Self::Board(Box::new(scene))
    }
}

impl From<String> for ReportBlock {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

/// One step of an explanation.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Step {
    /// The reasoning, in a sentence.
    pub text: String,
    /// Its usual name, in lower case.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub technique: Option<String>,
    /// The sentence of the rule that it rests on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<Difficulty>,
    /// The cells to look at.
    pub cells: Vec<Cell>,
    /// Those of them that it reasons from.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub from: Vec<Cell>,
    /// The moves that follow. There are none if it only rules values out.
    pub moves: Vec<Move>,
    /// What it rules out, in places that it does not settle.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub removes: Vec<Removal>,
}

/// Candidates that a cell or an edge loses.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Removal {
    pub at: String,
    pub values: Vec<i64>,
}

/// A solver's result. Each form of it is built only when it is asked for.
pub trait SolveResult: Send + Sync {
    fn verdict(&self) -> Verdict;

    /// The JSON fields after `kind` and `status`, without `steps`.
    fn fields(&self) -> Fields;

    /// The answer for people, without the steps.
    fn report(&self) -> Vec<ReportBlock>;

    /// Moves that go on from those played, and win if the solver could. They first take back
    /// whatever of the player's is in their way: a wrong entry, a wrong flag.
    fn moves(&self) -> Box<dyn Iterator<Item = Move> + '_>;

    /// The reasoning, if [`SolveOptions::explain`] asked for it.
    fn steps(&self) -> &[Step] {
        &[]
    }

    /// The board with its `solution` stored, if one was found.
    fn solved_board(&self) -> Option<Arc<dyn Board>>;
}
