//! What people paste: a bare grid, a flat list of tiles, a table, or a list from a program.
//!
//! There is one reader for all of them. It makes every plausible [`cut`] of the rows into cells,
//! takes each with and without its [`labels`], and keeps the first rectangle that is clearly a
//! puzzle. So a new layout is a new cut, and works with every blank, label and kind.

mod columns;
mod cut;
mod gather;
mod guess;
mod labels;
pub mod list;
mod margins;
mod row;

pub use gather::{gather, is_at_flat_list, is_at_numbering, is_at_title};
pub use labels::is_run;
pub use row::{cells, filled_cells, is_bar, is_ruling, uncommented};

use super::draft::{Translation, split};
use super::shape::Shape;
use super::{line, nonogram};
use crate::format::{Diagnostic, Text, Writer, counted};
use crate::grid::{Grid, Size};
use crate::rules::BUILT_IN_GENRES;

/// Mines takes the largest boards.
const LONGEST_SIDE: usize = 1000;
/// With a ruled line and a blank one for each row.
const MAX_LINES: usize = 4 * LONGEST_SIDE;

type Puzzles = Vec<Result<Translation, Diagnostic>>;

/// The puzzles of what [`gather`] took: one, unless sudokus or lists stand in a pile.
pub fn read(text: Text<'_>) -> Puzzles {
    let lines_like = |shapes: &'static [Shape]| {
        split(text, '\n').filter(move |line| shapes.contains(&Shape::of(line.as_str())))
    };
    let words = || lines_like(&[Shape::Words]);
    let lines = lines_like(&[Shape::Row, Shape::Blank]).take(MAX_LINES + 1);
    let lines: Vec<Text> = lines.map(|line| line.part(uncommented(line.as_str()))).collect();
    if let Some(diagnostic) = words().find_map(other_genre)
        && !nonogram::is_nin(&rows_among(&lines))
    {
        return vec![Err(diagnostic)];
    }
    match lines.len() {
        ..=MAX_LINES => read_lines(text, &lines, title(words())),
        _ => vec![Err(cut::too_large(text))],
    }
}

fn rows_among<'a>(lines: &[Text<'a>]) -> Vec<Text<'a>> {
    lines.iter().copied().filter(|line| row::has_cells(line.as_str())).collect()
}

fn read_lines(whole: Text<'_>, lines: &[Text<'_>], title: Option<&str>) -> Puzzles {
    let rows = rows_among(lines);
    let grids = match rows[..] {
        [] => return vec![Err(whole.trim().diagnostic("this grid has no rows"))],
        [line] => return vec![line::read(line)],
        [size, line] if labels::is_size_of_list(size, line) => return vec![line::read(line)],
        _ if nonogram::is_nin(&rows) && !guess::are_tiles(&row::all_cells(&rows)) => {
            nonogram::read_nin(&rows).map(|puzzle| vec![puzzle])
        }
        _ => read_grids(lines, &rows),
    };
    let is_whole = |row: &&Text| {
        let is_bracketed = row.trim().as_str().starts_with('[');
        gather::is_flat_list(row.as_str()) || is_bracketed && line::read(**row).is_ok()
    };
    match grids {
        Ok(grids) => {
            let titled = |mut out: Writer| {
                title.inspect(|title| out.quoted("title", title));
                Ok(out.into())
            };
            grids.into_iter().map(titled).collect()
        }
        Err(_) if rows.iter().filter(is_whole).count() * 2 >= rows.len() => {
            rows.into_iter().map(line::read).collect()
        }
        Err(diagnostic) => vec![Err(diagnostic)],
    }
}

