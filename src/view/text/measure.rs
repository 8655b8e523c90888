//! What a scene holds, spelt out and measured before any room is given to it.

use std::collections::BTreeMap;

use super::charset::{Charset, width};
use crate::engine::{Icon, Mark, Ruling, Scene};
use crate::grid::{Cell, Direction, EdgeKind, Grid};
use crate::view::shared::{is_one_piece, outside_clues};

/// A list of outside clues is cut where it is longer than this, and than any line's runs could be.
const MAX_CLUES: usize = 64;

#[derive(Default)]
pub(super) struct Measurements {
    /// The width of the widest value.
    pub value: usize,
    /// The width of the widest clue of a blocked square, with its `\`.
    pub runs: usize,
    /// The width of the widest large clue.
    pub face: usize,
    /// Whether a large clue could run into its neighbour's.
    pub crowded: bool,
    /// The width of the widest sign between two cells.
    pub sign: usize,
    /// The width of the longest list of pencil marks.
    pub pencil: usize,
    /// Whether anything runs from cell to cell: thermometers, arrows, or lines of any sort.
    pub linked: bool,
    /// The labels of cages and corners.
    pub corners: BTreeMap<Cell, String>,
    /// Outside clues by side and line.
    pub outside: BTreeMap<(Direction, usize), Vec<String>>,
    /// Which outlined cage each cell is in.
    pub cages: Option<Grid<Option<usize>>>,
    /// In words, whatever the picture alone might leave in doubt.
    pub notes: Vec<String>,
}

impl Measurements {
    pub fn new(scene: &Scene, charset: Charset) -> Self {
        let mut measured = Self { value: value_width(scene, charset), ..Self::default() };
        let most = MAX_CLUES.max(scene.size().rows.max(scene.size().columns).div_ceil(2));
        measured.linked = scene.lines_on(EdgeKind::Link).is_some();
        for (end, clues) in outside_clues(scene) {
            let equals = scene.style.equals.then_some("=");
            let cut = (clues.len() > most).then_some("...");
            let words = equals.into_iter().chain(clues.into_iter().take(most)).chain(cut);
            measured.outside.insert(end, words.map(|word| charset.word(word)).collect());
        }
        // Equations have no lines for outlines and labels to go on.
        let lined = scene.style.ruling != Ruling::Boxes;
        for (number, mark) in scene.marks.iter().enumerate() {
            match mark {
                Mark::Between { sign, .. } => {
                    measured.sign = measured.sign.max(width(&charset.sign(sign, false)));
                }
                Mark::Cage { cells, label } if !lined => {
                    measured.note_cage(&charset.word(label), cells)
                }
                Mark::Corner { cell, label } if !lined => {
                    measured.note(&format!("Clue {}", charset.word(label)), &[*cell]);
                }
                Mark::Cage { cells, label } => {
                    measured.add_cage(scene, number, cells, charset.word(label));
                }
                Mark::Corner { cell, label } => measured.add_corner(*cell, charset.word(label)),
                Mark::Runs { across, down, .. } => {
                    let clues = [across, down].into_iter().flatten();
                    let widest = clues.map(|clue| width(&charset.word(clue))).max();
                    measured.runs = measured.runs.max(2 * widest.unwrap_or(0) + 1);
                }
                Mark::Thermometer(cells) => measured.add_link("Thermometer, from its bulb", cells),
                Mark::Arrow(cells) => measured.add_link("Arrow, from its circle", cells),
                Mark::Line(cells) => measured.add_link("Line", cells),
                Mark::Pencil { values, .. } | Mark::CornerPencil { values, .. } => {
                    let marks = charset.pencil(&scene.symbols, values);
                    measured.pencil = measured.pencil.max(width(&marks));
                }
                Mark::Clue { clue, .. } => {
                    let text = charset.clue(clue);
                    let on = clue.on.filter(|&icon| icon != Icon::Shaded);
                    let enclosed = on.map(|icon| charset.enclosed(&text, icon));
                    measured.crowded |= on.is_none() && width(&text) > 2;
                    measured.face = measured.face.max(width(&enclosed.unwrap_or(text)));
                }
                Mark::Outside { .. } | Mark::Circles(_) | Mark::Shade(_) => {}
                Mark::Icon { .. } | Mark::Lit(_) => {}
            }
        }
        // In ASCII a minus sign would melt into the line that its label stands on.
        if !charset.unicode && measured.corners.values().any(|label| label.ends_with('-')) {
            measured.corners.values_mut().for_each(|label| label.push(' '));
        }
        measured
    }

    /// The lists of clues on these sides.
    pub fn clues(&self, sides: &[Direction]) -> impl Iterator<Item = &Vec<String>> {
        self.outside.iter().filter(|((side, _), _)| sides.contains(side)).map(|(_, clues)| clues)
    }

    /// Whether the cells must stand apart, for more than the borders of regions.
    pub fn needs_gaps(&self) -> bool {
        self.linked
            || self.crowded
            || self.cages.is_some()
            || self.sign + self.runs + self.corners.len() > 0
    }

    /// Labels that pile up in one corner become notes, or they would widen every square.
    fn add_corner(&mut self, cell: Cell, label: String) {
        const LONGEST_PILE: usize = 8;
        match self.corners.get_mut(&cell) {
            _ if label.is_empty() => {}
            Some(known) if width(known) < LONGEST_PILE => *known += &format!(",{label}"),
            Some(_) => self.note(&format!("Clue {label}"), &[cell]),
            None => drop(self.corners.insert(cell, label)),
        }
    }

    fn add_link(&mut self, name: &str, cells: &[Cell]) {
        self.linked = true;
        self.note(name, cells);
    }

    /// Outlines cannot show a cage that overlaps another or lies in pieces, so those become notes.
    fn add_cage(&mut self, scene: &Scene, number: usize, cells: &[Cell], label: String) {
        let cages = self.cages.get_or_insert_with(|| Grid::filled(scene.size(), None));
        let free = cells.iter().all(|&cell| cages.get(cell) == Some(&None));
        match cells.iter().min() {
            Some(&first) if free && is_one_piece(cells) => {
                cells.iter().for_each(|&cell| cages[cell] = Some(number));
                self.add_corner(first, label);
            }
            _ => self.note_cage(&label, cells),
        }
    }

    fn note_cage(&mut self, label: &str, cells: &[Cell]) {
        self.note(format!("Cage {label}").trim_end(), cells);
    }

    fn note(&mut self, name: &str, cells: &[Cell]) {
        let cells: Vec<String> = cells.iter().map(Cell::to_string).collect();
        self.notes.push(format!("{name}: {}", cells.join(" ")));
    }
}

/// Any value may come to be written, so the width does not depend on those that are there now.
fn value_width(scene: &Scene, charset: Charset) -> usize {
    let symbols = &scene.symbols;
    match scene.style.ruling {
        _ if scene.style.compact => 1,
        Ruling::Tiles => scene.size().area().saturating_sub(1).to_string().len(),
        _ => {
            let present = scene.squares.values().iter().filter_map(|square| square.value());
            let named = symbols.values.clone().take(symbols.names.len());
            let ends = [*symbols.values.start(), *symbols.values.end()];
            let values = present.chain(named).chain(ends);
            let spelt = values.filter(|value| !scene.icons.contains_key(value));
            spelt.map(|value| width(&charset.word(&symbols.show(value)))).fold(1, usize::max)
        }
    }
}
