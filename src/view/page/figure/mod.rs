//! One scene as a drawing, in units of a hundredth of a square.

mod cages;
mod clues;
mod icons;
mod lines;
mod margins;
mod marks;
mod squares;

use std::borrow::Cow;

use super::drawing::{Drawing, Grey, Item, Paint, Point, point};
use crate::engine::{Icon, Mark, Ruling, Scene, Sign, Square};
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
    /// Whether nothing shows where the board ends.
    is_open: bool,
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
        for cell in scene.size().cells() {
            if scene.icon(scene.squares[cell]) == Some(Icon::Dot) {
                scene.squares[cell] = Square::Empty;
            }
        }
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
        let is_open =
            !scene.style.frame && matches!(scene.style.ruling, Ruling::Dots | Ruling::None);
        let smallest_text = drawing.texts().map(|text| text.kind.size).reduce(f32::min);
        Self { drawing, size, comfortable: comfortable(scene), smallest_text, is_open, notes }
    }

    /// With a pale line around it if it has no frame, so that it does not run into its neighbours.
    pub(super) fn enclosed(mut self) -> Self {
        const CLEARANCE: f32 = 22.0;
        if std::mem::take(&mut self.is_open) {
            let (step, inset) = (point(CLEARANCE, CLEARANCE), point(4.0, 4.0));
            self.drawing.shift(step);
            self.size = self.size + step * 2.0;
            let size = self.size - inset * 2.0;
            self.drawing.path(Paint::Round(Grey::MIDDLE, 1.8), |path| path.rectangle(inset, size));
        }
        self
    }

    /// The drawing with no line thinner than `least`, and its thick lines still thicker.
    pub(super) fn with_lines_from(mut self, least: f32) -> Drawing {
        for item in &mut self.drawing.0 {
            let (width, times) = match item {
                // Walls and loops, and then the lines to count by.
                Item::Path(_, Paint::Line(_, width @ 8.0..) | Paint::Round(_, width @ 8.0..)) => {
                    (width, 2.0)
                }
                Item::Path(_, Paint::Line(_, width @ 3.0..)) => (width, 1.7),
                Item::Path(
                    _,
                    Paint::Line(_, width) | Paint::Round(_, width) | Paint::Dashed(_, width),
                ) => (width, 1.0),
                _ => continue,
            };
            *width = width.max((times * least * 10.0).ceil() / 10.0);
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
