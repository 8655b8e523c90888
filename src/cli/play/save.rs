//! Saving a game, without losing what the file held.

use std::fs;
use std::path::{Path, PathBuf};

use crate::cli::output::{GARBLED, would_garble};
use crate::engine::{Failure, IllegalMove, Puzzle};
use crate::exchange::Format;
use crate::loader::{Found, Loader, Reading};
use crate::session::Save;
use crate::work::Replacement;

/// Replaces the file whole, or not at all.
pub fn save(puzzle: &Puzzle, path: &Path) -> Result<(), IllegalMove> {
    let text = puzzle.file_text().map_err(|diagnostic| not_saved(path, diagnostic.message()))?;
    if would_garble(path, &text) {
        return Err(not_saved(path, GARBLED));
    }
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
    /// Writes `game` to the file of `--save`, if there is one. Scripts name that file, and
    /// cannot be asked, so like `-o` it is replaced, unless it is a collection.
    pub fn open(autosave: Option<PathBuf>, game: &Puzzle) -> Result<Self, Failure> {
        if let Some(path) = &autosave {
            let saved = match Occupant::of(path, game) {
                Occupant::Collection => {
                    Err(Occupant::Collection.refusal(path, "name another file"))
                }
                _ => save(game, path),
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
    Puzzle,
    Collection,
    Other,
}

impl Occupant {
    fn of(path: &Path, game: &Puzzle) -> Self {
        if !fs::metadata(path).is_ok_and(|it| it.is_file() && it.len() > 0) {
            return Self::Nothing;
        }
        let puzzles = |from| Loader::open(path, Reading { from, ..Reading::default() });
        if puzzles(None).filter(Found::is_puzzle).nth(1).is_some() {
            return Self::Collection;
        }
        match puzzles(Some(Format::Pz)).next().map(|found| found.read()) {
            Some(Ok(old)) if old.board_text() == game.board_text() => Self::Nothing,
            Some(Ok(_)) => Self::Puzzle,
            _ => Self::Other,
        }
    }

    /// The refusal to replace it, with what to do instead.
    fn refusal(self, path: &Path, advice: &str) -> IllegalMove {
        let contents = match self {
            Self::Puzzle => "another game",
            Self::Collection => "several puzzles",
            Self::Nothing | Self::Other => "something else",
        };
        not_saved(path, &format!("it holds {contents}, which would be lost; {advice}"))
    }
}

fn not_saved(path: &Path, cause: &str) -> IllegalMove {
    IllegalMove::new("not-saved", format!("Cannot save to {}: {cause}.", path.display()))
}
