//! Pattern: the run lengths of each column and then of each row, as `1.2/3//1`. A comma and marks
//! for some given squares may follow.

use super::Game;
use super::id::{Id, parts};
use super::runs::{read_marks, write_marks};
use crate::exchange::Format;
use crate::exchange::draft::{Entry, Translation, cut, joined, split};
use crate::exchange::nonogram::{Clues, LONGEST_SIDE, lengths};
use crate::exchange::written::{Lacking, Written};
use crate::format::{Diagnostic, Text};

pub const GAME: Game = Game { format: Format::TathamPattern, resembles, read, write };

fn resembles(id: &Id) -> bool {
    id.description.as_str().contains('/')
}

fn read(id: &Id) -> Result<Translation, Diagnostic> {
    let size = id.size(LONGEST_SIDE, "")?;
    let (clues, givens) = cut(id.description, ',');
    let clues = parts(clues, '/', size.columns + size.rows, "clue")?;
    let (top, left) = clues.split_at(size.columns);
    let side = |clues: &[Text], room| {
        let line = |clue: &Text| {
            let unfit = || clue.expected(format!("run lengths that fit {room} squares"));
            lengths(split(*clue, '.'), room).ok_or_else(unfit)
        };
        clues.iter().map(line).collect::<Result<Vec<_>, _>>()
    };
    let mut out =
        Clues { rows: side(left, size.columns)?, columns: side(top, size.rows)? }.writer();
    if let Some(givens) = givens {
        out.grid("board", &read_marks(givens, size)?, |&given| Entry(given));
    }
    Ok(out.into())
}

fn write(written: &mut Written) -> Result<String, Lacking> {
    let (size, Clues { rows, columns }) = (written.size(), Clues::of(written)?);
    let clues = joined(columns.iter().chain(&rows).map(|runs| joined(runs, ".")), "/");
    let mut id = format!("{}x{}:{clues}", size.columns, size.rows);
    let givens = written.givens(0..=1)?;
    if givens.values().iter().any(Option::is_some) {
        // Here he allows no letter once the last square is reached.
        let marks = write_marks(&givens);
        id.extend([",", marks.strip_suffix('a').unwrap_or(&marks)]);
    }
    Ok(id)
}
