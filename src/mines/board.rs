//! A valid game, position or template, and all that the engine asks of one.

use std::sync::Arc;

use super::answer::{self, GameAnswer, PositionAnswer};
use super::generate::STANDARD;
use super::layout::Layout;
use super::pencil::{self, COUNTING_RULE};
use super::play::Play;
use super::position_analysis::{AnalysisError, PositionAnalysis};
use super::read::check_room;
use super::request::MinesGenerator;
use crate::engine::{
    Board, Controls, Difficulty, Failure, Generator, Move, Position, Printed, ReportBlock, Request,
    Scene, SolveOptions, SolveResult, Square, Status, Style,
};
use crate::format::{Writer, counted};
use crate::grid::{Cell, Grid, Size};
use crate::work::{Context, Random};

pub const USUAL_SIZE: Size = Size::new(9, 9);

const NAMED_SIZES: [(&str, Size); 6] = [
    ("beginner", Size::new(9, 9)),
    ("easy", Size::new(9, 9)),
    ("intermediate", Size::new(16, 16)),
    ("medium", Size::new(16, 16)),
    ("expert", Size::new(16, 30)),
    ("difficult", Size::new(16, 30)),
];

#[derive(Clone, Debug)]
pub struct Minefield {
    pub size: Size,
    pub start: Option<Cell>,
    pub contents: Contents,
}

/// A `seen` grid holds only open, covered and flagged squares.
#[derive(Clone, Debug)]
pub enum Contents {
    Template { mines: Option<usize> },
    Position { mines: usize, seen: Grid<Square> },
    Game { layout: Layout, seen: Option<Grid<Square>>, solution: Option<Vec<Move>> },
}

/// The classic count, or else 16%.
pub fn usual_mines(size: Size) -> usize {
    let classic = STANDARD.iter().find(|&&(standard, _)| standard == size);
    classic.map_or(((size.area() * 16 + 50) / 100).max(1), |&(_, mines)| mines)
}

impl Minefield {
    pub fn template(size: Size, mines: Option<usize>) -> Self {
        Self { size, start: None, contents: Contents::Template { mines } }
    }

    pub fn game(layout: Layout, start: Option<Cell>) -> Self {
        Self {
            size: layout.grid().size(),
            start,
            contents: Contents::Game { layout, seen: None, solution: None },
        }
    }

    pub fn mines(&self) -> usize {
        match &self.contents {
            Contents::Template { mines } => mines.unwrap_or_else(|| usual_mines(self.size)),
            Contents::Position { mines, .. } => *mines,
            Contents::Game { layout, .. } => layout.mines().count(),
        }
    }

    pub fn layout(&self) -> Option<&Layout> {
        if let Contents::Game { layout, .. } = &self.contents { Some(layout) } else { None }
    }

    /// The `board` block.
    pub fn seen(&self) -> Option<&Grid<Square>> {
        match &self.contents {
            Contents::Template { .. } => None,
            Contents::Position { seen, .. } => Some(seen),
            Contents::Game { seen, .. } => seen.as_ref(),
        }
    }

    /// A stored solution may start from the beginning, or go on from the moves played.
    fn check_solution(&self, solution: &[Move], played: &[Move]) -> Result<(), Failure> {
        let wins_after = |played| {
            let mut play = Play::after(self, played);
            for (index, &step) in solution.iter().enumerate() {
                let diagnostic = |what: &str| {
                    Failure::no(format!(
                        "move {} of the stored solution, {step}, {what}",
                        index + 1
                    ))
                };
                if play.status() != Status::Playing {
                    return Err(diagnostic("comes after the end of the game"));
                }
                play.play(step).map_err(|illegal| diagnostic(&format!("is refused: {illegal}")))?;
                if play.status() == Status::Lost {
                    return Err(diagnostic("opens a mine"));
                }
            }
            match play.safe_cells_left() {
                0 => Ok(()),
                left => Err(Failure::no(format!(
                    "the stored solution leaves {} covered",
                    counted(left, "safe cell")
                ))),
            }
        };
        wins_after(&[]).or_else(|failure| wins_after(played).map_err(|_| failure))
    }
}

impl Board for Minefield {
    fn kind(&self) -> &str {
        "mines"
    }

    fn size(&self) -> Size {
        self.size
    }

    fn is_template(&self) -> bool {
        matches!(self.contents, Contents::Template { .. })
    }

