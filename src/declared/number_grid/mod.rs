//! Any grid of numbers under a [`Model`]: solving, checking, drawing and playing it.
//!
//! A kind implements [`NumberBoard`], and passes its [`Board`] methods on to the functions here.

mod position;
mod remarks;
mod solve_result;

pub use position::start;
pub use solve_result::solve;

use std::cell::Cell as Slot;
use std::sync::Arc;

use crate::engine::{Board, Controls, Failure, Move, ReportBlock, Scene, Square, Style, Symbols};
use crate::format::listed;
use crate::grid::{Cell, Grid};
use crate::reasoning::{Answer, Reasoner};
use crate::rules::{ClueValue, Entries, Model};
use crate::work::Context;

#[derive(Clone, Debug)]
pub struct NumberGrid {
    /// Its values must fit in `i32`. Puzzles that share it are solved faster.
    pub model: Arc<Model>,
    pub givens: Entries,
    pub clues: Vec<Option<ClueValue>>,
    /// The answer that the file stores, which may be wrong.
    pub solution: Option<Entries>,
    /// The value that a player may leave unwritten.
    pub background: Option<i64>,
}

pub trait NumberBoard: Board {
    fn grid(&self) -> &NumberGrid;

    /// Adds clues, borders and the like to a ruled grid of values.
    fn decorate(&self, scene: &mut Scene);

    fn with_solution(&self, solution: Entries) -> Arc<dyn Board>;
}

/// A reasoner, and the clues that it was made for.
type Prepared = (Reasoner, Vec<Option<ClueValue>>);

thread_local! {
    /// The reasoner last used, so that a file of like puzzles lowers its model once a thread.
    static LAST_REASONER: Slot<Option<Box<Prepared>>> = const { Slot::new(None) };
}

impl NumberGrid {
    /// A puzzle with no clues and no stored solution.
    pub fn new(model: Arc<Model>, givens: Entries) -> Self {
        Self { model, givens, clues: Vec::new(), solution: None, background: None }
    }

    pub fn controls(&self) -> Controls {
        Controls::Write(self.symbols())
    }

    fn symbols(&self) -> Symbols {
        let (low, high) = self.model.values.clone().into_inner();
        Symbols { values: low as i32..=high as i32, names: self.model.symbols.clone() }
    }

    fn reason<T>(&self, work: impl FnOnce(&mut Reasoner) -> T) -> T {
        let kept = LAST_REASONER
            .take()
            .filter(|last| Arc::ptr_eq(last.0.model(), &self.model) && last.1 == self.clues);
        let mut last = kept.unwrap_or_else(|| {
            Box::new((Reasoner::new(self.model.clone(), &self.clues), self.clues.clone()))
        });
        let result = work(&mut last.0);
        LAST_REASONER.set(Some(last));
        result
    }

    pub fn is_quickly_refuted(&self) -> bool {
        self.reason(|reasoner| reasoner.is_quickly_refuted(&self.givens))
    }

    fn answer(&self, context: &Context) -> Result<Answer, Failure> {
        self.reason(|reasoner| reasoner.solve(&self.givens, &context.deadline))
    }

    /// [`Failure::No`] says why the puzzle is not fit to publish.
    pub fn check(&self, context: &Context) -> Result<(), Failure> {
        if let Some(mistake) = self.solution.as_ref().and_then(|stored| self.mistake_in(stored)) {
            return Err(Failure::no(format!("the stored solution is wrong: {mistake}")));
        }
        self.only_solution(context).map(drop)
    }

    fn only_solution(&self, context: &Context) -> Result<Entries, Failure> {
        match self.answer(context)? {
            Answer::Unique(solution) => Ok(solution),
            Answer::Multiple(first, second) => {
                let cells = some_of(&self.differences(&first, &second));
                Err(Failure::no(format!("it has several solutions: two differ at {cells}")))
            }
            Answer::Unsolvable(clash) => {
                Err(Failure::no(format!("it has no solution: {}", clash.describe(&self.model))))
            }
        }
    }

    fn mistake_in(&self, solution: &Entries) -> Option<String> {
        let model = &self.model;
        for &cell in &model.cells {
            match (self.givens[cell], solution[cell]) {
                (_, None) => return Some(format!("{cell} is empty")),
                (Some(given), Some(value)) if given != value => {
                    return Some(format!("{cell} is given as {}", model.value_name(given)));
                }
                (_, Some(value)) if !model.values.contains(&value) => {
                    return Some(format!("{cell} holds {value}, which is not among the values"));
                }
                _ => {}
            }
        }
        model
            .broken(solution, &self.clues)
            .next()
            .map(|broken| remarks::breach(model, broken, solution))
    }

    fn differences(&self, first: &Entries, second: &Entries) -> Vec<Cell> {
        self.model.cells.iter().copied().filter(|&cell| first[cell] != second[cell]).collect()
    }

    /// The givens, and what the player has written.
    fn entries_after(&self, played: &[Move]) -> Entries {
        let mut entries = self.givens.clone();
        for &step in played {
            match step {
                Move::Write(cell, value) => entries[cell] = Some(value.into()),
                Move::Erase(cell) => entries[cell] = None,
                _ => {}
            }
        }
        entries
    }
}

/// The board after the moves played.
pub fn scene(board: &dyn NumberBoard, played: &[Move]) -> Scene {
    let mut scene = scene_of(board, &board.grid().entries_after(played));
    let mut pencil = position::Pencil::default();
    played.iter().for_each(|&step| pencil.toggle(step));
    pencil.draw(&mut scene);
    scene
}

/// The solved board, or why there is not just one.
pub fn printed_answer(board: &dyn NumberBoard, context: &Context) -> Result<ReportBlock, Failure> {
    Ok(scene_of(board, &board.grid().only_solution(context)?).into())
}

fn scene_of(board: &dyn NumberBoard, entries: &Entries) -> Scene {
    let grid = board.grid();
    let mut squares = Grid::filled(grid.model.size, Square::Blocked);
    for &cell in &grid.model.cells {
        squares[cell] = match (grid.givens[cell], entries[cell]) {
            (Some(given), _) => Square::Given(given as i32),
            (None, Some(written)) => Square::Written(written as i32),
            (None, None) => Square::Empty,
        };
    }
    let mut scene = Scene { symbols: grid.symbols(), ..Scene::new(Style::Ruled, squares) };
    board.decorate(&mut scene);
    scene
}

/// The first few cells, and how many more there are.
fn some_of(cells: &[Cell]) -> String {
    const MOST: usize = 12;
    let named = cells.iter().take(MOST).map(Cell::to_string);
    listed(named.chain((cells.len() > MOST).then(|| format!("{} more", cells.len() - MOST))), "and")
}
