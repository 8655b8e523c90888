//! The formats of Minesweeper's own tools. All of them give the width before the height.

pub mod mbf;
pub mod position;
pub mod rawvf;

use super::draft::split;
use crate::format::{Diagnostic, Text, counted};
use crate::grid::{Grid, Size};

const LONGEST_SIDE: usize = 1000;

/// The lines of `text` that are not blank, trimmed.
fn filled_lines(text: Text<'_>) -> impl Iterator<Item = Text<'_>> + Clone {
    split(text, '\n').map(Text::trim).filter(|line| !line.as_str().is_empty())
}

/// A board with a character for each cell. `header` is what stated its size.
fn read_rows<'a, T>(
    header: Text<'_>,
    size: Size,
    rows: impl Iterator<Item = Text<'a>>,
    read_cell: impl Fn(Text<'a>) -> Result<T, Diagnostic>,
) -> Result<Grid<T>, Diagnostic> {
    let mut cells = Vec::new();
    for row in rows {
        let symbols = || row.characters().filter(|it| !matches!(it.as_str(), " " | "\t"));
        let width = symbols().count();
        if cells.len() == size.area() {
            return Err(row.diagnostic(format!("one row too many: the height is {}", size.rows)));
        }
        if width != size.columns {
            let found = counted(width, "cell");
            return Err(
                row.diagnostic(format!("this row has {found}, but the width is {}", size.columns))
            );
        }
        for cell in symbols() {
            cells.push(read_cell(cell)?);
        }
    }
    if cells.len() < size.area() {
        let found = counted(cells.len() / size.columns, "row");
        return Err(
            header.diagnostic(format!("the board has {found}, but the height is {}", size.rows))
        );
    }
    Ok(Grid::new(size, cells))
}

fn write_rows<T>(grid: &Grid<T>, symbol: impl Fn(&T) -> char) -> String {
    grid.rows().flat_map(|row| row.iter().map(&symbol).chain(['\n'])).collect()
}

fn mine_count(layout: &Grid<bool>) -> usize {
    layout.values().iter().filter(|&&is_mine| is_mine).count()
}
