//! Saving a game, without losing what the file held.

use std::fs;
use std::path::{Path, PathBuf};

use crate::engine::{Failure, IllegalMove, Puzzle};
use crate::exchange::Format;
use crate::loader::{Loader, Reading};
use crate::session::Save;
use crate::work::Replacement;

/// Replaces the file whole, or not at all.
pub fn save(puzzle: &Puzzle, path: &Path) -> Result<(), IllegalMove> {
    let text = puzzle.file_text().map_err(|diagnostic| not_saved(path, diagnostic.message()))?;
    Replacement::write(path, text.as_bytes()).map_err(|error| not_saved(path, &error.to_string()))
}

/// The files that a player has saved to, which can be replaced again without asking.
#[derive(Default)]
pub struct SaveFiles {
    /// The file of `--save`.
    autosave: Option<PathBuf>,
    own: Vec<PathBuf>,
}

impl SaveFiles {
    /// Writes `game` to the file of `--save`, if there is one. That may hold an earlier game.
    pub fn open(autosave: Option<PathBuf>, game: &Puzzle) -> Result<Self, Failure> {
        if let Some(path) = &autosave {
            let saved = match Occupant::of(path, game) {
                Occupant::Nothing | Occupant::SavedGame => save(game, path),
                occupant => Err(occupant.refusal(path, "name another file")),
            };
            saved.map_err(|illegal| Failure::invalid(illegal.message))?;
        }
        Ok(Self { own: Vec::from_iter(autosave.clone()), autosave })
    }

    pub fn autosave_file(&self) -> Option<&Path> {
        self.autosave.as_deref()
    }

    /// Carries out a `save` command, and gives the words for the player.
    pub fn save(&mut self, command: &Save, game: &Puzzle) -> Result<String, IllegalMove> {
        let path = command.file.as_ref().map(PathBuf::from).or_else(|| self.autosave.clone());
        let path =
            path.ok_or_else(|| IllegalMove::new("not-saved", "Name the file: save game.pz"))?;
        if !command.replace && !self.own.contains(&path) {
            let occupant = Occupant::of(&path, game);
            if occupant != Occupant::Nothing {
                return Err(occupant.refusal(&path, "`save! FILE` replaces it"));
            }
        }
        save(game, &path)?;
        let words = format!("Saved to {}.", path.display());
        self.own.push(path);
        Ok(words)
    }
}

/// What saving a game would replace.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Occupant {
    /// Nothing that would be missed: no file, an empty one, a device, or this same puzzle.
    Nothing,
    /// Another puzzle, saved in play or otherwise written by the engine.
    SavedGame,
    Collection,
    Other,
}

impl Occupant {
    fn of(path: &Path, game: &Puzzle) -> Self {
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
    fn refusal(self, path: &Path, advice: &str) -> IllegalMove {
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
