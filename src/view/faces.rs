//! What shows in each cell, once its value, its clue and its picture are put together.

use std::collections::BTreeMap;

use crate::engine::{CellClue, Fill, Icon, Mark, Scene, Square};
use crate::grid::Cell;

/// The layers of one cell, from the bottom up.
#[derive(Clone, Copy, Default)]
pub struct Face<'a> {
    pub lit: bool,
    /// The whole cell is dark, so whatever stands on it is light.
    pub dark: bool,
    pub grey: bool,
    /// A picture that is part of the puzzle.
    pub fixed: Option<Icon>,
    /// The picture of the cell's value.
    pub value: Option<Icon>,
    /// Whether the square is spelt out: it has no picture, and no clue stands in for it.
    pub spelt: bool,
    pub clue: Option<&'a CellClue>,
    /// A ring around the clue is the solver's note that the cell is not shaded.
    pub ringed: bool,
}

pub struct Faces<'a> {
    scene: &'a Scene,
    marked: BTreeMap<Cell, Face<'a>>,
}

impl<'a> Faces<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let mut marked: BTreeMap<Cell, Face> = BTreeMap::new();
        for mark in &scene.marks {
            match mark {
                Mark::Clue { cell, clue } => marked.entry(*cell).or_default().clue = Some(clue),
                Mark::Icon { cell, icon } => marked.entry(*cell).or_default().fixed = Some(*icon),
                Mark::Lit(cells) if !scene.solved => {
                    cells.iter().for_each(|&cell| marked.entry(cell).or_default().lit = true);
                }
                _ => {}
            }
        }
        Self { scene, marked }
    }

    pub fn has_clues(&self) -> bool {
        self.marked.values().any(|face| face.clue.is_some())
    }

    pub fn get(&self, cell: Cell) -> Face<'a> {
        let (scene, square) = (self.scene, self.scene.squares[cell]);
        let Face { lit, fixed, clue, .. } = self.marked.get(&cell).copied().unwrap_or_default();
        let (fixed, value) = (clue.and_then(|clue| clue.on).or(fixed), scene.icon(square));
        let has_clue = clue.is_some() || fixed.is_some();
        let is_written = matches!(square, Square::Written(_));
        let is_note = value == Some(Icon::Unshaded);
        let shows_note = is_note && !scene.solved && (is_written || !has_clue);
        let fill = (square == Square::Blocked && !has_clue).then_some(scene.style.blocked);
        let dark = [fixed, value].contains(&Some(Icon::Shaded)) || fill == Some(Fill::Black);
        let is_number = is_written || (matches!(square, Square::Given(_)) && clue.is_none());
        Face {
            lit: lit && !dark,
            dark,
            grey: fill == Some(Fill::Grey),
            fixed: fixed.filter(|&icon| icon != Icon::Shaded),
            value: value
                .filter(|&icon| icon != Icon::Shaded && (!is_note || shows_note && !has_clue)),
            spelt: value.is_none() && (is_number || !has_clue),
            clue,
            ringed: shows_note && clue.is_some(),
        }
    }
}
