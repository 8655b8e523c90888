//! A piece of input that knows where it stood, and the simple values that it may spell.

use std::fmt::{self, Display};
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;
use std::sync::Arc;

use super::words::shortened;
use super::{Diagnostic, Place, Source, grammar};

/// A setting's value, a block's body, or any part of either. It displays cut short, for messages.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    source: &'a Arc<Source>,
    text: &'a str,
}

impl<'a> Text<'a> {
    pub(super) fn new(source: &'a Arc<Source>, span: Range<usize>) -> Self {
        Self { source, text: &source.text[span] }
    }

    pub fn as_str(self) -> &'a str {
        self.text
    }

    /// The bytes `range` of this text.
    pub fn slice(self, range: Range<usize>) -> Self {
        self.part(&self.text[range])
    }

    /// `part` with its place. It must be a slice of this text.
    pub fn part(self, part: &'a str) -> Self {
        debug_assert!(self.source.text.as_bytes().as_ptr_range().start <= part.as_ptr());
        Self { source: self.source, text: part }
    }

    pub fn trim(self) -> Self {
        self.part(self.text.trim())
    }

    /// The parts between spaces and line breaks.
    pub fn words(self) -> impl Iterator<Item = Text<'a>> + Clone {
        self.text.split_ascii_whitespace().map(move |word| self.part(word))
    }

    pub(super) fn span(self) -> Range<usize> {
        let start = self.text.as_ptr().addr() - self.source.text.as_ptr().addr();
        start..start + self.text.len()
    }

    pub fn place(self) -> Place {
        Place { source: self.source.clone(), span: self.span() }
    }

    /// Other text made from this, whose faults point here.
    pub fn translated(self, text: String) -> Arc<Source> {
        self.source.translated(text)
    }

    /// A fault that points at this text.
    pub fn diagnostic(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::at(self.source, self.span(), message.into())
    }

    /// A fault that says what should have stood here.
    pub fn expected(self, what: impl Display) -> Diagnostic {
        match self.text {
            "" => self.diagnostic(format!("expected {what}")),
            _ => self.diagnostic(format!("expected {what}, found `{self}`")),
        }
    }

    /// A [`Cell`](crate::grid::Cell), a [`Size`](crate::grid::Size) or the like.
    pub fn parse<T: FromStr<Err = String>>(self) -> Result<T, Diagnostic> {
        self.text
            .parse()
            .map_err(|help| self.diagnostic(format!("cannot read `{self}`")).help(help))
    }

    /// A whole number, which may have a typeset minus sign.
    pub fn number<T: TryFrom<i128>>(self) -> Result<T, Diagnostic> {
        let (sign, digits) = match self.text.strip_prefix(['-', '−', '–']) {
            Some(digits) => (-1, digits),
            None => (1, self.text),
        };
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(self.expected("a whole number"));
        }
        let value = digits.parse::<i128>().ok().and_then(|value| T::try_from(sign * value).ok());
        value.ok_or_else(|| self.diagnostic(format!("{self} is out of range")))
    }

    /// `1..9`, both ends included.
    pub fn range<T: TryFrom<i128> + Ord>(self) -> Result<RangeInclusive<T>, Diagnostic> {
        let (low, high) = ["...", "..", "…"]
            .into_iter()
            .find_map(|dots| self.text.split_once(dots))
            .ok_or_else(|| self.expected("a range such as 1..9"))?;
        let range = self.part(low).trim().number()?..=self.part(high).trim().number()?;
        if range.is_empty() {
            return Err(self
                .diagnostic(format!("{self} is empty"))
                .help("put the smaller end first"));
        }
        Ok(range)
    }

    /// The meaning of one of the listed words, in any letter case.
    pub fn choice<T: Clone>(self, choices: &[(&str, T)]) -> Result<T, Diagnostic> {
        let chosen = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(self.text));
        chosen.map(|(_, meaning)| meaning.clone()).ok_or_else(|| {
            let words = choices.iter().map(|(word, _)| format!("`{word}`"));
            self.expected(super::listed(words, "or"))
        })
    }

    /// What stands between straight or curly quotes, or the bare words if there are no quotes.
    pub fn quoted(self) -> Result<String, Diagnostic> {
        let Some(quotation) = grammar::quotation(self.text) else {
            if self.source.text[self.span().end..].starts_with("//") {
                return Err(self
                    .diagnostic("`//` starts a comment here")
                    .help("put the text in quotes"));
            }
            return Ok(self.text.to_string());
        };
        let Some(end) = quotation.end else {
            return Err(self
                .diagnostic("this quote is never closed")
                .help("end the text with `\"`"));
        };
        match self.slice(end..self.text.len()).trim() {
            rest if rest.text.is_empty() => Ok(unescaped(quotation.inside)),
            rest => Err(rest
                .diagnostic("unexpected text after the closing quote")
                .help("write a quote inside the text as `\\\"`, and one setting a line")),
        }
    }
}

/// Other backslashes stay, so that a Windows path reads as typed.
fn unescaped(text: &str) -> String {
    let parts: Vec<String> = text.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect();
    parts.join("\\")
}

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&shortened(self.text, 40))
    }
}

impl fmt::Debug for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.text, f)
    }
}
