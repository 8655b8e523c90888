//! What a block holds: lines, words, or a rectangle of cells.

use std::collections::BTreeMap;

use super::{Diagnostic, SizeLimits, Text, counted};
use crate::grid::{Grid, Size};

/// What a drawn table has between its cells, besides `|`.
const BARS: [char; 3] = ['│', '┃', '║'];

#[derive(Clone, Copy, Debug)]
pub struct Block<'a> {
    pub name: Text<'a>,
    /// All that stands between the braces, comments included.
    pub body: Text<'a>,
}

/// A block that is read as rows of cells.
#[derive(Clone, Copy, Debug)]
pub struct Table<'a> {
    block: Block<'a>,
    /// The words that are cells here, even if they look like ruled lines.
    symbols: &'a [String],
}

/// When cells may be written without spaces between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    /// Never, since a value may have several characters.
    Spaced,
    /// In a row that is one word: a board is never one column wide.
    LoneWord,
    /// Every value is one character, so `53..7....` and `53. .7. ...` are both nine cells.
    Characters,
}

impl<'a> Block<'a> {
    /// The lines that are not blank, trimmed and without comments.
    pub fn lines(self) -> impl Iterator<Item = Text<'a>> + Clone {
        let uncommented = |line: &'a str| line.split_once("//").map_or(line, |(kept, _)| kept);
        let lines = self.body.as_str().split('\n').map(move |line| uncommented(line).trim());
        lines.filter(|line| !line.is_empty()).map(move |line| self.body.part(line))
    }

    /// What stands between spaces, line breaks, commas and semicolons.
    pub fn words(self) -> impl Iterator<Item = Text<'a>> {
        self.lines().flat_map(|line| {
            let words = line.as_str().split([' ', '\t', ',', ';']);
            words.filter(|word| !word.is_empty()).map(move |word| line.part(word))
        })
    }

    /// For a genre whose symbols may be box-drawing characters, such as `│` and `─`.
    pub fn with_symbols(self, symbols: &'a [String]) -> Table<'a> {
        Table { block: self, symbols }
    }

    pub fn rows(self) -> impl Iterator<Item = Text<'a>> + Clone {
        self.with_symbols(&[]).rows()
    }

    pub fn grid(self, limits: SizeLimits, packing: Packing) -> Result<Grid<Text<'a>>, Diagnostic> {
        self.with_symbols(&[]).grid(limits, packing)
    }

    pub fn grid_of(self, size: Size, packing: Packing) -> Result<Grid<Text<'a>>, Diagnostic> {
        self.with_symbols(&[]).grid_of(size, packing)
    }
}

impl<'a> Table<'a> {
    fn is_symbol(self, sign: char) -> bool {
        !sign.is_ascii() && self.symbols.iter().any(|symbol| symbol.contains(sign))
    }

    /// Like [`Text::cells`], but this block's symbols separate nothing.
    pub fn cells(self, row: Text<'a>) -> impl Iterator<Item = Text<'a>> {
        row.fields(move |sign| BARS.contains(&sign) && !self.is_symbol(sign))
    }

    /// The lines that hold cells, and are not decoration.
    pub fn rows(self) -> impl Iterator<Item = Text<'a>> + Clone {
        let rules = |c| matches!(c, '-' | '+' | '|' | ' ' | '\t' | '\u{2500}'..='\u{257f}');
        self.block
            .lines()
            .filter(move |line| !line.as_str().chars().all(|c| rules(c) && !self.is_symbol(c)))
    }

    /// The cells, which must form a rectangle within `limits`. An empty field is an empty text.
    pub fn grid(self, limits: SizeLimits, packing: Packing) -> Result<Grid<Text<'a>>, Diagnostic> {
        let most = limits.longest_side;
        let too_large = |row: Text| {
            row.diagnostic(format!("`{}` is over the limit of {most}x{most}", self.block.name))
        };
        let (mut cells, mut widths) = (Vec::with_capacity(81), Vec::new());
        for row in self.rows() {
            let before = cells.len();
            cells.extend(self.cells(row).take(most + 1));
            unpack(&mut cells, before, packing, most + 1);
            widths.push((row, cells.len() - before));
            if widths.len() > most || cells.len() - before > most {
                return Err(too_large(row));
            }
        }
        let size = Size::new(widths.len(), self.common_width(&widths)?);
        limits.check(size).map_err(|message| self.block.name.diagnostic(message))?;
        Ok(Grid::new(size, cells))
    }

    /// Like [`Self::grid`], for a block that must be as large as the board.
    pub fn grid_of(self, size: Size, packing: Packing) -> Result<Grid<Text<'a>>, Diagnostic> {
        let limits = SizeLimits { shortest_side: 1, longest_side: 1000, fewest_squares: 1 };
        let grid = self.grid(limits, packing)?;
        if grid.size() != size {
            let message =
                format!("`{}` is {}, but the board is {size}", self.block.name, grid.size());
            return Err(self.block.name.diagnostic(message));
        }
        Ok(grid)
    }

    fn common_width(self, rows: &[(Text, usize)]) -> Result<usize, Diagnostic> {
        let Some(&(_, first)) = rows.first() else {
            return Err(self.block.name.diagnostic(format!("`{}` has no rows", self.block.name)));
        };
        if rows.iter().all(|&(_, width)| width == first) {
            return Ok(first);
        }
        let mut tally = BTreeMap::<usize, usize>::new();
        rows.iter().for_each(|&(_, width)| *tally.entry(width).or_default() += 1);
        let likeliest = tally.iter().max_by_key(|&(&width, &count)| (count, width == first));
        let usual = likeliest.map_or(first, |(&width, _)| width);
        let odd = rows.iter().position(|&(_, width)| width != usual).unwrap_or_default();
        let (row, width) = rows[odd];
        let message =
            format!("row {} has {}, the others have {usual}", odd + 1, counted(width, "cell"));
        Err(row.diagnostic(message).help("write `_` for an empty cell, and a space between cells"))
    }
}

