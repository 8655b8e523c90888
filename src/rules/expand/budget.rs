//! Bounds the time and memory that expansion takes.

use crate::format::{Diagnostic, Place};

const MAX_CONSTRAINTS: usize = 2_000_000;
/// A step is a term worked out or a member put in a list.
const MAX_STEPS: usize = 40_000_000;
/// Whatever is built for one constraint, or for a loop's list, is all in memory at once.
const MAX_STEPS_AT_ONCE: usize = 2_000_000;
/// Past this many steps the expansion goes on as a dry run, which keeps nothing, and is repeated
/// for real only if it stays within the limits.
const STEPS_BEFORE_DRY_RUN: usize = 500_000;

#[derive(Debug, Default)]
pub struct Budget {
    pub constraints: usize,
    steps: usize,
    /// The steps that went into the constraint being built, which is all in memory.
    pub held: usize,
}

impl Budget {
    #[inline]
    pub fn spend(&mut self, steps: usize, place: &Place) -> Result<(), Diagnostic> {
        self.steps = self.steps.saturating_add(steps);
        self.held = self.held.saturating_add(steps);
        let limit = match () {
            () if self.held > MAX_STEPS_AT_ONCE => "2,000,000 terms in one condition or list",
            () if self.steps > MAX_STEPS => "40,000,000 terms in all",
            () => return Ok(()),
        };
        Err(over(limit, place))
    }

    pub fn count_constraint(&mut self, place: &Place) -> Result<(), Diagnostic> {
        self.constraints += 1;
        if self.constraints > MAX_CONSTRAINTS {
            return Err(over("2,000,000 constraints", place));
        }
        Ok(())
    }

    pub fn is_small(&self) -> bool {
        self.steps <= STEPS_BEFORE_DRY_RUN
    }
}

#[cold]
fn over(limit: &str, place: &Place) -> Diagnostic {
    place
        .diagnostic(format!("with their loops expanded, the rules are over the limit of {limit}"))
        .help("use fewer nested loops, or a condition on a whole group such as `distinct`")
}
