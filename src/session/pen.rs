//! Drawing lines with the pointer.

use super::drawing::is_island;
use super::pointer::Tool;
use super::scheme::Pen;
use super::state::Action;
use super::{Button, Point, Session};
use crate::engine::Move;
use crate::grid::{Cell, Direction, Edge, EdgeKind};

/// Within this of a cell's middle, the pointer is on the cell and not on one of its sides.
const INSIDE: f32 = 0.35;
/// How far the pointer must go from a node to reach the next. Over a half, so that a hand that
/// strays along the way draws no branch.
const REACH: f32 = 0.7;

/// A line that is being drawn.
pub(super) struct Line {
    node: Cell,
    as_cross: bool,
    /// What the stroke leaves on each edge, which its first edge decides.
    leaves: Option<Option<u8>>,
    /// The edges passed, each with what it had, so that going back restores them.
    trail: Vec<(Edge, Option<u8>)>,
}

impl Session {
    /// What a press at `from` turns into, once the pointer has gone far enough to tell.
    pub(super) fn tool_for(
        &self,
        pen: Pen,
        button: Button,
        from: Point,
        to: Point,
    ) -> Option<Tool> {
        let cell = from.cell(self.scene.size())?;
        let [from, to] = [from, to].map(|point| in_nodes(pen, point));
        let moved = [to[0] - from[0], to[1] - from[1]];
        let along = usize::from(moved[1].abs() > moved[0].abs());
        let as_cross = button == Button::Right;
        let is_between_nodes = |axis: usize| (from[axis] - from[axis].round()).abs() > 0.5 - INSIDE;
        if moved[along].abs() < 0.5 {
            return None;
        } else if pen.draws_walls && !as_cross && is_between_nodes(0) && is_between_nodes(1) {
            return Some(Tool::Room([cell; 2]));
        }
        // A line that begins in the middle of an edge takes in all of that edge.
        let mut node = from.map(f32::round);
        if (from[along] - node[along]).abs() > INSIDE {
            node[along] = if moved[along] > 0.0 { from[along].floor() } else { from[along].ceil() };
        }
        let nodes = pen.kind.ends(self.scene.size());
        let [row, column] = node.map(|at| at as usize);
        let node = Cell::new(row.min(nodes.rows - 1), column.min(nodes.columns - 1));
        Some(Tool::Line(Line { node, as_cross, leaves: None, trail: Vec::new() }))
    }

    /// Follows the pointer from node to node, and gives the moves for each edge on the way.
    pub(super) fn extend_line(&mut self, pen: Pen, line: &mut Line, at: Point) -> Vec<Vec<Move>> {
        let (target, mut steps) = (in_nodes(pen, at), Vec::new());
        loop {
            let offset =
                [target[0] - line.node.row() as f32, target[1] - line.node.column() as f32];
            let is_far = offset.iter().any(|away| away.abs() >= REACH);
            let way = main_direction(offset).unwrap_or(if offset[1] < 0.0 {
                Direction::Left
            } else {
                Direction::Right
            });
            let step = pen.step(self.scene.size(), line.node, way).filter(|_| is_far);
            let Some((edge, next)) = step else { break };
            line.node = next;
            steps.push(self.pass_over(pen, line, edge));
        }
        self.move_cursor(line.node);
        steps
    }

    fn pass_over(&self, pen: Pen, line: &mut Line, edge: Edge) -> Vec<Move> {
        let now = self.scene.drawn(edge);
        if pen.draws_bridges() {
            // Each bridge that a stroke runs along changes once.
            let span = pen.span(&self.scene, edge);
            if line.trail.iter().any(|(passed, _)| span.contains(passed)) {
                return Vec::new();
            }
            line.trail.push((edge, now));
            return pen.moves(&self.scene, edge, pen.toggled(now, line.as_cross));
        }
        if let Some((_, before)) = line.trail.pop_if(|(last, _)| *last == edge) {
            return pen.moves(&self.scene, edge, before);
        }
        line.trail.push((edge, now));
        if !pen.may_draw(self.scene.size(), edge) {
            return Vec::new();
        }
        pen.moves(&self.scene, edge, *line.leaves.get_or_insert(pen.toggled(now, line.as_cross)))
    }

    pub(super) fn click_with_pen(&mut self, pen: Pen, button: Button, at: Point) -> Option<Action> {
        let cell = at.cell(self.scene.size())?;
        let offset = at.offset_from(cell);
        let is_inside = offset.iter().all(|away| away.abs() <= INSIDE);
        if is_inside && self.scheme().takes_values() {
            return self.click_cell(button);
        }
        let edge = match is_inside && pen.draws_bridges() {
            true => self.bridge_through(pen, cell)?,
            false => pen.at_side(self.scene.size(), cell, main_direction(offset)?)?,
        };
        let lines = match button {
            Button::Middle => None,
            _ => pen.toggled(self.scene.drawn(edge), button == Button::Right),
        };
        self.gesture(pen.moves(&self.scene, edge, lines))
    }

    /// A link of the bridge that is over this water, or else of the only one that could be.
    fn bridge_through(&self, pen: Pen, cell: Cell) -> Option<Edge> {
        let links = [Direction::Right, Direction::Down].into_iter();
        let links = links.filter_map(|side| pen.at_side(self.scene.size(), cell, side));
        let mut links: Vec<Edge> =
            links.filter(|&it| !pen.span(&self.scene, it).is_empty()).collect();
        if links.len() > 1 {
            links.retain(|&link| self.scene.drawn(link) > Some(0));
        }
        links.pop().filter(|_| !is_island(&self.scene, cell))
    }
}

/// A point's row and column, where each node is at a whole number.
fn in_nodes(pen: Pen, point: Point) -> [f32; 2] {
    let shift = if pen.kind == EdgeKind::Link { 0.5 } else { 0.0 };
    [point.y - shift, point.x - shift]
}

/// The way that an offset of rows and columns mostly goes. One on a diagonal has none.
fn main_direction([down, right]: [f32; 2]) -> Option<Direction> {
    let vertical = if down < 0.0 { Direction::Up } else { Direction::Down };
    let horizontal = if right < 0.0 { Direction::Left } else { Direction::Right };
    (down.abs() != right.abs())
        .then(|| if down.abs() > right.abs() { vertical } else { horizontal })
}
