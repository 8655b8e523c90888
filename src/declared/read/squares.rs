//! The `board` and `solution` blocks: values, empty cells and blocked squares.

use crate::declared::board::Declared;
use crate::engine::Symbols;
use crate::format::{Alphabet, Block, Diagnostic, Packing, Text, is_blank, listed};
use crate::grid::{Cell, Grid, Size};
use crate::model::Model;
use crate::rules::{Choices, Genre, LIMITS};

/// The words of a grid of values. Rows may be packed if every value is one character.
pub fn cut<'a>(
    block: Block<'a>,
    genre: &'a Genre,
    choices: &Choices,
) -> Result<Grid<Text<'a>>, Diagnostic> {
    // The values may depend on the size, which a packed row hides; but then they are few.
    let table = block.with_symbols(&genre.symbols);
    let mut rows = table.rows().take(LIMITS.longest_side);
    let columns = rows.next().map_or(1, |row| table.cells(row).take(LIMITS.longest_side).count());
    let guess = Size::new(1 + rows.count(), columns);
    let is_lettered = block.rows().any(|row| row.as_str().contains(is_letter_digit));
    let one_character = genre.has_one_letter_symbols()
        || choices.values_at(genre, guess).map_or(true, |it| *it.start() >= 0 && *it.end() <= 9);
    let packable = (one_character || is_lettered) && !block.body.as_str().contains('\\');
    let grid = table.grid(LIMITS, if packable { Packing::Characters } else { Packing::Spaced })?;
    let is_packed =
        grid.size().columns != columns && !genre.has_one_letter_symbols() && !is_lettered;
    if is_packed
        && grid.size().columns > 9
        && choices.values_at(genre, grid.size()).is_ok_and(|it| *it.end() > 9)
    {
        let diagnostic =
            block.name.diagnostic("some values have two digits, so rows cannot run together");
        return Err(diagnostic.help("put a space between cells"));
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

/// Reads the givens and the stored solution. Whether that is right is for `check` to say.
pub fn read(
    puzzle: &mut Declared,
    board: Option<&Grid<Text<'_>>>,
    solution: Option<Block<'_>>,
) -> Result<(), Diagnostic> {
    let frame = &puzzle.frame;
    let model = &frame.model;
    let solved = solution.map(|it| cut(it, &frame.book.genre, &frame.book.choices)).transpose()?;
    if let Some(board) = board {
        let givens = entries(board, model)?;
        let is_foreign = |&cell: &Cell| givens[cell].is_some_and(|it| !model.values.contains(&it));
        if let Some(cell) = model.size.cells().find(is_foreign) {
            return Err(not_a_value(board[cell], model));
        }
        model.cell_vars().for_each(|(cell, var)| puzzle.grid.givens[var] = givens[cell]);
    }
    let Some((block, words)) = solution.zip(solved) else { return Ok(()) };
    if words.size() != model.size {
        let (found, size) = (words.size(), model.size);
        return Err(block
            .name
            .diagnostic(format!("`solution` is {found}, but the board is {size}")));
    }
    let entries = entries(&words, model)?;
    if let Some(cell) =
        words.size().cells().find(|&it| entries[it].is_some() && frame.layout.blocked[it])
    {
        return Err(words[cell].diagnostic(format!("{cell} is blocked")).help("write `#` here"));
    }
    puzzle.grid.solution = Some(model.assignment_of(&entries));
    Ok(())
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
    let (low, high) = model.values.clone().into_inner();
    let symbols = match &*model.symbols {
        [] => String::new(),
        symbols => format!(" (or {})", listed(symbols, "and")),
    };
    word.diagnostic(format!("`{word}` is not among the values {low}..{high}{symbols}"))
        .help("write `_` for an empty cell, and `#` for a blocked square")
}
