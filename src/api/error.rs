use std::fmt;

use crate::engine::{Failure, IllegalMove};
use crate::format::Diagnostic;

/// Why there is no result. It displays as the command line would print it.
///
/// ```
/// let error = engine::parse("puzzle slider\nbord { }").unwrap_err();
/// assert_eq!(error.kind(), engine::ErrorKind::Invalid);
/// assert_eq!(error.line_and_column(), Some((2, 1)));
/// assert!(error.to_string().contains("did you mean `board`?"));
/// ```
#[derive(Clone)]
pub struct Error(Failure);

/// The sort of an [`Error`]. Each is one of the command line's exit codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The answer is no: a check failed, a request is impossible or a move was refused.
    No,
    /// A file, a text or an option cannot be read.
    Invalid,
    /// The time ran out first.
    TimedOut,
}

impl Error {
    /// The sort of error that this is.
    pub fn kind(&self) -> ErrorKind {
        match self.0 {
            Failure::No(_) => ErrorKind::No,
            Failure::Invalid(_) => ErrorKind::Invalid,
            Failure::TimedOut => ErrorKind::TimedOut,
        }
    }

    /// Where the input is at fault, both counted from 1.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        let Failure::Invalid(diagnostic) = &self.0 else { return None };
        diagnostic.location().map(|(_, line, column)| (line, column))
    }

    pub(super) fn failed(failure: Failure) -> Self {
        Self(failure)
    }

    pub(super) fn invalid(diagnostic: Diagnostic) -> Self {
        Self(diagnostic.into())
    }

    pub(super) fn refused(illegal: IllegalMove) -> Self {
        Self(Failure::No(illegal.message))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The same as the display, so that `?` in `main` prints a readable message.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
