//! Why a step holds, in the terms that a player would use, but not yet in words.

use std::collections::BTreeSet;

use super::argument::{Inference, Narrowing};
use crate::engine::Difficulty;
use crate::model::Var;
use crate::reasoning::deducer::Deducer;
use crate::solver::{ConstraintId, Domain, Mark, Strength};
use crate::solver::{Fact, Reach};

pub struct Deduction {
    pub tier: Difficulty,
    pub grounds: Grounds,
    pub narrowings: Vec<Narrowing>,
}

#[derive(PartialEq)]
pub enum Grounds {
    /// All the other cells of a group of different values are written.
    LastCell(ConstraintId),
    /// These constraints have taken the cell's other values.
    OnlyValue(Vec<ConstraintId>),
    /// A value that the group needs fits nowhere else.
    OnlyPlace(ConstraintId),
    /// Some cells of a group have only as many values as they need.
    UsedUp(ConstraintId, Subset),
    /// Some values that a group needs fit in only as many cells.
    Confined(ConstraintId, Subset),
    Rule(ConstraintId),
    Refuted(Refutation),
    /// No other value leads to a solution.
    Search,
    /// Another value leads to a solution too.
    Choice,
}

#[derive(PartialEq)]
pub struct Subset {
    pub vars: Vec<Var>,
    pub values: BTreeSet<i64>,
}

#[derive(PartialEq)]
pub struct Refutation {
    pub fact: Fact,
    /// What follows from the claim, and by which constraint.
    pub links: Vec<(ConstraintId, Narrowing)>,
    /// The constraint that then fails, and how.
    pub end: Option<(ConstraintId, Breach)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Breach {
    Repeated(i64),
    NoValue(Var),
    NoPlace(i64),
    /// There is no way to give each cell a value of its own.
    Crowded,
    Other,
}

impl Deducer {
    /// The grounds on which one run of a constraint narrows `var`.
    pub fn rule_grounds(&mut self, id: ConstraintId, strength: Strength, var: Var) -> Grounds {
        match (self.solver.is_distinct(id), strength) {
            (false, _) => Grounds::Rule(id),
            (true, Strength::Weak) => Grounds::OnlyPlace(id),
            (true, _) => self.subset_grounds(id, var).unwrap_or(Grounds::Rule(id)),
        }
    }

    /// Finds the pair, triple or larger set behind what matching removed.
    fn subset_grounds(&mut self, id: ConstraintId, var: Var) -> Option<Grounds> {
        let mut group = self.preview(id, Strength::Full).ok()?;
        let own = *group.iter().find(|narrowing| narrowing.var == var)?;
        for &var in self.solver.scope(id) {
            let domain = self.solver.domain(var);
            if domain.len() > 1 && group.iter().all(|narrowing| narrowing.var != var) {
                group.push(Narrowing { var, before: domain, after: domain });
            }
        }
        group.sort_by_key(|narrowing| narrowing.var);
        let closure = |mut values: BTreeSet<i64>, holds: Side, brings: Side| loop {
            let known = values.len();
            let meets = |cell: &&Narrowing| holds(cell).values().any(|v| values.contains(&v));
            let cells: Vec<&Narrowing> = group.iter().filter(meets).collect();
            values.extend(cells.iter().flat_map(|cell| brings(cell).values()));
            if values.len() == known {
                let vars: Vec<Var> = cells.iter().map(|cell| cell.var).collect();
                return (vars.len() == known).then_some(Subset { vars, values });
            }
        };
        let (before, after): (Side, Side) = (|cell| cell.before, |cell| cell.after);
        let used_up = closure(own.removed().collect(), after, before)?;
        let all: BTreeSet<i64> = group.iter().flat_map(|cell| cell.before.values()).collect();
        let confined = closure(own.after.values().collect(), before, after).filter(|confined| {
            all.len() == group.len()
                && confined.vars.len() < used_up.vars.len()
                && own.removed().all(|value| !confined.values.contains(&value))
        });
        Some(confined.map_or(Grounds::UsedUp(id, used_up), |set| Grounds::Confined(id, set)))
    }

    /// The short way from a claim to its contradiction, if there is one within reach.
    pub fn refutation(&mut self, fact: Fact, reach: Reach) -> Option<Refutation> {
        if !self.solver.refutes(fact, reach) {
            return None;
        }
        let mut argument = Vec::new();
        for &id in &self.solver.probe_record().trace {
            let strength = self.solver.probing_strength(id);
            let about = |&var: &Var| Inference::Rule { id, strength, var };
            argument.extend(self.solver.scope(id).iter().map(about));
        }
        let mut refutation = Refutation { fact, links: Vec::new(), end: None };
        let start = self.solver.mark();
        self.solver.assign(fact).ok()?;
        for inference in self.essentials(&argument, None) {
            let Inference::Rule { id, var, .. } = inference else { continue };
            let before = self.solver.domain(var);
            if self.infer(inference).is_err() {
                refutation.end = Some((id, self.breach(id, start)));
                break;
            }
            let link = Narrowing { var, before, after: self.solver.domain(var) };
            refutation.links.extend(self.is_answer(var).then_some((id, link)));
        }
        self.solver.undo(start);
        Some(refutation)
    }

    /// How a constraint that has just failed does so, given all that changed since the mark.
    fn breach(&self, id: ConstraintId, since: Mark) -> Breach {
        if !self.solver.is_distinct(id) {
            return Breach::Other;
        }
        let scope = self.solver.scope(id);
        let mut taken = BTreeSet::new();
        let mut written = scope.iter().filter_map(|&var| self.solver.value(var));
        if let Some(value) = written.find(|&value| !taken.insert(value)) {
            return Breach::Repeated(value);
        }
        let values = |var: Var| self.solver.domain(var).values();
        let starved = |&&var: &&Var| {
            self.solver.value(var).is_none() && values(var).all(|value| taken.contains(&value))
        };
        if let Some(&var) = scope.iter().find(starved) {
            return Breach::NoValue(var);
        }
        let left: BTreeSet<i64> = scope.iter().flat_map(|&var| values(var)).collect();
        let changes = self.solver.changes(since).filter(|change| scope.contains(&change.var));
        let lost = changes.flat_map(|change| change.removed.values());
        let lost: BTreeSet<i64> = lost.filter(|value| !left.contains(value)).collect();
        match lost.first() {
            Some(&value) if left.len() + lost.len() == scope.len() => Breach::NoPlace(value),
            _ => Breach::Crowded,
        }
    }
}

/// A cell's values before a step, or after it.
type Side = fn(&Narrowing) -> Domain;

impl Deduction {
    /// Takes in a later deduction that has the same grounds.
    pub fn absorb(&mut self, later: Self) {
        self.tier = self.tier.max(later.tier);
        for narrowing in later.narrowings {
            match self.narrowings.iter_mut().find(|earlier| earlier.var == narrowing.var) {
                Some(earlier) => earlier.after = narrowing.after,
                None => self.narrowings.push(narrowing),
            }
        }
    }
}

impl Grounds {
    /// The constraints that it rests on; for a refutation, the one that fails.
    pub fn constraints(&self) -> Vec<ConstraintId> {
        match self {
            Self::LastCell(id)
            | Self::OnlyPlace(id)
            | Self::UsedUp(id, _)
            | Self::Confined(id, _)
            | Self::Rule(id) => vec![*id],
            Self::OnlyValue(ids) => ids.clone(),
            Self::Refuted(refutation) => refutation.end.iter().map(|&(id, _)| id).collect(),
            Self::Search | Self::Choice => Vec::new(),
        }
    }
}
