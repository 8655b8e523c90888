//! The board in words, for a screen reader.

use super::{Cursor, Session};
use crate::engine::{CellClue, Compass, Icon, Mark, Scene, Sign, Spot, Square};
use crate::format::listed;
use crate::grid::{Cell, Direction, Edge, EdgeKind, Grid};
use crate::view::text::percent;

impl Session {
    /// Each cell's name, what it holds, and the clues and lines that bear on it.
    #[cfg_attr(not(feature = "web"), allow(dead_code, reason = "only the web app lists cells"))]
    pub fn descriptions(&self) -> Grid<String> {
        let mut words = self.scene.squares.map(|_| String::new());
        self.scene.size().cells().for_each(|cell| words[cell] = self.describe(cell));
        words
    }

    pub(super) fn describe_cursor(&self, cursor: Option<Cursor>) -> String {
        let (scene, cell) = (&*self.scene, self.cursor_cell());
        let Some(Cursor::Corner(corner)) = cursor else { return self.describe(cell) };
        let end = if corner.row() > cell.row() { "Bottom" } else { "Top" };
        let side = if corner.column() > cell.column() { "right" } else { "left" };
        let edge = |way| Some(self.scheme().pen?.step(scene.size(), corner, way)?.0);
        let lines = Direction::ALL.into_iter().filter_map(|it| line(scene, edge(it)?, way(it)));
        let parts: Vec<_> =
            [format!("{end} {side} corner of {cell}")].into_iter().chain(lines).collect();
        format!("{}. {}", parts.join(", "), self.describe(cell))
    }

    fn describe(&self, cell: Cell) -> String {
        let scene = &*self.scene;
        let mut parts = vec![cell.to_string(), square(scene, scene.squares[cell])];
        let odds = scene.odds.as_ref().and_then(|odds| odds[cell]);
        parts.extend(odds.map(|chance| format!("{}% chance of a mine", percent(chance))));
        parts.extend(scene.marks.iter().filter_map(|it| mark(scene, it, cell)));
        parts.extend(scene.finished.contains(&Spot::Cell(cell)).then(|| "finished".into()));
        let mut thick = Vec::new();
        for to in Direction::ALL {
            let next = scene.size().step(cell, to);
            let link = next.and_then(|next| Edge::link(cell, next));
            let edges = link.into_iter().chain([Edge::border(cell, to)]);
            parts.extend(edges.filter_map(|edge| match edge.kind {
                EdgeKind::Link => line(scene, edge, way(to)),
                EdgeKind::Border => line(scene, edge, side(to)),
            }));
            thick.extend(next.filter(|&next| scene.divides(cell, next)).map(|_| side(to)));
        }
        parts.extend((!thick.is_empty()).then(|| format!("border {}", listed(thick, "and"))));
        let is_broken = self.broken.iter().any(|remark| remark.cells.contains(&cell));
        parts.extend(is_broken.then(|| "breaks a rule".into()));
        parts.extend(self.marked.contains(&cell).then(|| "marked".into()));
        parts.extend(self.selection.contains(&cell).then(|| "selected".into()));
        parts.join(", ")
    }
}

fn square(scene: &Scene, square: Square) -> String {
    match square {
        Square::Empty => "empty".into(),
        Square::Blocked => "blocked".into(),
        Square::Given(value) => format!("{} given", value_name(scene, value)),
        Square::Written(value) => value_name(scene, value),
        Square::Tile { number, in_place: true } => format!("tile {number}, in place"),
        Square::Tile { number, .. } => format!("tile {number}"),
        Square::Gap => "the empty square".into(),
        Square::Covered => "covered".into(),
        Square::Flag => "flagged".into(),
        Square::Open(mines) => format!("open, {mines}"),
        Square::Mine => "mine".into(),
        Square::Exploded => "exploded mine".into(),
    }
}

pub(super) fn value_name(scene: &Scene, value: i32) -> String {
    scene.icon(Square::Written(value)).map_or_else(|| scene.symbols.show(value).into(), icon)
}

