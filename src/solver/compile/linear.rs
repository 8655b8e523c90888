//! Compiles comparisons that come down to a weighted sum of values and of true conditions.

use smallvec::SmallVec;

use super::{Compiler, Literals, tree};
use crate::model::{Condition, Division, Equation, Number, Operator, Order, Relation, Var};
use crate::solver::interval::Interval;
use crate::solver::propagators::{DistinctSum, Linear, Memo, Tally, Term};
use crate::solver::set::Set;
use crate::solver::store::Literal;

/// Sums of weights up to this size cannot overflow in a propagator.
const LARGEST_TOTAL: i128 = 1 << 60;

/// A constant, a weight for each step of a variable above its lowest value, and one for a literal.
#[derive(Default)]
pub struct Sum<const W: usize> {
    constant: i128,
    steps: SmallVec<[(Var, i128); 8]>,
    literals: Vec<(Literal<W>, i128)>,
}

impl<const W: usize> Compiler<'_, W> {
    pub(super) fn is_linear(&self, number: &Number) -> bool {
        let is_constant = |part: &Number| matches!(part, Number::Const(_));
        match number {
            Number::Const(_) | Number::Var(_) | Number::Truth(_) => true,
            Number::Count(_, value) => is_constant(value),
            Number::Product(parts)
                if parts.iter().filter(|part| !is_constant(part)).count() > 1 =>
            {
                false
            }
            Number::Negate(_) | Number::Sum(_) | Number::Product(_) => {
                number.parts().1.all(|part| self.is_linear(part))
            }
            _ => false,
        }
    }

    pub(super) fn linear(&mut self, guard: Literal<W>, condition: &Condition) -> Option<()> {
        let Condition::Compare(left, relation, right) = condition else { return None };
        if *relation == Relation::NotEqual || !self.is_linear(left) || !self.is_linear(right) {
            return None;
        }
        let mut sum = Sum::default();
        self.weigh(left, 1, &mut sum)?;
        self.weigh(right, -1, &mut sum)?;
        self.post_sum(guard, sum, *relation)
    }

    /// Holds the number of true literals to a constant.
    pub(super) fn count(
        &mut self,
        guard: Literal<W>,
        literals: impl IntoIterator<Item = Literal<W>>,
        relation: Relation,
        goal: usize,
    ) {
        let mut sum = Sum { constant: -(goal as i128), ..Sum::default() };
        literals.into_iter().for_each(|literal| self.add_literal(literal, 1, &mut sum));
        self.post_sum(guard, sum, relation);
    }

    /// Compares the sum with zero.
    fn post_sum(&mut self, guard: Literal<W>, mut sum: Sum<W>, relation: Relation) -> Option<()> {
        sum.steps.sort_unstable_by_key(|&(var, _)| var);
        sum.steps.dedup_by(|later, earlier| {
            earlier.1 += if later.0 == earlier.0 { later.1 } else { 0 };
            later.0 == earlier.0
        });
        let weights = sum.steps.iter().map(|it| it.1).chain(sum.literals.iter().map(|it| it.1));
        if weights.map(|weight| weight.abs() << 8).sum::<i128>() + sum.constant.abs()
            > LARGEST_TOTAL
        {
            return None;
        }
        let goal = -sum.constant as i64;
        let allowed = match relation {
            Relation::Equal => Interval::point(goal),
            Relation::NotEqual => return None,
            Relation::Less => Interval { max: goal - 1, ..Interval::ALL },
            Relation::AtMost => Interval { max: goal, ..Interval::ALL },
            Relation::Greater => Interval { min: goal + 1, ..Interval::ALL },
            Relation::AtLeast => Interval { min: goal, ..Interval::ALL },
        };
        let terms = sum
            .steps
            .iter()
            .filter(|it| it.1 != 0)
            .map(|&(var, weight)| Term { var, weight: weight as i64 });
        let terms: Vec<Term> = terms.collect();
        if let Some(literals) = self.as_clause(&terms, &sum.literals, allowed) {
            self.clause(literals.into_iter().chain([!guard]));
            return Some(());
        }
        if relation == Relation::Equal && sum.literals.is_empty() {
            let is_done = self
                .distinct_sum(guard, &terms, goal)
                .or_else(|| self.sum_as_equation(guard, &terms, goal));
            if is_done.is_some() {
                return is_done;
            }
        }
        let scope: Vec<Var> =
            terms.iter().map(|it| it.var).chain(sum.literals.iter().map(|it| it.0.var)).collect();
        let tallies =
            sum.literals.iter().map(|&(literal, weight)| Tally::new(literal, weight as i64));
        self.post(guard, scope, Linear::new(terms, tallies.collect(), allowed));
        Some(())
    }

    /// Adds a linear number times `factor` to the sum, unless that overflows.
    fn weigh(&mut self, number: &Number, factor: i64, sum: &mut Sum<W>) -> Option<()> {
        match number {
            Number::Const(value) => sum.constant += i128::from(value.checked_mul(factor)?),
            Number::Var(var) => {
                sum.constant += i128::from(self.store().low(*var).checked_mul(factor)?);
                sum.steps.push((*var, factor.into()));
            }
            Number::Negate(inner) => self.weigh(inner, factor.checked_neg()?, sum)?,
            Number::Sum(parts) => {
                for run in parts.chunk_by(|a, b| extension(a, b).is_some()) {
                    match self.run_length(run) {
                        Some(length) => sum.steps.push((length, factor.into())),
                        None => run.iter().try_for_each(|part| self.weigh(part, factor, sum))?,
                    }
                }
            }
            Number::Product(parts) => {
                let constant = |part: &Number| {
                    if let Number::Const(value) = part { Some(*value) } else { None }
                };
                let factor =
                    parts.iter().filter_map(constant).try_fold(factor, i64::checked_mul)?;
                self.weigh(
                    parts.iter().find(|part| constant(part).is_none()).unwrap_or(&Number::Const(1)),
                    factor,
                    sum,
                )?;
            }
            Number::Truth(condition) => {
                let literal = self.reify(condition);
                self.add_literal(literal, factor, sum);
            }
            Number::Count(vars, value) => {
                let Number::Const(value) = **value else { return None };
                for &var in vars {
                    self.add_literal(
                        Literal { var, values: self.store().bit(var, value) },
                        factor,
                        sum,
                    );
                }
            }
            _ => return None,
        }
        Some(())
    }

    fn add_literal(&self, literal: Literal<W>, weight: i64, sum: &mut Sum<W>) {
        let (literal, weight) = (self.tidied(literal), i128::from(weight));
        if literal == Literal::TRUE {
            sum.constant += weight;
        } else if literal == Literal::FALSE || weight == 0 {
        } else if self.width(literal.var) > 2 {
            sum.literals.push((literal, weight));
        } else if literal.values.contains(1) {
            // With two values, taking one of them is a step up or down.
            sum.steps.push((literal.var, weight));
        } else {
            sum.constant += weight;
            sum.steps.push((literal.var, -weight));
        }
    }

    /// A variable for how many of some counted conditions hold, where each extends the one before,
    /// as along a line of sight. A sum of such lengths sees more than a count of the conditions.
    fn run_length(&mut self, run: &[Number]) -> Option<Var> {
        let [Number::Truth(first), _, ..] = run else { return None };
        let length = (run.len() < Set::<W>::CAPACITY).then(|| self.counter(run.len()))?;
        let later = run.windows(2).filter_map(|pair| extension(&pair[0], &pair[1]));
        for (passed, tests) in [tree::conjuncts(first)].into_iter().chain(later).enumerate() {
            let tests: Literals<W> = tests.iter().map(|test| self.reify(test)).collect();
            let passes = self.conjunction(tests);
            self.clause([Literal { var: length, values: Set::below(passed + 1) }, passes]);
            self.clause([!Literal { var: length, values: Set::single(passed) }, !passes]);
        }
        Some(length)
    }

    /// The clause that says the same, if only the very least or the very most is forbidden.
    fn as_clause(
        &self,
        terms: &[Term],
        literals: &[(Literal<W>, i128)],
        allowed: Interval,
    ) -> Option<Literals<W>> {
        // Each part as: how much it can add, the least that it can change by, and that it is least or most.
        let of_term = |&Term { var, weight }: &Term| {
            let last = self.width(var) - 1;
            let ends = [0, last].map(|bit| Literal { var, values: Set::single(bit) });
            (weight * last as i64, weight.abs(), ends)
        };
        let of_literal = |&(literal, weight): &(Literal<W>, i128)| {
            (weight as i64, weight.abs() as i64, [!literal, literal])
        };
        let parts = terms.iter().map(of_term).chain(literals.iter().map(of_literal));
        let (least, most) = parts
            .clone()
            .fold((0, 0), |(least, most), (span, ..)| (least + span.min(0), most + span.max(0)));
        let step = parts.clone().map(|(_, step, _)| step).min()?;
        let avoids_most = allowed.min <= least && (most - step..most).contains(&allowed.max);
        let avoids_least = allowed.max >= most && (least + 1..=least + step).contains(&allowed.min);
        (avoids_most || avoids_least).then(|| {
            parts.map(|(span, _, ends)| !ends[usize::from((span > 0) == avoids_most)]).collect()
        })
    }

    /// A plain sum of variables that all differ, which equals a constant or one more variable.
    pub(super) fn distinct_sum(
        &mut self,
        guard: Literal<W>,
        terms: &[Term],
        goal: i64,
    ) -> Option<()> {
        let with =
            |weight| terms.iter().filter(move |term| term.weight == weight).map(|term| term.var);
        let sign = if with(1).count() >= with(-1).count() { 1 } else { -1 };
        let (vars, total): (Vec<Var>, _) = (with(sign).collect(), with(-sign).next());
        if vars.len() < 2
            || vars.len() + total.iter().len() != terms.len()
            || !self.engine.disequalities.is_clique(&vars)
        {
            return None;
        }
        let scope = terms.iter().map(|term| term.var);
        let linear = Linear::new(terms.to_vec(), Vec::new(), Interval::point(goal));
        let sum = DistinctSum::new(
            vars,
            total,
            sign * goal,
            linear,
            &mut self.engine.store,
            &self.engine.disequalities,
        )?;
        let sum = Memo::new(sum, scope.clone().collect(), self.store());
        self.post_opaque(guard, scope, sum);
        Some(())
    }

    /// A short sum in which some variables differ, which only a list of tuples makes use of.
    fn sum_as_equation(&mut self, guard: Literal<W>, terms: &[Term], goal: i64) -> Option<()> {
        let is_plain =
            terms.len() <= Equation::LONGEST && terms.iter().all(|term| term.weight.abs() == 1);
        let has_peer =
            |a: &Term| terms.iter().any(|b| self.engine.disequalities.are_distinct(a.var, b.var));
        if !is_plain || !terms.iter().any(has_peer) {
            return None;
        }
        let sign = terms[0].weight;
        let operator =
            |term: &Term| if term.weight == sign { Operator::Add } else { Operator::Subtract };
        let lows = terms
            .iter()
            .map(|term| i128::from(term.weight) * i128::from(self.store().low(term.var)));
        let equation = Equation {
            vars: terms.iter().map(|term| term.var).collect(),
            operators: terms[1..].iter().map(operator).collect(),
            order: Order::Standard,
            division: Division::Exact,
            result: i128::from(sign) * (i128::from(goal) + lows.sum::<i128>()),
        };
        self.equation(guard, equation)
    }
}

/// The tests that a counted condition adds to those of the one before it, if it has them all.
fn extension<'a>(earlier: &Number, later: &'a Number) -> Option<&'a [Condition]> {
    let (Number::Truth(earlier), Number::Truth(later)) = (earlier, later) else { return None };
    tree::conjuncts(later).strip_prefix(tree::conjuncts(earlier))
}
