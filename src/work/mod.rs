//! What every long computation is handed: a deadline, random numbers and somewhere to report.

mod context;
mod deadline;
#[cfg(all(feature = "web", target_family = "wasm"))]
mod host_clock;
mod random;
#[cfg(feature = "cli")]
mod replacement;

pub use context::{Context, Watcher, cache_folder};
pub use deadline::{DEFAULT_TIMEOUT, Deadline, TimedOut};
pub use random::Random;
#[cfg(feature = "cli")]
pub use replacement::Replacement;
