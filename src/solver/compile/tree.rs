//! Walks and rewrites of the model's expression tree.

use crate::model::{Condition, Graph, Number, Relation, Var};
use crate::solver::estimate::is_total;

/// The longest list that is worth spelling out as all its pairs.
const LONGEST_IN_PAIRS: usize = 16;

/// Sees each graph in a condition, with the conditions of its census if it has one.
fn each_graph(condition: &Condition, see: &mut dyn FnMut(&Graph, &[Condition])) {
    fn in_number(number: &Number, see: &mut dyn FnMut(&Graph, &[Condition])) {
        match number {
            Number::Truth(condition) => each_graph(condition, see),
            Number::InComponent(census, _) => see(&census.graph, &census.counted),
            Number::ComponentNumber(graph, _) => see(graph, &[]),
            _ => number.parts().1.for_each(|part| in_number(part, see)),
        }
    }
    match condition {
        Condition::Compare(Number::Var(_), _, Number::Const(_)) => {}
        Condition::Compare(left, _, right) => {
            [left, right].into_iter().for_each(|it| in_number(it, see))
        }
        Condition::Graph(_, graph) => see(graph, &[]),
        Condition::Not(inner) => each_graph(inner, see),
        Condition::All(parts) | Condition::Any(parts) => {
            parts.iter().for_each(|it| each_graph(it, see))
        }
        _ => {}
    }
}

pub fn has_graph(condition: &Condition) -> bool {
    let mut found = false;
    each_graph(condition, &mut |_, _| found = true);
    found
}

/// Every variable that can bear on a condition, with those of its graphs.
pub fn all_vars(condition: &Condition) -> Vec<Var> {
    let mut vars = condition.vars();
    each_graph(condition, &mut |graph, counted| {
        vars.extend(graph.conditions().chain(counted).flat_map(all_vars));
    });
    vars.sort_unstable();
    vars.dedup();
    vars
}

/// A condition with no graph and no clue, with each variable numbered by its place in `scope`.
pub fn renumbered(condition: &Condition, scope: &[Var]) -> Condition {
    condition.renamed(|var| Var(scope.partition_point(|&other| other < var) as u32))
}

/// The negation with its `not` pushed inwards, where there is a plain opposite.
pub fn opposite(condition: &Condition) -> Option<Condition> {
    let negated =
        |parts: &[Condition]| Vec::from_iter(parts.iter().cloned().map(Condition::negated));
    Some(match condition {
        // Where a side can lack a value, a comparison and its reverse are both false.
        Condition::Compare(left, relation, right) if is_total(left) && is_total(right) => {
            Condition::Compare(left.clone(), relation.negated(), right.clone())
        }
        Condition::Distinct(vars) => Condition::any(each_pair(vars, Relation::Equal)?),
        Condition::Increasing(vars) => Condition::any(
            vars.windows(2).map(|pair| compared(pair[0], Relation::AtLeast, pair[1])),
        ),
        Condition::Differ(first, second) => {
            Condition::all(first.iter().zip(second).map(|(&a, &b)| compared(a, Relation::Equal, b)))
        }
        Condition::Not(inner) => (**inner).clone(),
        Condition::All(parts) => Condition::any(negated(parts)),
        Condition::Any(parts) => Condition::all(negated(parts)),
        _ => return None,
    })
}

pub fn each_pair(vars: &[Var], relation: Relation) -> Option<Vec<Condition>> {
    let with_earlier =
        |at: usize| vars[..at].iter().map(move |&var| compared(var, relation, vars[at]));
    (vars.len() <= LONGEST_IN_PAIRS).then(|| (0..vars.len()).flat_map(with_earlier).collect())
}

pub fn compared(left: Var, relation: Relation, right: Var) -> Condition {
    Condition::Compare(Number::Var(left), relation, Number::Var(right))
}

/// The parts that must all hold for the condition to.
pub fn conjuncts(condition: &Condition) -> &[Condition] {
    if let Condition::All(parts) = condition { parts } else { std::slice::from_ref(condition) }
}
