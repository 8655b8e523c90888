//! Works a term out, as the sort of value that its type promises.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::Expander;
use super::value::{Bounded, Group, MAX_MAGNITUDE, Value};
use crate::format::Diagnostic;
use crate::grid::{Cell, Direction};
use crate::model::{Condition, Number, Var};
use crate::rules::check::{Form, Function, Term, Topology, Type};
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
            Form::Regions(map) => self.remembered(term, |this| this.regions(*map, term)),
            Form::Table(_) => Err(not_usable(term)),
            Form::Call(
                function @ (Function::Geometry(_) | Function::Topology(Topology::Areas)),
                arguments,
            ) => self.remembered(term, |this| this.call(*function, arguments, term)),
            Form::Call(function, arguments) => self.call(*function, arguments, term),
            Form::Operation(operator, operands) => self.operate(*operator, operands, term),
            Form::Loop(repeat) if term.kind == Type::Condition => {
                self.quantify(repeat).map(Value::Condition)
            }
            Form::Loop(repeat) => self.collect(repeat),
        }
    }

    /// A list that no loop variable bears on is built once, however often a loop comes by.
    fn remembered(
        &mut self,
        term: &Term,
        build: impl FnOnce(&mut Self) -> Result<Value, Diagnostic>,
    ) -> Result<Value, Diagnostic> {
        let address = Some(std::ptr::from_ref(term).addr()).filter(|_| term.free.is_empty());
        if let Some(list) = address.and_then(|address| self.lists.get(&address)) {
            return Ok(list.clone());
        }
        let subjects = std::mem::take(&mut self.subjects);
        let list = build(self)?;
        self.subjects = subjects;
        self.lists.extend(address.map(|address| (address, list.clone())));
        Ok(list)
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
        members.retain(|member| !self.is_blocked(member));
        Value::list(members)
    }

    pub(super) fn is_blocked(&self, value: &Value) -> bool {
        matches!(value, Value::Cell(cell) if self.bindings.layout.blocked[*cell])
    }

    /// A list whose members are known before solving.
    pub(super) fn known_list(&mut self, term: &Term) -> Result<Value, Diagnostic> {
        known(self.value(term)?, term)
    }

    pub(super) fn direction(&mut self, term: &Term) -> Result<Direction, Diagnostic> {
        let Value::Direction(way) = self.value(term)? else { return Err(not_usable(term)) };
        Ok(way)
    }

    pub(super) fn condition(&mut self, term: &Term) -> Result<Condition, Diagnostic> {
        if let Form::Operation(operator, operands) = &term.form
            && term.kind == Type::Condition
        {
            self.budget.spend(1, &term.place)?;
            return self.test(*operator, operands, term);
        }
        match self.value(term)? {
            Value::Condition(condition) => Ok(condition),
            _ => Err(not_usable(term)),
        }
    }

    pub(super) fn number(&mut self, term: &Term) -> Result<Bounded, Diagnostic> {
        if let Some(cell) = self.bound_cell(term)? {
            return self.cell_var(cell, term).map(|var| self.variable(var));
        }
        let value = self.value(term)?;
        self.as_number(value, term)
    }

    /// The cell that a term stands for, if it is just a loop's variable. Most terms are, and this
    /// spares them the copying of a [`Value`].
    #[inline]
    pub(super) fn bound_cell(&mut self, term: &Term) -> Result<Option<Cell>, Diagnostic> {
        let Form::Variable(variable) = term.form else { return Ok(None) };
        let Value::Cell(cell) = self.variables[variable] else { return Ok(None) };
        self.budget.spend(2, &term.place).map(|()| Some(cell))
    }

    pub(super) fn as_number(&self, value: Value, term: &Term) -> Result<Bounded, Diagnostic> {
        match value {
            Value::Number(number) => Ok(number),
            Value::Cell(cell) => self.cell_var(cell, term).map(|var| self.variable(var)),
            Value::Clue(clue) => self.model.clues[clue]
                .number
                .map(|var| self.variable(var))
                .ok_or_else(|| not_usable(term)),
            _ => Err(not_usable(term)),
        }
    }

    pub(super) fn variable(&self, var: Var) -> Bounded {
        Bounded::variable(self.model, var)
    }

    pub(super) fn cell_var(&self, cell: Cell, term: &Term) -> Result<Var, Diagnostic> {
        self.cell_vars[cell].ok_or_else(|| match self.bindings.layout.blocked[cell] {
            true => term.place.diagnostic(format!("{cell} is a blocked square, so it has no value")),
            false => (term.place.diagnostic("the cells of this genre hold no values"))
                .help("read their lines, as in `degree(c)` or `sum(sides(c))`, or add a line `values 0..1`"),
        })
    }

    pub(super) fn vars(&self, group: &Group, term: &Term) -> Result<Vec<Var>, Diagnostic> {
        group.cells.iter().map(|&cell| self.cell_var(cell, term)).collect()
    }

    pub(super) fn group_vars(&mut self, term: &Term) -> Result<Vec<Var>, Diagnostic> {
        self.group(term).and_then(|group| self.vars(&group, term))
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
        let group = self.unnamed_group(term)?;
        self.note(&group.subject);
        Ok(group)
    }

    pub(super) fn unnamed_group(&mut self, term: &Term) -> Result<Rc<Group>, Diagnostic> {
        let Value::Group(group) = self.known_list(term)? else { return Err(not_usable(term)) };
        self.budget.spend(group.cells.len(), &term.place).map(|()| group)
    }
}

pub(super) fn magnitude(range: &RangeInclusive<i64>) -> u64 {
    range.start().unsigned_abs().max(range.end().unsigned_abs())
}

/// The number, with constants worked out, unless it could overflow.
pub(super) fn bounded(number: Number, magnitude: u64, term: &Term) -> Result<Value, Diagnostic> {
    if magnitude > MAX_MAGNITUDE {
        let diagnostic =
            term.place.diagnostic("this could overflow: numbers must stay within ±4.6e18");
        return Err(diagnostic.help("use smaller numbers, or fewer of them in one product"));
    }
    Ok(Value::Number(match number.folded() {
        Number::Const(value) => Bounded::constant(value),
        number => Bounded { number, magnitude },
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

/// For a value that stands where a list with known members should.
pub(super) fn not_a_list(value: &Value, term: &Term) -> Diagnostic {
    let help = match value {
        Value::Guarded(_) => {
            "a list with a filter on the solution can be looped over, or go in `len`, `sum`, `count`, `areas` or `connected`"
        }
        Value::Area(..) => {
            "an area can go in `len` or `count`, or in `for`, `some` or `one` with a condition"
        }
        Value::Areas(_) => "take each with `for` or `some`, or that of one cell with `[c]`",
        _ => return not_usable(term),
    };
    not_known_yet(term).help(help)
}

pub(super) fn known(list: Value, term: &Term) -> Result<Value, Diagnostic> {
    match list {
        Value::Group(_) | Value::List(_) | Value::Lines(..) => Ok(list),
        other => Err(not_a_list(&other, term)),
    }
}
