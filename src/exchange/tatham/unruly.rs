//! Unruly: the givens, as marks. Only with the option `u` is it a binairo, whose lines all differ.

use super::Game;
use super::genres::{Genre, OWN_UNRULY};
use super::id::Id;
use super::runs::{read_marks, write_marks};
use crate::exchange::Format;
use crate::exchange::draft::{Entry, Translation};
use crate::exchange::written::{Lacking, Written};
use crate::format::Diagnostic;

pub const GAME: Game = Game { format: Format::TathamUnruly, resembles, read, write };

const BINAIRO: Genre = Genre::built_in("binairo");
const UNRULY: Genre = Genre::built_in("unruly");
const SHORTEST_SIDE: usize = 6;
const LONGEST_SIDE: usize = 64;

fn resembles(id: &Id) -> bool {
    let description = id.description.as_str();
    id.options.starts_with('u') || description.contains(|c: char| c.is_ascii_uppercase())
}

fn read(id: &Id) -> Result<Translation, Diagnostic> {
    let size = id.size(LONGEST_SIDE, "udten")?;
    if [size.rows, size.columns].iter().any(|side| side % 2 == 1 || *side < SHORTEST_SIDE) {
        return Err(id
            .parameters
            .diagnostic(format!("both sides must be even, and {SHORTEST_SIDE} or more")));
    }
    let genre = if id.options.starts_with('u') { BINAIRO } else { UNRULY };
    let mut out = genre.writer();
    out.grid("board", &read_marks(id.description, size)?, |&given| Entry(given));
    Ok(genre.translation(out))
}

fn write(written: &mut Written) -> Result<String, Lacking> {
    let option = match UNRULY.is_that_of(written) || OWN_UNRULY.is_that_of(written) {
        true => "",
        false => written.expect_kind(&[BINAIRO.name, UNRULY.name]).map(|()| "u")?,
    };
    let size = written.expect_sides(SHORTEST_SIDE..=LONGEST_SIDE)?;
    let givens = write_marks(&written.givens(0..=1)?);
    Ok(format!("{}x{}{option}:{givens}", size.columns, size.rows))
}
