//! Spots the conditions that have propagators of their own.

use super::{Compiler, lines_up};
use crate::model::{
    Condition, Division, Equation, Lengths, Number, Operator, Order, Relation, Var,
};
use crate::solver::interval::{FloatInterval, Interval, Span};
use crate::solver::propagators::{
    Arithmetic, Differ, Distinct, Increasing, Memo, Product, Runs, Sandwich, Visible,
};
use crate::solver::store::Literal;

impl<const W: usize> Compiler<'_, W> {
    pub(super) fn special(
        &mut self,
        guard: Literal<W>,
        condition: &Condition,
        scope: &[Var],
    ) -> Option<()> {
        let all = scope.iter().copied();
        match condition {
            Condition::Compare(left, relation, right) => {
                return (self.linear(guard, condition))
                    .or_else(|| self.measure(guard, left, *relation, right, scope))
                    .or_else(|| self.measure(guard, right, *relation, left, scope));
            }
            Condition::Distinct(vars) if !self.has_room(vars, scope) => self.clause([!guard]),
            Condition::Distinct(vars) if lines_up(vars, self.store()) => {
                self.post(guard, all, Distinct::new(vars.clone()))
            }
            Condition::Increasing(vars) => self.post(guard, all, Increasing(vars.clone())),
            Condition::Differ(first, second) => self.post(guard, all, Differ::new(first, second)),
            Condition::Runs(vars, value, Lengths::Const(lengths)) => {
                match Runs::<1>::new(vars, *value, lengths, self.store()) {
                    Some(short) => self.post(guard, all, short),
                    None => {
                        self.post(guard, all, Runs::<4>::new(vars, *value, lengths, self.store())?)
                    }
                }
            }
            Condition::Equation(equation) => self.equation(guard, (**equation).clone())?,
            _ => return None,
        }
        Some(())
    }

    /// Whether no variable is listed twice, and there are values enough for all.
    fn has_room(&self, vars: &[Var], scope: &[Var]) -> bool {
        let values = vars.iter().map(|&var| self.store().bounds(var)).reduce(Interval::hull);
        values.is_none_or(|values| values.width() + 1.0 >= vars.len() as f64)
            && vars.len() == scope.len()
    }

    /// None unless its variables are few and small, and line up.
    pub(super) fn equation(&mut self, guard: Literal<W>, equation: Equation) -> Option<()> {
        let (vars, store) = (equation.vars.clone(), &mut self.engine.store);
        let magnitudes = vars.iter().map(|&var| store.bounds(var).magnitude());
        if vars.len() > Equation::LONGEST
            || magnitudes.clone().max()? > Equation::LARGEST_VALUE
            || !lines_up(&vars, store)
        {
            return None;
        }
        let has_fractions = equation.division == Division::Rational
            && equation.operators.contains(&Operator::Divide);
        if has_fractions || magnitudes.map(|it| it as f64 + 1.0).product::<f64>() > 1e18 {
            let propagator =
                Arithmetic::<W, FloatInterval>::new(equation, store, &self.engine.disequalities);
            self.post_opaque(guard, vars, propagator);
        } else {
            let propagator =
                Arithmetic::<W, Interval>::new(equation, store, &self.engine.disequalities);
            self.post_opaque(guard, vars, propagator);
        }
        Some(())
    }

    /// Something measured along a group, which must equal a constant or a variable.
    fn measure(
        &mut self,
        guard: Literal<W>,
        measure: &Number,
        relation: Relation,
        goal: &Number,
        scope: &[Var],
    ) -> Option<()> {
        if relation != Relation::Equal || !matches!(goal, Number::Const(_) | Number::Var(_)) {
            return None;
        }
        let (store, all) = (self.store(), scope.iter().copied());
        match (measure, goal) {
            (Number::Visible(vars), _) => {
                let visible = Visible::new(vars, goal, store, &self.engine.disequalities)?;
                let visible = Memo::new(visible, scope.to_vec(), store);
                self.post_opaque(guard, all, visible);
                Some(())
            }
            (Number::Product(_), _) => self.product(guard, factors(measure)?, goal),
            (Number::SumBetween(vars, first, second), &Number::Const(sum)) => {
                let (&Number::Const(first), &Number::Const(second)) = (&**first, &**second) else {
                    return None;
                };
                let has_each_value = vars.iter().all(|&var| self.width(var) == vars.len())
                    && self.engine.disequalities.is_clique(vars);
                let has_ends = first != second
                    && [first, second].iter().all(|&end| store.allows(vars[0], end));
                (has_each_value && has_ends && vars.len() <= Sandwich::<W>::LONGEST)
                    .then(|| {
                        Sandwich::new(
                            vars,
                            store.low(vars[0]),
                            [first, second].map(|end| store.bit(vars[0], end)),
                            sum,
                        )
                    })
                    .map(|sandwich| self.post_opaque(guard, all, sandwich))
            }
            _ => None,
        }
    }

    fn product(&mut self, guard: Literal<W>, vars: Vec<Var>, goal: &Number) -> Option<()> {
        let mut equation = Equation {
            operators: vec![Operator::Multiply; vars.len().checked_sub(1)?],
            vars: vars.clone(),
            order: Order::Standard,
            division: Division::Exact,
            result: 0,
        };
        if let Number::Var(var) = goal {
            equation.operators.push(Operator::Subtract);
            equation.vars.push(*var);
            return self.equation(guard, equation);
        }
        let &Number::Const(result) = goal else { return None };
        self.equation(guard, Equation { result: result.into(), ..equation }).or_else(|| {
            let are_positive = vars.iter().all(|&var| self.store().low(var) > 0);
            are_positive.then(|| self.post_opaque(guard, vars.clone(), Product { vars, result }))
        })
    }
}

/// The variables of a product that has nothing else in it.
fn factors(product: &Number) -> Option<Vec<Var>> {
    match product {
        Number::Var(var) => Some(vec![*var]),
        Number::Product(parts) => {
            Some(parts.iter().map(factors).collect::<Option<Vec<_>>>()?.concat())
        }
        _ => None,
    }
}
