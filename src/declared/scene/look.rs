//! Applies a genre's `look` to a scene, with defaults for all that it leaves unsaid.

use std::iter::successors;

use crate::engine::{CellClue, Icon, Mark, Ruling, Scene, Square, Style};
use crate::grid::{Cell, Direction, Edge, EdgeKind};
use crate::model::{Assignment, Clue, Site};
use crate::rules::{Genre, Per};

/// The grid, the values' pictures, and what is drawn for the player from the values so far.
pub fn apply(genre: &Genre, clues: &[Clue], scene: &mut Scene) {
    let look = &genre.look;
    let ruling = look.ruling.unwrap_or_else(|| usual_ruling(genre));
    scene.style = Style {
        ruling,
        frame: look.frame.unwrap_or(matches!(ruling, Ruling::Solid | Ruling::Dashed)),
        blocked: look.blocked.unwrap_or(Style::RULED.blocked),
        guides: scene.regions.is_none() && has_runs_outside(clues),
        ..Style::RULED
    };
    let pictures = scene.symbols.values.clone().zip(value_pictures(genre));
    scene.icons = pictures.filter_map(|(value, icon)| Some((value, icon?))).collect();
    if let Some(lamp) = look.light {
        scene.marks.push(Mark::Lit(lit_cells(scene, lamp)));
    }
    // A fresh puzzle is printed without the walls between its givens.
    if look.walls && scene.squares.values().iter().any(|it| matches!(it, Square::Written(_))) {
        scene.walls.extend(walls_between_values(scene));
    }
}

fn has_runs_outside(clues: &[Clue]) -> bool {
    clues.iter().any(|it| it.list.is_some() && matches!(it.site, Site::Row(_) | Site::Column(_)))
}

/// A grid that is drawn on must not be mistaken for the drawing.
fn usual_ruling(genre: &Genre) -> Ruling {
    match genre.lines.iter().find(|set| set.kind == EdgeKind::Border) {
        Some(set) if !set.as_walls => Ruling::Dots,
        Some(_) => Ruling::Dashed,
        None if genre.look.walls => Ruling::Dashed,
        None => Ruling::Solid,
    }
}

/// With nothing else on the board, as in a nonogram, `■` stays a square of its own.
fn value_pictures(genre: &Genre) -> Vec<Option<Icon>> {
    let has_more = !genre.regions.is_empty()
        || !genre.lines.is_empty()
        || genre.clues.iter().any(|set| set.per == Per::Cell);
    if !genre.look.values.is_empty() {
        genre.look.values.clone()
    } else if has_more && genre.symbols[..] == ["·", "■"] {
        vec![Some(Icon::Unshaded), Some(Icon::Shaded)]
    } else {
        genre.symbols.iter().map(|symbol| Icon::of_symbol(symbol)).collect()
    }
}

fn lit_cells(scene: &Scene, lamp: i32) -> Vec<Cell> {
    let size = scene.size();
    let mut lit = scene.squares.map(|_| false);
    for start in size.cells().filter(|&cell| scene.squares[cell].value() == Some(lamp)) {
        for way in Direction::ALL {
            let ray = successors(Some(start), |&cell| size.step(cell, way));
            ray.take_while(|&cell| scene.squares[cell] != Square::Blocked)
                .for_each(|cell| lit[cell] = true);
        }
    }
    size.cells().filter(|&cell| lit[cell]).collect()
}

fn walls_between_values(scene: &Scene) -> Vec<Edge> {
    let parts_values = |link: &Edge| {
        scene.squares[link.start]
            .value()
            .zip(scene.squares[link.end()].value())
            .is_some_and(|(a, b)| a != b)
    };
    EdgeKind::Link.edges(scene.size()).filter(parts_values).map(super::border_across).collect()
}

/// Whether a cell's clue takes the middle, which it may if the player never writes over it.
pub fn is_large(genre: &Genre, clue: &Clue, scene: &Scene, cell: Cell) -> bool {
    let shows_through =
        |value| matches!(scene.icons.get(&value), Some(Icon::Shaded | Icon::Unshaded));
    let has_no_values = scene.symbols.values.clone().nth(1).is_none();
    match genre.look.clues.get(&clue.set) {
        Some(look) => !look.small,
        None if scene.squares[cell] == Square::Blocked || has_no_values => true,
        None => scene.symbols.values.clone().all(shows_through),
    }
}

/// A clue that is shown, as a picture, or as numbers with their arrow and what they stand on.
pub fn large_clue(genre: &Genre, clue: &Clue, givens: &Assignment, cell: Cell) -> Mark {
    let place = clue.symbol.and_then(|var| usize::try_from(givens[var]?).ok());
    let symbol = place.and_then(|place| clue.symbols.get(place)).map_or("", |names| &names[0]);
    let text = clue.text(givens);
    let figures = text.strip_suffix(symbol).unwrap_or(&text);
    let chosen = match genre.look.clues.get(&clue.set).map(|look| &look.pictures[..]) {
        Some(&[only]) => only,
        Some(each) => place.and_then(|place| *each.get(place)?),
        None => None,
    };
    let (on, arrow) = match (chosen, Icon::of_symbol(symbol)) {
        (Some(Icon::Arrow(towards)), _) if !["", "?"].contains(&figures) => (None, Some(towards)),
        (Some(Icon::Arrow(_)), _) => (chosen, None),
        (_, Some(Icon::Arrow(towards))) if !figures.is_empty() => (chosen, Some(towards)),
        (_, own) => (chosen.or(own), None),
    };
    // A picture with no number in it needs no `?` to show that it is a clue.
    let words = match (on, arrow) {
        (Some(_), None) if figures == "?" => "",
        (None, None) => &text,
        _ => figures,
    };
    let is_circle = matches!(on, Some(Icon::WhiteCircle | Icon::BlackCircle));
    match on {
        // An empty circle is as large as those of its kind that hold numbers.
        Some(icon) if words.is_empty() && !(is_circle && clue.number.is_some()) => {
            Mark::Icon { cell, icon }
        }
        _ => {
            let texts = words.split(' ').map(String::from).collect();
            Mark::Clue { cell, clue: CellClue { texts, on, arrow } }
        }
    }
}
