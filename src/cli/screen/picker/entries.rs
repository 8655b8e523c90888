//! What there is to choose from.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use crate::cli::screen::storage::{SaveStore, today};
use crate::engine::{About, Kind, Puzzle};
use crate::kinds::Kinds;
use crate::loader::{Loader, Reading};
use crate::session::Daily;
use crate::work::Context;

#[derive(Clone)]
pub enum Entry {
    /// A kind and its template.
    New(Arc<dyn Kind>, Puzzle),
    Saved(SavedGame),
    Daily(Daily),
}

#[derive(Clone)]
pub struct SavedGame {
    pub path: PathBuf,
    pub last_played: SystemTime,
    /// The game, or why it cannot be read, once it has been chosen.
    pub preview: Option<Result<Puzzle, String>>,
}

/// The latest games, then the kinds that can generate from their name alone, today's puzzle, and any older games.
pub fn all(store: &SaveStore) -> Vec<Entry> {
    const LATEST: usize = 3;
    let saved = |(path, last_played)| Entry::Saved(SavedGame { path, last_played, preview: None });
    let mut entries: Vec<Entry> = store.games().into_iter().map(saved).collect();
    let (kinds, latest) = (Kinds::default(), entries.len().min(LATEST));
    let new = kinds.names().into_iter().filter_map(|name| {
        let kind = kinds.find(&name)?;
        let template = Puzzle::new(About::default(), kind.template().ok()?);
        Some(Entry::New(kind, template))
    });
    entries.splice(latest..latest, new.chain([Entry::Daily(Daily::of(today()))]));
    entries
}

impl Entry {
    pub fn name(&self) -> String {
        match self {
            Self::New(kind, _) => kind.name().to_string(),
            Self::Daily(daily) => format!("daily: {}", daily.kind),
            Self::Saved(saved) => {
                saved.path.file_stem().unwrap_or_default().to_string_lossy().into()
            }
        }
    }

    /// The kind's template, today's puzzle, or the game as it is in its file now.
    pub fn read(&self, context: &Context) -> Result<Puzzle, String> {
        match self {
            Self::New(_, template) => Ok(template.clone()),
            Self::Daily(daily) => daily.puzzle(context).map_err(|failure| failure.to_string()),
            Self::Saved(saved) => Loader::open(&saved.path, Reading::default())
                .main_puzzle()
                .map_err(|diagnostic| diagnostic.message().to_string()),
        }
    }
}
