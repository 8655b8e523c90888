//! Whole pages, and what takes them.

use std::io;

use super::drawing::{Drawing, Point};

/// A drawing on a page, with its units scaled to points.
pub struct Layer {
    pub origin: Point,
    pub scale: f32,
    pub drawing: Drawing,
}

impl Layer {
    pub fn moved(self, step: Point) -> Self {
        Self { origin: self.origin + step, ..self }
    }
}

impl From<Drawing> for Layer {
    fn from(drawing: Drawing) -> Self {
        Self { origin: Point::default(), scale: 1.0, drawing }
    }
}

pub struct Page {
    /// In points.
    pub size: Point,
    pub layers: Vec<Layer>,
    pub bookmarks: Vec<Bookmark>,
}

impl Page {
    pub fn new(size: Point, layers: Vec<Layer>) -> Self {
        Self { size, layers, bookmarks: Vec::new() }
    }
}

#[derive(Clone)]
pub struct Bookmark {
    pub title: String,
    /// Whether it is listed under the last one that is not.
    pub is_nested: bool,
}

/// What a file says of itself.
pub struct Credits<'a> {
    pub title: &'a str,
    pub author: Option<&'a str>,
}

/// The pages of the two parts are made side by side, and bound one part after the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Puzzles,
    Answers,
}

/// A file format.
pub trait PageWriter: Send {
    fn add(&mut self, part: Part, page: &Page) -> io::Result<()>;

    /// What may keep the pages so far from being shown.
    fn warning(&self) -> Option<String> {
        None
    }

    fn finish(self: Box<Self>, credits: &Credits) -> io::Result<()>;
}
