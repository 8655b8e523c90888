//! Any grid of numbers under a [`Model`]: solving, checking, drawing and playing it.
//!
//! A kind implements [`NumberBoard`], and passes its [`Board`] methods on to the functions here.

mod analysis;
mod finished;
mod pencil;
mod position;
mod remarks;
mod solve_result;
mod wishes;

pub use analysis::analyse;
pub use position::start;
pub use solve_result::solve;
pub use wishes::{Keep, Wishes};

use std::cell::Cell as Slot;
use std::collections::BTreeSet;
use std::sync::Arc;

use crate::engine::{
    Board, Controls, Difficulty, Failure, Move, ReportBlock, Scene, Square, Style, Symbols,
};
use crate::format::{Diagnostic, listed};
use crate::grid::{Direction, Grid};
use crate::model::{Assignment, ClueId, Condition, Model, Site, Var, Variable};
use crate::reasoning::analyse::{Draft, OwnRule};
use crate::reasoning::{Answer, Reasoner};
use crate::work::{Context, Deadline};

#[derive(Clone, Debug)]
pub struct NumberGrid {
    /// Its values must fit in `i32`. Puzzles that share it are solved faster.
    pub model: Arc<Model>,
    /// All that the puzzle shows: values and clues.
    pub givens: Assignment,
    /// The answer that the file stores, which may be wrong.
    pub solution: Option<Assignment>,
    /// The value that a player may leave unwritten.
    pub background: Option<i64>,
    /// The cells that only hold a clue. Their background is among the givens.
    pub clue_cells: BTreeSet<Var>,
}

pub trait NumberBoard: Board {
    fn grid(&self) -> &NumberGrid;

    /// Adds clues, regions and the like to a ruled grid of values, and empty [`Scene::lines`].
    fn decorate(&self, scene: &mut Scene);

    fn with_solution(&self, solution: Assignment) -> Arc<dyn Board>;

    /// The same puzzle with other givens and clues and no stored solution, if a file can hold it.
    fn with_givens(&self, givens: Assignment) -> Option<Arc<dyn NumberBoard>>;

    fn draft(&self) -> Result<Draft, Diagnostic> {
        Ok(self.grid().draft())
    }

    /// The side of the board on which a row's or a column's clue stands.
    fn clue_side(&self, _clue: ClueId) -> Direction {
        Direction::Left
    }

    /// What a file calls clues of this one's sort.
    fn clue_name(&self, _clue: ClueId) -> &str {
        "clue"
    }
}

/// A reasoner, and the clues that it was made for.
type Prepared = (Reasoner, Assignment);

thread_local! {
    /// The reasoner last used, so that a file of like puzzles lowers its model once a thread.
    static LAST_REASONER: Slot<Option<Box<Prepared>>> = const { Slot::new(None) };
}

impl NumberGrid {
    /// A puzzle that shows nothing, and has no stored solution.
    pub fn new(model: Arc<Model>) -> Self {
        Self {
            givens: model.blank(),
            model,
            solution: None,
            background: None,
            clue_cells: BTreeSet::new(),
        }
    }

    /// Its equations count as its own rules.
    pub fn draft(&self) -> Draft {
        let (model, mut givens) = (self.model.clone(), self.givens.clone());
        self.clue_cells.iter().for_each(|&var| givens[var] = None);
        let equations = model
            .constraints
            .iter()
            .enumerate()
            .filter(|(_, it)| matches!(it.condition, Condition::Equation(_)));
        let own_rules = equations.map(|(at, equation)| OwnRule {
            name: format!("the equation of {}", model.place_of(equation)),
            cells: model.cells_of(model.answer_in(&equation.condition)),
            constraints: vec![at],
        });
        let own_rules = own_rules.collect();
        Draft { model, givens, own_rules, takes_givens: true, intended: self.solution.clone() }
    }

    pub fn controls(&self) -> Controls {
        Controls::Write(self.symbols())
    }

