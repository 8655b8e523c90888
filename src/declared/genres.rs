//! The genres that a file can name: those that it has defined, and the built-in ones.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::board::{Declared, Frame};
use super::read;
use crate::engine::{Board, Kind};
use crate::format::{Diagnostic, Section};
use crate::rules::{
    BUILT_IN_GENRES, Genre, Overrides, Rulebook, built_in_genre, built_in_name, built_in_names,
    variant,
};

#[derive(Default)]
pub struct Genres {
    defined: BTreeMap<String, Arc<GenreKind>>,
    /// The name that each alias of a defined genre stands for.
    aliases: BTreeMap<String, String>,
    /// Those asked for so far.
    built_in: Mutex<BTreeMap<String, Arc<GenreKind>>>,
}

impl Genres {
    /// Reads a `genre` section. From here on its name means this definition.
    pub fn define(&mut self, section: &Section) -> Result<Arc<dyn Kind>, Diagnostic> {
        let find = |name: &str| self.kind(name).map(|kind| kind.genre.clone());
        let genre = Arc::new(Genre::read(section, find, || self.all_names())?);
        self.aliases.extend(genre.aliases.iter().map(|alias| (alias.clone(), genre.name.clone())));
        let kind = GenreKind::new(genre, None);
        self.defined.insert(kind.genre.name.clone(), kind.clone());
        Ok(kind)
    }

    /// `name` is in lower case. It may be an alias, or the name of an example.
    pub fn find(&self, name: &str) -> Option<Arc<dyn Kind>> {
        Some(self.kind(name)?)
    }

    /// Whether the file has given this name or alias to a genre.
    pub fn is_defined(&self, name: &str) -> bool {
        self.defined.contains_key(name) || self.aliases.contains_key(name)
    }

    /// One name for each genre that is listed.
    pub fn names(&self) -> Vec<String> {
        let built_in = BUILT_IN_GENRES.iter().map(|&(name, _)| name);
        let kept = built_in.filter(|&name| !self.defined.contains_key(name));
        kept.map(str::to_string).chain(self.defined.keys().cloned()).collect()
    }

    /// All that [`Self::find`] knows.
    pub fn all_names(&self) -> Vec<String> {
        let own = self.defined.keys().chain(self.aliases.keys()).cloned();
        own.chain(built_in_names().map(str::to_string)).collect()
    }

    fn kind(&self, name: &str) -> Option<Arc<GenreKind>> {
        let own = |name: &str| self.defined.get(self.aliases.get(name)?);
        if let Some(kind) = self.defined.get(name).or_else(|| own(name)) {
            return Some(kind.clone());
        }
        let name = built_in_name(name).unwrap_or(name);
        let mut known = self.built_in.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(kind) = self.defined.get(name).or_else(|| known.get(name)) {
            return Some(kind.clone());
        }
        let example = variant(name);
        let genre = built_in_genre(example.as_ref().map_or(name, |it| it.subject().as_str()))?;
        Some(known.entry(name.to_string()).or_insert(GenreKind::new(genre, example)).clone())
    }
}

struct GenreKind {
    genre: Arc<Genre>,
    /// For a variant, the puzzle whose size and marks its bare name stands for.
    example: Option<Section>,
    /// That of the last puzzle read, which the next one most likely shares.
    last_frame: Mutex<Option<Arc<Frame>>>,
}

impl GenreKind {
    fn new(genre: Arc<Genre>, example: Option<Section>) -> Arc<Self> {
        Arc::new(Self { genre, example, last_frame: Mutex::new(None) })
    }

    fn plain_template(&self) -> Result<Declared, Diagnostic> {
        if let Some(example) = &self.example {
            return Declared::template(read::read(&self.genre, example, None)?.frame.book.clone());
        }
        let size = self.genre.size.ok_or_else(|| {
            let diagnostic =
                Diagnostic::new(format!("`{}` has no size of its own", self.genre.name));
            diagnostic.help("it takes a file with `size`, `values` and `rules`")
        })?;
        Declared::template(Arc::new(Rulebook::new(self.genre.clone(), size, Overrides::default())?))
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
        if !puzzle.is_template() && puzzle.walls.is_empty() {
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
        Some(self.example.as_ref().map_or(&self.genre.source, |example| example.text().as_str()))
    }
}
