//! Scenes on paper.
//!
//! An [`Entry`] holds a puzzle as a figure: a list of paths and texts. A [`Book`] sets figures on
//! pages, with their rules and answers, and hands each full page to the PDF or the SVG writer. So
//! memory does not grow with the book, and the two formats cannot differ.

mod book;
mod card;
mod drawing;
mod entry;
mod figure;
mod font;
mod pdf;
mod sheet;
mod slots;
mod svg;
#[cfg(test)]
mod tests;

pub use book::{Book, Design, Format, Paper};
pub use entry::Entry;
