//! All that a setter could take out of a puzzle, one piece at a time.

use super::Draft;
use crate::grid::Cell;
use crate::model::{Assignment, ClueId, Condition, Model, Number, Var};

/// A rule that a puzzle adds to those of its kind, such as one thermometer or one equation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnRule {
    /// `the thermometer from A1 to A4`
    pub name: String,
    pub cells: Vec<Cell>,
    /// Places in the model's constraints.
    pub constraints: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clue {
    Given(Var),
    /// A clue that is taken away by hiding it, or its number. That only loosens the puzzle.
    Shown(ClueId),
    /// A bare symbol whose absence says something too, such as a pearl or a tree. Without it the
    /// puzzle may lose solutions as well as gain them.
    Placed(ClueId),
    Rule(OwnRule),
}

impl Clue {
    pub(super) fn all_of(draft: &Draft) -> Vec<Self> {
        let Draft { model, givens, own_rules, .. } = draft;
        let values = model.answer().filter(|&var| givens[var].is_some()).map(Self::Given);
        let shown = model.clues.iter().enumerate().filter_map(|(id, clue)| {
            let is_shown = |var: Var| givens[var].is_some();
            match (clue.nothing, clue.number.or(clue.list)) {
                (None, _) => clue.vars().any(is_shown).then_some(Self::Shown(id)),
                (Some(_), Some(figures)) => is_shown(figures).then_some(Self::Shown(id)),
                (Some(_), None) => (!clue.is_absent(givens)).then_some(Self::Placed(id)),
            }
        });
        values.chain(shown).chain(own_rules.iter().cloned().map(Self::Rule)).collect()
    }

    /// Takes it out of the givens. A rule is not among them.
    pub fn erase(&self, model: &Model, givens: &mut Assignment) {
        match *self {
            Self::Given(var) => givens[var] = None,
            Self::Shown(id) | Self::Placed(id) => {
                let (clue, blank) = (&model.clues[id], Assignment::new(1));
                for var in clue.vars() {
                    match (clue.symbol == Some(var), clue.nothing, self) {
                        (true, Some(_), Self::Placed(_)) => givens[var] = clue.nothing,
                        (true, Some(_), _) => {}
                        _ => givens.copy(var, &blank, Var(0)),
                    }
                }
            }
            Self::Rule(_) => {}
        }
    }
}

/// Whether it asks about an area. Any clue may then bear on it, besides those that it names.
pub(super) fn reads_areas(condition: &Condition) -> bool {
    fn in_number(number: &Number) -> bool {
        use Number::*;
        match number {
            InComponent(..) | ComponentNumber(..) => true,
            Const(_) | Var(_) | Visible(_) => false,
            Negate(inner) | Abs(inner) | Count(_, inner) => in_number(inner),
            Sum(parts) | Product(parts) | Min(parts) | Max(parts) => parts.iter().any(in_number),
            Quotient(a, b) | Remainder(a, b) | SumBetween(_, a, b) => in_number(a) || in_number(b),
            Truth(inner) => reads_areas(inner),
        }
    }
    match condition {
        Condition::Compare(left, _, right) => in_number(left) || in_number(right),
        Condition::Not(inner) => reads_areas(inner),
        Condition::All(parts) | Condition::Any(parts) => parts.iter().any(reads_areas),
        Condition::Graph(_, graph) => graph.conditions().any(reads_areas),
        _ => false,
    }
}
