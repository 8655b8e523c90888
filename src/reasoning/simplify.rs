//! What is left of a constraint once the clues are in and the obvious is left out.

use std::cell::OnceCell;

use crate::csp::Relation;
use crate::model::{Assignment, Condition, Known, Model, Number, Var};

pub struct Simplifier<'a> {
    model: &'a Model,
    /// The groups that must be distinct whatever the clues say.
    groups: Vec<&'a [Var]>,
    /// For each cell, the places in `groups` of those that hold it.
    holders: OnceCell<Vec<Vec<usize>>>,
}

impl<'a> Simplifier<'a> {
    /// It relies on the model's constraints at these places.
    pub fn new(model: &'a Model, chosen: impl Iterator<Item = usize>) -> Self {
        let groups = chosen.filter_map(|place| match &model.constraints[place].condition {
            Condition::Distinct(cells) => Some(cells.as_slice()),
            _ => None,
        });
        Self { model, groups: groups.collect(), holders: OnceCell::new() }
    }

    /// Conditions that read no clue, and together say all that this one adds.
    pub fn parts(&self, condition: &Condition, clues: &Assignment) -> Vec<Condition> {
        let is_open = |var| self.model.variable(var).clue().is_none();
        let mut parts = match condition.simplified(Known { values: clues, is_open: &is_open }) {
            Condition::Const(true) => Vec::new(),
            Condition::All(parts) => parts,
            whole => vec![whole],
        };
        parts.retain_mut(|part| {
            let Some([a, b]) = unequal(part) else { return true };
            *part = Condition::Compare(Number::Var(a), Relation::NotEqual, Number::Var(b));
            !self.are_kept_apart([a, b])
        });
        parts
    }

    fn are_kept_apart(&self, [one, other]: [Var; 2]) -> bool {
        let holders = self.holders.get_or_init(|| {
            let mut holders = vec![Vec::new(); self.model.unknowns().len()];
            for (place, group) in self.groups.iter().enumerate() {
                group.iter().for_each(|&cell| holders[cell.index()].push(place));
            }
            holders
        });
        one != other
            && holders[one.index()]
                .iter()
                .any(|place| holders[other.index()].binary_search(place).is_ok())
    }
}

/// The two cells of a condition that only says that they differ. A hidden sign between two cells
/// comes to that, as `a < b or a > b`.
pub fn unequal(condition: &Condition) -> Option<[Var; 2]> {
    let compared = |condition: &Condition| match *condition {
        Condition::Compare(Number::Var(a), Relation::Greater, Number::Var(b)) => {
            Some((Relation::Less, [b, a]))
        }
        Condition::Compare(Number::Var(a), relation, Number::Var(b)) => Some((relation, [a, b])),
        _ => None,
    };
    match condition {
        Condition::Any(parts) if parts.len() == 2 => {
            let (relation, [a, b]) = compared(&parts[0])?;
            (relation == Relation::Less && compared(&parts[1])? == (relation, [b, a]))
                .then_some([a, b])
        }
        _ => compared(condition).filter(|it| it.0 == Relation::NotEqual).map(|(_, pair)| pair),
    }
}
