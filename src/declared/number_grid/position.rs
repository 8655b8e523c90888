//! A grid of numbers in play.

use std::cell::OnceCell;
use std::sync::Arc;

use super::finished::{self, Demand};
use super::pencil::{Peers, Pencil};
use super::{NumberBoard, NumberGrid, remarks, scene_of};
use crate::engine::{
    Failure, Hint, IllegalMove, Mark, Move, Position, Remark, Scene, Spot, Status,
};
use crate::format::{counted, listed};
use crate::grid::{Cell, Edge};
use crate::model::{Assignment, Condition, Site, Var};
use crate::solver::Fact;
use crate::work::Context;

pub fn start(board: Arc<dyn NumberBoard>) -> Box<dyn Position> {
    let grid = board.grid();
    let is_distinct =
        |&at: &usize| matches!(grid.model.constraints[at].condition, Condition::Distinct(_));
    Box::new(GridPosition {
        entries: grid.givens.clone(),
        overwritten: Vec::new(),
        pencil: Pencil::default(),
        distinct: (0..grid.model.constraints.len()).filter(is_distinct).collect(),
        peers: Peers::of(&grid.model),
        demands: OnceCell::new(),
        board,
    })
}

struct GridPosition {
    board: Arc<dyn NumberBoard>,
    entries: Assignment,
    /// What each write and erasure replaced, for undo.
    overwritten: Vec<Option<i64>>,
    pencil: Pencil,
    /// The constraints that refuse a repeated value outright.
    distinct: Vec<usize>,
    peers: Peers,
    /// Only a front end that dims clues asks for these.
    demands: OnceCell<Vec<Demand>>,
}

impl GridPosition {
    fn grid(&self) -> &NumberGrid {
        self.board.grid()
    }

    fn allow_cell(&self, cell: Cell) -> Result<Var, IllegalMove> {
        if self.grid().model.cell_vars().next().is_none() {
            return Err(IllegalMove::new(
                "no-values",
                format!("Cells hold nothing here: {}", self.how_to_draw()),
            ));
        }
        let var = self
            .grid()
            .model
            .answer_at(Site::Cell(cell))
            .ok_or_else(|| IllegalMove::blocked(cell))?;
        if self.grid().clue_cells.contains(&var) {
            return Err(IllegalMove::new(
                "given",
                format!("{cell} holds a clue, so it stays as it is."),
            ));
        }
        if self.grid().givens[var].is_some() { Err(IllegalMove::given(cell)) } else { Ok(var) }
    }

    fn how_to_draw(&self) -> String {
        let model = &self.grid().model;
        match model.answer().last().map(|var| model.variable(var).site) {
            Some(Site::Edge(edge)) => format!("draw a line with a move such as {edge}."),
            _ => "this puzzle has no lines.".to_string(),
        }
    }

    fn draw(&mut self, edge: Edge, lines: Option<u8>) -> Result<(), IllegalMove> {
        let model = &self.grid().model;
        let var = model.answer_at(Site::Edge(edge)).ok_or_else(|| {
            IllegalMove::new("no-edge", format!("No line can go at {edge}: {}", self.how_to_draw()))
        })?;
        let (lines, most) = (lines.map(i64::from), *model.variable(var).values.end());
        if lines > Some(most) {
            let most = counted(most as usize, "line");
            return Err(IllegalMove::new("out-of-range", format!("{edge} holds at most {most}.")));
        } else if lines.or(self.entries[var]).is_none() {
            return Err(IllegalMove::new("nothing-to-erase", format!("{edge} is already empty.")));
        }
        self.set(var, lines);
        Ok(())
    }

    fn allow_value(&self, value: i64) -> Result<(), IllegalMove> {
        let model = &self.grid().model;
        if model.values.contains(&value) {
            return Ok(());
        }
        let named = |value| format!("{value} ({})", model.value_name(value));
        let values = match model.symbols.len() {
            1..=4 => listed(model.values.clone().map(named), "or"),
            _ => format!("{} to {}", model.values.start(), model.values.end()),
        };
        Err(IllegalMove::new(
            "out-of-range",
            format!("{value} is out of range: a cell holds {values}."),
        ))
    }

    fn refuse_repeat(&self, cell: Var, value: i64) -> Result<(), IllegalMove> {
        let model = &self.grid().model;
        for constraint in self.distinct.iter().map(|&at| &model.constraints[at]) {
            let Condition::Distinct(cells) = &constraint.condition else { continue };
            let holder =
                cells.iter().find(|&&other| other != cell && self.entries[other] == Some(value));
            if let Some(holder) = holder.filter(|_| cells.contains(&cell)) {
                let Site::Cell(holder) = model.variable(*holder).site else { continue };
                let (value, rule) = (model.value_name(value), model.sentence(constraint));
                let message =
                    format!("{value} is already in {holder}: {}.", rule.trim_end_matches('.'));
                return Err(IllegalMove::new("repeated", message).because_of(holder));
            }
        }
        Ok(())
    }

