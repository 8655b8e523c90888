//! What solving a puzzle gives, in the forms that all kinds share.

use std::sync::Arc;

use super::{Board, Fields, Move, Puzzle, ReportBlock, SolveResult, Verdict, fields};

pub struct Answer {
    puzzle: Puzzle,
    result: Box<dyn SolveResult>,
    explained: bool,
}

impl Answer {
    pub(super) fn new(puzzle: &Puzzle, result: Box<dyn SolveResult>, explained: bool) -> Self {
        Self { puzzle: puzzle.clone(), result, explained }
    }

    pub(super) fn bare(puzzle: &Puzzle, verdict: Verdict) -> Self {
        Self::new(puzzle, Box::new(Nothing(verdict)), false)
    }

    pub fn verdict(&self) -> Verdict {
        self.result.verdict()
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.result.moves()
    }

    pub fn fields(&self) -> Fields {
        let mut all = fields! { "kind": self.puzzle.board.kind(), "status": self.verdict().name() };
        all.extend(self.result.fields());
        if self.explained {
            all.extend(fields! { "steps": self.result.steps() });
        }
        all
    }

    pub fn report(&self) -> Vec<ReportBlock> {
        let steps = self.result.steps().iter().zip(1..);
        let width = self.result.steps().len().to_string().len();
        let steps = steps.map(|(step, number)| format!("{number:width$}. {}", step.text).into());
        steps.chain(self.result.report()).collect()
    }

    /// The puzzle with its `solution` stored, if one was found.
    pub fn solved_puzzle(&self) -> Option<Puzzle> {
        Some(Puzzle { board: self.result.solved_board()?, ..self.puzzle.clone() })
    }
}

/// The result for a template or a timeout.
struct Nothing(Verdict);

impl SolveResult for Nothing {
    fn verdict(&self) -> Verdict {
        self.0
    }

    fn fields(&self) -> Fields {
        Fields::new()
    }

    fn report(&self) -> Vec<ReportBlock> {
        let text = match self.0 {
            Verdict::Template => {
                "This is a template, so there is nothing to solve yet: `generate` or `play` it."
            }
            _ => "The time ran out.",
        };
        vec![text.to_string().into()]
    }

    fn moves(&self) -> Box<dyn Iterator<Item = Move> + '_> {
        Box::new(std::iter::empty())
    }

    fn solved_board(&self) -> Option<Arc<dyn Board>> {
        None
    }
}
