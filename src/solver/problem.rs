//! What a solver is built from: a model's variables, and conditions with the clues put in.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::compile::tree::conjuncts;
use crate::model::{Assignment, Condition, Constraint, Known, Model, Var};

pub struct Problem<'a> {
    pub(super) model: &'a Model,
    pub(super) clues: &'a Assignment,
    /// The variables of clues that the solver chooses too, in order.
    placements: &'a [Var],
    pub(super) switches: usize,
    pub(super) requirements: Vec<Requirement<'a>>,
    pub(super) derives: bool,
}

/// A condition that is no conjunction, and that reads no clue but within a graph.
pub(super) struct Requirement<'a> {
    pub source: u32,
    pub condition: Cow<'a, Condition>,
    /// It applies only while all these are on.
    pub switches: SmallVec<[u32; 2]>,
}

impl<'a> Problem<'a> {
    /// A problem on the model's unknowns, with no conditions yet.
    pub fn new(model: &'a Model, clues: &'a Assignment) -> Self {
        let requirements = Vec::with_capacity(model.constraints.len());
        Self { model, clues, placements: &[], switches: 0, requirements, derives: false }
    }

    /// The same with all the model's constraints, each under its own place as its source.
    pub fn of(model: &'a Model, clues: &'a Assignment) -> Self {
        Self::new(model, clues).with_rules()
    }

    /// The problem of a setter's first fill: the rules and the taste, with every clue hidden but
    /// for these placements. They are unknowns, and their values come with each solution.
    pub fn for_filling(model: &'a Model, blank: &'a Assignment, placements: &'a [Var]) -> Self {
        let mut problem = Self { placements, ..Self::new(model, blank) }.with_rules();
        for (source, taste) in (model.constraints.len()..).zip(&model.taste) {
            problem.require(source, &taste.condition, blank, &[]);
        }
        problem
    }

    /// Adds constraints that follow from the others. They cost time to find, shorten a hard
    /// search, and are beyond what a player would call one rule.
    pub fn with_implied(self) -> Self {
        Self { derives: true, ..self }
    }

    fn with_rules(mut self) -> Self {
        for (source, Constraint { condition, .. }) in (0..).zip(&self.model.constraints) {
            if self.model.clues.is_empty() {
                // With nothing to put in, the model's own conditions serve.
                self.requirements.extend(conjuncts(condition).iter().map(|part| Requirement {
                    source,
                    condition: Cow::Borrowed(part),
                    switches: SmallVec::new(),
                }));
            } else {
                self.require(source as usize, condition, self.clues, &[]);
            }
        }
        self
    }

    /// Makes room for a switch, and gives its number.
    pub fn add_switch(&mut self) -> u32 {
        self.switches += 1;
        self.switches as u32 - 1
    }

    /// Requires a condition, with these clues put in, while all the switches are on.
    pub fn require(
        &mut self,
        source: usize,
        condition: &Condition,
        clues: &Assignment,
        switches: &[u32],
    ) {
        let simplified = condition.simplified(Known { values: clues, is_open: &self.openness() });
        let requirement = |condition| Requirement {
            source: source as u32,
            condition: Cow::Owned(condition),
            switches: switches.into(),
        };
        match simplified {
            Condition::Const(true) => {}
            Condition::All(parts) => self.requirements.extend(parts.into_iter().map(requirement)),
            whole => self.requirements.push(requirement(whole)),
        }
    }

    /// The conditions that hold whatever the switches say.
    pub fn unconditional(&self) -> impl Iterator<Item = &Condition> {
        self.requirements.iter().filter(|it| it.switches.is_empty()).map(|it| &*it.condition)
    }

    /// Tells which of the model's variables the solver is to find.
    pub(super) fn openness(&self) -> impl Fn(Var) -> bool + use<'a> {
        let (unknowns, placements) = (self.model.unknowns().len(), self.placements);
        move |var| var.index() < unknowns || placements.binary_search(&var).is_ok()
    }

    /// How many of the model's variables, from the first, the solver has.
    pub(super) fn variable_count(&self) -> usize {
        self.placements.last().map_or(self.model.unknowns().len(), |last| last.index() + 1)
    }

    /// The lowest value and the number of values of each. One that is not open has only one.
    pub(super) fn ranges(&self) -> impl Iterator<Item = (i64, usize)> {
        let is_open = self.openness();
        Var::first(self.variable_count()).map(move |var| {
            let values = &self.model.variable(var).values;
            (*values.start(), if is_open(var) { values.clone().count() } else { 1 })
        })
    }

    pub(super) fn widest(&self) -> usize {
        self.ranges().map(|(_, width)| width).max().unwrap_or(0)
    }
}
