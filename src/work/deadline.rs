use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

#[cfg(not(all(feature = "web", target_family = "wasm")))]
use web_time::Instant;

#[cfg(all(feature = "web", target_family = "wasm"))]
use super::host_clock::Instant;

/// How long a generator or a hint may take, unless the user says.
pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

/// The work was stopped before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimedOut;

/// When to give up. A deadline may fail a job, but must never steer its result.
#[derive(Clone, Debug, Default)]
pub struct Deadline {
    end: Option<Instant>,
    cancelled: Arc<AtomicBool>,
}

impl Deadline {
    pub fn never() -> Self {
        Self::default()
    }

    /// A deadline that ends `limit` from now at the latest, and is cancelled along with this one.
    pub fn within(&self, limit: Duration) -> Self {
        let end = self.end.into_iter().chain(Instant::now().checked_add(limit)).min();
        Self { end, cancelled: self.cancelled.clone() }
    }

    /// Ends this deadline and all its clones now.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// Reads the clock, so a hot loop should call it once in some thousand turns.
    pub fn check(&self) -> Result<(), TimedOut> {
        let over = self.is_cancelled() || self.end.is_some_and(|end| Instant::now() >= end);
        if over { Err(TimedOut) } else { Ok(()) }
    }
}
