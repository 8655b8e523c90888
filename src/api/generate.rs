use std::fmt::Display;
use std::time::Duration;

use super::{Error, Puzzle, context};
use crate::engine::{Difficulty, Request, SeededGenerator};
use crate::grid::Size;
use crate::loader::template;
use crate::work::DEFAULT_TIMEOUT;

/// What to [`generate`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Recipe {
    like: Puzzle,
    request: Request,
    timeout: Duration,
}

impl Recipe {
    /// Puzzles of a built-in kind or genre, with its defaults.
    pub fn of(kind: &str) -> Result<Self, Error> {
        Ok(Self::like(&Puzzle(template(kind).map_err(Error::invalid)?)))
    }

    /// Puzzles with the settings and rules of this puzzle or template.
    pub fn like(puzzle: &Puzzle) -> Self {
        Self { like: puzzle.clone(), request: Request::default(), timeout: DEFAULT_TIMEOUT }
    }

    /// Sets the size of the board.
    pub fn size(mut self, rows: usize, columns: usize) -> Self {
        self.request.size = Some(Size::new(rows, columns));
        self
    }

    /// Asks for one tier of difficulty.
    pub fn difficulty(mut self, tier: Difficulty) -> Self {
        self.request.difficulty = Some(tier);
        self
    }

    /// Sets a flag that only some kinds take, named as on the command line: `("mines", 99)`,
    /// `("operators", "+-")`, `("guessing", "")`.
    pub fn flag(mut self, name: &str, value: impl Display) -> Self {
        self.request = self.request.with(name, value);
        self
    }

    /// Gives up on a puzzle after this long, instead of after a minute.
    pub fn timeout(mut self, limit: Duration) -> Self {
        self.timeout = limit;
        self
    }
}

/// Makes puzzle number `index` of a seed: the one that `--seed` and `--skip` give.
///
/// ```
/// use engine::{Difficulty, Recipe};
///
/// let recipe = Recipe::of("mines")?.size(9, 9).difficulty(Difficulty::Medium).flag("mines", 12);
/// let puzzle = engine::generate(&recipe, 7, 0)?;
/// assert!(puzzle.to_pz()?.contains("mines 12"));
/// # Ok::<(), engine::Error>(())
/// ```
pub fn generate(recipe: &Recipe, seed: u64, index: u64) -> Result<Puzzle, Error> {
    let generator =
        SeededGenerator::new(&recipe.like.0, &recipe.request, seed).map_err(Error::failed)?;
    generator.generate(index, &context(Some(recipe.timeout))).map(Puzzle).map_err(Error::failed)
}
