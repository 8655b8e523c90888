//! Which clues a player has satisfied. A clue is finished when every constraint that reads it would
//! hold if the rest of the board were left blank, so this serves any genre.

use std::collections::BTreeMap;

use super::{NumberBoard, NumberGrid};
use crate::engine::Spot;
use crate::grid::{Cell, Direction};
use crate::model::{Assignment, Condition, Lengths, Mark, Model, Shape, Site, Subject, Var};

/// A clue that is shown, and what it asks.
pub struct Demand {
    /// One for each of its numbers.
    spots: Vec<Spot>,
    constraints: Vec<usize>,
    /// The part of the answer that those read.
    vars: Vec<Var>,
}

pub fn demands(board: &dyn NumberBoard) -> Vec<Demand> {
    let NumberGrid { model, givens, .. } = board.grid();
    let mut readers: BTreeMap<Var, Vec<usize>> = BTreeMap::new();
    let mut all = Vec::new();
    for (at, constraint) in model.constraints.iter().enumerate() {
        let vars = constraint.condition.vars().into_iter();
        vars.for_each(|var| readers.entry(var).or_default().push(at));
        let end = match (&constraint.condition, &constraint.subject) {
            (Condition::Equation(_), &Subject::Row(line)) => (Direction::Right, line),
            (Condition::Equation(_), &Subject::Column(line)) => (Direction::Down, line),
            _ => continue,
        };
        all.push((vec![Spot::Outside { side: end.0, line: end.1, place: 0 }], vec![at]));
    }
    let mut taken: BTreeMap<(Direction, usize), usize> = BTreeMap::new();
    for (id, clue) in model.clues.iter().enumerate() {
        let text = clue.text(givens);
        let spots = match clue.site {
            _ if text.is_empty() => continue,
            Site::Cell(cell) | Site::Region(cell) => vec![Spot::Cell(cell)],
            Site::Edge(edge) => vec![Spot::Between(edge.start, edge.end())],
            Site::Row(line) | Site::Column(line) => {
                let side = board.clue_side(id);
                let next = taken.entry((side, line)).or_default();
                let first = std::mem::replace(next, *next + text.split(' ').count());
                (first..*next).map(|place| Spot::Outside { side, line, place }).collect()
            }
            Site::Across(_) => Vec::from_iter(clue.site.holder().map(Spot::Across)),
            Site::Down(_) | Site::Vertex(_) => Vec::from_iter(clue.site.holder().map(Spot::Down)),
        };
        let says = clue.number.or(clue.list).or(clue.symbol);
        all.push((spots, says.and_then(|var| readers.get(&var)).cloned().unwrap_or_default()));
    }
    all.extend(model.marks.iter().filter_map(|mark| of_mark(mark, model, &readers)));
    let demand = |(spots, constraints): (Vec<Spot>, Vec<usize>)| {
        let conditions = constraints.iter().map(|&at| &model.constraints[at].condition);
        Demand { spots, vars: conditions.flat_map(|it| model.answer_in(it)).collect(), constraints }
    };
    all.into_iter().map(demand).filter(|it| !it.vars.is_empty()).collect()
}

/// A label that a rule draws stands for the constraints on just the cells of its mark.
fn of_mark(
    mark: &Mark,
    model: &Model,
    readers: &BTreeMap<Var, Vec<usize>>,
) -> Option<(Vec<Spot>, Vec<usize>)> {
    let first: Cell = *mark.cells.iter().min().filter(|_| mark.label.is_some())?;
    let spot = match mark.shape {
        Shape::Outside => {
            let (side, line) = crate::declared::scene::end_of_line(&mark.cells)?;
            Spot::Outside { side, line, place: 0 }
        }
        _ => Spot::Cell(first),
    };
    let covers_it = |&&at: &&usize| {
        let cells = model.cells_of(model.answer_in(&model.constraints[at].condition));
        cells.len() == mark.cells.len() && cells.iter().all(|cell| mark.cells.contains(cell))
    };
    let near = readers.get(&model.answer_at(Site::Cell(first))?)?;
    Some((vec![spot], near.iter().filter(covers_it).copied().collect()))
}

pub fn finished(demands: &[Demand], grid: &NumberGrid, entries: &Assignment) -> Vec<Spot> {
    let (model, as_left) = (&grid.model, grid.with_defaults(entries));
    let mut spots = Vec::new();
    for Demand { spots: own, constraints, vars } in demands {
        // A 0 is not finished just because nothing has been done yet.
        let is_begun = vars.iter().any(|&var| as_left[var] != grid.default_of(var))
            || vars.iter().all(|&var| entries[var].is_some());
        let mut conditions = constraints.iter().map(|&at| &model.constraints[at].condition);
        if is_begun && conditions.clone().all(|it| it.truth(&as_left) == Some(true)) {
            spots.extend(own);
        } else if let Some(Condition::Runs(line, value, Lengths::Var(list))) = conditions.next()
            && let Some(lengths) = entries.list(*list)
        {
            let held = || line.iter().map(|&var| entries[var].map(|it| it == *value));
            let from_start = closed_runs(held(), lengths.iter());
            let from_end = closed_runs(held().rev(), lengths[from_start..].iter().rev());
            spots.extend(own.iter().take(from_start).chain(own.iter().rev().take(from_end)));
        }
    }
    spots
}

/// How many of the runs are in place and closed off, before the first cell that is undecided.
fn closed_runs<'a>(
    line: impl Iterator<Item = Option<bool>>,
    lengths: impl Iterator<Item = &'a usize>,
) -> usize {
    let decided: Vec<bool> = line.map_while(|held| held).collect();
    let closed = &decided[..decided.iter().rposition(|&held| !held).unwrap_or(0)];
    let runs = closed.split(|&held| !held).map(<[bool]>::len).filter(|&length| length > 0);
    runs.zip(lengths).take_while(|(run, length)| run == *length).count()
}
