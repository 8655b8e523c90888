//! Pattern: the run lengths of each column and then of each row, as `1.2/3//1`. A comma and marks
//! for some given squares may follow.

use super::Game;
use super::id::{Id, number, parts};
use super::runs::{read_marks, write_marks};
use crate::exchange::Format;
use crate::exchange::draft::{Entry, Translation, cut, joined, split};
use crate::exchange::written::{Lacking, Written};
use crate::format::{Block, Diagnostic, Text, Writer};

pub const GAME: Game = Game { format: Format::TathamPattern, resembles, read, write };

fn resembles(id: &Id) -> bool {
    id.description.as_str().contains('/')
}

/// The runs of a line that has `room` squares.
fn lengths<'a>(runs: impl Iterator<Item = Text<'a>>, room: usize) -> Option<Vec<usize>> {
    let runs = runs.filter(|run| run.as_str() != "0").take(room + 1);
    let lengths: Vec<usize> = runs.map(|run| number(run, 1..=room).ok()).collect::<Option<_>>()?;
    (lengths.iter().sum::<usize>() + lengths.len() <= room + 1).then_some(lengths)
}

fn read(id: &Id) -> Result<Translation, Diagnostic> {
    let size = id.size(64, "")?;
    let (clues, givens) = cut(id.description, ',');
    let clues = parts(clues, '/', size.columns + size.rows, "clue")?;
    let (top, left) = clues.split_at(size.columns);
    let mut out = Writer::puzzle("nonogram");
    out.setting("size", size);
    for (name, clues, room) in [("left", left, size.columns), ("top", top, size.rows)] {
        let line = |clue: &Text| match clue.as_str() {
            "" | "0" => Ok("0".to_string()),
            _ => lengths(split(*clue, '.'), room)
                .map(|lengths| joined(lengths, " "))
                .ok_or_else(|| clue.expected(format!("run lengths that fit {room} squares"))),
        };
        out.lines(name, clues.iter().map(line).collect::<Result<Vec<_>, _>>()?);
    }
    if let Some(givens) = givens {
        out.grid("board", &read_marks(givens, size)?, |&given| Entry(given));
    }
    Ok(out.into())
}

fn write(written: &mut Written) -> Result<String, Lacking> {
    written.expect_kind(&["nonogram"])?;
    let (size, mut clues) = (written.size(), Vec::new());
    for (name, room) in [("top", size.rows), ("left", size.columns)] {
        for line in written.block(name)?.into_iter().flat_map(Block::lines) {
            let unfit = || Lacking::room(format!("the clue `{line}` on {room} squares"));
            clues.push(joined(lengths(line.words(), room).ok_or_else(unfit)?, "."));
        }
    }
    if clues.len() != size.columns + size.rows {
        return Err(Lacking::room("a row or column without its clue"));
    }
    let mut id = format!("{}x{}:{}", size.columns, size.rows, clues.join("/"));
    let givens = written.givens(0..=1)?;
    if givens.values().iter().any(Option::is_some) {
        // Here he allows no letter once the last square is reached.
        let marks = write_marks(&givens);
        id.extend([",", marks.strip_suffix('a').unwrap_or(&marks)]);
    }
    Ok(id)
}
