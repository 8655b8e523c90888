//! Region maps: a label for each cell, and the cells with one label are one region.

use rustc_hash::FxHashMap;

use super::squares::{is_blocked, is_empty};
use crate::format::{Diagnostic, Packing, Section, Text};
use crate::grid::{Cell, Grid, Size};
use crate::rules::Genre;

pub struct Map<'a> {
    /// In order of their first cells.
    pub regions: Vec<Vec<Cell>>,
    /// Which region has each label.
    pub labels: FxHashMap<&'a str, usize>,
}

pub fn read_maps<'a>(
    genre: &Genre,
    section: &'a Section,
    blocked: &Grid<bool>,
) -> Result<Vec<Map<'a>>, Diagnostic> {
    let read = |name: &str, dashed| {
        let block = section.block(name)?.ok_or_else(|| {
            let diagnostic =
                section.diagnostic(format!("this puzzle needs a block `{name} {{ ... }}`"));
            diagnostic.help("give each cell a letter, the same one for the cells of a region")
        })?;
        read_map(&block.grid_of(blocked.size(), Packing::LoneWord)?, blocked, dashed)
    };
    genre.regions.iter().map(|map| read(&map.name, map.dashed)).collect()
}

fn read_map<'a>(
    words: &Grid<Text<'a>>,
    blocked: &Grid<bool>,
    dashed: bool,
) -> Result<Map<'a>, Diagnostic> {
    let mut map = Map { regions: Vec::new(), labels: FxHashMap::default() };
    for (cell, &word) in words.iter().filter(|&(cell, &word)| !blocked[cell] && !is_empty(word)) {
        if is_blocked(&word) {
            return Err(word
                .diagnostic(format!("{cell} is not blocked in `board`"))
                .help("write `_` for a cell in no region"));
        }
        let region = *map.labels.entry(word.as_str()).or_insert(map.regions.len());
        if region == map.regions.len() {
            map.regions.push(Vec::new());
        }
        map.regions[region].push(cell);
    }
    match map
        .regions
        .iter()
        .find_map(|region| Some((region[0], cut_off(region, blocked.size(), dashed)?)))
    {
        Some((first, stray)) => {
            let word = words[stray];
            let diagnostic = word.diagnostic(format!(
                "region `{word}` is in pieces: {stray} does not join up with {first}"
            ));
            Err(diagnostic
                .help("give each region a label of its own; after `z` come `aa`, `ab` and so on"))
        }
        None => Ok(map),
    }
}

/// A cell that cannot be reached from the first, side to side or perhaps `by_corners`, which
/// only a dashed outline can show.
fn cut_off(region: &[Cell], size: Size, by_corners: bool) -> Option<Cell> {
    let mut reached = vec![false; region.len()];
    let mut frontier = vec![region[0]];
    while let Some(cell) = frontier.pop() {
        if region.binary_search(&cell).is_ok_and(|at| !std::mem::replace(&mut reached[at], true)) {
            frontier
                .extend(size.around(cell).filter(|next| by_corners || next.distance(cell) == 1));
        }
    }
    reached.iter().position(|reached| !reached).map(|at| region[at])
}
