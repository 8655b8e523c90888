//! Writes a game to its file after every move, on a thread of its own.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use super::{Shelf, Slot};
use crate::cli::play::save;
use crate::engine::{Game, Puzzle, Status};
use crate::work::Context;

/// Where a game is kept.
pub enum Place {
    /// The file of `--save`, which holds a finished game too.
    File(PathBuf),
    /// It gets its slot when there is first something to keep.
    Shelf(Shelf, Option<Slot>, Option<String>),
}

/// The file that holds an unfinished game, or why none does.
type Kept = Result<Option<PathBuf>, String>;

/// The state that is yet to be written. When moves come faster than the disk, only the last counts.
#[derive(Clone, Default)]
struct Latest(Arc<Mutex<Option<(Puzzle, Status)>>>);

impl Latest {
    fn swap(&self, state: Option<(Puzzle, Status)>) -> Option<(Puzzle, Status)> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), state)
    }
}

pub struct Keeper {
    latest: Latest,
    bell: SyncSender<()>,
    thread: JoinHandle<Kept>,
}

impl Keeper {
    /// A failure is told to `context` as advice, and the game goes on.
    pub fn start(place: Place, context: Context) -> Self {
        let (latest, (bell, rings)) = (Latest::default(), sync_channel(1));
        let waiting = latest.clone();
        let states = rings.into_iter().filter_map(move |()| waiting.swap(None));
        Self { latest, bell, thread: thread::spawn(move || place.serve(states, &context)) }
    }

    pub fn keep(&self, game: &Game) {
        self.latest.swap(Some((game.puzzle().clone(), game.status())));
        let _ = self.bell.try_send(());
    }

    /// Waits for the last write.
    pub fn finish(self) -> Kept {
        drop(self.bell);
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl Place {
    fn serve(mut self, states: impl Iterator<Item = (Puzzle, Status)>, context: &Context) -> Kept {
        let mut kept = Ok(None);
        for (puzzle, status) in states {
            let is_over = status != Status::Playing;
            let path = self.write(&puzzle, is_over).inspect_err(|cause| context.advise(cause));
            kept = path.map(|path| path.filter(|_| !is_over).map(Path::to_path_buf));
        }
        kept
    }

    fn write(&mut self, puzzle: &Puzzle, is_over: bool) -> Result<Option<&Path>, String> {
        let not_kept = |error| format!("Games cannot be kept: {error}. Use `save FILE`.");
        let path = match self {
            Self::File(path) => path,
            Self::Shelf(_, slot, _) if is_over => {
                return slot.iter().try_for_each(Slot::empty).map(|()| None).map_err(not_kept);
            }
            Self::Shelf(_, Some(slot), _) => slot.path(),
            Self::Shelf(shelf, slot, class) => {
                slot.insert(shelf.make_room(puzzle, class.as_deref()).map_err(not_kept)?).path()
            }
        };
        save(puzzle, path).map(|()| Some(path)).map_err(|illegal| illegal.message)
    }
}
