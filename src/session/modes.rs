//! The modes that a puzzle is played in, and their names.

use serde::Serialize;

use super::scheme::Cells;
use super::{Button, Mode, Session};
use crate::engine::{Icon, Square};

/// A mode, with the word for its button.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ModeChoice {
    pub mode: Mode,
    pub label: String,
}

impl Session {
    /// There are none if there is no choice.
    pub(super) fn modes(&self) -> Vec<ModeChoice> {
        let scheme = self.scheme();
        let name = |value| match self.scene.icon(Square::Written(value)) {
            Some(Icon::Shaded | Icon::BlackSquare) => "shade".into(),
            Some(Icon::Unshaded | Icon::Dot) => "empty".into(),
            _ => super::spoken::value_name(&self.scene, value),
        };
        let (main, secondary): (String, Option<String>) = match scheme.cells {
            Cells::Tiles | Cells::Steered | Cells::Pieces { .. } => return Vec::new(),
            _ if scheme.pen.is_some() => ("draw".into(), Some("cross".into())),
            Cells::Mines => ("open".into(), Some("flag".into())),
            Cells::Two { low, high } => (name(high), Some(name(low))),
            Cells::Numbers | Cells::Fixed => ("write".into(), None),
        };
        let is_spelt = matches!(scheme.cells, Cells::Two { .. }) && self.scene.icons.is_empty();
        let all = [
            (Mode::Main, Some(main)),
            (Mode::Secondary, secondary),
            (Mode::Centre, is_spelt.then(|| "pencil".into())),
            (Mode::Centre, (scheme.cells == Cells::Numbers).then(|| "centre".into())),
            (Mode::Corner, (scheme.cells == Cells::Numbers).then(|| "corner".into())),
        ];
        all.into_iter()
            .filter_map(|(mode, label)| Some(ModeChoice { mode, label: label? }))
            .collect()
    }

    /// A mode that the puzzle does not have is ignored.
    pub(super) fn set_mode(&mut self, mode: Mode) {
        if self.modes().iter().any(|choice| choice.mode == mode) {
            self.mode = mode;
        }
    }

    /// Goes into a mode, or back out of it.
    pub(super) fn toggle_mode(&mut self, mode: Mode) {
        self.set_mode(if self.mode == mode { Mode::Main } else { mode });
    }

    /// The mode that Tab goes into.
    pub(super) fn other_mode(&self) -> Mode {
        let scheme = self.scheme();
        let pencils = self.modes().iter().any(|choice| choice.mode == Mode::Centre);
        if pencils && (scheme.pen.is_none() || scheme.cells == Cells::Numbers) {
            Mode::Centre
        } else {
            Mode::Secondary
        }
    }

    pub(super) fn uses_pencil(&self) -> bool {
        matches!(self.mode, Mode::Centre | Mode::Corner)
    }

    /// The button that a press of `button` counts as.
    pub(super) fn button_meant(&self, button: Button) -> Button {
        match (self.mode, button) {
            (Mode::Secondary, Button::Left) => Button::Right,
            (Mode::Secondary, Button::Right) => Button::Left,
            _ => button,
        }
    }
}
