//! The folder of unfinished games. Each is an ordinary `.pz` file, locked while it is played.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use etcetera::BaseStrategy;

use super::BestTimes;
use super::history::History;
use super::journal::Journal;
use crate::engine::Puzzle;

#[derive(Clone)]
pub struct SaveStore {
    /// None for a user who has no home.
    folder: Option<PathBuf>,
}

/// A game's file, which no other program will write to for as long as this lives.
pub struct Slot {
    path: PathBuf,
    /// The game's own file is replaced at every move, so the lock is on one beside it.
    lock: File,
}

/// What the lock file holds: the facts about a game that are no part of its puzzle.
#[derive(serde::Serialize, serde::Deserialize)]
struct Note {
    class: Option<String>,
}

impl SaveStore {
    pub fn find() -> Self {
        let named = std::env::var_os("XDG_DATA_HOME").map(PathBuf::from);
        let usual = || Some(etcetera::choose_base_strategy().ok()?.data_dir());
        let data = named.filter(|path| path.is_absolute()).or_else(usual);
        Self { folder: data.filter(|path| path.is_absolute()).map(|data| data.join("engine")) }
    }

    pub fn best_times(&self) -> io::Result<BestTimes> {
        Ok(BestTimes::at(self.path("best-times.jsonl")?))
    }

    pub fn history(&self) -> io::Result<History> {
        Ok(History(Journal(self.path("history.jsonl")?)))
    }

    /// The files of the saved games and when each was last played, newest first.
    pub fn games(&self) -> Vec<(PathBuf, SystemTime)> {
        let entries = self.path("games").and_then(fs::read_dir).into_iter().flatten().flatten();
        let dated = entries.filter_map(|entry| {
            let facts = entry.metadata().ok().filter(fs::Metadata::is_file)?;
            Some((entry.path(), facts.modified().ok()?))
        });
        let mut games: Vec<_> = dated.filter(|(path, _)| is_game(path)).collect();
        games.sort_by_cached_key(|(path, played)| (Reverse(*played), path.clone()));
        games
    }

    /// The slot of a saved game, unless `path` is some other file or is being played already.
    pub fn claim(&self, path: &Path) -> Option<Slot> {
        let (path, games) = (path.canonicalize().ok()?, self.path("games").ok()?);
        let is_saved = path.parent() == Some(&games.canonicalize().ok()?) && is_game(&path);
        is_saved.then(|| Slot::lock(path).ok()?)?
    }

    /// A slot that holds no game yet, for one that competes for best times in `class`.
    pub fn new_slot(&self, puzzle: &Puzzle, class: Option<&str>) -> io::Result<Slot> {
        let games = self.path("games")?;
        fs::create_dir_all(&games)?;
        let is_safe = |letter: &char| letter.is_ascii_alphanumeric() || *letter == '-';
        let kind: String = puzzle.board().kind().chars().filter(is_safe).take(40).collect();
        let mut number = 0;
        loop {
            number += 1;
            let path = games.join(format!("{kind}-{}-{number}.pz", puzzle.board().size()));
            // Another game may take the name and leave again just before the lock is ours.
            if !path.exists()
                && let Some(slot) = Slot::lock(path)?.filter(|slot| !slot.path.exists())
            {
                slot.lock.set_len(0)?;
                serde_json::to_writer(&slot.lock, &Note { class: class.map(str::to_string) })?;
                return Ok(slot);
            }
        }
    }

    fn path(&self, name: &str) -> io::Result<PathBuf> {
        let folder = self.folder.as_ref();
        Ok(folder.ok_or_else(|| io::Error::other("there is no home folder"))?.join(name))
    }
}

impl Slot {
    /// Gives nothing if another game has the lock.
    fn lock(path: PathBuf) -> io::Result<Option<Self>> {
        // Lock files stay, since removing one would let two games each lock a file of that name.
        let locks = path.with_file_name(".locks");
        fs::create_dir_all(&locks)?;
        let lock = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(locks.join(path.file_stem().unwrap_or_default()))?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(Self { path, lock })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The class that [`SaveStore::new_slot`] was given, unless the game came here in some other way.
    pub fn class(&self) -> Option<Option<String>> {
        serde_json::from_reader(io::BufReader::new(&self.lock)).ok().map(|note: Note| note.class)
    }

    pub fn empty(&self) -> io::Result<()> {
        self.lock.set_len(0)?;
        match fs::remove_file(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            outcome => outcome,
        }
    }
}

fn is_game(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "pz")
}
