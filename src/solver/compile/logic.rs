//! Conditions as literals, and `or`: new variables stand for the parts (Tseitin, 1968).

use super::{Compiler, Literals, tree};
use crate::model::{Assignment, Condition, Number, Relation, Var};
use crate::solver::set::Set;
use crate::solver::store::Literal;

impl<const W: usize> Compiler<'_, W> {
    /// The literal of a constant, or of a variable compared with one. It is quick to tell.
    pub(super) fn simple_literal(&self, condition: &Condition) -> Option<Literal<W>> {
        let (var, relation, value) = match *condition {
            Condition::Const(truth) => {
                return Some(if truth { Literal::TRUE } else { Literal::FALSE });
            }
            Condition::Not(ref inner) => {
                return self.simple_literal(inner).map(|it| self.tidied(!it));
            }
            Condition::Compare(Number::Var(var), relation, Number::Const(value)) => {
                (var, relation, value)
            }
            Condition::Compare(Number::Const(value), relation, Number::Var(var)) => {
                (var, relation.mirrored(), value)
            }
            _ => return None,
        };
        let bits = |min, max| self.store().bits(var, min, max);
        let values = match relation {
            Relation::Equal => bits(value, value),
            Relation::NotEqual => Set::ALL - bits(value, value),
            Relation::Less => Set::ALL - bits(value, i64::MAX),
            Relation::AtMost => bits(i64::MIN, value),
            Relation::Greater => Set::ALL - bits(i64::MIN, value),
            Relation::AtLeast => bits(value, i64::MAX),
        };
        Some(self.tidied(Literal { var, values }))
    }

    /// The literal of any condition with no graph and at most one variable, which `scope` lists.
    pub(super) fn unary(&self, condition: &Condition, scope: &[Var]) -> Option<Literal<W>> {
        let mut values = Assignment::new(1);
        let &[var] = scope else {
            return scope.is_empty().then(|| {
                self.simple_literal(&Condition::Const(condition.truth(&values) == Some(true)))
            })?;
        };
        let condition = tree::renumbered(condition, scope);
        let holds = |&bit: &usize| {
            values[Var(0)] = Some(self.store().low(var) + bit as i64);
            condition.truth(&values) == Some(true)
        };
        Some(self.tidied(Literal {
            var,
            values: self.store().set(var).into_iter().filter(holds).collect(),
        }))
    }

    /// The literal of a condition that needs no new variable.
    pub(super) fn existing_literal(&self, condition: &Condition) -> Option<Literal<W>> {
        self.simple_literal(condition).or_else(|| {
            let (mut first, mut has_several) = (None, false);
            condition.visit(&mut |var| has_several |= *first.get_or_insert(var) != var);
            (!has_several && !tree::has_graph(condition))
                .then(|| self.unary(condition, first.as_slice()))?
        })
    }

    /// A literal that is true exactly when the condition holds.
    pub(super) fn reify(&mut self, condition: &Condition) -> Literal<W> {
        if let Some(literal) = self.existing_literal(condition) {
            return literal;
        }
        let literal = match condition {
            Condition::Not(inner) => !self.reify(inner),
            Condition::All(parts) => {
                let parts: Literals<W> = parts.iter().map(|part| self.reify(part)).collect();
                self.conjunction(parts)
            }
            Condition::Any(parts) => {
                let parts: Literals<W> = parts.iter().map(|part| !self.reify(part)).collect();
                !self.conjunction(parts)
            }
            _ => self.reified.get(condition).copied().unwrap_or_else(|| {
                let literal = self.boolean();
                self.require(literal, condition);
                self.require(!literal, &condition.clone().negated());
                self.reified.insert(condition.clone(), literal);
                literal
            }),
        };
        self.tidied(literal)
    }

    /// A literal that is true exactly when all these are. It is built two at a time, so that
    /// conjunctions that start alike, as lines of sight do, share their variables.
    pub(super) fn conjunction(
        &mut self,
        literals: impl IntoIterator<Item = Literal<W>>,
    ) -> Literal<W> {
        literals.into_iter().fold(Literal::TRUE, |so_far, next| {
            let next = self.tidied(next);
            match (so_far, next) {
                (only, other) | (other, only)
                    if other == Literal::TRUE || only == Literal::FALSE =>
                {
                    only
                }
                _ if so_far.var == next.var => {
                    self.tidied(Literal { values: so_far.values & next.values, ..next })
                }
                _ => self.conjunctions.get(&[so_far, next]).copied().unwrap_or_else(|| {
                    let both = self.boolean();
                    self.clause([!both, so_far]);
                    self.clause([!both, next]);
                    self.clause([both, !so_far, !next]);
                    self.conjunctions.insert([so_far, next], both);
                    both
                }),
            }
        })
    }

    /// `whole` is the `or` of the parts.
    pub(super) fn disjunction(
        &mut self,
        guard: Literal<W>,
        whole: &Condition,
        parts: &[Condition],
    ) {
        let (mut literals, mut others) = (Literals::<W>::new(), Vec::new());
        for part in parts {
            match self.existing_literal(part) {
                Some(literal) => literals.push(literal),
                None => others.push(part),
            }
        }
        if others.is_empty() {
            return self.clause(literals.into_iter().chain([!guard]));
        }
        if !tree::has_graph(whole) {
            let scope = whole.vars();
            // A lone part that shares no variable with the literals loses nothing under a guard.
            let is_lone =
                matches!(others[..], [only] if only.vars().len() + literals.len() == scope.len());
            // Where each part names a whole tuple, the table need not be worked out.
            let are_tuples = parts.iter().all(|it| tree::conjuncts(it).len() == scope.len());
            let listed = self.binary(guard, whole, &scope).or_else(|| {
                let is_worth_listing =
                    !is_lone && others.iter().all(|it| !self.is_chain(it, &others));
                is_worth_listing.then(|| {
                    (are_tuples.then(|| self.cubes(guard, parts, &scope)).flatten())
                        .or_else(|| self.table(guard, whole, &scope))
                        .or_else(|| self.cubes(guard, parts, &scope))
                })?
            });
            if listed.or_else(|| self.membership(guard, &literals, &others)).is_some() {
                return;
            }
        }
        if let [only] = others[..] {
            let guard =
                self.conjunction([guard].into_iter().chain(literals.into_iter().map(|it| !it)));
            return self.require(guard, only);
        }
        for part in others {
            let is_cube = tree::conjuncts(part).iter().all(|it| self.simple_literal(it).is_some());
            let chosen = if is_cube { self.reify(part) } else { self.boolean() };
            literals.push(chosen);
            if !is_cube {
                self.require(chosen, part);
            }
        }
        self.clause(literals.into_iter().chain([!guard]));
    }

    /// Whether a conjunction goes on from the start of a shorter one, as along a line of sight.
    /// Such parts share more as conjunctions than they would in a table.
    fn is_chain(&self, part: &Condition, among: &[&Condition]) -> bool {
        let (own, first) = (tree::conjuncts(part), tree::conjuncts(among[0]));
        own.len() > first.len() && first.len() > 1 && own.starts_with(&first[..first.len() - 1])
    }

    /// Spells a condition out in simpler ones, where that is the best that can be done.
    pub(super) fn decompose(&mut self, guard: Literal<W>, condition: &Condition) -> Option<()> {
        let simpler = match condition {
            Condition::Distinct(vars) => Condition::all(tree::each_pair(vars, Relation::NotEqual)?),
            Condition::Compare(left, Relation::NotEqual, right)
                if self.is_linear(left) && self.is_linear(right) =>
            {
                let side = |relation| Condition::Compare(left.clone(), relation, right.clone());
                Condition::Any(vec![side(Relation::Less), side(Relation::Greater)])
            }
            Condition::Compare(Number::SumBetween(vars, first, second), relation, goal)
            | Condition::Compare(
                goal,
                relation @ Relation::Equal,
                Number::SumBetween(vars, first, second),
            ) => placings(vars, [first, second], |sum| {
                Condition::compare(sum, *relation, goal.clone())
            })?,
            _ => return None,
        };
        self.require(guard, &simpler);
        Some(())
    }
}

/// For some two places: they are the first to hold the two ends, and the sum between passes.
fn placings(
    vars: &[Var],
    ends: [&Number; 2],
    test: impl Fn(Number) -> Condition,
) -> Option<Condition> {
    const LONGEST: usize = 16;
    let [&Number::Const(one), &Number::Const(other)] = ends else { return None };
    let is_first = |place: usize, value| {
        let earlier = vars[..place].iter().map(move |&var| Condition::is(var, value).negated());
        earlier.chain([Condition::is(vars[place], value)])
    };
    let pairs = (0..vars.len()).flat_map(|end| (0..end).map(move |start| (start, end)));
    let placings = pairs.flat_map(|(start, end)| {
        let sum =
            test(Number::Sum(vars[start + 1..end].iter().copied().map(Number::Var).collect()));
        [(one, other), (other, one)].map(|(first, last)| {
            Condition::all(is_first(start, first).chain(is_first(end, last)).chain([sum.clone()]))
        })
    });
    (one != other && vars.len() <= LONGEST).then(|| Condition::any(placings))
}
