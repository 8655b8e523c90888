//! What clicks and drags do. All that happens between a press and its release is one stroke.

use super::drawing::{is_island, ray, rectangle, straight_path};
use super::scheme::{Cells, Pen};
use super::state::Action;
use super::typed::Meaning;
use super::{Button, MessageKind, Point, Session};
use crate::engine::{Move, Square};
use crate::grid::{Cell, Direction, Edge, EdgeKind};

/// Within this of a cell's middle, the pointer is on the cell and not on one of its sides.
const INSIDE: f32 = 0.35;
/// How far the pointer must go from a node to reach the next. Over a half, so that a hand that
/// strays along the way draws no branch.
const REACH: f32 = 0.7;

pub struct Drag {
    /// How many moves had been played at the press.
    start: usize,
    tool: Tool,
}

enum Tool {
    /// Writes `to` in every cell that it passes and that holds `from`.
    Brush {
        from: Square,
        to: Option<i32>,
    },
    /// It is not yet known whether this is a click or the start of a line.
    Pressed(Button, Point),
    Line(Line),
    /// A rectangle, by two opposite corners, to wall in at the release.
    Room([Cell; 2]),
    /// The piece in hand, to put down at the release.
    Carry,
}

struct Line {
    node: Cell,
    as_cross: bool,
    /// What the stroke leaves on each edge, which its first edge decides.
    leaves: Option<Option<u8>>,
    /// The edges passed, each with what it had, so that going back restores them.
    trail: Vec<(Edge, Option<u8>)>,
}

impl Session {
    pub(super) fn press(&mut self, button: Button, at: Point) -> Option<Action> {
        self.drag = None;
        let (cell, scheme) = (at.cell(self.scene.size())?, self.scheme());
        if scheme.cells == Cells::Tiles {
            let (way, count) = straight_path(self.cursor, cell)?;
            return Some(Action::Meaning(Meaning::Moves(vec![Move::Slide(way); count])));
        }
        if scheme.cells == Cells::Steered {
            return self.steer_to(cell);
        }
        self.cursor = cell;
        if matches!(scheme.cells, Cells::Pieces { .. }) {
            self.begin_drag(Tool::Carry);
            return self.pick_up_or_put_down();
        }
        if scheme.pen.is_some() {
            self.begin_drag(Tool::Pressed(button, at));
            return None;
        }
        self.click_cell(button)
    }

    fn begin_drag(&mut self, tool: Tool) {
        self.drag = Some(Drag { start: self.played().len(), tool });
    }

    fn click_cell(&mut self, button: Button) -> Option<Action> {
        match (self.scheme().cells, button) {
            (Cells::Mines, Button::Left) => Some(self.chord_or(Move::Open)),
            (Cells::Mines, Button::Right) => Some(self.chord_or(Move::Flag)),
            (Cells::Mines, Button::Middle) => Some(Move::Chord(self.cursor).into()),
            (Cells::Two { low, high }, Button::Left | Button::Right)
                if !self.uses_pencil || self.scheme().pen.is_some() =>
            {
                let (from, value) =
                    (self.square(), if button == Button::Left { high } else { low });
                let to = (from != Square::Written(value)).then_some(value);
                if self.scheme().pen.is_none() {
                    // A stroke may start on a clue, to fill in the empty cells around it.
                    let from = if let Square::Written(_) = from { from } else { Square::Empty };
                    self.begin_drag(Tool::Brush { from, to });
                }
                (from != Square::Blocked).then(|| paint(self.cursor, to).into())
            }
            (Cells::Numbers, Button::Left) if self.scheme().pen.is_none() && !self.uses_pencil => {
                if let Square::Given(value) | Square::Written(value) = self.square() {
                    self.begin_drag(Tool::Brush { from: Square::Empty, to: Some(value) });
                }
                None
            }
            (Cells::Fixed, _) | (_, Button::Left) => None,
            (_, Button::Middle | Button::Right) => self.erase(),
        }
    }

    pub(super) fn drag_to(&mut self, at: Point) -> Vec<Action> {
        let Some(Drag { start, mut tool }) = self.drag.take() else { return Vec::new() };
        if let (Tool::Pressed(button, from), Some(pen)) = (&tool, self.scheme().pen) {
            tool = self.tool_for(pen, *button, *from, at).unwrap_or(tool);
        }
        let cell = at.cell(self.scene.size());
        let steps = match (&mut tool, cell, self.scheme().pen) {
            (Tool::Line(line), _, Some(pen)) => self.extend_line(pen, line, at),
            (Tool::Brush { from, to }, Some(cell), _) => self.brush_to(cell, *from, *to),
            (Tool::Room(corners), Some(cell), _) => {
                corners[1] = cell;
                self.say("", MessageKind::Info);
                self.marked = rectangle(*corners).collect();
                Vec::new()
            }
            (Tool::Carry, Some(cell), _) => {
                self.cursor = cell;
                Vec::new()
            }
            _ => Vec::new(),
        };
        self.drag = Some(Drag { start, tool });
        // Each step is played by itself, so that one that is refused does not undo the others.
        let steps = steps.into_iter().filter(|moves| !moves.is_empty());
        steps.map(|moves| Action::Stroke { moves, start }).collect()
    }

    pub(super) fn release(&mut self) -> Option<Action> {
        let pen = self.scheme().pen;
        match self.drag.take()?.tool {
            Tool::Carry => self.drop_piece(),
            Tool::Pressed(button, at) => self.click_with_pen(pen?, button, at),
            Tool::Room(corners) => {
                self.marked.clear();
                self.gesture(pen?.room(&self.scene, corners))
            }
            Tool::Brush { .. } | Tool::Line(_) => None,
        }
    }

    fn brush_to(&mut self, cell: Cell, from: Square, to: Option<i32>) -> Vec<Vec<Move>> {
        // A quick pointer is not reported in every cell that it passes.
        let passed: Vec<Cell> = match straight_path(self.cursor, cell) {
            Some((way, count)) => ray(self.scene.size(), self.cursor, way).take(count).collect(),
            None => vec![cell],
        };
        self.cursor = cell;
        let alike = passed.into_iter().filter(|&cell| self.scene.squares[cell] == from);
        alike.map(|cell| vec![paint(cell, to)]).collect()
    }

    /// What a press at `from` turns into, once the pointer has gone far enough to tell.
    fn tool_for(&self, pen: Pen, button: Button, from: Point, to: Point) -> Option<Tool> {
        let cell = from.cell(self.scene.size())?;
        let [from, to] = [from, to].map(|point| in_nodes(pen, point));
        let moved = [to[0] - from[0], to[1] - from[1]];
        let along = usize::from(moved[1].abs() > moved[0].abs());
        let as_cross = button == Button::Right || self.uses_pencil;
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
    fn extend_line(&mut self, pen: Pen, line: &mut Line, at: Point) -> Vec<Vec<Move>> {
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

    fn click_with_pen(&mut self, pen: Pen, button: Button, at: Point) -> Option<Action> {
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
            _ => pen.toggled(self.scene.drawn(edge), button == Button::Right || self.uses_pencil),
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

fn paint(cell: Cell, value: Option<i32>) -> Move {
    value.map_or(Move::Erase(cell), |value| Move::Write(cell, value))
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
