//! Changes a few squares of a picture, so that the run lengths of its lines allow no other.

use super::Draft;
use super::bench::{Prepared, Solutions};
use crate::model::{Assignment, Condition, Lengths, Model, Var, run_lengths};
use crate::reasoning::deducer::facts;
use crate::solver::{Problem, Solver, Strength, TableCache};
use crate::work::{Deadline, TimedOut};

/// How many squares are weighed up for each change.
const CHOICES: usize = 10;
/// A picture is given up when this share of it has changed, or this many squares have been weighed.
const SQUARES_A_CHANGE: usize = 4;
const MAX_EFFORT: usize = 10_000_000;

pub struct Retouched {
    pub changed: Vec<Var>,
    /// The new picture, with its clues.
    pub solution: Assignment,
}

struct Picture<'a> {
    draft: &'a Draft,
    /// The squares of each line, the value of a filled one, and its clue.
    lines: Vec<(&'a [Var], i64, Var)>,
    squares: Vec<i64>,
    changed: Vec<Var>,
    deadline: &'a Deadline,
}

/// Nothing unless squares have two values and every rule is a line's run lengths.
pub fn retouch(
    draft: &Draft,
    squares: &[i64],
    deadline: &Deadline,
) -> Result<Option<Retouched>, TimedOut> {
    let model = &*draft.model;
    let lines = model.constraints.iter().map(|constraint| match &constraint.condition {
        Condition::Runs(line, value, Lengths::Var(clue)) => Some((&line[..], *value, *clue)),
        _ => None,
    });
    let Some(lines) = lines.collect::<Option<Vec<_>>>() else { return Ok(None) };
    if model.values.clone().count() != 2 || squares.len() != model.cells.len() {
        return Ok(None);
    }
    let mut picture =
        Picture { draft, lines, squares: squares.to_vec(), changed: Vec::new(), deadline };
    let most = (1 + squares.len() / SQUARES_A_CHANGE).min(MAX_EFFORT / CHOICES / squares.len());
    while let Some(mut doubtful) = picture.doubtful()? {
        doubtful.retain(|var| !picture.changed.contains(var));
        doubtful.sort_by_cached_key(|&var| picture.like_neighbours(model, var));
        let mut weigh = |&var: &Var| {
            picture.flip(var);
            let open = picture.open().len();
            picture.flip(var);
            open
        };
        match doubtful.into_iter().take(CHOICES).min_by_key(&mut weigh) {
            Some(best) if picture.changed.len() < most => picture.flip(best),
            _ => return Ok(None),
        }
    }
    for var in picture.changed.clone() {
        picture.flip(var);
        if picture.doubtful()?.is_some() {
            picture.flip(var);
        }
    }
    picture.changed.sort_unstable();
    let solution = picture.clues().with_first(&picture.squares);
    Ok(Some(Retouched { changed: picture.changed, solution }))
}

impl Picture<'_> {
    fn flip(&mut self, var: Var) {
        let values = &self.draft.model.values;
        self.squares[var.index()] = values.start() + values.end() - self.squares[var.index()];
        match self.changed.iter().position(|&it| it == var) {
            Some(at) => drop(self.changed.remove(at)),
            None => self.changed.push(var),
        }
    }

    /// A change shows least where few neighbours were like the square.
    fn like_neighbours(&self, model: &Model, var: Var) -> usize {
        let around = model.size.around(model.cells[var.index()]);
        let places = around.filter_map(|cell| model.cells.binary_search(&cell).ok());
        places.filter(|&at| self.squares[at] == self.squares[var.index()]).count()
    }

    fn clues(&self) -> Assignment {
        let mut clues = self.draft.givens.clone();
        let board = clues.with_first(&self.squares);
        for &(line, value, clue) in self.lines.iter().filter(|it| board[it.2].is_some()) {
            clues.set_list(clue, run_lengths(line, value, &board).unwrap_or_default().into());
        }
        clues
    }

    /// The squares that reasoning on one line at a time leaves open.
    fn open(&self) -> Vec<Var> {
        let (model, clues) = (&*self.draft.model, self.clues());
        let mut solver = Solver::new(&Problem::of(model, &clues), &mut TableCache::default());
        let written = facts(model, &clues).into_iter().try_for_each(|it| solver.assign(it));
        let is_sound = written.and_then(|()| solver.propagate(Strength::Full)).is_ok();
        model.answer().filter(|&var| !is_sound || solver.value(var).is_none()).collect()
    }

    /// Squares that another solution may fill otherwise. Nothing if there is proved to be none.
    fn doubtful(&self) -> Result<Option<Vec<Var>>, TimedOut> {
        let model = &*self.draft.model;
        let mut prepared = Prepared::new(model, self.clues(), &[], self.deadline);
        Ok(match prepared.solutions(&self.squares)? {
            Solutions::One(_) => None,
            Solutions::Several([a, b]) => {
                Some(model.answer().filter(|it| a[it.index()] != b[it.index()]).collect())
            }
            Solutions::None | Solutions::Undecided => Some(self.open()),
        })
    }
}
