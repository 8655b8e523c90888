//! Small scenes that between them hold every square and mark, for the tests of each view.

pub mod pencil;

use crate::engine::{Mark, Scene, Sign, Square, Style, Symbols};
use crate::grid::{Cell, Direction, Grid, Size};

pub fn cells(names: &str) -> Vec<Cell> {
    names.split(' ').map(|name| name.parse().unwrap()).collect()
}

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

fn grid<T>(rows: &str, read: impl Fn(char) -> T) -> Grid<T> {
    let size = Size::new(rows.split('/').count(), rows.find('/').unwrap());
    Grid::new(size, rows.chars().filter(|&letter| letter != '/').map(read).collect())
}

pub fn ruled(rows: &str) -> Scene {
    let read = |letter: char| match letter {
        '#' => Square::Blocked,
        _ => letter.to_digit(10).map_or(Square::Empty, |digit| Square::Given(digit as i32)),
    };
    Scene { symbols: Symbols::numbers(1..=9), ..Scene::new(Style::RULED, grid(rows, read)) }
}

fn regions(rows: &str) -> Option<Grid<u16>> {
    Some(grid(rows, |letter| letter as u16))
}

fn between(names: &str, sign: Sign) -> Mark {
    Mark::Between { first: cells(names)[0], second: cells(names)[1], sign }
}

pub fn outside(side: Direction, line: usize, clues: &str) -> Mark {
    Mark::Outside { side, line, clues: clues.split(' ').map(String::from).collect() }
}

pub fn cage(names: &str, label: &str) -> Mark {
    Mark::Cage { cells: cells(names), label: label.into() }
}

pub fn slider() -> Scene {
    let tile = |letter: char| match letter.to_digit(16) {
        Some(number) => Square::Tile { number, in_place: number < 4 },
        None => Square::Gap,
    };
    Scene::new(Style::TILES, grid("123b/a#47/9568", tile))
}

pub fn field() -> Scene {
    let read = |letter: char| match letter {
        'F' => Square::Flag,
        '*' => Square::Mine,
        'X' => Square::Exploded,
        _ => letter.to_digit(10).map_or(Square::Covered, |digit| Square::Open(digit as u8)),
    };
    Scene::new(Style::COMPACT, grid("001F_/122__/F__*X", read))
}

pub fn odds() -> Scene {
    let chance = |letter| match letter {
        '0' => Some(0.0),
        '1' => Some(1.0),
        'h' => Some(0.5),
        's' => Some(0.001),
        'l' => Some(0.999),
        _ => None,
    };
    Scene { odds: Some(grid("...1s/...0l/hh1..", chance)), ..field() }
}

pub fn equations() -> Scene {
    let marks = vec![
        between("A1 A2", Sign::Times),
        between("B1 B2", Sign::Minus),
        between("A1 B1", Sign::Divide),
        between("A2 B2", Sign::Plus),
        outside(Direction::Right, 0, "120"),
        outside(Direction::Right, 1, "-3"),
        outside(Direction::Down, 0, "4"),
        outside(Direction::Down, 1, "20"),
    ];
    Scene { style: Style::EQUATIONS, symbols: Symbols::numbers(1..=16), marks, ..ruled("8_/__") }
}

pub fn sudoku() -> Scene {
    let mut scene =
        Scene { regions: regions("aabb/aabb/ccdd/ccdd"), ..ruled("1___/__2_/_3__/___4") };
    scene.squares[cell("A2")] = Square::Written(2);
    scene
}

pub fn killer() -> Scene {
    let marks = vec![
        cage("A1 B1", "5"),
        cage("A2 A3 B3", "10"),
        cage("B2 C2 C1", "6"),
        cage("A4 D4", "7"),
        cage("C3 C4 D3 D4", "10"),
    ];
    Scene { marks, ..sudoku() }
}

pub fn calcudoku() -> Scene {
    let corner = |name, label: &str| Mark::Corner { cell: cell(name), label: label.into() };
    let marks =
        vec![corner("A1", "12×"), corner("A3", "3÷"), corner("B2", "1−"), corner("C1", "5+")];
    Scene { marks, regions: regions("aab/acb/ddd"), ..ruled("___/___/__1") }
}

pub fn edges() -> Scene {
    let marks = vec![
        between("A1 A2", Sign::Less),
        between("A2 A3", Sign::Greater),
        between("A1 B1", Sign::Less),
        between("A3 B3", Sign::Greater),
        between("B1 B2", Sign::WhiteDot),
        between("B2 C2", Sign::BlackDot),
        between("C2 C3", Sign::Text("V".into())),
    ];
    Scene { marks, ..ruled("_3_/___/___") }
}

pub fn nonogram() -> Scene {
    let marks = vec![
        outside(Direction::Left, 0, "1 1"),
        outside(Direction::Left, 1, "12"),
        outside(Direction::Up, 0, "1 2"),
        outside(Direction::Up, 2, "10"),
        outside(Direction::Right, 1, "3"),
        outside(Direction::Down, 1, "2"),
    ];
    let names = ["·", "■", "★", "●", "○", "□", "×"].map(String::from).into();
    Scene { marks, symbols: Symbols { values: 0..=6, names }, ..ruled("101_/2345/6___") }
}

pub fn kakuro() -> Scene {
    let runs = |name, across: Option<&str>, down: Option<&str>| Mark::Runs {
        cell: cell(name),
        across: across.map(String::from),
        down: down.map(String::from),
    };
    let marks = vec![
        runs("A2", None, Some("16")),
        runs("A3", None, Some("3")),
        runs("B1", Some("11"), None),
        runs("C1", Some("8"), None),
    ];
    Scene { marks, ..ruled("###/#9_/#__") }
}

pub fn variant() -> Scene {
    let marks = vec![
        Mark::Thermometer(cells("A1 A2 B3 C3")),
        Mark::Arrow(cells("D1 C1 B2 B1")),
        Mark::Line(cells("A3 A4 B4")),
        Mark::Circles(cells("D4")),
        Mark::Shade(cells("D2 C2")),
        Mark::Pencil { cell: cell("D3"), values: vec![1, 3] },
    ];
    Scene { marks, ..sudoku() }
}

pub fn all() -> Vec<Scene> {
    let makers = [
        slider, field, odds, equations, sudoku, killer, calcudoku, edges, nonogram, kakuro, variant,
    ];
    makers.iter().map(|make| make()).collect()
}

pub fn with_pencil_puzzles() -> Vec<Scene> {
    let pencil = pencil::all().into_iter().flat_map(|(_, scene)| pencil::stages(&scene));
    all().into_iter().chain(pencil).collect()
}
