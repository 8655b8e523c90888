//! Keeping a game in a file.

use std::fs;
use std::path::Path;

use crate::engine::{IllegalMove, Puzzle};
use crate::exchange::Format;
use crate::loader::{Loader, Reading};
use crate::work::Replacement;

/// Replaces the file whole, or not at all.
pub fn save(puzzle: &Puzzle, path: &Path) -> Result<(), IllegalMove> {
    let text = puzzle.file_text().map_err(|diagnostic| not_saved(path, diagnostic.message()))?;
    Replacement::write(path, text.as_bytes()).map_err(|error| not_saved(path, &error.to_string()))
}

/// What saving a game would replace.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occupant {
    /// Nothing that would be missed: no file, an empty one, a device, or this same puzzle.
    Nothing,
    /// Another puzzle, saved in play or otherwise written by the engine.
    SavedGame,
    Collection,
    Other,
}

impl Occupant {
    pub fn of(path: &Path, game: &Puzzle) -> Self {
        let Some(file) = fs::metadata(path).ok().filter(|it| it.is_file() && it.len() > 0) else {
            return Self::Nothing;
        };
        let reading = Reading { from: Some(Format::Pz), ..Reading::default() };
        let mut puzzles = Loader::open(path, reading).map(|found| found.read());
        let Some(Ok(old)) = puzzles.next() else { return Self::Other };
        let is_engines_own = || {
            let written = old.file_text().unwrap_or_default();
            written.len() as u64 == file.len()
                && fs::read(path).is_ok_and(|it| it == written.as_bytes())
        };
        if puzzles.next().is_some() {
            Self::Collection
        } else if old.board_text() == game.board_text() {
            Self::Nothing
        } else if !old.played().is_empty() || is_engines_own() {
            Self::SavedGame
        } else {
            Self::Other
        }
    }

    /// The refusal to replace it, with what to do instead.
    pub fn refusal(self, path: &Path, advice: &str) -> IllegalMove {
        let contents = match self {
            Self::SavedGame => "another game",
            Self::Collection => "several puzzles",
            Self::Nothing | Self::Other => "something else",
        };
        not_saved(path, &format!("it holds {contents}, which would be lost; {advice}"))
    }
}

fn not_saved(path: &Path, cause: &str) -> IllegalMove {
    IllegalMove::new("not-saved", format!("Cannot save to {}: {cause}.", path.display()))
}
