//! Changing a board by pointing at it. An edit is data, as a move is.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Board, Failure, Scene, SolveOptions, SolveResult};
use crate::format::{Diagnostic, Writer};
use crate::grid::Cell;
use crate::work::Context;

/// One sort of thing that a setter can put on a board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tool {
    pub name: String,
    pub reach: Reach,
    /// Whether it takes a number, or any other text. If not, pointing alone uses it.
    pub takes_text: bool,
    /// The words that are worth a button.
    pub words: Vec<Word>,
}

/// Which cells a tool is pointed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Reach {
    /// Each one by itself.
    Cells,
    /// Any cell of a row, a column, a run or a region stands for all of it.
    Row,
    Column,
    Run,
    Region,
    /// Two that share a side.
    Edge,
    /// The first and the last.
    Ends,
    /// All together, in any order.
    Area,
    /// All together, from the first to the last.
    Path,
}

/// A value or a symbol, as it is typed in a file and as it looks on the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Word {
    pub typed: String,
    pub shown: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Edit {
    /// A place among the board's tools.
    pub tool: usize,
    /// In the order in which they were pointed at.
    pub cells: Vec<Cell>,
    pub change: Change,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Change {
    Write(String),
    /// Puts the tool's thing there, or its next word, and after the last takes it away.
    Cycle,
    Erase,
}

/// A board that a setter can question and change. No [`Board`] leads here, so a program that only
/// plays is linked without any of it.
pub trait Editable: Board {
    /// What its setter could add, drop or spare. The result's `solved_board` is the puzzle mended.
    fn analyse(
        self: Arc<Self>,
        _options: &SolveOptions,
        _context: &Context,
    ) -> Result<Box<dyn SolveResult>, Failure> {
        let refusal = Diagnostic::new(format!("{} has no clues to analyse", self.kind()));
        Err(refusal.help("`solve` tells all that there is to know of it").into())
    }

    fn tools(&self) -> Vec<Tool>;

    /// Writes the board as it is after an edit, whose tool is one of its own and whose cells are
    /// some of its own. Whether that is a valid puzzle is for its reader to say.
    fn write_edited(&self, edit: &Edit, out: &mut Writer, context: &Context)
    -> Result<(), Failure>;

    /// Writes an empty board of a template's size, if that can be a puzzle.
    fn write_blank(&self, _out: &mut Writer) -> Result<(), Failure> {
        Err(Failure::no("this kind has no empty board, so generate one to change"))
    }

    /// What the setter sees, if that is more than a player does.
    fn setters_scene(&self) -> Option<Scene> {
        None
    }
}

impl Tool {
    /// One that is used by pointing alone.
    pub fn pointed(name: impl Into<String>, reach: Reach) -> Self {
        Self { name: name.into(), reach, takes_text: false, words: Vec::new() }
    }

    pub fn typed(name: impl Into<String>, reach: Reach) -> Self {
        Self { takes_text: true, ..Self::pointed(name, reach) }
    }
}

impl Word {
    pub fn plain(word: impl ToString) -> Self {
        Self { typed: word.to_string(), shown: word.to_string() }
    }
}

impl Change {
    /// What stands in a place afterwards, if `now` stands there before.
    pub fn applied(&self, now: Option<&str>, tool: &Tool) -> Option<String> {
        let mut words = tool.words.iter().map(|word| word.typed.clone());
        match (self, now) {
            (Self::Write(word), _) => Some(word.trim().to_string()).filter(|it| !it.is_empty()),
            (Self::Cycle, None) => words.next(),
            (Self::Cycle, Some(now)) => words.skip_while(|word| word != now).nth(1),
            (Self::Erase, _) => None,
        }
    }

    /// Whether a thing that is either there or not is there afterwards.
    pub fn switched(&self, is_there: bool) -> bool {
        *self != Self::Erase && !is_there
    }
}

impl Edit {
    /// Its first cell and its last, which must share a side.
    pub fn neighbours(&self) -> Result<[Cell; 2], Failure> {
        match self.cells[..] {
            [a, b] if a.distance(b) == 1 => Ok([a.min(b), a.max(b)]),
            _ => Err(Failure::no("choose two cells that share a side")),
        }
    }
}
