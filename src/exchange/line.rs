//! One puzzle a line: a sudoku's 81 characters, or a slider as `1 2 3/4 5 6/7 0 8`.

use std::collections::BTreeSet;

use super::draft::{self, Entry, Numbers, Translation, joined};
use super::feed::Feed;
use super::paste;
use super::shape::Shape;
use super::written::{Lacking, Written};
use crate::format::{Alphabet, Diagnostic, Packing, Text, is_blank};
use crate::grid::{Grid, Size};

/// After `9` come `A` to `P`.
const LONGEST_SIDE: usize = 25;
/// No row of a bare grid is taken to be this long, and no sudoku line with a slip is shorter.
const LONG_FIELD: usize = 70;
/// With fewer, a 9x9 sudoku has several solutions.
const FEWEST_GIVENS: usize = 17;
const DAMAGED_SOLUTION: &str = "what looks like a solution cannot be read, and is kept as a note: \
    a solution has one plain character a cell, so a spreadsheet must hold it as text";

/// Collections put ratings, names and solutions beside their sudokus.
fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split([' ', '\t', ',', ';', ':', '|', '#', '"', '\'']).filter(|field| !field.is_empty())
}

pub fn holds_sudoku(line: &str) -> bool {
    fields(line).any(is_sudoku) || is_one_field(line)
}

pub fn is_one_field(line: &str) -> bool {
    matches!(line.len(), 81 | 256)
        && line.matches('#').count() > 1
        && !line.contains([' ', '\t', ',', ';'])
        && is_sudoku(line)
}

fn is_sudoku(field: &str) -> bool {
    let count = |wanted: &dyn Fn(char) -> bool| field.chars().filter(|&c| wanted(c)).count();
    let length = field.chars().count();
    let side = length.isqrt();
    if length < LONG_FIELD {
        // With zeros, a small one could not be told from a row of some other grid.
        let givens =
            count(&|c| c.to_digit(10).is_some_and(|it| (1..=side).contains(&(it as usize))));
        let dots = count(&|c| c == '.');
        return side >= 4
            && side * side == length
            && givens.min(dots) > 0
            && givens + dots == length;
    }
    let blanks = count(&|c| c == '0' || is_blank(c.encode_utf8(&mut [0; 4])));
    let has_one_case = count(&|c| c.is_ascii_lowercase() && c != 'x') == 0
        || count(&|c| c.is_ascii_uppercase() && c != 'X') == 0;
    let givens = match side * side == length && side <= LONGEST_SIDE && has_one_case {
        true => count(&|c| c.is_ascii_alphanumeric() && !"0xX".contains(c)),
        false if !field.contains(|c| ('1'..='9').contains(&c)) && blanks * 4 < length => 0,
        false => count(&|c| (c.is_ascii_digit() || c.is_ascii_uppercase()) && !"0X".contains(c)),
    };
    givens > 0 && (givens + blanks) * 5 > length * 4 && !field.contains('/')
}

/// Whether this is a 9x9 sudoku with spaces for its empty cells. Those at its end may have been
/// trimmed; had the first gone too, some digit would almost surely repeat in a row or a box.
pub fn is_spaced_sudoku(line: &str) -> bool {
    let cells = line.trim_end().as_bytes();
    let is_cell = |cell: &u8| *cell == b' ' || (b'1'..=b'9').contains(cell);
    if !(60..=81).contains(&cells.len()) || !cells.iter().all(is_cell) || !line.contains("  ") {
        return false;
    }
    let mut seen = BTreeSet::new();
    let givens = cells.iter().enumerate().filter(|&(_, &cell)| cell != b' ');
    let mut places = givens.flat_map(|(at, cell)| {
        [(0, at / 9, cell), (1, at % 9, cell), (2, at / 27 * 3 + at % 9 / 3, cell)]
    });
    places.all(|place| seen.insert(place)) && seen.len() >= 3 * FEWEST_GIVENS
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
    // `#` may start a comment, or stand for empty cells.
    let whole = line.trim();
    if is_one_field(whole.as_str()) {
        return Ok(draft::board("sudoku", &cells(whole)?).into());
    }
    let mut fields = fields(line.as_str());
    let long_start =
        fields.clone().next().filter(|word| word.chars().count() >= 16 && !word.contains('/'));
    match fields.find(|field| is_sudoku(field)).or(long_start) {
        Some(field) => read_sudoku(line, line.part(field)),
        None => paste::read_line(line),
    }
}

/// A full grid before or after it is the solution, and all else that the line says becomes a note.
fn read_sudoku(line: Text<'_>, field: Text<'_>) -> Result<Translation, Diagnostic> {
    let others = fields(line.as_str()).filter(|other| !std::ptr::eq(*other, field.as_str()));
    let is_grid = |other: &&str| {
        is_sudoku(other)
            || other.len() == field.as_str().len() && other.bytes().all(|it| it.is_ascii_digit())
    };
    let (grids, remarks): (Vec<_>, Vec<_>) = others.partition(is_grid);
    let is_full = |grid: &Numbers| grid.values().iter().all(Option::is_some);
    let second_sudoku = |field| {
        let diagnostic = line.part(field).diagnostic("this line holds a second sudoku");
        diagnostic.help("write one a line, with at most its solution beside it")
    };
    let first = cells(field)?;
    let (givens, solution) = match grids[..] {
        [] => (first, None),
        [other] => match cells(line.part(other))? {
            second if is_full(&second) => (first, Some(second)),
            second if is_full(&first) => (second, Some(first)),
            _ => return Err(second_sudoku(other)),
        },
        [.., last] => return Err(second_sudoku(last)),
    };
    let is_damaged = solution.is_none() && is_damaged_grid(&remarks, givens.values().len());
    let warning = is_damaged.then_some(DAMAGED_SOLUTION);
    let mut out = draft::board("sudoku", &givens);
    solution.inspect(|solution| out.grid("solution", solution, |&number| Entry(number)));
    if !remarks.is_empty() {
        out.quoted("note", &remarks.join(" "));
    }
    Ok(Translation { warning, ..out.into() })
}

/// Whether remarks are what is left of a grid that a spreadsheet took for a number: about as many
/// digits as it had cells, or `1.23E+80`.
fn is_damaged_grid(remarks: &[&str], cells: usize) -> bool {
    let digits = remarks.iter().flat_map(|it| it.chars()).filter(|c| c.is_numeric()).count();
    let exponent = format!("E+{}", cells - 1);
    digits * 10 >= cells * 9
        || remarks.iter().any(|it| it.to_ascii_uppercase().ends_with(&exponent))
}

fn cells(field: Text<'_>) -> Result<Numbers, Diagnostic> {
    if let Some(ellipsis) = field.characters().find(|cell| cell.as_str() == "…") {
        return Err(ellipsis
            .diagnostic("a word processor has joined three dots")
            .help("write `...`"));
    }
    let length = field.as_str().chars().count();
    let side = length.isqrt();
    let usual = "a 9x9 one has 81, with `.` or `0` for each empty cell";
    let (message, help) = match length {
        _ if side * side != length => {
            (format!("this sudoku has {length} cells, which fill no square"), usual)
        }
        _ if side <= LONGEST_SIDE => {
            return Alphabet::read(&Grid::new(Size::new(side, side), field.characters().collect()));
        }
        729 => (
            "these 729 characters look like the pencil marks of a 9x9 sudoku".into(),
            "only givens can be read: write 81 cells, with `.` for each empty one",
        ),
        _ => (
            format!("a line holds a sudoku of up to {LONGEST_SIDE} rows, and this has {side}"),
            usual,
        ),
    };
    Err(field.diagnostic(message).help(help))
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
