//! Finds the few numbers that cannot all be true: a minimal unsatisfiable subset, by deletion.

use super::clue::Clue;
use super::count::{DiagramBuilder, Inconsistency, Stop};
use super::padded_grid::{PaddedGrid, popcount};
use super::words;
use crate::engine::{Remark, Square};
use crate::format::counted;
use crate::grid::{Cell, Grid};
use crate::work::{Deadline, TimedOut};

/// Minimizing takes time with the square of the clues, and nobody would read so many.
const MAX_CLUES_TO_MINIMIZE: usize = 2000;
const MAX_CLUES_TO_SEARCH: usize = 20_000;

/// Drops clues for as long as the rest, with `fixed`, have no layout. The last go first.
pub fn minimize(
    mut clues: Vec<Clue>,
    fixed: Option<Clue>,
    builder: &mut DiagramBuilder,
    deadline: &Deadline,
) -> Result<Vec<Clue>, Stop> {
    let mut batch = if clues.len() <= MAX_CLUES_TO_MINIMIZE { clues.len() } else { 0 };
    while batch > 1 {
        batch = batch.div_ceil(2);
        let mut end = clues.len();
        while end > 0 {
            deadline.check()?;
            let start = end.saturating_sub(batch);
            let rest: Vec<Clue> =
                fixed.iter().chain(&clues[..start]).chain(&clues[end..]).copied().collect();
            if builder.build(&rest, deadline)?.is_none() {
                clues.drain(start..end);
            }
            end = start;
        }
    }
    Ok(clues)
}

/// Says why no layout fits. `found` of the `total` mines had been deduced when that came out.
pub fn describe(
    seen: &Grid<Square>,
    inconsistency: Inconsistency,
    (found, total): (usize, usize),
    deadline: &Deadline,
) -> Result<Remark, TimedOut> {
    let grid = PaddedGrid::new(seen.size());
    let clues = || seen.iter().filter_map(|(cell, _)| plain_clue(seen, &grid, cell));
    if let Some(clue) = clues().find(|clue| !clue.is_possible()) {
        let (cell, covered) =
            (grid.cell(clue.at), counted(popcount(clue.cells) as usize, "covered cell"));
        return Ok(Remark {
            text: format!("the {} at {cell} touches only {covered}", clue.need),
            cells: vec![cell],
        });
    }
    let near = match inconsistency {
        Inconsistency::Numbers(spot) => grid.cell(spot),
        Inconsistency::Total { fewest, most } => {
            let cells = clues().map(|clue| grid.cell(clue.at)).collect();
            return Ok(describe_total(seen, cells, (found + fewest, found + most), total));
        }
    };
    let mut nearest: Vec<Clue> = clues().collect();
    nearest.sort_by_cached_key(|clue| grid.cell(clue.at).distance(near));
    match search(&nearest, &mut DiagramBuilder::new(&grid), deadline) {
        Ok(Some(unsat_core)) => {
            let mut cells: Vec<Cell> = unsat_core.iter().map(|clue| grid.cell(clue.at)).collect();
            cells.sort_unstable();
            let all = if cells.len() == 2 { "both" } else { "all" };
            Ok(Remark {
                text: format!("{} cannot {all} be right", words::numbers(seen, &cells)),
                cells,
            })
        }
        Ok(None) | Err(Stop::TooHard) => {
            let text = format!(
                "{} and the numbers linked to it cannot all be right",
                words::numbers(seen, &[near])
            );
            Ok(Remark { text, cells: vec![near] })
        }
        Err(Stop::TimedOut) => Err(TimedOut),
    }
}

/// Takes ever more of the nearest clues until they have no layout, then minimizes those.
fn search(
    nearest: &[Clue],
    builder: &mut DiagramBuilder,
    deadline: &Deadline,
) -> Result<Option<Vec<Clue>>, Stop> {
    for count in std::iter::successors(Some(8), |count| Some(2 * count))
        .take_while(|&count| count <= MAX_CLUES_TO_SEARCH)
    {
        let clues = &nearest[..count.min(nearest.len())];
        if builder.build(clues, deadline)?.is_none() {
            return minimize(clues.to_vec(), None, builder, deadline).map(Some);
        }
    }
    Ok(None)
}

fn describe_total(
    seen: &Grid<Square>,
    cells: Vec<Cell>,
    (fewest, most): (usize, usize),
    total: usize,
) -> Remark {
    let numbers = match cells.len() {
        1..=4 => words::numbers(seen, &cells),
        _ => "the numbers".to_string(),
    };
    let text = if cells.is_empty() {
        format!("there is room for only {}, but the total is {total}", counted(most, "mine"))
    } else if total < fewest {
        format!(
            "it takes at least {} to meet {numbers}, but the total is {total}",
            counted(fewest, "mine")
        )
    } else if total > most {
        format!(
            "with {numbers} there is room for only {}, but the total is {total}",
            counted(most, "mine")
        )
    } else {
        format!("no way to meet {numbers} uses exactly {}", counted(total, "mine"))
    };
    Remark { text, cells }
}

/// What a number says of its covered neighbours, if anything.
fn plain_clue(seen: &Grid<Square>, grid: &PaddedGrid, cell: Cell) -> Option<Clue> {
    let Square::Open(number) = seen[cell] else { return None };
    let at = grid.spot(cell);
    let covered = seen.size().around(cell).filter(|&near| !matches!(seen[near], Square::Open(_)));
    let cells = covered.fold(0, |mask, near| mask | grid.bit(at, grid.spot(near)));
    (cells != 0 || number != 0).then_some(Clue { at, need: number as i8, cells })
}
