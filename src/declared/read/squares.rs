//! The `board` and `solution` blocks: values, empty cells and blocked squares.

use crate::declared::board::Frame;
use crate::engine::Symbols;
use crate::format::{Alphabet, Block, Diagnostic, Packing, Text, is_blank, listed};
use crate::grid::{Cell, Grid, Size};
use crate::model::{Assignment, Model};
use crate::rules::{Genre, Overrides};

/// The words of a grid of values. Rows may be packed if every value is one character.
pub fn cut<'a>(
    block: Block<'a>,
    genre: &'a Genre,
    overrides: &Overrides,
) -> Result<Grid<Text<'a>>, Diagnostic> {
    // The values may depend on the size, which is not known before the rows are cut. A guess will
    // do, since rows run together only on small boards.
    let table = block.with_symbols(&genre.symbols);
    let mut rows = table.rows().take(genre.limits().longest_side);
    let columns =
        rows.next().map_or(1, |row| table.cells(row).take(genre.limits().longest_side).count());
    let values_at = |size| overrides.values_at(genre, size, None).ok().flatten();
    let guess = Size::new(1 + rows.count(), columns);
    let is_lettered = block.rows().any(|row| row.as_str().contains(is_letter_digit));
    let one_character = genre.has_one_letter_symbols()
        || values_at(guess).is_none_or(|it| *it.start() >= 0 && *it.end() <= 9);
    let packable = (one_character || is_lettered) && !block.body.as_str().contains('\\');
    let grid =
        table.grid(genre.limits(), if packable { Packing::Characters } else { Packing::Spaced })?;
    let is_packed =
        grid.size().columns != columns && !genre.has_one_letter_symbols() && !is_lettered;
    if is_packed
        && grid.size().columns > 9
        && values_at(grid.size()).is_some_and(|it| *it.end() > 9)
    {
        let diagnostic =
            block.name.diagnostic("some values have two digits, so rows cannot run together");
        return Err(diagnostic.help("put a space between cells"));
    }
    // A row of nothing but dashes is skipped as a ruled line, so they cannot be trusted as cells.
    let is_dashes = |line: &Text| {
        line.words().count() == grid.size().columns && line.words().all(|it| it.as_str() == "-")
    };
    if let Some(line) =
        block.lines().find(is_dashes).filter(|_| grid.values().iter().any(|it| it.as_str() == "-"))
    {
        let diagnostic = line.diagnostic("this could be a ruled line or a row of empty cells");
        return Err(diagnostic.help("write `_` for an empty cell"));
    }
    Ok(grid)
}

/// `#`, or a square that holds the clues of runs, such as `17\9`.
pub fn is_blocked(word: &Text<'_>) -> bool {
    word.as_str() == "#" || word.as_str().contains('\\')
}

pub fn is_empty(word: Text<'_>) -> bool {
    matches!(word.as_str(), "" | "_" | "." | "?")
}

/// A letter that is a value on a large board. `x` is more often an empty cell.
fn is_letter_digit(c: char) -> bool {
    c.is_ascii_alphabetic() && !c.eq_ignore_ascii_case(&'x')
}

pub fn givens(board: Option<&Grid<Text<'_>>>, model: &Model) -> Result<Assignment, Diagnostic> {
    let Some(board) = board else { return Ok(model.blank()) };
    let givens = entries(board, model)?;
    let is_foreign = |&cell: &Cell| givens[cell].is_some_and(|it| !model.values.contains(&it));
    match model.size.cells().find(is_foreign) {
        Some(cell) => Err(not_a_value(board[cell], model)),
        None => Ok(model.assignment_of(&givens)),
    }
}

pub fn solution(block: Block<'_>, frame: &Frame) -> Result<Assignment, Diagnostic> {
    let (words, model) = (cut(block, &frame.book.genre, &frame.book.overrides)?, &frame.model);
    if words.size() != model.size {
        let (found, size) = (words.size(), model.size);
        return Err(block
            .name
            .diagnostic(format!("`solution` is {found}, but the board is {size}")));
    }
    let entries = entries(&words, model)?;
    match words.size().cells().find(|&it| entries[it].is_some() && frame.layout.blocked[it]) {
        Some(cell) => {
            Err(words[cell].diagnostic(format!("{cell} is blocked")).help("write `#` here"))
        }
        None => Ok(model.assignment_of(&entries)),
    }
}

fn entries(words: &Grid<Text<'_>>, model: &Model) -> Result<Grid<Option<i64>>, Diagnostic> {
    let (low, high) = model.values.clone().into_inner();
    let is_lettered = words.values().iter().any(|word| word.as_str().starts_with(is_letter_digit));
    if !is_lettered || low != 1 || high <= 9 || !model.symbols.is_empty() {
        return words.try_map(|&word| entry(word, model));
    }
    let alphabet = Alphabet::of(words.values(), high as usize)?;
    let value = |word| Ok(alphabet.value(word)?.map(|value| value as i64));
    words.try_map(|word| if is_blocked(word) { Ok(None) } else { value(*word) })
}

fn entry(word: Text<'_>, model: &Model) -> Result<Option<i64>, Diagnostic> {
    let (low, high) = model.values.clone().into_inner();
    let value = match word.as_str().as_bytes() {
        &[digit @ b'0'..=b'9'] => Some(i64::from(digit - b'0')),
        _ if is_empty(word) || is_blocked(&word) => return Ok(None),
        _ => {
            let symbols =
                Symbols { values: low as i32..=high as i32, names: model.symbols.clone() };
            symbols.read(word.as_str()).map(i64::from)
        }
    };
    match value {
        Some(value) if model.values.contains(&value) => Ok(Some(value)),
        Some(0) => Ok(None),
        // Beside symbols, an unknown mark is more likely a value under another name.
        _ if is_blank(word.as_str()) && model.symbols.is_empty() => Ok(None),
        _ => value.map(Some).ok_or_else(|| not_a_value(word, model)),
    }
}

fn not_a_value(word: Text<'_>, model: &Model) -> Diagnostic {
    if model.cell_vars().next().is_none() {
        let diagnostic = word.diagnostic("the cells of this genre hold no values");
        return diagnostic.help("clues have a block of their own, which `engine list GENRE` shows");
    }
    let (low, high) = model.values.clone().into_inner();
    let symbols = match &*model.symbols {
        [] => String::new(),
        symbols => format!(" (or {})", listed(symbols, "and")),
    };
    word.diagnostic(format!("`{word}` is not among the values {low}..{high}{symbols}"))
        .help("write `_` for an empty cell, and `#` for a blocked square")
}
