//! A puzzle's rules with every loop expanded: variables, and plain constraints on them.
//!
//! The rule language builds a [`Model`], the solver compiles it, and the plain evaluator in this
//! module says what it means.

mod clue;
mod equation;
mod evaluate;
mod expression;
mod graph;
mod rename;
mod simplify;
mod subject;
mod variable;

pub use clue::{Clue, ClueId, LARGEST_CLUE};
pub use equation::{Division, Equation, Operator, Order};
pub use evaluate::{ring_lengths, run_lengths};
pub use expression::{ANY_LENGTH, Condition, Lengths, Number, Relation};
pub use graph::{Census, Graph, GraphRule, Shared};
pub use simplify::Known;
pub use subject::Subject;
pub use variable::{Assignment, Layer, MAX_VALUES, Site, Var, Variable};

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use crate::engine::Move;
use crate::grid::{Cell, Grid, Size};

#[derive(Clone, Debug)]
pub struct Model {
    pub size: Size,
    /// What a cell may hold, if cells hold anything.
    pub values: RangeInclusive<i64>,
    /// How each value looks, from the lowest up, unless they are plain numbers.
    pub symbols: Arc<[String]>,
    /// The squares that are not blocked, in reading order.
    pub cells: Vec<Cell>,
    /// The answer's in order of their sites, then the auxiliary ones, then those of the clues.
    variables: Vec<Variable>,
    /// Every clue that a puzzle could show. [`ClueId`] indexes this.
    pub clues: Vec<Clue>,
    /// Each rule in words, or as it was written if it has no sentence.
    pub sentences: Vec<String>,
    pub constraints: Vec<Constraint>,
    /// What a generator asks of its puzzles besides. It never makes a puzzle wrong.
    pub taste: Vec<Constraint>,
    pub marks: Vec<Mark>,
    pub patterns: Option<PatternSource>,
    /// In order of their keys, if a generator may want to use them again.
    pub passages: Vec<Passage>,
}

/// The constraints that one loop of the rules gave for one region, or that a rule gave which reads
/// no regions. They are the same on any layout that has that region.
#[derive(Clone, Debug)]
pub struct Passage {
    /// The rule's place among the rules, and the region's first cell.
    pub key: (usize, Option<Cell>),
    /// Their places among the constraints, or the taste.
    pub places: Range<usize>,
}

/// Where the named patterns of a genre come from. They constrain nothing.
#[derive(Clone)]
pub struct PatternSource {
    /// Gives two models with the same variables, for any placing of the clues: the constraints of
    /// the first are the rules, and those of the second the patterns.
    pub expand: Arc<dyn Fn() -> Result<[Model; 2], String> + Send + Sync>,
    pub is_built_in: bool,
}

