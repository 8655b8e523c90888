//! Runs the loops of checked rules on one board, and leaves plain constraints in its [`Model`].

mod budget;
mod clues;
mod functions;
mod geometry;
mod graphs;
mod lines;
mod loops;
mod operators;
mod polyominoes;
mod reuse;
mod terms;
mod value;

pub use clues::Per;
pub use reuse::Precedent;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::block::Rule;
use super::check::{Form, Table, Term};
use super::genre::LineSet;
use super::layout::Layout;
use super::syntax::{Operator, Quantifier};
use crate::format::Diagnostic;
use crate::grid::{Edge, Grid};
use crate::model::{Assignment, Condition, Constraint, Model, Site, Subject, Var};
use budget::Budget;
use graphs::Graphs;
use loops::Turn;
use reuse::Renaming;
use value::Value;

/// What the names that a genre declares stand for on one board.
pub struct Bindings<'a> {
    pub layout: &'a Layout,
    /// The name and value of each setting.
    pub settings: &'a [(String, i64)],
    /// What one region of each map is called.
    pub region_nouns: Vec<Arc<str>>,
    /// How many cells the largest region has, or may have.
    pub largest_region: usize,
    /// The links that a wall inside a region cuts.
    pub walls: &'a [Edge],
    pub lines: &'a [LineSet],
    /// Where the clues of each declaration stand.
    pub clue_sets: Vec<Per>,
    pub hidden_sets: Vec<Per>,
    /// A puzzle's clues, if it is known which cells have one. Rules about the rest then fall away.
    pub placements: Option<&'a Assignment>,
    /// Whether the model may come to be a precedent.
    pub may_be_reused: bool,
    pub precedent: Option<Precedent<'a>>,
}

impl<'a> Bindings<'a> {
    /// For rules that have no regions or clues.
    pub fn plain(layout: &'a Layout, settings: &'a [(String, i64)]) -> Self {
        Self {
            layout,
            settings,
            region_nouns: Vec::new(),
            largest_region: layout.blocked.size().area(),
            walls: &[],
            lines: &[],
            clue_sets: Vec::new(),
            hidden_sets: Vec::new(),
            placements: None,
            may_be_reused: false,
            precedent: None,
        }
    }
}

/// A rule that cannot be expanded on this board.
pub struct ExpansionError {
    /// Its place among the rules.
    pub rule: usize,
    pub diagnostic: Diagnostic,
}

/// Adds the rules to a model that has its cells and clues.
pub fn expand(
    model: &mut Model,
    bindings: &Bindings,
    rules: &[&Rule],
) -> Result<(), ExpansionError> {
    let before = (model.constraints.len(), model.marks.len(), model.taste.len());
    let mut trial = Expander::new(model, bindings);
    trial.add(rules)?;
    if !trial.budget.is_small() {
        let count = trial.budget.constraints;
        model.constraints.truncate(before.0);
        model.constraints.reserve_exact(count);
        model.marks.truncate(before.1);
        model.taste.truncate(before.2);
        model.passages.clear();
        Expander { known_to_fit: true, ..Expander::new(model, bindings) }.add(rules)?;
    }
    Ok(())
}

pub struct Expander<'a> {
    model: &'a mut Model,
    bindings: &'a Bindings<'a>,
    /// The clue or the hidden value at each site.
    tables: FxHashMap<(Table, Site), Value>,
    /// For each cell, its place among the regions of the first map.
    region_at: Grid<Option<usize>>,
    graphs: Graphs,
    renaming: Option<Renaming<'a>>,
    /// The lists that no loop variable bears on, by the address of their terms.
    lists: FxHashMap<usize, Value>,
    cell_vars: Grid<Option<Var>>,
    variables: Vec<Value>,
    /// The sentence of the rule being expanded.
    sentence: usize,
    is_taste: bool,
    /// The groups that the constraint being built has read. They give it its name.
    subjects: Vec<Subject>,
    budget: Budget,
    known_to_fit: bool,
}

impl<'a> Expander<'a> {
    pub fn new(model: &'a mut Model, bindings: &'a Bindings<'a>) -> Self {
        let mut region_at = Grid::filled(model.size, None);
        for (at, region) in bindings.layout.regions.first().into_iter().flatten().enumerate() {
            region.iter().for_each(|&cell| region_at[cell] = Some(at));
        }
        let mut cell_vars = Grid::filled(model.size, None);
        model.cell_vars().for_each(|(cell, var)| cell_vars[cell] = Some(var));
        Self {
            tables: clues::tables(model, bindings),
            region_at,
            graphs: Graphs::default(),
            renaming: bindings.precedent.and_then(|it| Renaming::new(it, bindings.layout, model)),
            lists: FxHashMap::default(),
            cell_vars,
            model,
            bindings,
            variables: Vec::new(),
            sentence: 0,
            is_taste: false,
            subjects: Vec::new(),
            budget: Budget::default(),
            known_to_fit: false,
        }
    }

