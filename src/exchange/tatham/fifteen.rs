//! Fifteen: `3x2:1,2,3,4,0,5`, the tiles in reading order with 0 for the empty square.

use super::Game;
use super::id::{Id, number, parts};
use crate::exchange::Format;
use crate::exchange::draft::{self, Translation, joined};
use crate::exchange::written::{Lacking, Written};
use crate::format::Diagnostic;
use crate::grid::Grid;

pub const GAME: Game = Game { format: Format::TathamFifteen, resembles, read, write };

fn resembles(id: &Id) -> bool {
    id.has_height() && id.has_only(",") && id.description.as_str().contains(',')
}

fn read(id: &Id) -> Result<Translation, Diagnostic> {
    let size = id.size(256, "")?;
    let (mut tiles, mut is_seen) = (Vec::new(), vec![false; size.area()]);
    for text in parts(id.description, ',', size.area(), "tile")? {
        let tile = number(text, 0..=size.area() - 1)?;
        if std::mem::replace(&mut is_seen[tile], true) {
            return Err(text.diagnostic(format!("{tile} is there twice")));
        }
        tiles.push((tile > 0).then_some(tile));
    }
    Ok(draft::board("slider", &Grid::new(size, tiles)).into())
}

fn write(written: &mut Written) -> Result<String, Lacking> {
    let tiles = written.tiles()?;
    let size = tiles.size();
    Ok(format!("{}x{}:{}", size.columns, size.rows, joined(tiles.values(), ",")))
}
