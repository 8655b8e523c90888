//! A scene in rows of characters, for plain output and the full-screen game alike.
//!
//! A [`Layout`] measures a scene once, and paints any [`Window`] of it onto a [`Canvas`]. Every
//! character there has a [`Role`], which decides its colour. Nothing depends on colour alone.

mod axis;
mod canvas;
mod charset;
mod layout;
mod lines;
mod margins;
mod measure;
mod role;
mod signs;
mod sites;
mod squares;
#[cfg(test)]
mod tests;
mod walls;

pub use super::shared::percent;
pub use canvas::{Area, Canvas, Extent};
pub use charset::ascii;
pub use layout::{Layout, Window};
pub use role::{Ink, Role};

use crate::engine::{ReportBlock, Scene};
use crate::format::printable;

/// What the reader's terminal can show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    pub colour: bool,
    pub unicode: bool,
}

/// The whole scene and its notes. Every line ends in a line break, and none in a space.
pub fn draw(scene: &Scene, look: Look) -> String {
    let layout = Layout::new(scene, look.unicode);
    let mut text = layout.paint(&layout.whole()).to_text(look.colour);
    for note in layout.notes() {
        text += note;
        text.push('\n');
    }
    text
}

/// Each block on lines of its own.
pub fn report(blocks: &[ReportBlock], look: Look) -> String {
    let mut text = String::new();
    for block in blocks {
        match block {
            ReportBlock::Text(words) => text.push_str(&printable(words)),
            ReportBlock::Board(scene) => text.push_str(draw(scene, look).trim_end_matches('\n')),
        }
        text.push('\n');
    }
    text
}
