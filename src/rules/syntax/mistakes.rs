//! Words for what the grammar refuses, and for the slips that people make most.

use pest::error::{Error, ErrorVariant, InputLocation};

use super::MAX_NESTING;
use super::parse::{Rule, formula};
use crate::format::{Diagnostic, Text, nearest};
use crate::grid::Cell;

/// How far back a word in a comment is looked for, to tell whether it is a name.
const MAX_WORDS_SEARCHED: usize = 100;

/// What other languages write, and the advice for it. Longer spellings come first.
const FOREIGN_SYNTAX: [(&str, &str); 12] = [
    ("=>", "write `implies`, or `>=` to compare"),
    ("=<", "write `<=`"),
    ("=", "write `==` to compare"),
    ("&", "write `and`"),
    ("|", "write `or`, or `abs(x)` for a distance"),
    ("!", "write `not`, or `!=` to compare"),
    ("^", "there are no powers: multiply instead"),
    ("*", "there are no powers: multiply instead"),
    (";", "write one rule a line, or join them with `and`"),
    ("#", "a comment starts with `//`"),
    ("'", "a sentence stands in double quotes"),
    (".", "all numbers are whole; a range is written `1..9`"),
];

pub(super) fn position(error: &Error<Rule>) -> usize {
    let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
    at
}

pub(super) fn explain(text: Text<'_>, error: &Error<Rule>) -> Diagnostic {
    let wanted = match &error.variant {
        ErrorVariant::ParsingError { positives, .. } => positives.as_slice(),
        ErrorVariant::CustomError { .. } => return too_deep(text),
    };
    let wants = |rule| wanted.contains(&rule);
    let (before, rest) = text.as_str().split_at(position(error));
    let is_at_end = rest.trim().is_empty();
    let found = text.part(if is_at_end {
        &before[before.trim_end().len()..][..0]
    } else {
        first_token(rest)
    });
    let word = found.as_str();
    let starts_line = is_at_end || before.trim_end_matches([' ', '\t']).ends_with('\n');
    let open = open_brackets(text.part(before));
    let closer = |bracket: Text| if bracket.as_str() == "(" { ")" } else { "]" };
    match (open.last().copied(), word) {
        (Some(bracket), _) if open.len() > MAX_NESTING => return too_deep(bracket),
        (Some(bracket), ")" | "]") if closer(bracket) != word => {
            return found.expected(format_args!("`{}`", closer(bracket)));
        }
        (None, ")" | "]") => return found.diagnostic(format!("this `{word}` closes nothing")),
        (Some(bracket), _) if starts_line && (wants(Rule::close) || wants(Rule::close_list)) => {
            let diagnostic = bracket.diagnostic(format!("this `{bracket}` is never closed"));
            return diagnostic
                .help(format!("add `{}`, or a comma if the list goes on", closer(bracket)));
        }
        (_, "\"" | "“" | "”" | "„") if !wants(Rule::add) => {
            return found.diagnostic("this quote is never closed").help("end the text with `\"`");
        }
        _ => {}
    }
    let diagnostic = found.expected(match () {
        () if wants(Rule::per_word) => "`per` and a place",
        () if wants(Rule::place) => "a place, such as `row` or `cell`",
        () if wants(Rule::in_word) => "`in`",
        () if wants(Rule::colon) && wants(Rule::if_word) => "`:` before the rule to repeat",
        () if wants(Rule::colon) => "`:`",
        () if wants(Rule::becomes) && !wants(Rule::add) => "`=`",
        () if wants(Rule::close) && wants(Rule::comma) => "`,` or `)`",
        () if wants(Rule::close_list) && wants(Rule::comma) => "`,` or `]`",
        () if wants(Rule::close) && wants(Rule::add) => "an operator or `)`",
        () if wants(Rule::EOI) && wants(Rule::comma) => "`,` before the next option",
        () if wants(Rule::add) => "an operator or the end of the rule",
        () if wants(Rule::names) || wants(Rule::name) && !wants(Rule::number) => "a name",
        () => "a number, a cell or a name",
    });
    let is_operator = ["and", "or", "implies", "iff"].contains(&word)
        || word.starts_with(['+', '*', '/', '<', '>']);
    let keyword = nearest(word, ["and", "or", "implies", "in", "if"]).filter(|&near| near != word);
    let habit = FOREIGN_SYNTAX.iter().find(|(spelling, _)| rest.starts_with(spelling));
    match (habit, keyword) {
        _ if before.is_empty() && is_operator => {
            diagnostic.help("to go on with a rule, end the line before with this operator")
        }
        (Some((_, advice)), _) => diagnostic.help(*advice),
        (None, Some(keyword)) if word.len() > 1 => {
            diagnostic.help(format!("did you mean `{keyword}`?"))
        }
        _ if word.is_empty() => diagnostic.help("the rule stops short here"),
        _ => diagnostic,
    }
}

pub fn too_deep(text: Text<'_>) -> Diagnostic {
    text.diagnostic(format!("this nests deeper than the limit of {MAX_NESTING}"))
        .help("split the rule into simpler ones")
}

/// The brackets that are still open at the end of some code, the innermost last.
fn open_brackets(code: Text<'_>) -> Vec<Text<'_>> {
    let lines = code.as_str().lines().filter_map(|line| line.split("//").next());
    let unquoted = lines.flat_map(|line| line.split('"').step_by(2));
    let mut open = Vec::new();
    for bracket in unquoted.flat_map(|part| part.matches(['(', '[', ')', ']'])) {
        if "([".contains(bracket) {
            open.push(code.part(bracket));
        } else {
            open.pop();
        }
    }
    open
}

/// Nothing, at the end of a line.
fn first_token(text: &str) -> &str {
    let word = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    &text[..word.max(text.chars().next().filter(|&c| c != '\n').map_or(0, char::len_utf8))]
}

/// Refuses a comment that reads as the rest of the `code` before it, as in `A1 // 2`.
pub(super) fn refuse_division_as_comment(code: &str, comment: Text<'_>) -> Result<(), Diagnostic> {
    let inside = &comment.as_str()[2..];
    let inside = inside.split_once("//").map_or(inside, |(first, _)| first).trim();
    let is_code = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_digit())
            || word.parse::<Cell>().is_ok()
            || ["width", "height", "and", "or", "not", "implies"].contains(&word)
            || inside.contains(&format!("{word}("))
            || words(code).rev().take(MAX_WORDS_SEARCHED).any(|used| used == word)
    };
    if inside.len() > 200 || !words(inside).all(is_code) || formula(comment.part(inside)).is_err() {
        return Ok(());
    }
    let diagnostic =
        comment.slice(0..2).diagnostic("`//` starts a comment, but this looks like a division");
    Err(diagnostic.help("write `/` to divide, or move the comment to a line of its own"))
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}
