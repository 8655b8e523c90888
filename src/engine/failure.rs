//! The three ways in which a job ends without its result.

use crate::format::Diagnostic;
use crate::work::TimedOut;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Failure {
    /// The answer is no, for this reason: a check failed, or a request is impossible.
    #[error("{0}")]
    No(String),
    /// Bad usage or a bad file.
    #[error(transparent)]
    Invalid(#[from] Diagnostic),
    #[error("the time ran out")]
    TimedOut,
}

impl Failure {
    pub fn no(reason: impl Into<String>) -> Self {
        Self::No(reason.into())
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::Invalid(Diagnostic::new(message))
    }
}

impl From<TimedOut> for Failure {
    fn from(_: TimedOut) -> Self {
        Self::TimedOut
    }
}
