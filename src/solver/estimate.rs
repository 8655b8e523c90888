//! What can be told about numbers and conditions from the bounds of their variables alone.

use super::interval::{Interval, Span};
use crate::model::{Condition, Number, Relation, Var};

/// A range that holds every value that the number can have, or none if it cannot have one.
pub fn range(number: &Number, bounds: &impl Fn(Var) -> Interval) -> Option<Interval> {
    let of = |number: &Number| range(number, bounds);
    let fold = |parts: &[Number], combine: fn(Interval, Interval) -> Interval| {
        let (first, rest) = parts.split_first()?;
        rest.iter().try_fold(of(first)?, |all, part| Some(combine(all, of(part)?)))
    };
    let up_to = |max: usize| Some(Interval { min: 0, max: max as i64 });
    match number {
        Number::Const(number) => Some(Interval::point(*number)),
        Number::Var(var) => Some(bounds(*var)),
        Number::Negate(inner) => of(inner).map(Span::negated),
        Number::Abs(inner) => of(inner).map(|range| Interval {
            min: range.min.max(range.max.saturating_neg()).max(0),
            max: range.magnitude(),
        }),
        Number::Sum(parts) if parts.is_empty() => Some(Interval::point(0)),
        Number::Product(parts) if parts.is_empty() => Some(Interval::point(1)),
        Number::Sum(parts) => fold(parts, Span::plus),
        Number::Product(parts) => fold(parts, Span::times),
        Number::Min(parts) => {
            fold(parts, |a, b| Interval { min: a.min.min(b.min), max: a.max.min(b.max) })
        }
        Number::Max(parts) => {
            fold(parts, |a, b| Interval { min: a.min.max(b.min), max: a.max.max(b.max) })
        }
        Number::Quotient(left, right) => of(left)?.divided(of(right)?),
        Number::Remainder(left, right) => {
            let (left, right) = (of(left)?, of(right)?);
            if left.min == left.max && right.min == right.max {
                return left.min.checked_rem_euclid(right.min).map(Interval::point);
            }
            Interval::ALL.meet(Interval { min: 0, max: right.magnitude() - 1 })
        }
        Number::Truth(_) => up_to(1),
        Number::InComponent(census, _) => up_to(census.counted.len()),
        Number::ComponentNumber(graph, _) => up_to(graph.nodes.len()),
        Number::Count(vars, wanted) => {
            let wanted = of(wanted)?;
            let sure =
                vars.iter().filter(|&&var| wanted.min == wanted.max && bounds(var) == wanted);
            let possible = vars.iter().filter(|&&var| bounds(var).meet(wanted).is_some());
            Some(Interval { min: sure.count() as i64, max: possible.count() as i64 })
        }
        Number::Visible(vars) => {
            let (mut seen, mut highest) = (Interval::point(0), Interval::point(i64::MIN));
            for range in vars.iter().map(|&var| bounds(var)) {
                seen.min += i64::from(range.min > highest.max);
                seen.max += i64::from(range.max > highest.min);
                highest.min = highest.min.max(range.min);
                highest.max = highest.max.max(range.max);
            }
            Some(seen)
        }
        Number::SumBetween(vars, ..) => {
            let in_or_out = vars.iter().map(|&var| bounds(var).hull(Interval::point(0)));
            Some(in_or_out.fold(Interval::point(0), Span::plus))
        }
    }
}

/// False only if no values within the bounds satisfy the condition.
pub fn may_hold(condition: &Condition, bounds: &impl Fn(Var) -> Interval) -> bool {
    let Condition::Compare(left, relation, right) = condition else { return true };
    range(left, bounds).zip(range(right, bounds)).is_some_and(|(left, right)| match relation {
        Relation::Equal => left.meet(right).is_some(),
        Relation::NotEqual => left != right || left.min != left.max,
        Relation::Less | Relation::AtMost => relation.holds(left.min, right.max),
        Relation::Greater | Relation::AtLeast => relation.holds(left.max, right.min),
    })
}

/// Whether the number is sure to have a value.
pub fn is_total(number: &Number) -> bool {
    match number {
        Number::Min(parts) | Number::Max(parts) if parts.is_empty() => false,
        Number::Remainder(left, right) => {
            is_total(left) && matches!(**right, Number::Const(divisor) if divisor != 0)
        }
        Number::Quotient(..) | Number::SumBetween(..) => false,
        _ => number.parts().1.all(is_total),
    }
}
