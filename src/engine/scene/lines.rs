//! The lines that a player draws.

use serde::Serialize;

use crate::grid::{Edge, EdgeKind, Grid, Size};

/// All the links, or all the borders, of a board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Lines {
    pub kind: EdgeKind,
    /// How many lines one edge can carry: 1, or 2 for bridges.
    pub max: u8,
    /// Whether borders are walls between rooms, which the frame completes, and not a loop.
    pub as_walls: bool,
    horizontal: Grid<Option<u8>>,
    vertical: Grid<Option<u8>>,
}

impl Lines {
    /// With every edge undecided.
    pub fn new(kind: EdgeKind, board: Size, max: u8) -> Self {
        let [horizontal, vertical] =
            [false, true].map(|vertical| Grid::filled(kind.table(board, vertical), None));
        Self { kind, max, as_walls: false, horizontal, vertical }
    }

    pub fn walls(board: Size) -> Self {
        Self { as_walls: true, ..Self::new(EdgeKind::Border, board, 1) }
    }

    /// How many lines are on an edge: 0 if it is crossed out, and none if it is undecided.
    pub fn get(&self, edge: Edge) -> Option<u8> {
        let table = if edge.vertical { &self.vertical } else { &self.horizontal };
        *table.get(edge.start).filter(|_| edge.kind == self.kind)?
    }

    /// An edge of the other sort, or off the board, is ignored.
    pub fn set(&mut self, edge: Edge, lines: Option<u8>) {
        let table = if edge.vertical { &mut self.vertical } else { &mut self.horizontal };
        if edge.kind == self.kind && table.size().contains(edge.start) {
            table[edge.start] = lines;
        }
    }

    /// Each edge that is drawn on or crossed out, with its number of lines.
    pub fn decided(&self) -> impl Iterator<Item = (Edge, u8)> {
        let tables = [(false, &self.horizontal), (true, &self.vertical)];
        tables.into_iter().flat_map(move |(vertical, table)| {
            let edge = move |start| Edge { kind: self.kind, vertical, start };
            table.iter().filter_map(move |(start, &lines)| Some((edge(start), lines?)))
        })
    }
}
