//! What can be asked of variables. The solver picks a propagator from a constraint's shape.

use super::{Equation, Relation, Var};

/// A number that depends on variables. No part of it may be able to leave the range of `i64`.
///
/// It can lack a value, as `1 / 0` does, and then any comparison with it is false.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expr {
    Const(i64),
    Var(Var),
    Negate(Box<Expr>),
    Abs(Box<Expr>),
    Sum(Vec<Expr>),
    Product(Vec<Expr>),
    /// Has no value unless the division is exact.
    Quotient(Box<Expr>, Box<Expr>),
    /// Never negative; has no value for a divisor of zero.
    Remainder(Box<Expr>, Box<Expr>),
    Min(Vec<Expr>),
    Max(Vec<Expr>),
    /// How many of the variables hold the value.
    Count(Vec<Var>, Box<Expr>),
    /// How many of the variables are higher than all before them.
    Visible(Vec<Var>),
    /// The sum strictly between the first holder of one value and the first holder of the other,
    /// in either order. Has no value if one of them is missing.
    SumBetween(Vec<Var>, Box<Expr>, Box<Expr>),
}

/// A condition on variables. Any list may name a variable more than once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constraint {
    Compare(Expr, Relation, Expr),
    Distinct(Vec<Var>),
    /// Each variable is strictly higher than the one before.
    Increasing(Vec<Var>),
    /// The two equally long lines differ in at least one place.
    Differ(Vec<Var>, Vec<Var>),
    /// The variables that hold `value` form one piece, or there are none. `neighbours[i]` lists
    /// the places in `vars` that touch place `i`.
    Connected {
        vars: Vec<Var>,
        neighbours: Vec<Vec<u32>>,
        value: i64,
    },
    /// The unbroken runs of `value` along the line have exactly these lengths, none of them 0.
    Runs {
        vars: Vec<Var>,
        value: i64,
        lengths: Vec<usize>,
    },
    Equation(Equation),
    Not(Box<Constraint>),
    All(Vec<Constraint>),
    Any(Vec<Constraint>),
}

impl Constraint {
    /// The variables that it reads, once each and in order of their numbers.
    pub fn scope(&self) -> Vec<Var> {
        let mut scope = match self {
            Self::Distinct(vars) | Self::Equation(Equation { vars, .. }) => vars.clone(),
            _ => {
                let mut listed = Vec::new();
                self.clone().visit(&mut |var| listed.push(*var));
                listed
            }
        };
        scope.sort_unstable();
        scope.dedup();
        scope
    }

    /// The same constraint with each variable numbered by its place in `scope`.
    pub(super) fn renumbered(&self, scope: &[Var]) -> Self {
        let mut copy = self.clone();
        copy.visit(&mut |var| *var = Var(scope.partition_point(|other| other < var) as u32));
        copy
    }

    pub(super) fn visit(&mut self, act: &mut dyn FnMut(&mut Var)) {
        match self {
            Self::Compare(left, _, right) => {
                left.visit(act);
                right.visit(act);
            }
            Self::Distinct(vars)
            | Self::Increasing(vars)
            | Self::Connected { vars, .. }
            | Self::Runs { vars, .. }
            | Self::Equation(Equation { vars, .. }) => vars.iter_mut().for_each(act),
            Self::Differ(first, second) => first.iter_mut().chain(second).for_each(act),
            Self::Not(inner) => inner.visit(act),
            Self::All(parts) | Self::Any(parts) => {
                parts.iter_mut().for_each(|part| part.visit(act))
            }
        }
    }
}

impl Expr {
    pub(super) fn visit(&mut self, act: &mut dyn FnMut(&mut Var)) {
        match self {
            Self::Const(_) => {}
            Self::Var(var) => act(var),
            Self::Negate(inner) | Self::Abs(inner) => inner.visit(act),
            Self::Sum(parts) | Self::Product(parts) | Self::Min(parts) | Self::Max(parts) => {
                parts.iter_mut().for_each(|part| part.visit(act));
            }
            Self::Quotient(left, right) | Self::Remainder(left, right) => {
                left.visit(act);
                right.visit(act);
            }
            Self::Count(vars, value) => {
                value.visit(act);
                vars.iter_mut().for_each(act);
            }
            Self::Visible(vars) => vars.iter_mut().for_each(act),
            Self::SumBetween(vars, first, second) => {
                first.visit(act);
                second.visit(act);
                vars.iter_mut().for_each(act);
            }
        }
    }
}
