//! The bridge to `grammar/rules.pest`, with a Pratt parser for the operators.

use std::ops::Range;
use std::sync::LazyLock;

use pest::Parser;
use pest::iterators::{Pair, Pairs};
use pest::pratt_parser::{Assoc, Op, PrattParser};

use super::mistakes::explain;
use super::split::{statement_length, too_deep};
use super::{
    Literal, Loop, MAX_DEPTH, MAX_NESTING, Name, Node, Operator, Quantifier, Statement, Syntax,
};
use crate::format::{Diagnostic, Text};
use crate::model::Relation;

#[derive(pest_derive::Parser)]
#[grammar = "grammar/rules.pest"]
struct Grammar;

/// Loosest first.
static PRECEDENCE: LazyLock<PrattParser<Rule>> = LazyLock::new(|| {
    let left = |rule| Op::infix(rule, Assoc::Left);
    let orders =
        left(Rule::less) | left(Rule::at_most) | left(Rule::greater) | left(Rule::at_least);
    PrattParser::new()
        .op(Op::prefix(Rule::repeat))
        .op(Op::infix(Rule::implies, Assoc::Right) | Op::infix(Rule::iff, Assoc::Right))
        .op(left(Rule::or))
        .op(left(Rule::and))
        .op(Op::prefix(Rule::not))
        .op(left(Rule::equal)
            | left(Rule::not_equal)
            | left(Rule::is)
            | left(Rule::is_not)
            | left(Rule::is_in)
            | left(Rule::not_in)
            | orders)
        .op(left(Rule::range))
        .op(left(Rule::add) | left(Rule::subtract))
        .op(left(Rule::multiply) | left(Rule::divide) | left(Rule::remainder))
        .op(Op::prefix(Rule::negate))
        .op(Op::postfix(Rule::index))
});

/// Parses what [`super::pieces`] cut out.
pub fn statement(text: Text<'_>) -> Result<Statement, Diagnostic> {
    let (tree, whole) = Tree::parse(Rule::statement, text)?;
    if whole.as_rule() != Rule::definition {
        return Ok(Statement::Rule(tree.expression(whole)?.node));
    }
    let parts = whole.into_inner();
    let parameters = only(&parts, Rule::names).next().map(|names| tree.names(names));
    Ok(Statement::Definition {
        name: name(tree.text(&one(&parts, Rule::name)))?,
        parameters: parameters.transpose()?.unwrap_or_default(),
        body: tree.expression(one(&parts, Rule::expression))?.node,
    })
}

/// Parses one expression, such as the `1..width` of a setting.
pub fn formula(text: Text<'_>) -> Result<Node, Diagnostic> {
    statement_length(text)?;
    let (tree, whole) = Tree::parse(Rule::formula, text)?;
    Ok(tree.expression(whole)?.node)
}

/// Reads a name that is being declared.
pub fn name(text: Text<'_>) -> Result<Name, Diagnostic> {
    let is_all =
        |rule| Grammar::parse(rule, text.as_str()).is_ok_and(|it| it.as_str() == text.as_str());
    if is_all(Rule::cell) {
        let diagnostic = text.diagnostic(format!("`{text}` is a cell, so it cannot be a name"));
        return Err(
            diagnostic.help("letters followed by digits are always a cell: put `_` between them")
        );
    }
    if !is_all(Rule::name) {
        return Err(text.expected("a name").help("a name has letters, digits and `_`"));
    }
    Ok(Name { word: text.as_str().to_lowercase(), place: text.place() })
}

fn only<'i>(parts: &Pairs<'i, Rule>, rule: Rule) -> impl Iterator<Item = Pair<'i, Rule>> + use<'i> {
    parts.clone().filter(move |part| part.as_rule() == rule)
}

fn one<'i>(parts: &Pairs<'i, Rule>, rule: Rule) -> Pair<'i, Rule> {
    only(parts, rule).next().expect("the grammar requires this part")
}

fn span(pair: &Pair<'_, Rule>) -> Range<usize> {
    pair.as_span().start()..pair.as_span().start() + pair.as_str().trim_end().len()
}

/// A node, and where it stands with any brackets around it.
struct Parsed {
    node: Node,
    span: Range<usize>,
}

/// Builds the nodes of one statement.
struct Tree<'a>(Text<'a>);

