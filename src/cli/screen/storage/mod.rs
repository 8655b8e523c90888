//! What outlasts the program: unfinished games and best times, in the user's data folder.

mod autosaver;
mod best_times;
mod history;
mod journal;
mod save_store;

pub use autosaver::{Autosaver, Destination};
pub use best_times::{BestTime, BestTimes};
pub use history::today;
pub use save_store::{SaveStore, Slot};
