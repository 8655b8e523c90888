//! A `book` section: what it says, and the puzzles that it calls for.

mod example;
mod from_files;
mod gather;
mod lengths;
mod read;

use std::path::PathBuf;
use std::sync::Arc;

pub use gather::{Gathered, Gatherer, Group, Making};

use crate::engine::{Difficulty, Kind, Request};
use crate::format::Place;
use crate::view::page::BookDesign;

pub const MAX_PUZZLES: usize = 5000;
const MAX_SECTIONS: usize = 200;

/// A valid description of a book. No file has been opened for it, and nothing generated.
pub struct BookPlan {
    pub design: BookDesign,
    pub fonts: Vec<NamedFile>,
    pub sections: Vec<SectionPlan>,
}

pub struct SectionPlan {
    pub place: Place,
    pub title: Option<String>,
    pub note: Option<String>,
    pub per_page: Option<usize>,
    seed: u64,
    example: ExampleSource,
    source: PuzzleSource,
}

pub struct NamedFile {
    pub path: PathBuf,
    /// Where the book names it.
    pub place: Place,
}

enum PuzzleSource {
    /// So many of each tier, or of whatever tier comes.
    Generated { kind: Arc<dyn Kind>, request: Request, counts: Vec<(Option<Difficulty>, usize)> },
    /// All their puzzles, or only the first so many.
    Files { files: Vec<NamedFile>, count: Option<usize> },
}

enum ExampleSource {
    Generated,
    File(NamedFile),
    None,
}

impl SectionPlan {
    /// As far as that is known before its files are read.
    fn count(&self) -> usize {
        match &self.source {
            PuzzleSource::Generated { counts, .. } => counts.iter().map(|&(_, count)| count).sum(),
            PuzzleSource::Files { count, .. } => count.unwrap_or(0),
        }
    }

    /// The files that its puzzles and its example come from.
    pub fn files(&self) -> impl Iterator<Item = &NamedFile> {
        let files =
            if let PuzzleSource::Files { files, .. } = &self.source { &files[..] } else { &[] };
        let example = if let ExampleSource::File(file) = &self.example { Some(file) } else { None };
        files.iter().chain(example)
    }
}
