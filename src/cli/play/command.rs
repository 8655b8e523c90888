//! The words that every kind knows.

use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Undo,
    Redo,
    Restart,
    New,
    Hint,
    Check,
    Solve,
    /// `save! FILE` replaces whatever the file holds.
    Save {
        file: Option<PathBuf>,
        replace: bool,
    },
    Help,
    Quit,
}

impl Command {
    pub fn read(line: &str) -> Option<Self> {
        let (word, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        let rest = rest.trim().trim_matches('"');
        Some(match (word.to_ascii_lowercase().as_str(), rest) {
            ("undo", "") => Self::Undo,
            ("redo", "") => Self::Redo,
            ("restart", "") => Self::Restart,
            ("new", "") => Self::New,
            ("hint", "") => Self::Hint,
            ("check", "") => Self::Check,
            ("solve", "") => Self::Solve,
            (word @ ("save" | "save!"), file) => Self::Save {
                file: (!file.is_empty()).then(|| file.into()),
                replace: word == "save!",
            },
            ("help", "") => Self::Help,
            ("quit", "") => Self::Quit,
            _ => return None,
        })
    }
}
