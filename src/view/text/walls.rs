//! The lines between squares: the frame, the borders of regions, cages, thin rules, and the
//! borders that a player draws.

use super::axis::middle;
use super::layout::GUIDE_EVERY;
use super::{Canvas, Layout, Role};
use crate::grid::{Cell, Edge, EdgeKind};

/// Box-drawing characters by the weights of their arms: up and down pick the row, left and right
/// the column.
#[rustfmt::skip]
const JOINTS: [[char; 9]; 9] = [
    [' ', '╶', '╺', '╴', '─', '╼', '╸', '╾', '━'],
    ['╷', '┌', '┍', '┐', '┬', '┮', '┑', '┭', '┯'],
    ['╻', '┎', '┏', '┒', '┰', '┲', '┓', '┱', '┳'],
    ['╵', '└', '┕', '┘', '┴', '┶', '┙', '┵', '┷'],
    ['│', '├', '┝', '┤', '┼', '┾', '┥', '┽', '┿'],
    ['╽', '┟', '┢', '┧', '╁', '╆', '┪', '╅', '╈'],
    ['╹', '┖', '┗', '┚', '┸', '┺', '┛', '┹', '┻'],
    ['╿', '┞', '┡', '┦', '╀', '╄', '┩', '╃', '╇'],
    ['┃', '┠', '┣', '┨', '╂', '╊', '┫', '╉', '╋'],
];

/// The character whose arms up, down, left and right are absent (0), light (1) or heavy (2).
pub(super) fn box_character([up, down, left, right]: [usize; 4]) -> char {
    JOINTS[3 * up + down][3 * left + right]
}

/// What parts two squares, from the faintest up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Wall {
    None,
    Thin,
    Cage,
    /// The border of a region, where a cage reaches across it.
    Crossed,
    /// A border on a board where the heavy strokes are kept for the player's loop.
    LightBorder,
    Border,
    Drawn,
}

impl Wall {
    fn weight(self) -> usize {
        match self {
            Self::None => 0,
            Self::Thin | Self::Cage | Self::LightBorder => 1,
            Self::Crossed | Self::Border | Self::Drawn => 2,
        }
    }

    fn role(self) -> Role {
        match self {
            Self::None | Self::Thin => Role::ThinLine,
            Self::Cage => Role::Cage,
            Self::Crossed | Self::LightBorder | Self::Border => Role::Border,
            Self::Drawn => Role::Drawn,
        }
    }
}

impl Layout<'_> {
    pub(super) fn paint_walls(&self, canvas: &mut Canvas) {
        if !self.is_framed() {
            return;
        }
        let (across, down) = (canvas.across.clone(), canvas.down.clone());
        for (row, gap) in down.gaps().filter(|(_, gap)| !gap.is_empty()) {
            for (column, square) in across.squares() {
                let wall = self.wall_above(row, column);
                square.for_each(|x| canvas.set(x, gap.start, self.strokes(wall)[0], wall.role()));
            }
        }
        for (column, gap) in across.gaps().filter(|(_, gap)| !gap.is_empty()) {
            let x = middle(&gap);
            for (row, square) in down.squares() {
                let wall = self.wall_before(row, column);
                square.for_each(|y| canvas.set(x, y, self.strokes(wall)[1], wall.role()));
            }
            for (row, line) in down.gaps().filter(|(_, line)| !line.is_empty()) {
                // Before the first row or column is off the board, as past the last one is.
                let up = self.wall_before(row.wrapping_sub(1), column);
                let left = self.wall_above(row, column.wrapping_sub(1));
                let (below, right) = (self.wall_before(row, column), self.wall_above(row, column));
                for beside in gap.clone() {
                    let wall = if beside < x { left } else { right };
                    canvas.set(beside, line.start, self.strokes(wall)[0], wall.role());
                }
                let strongest = up.max(below).max(left).max(right);
                canvas.set(x, line.start, self.joint([up, below, left, right]), strongest.role());
            }
        }
    }

    fn wall_above(&self, row: usize, column: usize) -> Wall {
        self.wall(Cell::new(row.wrapping_sub(1), column), Cell::new(row, column))
    }

    fn wall_before(&self, row: usize, column: usize) -> Wall {
        self.wall(Cell::new(row, column.wrapping_sub(1)), Cell::new(row, column))
    }

    fn wall(&self, a: Cell, b: Cell) -> Wall {
        let scene = self.scene;
        let has_loop = scene.lines.iter().any(|lines| !lines.as_walls);
        let border = if has_loop { Wall::LightBorder } else { Wall::Border };
        let edge = Edge { kind: EdgeKind::Border, vertical: a.row() == b.row(), start: b };
        match (scene.size().contains(a), scene.size().contains(b)) {
            (false, false) => return Wall::None,
            _ if scene.drawn(edge) > Some(0) => return Wall::Drawn,
            (true, true) => {}
            _ if scene.style.frame || self.spacing.ruled => return border,
            _ => return Wall::None,
        }
        let cage = |cell| self.measured.cages.as_ref().and_then(|cages| cages[cell]);
        let is_guide = if edge.vertical { b.column() } else { b.row() } % GUIDE_EVERY == 0;
        match scene.divides(a, b) {
            true if cage(a).is_some() && cage(a) == cage(b) => Wall::Crossed,
            true => border,
            false if cage(a) != cage(b) => Wall::Cage,
            false if self.spacing.ruled && self.measured.cages.is_none() => Wall::Thin,
            false if self.spacing.guided && is_guide => Wall::Thin,
            false => Wall::None,
        }
    }

    /// A wall's characters, lying and standing.
    fn strokes(&self, wall: Wall) -> [char; 2] {
        let shares_the_board = self.measured.cages.is_some() || self.spacing.ruled;
        let two_weights = shares_the_board && self.scene.regions.is_some();
        match wall {
            Wall::None => [' ', ' '],
            Wall::Thin | Wall::Cage => self.charset.either(['─', '│'], ['-', '|']),
            Wall::LightBorder => self.charset.either(['─', '│'], ['.', ':']),
            Wall::Crossed => self.charset.either(['·', ':'], ['.', ':']),
            Wall::Border if two_weights => self.charset.either(['━', '┃'], ['=', '#']),
            Wall::Border | Wall::Drawn => self.charset.either(['━', '┃'], ['-', '|']),
        }
    }

    /// The character where walls meet from above, below, the left and the right.
    fn joint(&self, walls: [Wall; 4]) -> char {
        let dotted = self.has_corner_dots();
        match walls {
            [Wall::None, Wall::None, Wall::None, Wall::None] if dotted => {
                self.charset.either('·', '.')
            }
            _ if self.charset.unicode => box_character(walls.map(Wall::weight)),
            _ if walls.into_iter().max() == Some(Wall::LightBorder) => {
                if walls[0] == Wall::None {
                    '.'
                } else {
                    ':'
                }
            }
            _ if dotted => '+',
            [Wall::None, Wall::None, left, right] => self.strokes(left.max(right))[0],
            [up, down, Wall::None, Wall::None] => self.strokes(up.max(down))[1],
            _ => '+',
        }
    }
}
