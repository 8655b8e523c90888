//! The one table of kinds.

use std::any::Any;
use std::sync::Arc;

use crate::declared::{Declared, Genres};
use crate::engine::{Answer, Board, Editable, Failure, Kind, Puzzle, SolveOptions};
use crate::format::{Diagnostic, Section};
use crate::grid::Size;
use crate::mines::{Minefield, Mines};
use crate::missing_number::{self, MissingNumber};
use crate::moves::{self, MoveGenres};
use crate::slider::{self, Slider};
use crate::work::Context;

/// The kinds that are written in Rust. Every other one is a genre.
fn coded() -> Vec<Arc<dyn Kind>> {
    vec![Arc::new(Slider), Arc::new(Mines), Arc::new(MissingNumber)]
}

/// A board as its setter sees it.
pub fn editable(board: &Arc<dyn Board>) -> Arc<dyn Editable> {
    fn of_type<T: Editable>(board: &Arc<dyn Board>) -> Option<Arc<dyn Editable>> {
        let any: Arc<dyn Any + Send + Sync> = board.clone();
        Some(any.downcast::<T>().ok()?)
    }
    (of_type::<Declared>(board))
        .or_else(|| of_type::<missing_number::Puzzle>(board))
        .or_else(|| of_type::<slider::Puzzle>(board))
        .or_else(|| of_type::<Minefield>(board))
        .or_else(|| of_type::<moves::Puzzle>(board))
        .expect("every kind's board is listed here")
}

pub fn analyse(
    puzzle: &Puzzle,
    options: &SolveOptions,
    context: &Context,
) -> Result<Answer, Failure> {
    puzzle.analyse(editable(puzzle.board()), options, context)
}

/// Other names for the coded kinds.
const ALIASES: [(&str, &[&str]); 3] = [
    ("slider", &["sliding-puzzle", "slide-puzzle", "sliding", "n-puzzle"]),
    ("mines", &["minesweeper", "mine-sweeper"]),
    ("missing-number", &["missing-numbers", "crossmath", "cross-math", "math-square"]),
];

/// The board of a slider that is named by its tiles: `8`, `15-puzzle`.
pub fn slider_size(name: &str) -> Option<Size> {
    let tiles: u16 = match name.trim_end_matches("-puzzle") {
        "eight" => 8,
        "fifteen" => 15,
        "twenty-four" => 24,
        digits => digits.parse().ok()?,
    };
    let squares = usize::from(tiles) + 1;
    let side = squares.isqrt();
    (side > 1 && side * side == squares).then(|| Size::new(side, side))
}

/// The kinds that a file can name so far: the built-in ones, and the genres that it has defined.
#[derive(Default)]
pub struct Kinds {
    genres: Genres,
    move_genres: MoveGenres,
}

impl Kinds {
    /// An alias comes last, since a file may give its own genre that name.
    pub fn find(&self, name: &str) -> Option<Arc<dyn Kind>> {
        let name = name.to_ascii_lowercase();
        let coded = |name: &str| coded().into_iter().find(|kind| kind.name() == name);
        let by_alias = || match slider_size(&name) {
            Some(_) => coded("slider"),
            None => coded(ALIASES.iter().find(|(_, others)| others.contains(&&*name))?.0),
        };
        let genre = || self.move_genres.find_defined(&name).or_else(|| self.genres.find(&name));
        coded(&name).or_else(genre).or_else(|| MoveGenres::find_built_in(&name)).or_else(by_alias)
    }

    pub fn names(&self) -> Vec<String> {
        let genres = self.genres.names().into_iter().chain(self.move_genres.names());
        coded().iter().map(|kind| kind.name().to_string()).chain(genres).collect()
    }

    /// Adds the kind that an unknown `name` may be a slip for.
    pub fn suggest(&self, name: &str, diagnostic: Diagnostic) -> Diagnostic {
        let (names, aliases) = (
            [self.names(), self.genres.all_names()].concat(),
            ALIASES.iter().flat_map(|&(_, others)| others),
        );
        let mut seen = rustc_hash::FxHashSet::default();
        let known = names.iter().map(String::as_str).chain(aliases.copied());
        diagnostic.suggest(name, known.filter(|&it| seen.insert(it)))
    }

    /// Adds the genre of a `genre` section.
    pub fn define(&mut self, section: &Section) -> Result<Arc<dyn Kind>, Diagnostic> {
        let name = section.subject().words().next().unwrap_or(section.subject());
        if coded().iter().any(|kind| kind.name().eq_ignore_ascii_case(name.as_str())) {
            return Err(name.diagnostic(format!("`{name}` is a kind that no genre can replace")));
        }
        match self.move_genres.define(section, |name| self.genres.is_defined(name))? {
            Some(genre) => Ok(genre),
            None => self.genres.define(section),
        }
    }
}
