//! The genres that a file can name: those that it has defined, and the built-in ones.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::board::{Declared, Frame};
use super::read;
use crate::engine::{Board, Kind};
use crate::format::{Diagnostic, Section};
use crate::rules::{BUILT_IN_GENRES, Choices, Genre, Rulebook, built_in_genre};

#[derive(Default)]
pub struct Genres {
    defined: BTreeMap<String, Arc<GenreKind>>,
    built_in: [OnceLock<Option<Arc<GenreKind>>>; BUILT_IN_GENRES.len()],
}

impl Genres {
    /// Reads a `genre` section. From here on its name means this definition.
    pub fn define(&mut self, section: &Section) -> Result<Arc<dyn Kind>, Diagnostic> {
        let find = |name: &str| self.kind(name).map(|kind| kind.genre.clone());
        let kind = GenreKind::new(Arc::new(Genre::read(section, find, || self.names())?));
        self.defined.insert(kind.genre.name.clone(), kind.clone());
        Ok(kind)
    }

    /// `name` is in lower case.
    pub fn find(&self, name: &str) -> Option<Arc<dyn Kind>> {
        Some(self.kind(name)?)
    }

    pub fn names(&self) -> Vec<String> {
        let built_in = BUILT_IN_GENRES.iter().map(|&(name, _)| name);
        let kept = built_in.filter(|&name| !self.defined.contains_key(name));
        kept.map(str::to_string).chain(self.defined.keys().cloned()).collect()
    }

    fn kind(&self, name: &str) -> Option<Arc<GenreKind>> {
        self.defined.get(name).cloned().or_else(|| {
            let at = BUILT_IN_GENRES.iter().position(|&(known, _)| known == name)?;
            self.built_in[at].get_or_init(|| built_in_genre(name).map(GenreKind::new)).clone()
        })
    }
}

struct GenreKind {
    genre: Arc<Genre>,
    /// That of the last puzzle read, which the next one most likely shares.
    last_frame: Mutex<Option<Arc<Frame>>>,
}

impl GenreKind {
    fn new(genre: Arc<Genre>) -> Arc<Self> {
        Arc::new(Self { genre, last_frame: Mutex::new(None) })
    }

    fn plain_template(&self) -> Result<Declared, Diagnostic> {
        let size = self.genre.size.ok_or_else(|| {
            let diagnostic =
                Diagnostic::new(format!("`{}` has no size of its own", self.genre.name));
            diagnostic.help("it takes a file with `size`, `values` and `rules`")
        })?;
        Declared::template(Arc::new(Rulebook::new(self.genre.clone(), size, Choices::default())?))
    }
}

impl Kind for GenreKind {
    fn name(&self) -> &str {
        &self.genre.name
    }

    fn summary(&self) -> &str {
        &self.genre.summary
    }

    fn read(&self, section: &Section) -> Result<Arc<dyn Board>, Diagnostic> {
        let last = || self.last_frame.lock().unwrap_or_else(PoisonError::into_inner);
        let earlier = last().clone();
        let puzzle = read::read(&self.genre, section, earlier)?;
        if !puzzle.is_template() {
            *last() = Some(puzzle.frame.clone());
        }
        Ok(Arc::new(puzzle))
    }

    fn template(&self) -> Result<Arc<dyn Board>, Diagnostic> {
        let template = self.plain_template().map_err(|diagnostic| match &self.genre.heading {
            Some(heading) if diagnostic.location().is_none() => diagnostic
                .advice()
                .into_iter()
                .fold(heading.diagnostic(diagnostic.message()), Diagnostic::help),
            _ => diagnostic,
        });
        Ok(Arc::new(template?))
    }

    fn source(&self) -> Option<&str> {
        Some(&self.genre.source)
    }
}
