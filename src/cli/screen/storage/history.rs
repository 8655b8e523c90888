//! The games that have ended, from which the statistics come.

use std::io;

use super::journal::Journal;
use crate::session::{Date, Outcome, Record, Statistics};

pub struct History(pub(super) Journal);

/// The player's own date.
pub fn today() -> Date {
    jiff::ZonedDateTime::now().date()
}

impl History {
    pub fn add(&self, outcome: Outcome) -> io::Result<()> {
        self.0.add(&Record { day: today(), outcome })
    }

    pub fn statistics(&self) -> Statistics {
        Statistics::of(&self.0.read(), today())
    }
}
