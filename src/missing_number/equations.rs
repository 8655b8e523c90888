//! The operators and results of a board: what they ask of the cells, and how they look.

use std::fmt::Write;

use super::Entries;
use super::settings::{Distinct, Settings, symbol};
use crate::engine::{Mark, Sign};
use crate::format::listed;
use crate::grid::{Cell, Direction, Size};
use crate::model::{Condition, Equation, Model, Subject, Var};
use crate::model::{Division, Operator, Order};

/// One row or column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// One between each two cells.
    pub operators: Vec<Operator>,
    pub result: Option<i128>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Equations {
    pub rows: Vec<Line>,
    pub columns: Vec<Line>,
}

/// The name and the cells of each row, then of each column.
pub fn lines(size: Size) -> impl Iterator<Item = (Subject, Vec<Cell>)> {
    let row = move |row| (0..size.columns).map(|column| Cell::new(row, column)).collect();
    let column = move |column| (0..size.rows).map(|row| Cell::new(row, column)).collect();
    let rows = (0..size.rows).map(move |index| (Subject::Row(index), row(index)));
    rows.chain((0..size.columns).map(move |index| (Subject::Column(index), column(index))))
}

/// No square is blocked, so each cell's variable is its place in reading order.
pub fn vars(size: Size, cells: &[Cell]) -> Vec<Var> {
    cells.iter().map(|&cell| Var(size.index(cell) as u32)).collect()
}

/// The rules that hold whatever the equations are.
pub fn bare_model(settings: &Settings, size: Size) -> Model {
    let mut model = Model::new(size, size.cells().collect()).with_values(settings.values(size));
    match settings.distinct(size) {
        Distinct::All => {
            let everywhere = (Subject::Board, Condition::Distinct(model.answer().collect()));
            model.add_rule("no number is used twice", [everywhere]);
        }
        Distinct::Lines => {
            let each =
                lines(size).map(|(line, cells)| (line, Condition::Distinct(vars(size, &cells))));
            model.add_rule("no number repeats in a row or column", each);
        }
        Distinct::None => {}
    }
    model
}

