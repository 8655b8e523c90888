//! The parts of an address's body: which places have clues, and which block holds them.

use std::collections::BTreeMap;

use super::codes::{ENDS, NUMBERS, SQUARES, TOTALS, WALL, WALLS, square};
use super::genres::Genre;
use crate::exchange::code::{Code, Cursor, EMPTY};
use crate::exchange::draft::{cut, region_label};
use crate::exchange::nonogram::Clues;
use crate::exchange::regions::{add_map, areas, regions};
use crate::exchange::written::{Lacking, Written};
use crate::format::{Diagnostic, Text, Writer};
use crate::grid::{Cell, Grid, Size};

pub enum Part {
    /// A block with a word for each cell.
    Cells(&'static str, &'static dyn Code),
    /// A block with clues between cells.
    Edges(&'static str, &'static dyn Code),
    /// The blocks with a number for each row or column.
    Sides(&'static [&'static str]),
    /// A map of regions, given by its walls.
    Rooms(&'static str),
    RoomNumbers,
    /// A setting, in decimal and with a `/` after it.
    Count(&'static str),
    /// A nonogram's clues.
    Runs,
    /// A kakuro's board.
    Sums,
    /// Bits at the end, for something that the engine's genre cannot have.
    Absent(&'static str),
}

/// An address that is being read.
pub struct Reading<'a> {
    cursor: Cursor<'a>,
    size: Size,
    rooms: usize,
    out: Writer,
}

impl<'a> Reading<'a> {
    pub fn new(cursor: Cursor<'a>, size: Size, genre: &Genre) -> Self {
        let mut out = Writer::puzzle(genre.name);
        out.setting("size", genre.our_size(size));
        Self { cursor, size, rooms: 0, out }
    }

    /// A link often drags along a full stop or a `%22`. More code than the board needs is a fault.
    pub fn finish(self) -> Result<Writer, Diagnostic> {
        if self.cursor.peek().is_some_and(|c| c.is_ascii_alphanumeric() || c == '/') {
            self.cursor.finish()?;
        }
        Ok(self.out)
    }

    /// The words that are not empty, if there are any.
    fn list(&mut self, name: &str, words: impl Iterator<Item = String>) {
        let mut words = words.peekable();
        if words.peek().is_some() {
            self.out.words(name, "  ", words);
        }
    }
}

/// The neighbours side by side, and those one above the other, each in reading order.
fn edges(size: Size) -> [Vec<(Cell, Cell)>; 2] {
    [(0, 1), (1, 0)].map(|(down, right)| {
        let pairs = size.cells().map(|it| (it, Cell::new(it.row() + down, it.column() + right)));
        pairs.filter(|&(_, next)| size.contains(next)).collect()
    })
}

fn side_length(name: &str, size: Size) -> usize {
    if matches!(name, "top" | "bottom") { size.columns } else { size.rows }
}

impl Part {
    pub fn read(&self, reading: &mut Reading<'_>) -> Result<(), Diagnostic> {
        let Reading { cursor, size, out, .. } = reading;
        match *self {
            Self::Cells(name, code) => {
                out.grid(name, &Grid::new(*size, code.read(cursor, size.area())?), String::clone);
            }
            Self::Edges(name, code) => {
                let edges = edges(*size).concat();
                let clues = code.read(cursor, edges.len())?.into_iter().zip(edges);
                let clues = clues.filter(|(word, _)| word != EMPTY);
                reading.list(name, clues.map(|(word, (a, b))| format!("{a} {word} {b}")));
            }
            Self::Sides(names) => {
                let lengths = || names.iter().map(|name| side_length(name, *size));
                let mut words = NUMBERS.read(cursor, lengths().sum())?;
                for (name, length) in names.iter().zip(lengths()) {
                    out.lines(name, [Vec::from_iter(words.drain(..length)).join(" ")]);
                }
            }
            Self::Rooms(name) => read_rooms(name, reading)?,
            Self::RoomNumbers => {
                let numbers = NUMBERS.read(cursor, reading.rooms)?.into_iter().enumerate();
                let shown = numbers.filter(|(_, word)| word != EMPTY && word != "?");
                reading
                    .list("number", shown.map(|(room, it)| format!("{}={it}", region_label(room))));
            }
            Self::Count(name) => {
                let (count, rest) = cut(cursor.rest(), '/');
                out.setting(name, count.number::<u16>()?);
                *cursor = Cursor::new(rest.unwrap_or(count.slice(0..0)));
            }
            Self::Runs => read_runs(cursor, *size)?.add_to(out),
            Self::Sums => out.grid("board", &read_sums(cursor, *size)?, String::clone),
            Self::Absent(what) => {
                while cursor.peek().is_some_and(|c| c.is_ascii_alphanumeric()) {
                    if cursor.number(1, 32)? > 0 {
                        return Err(cursor.diagnostic(format!("cannot read a variant with {what}")));
                    }
                }
            }
        }
        Ok(())
    }

    pub fn write(&self, written: &mut Written) -> Result<String, Lacking> {
        let size = written.size();
        match *self {
            Self::Cells(name, code) => code.write(written.cells(name)?.values()),
            Self::Edges(name, code) => {
                let mut clues = written.edge_clues(name)?;
                let word = |edge| clues.remove(&edge).unwrap_or(EMPTY.into());
                code.write(&Vec::from_iter(edges(size).concat().into_iter().map(word)))
            }
            Self::Sides(names) => {
                let sides = names.iter().map(|name| written.side(name, side_length(name, size)));
                NUMBERS.write(&sides.collect::<Result<Vec<_>, _>>()?.concat())
            }
            Self::Rooms(name) => write_rooms(name, written),
            Self::RoomNumbers => {
                let labels = written.regions("rooms")?.labels;
                let mut numbers = written.labelled("number")?;
                let word = |label| numbers.remove(label).unwrap_or(EMPTY.into());
                NUMBERS.write(&Vec::from_iter(labels.iter().map(word)))
            }
            Self::Count(name) => {
                written.take(name);
                Ok(format!("{}/", written.section.value(name, Text::number::<u16>)?.unwrap_or(1)))
            }
            Self::Runs => write_runs(&Clues::of(written)?, size),
            Self::Sums => write_sums(&written.cells("board")?),
            Self::Absent(_) => Ok(String::new()),
        }
    }
}

/// A wall may have one room on both its sides. A map cannot show that, so it is listed as well.
fn read_rooms(name: &str, reading: &mut Reading<'_>) -> Result<(), Diagnostic> {
    let (mut walls, mut open) = (Vec::new(), Vec::new());
    for edges in edges(reading.size) {
        for (word, edge) in WALLS.read(&mut reading.cursor, edges.len())?.into_iter().zip(edges) {
            if word == WALL { &mut walls } else { &mut open }.push(edge);
        }
    }
    let map = regions(reading.size, open);
    reading.rooms = areas(&map).len();
    add_map(&mut reading.out, name, &map);
    let inner = walls.into_iter().filter(|&(a, b)| map[a] == map[b]);
    reading.list("walls", inner.map(|(a, b)| format!("{a}{WALL}{b}")));
    Ok(())
}

fn write_rooms(name: &'static str, written: &mut Written) -> Result<String, Lacking> {
    let (size, map) = (written.size(), written.regions(name)?.map);
    let inner: BTreeMap<_, _> = written.edge_clues("walls")?;
    let is_wall = |&(a, b): &(Cell, Cell)| map[a] != map[b] || inner.contains_key(&(a, b));
    if regions(size, edges(size).concat().into_iter().filter(|edge| !is_wall(edge))) != map {
        return Err(Lacking::room("a region that is not in one piece"));
    }
    let word = |edge| if is_wall(edge) { WALL } else { EMPTY }.to_string();
    edges(size).iter().map(|edges| WALLS.write(&Vec::from_iter(edges.iter().map(word)))).collect()
}

/// Each column and then each row has room for the most runs that could fit, the last run first.
fn read_runs(cursor: &mut Cursor<'_>, size: Size) -> Result<Clues, Diagnostic> {
    let (above, beside) = (size.rows.div_ceil(2), size.columns.div_ceil(2));
    let words = ENDS.read(cursor, size.columns * above + size.rows * beside)?;
    let (top, left) = words.split_at(size.columns * above);
    let runs = |words: &[String]| {
        words.iter().rev().filter_map(|word| word.parse().ok()).filter(|&run| run > 0).collect()
    };
    Ok(Clues {
        columns: top.chunks(above).map(runs).collect(),
        rows: left.chunks(beside).map(runs).collect(),
    })
}

fn write_runs(clues: &Clues, size: Size) -> Result<String, Lacking> {
    let mut words = Vec::new();
    for (lines, room) in [(&clues.columns, size.rows), (&clues.rows, size.columns)] {
        for runs in lines {
            let end = words.len() + room.div_ceil(2);
            words.extend(runs.iter().rev().map(usize::to_string));
            words.resize(end, EMPTY.into());
        }
    }
    NUMBERS.write(&words)
}

/// The squares of the top row and then of the left column, each with the cell that it heads.
fn margin(size: Size) -> impl Iterator<Item = (Cell, Cell)> {
    let top = (1..size.columns).map(|column| (Cell::new(0, column), Cell::new(1, column)));
    top.chain((1..size.rows).map(|row| (Cell::new(row, 0), Cell::new(row, 1))))
}

/// The squares inside the margin, and then the margin's total for each run that starts at it.
fn read_sums(cursor: &mut Cursor<'_>, inner: Size) -> Result<Grid<String>, Diagnostic> {
    let mut board = Grid::filled(Size::new(inner.rows + 1, inner.columns + 1), square("", ""));
    for (cell, word) in inner.cells().zip(SQUARES.read(cursor, inner.area())?) {
        board[Cell::new(cell.row() + 1, cell.column() + 1)] = word;
    }
    for (head, first) in margin(board.size()) {
        if board[first] == EMPTY {
            let total = TOTALS.read(cursor, 1)?.concat();
            board[head] = if head.row() == 0 { square(&total, "") } else { square("", &total) };
        }
    }
    Ok(board)
}

fn write_sums(board: &Grid<String>) -> Result<String, Lacking> {
    let is_inner = |cell: Cell| cell.row() > 0 && cell.column() > 0;
    if board.iter().any(|(cell, word)| !is_inner(cell) && !word.contains(['#', '\\'])) {
        return Err(Lacking::room("a cell in the top row or the left column"));
    }
    let inner = board.iter().filter(|&(cell, _)| is_inner(cell)).map(|(_, word)| word.clone());
    let heads = margin(board.size()).filter(|&(_, first)| board[first] == EMPTY);
    let totals = heads.map(|(head, _)| board[head].trim_matches(['#', '\\']).to_string());
    Ok(SQUARES.write(&Vec::from_iter(inner))? + &TOTALS.write(&Vec::from_iter(totals))?)
}
