//! What people paste: a bare grid, a flat list of tiles, or the cells of a spreadsheet.

mod guess;
mod labels;
mod margins;
mod row;

pub use row::is_ruling;

use super::draft::{Translation, split};
use super::feed::{Feed, Stretch};
use super::line;
use super::shape::Shape;
use crate::format::{Diagnostic, Line, Text, Writer, counted};
use crate::grid::{Grid, Size};
use crate::rules::BUILT_IN_GENRES;

/// Mines takes the largest boards.
const LONGEST_SIDE: usize = 1000;
/// A title, a blank line or two, and a row of column names.
const MAX_LINES_ABOVE: usize = 8;
/// The smallest flat list that is not more likely the first row of a grid.
const FEWEST_LISTED_TILES: usize = 9;

/// Whether the next lines are words above a grid.
pub fn is_at_title(feed: &mut Feed) -> bool {
    let mut shapes = (1..=MAX_LINES_ABOVE).map_while(|it| Some(Shape::of(&feed.peek(it)?.text)));
    shapes.find(|&shape| !shape.is_empty() && shape != Shape::Words) == Some(Shape::Row)
}

/// Whether the next line is a whole puzzle. A grid's first row can look the same, so the rows
/// below have a say if they are there already.
pub fn is_at_flat_list(feed: &mut Feed) -> bool {
    if !feed.peek(0).is_some_and(|line| is_flat_list(&line.text)) {
        return false;
    }
    let mut is_row_below = |skipped| {
        let line = feed.peek_at_once(skipped)?;
        Some(Shape::of(&line.text) == Shape::Row && !is_flat_list(&line.text))
    };
    !(is_row_below(1) == Some(true) && is_row_below(2) != Some(false))
}

fn is_flat_list(line: &str) -> bool {
    let cells: Vec<&str> = row::cells(line).take(guess::MAX_TILES + 1).collect();
    let is_sudoku = cells.len() == 81 && !line.contains('*') && line.contains(char::is_numeric);
    let is_square = cells.len().isqrt().pow(2) == cells.len();
    is_sudoku || is_square && cells.len() >= FEWEST_LISTED_TILES && guess::are_tiles(&cells)
}

/// The rows from `first` on, with any words above them. Blank lines end a grid, unless all its rows
/// are that far apart or it is a sudoku with more bands to come.
pub fn gather(first: Line, feed: &mut Feed) -> Stretch {
    let mut seen = Seen::default();
    seen.add(&first.text);
    let mut stretch = Stretch::new(first);
    while !seen.is_complete()
        && let Some(line) = feed.take_line_if(|text| seen.can_take(Shape::of(text)))
    {
        seen.add(&line.text);
        stretch.push(&line);
    }
    stretch
}

/// The lines of a grid so far.
#[derive(Default)]
struct Seen {
    rows: usize,
    width: usize,
    has_mines: bool,
    highest: usize,
    /// The blank lines between the first two rows, and those since the last row.
    spacing: usize,
    gap: usize,
}

impl Seen {
    fn can_take(&self, shape: Shape) -> bool {
        shape.is_empty() || shape == Shape::Row || shape == Shape::Words && self.rows == 0
    }

    fn add(&mut self, line: &str) {
        match Shape::of(line) {
            Shape::Blank | Shape::Comment => self.gap += 1,
            Shape::Row if !is_ruling(line) => {
                let cells: Vec<&str> = row::cells(line).take(LONGEST_SIDE).collect();
                let is_packed = row::is_packed(&cells) && self.highest == 0;
                self.width = if is_packed { cells.concat().len() } else { cells.len() };
                if !is_packed {
                    let numbers = cells.iter().filter_map(|cell| cell.parse().ok());
                    self.highest = numbers.fold(self.highest, usize::max);
                }
                self.has_mines |= line.contains('*');
                if self.rows == 1 {
                    self.spacing = self.gap;
                }
                (self.rows, self.gap) = (self.rows + 1, 0);
            }
            _ => self.gap = 0,
        }
    }

