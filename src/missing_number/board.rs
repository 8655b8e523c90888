//! A Missing-Number puzzle or template, as the engine sees it.

use std::sync::Arc;

use super::Entries;
use super::equations::{Equations, bare_model, general_rules};
use super::generate::Setter;
use super::readings::{self, WithAdvice};
use super::settings::{self, LIMITS, Settings};
use crate::declared::number_grid::{self, NumberBoard, NumberGrid, Wishes};
use crate::engine::{
    Board, Controls, Difficulty, Failure, Generator, Move, Position, ReportBlock, Request, Scene,
    SolveOptions, SolveResult, Style, Verdict,
};
use crate::format::{Diagnostic, Writer};
use crate::grid::Size;
use crate::model::{Assignment, Model};
use crate::rules::PuzzleRules;
use crate::work::Context;

/// All that a puzzle hands on to those generated from it.
#[derive(Clone)]
pub struct Rules {
    pub settings: Settings,
    pub extra: Option<Arc<PuzzleRules>>,
}

impl Rules {
    /// The model of a board that has no equations yet.
    pub fn model(&self, size: Size, with_taste: bool) -> Result<Model, Diagnostic> {
        let mut model = bare_model(&self.settings, size);
        self.extra.iter().try_for_each(|extra| extra.add_to(&mut model, with_taste))?;
        Ok(model)
    }
}

#[derive(Clone)]
pub struct Puzzle {
    pub rules: Rules,
    /// A template has none.
    pub equations: Option<Equations>,
    pub grid: NumberGrid,
}

impl Puzzle {
    pub fn new(rules: Rules, equations: Equations, givens: &Entries) -> Result<Self, Diagnostic> {
        let mut model = rules.model(equations.size(), false)?;
        equations.add_to(&mut model, &rules.settings);
        let grid =
            NumberGrid { givens: model.assignment_of(givens), ..NumberGrid::new(Arc::new(model)) };
        Ok(Self { rules, equations: Some(equations), grid })
    }

    pub fn template(rules: Rules, size: Size) -> Result<Self, Diagnostic> {
        let grid = NumberGrid::new(Arc::new(rules.model(size, false)?));
        Ok(Self { rules, equations: None, grid })
    }

    /// Adds to a finding of no solution the readings of the equations that have one.
    pub(super) fn advised(
        &self,
        result: Box<dyn SolveResult>,
        context: &Context,
    ) -> Result<Box<dyn SolveResult>, Failure> {
        if result.verdict() != Verdict::Unsolvable {
            return Ok(result);
        }
        Ok(Box::new(WithAdvice { result, readings: readings::solvable(self, context)? }))
    }
}

impl NumberBoard for Puzzle {
    fn grid(&self) -> &NumberGrid {
        &self.grid
    }

    fn decorate(&self, scene: &mut Scene) {
        scene.style = Style::EQUATIONS;
        scene.marks.extend(self.equations.iter().flat_map(Equations::marks));
    }

    fn with_solution(&self, solution: Assignment) -> Arc<dyn Board> {
        let mut solved = self.clone();
        solved.grid.solution = Some(solution);
        Arc::new(solved)
    }

    fn with_givens(&self, givens: Assignment) -> Option<Arc<dyn NumberBoard>> {
        let grid = NumberGrid { givens, ..NumberGrid::new(self.grid.model.clone()) };
        Some(Arc::new(Self { grid, ..self.clone() }))
    }
}

impl Board for Puzzle {
    fn kind(&self) -> &str {
        super::NAME
    }

    fn size(&self) -> Size {
        self.grid.model.size
    }

    fn is_template(&self) -> bool {
        self.equations.is_none()
    }

    fn write(&self, out: &mut Writer) {
        self.rules.settings.write(self.size(), out);
        match &self.equations {
            Some(equations) => {
                out.lines("board", equations.text(&self.grid.model.grid_of(&self.grid.givens)))
            }
            None => out.setting("size", self.size()),
        }
        if let Some(extra) = &self.rules.extra {
            extra.write(out);
        }
        if let Some(solution) = &self.grid.solution {
            out.grid("solution", &self.grid.model.grid_of(solution), |value| {
                value.unwrap_or_default()
            });
        }
    }

    fn rules(&self) -> Vec<String> {
        let (low, high) = self.grid.model.values.clone().into_inner();
        let values = format!("each cell holds a number from {low} to {high}");
        // The equations come last, and the board already shows each.
        let sentences = &self.grid.model.sentences;
        let others = &sentences
            [..sentences.len() - self.equations.as_ref().map_or(0, Equations::rule_count)];
        let general = general_rules(&self.rules.settings, self.equations.as_ref());
        [&[values][..], &general, others].concat()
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
        self.advised(number_grid::solve(self.clone(), played, options, context)?, context)
    }

    fn tier(
        self: Arc<Self>,
        _played: &[Move],
        context: &Context,
    ) -> Result<Option<Difficulty>, Failure> {
        self.grid.tier(context)
    }

    fn check(&self, _played: &[Move], context: &Context) -> Result<(), Failure> {
        let verdict = self.grid.check(context);
        let Err(Failure::No(reason)) = &verdict else { return verdict };
        match readings::advice(&readings::solvable(self, context)?) {
            Some(advice) => Err(Failure::no(format!("{reason}; it {advice}"))),
            None => verdict,
        }
    }

    fn generator(&self, request: &Request) -> Result<Box<dyn Generator>, Failure> {
        request.allow(self.kind(), &[&settings::NAMES[..], &Wishes::FLAGS].concat())?;
        let settings = self.rules.settings.changed(|name| Ok(request.flag(name)))?;
        let wishes = Wishes::read(request, self)?;
        Ok(Box::new(Setter::new(
            Rules { settings, extra: self.rules.extra.clone() },
            request.size_or(self.size(), LIMITS)?,
            wishes,
        )?))
    }
}
