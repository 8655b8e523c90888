//! What `solve` and `check` find in a game or a position.

use std::sync::Arc;

use super::board::{Contents, Minefield};
use super::explain;
use super::layout::Layout;
use super::layout_solver::LayoutSolver;
use super::play::{Play, moves_to_open};
use super::position_analysis::{Advice, AnalysisError, PositionAnalysis};
use super::starts;
use super::words;
use crate::engine::{
    Board, Difficulty, Failure, Fields, Move, Position, Remark, ReportBlock, SolveResult, Square,
    Status, Step, Verdict, fields,
};
use crate::format::counted;
use crate::grid::{Cell, Grid};
use crate::work::Context;

/// How far logic takes a game.
struct Run {
    /// The start that had to be chosen, since nothing was open.
    chosen_start: Option<Cell>,
    moves: Vec<Move>,
    hardest: Difficulty,
    end: Play,
}

impl Run {
    fn of(
        board: &Minefield,
        layout: &Layout,
        played: &[Move],
        context: &Context,
    ) -> Result<Self, AnalysisError> {
        let grid = layout.grid();
        let mut play = Play::after(board, played);
        if let Some((cell, _)) =
            play.squares().iter().find(|&(_, &square)| square == Square::Exploded)
        {
            let text = format!("the game is already lost: {cell} is a mine");
            return Err(AnalysisError::Unsolvable(Remark { text, cells: vec![cell] }));
        }
        let mut moves = Vec::new();
        let chosen_start = choose_start(&play, layout, context)?;
        chosen_start.into_iter().for_each(|start| drop(play.clear(start, &mut moves)));

        let mut solver = LayoutSolver::recording(grid);
        solver.reset(layout);
        board
            .size
            .cells()
            .filter(|&cell| play.is_open(cell))
            .for_each(|cell| solver.settle(grid.spot(cell)));
        let won = solver.run(Difficulty::Extreme, &context.deadline)?;
        for &spot in solver.opened() {
            drop(play.clear(grid.cell(spot), &mut moves));
        }
        assert_eq!(
            play.status(),
            if won { Status::Won } else { Status::Playing },
            "the moves replay"
        );
        Ok(Self { chosen_start, moves, hardest: solver.hardest(), end: play })
    }

    fn is_won(&self) -> bool {
        self.end.status() == Status::Won
    }

    fn shortfall(&self) -> String {
        format!(
            "logic stops with {} still covered",
            counted(self.end.safe_cells_left(), "safe cell")
        )
    }
}

/// The best start, if nothing is open yet.
fn choose_start(
    play: &Play,
    layout: &Layout,
    context: &Context,
) -> Result<Option<Cell>, AnalysisError> {
    if play.squares().size().cells().any(|cell| play.is_open(cell))
        || play.status() != Status::Playing
    {
        return Ok(None);
    }
    Ok(Some(layout.grid().cell(starts::best(layout, &context.deadline)?)))
}

pub fn check_needs_no_guess(
    board: &Minefield,
    layout: &Layout,
    context: &Context,
) -> Result<(), Failure> {
    let run = Run::of(board, layout, &[], context)?;
    let whence = if run.chosen_start.is_some() { " from any start" } else { "" };
    if run.is_won() {
        Ok(())
    } else {
        Err(Failure::no(format!("the game needs a guess{whence}: {}", run.shortfall())))
    }
}

pub struct GameAnswer {
    board: Arc<Minefield>,
    played: Vec<Move>,
    run: Run,
    openings: usize,
    bbbv: usize,
    /// Where logic stops short: the odds there, and the best guess.
    stuck: Option<(PositionAnalysis, Advice)>,
    steps: Vec<Step>,
}

impl GameAnswer {
    pub fn find(
        board: &Arc<Minefield>,
        layout: &Layout,
        played: &[Move],
        explain: bool,
        context: &Context,
    ) -> Result<Self, AnalysisError> {
        let run = Run::of(board, layout, played, context)?;
        let mut stuck = None;
        if !run.is_won() {
            let position_analysis =
                PositionAnalysis::of(run.end.squares(), board.mines(), context)?;
            stuck = position_analysis.advice(context)?.map(|advice| (position_analysis, advice));
        }
        let mut steps = Vec::new();
        if explain {
            let mut play = Play::after(board, played);
            if let Some(start) = run.chosen_start {
                let mut moves = Vec::new();
                drop(play.clear(start, &mut moves));
                let text = format!("nothing is open, and the best start is {start}");
                steps.push(Step { text, cells: vec![start], moves, ..Step::default() });
            }
            steps.extend(explain::game(play, board.mines(), &context.deadline)?);
            steps.extend(stuck.iter().map(|(_, advice)| explain::guess(advice)));
        }
        let openings = layout.openings().len();
        let bbbv = openings + layout.lone_numbers();
        Ok(Self {
            board: board.clone(),
            played: played.to_vec(),
            run,
            openings,
            bbbv,
            stuck,
            steps,
        })
    }

    fn start(&self) -> Option<Cell> {
        let first_opened =
            self.played.iter().find(|step| step.counts()).and_then(|step| step.cell());
        self.board
            .start
            .or(self.run.chosen_start)
            .or(first_opened.filter(|_| self.board.seen().is_none()))
    }
}

impl SolveResult for GameAnswer {
    fn verdict(&self) -> Verdict {
        if self.run.is_won() { Verdict::Solved } else { Verdict::NeedsGuess }
    }

