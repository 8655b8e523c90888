//! Pasted rows become a rectangle of cells, whatever separates them.

use std::collections::BTreeMap;

use super::{LONGEST_SIDE, guess};
use crate::format::{Diagnostic, Text, counted};
use crate::grid::{Grid, Size};

fn is_box_drawing(c: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&c)
}

/// Whether this line only rules off rows, as `------+------` and `*-----*` do.
pub fn is_ruling(line: &str) -> bool {
    let is_drawn = |c| is_box_drawing(c) || " \t-=+|:.'*!".contains(c);
    let has_stroke = ["--", "==", "-+", "─", "━", "═"].iter().any(|stroke| line.contains(stroke));
    has_stroke && line.chars().all(is_drawn)
}

/// The cells of a row, without a spreadsheet's quotes. An empty field is an empty cell.
pub fn cells(row: &str) -> impl Iterator<Item = &str> {
    let separators: &[char] = if row.contains([',', ';']) { &[',', ';'] } else { &['\t'] };
    let is_space = |c| is_box_drawing(c) || " \t|!\"'“”()[]".contains(c);
    // Tabs that only indent or align a row are not its separators.
    let is_spaced = row.split(separators).any(|field| field.trim().contains(' '));
    row.split(separators).flat_map(move |field| {
        let mut words = field.split(is_space).filter(|word| !word.is_empty()).peekable();
        let is_empty = words.peek().is_none() && !(is_spaced && separators == ['\t']);
        is_empty.then_some(&field[..0]).into_iter().chain(words)
    })
}

/// Whether these could be runs of cells, as in `53..7....` and `530 070 000`.
pub fn is_packed(cells: &[&str]) -> bool {
    let mut words = cells.iter().filter(|cell| !cell.is_empty()).peekable();
    let is_run = |word: &&str| word.chars().nth(1).is_some() && !is_decimal(word);
    let is_lone = words.clone().count() == 1;
    words.peek().is_some() && words.all(|word| is_run(word) || is_lone && word.len() > 3)
}

/// `5.0`, as a table with empty cells has its numbers saved.
fn is_decimal(word: &str) -> bool {
    word.strip_suffix(".0").is_some_and(|whole| whole.parse::<u16>().is_ok())
}

fn placed<'a>(row: Text<'a>, is_packed: bool, most: usize) -> Vec<Text<'a>> {
    let words = cells(row.as_str()).map(|cell| row.part(cell));
    match is_packed {
        true => words.flat_map(Text::characters).take(most).collect(),
        false => words.take(most).collect(),
    }
}

fn are_packed<'a>(rows: &[Text<'a>], most: usize) -> bool {
    let words = |row: &Text<'a>| cells(row.as_str()).take(most).collect::<Vec<_>>().into_iter();
    let all_tiles = || rows.iter().flat_map(words).take(guess::MAX_TILES + 1).collect::<Vec<_>>();
    rows.iter().all(|row| is_packed(words(row).as_slice())) && !guess::are_tiles(&all_tiles())
}

/// At most `most` cells of a puzzle that is all on one line.
pub fn flat(line: Text<'_>, most: usize) -> Vec<Text<'_>> {
    let mut cells = placed(line.trim(), are_packed(&[line], most), most);
    if cells.len().isqrt().pow(2) != cells.len() {
        cells.pop_if(|last| last.as_str().is_empty());
    }
    cells
}

pub fn grid<'a>(rows: &[Text<'a>]) -> Result<Grid<Text<'a>>, Diagnostic> {
    let is_packed = are_packed(rows, LONGEST_SIDE + 1);
    let mut cells: Vec<Vec<Text>> = Vec::new();
    let mut tally = BTreeMap::<usize, usize>::new();
    for &row in rows {
        let row_cells = placed(row, is_packed, LONGEST_SIDE + 1);
        if row_cells.len() > LONGEST_SIDE || cells.len() == LONGEST_SIDE {
            let limit = Size::new(LONGEST_SIDE, LONGEST_SIDE);
            return Err(row.diagnostic(format!("this grid is over the limit of {limit}")));
        }
        *tally.entry(row_cells.len()).or_default() += 1;
        cells.push(row_cells);
    }
    let usual = tally.iter().max_by_key(|&(_, count)| count).map_or(0, |(&width, _)| width);
    for (number, (row, row_cells)) in rows.iter().zip(&mut cells).enumerate() {
        while row_cells.len() > usual && row_cells.pop_if(|it| it.as_str().is_empty()).is_some() {}
        if row_cells.len() != usual {
            let found = counted(row_cells.len(), "cell");
            let diagnostic =
                row.diagnostic(format!("row {} has {found}, the others have {usual}", number + 1));
            return Err(diagnostic.help("give every row all its cells, the empty ones too"));
        }
    }
    Ok(Grid::new(Size::new(rows.len(), usual), cells.concat()))
}
