//! Words for what the grammar refuses, and for the slips that people make most.

use pest::error::{Error, ErrorVariant, InputLocation};

use super::parse::{Rule, formula};
use super::split::asks_for_more;
use crate::format::{Diagnostic, Text, nearest};
use crate::grid::Cell;

/// How far back a word in a comment is looked for, to tell whether it is a name.
const WORDS_IN_VIEW: usize = 100;

/// What other languages write, and the advice for it. Longer spellings come first.
const HABITS: [(&str, &str); 12] = [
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

pub(super) fn explain(text: Text<'_>, error: &Error<Rule>) -> Diagnostic {
    let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
    let wanted = match &error.variant {
        ErrorVariant::ParsingError { positives, .. } => positives.as_slice(),
        ErrorVariant::CustomError { .. } => &[],
    };
    let rest = &text.as_str()[at..];
    let found = text.part(first_token(rest));
    let wants = |rule| wanted.contains(&rule);
    let diagnostic = found.expected(match () {
        () if wants(Rule::in_word) => "`in`",
        () if wants(Rule::colon) => "`:` before the rule to repeat",
        () if wants(Rule::becomes) && !wants(Rule::add) => "`=`",
        () if wants(Rule::close) && wants(Rule::comma) => "`,` or `)`",
        () if wants(Rule::close_list) && wants(Rule::comma) => "`,` or `]`",
        () if wants(Rule::close) && wants(Rule::add) => "an operator or `)`",
        () if wants(Rule::add) => "an operator or the end of the rule",
        () if wants(Rule::names) => "a name",
        () => "a number, a cell or a name",
    });
    let word = found.as_str();
    let starts_with_operator = at == 0 && asks_for_more(word) && word != "=";
    let keyword = nearest(word, ["and", "or", "implies", "in", "if"]).filter(|&near| near != word);
    let habit = HABITS.iter().find(|(spelling, _)| rest.starts_with(spelling));
    match (habit, keyword) {
        _ if starts_with_operator => {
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

fn first_token(text: &str) -> &str {
    let word = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    &text[..word.max(text.chars().next().map_or(0, char::len_utf8))]
}

/// Refuses a comment that reads as the rest of the `code` before it, as in `A1 // 2`.
pub(super) fn refuse_division_as_comment(
    code: &str,
    gap: &str,
    comment: Text<'_>,
) -> Result<(), Diagnostic> {
    let after_operand = code.ends_with(|c: char| c.is_alphanumeric() || c == ')' || c == ']');
    if !after_operand || gap.contains('\n') || asks_for_more(code) {
        return Ok(());
    }
    let inside = &comment.as_str()[2..];
    let inside = inside.split_once("//").map_or(inside, |(first, _)| first).trim();
    let is_code = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_digit())
            || word.parse::<Cell>().is_ok()
            || ["width", "height", "and", "or", "not", "implies"].contains(&word)
            || inside.contains(&format!("{word}("))
            || words(code).rev().take(WORDS_IN_VIEW).any(|used| used == word)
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
