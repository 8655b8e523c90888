//! The one table of kinds.

use std::sync::Arc;

use crate::declared::Genres;
use crate::engine::Kind;
use crate::format::{Diagnostic, Section};
use crate::mines::Mines;
use crate::missing_number::MissingNumber;
use crate::slider::Slider;

/// The kinds that are written in Rust. Every other one is a genre.
fn coded() -> Vec<Arc<dyn Kind>> {
    vec![Arc::new(Slider), Arc::new(Mines), Arc::new(MissingNumber)]
}

/// The kinds that a file can name so far: the built-in ones, and the genres that it has defined.
#[derive(Default)]
pub struct Kinds {
    genres: Genres,
}

impl Kinds {
    pub fn find(&self, name: &str) -> Option<Arc<dyn Kind>> {
        let name = name.to_ascii_lowercase();
        coded().into_iter().find(|kind| kind.name() == name).or_else(|| self.genres.find(&name))
    }

    pub fn names(&self) -> Vec<String> {
        coded().iter().map(|kind| kind.name().to_string()).chain(self.genres.names()).collect()
    }

    /// Adds the genre of a `genre` section.
    pub fn define(&mut self, section: &Section) -> Result<Arc<dyn Kind>, Diagnostic> {
        let name = section.subject().words().next().unwrap_or(section.subject());
        if coded().iter().any(|kind| kind.name().eq_ignore_ascii_case(name.as_str())) {
            return Err(name.diagnostic(format!("`{name}` is a kind that no genre can replace")));
        }
        self.genres.define(section)
    }
}
