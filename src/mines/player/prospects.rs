//! The cells that are worth looking into.

use crate::mines::count::{Census, Weight};
use crate::mines::frame::{Spot, how_many};
use crate::mines::knowledge::Knowledge;

/// Chances that differ by less than this differ by rounding.
pub const ROUNDING: f64 = 1e-9;
/// The cells behind the border are equally safe, so only the best placed are looked into.
const MAX_INTERIOR_CELLS: usize = 10;
/// How many neighbours a cell on the edge of the board has.
const EDGE: i8 = 5;

/// A cell that might be opened.
#[derive(Clone, Copy, Debug)]
pub struct Prospect {
    pub spot: Spot,
    pub safety: f64,
    /// A factor for what 50/50s elsewhere will take of its safe layouts later.
    pub escape: f64,
    on_border: bool,
    /// How many of its neighbours are unknown, and how many of those no number touches.
    unknown: i8,
    fresh: i8,
}

impl Prospect {
    /// What it would score if every outcome left safe cells to spare.
    pub fn promise(&self) -> f64 {
        self.safety * self.escape
    }

    /// What its place adds to the worth of each outcome, fitted along with the outlook's weights.
    pub fn bonus(&self) -> f64 {
        let behind = if self.on_border { 0.0 } else { 0.007 };
        0.004 * f64::from(self.fresh) - 0.0016 * f64::from(self.unknown) - behind
    }

    /// 0 on the border. Behind it, a measure of the unknown that its number would have to sum up.
    fn vagueness(&self) -> i8 {
        if self.on_border { 0 } else { 1 + self.unknown + 2 * self.fresh }
    }
}

/// Every cell on the border, and those behind it whose numbers could mean something.
pub fn gather<W: Weight>(knowledge: &Knowledge, census: &Census<W>) -> Vec<Prospect> {
    let mut border_cells_around = vec![0; knowledge.frame().length()];
    for spot in (0..census.stretches()).flat_map(|stretch| census.spots_of(stretch)) {
        knowledge.frame().around(spot).into_iter().for_each(|near| border_cells_around[near] += 1);
    }
    let mut prospects = Vec::with_capacity(64);
    let mut has_plain = [false; EDGE as usize + 1];
    for spot in knowledge.unknown_spots() {
        let unknown = how_many(knowledge.unknown_around(spot));
        let fresh = unknown - border_cells_around[spot];
        let on_border = census.stretch_of(spot).is_some();
        // Cells far from any number differ only in how many neighbours they have.
        let mut is_repeat =
            || fresh == unknown && std::mem::replace(&mut has_plain[fresh as usize], true);
        if on_border || (fresh <= EDGE && !is_repeat()) {
            let safety = 1.0 - census.risk(spot);
            prospects.push(Prospect { spot, safety, escape: 1.0, on_border, unknown, fresh });
        }
    }
    prospects
}

/// Keeps those whose promise is at least `share` of the best, the most promising first.
pub fn shortlist(prospects: &mut Vec<Prospect>, share: f64) {
    let best = prospects.iter().map(Prospect::promise).fold(0.0, f64::max);
    prospects.retain(|prospect| prospect.promise() >= best * share);
    prospects.sort_by_key(Prospect::vagueness);
    let on_border = prospects.partition_point(|prospect| prospect.on_border);
    prospects.truncate(on_border + MAX_INTERIOR_CELLS);
    prospects.sort_by_key(|prospect| -((prospect.promise() / ROUNDING) as i64));
}

/// Narrows the list, unless that would empty it.
pub fn keep_if_any(prospects: &mut Vec<Prospect>, is_wanted: impl Fn(&Prospect) -> bool) {
    if prospects.iter().any(&is_wanted) {
        prospects.retain(is_wanted);
    }
}
