//! Tells a player which rules their entries break.

use crate::engine::Remark;
use crate::grid::Cell;
use crate::model::Relation;
use crate::model::{
    Assignment, Condition, Constraint, Known, Lengths, Model, Number, Site, Subject, Var,
};

/// A clause as a sentence: with a capital and a full stop.
fn sentence(clause: &str) -> String {
    let mut letters = clause.trim_end_matches('.').chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

/// A remark for each rule and place that the entries break, or have overshot already.
pub fn broken_rules(model: &Model, entries: &Assignment) -> Vec<Remark> {
    let is_broken = |constraint: &&Constraint| match constraint.condition.truth(entries) {
        Some(truth) => !truth,
        None => cannot_be_met(&constraint.condition, model, entries),
    };
    let remark = |constraint: &Constraint| Remark {
        text: sentence(&violation(model, constraint, entries)),
        cells: cells_to_mark(model, &constraint.condition, entries),
    };
    let mut seen = rustc_hash::FxHashSet::default();
    let remarks = model.constraints.iter().filter(is_broken).map(remark);
    remarks.filter(|remark| seen.insert(remark.text.clone())).collect()
}

/// The cells of a broken condition that have something in them, unless none has.
fn cells_to_mark(model: &Model, condition: &Condition, entries: &Assignment) -> Vec<Cell> {
    let vars = model.answer_in(condition);
    // A cross on an edge says that nothing is there.
    let is_written = |&var: &Var| match model.variable(var).site {
        Site::Edge(_) => entries[var] > Some(0),
        _ => entries[var].is_some(),
    };
    let written = model.cells_of(vars.iter().copied().filter(is_written));
    if written.is_empty() { model.cells_of(vars) } else { written }
}

/// How one constraint is broken, as a clause.
pub fn violation(model: &Model, constraint: &Constraint, entries: &Assignment) -> String {
    let (name, cells) =
        (model.place_of(constraint), model.cells_of(model.answer_in(&constraint.condition)));
    if let Condition::Equation(equation) = &constraint.condition {
        return match equation.total(equation.vars.iter().filter_map(|&var| entries[var])) {
            Some(total) => format!("{name} comes to {total}, not {}", equation.result),
            None => format!("{name} divides by zero or leaves a remainder"),
        };
    }
    let is_plural = match constraint.subject {
        Subject::Cells => cells.len() > 1,
        ref subject => matches!(subject, Subject::Both(_)),
    };
    let verb = if is_plural { "break" } else { "breaks" };
    format!("{name} {verb} the rule \"{}\"", model.sentence(constraint))
}

/// Whether a sum, a count or a line of runs has gone wrong before its cells are full. Only those
/// that the player has written in are tested, so that this gives no hints.
fn cannot_be_met(condition: &Condition, model: &Model, entries: &Assignment) -> bool {
    let is_begun = || model.answer_in(condition).iter().any(|&cell| entries[cell].is_some());
    if !matches!(condition, Condition::Compare(..) | Condition::Runs(..)) || !is_begun() {
        return false;
    }
    let is_open = |var| model.variable(var).clue().is_none();
    match condition.simplified(Known { values: entries, is_open: &is_open }) {
        Condition::Compare(left, relation, right) => {
            let sides = span(&left, model, entries).zip(span(&right, model, entries));
            sides.is_some_and(|(left, right)| !can_hold(left, relation, right))
        }
        Condition::Runs(cells, value, Lengths::Const(lengths)) => {
            let runs = || cells.split(|&cell| entries[cell] != Some(value)).map(<[Var]>::len);
            runs().sum::<usize>() > lengths.iter().sum()
                || runs().max() > lengths.iter().copied().max().or(Some(0))
        }
        _ => false,
    }
}

fn can_hold(left: (i64, i64), relation: Relation, right: (i64, i64)) -> bool {
    let ((left_low, left_high), (right_low, right_high)) = (left, right);
    match relation {
        Relation::Equal => left_low <= right_high && right_low <= left_high,
        Relation::NotEqual => true,
        Relation::Less | Relation::AtMost => relation.holds(left_low, right_high),
        Relation::Greater | Relation::AtLeast => relation.holds(left_high, right_low),
    }
}

/// The least and most that a plain sum or count can come to.
fn span(number: &Number, model: &Model, entries: &Assignment) -> Option<(i64, i64)> {
    match number {
        Number::Const(value) => Some((*value, *value)),
        Number::Var(var) => Some(
            entries[*var].map_or(model.variable(*var).values.clone().into_inner(), |it| (it, it)),
        ),
        Number::Truth(test) => {
            Some(test.truth(entries).map_or((0, 1), |it| (it.into(), it.into())))
        }
        Number::Sum(parts) => parts.iter().try_fold((0, 0), |(low, high), part| {
            span(part, model, entries).map(|(least, most)| (low + least, high + most))
        }),
        Number::Count(cells, value) => {
            let Number::Const(value) = **value else { return None };
            let holding =
                |wanted| cells.iter().filter(|&&cell| entries[cell] == wanted).count() as i64;
            Some((holding(Some(value)), holding(Some(value)) + holding(None)))
        }
        _ => None,
    }
}
