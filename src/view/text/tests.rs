use super::canvas::Glyph;
use super::*;
use crate::engine::{Mark, Square, Style};
use crate::grid::{Cell, Direction, EdgeKind, Grid, Size};
use crate::view::samples;

const PLAIN: Look = Look { colour: false, unicode: false };
const UNICODE: Look = Look { colour: false, unicode: true };
const SCREEN: Extent = Extent { width: 80, height: 20 };

fn field(rows: usize, columns: usize) -> Scene {
    Scene::new(Style::COMPACT, Grid::filled(Size::new(rows, columns), Square::Covered))
}

fn snapshot(name: &str, pictures: impl Iterator<Item = String>) {
    let pictures = pictures.collect::<Vec<_>>().join("\n");
    insta::with_settings!({ snapshot_path => "../../../snapshots", omit_expression => true }, {
        insta::assert_snapshot!(name, pictures);
    });
}

#[test]
fn every_mark_is_legible_in_ascii() {
    let scenes = samples::all();
    assert!(scenes.iter().all(|scene| draw(scene, PLAIN).is_ascii()));
    snapshot("ascii", scenes.iter().map(|scene| draw(scene, PLAIN)));
}

#[test]
fn a_screen_gets_the_roomiest_layout_that_fits() {
    let paint = |scene| {
        let layout = Layout::fitting(scene, true, Extent { width: 80, height: 14 });
        layout.paint(&layout.whole()).to_text(false)
    };
    snapshot("screen", samples::all().iter().map(paint));
}

#[test]
fn a_slider_is_bare_numbers() {
    assert_eq!(draw(&samples::slider(), UNICODE), " 1  2  3 11\n10  #  4  7\n 9  5  6  8\n");
}

#[test]
fn colour_adds_nothing_but_colour() {
    for scene in samples::with_pencil_puzzles() {
        let coloured = draw(&scene, Look { colour: true, unicode: true });
        let mut parts = coloured.split('\x1b');
        let first = parts.next().unwrap().to_string();
        let bare = parts.fold(first, |bare, part| bare + part.split_once('m').unwrap().1);
        assert_ne!(coloured, bare);
        assert_eq!(bare, draw(&scene, UNICODE));
    }
}

#[test]
fn expert_mines_and_a_killer_sudoku_fit_a_small_terminal() {
    let mut killer = samples::ruled(&["_________"; 9].join("/"));
    killer.marks = vec![samples::cage("A1 A2 A3 B1", "30")];
    for scene in [field(16, 30), killer] {
        let picture = draw(&scene, PLAIN);
        assert!(picture.lines().count() <= SCREEN.height, "{picture}");
        assert!(picture.lines().all(|line| line.len() <= SCREEN.width), "{picture}");
    }
}

#[test]
fn a_window_follows_the_cursor_and_keeps_its_labels() {
    let scene = field(1000, 1000);
    let layout = Layout::fitting(&scene, false, SCREEN);
    let room = Extent { width: 10, height: 6 };
    let window = layout.window(Cell::new(0, 0), Cell::new(26, 999), room);
    let picture = "         1\n     9 9 0\n     9 9 0\n     8 9 0\n  Z  _ _ _\n AA  _ _ _\n";
    assert_eq!(layout.paint(&window).to_text(false), picture);
    assert_eq!(layout.window(Cell::new(25, 997), Cell::new(25, 998), room), window);
}

#[test]
fn every_window_matches_the_whole() {
    for scene in samples::with_pencil_puzzles() {
        let layout = Layout::fitting(&scene, true, SCREEN);
        let whole = layout.paint(&layout.whole());
        let inside = |canvas: &Canvas, cell| -> Vec<Glyph> {
            let area = canvas.area_of(cell).unwrap();
            let rows = canvas.rows().skip(area.y).take(area.height);
            rows.flat_map(|row| &row[area.x..area.x + area.width]).copied().collect()
        };
        for cell in scene.size().cells() {
            for side in [0, 12, 20] {
                let window = layout.window(cell, cell, Extent { width: side, height: side / 2 });
                assert_eq!(inside(&layout.paint(&window), cell), inside(&whole, cell));
            }
        }
    }
}

