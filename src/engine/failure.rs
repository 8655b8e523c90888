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
    #[error("{}", self.message())]
    TimedOut,
}

impl Failure {
    pub fn no(reason: impl Into<String>) -> Self {
        Self::No(reason.into())
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::Invalid(Diagnostic::new(message))
    }

    /// What went wrong, without the place or the advice.
    pub fn message(&self) -> &str {
        match self {
            Self::No(reason) => reason,
            Self::Invalid(diagnostic) => diagnostic.message(),
            Self::TimedOut => "the time ran out",
        }
    }
}

impl From<TimedOut> for Failure {
    fn from(_: TimedOut) -> Self {
        Self::TimedOut
    }
}
