//! What a line of text looks like, which decides who reads it.

use std::collections::BTreeSet;

use super::{json, line, mines, paste, puzzlink, tatham};
use crate::format::{after_head, is_blank, link};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Blank,
    /// `// words`, `# words`, a Markdown fence, or a spreadsheet's `sep=;`.
    Comment,
    /// Part of a `.pz` section, or nothing that any other reader could explain.
    Pz,
    Json,
    /// Rows in nested brackets.
    List,
    /// A saved game of Tatham's.
    Save,
    /// A nonogram's `.non` file, which no single line shows.
    Non,
    Rawvf,
    Mine,
    GameId,
    /// A link to puzz.link or f-puzzles.
    Address,
    /// A link to the web app.
    Link,
    /// A whole sudoku or slider.
    Line,
    /// A row of a bare grid, or a ruled line between two.
    Row,
    /// A title or a header.
    Words,
}

impl Shape {
    pub fn of(line: &str) -> Self {
        let text = line.trim();
        let uncommented = paste::uncommented(text);
        match text {
            // A spreadsheet copies an empty row as its tabs.
            "" if line.matches('\t').count() >= 3 => Self::Row,
            "" => Self::Blank,
            _ if ["//", "```", "sep="].iter().any(|it| text.starts_with(it)) => Self::Comment,
            _ if link::is_link(text) && !is_head(text) && !text.starts_with(['{', '[']) => {
                Self::Link
            }
            _ if is_remark(text) => Self::Comment,
            _ if json::starts_object(text) => Self::Json,
            _ if !text.starts_with('#') && paste::list::starts_list(text) => Self::List,
            _ if is_head(text) => Self::Pz,
            _ if is_lettered_row(line) => Self::Row,
            _ if text.starts_with('#') && is_comment(uncommented) => Self::Comment,
            _ if puzzlink::holds_address(text) => Self::Address,
            _ if text.contains(['{', '}', '\0']) => Self::Pz,
            _ if tatham::save::is_header(text) => Self::Save,
            _ if tatham::is_id(text) => Self::GameId,
            _ if line::holds_sudoku(text) => Self::Line,
            _ if mines::rawvf::is_header(text) => Self::Rawvf,
            _ if mines::position::is_header(text) => Self::Mine,
            _ if paste::is_ruling(text) => Self::Row,
            _ if has_words(uncommented) && !is_mostly_cells(uncommented) => Self::Words,
            _ if uncommented.contains('/') && !text.to_ascii_lowercase().contains("n/a") => {
                Self::Line
            }
            _ => Self::Row,
        }
    }

    pub fn takes_one_line(self) -> bool {
        matches!(self, Self::Line | Self::GameId | Self::Address | Self::Link | Self::Json)
    }

    pub fn is_empty(self) -> bool {
        matches!(self, Self::Blank | Self::Comment)
    }
}

/// `Puzzle 12` is a title, since no kind starts with a digit.
pub fn is_head(text: &str) -> bool {
    let is_number = |rest: &str| rest.starts_with(|c: char| c.is_ascii_digit() || c == '#');
    after_head(text).is_some_and(|(_, rest)| !is_number(rest))
}

/// What SadMan Sudoku writes above a grid, and pandas below one.
fn is_remark(text: &str) -> bool {
    let inside = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    inside.is_some_and(|it| it.eq_ignore_ascii_case("puzzle") || it.contains(" rows x "))
}

/// `# words`, or a letter for its kind and then anything, as in `#B03-08-2006`.
fn is_comment(text: &str) -> bool {
    (has_words(text) || text[1..].starts_with(is_letter)) && !line::is_one_field(text)
}

/// A row of a sudoku that has letters for values, which could be taken for words.
fn is_lettered_row(line: &str) -> bool {
    const LONGEST: usize = 400;
    if line.len() > LONGEST || !line.contains(is_letter) {
        return false;
    }
    let words = paste::filled_cells(line);
    let symbols: Vec<char> = words.iter().flat_map(|word| word.chars()).collect();
    let is_sign = |c: &char| is_blank(c.encode_utf8(&mut [0; 4]));
    let values: Vec<char> = symbols.iter().copied().filter(|c| !is_sign(c) && *c != '0').collect();
    // `#B03-08-2006` is a comment. Where `#` is the blank, no other sign is.
    let is_comment = line.starts_with('#') && symbols.iter().any(|c| is_sign(c) && *c != '#');
    if is_comment || !are_of_one_alphabet(&values, symbols.len()) {
        return false;
    }
    // A label such as `10` may have two characters.
    let is_spaced = symbols.len() <= words.len() + usize::from(symbols.len() > 12);
    if is_spaced {
        // A few letters in a short line, or in their own order, are the names of columns.
        let room = paste::cells(line).count() + line.matches(['|', ' ']).count();
        return symbols.len() >= 12 || room >= 9 && !paste::is_run(&words);
    }
    let is_cut_evenly = words.iter().all(|it| it.chars().count() == words[0].chars().count());
    let repeats = values.len() - BTreeSet::from_iter(&values).len();
    match symbols.len() {
        9 => is_cut_evenly && values.len() < 8,
        12 | 16 | 25 => is_cut_evenly && repeats < 2,
        _ => false,
    }
}

/// Digits, and letters in one case that go past `P` only in a row of 25.
fn are_of_one_alphabet(values: &[char], cells: usize) -> bool {
    let last = if cells < 25 { 'p' } else { 'z' };
    let is_value = |c: &char| c.is_ascii_alphanumeric() && c.to_ascii_lowercase() <= last;
    let has = |case: fn(&char) -> bool| values.iter().any(case);
    values.iter().all(is_value) && !(has(char::is_ascii_lowercase) && has(char::is_ascii_uppercase))
}

/// An `x` may mark an empty cell.
fn is_letter(c: char) -> bool {
    c.is_alphabetic() && !c.eq_ignore_ascii_case(&'x')
}

/// Three letters together, or labels such as `A,B,C`.
fn has_words(text: &str) -> bool {
    let has_word = text.split(|c| !is_letter(c)).any(|run| run.chars().nth(2).is_some());
    let mut words = text.split([' ', '\t', ',', ';', '|', '"']).filter(|word| !word.is_empty());
    has_word || text.contains(is_letter) && words.all(|word| word.starts_with(is_letter))
}

/// A row with a slip in it must stay a row, or it would cut its grid in two.
fn is_mostly_cells(text: &str) -> bool {
    let is_sign = |c: char| c.is_ascii_digit() || ".*_".contains(c);
    let is_cell = |word: &str| {
        let word = word.trim_matches(['[', ']', '\'']);
        !word.is_empty() && (word.chars().all(is_sign) || is_blank(word) && word.len() > 1)
    };
    let fields = text.split([',', ';', '\t']).map(|field| field.trim_matches([' ', '"']));
    let words =
        text.split(|c| c == ' ' || c == '\t' || paste::is_bar(c)).filter(|word| !word.is_empty());
    match (fields.clone().count(), words.clone().count()) {
        (3.., _) => fields.clone().any(is_cell),
        (_, count @ 2..) => words.filter(|word| is_cell(word)).count() * 2 > count,
        _ => text.matches(is_sign).count() > text.matches(is_letter).count(),
    }
}
