//! How a move puzzle looks.

use super::level::{Floor, Layout, Level, Piece};
use super::rules::{Place, Win};
use crate::engine::{Compass, Icon, Mark, Ruling, Scene, Square, Style, Symbols};
use crate::grid::{Cell, Direction, Grid};

pub fn scene(level: &Level, layout: &Layout) -> Scene {
    let (rules, pieces) = (&level.rules, level.pieces(layout));
    let pictured = level.goal.as_ref().map(|goal| level.pieces(goal)).unwrap_or_default();
    let wins = || rules.wins.iter().filter(|_| level.goal.is_none());
    let is_wanted =
        |kind| wins().any(|win| win.piece() == kind) || pictured.iter().any(|it| it.kind == kind);

    let mut names: Vec<String> = Vec::new();
    let mut value = |symbol: char| {
        let known = names.iter().position(|name| name.starts_with(symbol));
        known.unwrap_or_else(|| {
            names.push(symbol.into());
            names.len() - 1
        }) as i32
    };
    let squares = Grid::from_fn(level.size(), |cell| match layout[cell] {
        _ if level.floor[cell] == Floor::Wall => Square::Blocked,
        None => Square::Empty,
        Some(occupant) => {
            let kind = &rules.pieces[occupant.kind];
            let stands_out =
                rules.steered == Some(occupant.kind) || kind.is_block && is_wanted(occupant.kind);
            let value = value(kind.drawn.unwrap_or(occupant.symbol));
            if stands_out { Square::Written(value) } else { Square::Given(value) }
        }
    });
    let has_blocks = rules.pieces.iter().any(|kind| kind.is_block);
    let ruling = if has_blocks || rules.steered.is_some() { Ruling::None } else { Ruling::Solid };
    let mut scene = Scene::new(
        Style { ruling, labels: rules.steered.is_none(), pieces: true, ..Style::RULED },
        squares,
    );
    scene.symbols = Symbols { values: 0..=names.len().max(1) as i32 - 1, names: names.into() };

    let blocks = || pieces.iter().filter(|piece| rules.pieces[piece.kind].is_block);
    if has_blocks {
        let mut regions = Grid::filled(level.size(), 0);
        blocks().zip(1..).for_each(|(block, number)| {
            block.cells.iter().for_each(|&cell| regions[cell] = number)
        });
        scene.regions = Some(regions);
    }
    let mut shaded: Vec<Cell> =
        blocks().filter(|it| is_wanted(it.kind)).flat_map(|it| it.cells.clone()).collect();
    let mut circled: Vec<Cell> = pictured.iter().flat_map(|piece| piece.cells.clone()).collect();
    for (cell, mark) in level.floor.iter().filter_map(|(cell, floor)| Some((cell, floor.mark()?))) {
        let kind = &rules.marks[mark];
        if kind.is_shaded { &mut shaded } else { &mut circled }.push(cell);
        // Marks of one look are told apart by their symbols.
        if rules.marks[..mark].iter().any(|other| other.is_shaded == kind.is_shaded) {
            scene.marks.push(Mark::Corner { cell, label: kind.symbol.into() });
        }
    }
    scene.marks.extend((!shaded.is_empty()).then_some(Mark::Shade(shaded)));
    scene.marks.extend((!circled.is_empty()).then_some(Mark::Circles(circled)));
    for win in wins() {
        if let Win::Every { piece, place: Place::Edge { side, in_middle } } = *win {
            let wanted = pieces.iter().filter(|it| it.kind == piece);
            let arrow = Icon::Arrow(Compass::from(side)).symbol();
            let lines = wanted.flat_map(|piece| exit_lines(level, piece, side, in_middle));
            scene.marks.extend(lines.map(|line| Mark::Outside {
                side,
                line,
                clues: vec![arrow.into()],
            }));
        }
    }
    scene
}

/// The rows or columns by which a piece would leave.
fn exit_lines(
    level: &Level,
    piece: &Piece,
    side: Direction,
    in_middle: bool,
) -> std::ops::Range<usize> {
    let (along, length): (fn(&Cell) -> usize, _) = match side {
        Direction::Up | Direction::Down => (|cell| cell.column(), level.size().columns),
        Direction::Left | Direction::Right => (|cell| cell.row(), level.size().rows),
    };
    let lines = || piece.cells.iter().map(along);
    let (first, last) = (lines().min().unwrap_or(0), lines().max().unwrap_or(0));
    let margin = (length - (last + 1 - first)) / 2;
    if in_middle { margin..length - margin } else { first..last + 1 }
}
