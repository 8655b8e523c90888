//! What the solver and the generator rely on in a model with clues.

use std::sync::Arc;

use super::*;
use crate::format::Section;
use crate::grid::Size;
use crate::model::{Assignment, Known, Model, Var};
use crate::work::Random;

const SIZE: Size = Size::new(2, 3);

fn model(declarations: &str, rules: &str) -> Model {
    let text = format!("genre test\nvalues 0..2\n{declarations}\nrules {{\n{rules}\n}}");
    let section = Section::from_text("test", &text).unwrap();
    let genre = Arc::new(Genre::read(&section, |_| None, Vec::new).unwrap());
    Rulebook::new(genre, SIZE, Choices::default()).unwrap().expand(&Layout::open(SIZE)).unwrap()
}

fn clued_model() -> Model {
    model(
        "clue total per row: number, symbols + ×\nclue top per column: list\nclue n per cell: number 0..3",
        r#"for r in rows: total[r] is "+" and sum(r) == total[r] or total[r] is "×" and product(r) == total[r]
        for c in columns: run_lengths(c, 1) == top[c]
        for a, b in edges: n[a] == n[b] implies not (a + n[a] > b)"#,
    )
}

fn filled(random: &mut Random) -> Vec<i64> {
    SIZE.cells().map(|_| random.below(3) as i64).collect()
}

/// The same with a third of these variables unknown.
fn thinned(
    mut values: Assignment,
    vars: impl Iterator<Item = Var>,
    random: &mut Random,
) -> Assignment {
    vars.filter(|_| random.chance(1, 3)).for_each(|var| values[var] = None);
    values
}

#[test]
fn clues_that_are_read_off_a_board_fit_it() {
    let (model, random) = (clued_model(), &mut Random::new(1, 0));
    for _ in 0..100 {
        let board = filled(random);
        let values = model.read_clues(&board, random).unwrap().with_first(&board);
        assert!(model.constraints.iter().all(|it| it.condition.truth(&values) == Some(true)));
    }
}

#[test]
fn clues_that_cannot_fit_are_given_up_on() {
    let random = &mut Random::new(1, 0);
    for rules in
        ["for r in rows: n[r] == sum(r) + 9", "n[rows[1]] < n[rows[2]] and n[rows[2]] < n[rows[1]]"]
    {
        let model = model("clue n per row: number 0..3", rules);
        assert_eq!(model.read_clues(&filled(random), random), None);
    }
}

#[test]
fn putting_clues_in_keeps_the_meaning_of_a_condition() {
    let (model, random) = (clued_model(), &mut Random::new(2, 0));
    let is_open = |var| model.variable(var).clue().is_none();
    for _ in 0..200 {
        let clues = model.read_clues(&filled(random), random).unwrap();
        let clues = thinned(clues, model.clues.iter().flat_map(|clue| clue.vars()), random);
        let values = clues.with_first(&filled(random));
        for condition in model.constraints.iter().map(|it| &it.condition) {
            let plain = condition.simplified(Known { values: &clues, is_open: &is_open });
            assert!(model.clues_in(&plain).is_empty());
            let is_kept = condition.truth(&values) != Some(false);
            assert_eq!(plain.truth(&values), Some(is_kept), "{condition:?}");
        }
    }
}

#[test]
fn a_verdict_on_a_partly_filled_board_stands_when_it_is_full() {
    let rules = "distinct(rows[1])\nincreasing(columns[1]) or A2 / B2 == 1\nconnected(cells, 1)\nrows[1] != rows[2]";
    let (model, random) = (model("", rules), &mut Random::new(3, 0));
    let mut early = [0; 4];
    for _ in 0..300 {
        let full = model.blank().with_first(&filled(random));
        let partial = thinned(full.clone(), model.answer(), random);
        for (constraint, early) in model.constraints.iter().zip(&mut early) {
            if let Some(verdict) = constraint.condition.truth(&partial) {
                assert_eq!(constraint.condition.truth(&full), Some(verdict));
                let vars = constraint.condition.vars();
                *early += usize::from(vars.iter().any(|&var| partial[var].is_none()));
            }
        }
    }
    assert!(early.iter().all(|&count| count > 0), "{early:?}");
}

#[test]
fn constraints_are_named_after_their_groups() {
    let rules = "distinct(reverse(rows[2]))\nsum(columns[1]) < sum(columns[3])\nA1 < B2\n\
                 count(windows(2x2)[2], 1) == 1\nsum(cells) > 0";
    let model = model("", rules);
    let names: Vec<_> = model.constraints.iter().map(|it| model.place_of(it)).collect();
    assert_eq!(
        names,
        ["row B", "column 1 and column 3", "A1 and B2", "the 2x2 block at A2", "the board"]
    );
}
