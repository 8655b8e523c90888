//! A board as a program has it: nested lists in JSON, Python, NumPy, JavaScript, Java or C.

use super::{Puzzles, read_lines, uncommented};
use crate::exchange::feed::{Feed, Stretch};
use crate::exchange::line;
use crate::format::{Line, Text};

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

/// Where the list opens in a line such as `board = np.array([[5, 3, 0],`.
fn start(line: &str) -> Option<usize> {
    let line = uncommented(line);
    let after_name = line.find('=').filter(|&at| !line[..at].contains(['"', '(', '{', ',']));
    let from = after_name.map_or(0, |at| at + 1);
    let mut brackets = line[from..].match_indices(OPENING).map(|(at, _)| from + at);
    let at = brackets.find(|&at| !line[at..].starts_with("[]"))?;
    let (before, inside) = (line[from..at].trim(), line[at + 1..].trim_start());
    let opens_more = inside.is_empty() || inside.starts_with(OPENING);
    let opens_cells =
        inside.starts_with(QUOTES) || inside.starts_with(|c: char| c.is_ascii_digit());
    let is_list = match (after_name, &line[at..=at]) {
        // `board {` and `board = {` open a block of a `.pz` file.
        (None, "{") => before.is_empty() && inside.starts_with('{'),
        (Some(_), "{") => line[..at].contains(['[', '<']) || inside.starts_with('{'),
        (Some(_), _) => opens_more || opens_cells,
        (None, "(") => !before.contains(' ') && inside.starts_with(OPENING),
        (None, _) => before.is_empty() && (opens_more || is_not_one_row(line)),
    };
    is_list.then_some(at)
}

/// A list that is closed on its line, and holds plain cells, is read as any other row.
fn is_not_one_row(line: &str) -> bool {
    let inside = line.trim().trim_start_matches('[').trim_start();
    let has_cells = inside.starts_with(QUOTES) || inside.starts_with(|c: char| c.is_ascii_digit());
    has_cells && (!line.contains(']') || strings(inside).is_some())
}

pub fn starts_list(line: &str) -> bool {
    start(line).is_some()
}

/// The brackets outside quotes and comments, each with its place and whether it opens.
fn brackets(text: &str) -> impl Iterator<Item = (usize, bool)> {
    let (mut is_quoted, mut is_comment) = (false, false);
    text.char_indices().filter_map(move |(at, character)| {
        match character {
            '\n' => (is_quoted, is_comment) = (false, false),
            _ if is_comment => {}
            _ if QUOTES.contains(&character) => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '#' | '/' => is_comment = text[at..].starts_with("# ") || text[at..].starts_with("//"),
            _ if OPENING.contains(&character) => return Some((at, true)),
            _ if CLOSING.contains(&character) => return Some((at, false)),
            _ => {}
        }
        None
    })
}

/// The lines up to the closing bracket.
pub fn gather(first: Line, feed: &mut Feed) -> Stretch {
    let deepening = |line: &str| brackets(line).map(|(_, opens)| if opens { 1 } else { -1 }).sum();
    let mut depth: isize = deepening(&first.text);
    let mut stretch = Stretch::new(first);
    while depth > 0
        && let Some(line) = feed.take_line()
    {
        depth += deepening(&line.text);
        stretch.push(&line);
    }
    stretch
}

/// The innermost lists are rows, and the rows of one list are a board.
pub fn read(text: Text<'_>) -> Puzzles {
    let first_line = text.as_str().split('\n').next().unwrap_or_default();
    let text = text.slice(start(first_line).unwrap_or(0)..text.as_str().len());
    let (mut puzzles, mut rows, mut opened, mut depth) = (Vec::new(), Vec::new(), None, 0);
    for (at, opens) in brackets(text.as_str()) {
        depth += if opens { 1 } else { -1 };
        match opened.take() {
            _ if opens => opened = Some(at + 1),
            Some(start) => {
                rows.push(text.part(text.as_str()[start..at].trim().trim_end_matches(',')));
            }
            None if rows.is_empty() => {}
            None => puzzles.extend(board(text, &std::mem::take(&mut rows))),
        }
    }
    if depth > 0 {
        puzzles.push(Err(text.diagnostic("this list is never closed").help("end it with `]`")));
    } else if !rows.is_empty() || puzzles.is_empty() {
        puzzles.extend(board(text, &rows));
    }
    puzzles
}

fn board(whole: Text<'_>, rows: &[Text<'_>]) -> Puzzles {
    let quoted = match rows {
        [only] => strings(only.as_str()).map(|it| it.into_iter().map(|it| only.part(it)).collect()),
        _ => None,
    };
    let rows: Vec<Text> = quoted.unwrap_or_else(|| rows.to_vec());
    match rows.first() {
        Some(first) if line::holds_sudoku(first.as_str()) => {
            rows.into_iter().map(line::read).collect()
        }
        _ => read_lines(whole, &rows, None),
    }
}

/// What stands in quotes, if each is longer than a cell and so a row.
fn strings(list: &str) -> Option<Vec<&str>> {
    let strings: Vec<&str> = list.split(QUOTES).skip(1).step_by(2).collect();
    let are_rows = strings.iter().all(|string| string.chars().nth(1).is_some());
    (are_rows && !strings.is_empty()).then_some(strings)
}