impl<'a> Tree<'a> {
    fn parse(rule: Rule, text: Text<'a>) -> Result<(Self, Pair<'a, Rule>), Diagnostic> {
        let mut pairs = Grammar::parse(rule, text.as_str()).map_err(|it| explain(text, &it))?;
        Ok((Self(text), pairs.next().ok_or_else(|| text.expected("a rule"))?))
    }

    fn text(&self, pair: &Pair<'_, Rule>) -> Text<'a> {
        self.0.slice(span(pair))
    }

    fn node(&self, syntax: Syntax, span: Range<usize>, below: usize) -> Result<Parsed, Diagnostic> {
        let text = self.0.slice(span.clone());
        if below >= MAX_DEPTH {
            return Err(too_deep(text));
        }
        Ok(Parsed { node: Node { syntax, place: text.place(), depth: below + 1 }, span })
    }

    fn operation(
        &self,
        operator: Operator,
        operands: Vec<Node>,
        span: Range<usize>,
    ) -> Result<Parsed, Diagnostic> {
        let below = deepest(&operands);
        self.node(Syntax::Operation(operator, operands), span, below)
    }

    fn expression(&self, pair: Pair<'_, Rule>) -> Result<Parsed, Diagnostic> {
        let row = pair.into_inner();
        self.refuse_deep_recursion(&row)?;
        PRECEDENCE
            .map_primary(|atom| self.atom(atom))
            .map_prefix(|prefix, operand| self.prefixed(prefix, operand?))
            .map_postfix(|indexed, index| self.indexed(indexed?, index))
            .map_infix(|left, infix, right| self.joined(left?, &infix, right?))
            .parse(row)
    }

    /// The Pratt parser recurses for each prefix and each `implies`, so they are counted first.
    fn refuse_deep_recursion(&self, row: &Pairs<'_, Rule>) -> Result<(), Diagnostic> {
        let (mut lasting, mut nots, mut minuses) = (0, 0, 0);
        for part in row.clone() {
            match part.as_rule() {
                Rule::repeat => (lasting, nots) = (lasting + nots + 1, 0),
                Rule::implies | Rule::iff => (lasting, nots) = (lasting + 1, 0),
                Rule::and | Rule::or => nots = 0,
                Rule::not => nots += 1,
                Rule::negate => minuses += 1,
                _ => minuses = 0,
            }
            if lasting + nots + minuses > MAX_NESTING {
                return Err(too_deep(self.text(&part)));
            }
        }
        Ok(())
    }

    fn each(&self, parts: &Pairs<'_, Rule>, rule: Rule) -> Result<Vec<Node>, Diagnostic> {
        only(parts, rule).map(|part| Ok(self.expression(part)?.node)).collect()
    }

    fn names(&self, pair: Pair<'_, Rule>) -> Result<Vec<Name>, Diagnostic> {
        let mut names: Vec<Name> = Vec::new();
        for part in pair.into_inner().filter(|part| part.as_rule() != Rule::comma) {
            let new = name(self.text(&part))?;
            if new.word != "_" && names.iter().any(|earlier| earlier.word == new.word) {
                return Err(new.place.diagnostic(format!("`{}` is named twice", new.word)));
            }
            if names.len() == MAX_NESTING {
                return Err(new.place.diagnostic(format!("over the limit of {MAX_NESTING} names")));
            }
            names.push(new);
        }
        Ok(names)
    }

    fn atom(&self, pair: Pair<'_, Rule>) -> Result<Parsed, Diagnostic> {
        let (rule, text, span) = (pair.as_rule(), self.text(&pair), span(&pair));
        let parts = pair.into_inner();
        let named = |text: Text| Name { word: text.as_str().to_lowercase(), place: text.place() };
        let leaf = match rule {
            Rule::bracketed => {
                return Ok(Parsed { span, ..self.expression(one(&parts, Rule::expression))? });
            }
            Rule::list => {
                return self.operation(Operator::List, self.each(&parts, Rule::expression)?, span);
            }
            Rule::call => {
                let arguments = self.each(&parts, Rule::expression)?;
                let (called, below) = (self.text(&one(&parts, Rule::name)), deepest(&arguments));
                return self.node(Syntax::Call(named(called), arguments), span, below);
            }
            Rule::size => Syntax::Literal(Literal::Size(text.parse()?)),
            Rule::number => Syntax::Literal(Literal::Number(text.number()?)),
            Rule::cell => Syntax::Literal(Literal::Cell(text.parse()?)),
            Rule::text => Syntax::Literal(Literal::Text(text.quoted()?)),
            _ => Syntax::Name(named(text)),
        };
        self.node(leaf, span, 0)
    }

    fn prefixed(&self, prefix: Pair<'_, Rule>, operand: Parsed) -> Result<Parsed, Diagnostic> {
        let span = span(&prefix).start..operand.span.end;
        match prefix.as_rule() {
            Rule::not => self.operation(Operator::Not, vec![operand.node], span),
            Rule::negate => self.operation(Operator::Negate, vec![operand.node], span),
            _ => {
                let parts = prefix.into_inner();
                let repeat = Loop {
                    quantifier: match parts.peek().map(|word| word.as_rule()) {
                        Some(Rule::some_word) => Quantifier::Some,
                        Some(Rule::one_word) => Quantifier::One,
                        _ => Quantifier::For,
                    },
                    stops: only(&parts, Rule::while_word).next().is_some(),
                    names: self.names(one(&parts, Rule::names))?,
                    sources: self.each(&parts, Rule::source)?,
                    filter: self.each(&parts, Rule::filter)?.pop(),
                    body: operand.node,
                };
                let below =
                    deepest(repeat.sources.iter().chain(&repeat.filter).chain([&repeat.body]));
                self.node(Syntax::Loop(Box::new(repeat)), span, below)
            }
        }
    }

    /// `a[b, c]` is short for `a[[b, c]]`.
    fn indexed(&self, indexed: Parsed, index: Pair<'_, Rule>) -> Result<Parsed, Diagnostic> {
        let brackets = span(&index);
        let mut operands = self.each(&index.into_inner(), Rule::expression)?;
        if operands.len() > 1 {
            operands = vec![self.operation(Operator::List, operands, brackets.clone())?.node];
        }
        operands.insert(0, indexed.node);
        self.operation(Operator::Index, operands, indexed.span.start..brackets.end)
    }

    fn joined(
        &self,
        left: Parsed,
        infix: &Pair<'_, Rule>,
        right: Parsed,
    ) -> Result<Parsed, Diagnostic> {
        let (operator, whole) = (infix_operator(infix.as_rule()), left.span.start..right.span.end);
        let right = match infix.as_rule() {
            Rule::subtract => self.operation(Operator::Negate, vec![right.node], right.span)?.node,
            _ => right.node,
        };
        let chains =
            matches!(operator, Operator::Add | Operator::Multiply | Operator::And | Operator::Or);
        match left.node.syntax {
            Syntax::Operation(same, mut operands) if chains && same == operator => {
                let below = right.depth.max(left.node.depth - 1);
                operands.push(right);
                self.node(Syntax::Operation(operator, operands), whole, below)
            }
            _ if matches!(infix.as_rule(), Rule::is_not | Rule::not_in) => {
                let test = self.operation(operator, vec![left.node, right], whole.clone())?;
                self.operation(Operator::Not, vec![test.node], whole)
            }
            _ => self.operation(operator, vec![left.node, right], whole),
        }
    }
}

fn deepest<'a>(nodes: impl IntoIterator<Item = &'a Node>) -> usize {
    nodes.into_iter().map(|node| node.depth).max().unwrap_or(0)
}

fn infix_operator(rule: Rule) -> Operator {
    match rule {
        Rule::add | Rule::subtract => Operator::Add,
        Rule::multiply => Operator::Multiply,
        Rule::divide => Operator::Divide,
        Rule::remainder => Operator::Remainder,
        Rule::range => Operator::Range,
        Rule::equal => Operator::Compare(Relation::Equal),
        Rule::not_equal => Operator::Compare(Relation::NotEqual),
        Rule::less => Operator::Compare(Relation::Less),
        Rule::at_most => Operator::Compare(Relation::AtMost),
        Rule::greater => Operator::Compare(Relation::Greater),
        Rule::at_least => Operator::Compare(Relation::AtLeast),
        Rule::is | Rule::is_not => Operator::Is,
        Rule::is_in | Rule::not_in => Operator::In,
        Rule::iff => Operator::Iff,
        Rule::and => Operator::And,
        Rule::or => Operator::Or,
        _ => Operator::Implies,
    }
}
