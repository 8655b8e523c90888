//! Passes pages on to a writer, and notes what is wrong with them.

use std::collections::BTreeSet;
use std::io;

use super::figure::SIDE;
use super::writer::{Credits, Page, PageWriter, Part};
use crate::format::listed;

/// The least side of a square that can be read (2 mm), in points.
const LEGIBLE_SIDE: f32 = 5.7;

pub struct CheckedWriter<'a> {
    writer: Box<dyn PageWriter + 'a>,
    missing: BTreeSet<char>,
    illegible: bool,
}

impl<'a> CheckedWriter<'a> {
    pub fn new(writer: Box<dyn PageWriter + 'a>) -> Self {
        Self { writer, missing: BTreeSet::new(), illegible: false }
    }

    pub fn print(&mut self, part: Part, pages: impl IntoIterator<Item = Page>) -> io::Result<()> {
        for page in pages {
            for layer in &page.layers {
                self.illegible |= layer.scale * SIDE < LEGIBLE_SIDE;
                for text in layer.drawing.texts().filter(|text| !text.words.is_ascii()) {
                    let lacking =
                        text.kind.glyphs(&text.words).into_iter().filter(|it| it.is_stand_in);
                    self.missing.extend(lacking.flat_map(|it| text.words[it.letters].chars()));
                }
            }
            self.writer.add(part, &page)?;
        }
        Ok(())
    }

    /// Ends the file, and returns a warning for whatever did not print well.
    pub fn finish(self, credits: &Credits) -> io::Result<Vec<String>> {
        let warnings = [self.missing_letters(), self.tiny_squares(), self.writer.warning()];
        self.writer.finish(credits)?;
        Ok(warnings.into_iter().flatten().collect())
    }

    fn missing_letters(&self) -> Option<String> {
        const MAX_NAMED: usize = 8;
        let name = |&letter: &char| format!("{letter} (U+{:04X})", u32::from(letter));
        let more = self.missing.len().saturating_sub(MAX_NAMED);
        let more = (more > 0).then(|| format!("{more} more"));
        let names = listed(self.missing.iter().take(MAX_NAMED).map(name).chain(more), "and");
        let advice =
            if cfg!(feature = "cli") { "; name a font that has them with --font FILE" } else { "" };
        (!names.is_empty()).then(|| {
            format!("the font lacks {names}: a PDF shows a stand-in, and an SVG relies on its viewer's fonts{advice}")
        })
    }

    fn tiny_squares(&self) -> Option<String> {
        let advice = "some squares are under 2 mm wide: print fewer on a page, or use --bare";
        self.illegible.then(|| advice.to_string())
    }
}
