//! Builds conditions with their constant parts worked out, and puts a puzzle's clues into them.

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
        Self::joined(parts.into_iter(), false)
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(parts.into_iter(), true)
    }

    /// The `or` of the parts, or their `and`. It allocates only if two of them are open.
    #[inline]
    fn joined(mut parts: impl Iterator<Item = Self>, is_any: bool) -> Self {
        let (mut first, mut open) = (None, Vec::new());
        while let Some(part) = parts.next() {
            match part {
                Self::Const(truth) if truth == is_any => return part,
                Self::Const(_) => {}
                _ if first.is_none() && open.is_empty() => first = Some(part),
                _ => {
                    let room = parts.size_hint().0 + 2;
                    first.take().into_iter().for_each(|it| it.join(&mut open, is_any, room));
                    part.join(&mut open, is_any, 1);
                }
            }
        }
        first.unwrap_or_else(|| Self::of_parts(open, is_any))
    }

    /// Adds it to the parts of an `or` or an `and`, which it does not settle. `room` is for the parts to come.
    #[inline]
    fn join(self, parts: &mut Vec<Self>, is_any: bool, room: usize) {
        match (self, is_any) {
            (Self::Const(_), _) => {}
            (Self::Any(inner), true) | (Self::All(inner), false) if parts.is_empty() => {
                *parts = inner
            }
            (Self::Any(mut inner), true) | (Self::All(mut inner), false) => {
                parts.append(&mut inner)
            }
            (other, _) => {
                parts.reserve(room.min(8));
                parts.push(other);
            }
        }
    }

    #[inline]
    fn of_parts(mut parts: Vec<Self>, is_any: bool) -> Self {
        match (parts.len(), is_any) {
            (0, _) => Self::Const(!is_any),
            (1, _) => parts.swap_remove(0),
            (_, true) => Self::Any(parts),
            (_, false) => Self::All(parts),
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
            // By far the most common, and worth a short cut.
            &Self::Compare(Number::Var(var), relation, Number::Const(value)) => {
                match (known.is_open)(var) {
                    true => Some(Self::Compare(Number::Var(var), relation, Number::Const(value))),
                    false => known.values[var].map(|own| Self::Const(relation.holds(own, value))),
                }
            }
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
                let (is_any, mut is_whole) = (matches!(self, Self::Any(_)), true);
                let mut open = Vec::new();
                for (at, part) in parts.iter().enumerate() {
                    match part.substituted(known, hidden) {
                        None => is_whole = false,
                        Some(Self::Const(truth)) if truth == is_any => {
                            return Some(Self::Const(truth));
                        }
                        Some(part) => part.join(&mut open, is_any, parts.len() - at),
                    }
                }
                is_whole.then(|| Self::of_parts(open, is_any))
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
