//! Cuts JSON into its puzzles as it arrives, so that a list of any length takes little memory.

use std::sync::Arc;

use crate::exchange::feed::Feed;
use crate::format::{Diagnostic, Line, MAX_SECTION_BYTES, Source};

/// How many lines the first brackets of a list may be spread over.
const LINES_OF_BRACKETS: usize = 8;

pub fn starts_object(text: &str) -> bool {
    let next = text.strip_prefix('{').map(|rest| rest.trim_start().chars().next());
    matches!(next, Some(None | Some('"' | '\'' | '}' | '“')))
}

/// Whether a list of puzzles starts here, and not the rows of one.
pub fn is_at_list(feed: &mut Feed) -> bool {
    let mut start = String::new();
    for skipped in 0..LINES_OF_BRACKETS {
        let Some(line) = feed.peek(skipped).filter(|_| ["", "[", "[["].contains(&&*start)) else {
            break;
        };
        start.extend(line.text.chars().filter(|c| !c.is_whitespace()).take(3));
    }
    start.starts_with("[{") || start.starts_with("[[[")
}

/// The items of a list, or the objects that stand by themselves on a line.
pub struct Items {
    line: Line,
    /// How much of `line` has been read, in bytes, and how much of its whole line, in characters.
    read: usize,
    column: usize,
    /// Where the list was opened, until it is closed.
    list: Option<Arc<Source>>,
}

impl Items {
    pub fn new(line: Line) -> Self {
        Self { line, read: 0, column: 0, list: None }
    }

    /// Goes on to the rest of this line or, if `is_wanted`, to the next.
    fn advance(&mut self, feed: &mut Feed, is_wanted: impl FnOnce(&str) -> bool) -> Option<()> {
        let next = match feed.is_within_line(self.line.number) {
            true => feed.take_line()?,
            false => feed.take_line_if(is_wanted)?,
        };
        self.column = if next.number == self.line.number { self.column } else { 0 };
        (self.line, self.read) = (next, 0);
        Some(())
    }

    fn take(&mut self, bytes: usize) -> &str {
        let taken = &self.line.text[self.read..][..bytes];
        self.read += bytes;
        self.column += taken.chars().count();
        taken
    }

    pub fn next(&mut self, feed: &mut Feed) -> Option<Result<Arc<Source>, Diagnostic>> {
        loop {
            match self.line.text.as_bytes().get(self.read).copied() {
                Some(b' ' | b'\t' | b',') => {}
                Some(b'[') if self.list.is_none() => {
                    let (number, text) = (self.line.number, "[".into());
                    self.list = Some(Source::within_line(feed.file(), number, self.column, text));
                }
                Some(b']') if self.list.is_some() => self.list = None,
                Some(_) => return Some(self.value(feed)),
                None if self.list.is_none() && !feed.is_within_line(self.line.number) => {
                    return None;
                }
                None if self.advance(feed, |_| true).is_some() => continue,
                None => {
                    let diagnostic =
                        self.list.take()?.whole().diagnostic("this list is never closed");
                    return Some(Err(diagnostic.help("end it with `]`")));
                }
            }
            self.take(1);
        }
    }

    /// An object that lacks its closing brace ends where a line starts the next.
    fn value(&mut self, feed: &mut Feed) -> Result<Arc<Source>, Diagnostic> {
        let (number, column, is_listed) = (self.line.number, self.column, self.list.is_some());
        let (mut text, mut scanner) = (String::new(), Scanner::default());
        let is_object = self.line.text[self.read..].starts_with('{');
        let starts_next = |line: &str| {
            is_object
                && line.find(|c| c != ' ' && c != '\t') == Some(column)
                && line.trim_start().starts_with('{')
        };
        loop {
            let rest = &self.line.text[self.read..];
            let end = rest.bytes().position(|byte| scanner.ends_value(byte, is_listed));
            let part = self.take(end.map_or(rest.len(), |last| last + 1));
            if text.len() <= MAX_SECTION_BYTES {
                text.push_str(part);
            }
            let ends_line = !feed.is_within_line(self.line.number);
            if end.is_some()
                || ends_line && scanner.depth == 0
                || self.advance(feed, |line| !starts_next(line)).is_none()
            {
                return Source::within_line(feed.file(), number, column, text).within_limit();
            }
            if ends_line && text.len() <= MAX_SECTION_BYTES {
                text.push('\n');
            }
            scanner.is_quoted &= !ends_line;
        }
    }
}

#[derive(Default)]
struct Scanner {
    depth: usize,
    is_quoted: bool,
    is_escaped: bool,
}

impl Scanner {
    fn ends_value(&mut self, byte: u8, is_listed: bool) -> bool {
        match (byte, self.is_quoted) {
            _ if std::mem::take(&mut self.is_escaped) => {}
            (b'"', _) => self.is_quoted = !self.is_quoted,
            (b'\\', true) => self.is_escaped = true,
            (b'{' | b'[', false) => self.depth += 1,
            (b'}' | b']', false) if self.depth > 0 => {
                self.depth -= 1;
                return self.depth == 0;
            }
            (b',', false) => return is_listed && self.depth == 0,
            _ => {}
        }
        false
    }
}
