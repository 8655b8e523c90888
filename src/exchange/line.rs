//! One puzzle a line: a sudoku's 81 characters, or a slider as `1 2 3/4 5 6/7 0 8`.

use super::draft::{self, Entry, Numbers, Translation, joined};
use super::feed::Feed;
use super::paste;
use super::shape::Shape;
use super::written::{Lacking, Written};
use crate::format::{Diagnostic, Packing, Text};
use crate::grid::{Grid, Size};

/// After `9` come `A` to `P`.
const LONGEST_SIDE: usize = 25;
/// No row of a bare grid is taken to be this long, and no sudoku line with a slip is shorter.
const LONG_FIELD: usize = 70;
const BLANKS: [char; 8] = ['.', '0', '_', '-', '*', '?', 'x', 'X'];

/// Collections put ratings, names and solutions beside their sudokus.
fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split([' ', '\t', ',', ';', ':', '|', '#', '"', '\'']).filter(|field| !field.is_empty())
}

pub fn holds_sudoku(line: &str) -> bool {
    fields(line).any(is_sudoku)
}

fn is_sudoku(field: &str) -> bool {
    let count = |wanted: fn(&u8) -> bool| field.bytes().filter(wanted).count();
    let (length, side) = (field.len(), field.len().isqrt());
    if length < LONG_FIELD {
        // With zeros, a small one could not be told from a row of some other grid.
        let is_given = |byte: u8| (b'1'..=b'0' + side as u8).contains(&byte);
        let givens = field.bytes().filter(|&byte| is_given(byte)).count();
        let dots = count(|&byte| byte == b'.');
        return side >= 4
            && side * side == length
            && givens.min(dots) > 0
            && givens + dots == length;
    }
    let cells = count(|it| it.is_ascii_digit() || it.is_ascii_uppercase() || b".-_*x".contains(it));
    let has_givens = count(|byte| (b'1'..=b'9').contains(byte)) > 0;
    has_givens && cells * 5 > length * 4 && !field.contains('/')
}

/// Whether the next line names the columns of a table that has a sudoku in each row.
pub fn is_at_header(feed: &mut Feed) -> bool {
    let columns = |line: &str| line.split([',', ';', '\t']).count();
    let names_puzzles = |line: &str| {
        let name = line.trim_matches([' ', '"']).to_ascii_lowercase();
        ["puzzle", "puzzles", "quiz", "quizzes", "sudoku", "board", "grid"].contains(&name.as_str())
    };
    let header = feed.peek(0).map(|line| line.text.as_str());
    let header = header.filter(|text| matches!(Shape::of(text), Shape::Words | Shape::Pz));
    let width = header.filter(|text| columns(text) > 1 || names_puzzles(text)).map(columns);
    width.is_some_and(|width| {
        feed.peek(1).is_some_and(|row| columns(&row.text) == width && holds_sudoku(&row.text))
    })
}

/// A row of a table that has only its separators.
pub fn is_empty_row(line: &str) -> bool {
    fields(line).next().is_none()
}

pub fn read(line: Text<'_>) -> Result<Translation, Diagnostic> {
    let mut fields = fields(line.as_str());
    let long_start = fields.clone().next().filter(|word| word.len() >= 16 && !word.contains('/'));
    match fields.find(|field| is_sudoku(field)).or(long_start) {
        Some(field) => read_sudoku(line, line.part(field)),
        None => paste::read_line(line),
    }
}

/// A second field as long is the solution, and all else that the line says becomes a note.
fn read_sudoku(line: Text<'_>, field: Text<'_>) -> Result<Translation, Diagnostic> {
    let mut out = draft::board("sudoku", &cells(field)?);
    let others = fields(line.as_str()).filter(|other| !std::ptr::eq(*other, field.as_str()));
    let is_grid = |other: &&str| {
        is_sudoku(other)
            || other.len() == field.as_str().len() && other.bytes().all(|it| it.is_ascii_digit())
    };
    let (grids, remarks): (Vec<_>, Vec<_>) = others.partition(is_grid);
    match grids[..] {
        [] => {}
        [solution] if !solution.contains(BLANKS) => {
            out.grid("solution", &cells(line.part(solution))?, |&number| Entry(number));
        }
        [.., last] => {
            let diagnostic = line.part(last).diagnostic("this line holds a second sudoku");
            return Err(diagnostic.help("write one a line, with at most its solution after it"));
        }
    }
    if !remarks.is_empty() {
        out.quoted("note", &remarks.join(" "));
    }
    Ok(out.into())
}

fn cells(field: Text<'_>) -> Result<Numbers, Diagnostic> {
    if let Some(ellipsis) = field.characters().find(|cell| cell.as_str() == "…") {
        return Err(ellipsis
            .diagnostic("a word processor has joined three dots")
            .help("write `...`"));
    }
    let length = field.as_str().chars().count();
    let side = length.isqrt();
    if side * side != length || side > LONGEST_SIDE {
        let diagnostic =
            field.diagnostic(format!("this sudoku has {length} cells, which fill no square"));
        return Err(diagnostic.help("a 9x9 one has 81, with `.` or `0` for each empty cell"));
    }
    if side > 9 && field.as_str().contains('0') && field.as_str().contains('.') {
        let diagnostic = field.diagnostic("`0` could be a value here, or an empty cell");
        return Err(diagnostic.help("write the values as `1` to `9` and then `A`, `B`, `C`"));
    }
    let value = |(cell, symbol): (Text<'_>, char)| match symbol.to_digit(36) {
        _ if BLANKS.contains(&symbol) => Ok(None),
        Some(value) if value as usize <= side => Ok(Some(value as usize)),
        _ => Err(cell.expected(format!("`1` to `{}`, or `.`", symbol_of(Some(side))))),
    };
    let values = field.characters().zip(field.as_str().chars()).map(value);
    Ok(Grid::new(Size::new(side, side), values.collect::<Result<_, _>>()?))
}

fn symbol_of(value: Option<usize>) -> char {
    value.and_then(|value| char::from_digit(value as u32, 36)).unwrap_or('.').to_ascii_uppercase()
}

pub fn write(written: &mut Written) -> Result<String, Lacking> {
    written.expect_kind(&["sudoku", "slider"])?;
    if written.kind() == "slider" {
        return Ok(joined(written.tiles()?.rows().map(|row| joined(row, " ")), "/") + "\n");
    }
    written.expect_sides(4..=LONGEST_SIDE)?;
    let givens = written.latin_givens()?;
    Ok(givens.values().iter().map(|&given| symbol_of(given)).chain(['\n']).collect())
}

/// A sudoku is followed by a comma and its solution.
pub fn write_solved(written: &mut Written) -> Result<String, Lacking> {
    let (mut line, size) = (write(written)?, written.size());
    if written.kind() == "sudoku"
        && let Some(solution) = written.block("solution")?
    {
        let solution = solution.grid_of(size, Packing::Spaced)?;
        line.replace_range(line.len() - 1.., ",");
        line.extend(solution.values().iter().map(|cell| symbol_of(cell.as_str().parse().ok())));
        line.push('\n');
    }
    Ok(line)
}
