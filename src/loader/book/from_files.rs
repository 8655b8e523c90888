//! The puzzles that a section takes from files.

use rayon::prelude::*;

use super::gather::{Gathered, Gatherer, Group, Keep};
use super::{MAX_PUZZLES, NamedFile, SectionPlan};
use crate::engine::{Failure, Puzzle};
use crate::format::{Diagnostic, counted};
use crate::loader::Found;

/// How many puzzles are worked on side by side.
const BATCH: usize = 32;

impl Gatherer {
    pub(super) fn read<T: Send>(
        &mut self,
        section: &SectionPlan,
        files: &[NamedFile],
        count: Option<usize>,
        keep: &impl Keep<T>,
    ) -> Result<Vec<Group<T>>, Failure> {
        let found = Vec::from_iter(self.making.found_in(files).take(count.unwrap_or(MAX_PUZZLES)));
        if let Some(count) = count.filter(|&count| found.len() < count) {
            found.iter().try_for_each(|found| found.read().map(drop))?;
            let message = format!(
                "the count is {count}, but the files hold {}",
                counted(found.len(), "puzzle")
            );
            return Err(section
                .place
                .diagnostic(message)
                .help("leave out `count` to take them all")
                .into());
        }
        let mut groups: Vec<Group<T>> = Vec::new();
        for batch in found.chunks(BATCH) {
            let taken: Vec<_> = batch
                .par_iter()
                .map(|found| self.take(found, keep).map_err(|it| found.placed(it)))
                .collect();
            for (found, taken) in batch.iter().zip(taken) {
                let (puzzle, gathered) = taken?;
                if !self.admit(&gathered) {
                    let warning = format!(
                        "warning: {}: the book already has this puzzle, so it is left out",
                        found.place()
                    );
                    self.making.context.advise(&warning);
                    continue;
                }
                match groups.iter_mut().find(|it| it.like.board().kind() == puzzle.board().kind()) {
                    Some(group) => group.puzzles.push(gathered),
                    None => groups.push(Group {
                        summary: found.summary().into(),
                        like: puzzle,
                        puzzles: vec![gathered],
                    }),
                }
            }
        }
        Ok(groups)
    }

    /// A puzzle from a file, graded if the file does not say.
    fn take<T>(
        &self,
        found: &Found,
        keep: &impl Keep<T>,
    ) -> Result<(Puzzle, Gathered<T>), Failure> {
        let (mut puzzle, context) = (whole(found.read()?)?, self.job());
        if puzzle.about.difficulty.is_none() {
            puzzle.about.difficulty = puzzle.grade(&context)?;
        }
        let gathered = Self::gathered(&puzzle, (found.file.clone(), found.line), &context, keep)?;
        Ok((puzzle, gathered))
    }
}

pub(super) fn whole(puzzle: Puzzle) -> Result<Puzzle, Failure> {
    if puzzle.board().is_template() {
        let advice =
            "to generate from a genre, put `use \"FILE\"` above `book`, and name it in a section";
        return Err(Diagnostic::new("a template has no board to print").help(advice).into());
    }
    Ok(puzzle)
}
