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
    line_in_pieces: Option<usize>,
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
            line_in_pieces: None,
        }
    }

    pub fn file(&self) -> &Arc<str> {
        &self.file
    }

    /// The line that comes after `skipped` others.
    pub fn peek(&mut self, skipped: usize) -> Option<&Line> {
        while self.ahead.len() <= skipped {
            let piece = self.lines.next_piece()?;
            match piece.and_then(|piece| self.completed(piece)) {
                Ok(line) => self.ahead.push_back(line),
                Err(diagnostic) => self.failure = Some(diagnostic),
            }
        }
        self.ahead.get(skipped)
    }

    /// A line of JSON may hold any number of puzzles, so it is left in pieces.
    fn completed(&mut self, piece: Line) -> Result<Line, Diagnostic> {
        let mut start = piece.text.chars().filter(|c| !c.is_whitespace());
        let is_json = self.lines.is_within_line()
            && matches!(
                [start.next(), start.next(), start.next()],
                [Some('['), Some('{'), _]
                    | [Some('{'), Some('"'), _]
                    | [Some('['), Some('['), Some('[')]
            );
        if is_json || self.line_in_pieces == Some(piece.number) {
            self.line_in_pieces = Some(piece.number);
            return Ok(piece);
        }
        self.lines.completed(piece)
    }

    /// Whether more of the line with this number is to come.
    pub fn is_within_line(&self, number: usize) -> bool {
        match self.ahead.front() {
            Some(next) => next.number == number,
            None => self.lines.is_within_line(),
        }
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
pub struct Stretch {
    whole: Line,
    last_number: usize,
}

impl Stretch {
    pub fn new(first: Line) -> Self {
        Self { last_number: first.number, whole: first }
    }

    /// With the lines that follow, for as long as they belong.
    pub fn extended(mut self, feed: &mut Feed, mut belongs: impl FnMut(&str) -> bool) -> Self {
        while let Some(line) = feed.take_line_if(&mut belongs) {
            self.push(&line);
        }
        self
    }

    pub fn push(&mut self, line: &Line) {
        if self.whole.text.len() <= MAX_SECTION_BYTES {
            self.whole.text.extend((line.number != self.last_number).then_some('\n'));
            self.whole.text.push_str(&line.text);
        }
        self.last_number = line.number;
    }

    pub fn into_source(self, feed: &Feed) -> Result<Arc<Source>, Diagnostic> {
        Source::in_file(&feed.file, self.whole.number, self.whole.text).within_limit()
    }
}
