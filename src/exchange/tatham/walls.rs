//! Regions, told by the walls between them.
//!
//! The edges between cells are listed across each row and then down each column. A letter stands
//! for so many open edges (`_` none, `a` one) and then a wall. One more wall ends the list.

use std::iter::repeat_n;

use super::id::{digits, number};
use super::runs::letter;
use crate::exchange::regions;
use crate::format::{Diagnostic, Text};
use crate::grid::{Cell, Grid, Size};

/// The two games differ in details, as their readers show.
#[derive(Clone, Copy)]
pub struct Dialect {
    /// The run of open edges whose letter brings no wall after it.
    unwalled_run: usize,
    /// Whether `a3` stands for `aaa`.
    has_counts: bool,
}

pub const SOLO: Dialect = Dialect { unwalled_run: 26, has_counts: false };
pub const KEEN: Dialect = Dialect { unwalled_run: 25, has_counts: true };

fn edges(side: usize) -> impl Iterator<Item = (Cell, Cell)> {
    let places = (0..side).flat_map(move |line| (1..side).map(move |at| (line, at)));
    let across = places.clone().map(|(row, at)| (Cell::new(row, at - 1), Cell::new(row, at)));
    across.chain(places.map(|(column, at)| (Cell::new(at - 1, column), Cell::new(at, column))))
}

/// Each cell's region, numbered in the order of their first cells.
fn regions(side: usize, walls: impl IntoIterator<Item = bool>) -> Grid<usize> {
    let open = edges(side).zip(walls).filter(|&(_, is_wall)| !is_wall).map(|(edge, _)| edge);
    regions::regions(Size::new(side, side), open)
}

impl Dialect {
    pub fn read(self, text: Text<'_>, side: usize) -> Result<Grid<usize>, Diagnostic> {
        let wanted = edges(side).count() + 1;
        let (mut walls, mut rest) = (Vec::new(), text);
        while let Some(symbol) = rest.characters().next().filter(|_| walls.len() <= wanted) {
            let open = match symbol.as_str().as_bytes()[0] {
                b'_' => 0,
                run @ b'a'..=b'z' => usize::from(run - b'a') + 1,
                _ => return Err(symbol.expected("a small letter or `_`")),
            };
            rest = rest.slice(1..rest.as_str().len());
            let mut times = 1;
            let (count, after) = digits(rest);
            if self.has_counts && !count.as_str().is_empty() {
                (times, rest) = (number(count, 1..=wanted)?, after);
            }
            for _ in 0..times {
                walls.extend(
                    repeat_n(false, open).chain((open != self.unwalled_run).then_some(true)),
                );
            }
        }
        if walls.len() != wanted {
            let amount = if walls.len() < wanted { "few" } else { "many" };
            return Err(
                text.diagnostic(format!("these walls are too {amount} for a {side}x{side} grid"))
            );
        }
        Ok(regions(side, walls))
    }

    pub fn write(self, map: &Grid<usize>) -> String {
        let walls = edges(map.size().rows).map(|(first, second)| map[first] != map[second]);
        let mut letters = Vec::new();
        for run in walls.chain([true]).collect::<Vec<_>>().split_inclusive(|&is_wall| is_wall) {
            let (full_runs, open) =
                ((run.len() - 1) / self.unwalled_run, (run.len() - 1) % self.unwalled_run);
            letters.extend(repeat_n(letter(self.unwalled_run - 1), full_runs));
            letters.push(open.checked_sub(1).map_or('_', letter));
        }
        let spell = |alike: &[char]| match alike.len() {
            times @ 3.. if self.has_counts => format!("{}{times}", alike[0]),
            _ => alike.iter().collect(),
        };
        letters.chunk_by(|a, b| a == b).map(spell).collect()
    }
}
