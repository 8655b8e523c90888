//! The Minesweeper Board Format: a byte each for the width and the height, two for the number of
//! mines (the high one first), and then each mine's column and row, counted from 0.

use std::io::{self, Read};
use std::sync::Arc;

use super::mine_count;
use crate::exchange::draft;
use crate::exchange::written::{Lacking, Written};
use crate::format::{Diagnostic, Source, counted};
use crate::grid::{Cell, Grid, Size};

const HEADER_BYTES: usize = 4;

struct Board<'a> {
    size: Size,
    mines: usize,
    places: &'a [u8],
}

impl<'a> Board<'a> {
    fn new(bytes: &'a [u8]) -> Option<Self> {
        let (&[width, height, high, low], places) = bytes.split_first_chunk::<HEADER_BYTES>()?;
        let size = Size::new(height.into(), width.into());
        Some(Self { size, mines: u16::from_be_bytes([high, low]).into(), places })
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.places.chunks_exact(2).map(|place| Cell::new(place[1].into(), place[0].into()))
    }
}

/// The format has no signature. But text has none of the lowest bytes, unless it is UTF-16.
pub fn is_likely(opening: &[u8]) -> bool {
    let Some(board) = Board::new(opening) else { return false };
    let is_whole = board.places.len() == 2 * board.mines;
    let is_utf16 = opening.starts_with(&[0xff, 0xfe]) || opening.starts_with(&[0xfe, 0xff]);
    let is_on_board = || board.cells().all(|cell| board.size.contains(cell));
    board.size.area() > board.mines
        && opening.iter().any(|&byte| byte < b'\t')
        && (is_whole || !is_utf16 && is_on_board())
}

/// Enough to tell that a file is too long, however long it is.
pub fn read_bytes(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take((HEADER_BYTES + 2 * usize::from(u16::MAX) + 1) as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn read(file: &Arc<str>, bytes: &[u8]) -> Result<Arc<Source>, Diagnostic> {
    let layout =
        layout(bytes).map_err(|why| Diagnostic::new(format!("{file} is not valid MBF: {why}")))?;
    let shown = Source::in_file(file, 1, format!("(a {} board in MBF)", layout.size()));
    Ok(shown.translated(draft::mines_game(&layout, None).finish()))
}

fn layout(bytes: &[u8]) -> Result<Grid<bool>, String> {
    let board = Board::new(bytes).ok_or("it ends within its header")?;
    if board.size.area() == 0 {
        return Err("its width or its height is 0".into());
    }
    if board.places.len() != 2 * board.mines {
        let diagnostic =
            if board.places.len() < 2 * board.mines { "ends before" } else { "goes on after" };
        return Err(format!("it {diagnostic} the last of its {}", counted(board.mines, "mine")));
    }
    let mut layout = Grid::filled(board.size, false);
    for cell in board.cells() {
        match layout.get(cell) {
            None => return Err(format!("the mine at {cell} is off its {} board", board.size)),
            Some(true) => return Err(format!("it lists the mine at {cell} twice")),
            Some(false) => layout[cell] = true,
        }
    }
    Ok(layout)
}

pub fn write(written: &mut Written) -> Result<Vec<u8>, Lacking> {
    let layout = written.layout()?;
    let size = written.expect_sides(1..=u8::MAX.into())?;
    let mut bytes = vec![size.columns as u8, size.rows as u8];
    bytes.extend((mine_count(&layout) as u16).to_be_bytes());
    for (cell, _) in layout.iter().filter(|&(_, &is_mine)| is_mine) {
        bytes.extend([cell.column() as u8, cell.row() as u8]);
    }
    Ok(bytes)
}
