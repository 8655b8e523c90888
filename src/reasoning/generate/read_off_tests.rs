//! Clues read off a filled board, judged by the plain evaluator.

use super::read_off::ClueReader;
use crate::format::Section;
use crate::grid::Size;
use crate::model::Known;
use crate::rules::{Genre, Layout, Overrides, Recipe, Rulebook};
use crate::work::Random;

const SIZE: Size = Size::new(2, 3);

fn reader(clues: &str, rules: &str) -> ClueReader {
    let text = format!("genre test\nvalues 0..2\n{clues}\nrules {{\n{rules}\n}}");
    let genre = Genre::read(&Section::from_text("test", &text).unwrap(), |_| None, Vec::new);
    let rulebook = Rulebook::new(genre.unwrap().into(), SIZE, Overrides::default()).unwrap();
    ClueReader::new(rulebook.expand(&Layout::open(SIZE), None).unwrap())
}

fn filled(random: &mut Random) -> Vec<i64> {
    SIZE.cells().map(|_| random.below(3) as i64).collect()
}

fn varied_reader() -> ClueReader {
    reader(
        "clue total per row: number, symbols + ×\nclue top per column: list\nclue n per cell: number 0..3",
        r#"for r in rows: total[r] is "+" and sum(r) == total[r] or total[r] is "×" and product(r) == total[r]
        for c in columns: run_lengths(c, 1) == top[c]
        for a, b in edges: n[a] == n[b] implies not (a + n[a] > b)"#,
    )
}

#[test]
fn clues_that_are_read_off_a_board_fit_it() {
    let (reader, random) = (varied_reader(), &mut Random::new(1, 0));
    let model = &reader.model;
    for _ in 0..100 {
        let board = filled(random);
        let values = reader.read(&board, None, random).unwrap().with_first(&board);
        assert!(model.constraints.iter().all(|it| it.condition.truth(&values) == Some(true)));
    }
}

#[test]
fn clues_that_cannot_fit_are_hidden_or_given_up_on() {
    let random = &mut Random::new(1, 0);
    for rules in
        ["for r in rows: n[r] == sum(r) + 9", "n[rows[1]] < n[rows[2]] and n[rows[2]] < n[rows[1]]"]
    {
        let needed = reader("clue n per row: number 0..3, always", rules);
        assert_eq!(needed.read(&filled(random), None, random), None);
        let optional = reader("clue n per row: number 0..3", rules);
        let clues = optional.read(&filled(random), None, random).unwrap();
        assert!(optional.model.clues.iter().flat_map(|it| it.vars()).any(|it| clues[it].is_none()));
    }
}

#[test]
fn putting_clues_in_keeps_the_meaning_of_a_condition() {
    let (reader, random) = (varied_reader(), &mut Random::new(2, 0));
    let model = &reader.model;
    let is_open = |var| model.variable(var).clue().is_none();
    for _ in 0..200 {
        let mut clues = reader.read(&filled(random), None, random).unwrap();
        let parts = model.clues.iter().flat_map(|clue| clue.vars());
        parts.filter(|_| random.chance(1, 3)).for_each(|var| clues[var] = None);
        let values = clues.with_first(&filled(random));
        for condition in model.constraints.iter().map(|it| &it.condition) {
            let plain = condition.simplified(Known { values: &clues, is_open: &is_open });
            assert!(model.clues_in(&plain).is_empty());
            let is_kept = condition.truth(&values) != Some(false);
            assert_eq!(plain.truth(&values), Some(is_kept), "{condition:?}");
        }
    }
}
