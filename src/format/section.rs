//! A parsed section: its first line, its settings and its blocks.

use std::ops::Range;
use std::sync::Arc;

use super::grammar::{self, Entry};
use super::{Block, Diagnostic, SizeLimits, Source, Text, VERSION, nearest};
use crate::grid::Size;

/// What every kind takes besides its own names.
const COMMON_NAMES: [&str; 11] = [
    "title",
    "author",
    "note",
    "size",
    "seed",
    "index",
    "difficulty",
    "version",
    "moves",
    "elapsed",
    "assisted",
];
const MAX_ENTRIES: usize = 1000;

/// The first word of a section.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Head {
    Puzzle,
    Genre,
    Use,
    Book,
}

impl Head {
    pub(super) const WORDS: [(&str, Self); 4] = [
        ("puzzle", Self::Puzzle),
        ("genre", Self::Genre),
        ("use", Self::Use),
        ("book", Self::Book),
    ];
}

/// A setting or a block, whatever its name.
pub struct Part {
    /// In lower case.
    pub name: String,
    pub is_block: bool,
    /// Where it stands in its section's text, from its name to its value's end or its last brace.
    pub span: Range<usize>,
}

/// Names are matched in any letter case, and are asked for in lower case.
#[derive(Clone, Debug)]
pub struct Section {
    source: Arc<Source>,
    first: Entry,
    entries: Vec<Entry>,
}

impl Section {
    pub fn parse(source: Arc<Source>) -> Result<Self, Diagnostic> {
        let headless = || {
            let diagnostic =
                source.whole().trim().diagnostic("a puzzle starts with a line `puzzle KIND`");
            let word = source.whole().as_str().split_whitespace().next().unwrap_or_default();
            match nearest(word, ["puzzle", "genre"]) {
                _ if nearest(word, ["book", "section"]).is_some() => diagnostic
                    .help("a book starts with the word `book` alone on a line, and then `title \"...\"`"),
                Some(head) => diagnostic.help(format!("did you mean `{head}`?")),
                None if word.contains("://") => diagnostic.help(
                    "nothing is fetched: only a puzz.link address or a link to a game of Tatham's holds its puzzle",
                ),
                None if word.starts_with('\x1b') => diagnostic
                    .help("this line holds a terminal's colour codes; save it without them"),
                None => diagnostic.help("add one above, such as `puzzle slider`"),
            }
        };
        let Ok(Some((first, rest))) = grammar::entry(source.whole()) else {
            return Err(headless());
        };
        let word = source.whole().slice(first.name.clone());
        if first.is_block || word.choice(&Head::WORDS).is_err() {
            return Err(headless());
        }
        Self::with_entries(&source, first, rest)
    }

    fn with_entries(
        source: &Arc<Source>,
        first: Entry,
        mut rest: Text,
    ) -> Result<Self, Diagnostic> {
        let mut entries = Vec::new();
        while let Some((entry, after)) = grammar::entry(rest)? {
            let text = |span| source.whole().slice(span);
            if entries.len() == MAX_ENTRIES {
                let message = format!("over the limit of {MAX_ENTRIES} settings and blocks");
                return Err(text(entry.name).diagnostic(message));
            }
            // A newer file may use syntax that is unknown here, so its version speaks first.
            if text(entry.name.clone()).as_str().eq_ignore_ascii_case("version") {
                check_version(text(entry.content.clone()))?;
            }
            if text(entry.name.clone()).as_str().eq_ignore_ascii_case("section")
                && !entry.is_block
                && text(entry.content.clone()).as_str().ends_with('{')
            {
                let diagnostic =
                    text(entry.content).diagnostic("nothing may stand between `section` and `{`");
                return Err(diagnostic
                    .help("write `section {`, and its `title` or `genre` on the next line"));
            }
            entries.push(entry);
            rest = after;
        }
        let section = Self { source: source.clone(), first, entries };
        section.setting("version")?;
        Ok(section)
    }

    /// Parses one section that is part of the program, or of a test.
    pub fn from_text(file: &str, text: &str) -> Result<Self, Diagnostic> {
        Self::parse(Source::in_file(&file.into(), 1, text.to_string()))
    }

