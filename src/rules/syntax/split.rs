//! Cuts a `rules` block into sentences and statements, and checks their brackets.

use super::MAX_NESTING;
use super::mistakes::refuse_division_as_comment;
use crate::format::{Diagnostic, Text};

/// The parser's memory grows with a statement's length.
const LONGEST_STATEMENT: usize = 1 << 18;
const QUOTES: [char; 4] = ['"', '“', '”', '„'];
const JOINING_WORDS: [&str; 9] = ["iff", "while", "and", "or", "not", "implies", "in", "if", "is"];

pub enum Piece<'a> {
    /// With its quotes.
    Sentence(Text<'a>),
    Statement(Text<'a>),
}

/// The pieces of a block's body, up to the first fault.
pub fn pieces(body: Text<'_>) -> impl Iterator<Item = Result<Piece<'_>, Diagnostic>> {
    let mut rest = body;
    std::iter::from_fn(move || {
        let text = after_blanks(rest);
        let is_sentence = text.as_str().chars().next().map(|first| QUOTES.contains(&first))?;
        let length = if is_sentence { sentence_length(text) } else { statement_length(text) };
        let whole = text.as_str().len();
        rest = text.slice(*length.as_ref().unwrap_or(&whole)..whole);
        let piece = if is_sentence { Piece::Sentence } else { Piece::Statement };
        Some(length.map(|length| piece(text.slice(0..length))))
    })
}

fn after_blanks(text: Text<'_>) -> Text<'_> {
    let mut rest = text.as_str().trim_start();
    while rest.starts_with("//") {
        rest = rest[line_length(rest)..].trim_start();
    }
    text.part(rest)
}

fn line_length(text: &str) -> usize {
    text.find('\n').unwrap_or(text.len())
}

/// A sentence that is alone on its line may hold quotes of its own.
fn sentence_length(text: Text<'_>) -> Result<usize, Diagnostic> {
    let line = text.as_str()[..line_length(text.as_str())].trim_end();
    if text.part(line).quoted().is_ok() { Ok(line.len()) } else { quotation_length(text) }
}

fn quotation_length(text: Text<'_>) -> Result<usize, Diagnostic> {
    let mut inside = text.as_str().char_indices().skip(1).take_while(|&(_, c)| c != '\n');
    while let Some((at, c)) = inside.next() {
        if c == '\\' {
            inside.next();
        } else if QUOTES.contains(&c) {
            return Ok(at + c.len_utf8());
        }
    }
    Err(text.diagnostic("this quote is never closed").help("end the text with `\"`"))
}

/// Up to the end of the first line that is outside brackets and does not ask for more.
pub(super) fn statement_length(text: Text<'_>) -> Result<usize, Diagnostic> {
    let all = text.as_str();
    let mut open: Vec<Text> = Vec::new();
    let (mut at, mut end) = (0, 0);
    while let Some(c) = all[at..].chars().next() {
        let rest = text.slice(at..all.len());
        if rest.as_str().starts_with("//") {
            let comment = rest.slice(0..line_length(rest.as_str()));
            refuse_division_as_comment(&all[..end], &all[end..at], comment)?;
            at += comment.as_str().len();
            continue;
        }
        let length = if QUOTES.contains(&c) { quotation_length(rest)? } else { c.len_utf8() };
        match c {
            '\n' if open.is_empty() && !asks_for_more(&all[..end]) => break,
            '(' | '[' if open.len() == MAX_NESTING => return Err(too_deep(rest.slice(0..1))),
            '(' | '[' => open.push(rest.slice(0..1)),
            ')' | ']' => close(open.pop(), rest.slice(0..1))?,
            _ => {}
        }
        at += length;
        if !c.is_whitespace() {
            end = at;
        }
        if at > LONGEST_STATEMENT {
            let diagnostic = text.diagnostic("this rule is over the limit of 256 KiB");
            return Err(diagnostic.help("split it into several rules"));
        }
    }
    match open.pop() {
        Some(bracket) => Err(bracket
            .diagnostic(format!("this `{bracket}` is never closed"))
            .help(format!("add `{}`", closer(bracket)))),
        None => Ok(end),
    }
}

pub fn too_deep(text: Text<'_>) -> Diagnostic {
    text.diagnostic(format!("this nests deeper than the limit of {MAX_NESTING}"))
        .help("split the rule into simpler ones")
}

fn closer(opening: Text<'_>) -> &'static str {
    if opening.as_str() == "(" { ")" } else { "]" }
}

fn close(opening: Option<Text<'_>>, closing: Text<'_>) -> Result<(), Diagnostic> {
    match opening {
        Some(opening) if closer(opening) == closing.as_str() => Ok(()),
        Some(opening) => Err(closing.expected(format_args!("`{}`", closer(opening)))),
        None => Err(closing.diagnostic(format!("this `{closing}` closes nothing"))),
    }
}

pub(super) fn asks_for_more(code: &str) -> bool {
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    let last_word = &code[code.trim_end_matches(in_word).len()..];
    code.ends_with(|c| ":,=+-−–*×/÷%<>≠≤≥…".contains(c))
        || code.ends_with("..")
        || JOINING_WORDS.iter().any(|word| word.eq_ignore_ascii_case(last_word))
}
