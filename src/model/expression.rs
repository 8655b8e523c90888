//! The one expression tree: what a constraint says about its variables.

use std::slice::from_ref;
use std::sync::Arc;

use super::{Census, Equation, Graph, GraphRule, Shared, Var};

/// In the lengths of a [`Condition::Ring`], a run that may have any length.
pub const ANY_LENGTH: usize = 0;

/// No part of one can leave the range of `i64`. It can lack a value, as `1 / 0` does, and then
/// any comparison with it is false.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[expect(clippy::enum_variant_names, reason = "components are numbered")]
pub enum Number {
    Const(i64),
    Var(Var),
    Negate(Box<Number>),
    Abs(Box<Number>),
    Sum(Vec<Number>),
    Product(Vec<Number>),
    /// Has no value unless the division is exact.
    Quotient(Box<Number>, Box<Number>),
    /// Never negative; has no value for a divisor of zero.
    Remainder(Box<Number>, Box<Number>),
    /// Has no value for an empty list, and nor has `Max`.
    Min(Vec<Number>),
    Max(Vec<Number>),
    /// 1 if the condition holds and 0 if not, so that a sum of these counts conditions.
    Truth(Box<Condition>),
    /// How many of the variables hold the value.
    Count(Vec<Var>, Box<Number>),
    /// How many of the variables are higher than all before them.
    Visible(Vec<Var>),
    /// The sum strictly between the first holder of one value and the first holder of the other,
    /// in either order. Has no value if one of them is missing.
    SumBetween(Vec<Var>, Box<Number>, Box<Number>),
    /// How many nodes the census counts in the component of this node; 0 if the node is absent.
    InComponent(Shared<Census>, u32),
    /// The number of this node's component, from 1 in order of their first nodes; 0 if absent.
    ComponentNumber(Shared<Graph>, u32),
}

/// Any list may name a variable more than once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    Const(bool),
    Compare(Number, Relation, Number),
    Distinct(Vec<Var>),
    /// Each variable is strictly higher than the one before.
    Increasing(Vec<Var>),
    /// The two equally long lines differ in at least one place.
    Differ(Vec<Var>, Vec<Var>),
    /// The unbroken runs of the value along the line have exactly these lengths, none of them 0.
    Runs(Vec<Var>, i64, Lengths),
    /// The same round a ring, where the runs may come in any order. `None` is a gap in the ring.
    Ring(Vec<Option<Var>>, i64, Lengths),
    Graph(GraphRule, Shared<Graph>),
    Equation(Box<Equation>),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Lengths {
    Const(Arc<[usize]>),
    /// The list of a clue.
    Var(Var),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Relation {
    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Greater => left > right,
            Self::AtLeast => left >= right,
        }
    }

    /// The relation that holds exactly when this one does not.
    pub fn negated(self) -> Self {
        match self {
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Greater => Self::AtMost,
            Self::AtLeast => Self::Less,
        }
    }

    /// The same relation, read from right to left.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Equal | Self::NotEqual => self,
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
        }
    }
}

impl Condition {
    /// That the variable has the value.
    pub fn is(var: Var, value: i64) -> Self {
        Self::Compare(Number::Var(var), Relation::Equal, Number::Const(value))
    }

    /// The variables that it reads, once each and in order.
    pub fn vars(&self) -> Vec<Var> {
        let mut vars = Vec::with_capacity(16);
        self.visit(&mut |var| vars.push(var));
        vars.sort_unstable();
        vars.dedup();
        vars
    }

