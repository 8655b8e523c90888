//! One scene as a drawing, in units of a hundredth of a square.

mod cages;
mod clues;
mod icons;
mod lines;
mod margins;
mod marks;
mod squares;

use std::borrow::Cow;

use super::drawing::{Drawing, Item, Paint, Point, point};
use crate::engine::{Mark, Ruling, Scene, Sign};
use crate::grid::Cell;
use crate::view::faces::Faces;

/// The side of a square.
pub const SIDE: f32 = 100.0;

#[derive(Clone)]
pub struct Figure {
    pub(super) drawing: Drawing,
    pub(super) size: Point,
    /// The least side of a square, in points, at which the puzzle is pleasant to do.
    pub(super) comfortable: f32,
    /// The size of its smallest text, if it has any.
    pub(super) smallest_text: Option<f32>,
    /// In words, whatever the picture cannot show.
    pub(super) notes: Vec<String>,
}

impl Figure {
    /// Rows and columns are `labelled` if the rules name cells, and wherever the picture needs it.
    pub fn new(scene: &Scene, labelled: bool) -> Self {
        Self::with_values_of(56.0, scene, labelled)
    }

    /// A solution to print small: it has large values, and none of the puzzle's small print.
    pub fn brief(scene: &Scene) -> Self {
        let mut scene = scene.clone();
        let keeps_results = scene.style.equals;
        scene.marks.retain_mut(|mark| match mark {
            Mark::Cage { .. } | Mark::Corner { .. } | Mark::Pencil { .. } => false,
            Mark::Between { sign, .. } => keeps_results || !matches!(sign, Sign::Text(_)),
            Mark::Outside { .. } => keeps_results,
            Mark::Runs { across, down, .. } => {
                (*across, *down) = (None, None);
                true
            }
            _ => true,
        });
        Self::with_values_of(66.0, &scene, false)
    }

    fn with_values_of(value_size: f32, scene: &Scene, labelled: bool) -> Self {
        let notes = cages::notes(scene);
        let labelled = labelled || scene.odds.is_some() || !notes.is_empty();
        let gap = if scene.style.ruling == Ruling::Boxes { 66.0 } else { 0.0 };
        let [before, after] = margins::room(scene, labelled);
        let faces = Faces::new(scene);
        let mut builder = FigureBuilder {
            scene,
            faces,
            drawing: Drawing::default(),
            origin: before,
            pitch: SIDE + gap,
            value_size,
        };
        builder.backgrounds();
        builder.underlays();
        builder.lines();
        builder.cages();
        builder.fixed_icons();
        builder.drawn_lines();
        builder.contents();
        builder.overlays();
        builder.margins(labelled);
        let size = builder.far_corner() + after;
        let drawing = builder.drawing;
        let smallest_text = drawing.texts().map(|text| text.kind.size).reduce(f32::min);
        Self { drawing, size, comfortable: comfortable(scene), smallest_text, notes }
    }

    /// The drawing with no line thinner than `least`, and its thick lines still thicker.
    pub(super) fn with_lines_from(mut self, least: f32) -> Drawing {
        /// Walls and loops are at least this wide, and the grid is not.
        const THICK: f32 = 8.0;
        for item in &mut self.drawing.0 {
            let Item::Path(_, paint) = item else { continue };
            if let Paint::Line(_, width) | Paint::Round(_, width) | Paint::Dashed(_, width) = paint
            {
                let least = if *width < THICK { least } else { 2.0 * least };
                *width = width.max((least * 10.0).ceil() / 10.0);
            }
        }
        self.drawing
    }
}

fn comfortable(scene: &Scene) -> f32 {
    let has_small_print = scene
        .marks
        .iter()
        .any(|mark| matches!(mark, Mark::Cage { .. } | Mark::Corner { .. } | Mark::Runs { .. }));
    let has_two_values = scene.symbols.values.clone().nth(2).is_none();
    match scene.style.ruling {
        Ruling::Boxes | Ruling::Tiles => 24.0,
        _ if scene.odds.is_some() => 22.0,
        _ if scene.style.compact => 16.0,
        _ if has_small_print && !has_two_values => 26.0,
        _ if has_small_print || !scene.lines.is_empty() => 20.0,
        _ if has_two_values => 17.0,
        _ => 24.0,
    }
}

/// `-3` and `3-` with a true minus sign, and anything else as it is.
fn typeset(words: &str) -> Cow<'_, str> {
    let is_arithmetic = words.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
    if is_arithmetic && words.contains('-') {
        words.replace('-', "−").into()
    } else {
        words.into()
    }
}

/// A figure in the making.
struct FigureBuilder<'a> {
    scene: &'a Scene,
    faces: Faces<'a>,
    drawing: Drawing,
    /// The top left corner of the first square.
    origin: Point,
    /// From one square to the next.
    pitch: f32,
    /// Of the type for a value that fits in its square.
    value_size: f32,
}

impl FigureBuilder<'_> {
    /// The top left corner of a square, which may lie just past the board.
    fn corner(&self, cell: Cell) -> Point {
        self.origin + point(cell.column() as f32, cell.row() as f32) * self.pitch
    }

    fn centre(&self, cell: Cell) -> Point {
        self.corner(cell) + point(SIDE, SIDE) * 0.5
    }

    /// The bottom right corner of the last square.
    fn far_corner(&self) -> Point {
        let size = self.scene.size();
        self.corner(Cell::new(size.rows - 1, size.columns - 1)) + point(SIDE, SIDE)
    }
}
