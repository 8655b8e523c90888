//! Where a pasted grid starts and ends among a file's lines.

use super::{LONGEST_SIDE, guess, labels, row};
use crate::exchange::feed::{Feed, Stretch};
use crate::exchange::line;
use crate::exchange::shape::Shape;
use crate::format::Line;

/// A title, a blank line or two, and a row of column names.
const MAX_LINES_ABOVE: usize = 8;
/// The smallest flat list that is not more likely the first row of a grid.
const FEWEST_LISTED_TILES: usize = 9;

/// Whether the next lines are words above something of one of these shapes.
pub fn is_at_title(feed: &mut Feed, of: &[Shape]) -> bool {
    let shape = |line: &Line| match line::is_empty_row(&line.text) {
        true => Shape::Blank,
        false => Shape::of(&line.text),
    };
    let mut shapes = (1..=MAX_LINES_ABOVE).map_while(|skipped| feed.peek(skipped).map(shape));
    shapes.find(|&it| !it.is_empty() && it != Shape::Words).is_some_and(|it| of.contains(&it))
}

/// Whether the next line is a comment such as `#12`, which could also be a row with an empty cell.
pub fn is_at_numbering(feed: &mut Feed) -> bool {
    let Some(line) = feed.peek(0).filter(|it| it.text.trim_start().starts_with('#')) else {
        return false;
    };
    let (text, mut below) = (line.text.clone(), 1..=MAX_LINES_ABOVE);
    if is_flat_list(&text) || !is_numbering(&text, usize::MAX) {
        return false;
    }
    let width = below.find_map(|skipped| {
        let line = &feed.peek(skipped)?.text;
        let is_row = !Shape::of(line).is_empty() && row::has_cells(line);
        is_row.then(|| row::width(line))
    });
    width.is_some_and(|width| is_numbering(&text, width))
}

/// A row with one cell too few or too many is a slip, and must be reported as one.
fn is_numbering(line: &str, rows_width: usize) -> bool {
    let is_number =
        |text: &str| text.trim().chars().all(|c| c.is_ascii_digit() || "-/.:x".contains(c));
    line.trim_start().strip_prefix('#').is_some_and(is_number)
        && (row::width(line).abs_diff(rows_width) > 1 || rows_width == usize::MAX)
}

/// Whether the next line is a whole puzzle. A grid's first row can look the same, so the rows
/// below have a say if they are there already.
pub fn is_at_flat_list(feed: &mut Feed) -> bool {
    let Some(line) = feed.peek(0).filter(|line| is_flat_list(&line.text)) else { return false };
    let could_be_header = labels::is_run(&row::filled_cells(&line.text));
    // Column numbers stand clear of the row names, and their table is worth waiting for.
    let waits = could_be_header && line.text.starts_with("  ");
    let below = (1..=MAX_LINES_ABOVE).map_while(|skipped| {
        let line = if waits { feed.peek(skipped) } else { feed.peek_at_once(skipped) }?;
        Some((Shape::of(&line.text), is_flat_list(&line.text)))
    });
    let below = below.filter(|(shape, _)| !(could_be_header && shape.is_empty()));
    let mut are_rows = below.map(|(shape, is_flat)| shape == Shape::Row && !is_flat);
    !(are_rows.next() == Some(true) && (could_be_header || are_rows.next() != Some(false)))
}

pub fn is_flat_list(line: &str) -> bool {
    let cells: Vec<&str> = row::cells(row::uncommented(line)).take(guess::MAX_TILES + 1).collect();
    let is_bracketed = line.trim_start().starts_with('[');
    let fills_sudoku = cells.len() == 81 || is_bracketed && matches!(cells.len(), 256 | 625);
    let is_sudoku = fills_sudoku && !line.contains('*') && line.contains(char::is_numeric);
    let is_square = cells.len().isqrt().pow(2) == cells.len();
    let fewest = if is_bracketed { 4 } else { FEWEST_LISTED_TILES };
    is_sudoku
        || line::is_spaced_sudoku(line)
        || is_square && cells.len() >= fewest && guess::are_tiles(&cells)
}

/// The rows from `first` on, with any words above them. Blank lines end a grid, unless all its rows
/// are that far apart or more of it is to come.
pub fn gather(first: Line, feed: &mut Feed) -> Stretch {
    let mut seen = Seen::default();
    seen.add(&first.text);
    let mut stretch = Stretch::new(first);
    while !seen.is_complete()
        && let Some(line) = feed.take_line_if(|text| seen.can_take(text))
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
    has_brackets: bool,
    has_stars: bool,
    /// Whether there is something that no layout of mines has.
    is_no_layout: bool,
    highest: usize,
    /// The first row, if it could be a size.
    stated: Option<[usize; 2]>,
    /// The blank lines between the first two rows, and those since the last row.
    spacing: usize,
    gap: usize,
}

impl Seen {
    fn can_take(&self, line: &str) -> bool {
        match Shape::of(line) {
            // A list below a grid is the next puzzle.
            Shape::Row
                if self.rows > 1 && !self.has_brackets && line.trim_start().starts_with('[') =>
            {
                false
            }
            Shape::Row => self.rows < 2 || !is_numbering(line, self.width),
            Shape::Words => self.rows == 0,
            shape => shape.is_empty(),
        }
    }

    fn add(&mut self, line: &str) {
        match Shape::of(line) {
            Shape::Blank | Shape::Comment => self.gap += 1,
            Shape::Row if row::has_cells(line) => self.add_row(row::uncommented(line)),
            _ => self.gap = 0,
        }
    }

    fn add_row(&mut self, line: &str) {
        let cells: Vec<&str> = row::cells(line).take(LONGEST_SIDE).collect();
        let is_packed = row::is_packed(&cells) && (self.highest == 0 || cells.len() == 1);
        self.width = self.width.max(if is_packed { row::width(line) } else { cells.len() });
        if !is_packed {
            let numbers = cells.iter().filter_map(|cell| cell.parse().ok());
            self.highest = numbers.fold(self.highest, usize::max);
        }
        self.has_brackets |= line.contains('[');
        self.has_stars |= line.contains('*');
        self.is_no_layout |=
            line.contains(|c: char| c == '9' || c.is_alphabetic() || row::is_bar(c));
        match self.rows {
            0 => self.stated = labels::stated_size(line).filter(|_| cells.len() == 2),
            1 => self.spacing = self.gap,
            _ => {}
        }
        (self.rows, self.gap) = (self.rows + 1, 0);
    }

    fn is_complete(&self) -> bool {
        let has_mines = self.has_stars && !self.is_no_layout;
        let lacks_bands = !has_mines
            && self.highest <= self.width.max(9)
            && self.rows < self.width.max(self.highest)
            && self.highest + 1 != self.rows * self.width;
        // A nonogram's clues for rows and for columns may stand apart.
        let lacks_clues = self.stated.is_some_and(|[width, height]| {
            self.rows == height + 1
                && self.highest <= width.max(height)
                && !has_mines
                && self.highest + 1 != self.rows * self.width
        });
        self.rows > 1 && self.gap > self.spacing && !lacks_bands && !lacks_clues
    }
}
