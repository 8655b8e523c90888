//! Towers: the clues of the four sides with `/` between them, then a comma and any givens.

use super::Game;
use super::id::{Id, number, parts};
use super::runs::{read_numbers, write_numbers};
use crate::exchange::Format;
use crate::exchange::draft::{Entry, Translation, cut, joined};
use crate::exchange::written::{Lacking, Written};
use crate::format::{Block, Diagnostic, Text, Writer};
use crate::grid::Size;

pub const GAME: Game = Game { format: Format::TathamTowers, resembles, read, write };

const SIDES: [&str; 4] = ["top", "bottom", "left", "right"];

fn resembles(id: &Id) -> bool {
    !id.has_height() && id.description.as_str().contains('/')
}

fn read(id: &Id) -> Result<Translation, Diagnostic> {
    let side = id.side(9, "dehxu")?;
    let (clues, givens) = cut(id.description, ',');
    let clue = |text: &Text| match text.as_str() {
        "" => Ok(Entry(None)),
        _ => number(*text, 1..=side).map(|clue| Entry(Some(clue))),
    };
    let mut out = Writer::puzzle("skyscrapers");
    out.setting("size", side);
    for (name, clues) in SIDES.into_iter().zip(parts(clues, '/', 4 * side, "clue")?.chunks(side)) {
        out.lines(name, [joined(clues.iter().map(clue).collect::<Result<Vec<_>, _>>()?, " ")]);
    }
    if let Some(givens) = givens {
        out.grid("board", &read_numbers(givens, Size::new(side, side), side)?, |&it| Entry(it));
    }
    Ok(out.into())
}

fn write(written: &mut Written) -> Result<String, Lacking> {
    written.expect_kind(&["skyscrapers"])?;
    let side = written.expect_sides(3..=9)?.rows;
    let mut clues = Vec::new();
    for name in SIDES {
        let end = clues.len() + side;
        for clue in written.block(name)?.into_iter().flat_map(Block::words) {
            clues.push(match number(clue, 1..=side) {
                Ok(clue) => clue.to_string(),
                Err(_) if clue.as_str() == "_" => String::new(),
                Err(_) => return Err(Lacking::room(format!("a clue of {clue} on {side} towers"))),
            });
        }
        clues.resize(end, String::new());
    }
    let (id, givens) = (format!("{side}:{}", clues.join("/")), written.latin_givens()?);
    let has_givens = givens.values().iter().any(Option::is_some);
    Ok(if has_givens { format!("{id},{}", write_numbers(&givens)) } else { id })
}
