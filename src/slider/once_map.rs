//! Values that are costly to make, made once for the whole process.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::work::{Deadline, TimedOut};

/// How often a thread that waits for another's work looks at its own deadline.
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// Few enough keys for a list. A key with no value is being made.
type Entries<K, V> = Vec<(K, Option<Arc<V>>)>;

pub struct OnceMap<K, V> {
    entries: Mutex<Entries<K, V>>,
    changed: Condvar,
}

impl<K: Clone + PartialEq, V> OnceMap<K, V> {
    pub const fn new() -> Self {
        Self { entries: Mutex::new(Vec::new()), changed: Condvar::new() }
    }

    fn entries(&self) -> MutexGuard<'_, Entries<K, V>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, key: &K) -> Option<Arc<V>> {
        self.entries().iter().find(|entry| entry.0 == *key)?.1.clone()
    }

    /// One thread makes the value while others wait. If it fails, the next one tries.
    pub fn get_or_make(
        &self,
        key: &K,
        deadline: &Deadline,
        make: impl FnOnce() -> Result<V, TimedOut>,
    ) -> Result<Arc<V>, TimedOut> {
        let mut entries = self.entries();
        while let Some((_, value)) = entries.iter().find(|entry| entry.0 == *key) {
            if let Some(value) = value {
                return Ok(value.clone());
            }
            deadline.check()?;
            let woken = self.changed.wait_timeout(entries, POLL_INTERVAL);
            entries = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        entries.push((key.clone(), None));
        drop(entries);

        let _guard = PendingGuard { once_map: self, key };
        let value = Arc::new(make()?);
        self.entries().push((key.clone(), Some(value.clone())));
        Ok(value)
    }
}

/// Withdraws the mark that a value is being made, however the making ends.
struct PendingGuard<'a, K: Clone + PartialEq, V> {
    once_map: &'a OnceMap<K, V>,
    key: &'a K,
}

impl<K: Clone + PartialEq, V> Drop for PendingGuard<'_, K, V> {
    fn drop(&mut self) {
        self.once_map.entries().retain(|(key, value)| key != self.key || value.is_some());
        self.once_map.changed.notify_all();
    }
}
