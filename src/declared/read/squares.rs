//! The `board` and `solution` blocks: values, empty cells and blocked squares.

use crate::declared::board::Frame;
use crate::engine::Symbols;
use crate::format::{Block, Diagnostic, Packing, Text, listed};
use crate::grid::{Grid, Size};
use crate::rules::{Choices, Entries, Genre, LIMITS, Model};

/// The words of a grid of values. Rows may be packed if every value is one character.
pub fn cut<'a>(
    block: Block<'a>,
    genre: &Genre,
    choices: &Choices,
) -> Result<Grid<Text<'a>>, Diagnostic> {
    // The values may depend on the size, which a packed row hides; but then they are few.
    let mut rows = block.rows().take(LIMITS.longest_side);
    let columns = rows.next().map_or(1, |row| row.cells().take(LIMITS.longest_side).count());
    let guess = Size::new(1 + rows.count(), columns);
    let one_character = genre.has_one_letter_symbols()
        || choices.values_at(genre, guess).map_or(true, |it| *it.start() >= 0 && *it.end() <= 9);
    let packable = one_character && !block.body.as_str().contains('\\');
    let grid = block.grid(LIMITS, if packable { Packing::Characters } else { Packing::Spaced })?;
    let is_packed = grid.size().columns != columns && !genre.has_one_letter_symbols();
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

pub fn givens(board: &Grid<Text<'_>>, frame: &Frame) -> Result<Entries, Diagnostic> {
    board.try_map(|&word| match entry(word, &frame.model)? {
        Some(value) if !frame.model.values.contains(&value) => Err(not_a_value(word, &frame.model)),
        entry => Ok(entry),
    })
}

/// Whether its values are right is for `check` to say.
pub fn solution(block: Block<'_>, frame: &Frame) -> Result<Entries, Diagnostic> {
    let words = cut(block, &frame.book.genre, &frame.book.choices)?;
    if words.size() != frame.model.size {
        let (found, size) = (words.size(), frame.model.size);
        return Err(block
            .name
            .diagnostic(format!("`solution` is {found}, but the board is {size}")));
    }
    let entries = words.try_map(|&word| entry(word, &frame.model))?;
    match words.size().cells().find(|&cell| entries[cell].is_some() && frame.layout.blocked[cell]) {
        Some(cell) => {
            Err(words[cell].diagnostic(format!("{cell} is blocked")).help("write `#` here"))
        }
        None => Ok(entries),
    }
}

fn entry(word: Text<'_>, model: &Model) -> Result<Option<i64>, Diagnostic> {
    let value = match word.as_str().as_bytes() {
        &[digit @ b'0'..=b'9'] => i64::from(digit - b'0'),
        _ if is_empty(word) || is_blocked(&word) => return Ok(None),
        _ => {
            let (low, high) = model.values.clone().into_inner();
            let symbols =
                Symbols { values: low as i32..=high as i32, names: model.symbols.clone() };
            symbols.read(word.as_str()).ok_or_else(|| not_a_value(word, model))?.into()
        }
    };
    Ok((value != 0 || model.values.contains(&0)).then_some(value))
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