    fn symbols(&self) -> Symbols {
        let (low, high) = self.model.values.clone().into_inner();
        Symbols { values: low as i32..=high as i32, names: self.model.symbols.clone() }
    }

    fn reason<T>(&self, work: impl FnOnce(&mut Reasoner) -> T) -> T {
        let kept = LAST_REASONER.take().filter(|last| {
            Arc::ptr_eq(last.0.model(), &self.model)
                && last.1.agrees_from(self.model.unknowns().len(), &self.givens)
        });
        let mut last = kept.unwrap_or_else(|| {
            Box::new((Reasoner::new(self.model.clone(), &self.givens), self.givens.clone()))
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

    /// None unless it has exactly one solution.
    pub fn tier(&self, context: &Context) -> Result<Option<Difficulty>, Failure> {
        let Answer::Unique(solution) = self.answer(context)? else { return Ok(None) };
        Ok(Some(self.reason(|it| it.grade(&self.givens, &solution, &context.deadline))?))
    }

    /// [`Failure::No`] says why the puzzle is not fit to publish.
    pub fn check(&self, context: &Context) -> Result<(), Failure> {
        if let Some(mistake) = self.solution.as_ref().and_then(|stored| self.mistake_in(stored)) {
            return Err(Failure::no(format!("the stored solution is wrong: {mistake}")));
        }
        self.prove_patterns(context)?;
        self.only_solution(context).map(drop)
    }

    /// Those of the built-in genres are proved by the tests.
    fn prove_patterns(&self, context: &Context) -> Result<(), Failure> {
        match self.model.patterns.as_ref().filter(|source| !source.is_built_in) {
            Some(_) => self.reason(|reasoner| reasoner.prove_patterns(&context.deadline)),
            None => Ok(()),
        }
    }

    pub fn only_solution(&self, context: &Context) -> Result<Assignment, Failure> {
        match self.answer(context)? {
            Answer::Unique(solution) => Ok(solution),
            Answer::Multiple(first, second) => {
                let cells = some_of(&self.differing_sites(&first, &second));
                Err(Failure::no(format!("it has several solutions: two differ at {cells}")))
            }
            Answer::Unsolvable(clash) => {
                Err(Failure::no(format!("it has no solution: {}", clash.describe(&self.model))))
            }
        }
    }

    fn mistake_in(&self, solution: &Assignment) -> Option<String> {
        let (model, mut whole) = (&self.model, self.givens.clone());
        for var in model.answer() {
            let Variable { site, values, .. } = model.variable(var);
            match (self.givens[var], solution[var]) {
                (_, None) => return Some(format!("{site} is empty")),
                (Some(given), Some(value)) if given != value => {
                    return Some(format!("{site} is given as {}", model.value_name(given)));
                }
                (_, Some(value)) if !values.contains(&value) => {
                    return Some(format!("{site} holds {value}, which is not among the values"));
                }
                (_, value) => whole[var] = value,
            }
        }
        let broken = model.broken(&whole).next().map(|it| remarks::violation(model, it, &whole));
        broken.or_else(|| {
            (!self.is_won_by(&whole)).then(|| "it cannot keep all the rules at once".into())
        })
    }

    fn differences(&self, first: &Assignment, second: &Assignment) -> Vec<Var> {
        self.model.answer().filter(|&var| first[var] != second[var]).collect()
    }

    fn differing_sites(&self, first: &Assignment, second: &Assignment) -> Vec<Site> {
        self.differences(first, second).iter().map(|&var| self.model.variable(var).site).collect()
    }

    /// The variable that a move sets, and what it sets it to.
    fn effect(&self, step: Move) -> Option<(Var, Option<i64>)> {
        let (site, value) = match step {
            Move::Write(cell, value) => (Site::Cell(cell), Some(value.into())),
            Move::Erase(cell) => (Site::Cell(cell), None),
            Move::Draw(edge, lines) => (Site::Edge(edge), Some(lines.into())),
            Move::Clear(edge) => (Site::Edge(edge), None),
            _ => return None,
        };
        Some((self.model.answer_at(site)?, value))
    }

    /// The givens, and what the player has written.
    fn entries_after(&self, played: &[Move]) -> Assignment {
        let mut entries = self.givens.clone();
        played.iter().filter_map(|&step| self.effect(step)).for_each(|(var, it)| entries[var] = it);
        entries
    }

    /// What a variable holds if the player leaves it alone.
    fn default_of(&self, var: Var) -> Option<i64> {
        match self.model.variable(var).site {
            Site::Edge(_) => Some(0),
            _ => self.background,
        }
    }

    fn with_defaults(&self, entries: &Assignment) -> Assignment {
        let mut filled = entries.clone();
        self.model.answer().for_each(|var| filled[var] = filled[var].or(self.default_of(var)));
        filled
    }

    fn is_won_by(&self, entries: &Assignment) -> bool {
        let filled = self.with_defaults(entries);
        if self.model.unknowns().len() == self.model.answer().len() {
            return self.model.is_solved_by(&filled);
        }
        // Whether the hidden values can be made to fit takes a search.
        let is_full = self.model.answer().all(|var| filled[var].is_some());
        let search = |reasoner: &mut Reasoner| reasoner.count(&filled, 1, &Deadline::never());
        is_full
            && self.model.broken(&filled).next().is_none()
            && self.reason(search).is_ok_and(|it| it.solutions > 0)
    }
}

/// The board after the moves played.
pub fn scene(board: &dyn NumberBoard, played: &[Move]) -> Scene {
    let (model, entries) = (&board.grid().model, board.grid().entries_after(played));
    let mut scene = scene_of(board, &entries);
    if played.iter().any(|step| step.is_pencil()) {
        let mut pencil = pencil::Pencil::default();
        played.iter().for_each(|&step| pencil.play(step));
        scene.marks.extend(pencil.shown(model, &pencil::Peers::of(model), &entries));
    }
    scene
}

/// The solved board, or why there is not just one.
pub fn printed_answer(board: &dyn NumberBoard, context: &Context) -> Result<ReportBlock, Failure> {
    Ok(solved_scene(board, &board.grid().only_solution(context)?).into())
}

pub fn solved_scene(board: &dyn NumberBoard, solution: &Assignment) -> Scene {
    Scene { solved: true, ..scene_of(board, solution) }
}

fn scene_of(board: &dyn NumberBoard, entries: &Assignment) -> Scene {
    let grid = board.grid();
    let mut squares = Grid::filled(grid.model.size, Square::Blocked);
    grid.model.cells.iter().for_each(|&cell| squares[cell] = Square::Empty);
    for (cell, var) in grid.model.cell_vars() {
        squares[cell] = match (grid.givens[var], entries[var]) {
            _ if grid.clue_cells.contains(&var) => Square::Blocked,
            (Some(given), _) => Square::Given(given as i32),
            (None, Some(written)) => Square::Written(written as i32),
            (None, None) => Square::Empty,
        };
    }
    let mut scene = Scene { symbols: grid.symbols(), ..Scene::new(Style::RULED, squares) };
    board.decorate(&mut scene);
    for var in grid.model.answer() {
        if let Site::Edge(edge) = grid.model.variable(var).site {
            scene
                .lines
                .iter_mut()
                .for_each(|it| it.set(edge, entries[var].map(|lines| lines as u8)));
        }
    }
    scene
}

/// The first few cells, and how many more there are.
fn some_of(cells: &[Site]) -> String {
    const MAX_COUNT: usize = 12;
    let named = cells.iter().take(MAX_COUNT).map(Site::to_string);
    listed(
        named.chain((cells.len() > MAX_COUNT).then(|| format!("{} more", cells.len() - MAX_COUNT))),
        "and",
    )
}
