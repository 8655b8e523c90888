//! A puzzle or template of a genre, as the engine sees it.

use std::sync::Arc;

use super::number_grid::{self, NumberBoard, NumberGrid};
use super::{scene, write};
use crate::engine::{
    Board, Controls, Difficulty, Failure, Generator, Move, Position, ReportBlock, Request, Scene,
    SolveOptions, SolveResult,
};
use crate::format::{Diagnostic, Writer, listed};
use crate::grid::{Direction, Edge, Size};
use crate::model::{Assignment, ClueId, Condition, Known, Model, Number, Relation};
use crate::reasoning::analyse::Draft;
use crate::rules::{Layout, Rulebook};
use crate::work::Context;

/// All of a puzzle but its givens and clues. Many puzzles may share one.
pub struct Frame {
    pub book: Arc<Rulebook>,
    pub layout: Layout,
    pub model: Arc<Model>,
}

#[derive(Clone)]
pub struct Declared {
    pub frame: Arc<Frame>,
    pub grid: NumberGrid,
    /// The links that a wall inside a region cuts.
    pub walls: Vec<Edge>,
    is_template: bool,
}

impl Declared {
    /// A puzzle with no givens, and every clue hidden.
    pub fn empty(frame: Arc<Frame>) -> Self {
        let grid = NumberGrid {
            background: frame.book.genre.background,
            ..NumberGrid::new(frame.model.clone())
        };
        Self { frame, grid, walls: Vec::new(), is_template: false }
    }

    /// Refuses rules that make no sense at the book's size.
    pub fn template(book: Arc<Rulebook>) -> Result<Self, Diagnostic> {
        let model = Arc::new(book.sketch()?);
        let frame = Frame { layout: Layout::open(model.size), book, model };
        Ok(Self { is_template: true, ..Self::empty(Arc::new(frame)) })
    }

    /// Adds what goes without saying once the clues are in: that the other places have none, and
    /// that a cell which its clue keeps empty is empty.
    pub fn fill_unmarked(&mut self) {
        let NumberGrid { model, givens, background, clue_cells, .. } = &mut self.grid;
        mark_absent_clues(model, givens);
        let Some(background) = background.filter(|_| self.frame.book.genre.has_placements()) else {
            return;
        };
        let mut placed = vec![false; model.answer().len()];
        for clue in
            model.clues.iter().filter(|it| it.placement().is_some() && !it.is_absent(givens))
        {
            model.answer_at(clue.site).into_iter().for_each(|var| placed[var.index()] = true);
        }
        let known = Known { values: givens, is_open: &|var| model.variable(var).clue().is_none() };
        for constraint in &model.constraints {
            let parts = match constraint.condition.simplified(known) {
                Condition::All(parts) => parts,
                whole => vec![whole],
            };
            clue_cells.extend(parts.iter().filter_map(|part| match *part {
                Condition::Compare(Number::Var(var), Relation::Equal, Number::Const(value)) => {
                    (value == background && placed.get(var.index()) == Some(&true)).then_some(var)
                }
                _ => None,
            }));
        }
        clue_cells.retain(|&var| *givens[var].get_or_insert(background) == background);
    }
}

/// Returns each place with no symbol the one that says so, in the clue sets that have one.
pub fn mark_absent_clues(model: &Model, givens: &mut Assignment) {
    for (var, nothing) in model.clues.iter().filter_map(|clue| clue.symbol.zip(clue.nothing)) {
        givens[var].get_or_insert(nothing);
    }
}

impl NumberBoard for Declared {
    fn grid(&self) -> &NumberGrid {
        &self.grid
    }

    fn decorate(&self, scene: &mut Scene) {
        scene::decorate(self, scene);
    }

    fn with_solution(&self, solution: Assignment) -> Arc<dyn Board> {
        let mut solved = self.clone();
        solved.grid.solution = Some(solution);
        Arc::new(solved)
    }

    fn with_givens(&self, givens: Assignment) -> Option<Arc<dyn NumberBoard>> {
        Some(Arc::new(self.showing(givens)?))
    }

    fn draft(&self) -> Result<Draft, Diagnostic> {
        self.as_draft()
    }

    fn clue_side(&self, clue: ClueId) -> Direction {
        self.frame.book.genre.clues[self.frame.model.clues[clue].set].side
    }

    fn clue_name(&self, clue: ClueId) -> &str {
        &self.frame.book.genre.clues[self.frame.model.clues[clue].set].name
    }
}

impl Board for Declared {
    fn kind(&self) -> &str {
        &self.frame.book.genre.name
    }

    fn size(&self) -> Size {
        self.frame.model.size
    }

    fn is_template(&self) -> bool {
        self.is_template
    }

    fn write(&self, out: &mut Writer) {
        write::write(self, out);
    }

    fn definitions(&self) -> Option<Arc<str>> {
        self.frame.book.genre.definitions.clone()
    }

    fn rules(&self) -> Vec<String> {
        let model = &self.frame.model;
        let (low, high) = model.values.clone().into_inner();
        let holds = match &*model.symbols {
            [] if high - low > 1 => format!("a number from {low} to {high}"),
            [] => listed(low..=high, "or"),
            symbols => listed(symbols, "or"),
        };
        let book = &self.frame.book;
        let holds = model.cell_vars().next().map(|_| format!("each cell holds {holds}"));
        book.genre.task.clone().or(holds).into_iter().chain(book.sentences()).collect()
    }

    fn controls(&self) -> Controls {
        self.grid.controls()
    }

    fn start(self: Arc<Self>) -> Result<Box<dyn Position>, Failure> {
        Ok(number_grid::start(self))
    }

    fn scene(&self, played: &[Move]) -> Scene {
        number_grid::scene(self, played)
    }

    fn printed_answer(&self, _played: &[Move], context: &Context) -> Result<ReportBlock, Failure> {
        number_grid::printed_answer(self, context)
    }

    fn solve(
        self: Arc<Self>,
        played: &[Move],
        options: &SolveOptions,
        context: &Context,
    ) -> Result<Box<dyn SolveResult>, Failure> {
        number_grid::solve(self, played, options, context)
    }

    fn tier(
        self: Arc<Self>,
        _played: &[Move],
        context: &Context,
    ) -> Result<Option<Difficulty>, Failure> {
        self.grid.tier(context)
    }

    fn check(&self, _played: &[Move], context: &Context) -> Result<(), Failure> {
        self.grid.check(context)
    }

    fn generator(&self, request: &Request) -> Result<Box<dyn Generator>, Failure> {
        super::setter::generator(self, request)
    }
}
