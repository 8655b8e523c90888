//! The type checker: a syntax tree becomes a [`Term`], with names resolved and helpers written out.

mod builtins;
mod names;
mod operations;
mod scope;
mod types;

pub use builtins::{Function, Geometry, Lines, Topology};
pub use scope::{Definition, Helper, Scope, Table};
pub use types::{Expected, TableType, Type};

use std::sync::Arc;

use super::syntax::{self, Literal, MAX_DEPTH, Node, Operator, Quantifier, Syntax};
use crate::format::{Diagnostic, Place};

/// How many terms one block may come to, with its helpers written out.
const MAX_TERMS: usize = 500_000;

#[derive(Debug)]
pub struct Term {
    pub form: Form,
    pub kind: Type,
    pub place: Place,
    /// The variables of outer loops that it reads.
    pub free: Vec<usize>,
    /// Whether it comes to the same whatever the regions are, and draws nothing and builds no graph.
    pub is_portable: bool,
    depth: usize,
}

#[derive(Debug)]
pub enum Form {
    Literal(Literal),
    /// The member that a loop has reached.
    Variable(usize),
    Setting(usize),
    Regions(usize),
    /// Has no value of its own: it is only ever the first operand of an index.
    Table(Table),
    Call(Function, Vec<Arc<Term>>),
    Operation(Operator, Vec<Arc<Term>>),
    Loop(Loop),
}

/// With a condition as its body it is a condition, and with anything else a list.
#[derive(Debug)]
pub struct Loop {
    pub quantifier: Quantifier,
    /// With several variables, each member is unpacked into them.
    pub variables: std::ops::Range<usize>,
    pub sources: Vec<Arc<Term>>,
    pub filter: Option<Arc<Term>>,
    /// Whether the first member to fail the filter ends the loop.
    pub stops: bool,
    pub body: Arc<Term>,
}

/// The names that the code being checked can see, and where its mistakes are reported.
struct CallFrame {
    /// Loop variables and parameters, the innermost last.
    locals: Vec<(String, Arc<Term>)>,
    /// How many of the scope's names.
    visible: usize,
    /// The call to point at, inside a helper that was written somewhere else.
    caller: Option<Place>,
}

/// Checks the statements of one block, in order.
pub struct Checker<'a> {
    scope: &'a mut Scope,
    /// How many names the scope had before this block.
    inherited: usize,
    frame: CallFrame,
    variables: usize,
    terms: usize,
    depth: usize,
    /// Set whenever regions or runs are named.
    pub read_layout: bool,
}

impl<'a> Checker<'a> {
    pub fn new(scope: &'a mut Scope) -> Self {
        let inherited = scope.0.len();
        let frame = CallFrame { locals: Vec::new(), visible: inherited, caller: None };
        Self { scope, inherited, frame, variables: 0, terms: 0, depth: 0, read_layout: false }
    }

    pub fn expect(&mut self, node: &Node, wanted: Expected) -> Result<Arc<Term>, Diagnostic> {
        let term = self.check(node)?;
        require(&term, wanted)?;
        Ok(term)
    }

    fn check(&mut self, node: &Node) -> Result<Arc<Term>, Diagnostic> {
        let place = self.reported_at(&node.place);
        self.terms += 1;
        if self.depth == MAX_DEPTH || self.terms > MAX_TERMS {
            return Err(too_large(&place));
        }
        self.depth += 1;
        let term = match &node.syntax {
            Syntax::Literal(literal) => {
                Term::new(Form::Literal(literal.clone()), kind_of(literal), place)
            }
            Syntax::Name(name) => self.name(name),
            Syntax::Call(name, arguments) => self.call(name, arguments, place),
            Syntax::Operation(operator, operands) => self.operation(*operator, operands, place),
            Syntax::Loop(repeat) => self.repeat(repeat, place),
        };
        self.depth -= 1;
        let term = term?;
        self.read_layout |= match term.form {
            Form::Call(function, _) => function.reads_layout(),
            _ => matches!(term.form, Form::Regions(_)),
        };
        Ok(term)
    }

    fn check_each(&mut self, nodes: &[Node]) -> Result<Vec<Arc<Term>>, Diagnostic> {
        nodes.iter().map(|node| self.check(node)).collect()
    }

    fn reported_at(&self, place: &Place) -> Place {
        self.frame.caller.as_ref().unwrap_or(place).clone()
    }

