//! What a loader yields.

use std::sync::Arc;

use super::Loader;
use crate::engine::{About, Failure, Kind, Notation, Puzzle};
use crate::format::{Diagnostic, Section};

/// A puzzle that has been found but not yet validated, so that threads can share that work.
pub struct Found {
    pub(super) file: Arc<str>,
    pub(super) line: usize,
    pub(super) content: Result<Content, Diagnostic>,
}

pub(super) enum Content {
    Puzzle(Arc<dyn Kind>, Section, Notation),
    /// In a file with no puzzle, each genre stands for its own template.
    Genre(Arc<dyn Kind>),
    #[cfg(feature = "cli")]
    Book(Arc<super::book::BookPlan>, crate::format::Place),
    /// A puzzle of a book, as a whole file.
    Written(String),
}

impl Found {
    /// `boards/x.pz:12`
    pub fn place(&self) -> String {
        format!("{}:{}", self.file, self.line)
    }

    pub fn line(&self) -> usize {
        self.line
    }

    pub fn is_puzzle(&self) -> bool {
        matches!(self.content, Ok(Content::Puzzle(..) | Content::Written(_)))
    }

    /// Gives a diagnostic that has no location that of this puzzle.
    pub fn locate(&self, diagnostic: Diagnostic) -> Diagnostic {
        match (&self.content, diagnostic.location()) {
            (Ok(Content::Puzzle(_, section, _)), None) => {
                let placed = section.diagnostic(diagnostic.message());
                diagnostic.advice().into_iter().fold(placed, Diagnostic::help)
            }
            _ => diagnostic,
        }
    }

    /// Says which puzzle failed, where the failure does not.
    pub fn placed(&self, failure: Failure) -> Failure {
        match failure {
            Failure::No(reason) => Failure::No(format!("{}: {reason}", self.place())),
            Failure::Invalid(diagnostic) => Failure::Invalid(self.locate(diagnostic)),
            Failure::TimedOut => Failure::TimedOut,
        }
    }

    pub fn read(&self) -> Result<Puzzle, Diagnostic> {
        match self.content.as_ref().map_err(Diagnostic::clone)? {
            Content::Puzzle(kind, section, notation) => Puzzle::read(&**kind, section, *notation),
            Content::Genre(kind) => Ok(Puzzle::new(About::default(), kind.template()?)),
            #[cfg(feature = "cli")]
            Content::Book(_, place) => Err(place.diagnostic("this is a book, not a puzzle").help(
                "`engine render` prints a book by itself, and `engine convert` writes out its puzzles",
            )),
            Content::Written(text) => Loader::of_pz(text).main_puzzle(),
        }
    }
}
