//! How a command ends.

use std::process::ExitCode;

use super::console::Console;
use crate::engine::{Failure, Verdict};
use crate::format::Diagnostic;
use crate::work::TimedOut;

/// In rising order of precedence: a batch ends with the greatest that any puzzle earned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Done,
    No,
    TimedOut,
    Bad,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(match exit {
            Exit::Done => 0,
            Exit::No => 1,
            Exit::Bad => 2,
            Exit::TimedOut => 3,
        })
    }
}

impl From<&Failure> for Exit {
    fn from(failure: &Failure) -> Self {
        match failure {
            Failure::No(_) => Self::No,
            Failure::Invalid(_) => Self::Bad,
            Failure::TimedOut => Self::TimedOut,
        }
    }
}

impl From<Verdict> for Exit {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Unsolvable | Verdict::Template => Self::No,
            Verdict::Timeout => Self::TimedOut,
            _ => Self::Done,
        }
    }
}

/// Why a command ended early.
#[derive(Debug)]
pub enum Stop {
    Failed(Failure),
    /// Nobody reads the output any more.
    PipeClosed,
}

impl Stop {
    pub fn usage(message: impl Into<String>) -> Self {
        Diagnostic::new(message).into()
    }

    pub fn report(self, console: &Console) -> Exit {
        match self {
            Self::PipeClosed => Exit::Done,
            Self::Failed(failure) => {
                console.failure(&failure);
                Exit::from(&failure)
            }
        }
    }
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

impl From<Diagnostic> for Stop {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Failed(diagnostic.into())
    }
}

impl From<TimedOut> for Stop {
    fn from(_: TimedOut) -> Self {
        Self::Failed(Failure::TimedOut)
    }
}
