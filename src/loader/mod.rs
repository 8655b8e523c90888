//! Text to puzzles: follows `use`, defines genres, and finds each puzzle's kind.

#[cfg(feature = "cli")]
pub mod book;
#[cfg(feature = "cli")]
mod files;
mod found;
#[cfg(test)]
mod genres_page_tests;
#[cfg(feature = "cli")]
mod opened;

use std::collections::VecDeque;
use std::io::{Cursor, Read};
use std::path::PathBuf;
use std::sync::Arc;

use encoding_rs::Encoding;
use rustc_hash::FxHashSet;

use crate::engine::{About, Kind, Notation, Puzzle};
use crate::exchange::{self, Format, Sources};
use crate::format::{Diagnostic, Head, Lines, Section, Sections, Source, after_head, is_book};
use crate::kinds::{Kinds, slider_size};
use found::Content;
pub use found::Found;

#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    pub from: Option<Format>,
    /// For a file that is not in UTF-8 and has no byte order mark.
    pub encoding: Option<&'static Encoding>,
    pub notation: Notation,
    /// Only this puzzle of the file, counted from 1.
    pub only: Option<u64>,
    /// Hears of input that opens, but not whole.
    pub warn: Option<fn(&str)>,
}

/// The puzzles of one file, one at a time. One that cannot be read is a diagnostic in its place.
pub struct Loader {
    file: Arc<str>,
    path: Option<PathBuf>,
    sources: Sources,
    reading: Reading,
    kinds: Kinds,
    /// Genres whose latest definition failed. An earlier one must not quietly stand in.
    broken: FxHashSet<String>,
    /// The file's own genres, until a puzzle turns up.
    genres: VecDeque<Found>,
    puzzles_seen: u64,
    has_yielded: bool,
    warnings_given: FxHashSet<String>,
    /// With this, a book gives way to its puzzles.
    #[cfg(feature = "cli")]
    making: Option<book::Making>,
    from_book: Box<dyn Iterator<Item = Found> + Send>,
}

impl Loader {
    pub fn new(name: &str, reader: Box<dyn Read + Send>, reading: Reading) -> Self {
        let file = name.into();
        let sources = exchange::import_encoded(&file, reader, reading.from, reading.encoding);
        Self::of(file, sources, reading)
    }

    pub fn of_text(text: &str) -> Self {
        Self::new("<text>", Box::new(Cursor::new(text.to_string())), Reading::default())
    }

    /// For text that can only be `.pz`. A module that calls only this has no other reader.
    pub fn of_pz(text: &str) -> Self {
        let file = "<text>".into();
        let lines = Lines::of_utf8(&file, Cursor::new(text.to_string()));
        let sources = Box::new(Sections::new(&file, lines));
        Self::of(file, sources, Reading::default())
    }

    fn of(file: Arc<str>, sources: Sources, reading: Reading) -> Self {
        Self {
            file,
            path: None,
            sources,
            reading,
            kinds: Kinds::default(),
            broken: FxHashSet::default(),
            genres: VecDeque::new(),
            puzzles_seen: 0,
            has_yielded: false,
            warnings_given: FxHashSet::default(),
            #[cfg(feature = "cli")]
            making: None,
            from_book: Box::new(std::iter::empty()),
        }
    }

    /// The puzzle to play or to make more of: the file's first, or else its last genre.
    pub fn main_puzzle(mut self) -> Result<Puzzle, Diagnostic> {
        let first = self.next().ok_or_else(|| self.nothing_found())?;
        match first.content {
            Ok(Content::Genre(_)) => self.last().unwrap_or(first).read(),
            _ => first.read(),
        }
    }

    fn found(&self, line: usize, content: Result<Content, Diagnostic>) -> Found {
        Found { file: self.file.clone(), line, content }
    }

    fn take(&mut self, source: Result<Arc<Source>, Diagnostic>) -> Option<Found> {
        let line = match &source {
            Ok(source) => source.first_line(),
            Err(diagnostic) => diagnostic.location().map_or(1, |(_, line, _)| line),
        };
        let is_definition =
            |source: &Arc<Source>| matches!(head_of(source), Some((Head::Genre | Head::Use, _)));
        match source {
            Ok(source) if is_definition(&source) => {
                let mut trail: Vec<PathBuf> = self.path.iter().cloned().collect();
                match self.define(source, &mut trail, &mut 0) {
                    Err(diagnostic) => return Some(self.found(line, Err(diagnostic))),
                    Ok(Some(genre)) if self.puzzles_seen == 0 => {
                        self.genres.push_back(self.found(line, Ok(Content::Genre(genre))));
                    }
                    Ok(_) => {}
                }
                None
            }
            Ok(source) if is_book(source.whole().as_str()) => {
                self.genres.clear();
                self.warn_of(&source);
                let book = Section::parse(source).and_then(|section| self.book(&section, line));
                book.unwrap_or_else(|diagnostic| Some(self.found(line, Err(diagnostic))))
            }
            // A file that cannot be read has no puzzles to count.
            Err(diagnostic) if diagnostic.location().is_none() => {
                Some(self.found(line, Err(diagnostic)))
            }
            source => {
                self.puzzles_seen += 1;
                self.genres.clear();
                let wanted = self.reading.only.is_none_or(|only| only == self.puzzles_seen);
                let content = wanted.then(|| source.and_then(|source| self.puzzle(source)))?;
                Some(self.found(line, content))
            }
        }
    }

