//! Random solutions of a board with its clues hidden, and solutions near to one in hand.

use super::job::Job;
use super::read_off::ClueReader;
use crate::grid::{Cell, Grid, Size};
use crate::model::{Condition, Model, Number, Relation, Site, Var};
use crate::solver::{Fact, Outcome, Problem, Search, Solver, Strength};
use crate::work::TimedOut;

/// For each tier, how many cells in eight follow the landscape.
const LEANING_EIGHTHS: [usize; 4] = [8, 7, 5, 3];
/// A change to a patch is given up after this many conflicts.
const CONFLICTS_A_PATCH: u64 = 30;

/// The ways in which a board that has resisted filling is tried, in turn. A taste mostly asks for
/// enough lines or marks, and a large loop is easier to close in reading order.
const STRATEGIES: [Strategy; 4] = [
    Strategy { high_eighths: 2, order: Order::Random },
    Strategy { high_eighths: 8, order: Order::Random },
    Strategy { high_eighths: 4, order: Order::Reading },
    Strategy { high_eighths: 0, order: Order::Reading },
];

#[derive(Clone, Copy)]
struct Strategy {
    /// How many variables of the answer in eight try their highest value first, and not any.
    high_eighths: usize,
    order: Order,
}

/// The order in which variables are guessed, until conflicts suggest a better.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    Random,
    Reading,
}

/// A value for each unknown, and for each placement of a clue that shapes the answer.
pub type Fill = Vec<i64>;

/// A solver for the rules and the taste, which places those clues too.
pub struct Filler {
    solver: Solver,
    size: Size,
    /// The variables that a setter chooses, each with a cell that it is at or beside.
    chosen: Vec<(Var, Cell)>,
    /// Whether they are all values of cells.
    is_plain: bool,
}

impl Filler {
    pub fn new(model: &Model, placements: &[Var], job: &mut Job) -> Self {
        Self::with(model, placements, |problem| problem, job)
    }

    fn with(
        model: &Model,
        placements: &[Var],
        finish: fn(Problem) -> Problem,
        job: &mut Job,
    ) -> Self {
        let blank = model.blank();
        let mut problem = Problem::for_filling(model, &blank, placements);
        let fixed = job.target.fixed.iter();
        let fixed = fixed.filter_map(|&(cell, value)| {
            Some(Condition::is(model.answer_at(Site::Cell(cell))?, value))
        });
        for condition in fixed.chain(symmetric(model, placements, job)) {
            problem.require(model.constraints.len(), &condition, &blank, &[]);
        }
        let mut solver = Solver::new(&finish(problem), &mut job.tables);
        let start = solver.mark();
        if solver.propagate(Strength::Search).is_err() {
            solver.undo(start);
        }
        let with_cell = |var| Some((var, *model.variable(var).site.cells(model.size).first()?));
        let chosen: Vec<_> =
            model.answer().chain(placements.iter().copied()).filter_map(with_cell).collect();
        Self {
            solver,
            size: model.size,
            is_plain: chosen.len() == model.cell_vars().count(),
            chosen,
        }
    }

    /// A solution, as close to `near` as comes easily and otherwise random; or how the search ended.
    pub fn fill(
        &mut self,
        near: &[i64],
        max_conflicts: u64,
        job: &mut Job,
    ) -> Result<Result<Fill, Outcome>, TimedOut> {
        self.search(&[], near, Order::Random, max_conflicts, job)
    }

    /// For a board that has resisted: tries each strategy in turn, with implied constraints.
    pub fn fill_by_strategies(
        ClueReader { model, placements, .. }: &ClueReader,
        max_conflicts: u64,
        job: &mut Job,
    ) -> Result<Option<Fill>, TimedOut> {
        let mut filler = Self::with(model, placements, |problem| problem.with_implied(), job);
        for Strategy { high_eighths, order } in STRATEGIES {
            let first_try = |var| {
                let values = &model.variable(var).values;
                match job.random.chance(high_eighths, 8) {
                    true => *values.end(),
                    false => values.start() + job.random.below(values.clone().count()) as i64,
                }
            };
            let near = Vec::from_iter(model.answer().map(first_try));
            if let Ok(fill) = filler.search(&[], &near, order, max_conflicts, job)? {
                return Ok(Some(fill));
            }
        }
        Ok(None)
    }

    fn search(
        &mut self,
        facts: &[Fact],
        near: &[i64],
        order: Order,
        max_conflicts: u64,
        job: &mut Job,
    ) -> Result<Result<Fill, Outcome>, TimedOut> {
        let (start, mut found) = (self.solver.mark(), None);
        let search = Search {
            max_conflicts,
            random: (order == Order::Random).then_some(job.random),
            prefer: near,
            ..Search::up_to(1, job.deadline)
        };
        let outcome = match facts.iter().try_for_each(|&fact| self.solver.assign(fact)) {
            Ok(()) => self.solver.search(search, |values| found = Some(values.to_vec())),
            Err(_) => Ok(Outcome::default()),
        };
        self.solver.undo(start);
        let outcome = outcome?;
        job.count_search(&outcome);
        Ok(found.ok_or(outcome))
    }

