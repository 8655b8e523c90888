//! Setting a minefield: its mines, and the cell that starts open.

use super::board::Minefield;
use super::layout::Layout;
use crate::engine::{Board, Edit, Editable, Failure, Mark, Reach, Scene, Square, Style, Tool};
use crate::format::Writer;
use crate::grid::Grid;
use crate::work::Context;

impl Editable for Minefield {
    /// A position has no mines to move.
    fn tools(&self) -> Vec<Tool> {
        let names = self.layout().into_iter().flat_map(|_| ["mine", "start"]);
        names.map(|name| Tool::pointed(name, Reach::Cells)).collect()
    }

    fn write_edited(&self, edit: &Edit, out: &mut Writer, _: &Context) -> Result<(), Failure> {
        let has_mine = |cell| self.layout().is_some_and(|layout| layout.has_mine(cell));
        let (mut mines, mut start) = (Grid::from_fn(self.size, has_mine), self.start);
        let first = edit.cells[0];
        if edit.tool == 0 {
            let lays = edit.change.switched(mines[first]);
            edit.cells.iter().for_each(|&cell| mines[cell] = lays);
        } else {
            start = edit.change.switched(start == Some(first)).then_some(first);
        }
        Self::game(Layout::from_grid(&mines), start.filter(|&cell| !mines[cell])).write(out);
        Ok(())
    }

    fn setters_scene(&self) -> Option<Scene> {
        let layout = self.layout()?;
        let squares = Grid::from_fn(self.size, |cell| match layout.has_mine(cell) {
            true => Square::Mine,
            false => Square::Open(layout.number(layout.grid().spot(cell))),
        });
        let marks = Vec::from_iter(self.start.map(|cell| Mark::Circles(vec![cell])));
        Some(Scene { marks, ..Scene::new(Style::COMPACT, squares) })
    }
}
