//! From a model to a problem for the solver. Variable `i` is the model's variable `i`.
//!
//! Each constraint is simplified first. The solver then picks propagators by shape.

use super::simplify::{Simplifier, unequal};
use super::supposing::Claim;
use crate::csp::{Constraint, Expr, Problem};
use crate::model::{Assignment, Condition, Graph, GraphRule, Lengths, Model, Number, Relation};

pub struct Lowered {
    pub problem: Problem,
    /// For each constraint of the problem, the model's constraint that it comes from.
    pub sources: Vec<usize>,
    /// For each, whether all that it does is keep its cells different.
    pub keeps_apart: Vec<bool>,
}

/// Lowers the model's constraints at these places.
pub fn lower(
    model: &Model,
    clues: &Assignment,
    chosen: impl Iterator<Item = usize> + Clone,
) -> Lowered {
    let mut problem = Problem::new();
    for var in model.unknowns() {
        problem.variable(model.variable(var).values.clone());
    }
    let simplifier = Simplifier::new(model, chosen.clone());
    let (mut sources, mut keeps_apart) = (Vec::new(), Vec::new());
    for source in chosen {
        for part in simplifier.parts(&model.constraints[source].condition, clues) {
            problem.post(condition(&part));
            sources.push(source);
            keeps_apart.push(matches!(part, Condition::Distinct(_)) || unequal(&part).is_some());
        }
    }
    Lowered { problem, sources, keeps_apart }
}

/// What is written in the answer.
pub fn claims(model: &Model, entries: &Assignment) -> Vec<Claim> {
    model.answer().filter_map(|var| Some(Claim { var, value: entries[var]? })).collect()
}

/// The value of each unknown on a full board.
pub fn values(model: &Model, solution: &Assignment) -> Vec<i64> {
    model.unknowns().filter_map(|var| solution[var]).collect()
}

fn condition(whole: &Condition) -> Constraint {
    let each = |parts: &[Condition]| parts.iter().map(condition).collect();
    match whole {
        Condition::Const(true) => Constraint::All(Vec::new()),
        Condition::Const(false) => Constraint::Any(Vec::new()),
        Condition::Compare(left, relation, right) => {
            Constraint::Compare(number(left), *relation, number(right))
        }
        Condition::Distinct(vars) => Constraint::Distinct(vars.clone()),
        Condition::Increasing(vars) => Constraint::Increasing(vars.clone()),
        Condition::Differ(one, other) => Constraint::Differ(one.clone(), other.clone()),
        Condition::Graph(GraphRule::Connected, graph) => connected(graph),
        Condition::Runs(vars, value, Lengths::Const(lengths)) => {
            Constraint::Runs { vars: vars.clone(), value: *value, lengths: lengths.to_vec() }
        }
        Condition::Equation(equation) => Constraint::Equation((**equation).clone()),
        Condition::Not(inner) => Constraint::Not(Box::new(condition(inner))),
        Condition::All(parts) => Constraint::All(each(parts)),
        Condition::Any(parts) => Constraint::Any(each(parts)),
        _ => unreachable!("this solver has no propagator for {whole:?}"),
    }
}

/// Only for a graph whose nodes are the cells that hold one value.
fn connected(graph: &Graph) -> Constraint {
    let (mut nodes, mut vars, mut value) = (Vec::new(), Vec::new(), 0);
    for (node, present) in (0..).zip(&graph.nodes) {
        if let Condition::Compare(Number::Var(var), Relation::Equal, Number::Const(held)) = present
        {
            nodes.push(node);
            vars.push(*var);
            value = *held;
        }
    }
    let place = |(_, node)| nodes.binary_search(&node).ok().map(|place| place as u32);
    let beside = |&node: &u32| graph.neighbours(node).filter_map(place).collect();
    Constraint::Connected { vars, neighbours: nodes.iter().map(beside).collect(), value }
}

fn number(whole: &Number) -> Expr {
    let one = |part: &Number| Box::new(number(part));
    let each = |parts: &[Number]| parts.iter().map(number).collect();
    match whole {
        Number::Const(value) => Expr::Const(*value),
        Number::Var(var) => Expr::Var(*var),
        Number::Negate(inner) => Expr::Negate(one(inner)),
        Number::Abs(inner) => Expr::Abs(one(inner)),
        Number::Sum(parts) => Expr::Sum(each(parts)),
        Number::Product(parts) => Expr::Product(each(parts)),
        Number::Quotient(left, right) => Expr::Quotient(one(left), one(right)),
        Number::Remainder(left, right) => Expr::Remainder(one(left), one(right)),
        Number::Min(parts) => Expr::Min(each(parts)),
        Number::Max(parts) => Expr::Max(each(parts)),
        Number::Count(vars, value) => Expr::Count(vars.clone(), one(value)),
        Number::Visible(vars) => Expr::Visible(vars.clone()),
        Number::SumBetween(vars, first, second) => {
            Expr::SumBetween(vars.clone(), one(first), one(second))
        }
        _ => unreachable!("this solver has no propagator for {whole:?}"),
    }
}
