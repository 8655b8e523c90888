use std::fmt;

use super::{Error, PLAIN, Puzzle, context};
use crate::engine::{self, Failure, Move, Status};
use crate::view::text::draw;
use crate::work::DEFAULT_TIMEOUT;

/// A puzzle in play. It displays as the board that the player sees.
///
/// ```
/// use engine::{Game, Status};
///
/// let mut game = Game::new(&"puzzle slider\nboard {\n 1 2 3\n # 4 5\n}".parse()?)?;
/// assert!(game.play("l").is_err());
/// game.play("r")?;
/// assert_eq!(game.board()[1], ["4", "#", "5"]);
/// for step in game.hint()?.moves {
///     game.play(&step)?;
/// }
/// assert_eq!((game.status(), game.move_count()), (Status::Won, 2));
/// # Ok::<(), engine::Error>(())
/// ```
pub struct Game(engine::Game);

/// The next step, found from what the player can see.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// Why, in words.
    pub reason: String,
    /// What to [`Game::play`], in order.
    pub moves: Vec<String>,
}

impl Game {
    /// Starts or resumes a puzzle. For a template, [`generate`](super::generate) one first. A
    /// mines position gets one of the layouts that fit it, chosen by its `seed`.
    pub fn new(puzzle: &Puzzle) -> Result<Self, Error> {
        if puzzle.is_template() {
            return Err(Error::failed(Failure::no("a template has no board to play yet")));
        }
        let completed = puzzle.0.completed(puzzle.0.about.seed.unwrap_or(0), &context(None));
        let puzzle = completed.map_err(Error::failed)?.unwrap_or_else(|| puzzle.0.clone());
        engine::Game::new(puzzle).map(Self).map_err(Error::failed)
    }

    /// Plays one move as it is typed: `u`, `B4`, `f:B4`, `B2=7`. A refused one changes nothing.
    pub fn play(&mut self, typed: &str) -> Result<(), Error> {
        let step = self.0.controls().read_move(typed.trim());
        let step = step.map_err(|help| Error::failed(Failure::invalid(help)))?;
        self.0.play(step).map_err(Error::refused)
    }

    /// Takes back the last move, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.0.undo().is_some()
    }

    /// Plays again the move last taken back, and says whether there was one.
    pub fn redo(&mut self) -> bool {
        self.0.redo().is_some()
    }

    /// Takes back every move.
    pub fn restart(&mut self) {
        self.0.restart();
    }

    /// Finds the next step without playing it.
    pub fn hint(&mut self) -> Result<Hint, Error> {
        self.0.require_playing().map_err(Error::refused)?;
        let hint = self.0.hint(&context(Some(DEFAULT_TIMEOUT))).map_err(Error::failed)?;
        Ok(Hint { reason: hint.reason, moves: hint.moves.iter().map(Move::to_string).collect() })
    }

    /// Whether the game goes on, is won or is lost.
    pub fn status(&self) -> Status {
        self.0.status()
    }

    /// The moves made, without flags and pencil marks.
    pub fn move_count(&self) -> usize {
        self.0.move_count()
    }

    /// The rows of what the player sees, as in the `board` of `engine play --json`.
    pub fn board(&self) -> Vec<Vec<String>> {
        let scene = self.0.position().scene();
        let labels = scene.squares.map(|&square| scene.label(square).into_owned());
        labels.rows().map(<[String]>::to_vec).collect()
    }

    /// The puzzle with the moves played so far. Its [`Puzzle::to_pz`] is a saved game.
    pub fn puzzle(&self) -> Puzzle {
        Puzzle(self.0.puzzle().clone())
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&draw(&self.0.position().scene(), PLAIN))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Game").field(&self.0.puzzle().name()).field(&self.status()).finish()
    }
}
