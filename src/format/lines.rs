//! Bytes to lines, whatever ends them.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Diagnostic, MAX_SECTION_BYTES};

/// A piece of a line is cut off soon after this many bytes.
const PIECE_BYTES: usize = 1 << 16;

/// One line, without its end and with plain spaces.
#[derive(Clone, Debug)]
pub struct Line {
    /// Counted from 1.
    pub number: usize,
    /// Of a line too long for any puzzle, only a little more than [`MAX_SECTION_BYTES`] is kept.
    pub text: String,
}

/// The lines of a file. A byte that means nothing in its encoding becomes U+FFFD.
pub struct Lines<'r> {
    file: Arc<str>,
    reader: Option<Box<dyn BufRead + Send + 'r>>,
    count: usize,
    after_return: bool,
    is_within_line: bool,
}

impl<'r> Lines<'r> {
    pub fn new(file: &Arc<str>, reader: impl Read + Send + 'r) -> Self {
        Self::in_encoding(file, reader, UTF_8)
    }

    /// A byte order mark overrules `encoding`.
    pub fn in_encoding(
        file: &Arc<str>,
        reader: impl Read + Send + 'r,
        encoding: &'static Encoding,
    ) -> Self {
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding))
            .bom_override(true)
            .build(reader);
        Self::of_utf8(file, BufReader::new(decoded))
    }

    /// Code that calls only this needs no tables of other encodings.
    pub fn of_utf8(file: &Arc<str>, reader: impl BufRead + Send + 'r) -> Self {
        Self {
            file: file.clone(),
            reader: Some(Box::new(reader)),
            count: 0,
            after_return: false,
            is_within_line: false,
        }
    }

    /// The next line, or the next part of a long one. The parts of a line share its number.
    pub fn next_piece(&mut self) -> Option<Result<Line, Diagnostic>> {
        let starts_line = !self.is_within_line;
        let bytes = self.read_piece().map_err(|error| self.failure(&error)).transpose()?;
        self.count += usize::from(starts_line);
        Some(bytes.map(|bytes| {
            let text = String::from_utf8_lossy(&bytes);
            let text = text.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
            let text = if text.is_ascii() { text.into() } else { with_plain_spaces(text) };
            Line { number: self.count, text }
        }))
    }

    /// Whether the piece that was read last is not the end of its line.
    pub fn is_within_line(&self) -> bool {
        self.is_within_line
    }

    /// The piece that was read last, with the rest of its line.
    pub fn completed(&mut self, mut line: Line) -> Result<Line, Diagnostic> {
        while self.is_within_line
            && let Some(piece) = self.next_piece().transpose()?
        {
            if line.text.len() <= MAX_SECTION_BYTES {
                line.text.push_str(&piece.text);
            } else if piece.text.starts_with('\0') {
                // A device that pours out zeros never ends its line.
                return Err(self.failure(&io::Error::other("it is not a text file")));
            }
        }
        Ok(line)
    }

    fn failure(&mut self, error: &io::Error) -> Diagnostic {
        (self.reader, self.is_within_line) = (None, false);
        Diagnostic::new(format!("cannot read {}: {error}", self.file))
    }

    fn read_piece(&mut self) -> io::Result<Option<Vec<u8>>> {
        let Some(reader) = &mut self.reader else { return Ok(None) };
        let mut bytes = Vec::new();
        loop {
            let buffer = match reader.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                result => result?,
            };
            let Some(&first) = buffer.first() else {
                (self.reader, self.is_within_line) = (None, false);
                return Ok(Some(bytes).filter(|bytes| !bytes.is_empty()));
            };
            if std::mem::take(&mut self.after_return) && first == b'\n' {
                reader.consume(1);
                continue;
            }
            let starts_character = first & 0xc0 != 0x80;
            if bytes.len() >= PIECE_BYTES && starts_character {
                return Ok(Some(bytes));
            }
            let end = buffer.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let length = end.unwrap_or(buffer.len());
            bytes.extend_from_slice(&buffer[..length]);
            self.after_return = buffer.get(length) == Some(&b'\r');
            self.is_within_line = end.is_none();
            reader.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(Some(bytes));
            }
        }
    }
}

impl Iterator for Lines<'_> {
    type Item = Result<Line, Diagnostic>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_piece()?.and_then(|piece| self.completed(piece)))
    }
}

/// Every odd space as a plain one, and those with no width left out.
pub fn with_plain_spaces(text: &str) -> String {
    let characters = text.chars().filter(|c| !matches!(c, '\u{200b}' | '\u{2060}'));
    characters.map(|c| if c.is_whitespace() && !"\t\n".contains(c) { ' ' } else { c }).collect()
}

#[cfg(test)]
mod tests {
    use encoding_rs::WINDOWS_1252;

    use super::*;

    fn read(bytes: &[u8], encoding: &'static Encoding) -> Vec<String> {
        Lines::in_encoding(&"test".into(), bytes, encoding).map(|line| line.unwrap().text).collect()
    }

    #[test]
    fn every_line_end_ends_one_line() {
        assert_eq!(read(b"a\r\nb\rc\n\nd", UTF_8), ["a", "b", "c", "", "d"]);
    }

    #[test]
    fn a_byte_order_mark_names_the_encoding() {
        let utf16 = "\u{feff}é\u{a0}x\r\n".encode_utf16();
        let little: Vec<u8> = utf16.clone().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = utf16.flat_map(u16::to_be_bytes).collect();
        for bytes in ["\u{feff}é x".as_bytes(), &little, &big] {
            assert_eq!([read(bytes, UTF_8), read(bytes, WINDOWS_1252)], [["é x"]; 2]);
        }
    }

    #[test]
    fn another_encoding_opens_and_reads_right_once_named() {
        assert_eq!(read(b"caf\xe9 x\n", UTF_8), ["caf\u{fffd} x"]);
        assert_eq!(read(b"caf\xe9\xa0x\n", WINDOWS_1252), ["café x"]);
    }

    #[test]
    fn a_long_line_is_whole_again() {
        let long = "a€".repeat(PIECE_BYTES);
        assert_eq!(read(format!("{long}\nb").as_bytes(), UTF_8), [&long, "b"]);
    }
}
