//! A board in play.

use super::{Failure, Move, Scene, Spot};
use crate::grid::{Cell, Grid};
use crate::work::Context;

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// The game goes on.
    Playing,
    /// The puzzle is done.
    Won,
    /// A mine was opened.
    Lost,
}

/// Why a move or a command changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct IllegalMove {
    /// The stable `error` of the JSON dialogue, such as `already-open`.
    pub code: &'static str,
    /// A whole sentence for the player.
    pub message: String,
    /// The cells that stand in the move's way.
    pub(crate) cells: Vec<Cell>,
}

impl IllegalMove {
    pub fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), cells: Vec::new() }
    }

    pub(crate) fn because_of(self, cell: Cell) -> Self {
        Self { cells: vec![cell], ..self }
    }

    pub fn incorrect_input() -> Self {
        Self::new("incorrect-input", "Incorrect input, try again!")
    }

    pub fn given(cell: Cell) -> Self {
        Self::new("given", format!("{cell} is given, so it cannot be changed."))
    }

    pub fn blocked(cell: Cell) -> Self {
        Self::new("blocked", format!("{cell} is blocked, so it holds no value."))
    }

    /// The message without its invitation to try again, for a move that stands in a file.
    pub fn reason(&self) -> &str {
        match self.code {
            "invalid-move" => "it would take the empty square off the board",
            _ => &self.message,
        }
    }
}

/// A figure that is kept beside the number of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counter {
    /// Its name on screen, if it is shown: `Correct guesses`.
    pub label: Option<&'static str>,
    /// Its name in JSON: `correct`.
    pub field: &'static str,
    pub value: i64,
}

/// A sentence about some cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    pub text: String,
    pub cells: Vec<Cell>,
}

/// Help in three stages: where to look, why, and what to do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hint {
    /// The usual name of its last step, in lower case.
    pub technique: Option<String>,
    pub look_at: Vec<Cell>,
    pub reason: String,
    /// Legal moves, to be played in order.
    pub moves: Vec<Move>,
}

/// What a win is measured against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Par {
    /// The fewest moves that solve the puzzle, and how many of that sort were played.
    Shortest { fewest: usize, played: usize },
    /// A minefield's 3BV: the fewest clicks that clear it without chords.
    Clicks(usize),
}

/// The game around it keeps the moves, counts them, and refuses any that are off the board or come
/// after the end. It passes only moves that belong to the board's controls.
pub trait Position: Send {
    /// A refused move changes nothing.
    fn play(&mut self, step: Move) -> Result<(), IllegalMove>;

    /// Takes back `step`, which is the last move played.
    fn undo(&mut self, step: Move);

    /// Asked after every move, so it must be quick.
    fn status(&self) -> Status;

    /// What the player sees, and no more.
    fn scene(&self) -> Scene;

    fn counters(&self) -> Vec<Counter> {
        Vec::new()
    }

    /// Where one [`Move::Shift`] can take what stands on a cell.
    fn destinations(&self, _from: Cell) -> Vec<Cell> {
        Vec::new()
    }

    /// The moves that a click on a cell stands for, where a piece is steered.
    fn route(&self, _to: Cell) -> Option<Vec<Move>> {
        None
    }

    /// The rules that the board breaks as it stands. This is quick, and gives nothing away.
    fn broken_rules(&self) -> Vec<Remark> {
        Vec::new()
    }

    /// The clues that the board satisfies as it stands. This too is quick, and gives nothing away.
    fn finished_clues(&self) -> Vec<Spot> {
        Vec::new()
    }

    /// Whether some rule says that two cells differ, which is what rules a candidate out.
    fn has_peers(&self) -> bool {
        false
    }

    /// A cell that holds `value`, and that `cell` must differ from.
    fn peer_holding(&self, _cell: Cell, _value: i32) -> Option<Cell> {
        None
    }

    /// The par of a game that was won in `moves`, if there is one that is soon found.
    fn par(&self, _moves: usize, _context: &Context) -> Option<Par> {
        None
    }

    /// The answer to the player's `check`: each thing that is wrong, or one remark that all is well.
    fn check(&self, context: &Context) -> Result<Vec<Remark>, Failure>;

    /// Uses only what the player can see. [`Failure::No`] says why there is none.
    fn hint(&mut self, context: &Context) -> Result<Hint, Failure>;

    /// Each covered cell's chance of a mine, for a kind that has such a thing.
    fn odds(&self, _context: &Context) -> Result<Grid<Option<f64>>, Failure> {
        Err(Failure::no("this puzzle has no probabilities"))
    }
}