    fn is_complete(&self) -> bool {
        let lacks_bands = !self.has_mines && self.highest <= self.width && self.rows < self.width;
        self.rows > 1 && self.gap > self.spacing && !lacks_bands
    }
}

/// The puzzles of what [`gather`] took: one, unless sudokus or lists stand in a pile.
pub fn read(text: Text<'_>) -> Vec<Result<Translation, Diagnostic>> {
    let lines_like = |shape| split(text, '\n').filter(move |it| Shape::of(it.as_str()) == shape);
    let rows: Vec<Text> = lines_like(Shape::Row)
        .filter(|row| !is_ruling(row.as_str()))
        .take(LONGEST_SIDE + 1)
        .collect();
    if let Some(diagnostic) = lines_like(Shape::Words).find_map(other_genre) {
        return vec![Err(diagnostic)];
    }
    let grids = match rows[..] {
        [] => return vec![Err(text.trim().diagnostic("this grid has no rows"))],
        [line] => return vec![line::read(line)],
        _ => read_grids(&rows),
    };
    let is_whole = |row: &Text| is_flat_list(row.as_str());
    match grids {
        Ok(grids) => {
            let title = title(lines_like(Shape::Words));
            let titled = |mut out: Writer| {
                title.inspect(|title| out.quoted("title", title));
                Ok(out.into())
            };
            grids.into_iter().map(titled).collect()
        }
        Err(_) if rows.iter().filter(|row| is_whole(row)).count() * 2 >= rows.len() => {
            rows.into_iter().map(line::read).collect()
        }
        Err(diagnostic) => vec![Err(diagnostic)],
    }
}

fn read_grids(rows: &[Text<'_>]) -> Result<Vec<Writer>, Diagnostic> {
    let grid = row::grid(labels::stripped(rows).as_deref().unwrap_or(rows))?;
    let Size { rows: height, columns: side } = grid.size();
    match guess::puzzle(&grid) {
        Err(diagnostic) if height > side && height % side == 0 => {
            let piled = grid.values().chunks(side * side);
            let each =
                piled.map(|cells| guess::puzzle(&Grid::new(Size::new(side, side), cells.into())));
            each.collect::<Result<_, _>>().map_err(|_| diagnostic)
        }
        puzzle => Ok(vec![puzzle?]),
    }
}

/// A title such as `Killer sudoku` shows that the grid is not all there is to the puzzle.
fn other_genre(title: Text<'_>) -> Option<Diagnostic> {
    let words = title.as_str().to_ascii_lowercase().replace(' ', "-") + "-";
    let is_named =
        |genre: &&str| words.contains(&format!("{}-", genre.trim_end_matches("-sudoku")));
    let genres = BUILT_IN_GENRES.iter().map(|&(genre, _)| genre);
    let genre = genres.filter(|genre| !["grid", "sudoku"].contains(genre)).find(is_named)?;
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
        let has_long_word = row::cells(line).any(|word| word.chars().count() > 3);
        has_long_word && line.matches([',', ';', '\t']).count() < 2
    })
}

/// A puzzle on one line: rows with `/` between them, or all the cells of a square.
pub fn read_line(line: Text<'_>) -> Result<Translation, Diagnostic> {
    if line.as_str().contains('/') {
        let rows: Vec<Text> = split(line, '/').map(Text::trim).take(LONGEST_SIDE + 1).collect();
        return Ok(guess::puzzle(&row::grid(&rows)?)?.into());
    }
    let cells = row::flat(line, guess::MAX_TILES + 1);
    let side = cells.len().isqrt();
    if Shape::of(line.as_str()) != Shape::Row {
        return Err(line.trim().expected("a sudoku's 81 cells, or a slider such as `1 2/3 0`"));
    }
    if side < 2 || side * side != cells.len() {
        let message =
            format!("the shape of a board of {} is unknown", counted(cells.len(), "cell"));
        return Err(line
            .trim()
            .diagnostic(message)
            .help("put `/` or a line break between its rows"));
    }
    Ok(guess::puzzle(&Grid::new(Size::new(side, side), cells))?.into())
}
