//! A scene as the page draws it.

use std::sync::Arc;

use serde::Serialize;

use crate::engine::{CellClue, Icon, Scene, Square};
use crate::grid::Grid;
use crate::view::faces::Faces;

/// A scene, with what shows in each cell worked out as it is for the terminal and for paper.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Picture {
    scene: Arc<Scene>,
    faces: Grid<Face>,
}

/// The layers of one cell, from the bottom up. Most cells have none, so each may be left out.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
struct Face {
    #[serde(skip_serializing_if = "Option::is_none")]
    ground: Option<Ground>,
    /// A picture that is part of the puzzle.
    #[serde(skip_serializing_if = "Option::is_none")]
    fixed: Option<Icon>,
    /// The picture of the cell's value.
    #[serde(skip_serializing_if = "Option::is_none")]
    icon: Option<Icon>,
    /// The cell's value, if it is spelt out.
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clue: Option<CellClue>,
    /// The player's note that a clue's cell is not shaded.
    #[serde(skip_serializing_if = "Option::is_none")]
    ringed: Option<bool>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum Ground {
    Dark,
    Grey,
    Lit,
}

impl Picture {
    pub fn of(scene: impl Into<Arc<Scene>>) -> Self {
        let scene = scene.into();
        let layers = Faces::new(&scene);
        let faces = Grid::from_fn(scene.size(), |cell| {
            let (face, square) = (layers.get(cell), scene.squares[cell]);
            let grounds =
                [(face.dark, Ground::Dark), (face.grey, Ground::Grey), (face.lit, Ground::Lit)];
            let has_value = matches!(square, Square::Given(_) | Square::Written(_));
            Face {
                ground: grounds.into_iter().find_map(|(is, ground)| is.then_some(ground)),
                fixed: face.fixed,
                icon: face.value,
                text: (face.spelt && has_value).then(|| scene.label(square).into_owned()),
                clue: face.clue.cloned(),
                ringed: face.ringed.then_some(true),
            }
        });
        Self { scene, faces }
    }
}
