//! The bridge to `grammar/rules.pest`, with a Pratt parser for the operators.

use std::ops::Range;
use std::sync::LazyLock;

use pest::Parser;
use pest::iterators::{Pair, Pairs};
use pest::pratt_parser::{Assoc, Op, PrattParser};

use super::mistakes::{explain, position, refuse_division_as_comment, too_deep};
use super::{
    Declaration, Literal, Loop, MAX_DEPTH, MAX_NESTING, Name, Node, Operator, Quantifier, Quantity,
    Statement, Syntax,
};
use crate::format::{Diagnostic, Text};
use crate::model::Relation;

/// The parser's memory grows with a statement's length.
const MAX_STATEMENT_BYTES: usize = 1 << 18;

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
        .op(Op::postfix(Rule::index) | Op::postfix(Rule::remark))
});

/// The statements of a block's body, up to the first mistake. They may start with `prefix`.
pub fn statements<'a>(
    body: Text<'a>,
    prefix: &'a str,
) -> impl Iterator<Item = Result<Statement<'a>, Diagnostic>> {
    let mut rest = Some(body);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let text = after(text, matched(Rule::blank, text).unwrap_or(0));
        let text =
            text.part(text.as_str().strip_prefix(prefix).unwrap_or(text.as_str()).trim_start());
        (!text.as_str().is_empty()).then(|| {
            let (statement, length) = statement(text)?;
            rest = Some(after(text, length));
            Ok(statement)
        })
    })
}

/// The first statement of a text, and its length.
fn statement(text: Text<'_>) -> Result<(Statement<'_>, usize), Diagnostic> {
    if let Some(quotation) = matched(Rule::text, text) {
        // A sentence that is alone on its line may hold quotes of its own.
        let line = text.part(text.as_str().lines().next().unwrap_or_default().trim_end());
        let sentence = if line.quoted().is_ok() { line } else { text.slice(0..quotation) };
        return Ok((Statement::Sentence(sentence), sentence.as_str().len()));
    }
    let (tree, parts) = Tree::parse(Rule::statement, text)?;
    let statement = match only(&parts, Rule::definition).next().map(Pair::into_inner) {
        None => match only(&parts, Rule::placing).next().map(Pair::into_inner) {
            None => Statement::Rule(tree.expression(one(&parts, Rule::expression))?.node),
            Some(parts) => Statement::Placing(
                tree.text(&one(&parts, Rule::number)),
                tree.expression(one(&parts, Rule::expression))?.node,
            ),
        },
        Some(parts) => Statement::Definition {
            name: tree.name(&one(&parts, Rule::name))?,
            parameters: only(&parts, Rule::names)
                .next()
                .map_or(Ok(Vec::new()), |it| tree.names(it))?,
            body: tree.expression(one(&parts, Rule::expression))?.node,
        },
    };
    Ok((statement, one(&parts, Rule::end).as_span().end()))
}

/// Parses one expression, such as the condition after `needs`.
pub fn formula(text: Text<'_>) -> Result<Node, Diagnostic> {
    let (tree, parts) = Tree::parse(Rule::formula, text)?;
    Ok(tree.expression(one(&parts, Rule::expression))?.node)
}

/// The sorts of declaration, by what follows their first word.
#[derive(Clone, Copy)]
pub enum Line {
    Regions,
    Clue,
    Hidden,
    Values,
    Setting,
}

/// A mistake that needs no other advice is shown the `example`.
pub fn declaration<'a>(
    line: Line,
    text: Text<'a>,
    example: &str,
) -> Result<Declaration<'a>, Diagnostic> {
    let rule = match line {
        Line::Regions => Rule::regions_line,
        Line::Clue => Rule::clue_line,
        Line::Hidden => Rule::hidden_line,
        Line::Values => Rule::values_line,
        Line::Setting => Rule::setting_line,
    };
    let (tree, parts) =
        Tree::parse(rule, text).map_err(|diagnostic| match diagnostic.advice() {
            Some(advice) if !advice.contains("stops short") => diagnostic,
            _ => diagnostic.help(format!("as in `{example}`")),
        })?;
    tree.declaration(parts)
}

/// How much of the text's start a rule of the grammar takes.
fn matched(rule: Rule, text: Text<'_>) -> Option<usize> {
    Grammar::parse(rule, text.as_str()).ok().map(|pairs| pairs.as_str().len())
}

fn after(text: Text<'_>, length: usize) -> Text<'_> {
    text.slice(length..text.as_str().len())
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
    fn parse(rule: Rule, text: Text<'a>) -> Result<(Self, Pairs<'a, Rule>), Diagnostic> {
        let window = text.slice(0..text.as_str().floor_char_boundary(MAX_STATEMENT_BYTES));
        let parsed = Grammar::parse(rule, window.as_str());
        let end = match &parsed {
            Ok(parts) => parts.clone().last().map_or(0, |last| last.as_span().end()),
            Err(error) => position(error),
        };
        let is_cut_short =
            window.as_str().len() < text.as_str().len() && !window.as_str()[end..].contains('\n');
        if is_cut_short {
            let diagnostic = text.diagnostic("this rule is over the limit of 256 KiB");
            return Err(diagnostic.help("split it into several rules"));
        }
        Ok((Self(window), parsed.map_err(|error| explain(window, &error))?))
    }

    fn declaration(&self, parts: Pairs<'_, Rule>) -> Result<Declaration<'a>, Diagnostic> {
        let mut line = Declaration::default();
        for part in parts {
            match part.as_rule() {
                Rule::name | Rule::cell => line.names.push(self.name(&part)?),
                Rule::place => line.place = Some(self.text(&part)),
                Rule::symbol => line.symbols.push(self.text(&part)),
                Rule::or_nothing => line.or_nothing = true,
                Rule::option => line.options.push(self.declaration(part.into_inner())?),
                Rule::value => {
                    let is_open = only(&part.clone().into_inner(), Rule::open_end).next().is_some();
                    let place = self.text(&part).place();
                    line.value =
                        Some(Quantity { node: self.expression(part)?.node, is_open, place });
                }
                _ => {}
            }
        }
        Ok(line)
    }

    /// A name that is being declared.
    fn name(&self, pair: &Pair<'_, Rule>) -> Result<Name, Diagnostic> {
        let text = self.text(pair);
        if matched(Rule::cell, text).is_some() {
            let diagnostic = text.diagnostic(format!("`{text}` is a cell, so it cannot be a name"));
            return Err(diagnostic
                .help("letters followed by digits are always a cell: put `_` between them"));
        }
        Ok(Name { word: text.as_str().to_lowercase(), place: text.place() })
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
            .map_postfix(|operand, postfix| match postfix.as_rule() {
                Rule::index => self.indexed(operand?, postfix),
                _ => {
                    let code = &self.0.as_str()[..postfix.as_span().start()];
                    refuse_division_as_comment(code, self.text(&postfix)).and(operand)
                }
            })
            .map_infix(|left, infix, right| self.joined(left?, &infix, right?))
            .parse(row.filter(|part| !matches!(part.as_rule(), Rule::open_end | Rule::aside)))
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
        for part in
            pair.into_inner().filter(|part| matches!(part.as_rule(), Rule::name | Rule::cell))
        {
            let new = self.name(&part)?;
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
