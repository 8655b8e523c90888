//! The ways in which people spell a sudoku's values and its empty cells.

use super::{Diagnostic, Text};
use crate::grid::Grid;

/// Alone or doubled. The last is what any of the others becomes in a file that is not Unicode.
const BLANK_SIGNS: &str = "._-?*#xX·•∙⋅–—−□☐\u{fffd}";
/// What data tools and programs print for a missing number.
const BLANK_WORDS: [&str; 10] =
    ["-1", "−1", "-1.0", "nan", "none", "null", "nil", "na", "n/a", "<na>"];

/// Whether a cell is empty in any grid. Whether `0` is depends on the other cells.
pub fn is_blank(cell: &str) -> bool {
    let mut signs = cell.chars();
    match (signs.next(), signs.next(), signs.next()) {
        (None, ..) => true,
        (Some('0'..='9'), ..) => false,
        (Some('.'), None, _) => true,
        (Some(sign), again, None) if again.is_none_or(|it| it == sign) => {
            BLANK_SIGNS.contains(sign)
        }
        _ => BLANK_WORDS.iter().any(|word| word.eq_ignore_ascii_case(cell)),
    }
}

/// A number without a sign. Data tools save whole numbers as `5.0`, `5.` or `5.00e+00`, and
/// Japanese keyboards type them as `５`.
pub fn whole_number(cell: &str) -> Option<usize> {
    if let &[only] = cell.as_bytes() {
        return char::from(only).to_digit(10).map(|digit| digit as usize);
    }
    if cell.starts_with(|c| ('０'..='９').contains(&c)) {
        let digit = |c: char| (c as usize).checked_sub('０' as usize).filter(|&digit| digit < 10);
        return cell.chars().try_fold(0usize, |n, c| n.checked_mul(10)?.checked_add(digit(c)?));
    }
    let is_decimal = cell.contains(['.', '+']) && cell.starts_with(|c: char| c.is_ascii_digit());
    match is_decimal {
        true => cell.parse::<f64>().ok().filter(|it| it.fract() == 0.0).map(|it| it as usize),
        false => cell.parse().ok().filter(|_| !cell.starts_with('+')),
    }
}

/// 0 for `A` or `a`.
fn letter(cell: &str) -> Option<usize> {
    match cell.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            Some(usize::from(letter.to_ascii_uppercase() - b'A'))
        }
        _ => None,
    }
}

/// How one grid spells the values from 1 to `highest`: as numbers, as `1` to `9` and then letters,
/// as `0` to `9` and then letters, or as letters alone.
#[derive(Clone, Copy, Debug)]
pub struct Alphabet {
    highest: usize,
    /// The value of `A`: 1 or 10.
    first_letter: usize,
    /// Where `0` is a value it is the highest, so that every other digit means what it says.
    has_zero: bool,
    has_x: bool,
}

impl Alphabet {
    /// The alphabet that these cells are in. No value may stand more than `highest` times, which
    /// tells a `0` or an `X` that is a value from one that is an empty cell.
    pub fn of(cells: &[Text<'_>], highest: usize) -> Result<Self, Diagnostic> {
        let words = || cells.iter().map(|cell| cell.as_str());
        let letters = || words().filter(|word| !is_blank(word)).filter_map(letter);
        let has_digits = words().any(|word| whole_number(word).is_some_and(|it| it > 0));
        let is_lettered = !has_digits && letters().any(|letter| letter + 10 > highest);
        let first_letter = if is_lettered { 1 } else { 10 };

        let is_small = words().any(|word| word.starts_with(char::is_lowercase) && !is_blank(word));
        let xs = words().filter(|&word| word == if is_small { "x" } else { "X" }).count();
        let has_x = is_lettered && highest >= 24 && xs <= highest;
        let mut alphabet = Self { highest, first_letter, has_zero: false, has_x };

        let zeros = || cells.iter().filter(|cell| whole_number(cell.as_str()) == Some(0));
        let count = zeros().count();
        let Some(zero) = zeros().next().filter(|_| highest > 9 && !is_lettered && count <= highest)
        else {
            return Ok(alphabet);
        };
        let top =
            cells.iter().find(|&&cell| alphabet.value(cell).is_ok_and(|it| it == Some(highest)));
        match (top, words().any(is_blank)) {
            (Some(top), true) => {
                let message =
                    format!("`0` could be a value or an empty cell, as `{top}` is here too");
                let help =
                    format!("use {highest} symbols for values, and one more for empty cells");
                return Err(zero.diagnostic(message).help(help));
            }
            (Some(_), false) => {}
            (None, has_blanks) => alphabet.has_zero = has_blanks || count == highest,
        }
        Ok(alphabet)
    }

    /// A cell's value, or none if it is empty.
    pub fn value(self, cell: Text<'_>) -> Result<Option<usize>, Diagnostic> {
        let word = cell.as_str();
        if is_blank(word) && !(self.has_x && letter(word).is_some()) {
            return Ok(None);
        }
        match whole_number(word).or(letter(word).map(|letter| letter + self.first_letter)) {
            Some(0) => Ok(self.has_zero.then_some(self.highest)),
            Some(value) if value <= self.highest => Ok(Some(value)),
            _ => Err(cell.expected(format!("a sudoku's value from 1 to {}", self.highest))),
        }
    }

    /// The values of a square grid, which run from 1 to its side.
    pub fn read(cells: &Grid<Text<'_>>) -> Result<Grid<Option<usize>>, Diagnostic> {
        let alphabet = Self::of(cells.values(), cells.size().rows)?;
        cells.try_map(|&cell| alphabet.value(cell))
    }
}

#[cfg(test)]
mod tests {
    use super::super::Source;
    use super::*;

    /// The values, with 0 for an empty cell.
    fn read(cells: &str, highest: usize) -> Result<Vec<usize>, String> {
        let source = Source::in_file(&"test".into(), 1, cells.into());
        let cells: Vec<Text> = source.whole().words().collect();
        let values = Alphabet::of(&cells, highest).and_then(|alphabet| {
            cells.iter().map(|&cell| Ok(alphabet.value(cell)?.unwrap_or(0))).collect()
        });
        values.map_err(|diagnostic| diagnostic.message().into())
    }

    #[test]
    fn every_alphabet_gives_the_same_values() {
        for cells in
            ["1 10 16 .", "1 A G 0", "1 a g x", "1 A 0 -", "1 10 0 __", "A J P *", "a j p 0"]
        {
            assert_eq!(read(cells, 16).unwrap(), [1, 10, 16, 0], "{cells}");
        }
    }

    #[test]
    fn a_sign_that_is_too_frequent_for_a_value_is_an_empty_cell() {
        assert_eq!(read(&format!("F . {}", "0 ".repeat(17)), 16).unwrap()[..3], [15, 0, 0]);
        assert_eq!(read("Y X .", 25).unwrap(), [25, 24, 0]);
        assert_eq!(read(&format!("Y {}", "X ".repeat(26)), 25).unwrap()[..2], [25, 0]);
    }

    #[test]
    fn one_symbol_too_many_is_a_doubt() {
        assert!(read("0 1 G .", 16).unwrap_err().starts_with("`0` could be a value"));
        assert_eq!(
            read("1 H", 16).unwrap_err(),
            "expected a sudoku's value from 1 to 16, found `H`"
        );
    }
}
