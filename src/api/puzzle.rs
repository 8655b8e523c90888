use std::fmt;
use std::path::Path;
use std::str::FromStr;

use super::{Error, PLAIN};
use crate::engine;
use crate::loader::{Found, Loader, Reading};
use crate::view::text::draw;

/// A valid puzzle of any kind, with the moves played on it so far.
///
/// ```
/// let puzzle: engine::Puzzle = "puzzle slider\nboard {\n 1 2 3\n 4 # 5\n}".parse()?;
/// assert_eq!((puzzle.kind(), puzzle.rows(), puzzle.columns()), ("slider", 2, 3));
/// assert_eq!(puzzle.to_pz()?.parse::<engine::Puzzle>()?.to_pz()?, puzzle.to_pz()?);
/// # Ok::<(), engine::Error>(())
/// ```
#[derive(Clone)]
pub struct Puzzle(pub(super) engine::Puzzle);

impl Puzzle {
    /// The word after `puzzle`: `slider`, `mines`, `sudoku` and so on.
    pub fn kind(&self) -> &str {
        self.0.board().kind()
    }

    /// Its `title` setting.
    pub fn title(&self) -> Option<&str> {
        self.0.about.title.as_deref()
    }

    /// How many rows the board has.
    pub fn rows(&self) -> usize {
        self.0.board().size().rows
    }

    /// How many columns the board has.
    pub fn columns(&self) -> usize {
        self.0.board().size().columns
    }

    /// Whether it has settings but no board yet.
    pub fn is_template(&self) -> bool {
        self.0.board().is_template()
    }

    /// The text of a `.pz` file that holds this puzzle and any genre that it needs. It fails only
    /// if that would be over the limit of 32 MiB.
    pub fn to_pz(&self) -> Result<String, Error> {
        self.0.file_text().map_err(Error::invalid)
    }
}

/// Reads the first puzzle of a text.
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Loader::of_text(text).main_puzzle().map(Self).map_err(Error::invalid)
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Puzzle").field(&self.0.name()).finish()
    }
}

/// Reads the first puzzle of a file, in any format that can be told by its content.
///
/// ```
/// let puzzle = engine::load_board("boards/fifteen.pz")?;
/// assert_eq!(puzzle.kind(), "slider");
/// # Ok::<(), engine::Error>(())
/// ```
#[cfg(feature = "cli")]
pub fn load_board(path: impl AsRef<Path>) -> Result<Puzzle, Error> {
    let loader = Loader::open(path.as_ref(), Reading::default());
    loader.main_puzzle().map(Puzzle).map_err(Error::invalid)
}

/// Reads the puzzles of a file one at a time. A bad one is an error, and the rest go on.
///
/// ```
/// for puzzle in engine::load_boards("boards/fifteen.pz") {
///     assert_eq!(puzzle?.rows(), 4);
/// }
/// # Ok::<(), engine::Error>(())
/// ```
#[cfg(feature = "cli")]
pub fn load_boards(path: impl AsRef<Path>) -> impl Iterator<Item = Result<Puzzle, Error>> + Send {
    Loader::open(path.as_ref(), Reading::default()).map(read)
}

/// Reads every puzzle of a text, or stops at the first bad one.
///
/// ```
/// let puzzles = engine::parse("puzzle slider\nsize 3x3\n\npuzzle mines\nsize 9x9")?;
/// assert_eq!(puzzles[1].kind(), "mines");
/// # Ok::<(), engine::Error>(())
/// ```
pub fn parse(text: &str) -> Result<Vec<Puzzle>, Error> {
    Loader::of_text(text).map(read).collect()
}

/// Draws a board in plain text, as `engine render` does. A template is one line that says so.
///
/// ```
/// let puzzle = "puzzle slider\nboard {\n 1 2 3\n 4 # 5\n}".parse()?;
/// let drawing = engine::draw_board(&puzzle);
/// assert_eq!(drawing.lines().map(str::trim).collect::<Vec<_>>(), ["1 2 3", "4 # 5"]);
/// # Ok::<(), engine::Error>(())
/// ```
pub fn draw_board(puzzle: &Puzzle) -> String {
    match puzzle.0.scene() {
        Some(scene) => draw(&scene, PLAIN),
        None => format!("a {} template, {}\n", puzzle.kind(), puzzle.0.board().size()),
    }
}

fn read(found: Found) -> Result<Puzzle, Error> {
    found.read().map(Puzzle).map_err(Error::invalid)
}
