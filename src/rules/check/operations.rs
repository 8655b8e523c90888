//! The types of the operators.

use std::sync::Arc;

use super::{Checker, Form, Function, Term, Type, Wanted, common_type, list_of, mismatch, require};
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
            (Operator::Is, [clue, symbol]) => return self.shows(clue, symbol, place),
            (Operator::Index, [indexed, index]) => self.member(indexed, index)?,
            (Operator::Compare(relation), [left, right]) => comparison(left, relation, right)?,
            (Operator::Range, [first, last]) => match (&first.kind, &last.kind) {
                (Type::Cell, Type::Cell) => Type::Cell.list(),
                (Type::Unknown, _) | (_, Type::Unknown) => Type::Unknown.list(),
                _ => all(Wanted::Number).map(|()| Type::Number.list())?,
            },
            (Operator::List, members) => {
                members.iter().try_for_each(|member| list_of(member).map(drop))?;
                common_type(members)?.list()
            }
            (Operator::Not | Operator::And | Operator::Or | Operator::Implies, _) => {
                all(Wanted::Condition).map(|()| Type::Condition)?
            }
            _ => all(Wanted::Number).map(|()| Type::Number)?,
        };
        Term::new(Form::Operation(operator, operands), kind, place)
    }

    fn member(&self, indexed: &Term, index: &Term) -> Result<Type, Diagnostic> {
        let clue = match indexed.kind {
            Type::Unknown => return Ok(Type::Unknown),
            Type::Clues(set) => self.scope.clue_type(set),
            _ => None,
        };
        if let Some(clue) = clue {
            require(index, if clue.place == Type::Cell { Wanted::Cell } else { Wanted::Group })?;
            return Ok(clue.value.clone());
        }
        let member = indexed.kind.member().ok_or_else(|| mismatch(indexed, Wanted::List))?;
        require(index, Wanted::Number).map(|()| member)
    }

    /// `clue is "symbol"`
    fn shows(
        &self,
        clue: &Arc<Term>,
        symbol: &Term,
        place: Place,
    ) -> Result<Arc<Term>, Diagnostic> {
        let found = match (&clue.kind, &symbol.kind) {
            (Type::Unknown, _) | (_, Type::Unknown) => 0,
            (Type::Symbol { set, .. }, _) => self.symbol(*set, symbol)?,
            (other, _) => {
                let diagnostic =
                    clue.place.diagnostic(format!("`is` tests a clue's symbol, not {other}"));
                return Err(diagnostic.help("write `==` to compare numbers"));
            }
        };
        Term::new(Form::Shows(clue.clone(), found), Type::Condition, place)
    }

    fn symbol(&self, set: usize, symbol: &Term) -> Result<usize, Diagnostic> {
        let text = match &symbol.form {
            Form::Literal(Literal::Text(text)) => text,
            Form::Call(Function::Nothing, _) => "",
            _ => return Err(mismatch(symbol, Wanted::Text)),
        };
        let symbols = self.scope.clue_type(set).map_or(&[][..], |clue| &clue.symbols);
        symbols.iter().position(|spellings| spellings.iter().any(|it| it == text)).ok_or_else(
            || {
                let quoted = symbols.iter().map(|spellings| match spellings[0].as_str() {
                    "" => "nothing".to_string(),
                    spelling => format!("\"{spelling}\""),
                });
                let diagnostic = symbol.place.diagnostic("this clue has no such symbol");
                diagnostic.help(format!("it may be {}", listed(quoted, "or")))
            },
        )
    }
}

/// Numbers are compared in every way; two lists, only for being the same.
fn comparison(left: &Term, relation: Relation, right: &Term) -> Result<Type, Diagnostic> {
    let is_lengths = |term: &Term| term.kind == Type::Lengths || term.kind.fits(Wanted::Numbers);
    let of_lists = matches!(relation, Relation::Equal | Relation::NotEqual)
        && is_lengths(left)
        && is_lengths(right);
    if !of_lists {
        require(left, Wanted::Number)?;
        require(right, Wanted::Number)?;
    }
    Ok(Type::Condition)
}
