//! A `rules` block, parsed and checked.

use std::sync::Arc;

use super::Layout;
use super::check::{Checker, Expected, Scope, Term};
use super::expand::{Bindings, expand};
use super::genre::root;
use super::placing::Placing;
use super::syntax::{self, Statement};
use crate::format::{Block, Diagnostic, Section, Text, Writer};
use crate::model::Model;

/// A rule with no sentence is named by at most this many of its own characters.
const MAX_NAME_LENGTH: usize = 160;

#[derive(Clone, Debug)]
pub struct Rule {
    pub sentence: String,
    pub term: Arc<Term>,
    /// Whether it names regions or runs, which a generator draws afresh for each puzzle.
    pub reads_layout: bool,
    /// Whether it stands in a `generate` block, so that only a generator sees it.
    pub is_taste: bool,
    /// Whether it only spells out what the others imply, and so is not listed among the rules.
    pub is_tip: bool,
}

/// How the sentence of a tip starts.
const TIP: &str = "tip: ";

/// The blocks that hold conditions, in the order in which they see each other's helpers.
pub const BLOCKS: [&str; 2] = ["rules", "generate"];

/// The `rules` and `generate` blocks of a puzzle, which add to those of its kind.
#[derive(Debug)]
pub struct PuzzleRules {
    /// Each block's name, and all that stood between its braces.
    pub(super) texts: Vec<(&'static str, String)>,
    pub(super) rules: Vec<Rule>,
    pub(super) placings: Vec<Arc<Placing>>,
}

impl PuzzleRules {
    /// For a kind that is no genre.
    pub fn read(section: &Section) -> Result<Option<Arc<Self>>, Diagnostic> {
        match root().read_puzzle_rules(section)? {
            Some(own) if !own.placings.is_empty() => {
                Err(section.diagnostic("only the puzzles of a genre can `place` marks"))
            }
            own => Ok(own),
        }
    }

    pub(super) fn in_scope(
        section: &Section,
        blocks: &[&'static str],
        scope: &Scope,
    ) -> Result<Option<Arc<Self>>, Diagnostic> {
        let mut texts = Vec::new();
        for &name in blocks {
            texts.extend(section.block(name)?.map(|block| (name, block.body.as_str().to_string())));
        }
        if texts.is_empty() {
            return Ok(None);
        }
        let mut placings = Vec::new();
        let rules = read_rules(section, blocks, &mut scope.clone(), &mut placings)?;
        Ok(Some(Arc::new(Self { texts, rules, placings })))
    }

    /// The body of the block with this name, as it was written.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.texts.iter().find(|(own, _)| *own == name).map(|(_, text)| text.as_str())
    }

    pub fn write(&self, out: &mut Writer) {
        self.texts.iter().for_each(|(name, text)| out.verbatim(name, text));
    }

    /// Adds the rules to the model of a board with no blocked squares.
    pub fn add_to(&self, model: &mut Model, with_taste: bool) -> Result<(), Diagnostic> {
        let layout = Layout::open(model.size);
        let rules = Vec::from_iter(self.rules.iter().filter(|rule| with_taste || !rule.is_taste));
        expand(model, &Bindings::plain(&layout, &[]), &rules).map_err(|failed| failed.diagnostic)
    }
}

/// The rules and taste in these blocks of a section. Their helpers are added to `scope`.
pub fn read_rules(
    section: &Section,
    blocks: &[&str],
    scope: &mut Scope,
    placings: &mut Vec<Arc<Placing>>,
) -> Result<Vec<Rule>, Diagnostic> {
    let mut rules = Vec::new();
    for &name in blocks {
        if let Some(block) = section.block(name)? {
            rules.extend(read_block(block, name == "generate", scope, placings)?);
        }
    }
    Ok(rules)
}

/// A genre's patterns, each under a sentence that starts with its name. Their helpers stay theirs.
pub fn read_patterns(section: &Section, scope: &Scope) -> Result<Vec<Rule>, Diagnostic> {
    let Some(block) = section.block("patterns")? else { return Ok(Vec::new()) };
    let patterns = read_block(block, false, &mut scope.clone(), &mut Vec::new())?;
    let is_named = |rule: &&Rule| {
        let is_quoted = block.body.as_str().contains(&format!("\"{}", rule.name()));
        is_quoted && rule.sentence.contains(':') && !rule.name().trim().is_empty()
    };
    match patterns.iter().find(|rule| !is_named(rule)) {
        Some(rule) => Err((rule.term.place.diagnostic("this pattern has no name"))
            .help("put a line above it such as \"sandwich: a cell between two alike differs\"")),
        None => Ok(patterns),
    }
}

impl Rule {
    /// What its sentence says before a colon.
    fn name(&self) -> &str {
        self.sentence.split(':').next().unwrap_or_default()
    }
}

fn read_block(
    block: Block<'_>,
    is_taste: bool,
    scope: &mut Scope,
    placings: &mut Vec<Arc<Placing>>,
) -> Result<Vec<Rule>, Diagnostic> {
    // What is placed is written into `rules`, which cannot see the helpers of `generate`.
    let outer = is_taste.then(|| scope.clone());
    let mut checker = Checker::new(scope);
    let mut rules = Vec::new();
    let mut above: Option<Text> = None;
    for statement in syntax::statements(block.body, if is_taste { "prefer " } else { "" }) {
        let earlier = above.take();
        let sentence = earlier.map(Text::quoted).transpose()?.filter(|it| !it.is_empty());
        let tip = sentence.as_ref().and_then(|it| Some(it.strip_prefix(TIP)?.to_string()));
        match statement? {
            Statement::Sentence(text) => {
                above = earlier.map_or(Ok(Some(text)), |it| Err(names_nothing(it)))?
            }
            Statement::Definition { name, parameters, body } => {
                checker.define(&name, parameters, body, sentence)?;
            }
            Statement::Placing(count, call) => {
                let misplaced = || call.place.diagnostic("`place` belongs in a `generate` block");
                placings.push(Placing::read(count, &call, outer.as_ref().ok_or_else(misplaced)?)?);
            }
            Statement::Rule(node) => rules.push(Rule {
                term: checker.expect(&node, Expected::Condition)?,
                is_taste,
                reads_layout: std::mem::take(&mut checker.read_layout),
                is_tip: tip.is_some(),
                sentence: (tip.or(sentence).or_else(|| checker.sentence_of(&node)))
                    .unwrap_or_else(|| on_one_line(node.place.text())),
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
    match joined.char_indices().nth(MAX_NAME_LENGTH) {
        Some((cut, _)) => format!("{}...", &joined[..cut]),
        None => joined,
    }
}
