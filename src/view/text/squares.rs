//! What stands inside the squares.

use std::borrow::Cow;

use unicode_width::UnicodeWidthChar;

use super::charset::width;
use super::{Area, Canvas, Layout, Role};
use crate::engine::{Icon, Mark, Ruling, Spot, Square};
use crate::grid::{Cell, Direction, Edge};
use crate::view::faces::Face;
use crate::view::shared::percent;

impl Layout<'_> {
    pub(super) fn paint_squares(&self, canvas: &mut Canvas) {
        let (across, down) = (canvas.across.clone(), canvas.down.clone());
        for (row, lines) in down.squares() {
            for (column, place) in across.squares() {
                let area = Area::new(place, lines.clone());
                self.paint_square(canvas, Cell::new(row, column), area);
            }
        }
        for mark in &self.scene.marks {
            if let Mark::Shade(cells) = mark {
                let shade = self.charset.either('░', ':');
                cells.iter().for_each(|&cell| self.flank(canvas, cell, [shade; 2], Role::Blocked));
            }
        }
        self.scene.marks.iter().for_each(|mark| self.paint_inner_mark(canvas, mark));
    }

    /// Where text of this width starts, in or above a square that starts at `left`.
    pub(super) fn aligned(&self, left: usize, width: usize) -> usize {
        let (square, value) = (self.spacing.square.width, self.spacing.value);
        if width <= value {
            left + (square - value).div_ceil(2) + value - width
        } else {
            (2 * left + square).saturating_sub(width) / 2
        }
    }

    fn paint_square(&self, canvas: &mut Canvas, cell: Cell, area: Area) {
        let face = self.faces.get(cell);
        if face.dark {
            self.paint_shading(canvas, cell, area);
        } else if face.grey {
            canvas.fill(area, self.charset.either('▒', '#'), Role::Blocked);
        } else if face.lit {
            canvas.fill(area, self.charset.either('░', ':'), Role::Lit);
        }
        let (text, role) = self.odds(cell).unwrap_or_else(|| self.middle_of(cell, face));
        let is_clue = face.clue.is_some() || matches!(role, Role::Count(_));
        let role = if is_clue { self.unless_finished(Spot::Cell(cell), role) } else { role };
        let role = match role {
            Role::Finished if face.dark => Role::FinishedOnShaded,
            _ if face.dark => Role::OnShaded,
            _ => role,
        };
        canvas.write(self.aligned(area.x, width(&text)), area.y + area.height / 2, &text, role);
        if self.scene.style.ruling == Ruling::Boxes {
            self.flank(canvas, cell, ['[', ']'], Role::ThinLine);
        }
    }

    /// Shading runs on into the shaded cells above and to the left, unless a wall is in the way.
    fn paint_shading(&self, canvas: &mut Canvas, cell: Cell, area: Area) {
        let (scene, block) = (self.scene, self.charset.either('█', '#'));
        canvas.fill(area, block, Role::Shaded);
        let joined = |cell, side| {
            let next = scene.size().step(cell, side)?;
            let is_open =
                !scene.divides(cell, next) && scene.drawn(Edge::border(cell, side)).is_none();
            (is_open && self.faces.get(next).dark).then_some(next)
        };
        let (above, before) = (joined(cell, Direction::Up), joined(cell, Direction::Left));
        let is_block = above.and_then(|above| joined(above, Direction::Left)).is_some()
            && before.and_then(|before| joined(before, Direction::Up)).is_some();
        let gaps = [
            above.and(canvas.area_of_edge(Edge::border(cell, Direction::Up))),
            before.and(canvas.area_of_edge(Edge::border(cell, Direction::Left))),
            canvas.area_of_corner(cell).filter(|_| is_block),
        ];
        gaps.into_iter().flatten().for_each(|gap| canvas.fill(gap, block, Role::Shaded));
    }

    /// What is written in the middle of a cell.
    fn middle_of(&self, cell: Cell, face: Face) -> (Cow<'_, str>, Role) {
        let (square, charset) = (self.scene.squares[cell], self.charset);
        let is_bare = matches!(square, Square::Empty | Square::Blocked);
        let (label, role) = self.label(square);
        let is_note = face.value == Some(Icon::Unshaded);
        let links = self.links_in(cell);
        let value = match face.value {
            Some(_) if is_note && links.is_some() => None,
            Some(icon) => Some((charset.icon(icon), icon_role(icon).unwrap_or(role))),
            None => (face.spelt && !is_bare).then(|| (label.into_owned(), role)),
        };
        let text = match (face.clue.map(|clue| charset.clue(clue)), value) {
            (Some(clue), Some((value, role))) => Some((clue + value.trim(), role)),
            (Some(clue), None) if face.ringed && face.fixed.is_none() => {
                let has_room = width(&clue) + 2 <= self.spacing.square.width;
                let dotted = || clue.clone() + &charset.icon(Icon::Unshaded);
                Some((if has_room { format!("({clue})") } else { dotted() }, Role::Written))
            }
            (clue, value) => clue.map(|clue| (clue, Role::Given)).or(value),
        };
        let (text, role) = match (text, face.fixed, links) {
            (Some((text, role)), Some(icon), _) => (charset.enclosed(&text, icon), role),
            (Some(text), None, _) => text,
            (None, Some(icon), _) => (charset.icon(icon), icon_role(icon).unwrap_or(Role::Given)),
            (None, None, Some(junction)) => (junction.into(), Role::Drawn),
            _ if face.dark || face.lit || square == Square::Blocked => (String::new(), Role::Blank),
            _ => return (self.vacancy().into(), Role::Empty),
        };
        (text.into(), role)
    }

    /// What shows where an empty cell is, if no lines or dots around it do.
    fn vacancy(&self) -> &'static str {
        let dot = self.charset.either("·", ".");
        match self.scene.solved {
            _ if self.spacing.ruled || self.has_corner_dots() => "",
            true if self.spacing.gaps => "",
            false if self.scene.lines.is_empty() => "_",
            _ => dot,
        }
    }

    fn label(&self, square: Square) -> (Cow<'_, str>, Role) {
        let label = self.scene.label(square);
        match square {
            Square::Empty => (label, Role::Empty),
            Square::Blocked => (label, Role::Blocked),
            Square::Given(_) => (self.charset.word(&label).into(), Role::Given),
            Square::Written(_) => (self.charset.word(&label).into(), Role::Written),
            Square::Tile { in_place: true, .. } => (label, Role::TileInPlace),
            Square::Tile { .. } => (label, Role::Tile),
            Square::Gap => (label, Role::Gap),
            Square::Covered => (self.charset.either("■".into(), label), Role::Covered),
            Square::Flag => (label, Role::Flag),
            Square::Open(mines) => (label, Role::Count(mines)),
            Square::Mine => (label, Role::Mine),
            Square::Exploded => (label, Role::Exploded),
        }
    }

    /// A flag stays only where it is certain to be right.
    fn odds(&self, cell: Cell) -> Option<(Cow<'_, str>, Role)> {
        let percent = percent(self.scene.odds.as_ref()?[cell]?);
        let mut text = match self.scene.squares[cell] {
            Square::Flag if percent == 100 => return None,
            Square::Flag | Square::Covered => format!("{percent}%"),
            _ => return None,
        };
        text.truncate(self.spacing.value);
        Some((text.into(), Role::Odds(percent)))
    }

    fn paint_inner_mark(&self, canvas: &mut Canvas, mark: &Mark) {
        let mut circle = |cells: &[Cell]| {
            cells.iter().for_each(|&cell| self.flank(canvas, cell, ['(', ')'], Role::Link));
        };
        match mark {
            Mark::Circles(cells) => circle(cells),
            Mark::Thermometer(cells) | Mark::Arrow(cells) => circle(&cells[..cells.len().min(1)]),
            Mark::Runs { cell, across, down } => {
                let Some(area) = canvas.area_of(*cell) else { return };
                let room = self.measured.runs / 2;
                let spell = |clue: &Option<String>| clue.as_ref().map(|it| self.charset.word(it));
                let down = spell(down).map(|it| " ".repeat(room - width(&it)) + &it);
                let across = spell(across).map(|it| it.clone() + &" ".repeat(room - width(&it)));
                let (down, across) = (down.unwrap_or_default(), across.unwrap_or_default());
                let x = area.x + area.width / 2 - width(&down);
                let (y, role) =
                    (area.y + area.height / 2, |it| self.unless_finished(it, Role::Clue));
                canvas.write(x, y, &down, role(Spot::Down(*cell)));
                canvas.write(x + width(&down), y, "\\", Role::Clue);
                canvas.write(x + width(&down) + 1, y, &across, role(Spot::Across(*cell)));
            }
            Mark::Pencil { cell, values } if !values.is_empty() => {
                let empty = self.scene.squares.get(*cell) == Some(&Square::Empty);
                if let Some(area) = canvas.area_of(*cell).filter(|_| empty) {
                    let marks = self.charset.pencil(&self.scene.symbols, values);
                    self.paint_pencil(canvas, area, &marks, Role::Pencil);
                }
            }
            Mark::CornerPencil { cell, values } => {
                let Some(area) = canvas.area_of(*cell) else { return };
                let marks = self.charset.pencil(&self.scene.symbols, values);
                let is_centred =
                    |it: &Mark| matches!(it, Mark::Pencil { cell: at, .. } if at == cell);
                // A square of one line has room for one sort, and the centre marks come first.
                if area.height > 1 {
                    let top = Area { height: 1, width: area.width.min(width(&marks)), ..area };
                    self.paint_pencil(canvas, top, &marks, Role::CornerPencil);
                } else if !self.scene.marks.iter().any(is_centred) {
                    self.paint_pencil(canvas, area, &marks, Role::CornerPencil);
                }
            }
            _ => {}
        }
    }

    /// Puts a character at either side of a square.
    fn flank(&self, canvas: &mut Canvas, cell: Cell, sides: [char; 2], role: Role) {
        if let Some(area) = canvas.area_of(cell) {
            canvas.set(area.x, area.y + area.height / 2, sides[0], role);
            canvas.set(area.x + area.width - 1, area.y + area.height / 2, sides[1], role);
        }
    }

    /// Marks run on over the square's lines, and end in `+` if there are more than fit.
    fn paint_pencil(&self, canvas: &mut Canvas, area: Area, marks: &str, role: Role) {
        let room = if area.height > 1 { area.width - 2 } else { area.width };
        let mut lines = vec![String::new()];
        for letter in marks.chars() {
            match lines.last_mut() {
                Some(line) if width(line) + letter.width().unwrap_or(0) <= room => {
                    line.push(letter)
                }
                _ => lines.push(letter.into()),
            }
        }
        if lines.len() > area.height {
            lines.truncate(area.height);
            lines[area.height - 1].pop();
            lines[area.height - 1].push('+');
        }
        for (y, line) in (area.y + (area.height - lines.len()) / 2..).zip(&lines) {
            canvas.set(self.aligned(area.x, 1), y, ' ', role);
            canvas.write(area.x + (area.width - width(line)) / 2, y, line, role);
        }
    }
}

/// The colour of the few pictures that have their own.
fn icon_role(icon: Icon) -> Option<Role> {
    match icon {
        Icon::Lamp => Some(Role::Lamp),
        Icon::Tree => Some(Role::Tree),
        _ => None,
    }
}