impl<'a> Text<'a> {
    /// The cells of a row. Spaces and bars separate them; so do commas and semicolons, and an empty
    /// field between those is an empty text.
    pub fn cells(self) -> impl Iterator<Item = Text<'a>> {
        self.fields(|sign| BARS.contains(&sign))
    }

    /// Like [`Self::cells`], for a list in which `│` is a symbol like any other.
    pub fn symbols(self) -> impl Iterator<Item = Text<'a>> {
        self.fields(|_| false)
    }

    fn fields(self, is_bar: impl Fn(char) -> bool + Copy) -> impl Iterator<Item = Text<'a>> {
        let is_space = move |c| matches!(c, ' ' | '\t' | '|') || is_bar(c);
        self.as_str().split([',', ';']).flat_map(move |field| {
            let mut words = field.split(is_space).filter(|word| !word.is_empty());
            let first = words.next().unwrap_or(&field[..0]);
            std::iter::once(first).chain(words).map(move |word| self.part(word))
        })
    }

    /// Each character by itself.
    pub fn characters(self) -> impl Iterator<Item = Text<'a>> {
        self.as_str().char_indices().map(move |(at, c)| self.slice(at..at + c.len_utf8()))
    }
}

/// Splits the row `cells[start..]` into at most `most` characters, if it was written packed.
fn unpack(cells: &mut Vec<Text>, start: usize, packing: Packing, most: usize) {
    let length = |word: &Text| word.as_str().chars().count();
    let packed = match (&cells[start..], packing) {
        (_, Packing::Spaced) | ([], _) => false,
        ([word], _) => length(word) > 1,
        (_, Packing::LoneWord) => false,
        // One long word among short ones is a wrong value, not a packed row.
        (words, Packing::Characters) => words.iter().all(|word| length(word) > 1),
    };
    if packed {
        let words = cells.split_off(start);
        cells.extend(words.into_iter().flat_map(Text::characters).take(most));
    }
}

#[cfg(test)]
mod tests {
    use super::super::Section;
    use super::*;

    fn read(body: &str, packing: Packing) -> Result<String, String> {
        let section = Section::from_text("test", &format!("puzzle x\nboard {{{body}}}")).unwrap();
        let limits = SizeLimits { shortest_side: 1, longest_side: 4, fewest_squares: 1 };
        let grid = section.block("board").unwrap().unwrap().grid(limits, packing);
        let grid =
            grid.map_err(|diagnostic| diagnostic.message().to_string())?.map(|cell| cell.as_str());
        Ok(grid.rows().map(|row| row.join(",")).collect::<Vec<_>>().join("/"))
    }

    #[test]
    fn every_separator_gives_the_same_cells() {
        for body in ["1 2\n3 4", "1, 2 // a }\n\n3;4", "|1|2|\n+-+-+\n|3\t4|", "12\n34"] {
            assert_eq!(read(body, Packing::LoneWord).unwrap(), "1,2/3,4", "{body}");
        }
    }

    #[test]
    fn a_symbol_is_never_taken_for_a_ruling() {
        let section = Section::from_text("test", "puzzle x\nboard {│ ┃ ─\n━━━\n──\n}").unwrap();
        let symbols = ["│", "─"].map(String::from);
        let block = section.block("board").unwrap().unwrap().with_symbols(&symbols);
        let cells = block.grid_of(Size::new(2, 2), Packing::Characters).unwrap();
        assert_eq!(cells.map(|cell| cell.as_str()).values(), ["│", "─", "─", "─"]);
    }

    #[test]
    fn an_empty_field_is_a_cell() {
        assert_eq!(read(",2,\n1,,3", Packing::Characters).unwrap(), ",2,/1,,3");
    }

    #[test]
    fn a_long_value_is_not_taken_for_a_packed_row() {
        assert_eq!(read("1. .4\n10 2 3 4", Packing::Characters).unwrap(), "1,.,.,4/10,2,3,4");
    }

    #[test]
    fn the_odd_row_is_named() {
        let error = read("1 2\n1 2 3\n1 2 3", Packing::Spaced).unwrap_err();
        assert_eq!(error, "row 1 has 2 cells, the others have 3");
    }
}
