//! Scenes on paper.
//!
//! An [`Entry`] holds a puzzle as a figure: a list of paths and texts. [`Worksheets`] and a `Book`
//! set figures on pages, with their rules and answers, and hand each page to a [`PageWriter`]. So
//! PDF, SVG and PNG cannot differ.

#[cfg(feature = "cli")]
mod book;
mod card;
mod checked;
mod drawing;
mod entry;
mod figure;
mod flow;
mod font;
mod instructions;
mod pdf;
#[cfg(feature = "cli")]
mod pictures;
#[cfg(feature = "cli")]
mod png;
mod print;
mod sheet;
mod slots;
mod svg;
#[cfg(test)]
mod tests;
mod wording;
mod worksheets;
mod writer;

#[cfg(feature = "cli")]
pub use book::{Book, BookDesign, Chapter, Example, Unprintable};
pub use entry::Entry;
#[cfg_attr(
    feature = "cli",
    allow(unused_imports, reason = "the command line embeds its fonts")
)]
pub use font::supply_fonts;
pub use font::{Font, add_fonts};
#[cfg(feature = "cli")]
pub use pictures::{PictureFormat, Pictures};
#[cfg(test)]
pub use wording::as_sentence;
pub use wording::title_case;
pub use worksheets::{Design, Format, Paper, Worksheets};
pub use writer::{PageWriter, Part};
