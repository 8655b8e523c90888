//! One puzzle becomes the bytes of some format, or is refused with what the format cannot hold.

use std::sync::Arc;

use super::mines::{mbf, position, rawvf};
use super::written::{Lacking, Written};
use super::{Format, fpuzzles, json, line, moves, nonogram, puzzlink, tatham};
use crate::engine::Puzzle;
use crate::format::{Diagnostic, link, listed};

/// One puzzle in some format.
pub struct Exported {
    pub format: Format,
    pub kind: String,
    pub bytes: Vec<u8>,
    /// The genres that the puzzle depends on.
    pub definitions: Option<Arc<str>>,
    /// What the format could not hold, for a message.
    pub left_out: Option<String>,
}

pub fn export(puzzle: &Puzzle, to: Format) -> Result<Exported, Diagnostic> {
    export_with(puzzle, to, |written| match to {
        Format::Line => line::write(written).map(String::into_bytes),
        Format::Mbf => mbf::write(written),
        Format::Rawvf => rawvf::write(written).map(String::into_bytes),
        Format::Mine => position::write(written).map(String::into_bytes),
        Format::Non => nonogram::write_non(written).map(String::into_bytes),
        Format::Puzzlink => puzzlink::write(written).map(String::into_bytes),
        Format::Fpuzzles => fpuzzles::write(written).map(String::into_bytes),
        Format::Xsb => moves::write_xsb(written).map(String::into_bytes),
        Format::RushHour => moves::write_rush_hour(written).map(String::into_bytes),
        _ => tatham::write(written, to).map(String::into_bytes),
    })
}

/// Like [`export`], but a sudoku's line also gets its solution, which most readers do not expect.
pub fn export_solved(puzzle: &Puzzle, to: Format) -> Result<Exported, Diagnostic> {
    match to {
        Format::Line => export_with(puzzle, to, |it| line::write_solved(it).map(Vec::from)),
        _ => export(puzzle, to),
    }
}

/// `write_foreign` is for the formats that hold only some puzzles.
fn export_with(
    puzzle: &Puzzle,
    format: Format,
    write_foreign: impl FnOnce(&mut Written) -> Result<Vec<u8>, Lacking>,
) -> Result<Exported, Diagnostic> {
    let illegal = |lacking| match lacking {
        Lacking::Room(what) => Diagnostic::new(format!("the `{format}` format cannot hold {what}"))
            .help("`pz` and `json` hold any puzzle"),
        Lacking::Sense(diagnostic) => diagnostic,
    };
    let (bytes, left_out) = match format {
        Format::Pz => ((puzzle.section()? + "\n").into_bytes(), Vec::new()),
        Format::Link => ((link::pack(&puzzle.shared_text()?)? + "\n").into_bytes(), Vec::new()),
        Format::Json => (json::write(&Written::new(puzzle)?)?.into_bytes(), Vec::new()),
        _ => {
            let mut written = Written::new(puzzle)?;
            if puzzle.board().is_template() {
                return Err(illegal(Lacking::room("a template, which has no board yet")));
            }
            let bytes = write_foreign(&mut written).map_err(illegal)?;
            (bytes, written.left_out().map_err(illegal)?)
        }
    };
    let left_out = (!left_out.is_empty()).then(|| {
        let names = listed(left_out.iter().map(|name| format!("`{name}`")), "and");
        format!("warning: left out {names}, which the `{format}` format cannot hold")
    });
    let board = puzzle.board();
    Ok(Exported {
        format,
        kind: board.kind().into(),
        bytes,
        definitions: board.definitions(),
        left_out,
    })
}
