//! Changes a draft, a little at a time, until its clues make a puzzle of the right tier: hill
//! climbing with threshold accepting (Dueck and Scheuer, 1990).

use std::cmp::Reverse;

use super::draft::Draft;
use super::job::Job;
use super::reshaping::Reshaper;
use super::review::{Gauge, Review, Standing};
use crate::engine::Difficulty;
use crate::grid::Cell;
use crate::model::{Model, Site, Var};
use crate::rules::Recipe;
use crate::work::TimedOut;

/// The search is given up after this many tries for each cell with no gain.
const IDLE_TRIES: usize = 4;
const MAX_EXTRA_CELLS: usize = 2;
/// How much more doubt a change may bring, after one idle try for each cell.
const SLACK: usize = 8;

/// The best draft that it reached. One that is too easy will do if it has clues to spare.
pub fn improve(
    recipe: &dyn Recipe,
    mut draft: Draft,
    has_clues_to_spare: bool,
    job: &mut Job,
) -> Result<Option<(Draft, Standing)>, TimedOut> {
    let (mut reshaper, mut idle) = (Reshaper::new(recipe, &draft), 0);
    let mut gauge = if reshaper.are_the_clues { Gauge::Tier } else { Gauge::SingleRules };
    let Some(mut review) = Review::of(&draft, gauge, u64::MAX, job)? else { return Ok(None) };
    let mut best = review.standing;
    let (cells, has_regions) = (draft.model().cells.len(), !draft.blank.shape.maps.is_empty());
    let can_change = has_regions || !draft.model().clues.is_empty() || !job.target.shown.is_empty();
    let is_done = |standing| match standing {
        Standing::TooHard { .. } => false,
        Standing::TooEasy { .. } => has_clues_to_spare,
        Standing::Right(_) => true,
    };
    while can_change && !is_done(review.standing) && idle < IDLE_TRIES * cells {
        idle += 1;
        job.count_trial()?;
        if idle == cells / 2
            && gauge == Gauge::SingleRules
            && job.target.ceiling() >= Difficulty::Medium
            && has_no_grip(&review, &draft)
        {
            gauge = Gauge::Probing;
            review = Review::of(&draft, gauge, u64::MAX, job)?.unwrap_or(review);
            best = review.standing;
        }
        let Some(var) = pick(&review, &draft, gauge, job) else { break };
        let changed = if has_regions {
            reshaper.change(&draft, &review, (var, cell_of(var, draft.model(), job)), job)?
        } else {
            // Where no change of one cell has helped, one of several may.
            let more = job.random.below(1 + (IDLE_TRIES * idle / cells).min(MAX_EXTRA_CELLS));
            let mut vars = vec![var];
            vars.extend((0..more).filter_map(|_| pick_near(var, &review, &draft, job)));
            draft.refilled(&vars, job)?
        };
        let is_ruled_out = |changed: &Draft| {
            review
                .other
                .as_ref()
                .is_none_or(|other| other == changed.answer() || !changed.is_solved_by(other))
        };
        let Some(changed) = changed.filter(is_ruled_out) else { continue };
        // The longer nothing is gained, the bigger a step back may be, to get out of a hollow.
        let slack = job.random.below(1 + idle * SLACK / cells) as u64;
        let max_doubt = match review.standing {
            Standing::TooHard { doubt } if gauge == Gauge::SingleRules && !has_regions => doubt.0,
            _ => u64::MAX,
        };
        let Some(second) = Review::of(&changed, gauge, max_doubt, job)? else { continue };
        if second.standing > best {
            (best, idle) = (second.standing, 0);
        }
        if eased(second.standing, slack) >= review.standing {
            (draft, review) = (changed, second);
        }
    }
    Ok(Some((draft, review.standing)))
}

fn eased(standing: Standing, slack: u64) -> Standing {
    match standing {
        Standing::TooHard { doubt } => {
            Standing::TooHard { doubt: Reverse(doubt.0.saturating_sub(slack)) }
        }
        _ => standing,
    }
}

/// Whether the gauge leaves most of the answer with all its values.
fn has_no_grip(review: &Review, draft: &Draft) -> bool {
    let all = draft.model().variables().iter().map(|variable| variable.values.clone().count());
    2 * review.open.iter().zip(all).filter(|&(&open, all)| open == all).count() > review.open.len()
}

fn cell_of(var: Var, model: &Model, job: &mut Job) -> Cell {
    job.random.pick(&model.variable(var).site.cells(model.size)).copied().unwrap_or_default()
}

/// A variable to change. The region with the fewest open cells is the nearest to giving way.
fn pick(review: &Review, draft: &Draft, gauge: Gauge, job: &mut Job) -> Option<Var> {
    let (var, model) = (*job.random.pick(&review.trouble)?, draft.model());
    let wants_foothold = job.target.ceiling() <= Difficulty::Medium || gauge != Gauge::SingleRules;
    if !matches!(review.standing, Standing::TooHard { .. })
        || !wants_foothold && review.other.is_some()
    {
        return Some(var);
    }
    let map = draft.blank.shape.maps.first();
    let more = if map.is_some() { job.random.below(8) } else { 2 };
    let others = (0..more).filter_map(|_| job.random.pick(&review.trouble).copied());
    let open_at =
        |cell| model.answer_at(Site::Cell(cell)).map_or(0, |var| review.open[var.index()]);
    others.chain([var]).min_by_key(|var| match (map, model.variable(*var).site) {
        (Some(map), Site::Cell(cell)) => {
            map.around(cell).into_iter().filter(|&it| open_at(it) > 1).count()
        }
        _ => review.open[var.index()],
    })
}

/// Another cell to change along with `var`.
fn pick_near(var: Var, review: &Review, draft: &Draft, job: &mut Job) -> Option<Var> {
    let model = draft.model();
    let around = model.size.around(cell_of(var, model, job));
    let near: Vec<Var> = around.filter_map(|cell| model.answer_at(Site::Cell(cell))).collect();
    [*job.random.pick(&near)?, *job.random.pick(&near)?]
        .into_iter()
        .max_by_key(|var| review.open[var.index()])
}
