//! `analyse`, and `generate` around a setter's draft.

use serde_json::Value;

use crate::common::{engine, piped};

fn field(text: &str, command: &str, name: &str) -> Value {
    piped(text, &format!("{command} - --json")).object()[name].clone()
}

fn givens(text: &str) -> Vec<Value> {
    let board = field(text, "convert", "board");
    board.as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap().clone()).collect()
}

#[test]
fn a_draft_of_any_sort_is_mended_and_finished() {
    for draft in [
        "puzzle slitherlink\nnumber {\n3 _ _\n_ _ _\n_ _ _\n}",
        "puzzle skyscrapers\nsize 4x4\nleft { 2 _ _ _ }",
        "puzzle masyu\npearl {\n* _ _ _\n_ _ _ _\n_ _ _ _\n_ _ _ _\n}",
        "puzzle sudoku\nsize 4x4\nrules {\nthermometer(A1..A3)\n}",
    ] {
        assert_eq!(field(draft, "analyse", "status"), "multiple");
        piped(piped(draft, "analyse - --mend").ok(), "check -").ok();
        piped(piped(draft, "generate - --keep givens --seed 1").ok(), "check -").ok();
    }
}

#[test]
fn each_mark_of_a_loop_is_a_clue_of_its_own() {
    let draft = "puzzle sudoku\nboard {\n1 3 _ _\n_ _ _ _\n_ _ _ _\n_ _ _ _\n}\n\
        rules {\nfor a, b in [[C1, C2], [A1, A2]]: white_dot(a, b)\n}";
    let clues = field(draft, "analyse", "drop");
    let texts: Vec<&Value> = clues.as_array().unwrap().iter().map(|it| &it["text"]).collect();
    assert_eq!(texts, ["A1=1", "A2=3", "the white dot at A1-A2"]);
}

#[test]
fn a_picture_changes_no_more_than_it_must() {
    let diagonal = "puzzle nonogram\nleft {\n1\n1\n}\ntop {\n1\n1\n}\nsolution {\n1 0\n0 1\n}";
    assert_eq!(field(diagonal, "analyse", "change").as_array().unwrap().len(), 1);
    piped(piped(diagonal, "analyse - --mend").ok(), "check -").ok();
}

#[test]
fn what_is_kept_is_kept() {
    for kind in ["sudoku 6", "missing-number 3"] {
        let old = engine(&format!(
            "generate {kind} --givens {} --seed 1",
            if kind == "sudoku 6" { 14 } else { 3 }
        ))
        .ok();
        let new = |what| piped(&old, &format!("generate - --keep {what} --seed 2")).ok();
        let places = |text: &str| Vec::from_iter(givens(text).iter().map(Value::is_null));
        assert_eq!(field(&new("solution"), "solve", "solution"), field(&old, "solve", "solution"));
        assert_eq!(places(&new("pattern")), places(&old));
        assert_ne!(givens(&new("pattern")), givens(&old));
    }
    let old = engine("generate slitherlink 4 --seed 1").ok();
    let new = piped(&old, "generate - --keep solution --seed 2").ok();
    assert_eq!(field(&new, "solve", "borders"), field(&old, "solve", "borders"));
    let new = piped(
        "puzzle sudoku\nboard {\n4 3 _ _\n_ _ _ _\n_ _ _ _\n_ _ _ _\n}",
        "generate - --keep givens --givens 6",
    )
    .ok();
    assert_eq!(givens(&new)[..2], [4, 3]);
    assert_eq!(givens(&new).iter().filter(|it| !it.is_null()).count(), 6);
}

#[test]
fn a_needed_technique_is_used() {
    let puzzle = engine("generate sudoku --needs Naked-Pair --seed 1").ok();
    assert!(field(&puzzle, "solve --grade", "techniques")["naked pair"].as_u64() > Some(0));
}

#[test]
fn a_request_that_makes_no_sense_is_refused_at_once() {
    for (arguments, reason) in [
        ("generate sudoku --keep givens", "template"),
        ("generate sudoku easy --needs x-wing", "at least hard"),
        ("generate sudoku --needs swordfsh", "did you mean `swordfish`"),
        ("generate sudoku --givens 81", "nothing to solve"),
        ("generate slitherlink --givens 3", "no values"),
        ("generate boards/thermo-sudoku.pz --keep givens --givens 3", "to keep"),
        ("analyse boards/fifteen.pz", "no clues to analyse"),
    ] {
        let message = engine(arguments).error();
        assert!(message.contains(reason), "{arguments}: {message}");
    }
}

#[test]
fn marks_are_drawn_afresh_in_place_of_the_old_and_other_rules_stay() {
    let old = "puzzle sudoku\nsize 6x6\nrules {\n\"rising\"\nthermometer(A1..A6)\nA1 != 3\n}\n\
        generate {\nplace 2 thermometer(line(3..4))\nplace 1 cage(path(3), number(6..15))\n}";
    let rules = |text: &str| field(text, "convert", "rules").as_str().unwrap().to_string();
    let first = piped(old, "generate - --seed 1").ok();
    let second = piped(&first, "generate - --seed 2").ok();
    for new in [&first, &second] {
        piped(new, "check -").ok();
        let counts =
            ["thermometer(", "cage(", "A1 != 3", "rising"].map(|it| rules(new).matches(it).count());
        assert_eq!(counts, [2, 1, 1, 0], "{new}");
    }
    assert_ne!(rules(&first), rules(&second));
    assert!(
        piped(old.replace("line(3..4)", "cell, cell"), "check -").error().contains("thermometer")
    );
}
