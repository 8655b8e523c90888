//! Ways to a random solution, beyond plain random search.

use super::job::Job;
use crate::engine::Difficulty;
use crate::grid::{Cell, Grid};
use crate::model::Model;
use crate::reasoning::deducer::Deducer;
use crate::solver::Fact;
use crate::work::TimedOut;

/// A patch reaches this far from its middle.
const PATCH_REACH: usize = 2;
const PATCHES_A_CELL: usize = 2;
/// For each tier, how many cells in eight follow the landscape.
const LEANING_EIGHTHS: [usize; 4] = [8, 7, 5, 3];

/// Values for the cells to try first: low in some stretches of the board and high in others.
/// Clues that are read off such a board say more, and a picture has shapes in it.
pub fn landscape(model: &Model, job: &mut Job) -> Vec<i64> {
    let (size, count) = (model.size, model.values.clone().count());
    let noise = Grid::from_fn(size, |_| job.random.below(201) as i64 - 100);
    let tier = job.target.difficulty.unwrap_or(Difficulty::Medium);
    let value = |&cell: &Cell| {
        if !job.random.chance(LEANING_EIGHTHS[tier as usize], 8) {
            return model.values.start() + job.random.below(count) as i64;
        }
        let inset = job.random.below(count.div_ceil(2)) as i64;
        match noise[cell] + size.around(cell).map(|near| noise[near]).sum::<i64>() {
            ..0 => model.values.start() + inset,
            _ => model.values.end() - inset,
        }
    };
    model.cells.iter().map(value).collect()
}

/// Turns one solution into a random one, by rubbing out patch after patch and filling it afresh.
pub fn stir(
    model: &Model,
    filler: &mut Deducer,
    mut solution: Vec<i64>,
    job: &mut Job,
) -> Result<Vec<i64>, TimedOut> {
    for _ in 0..PATCHES_A_CELL * solution.len() {
        let middle = model.cells[job.random.below(solution.len())];
        let is_outside = |cell: Cell| {
            cell.row().abs_diff(middle.row()).max(cell.column().abs_diff(middle.column()))
                > PATCH_REACH
        };
        let outside = filler.solver.answer().filter(|var| is_outside(model.cells[var.index()]));
        let kept: Vec<Fact> =
            outside.map(|var| Fact { var, value: solution[var.index()] }).collect();
        let max_decisions = 2 * (solution.len() - kept.len()) as u64;
        let filled =
            filler.given(&kept, |filler| job.fill(filler, &[], max_decisions)).transpose()?;
        if let Some(Ok(stirred)) = filled {
            solution = stirred;
        }
    }
    Ok(solution)
}