    /// Sees each variable that it reads, as often as it is named. A number of one component
    /// reads only that component's node, though the whole graph can bear on it.
    pub fn visit(&self, see: &mut dyn FnMut(Var)) {
        match self {
            Self::Const(_) => {}
            Self::Compare(Number::Var(var), _, Number::Const(_)) => see(*var),
            Self::Compare(left, _, right) => {
                left.visit(see);
                right.visit(see);
            }
            Self::Distinct(vars) | Self::Increasing(vars) => vars.iter().copied().for_each(see),
            Self::Differ(first, second) => first.iter().chain(second).copied().for_each(see),
            Self::Runs(vars, _, lengths) => vars.iter().copied().chain(lengths.var()).for_each(see),
            Self::Ring(vars, _, lengths) => {
                vars.iter().flatten().copied().chain(lengths.var()).for_each(see);
            }
            Self::Graph(_, graph) => graph.conditions().for_each(|part| part.visit(see)),
            Self::Equation(equation) => equation.vars.iter().copied().for_each(see),
            Self::Not(inner) => inner.visit(see),
            Self::All(parts) | Self::Any(parts) => parts.iter().for_each(|part| part.visit(see)),
        }
    }

    /// How many parts it has, all told. A graph is shared, so it counts as one.
    pub fn weight(&self) -> usize {
        match self {
            Self::Compare(Number::Var(_), _, Number::Const(_)) => 3,
            Self::Compare(left, _, right) => 1 + left.weight() + right.weight(),
            Self::Not(inner) => 1 + inner.weight(),
            Self::All(parts) | Self::Any(parts) => {
                1 + parts.iter().map(Self::weight).sum::<usize>()
            }
            Self::Const(_) | Self::Graph(..) => 1,
            _ => self.vars().len(),
        }
    }

    pub fn depth(&self) -> usize {
        1 + match self {
            Self::Compare(left, _, right) => left.depth().max(right.depth()),
            Self::Not(inner) => inner.depth(),
            Self::All(parts) | Self::Any(parts) => parts.iter().map(Self::depth).max().unwrap_or(0),
            _ => 0,
        }
    }
}

impl Lengths {
    fn var(&self) -> Option<Var> {
        if let Self::Var(var) = self { Some(*var) } else { None }
    }
}

impl Number {
    /// The variables that it names itself, and the numbers that it is made of.
    pub fn parts(&self) -> (&[Var], impl Iterator<Item = &Self>) {
        let (vars, first, second): (&[Var], &[Self], &[Self]) = match self {
            Self::Const(_) | Self::Truth(_) | Self::InComponent(..) | Self::ComponentNumber(..) => {
                (&[], &[], &[])
            }
            Self::Var(var) => (from_ref(var), &[], &[]),
            Self::Negate(inner) | Self::Abs(inner) => (&[], from_ref(inner), &[]),
            Self::Sum(parts) | Self::Product(parts) | Self::Min(parts) | Self::Max(parts) => {
                (&[], parts, &[])
            }
            Self::Quotient(left, right) | Self::Remainder(left, right) => {
                (&[], from_ref(left), from_ref(right))
            }
            Self::Count(vars, value) => (vars, from_ref(value), &[]),
            Self::Visible(vars) => (vars, &[], &[]),
            Self::SumBetween(vars, first, second) => (vars, from_ref(first), from_ref(second)),
        };
        (vars, first.iter().chain(second))
    }

    /// How many parts it has, all told.
    pub fn weight(&self) -> usize {
        let (vars, numbers) = self.parts();
        let inner = if let Self::Truth(condition) = self { condition.weight() } else { 0 };
        vars.len().max(1) + inner + numbers.map(Self::weight).sum::<usize>()
    }

    pub fn depth(&self) -> usize {
        let inner = if let Self::Truth(condition) = self { condition.depth() } else { 0 };
        1 + self.parts().1.map(Self::depth).max().unwrap_or(inner)
    }

    pub fn visit(&self, see: &mut dyn FnMut(Var)) {
        match self {
            Self::Const(_) => {}
            Self::Var(var) => see(*var),
            Self::Truth(condition) => condition.visit(see),
            Self::InComponent(census, node) => census.graph.visit_node(*node, see),
            Self::ComponentNumber(graph, node) => graph.visit_node(*node, see),
            _ => {
                let (vars, numbers) = self.parts();
                vars.iter().for_each(|&var| see(var));
                numbers.for_each(|number| number.visit(see));
            }
        }
    }
}
