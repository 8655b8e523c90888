//! Cuts a line of a board into numbers, gaps and signs. Spaces between them are optional.

use super::settings::operator;
use crate::format::{Diagnostic, Text};
use crate::model::Operator;

/// More than any line of the largest board holds, however it is spread over a spreadsheet.
const MAX_TOKENS: usize = 100;
/// The longest row: eight cells, their signs and a result.
const USUAL_TOKENS: usize = 17;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Number,
    /// `_`, `?` or `.`
    Gap,
    /// Nothing between two commas: a gap where one is needed, and otherwise nothing.
    EmptyField,
    Operator(Operator),
    Equals,
}

pub type Tokens<'a> = Vec<(Token, Text<'a>)>;

pub fn tokens(line: Text<'_>) -> Result<Tokens<'_>, Diagnostic> {
    // A row has `=`, and there a minus after a cell subtracts. Among results it is always a sign.
    let is_row = line.as_str().trim_start_matches(is_space).find('=').is_some_and(|at| at > 0);
    let mut found: Tokens = Vec::with_capacity(USUAL_TOKENS);
    for word in line.cells() {
        if word.as_str().is_empty() {
            found.push((Token::EmptyField, word));
        }
        let mut rest = word;
        while !rest.as_str().is_empty() && found.len() <= MAX_TOKENS {
            let follows_cell = matches!(found.last(), Some((Token::Number | Token::Gap, _)));
            let (token, length) = first_token(rest, !(is_row && follows_cell))?;
            found.push((token, rest.slice(0..length)));
            rest = rest.slice(length..rest.as_str().len());
        }
        if found.len() > MAX_TOKENS {
            return Err(line.diagnostic("this line is too long: a board is at most 8x8"));
        }
    }
    Ok(found)
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '|'
}

/// The token that starts the text, and its length.
fn first_token(text: Text, may_be_negative: bool) -> Result<(Token, usize), Diagnostic> {
    let digits = |from: usize| text.as_str()[from..].bytes().take_while(u8::is_ascii_digit).count();
    let first = text.as_str().chars().next().unwrap_or_default();
    let is_sign = may_be_negative && operator(first) == Some(Operator::Subtract);
    let start = if is_sign { first.len_utf8() } else { 0 };
    if digits(start) > 0 {
        let end = start + digits(start);
        if text.as_str()[end..].starts_with('.') && digits(end + 1) > 0 {
            return Err(text.slice(0..end + 1 + digits(end + 1)).expected("a whole number"));
        }
        return Ok((Token::Number, end));
    }
    let token = match first {
        '_' | '?' | '.' => Token::Gap,
        '=' => Token::Equals,
        _ => Token::Operator(operator(first).ok_or_else(|| {
            let diagnostic =
                text.slice(0..first.len_utf8()).expected("a number, `_` or an operator");
            diagnostic.help("the operators are + - * and /; write `_` for an empty cell")
        })?),
    };
    Ok((token, first.len_utf8()))
}
