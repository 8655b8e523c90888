//! The clock of the web app's worker. `web_time` reaches it through generated glue, which the app
//! does without.
#![allow(unsafe_code, reason = "the compiler cannot check what the host imports")]

use std::time::Duration;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(Duration);

impl Instant {
    pub fn now() -> Self {
        Self(Duration::from_millis(milliseconds() as u64))
    }

    pub fn checked_add(self, time: Duration) -> Option<Self> {
        self.0.checked_add(time).map(Self)
    }
}
