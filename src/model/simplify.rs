//! Builds conditions with their constant parts worked out, and puts a puzzle's clues into them.

use smallvec::SmallVec;

use super::{Assignment, Condition, Lengths, Number, Relation, Var};

/// What is known of the clues when rules are simplified.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub values: &'a Assignment,
    /// Whether a variable stays a variable. Any other is replaced by its value, or is hidden.
    pub is_open: &'a dyn Fn(Var) -> bool,
}

impl Condition {
    pub fn compare(left: Number, relation: Relation, right: Number) -> Self {
        match (&left, &right) {
            (Number::Const(left), Number::Const(right)) => {
                Self::Const(relation.holds(*left, *right))
            }
            _ => Self::Compare(left, relation, right),
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Const(truth) => Self::Const(!truth),
            Self::Not(inner) => *inner,
            other => Self::Not(Box::new(other)),
        }
    }

    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(parts, false, Self::All)
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(parts, true, Self::Any)
    }

    /// Joins parts of which one that is `decisive` settles the whole.
    fn joined(
        parts: impl IntoIterator<Item = Self>,
        decisive: bool,
        join: fn(Vec<Self>) -> Self,
    ) -> Self {
        let mut open = SmallVec::<[Self; 2]>::new();
        for part in parts {
            match part {
                Self::Const(truth) if truth == decisive => return part,
                Self::Const(_) => {}
                Self::Any(inner) if decisive => open.extend(inner),
                Self::All(inner) if !decisive => open.extend(inner),
                other => open.push(other),
            }
        }
        match open.len() {
            0 => Self::Const(!decisive),
            1 => open.swap_remove(0),
            _ => join(open.into_vec()),
        }
    }

    /// What is left to say about the open variables. A test of a hidden clue goes whichever way
    /// helps the condition to hold. Graphs are shared, so they are left as they are.
    pub fn simplified(&self, known: Known) -> Self {
        self.substituted(known, Some(true)).unwrap_or(Self::Const(true))
    }

    /// A test of a hidden clue becomes `hidden`; without that, the whole has no result.
    pub fn substituted(&self, known: Known, hidden: Option<bool>) -> Option<Self> {
        let list = |lengths: &Lengths| lengths.list(known.values).cloned().map(Lengths::Const);
        let settled = match self {
            Self::Compare(left, relation, right) => right
                .substituted(known)
                .and_then(|right| Some(Self::compare(left.substituted(known)?, *relation, right))),
            Self::Runs(vars, value, lengths) => {
                list(lengths).map(|lengths| Self::Runs(vars.clone(), *value, lengths))
            }
            Self::Ring(vars, value, lengths) => {
                list(lengths).map(|lengths| Self::Ring(vars.clone(), *value, lengths))
            }
            Self::Not(inner) => inner.substituted(known, hidden.map(|it| !it)).map(Self::negated),
            Self::All(parts) | Self::Any(parts) => {
                let mut is_whole = true;
                let within = parts.iter().filter_map(|part| {
                    let part = part.substituted(known, hidden);
                    is_whole &= part.is_some();
                    part
                });
                let is_all = matches!(self, Self::All(_));
                let joined = if is_all { Self::all(within) } else { Self::any(within) };
                (is_whole || joined == Self::Const(!is_all)).then_some(joined)
            }
            other => Some(other.clone()),
        };
        settled.or(hidden.map(Self::Const))
    }
}

impl Number {
    pub fn truth(condition: Condition) -> Self {
        match condition {
            Condition::Const(truth) => Self::Const(truth.into()),
            condition => Self::Truth(Box::new(condition)),
        }
    }

    /// A constant in place of an operation on constants, if that has a value.
    pub fn folded(self) -> Self {
        let (vars, mut numbers) = self.parts();
        let is_leaf =
            matches!(self, Self::Truth(_) | Self::InComponent(..) | Self::ComponentNumber(..));
        let is_constant =
            !is_leaf && vars.is_empty() && numbers.all(|part| matches!(part, Self::Const(_)));
        drop(numbers);
        if is_constant {
            self.value(&Assignment::default()).map_or(self, Self::Const)
        } else {
            self
        }
    }

    /// `None` if it reads a hidden clue.
    fn substituted(&self, known: Known) -> Option<Self> {
        let one = |part: &Self| part.substituted(known).map(Box::new);
        let all = |parts: &[Self]| -> Option<Vec<Self>> {
            parts.iter().map(|part| part.substituted(known)).collect()
        };
        let number = match self {
            Self::Var(var) if !(known.is_open)(*var) => return known.values[*var].map(Self::Const),
            Self::Const(_)
            | Self::Var(_)
            | Self::Visible(_)
            | Self::InComponent(..)
            | Self::ComponentNumber(..) => return Some(self.clone()),
            Self::Negate(inner) => Self::Negate(one(inner)?),
            Self::Abs(inner) => Self::Abs(one(inner)?),
            Self::Sum(parts) => Self::Sum(all(parts)?),
            Self::Product(parts) => Self::Product(all(parts)?),
            Self::Quotient(left, right) => Self::Quotient(one(left)?, one(right)?),
            Self::Remainder(left, right) => Self::Remainder(one(left)?, one(right)?),
            Self::Min(parts) => Self::Min(all(parts)?),
            Self::Max(parts) => Self::Max(all(parts)?),
            Self::Truth(condition) => Self::truth(condition.substituted(known, None)?),
            Self::Count(vars, value) => Self::Count(vars.clone(), one(value)?),
            Self::SumBetween(vars, first, second) => {
                Self::SumBetween(vars.clone(), one(first)?, one(second)?)
            }
        };
        Some(number.folded())
    }
}
