//! Outside clues, and the names of rows and columns.

use super::{FigureBuilder, SIDE, typeset};
use crate::engine::{Ruling, Scene};
use crate::grid::{Cell, Direction, EdgeKind, row_name};
use crate::view::page::drawing::{Anchor, Point, point};
use crate::view::page::font::TextStyle;
use crate::view::shared::outside_clues;

const CLUE: TextStyle = TextStyle::regular(52.0);
const RESULT: TextStyle = TextStyle::bold(50.0);
const NAME: TextStyle = TextStyle::quiet(36.0);

/// The room for half the frame, a row's or a column's name, and an equals sign.
const FRAME: f32 = 5.0;
const NAME_ROOM: f32 = 55.0;
const EQUALS_ROOM: f32 = 66.0;

/// The least length of a clue's place along its line, and the room between a clue and the frame.
const PLACE: f32 = 64.0;
const CLEARANCE: f32 = 10.0;

/// Whether any line has several clues at one end.
pub fn has_lists(scene: &Scene) -> bool {
    outside_clues(scene).values().any(|clues| clues.len() > 1)
}

/// The room needed above and to the left of the squares, and below and to the right.
pub fn room(scene: &Scene, labelled: bool) -> [Point; 2] {
    let outside = outside_clues(scene);
    let is_drawn_on =
        scene.style.ruling == Ruling::Dots || scene.lines_on(EdgeKind::Border).is_some();
    let rim = if is_drawn_on { 2.0 * FRAME } else { FRAME };
    let depth = |wanted| {
        let on_this_side = outside.iter().filter(|((side, _), _)| *side == wanted);
        let depths = on_this_side.map(|(&(side, _), clues)| {
            lead(scene) + clues.iter().map(|clue| place(scene, side, clue)).sum::<f32>()
        });
        depths.fold(rim, f32::max)
    };
    let names = if labelled { NAME_ROOM } else { 0.0 };
    [
        point(depth(Direction::Left) + names, depth(Direction::Up) + names),
        point(depth(Direction::Right), depth(Direction::Down)),
    ]
}

/// From the squares to the first clue.
fn lead(scene: &Scene) -> f32 {
    if scene.style.equals { EQUALS_ROOM } else { CLEARANCE }
}

/// The length of a clue's place along its line.
fn place(scene: &Scene, side: Direction, clue: &str) -> f32 {
    let clue = &typeset(clue);
    match side {
        Direction::Up | Direction::Down => PLACE,
        _ if scene.style.equals => (RESULT.width(clue) + 4.0).min(4.0 * SIDE),
        _ => (CLUE.width(clue) + 22.0).clamp(PLACE, 3.0 * SIDE),
    }
}

impl FigureBuilder<'_> {
    pub(super) fn margins(&mut self, labelled: bool) {
        for ((side, line), clues) in outside_clues(self.scene) {
            self.clues(side, line, &clues);
        }
        if !labelled {
            return;
        }
        for row in 0..self.scene.size().rows {
            let at = point(NAME_ROOM - 14.0, self.centre(Cell::new(row, 0)).y + 13.0);
            let name = row_name(row);
            self.drawing.text(at, Anchor::End, NAME.shrunk(&name, at.x), &name);
        }
        for column in 0..self.scene.size().columns {
            let at = point(self.centre(Cell::new(0, column)).x, NAME_ROOM / 2.0);
            self.drawing.centred(at, NAME, SIDE, &(column + 1).to_string());
        }
    }

    fn clues(&mut self, side: Direction, line: usize, clues: &[&str]) {
        let size = self.scene.size();
        let (end, outwards) = match side {
            Direction::Up => (Cell::new(0, line), point(0.0, -1.0)),
            Direction::Down => (Cell::new(size.rows - 1, line), point(0.0, 1.0)),
            Direction::Left => (Cell::new(line, 0), point(-1.0, 0.0)),
            Direction::Right => (Cell::new(line, size.columns - 1), point(1.0, 0.0)),
        };
        let edge = self.centre(end) + outwards * (SIDE / 2.0);
        let mut kind = CLUE;
        if self.scene.style.equals {
            let middle = edge + outwards * (EQUALS_ROOM / 2.0) + point(0.0, -2.5);
            self.drawing.centred(middle, TextStyle::regular(54.0), EQUALS_ROOM, "=");
            kind = RESULT;
        }
        let lengths = clues.iter().map(|clue| place(self.scene, side, clue));
        // Clues come in reading order, so above and to the left they start from the far end.
        let (mut next, onwards) = match side {
            Direction::Up | Direction::Left => {
                let depth = lead(self.scene) + lengths.clone().sum::<f32>();
                (edge + outwards * depth, outwards * -1.0)
            }
            Direction::Down | Direction::Right => (edge + outwards * lead(self.scene), outwards),
        };
        for (clue, length) in clues.iter().zip(lengths) {
            let clue = &typeset(clue);
            let room = if outwards.x == 0.0 { self.pitch - 16.0 } else { length };
            self.drawing.centred(next + onwards * (length / 2.0), kind, room, clue);
            next = next + onwards * length;
        }
    }
}
