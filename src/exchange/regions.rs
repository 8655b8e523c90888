//! Regions, as the walls between cells make them.

use super::draft::region_label;
use crate::format::Writer;
use crate::grid::{Cell, Grid, Size};

/// Each cell's region, numbered in the order of their first cells. `open` has the neighbours with
/// no wall between them.
pub fn regions(size: Size, open: impl IntoIterator<Item = (Cell, Cell)>) -> Grid<usize> {
    let mut joined = Grid::filled(size, Vec::new());
    for (first, second) in open {
        joined[first].push(second);
        joined[second].push(first);
    }
    let (mut regions, mut count) = (Grid::filled(size, None), 0);
    for first in size.cells() {
        let mut waiting = Vec::from_iter(regions[first].is_none().then_some(first));
        count += waiting.len();
        while let Some(cell) = waiting.pop() {
            if regions[cell].replace(count - 1).is_none() {
                waiting.extend(&joined[cell]);
            }
        }
    }
    regions.map(|region| region.unwrap_or_default())
}

/// How many cells each region has.
pub fn areas(regions: &Grid<usize>) -> Vec<usize> {
    let mut areas = vec![0; regions.values().iter().max().map_or(0, |last| last + 1)];
    regions.values().iter().for_each(|&region| areas[region] += 1);
    areas
}

pub fn add_map(out: &mut Writer, name: &str, regions: &Grid<usize>) {
    out.grid(name, regions, |&region| region_label(region));
}
