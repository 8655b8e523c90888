//! Writes a game to its file after every move, on a thread of its own.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use super::{SaveStore, Slot};
use crate::cli::play::save;
use crate::engine::{Puzzle, Status};
use crate::work::Context;

/// Where a game is saved.
pub enum Destination {
    /// The file of `--save`, which holds a finished game too.
    File(PathBuf),
    /// It gets its slot when there is first something to keep.
    Store { store: SaveStore, slot: Option<Slot>, class: Option<String> },
}

/// The file that holds an unfinished game, or why none does.
type Outcome = Result<Option<PathBuf>, String>;

/// The state that is yet to be written. When moves come faster than the disk, only the last counts.
#[derive(Clone, Default)]
struct Latest(Arc<Mutex<Option<(Puzzle, Status)>>>);

impl Latest {
    fn swap(&self, state: Option<(Puzzle, Status)>) -> Option<(Puzzle, Status)> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), state)
    }
}

pub struct Autosaver {
    latest: Latest,
    wake: SyncSender<()>,
    thread: JoinHandle<Outcome>,
}

impl Autosaver {
    /// A failure is told to `context` as advice, and the game goes on.
    pub fn start(destination: Destination, context: &Context) -> io::Result<Self> {
        let (latest, (wake, wakeups)) = (Latest::default(), sync_channel(1));
        let waiting = latest.clone();
        let states = wakeups.into_iter().filter_map(move |()| waiting.swap(None));
        let context = context.clone();
        let thread = thread::Builder::new().spawn(move || destination.serve(states, &context))?;
        Ok(Self { latest, wake, thread })
    }

    pub fn save(&self, puzzle: Puzzle, status: Status) {
        self.latest.swap(Some((puzzle, status)));
        let _ = self.wake.try_send(());
    }

    /// Waits for the last write.
    pub fn finish(self) -> Outcome {
        drop(self.wake);
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl Destination {
    fn serve(
        mut self,
        states: impl Iterator<Item = (Puzzle, Status)>,
        context: &Context,
    ) -> Outcome {
        let mut outcome = Ok(None);
        for (puzzle, status) in states {
            let is_over = status != Status::Playing;
            let path = self.write(&puzzle, is_over).inspect_err(|cause| context.advise(cause));
            outcome = path.map(|path| path.filter(|_| !is_over).map(Path::to_path_buf));
        }
        outcome
    }

    fn write(&mut self, puzzle: &Puzzle, is_over: bool) -> Result<Option<&Path>, String> {
        let not_saved = |error| format!("Games cannot be kept: {error}. Use `save FILE`.");
        let path = match self {
            Self::File(path) => path,
            Self::Store { slot, .. } if is_over => {
                return slot.iter().try_for_each(Slot::empty).map(|()| None).map_err(not_saved);
            }
            Self::Store { slot: Some(slot), .. } => slot.path(),
            Self::Store { store, slot, class } => {
                slot.insert(store.new_slot(puzzle, class.as_deref()).map_err(not_saved)?).path()
            }
        };
        save(puzzle, path).map(|()| Some(path)).map_err(|illegal| illegal.message)
    }
}
