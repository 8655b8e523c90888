//! A stretch of input, and where it came from.

use std::ops::Range;
use std::sync::Arc;

use super::{Diagnostic, MAX_SECTION_BYTES, Text};

/// The text of one section, one line of another tool's format, or one flag's value.
#[derive(Debug)]
pub struct Source {
    pub(super) text: String,
    pub(super) origin: Origin,
}

#[derive(Debug)]
pub(super) enum Origin {
    File { name: Arc<str>, first_line: usize, indent: usize },
    Flag(String),
    Translated { original: Arc<Source>, warning: Option<&'static str> },
}

impl Source {
    /// `text` stands in the file `name`, from line `first_line` (counted from 1) on.
    pub fn in_file(name: &Arc<str>, first_line: usize, text: String) -> Arc<Self> {
        Self::within_line(name, first_line, 0, text)
    }

    /// Like [`Self::in_file`], for text that starts after `indent` characters of its line.
    pub fn within_line(
        name: &Arc<str>,
        first_line: usize,
        indent: usize,
        text: String,
    ) -> Arc<Self> {
        Arc::new(Self { text, origin: Origin::File { name: name.clone(), first_line, indent } })
    }

    /// The value of the command-line flag `--name`.
    pub fn of_flag(name: &str, value: String) -> Arc<Self> {
        Arc::new(Self { text: value, origin: Origin::Flag(name.to_string()) })
    }

    /// `.pz` text made from this source. Its faults point at what the user wrote.
    pub fn translated(self: &Arc<Self>, text: String) -> Arc<Self> {
        self.translated_with(text, None)
    }

    /// Like [`Self::translated`], with a warning if the text lacks something that this had.
    pub fn translated_with(
        self: &Arc<Self>,
        text: String,
        warning: Option<&'static str>,
    ) -> Arc<Self> {
        Arc::new(Self { text, origin: Origin::Translated { original: self.clone(), warning } })
    }

    pub fn warning(&self) -> Option<&'static str> {
        if let Origin::Translated { warning, .. } = self.origin { warning } else { None }
    }

    /// The line of its file on which this starts.
    pub fn first_line(&self) -> usize {
        match &self.origin {
            Origin::File { first_line, .. } => *first_line,
            Origin::Flag(_) => 1,
            Origin::Translated { original, .. } => original.first_line(),
        }
    }

    /// Refuses text that is longer than any puzzle may be.
    pub fn within_limit(self: Arc<Self>) -> Result<Arc<Self>, Diagnostic> {
        if self.text.len() > MAX_SECTION_BYTES {
            let limit = MAX_SECTION_BYTES >> 20;
            let message = format!("this puzzle's text is over the limit of {limit} MiB");
            return Err(self.whole().diagnostic(message));
        }
        Ok(self)
    }

    pub fn whole(self: &Arc<Self>) -> Text<'_> {
        Text::new(self, 0..self.text.len())
    }
}

/// A [`Text`] that can be kept, for faults that show only later.
#[derive(Clone, Debug)]
pub struct Place {
    pub(super) source: Arc<Source>,
    pub(super) span: Range<usize>,
}

impl Place {
    pub fn text(&self) -> Text<'_> {
        Text::new(&self.source, self.span.clone())
    }

    pub fn diagnostic(&self, message: impl Into<String>) -> Diagnostic {
        self.text().diagnostic(message)
    }
}
