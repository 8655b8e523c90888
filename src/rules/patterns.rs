//! A genre's `patterns`: conditions that follow from its rules, and that hints call by name.

use std::sync::Arc;

use super::{Genre, Layout, Overrides, Rulebook, Shown};
use crate::format::Diagnostic;
use crate::grid::Edge;
use crate::model::{Model, PatternSource};

impl Rulebook {
    /// Expands the patterns only when they are asked for, since most runs never explain anything.
    pub(super) fn pattern_source(&self, layout: &Layout, walls: &[Edge]) -> Option<PatternSource> {
        self.genre.patterns.first()?;
        let (book, layout, walls) = (self.clone(), layout.clone(), walls.to_vec());
        let expand = move || book.patterns(&layout, &walls).map_err(|it| it.message().to_string());
        Some(PatternSource { expand: Arc::new(expand), is_built_in: self.genre.heading.is_none() })
    }

    fn patterns(&self, layout: &Layout, walls: &[Edge]) -> Result<[Model; 2], Diagnostic> {
        let (bare, shown) =
            (self.variables(layout)?, Shown { walls, clues: None, precedent: None });
        let mut book = self.clone();
        book.genre = Arc::new(Genre::only_patterns(&self.genre));
        book.overrides = Overrides { extra: None, ..book.overrides };
        Ok([self.with_rules(bare.clone(), layout, shown)?, book.with_rules(bare, layout, shown)?])
    }
}
