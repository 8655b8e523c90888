//! Setting a move puzzle: a tool for each kind of piece, for each mark, and for walls.

use super::level::{Floor, Layout, Level, Occupant};
use super::notation;
use super::puzzle::Puzzle;
use crate::engine::{Edit, Editable, Failure, Reach, Tool};
use crate::format::Writer;
use crate::grid::Cell;
use crate::work::Context;

impl Editable for Puzzle {
    fn tools(&self) -> Vec<Tool> {
        let rules = &self.level.rules;
        let reach = |is_block| if is_block { Reach::Area } else { Reach::Cells };
        let pieces = rules.pieces.iter().map(|it| Tool::pointed(&it.name, reach(it.is_block)));
        let floors = rules.marks.iter().map(|mark| mark.name.as_str()).chain(["wall"]);
        pieces.chain(floors.map(|name| Tool::pointed(name, Reach::Cells))).collect()
    }

    fn write_edited(&self, edit: &Edit, out: &mut Writer, _: &Context) -> Result<(), Failure> {
        let (mut level, mut layout) = (self.level.clone(), self.layout(&[]));
        match edit.tool.checked_sub(level.rules.pieces.len()) {
            None => place_pieces(edit, &mut level, &mut layout)?,
            Some(mark) => {
                let is_wall = mark == level.rules.marks.len();
                let floor = if is_wall { Floor::Wall } else { Floor::Marked(mark) };
                let lays = edit.change.switched(level.floor[edit.cells[0]] == floor);
                for &cell in &edit.cells {
                    if is_wall && lays {
                        lift(&level, &mut layout, cell);
                    }
                    level.floor[cell] = if lays { floor } else { Floor::Plain };
                }
            }
        }
        notation::write(&level, &layout, out);
        Ok(())
    }
}

fn place_pieces(edit: &Edit, level: &mut Level, layout: &mut Layout) -> Result<(), Failure> {
    let (rules, kind) = (level.rules.clone(), edit.tool);
    let piece = &rules.pieces[kind];
    let is_there = layout[edit.cells[0]].is_some_and(|it| it.kind == kind);
    // A drag that starts on a block draws another in its place.
    let places = edit.change.switched(is_there && (!piece.is_block || edit.cells.len() == 1));
    edit.cells.iter().for_each(|&cell| lift(level, layout, cell));
    if !places {
        return Ok(());
    }
    // Where there can be only one, it moves.
    if rules.steered == Some(kind) || piece.is_block && piece.symbols.clone().count() == 1 {
        layout.values_mut().iter_mut().for_each(|it| *it = it.filter(|it| it.kind != kind));
    }
    let is_free = |&symbol: &char| {
        !piece.is_block || layout.values().iter().flatten().all(|it| it.symbol != symbol)
    };
    let symbol = piece.symbols.clone().find(is_free);
    let symbol = symbol.ok_or_else(|| Failure::no(format!("every {} is in use", piece.name)))?;
    for &cell in &edit.cells {
        layout[cell] = Some(Occupant { kind, symbol });
        if level.floor[cell] == Floor::Wall {
            level.floor[cell] = Floor::Plain;
        }
    }
    Ok(())
}

/// Takes away the whole piece that stands on a cell.
fn lift(level: &Level, layout: &mut Layout, cell: Cell) {
    let cells = level.piece_at(layout, cell).map(|piece| piece.cells).unwrap_or_default();
    cells.into_iter().for_each(|cell| layout[cell] = None);
}
