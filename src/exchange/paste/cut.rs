//! The ways in which rows can be cut into cells.

use std::collections::BTreeMap;

use super::{LONGEST_SIDE, columns, guess, row};
use crate::format::{Diagnostic, Text, counted, is_blank};
use crate::grid::{Grid, Size};

/// One more than fits, with a label.
const MOST_CELLS: usize = LONGEST_SIDE + 2;

/// Each row with its cells. They need not form a rectangle.
#[derive(Clone)]
pub struct Cut<'a> {
    pub rows: Vec<(Text<'a>, Vec<Text<'a>>)>,
    /// Whether empty cells were inferred from where nothing stands. That is believable only if no
    /// other cell has a sign for being empty.
    pub has_gaps: bool,
}

pub fn too_large(place: Text<'_>) -> Diagnostic {
    let limit = Size::new(LONGEST_SIDE, LONGEST_SIDE);
    place.diagnostic(format!("this grid is over the limit of {limit}"))
}

/// Every cut that could be meant, the likeliest first.
pub fn all<'a>(rows: &[Text<'a>]) -> impl Iterator<Item = Cut<'a>> {
    type Way<'a> = fn(&[Text<'a>]) -> Option<Cut<'a>>;
    let ways: [Way<'a>; 6] = [
        |rows| at_bars(rows),
        |rows| Some(plain(rows)),
        |rows| Some(separated(rows, !row::are_packed(rows))),
        |rows| with_trimmed_ends(rows),
        |rows| columns::cut(rows, false),
        |rows| columns::cut(rows, true),
    ];
    ways.into_iter().filter_map(|way| way(rows))
}

/// At spaces, bars, commas, semicolons or tabs; or at each character if the rows are packed.
pub fn plain<'a>(rows: &[Text<'a>]) -> Cut<'a> {
    separated(rows, row::are_packed(rows))
}

fn separated<'a>(rows: &[Text<'a>], is_packed: bool) -> Cut<'a> {
    let rows = rows.iter().map(|&row| (row, row::placed(row, is_packed, MOST_CELLS)));
    Cut { rows: rows.collect(), has_gaps: false }
}

/// A table with a bar between every two cells, some of which are empty, as in Markdown.
fn at_bars<'a>(rows: &[Text<'a>]) -> Option<Cut<'a>> {
    let has_frame = |side: fn(&str) -> bool| rows.iter().all(|row| side(row.as_str().trim()));
    let left = usize::from(has_frame(|row| row.starts_with(row::is_bar)));
    let right = usize::from(has_frame(|row| row.ends_with(row::is_bar)));
    let fields = |&row: &Text<'a>| {
        let fields = row.as_str().split(row::is_bar).take(MOST_CELLS + 2).skip(left);
        let mut cells: Vec<Text> =
            fields.map(|field| row.part(field.trim_matches([' ', '\t', '`']))).collect();
        cells.truncate(cells.len().saturating_sub(right));
        let is_cell = |cell: &Text| !cell.as_str().contains([' ', '\t', ',', ';']);
        (cells.len() > 1 && cells.iter().all(is_cell)).then_some((row, cells))
    };
    let rows: Vec<_> = rows.iter().map(fields).collect::<Option<_>>()?;
    let has_empty = rows.iter().flat_map(|(_, cells)| cells).any(|cell| cell.as_str().is_empty());
    has_empty.then_some(Cut { rows, has_gaps: false })
}

/// A table whose rows have lost their last separators.
fn with_trimmed_ends<'a>(rows: &[Text<'a>]) -> Option<Cut<'a>> {
    let cut = separated(rows, false);
    let is_filled = |cell: &Text| !cell.as_str().is_empty();
    let mut ends = cut.rows.iter().filter_map(|(_, cells)| cells.iter().rev().position(is_filled));
    let end = ends.next()?;
    // Editors trim tabs, but a comma goes missing as easily in the middle of a row.
    let has = |separators: &[char]| rows.iter().any(|row| row.as_str().contains(separators));
    let is_table = has(&['\t']) || has(&[',', ';']) && cut.has_inner_gap();
    (is_table && ends.all(|other| other == end)).then(|| cut.padded())?
}

impl<'a> Cut<'a> {
    /// With empty cells after the short rows. Where there are no others, a short row has more likely
    /// lost a cell, unless that makes it a slider.
    pub fn padded(mut self) -> Option<Self> {
        let has_inner_gap = self.has_inner_gap();
        let widest = self.rows.iter().map(|(_, cells)| cells.len()).max()?;
        let could_be_sudoku = has_inner_gap && guess::SUDOKU_SIDES.contains(&self.rows.len());
        let width = if could_be_sudoku { widest.max(self.rows.len()) } else { widest };
        self.rows.iter_mut().for_each(|(row, cells)| cells.resize(width, row.slice(0..0)));
        self.has_gaps = true;
        let cells: Vec<&str> = self.cells().map(Text::as_str).collect();
        (has_inner_gap || guess::are_tiles(&cells)).then_some(self)
    }

    fn has_inner_gap(&self) -> bool {
        let is_empty = |cell: &&Text| cell.as_str().is_empty();
        let mut rows = self.rows.iter().map(|(_, cells)| cells.iter().rev().skip_while(is_empty));
        rows.any(|mut cells| cells.any(|cell| is_empty(&cell)))
    }

    fn cells(&self) -> impl Iterator<Item = Text<'a>> {
        self.rows.iter().flat_map(|(_, cells)| cells.iter().copied())
    }

    /// The width of most rows.
    pub fn usual_width(&self) -> usize {
        let mut tally = BTreeMap::<usize, usize>::new();
        self.rows.iter().for_each(|(_, cells)| *tally.entry(cells.len()).or_default() += 1);
        tally.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(width, _)| width)
    }

    pub fn grid(mut self) -> Result<Grid<Text<'a>>, Diagnostic> {
        let usual = self.usual_width();
        for (number, (row, cells)) in (1..).zip(&mut self.rows) {
            if cells.len() > LONGEST_SIDE || number > LONGEST_SIDE {
                return Err(too_large(*row));
            }
            while cells.len() > usual && cells.pop_if(|it| it.as_str().is_empty()).is_some() {}
            if cells.len() != usual {
                let found = counted(cells.len(), "cell");
                let diagnostic =
                    row.diagnostic(format!("row {number} has {found}, the others have {usual}"));
                return Err(diagnostic.help("give every row all its cells, the empty ones too"));
            }
        }
        let is_sign = |cell: &str| !cell.is_empty() && is_blank(cell) || cell == "0" && usual < 12;
        match self.cells().find(|cell| self.has_gaps && is_sign(cell.as_str())) {
            Some(sign) => Err(sign.diagnostic("some empty cells have a sign, and others none")),
            None => Ok(Grid::new(Size::new(self.rows.len(), usual), self.cells().collect())),
        }
    }
}
