//! Spots an `or` of equations that all have one variable on one side, as `x in list` gives.

use super::Compiler;
use crate::model::{Condition, Number, Relation, Var};
use crate::solver::propagators::Member;
use crate::solver::set::Set;
use crate::solver::store::Literal;

impl<const W: usize> Compiler<'_, W> {
    /// Requires one of the literals or one of the equations.
    pub(super) fn membership(
        &mut self,
        guard: Literal<W>,
        literals: &[Literal<W>],
        equations: &[&Condition],
    ) -> Option<()> {
        let pairs: Vec<_> = equations.iter().map(|it| sides(it)).collect::<Option<_>>()?;
        let is_in_all = |&var: &Var| pairs.iter().all(|pair| pair.iter().any(|it| it.0 == var));
        let subject = pairs.get(1)?.iter().map(|it| it.0).find(is_in_all)?;
        let other = |&[first, second]: &[(Var, i64); 2]| {
            let [own, other] = if first.0 == subject { [first, second] } else { [second, first] };
            let low = |(var, added): (Var, i64)| self.store().low(var).checked_add(added);
            Some((other.0, low(own)?.checked_sub(low(other)?)?))
        };
        let others: Vec<(Var, i64)> = pairs.iter().map(other).collect::<Option<_>>()?;
        let mut scope: Vec<Var> = others.iter().map(|it| it.0).chain([subject]).collect();
        scope.sort_unstable();
        if !scope.is_sorted_by(|a, b| a < b) {
            return None;
        }
        let (own, rest): (Vec<Literal<W>>, Vec<_>) =
            literals.iter().partition(|it| it.var == subject);
        let exempt = own.iter().fold(Set::EMPTY, |all, it| all | it.values);
        let guard = self.conjunction([guard].into_iter().chain(rest.into_iter().map(|it| !it)));
        self.post(guard, scope, Member { subject, exempt, others });
        Some(())
    }
}

/// Each side of an equation as a variable and what is added to it.
fn sides(condition: &Condition) -> Option<[(Var, i64); 2]> {
    let side = |number: &Number| match number {
        Number::Var(var) => Some((*var, 0)),
        Number::Sum(parts) => match parts[..] {
            [Number::Var(var), Number::Const(added)] | [Number::Const(added), Number::Var(var)] => {
                Some((var, added))
            }
            _ => None,
        },
        _ => None,
    };
    let Condition::Compare(left, Relation::Equal, right) = condition else { return None };
    Some([side(left)?, side(right)?])
}