/// The first reading that makes sense, or else the fault of the likeliest.
fn read_grids(lines: &[Text<'_>], rows: &[Text<'_>]) -> Result<Vec<Writer>, Diagnostic> {
    let mut choices = vec![rows.to_vec()];
    choices.extend(row::with_empty_rows(lines).filter(|all| all.len() > rows.len()));
    if labels::is_run(&row::filled_cells(rows[0].as_str())) {
        // Or else a header could stand in for the row that looks like none.
        choices.reverse();
    }
    let mut faults = Vec::new();
    if labels::is_heading(rows) {
        choices.push(rows[1..].to_vec());
    }
    for rows in &choices {
        let mut readings = cut::all(rows).flat_map(labels::readings).map(|it| piled(&it.grid()?));
        match readings.next() {
            Some(Err(diagnostic)) => faults.push(diagnostic),
            Some(puzzles) => return puzzles,
            None => {}
        }
        if let Some(puzzles) = readings.find(Result::is_ok) {
            return puzzles;
        }
    }
    let likeliest = if labels::is_heading(rows) { faults.pop() } else { faults.into_iter().next() };
    Err(likeliest.unwrap_or_else(|| cut::too_large(rows[0])))
}

/// One puzzle, or squares of them with nothing between.
fn piled(grid: &Grid<Text<'_>>) -> Result<Vec<Writer>, Diagnostic> {
    let Size { rows: height, columns: side } = grid.size();
    match guess::puzzle(grid) {
        Err(diagnostic) if side > 1 && height > side && height % side == 0 => {
            let piled = grid.values().chunks(side * side);
            let each =
                piled.map(|cells| guess::puzzle(&Grid::new(Size::new(side, side), cells.into())));
            each.collect::<Result<_, _>>().map_err(|_| diagnostic)
        }
        puzzle => Ok(vec![puzzle?]),
    }
}

/// A title such as `Killer sudoku` shows that the grid is not all there is to the puzzle.
pub fn other_genre(title: Text<'_>) -> Option<Diagnostic> {
    let words = title.as_str().to_ascii_lowercase().replace(|c: char| !c.is_alphanumeric(), "-");
    let words = format!("-{words}-");
    let is_named =
        |genre: &&str| words.contains(&format!("-{}-", genre.trim_end_matches("-sudoku")));
    let genres = BUILT_IN_GENRES.iter().map(|&(genre, _)| genre);
    let genre = genres.filter(|it| !["grid", "sudoku"].contains(it)).find(is_named)?;
    let diagnostic = title.trim().diagnostic(format!("a bare grid is never read as `{genre}`"));
    Some(
        diagnostic
            .help(format!("write `puzzle {genre}`, and the rows between `board {{` and `}}`")),
    )
}

/// The first line above a grid that does not name its columns.
fn title<'a>(lines: impl Iterator<Item = Text<'a>>) -> Option<&'a str> {
    let mut lines = lines.map(|line| line.as_str().trim_matches([' ', '\t', ',', ';', '"']));
    lines.find(|line| {
        let has_long_word = cells(line).any(|word| word.chars().count() > 3);
        has_long_word && line.matches([',', ';', '\t', '|']).count() < 2
    })
}

/// A puzzle on one line: rows with `/` between them, or all the cells of a square.
pub fn read_line(line: Text<'_>) -> Result<Translation, Diagnostic> {
    if line.as_str().contains('/') {
        let rows: Vec<Text> = split(line, '/').map(Text::trim).take(LONGEST_SIDE + 1).collect();
        return Ok(guess::puzzle(&cut::plain(&rows).grid()?)?.into());
    }
    let cells = row::flat(line, guess::MAX_TILES + 1);
    let side = cells.len().isqrt();
    if Shape::of(line.as_str()) != Shape::Row {
        return Err(line.trim().expected("a sudoku's 81 cells, or a slider such as `1 2/3 0`"));
    }
    if side < 2 || side * side != cells.len() {
        let message = match cells.len() {
            count @ ..=guess::MAX_TILES => {
                format!("the shape of a board of {} is unknown", counted(count, "cell"))
            }
            _ => format!("over the limit of {} cells on one line", guess::MAX_TILES),
        };
        return Err(line
            .trim()
            .diagnostic(message)
            .help("put `/` or a line break between its rows"));
    }
    Ok(guess::puzzle(&Grid::new(Size::new(side, side), cells))?.into())
}
