//! Expands the operators.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Expander;
use super::terms::{bounded, known, not_a_list, not_known_yet, not_usable};
use super::value::{Bounded, Value};
use crate::format::{Diagnostic, counted};
use crate::model::Relation;
use crate::model::{Condition, Lengths, Model, Number};
use crate::rules::check::{Expected, Form, Term, Type};
use crate::rules::syntax::Operator;

impl Expander<'_> {
    pub(super) fn operate(
        &mut self,
        operator: Operator,
        operands: &[Arc<Term>],
        term: &Term,
    ) -> Result<Value, Diagnostic> {
        match (operator, operands) {
            (Operator::Negate, [inner]) => {
                let Bounded { number, magnitude } = self.number(inner)?;
                bounded(Number::Negate(Box::new(number)), magnitude, term)
            }
            (Operator::Add | Operator::Multiply, _) => {
                let parts = operands.iter().map(|it| self.number(it)).collect::<Result<_, _>>()?;
                if operator == Operator::Add { sum(parts, term) } else { product(parts, term) }
            }
            (Operator::Divide | Operator::Remainder, [left, right]) => {
                let (left, right) = (self.number(left)?, self.number(right)?);
                let (dividend, divisor) = (Box::new(left.number), Box::new(right.number));
                match operator {
                    Operator::Divide => {
                        bounded(Number::Quotient(dividend, divisor), left.magnitude, term)
                    }
                    _ => bounded(Number::Remainder(dividend, divisor), right.magnitude, term),
                }
            }
            (Operator::Range, [first, last]) => self.range(first, last, term),
            (Operator::List, _) => {
                let members = operands.iter().map(|it| self.value(it)).collect::<Result<_, _>>()?;
                Ok(self.list(members))
            }
            (Operator::Index, [indexed, index]) => match indexed.form {
                Form::Table(table) => self.look_up(table, indexed, index),
                _ => self.member(indexed, index),
            },
            _ => self.test(operator, operands, term).map(Value::Condition),
        }
    }

    pub(super) fn test(
        &mut self,
        operator: Operator,
        operands: &[Arc<Term>],
        term: &Term,
    ) -> Result<Condition, Diagnostic> {
        match (operator, operands) {
            (Operator::Compare(relation), [left, right]) => {
                self.compare(left, relation, right, term)
            }
            (Operator::Is, [left, right]) => self.identity(left, right),
            (Operator::In, [member, list]) => self.membership(member, list),
            (Operator::Iff, [left, right]) => {
                let (left, right) = (self.condition(left)?, self.condition(right)?);
                self.budget.spend(left.weight() + right.weight(), &term.place)?;
                let forwards = Condition::any([left.clone().negated(), right.clone()]);
                Ok(Condition::all([forwards, Condition::any([left, right.negated()])]))
            }
            (Operator::Not, [inner]) => Ok(self.condition(inner)?.negated()),
            (Operator::And, _) => self.until(false, operands),
            (Operator::Or, _) => self.until(true, operands),
            (Operator::Implies, [premise, conclusion]) => {
                let premise = self.condition(premise)?;
                self.implication(premise, conclusion)
            }
            _ => Err(not_usable(term)),
        }
    }

    /// Stops at a part that settles the whole, so that `i > 1 and g[i - 1] > 0` is safe.
    fn until(&mut self, decisive: bool, operands: &[Arc<Term>]) -> Result<Condition, Diagnostic> {
        let mut failure = None;
        let parts = operands
            .iter()
            .map_while(|it| self.condition(it).map_err(|it| failure = Some(it)).ok());
        let whole = if decisive { Condition::any(parts) } else { Condition::all(parts) };
        failure.map_or(Ok(whole), Err)
    }

    pub(super) fn implication(
        &mut self,
        premise: Condition,
        conclusion: &Term,
    ) -> Result<Condition, Diagnostic> {
        if premise == Condition::Const(false) {
            return Ok(Condition::Const(true));
        }
        let conclusion = self.condition(conclusion)?;
        Ok(match premise {
            Condition::Const(_) => conclusion,
            premise => Condition::any([premise.negated(), conclusion]),
        })
    }

    /// A cell is looked for among cells, and any other value among values.
    fn membership(&mut self, member: &Term, source: &Term) -> Result<Condition, Diagnostic> {
        let (sought, list) = (self.value(member)?, self.value(source)?);
        if let (Value::Group(group), Value::Cell(cell)) = (&list, &sought) {
            self.budget.spend(group.cells.len() / 8, &source.place)?;
            return Ok(Condition::Const(group.cells.contains(cell)));
        } else if let (Value::Area(graph, node), Value::Cell(cell)) = (&list, &sought) {
            let is_sought = |node| Condition::Const(graph.lattice.index(*cell) == node as usize);
            let found = self.census(None, graph, *node, source, |_, node| Ok(is_sought(node)))?;
            return Ok(Condition::compare(found, Relation::Equal, Number::Const(1)));
        } else if matches!(list, Value::Area(..)) {
            return Err(not_a_list(&list, source));
        }
        let mut matches = Vec::new();
        for (belongs, other) in list.guarded() {
            let is_same = match (self.copied(sought.clone(), member)?, self.copied(other, source)?)
            {
                (Value::Cell(a), Value::Cell(b)) => Condition::Const(a == b),
                (Value::Direction(a), Value::Direction(b)) => Condition::Const(a == b),
                (a, b) => {
                    let (a, b) = (self.as_number(a, member)?, self.as_number(b, source)?);
                    Condition::compare(a.number, Relation::Equal, b.number)
                }
            };
            matches.push(Condition::all([belongs, is_same]));
        }
        Ok(Condition::any(matches))
    }

    fn compare(
        &mut self,
        left: &Term,
        relation: Relation,
        right: &Term,
        term: &Term,
    ) -> Result<Condition, Diagnostic> {
        if left.kind.fits(Expected::Number) && right.kind.fits(Expected::Number) {
            let (left, right) = (self.number(left)?, self.number(right)?);
            return Ok(Condition::compare(left.number, relation, right.number));
        }
        let same = match (self.value(left)?, self.value(right)?) {
            (Value::RunLengths(line, value), lengths)
            | (lengths, Value::RunLengths(line, value)) => {
                Condition::Runs(line, value, lengths_of(self.model, lengths, term)?)
            }
            (Value::RingLengths(ring, value), lengths)
            | (lengths, Value::RingLengths(ring, value)) => {
                Condition::Ring(ring, value, lengths_of(self.model, lengths, term)?)
            }
            (Value::Clue(_), _) | (_, Value::Clue(_)) => {
                let message = "a list clue can only be compared with `run_lengths(...)` or `runs_around(...)`";
                return Err(term.place.diagnostic(message));
            }
            (first, second) => {
                self.same_lists(&known(first, left)?, &known(second, right)?, term)?
            }
        };
        Ok(if relation == Relation::Equal { same } else { same.negated() })
    }

    fn same_lists(
        &mut self,
        first: &Value,
        second: &Value,
        term: &Term,
    ) -> Result<Condition, Diagnostic> {
        if first.len() != second.len() {
            return Ok(Condition::Const(false));
        }
        if let (Value::Group(first), Value::Group(second)) = (first, second) {
            self.budget.spend(2 * first.cells.len(), &term.place)?;
            self.note(&first.subject);
            self.note(&second.subject);
            return Ok(
                Condition::Differ(self.vars(first, term)?, self.vars(second, term)?).negated()
            );
        }
        let pairs = self.numbers_in(first, term)?.into_iter().zip(self.numbers_in(second, term)?);
        Ok(Condition::all(
            pairs.map(|(a, b)| Condition::compare(a.number, Relation::Equal, b.number)),
        ))
    }

    fn range(&mut self, first: &Term, last: &Term, term: &Term) -> Result<Value, Diagnostic> {
        if term.kind == Type::Cell.list() {
            let (first, last) = (self.cell(first)?, self.cell(last)?);
            return self.rectangle(first, last, term);
        }
        let numbers = self.constant(first)?..=self.constant(last)?;
        self.numbers_through(numbers, term)
    }

    pub(super) fn numbers_through(
        &mut self,
        numbers: RangeInclusive<i64>,
        term: &Term,
    ) -> Result<Value, Diagnostic> {
        self.budget.spend(numbers.size_hint().0, &term.place)?;
        Ok(Value::list(numbers.map(|number| Value::Number(Bounded::constant(number))).collect()))
    }

    fn member(&mut self, indexed: &Term, index: &Term) -> Result<Value, Diagnostic> {
        let list = match self.value(indexed)? {
            Value::Areas(graph) if index.kind == Type::Cell => {
                let node = graph.lattice.index(self.cell(index)?);
                return Ok(Value::Area(graph, node as u32));
            }
            list => known(list, indexed)?,
        };
        let position = self.constant(index)?;
        match usize::try_from(position).ok().filter(|at| (1..=list.len()).contains(at)) {
            Some(position) => self.copied(list.member(position - 1), index),
            None => {
                let (name, members) = (indexed.place.text(), counted(list.len(), "member"));
                let diagnostic = index
                    .place
                    .diagnostic(format!("`{name}` has {members}, and none is number {position}"));
                Err(diagnostic.help("positions count from 1"))
            }
        }
    }
}

