//! A sudoku as an f-puzzles link.
//!
//! Rules may be spelt in any way, and a mark does not say what it means. So constraints are only
//! guessed from the marks: each guess is read back, and kept if all that it demands is demanded by
//! the puzzle too. Whatever of the puzzle is then left over is named.

use std::any::Any;

use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::read::{Fields, SIDES, translate, usual_regions};
use crate::declared::{Declared, Genres};
use crate::engine::{Board, Mark, fields};
use crate::exchange::written::{Lacking, Written};
use crate::format::Section;
use crate::grid::{Cell, Grid, Size};
use crate::model::{Condition, Constraint, Known, Shape};

const SWITCHES: [&str; 6] =
    ["diagonal+", "diagonal-", "antiknight", "antiking", "disjointgroups", "nonconsecutive"];

fn declared(board: &dyn Board) -> Option<&Declared> {
    (board as &dyn Any).downcast_ref()
}

/// Each constraint, with the puzzle's clues put in.
fn demands(puzzle: &Declared) -> impl Iterator<Item = (Condition, &Constraint)> {
    let model = &puzzle.frame.model;
    model.constraints.iter().flat_map(move |constraint| {
        let is_open = |var| model.variable(var).clue().is_none();
        let parts = match constraint
            .condition
            .simplified(Known { values: &puzzle.grid.givens, is_open: &is_open })
        {
            Condition::Const(true) => Vec::new(),
            Condition::All(parts) => parts,
            whole => vec![whole],
        };
        parts.into_iter().map(move |mut part| {
            if let Condition::Distinct(vars) = &mut part {
                vars.sort_unstable();
            }
            (part, constraint)
        })
    })
}

struct Matcher {
    genres: Genres,
    wanted: FxHashSet<Condition>,
    covered: FxHashSet<Condition>,
}

impl Matcher {
    /// Whether this link demands something new of what is wanted, and nothing else.
    fn accepts(&mut self, link: &Fields) -> bool {
        let read_back = || {
            let section =
                Section::from_text("the link", &translate(link, &[]).ok()?.finish()).ok()?;
            let board = self.genres.find(section.subject().as_str())?.read(&section).ok()?;
            Some(FxHashSet::from_iter(demands(declared(&*board)?).map(|it| it.0)))
        };
        let demanded =
            read_back().filter(|it| it.is_subset(&self.wanted) && !it.is_subset(&self.covered));
        demanded.map(|it| self.covered.extend(it)).is_some()
    }
}

fn with(mut link: Fields, name: &str, entry: Value) -> Fields {
    match link.entry(name).or_insert(json!([])) {
        Value::Array(entries) if !entry.is_boolean() => entries.push(entry),
        switch => *switch = entry,
    }
    link
}

pub fn write(written: &mut Written) -> Result<String, Lacking> {
    let (size, whole) = (written.expect_sides(SIDES)?, written.puzzle);
    let no_sudoku = || {
        Lacking::room(format!(
            "this `{}`; it is for sudokus and their variants",
            whole.board().kind()
        ))
    };
    let puzzle = declared(&**whole.board()).ok_or_else(no_sudoku)?;
    let (model, scene) = (&puzzle.frame.model, whole.board().scene(&[]));
    if size.rows != size.columns
        || model.values != (1..=size.rows as i64)
        || model.unknowns().len() != size.area()
    {
        return Err(no_sudoku());
    }
    let (givens, usual) = (written.latin_givens()?, usual_regions(size));
    let regions =
        scene.regions.as_ref().map_or(usual.clone(), |it| it.map(|&region| region.into()));
    let squares = Grid::from_fn(size, |cell| {
        let mut square =
            givens[cell].map_or(Fields::new(), |value| fields! { "value": value, "given": true });
        square.extend(
            (regions[cell] != usual[cell]).then(|| ("region".to_string(), json!(regions[cell]))),
        );
        square
    });
    let bare = fields! { "size": size.rows, "grid": squares };
    let wanted = demands(puzzle).map(|it| it.0).collect();
    let mut matcher = Matcher { genres: Genres::default(), wanted, covered: FxHashSet::default() };
    if !matcher.accepts(&bare) {
        return Err(no_sudoku());
    }

    let mut link = bare.clone();
    let cages = scene.marks.iter().filter_map(|mark| match mark {
        Mark::Cage { cells, label } => Some((Shape::Cage, cells.clone(), label.parse().ok())),
        _ => None,
    });
    let marks = model.marks.iter().map(|it| (it.shape, it.cells.clone(), it.label)).chain(cages);
    for (name, entry) in marks.flat_map(|(shape, cells, label)| of_mark(shape, &cells, label, size))
    {
        if matcher.accepts(&with(bare.clone(), name, entry.clone())) {
            link = with(link, name, entry);
        }
    }
    // A rule for unmarked neighbours depends on the marks, so it is tried with them.
    let switches = SWITCHES.map(|name| (name, json!(true))).into_iter();
    let switches = switches.chain(["ratio", "xv"].map(|name| ("negative", json!(name))));
    for (name, entry) in demands(puzzle)
        .flat_map(|(condition, _)| of_condition(&model.cells_of(condition.vars()), &condition))
        .chain(switches)
    {
        let is_switch = !entry.is_object();
        if matcher.accepts(&with(
            if is_switch { link.clone() } else { bare.clone() },
            name,
            entry.clone(),
        )) {
            link = with(link, name, entry);
        }
    }
    if let Some((_, lost)) = demands(puzzle).find(|it| !matcher.covered.contains(&it.0)) {
        return Err(Lacking::room(format!(
            "the rule \"{}\" ({})",
            model.sentence(lost),
            model.place_of(lost)
        )));
    }

    let about = &whole.about;
    let rules = Some(whole.board().rules().iter().map(|it| format!("- {it}\n")).collect())
        .filter(|_| link != bare);
    for (name, text) in [
        ("title", &about.title),
        ("author", &about.author),
        ("ruleset", &about.note.clone().or(rules)),
    ] {
        link.extend(text.iter().map(|text| (name.to_string(), json!(text))));
    }
    if let Some(solution) = &puzzle.grid.solution {
        link.insert("solution".into(), json!(model.grid_of(solution).values()));
    }
    written.take_all_but(&[
        "seed",
        "index",
        "difficulty",
        "elapsed",
        "assisted",
        "moves",
        "generate",
    ]);
    written.spare("generate");
    Ok(format!(
        "https://www.f-puzzles.com/?load={}\n",
        lz_str::compress_to_base64(&Value::Object(link).to_string())
    ))
}

