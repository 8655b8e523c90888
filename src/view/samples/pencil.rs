//! Small boards in the manner of each pencil genre, with a solver's work on them.

use super::{cell, cells, outside, regions};
use crate::engine::{CellClue, Fill, Icon, Lines, Mark, Ruling, Scene, Square, Style, Symbols};
use crate::grid::{Cell, Direction, Edge, EdgeKind, Grid, Size};

const DASHED: Style = Style { ruling: Ruling::Dashed, ..Style::RULED };
const BLACK_BLOCKS: Style = Style { blocked: Fill::Black, ..Style::RULED };

/// Rows of words. A word may start with `#` (blocked), `+` (1 written) or `-` (0 written). The rest
/// is `_`, a picture's symbol, or numbers with commas between them and perhaps an arrow after.
fn board(style: Style, on: Option<Icon>, rows: &str) -> Scene {
    let words: Vec<&str> = rows.split([' ', '/']).collect();
    let height = rows.split('/').count();
    let words = Grid::new(Size::new(height, words.len() / height), words);
    let squares = words.map(|word| match word.chars().next() {
        Some('#') => Square::Blocked,
        Some('+') => Square::Written(1),
        Some('-') => Square::Written(0),
        _ => Square::Empty,
    });
    let mark = |(cell, word): (Cell, &&str)| {
        let word = word.trim_start_matches(['#', '+', '-', '_']);
        let numbers = word.trim_end_matches(|letter: char| !letter.is_ascii());
        let texts = numbers.split(',').map(String::from).collect();
        match (numbers, Icon::of_symbol(&word[numbers.len()..])) {
            ("", icon) => icon.map(|icon| Mark::Icon { cell, icon }),
            ("T", _) => Some(Mark::Icon { cell, icon: Icon::Tree }),
            ("O", _) => Some(Mark::Icon { cell, icon: on? }),
            (_, Some(Icon::Arrow(towards))) => {
                Some(Mark::Clue { cell, clue: CellClue { texts, on, arrow: Some(towards) } })
            }
            _ => Some(Mark::Clue { cell, clue: CellClue { texts, on, arrow: None } }),
        }
    };
    Scene { marks: words.iter().filter_map(mark).collect(), ..Scene::new(style, squares) }
}

fn placing(icon: Icon, scene: Scene) -> Scene {
    let icons = [(0, Icon::Unshaded), (1, icon)].into();
    Scene { symbols: Symbols::numbers(0..=1), icons, ..scene }
}

fn shading(rows: &str) -> Scene {
    placing(Icon::Shaded, board(Style::RULED, None, rows))
}

fn in_rooms(rooms: &str, labels: &[(&str, &str)], mut scene: Scene) -> Scene {
    let corner =
        |&(name, label): &(&str, &str)| Mark::Corner { cell: cell(name), label: label.into() };
    scene.marks.extend(labels.iter().map(corner));
    Scene { regions: regions(rooms), ..scene }
}

/// Each path names the ends at which it turns, after the number of lines along it.
fn drawing(kind: EdgeKind, paths: &[(u8, &str)], scene: Scene) -> Scene {
    let max = paths.iter().fold(1, |max, path| max.max(path.0));
    let mut lines = Lines::new(kind, scene.size(), max);
    for &(count, turns) in paths {
        for pair in cells(turns).windows(2) {
            let (low, high) = (pair[0].min(pair[1]), pair[0].max(pair[1]));
            let is_between =
                |end: Cell| low.distance(end) + end.distance(high) == low.distance(high);
            let is_on_path = |edge: &Edge| is_between(edge.start) && is_between(edge.end());
            kind.edges(scene.size())
                .filter(is_on_path)
                .for_each(|edge| lines.set(edge, Some(count)));
        }
    }
    Scene { lines: vec![lines], ..scene }
}

/// Numbers that are given where `givens` has an `x`, and otherwise written.
fn numbers(rows: &str, givens: &str) -> Scene {
    let mut scene = super::ruled(rows);
    for (square, letter) in
        scene.squares.values_mut().iter_mut().zip(givens.replace('/', "").chars())
    {
        if let (Square::Given(value), '.') = (*square, letter) {
            *square = Square::Written(value);
        }
    }
    scene
}