    fn write(&self, out: &mut Writer) {
        out.setting("size", self.size);
        out.setting("mines", self.mines());
        if let Some(start) = self.start {
            out.setting("start", start);
        }
        if let Some(layout) = self.layout() {
            let rows = (0..self.size.rows).map(|row| {
                let cells =
                    (0..self.size.columns).map(|column| layout.has_mine(Cell::new(row, column)));
                cells.map(|mine| if mine { "* " } else { ". " }).collect::<String>()
            });
            out.lines("layout", rows);
        }
        if let Some(seen) = self.seen() {
            out.grid("board", seen, |square| match square {
                Square::Open(number) => char::from(b'0' + number),
                Square::Flag => 'F',
                _ => '_',
            });
        }
        if let Contents::Game { solution: Some(solution), .. } = &self.contents {
            out.words("solution", " ", solution);
        }
    }

    fn rules(&self) -> Vec<String> {
        vec![
            format!(
                "the board hides {}; open all the cells that have none",
                counted(self.mines(), "mine")
            ),
            COUNTING_RULE.to_string(),
        ]
    }

    fn controls(&self) -> Controls {
        Controls::Sweep
    }

    fn start(self: Arc<Self>) -> Result<Box<dyn Position>, Failure> {
        if matches!(self.contents, Contents::Position { .. }) {
            return Err(Failure::no("a position has no `layout` for moves to be played on"));
        }
        Ok(Box::new(Play::after(&self, &[])))
    }

    fn completed(
        &self,
        random: &mut Random,
        context: &Context,
    ) -> Result<Option<Arc<dyn Board>>, Failure> {
        let Contents::Position { mines, seen } = &self.contents else { return Ok(None) };
        let layout = PositionAnalysis::of(seen, *mines, context)?.sample(random, context)?;
        check_room(*mines, self.size).map_err(Failure::No)?;
        let contents = Contents::Game { layout, seen: Some(seen.clone()), solution: None };
        Ok(Some(Arc::new(Self { contents, ..*self })))
    }

    fn scene(&self, played: &[Move]) -> Scene {
        Play::after(self, played).scene()
    }

    fn printed(
        &self,
        played: &[Move],
        difficulty: Option<Difficulty>,
        context: &Context,
    ) -> Result<Printed, Failure> {
        let Some(layout) = self.layout() else {
            let seen = Play::after(self, played).into_squares();
            let scene = PositionAnalysis::of(&seen, self.mines(), context)?.scene(seen);
            let odds =
                format!("a percentage is the chance of a mine, with {} in all", self.mines());
            return Ok(Printed { scene, rules: vec![COUNTING_RULE.to_string(), odds], difficulty });
        };
        // A game not yet begun makes a better puzzle without the opening around its start.
        let seen = match (played, self.seen()) {
            ([], None) => Grid::filled(self.size, Square::Covered),
            _ => Play::after(self, played).into_squares(),
        };
        Ok(pencil::puzzle(layout, &seen, difficulty == Some(Difficulty::Easy), &context.deadline)?)
    }

    fn printed_answer(&self, played: &[Move], context: &Context) -> Result<ReportBlock, Failure> {
        let Some(layout) = self.layout() else {
            let seen = Play::after(self, played).into_squares();
            return Ok(PositionAnalysis::of(&seen, self.mines(), context)?.scene(seen).into());
        };
        let squares = Grid::from_fn(self.size, |cell| match layout.has_mine(cell) {
            true => Square::Mine,
            false => Square::Covered,
        });
        Ok(Scene::new(Style::COMPACT, squares).into())
    }

    fn solve(
        self: Arc<Self>,
        played: &[Move],
        options: &SolveOptions,
        context: &Context,
    ) -> Result<Box<dyn SolveResult>, Failure> {
        let found: Result<Box<dyn SolveResult>, AnalysisError> = match self.layout() {
            Some(layout) => GameAnswer::find(&self, layout, played, options.explain, context)
                .map(|it| Box::new(it) as _),
            None => {
                PositionAnswer::find(&self, options.explain, context).map(|it| Box::new(it) as _)
            }
        };
        match found {
            Err(AnalysisError::TimedOut) => Err(Failure::TimedOut),
            Err(error) => Ok(Box::new(error)),
            Ok(result) => Ok(result),
        }
    }

    fn check(&self, played: &[Move], context: &Context) -> Result<(), Failure> {
        match &self.contents {
            Contents::Template { .. } => Ok(()),
            Contents::Position { mines, seen } => {
                Ok(PositionAnalysis::of(seen, *mines, context).map(drop)?)
            }
            Contents::Game { layout, solution, .. } => {
                solution.iter().try_for_each(|solution| self.check_solution(solution, played))?;
                answer::check_needs_no_guess(self, layout, context)
            }
        }
    }

    fn named_sizes(&self) -> &'static [(&'static str, Size)] {
        &NAMED_SIZES
    }

    fn generator(&self, request: &Request) -> Result<Box<dyn Generator>, Failure> {
        Ok(Box::new(MinesGenerator::new(self, request)?))
    }
}