    fn repeat(&mut self, repeat: &syntax::Loop, place: Place) -> Result<Arc<Term>, Diagnostic> {
        let sources = self.check_each(&repeat.sources)?;
        sources.iter().try_for_each(|source| require(source, Expected::List))?;
        let mut member = common_type(&sources)?.member().unwrap_or(Type::Unknown);
        if let [_, extra, ..] = &repeat.names[..] {
            member = member.member().ok_or_else(|| {
                let diagnostic =
                    self.reported_at(&extra.place).diagnostic(format!("cannot unpack {member}"));
                diagnostic.help("use one name, or loop over `pairs(...)` to get two at a time")
            })?;
        }
        let variables = self.variables..self.variables + repeat.names.len();
        self.variables = variables.end;
        let outer = self.frame.locals.len();
        for (name, variable) in repeat.names.iter().zip(variables.clone()) {
            let term = Term::new(Form::Variable(variable), member.clone(), place.clone())?;
            self.frame.locals.push((name.word.clone(), term));
        }
        let filter =
            repeat.filter.as_ref().map(|it| self.expect(it, Expected::Condition)).transpose()?;
        let body = self.check(&repeat.body)?;
        self.frame.locals.truncate(outer);
        let kind = match &body.kind {
            Type::Condition | Type::Unknown => body.kind.clone(),
            _ if repeat.quantifier != Quantifier::For => {
                return Err(mismatch(&body, Expected::Condition));
            }
            _ => list_of(&body)?,
        };
        Term::new(
            Form::Loop(Loop {
                quantifier: repeat.quantifier,
                stops: repeat.stops,
                variables,
                sources,
                filter,
                body,
            }),
            kind,
            place,
        )
    }
}

impl Term {
    fn new(form: Form, kind: Type, place: Place) -> Result<Arc<Self>, Diagnostic> {
        let (parts, bound): (Vec<&Arc<Term>>, _) = match &form {
            Form::Call(_, parts) | Form::Operation(_, parts) => (parts.iter().collect(), 0..0),
            Form::Loop(it) => (
                it.sources.iter().chain(&it.filter).chain([&it.body]).collect(),
                it.variables.clone(),
            ),
            _ => (Vec::new(), 0..0),
        };
        let depth = 1 + parts.iter().map(|part| part.depth).max().unwrap_or(0);
        if depth > MAX_DEPTH {
            return Err(too_large(&place));
        }
        let mut free: Vec<usize> = parts.iter().flat_map(|part| &part.free).copied().collect();
        if let Form::Variable(variable) = form {
            free.push(variable);
        }
        free.retain(|variable| !bound.contains(variable));
        free.sort_unstable();
        free.dedup();
        let is_portable = parts.iter().all(|part| part.is_portable)
            && match form {
                Form::Regions(_)
                | Form::Call(Function::Draw | Function::LargestRegion | Function::Topology(_), _) => {
                    false
                }
                Form::Call(function, _) => !function.reads_layout(),
                _ => true,
            };
        Ok(Arc::new(Self { form, kind, place, free, is_portable, depth }))
    }
}

fn too_large(place: &Place) -> Diagnostic {
    place.diagnostic(format!(
        "with their helpers written out, the rules are over the limit of 500,000 terms \
         or {MAX_DEPTH} levels"
    ))
}

fn kind_of(literal: &Literal) -> Type {
    match literal {
        Literal::Number(_) => Type::Number,
        Literal::Cell(_) => Type::Cell,
        Literal::Size(_) => Type::Size,
        Literal::Text(_) => Type::Text,
    }
}

fn require(term: &Term, wanted: Expected) -> Result<(), Diagnostic> {
    let is_loop = || matches!(&term.form, Form::Loop(it) if it.quantifier == Quantifier::For);
    if term.kind.fits(wanted)
        && (wanted != Expected::Tests || is_loop() || term.kind == Type::Unknown)
    {
        Ok(())
    } else {
        Err(mismatch(term, wanted))
    }
}

fn mismatch(term: &Term, wanted: Expected) -> Diagnostic {
    // A loop over numbers where a rule should be: the fault is in its body.
    if let (Form::Loop(repeat), Expected::Condition) = (&term.form, wanted) {
        return mismatch(&repeat.body, wanted);
    }
    let text = term.place.text();
    let diagnostic = text.diagnostic(format!("expected {wanted}, but `{text}` is {}", term.kind));
    match types::advice(&term.kind, wanted) {
        Some(advice) => diagnostic.help(advice),
        None => diagnostic,
    }
}

/// The type of a list that holds this term.
fn list_of(member: &Term) -> Result<Type, Diagnostic> {
    if [Expected::List, Expected::Number, Expected::Direction]
        .iter()
        .any(|&it| member.kind.fits(it))
    {
        return Ok(member.kind.clone().list());
    }
    Err(member.place.diagnostic(format!(
        "a list holds cells, numbers, directions or lists, not {}",
        member.kind
    )))
}

fn common_type(terms: &[Arc<Term>]) -> Result<Type, Diagnostic> {
    terms.iter().try_fold(Type::Unknown, |so_far, term| {
        so_far.common(&term.kind).ok_or_else(|| {
            let text = term.place.text();
            let message =
                format!("`{text}` is {}, but what comes before it is {so_far}", term.kind);
            text.diagnostic(message)
                .help("`join(a, b)` makes one group of two, and `[a]` a list of one")
        })
    })
}