    /// What follows the head: `slider`, `sudoku-x extends sudoku`, `"my-genre.pz"`.
    pub fn subject(&self) -> Text<'_> {
        self.content(&self.first)
    }

    /// The section as it was written, comments included.
    pub fn text(&self) -> Text<'_> {
        self.source.whole()
    }

    /// A fault of the section as a whole, which points at its first line.
    pub fn diagnostic(&self, message: impl Into<String>) -> Diagnostic {
        self.heading().diagnostic(message)
    }

    /// Its first line.
    pub fn heading(&self) -> Text<'_> {
        self.text().slice(self.first.name.start..self.first.content.end)
    }

    /// Each block of this name, read as settings of its own.
    pub fn nested(&self, name: &str) -> impl Iterator<Item = Result<Self, Diagnostic>> {
        self.named(name).map(move |entry| {
            if !entry.is_block {
                let diagnostic = self.name(entry).diagnostic(format!("`{name}` is a block"));
                return Err(diagnostic
                    .help(format!("write `{name} {{`, its settings one to a line, and `}}`")));
            }
            let first = Entry { content: entry.name.end..entry.name.end, ..entry.clone() };
            Self::with_entries(&self.source, first, self.content(entry))
        })
    }

    /// The name of every setting and block, in order.
    pub fn names(&self) -> impl Iterator<Item = Text<'_>> {
        self.entries.iter().map(|entry| self.name(entry))
    }

    pub fn parts(&self) -> impl Iterator<Item = Part> {
        self.entries.iter().map(|entry| Part {
            name: self.name(entry).as_str().to_ascii_lowercase(),
            is_block: entry.is_block,
            span: entry.name.start..entry.content.end + usize::from(entry.is_block),
        })
    }

    /// Its text, without the settings and blocks of these names.
    pub fn without(&self, names: &[&str]) -> String {
        let mut text = self.text().as_str().to_string();
        let dropped = Vec::from_iter(self.parts().filter(|part| names.contains(&&*part.name)));
        for Part { span, .. } in dropped.into_iter().rev() {
            let line_end = usize::from(text[span.end..].starts_with('\n'));
            text.replace_range(span.start..span.end + line_end, "");
        }
        text
    }

    /// Whether a name starts a section, or is one that every kind takes.
    pub fn is_reserved(name: &str) -> bool {
        // Genres from before there were books may have a clue called `book`.
        let is_head = |&(word, head): &(&str, Head)| word == name && head != Head::Book;
        COMMON_NAMES.contains(&name) || Head::WORDS.iter().any(is_head)
    }

    /// Refuses any name but these and the ones that every kind takes.
    pub fn allow(&self, names: &[&str]) -> Result<(), Diagnostic> {
        self.allow_only(names.iter().copied().chain(COMMON_NAMES))
    }

    pub fn allow_only<'a>(
        &self,
        names: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<(), Diagnostic> {
        let known = || names.clone();
        let is_known = |name: &Text| known().any(|it| it.eq_ignore_ascii_case(name.as_str()));
        match self.names().find(|name| !is_known(name)) {
            Some(name) => Err(name
                .diagnostic(format!("unknown name `{name}`"))
                .suggest(name.as_str(), known())),
            None => Ok(()),
        }
    }

    /// The value of a setting that may stand once.
    pub fn setting(&self, name: &str) -> Result<Option<Text<'_>>, Diagnostic> {
        match self.single(name)? {
            Some(entry) if entry.is_block => {
                let diagnostic =
                    self.name(entry).diagnostic(format!("`{name}` is a setting, not a block"));
                Err(diagnostic
                    .help(format!("write `{name}` and its value on one line, with no braces")))
            }
            entry => Ok(entry.map(|entry| self.content(entry))),
        }
    }

    /// A setting's value, read by `read`: `section.value("mines", Text::number)`.
    pub fn value<'a, T>(
        &'a self,
        name: &str,
        read: impl FnOnce(Text<'a>) -> Result<T, Diagnostic>,
    ) -> Result<Option<T>, Diagnostic> {
        self.setting(name)?.map(read).transpose()
    }

    /// The values of a setting that may be repeated.
    pub fn settings<'a>(&'a self, name: &'a str) -> impl Iterator<Item = Text<'a>> {
        self.named(name).map(|entry| self.content(entry))
    }

    pub fn block(&self, name: &str) -> Result<Option<Block<'_>>, Diagnostic> {
        match self.single(name)? {
            Some(entry) if !entry.is_block => {
                let diagnostic = self.name(entry).diagnostic(format!("`{name}` is a block"));
                Err(diagnostic.help(format!("write `{name} {{`, what it holds, and `}}`")))
            }
            entry => Ok(entry.map(|it| Block { name: self.name(it), body: self.content(it) })),
        }
    }

    /// The `size` setting, which must be within `limits` and agree with the size a block `shown`.
    /// With no setting, this is `shown`.
    pub fn size(
        &self,
        shown: Option<Size>,
        limits: SizeLimits,
    ) -> Result<Option<Size>, Diagnostic> {
        let Some(text) = self.setting("size")? else { return Ok(shown) };
        let size = limits.check(text.parse()?).map_err(|message| text.diagnostic(message))?;
        match shown {
            Some(shown) if shown != size => {
                let diagnostic =
                    text.diagnostic(format!("the size is {size}, but the board is {shown}"));
                Err(diagnostic.help("a size is rows x columns; correct it or leave it out"))
            }
            _ => Ok(Some(size)),
        }
    }

    fn single(&self, name: &str) -> Result<Option<&Entry>, Diagnostic> {
        let mut found = self.named(name);
        match (found.next(), found.next()) {
            (_, Some(again)) => Err(self
                .name(again)
                .diagnostic(format!("`{name}` is given twice"))
                .help("remove one, or start the next puzzle with a `puzzle` line of its own")),
            (entry, None) => Ok(entry),
        }
    }

    fn named<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Entry> {
        self.entries.iter().filter(move |it| self.name(it).as_str().eq_ignore_ascii_case(name))
    }

    fn name(&self, entry: &Entry) -> Text<'_> {
        Text::new(&self.source, entry.name.clone())
    }

    fn content(&self, entry: &Entry) -> Text<'_> {
        Text::new(&self.source, entry.content.clone())
    }
}

fn check_version(text: Text<'_>) -> Result<(), Diagnostic> {
    match text.number::<u64>()? {
        0 => Err(text.diagnostic("versions start at 1")),
        1..=VERSION => Ok(()),
        _ => Err(text
            .diagnostic("this file needs a newer engine")
            .help(format!("this one reads format version {VERSION}"))),
    }
}
