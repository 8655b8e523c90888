//! The puzzles that go into one file, and what each means for the next.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Exported, Format};
use crate::format::{Diagnostic, Head, after_head};

#[derive(Default)]
pub struct Collection {
    has_puzzle: bool,
    /// The genres written last, which the next puzzle need not repeat.
    definitions: Option<Arc<str>>,
    /// Every genre defined so far. Each hides the built-in one of its name from there on.
    defined: BTreeSet<String>,
}

impl Collection {
    /// The bytes that add this puzzle to the file.
    pub fn add(&mut self, puzzle: &Exported) -> Result<Vec<u8>, Diagnostic> {
        let (format, kind, mut bytes) = (puzzle.format, &puzzle.kind, puzzle.bytes.clone());
        if std::mem::replace(&mut self.has_puzzle, true) && format.holds_one_puzzle() {
            let message = format!("a `{format}` file holds one puzzle, and there is a second");
            return Err(
                Diagnostic::new(message).help("write a file for each; --puzzle N picks one")
            );
        }
        if !matches!(format, Format::Pz | Format::Json) {
            return Ok(bytes);
        }
        match puzzle.definitions.clone() {
            None if self.defined.contains(kind) => {
                let message =
                    format!("an earlier genre named `{kind}` would hide the built-in one");
                return Err(
                    Diagnostic::new(message).help("rename it, or put the built-in puzzles first")
                );
            }
            Some(definitions) if Some(&definitions) != self.definitions.as_ref() => {
                self.defined.extend(genre_names(&definitions));
                if format == Format::Pz {
                    bytes.splice(..0, format!("{}\n\n", definitions.trim_end()).into_bytes());
                }
                self.definitions = Some(definitions);
            }
            _ => {}
        }
        Ok(bytes)
    }
}

fn genre_names(definitions: &str) -> impl Iterator<Item = String> {
    definitions.lines().filter_map(|line| match after_head(line.trim_start())? {
        (Head::Genre, rest) => Some(rest.split_whitespace().next()?.to_ascii_lowercase()),
        _ => None,
    })
}
