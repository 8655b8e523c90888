//! Writes the clean form of a section.

use std::fmt::{Display, Write};

use unicode_width::UnicodeWidthStr;

use super::lines::with_plain_spaces;
use crate::grid::Grid;

const LINE_WIDTH: usize = 80;

#[derive(Debug)]
pub struct Writer(String);

impl Writer {
    /// Starts the section `puzzle KIND`.
    pub fn puzzle(kind: &str) -> Self {
        Self(format!("puzzle {kind}\n"))
    }

    pub fn setting(&mut self, name: &str, value: impl Display) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.0, "{name} {value}");
    }

    /// A setting whose value is quoted text.
    pub fn quoted(&mut self, name: &str, text: &str) {
        let escaped = with_plain_spaces(text).replace('\\', "\\\\").replace('"', "\\\"");
        // A reader would take each of these for the end of a line or of a file.
        let escaped = escaped.replace(['\n', '\u{feff}'], " ");
        self.setting(name, format_args!("\"{escaped}\""));
    }

    /// A block with one row a line, every cell as wide as the widest.
    pub fn grid<T, D: Display>(&mut self, name: &str, grid: &Grid<T>, show: impl Fn(&T) -> D) {
        let mut cell = String::new();
        let spell = |value, cell: &mut String| {
            cell.clear();
            let _ = write!(cell, "{}", show(value));
            if cell.is_ascii() { cell.len() } else { cell.width() }
        };
        let widest = grid.values().iter().map(|value| spell(value, &mut cell)).max().unwrap_or(0);
        self.open(name);
        for row in grid.rows() {
            self.0.push(' ');
            for value in row {
                let padding = widest + 1 - spell(value, &mut cell);
                self.0.extend(std::iter::repeat_n(' ', padding));
                self.0.push_str(&cell);
            }
            self.0.push('\n');
        }
        self.close();
    }

    /// A block of lines that the caller has laid out. They are indented here.
    pub fn lines(&mut self, name: &str, lines: impl IntoIterator<Item = impl Display>) {
        self.open(name);
        for line in lines {
            let _ = write!(self.0, "  {line}");
            self.0.truncate(self.0.trim_end_matches(' ').len());
            self.0.push('\n');
        }
        self.close();
    }

    /// A block of words, such as moves, with `separator` between them and wrapped lines.
    pub fn words(
        &mut self,
        name: &str,
        separator: &str,
        words: impl IntoIterator<Item = impl Display>,
    ) {
        self.open(name);
        let mut line_start = self.0.len();
        for word in words {
            self.0.push_str(if self.0.len() == line_start { "  " } else { separator });
            let _ = write!(self.0, "{word}");
            if self.0.len() - line_start >= LINE_WIDTH {
                self.0.push('\n');
                line_start = self.0.len();
            }
        }
        if self.0.len() > line_start {
            self.0.push('\n');
        }
        self.close();
    }

    /// A block with the very body that it was read with.
    pub fn verbatim(&mut self, name: &str, body: &str) {
        let _ = writeln!(self.0, "{name} {{{body}}}");
    }

    pub fn finish(self) -> String {
        self.0
    }

    fn open(&mut self, name: &str) {
        self.setting(name, '{');
    }

    fn close(&mut self) {
        self.0.push_str("}\n");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_text_is_written_as_it_will_be_read() {
        let mut out = Writer::puzzle("grid");
        out.quoted("note", "a\u{85}b\r\nc\u{a0}d\u{200b}\"");
        assert_eq!(out.finish(), "puzzle grid\nnote \"a b  c d\\\"\"\n");
    }
}