/// What all the equations ask, in words, with nothing about operators that do not come up.
pub fn general_rules(settings: &Settings, equations: Option<&Equations>) -> Vec<String> {
    let lines = equations.into_iter().flat_map(|it| it.rows.iter().chain(&it.columns));
    let mut operators = Vec::from_iter(lines.flat_map(|line| line.operators.iter().copied()));
    // Puzzles that were made with the same operators read alike, whichever of them each has.
    let is_sum = |it: &Operator| matches!(it, Operator::Add | Operator::Subtract);
    let is_mixed = operators.iter().any(is_sum) && !operators.iter().all(is_sum);
    if is_mixed || settings.operators.is_some() || equations.is_none() {
        operators.extend(settings.operators());
    }
    let verbs = |all: [(Operator, &'static str); 2]| {
        let used = all.into_iter().filter(|(operator, _)| operators.contains(operator));
        listed(used.map(|(_, verb)| verb), "and")
    };
    let first = verbs([(Operator::Multiply, "multiply"), (Operator::Divide, "divide")]);
    let last = verbs([(Operator::Add, "add"), (Operator::Subtract, "subtract")]);
    let order = match settings.order {
        _ if first.is_empty() || last.is_empty() => None,
        Order::Standard => Some(format!("{first} before you {last}")),
        Order::LeftToRight => Some("work one step at a time, from the left or from the top".into()),
    };
    let has_fractions =
        settings.division == Division::Rational && operators.contains(&Operator::Divide);
    let fractions = has_fractions.then(|| "fractions may come up on the way".into());
    ["each row and column comes to its result".into()]
        .into_iter()
        .chain(order)
        .chain(fractions)
        .collect()
}

/// `(A1 + A2) * A3 = 36`, with brackets where the order is not the standard one.
fn spelled(equation: &Equation, cells: &[Cell]) -> String {
    let mut text = String::with_capacity(64);
    let mut ends_in_sum = false;
    for (place, cell) in cells.iter().enumerate() {
        if let Some(&operator) = place.checked_sub(1).map(|before| &equation.operators[before]) {
            let is_sum = matches!(operator, Operator::Add | Operator::Subtract);
            if equation.order == Order::LeftToRight && ends_in_sum && !is_sum {
                text = format!("({text})");
            }
            ends_in_sum = is_sum;
            text.extend([" ", symbol(operator), " "]);
        }
        // Writing to a string cannot fail.
        let _ = write!(text, "{cell}");
    }
    let _ = write!(text, " = {}", equation.result);
    text
}

impl Equations {
    pub fn size(&self) -> Size {
        Size::new(self.rows.len(), self.columns.len())
    }

    /// Adds a rule for each line. One whose result is not given asks nothing.
    pub fn add_to(&self, model: &mut Model, settings: &Settings) {
        let Settings { order, division, .. } = *settings;
        for ((subject, cells), line) in
            lines(self.size()).zip(self.rows.iter().chain(&self.columns))
        {
            let Some(result) = line.result else { continue };
            let operators = line.operators.clone();
            let equation =
                Equation { vars: vars(model.size, &cells), operators, order, division, result };
            model.add_rule(
                spelled(&equation, &cells),
                [(subject, Condition::Equation(Box::new(equation)))],
            );
        }
    }

    pub fn rule_count(&self) -> usize {
        self.rows.iter().chain(&self.columns).filter(|line| line.result.is_some()).count()
    }

    pub fn marks(&self) -> Vec<Mark> {
        let mut marks = Vec::new();
        for ((_, cells), line) in lines(self.size()).zip(self.rows.iter().chain(&self.columns)) {
            marks.extend(cells.windows(2).zip(&line.operators).map(|(pair, &operator)| {
                Mark::Between { first: pair[0], second: pair[1], sign: sign(operator) }
            }));
        }
        for (side, lines) in [(Direction::Right, &self.rows), (Direction::Down, &self.columns)] {
            marks.extend(lines.iter().enumerate().map(|(line, Line { result, .. })| {
                Mark::Outside { side, line, clues: vec![shown(*result)] }
            }));
        }
        marks
    }

    /// The lines of a `board` block.
    pub fn text(&self, givens: &Entries) -> Vec<String> {
        let results: Vec<String> = self.columns.iter().map(|line| shown(line.result)).collect();
        let cells = givens.map(|&given| shown(given));
        let width = results.iter().chain(cells.values()).map(String::len).max().unwrap_or(1);
        let spaced = |words: Vec<&str>| {
            let aligned: Vec<String> = words.iter().map(|word| format!("{word:>width$}")).collect();
            aligned.join("   ")
        };
        let mut text = Vec::new();
        for (index, (row, cells)) in self.rows.iter().zip(cells.rows()).enumerate() {
            let signs = row.operators.iter().map(|&operator| symbol(operator)).chain(["="]);
            let parts =
                cells.iter().zip(signs).map(|(cell, sign)| format!("{cell:>width$} {sign} "));
            text.push(parts.chain([shown(row.result)]).collect());
            let below = |column: &Line| column.operators.get(index).map_or("=", |&it| symbol(it));
            text.push(spaced(self.columns.iter().map(below).collect()));
        }
        text.push(spaced(results.iter().map(String::as_str).collect()));
        text
    }
}

fn shown(number: Option<impl ToString>) -> String {
    number.map_or_else(|| "_".to_string(), |number| number.to_string())
}

fn sign(operator: Operator) -> Sign {
    match operator {
        Operator::Add => Sign::Plus,
        Operator::Subtract => Sign::Minus,
        Operator::Multiply => Sign::Times,
        Operator::Divide => Sign::Divide,
    }
}
