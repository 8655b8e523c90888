//! What rules expand to, judged by the plain evaluator.

use std::sync::Arc;

use super::*;
use crate::format::Section;
use crate::grid::Size;
use crate::model::{Assignment, Model, Var};
use crate::work::Random;

const SIZE: Size = Size::new(2, 3);

fn model(declarations: &str, rules: &str) -> Model {
    model_at(SIZE, &format!("values 0..2\n{declarations}"), rules)
}

fn model_at(size: Size, declarations: &str, rules: &str) -> Model {
    let text = format!("genre test\n{declarations}\nrules {{\n{rules}\n}}");
    let section = Section::from_text("test", &text).unwrap();
    let genre = Arc::new(Genre::read(&section, |_| None, Vec::new).unwrap());
    let book = Rulebook::new(genre, size, Overrides::default()).unwrap();
    Arc::unwrap_or_clone(book.expand(&Layout::open(size), None).unwrap())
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

/// How many ways there are to fill a board, found by the plain evaluator alone.
fn solutions(size: Size, declarations: &str, rules: &str) -> usize {
    fn extend(model: &Model, values: &mut Assignment, at: usize) -> usize {
        let Some(var) = model.unknowns().nth(at) else { return model.is_solved_by(values).into() };
        let mut count = 0;
        for value in model.variable(var).values.clone() {
            values[var] = Some(value);
            if model.broken(values).next().is_none() {
                count += extend(model, values, at + 1);
            }
        }
        values[var] = None;
        if at < model.answer().len() { count } else { count.min(1) }
    }
    let model = model_at(size, declarations, rules);
    extend(&model, &mut model.blank(), 0)
}

#[test]
fn lines_and_areas_have_their_known_counts() {
    let (small, square) = (Size::new(2, 2), Size::new(3, 3));
    for (size, declarations, rules, count) in [
        // Cycles, forests and spanning trees of a grid graph.
        (small, "borders 0..1", "loop(borders)", 13),
        (square, "links 0..1", "loop(links)", 13),
        (SIZE, "links 0..1", "loopless(links)", 112),
        (SIZE, "links 0..1", "loopless(links) and connected(links) and sum(links) == 5", 15),
        (small, "links 0..2", "connected(links) and for c in cells: degree(c) > 0", 48),
        // Tilings by rectangles and by dominoes, and Fillomino grids.
        (SIZE, "borders 0..1: walls", "rectangles(areas(borders))", 34),
        (SIZE, "borders 0..1: walls", "for room in areas(borders): len(room) == 2", 3),
        (SIZE, "borders 0..1: walls", "for c in cells: sum(sides(c)) == 3", 3),
        (
            small,
            "values 1..4",
            "for c in cells: len(areas(for a, b in edges if a == b: [a, b])[c]) == c",
            5,
        ),
        // Both tilings of the 2x2 board give one answer, since hidden values are no part of it.
        (
            small,
            "values 0..1\nhidden tie per edge: 0..1",
            "for c in cells: sum(for n in beside(c): tie[c, n]) == c",
            6,
        ),
    ] {
        assert_eq!(solutions(size, declarations, rules), count, "{rules}");
    }
}

#[test]
fn two_ways_to_say_a_thing_agree_on_every_board() {
    for (first, second) in [
        ("count(for c in cells: c == 1) == 2", "count(cells, 1) == 2"),
        ("one c in cells if c > 0: c == 2", "count(cells, 2) == 1"),
        ("sum(for c in cells if c != 1: c) == 4", "count(cells, 2) == 2"),
        ("len(for c in ray(A1, right) while c > 0: c) == 1", "A2 > 0 and A3 == 0"),
        ("2 in (for c in ray(B3, left) while c > 0: c)", "B2 == 2 or B2 == 1 and B1 == 2"),
        ("A1 not in [0, 2]", "A1 == 1"),
        ("connected(for c in cells if c == 1: c)", "connected(cells, 1)"),
        ("for area in areas(cells, 1): len(area) == count(cells, 1)", "connected(cells, 1)"),
        (
            "some area in areas(cells, 1): for c in area: len(area) > c",
            "some a, b in edges: a == 1 and b == 1",
        ),
        ("B1 in areas(cells, 1)[A1]", "A1 == 1 and B1 == 1"),
        ("count(areas(cells)[A1], 2) == 1", "count(cells, 2) == 1"),
        ("rank(areas(cells, 1)[A3]) == 2", "A3 == 1 and A1 == 1 and A1 not in areas(cells, 1)[A3]"),
        (
            "runs_around(A2, 1) == [1, 3]",
            "[A1, B1, B2, B3, A3] == [1, B1, 1, 1, 1] and B1 != 1 or A1 + B1 + B2 + A3 == 4 and A1 * B1 * B2 * A3 == 1 and B3 != 1",
        ),
    ] {
        let count = |rules: &str| solutions(SIZE, "values 0..2", rules);
        assert!((1..729).contains(&count(first)), "{first}");
        assert_eq!(count(&format!("({first}) iff ({second})")), 729, "{first}");
    }
}

#[test]
fn shapes_and_directions_are_known_before_solving() {
    for truth in [
        "len(polyominoes(cells, 4)) == 113",
        "max(for piece in polyominoes(cells, 4): shape(piece)) == 5",
        "max(for piece in polyominoes(cells, 5): shape(piece)) <= 12",
        "shape([A1, A2, B2, B3]) == shape([B1, C1, A2, B2])",
        "shape([A1, A2, B2, B3]) != shape([A1, A2, A3, B2])",
        "clockwise(left) is up and opposite(up) is down and step(A1, down)[1] is B1",
        "len(ray(B2, up)) == 1 and distance(A1, C2) == 3",
    ] {
        assert!(model_at(Size::new(4, 4), "values 0..1", truth).constraints.is_empty(), "{truth}");
    }
}
