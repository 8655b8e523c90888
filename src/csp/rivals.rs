//! Which variables may never be equal: every `Distinct` and every `a != b`, as one graph.
//!
//! The propagation loop walks it directly, and other propagators use it to rule out repeats.

use super::set::Set;
use super::store::{Conflict, Store};
use super::{Constraint, Expr, MAX_VALUES, Problem, Relation, Var};

/// Enough for a cell of a sudoku, so that most lists never grow.
const USUAL_RIVALS: usize = 24;

#[derive(Clone, Copy, Debug)]
pub struct Rival {
    pub var: Var,
    /// The first constraint that keeps the two apart.
    pub cause: u32,
}

#[derive(Debug)]
pub struct Rivals {
    lists: Vec<Vec<Rival>>,
    /// The same as a row of bits for each variable, each `stride` words long.
    matrix: Vec<u64>,
    stride: usize,
    lows: Vec<i64>,
}

impl Rivals {
    pub fn new(problem: &Problem) -> Self {
        let count = problem.variables.len();
        let stride = count.div_ceil(64);
        let mut rivals = Self {
            lists: (0..count).map(|_| Vec::with_capacity(count.min(USUAL_RIVALS))).collect(),
            matrix: vec![0; count * stride],
            stride,
            lows: problem.variables.iter().map(|variable| variable.low).collect(),
        };
        for (cause, constraint) in (0..).zip(&problem.constraints) {
            let group = rivals.group(constraint).unwrap_or_default();
            for &own in &group {
                rivals.lists[own.index()].reserve(group.len() - 1);
                for &var in &group {
                    if var != own && !rivals.are_apart(own, var) {
                        rivals.matrix[own.index() * stride + var.index() / 64] |= 1 << (var.0 % 64);
                        rivals.lists[own.index()].push(Rival { var, cause });
                    }
                }
            }
        }
        rivals
    }

    /// The variables that the constraint keeps apart, if that is all it does and their bits line up.
    pub fn group(&self, constraint: &Constraint) -> Option<Vec<Var>> {
        let group = match constraint {
            Constraint::Distinct(vars) if vars.len() <= MAX_VALUES => vars.clone(),
            Constraint::Compare(Expr::Var(a), Relation::NotEqual, Expr::Var(b)) => vec![*a, *b],
            _ => return None,
        };
        let low = |var: &Var| self.lows[var.index()];
        let lined_up = group.iter().all(|var| low(var) == low(&group[0]));
        let repeats = (1..group.len()).any(|place| group[..place].contains(&group[place]));
        (lined_up && !repeats).then_some(group)
    }

    /// Whether walking the graph does all that the constraint's own propagator could.
    pub fn cover(&self, constraint: &Constraint) -> bool {
        !matches!(constraint, Constraint::Distinct(vars) if vars.len() > 2)
            && self.group(constraint).is_some()
    }

    #[inline]
    pub fn of(&self, var: Var) -> &[Rival] {
        &self.lists[var.index()]
    }

    #[inline]
    pub fn are_apart(&self, a: Var, b: Var) -> bool {
        self.matrix[a.index() * self.stride + b.index() / 64] >> (b.0 % 64) & 1 == 1
    }

    /// Takes a settled variable's value from its rivals. If one has no other, tells the constraint
    /// that keeps the two apart.
    #[inline]
    pub fn deprive<const W: usize>(&self, var: Var, store: &mut Store<W>) -> Result<(), u32> {
        let value = store.set(var);
        for rivals in self.of(var).chunks(64) {
            // Finding them all first saves an unpredictable branch for each.
            let holders = rivals.iter().rev().fold(0, |holders, rival| {
                holders << 1 | u64::from(store.set(rival.var).meets(value))
            });
            for rival in Set::from_words([holders]).into_iter().map(|place| rivals[place]) {
                store.discard(rival.var, value).map_err(|Conflict| rival.cause)?;
            }
        }
        Ok(())
    }

    /// Takes each value that the group must hold somewhere from the variables that are rivals of
    /// every place where it can go. The bits of the group must line up.
    #[inline]
    pub fn exclude<const W: usize>(
        &self,
        needed: Set<W>,
        group: &[Var],
        store: &mut Store<W>,
    ) -> Result<(), Conflict> {
        for value in needed {
            for word in 0..self.stride {
                let places = group.iter().filter(|&&var| store.set(var).contains(value));
                let rows = places.map(|var| self.matrix[var.index() * self.stride + word]);
                let common = rows.reduce(|all, row| all & row).ok_or(Conflict)?;
                for bit in Set::from_words([common]) {
                    store.discard(Var((64 * word + bit) as u32), Set::single(value))?;
                }
            }
        }
        Ok(())
    }
}
