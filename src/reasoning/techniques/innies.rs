//! Innies and outies: houses that hold every value have a known total, so the cells in which they
//! differ from the cages that cover them have one too.

use super::catalogue::Technique;
use super::deduction::{Argument, Grounds, Values};
use super::houses::{Find, House, Houses};
use crate::model::{Condition, Number, Relation, Var};
use crate::solver::{ConstraintId, Solver};

/// A sum of more cells seldom comes down to two before the puzzle is done anyway.
const MAX_CELLS: usize = 5;

/// Cells with a known sum.
pub struct Cage {
    pub vars: Vec<Var>,
    pub total: i64,
}

impl Cage {
    pub fn of(condition: &Condition) -> Option<Self> {
        let (Condition::Compare(sum, Relation::Equal, Number::Const(total))
        | Condition::Compare(Number::Const(total), Relation::Equal, sum)) = condition
        else {
            return None;
        };
        let var = |part: &Number| if let Number::Var(var) = part { Some(*var) } else { None };
        let vars = match sum {
            Number::Sum(parts) => parts.iter().map(var).collect::<Option<_>>()?,
            only => vec![var(only)?],
        };
        Some(Self { vars, total: *total })
    }
}

/// The innies, less the outies, come to the houses' total less the cages'.
#[derive(Clone)]
pub struct Leftover {
    pub houses: Vec<ConstraintId>,
    pub innies: Vec<Var>,
    pub outies: Vec<Var>,
    pub house_total: i64,
    pub cage_total: i64,
}

/// The short leftovers of each run of whole houses that lie side by side, the simplest first.
pub fn leftovers(houses: &Houses, cages: &[Cage]) -> Vec<Leftover> {
    let whole: Vec<&House> =
        houses.all.iter().filter(|house| house.vars.len() == houses.value_count).collect();
    let Some(last) = whole.iter().flat_map(|house| &house.vars).max() else { return Vec::new() };
    // Of cages that overlap, the first is taken.
    let mut cage_of = vec![None; last.index() + 1];
    for (at, Cage { vars, total }) in cages.iter().enumerate() {
        let is_free = |(place, var): (usize, &Var)| {
            cage_of.get(var.index()) == Some(&None) && !vars[..place].contains(var)
        };
        if total.unsigned_abs() < 1 << 48 && vars.iter().enumerate().all(is_free) {
            vars.iter().for_each(|var| cage_of[var.index()] = Some(at));
        }
    }
    let each_total: i64 = (0..houses.value_count).map(|bit| houses.value(bit)).sum();
    let mut found = Vec::new();
    for first in (0..whole.len()).filter(|_| !cages.is_empty()) {
        let (mut is_inside, mut inside) = (vec![false; cage_of.len()], vec![0; cages.len()]);
        for (count, house) in (1..).zip(&whole[first..]) {
            if house.vars.iter().any(|var| std::mem::replace(&mut is_inside[var.index()], true)) {
                break;
            }
            house.vars.iter().filter_map(|var| cage_of[var.index()]).for_each(|at| inside[at] += 1);
            let run = &whole[first..][..count];
            // A cage counts if it lies wholly inside, or mostly, or at all.
            let tests: [fn(usize, usize) -> bool; 3] =
                [|part, all| part == all, |part, all| 2 * part > all, |part, _| part > 0];
            for counts in tests {
                let counts = |at: usize| inside[at] > 0 && counts(inside[at], cages[at].vars.len());
                let chosen = (0..cages.len()).filter(|&at| counts(at)).map(|at| &cages[at]);
                let innies = (run.iter().flat_map(|house| &house.vars))
                    .filter(|var| !cage_of[var.index()].is_some_and(counts));
                let outies =
                    chosen.clone().flat_map(|it| &it.vars).filter(|var| !is_inside[var.index()]);
                let length = innies.clone().chain(outies.clone()).take(MAX_CELLS + 1).count();
                if (1..=MAX_CELLS).contains(&length) && chosen.clone().next().is_some() {
                    found.push(Leftover {
                        houses: run.iter().map(|house| house.id).collect(),
                        innies: innies.copied().collect(),
                        outies: outies.copied().collect(),
                        house_total: each_total * count as i64,
                        cage_total: chosen.map(|cage| cage.total).sum(),
                    });
                }
            }
        }
    }
    found.sort_by_cached_key(|it| (it.innies.len() + it.outies.len(), it.houses.len()));
    found
}

impl Leftover {
    /// What the sum rules out, once it has at most two empty cells.
    pub fn find(&self, houses: &Houses, solver: &Solver) -> Option<Find> {
        let terms = (self.innies.iter().map(|&var| (var, 1)))
            .chain(self.outies.iter().map(|&var| (var, -1)));
        let mut open = terms.clone().filter(|&(var, _)| solver.value(var).is_none());
        let (first, second, None) = (open.next()?, open.next(), open.next()) else { return None };
        let known = terms.clone().filter_map(|(var, sign)| Some(sign * solver.value(var)?));
        let rest = self.house_total - self.cage_total - known.sum::<i64>();
        let losses = |(var, sign): (Var, i64), other: Option<(Var, i64)>| {
            let fits = |value: i64| match other {
                None => sign * value == rest,
                Some((other, its_sign)) => {
                    let partner = its_sign * (rest - sign * value);
                    solver.domain(other).contains(partner)
                        && (partner != value || !houses.see(var, other))
                }
            };
            let lost = solver.domain(var).values().filter(|&value| !fits(value));
            let lost = lost.fold(0, |lost: Values, value| lost | 1 << (value - houses.low));
            (lost != 0).then_some((var, lost))
        };
        let removals = [losses(first, second), second.and_then(|it| losses(it, Some(first)))];
        let removals: Vec<_> = removals.into_iter().flatten().collect();
        removals.first()?;
        let (grounds, premises) = (Grounds::Innies(self.clone()), terms.map(|it| it.0).collect());
        Some(Find { argument: Argument::new(Technique::Innies, grounds, premises), removals })
    }
}
