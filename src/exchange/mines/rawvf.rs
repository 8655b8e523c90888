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
/// A cell's side in pixels, where the file does not say.
const SQUARE_PIXELS: usize = 16;

fn is_field(line: &str, name: &str) -> bool {
    line.split_once(':').is_some_and(|(found, _)| found.trim().eq_ignore_ascii_case(name))
}

pub fn is_header(line: &str) -> bool {
    is_field(line, VERSION_FIELD)
}

/// All up to the next video.
pub fn gather(first: Line, feed: &mut Feed) -> Stretch {
    let mut stretch = Stretch::new(first);
    while let Some(line) = feed.take_line_if(|text| !is_header(text)) {
        stretch.push(&line);
    }
    stretch
}

pub fn read(text: Text<'_>) -> Result<Translation, Diagnostic> {
    let field = |name| {
        let line = filled_lines(text).find(|line| is_field(line.as_str(), name))?;
        cut(line, ':').1.map(Text::trim)
    };
    let needed =
        |name| field(name).ok_or_else(|| text.diagnostic(format!("there is no `{name}:` line")));
    let size = stated_size(needed("Width")?, needed("Height")?, LONGEST_SIDE)?;
    let mut lines = filled_lines(text).skip_while(|it| !is_field(it.as_str(), "Board")).skip(1);
    let rows = lines.by_ref().take_while(|line| !is_field(line.as_str(), "Events"));
    let layout = read_rows(needed("Board")?, size, rows, |cell| match cell.as_str() {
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

    let mut releases = lines.filter_map(left_release);
    let start = releases.find(|&cell| size.contains(cell)).filter(|&cell| !layout[cell]);
    let mut out = draft::mines_game(&layout, start);
    if releases.next().is_some() {
        let player = field("Player").map(Text::as_str).filter(|name| !name.is_empty());
        let by = player.map(|name| format!(" by {name}")).unwrap_or_default();
        out.quoted("note", &format!("the board of a video{by}, without its moves"));
    }
    Ok(out.into())
}

/// The cell of an event such as `0.000 lr 3 2 (40 24)`, which counts columns and rows from 1.
fn left_release(event: Text<'_>) -> Option<Cell> {
    let mut words = event.as_str().split_ascii_whitespace().skip(1);
    words.next().filter(|&action| action == "lr")?;
    let mut place = || words.next()?.parse::<usize>().ok()?.checked_sub(1);
    let column = place()?;
    Some(Cell::new(place()?, column))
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