fn loops() -> [(&'static str, Scene); 6] {
    use EdgeKind::{Border, Link};
    let dots = Style { ruling: Ruling::Dots, frame: false, ..Style::RULED };
    let open = Style { ruling: Ruling::None, ..dots };
    let slitherlink = board(dots, None, "_ 2 _ 0/3 _ _ _/_ _ 1 3/0 _ 2 _");
    let masyu = board(DASHED, None, "● _ ○ _ _/_ _ _ _ ○/○ _ _ ● _/_ _ _ _ _");
    let yajilin = shading("_ _ _ #1→ +/_ #0← _ _ _/_ _ + #0↓ -/#0↑ _ _ _ _");
    let road = board(DASHED, None, "_ _ _ _/_ _ _ _/_ _ _ _/_ _ _ _");
    let road = in_rooms("aabb/aabb/cccd/cccd", &[("A1", "3"), ("C1", "4")], road);
    let numberlink = board(Style::RULED, None, "1 _ _ 2/_ _ 12 _/_ 12 _ _/1 _ 2 _");
    let hashi = board(open, Some(Icon::WhiteCircle), "3 _ 4 _ 1/_ _ _ _ _/? _ 3 _ _/_ _ _ _ _");
    [
        (
            "slitherlink",
            drawing(
                Border,
                &[(1, "A1 A3 C3 C5 D5 D4 E4 E3 D3 D2 C2 C1 B1 B2"), (0, "A4 A5 B5")],
                slitherlink,
            ),
        ),
        ("masyu", drawing(Link, &[(1, "A1 A5 D5 D4 C4 C2 D2 D1 A1"), (0, "B2 B3 A3")], masyu)),
        ("yajilin", drawing(Link, &[(1, "B5 B3 A3 A1 C1 C2 D2 D5")], yajilin)),
        ("country-road", drawing(Link, &[(1, "A1 A4 D4 D2 C2 C1 A1")], road)),
        (
            "numberlink",
            drawing(Link, &[(1, "A1 D1"), (1, "B3 B2 C2"), (1, "A4 D4 D3")], numberlink),
        ),
        ("hashi", drawing(Link, &[(2, "C1 A1"), (1, "A1 A5"), (2, "A3 C3"), (1, "C1 C3")], hashi)),
    ]
}

fn shadings() -> [(&'static str, Scene); 10] {
    let circled = |rows| placing(Icon::Shaded, board(Style::RULED, Some(Icon::WhiteCircle), rows));
    let heyawake = shading("+ - - +/- - + -/- + - -/- - - +");
    let mut akari = placing(
        Icon::Lamp,
        board(BLACK_BLOCKS, Some(Icon::Shaded), "_ + #1 _/# _ _ -/_ - #0 _/_ _ _ #"),
    );
    akari.marks.push(Mark::Lit(cells("A1 A2 B2 C2 D2")));
    let mut tents =
        placing(Icon::Tent, board(Style::RULED, None, "+ #T - -/- - - +/#T - - #T/+ - _ _"));
    tents.marks.extend([outside(Direction::Left, 0, "1"), outside(Direction::Up, 0, "2")]);
    [
        ("nurikabe", shading("#2 - + #12/+ + + -/#? + - -/- + + _")),
        ("heyawake", in_rooms("aabb/aabb/cccd/cccd", &[("A1", "1"), ("A3", "2")], heyawake)),
        ("lits", in_rooms("aaab/abbb/accb/cccb", &[], shading("+ + + -/+ - + +/- - - +/- _ _ +"))),
        ("akari", akari),
        ("tapa", shading("#2 + + +/- + #1,5 +/+ #1,1,3 - +/- + #1,1,1,1 _")),
        (
            "norinori",
            in_rooms("aabb/acbb/ccdd/ccdd", &[], shading("+ + - +/- - - +/+ - + -/+ - + -")),
        ),
        ("nurimisaki", circled("#3 - - +/+ + - -/#O - + -/+ - - -")),
        ("kurodoko", circled("#3 - + -/- + - #5/+ - - -/- #4 - +")),
        ("hitori", shading("+1 -1 -2 +2/-2 -3 +3 -12/+2 -4 1 3/4 +4 3 1")),
        ("tents", tents),
    ]
}

fn rooms() -> [(&'static str, Scene); 4] {
    let shikaku = board(DASHED, Some(Icon::BlackCircle), "4 _ _ 2/_ _ _ _/_ 6 _ _/_ _ _ 2");
    let mut shikaku =
        drawing(EdgeKind::Border, &[(1, "C1 C5"), (1, "A3 C3"), (1, "A4 E4")], shikaku);
    shikaku.lines[0].as_walls = true;
    let mut fillomino =
        Scene { style: DASHED, ..numbers("3312/3442/_4__/__1_", "x.x./..x./.x../..x.") };
    let walls = "A2.right A3.right A2.bottom A3.bottom B1.right B3.right";
    fillomino.walls = walls.split(' ').map(|name| name.parse().unwrap()).collect();
    [
        ("shikaku", shikaku),
        ("fillomino", fillomino),
        (
            "ripple-effect",
            in_rooms(
                "aabc/adbb/ddde/fdee",
                &[],
                numbers("1321/2413/3152/1231", "..../.x../..../..x."),
            ),
        ),
        (
            "suguru",
            in_rooms(
                "aabb/aabb/accb/ccdd",
                &[],
                numbers("1213/3542/4215/3421", "x.../..x./..../.x.."),
            ),
        ),
    ]
}

/// The pieces that only users' genres choose.
fn others() -> Scene {
    board(BLACK_BLOCKS, None, "◢ ◣ # ▲ ▶/◥ ◤ ↗ ↘ ←/1↗ 2↘ 3↙ 4↖ 12↑")
}

pub fn all() -> Vec<(&'static str, Scene)> {
    loops().into_iter().chain(shadings()).chain(rooms()).chain([("others", others())]).collect()
}

/// The board before its first move, as it stands, and shown as a solution.
pub fn stages(scene: &Scene) -> [Scene; 3] {
    let squares = scene.squares.map(|&square| match square {
        Square::Written(_) => Square::Empty,
        _ => square,
    });
    let mut fresh = Scene { squares, walls: [].into(), ..scene.clone() };
    fresh.marks.retain(|mark| !matches!(mark, Mark::Lit(_)));
    for lines in &mut fresh.lines {
        lines.kind.edges(scene.size()).for_each(|edge| lines.set(edge, None));
    }
    [fresh, scene.clone(), Scene { solved: true, ..scene.clone() }]
}
