//! One pasted line: whether it has cells, and what they are.

use super::guess;
use crate::exchange::line;
use crate::format::{Text, is_blank, whole_number};

pub fn is_bar(c: char) -> bool {
    c == '|' || c == '!' || ('\u{2500}'..='\u{257f}').contains(&c)
}

/// Whether this line only rules off rows, as `------+------`, `*-----*` and `- - - -` do.
pub fn is_ruling(line: &str) -> bool {
    let is_drawn = |c| is_bar(c) || " \t-=+:.'*–—".contains(c);
    let strokes = ["--", "==", "-+", "─", "━", "═", "––", "——", ":-", "-:", "|-|", "- - -", "= ="];
    // Among mines and dots, a spaced dash is a slip in a row.
    let is_row = line.contains("- -") && line.contains(['.', '*']);
    line.chars().all(is_drawn) && strokes.iter().any(|it| line.contains(it)) && !is_row
}

pub fn has_cells(line: &str) -> bool {
    let is_blank = line.trim().is_empty() && line.matches('\t').count() < 3;
    !is_blank && !is_ruling(line)
}

/// The rows, along with those that have no givens and so look like something else: a ruling where
/// `-` is the blank, or else a blank line.
pub fn with_empty_rows<'a>(lines: &[Text<'a>]) -> Option<Vec<Text<'a>>> {
    let is_row = |line: &Text| has_cells(line.as_str());
    let (first, last) = (lines.iter().position(is_row)?, lines.iter().rposition(is_row)?);
    let dashes = |line: &Text| line.as_str().matches(['-', '–', '—']).count();
    if !lines.iter().any(|line| is_row(line) && dashes(line) > 0) {
        let inner = lines[first..=last].iter().filter(|line| !is_ruling(line.as_str()));
        return Some(inner.copied().collect());
    }
    let usual = width(lines[last].as_str());
    let is_empty_row = |line: &Text| width(line.as_str()) == usual && !line.as_str().contains('+');
    Some(lines.iter().filter(|line| is_row(line) || is_empty_row(line)).copied().collect())
}

/// Without a remark such as `# top row` at its end. A lone `#` is an empty cell.
pub fn uncommented(line: &str) -> &str {
    let is_word = |run: &str| run.len() > 1 && !is_blank(run);
    let has_word = |text: &str| text.split(|c: char| !c.is_lowercase()).any(is_word);
    let start = [line.rfind(" #"), line.rfind("\t#"), line.find(" //")].into_iter().flatten().min();
    start.filter(|&start| has_word(&line[start..])).map_or(line, |start| &line[..start])
}

/// The cells of a row, without quotes and brackets. An empty field is an empty cell.
pub fn cells(row: &str) -> impl Iterator<Item = &str> {
    let separators: &[char] = if row.contains([',', ';']) { &[',', ';'] } else { &['\t'] };
    let is_space = |c| is_bar(c) || " \t\n\"'“”‘’`()[]".contains(c);
    // Tabs that only indent or align a row are not its separators.
    let is_spaced = row.split(separators).any(|field| field.trim().contains(' '));
    row.split(separators).flat_map(move |field| {
        let mut words = field.split(is_space).filter(|word| !word.is_empty()).peekable();
        let is_empty = words.peek().is_none() && !(is_spaced && separators == ['\t']);
        is_empty.then_some(&field[..0]).into_iter().chain(words)
    })
}

pub fn filled_cells(row: &str) -> Vec<&str> {
    cells(row).filter(|cell| !cell.is_empty()).take(guess::MAX_TILES + 1).collect()
}

/// The cells of all these rows, or more than any slider has.
pub fn all_cells<'a>(rows: &[Text<'a>]) -> Vec<&'a str> {
    rows.iter().flat_map(|row| cells(row.as_str())).take(guess::MAX_TILES + 1).collect()
}

/// How many cells a row seems to have, going by itself alone.
pub fn width(row: &str) -> usize {
    let cells: Vec<&str> = cells(row).take(guess::MAX_TILES).collect();
    match is_packed(&cells) && cells.iter().any(|it| cells.len() < 6 || it.chars().count() > 2) {
        true => cells.iter().map(|cell| cell.chars().count()).sum(),
        false => cells.len(),
    }
}

/// Whether these could be runs of cells, as in `53..7....` and `530 070 000`.
pub fn is_packed(cells: &[&str]) -> bool {
    let is_value = |word: &str| {
        word.ends_with(".0") && word.len() < 8 && whole_number(word).is_some()
            || is_blank(word)
                && word.contains(|c: char| c.is_alphanumeric() && c != 'x' && c != 'X')
    };
    let mut words = cells.iter().filter(|cell| !cell.is_empty()).peekable();
    words.peek().is_some() && words.all(|word| word.chars().nth(1).is_some() && !is_value(word))
}

/// Whether every row is packed, and its words are not simply tiles of two digits.
pub fn are_packed(rows: &[Text<'_>]) -> bool {
    rows.iter().all(|row| is_packed(&all_cells(&[*row]))) && !guess::are_tiles(&all_cells(rows))
}

/// At most `most` cells of a row.
pub fn placed<'a>(row: Text<'a>, is_packed: bool, most: usize) -> Vec<Text<'a>> {
    let words = cells(row.as_str()).map(|cell| row.part(cell));
    match is_packed {
        true => words.flat_map(Text::characters).take(most).collect(),
        false => words.take(most).collect(),
    }
}

/// At most `most` cells of a puzzle that is all on one line.
pub fn flat(line: Text<'_>, most: usize) -> Vec<Text<'_>> {
    if line::is_spaced_sudoku(line.as_str()) {
        let cells = line.characters().map(Text::trim);
        return cells.chain(std::iter::repeat(line.slice(0..0))).take(81).collect();
    }
    let line = line.part(uncommented(line.as_str()).trim());
    let mut cells = placed(line, are_packed(&[line]), most);
    if cells.len().isqrt().pow(2) != cells.len() {
        cells.pop_if(|last| last.as_str().is_empty());
    }
    cells
}
