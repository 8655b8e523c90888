//! The cells that are worth scoring as a guess.

use crate::mines::count::{LayoutCounts, Weight};
use crate::mines::knowledge::Knowledge;
use crate::mines::padded_grid::{Spot, popcount};

/// Chances that differ by less than this differ by rounding.
pub const ROUNDING: f64 = 1e-9;
/// The cells behind the frontier are equally safe, so only the best placed are looked into.
const MAX_INTERIOR_CELLS: usize = 10;
/// How many neighbours a cell on the edge of the board has.
const EDGE: i8 = 5;

/// A cell that might be opened.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub spot: Spot,
    pub safety: f64,
    /// A factor for what 50/50s elsewhere will take of its safe layouts later.
    pub discount: f64,
    on_frontier: bool,
    /// How many of its neighbours are unknown, and how many of those no number touches.
    unknown: i8,
    fresh: i8,
}

impl Candidate {
    /// What it would score if every outcome left safe cells to spare.
    pub fn upper_bound(&self) -> f64 {
        self.safety * self.discount
    }

    /// What its place adds to the worth of each outcome, fitted along with the evaluation's
    /// weights.
    pub fn bonus(&self) -> f64 {
        let behind = if self.on_frontier { 0.0 } else { 0.007 };
        0.004 * f64::from(self.fresh) - 0.0016 * f64::from(self.unknown) - behind
    }

    /// 0 on the frontier. Behind it, a measure of the unknown that its number would have to sum up.
    fn interior_rank(&self) -> i8 {
        if self.on_frontier { 0 } else { 1 + self.unknown + 2 * self.fresh }
    }
}

/// Every cell on the frontier, and those behind it whose numbers could mean something.
pub fn gather<W: Weight>(knowledge: &Knowledge, counts: &LayoutCounts<W>) -> Vec<Candidate> {
    let mut frontier_cells_around = vec![0; knowledge.grid().length()];
    for spot in (0..counts.components()).flat_map(|component| counts.spots_of(component)) {
        knowledge.grid().around(spot).into_iter().for_each(|near| frontier_cells_around[near] += 1);
    }
    let mut candidates = Vec::with_capacity(64);
    let mut has_plain = [false; EDGE as usize + 1];
    for spot in knowledge.unknown_spots() {
        let unknown = popcount(knowledge.unknown_around(spot));
        let fresh = unknown - frontier_cells_around[spot];
        let on_frontier = counts.component_of(spot).is_some();
        // Cells far from any number differ only in how many neighbours they have.
        let mut is_repeat =
            || fresh == unknown && std::mem::replace(&mut has_plain[fresh as usize], true);
        if on_frontier || (fresh <= EDGE && !is_repeat()) {
            let safety = 1.0 - counts.risk(spot);
            candidates.push(Candidate { spot, safety, discount: 1.0, on_frontier, unknown, fresh });
        }
    }
    candidates
}

/// Keeps those whose upper bound is at least `share` of the best, the most promising first.
pub fn shortlist(candidates: &mut Vec<Candidate>, share: f64) {
    let best = candidates.iter().map(Candidate::upper_bound).fold(0.0, f64::max);
    candidates.retain(|candidate| candidate.upper_bound() >= best * share);
    candidates.sort_by_key(Candidate::interior_rank);
    let on_frontier = candidates.partition_point(|candidate| candidate.on_frontier);
    candidates.truncate(on_frontier + MAX_INTERIOR_CELLS);
    candidates.sort_by_key(|candidate| -((candidate.upper_bound() / ROUNDING) as i64));
}

/// Narrows the list, unless that would empty it.
pub fn keep_if_any(candidates: &mut Vec<Candidate>, is_wanted: impl Fn(&Candidate) -> bool) {
    if candidates.iter().any(&is_wanted) {
        candidates.retain(is_wanted);
    }
}