fn name(cell: &Cell) -> String {
    format!("R{}C{}", cell.row() + 1, cell.column() + 1)
}

fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(name).collect()
}

/// What a mark may mean. f-puzzles itself draws no whisper, renban or the like, but SudokuPad does.
fn of_mark(
    shape: Shape,
    cells: &[Cell],
    label: Option<i64>,
    size: Size,
) -> Vec<(&'static str, Value)> {
    let (all, label) = (names(cells), label.map(|it| it.to_string()));
    let each = |kinds: &[&'static str], entry: Value| {
        kinds.iter().map(|&kind| (kind, entry.clone())).collect()
    };
    match (shape, cells) {
        (Shape::Thermometer, _) => each(&["thermometer"], json!({ "lines": [all] })),
        (Shape::Arrow, [circle, ..]) => {
            each(&["arrow"], json!({ "lines": [all], "cells": [name(circle)] }))
        }
        (Shape::Line, _) => {
            let mut guesses: Vec<_> = each(
                &["whispers", "renban", "palindrome", "betweenline", "regionsumline"],
                json!({ "lines": [all] }),
            );
            guesses.extend(
                (2..size.rows)
                    .map(|gap| ("whispers", json!({ "lines": [all], "value": gap.to_string() }))),
            );
            guesses
        }
        (Shape::Cage, _) if label.is_some() => {
            each(&["killercage"], json!({ "cells": all, "value": label }))
        }
        (Shape::Cage, _) => each(&["killercage"], json!({ "cells": all })),
        (Shape::Shade, _)
            if cells.len() == size.rows
                && cells.windows(2).any(|it| it[0].distance(it[1]) == 1) =>
        {
            each(&["extraregion"], json!({ "cells": all }))
        }
        (Shape::WhiteDot, _) => each(&["difference"], json!({ "cells": all })),
        (Shape::BlackDot, _) => each(&["ratio"], json!({ "cells": all })),
        (Shape::Outside, [first, second, ..]) => {
            let before = |a: usize, b: usize| (2 * a + 1).saturating_sub(b);
            let cell = format!(
                "R{}C{}",
                before(first.row(), second.row()),
                before(first.column(), second.column())
            );
            each(&["sandwichsum", "skyscraper", "xsum"], json!({ "cell": cell, "value": label }))
        }
        _ => Vec::new(),
    }
}

/// What a condition with no mark may be.
fn of_condition(cells: &[Cell], condition: &Condition) -> Vec<(&'static str, Value)> {
    use crate::model::{Number, Relation};
    match (cells, condition) {
        ([cell], Condition::Compare(Number::Remainder(..), ..)) => {
            ["odd", "even"].map(|kind| (kind, json!({ "cell": name(cell) }))).into()
        }
        ([a, b], Condition::Compare(Number::Sum(_), Relation::Equal, Number::Const(total)))
            if a.distance(*b) == 1 =>
        {
            let letter = if *total == 5 { "V" } else { "X" };
            [[*a, *b], [*b, *a]]
                .map(|pair| ("xv", json!({ "cells": names(&pair), "value": letter })))
                .into()
        }
        _ => Vec::new(),
    }
}
