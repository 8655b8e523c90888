//! Copies from an earlier model what a change of regions leaves as it was. A generator expands the
//! rules thousands of times, with a region or two changed each time.

use super::Expander;
use super::value::Value;
use crate::format::Diagnostic;
use crate::grid::Cell;
use crate::model::{Constraint, Model, Passage, Site, Var};
use crate::rules::Layout;
use crate::rules::check::{Form, Term};
use crate::rules::syntax::Quantifier;

/// The same rules, expanded for other regions.
#[derive(Clone, Copy)]
pub struct Precedent<'a> {
    pub layout: &'a Layout,
    pub model: &'a Model,
}

/// What each variable of the precedent is called in the new model, if its site is still there.
pub struct Renaming<'a> {
    precedent: Precedent<'a>,
    names: Vec<Option<Var>>,
}

impl<'a> Renaming<'a> {
    /// None unless the two have one map of regions, the same squares, and the same ranges of values.
    pub fn new(precedent: Precedent<'a>, layout: &Layout, model: &Model) -> Option<Self> {
        if layout.regions.len() != 1 || layout.blocked != precedent.layout.blocked {
            return None;
        }
        // The variables of one site come in the same order in both.
        let by_site = |model: &Model| {
            let mut all: Vec<(Site, Var)> =
                model.variables().iter().map(|it| it.site).zip((0..).map(Var)).collect();
            all.sort_unstable();
            all
        };
        let (old, new) = (by_site(precedent.model), by_site(model));
        let (mut names, mut new) = (vec![None; old.len()], new.into_iter().peekable());
        for (site, var) in old {
            while new.next_if(|it| it.0 < site).is_some() {}
            if let Some((_, name)) = new.next_if(|it| it.0 == site) {
                let is_alike = precedent.model.variable(var).values == model.variable(name).values;
                names[var.index()] = Some(is_alike.then_some(name)?);
            }
        }
        Some(Self { precedent, names })
    }

    fn has_region(&self, cells: &[Cell]) -> bool {
        let regions = &self.precedent.layout.regions[0];
        regions.binary_search_by_key(&cells[0], |it| it[0]).is_ok_and(|at| regions[at] == cells)
    }
}

impl Expander<'_> {
    /// Requires the rule with this place among the rules.
    pub(super) fn require_rule(&mut self, rule: usize, term: &Term) -> Result<(), Diagnostic> {
        match &term.form {
            _ if !self.bindings.may_be_reused => self.require(term),
            _ if term.is_portable => self.passage(rule, None, term, |this| this.require(term)),
            Form::Loop(repeat)
                if repeat.quantifier == Quantifier::For
                    && !repeat.stops
                    && matches!(&repeat.sources[..], [it] if matches!(it.form, Form::Regions(0)))
                    && repeat.filter.iter().chain([&repeat.body]).all(|it| it.is_portable) =>
            {
                let (source, regions) = (&repeat.sources[0], self.value(&repeat.sources[0])?);
                regions.members().try_for_each(|region| {
                    let Value::Group(group) = region.clone() else { return Ok(()) };
                    self.passage(rule, Some(&group.cells), term, |this| {
                        this.subjects.clear();
                        this.bind(repeat, region, source)?;
                        let guard = this.filter(repeat)?;
                        this.require_if(guard, &repeat.body)
                    })
                })
            }
            _ => self.require(term),
        }
    }

    /// Copies a passage from the precedent, or else builds it.
    fn passage(
        &mut self,
        rule: usize,
        region: Option<&[Cell]>,
        term: &Term,
        build: impl FnOnce(&mut Self) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let (key, start, held) =
            ((rule, region.map(|it| it[0])), self.list_in_hand().len(), self.budget.held);
        match self.copy_of(key, region) {
            Some(copies) => {
                copies.iter().try_for_each(|_| self.budget.count_constraint(&term.place))?;
                self.list_in_hand().extend(copies);
            }
            None => build(self)?,
        }
        self.budget.held = held;
        let places = start..self.list_in_hand().len();
        self.model.passages.push(Passage { key, places });
        Ok(())
    }

    fn copy_of(
        &self,
        key: (usize, Option<Cell>),
        region: Option<&[Cell]>,
    ) -> Option<Vec<Constraint>> {
        let renaming =
            self.renaming.as_ref().filter(|it| region.is_none_or(|cells| it.has_region(cells)))?;
        let Model { passages, constraints, taste, .. } = renaming.precedent.model;
        let passage = &passages[passages.binary_search_by_key(&key, |it| it.key).ok()?];
        let copy = |it: &Constraint| {
            let mut is_whole = true;
            let condition = it.condition.renamed(|var| {
                is_whole &= renaming.names[var.index()].is_some();
                renaming.names[var.index()].unwrap_or(var)
            });
            is_whole.then(|| Constraint { rule: it.rule, subject: it.subject.clone(), condition })
        };
        let list = if self.is_taste { taste } else { constraints };
        list[passage.places.clone()].iter().map(copy).collect()
    }
}