/// What a mark says of a cell, if anything.
fn mark(scene: &Scene, mark: &Mark, at: Cell) -> Option<String> {
    let spelt =
        |values: &[i32]| Vec::from_iter(values.iter().map(|&it| value_name(scene, it))).join(" ");
    let along = |noun: &str, cells: &[Cell]| {
        let place = cells.iter().position(|&cell| cell == at)?;
        Some(format!("{noun} from {}, cell {} of {}", cells[0], place + 1, cells.len()))
    };
    let among = |words: &str, cells: &[Cell]| cells.contains(&at).then(|| words.to_string());
    match mark {
        Mark::Outside { side: end, line, clues } => {
            let is_row = matches!(end, Direction::Left | Direction::Right);
            let (noun, own) = if is_row { ("row", at.row()) } else { ("column", at.column()) };
            (own == *line).then(|| format!("{noun} clue {} {}", side(*end), clues.join(" ")))
        }
        Mark::Between { first, second, sign: it } if *first == at => Some(sign(it, *second, false)),
        Mark::Between { first, second, sign: it } if *second == at => Some(sign(it, *first, true)),
        Mark::Cage { cells, label } => cells.contains(&at).then(|| match label.as_str() {
            "" => format!("cage of {}", listed(cells, "and")),
            _ => format!("cage {label} of {}", listed(cells, "and")),
        }),
        Mark::Corner { cell, label } if *cell == at => Some(format!("clue {label}")),
        Mark::Clue { cell, clue: CellClue { texts, on, arrow } } if *cell == at => {
            let on = on.map(|it| format!(" on {}", icon(it))).unwrap_or_default();
            let arrow = arrow.map(|to| format!(" pointing {}", compass(to))).unwrap_or_default();
            Some(format!("clue {}{arrow}{on}", texts.join(" ")))
        }
        Mark::Icon { cell, icon: it } if *cell == at => Some(icon(*it)),
        Mark::Runs { cell, across, down } if *cell == at => {
            let runs = [("across", across), ("down", down)].into_iter();
            Some(listed(
                runs.filter_map(|(way, it)| Some(format!("{way} {}", it.as_ref()?))),
                "and",
            ))
        }
        Mark::Thermometer(cells) => along("thermometer", cells),
        Mark::Arrow(cells) => along("arrow", cells),
        Mark::Line(cells) => along("line", cells),
        Mark::Circles(cells) => among("circled", cells),
        Mark::Shade(cells) => among("tinted", cells),
        Mark::Lit(cells) => among("lit", cells),
        Mark::Pencil { cell, values } if *cell == at => {
            Some(format!("centre marks {}", spelt(values)))
        }
        Mark::CornerPencil { cell, values } if *cell == at => {
            Some(format!("corner marks {}", spelt(values)))
        }
        _ => None,
    }
}

fn sign(sign: &Sign, other: Cell, is_second: bool) -> String {
    let name = match (sign, is_second) {
        (Sign::Less, false) | (Sign::Greater, true) => return format!("less than {other}"),
        (Sign::Less, true) | (Sign::Greater, false) => return format!("greater than {other}"),
        (Sign::WhiteDot, _) => "white dot",
        (Sign::BlackDot, _) => "black dot",
        (Sign::Plus, _) => "plus",
        (Sign::Minus, _) => "minus",
        (Sign::Times, _) => "times",
        (Sign::Divide, _) => "divided by",
        (Sign::Text(text), _) => text,
    };
    if is_second { format!("{other} {name} this") } else { format!("{name} {other}") }
}

fn line(scene: &Scene, edge: Edge, place: &str) -> Option<String> {
    Some(match scene.drawn(edge)? {
        0 => format!("cross {place}"),
        1 => format!("line {place}"),
        lines => format!("{lines} lines {place}"),
    })
}

fn icon(icon: Icon) -> String {
    let name = match icon {
        Icon::Shaded => "shaded",
        Icon::Unshaded | Icon::Dot => "dot",
        Icon::Cross => "cross",
        Icon::WhiteCircle => "white circle",
        Icon::BlackCircle => "black circle",
        Icon::WhiteSquare => "white square",
        Icon::BlackSquare => "black square",
        Icon::Star => "star",
        Icon::Lamp => "lamp",
        Icon::Tent => "tent",
        Icon::Tree => "tree",
        Icon::Triangle(to) => return format!("triangle {}", compass(to)),
        Icon::Arrow(to) => return format!("arrow {}", compass(to)),
    };
    name.into()
}

fn compass(to: Compass) -> &'static str {
    ["up", "up right", "right", "down right", "down", "down left", "left", "up left"][to as usize]
}

fn way(to: Direction) -> &'static str {
    compass(to.into())
}

fn side(to: Direction) -> &'static str {
    ["above", "below", "on the left", "on the right"][to as usize]
}
