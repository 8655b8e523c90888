//! Dashed outlines, and the small labels in the corners of cells.

use std::collections::BTreeMap;

use super::{FigureBuilder, SIDE, typeset};
use crate::engine::{Icon, Mark, Scene};
use crate::format::listed;
use crate::grid::{Cell, EdgeKind, Grid};
use crate::view::page::drawing::{Anchor, Grey, Paint, Path, point};
use crate::view::page::font::TextStyle;
use crate::view::shared::is_one_piece;

/// A label is as large as the rest of its cell allows: a number, a line, or only shading.
const LABEL: TextStyle = TextStyle::regular(27.0);
const LABEL_BESIDE_LINE: TextStyle = TextStyle::regular(40.0);
const LABEL_ALONE: TextStyle = TextStyle::regular(50.0);

/// How far an outline runs inside its cells, and how much further if it overlaps earlier ones.
const INSET: f32 = 10.0;
const DEEPER: f32 = 6.0;
const DEEPEST: u8 = 3;

/// A sentence for each cage that outlines leave in doubt: one in pieces, or over another.
pub fn notes(scene: &Scene) -> Vec<String> {
    let in_doubt = cages(scene).filter(|cage| cage.depth > 0 || !is_one_piece(cage.cells));
    let sentence = |cage: Cage| match cage.label {
        "" => format!("{} are one cage.", listed(cage.cells, "and")),
        label => format!("{} are one cage, marked {label}.", listed(cage.cells, "and")),
    };
    in_doubt.map(sentence).collect()
}

struct Cage<'a> {
    cells: &'a [Cell],
    label: &'a str,
    /// How many outlines lie outside this one.
    depth: u8,
}

fn cages(scene: &Scene) -> impl Iterator<Item = Cage<'_>> {
    let mut depths = Grid::filled(scene.size(), 0);
    scene.marks.iter().filter_map(move |mark| {
        let Mark::Cage { cells, label } = mark else { return None };
        let depth = cells.iter().map(|&cell| depths[cell]).max()?;
        cells.iter().for_each(|&cell| depths[cell] = DEEPEST.min(depth + 1));
        Some(Cage { cells, label, depth })
    })
}

impl FigureBuilder<'_> {
    pub(super) fn cages(&mut self) {
        let mut outlines = Path::default();
        let mut labels: BTreeMap<Cell, Vec<&str>> = BTreeMap::new();
        let mut inside = Grid::filled(self.scene.size(), false);
        for cage in cages(self.scene) {
            cage.cells.iter().for_each(|&cell| inside[cell] = true);
            self.outline(&cage, &inside, &mut outlines);
            cage.cells.iter().for_each(|&cell| inside[cell] = false);
            if let Some(&first) = cage.cells.iter().min().filter(|_| !cage.label.is_empty()) {
                labels.entry(first).or_default().push(cage.label);
            }
        }
        let outlined = !outlines.0.is_empty();
        self.drawing.add(outlines, Paint::Dashed(Grey::BLACK, 1.8));
        for mark in &self.scene.marks {
            if let Mark::Corner { cell, label } = mark {
                labels.entry(*cell).or_default().push(label);
            }
        }
        self.labels(&labels, outlined);
    }

    /// Each straight side is one line, so that its dashes run evenly.
    fn outline(&self, cage: &Cage, inside: &Grid<bool>, path: &mut Path) {
        let reach = SIDE / 2.0 - INSET - DEEPER * f32::from(cage.depth);
        let member = |cell, step| inside.size().offset(cell, step).filter(|&next| inside[next]);
        for (down, right) in [(-1, 0), (0, 1), (1, 0), (0, -1)] {
            let (out, on, back) = ((down, right), (right, -down), (-right, down));
            let on_the_rim = |cell: &Cell| member(*cell, out).is_none();
            let next = |cell: &Cell| member(*cell, on).filter(on_the_rim);
            // At a corner that turns inwards, a side reaches into the next cell.
            let overhang = |cell, way| member(cell, way).map_or(reach, |_| self.pitch - reach);
            let outwards = point(right as f32, down as f32);
            let place =
                |cell, along| self.centre(cell) + outwards * reach + outwards.turned() * along;
            for &first in cage.cells.iter().filter(|cell| on_the_rim(cell)) {
                if member(first, back).filter(on_the_rim).is_none() {
                    let last = std::iter::successors(Some(first), next).last().unwrap_or(first);
                    path.line([
                        place(first, -overhang(first, back)),
                        place(last, overhang(last, on)),
                    ]);
                }
            }
        }
    }

    fn labels(&mut self, labels: &BTreeMap<Cell, Vec<&str>>, over_outlines: bool) {
        let mut clearings = Path::default();
        let mut texts = Vec::new();
        let scene = self.scene;
        let is_shading = scene.icons.values().any(|&icon| icon == Icon::Shaded);
        let (label, inset) = match scene.lines_on(EdgeKind::Link) {
            Some(_) => (LABEL_BESIDE_LINE, point(6.0, 6.0)),
            None if is_shading && !self.faces.has_clues() => (LABEL_ALONE, point(8.0, 9.0)),
            None => (LABEL, point(5.0, 5.0)),
        };
        for (&cell, labels) in labels {
            let words = labels.iter().map(|label| typeset(label)).collect::<Vec<_>>().join(", ");
            let is_dark = self.faces.get(cell).dark && !over_outlines;
            let grey = if is_dark { Grey::WHITE } else { Grey::BLACK };
            let kind = TextStyle { grey, ..label }.shrunk(&words, SIDE - 16.0);
            let size = point(kind.width(&words) + 6.0, kind.digit_height() + 8.0);
            let corner = self.corner(cell) + inset;
            if over_outlines {
                clearings.rectangle(corner, size);
            }
            texts.push((corner + point(3.0, size.y - 4.0), kind, words));
        }
        self.drawing.add(clearings, Paint::Fill(Grey::WHITE));
        for (at, kind, words) in texts {
            self.drawing.text(at, Anchor::Start, kind, &words);
        }
    }
}
