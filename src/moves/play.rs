//! A move puzzle in play.

use std::sync::Arc;

use super::answer::{Solved, Turn};
use super::level::{Change, Layout};
use super::puzzle::Puzzle;
use super::scene::scene;
use super::search::Effort;
use crate::engine::{
    Counter, Failure, Hint, IllegalMove, Move, Par, Position, Remark, Scene, Status,
};
use crate::format::{counted, listed};
use crate::grid::Cell;
use crate::work::Context;

pub struct Play {
    puzzle: Arc<Puzzle>,
    layout: Layout,
    changes: Vec<Change>,
    is_won: bool,
    /// The solution behind the last hint. Hints keep to it, since fresh solutions that are not the
    /// shortest could lead in circles.
    plan: Option<(Layout, Solved)>,
}

impl Play {
    pub fn new(puzzle: Arc<Puzzle>) -> Self {
        let layout = puzzle.layout(&[]);
        Self {
            is_won: puzzle.level.is_won(&layout),
            puzzle,
            layout,
            changes: Vec::new(),
            plan: None,
        }
    }

    fn refusal(&self, step: Move) -> IllegalMove {
        let (level, illegal) =
            (&self.puzzle.level, |message: String| IllegalMove::new("illegal-move", message));
        match step {
            Move::Shift(from, _) if self.layout.get(from).is_none_or(Option::is_none) => {
                illegal(format!("There is no piece at {from}."))
            }
            Move::Shift(from, to) => match level.destinations(&self.layout, from) {
                open if open.is_empty() => illegal(format!("The piece at {from} cannot move.")),
                open => illegal(format!(
                    "From {from} you can go to {}, but not to {to}.",
                    listed(open, "or")
                )),
            }
            .because_of(from),
            Move::Press(cell) => illegal(format!("{cell} is a wall.")),
            _ => illegal("You cannot go that way.".into()),
        }
    }

    /// What is left of the plan, if the game has kept to it, and whether it is the shortest.
    fn planned(&self) -> Option<(&[Turn], bool)> {
        let (start, solved) = self.plan.as_ref()?;
        let mut layout = start.clone();
        let done = solved.turns.iter().position(|turn| {
            let is_here = layout == self.layout;
            turn.moves.iter().for_each(|&step| drop(self.puzzle.level.play(&mut layout, step)));
            is_here
        })?;
        Some((&solved.turns[done..], solved.is_optimal()))
    }
}

const DEAD_END: &str = "the goal cannot be reached from here";

impl Position for Play {
    fn play(&mut self, step: Move) -> Result<(), IllegalMove> {
        let change =
            self.puzzle.level.play(&mut self.layout, step).ok_or_else(|| self.refusal(step))?;
        self.changes.push(change);
        self.is_won = self.puzzle.level.is_won(&self.layout);
        Ok(())
    }

    fn undo(&mut self, _step: Move) {
        if let Some(change) = self.changes.pop() {
            change.undo(&mut self.layout);
            self.is_won = false;
        }
    }

    fn status(&self) -> Status {
        if self.is_won { Status::Won } else { Status::Playing }
    }

    fn scene(&self) -> Scene {
        scene(&self.puzzle.level, &self.layout)
    }

    fn counters(&self) -> Vec<Counter> {
        let value = self.changes.iter().filter(|change| !change.is_free).count() as i64;
        let counter = Counter { label: Some("Besides walking"), field: "length", value };
        Vec::from_iter(self.puzzle.level.rules.has_free_moves().then_some(counter))
    }

    fn destinations(&self, from: Cell) -> Vec<Cell> {
        self.puzzle.level.destinations(&self.layout, from)
    }

    fn route(&self, to: Cell) -> Option<Vec<Move>> {
        let (level, mut layout) = (&self.puzzle.level, self.layout.clone());
        let from = level.steered_cell(&layout)?;
        let walk = level.walk(&layout, to).filter(|_| layout[to].is_none());
        let walk = walk.map(|ways| Vec::from_iter(ways.into_iter().map(Move::Slide)));
        // Under some rules, such as those of ice, a piece does not stop where it is told to.
        let mut arrives = |moves: &Vec<Move>| {
            moves.iter().all(|&step| level.play(&mut layout, step).is_some())
                && level.steered_cell(&layout) == Some(to)
        };
        walk.filter(|moves| arrives(moves)).or_else(|| Some(vec![Move::Slide(from.way_to(to)?)]))
    }

    fn par(&self, _moves: usize, context: &Context) -> Option<Par> {
        let start = self.puzzle.layout(&[]);
        let solved = Solved::new(&self.puzzle.level, &start, false, Effort::BRIEF, context);
        let solved = solved.found().ok().filter(Solved::is_optimal)?;
        let played = self.changes.iter().filter(|change| !change.is_free).count();
        Some(Par::Shortest { fewest: solved.turns.len(), played })
    }

    fn check(&self, context: &Context) -> Result<Vec<Remark>, Failure> {
        let solved = Solved::new(&self.puzzle.level, &self.layout, false, Effort::ANY, context);
        let text = match solved.is_unsolvable() {
            true => format!("This is a dead end: {DEAD_END}."),
            false => solved.found().map(|_| "The goal can still be reached.".to_string())?,
        };
        Ok(vec![Remark { text, cells: Vec::new() }])
    }

    fn hint(&mut self, context: &Context) -> Result<Hint, Failure> {
        if self.planned().is_none() {
            let solved =
                Solved::new(&self.puzzle.level, &self.layout, false, Effort::BRIEF, context);
            if solved.is_unsolvable() {
                let advice = if self.changes.is_empty() { "" } else { ", so undo some moves" };
                return Err(Failure::no(format!("{DEAD_END}{advice}")));
            }
            self.plan = Some((self.layout.clone(), solved.found()?));
        }
        let (turns, is_shortest) =
            self.planned().ok_or_else(|| Failure::no("the goal is reached"))?;
        let (next, left) = (&turns[0], counted(turns.len(), "move"));
        let which = if is_shortest { "The shortest solution" } else { "One solution" };
        let walking =
            if self.puzzle.level.rules.has_free_moves() { " besides walking" } else { "" };
        let reason = format!("{which} has {left}{walking}. First {}.", next.words);
        Ok(Hint { technique: None, look_at: next.cells.clone(), reason, moves: next.moves.clone() })
    }
}
