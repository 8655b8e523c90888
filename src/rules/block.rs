//! A `rules` block, parsed and checked.

use std::sync::Arc;

use super::check::{Checker, Scope, Term, Wanted};
use super::expand::{Bindings, expand};
use super::genre::root;
use super::syntax::{self, Piece, Statement};
use super::{Layout, Model};
use crate::format::{Block, Diagnostic, Text};

/// A rule with no sentence is named by at most this many of its own characters.
const LONGEST_NAME: usize = 160;

#[derive(Clone, Debug)]
pub struct Rule {
    pub sentence: String,
    pub term: Arc<Term>,
    /// Whether it names regions or runs, which a generator draws afresh for each puzzle.
    pub reads_layout: bool,
}

/// The `rules` block of a puzzle, which adds to those of its kind.
#[derive(Debug)]
pub struct Extra {
    /// All that stood between the braces.
    pub text: String,
    pub(super) rules: Vec<Rule>,
}

impl Extra {
    /// For a kind that is no genre.
    pub fn read(block: Block<'_>) -> Result<Self, Diagnostic> {
        root().read_extra(block)
    }

    pub(super) fn in_scope(block: Block<'_>, mut scope: Scope) -> Result<Self, Diagnostic> {
        Ok(Self { text: block.body.as_str().to_string(), rules: read_rules(block, &mut scope)? })
    }

    /// Adds the rules to the model of a board with no blocked squares.
    pub fn add_to(&self, model: &mut Model) -> Result<(), Diagnostic> {
        let (layout, rules) = (Layout::open(model.size), Vec::from_iter(&self.rules));
        expand(model, &Bindings::plain(&layout, &[]), &rules).map_err(|failed| failed.diagnostic)
    }
}

/// The block's rules. Its helpers are added to `scope`.
pub fn read_rules(block: Block<'_>, scope: &mut Scope) -> Result<Vec<Rule>, Diagnostic> {
    let mut checker = Checker::new(scope);
    let mut rules = Vec::new();
    let mut above: Option<Text> = None;
    for piece in syntax::pieces(block.body) {
        let text = match (piece?, above) {
            (Piece::Statement(text), _) => text,
            (Piece::Sentence(_), Some(unused)) => return Err(names_nothing(unused)),
            (Piece::Sentence(sentence), None) => {
                above = Some(sentence);
                continue;
            }
        };
        let sentence = above.take().map(Text::quoted).transpose()?.filter(|it| !it.is_empty());
        match syntax::statement(text)? {
            Statement::Definition { name, parameters, body } => {
                checker.define(&name, parameters, body, sentence)?;
            }
            Statement::Rule(node) => rules.push(Rule {
                term: checker.expect(&node, Wanted::Condition)?,
                reads_layout: std::mem::take(&mut checker.read_layout),
                sentence: (sentence.or_else(|| checker.sentence_of(&node)))
                    .unwrap_or_else(|| on_one_line(text)),
            }),
        }
    }
    above.map_or(Ok(rules), |unused| Err(names_nothing(unused)))
}

fn names_nothing(sentence: Text<'_>) -> Diagnostic {
    sentence
        .diagnostic("this sentence has no rule under it")
        .help("a quoted sentence names the next rule; a comment starts with `//`")
}

fn on_one_line(rule: Text<'_>) -> String {
    let lines = Block { name: rule, body: rule }.lines();
    let joined = lines.flat_map(Text::words).map(Text::as_str).collect::<Vec<_>>().join(" ");
    match joined.char_indices().nth(LONGEST_NAME) {
        Some((cut, _)) => format!("{}...", &joined[..cut]),
        None => joined,
    }
}
