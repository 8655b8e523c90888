//! A book's puzzles as those of a file, for the commands that do not print books.

use std::sync::Arc;

use super::book::{BookPlan, Gatherer, Making};
use super::{Content, Found, Loader};
use crate::engine::{Failure, Puzzle};
use crate::format::{Diagnostic, Section};
use crate::work::Context;

impl Loader {
    /// Yields a book's puzzles in its place, in the order in which it numbers them.
    pub fn opening_books(self, context: Context, limit: std::time::Duration) -> Self {
        Self { making: Some(Making::new(context, limit, self.reading)), ..self }
    }

    /// The book, unless its puzzles are to follow in its place.
    pub(super) fn book(
        &mut self,
        section: &Section,
        line: usize,
    ) -> Result<Option<Found>, Diagnostic> {
        let folder = self.path.as_deref().and_then(|path| path.parent()).unwrap_or("".as_ref());
        let plan = Arc::new(BookPlan::read(section, &self.kinds, folder)?);
        let Some(making) = self.making.clone() else {
            return Ok(Some(self.found(line, Ok(Content::Book(plan, section.heading().place())))));
        };
        let mut gatherer = Gatherer::new(&plan, making).map_err(as_diagnostic)?;
        let file = self.file.clone();
        // A section is made only once its first puzzle is wanted.
        let sections = (0..plan.sections.len()).map(move |index| {
            let written = |puzzle: &Puzzle, _: &Context| Ok(puzzle.file_text()?);
            gatherer.section(&plan.sections[index], &written)
        });
        self.from_book = Box::new(sections.flat_map(move |groups| match groups {
            Ok(groups) => {
                Vec::from_iter(groups.into_iter().flat_map(|it| it.puzzles).map(|puzzle| {
                    let (file, line) = puzzle.origin;
                    Found { file, line, content: Ok(Content::Written(puzzle.kept)) }
                }))
            }
            Err(failure) => {
                vec![Found { file: file.clone(), line, content: Err(as_diagnostic(failure)) }]
            }
        }));
        Ok(None)
    }
}

impl Found {
    pub fn book(&self) -> Option<&Arc<BookPlan>> {
        if let Ok(Content::Book(plan, _)) = &self.content { Some(plan) } else { None }
    }

    /// Its kind in one line.
    pub(super) fn summary(&self) -> &str {
        if let Ok(Content::Puzzle(kind, ..)) = &self.content { kind.summary() } else { "" }
    }
}

fn as_diagnostic(failure: Failure) -> Diagnostic {
    match failure {
        Failure::Invalid(diagnostic) => diagnostic,
        failure => Diagnostic::new(failure.message()),
    }
}