    fn pencil_marks(&self) -> Vec<Mark> {
        self.pencil.shown(&self.grid().model, &self.peers, &self.entries)
    }

    fn set(&mut self, cell: Var, value: Option<i64>) {
        self.overwritten.push(std::mem::replace(&mut self.entries[cell], value));
    }
}

impl Position for GridPosition {
    fn play(&mut self, step: Move) -> Result<(), IllegalMove> {
        match step {
            Move::Draw(edge, lines) => return self.draw(edge, Some(lines)),
            Move::Clear(edge) => return self.draw(edge, None),
            Move::Candidates if !self.has_peers() => {
                let message =
                    "No rule here says that two cells differ, so there are no candidates.";
                return Err(IllegalMove::new("no-candidates", message));
            }
            Move::Candidates => {
                self.pencil.play(step);
                return Ok(());
            }
            _ => {}
        }
        let var = self.allow_cell(step.cell().ok_or_else(IllegalMove::incorrect_input)?)?;
        match step {
            Move::Write(_, value) => {
                self.allow_value(value.into())?;
                self.refuse_repeat(var, value.into())?;
                self.set(var, Some(value.into()));
            }
            Move::Erase(cell) if self.entries[var].is_none() => {
                return Err(IllegalMove::new(
                    "nothing-to-erase",
                    format!("{cell} is already empty."),
                ));
            }
            Move::Erase(_) => self.set(var, None),
            Move::Pencil(_, value) | Move::Corner(_, value) => {
                self.allow_value(value.into())?;
                self.pencil.play(step);
            }
            _ => return Err(IllegalMove::incorrect_input()),
        }
        Ok(())
    }

    fn undo(&mut self, step: Move) {
        match self.grid().effect(step) {
            Some((var, _)) => self.entries[var] = self.overwritten.pop().flatten(),
            None => self.pencil.undo(step),
        }
    }

    fn status(&self) -> Status {
        if self.grid().is_won_by(&self.entries) { Status::Won } else { Status::Playing }
    }

    fn scene(&self) -> Scene {
        let mut scene = scene_of(&*self.board, &self.entries);
        scene.marks.extend(self.pencil_marks());
        scene
    }

    fn broken_rules(&self) -> Vec<Remark> {
        remarks::broken_rules(&self.grid().model, &self.entries)
    }

    fn finished_clues(&self) -> Vec<Spot> {
        let demands = self.demands.get_or_init(|| finished::demands(&*self.board));
        finished::finished(demands, self.grid(), &self.entries)
    }

    fn has_peers(&self) -> bool {
        !self.peers.is_empty()
    }

    fn peer_holding(&self, cell: Cell, value: i32) -> Option<Cell> {
        let model = &self.grid().model;
        let peer = self.peers.holding(model.answer_at(Site::Cell(cell))?, value, &self.entries)?;
        model.cells_of([peer]).pop()
    }

    fn check(&self, _context: &Context) -> Result<Vec<Remark>, Failure> {
        let broken = self.broken_rules();
        if !broken.is_empty() {
            return Ok(broken);
        }
        let model = &self.grid().model;
        let empty = model.cell_vars().filter(|&(_, var)| self.entries[var].is_none()).count();
        let text = match self.status() {
            Status::Won => "Every rule holds.".to_string(),
            _ if model.cell_vars().count() < model.answer().len() => {
                "No rule is broken so far, but the lines are not finished.".to_string()
            }
            _ if empty == 0 => {
                "The board is full, but it cannot keep all the rules at once.".to_string()
            }
            _ => format!("No rule is broken so far, with {} still empty.", counted(empty, "cell")),
        };
        Ok(vec![Remark { text, cells: Vec::new() }])
    }

    fn hint(&mut self, context: &Context) -> Result<Hint, Failure> {
        let grid = self.grid();
        let mut pencil = Vec::new();
        for mark in self.pencil_marks() {
            if let Mark::Pencil { cell, values } = mark
                && let Some(var) = grid.model.answer_at(Site::Cell(cell))
            {
                pencil.extend(values.into_iter().map(|value| Fact { var, value: value.into() }));
            }
        }
        grid.reason(|it| it.hint(&grid.givens, &self.entries, &pencil, &context.deadline))
    }
}