    fn add(&mut self, rules: &[&Rule]) -> Result<(), ExpansionError> {
        let mut known: FxHashMap<String, usize> =
            self.model.sentences.iter().cloned().zip(0..).collect();
        for (at, rule) in rules.iter().enumerate() {
            let sentence = with_settings(&rule.sentence, self.bindings.settings);
            self.sentence = *known.entry(sentence).or_insert_with_key(|sentence| {
                self.model.sentences.push(sentence.clone());
                self.model.sentences.len() - 1
            });
            self.is_taste = rule.is_taste;
            self.require_rule(at, &rule.term)
                .map_err(|diagnostic| ExpansionError { rule: at, diagnostic })?;
        }
        Ok(())
    }

    /// Whether constraints are stored, or only counted.
    fn keeps(&self) -> bool {
        self.known_to_fit || self.budget.is_small()
    }

    /// Makes a constraint of each turn of a loop and each side of an `and`.
    fn require(&mut self, term: &Term) -> Result<(), Diagnostic> {
        let held = self.budget.held;
        self.budget.spend(1, &term.place)?;
        self.subjects.clear();
        match &term.form {
            Form::Operation(Operator::And, parts) => {
                parts.iter().try_for_each(|it| self.require(it))?
            }
            Form::Operation(Operator::Implies, parts) => {
                let premise = self.condition(&parts[0])?;
                self.require_if(premise, &parts[1])?;
            }
            Form::Loop(repeat) if repeat.quantifier == Quantifier::For => {
                let mut held = None;
                self.each_turn(repeat, true, |this, turn| {
                    let held = *held.get_or_insert(this.budget.held);
                    match turn {
                        Turn::Member(guard) => this.require_if(guard, &repeat.body)?,
                        area => {
                            let failures = this.tally(repeat, area, false)?;
                            this.post(failures.none_pass(), term)?;
                        }
                    }
                    this.budget.held = held;
                    this.subjects.clear();
                    Ok(())
                })?;
            }
            _ => {
                let condition = self.condition(term)?;
                self.post(condition, term)?;
            }
        }
        self.budget.held = held;
        Ok(())
    }

    /// A premise that is known to hold leaves the conclusion to be split into constraints.
    fn require_if(&mut self, premise: Condition, conclusion: &Term) -> Result<(), Diagnostic> {
        if premise == Condition::Const(true) {
            return self.require(conclusion);
        }
        let condition = self.implication(premise, conclusion)?;
        self.post(condition, conclusion)
    }

    fn post(&mut self, condition: Condition, term: &Term) -> Result<(), Diagnostic> {
        match condition {
            Condition::Const(true) => Ok(()),
            Condition::All(parts) => parts.into_iter().try_for_each(|part| self.post(part, term)),
            condition => {
                if self.keeps() {
                    let (rule, subject) = (self.sentence, self.subject());
                    self.list_in_hand().push(Constraint { rule, subject, condition });
                }
                self.budget.count_constraint(&term.place)
            }
        }
    }

    fn list_in_hand(&mut self) -> &mut Vec<Constraint> {
        if self.is_taste { &mut self.model.taste } else { &mut self.model.constraints }
    }

    fn subject(&self) -> Subject {
        match &self.subjects[..] {
            [only] => only.clone(),
            [first, second] if !self.subjects.contains(&Subject::Cells) => {
                Subject::Both(Arc::new([first.clone(), second.clone()]))
            }
            _ => Subject::Cells,
        }
    }

    /// Records a group that the constraint being built reads, to name the constraint after it.
    fn note(&mut self, subject: &Subject) {
        if self.subjects.len() <= 2 && !self.subjects.contains(subject) {
            self.subjects.push(subject.clone());
        }
    }
}

/// A sentence with each `{name}` of a setting replaced by its value.
pub fn with_settings(sentence: &str, settings: &[(String, i64)]) -> String {
    settings.iter().fold(sentence.to_string(), |sentence, (name, value)| {
        sentence.replace(&format!("{{{name}}}"), &value.to_string())
    })
}
