//! The changes that local search makes to a draft's regions.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Symmetry;
use super::draft::Draft;
use super::job::Job;
use super::review::{Review, Standing};
use super::shape::Shape;
use crate::grid::{Cell, Grid};
use crate::model::{Site, Var};
use crate::rules::{Plan, Recipe};
use crate::work::TimedOut;

/// A square to pass on is the best of up to so many that are drawn.
const DRAWS: usize = 6;
/// To add a square to a region that is further along counts as this many more open squares.
const SPOILING: usize = 8;

pub struct Reshaper<'a> {
    recipe: &'a dyn Recipe,
    /// Whether the regions are all that tells which cells to mark, as in a star battle.
    pub are_the_clues: bool,
    /// The hashes of the shapes tried, where the shape alone decides how a draft stands.
    tried: FxHashSet<u64>,
}

impl<'a> Reshaper<'a> {
    pub fn new(recipe: &'a dyn Recipe, draft: &Draft) -> Self {
        let model = draft.model();
        let are_the_clues = recipe.plan().regions.len() == 1
            && model.clues.is_empty()
            && model.values.clone().count() == 2
            && model.answer().len() == model.cell_vars().count();
        Self { recipe, are_the_clues, tried: FxHashSet::default() }
    }

    /// The draft with other regions, most often at `cell`, which is where `var` is.
    pub fn change(
        &mut self,
        draft: &Draft,
        review: &Review,
        (var, cell): (Var, Cell),
        job: &mut Job,
    ) -> Result<Option<Draft>, TimedOut> {
        let (plan, old) = (self.recipe.plan(), &draft.blank.shape);
        if !self.are_the_clues {
            let Some(shape) = old.changed(plan, cell, true, job) else { return Ok(None) };
            return draft.reshaped(self.recipe, shape, var, job.random.chance(1, 2), job);
        }
        let doubt = doubt_by_region(draft, review);
        // Regions that cannot be cut afresh have little else to offer.
        let trims = matches!(review.standing, Standing::TooHard { .. })
            && !plan.regions[0].rectangles
            && job.target.symmetry == Symmetry::None
            && job.random.chance(if plan.regions[0].count.is_some() { 5 } else { 3 }, 8);
        let shape = match trims {
            true => trimmed(plan, draft, review, &doubt, job),
            false => {
                // A change to a region that is worked out undoes all that followed from it.
                let count = 1 + job.random.below(DRAWS);
                let drawn =
                    Vec::from_iter((0..count).filter_map(|_| old.changed(plan, cell, false, job)));
                let upset = |shape: &Shape| {
                    let is_changed = |cells: &&Vec<Cell>| shape.maps[0].around(cells[0]) != **cells;
                    old.maps[0]
                        .lists()
                        .iter()
                        .filter(is_changed)
                        .filter(|it| doubt[it[0]] == 0)
                        .count()
                };
                drawn.into_iter().min_by_key(upset)
            }
        };
        match shape.filter(|it| self.tried.insert(FxBuildHasher.hash_one(it.layout()))) {
            Some(shape) => draft.reshaped(self.recipe, shape, var, true, job),
            None => Ok(None),
        }
    }
}

/// For each square, how many in its region reasoning leaves open.
fn doubt_by_region(draft: &Draft, review: &Review) -> Grid<usize> {
    let mut is_open = Grid::filled(draft.model().size, false);
    draft.model().cell_vars().for_each(|(cell, var)| is_open[cell] = review.open[var.index()] > 1);
    let mut doubt = is_open.map(|_| 0);
    for cells in draft.blank.shape.maps[0].lists() {
        let open = cells.iter().filter(|&&cell| is_open[cell]).count();
        cells.iter().for_each(|&cell| doubt[cell] = open);
    }
    doubt
}

/// What a setter does: a region that is nearly worked out gives its neighbours some squares that
/// the solution leaves empty.
fn trimmed(
    plan: &Plan,
    draft: &Draft,
    review: &Review,
    doubt: &Grid<usize>,
    job: &mut Job,
) -> Option<Shape> {
    let (model, old) = (draft.model(), &draft.blank.shape.maps[0]);
    let sizes = plan.regions[0].cells.clone().unwrap_or(1..=usize::MAX);
    let if_empty = |&var: &Var| match model.variable(var).site {
        Site::Cell(cell) if draft.answer()[var.index()] == *model.values.start() => Some(cell),
        _ => None,
    };
    let (mut spare, mut map) =
        (Vec::from_iter(review.trouble.iter().filter_map(if_empty)), old.clone());
    loop {
        let can_go = |&&cell: &&Cell| map.around(cell).len() > *sizes.start() && map.can_lose(cell);
        let has_room = |&(cell, host): &(Cell, Cell)| {
            !map.are_joined(cell, host) && (1..*sizes.end()).contains(&map.around(host).len())
        };
        let moves = spare.iter().filter(can_go);
        let moves = moves.flat_map(|&cell| model.size.beside(cell).map(move |host| (cell, host)));
        let moves = Vec::from_iter(moves.filter(has_room));
        let drawn = (0..=job.random.below(DRAWS)).filter_map(|_| job.random.pick(&moves).copied());
        let spoils_host =
            |cell: Cell, host: Cell| if doubt[host] < doubt[cell] { SPOILING } else { 0 };
        let Some((cell, host)) =
            drawn.min_by_key(|&(cell, host)| doubt[cell] + spoils_host(cell, host))
        else {
            break;
        };
        spare.retain(|&other| other != cell && map.are_joined(other, cell));
        map.join(cell, host);
        if job.random.chance(1, 3) {
            break;
        }
    }
    (map != *old).then(|| draft.blank.shape.with_map(0, map))
}
