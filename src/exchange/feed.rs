//! A file's lines, with a look at those that come next.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::sync::Arc;

use encoding_rs::Encoding;

use crate::format::{Diagnostic, Line, Lines, MAX_SECTION_BYTES, Source};

/// The bytes that were there when a file was opened.
pub struct Opening {
    pub bytes: Vec<u8>,
    rest: Box<dyn Read + Send>,
}

impl Opening {
    /// No puzzle is shorter, so waiting for these keeps no answer back.
    const FEWEST_BYTES: usize = 4;
    const MAX_BYTES: usize = 1 << 16;

    pub fn read(reader: Box<dyn Read + Send>) -> io::Result<Self> {
        let mut reader = BufReader::with_capacity(Self::MAX_BYTES, reader);
        let mut bytes = Vec::new();
        while bytes.len() < Self::FEWEST_BYTES {
            match reader.fill_buf() {
                // A terminal that is asked again would wait for a second end of input.
                Ok([]) => return Ok(Self { bytes, rest: Box::new(io::empty()) }),
                Ok(arrived) => bytes.extend_from_slice(arrived),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
            reader.consume(reader.buffer().len());
        }
        Ok(Self { bytes, rest: reader.into_inner() })
    }

    /// The whole file, from its first byte.
    pub fn into_reader(self) -> impl Read + Send {
        Cursor::new(self.bytes).chain(self.rest)
    }
}

/// As an iterator it gives the lines not yet taken, and then the fault if reading failed.
pub struct Feed {
    file: Arc<str>,
    lines: Lines<'static>,
    ahead: VecDeque<Line>,
    failure: Option<Diagnostic>,
    taken: usize,
    lines_in_opening: usize,
}

impl Feed {
    pub fn new(file: &Arc<str>, opening: Opening, encoding: &'static Encoding) -> Self {
        let ends = |end: u8| opening.bytes.iter().filter(|&&byte| byte == end).count();
        Self {
            file: file.clone(),
            lines_in_opening: ends(b'\n').max(ends(b'\r')),
            lines: Lines::in_encoding(file, opening.into_reader(), encoding),
            ahead: VecDeque::new(),
            failure: None,
            taken: 0,
        }
    }

    pub fn file(&self) -> &Arc<str> {
        &self.file
    }

    /// The line that comes after `skipped` others.
    pub fn peek(&mut self, skipped: usize) -> Option<&Line> {
        while self.ahead.len() <= skipped {
            match self.lines.next()? {
                Ok(line) => self.ahead.push_back(line),
                Err(diagnostic) => self.failure = Some(diagnostic),
            }
        }
        self.ahead.get(skipped)
    }

    /// Like [`Self::peek`], but only if the line was there from the start, so it never waits.
    pub fn peek_at_once(&mut self, skipped: usize) -> Option<&Line> {
        let has_arrived = self.taken + skipped < self.lines_in_opening;
        has_arrived.then(|| self.peek(skipped))?
    }

    pub fn take_line(&mut self) -> Option<Line> {
        self.take_line_if(|_| true)
    }

    pub fn take_line_if(&mut self, is_wanted: impl FnOnce(&str) -> bool) -> Option<Line> {
        if !is_wanted(&self.peek(0)?.text) {
            return None;
        }
        self.taken += 1;
        self.ahead.pop_front()
    }

    pub fn discard_while(&mut self, is_unwanted: impl Fn(&str) -> bool) {
        while self.take_line_if(&is_unwanted).is_some() {}
    }
}

impl Iterator for Feed {
    type Item = Result<Line, Diagnostic>;

    fn next(&mut self) -> Option<Self::Item> {
        self.take_line().map(Ok).or_else(|| self.failure.take().map(Err))
    }
}

/// The consecutive lines that one puzzle takes up.
pub struct Stretch(Line);

impl Stretch {
    pub fn new(first: Line) -> Self {
        Self(first)
    }

    pub fn push(&mut self, line: &Line) {
        if self.0.text.len() <= MAX_SECTION_BYTES {
            self.0.text.push('\n');
            self.0.text.push_str(&line.text);
        }
    }

    pub fn into_source(self, feed: &Feed) -> Result<Arc<Source>, Diagnostic> {
        Source::in_file(&feed.file, self.0.number, self.0.text).within_limit()
    }
}
