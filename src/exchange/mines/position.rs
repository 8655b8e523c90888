//! JSMinesweeper's `.mine` files: a line `WIDTHxHEIGHTxMINES`, then what the player sees.

use super::{LONGEST_SIDE, filled_lines, read_rows, write_rows};
use crate::engine::Square;
use crate::exchange::draft::{Translation, stated_size};
use crate::exchange::feed::{Feed, Stretch};
use crate::exchange::written::{Lacking, Written};
use crate::format::{Diagnostic, Line, Text, Writer};

/// The width, the height and the number of mines.
fn header(line: &str) -> Option<[&str; 3]> {
    let parts: Vec<&str> = line.splitn(4, ['x', 'X', '×']).map(str::trim).collect();
    let is_number = |part: &&str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
    parts.iter().all(is_number).then(|| parts.try_into().ok())?
}

pub fn is_header(line: &str) -> bool {
    // A packed row with `x` for its empty cells has no such small numbers on both sides.
    header(line).is_some_and(|[width, height, _]| width.len() <= 4 && height.len() <= 4)
}

/// All up to the next header, or to the first blank line after the stated rows.
pub fn gather(first: Line, feed: &mut Feed) -> Stretch {
    let height = header(&first.text).and_then(|[_, height, _]| height.parse().ok());
    let (mut rows_left, mut stretch) = (height.unwrap_or(usize::MAX), Stretch::new(first));
    loop {
        // A surplus row is worth reporting, but not worth waiting for.
        let goes_on = rows_left > 0 || feed.peek_at_once(0).is_some();
        let belongs = |text: &str| !is_header(text) && (rows_left > 0 || !text.trim().is_empty());
        let Some(line) = goes_on.then(|| feed.take_line_if(belongs)).flatten() else { break };
        rows_left = rows_left.saturating_sub(usize::from(!line.text.trim().is_empty()));
        stretch.push(&line);
    }
    stretch
}

pub fn read(text: Text<'_>) -> Result<Translation, Diagnostic> {
    let mut lines = filled_lines(text);
    let first = lines.next().unwrap_or(text);
    let parts = header(first.as_str()).ok_or_else(|| first.expected("a header such as `30x16x99`"));
    let [width, height, mines] = parts?.map(|part| first.part(part));
    let size = stated_size(width, height, LONGEST_SIDE)?;
    let board = read_rows(first, size, lines, |cell| match cell.as_str().as_bytes() {
        [digit @ b'0'..=b'8'] => Ok(char::from(*digit)),
        b"F" | b"f" => Ok('F'),
        // The last three mark what the end of a game has shown, which the player could not see.
        b"H" | b"h" | b"?" | b"M" | b"m" => Ok('_'),
        _ => Err(cell.expected("`0` to `8`, `H` for a covered cell or `F` for a flag")),
    })?;
    let mut out = Writer::puzzle("mines");
    out.setting("mines", mines.number::<u32>()?);
    out.grid("board", &board, |&symbol| symbol);
    Ok(out.into())
}

/// A game is written as its player sees it after its moves.
pub fn write(written: &mut Written) -> Result<String, Lacking> {
    written.expect_kind(&["mines"])?;
    let squares = written.squares(written.puzzle.played());
    let is_game = written.section.block("layout")?.is_some();
    if is_game && !squares.values().iter().any(|square| matches!(square, Square::Open(_))) {
        return Err(Lacking::room("a layout, and nothing is open for a player to see; `mbf` does"));
    }
    written.spare("layout");
    ["mines", "board", "start", "moves"].into_iter().for_each(|name| written.take(name));
    let mines = written.section.value("mines", Text::number::<u32>)?.unwrap_or_default();
    let rows = write_rows(&squares, |square| match square {
        Square::Open(number) => char::from(b'0' + number),
        Square::Flag => 'F',
        _ => 'H',
    });
    Ok(format!("{}x{}x{mines}\n{rows}", squares.size().columns, squares.size().rows))
}
