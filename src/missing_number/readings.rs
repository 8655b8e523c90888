//! The other ways to read the arithmetic of a puzzle that has no solution as it stands.

use std::sync::Arc;

use serde_json::json;

use super::board::Puzzle;
use super::settings::{DIVISIONS, ORDERS, word_for};
use crate::engine::{Board, Failure, Fields, Move, ReportBlock, SolveResult, Verdict, fields};
use crate::format::listed;
use crate::model::{Division, Order};
use crate::reasoning::Reasoner;
use crate::work::Context;

/// The settings to change, each as its name and its new value.
pub type Reading = Vec<(&'static str, &'static str)>;

/// The smallest changes of `order` and `division` that give the puzzle a solution. There are none
/// if it has one already.
pub fn solvable(puzzle: &Puzzle, context: &Context) -> Result<Vec<Reading>, Failure> {
    let Some(equations) = &puzzle.equations else { return Ok(Vec::new()) };
    let has_solution = |order: Order, division: Division| {
        let mut rules = puzzle.rules.clone();
        (rules.settings.order, rules.settings.division) = (order, division);
        let grid =
            Puzzle::new(rules, equations.clone(), &puzzle.grid.model.grid_of(&puzzle.grid.givens))?
                .grid;
        let count =
            Reasoner::new(grid.model, &grid.givens).count(&grid.givens, 0, &context.deadline)?;
        Ok::<_, Failure>(!count.complete)
    };
    let (order, division) = (puzzle.rules.settings.order, puzzle.rules.settings.division);
    if has_solution(order, division)? {
        return Ok(Vec::new());
    }
    let other_order = if order == Order::Standard { Order::LeftToRight } else { Order::Standard };
    let new_order = ("order", word_for(&ORDERS, other_order));
    let new_division = ("division", word_for(&DIVISIONS, Division::Rational));
    // Whatever holds with exact division also holds with fractions, so only one way can help.
    let may_loosen = division == Division::Exact;
    let mut readings = Vec::new();
    if has_solution(other_order, division)? {
        readings.push(vec![new_order]);
    }
    if may_loosen && has_solution(order, Division::Rational)? {
        readings.push(vec![new_division]);
    }
    if may_loosen && readings.is_empty() && has_solution(other_order, Division::Rational)? {
        readings.push(vec![new_order, new_division]);
    }
    Ok(readings)
}

/// What follows "it" in a sentence about these readings.
pub fn advice(readings: &[Reading]) -> Option<String> {
    let settings = |reading: &Reading| {
        listed(reading.iter().map(|(name, value)| format!("`{name} {value}`")), "and")
    };
    let choices = listed(readings.iter().map(settings), "or");
    (!readings.is_empty()).then(|| format!("would have a solution with {choices}"))
}

/// The findings for an unsolvable puzzle, and the readings under which it has a solution.
pub struct WithAdvice {
    pub result: Box<dyn SolveResult>,
    pub readings: Vec<Reading>,
}

impl SolveResult for WithAdvice {
    fn verdict(&self) -> Verdict {
        self.result.verdict()
    }

    fn fields(&self) -> Fields {
        let object = |reading: &Reading| -> Fields {
            reading.iter().map(|&(name, value)| (name.to_string(), json!(value))).collect()
        };
        let mut fields = self.result.fields();
        fields
            .extend(fields! { "solvable_with": Vec::from_iter(self.readings.iter().map(object)) });
        fields
    }

    fn report(&self) -> Vec<ReportBlock> {
        let mut report = self.result.report();
        report.extend(advice(&self.readings).map(|advice| format!("It {advice}.").into()));
        report
    }

    fn moves(&self) -> Box<dyn Iterator<Item = Move> + '_> {
        self.result.moves()
    }

    fn solved_board(&self) -> Option<Arc<dyn Board>> {
        None
    }
}