#[test]
fn a_users_text_is_defused_cut_and_measured() {
    let mut scene = samples::ruled("12/__");
    scene.symbols.names = ["\x1b[J\n", "数"].map(String::from).into();
    scene.marks = vec![
        samples::outside(Direction::Left, 0, &"\u{9b}".repeat(1000)),
        Mark::Corner { cell: Cell::new(1, 1), label: "\r\u{202e}".into() },
    ];
    let picture = draw(&scene, UNICODE);
    assert!(!picture.contains(|c: char| c != '\n' && c.is_control() || c == '\u{202e}'));
    let widths: Vec<usize> = picture.lines().skip(1).map(charset::width).collect();
    assert!(widths.iter().all(|&width| width == widths[0] && width < 80), "{picture}");
}

#[test]
fn clues_that_pile_up_do_not_swell_the_picture() {
    let mut scene = samples::ruled("__/__");
    let corner = Mark::Corner { cell: Cell::new(0, 0), label: "12".into() };
    scene.marks =
        [corner, samples::outside(Direction::Up, 0, "3")].into_iter().cycle().take(2000).collect();
    let layout = Layout::new(&scene, true);
    let Extent { width, height } = layout.extent(&layout.whole());
    assert!(width < 30 && height < 80, "{width}x{height}");
    assert_eq!(layout.notes().len(), 997);
}

#[test]
fn a_cage_among_equations_is_a_note() {
    let mut scene = samples::equations();
    let bare = draw(&scene, PLAIN);
    scene.marks.push(samples::cage("A1 A2", "9"));
    assert_eq!(draw(&scene, PLAIN), bare + "Cage 9: A1 A2\n");
}

#[test]
fn pencil_puzzles_are_legible_without_colour() {
    let side_by_side = |(name, scene): (&str, Scene)| {
        let stages = samples::pencil::stages(&scene);
        let pictures = [UNICODE, PLAIN].map(|look| stages.each_ref().map(|it| draw(it, look)));
        assert!(pictures[1].iter().all(|picture| picture.is_ascii()), "{name}");
        let pictures = [&pictures[0][..], &pictures[1][1..]].concat();
        let columns = pictures[0].lines().map(charset::width).max().unwrap() + 4;
        let line = |at| {
            let parts =
                pictures.iter().map(|it| format!("{:columns$}", it.lines().nth(at).unwrap()));
            parts.collect::<String>().trim_end().to_string() + "\n"
        };
        format!("{name}\n{}", (0..pictures[0].lines().count()).map(line).collect::<String>())
    };
    snapshot("pencil", samples::pencil::all().into_iter().map(side_by_side));
}

#[test]
fn every_layout_draws_each_edge_where_it_says_it_is() {
    for (name, scene) in samples::pencil::all().into_iter().filter(|(_, it)| !it.lines.is_empty()) {
        for height in [0, 9, 12, 40] {
            let layout = Layout::fitting(&scene, true, Extent { width: 80, height });
            let canvas = layout.paint(&layout.whole());
            let kind = scene.lines[0].kind;
            for edge in kind.edges(scene.size()) {
                let Area { x, y, width, height } = canvas.area_of_edge(edge).unwrap();
                let glyphs = canvas.rows().skip(y).take(height).flat_map(|row| &row[x..x + width]);
                let roles: Vec<Role> = glyphs.map(|glyph| glyph.role).collect();
                let shown = [Role::Drawn, Role::Crossed].map(|role| roles.contains(&role));
                assert_eq!(
                    shown,
                    [scene.drawn(edge) > Some(0), scene.drawn(edge) == Some(0)],
                    "{name} {edge}"
                );
                if kind == EdgeKind::Border {
                    let end = canvas.area_of_corner(edge.end()).unwrap();
                    assert_eq!(canvas.corner_at(end.x, end.y), Some(edge.end()));
                }
            }
        }
    }
}

#[test]
fn the_largest_nonogram_keeps_every_clue() {
    let mut scene = Scene::new(Style::RULED, Grid::filled(Size::new(200, 200), Square::Empty));
    scene.marks = vec![samples::outside(Direction::Left, 0, &["7"; 100].join(" "))];
    assert!(draw(&scene, PLAIN).contains(&format!(" A  {} |", ["7"; 100].join(" "))));
}

#[test]
fn a_board_one_row_too_high_has_its_column_numbers_in_its_frame() {
    let scene = samples::calcudoku();
    let layout = Layout::fitting(&scene, false, Extent { width: 21, height: 7 });
    let picture = layout.paint(&layout.whole()).to_text(false);
    assert_eq!(picture.lines().count(), 7);
    assert_eq!(picture.lines().last(), Some("  +--1-----2-----3--+"));
}
