//! The same condition on other variables.

use super::{Condition, Lengths, Number, Var};

impl Condition {
    /// Graphs are shared, so they keep their variables.
    pub fn renamed(&self, mut name: impl FnMut(Var) -> Var) -> Self {
        let mut copy = self.clone();
        each_var(&mut copy, &mut |var| *var = name(*var));
        copy
    }
}

fn var_of(lengths: &mut Lengths) -> Option<&mut Var> {
    if let Lengths::Var(var) = lengths { Some(var) } else { None }
}

fn each_var(condition: &mut Condition, act: &mut dyn FnMut(&mut Var)) {
    match condition {
        Condition::Const(_) | Condition::Graph(..) => {}
        Condition::Compare(left, _, right) => {
            [left, right].into_iter().for_each(|it| each_var_of(it, act))
        }
        Condition::Distinct(vars) | Condition::Increasing(vars) => vars.iter_mut().for_each(act),
        Condition::Runs(vars, _, lengths) => vars.iter_mut().chain(var_of(lengths)).for_each(act),
        Condition::Differ(first, second) => first.iter_mut().chain(second).for_each(act),
        Condition::Ring(vars, _, lengths) => {
            vars.iter_mut().flatten().chain(var_of(lengths)).for_each(act)
        }
        Condition::Equation(equation) => equation.vars.iter_mut().for_each(act),
        Condition::Not(inner) => each_var(inner, act),
        Condition::All(parts) | Condition::Any(parts) => {
            parts.iter_mut().for_each(|it| each_var(it, act))
        }
    }
}

fn each_var_of(number: &mut Number, act: &mut dyn FnMut(&mut Var)) {
    match number {
        Number::Const(_) | Number::InComponent(..) | Number::ComponentNumber(..) => {}
        Number::Var(var) => act(var),
        Number::Truth(condition) => each_var(condition, act),
        Number::Negate(inner) | Number::Abs(inner) => each_var_of(inner, act),
        Number::Sum(parts) | Number::Product(parts) | Number::Min(parts) | Number::Max(parts) => {
            parts.iter_mut().for_each(|part| each_var_of(part, act));
        }
        Number::Quotient(left, right) | Number::Remainder(left, right) => {
            [left, right].into_iter().for_each(|part| each_var_of(part, act));
        }
        Number::Visible(vars) => vars.iter_mut().for_each(act),
        Number::Count(vars, value) => {
            each_var_of(value, act);
            vars.iter_mut().for_each(act);
        }
        Number::SumBetween(vars, first, second) => {
            [first, second].into_iter().for_each(|part| each_var_of(part, act));
            vars.iter_mut().for_each(act);
        }
    }
}
