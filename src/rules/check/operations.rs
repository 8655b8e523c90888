//! The types of the operators.

use std::sync::Arc;

use super::{
    Checker, Expected, Form, Function, Term, Type, common_type, list_of, mismatch, require,
};
use crate::format::{Diagnostic, Place, listed};
use crate::model::Relation;
use crate::rules::syntax::{Literal, Node, Operator};

impl Checker<'_> {
    pub(super) fn operation(
        &mut self,
        operator: Operator,
        operands: &[Node],
        place: Place,
    ) -> Result<Arc<Term>, Diagnostic> {
        let operands = self.check_each(operands)?;
        let all = |wanted| operands.iter().try_for_each(|operand| require(operand, wanted));
        let kind = match (operator, &operands[..]) {
            (Operator::Is, [clue, symbol]) => identity(clue, symbol)?,
            (Operator::In, [member, list]) => {
                let is_direction = member.kind == Type::Direction;
                require(member, if is_direction { Expected::Direction } else { Expected::Number })?;
                require(list, if is_direction { Expected::List } else { Expected::Numbers })?;
                Type::Condition
            }
            (Operator::Index, [indexed, index]) => member(indexed, index)?,
            (Operator::Compare(relation), [left, right]) => comparison(left, relation, right)?,
            (Operator::Range, [first, last]) => match (&first.kind, &last.kind) {
                (Type::Cell, Type::Cell) => Type::Cell.list(),
                (Type::Unknown, _) | (_, Type::Unknown) => Type::Unknown.list(),
                _ => all(Expected::Number).map(|()| Type::Number.list())?,
            },
            (Operator::List, members) => {
                members.iter().try_for_each(|member| list_of(member).map(drop))?;
                common_type(members)?.list()
            }
            (
                Operator::Not | Operator::And | Operator::Or | Operator::Implies | Operator::Iff,
                _,
            ) => all(Expected::Condition).map(|()| Type::Condition)?,
            _ => all(Expected::Number).map(|()| Type::Number)?,
        };
        Term::new(Form::Operation(operator, operands), kind, place)
    }
}

fn member(indexed: &Term, index: &Term) -> Result<Type, Diagnostic> {
    match &indexed.kind {
        Type::Unknown => Ok(Type::Unknown),
        Type::Table(table) => require(index, table.place).map(|()| table.member.clone()),
        list => {
            let member = list.member().ok_or_else(|| mismatch(indexed, Expected::List))?;
            require(index, Expected::Number).map(|()| member)
        }
    }
}

/// `is` tests a clue's symbol, or whether two cells or two directions are the same one.
fn identity(left: &Term, right: &Term) -> Result<Type, Diagnostic> {
    match (&left.kind, &right.kind) {
        (Type::Unknown, _) | (_, Type::Unknown) | (Type::Symbol { .. }, Type::Direction) => {}
        (Type::Cell, Type::Cell) | (Type::Direction, Type::Direction) => {}
        (Type::Symbol { symbols, .. }, _) => {
            let text = match &right.form {
                Form::Literal(Literal::Text(text)) => text,
                Form::Call(Function::Nothing, _) => "",
                _ => return Err(mismatch(right, Expected::Text)),
            };
            if !symbols.iter().flatten().any(|spelling| spelling == text) {
                let mut quoted = Vec::from_iter(symbols.iter().map(|it| match it[0].as_str() {
                    "" => "nothing".to_string(),
                    spelling => format!("\"{spelling}\""),
                }));
                quoted.dedup();
                let diagnostic = right.place.diagnostic("this clue has no such symbol");
                return Err(diagnostic.help(format!("it may be {}", listed(quoted, "or"))));
            }
        }
        (other, _) => {
            let diagnostic =
                left.place.diagnostic(format!("`is` tests a clue's symbol, not {other}"));
            return Err(diagnostic.help(match right.form {
                Form::Call(Function::Nothing, _) => {
                    "end the clue's `number` with `or nothing`, as in `number 1..9 or nothing`"
                }
                _ => "write `==` to compare numbers",
            }));
        }
    }
    Ok(Type::Condition)
}

/// Numbers are compared in every way; two lists, only for being the same.
fn comparison(left: &Term, relation: Relation, right: &Term) -> Result<Type, Diagnostic> {
    let are_lists = left.kind.fits(Expected::Lengths) && right.kind.fits(Expected::Lengths);
    if !are_lists || !matches!(relation, Relation::Equal | Relation::NotEqual) {
        require(left, Expected::Number)?;
        require(right, Expected::Number)?;
    }
    Ok(Type::Condition)
}
