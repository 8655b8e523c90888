//! The text of rules becomes a tree. Names and types are not looked at yet.

mod mistakes;
mod parse;

pub use mistakes::too_deep;
pub use parse::{Line, declaration, formula, statements};

use crate::format::{Place, Text};
use crate::grid::{Cell, Size};
use crate::model::Relation;

/// How deep brackets, loops and prefixes may nest.
pub const MAX_NESTING: usize = 64;
/// How deep a tree may grow, with a few operators to each bracket and its helpers written out.
pub const MAX_DEPTH: usize = 4 * MAX_NESTING;

pub enum Statement<'a> {
    /// Quoted words that name the next rule or helper.
    Sentence(Text<'a>),
    Rule(Node),
    /// `place count helper(arguments)`
    Placing(Text<'a>, Node),
    /// `let name(parameters) = body`
    Definition {
        name: Name,
        parameters: Vec<Name>,
        body: Node,
    },
}

/// A line of a genre, or one of the options after its colon. Each sort has only some of the parts.
#[derive(Default)]
pub struct Declaration<'a> {
    /// What it declares, or the word that an option starts with.
    pub names: Vec<Name>,
    /// The word after `per`.
    pub place: Option<Text<'a>>,
    pub value: Option<Quantity>,
    pub symbols: Vec<Text<'a>>,
    pub or_nothing: bool,
    pub options: Vec<Declaration<'a>>,
}

/// A number or a range in a declaration.
pub struct Quantity {
    pub node: Node,
    /// Whether it is a range with no upper end, as in `1..`.
    pub is_open: bool,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub struct Name {
    /// In lower case.
    pub word: String,
    pub place: Place,
}

#[derive(Debug)]
pub struct Node {
    pub syntax: Syntax,
    pub place: Place,
    depth: usize,
}

#[derive(Debug)]
pub enum Syntax {
    Literal(Literal),
    Name(Name),
    Call(Name, Vec<Node>),
    /// Chains of `+`, `*`, `and` and `or` are one node each, and `a - b` is `a + -b`.
    Operation(Operator, Vec<Node>),
    Loop(Box<Loop>),
}

#[derive(Clone, Debug)]
pub enum Literal {
    Number(i64),
    Cell(Cell),
    Size(Size),
    Text(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Negate,
    Add,
    Multiply,
    Divide,
    Remainder,
    Range,
    Compare(Relation),
    Is,
    In,
    Not,
    And,
    Or,
    Implies,
    Iff,
    /// `[a, b]`
    List,
    /// `a[b]`
    Index,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantifier {
    For,
    Some,
    One,
}

/// `for names in sources if filter: body`
#[derive(Debug)]
pub struct Loop {
    pub quantifier: Quantifier,
    pub names: Vec<Name>,
    pub sources: Vec<Node>,
    pub filter: Option<Node>,
    /// Whether the filter follows `while`, so that the first member to fail it ends the loop.
    pub stops: bool,
    pub body: Node,
}
