//! What is wrong with some input, where, and the likely fix.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::source::{Origin, Source};
use super::words::{nearest, printable, shortened};

/// How many characters of a long line are shown on each side of a fault's start.
const CONTEXT: usize = 60;
const LONGEST_MESSAGE: usize = 500;
/// Bytes that could not be decoded are the likeliest cause of a fault in their line.
const NOT_UNICODE: &str = " (this text is not UTF-8: try `--encoding windows-1252`)";

#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    message: String,
    help: Option<String>,
    location: Option<Location>,
    is_wrong_move: bool,
}

#[derive(Clone, Debug)]
struct Location {
    file: String,
    line: usize,
    column: usize,
    excerpt: String,
    marked: Range<usize>,
}

impl Diagnostic {
    /// A fault that is in no file. [`Text::fault`](super::Text::fault) makes one that is.
    pub fn new(message: impl Into<String>) -> Self {
        let message = tidy(&message.into());
        Self(Box::new(Details { message, help: None, location: None, is_wrong_move: false }))
    }

    pub(super) fn at(source: &Source, span: Range<usize>, message: String) -> Self {
        match &source.origin {
            Origin::Flag(name) => Self::new(format!("--{name}: {message}")),
            Origin::Translated { original, .. } => {
                Self::at(original, 0..original.text.len(), message)
            }
            Origin::File { name, first_line, indent } => {
                let mut location = Location::new(name, *first_line, &source.text, span);
                location.column += if location.line == *first_line { *indent } else { 0 };
                let mut diagnostic = Self::new(message);
                let line = source.text.split('\n').nth(location.line - first_line);
                if line.is_some_and(|line| line.contains(char::REPLACEMENT_CHARACTER)) {
                    diagnostic.0.message += NOT_UNICODE;
                }
                diagnostic.0.location = Some(location);
                diagnostic
            }
        }
    }

    /// Adds the likely fix.
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(tidy(&help.into()));
        self
    }

    /// Helps with the known name nearest to `word`, or with all of them if none is near.
    pub fn suggest<'a>(self, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<&str> = known.into_iter().collect();
        match nearest(word, known.iter().copied()) {
            Some(name) => self.help(format!("did you mean `{name}`?")),
            None if known.is_empty() => self,
            None => self.help(format!("expected one of: {}", known.join(", "))),
        }
    }

    /// Marks a stored move that reads well but cannot be played. To `check`, that is a no rather
    /// than a bad file.
    pub fn of_wrong_move(mut self) -> Self {
        self.0.is_wrong_move = true;
        self
    }

    pub fn is_wrong_move(&self) -> bool {
        self.0.is_wrong_move
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub fn advice(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The file, and the line and column counted from 1.
    pub fn location(&self) -> Option<(&str, usize, usize)> {
        self.0.location.as_ref().map(|at| (at.file.as_str(), at.line, at.column))
    }

    /// The text that is underlined, as far as it is shown.
    pub fn marked(&self) -> &str {
        self.0.location.as_ref().map_or("", |at| &at.excerpt[at.marked.clone()])
    }

    /// The message, the line itself with the fault underlined, and the help.
    pub fn render(&self, colour: bool) -> String {
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        let title = Group::with_title(Level::ERROR.primary_title(&self.0.message));
        let Some(at) = &self.0.location else {
            let help = self.0.help.as_ref().map(|help| Level::HELP.secondary_title(help));
            let groups = [title].into_iter().chain(help.map(Group::with_title));
            return Vec::from_iter(groups.map(|group| renderer.render(&[group]))).join("\n");
        };
        let line = Snippet::source(&at.excerpt).path(&at.file).line_start(at.line);
        let group = title
            .element(line.annotation(AnnotationKind::Primary.span(at.marked.clone())))
            .elements(self.0.help.iter().map(|help| Level::HELP.message(help)));
        // The renderer counts the column within the excerpt, which may have been cut.
        let place = |column| format!(":{}:{column}\n", at.line);
        let shown_column = at.excerpt[..at.marked.start].chars().count() + 1;
        renderer.render(&[group]).replacen(&place(shown_column), &place(at.column), 1)
    }
}

fn tidy(message: &str) -> String {
    printable(&shortened(message, LONGEST_MESSAGE)).into_owned()
}

impl Location {
    fn new(file: &str, first_line: usize, text: &str, span: Range<usize>) -> Self {
        let (before, rest) = text.split_at(span.start);
        let lead = before.rsplit('\n').next().unwrap_or_default();
        let rest = rest.split('\n').next().unwrap_or_default();
        let lead_shown = match lead.char_indices().rev().nth(CONTEXT) {
            Some((cut, _)) => format!("...{}", printable(&lead[cut..])),
            None => printable(lead).into_owned(),
        };
        let rest_shown = printable(&shortened(rest, CONTEXT)).into_owned();
        let marked_chars = rest[..span.len().min(rest.len())].chars().take(CONTEXT).count();
        let marked_bytes: usize = rest_shown.chars().take(marked_chars).map(char::len_utf8).sum();
        Self {
            file: printable(file).into_owned(),
            line: first_line + before.matches('\n').count(),
            column: lead.chars().count() + 1,
            marked: lead_shown.len()..lead_shown.len() + marked_bytes,
            excerpt: lead_shown + &rest_shown,
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl std::error::Error for Diagnostic {}
