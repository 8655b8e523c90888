//! The `board` and `solution` blocks: values, empty cells and blocked squares.

use crate::declared::board::Declared;
use crate::engine::Symbols;
use crate::format::{Block, Diagnostic, Packing, Text, listed};
use crate::grid::{Grid, Size};
use crate::rules::{Choices, Genre, LIMITS, Model};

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
    let is_lettered = block.rows().any(|row| row.as_str().contains(is_letter_digit));
    let one_character = genre.has_one_letter_symbols()
        || choices.values_at(genre, guess).map_or(true, |it| *it.start() >= 0 && *it.end() <= 9);
    let packable = (one_character || is_lettered) && !block.body.as_str().contains('\\');
    let grid = block.grid(LIMITS, if packable { Packing::Characters } else { Packing::Spaced })?;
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
    let alphabet = |words| Alphabet::of(words, model);
    let lettered_solution = solved.as_ref().map(alphabet).filter(|&it| it != Alphabet::Numbers);
    if let Some(board) = board {
        let alphabet = match alphabet(board) {
            Alphabet::Numbers => Alphabet::Numbers,
            guessed => lettered_solution.unwrap_or(guessed),
        };
        puzzle.grid.givens = board.try_map(|&word| match entry(word, alphabet, model)? {
            Some(value) if !model.values.contains(&value) => Err(not_a_value(word, model)),
            entry => Ok(entry),
        })?;
    }
    let Some((block, words)) = solution.zip(solved) else { return Ok(()) };
    if words.size() != model.size {
        let (found, size) = (words.size(), model.size);
        return Err(block
            .name
            .diagnostic(format!("`solution` is {found}, but the board is {size}")));
    }
    let alphabet = lettered_solution.unwrap_or(Alphabet::Numbers);
    let entries = words.try_map(|&word| entry(word, alphabet, model))?;
    if let Some(cell) =
        words.size().cells().find(|&it| entries[it].is_some() && frame.layout.blocked[it])
    {
        return Err(words[cell].diagnostic(format!("{cell} is blocked")).help("write `#` here"));
    }
    puzzle.grid.solution = Some(entries);
    Ok(())
}

/// The ways to write the values of a large board, shown for 16 of them.
#[derive(Clone, Copy, PartialEq)]
enum Alphabet {
    Numbers,
    /// 0-9 and A-F
    FromZero,
    /// 1-9 and A-G
    FromOne,
    /// A-P
    Letters,
}

impl Alphabet {
    fn of(words: &Grid<Text<'_>>, model: &Model) -> Self {
        let (words, count) = (words.values(), model.values.size_hint().0);
        let has = |test: &dyn Fn(char) -> bool| words.iter().any(|it| it.as_str().contains(test));
        let is_short = |word: &Text| word.as_str().chars().count() <= 1 || word.as_str() == "-1";
        if !(10..=36).contains(&count)
            || !model.symbols.is_empty()
            || !has(&is_letter_digit)
            || !words.iter().all(is_short)
        {
            return Self::Numbers;
        }
        let digits = || words.iter().map(|word| word.as_str().parse::<char>().ok()?.to_digit(36));
        let holding = |digit: usize| digits().filter(|&it| it == Some(digit as u32)).count();
        if (1..=9).all(|digit| holding(digit) == 0) {
            return Self::Letters;
        }
        // A zero is a value only if the highest letter is missing, and empty cells have another
        // mark or there are none.
        let has_blanks = words.iter().any(|&word| is_blank(word));
        let is_full = holding(0) * count <= words.len();
        match holding(0) > 0 && holding(count) == 0 && (has_blanks || is_full) {
            true => Self::FromZero,
            false => Self::FromOne,
        }
    }

    /// How many values come before the one with this character.
    fn rank(self, word: &str) -> Option<u32> {
        let digit = word.parse::<char>().ok()?.to_digit(36)?;
        match self {
            Self::Numbers => None,
            Self::FromZero => Some(digit),
            Self::FromOne => digit.checked_sub(1),
            Self::Letters => digit.checked_sub(10),
        }
    }
}

/// What other programs write for an empty cell. A genre's own symbols and values come first.
fn is_blank(word: Text<'_>) -> bool {
    is_empty(word) || matches!(word.as_str(), "-" | "–" | "*" | "x" | "X" | "·" | "-1")
}

fn entry(word: Text<'_>, alphabet: Alphabet, model: &Model) -> Result<Option<i64>, Diagnostic> {
    let (low, high) = model.values.clone().into_inner();
    let value = match (alphabet.rank(word.as_str()), word.as_str().as_bytes()) {
        (Some(rank), _) => Some(low + i64::from(rank)),
        (None, b"0") if alphabet != Alphabet::Numbers => return Ok(None),
        (None, &[digit @ b'0'..=b'9']) => Some(i64::from(digit - b'0')),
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
        _ if is_blank(word) && model.symbols.is_empty() => Ok(None),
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
