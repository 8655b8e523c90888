//! Works a term out, as the sort of value that its type promises.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::Expander;
use super::value::{Bounded, Group, LARGEST, Value};
use crate::format::Diagnostic;
use crate::grid::Cell;
use crate::model::{Condition, Number, Var};
use crate::rules::check::{Form, Term, Type};
use crate::rules::syntax::Literal;

impl Expander<'_> {
    pub(super) fn value(&mut self, term: &Term) -> Result<Value, Diagnostic> {
        self.budget.spend(1, &term.place)?;
        match &term.form {
            Form::Literal(Literal::Number(number)) => {
                bounded(Number::Const(*number), number.unsigned_abs(), term)
            }
            Form::Literal(Literal::Cell(cell)) => self.on_board(*cell, term),
            Form::Literal(Literal::Size(size)) => Ok(Value::Size(*size)),
            Form::Literal(Literal::Text(text)) => Ok(Value::Text(text.clone())),
            Form::Variable(variable) => self.copied(self.variables[*variable].clone(), term),
            Form::Setting(setting) => {
                Ok(Value::Number(Bounded::constant(self.bindings.settings[*setting].1)))
            }
            Form::Regions(map) => self.regions(*map, term),
            Form::Clues(_) => Err(not_usable(term)),
            Form::Shows(clue, symbol) => match self.value(clue)? {
                Value::Clue(id) => {
                    let var = self.model.clues[id].symbol.ok_or_else(|| not_usable(clue))?;
                    Ok(Value::Condition(Condition::is(var, *symbol as i64)))
                }
                _ => Err(not_usable(clue)),
            },
            Form::Call(function, arguments) => self.call(*function, arguments, term),
            Form::Operation(operator, operands) => self.operate(*operator, operands, term),
            Form::Loop(repeat) if term.kind == Type::Condition => self.quantify(repeat),
            Form::Loop(repeat) => self.collect(repeat),
        }
    }

    fn on_board(&self, cell: Cell, term: &Term) -> Result<Value, Diagnostic> {
        let size = self.model.size;
        if size.contains(cell) {
            return Ok(Value::Cell(cell));
        }
        let diagnostic = term.place.diagnostic(format!("{cell} is off the {size} board"));
        Err(diagnostic.help(format!("its cells run from A1 to {}", size.cell(size.area() - 1))))
    }

    /// Leaves blocked squares out.
    pub(super) fn list(&self, mut members: Vec<Value>) -> Value {
        let blocked = &self.bindings.layout.blocked;
        members.retain(|member| !matches!(member, Value::Cell(cell) if blocked[*cell]));
        Value::list(members)
    }

    pub(super) fn condition(&mut self, term: &Term) -> Result<Condition, Diagnostic> {
        match self.value(term)? {
            Value::Condition(condition) => Ok(condition),
            _ => Err(not_usable(term)),
        }
    }

    pub(super) fn number(&mut self, term: &Term) -> Result<Bounded, Diagnostic> {
        let value = self.value(term)?;
        self.as_number(value, term)
    }

    pub(super) fn as_number(&self, value: Value, term: &Term) -> Result<Bounded, Diagnostic> {
        match value {
            Value::Number(number) => Ok(number),
            Value::Cell(cell) if self.bindings.layout.blocked[cell] => Err(term
                .place
                .diagnostic(format!("{cell} is a blocked square, so it has no value"))),
            Value::Cell(cell) => {
                self.cell_vars[cell].map(|var| self.variable(var)).ok_or_else(|| not_usable(term))
            }
            Value::Clue(clue) => self.model.clues[clue]
                .number
                .map(|var| self.variable(var))
                .ok_or_else(|| not_usable(term)),
            _ => Err(not_usable(term)),
        }
    }

    fn variable(&self, var: Var) -> Bounded {
        Bounded { number: Number::Var(var), reach: reach(&self.model.variable(var).values) }
    }

    pub(super) fn vars(&self, group: &Group) -> Vec<Var> {
        group.cells.iter().filter_map(|&cell| self.cell_vars[cell]).collect()
    }

    pub(super) fn group_vars(&mut self, term: &Term) -> Result<Vec<Var>, Diagnostic> {
        self.group(term).map(|group| self.vars(&group))
    }

    /// A number that must not depend on the solution.
    pub fn constant(&mut self, term: &Term) -> Result<i64, Diagnostic> {
        match self.number(term)?.number {
            Number::Const(value) => Ok(value),
            _ => Err(not_known_yet(term)),
        }
    }

    /// A condition that must not depend on the solution.
    pub fn truth(&mut self, term: &Term) -> Result<bool, Diagnostic> {
        match self.condition(term)? {
            Condition::Const(truth) => Ok(truth),
            _ => Err(not_known_yet(term)),
        }
    }

    /// A group that a constraint is about.
    pub(super) fn group(&mut self, term: &Term) -> Result<Rc<Group>, Diagnostic> {
        let Value::Group(group) = self.value(term)? else { return Err(not_usable(term)) };
        self.budget.spend(group.cells.len(), &term.place)?;
        self.note(&group);
        Ok(group)
    }
}

pub(super) fn reach(range: &RangeInclusive<i64>) -> u64 {
    range.start().unsigned_abs().max(range.end().unsigned_abs())
}

/// The number, with constants worked out, unless it could overflow.
pub(super) fn bounded(number: Number, reach: u64, term: &Term) -> Result<Value, Diagnostic> {
    if reach > LARGEST {
        let diagnostic =
            term.place.diagnostic("this could overflow: numbers must stay within ±4.6e18");
        return Err(diagnostic.help("use smaller numbers, or fewer of them in one product"));
    }
    Ok(Value::Number(match number.folded() {
        Number::Const(value) => Bounded::constant(value),
        number => Bounded { number, reach },
    }))
}

pub(super) fn not_known_yet(term: &Term) -> Diagnostic {
    let text = term.place.text();
    text.diagnostic(format!("`{text}` must be known before the puzzle is solved"))
        .help("it cannot depend on a cell or a clue, or divide with a remainder")
}

/// For the few misuses that the types let through, such as a member of `[]`.
pub(super) fn not_usable(term: &Term) -> Diagnostic {
    let text = term.place.text();
    text.diagnostic(format!("`{text}` cannot be used here"))
}
