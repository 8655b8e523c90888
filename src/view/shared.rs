//! What every view reads off a scene in the same way.

use std::collections::BTreeMap;

use crate::engine::{Mark, Scene};
use crate::grid::{Cell, Direction};

/// The clues beyond each end of each line, by side and line, in reading order.
pub fn outside_clues(scene: &Scene) -> BTreeMap<(Direction, usize), Vec<&str>> {
    let mut ends: BTreeMap<_, Vec<&str>> = BTreeMap::new();
    for mark in &scene.marks {
        if let Mark::Outside { side, line, clues } = mark {
            ends.entry((*side, *line)).or_default().extend(clues.iter().map(String::as_str));
        }
    }
    ends
}

/// Whether the cells hang together side to side.
pub fn is_one_piece(cells: &[Cell]) -> bool {
    let mut apart = cells.to_vec();
    let mut reached: Vec<Cell> = apart.pop().into_iter().collect();
    while let Some(cell) = reached.pop() {
        reached.extend(apart.extract_if(.., |other| other.distance(cell) <= 1));
    }
    apart.is_empty()
}

/// A chance in whole percent that is 0 or 100 only for a certainty.
pub fn percent(chance: f64) -> u8 {
    match chance {
        ..=0.0 => 0,
        1.0.. => 100,
        _ => ((chance * 100.0).round() as u8).clamp(1, 99),
    }
}
