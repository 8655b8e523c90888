//! Which puzzle a bare rectangle of cells is, where only one can be meant.

use std::collections::{BTreeMap, BTreeSet};

use super::margins;
use crate::exchange::draft;
use crate::format::{Alphabet, Diagnostic, Text, Writer, is_blank, whole_number};
use crate::grid::{Cell, Grid};

pub const MAX_TILES: usize = 256 * 256;
pub const SUDOKU_SIDES: [usize; 6] = [4, 6, 9, 12, 16, 25];

/// A cell's number, with 0 for any sign of an empty one.
fn value(cell: &str) -> Option<usize> {
    whole_number(cell).or_else(|| is_blank(cell).then_some(0))
}

/// Whether these are the tiles of some slider, each once, and its empty square.
pub fn are_tiles(cells: &[&str]) -> bool {
    let mut is_seen = vec![false; cells.len()];
    let mut is_new = |tile| is_seen.get_mut(tile).is_some_and(|it| !std::mem::replace(it, true));
    cells.iter().all(|cell| value(cell).is_some_and(&mut is_new))
}

pub fn puzzle(grid: &Grid<Text<'_>>) -> Result<Writer, Diagnostic> {
    let Some(&first) = grid.values().first() else { return Err(Diagnostic::new("an empty grid")) };
    if let Some(layout) = layout(grid) {
        return Ok(draft::mines_game(&layout, None));
    }
    let is_letter = |cell: &Text| {
        cell.as_str().len() == 1
            && cell.as_str().starts_with(char::is_alphabetic)
            && !is_blank(cell.as_str())
    };
    if grid.values().iter().any(is_letter)
        && let Some(cells) = lettered_square(grid)
    {
        return sudoku(&cells);
    }
    let expected = "a number or an empty cell, or only `*` and `.` for mines";
    let values =
        grid.try_map(|cell| value(cell.as_str()).ok_or_else(|| cell.expected(expected)))?;
    let mut tally = BTreeMap::<usize, usize>::new();
    values.values().iter().for_each(|&value| *tally.entry(value).or_default() += 1);
    let filled = grid.size().area() - tally.remove(&0).unwrap_or_default();

    // Tiles are nearly all different, even with a slip among them; a sudoku repeats its digits.
    let tiles = margins::trimmed(grid);
    let longest_side = tiles.size().rows.max(tiles.size().columns);
    if filled * 2 > tiles.size().area() && tally.len() * 3 >= filled * 2 {
        return slider(&tiles);
    }
    let highest = tally.keys().copied().max().unwrap_or_default();
    let most_repeats = tally.values().copied().max().unwrap_or_default();
    let size = grid.size();
    let cells = match size.rows == size.columns && SUDOKU_SIDES.contains(&size.rows) {
        true => Some(grid.clone()),
        false => SUDOKU_SIDES
            .into_iter()
            .find(|&side| side >= highest.max(longest_side))
            .and_then(|side| margins::only_square(grid, side)),
    };
    match cells {
        Some(cells)
            if most_repeats <= cells.size().rows && (has_one_empty_sign(&cells) || highest > 9) =>
        {
            sudoku(&cells)
        }
        _ => {
            let message = format!("this {size} grid is not clearly a sudoku, a slider or mines");
            Err(first.diagnostic(message).help(
                "give just the board, with one sign for empty cells; or name its kind, as in \
                 `puzzle binairo`, and put it between `board {` and `}`",
            ))
        }
    }
}

/// The board of a sudoku that has letters for some or all of its values.
fn lettered_square<'a>(grid: &Grid<Text<'a>>) -> Option<Grid<Text<'a>>> {
    let size = margins::trimmed(grid).size();
    let side = SUDOKU_SIDES.into_iter().find(|&side| side >= size.rows.max(size.columns))?;
    margins::only_square(grid, side).filter(|_| side >= 9)
}

/// Where `0` stands beside another sign it is a value, as in a binairo or a mines position.
fn has_one_empty_sign(cells: &Grid<Text<'_>>) -> bool {
    let signs = cells.values().iter().map(|cell| cell.as_str());
    let signs: BTreeSet<&str> = signs.filter(|sign| value(sign) == Some(0)).collect();
    signs.len() <= 1 || !signs.contains("0") && !signs.contains("#") && !signs.contains("*")
}

/// Stars are mines if the rest are dots, zeros, or the right counts of the mines around them.
fn layout(grid: &Grid<Text<'_>>) -> Option<Grid<bool>> {
    let has_blanks = grid.values().iter().any(|cell| matches!(cell.as_str(), "." | "0"));
    let grid = if has_blanks { margins::trimmed(grid) } else { grid.clone() };
    let layout = grid.map(|cell| cell.as_str() == "*");
    let around = |cell: Cell| grid.size().around(cell).filter(|&near| layout[near]).count();
    let fits = |(cell, text): (Cell, &Text)| match text.as_str() {
        "*" | "." | "0" => true,
        "" => !has_blanks,
        number => number.parse() == Ok(around(cell)),
    };
    (layout.values().contains(&true) && grid.iter().all(fits)).then_some(layout)
}

fn slider(cells: &Grid<Text<'_>>) -> Result<Writer, Diagnostic> {
    let (size, area) = (cells.size(), cells.size().area());
    let mut is_seen = vec![false; area];
    let mut tiles = Vec::with_capacity(area);
    for cell in cells.values() {
        let tile = value(cell.as_str()).unwrap_or_default();
        let message = match is_seen.get_mut(tile).map(|it| std::mem::replace(it, true)) {
            Some(false) => {
                tiles.push((tile > 0).then_some(tile));
                continue;
            }
            Some(true) if tile == 0 => "this is a second empty square".to_string(),
            Some(true) => format!("tile {tile} is there twice"),
            None => format!("there is no tile {tile}"),
        };
        let help = format!("a {size} slider has tiles 1 to {}, and `0` or `#` once", area - 1);
        return Err(cell.diagnostic(message).help(help));
    }
    Ok(draft::board("slider", &Grid::new(size, tiles)))
}

fn sudoku(cells: &Grid<Text<'_>>) -> Result<Writer, Diagnostic> {
    Ok(draft::board("sudoku", &Alphabet::read(cells)?))
}
