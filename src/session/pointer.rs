//! What clicks and drags do. All that happens between a press and its release is one stroke.

use super::drawing::{ray, rectangle, straight_path};
use super::pen::Line;
use super::scheme::Cells;
use super::state::Action;
use super::typed::Meaning;
use super::{Button, MessageKind, Mode, Point, Session};
use crate::engine::{Move, Square};
use crate::grid::Cell;

pub struct Drag {
    /// How many moves had been played at the press.
    start: usize,
    tool: Tool,
}

pub(super) enum Tool {
    /// Writes `to` in every cell that it passes and that holds `from`.
    Brush {
        from: Square,
        to: Option<i32>,
        track: Track,
    },
    Select,
    /// It is not yet known whether this is a click or the start of a line.
    Pressed(Button, Point),
    Line(Line),
    /// A rectangle, by two opposite corners, to wall in at the release.
    Room([Cell; 2]),
    /// The piece in hand, to put down at the release.
    Carry,
}

/// The cells that a brush keeps to. Runs lie along lines, so in a nonogram a stroke does too.
#[derive(Clone, Copy)]
pub(super) enum Track {
    Free,
    /// The row or the column of this cell, whichever the pointer first goes along.
    Through(Cell),
    Row(usize),
    Column(usize),
}

impl Track {
    /// Where the brush is when the pointer is in `cell`.
    fn follow(&mut self, cell: Cell) -> Cell {
        if let Self::Through(start) = *self
            && start != cell
        {
            let is_across =
                start.column().abs_diff(cell.column()) >= start.row().abs_diff(cell.row());
            *self = if is_across { Self::Row(start.row()) } else { Self::Column(start.column()) };
        }
        match *self {
            Self::Free | Self::Through(_) => cell,
            Self::Row(row) => Cell::new(row, cell.column()),
            Self::Column(column) => Cell::new(cell.row(), column),
        }
    }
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
        let button = self.button_meant(button);
        self.cursor = cell;
        self.selection.clear();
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

    /// Where there is no selecting, the key that is held stands in for the right button.
    pub(super) fn press_to_select(&mut self, at: Point) -> Option<Action> {
        if !self.can_select() {
            return self.press(Button::Right, at);
        }
        self.toggle_selected(at.cell(self.scene.size())?);
        self.begin_drag(Tool::Select);
        None
    }

    pub(super) fn cancel_stroke(&mut self) {
        let Some(Drag { start, .. }) = self.drag.take() else { return };
        self.say("", MessageKind::Info);
        self.held = None;
        if self.played().len() > start {
            self.dialogue.retract(start);
            self.read_board();
        }
    }

    fn begin_drag(&mut self, tool: Tool) {
        self.drag = Some(Drag { start: self.played().len(), tool });
    }

    pub(super) fn click_cell(&mut self, button: Button) -> Option<Action> {
        match (self.scheme().cells, button) {
            (Cells::Mines, Button::Left) => Some(self.chord_or(Move::Open)),
            (Cells::Mines, Button::Right) => Some(self.chord_or(Move::Flag)),
            (Cells::Mines, Button::Middle) => Some(Move::Chord(self.cursor).into()),
            (Cells::Two { low, high }, Button::Left | Button::Right)
                if !self.uses_pencil() || self.scheme().pen.is_some() =>
            {
                let (from, value) =
                    (self.square(), if button == Button::Left { high } else { low });
                let to = (from != Square::Written(value)).then_some(value);
                if self.scheme().pen.is_none() {
                    // A stroke may start on a clue, to fill in the empty cells around it.
                    let from = if let Square::Written(_) = from { from } else { Square::Empty };
                    let track = if self.scene.style.guides {
                        Track::Through(self.cursor)
                    } else {
                        Track::Free
                    };
                    self.begin_drag(Tool::Brush { from, to, track });
                }
                (from != Square::Blocked).then(|| paint(self.cursor, to).into())
            }
            (Cells::Numbers, Button::Left) if self.scheme().pen.is_none() => {
                // Copying a value is of no use where neighbours must differ.
                let copies = !self.uses_pencil() && !self.dialogue.game().position().has_peers();
                self.begin_drag(match self.square().value().filter(|_| copies) {
                    to @ Some(_) => Tool::Brush { from: Square::Empty, to, track: Track::Free },
                    None => Tool::Select,
                });
                None
            }
            (Cells::Numbers, _) if self.mode == Mode::Secondary => None,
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
            (Tool::Brush { from, to, track }, Some(cell), _) => {
                self.brush_to(track.follow(cell), *from, *to)
            }
            (Tool::Select, Some(cell), _) => {
                self.passed_up_to(cell).into_iter().for_each(|it| self.select_up_to(it));
                Vec::new()
            }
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
            Tool::Brush { .. } | Tool::Line(_) | Tool::Select => None,
        }
    }

    /// The cells from the cursor's to `cell`. A quick pointer is not reported in all that it passes.
    fn passed_up_to(&self, cell: Cell) -> Vec<Cell> {
        match straight_path(self.cursor, cell) {
            Some((way, count)) => ray(self.scene.size(), self.cursor, way).take(count).collect(),
            None => vec![cell],
        }
    }

    fn brush_to(&mut self, cell: Cell, from: Square, to: Option<i32>) -> Vec<Vec<Move>> {
        let passed = self.passed_up_to(cell);
        self.cursor = cell;
        let alike = passed.into_iter().filter(|&cell| self.scene.squares[cell] == from);
        alike.map(|cell| vec![paint(cell, to)]).collect()
    }
}

fn paint(cell: Cell, value: Option<i32>) -> Move {
    value.map_or(Move::Erase(cell), |value| Move::Write(cell, value))
}
