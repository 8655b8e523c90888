//! Rules with every loop expanded: plain constraints on the cells and clues of one board.

mod clue;
mod condition;
mod evaluate;
mod fold;
mod read_off;
mod subject;

pub use clue::{Clue, ClueForm, ClueId, ClueValue, Clues, LARGEST_CLUE, Place};
pub use condition::{Condition, Equation, Lengths, Number};
pub use subject::Subject;

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::grid::{Cell, Grid, Size};

/// What is written in each square. Blocked squares hold `None`, as empty cells do.
pub type Entries = Grid<Option<i64>>;

#[derive(Clone, Debug)]
pub struct Model {
    pub size: Size,
    /// What a cell may hold.
    pub values: RangeInclusive<i64>,
    /// How each value looks, from the lowest up, unless they are plain numbers.
    pub symbols: Arc<[String]>,
    /// The squares that are not blocked, in reading order.
    pub cells: Vec<Cell>,
    /// Every clue that a puzzle could show. [`ClueId`] indexes this.
    pub clues: Vec<Clue>,
    /// Each rule in words, or as it was written if it has no sentence.
    pub sentences: Vec<String>,
    pub constraints: Vec<Constraint>,
    /// What a generator keeps to as well. It never makes a puzzle wrong.
    pub taste: Vec<Constraint>,
    pub marks: Vec<Mark>,
}

/// One rule, applied to one place.
#[derive(Clone, Debug)]
pub struct Constraint {
    /// Its place in [`Model::sentences`].
    pub rule: usize,
    pub subject: Subject,
    pub condition: Condition,
}

/// Something that the rules draw on the board. It constrains nothing by itself.
#[derive(Clone, Debug)]
pub struct Mark {
    pub shape: Shape,
    pub cells: Vec<Cell>,
    pub label: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Border,
    Cage,
    Shade,
    Circle,
    Line,
    Thermometer,
    Arrow,
    WhiteDot,
    BlackDot,
    /// A label outside the board, before the first cell of a line.
    Outside,
}

impl Model {
    /// A board with no blocked squares and no rules yet.
    pub fn new(size: Size, values: RangeInclusive<i64>) -> Self {
        Self {
            size,
            values,
            symbols: Arc::default(),
            cells: size.cells().collect(),
            clues: Vec::new(),
            sentences: Vec::new(),
            constraints: Vec::new(),
            taste: Vec::new(),
            marks: Vec::new(),
        }
    }

    /// Adds one rule, with a constraint for each place that it applies to.
    pub fn add_rule(
        &mut self,
        sentence: impl Into<String>,
        places: impl IntoIterator<Item = (Subject, Condition)>,
    ) {
        let rule = self.sentences.len();
        self.sentences.push(sentence.into());
        let constraint = |(subject, condition)| Constraint { rule, subject, condition };
        self.constraints.extend(places.into_iter().map(constraint));
    }

    /// The model in which taste counts as a rule.
    pub fn with_taste(&self) -> Self {
        let mut model = self.clone();
        model.constraints.append(&mut model.taste);
        model
    }

    pub fn sentence(&self, constraint: &Constraint) -> &str {
        &self.sentences[constraint.rule]
    }

    /// A value as a player sees it.
    pub fn value_name(&self, value: i64) -> String {
        let symbol =
            usize::try_from(value - self.values.start()).ok().and_then(|at| self.symbols.get(at));
        symbol.map_or_else(|| value.to_string(), String::clone)
    }

    /// A clue as a player sees it: `12+`, `3 1 2` or `<`.
    pub fn clue_text(&self, clue: ClueId, value: &ClueValue) -> String {
        value.spelled(|symbol| &self.clues[clue].form.symbols[symbol][0])
    }

    /// The constraints that these entries already break, whatever goes in the empty cells.
    pub fn broken<'a>(
        &'a self,
        entries: &'a Entries,
        clues: &'a Clues,
    ) -> impl Iterator<Item = &'a Constraint> {
        self.constraints.iter().filter(|each| each.condition.truth(entries, clues) == Some(false))
    }

    /// Whether every cell holds one of the values and every constraint is kept.
    pub fn is_solved_by(&self, entries: &Entries, clues: &Clues) -> bool {
        let filled = |&cell: &Cell| entries[cell].is_some_and(|value| self.values.contains(&value));
        self.cells.iter().all(filled) && self.broken(entries, clues).next().is_none()
    }
}

impl Constraint {
    /// Where it applies, in words: "row C", "the cage at B2", or "A1 and B3".
    pub fn name(&self) -> String {
        self.subject.name(&self.condition.cells())
    }
}
