//! Loops, shading and rooms.

use serde_json::{Value, json};

use super::refusals;
use crate::common::{Desk, piped, snapshot};

pub const PENCIL: [&str; 20] = [
    "slitherlink",
    "masyu",
    "yajilin",
    "country-road",
    "numberlink",
    "hashi",
    "nurikabe",
    "heyawake",
    "lits",
    "akari",
    "tapa",
    "norinori",
    "nurimisaki",
    "kurodoko",
    "hitori",
    "tents",
    "shikaku",
    "fillomino",
    "ripple-effect",
    "suguru",
];

#[test]
fn every_genre_expands_on_an_oblong_board() {
    let text = PENCIL.map(|genre| format!("puzzle {genre}\nsize 5x7\n")).concat();
    assert_eq!(piped(text, "check -").ok().matches(": ok").count(), PENCIL.len());
}

/// Small puzzles in the clean form, each with the moves that win it.
const SMALL: [(&str, &str); 9] = [
    (
        "slitherlink\nsize 1x2\nnumber {\n  3 _\n}",
        "A1.top A2.top A2.right A2.bottom A1.bottom A1.left",
    ),
    (
        "masyu\nsize 3x3\npearl {\n  * o _\n  _ _ _\n  _ _ _\n}",
        "A1-A2 A2-A3 A3-B3 B3-C3 C2-C3 C1-C2 B1-C1 A1-B1",
    ),
    ("yajilin\nsize 2x3\narrow {\n   _  _ 1v\n   _  _  _\n}", "A1-A2 A2-B2 B1-B2 A1-B1 B3=1"),
    ("hashi\nsize 2x3\nisland {\n  2 _ ?\n  _ _ 1\n}", "A1-A2=2 A2-A3=2 A3-B3"),
    ("tapa\nsize 3x3\nruns {\n   _ 1?  _\n   _  _  _\n   _  _  _\n}", "C1=1 C2=1 C3=1 B1=1 B3=1"),
    ("akari\nsize 2x2\nwall {\n  2 _\n  _ ?\n}", "A2=1 B1=1"),
    ("tents\nsize 2x3\ntree {\n  T _ _\n  _ _ T\n}\nleft { 1 _ }", "B1=1 A3=1"),
    ("shikaku\nsize 2x2\nnumber {\n  2 _\n  _ ?\n}", "A1.bottom A2.bottom"),
    ("heyawake\nsize 1x3\nrooms {\n  a a b\n}\nwalls {\n  A1-A2\n}\nnumber {\n  b=0\n}", "A1=1"),
];

/// The state at the start, and after each line.
fn states(puzzle: &str, lines: &str) -> Vec<Value> {
    let desk = Desk::with(format!("puzzle {puzzle}\n"));
    desk.feed("play puzzle.pz --json", lines.replace(' ', "\n")).objects()
}

#[test]
fn each_form_of_clue_is_written_back_and_won_by_its_last_move() {
    for (puzzle, moves) in SMALL {
        let text = format!("puzzle {puzzle}\n");
        assert_eq!(piped(&text, "convert - --to pz").ok().trim_end(), text.trim_end());
        let won = states(puzzle, moves).iter().position(|state| state["status"] == "won");
        assert_eq!(won, Some(moves.split(' ').count()), "{puzzle}");
    }
}

#[test]
fn a_lits_piece_never_crosses_a_wall_inside_its_room() {
    let lits = |walls| format!("puzzle lits\nrooms {{ a a a a a }}\nwalls {{ {walls} }}\n");
    assert_eq!(super::counts(&["", "A1-A2", "A2-A3"].map(lits).concat()), [2, 1, 0]);
}

#[test]
fn a_refused_line_says_why_and_undo_brings_a_line_back() {
    let states =
        states(SMALL[3].0, "A1.top A1-A2=3 A1-A2=_ A1=1 A1-A2=2 A1-A2=0 undo A2-A3=2 A3-B3");
    let errors = Vec::from_iter(states.iter().filter_map(|state| state["error"].as_str()));
    assert_eq!(errors, ["no-edge", "out-of-range", "nothing-to-erase", "no-values"]);
    assert_eq!(states[9]["status"], "won");
}