    fn fields(&self) -> Fields {
        let mut fields = fields! {
            "start": self.start(),
            "moves": self.run.moves,
            "bbbv": self.bbbv,
            "openings": self.openings,
            "difficulty": self.run.is_won().then_some(self.run.hardest),
        };
        fields.extend(self.stuck.iter().flat_map(|(_, advice)| fields! { "best": advice.cell }));
        fields
    }

    fn report(&self) -> Vec<ReportBlock> {
        let from = self.start().map(|start| format!(" from {start}")).unwrap_or_default();
        let measures = format!("3BV {}, {}.", self.bbbv, counted(self.openings, "opening"));
        let Some((position_analysis, advice)) = &self.stuck else {
            let moves = counted(self.run.moves.iter().filter(|step| step.counts()).count(), "move");
            let headline = format!(
                "Solved by logic alone{from}, in {moves}. Difficulty {}, {measures}",
                self.run.hardest
            );
            return vec![headline.into(), self.run.end.scene().into()];
        };
        let mut report = vec![
            format!("Needs a guess{from}: {}. {measures}", self.run.shortfall()).into(),
            position_analysis.scene(self.run.end.squares().clone()).into(),
        ];
        // An explanation has ended on the guess already.
        report.extend(
            self.steps.is_empty().then(|| words::sentence(&words::forced_guess(advice)).into()),
        );
        report
    }

    fn moves(&self) -> Box<dyn Iterator<Item = Move> + '_> {
        Box::new(self.run.moves.iter().copied())
    }

    fn steps(&self) -> &[Step] {
        &self.steps
    }

    fn solved_board(&self) -> Option<Arc<dyn Board>> {
        let mut board = self.run.is_won().then(|| Minefield::clone(&self.board))?;
        if let Contents::Game { solution, .. } = &mut board.contents {
            *solution = Some([&self.played[..], &self.run.moves].concat());
        }
        Some(Arc::new(board))
    }
}

pub struct PositionAnswer {
    seen: Grid<Square>,
    position_analysis: PositionAnalysis,
    advice: Option<Advice>,
    steps: Vec<Step>,
}

impl PositionAnswer {
    pub fn find(
        board: &Minefield,
        explain: bool,
        context: &Context,
    ) -> Result<Self, AnalysisError> {
        let seen = Play::after(board, &[]).into_squares();
        let position_analysis = PositionAnalysis::of(&seen, board.mines(), context)?;
        let advice = position_analysis.advice(context)?;
        let mut steps = Vec::new();
        if explain {
            steps = explain::position(&seen, board.mines(), &context.deadline)?;
            steps.extend(advice.iter().filter(|advice| advice.risk > 0.0).map(explain::guess));
        }
        Ok(Self { seen, position_analysis, advice, steps })
    }

    fn certain(&self, mine: bool) -> Vec<Cell> {
        self.position_analysis.certain(mine).collect()
    }
}

impl SolveResult for PositionAnswer {
    fn verdict(&self) -> Verdict {
        Verdict::Analysed
    }

    fn fields(&self) -> Fields {
        fields! {
            "safe_cells": self.certain(false),
            "mine_cells": self.certain(true),
            "best": self.advice.map(|advice| advice.cell),
            "probabilities": self.position_analysis.risks(),
        }
    }

    fn report(&self) -> Vec<ReportBlock> {
        let mut report = vec![
            "The chance of a mine in each covered cell:".to_string().into(),
            self.position_analysis.scene(self.seen.clone()).into(),
        ];
        let mut lines = Vec::new();
        for (heading, cells) in [("Safe", self.certain(false)), ("Mines", self.certain(true))] {
            lines.extend(
                (!cells.is_empty()).then(|| format!("{heading}: {}.", words::cells(&cells))),
            );
        }
        lines.push(match &self.advice {
            None => "Every safe cell is open.".to_string(),
            Some(advice) if advice.risk == 0.0 => format!("Open {}.", advice.cell),
            Some(advice) => words::sentence(&words::forced_guess(advice)),
        });
        report.push(lines.join("\n").into());
        report
    }

    fn moves(&self) -> Box<dyn Iterator<Item = Move> + '_> {
        Box::new(
            self.position_analysis.certain(false).flat_map(|cell| moves_to_open(&self.seen, cell)),
        )
    }

    fn steps(&self) -> &[Step] {
        &self.steps
    }

    fn solved_board(&self) -> Option<Arc<dyn Board>> {
        None
    }
}

impl SolveResult for AnalysisError {
    fn verdict(&self) -> Verdict {
        if matches!(self, Self::Unsolvable(_)) { Verdict::Unsolvable } else { Verdict::Timeout }
    }

    fn fields(&self) -> Fields {
        match self {
            Self::Unsolvable(remark) => fields! { "reason": remark.text, "cells": remark.cells },
            _ => fields! { "reason": self.reason() },
        }
    }

    fn report(&self) -> Vec<ReportBlock> {
        let heading = if matches!(self, Self::Unsolvable(_)) { "Unsolvable" } else { "Too hard" };
        vec![format!("{heading}: {}.", self.reason()).into()]
    }

    fn moves(&self) -> Box<dyn Iterator<Item = Move> + '_> {
        Box::new(std::iter::empty())
    }

    fn solved_board(&self) -> Option<Arc<dyn Board>> {
        None
    }
}