impl std::fmt::Debug for PatternSource {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PatternSource").finish_non_exhaustive()
    }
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
    /// A board with these open squares, and no variables or rules yet.
    pub fn new(size: Size, cells: Vec<Cell>) -> Self {
        Self {
            size,
            values: 0..=0,
            symbols: Arc::default(),
            cells,
            variables: Vec::new(),
            clues: Vec::new(),
            sentences: Vec::new(),
            constraints: Vec::new(),
            taste: Vec::new(),
            marks: Vec::new(),
            patterns: None,
            passages: Vec::new(),
        }
    }

    /// Gives each cell a variable, numbered as in [`Model::cells`]. They come before any other.
    pub fn with_values(mut self, values: RangeInclusive<i64>) -> Self {
        debug_assert!(self.variables.is_empty());
        let variable = |&cell| Variable {
            site: Site::Cell(cell),
            layer: Layer::Answer,
            values: values.clone(),
        };
        self.variables = self.cells.iter().map(variable).collect();
        Self { values, ..self }
    }

    /// Variables must be added layer by layer, and the answer's in order of their sites.
    pub fn add_variable(&mut self, site: Site, layer: Layer, values: RangeInclusive<i64>) -> Var {
        debug_assert!(self.variables.last().is_none_or(|last| match layer {
            Layer::Answer => last.layer == layer && last.site < site,
            _ => last.layer <= layer,
        }));
        self.variables.push(Variable { site, layer, values });
        Var(self.variables.len() as u32 - 1)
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

    pub fn variables(&self) -> &[Variable] {
        &self.variables
    }

    pub fn variable(&self, var: Var) -> &Variable {
        &self.variables[var.index()]
    }

    /// The variables that a player fills in. They are the first so many.
    pub fn answer(&self) -> impl ExactSizeIterator<Item = Var> + Clone + use<> {
        Var::first(self.variables.partition_point(|it| it.layer == Layer::Answer))
    }

    /// The variables that a solver fills in: the answer's, then the auxiliary ones.
    pub fn unknowns(&self) -> impl ExactSizeIterator<Item = Var> + Clone + use<> {
        Var::first(self.variables.partition_point(|it| it.layer <= Layer::Auxiliary))
    }

    /// The answer's variable at a cell or an edge, if there is one.
    pub fn answer_at(&self, site: Site) -> Option<Var> {
        let answer = &self.variables[..self.answer().len()];
        answer.binary_search_by_key(&site, |it| it.site).ok().map(|at| Var(at as u32))
    }

    /// No variable has a value: nothing is written, and every clue is hidden.
    pub fn blank(&self) -> Assignment {
        Assignment::new(self.variables.len())
    }

    /// The cells at or beside the sites of these variables, once each and in reading order.
    pub fn cells_of(&self, vars: impl IntoIterator<Item = Var>) -> Vec<Cell> {
        let sites = vars.into_iter().map(|var| self.variable(var).site);
        let mut cells: Vec<Cell> = sites.flat_map(|site| site.cells(self.size)).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// The variables of the answer that a condition reads, once each and in order.
    pub fn answer_in(&self, condition: &Condition) -> Vec<Var> {
        let mut vars = condition.vars();
        vars.retain(|&var| self.variable(var).layer == Layer::Answer);
        vars
    }

    /// The clues that a condition reads, once each and in order.
    pub fn clues_in(&self, condition: &Condition) -> Vec<ClueId> {
        let vars = condition.vars().into_iter();
        let mut clues: Vec<ClueId> = vars.filter_map(|var| self.variable(var).clue()).collect();
        clues.dedup();
        clues
    }

    /// The model in which taste counts as a rule.
    pub fn with_taste(&self) -> Self {
        let mut model = self.clone();
        model.constraints.append(&mut model.taste);
        model
    }

    /// What each square holds. A blocked one holds nothing.
    pub fn grid_of(&self, values: &Assignment) -> Grid<Option<i64>> {
        let mut grid = Grid::filled(self.size, None);
        self.cell_vars().for_each(|(cell, var)| grid[cell] = values[var]);
        grid
    }

    /// The values of a grid, with every other variable left open.
    pub fn assignment_of(&self, grid: &Grid<Option<i64>>) -> Assignment {
        let mut values = self.blank();
        self.cell_vars().for_each(|(cell, var)| values[var] = grid[cell]);
        values
    }

    /// Each cell with its variable. There are none if cells hold no values.
    pub fn cell_vars(&self) -> impl Iterator<Item = (Cell, Var)> {
        self.answer().map_while(|var| match self.variable(var).site {
            Site::Cell(cell) => Some((cell, var)),
            _ => None,
        })
    }

    pub fn sentence(&self, constraint: &Constraint) -> &str {
        &self.sentences[constraint.rule]
    }

    /// Where a constraint applies, in words: "row C", "the cage at B2", or "A1 and B3".
    pub fn place_of(&self, constraint: &Constraint) -> String {
        constraint.subject.name(&self.cells_of(self.answer_in(&constraint.condition)))
    }

    /// The move that gives a variable of the answer this value, or takes its value away.
    pub fn move_for(&self, var: Var, value: Option<i64>) -> Option<Move> {
        Some(match (self.variable(var).site, value) {
            (Site::Cell(cell), Some(value)) => Move::Write(cell, value as i32),
            (Site::Cell(cell), None) => Move::Erase(cell),
            (Site::Edge(edge), Some(lines)) => Move::Draw(edge, lines as u8),
            (Site::Edge(edge), None) => Move::Clear(edge),
            _ => return None,
        })
    }

    /// A cell's value as a player sees it.
    pub fn value_name(&self, value: i64) -> String {
        let place = usize::try_from(value - self.values.start()).ok();
        place.and_then(|at| self.symbols.get(at)).map_or_else(|| value.to_string(), String::clone)
    }

    /// The constraints that these values already break, whatever the other variables take.
    pub fn broken<'a>(&'a self, values: &'a Assignment) -> impl Iterator<Item = &'a Constraint> {
        self.constraints.iter().filter(|each| each.condition.truth(values) == Some(false))
    }

    /// Whether every unknown, auxiliary ones included, holds one of its values and no constraint
    /// is broken.
    pub fn is_solved_by(&self, values: &Assignment) -> bool {
        let filled = |var| values[var].is_some_and(|it| self.variable(var).values.contains(&it));
        self.unknowns().all(filled) && self.broken(values).next().is_none()
    }
}
