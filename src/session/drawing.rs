//! The geometry of drawing lines. A line runs from node to node: the nodes are the cells for links,
//! and for borders the corners, each named by the cell below it and to its right.

use std::iter::successors;

use super::scheme::Pen;
use crate::engine::{Mark, Move, Scene, Square};
use crate::grid::{Cell, Direction, Edge, EdgeKind, Size};

/// The way and the distance to another cell of the same row or column.
pub fn straight_path(from: Cell, to: Cell) -> Option<(Direction, usize)> {
    Some((from.way_to(to)?, from.distance(to)))
}

/// The cells after `from` in one direction, as far as the board goes.
pub fn ray(size: Size, from: Cell, way: Direction) -> impl Iterator<Item = Cell> {
    successors(Some(from), move |&cell| size.step(cell, way)).skip(1)
}

/// The move that leaves so many lines on an edge: 0 for a cross, none for a blank.
pub fn set(edge: Edge, lines: Option<u8>) -> Move {
    lines.map_or(Move::Clear(edge), |lines| Move::Draw(edge, lines))
}

impl Pen {
    /// The edge between two neighbouring nodes.
    pub fn edge(self, from: Cell, to: Cell) -> Edge {
        Edge { kind: self.kind, vertical: from.column() == to.column(), start: from.min(to) }
    }

    /// The edge that leaves a node this way, and the node at its other end.
    pub fn step(self, board: Size, node: Cell, way: Direction) -> Option<(Edge, Cell)> {
        let next = self.kind.ends(board).step(node, way)?;
        Some((self.edge(node, next), next))
    }

    /// Whether an edge is the player's to draw. The frame is a wall already.
    pub fn may_draw(self, board: Size, edge: Edge) -> bool {
        edge.is_on(board) && (!self.draws_walls || edge.cells(board).count() == 2)
    }

    /// The edges that are drawn together with `edge`: a whole bridge, which needs an island at
    /// each end, or else that edge alone.
    pub fn span(self, scene: &Scene, edge: Edge) -> Vec<Edge> {
        if !self.draws_bridges() {
            return Vec::from_iter(self.may_draw(scene.size(), edge).then_some(edge));
        }
        let onward = if edge.vertical { Direction::Down } else { Direction::Right };
        let island = |from, way| ray(scene.size(), from, way).find(|&cell| is_island(scene, cell));
        let ends = island(edge.end(), onward.opposite()).zip(island(edge.start, onward));
        let Some((first, last)) = ends else { return Vec::new() };
        let cells = [first].into_iter().chain(ray(scene.size(), first, onward));
        cells.take(first.distance(last)).map(|start| Edge { start, ..edge }).collect()
    }

    /// What a click leaves on an edge that has `now`. Lines count up to their limit, and then go.
    pub fn toggled(self, now: Option<u8>, as_cross: bool) -> Option<u8> {
        match as_cross {
            true => (now != Some(0)).then_some(0),
            false => now.unwrap_or(0).checked_add(1).filter(|&lines| lines <= self.max),
        }
    }

    /// The moves that leave `lines` on the span of `edge`.
    pub fn moves(self, scene: &Scene, edge: Edge, lines: Option<u8>) -> Vec<Move> {
        let changed = self.span(scene, edge).into_iter().filter(|&it| scene.drawn(it) != lines);
        changed.map(|edge| set(edge, lines)).collect()
    }

    /// The moves that make one room of the rectangle with these opposite corner cells.
    pub fn room(self, scene: &Scene, corners: [Cell; 2]) -> Vec<Move> {
        let mut moves = Vec::new();
        for cell in rectangle(corners) {
            for side in Direction::ALL {
                let edge = Edge::border(cell, side);
                let beyond = scene.size().step(cell, side).filter(|&it| encloses(corners, it));
                match beyond {
                    None => moves.extend(self.moves(scene, edge, Some(1))),
                    Some(next) if next > cell && scene.drawn(edge) > Some(0) => {
                        moves.push(Move::Clear(edge));
                    }
                    Some(_) => {}
                }
            }
        }
        moves
    }

    /// The edge on one side of a cell: that border, or the link across it.
    pub fn at_side(self, board: Size, cell: Cell, side: Direction) -> Option<Edge> {
        match self.kind {
            EdgeKind::Border => Some(Edge::border(cell, side)),
            EdgeKind::Link => Some(self.step(board, cell, side)?.0),
        }
    }
}

pub fn is_island(scene: &Scene, cell: Cell) -> bool {
    let is_here = |mark: &Mark| matches!(mark, Mark::Clue { cell: at, .. } if *at == cell);
    matches!(scene.squares[cell], Square::Given(_)) || scene.marks.iter().any(is_here)
}

/// The cells of the rectangle with these opposite corners.
pub fn rectangle([a, b]: [Cell; 2]) -> impl Iterator<Item = Cell> {
    let (top, left) = (a.row().min(b.row()), a.column().min(b.column()));
    let size = Size::new(a.row().abs_diff(b.row()) + 1, a.column().abs_diff(b.column()) + 1);
    size.cells().map(move |cell| Cell::new(top + cell.row(), left + cell.column()))
}

fn encloses([a, b]: [Cell; 2], cell: Cell) -> bool {
    a.distance(cell) + cell.distance(b) == a.distance(b)
}