    /// Gives each warning once, at the first place that earns it.
    fn warn_of(&mut self, source: &Arc<Source>) {
        let (Some(warn), text) = (self.reading.warn, source.whole()) else { return };
        let undecoded = text.as_str().find(char::REPLACEMENT_CHARACTER);
        let undecoded = undecoded.map(|at| text.slice(at..at).diagnostic("a character is lost"));
        for warning in undecoded.into_iter().chain(source.warning().map(|it| text.diagnostic(it))) {
            if let Some((file, line, _)) = warning.location()
                && self.warnings_given.insert(warning.message().to_string())
            {
                warn(&format!("{file}:{line}: {}", warning.message()));
            }
        }
    }

    fn puzzle(&mut self, source: Arc<Source>) -> Result<Content, Diagnostic> {
        self.warn_of(&source);
        let section = Section::parse(source)?;
        let name = section.subject();
        if self.broken.contains(&name.as_str().to_ascii_lowercase()) {
            return Err(name.diagnostic(format!("the definition of `{name}` has an error")));
        }
        let Some(kind) = self.kinds.find(name.as_str()) else {
            let diagnostic = match name.as_str() {
                "" => section.diagnostic("`puzzle` needs a kind"),
                _ => name.diagnostic(format!("unknown kind `{name}`")),
            };
            return Err(self.kinds.suggest(name.as_str(), diagnostic));
        };
        Ok(Content::Puzzle(kind, section, self.reading.notation))
    }

    /// Takes in a `genre` or `use` section. `trail` holds the files that led to it.
    fn define(
        &mut self,
        source: Arc<Source>,
        trail: &mut Vec<PathBuf>,
        uses: &mut usize,
    ) -> Result<Option<Arc<dyn Kind>>, Diagnostic> {
        match head_of(&source) {
            Some((Head::Genre, name)) => {
                self.warn_of(&source);
                let genre = Section::parse(source).and_then(|section| self.kinds.define(&section));
                match genre {
                    Ok(_) => self.broken.remove(&name),
                    Err(_) => self.broken.insert(name),
                };
                genre.map(Some)
            }
            Some((Head::Use, _)) => {
                self.follow(&Section::parse(source)?, trail, uses).map(|()| None)
            }
            Some((Head::Puzzle | Head::Book, _)) => Ok(None),
            None => Section::parse(source).map(|_| None),
        }
    }

    #[cfg(not(feature = "cli"))]
    fn follow(&self, section: &Section, _: &[PathBuf], _: &usize) -> Result<(), Diagnostic> {
        let diagnostic = section.diagnostic("there are no files here for `use` to open");
        Err(diagnostic.help("put the `genre` section itself in its place"))
    }

    #[cfg(not(feature = "cli"))]
    fn book(&self, section: &Section, _: usize) -> Result<Option<Found>, Diagnostic> {
        let diagnostic = section.diagnostic("this is a book, which only the command line makes");
        Err(diagnostic.help("`engine convert` writes out its puzzles"))
    }

    fn nothing_found(&self) -> Diagnostic {
        Diagnostic::new(match (self.reading.only, self.puzzles_seen) {
            (Some(only), count @ 1..) => {
                format!("there is no puzzle {only} in {}, which ends at puzzle {count}", self.file)
            }
            _ => format!("{} holds no puzzle", self.file),
        })
    }
}

/// The template that a built-in kind's name stands for.
pub fn template(name: &str) -> Result<Puzzle, Diagnostic> {
    match slider_size(&hyphenated(name)) {
        Some(size) => Loader::of_pz(&format!("puzzle slider\nsize {size}")).main_puzzle(),
        None => Ok(Puzzle::new(About::default(), built_in(name)?.template()?)),
    }
}

pub fn built_in(name: &str) -> Result<Arc<dyn Kind>, Diagnostic> {
    let kinds = Kinds::default();
    let unknown = || kinds.suggest(name, Diagnostic::new(format!("unknown kind `{name}`")));
    kinds.find(&hyphenated(name)).ok_or_else(unknown)
}

/// `Star Battle` as `star-battle`.
fn hyphenated(name: &str) -> String {
    name.to_ascii_lowercase().replace([' ', '_'], "-")
}

/// A section's head and the next word, even if the rest cannot be parsed.
fn head_of(source: &Arc<Source>) -> Option<(Head, String)> {
    let first_line = source.whole().as_str().lines().next()?;
    let (head, rest) = after_head(first_line.trim_start())?;
    Some((head, rest.split_whitespace().next().unwrap_or_default().to_ascii_lowercase()))
}

impl Iterator for Loader {
    type Item = Found;

    fn next(&mut self) -> Option<Found> {
        let found = loop {
            if self.reading.only == Some(self.puzzles_seen) {
                break None;
            }
            if let Some(found) = self.from_book.next() {
                self.puzzles_seen += 1;
                let is_wanted = self.reading.only.is_none_or(|only| only == self.puzzles_seen);
                if is_wanted || found.content.is_err() {
                    break Some(found);
                }
                continue;
            }
            let Some(source) = self.sources.next() else { break self.genres.pop_front() };
            if let Some(found) = self.take(source) {
                break Some(found);
            }
        };
        let is_first = !std::mem::replace(&mut self.has_yielded, true);
        found.or_else(|| is_first.then(|| self.found(1, Err(self.nothing_found()))))
    }
}
