use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::{Deadline, TimedOut};

/// Whoever waits for a long job. Solvers print nothing themselves.
pub trait Watcher: Send + Sync {
    /// `done` of the `total` steps of `task` are finished. The task ends when the two are equal.
    fn progress(&self, task: &str, done: u64, total: u64);

    /// Something worth saying beside the answer. The same advice is shown only once.
    fn advise(&self, advice: &str);
}

/// What a solver or generator may use of the world. The default has no deadline, watcher or cache.
#[derive(Clone, Default)]
pub struct Context {
    pub deadline: Deadline,
    pub watcher: Option<Arc<dyn Watcher>>,
    /// The folder for tables that are worth keeping. It may be missing or unwritable.
    pub cache: Option<PathBuf>,
}

impl Context {
    /// The same context with at most `limit` left.
    pub fn within(&self, limit: Duration) -> Self {
        Self { deadline: self.deadline.within(limit), ..self.clone() }
    }

    pub fn check(&self) -> Result<(), TimedOut> {
        self.deadline.check()
    }

    pub fn progress(&self, task: &str, done: u64, total: u64) {
        if let Some(watcher) = &self.watcher {
            watcher.progress(task, done, total);
        }
    }

    pub fn advise(&self, advice: &str) {
        if let Some(watcher) = &self.watcher {
            watcher.advise(advice);
        }
    }
}

/// `ENGINE_CACHE_DIR`, or else a folder in the user's cache.
#[cfg(feature = "cli")]
pub fn cache_folder() -> Option<PathBuf> {
    use etcetera::BaseStrategy;
    match std::env::var_os("ENGINE_CACHE_DIR") {
        Some(folder) if !folder.is_empty() => Some(folder.into()),
        _ => Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("engine")),
    }
}

#[cfg(not(feature = "cli"))]
pub fn cache_folder() -> Option<PathBuf> {
    None
}
