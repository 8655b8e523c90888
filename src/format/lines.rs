//! Bytes to lines, however the file was saved.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;

use encoding_rs::WINDOWS_1252;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Diagnostic, MAX_SECTION_BYTES};

/// One line, without its end and with plain spaces.
#[derive(Clone, Debug)]
pub struct Line {
    /// Counted from 1.
    pub number: usize,
    /// Of a line too long for any puzzle, only a little more than [`MAX_SECTION_BYTES`] is kept.
    pub text: String,
}

/// The lines of a file in UTF-8, Windows-1252, or UTF-16 with a byte order mark.
pub struct Lines<'r> {
    file: Arc<str>,
    reader: Option<Box<dyn BufRead + Send + 'r>>,
    bytes: Vec<u8>,
    count: usize,
    after_return: bool,
}

impl<'r> Lines<'r> {
    pub fn new(file: &Arc<str>, reader: impl Read + Send + 'r) -> Self {
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(reader);
        let reader: Box<dyn BufRead + Send> = Box::new(BufReader::new(decoded));
        Self {
            file: file.clone(),
            reader: Some(reader),
            bytes: vec![],
            count: 0,
            after_return: false,
        }
    }

    /// Fills `self.bytes` with the next line, if there is one.
    fn read_line(&mut self) -> io::Result<bool> {
        let Some(reader) = &mut self.reader else { return Ok(false) };
        self.bytes.clear();
        loop {
            let buffer = match reader.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                result => result?,
            };
            if buffer.is_empty() {
                self.reader = None;
                return Ok(!self.bytes.is_empty());
            }
            if std::mem::take(&mut self.after_return) && buffer[0] == b'\n' {
                reader.consume(1);
                continue;
            }
            let end = buffer.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let length = end.unwrap_or(buffer.len());
            if self.bytes.len() <= MAX_SECTION_BYTES {
                self.bytes.extend_from_slice(&buffer[..length]);
            } else if buffer[0] == 0 {
                // A device that pours out zeros never ends its line.
                return Err(io::Error::other("it is not a text file"));
            }
            self.after_return = buffer.get(length) == Some(&b'\r');
            reader.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(true);
            }
        }
    }
}

impl Iterator for Lines<'_> {
    type Item = Result<Line, Diagnostic>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.read_line() {
            Ok(false) => None,
            Ok(true) => {
                self.count += 1;
                Some(Ok(Line { number: self.count, text: decode(&self.bytes) }))
            }
            Err(error) => {
                self.reader = None;
                Some(Err(Diagnostic::new(format!("cannot read {}: {error}", self.file))))
            }
        }
    }
}

/// Each line is decoded by itself, because files saved in two ways may have been joined.
fn decode(bytes: &[u8]) -> String {
    let bytes = bytes.strip_suffix(b"\x1a").unwrap_or(bytes);
    let text = match std::str::from_utf8(bytes) {
        Ok(text) if text.is_ascii() || bytes.len() > MAX_SECTION_BYTES => return text.to_string(),
        Ok(text) => text.into(),
        Err(_) => {
            let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
            WINDOWS_1252.decode_without_bom_handling(bytes).0
        }
    };
    with_plain_spaces(text.trim_start_matches('\u{feff}'))
}

/// Every odd space as a plain one, and those with no width left out.
pub fn with_plain_spaces(text: &str) -> String {
    let characters = text.chars().filter(|c| !matches!(c, '\u{200b}' | '\u{2060}'));
    characters.map(|c| if c.is_whitespace() && !"\t\n".contains(c) { ' ' } else { c }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Vec<String> {
        Lines::new(&"test".into(), bytes).map(|line| line.unwrap().text).collect()
    }

    #[test]
    fn every_line_end_ends_one_line() {
        assert_eq!(read(b"a\r\nb\rc\n\nd"), ["a", "b", "c", "", "d"]);
    }

    #[test]
    fn every_encoding_reads_the_same() {
        let utf16 = "\u{feff}é\u{a0}x\r\n".encode_utf16();
        let little: Vec<u8> = utf16.clone().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = utf16.flat_map(u16::to_be_bytes).collect();
        for bytes in ["\u{feff}é x".as_bytes(), b"\xe9\xa0x\n", &little, &big] {
            assert_eq!(read(bytes), ["é x"]);
        }
    }
}
