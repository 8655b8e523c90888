//! The Raw Video Format: `Name: value` lines, then `Board:` and its rows of `0` and `*`, then
//! `Events:` and a line for each thing that the mouse did. The puzzle is the board and the first
//! cell opened.

use super::{LONGEST_SIDE, filled_lines, mine_count, read_rows, write_rows};
use crate::exchange::draft::{self, Translation, cut, stated_size};
use crate::exchange::feed::{Feed, Stretch};
use crate::exchange::written::{Lacking, Written};
use crate::format::{Diagnostic, Line, Text, counted};
use crate::grid::{Cell, Grid};

const VERSION_FIELD: &str = "RawVF_Version";
/// A cell's side in pixels.
const SQUARE_PIXELS: usize = 16;

fn is_field(line: &str, name: &str) -> bool {
    line.split_once(':').is_some_and(|(found, _)| found.trim().eq_ignore_ascii_case(name))
}

pub fn is_header(line: &str) -> bool {
    is_field(line, VERSION_FIELD)
}

/// All up to the next video.
pub fn gather(first: Line, feed: &mut Feed) -> Stretch {
    Stretch::new(first).extended(feed, |text| !is_header(text))
}

pub fn read(text: Text<'_>) -> Result<Translation, Diagnostic> {
    let field = |name| {
        let line = filled_lines(text).find(|line| is_field(line.as_str(), name))?;
        cut(line, ':').1.map(Text::trim)
    };
    let needed =
        |name| field(name).ok_or_else(|| text.diagnostic(format!("there is no `{name}:` line")));
    let size = stated_size(needed("Width")?, needed("Height")?, LONGEST_SIDE)?;
    // Some programs leave out `Board:` or `Events:`, so each part is known by its lines.
    let is_row = |line: &Text| !line.as_str().contains(':') && event(*line).is_none();
    let is_head = |line: &Text| !is_field(line.as_str(), "Events") && event(*line).is_none();
    let head = filled_lines(text).take_while(is_head);
    let board = head.clone().find(|line| is_field(line.as_str(), "Board"));
    let starts_board = |line: &Text| match board {
        Some(_) => is_field(line.as_str(), "Board"),
        None => line.as_str().chars().all(|c| "*0. ".contains(c)),
    };
    let rows = head.skip_while(|line| !starts_board(line)).filter(is_row);
    let layout = read_rows(board.unwrap_or(text), size, rows, |cell| match cell.as_str() {
        "*" => Ok(true),
        "0" | "." => Ok(false),
        _ => Err(cell.expected("`*` for a mine or `0` for none")),
    })?;
    if let Some(stated) = field("Mines")
        && stated.number::<usize>()? != mine_count(&layout)
    {
        let found = counted(mine_count(&layout), "mine");
        return Err(stated.diagnostic(format!("the board has {found}, not {stated}")));
    }

    let mut releases = filled_lines(text).filter_map(left_release);
    let start = releases.find(|&cell| size.contains(cell)).filter(|&cell| !layout[cell]);
    let mut out = draft::mines_game(&layout, start);
    if releases.next().is_some() {
        let player = field("Player").map(Text::as_str).filter(|name| !name.is_empty());
        let by = player.map(|name| format!(" by {name}")).unwrap_or_default();
        out.quoted("note", &format!("the board of a video{by}, without its moves"));
    }
    Ok(out.into())
}

/// The action of a line such as `0.000 lr 3 2 (40 24)`, and what follows it.
fn event(line: Text<'_>) -> Option<(&str, &str)> {
    let (time, rest) = line.as_str().split_once([' ', '\t'])?;
    let (action, place) = rest.trim().split_once([' ', '\t']).unwrap_or((rest.trim(), ""));
    let is_time = time.replace(',', ".").parse::<f64>().is_ok();
    (is_time && action.starts_with(char::is_alphabetic)).then_some((action, place))
}

/// An event gives its column and row, counted from 1, or its pixel in brackets, or both.
fn left_release(line: Text<'_>) -> Option<Cell> {
    let (_, place) = event(line).filter(|&(action, _)| action.eq_ignore_ascii_case("lr"))?;
    let mut numbers = place.split([' ', '\t', ',', '(', ')']).filter(|word| !word.is_empty());
    let mut next = || match numbers.next()?.parse::<usize>().ok()? {
        pixel if place.trim_start().starts_with('(') => Some(pixel / SQUARE_PIXELS),
        square => square.checked_sub(1),
    };
    let column = next()?;
    Some(Cell::new(next()?, column))
}

pub fn write(written: &mut Written) -> Result<String, Lacking> {
    let layout = written.layout()?;
    let (size, mines) = (layout.size(), mine_count(&layout));
    let mut text = format!(
        "{VERSION_FIELD}: Rev6\nProgram: engine\nLevel: {}\nWidth: {}\nHeight: {}\nMines: {mines}\n\
         Marks: Off\nMode: UPK\nBoard:\n{}Events:\n",
        level(&layout),
        size.columns,
        size.rows,
        write_rows(&layout, |&is_mine| if is_mine { '*' } else { '0' }),
    );
    if let Some(start) = written.start()? {
        let (column, row) = (start.column(), start.row());
        let [x, y] = [column, row].map(|place| place * SQUARE_PIXELS + SQUARE_PIXELS / 2);
        for action in ["lc", "lr"] {
            text += &format!("0.000 {action} {} {} ({x} {y})\n", column + 1, row + 1);
        }
    }
    Ok(text)
}

fn level(layout: &Grid<bool>) -> &'static str {
    match (layout.size().columns, layout.size().rows, mine_count(layout)) {
        (8, 8, 10) => "Beginner",
        (16, 16, 40) => "Intermediate",
        (30, 16, 99) => "Expert",
        _ => "Custom",
    }
}