    /// A random solution that differs from `old` only in these variables.
    pub fn refill(
        &mut self,
        old: &[i64],
        free: &[Var],
        job: &mut Job,
    ) -> Result<Option<Fill>, TimedOut> {
        let kept = self.facts_of(old, |var, _| !free.contains(&var));
        Ok(self.search(&kept, &[], Order::Random, CONFLICTS_A_PATCH, job)?.ok())
    }

    /// A solution with other values at `vars`, or with a clue near the first placed otherwise.
    /// Lines and placed clues change in knots, so all round them is rubbed out and filled afresh
    /// (large neighbourhood search: Shaw, 1998). Plain values change as little as comes easily.
    pub fn change(
        &mut self,
        old: &[i64],
        vars: &[Var],
        job: &mut Job,
    ) -> Result<Option<Fill>, TimedOut> {
        let Some(&(_, middle)) = self.chosen.iter().find(|it| it.0 == vars[0]) else {
            return Ok(None);
        };
        let within = |cell: Cell, reach| {
            cell.row().abs_diff(middle.row()).max(cell.column().abs_diff(middle.column())) <= reach
        };
        let mut vars = vars.to_vec();
        let placements =
            self.chosen[self.solver.answer().len()..].iter().filter(|it| within(it.1, 1));
        if let Some(&&(placement, _)) =
            job.random.pick(&Vec::from_iter(placements)).filter(|_| job.random.chance(1, 2))
        {
            vars = vec![placement];
        }
        let other = |&var: &Var| {
            let others =
                self.solver.domain(var).values().filter(|&value| value != old[var.index()]);
            Some(Fact { var, value: *job.random.pick(&Vec::from_iter(others))? })
        };
        let mut facts: Vec<Fact> = vars.iter().filter_map(other).collect();
        if facts.is_empty() {
            return Ok(None);
        } else if self.is_plain {
            return Ok(self.search(&facts, old, Order::Random, CONFLICTS_A_PATCH, job)?.ok());
        }
        let (reach, size) = (2 + usize::from(job.random.chance(1, 3)), self.size);
        let is_free = |cell| {
            job.target.symmetry.orbit(size, cell).into_iter().any(|image| within(image, reach))
        };
        facts.extend(self.facts_of(old, |_, cell| !is_free(cell)));
        let near = if job.random.chance(3, 4) { old } else { &[] };
        Ok(self.search(&facts, near, Order::Random, CONFLICTS_A_PATCH, job)?.ok())
    }

    fn facts_of(&self, values: &[i64], is_kept: impl Fn(Var, Cell) -> bool) -> Vec<Fact> {
        let kept = self.chosen.iter().filter(|&&(var, cell)| is_kept(var, cell));
        kept.map(|&(var, _)| Fact { var, value: values[var.index()] }).collect()
    }

    /// Values for the cells to try first: low in some stretches of the board and high in others.
    /// Clues that are read off such a board say more, and a picture has shapes in it.
    pub fn landscape(&self, model: &Model, job: &mut Job) -> Vec<i64> {
        let (size, count) = (model.size, model.values.clone().count());
        let noise = Grid::from_fn(size, |_| job.random.below(201) as i64 - 100);
        let value = |(cell, _): (Cell, Var)| {
            if !job.random.chance(LEANING_EIGHTHS[job.target.usual() as usize], 8) {
                return model.values.start() + job.random.below(count) as i64;
            }
            let inset = job.random.below(count.div_ceil(2)) as i64;
            match noise[cell] + size.around(cell).map(|near| noise[near]).sum::<i64>() {
                ..0 => model.values.start() + inset,
                _ => model.values.end() - inset,
            }
        };
        model.cell_vars().filter(|_| self.is_plain).map(value).collect()
    }
}

/// That each placed clue has one of its set at the next image of its cell.
fn symmetric(model: &Model, placements: &[Var], job: &Job) -> Vec<Condition> {
    let placed = model.clues.iter().filter_map(|clue| {
        Some((clue, clue.placement().filter(|it| placements.binary_search(it).is_ok())?))
    });
    let absences: std::collections::BTreeMap<_, _> = placed
        .filter_map(|(clue, var)| {
            Some(((clue.set, clue.site), Number::truth(Condition::is(var, clue.nothing?))))
        })
        .collect();
    let tie = |(&(set, site), absent): (&(usize, Site), &Number)| {
        let Site::Cell(cell) = site else { return None };
        let image = *job.target.symmetry.orbit(model.size, cell).get(1)?;
        Some(Condition::compare(
            absent.clone(),
            Relation::Equal,
            absences.get(&(set, Site::Cell(image)))?.clone(),
        ))
    };
    absences.iter().filter_map(tie).collect()
}
