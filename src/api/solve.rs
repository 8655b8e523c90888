use std::fmt;
use std::time::Duration;

use super::{Error, PLAIN, Puzzle, context};
use crate::engine::{self, Method, SolveOptions, Verdict};
use crate::kinds;
use crate::view::text::report;

/// How to [`solve`] or [`check`]. The default has no time limit and asks for nothing extra.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    timeout: Option<Duration>,
    solve: SolveOptions,
}

impl Options {
    /// Gives up after this long.
    pub fn timeout(mut self, limit: Duration) -> Self {
        self.timeout = Some(limit);
        self
    }

    /// Adds the reasoning to the answer, like `--explain`.
    pub fn explain(mut self) -> Self {
        self.solve.explain = true;
        self
    }

    /// Adds a number puzzle's difficulty, like `--grade`.
    pub fn grade(mut self) -> Self {
        self.solve.grade = true;
        self
    }

    /// Counts a number puzzle's solutions up to `limit`, like `--count-solutions`.
    pub fn count_solutions(mut self, limit: u64) -> Self {
        self.solve.count_up_to = Some(limit.max(1));
        self
    }

    /// Proves a slider's solution the shortest even above 16 squares, like `--method ida`.
    pub fn optimal(mut self) -> Self {
        self.solve.method = Method::Ida;
        self
    }
}

/// What [`solve`] found. It displays as `engine solve` prints it.
pub struct Answer(engine::Answer);

impl Answer {
    /// The answer in one word.
    pub fn verdict(&self) -> Verdict {
        self.0.verdict()
    }

    /// The moves that finish the puzzle, as [`Game::play`](super::Game::play) takes them.
    pub fn moves(&self) -> impl Iterator<Item = String> {
        self.0.moves().map(|step| step.to_string())
    }

    /// The puzzle with its `solution` stored, if one was found.
    pub fn solved_puzzle(&self) -> Option<Puzzle> {
        self.0.solved_puzzle().map(Puzzle)
    }

    /// The object that `engine solve --json` prints, with every field of the puzzle's kind.
    ///
    /// ```
    /// let puzzle = "puzzle slider\nboard {\n1 2\n# 3\n}".parse()?;
    /// let json = engine::solve(&puzzle, &engine::Options::default())?.to_json();
    /// assert!(json.starts_with(r#"{"kind":"slider","status":"solved","moves":"r""#), "{json}");
    /// # Ok::<(), engine::Error>(())
    /// ```
    pub fn to_json(&self) -> String {
        serde_json::Value::Object(self.0.fields()).to_string()
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&report(&self.0.report(), PLAIN))
    }
}

impl fmt::Debug for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Answer").field(&self.verdict()).finish()
    }
}

/// Solves a puzzle. That it has no solution, or that the time ran out, is a [`Verdict`].
///
/// ```
/// use engine::{Options, Verdict};
///
/// let puzzle = "puzzle slider\nboard {\n 1 2 3\n # 4 5\n}".parse()?;
/// let answer = engine::solve(&puzzle, &Options::default())?;
/// assert_eq!(answer.verdict(), Verdict::Solved);
/// assert_eq!(answer.moves().collect::<String>(), "rr");
/// # Ok::<(), engine::Error>(())
/// ```
pub fn solve(puzzle: &Puzzle, options: &Options) -> Result<Answer, Error> {
    puzzle.0.solve(&options.solve, &context(options.timeout)).map(Answer).map_err(Error::failed)
}

/// Finds which clues a draft lacks, must lose or can spare, like `engine analyse`. The answer's
/// [`Answer::solved_puzzle`] is the draft mended, as with `--mend`.
///
/// ```
/// let draft = "puzzle sudoku\nboard {\n1 2 3 4\n3 4 1 2\n_ _ _ _\n_ _ _ _\n}".parse()?;
/// let options = engine::Options::default();
/// let analysis = engine::analyse(&draft, &options)?;
/// assert!(analysis.to_json().contains(r#""solutions":4"#));
/// engine::check(&analysis.solved_puzzle().unwrap(), &options)?;
/// # Ok::<(), engine::Error>(())
/// ```
pub fn analyse(puzzle: &Puzzle, options: &Options) -> Result<Answer, Error> {
    kinds::analyse(&puzzle.0, &options.solve, &context(options.timeout))
        .map(Answer)
        .map_err(Error::failed)
}

/// Passes a puzzle that is fit to publish, like `engine check`. Otherwise the error says why.
///
/// ```
/// let swapped = "puzzle slider\nboard {\n 2 1 3\n 4 5 #\n}".parse()?;
/// let error = engine::check(&swapped, &engine::Options::default()).unwrap_err();
/// assert_eq!(error.kind(), engine::ErrorKind::No);
/// # Ok::<(), engine::Error>(())
/// ```
pub fn check(puzzle: &Puzzle, options: &Options) -> Result<(), Error> {
    puzzle.0.check(&context(options.timeout)).map_err(Error::failed)
}
