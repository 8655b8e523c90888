//! Keeping a game in a file.

use std::fs::File;
use std::path::Path;

use crate::engine::{IllegalMove, Puzzle};
use crate::exchange::import;
use crate::format::{Head, after_head};
use crate::work::Replacement;

/// Replaces the file whole, or not at all.
pub fn save(puzzle: &Puzzle, path: &Path) -> Result<(), IllegalMove> {
    let text = puzzle.file_text().map_err(|diagnostic| not_saved(path, diagnostic.message()))?;
    Replacement::write(path, text.as_bytes()).map_err(|error| not_saved(path, &error.to_string()))
}

/// Refuses to put one game in the place of a collection.
pub fn require_replaceable(path: &Path) -> Result<(), IllegalMove> {
    let Some(file) = path.is_file().then(|| File::open(path).ok()).flatten() else { return Ok(()) };
    let sections = import(&"".into(), Box::new(file), None).flatten();
    let mut puzzles = sections.filter(|section| {
        matches!(after_head(section.whole().as_str().trim_start()), Some((Head::Puzzle, _)))
    });
    match puzzles.nth(1) {
        Some(_) => Err(not_saved(path, "it holds several puzzles, which would be lost")),
        None => Ok(()),
    }
}

fn not_saved(path: &Path, cause: &str) -> IllegalMove {
    IllegalMove::new("not-saved", format!("Cannot save to {}: {cause}.", path.display()))
}