fn lengths_of(model: &Model, value: Value, term: &Term) -> Result<Lengths, Diagnostic> {
    let length = |member| match member {
        Value::Number(Bounded { number: Number::Const(length), .. }) => usize::try_from(length)
            .map_err(|_| term.place.diagnostic("a run's length cannot be negative")),
        _ => Err(not_known_yet(term)),
    };
    match value {
        Value::Clue(clue) => {
            model.clues[clue].list.map(Lengths::Var).ok_or_else(|| not_usable(term))
        }
        Value::RunLengths(..) | Value::RingLengths(..) | Value::Guarded(_) | Value::Area(..) => {
            Err(not_known_yet(term))
        }
        list => {
            let lengths = list.members().map(length).filter(|length| !matches!(length, Ok(0)));
            lengths.collect::<Result<_, _>>().map(Lengths::Const)
        }
    }
}

pub(super) fn sum(parts: Vec<Bounded>, term: &Term) -> Result<Value, Diagnostic> {
    let magnitude =
        parts.iter().fold(0u64, |magnitude, part| magnitude.saturating_add(part.magnitude));
    bounded(Number::Sum(unbounded(parts)), magnitude, term)
}

pub(super) fn product(parts: Vec<Bounded>, term: &Term) -> Result<Value, Diagnostic> {
    // A factor of 0 does not excuse the others, which may be multiplied first.
    let magnitude =
        parts.iter().fold(1u64, |magnitude, part| magnitude.saturating_mul(part.magnitude.max(1)));
    bounded(Number::Product(unbounded(parts)), magnitude, term)
}

pub(super) fn unbounded(parts: Vec<Bounded>) -> Vec<Number> {
    parts.into_iter().map(|part| part.number).collect()
}