#[test]
fn a_clue_cell_takes_no_move_and_a_branch_is_named() {
    assert_eq!(states(SMALL[5].0, "A1=1")[1]["error"], "given");
    let checked = states(SMALL[1].0, "B1-B2 B2-B3 B2-C2 check");
    assert!(checked[4]["message"].as_str().unwrap().contains("one loop"));
}

#[test]
fn a_solution_has_its_lines_in_json_and_in_a_file() {
    let genre = "genre g\nsize 2x2\nlinks 0..2\nborders 0..1: walls\n\
                 rules {\nlink(A1, right) == 2 and sum(links) == 2\nborder(A2, B2) == 1 and sum(borders) == 1\n}\n";
    let text = format!("{genre}puzzle g\nrules {{}}\n");
    assert_eq!(
        piped(&text, "solve - --json").object(),
        json!({
            "kind": "g",
            "status": "unique",
            "links": { "across": [[2], [0]], "down": [[0, 0]] },
            "borders": { "horizontal": [[1, 1], [0, 1], [1, 1]], "vertical": [[1, 0, 1], [1, 0, 1]] },
        })
    );
    let solved = piped(&text, "solve - --to pz").ok();
    assert!(solved.contains("lines {\n  A1-A2=2 A2.bottom\n}"), "{solved}");
    piped(&solved, "check -").ok();
    let wrong = piped(solved.replace("A1-A2=2", "A1-A2"), "check -").exits(1);
    assert!(wrong.stdout.contains("the stored solution is wrong"));
}

#[test]
fn mistakes_are_told_what_to_write() {
    let genres = [
        ("values 0..1", "loop(links)"),
        ("links 0..1", "for c in cells: c == 1"),
        ("links 0..1", "link(A1, B2) == 1"),
        ("links 0..3", ""),
        ("values 0..1", "len(areas(cells, 1)) == 2"),
        ("values 0..1", "for area in areas(cells, 1): sum(area) == 2"),
        ("values 0..1", "max(for c in cells if c == 1: row(c)) == 2"),
        ("values 0..1", "sum(for c in cells: c == 1) == 2"),
        ("values 0..1", "sum(ray(A1, 2)) == 1"),
        ("values 0..1", "len(region_of(A1)) == 1"),
        ("values 0..1\nclue n per cell", "n[A1] is nothing"),
        ("values 0..1\nclue n per cell: number or nothing", "n[A1] is up"),
        ("values 0..1\nclue n per cell: number 1..9 always", ""),
        ("values 0..1\nhidden n per cell", ""),
    ];
    let genres =
        genres.map(|(head, rule)| format!("genre g\nsize 3\n{head}\nrules {{ {rule} }}\n"));
    let puzzles =
        ["masyu\npearl {\no 3\n}", "slitherlink\nboard {\n3 _\n}", "nurikabe\nisland {\n-2 _\n}"];
    let puzzles = puzzles.map(|puzzle| format!("puzzle {puzzle}\n"));
    snapshot("rules-pencil-errors", &refusals(genres.into_iter().chain(puzzles)));
}

#[test]
fn a_hidden_value_may_stand_where_four_cells_meet() {
    let genre = |declaration: &str, rules: &str| {
        format!("genre g\nsize 2x3\nvalues 0..1\n{declaration}\nrules {{\n{rules}\n}}\n")
    };
    let hidden = "hidden half per vertex: 0..2";
    let even = genre(hidden, "for w in windows(2x2): sum(w) == 2 * half[w]");
    assert_eq!(super::counts(&(even + "puzzle g\nrules {}\n")), [16]);
    assert!(
        refusals([genre(hidden, "half[[A1, A3, B1, B3]] == 1") + "puzzle g\n"]).contains("2x2")
    );
    assert!(refusals([genre("clue n per vertex", "")]).contains("found `vertex`"));
}
