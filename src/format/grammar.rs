//! The bridge to `grammar/pz.pest`.

use std::ops::Range;

use pest::Parser;
use pest::iterators::Pair;

use super::{Diagnostic, Text};

#[derive(pest_derive::Parser)]
#[grammar = "grammar/pz.pest"]
struct Grammar;

/// A setting or a block, as spans of its section's text.
#[derive(Clone, Debug)]
pub struct Entry {
    pub name: Range<usize>,
    pub content: Range<usize>,
    pub is_block: bool,
}

/// The first entry of `text`, and what follows it.
pub fn entry(text: Text<'_>) -> Result<Option<(Entry, Text<'_>)>, Diagnostic> {
    let parsed = Grammar::parse(Rule::entry, text.as_str()).ok().and_then(|mut pairs| pairs.next());
    let Some(pair) = parsed else { return Err(text.expected("a setting or a block")) };
    let placed = |pair: &Pair<'_, Rule>| text.slice(pair.as_span().start()..pair.as_span().end());
    let rest = text.slice(pair.as_span().end()..text.as_str().len());
    let (rule, whole) = (pair.as_rule(), placed(&pair));
    let mut parts = pair.into_inner().map(|part| placed(&part));
    let (name, content) = match (rule, parts.next(), parts.next(), parts.next()) {
        (Rule::EOI, ..) => return Ok(None),
        (Rule::setting, Some(name), Some(value), _) => (name, value.trim()),
        (Rule::block, Some(name), Some(body), Some(_close)) => (name, body),
        (Rule::block, Some(name), ..) => {
            let diagnostic = name.diagnostic(format!("the `{name}` block is never closed"));
            return Err(diagnostic.help("end it with `}`"));
        }
        _ => return Err(stray(whole)),
    };
    let entry = Entry { name: name.span(), content: content.span(), is_block: rule == Rule::block };
    Ok(Some((entry, rest)))
}

fn stray(word: Text<'_>) -> Diagnostic {
    word.expected("a setting or a block").help(match word.as_str().chars().next() {
        Some('#') => "a comment starts with `//`",
        Some('}') => "no block is open here",
        Some('{') => "a block starts with its name, as in `board {`",
        Some('\0') => "save the file as UTF-8, or as UTF-16 with a byte order mark",
        _ => "rows of cells go inside a block, such as `board { ... }`",
    })
}

pub struct Quotation<'a> {
    pub inside: &'a str,
    /// Where the closing quote ends, if there is one.
    pub end: Option<usize>,
}

/// The quoted text that `text` starts with.
pub fn quotation(text: &str) -> Option<Quotation<'_>> {
    let mut parts = Grammar::parse(Rule::quoted, text).ok()?.next()?.into_inner();
    let inside = parts.next()?.as_str();
    Some(Quotation { inside, end: parts.next().map(|quote| quote.as_span().end()) })
}
