//! Draws a puzzle's regions, its clues, and the marks that its rules make.

mod look;

use std::collections::{BTreeMap, BTreeSet};

use super::board::Declared;
use crate::engine::{Lines, Mark, Scene, Sign};
use crate::grid::{Cell, Direction, Edge, EdgeKind, Grid, Size};
use crate::model;
use crate::model::{Shape, Site};
use crate::rules::{ClueSet, Per};

pub fn decorate(puzzle: &Declared, scene: &mut Scene) {
    let (genre, layout, model) =
        (&puzzle.frame.book.genre, &puzzle.frame.layout, &puzzle.frame.model);
    let maps = || genre.regions.iter().zip(&layout.regions);
    let solid = maps().filter(|(map, _)| !map.dashed).flat_map(|(_, regions)| regions);
    let drawn =
        model.marks.iter().filter(|mark| mark.shape == Shape::Border).map(|mark| &mark.cells);
    scene.regions = borders(model.size, solid.chain(drawn));
    scene.marks.extend(model.marks.iter().filter_map(drawn_mark));

    scene.walls.extend(puzzle.walls.iter().copied().map(border_across));
    for set in &genre.lines {
        scene.lines.push(if set.as_walls {
            Lines::walls(model.size)
        } else {
            Lines::new(set.kind, model.size, set.max)
        });
    }

    look::apply(genre, &model.clues, scene);

    let (mut labels, mut taken) = (Labels::default(), BTreeSet::new());
    for clue in &model.clues {
        let text = clue.text(&puzzle.grid.givens);
        match clue.site {
            _ if text.is_empty() => {}
            // Of several clues in one cell, only the first can have the middle.
            Site::Cell(cell) if look::is_large(genre, clue, scene, cell) && taken.insert(cell) => {
                scene.marks.push(look::large_clue(genre, clue, &puzzle.grid.givens, cell));
            }
            site => labels.add(&genre.clues[clue.set], site, text, &mut scene.marks),
        }
    }
    for (at, (_, regions)) in maps().enumerate().filter(|(_, (map, _))| map.dashed) {
        scene.marks.extend(regions.iter().map(|cells| Mark::Cage {
            cells: cells.clone(),
            label: labels.corners.remove(&(cells[0], Some(at))).unwrap_or_default().join(" "),
        }));
    }
    labels.draw(&mut scene.marks);
}

fn border_across(link: Edge) -> Edge {
    Edge { kind: EdgeKind::Border, vertical: !link.vertical, start: link.end() }
}

/// A number for each cell, which differs wherever one of the groups has its edge.
fn borders<'a>(size: Size, groups: impl Iterator<Item = &'a Vec<Cell>>) -> Option<Grid<u16>> {
    let mut groups = groups.peekable();
    groups.peek()?;
    let mut last_group = Grid::filled(size, (0, 0));
    let mut names = BTreeMap::new();
    for (group, cells) in (1..).zip(groups) {
        for &cell in cells {
            let (seen, name) = last_group[cell];
            if seen != group {
                let fresh = names.len() + 1;
                last_group[cell] = (group, *names.entry((name, group)).or_insert(fresh));
            }
        }
    }
    let mut numbers = BTreeMap::new();
    Some(last_group.map(|&(_, name)| {
        let fresh = numbers.len() as u16;
        *numbers.entry(name).or_insert(fresh)
    }))
}

fn drawn_mark(mark: &model::Mark) -> Option<Mark> {
    let (cells, label) = (mark.cells.clone(), mark.label.map(|label| label.to_string()));
    let (first, last) = (*cells.first()?, *cells.last()?);
    let between = |sign| Mark::Between { first: first.min(last), second: first.max(last), sign };
    Some(match mark.shape {
        Shape::Border => Mark::Corner { cell: *cells.iter().min()?, label: label? },
        Shape::Cage => {
            let cells = BTreeSet::from_iter(cells).into_iter().collect();
            Mark::Cage { cells, label: label.unwrap_or_default() }
        }
        Shape::Shade => Mark::Shade(cells),
        Shape::Circle => Mark::Circles(cells),
        Shape::Line => Mark::Line(cells),
        Shape::Thermometer => Mark::Thermometer(cells),
        Shape::Arrow => Mark::Arrow(cells),
        Shape::WhiteDot => between(Sign::WhiteDot),
        Shape::BlackDot => between(Sign::BlackDot),
        Shape::Outside => {
            let (side, line) = end_of_line(&cells)?;
            Mark::Outside { side, line, clues: vec![label?] }
        }
    })
}

/// The side from which a line of cells starts, and the number of its row or column.
pub fn end_of_line(cells: &[Cell]) -> Option<(Direction, usize)> {
    let (first, last) = (cells.first()?, cells.last()?);
    Some(match (first.row() == last.row(), first <= last) {
        (true, true) => (Direction::Left, first.row()),
        (true, false) => (Direction::Right, first.row()),
        (false, true) => (Direction::Up, first.column()),
        (false, false) => (Direction::Down, first.column()),
    })
}

/// Clues that may have to share a spot.
#[derive(Default)]
struct Labels {
    outside: BTreeMap<(Direction, usize), Vec<String>>,
    /// By cell, and by the map whose region they belong to.
    corners: BTreeMap<(Cell, Option<usize>), Vec<String>>,
    /// Across, then down.
    runs: BTreeMap<Cell, [Option<String>; 2]>,
}

impl Labels {
    fn add(&mut self, set: &ClueSet, place: Site, text: String, marks: &mut Vec<Mark>) {
        let map = if let Per::Region(map) = set.per { Some(map) } else { None };
        match (place, place.holder()) {
            (Site::Row(line) | Site::Column(line), _) => {
                self.outside
                    .entry((set.side, line))
                    .or_default()
                    .extend(text.split(' ').map(str::to_string));
            }
            (Site::Cell(cell) | Site::Region(cell), _) => {
                self.corners.entry((cell, map)).or_default().push(text)
            }
            (Site::Edge(edge), _) => marks.push(Mark::Between {
                first: edge.start,
                second: edge.end(),
                sign: sign(text),
            }),
            (_, Some(holder)) => {
                self.runs.entry(holder).or_default()[usize::from(matches!(place, Site::Down(_)))] =
                    Some(text);
            }
            (_, None) => {}
        }
    }

    fn draw(self, marks: &mut Vec<Mark>) {
        let Self { outside, corners, runs } = self;
        marks.extend(outside.into_iter().map(|((side, line), clues)| Mark::Outside {
            side,
            line,
            clues,
        }));
        marks.extend(
            corners
                .into_iter()
                .map(|((cell, _), texts)| Mark::Corner { cell, label: texts.join(" ") }),
        );
        marks.extend(runs.into_iter().map(|(cell, [across, down])| Mark::Runs {
            cell,
            across,
            down,
        }));
    }
}

fn sign(symbol: String) -> Sign {
    match symbol.as_str() {
        "<" => Sign::Less,
        ">" => Sign::Greater,
        "○" => Sign::WhiteDot,
        "●" => Sign::BlackDot,
        "×" => Sign::Times,
        "÷" => Sign::Divide,
        _ => Sign::Text(symbol),
    }
}
