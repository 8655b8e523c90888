//! A puzzle of a genre as its setter sees it: clues that can come and go, and rules of its own.

use std::sync::Arc;

use super::board::{Declared, Frame};
use crate::format::Diagnostic;
use crate::grid::Cell;
use crate::model::{Assignment, Mark, Model, Shape};
use crate::reasoning::analyse::{Draft, OwnRule};
use crate::rules::{Givens, Shown};

impl Declared {
    pub(super) fn as_draft(&self) -> Result<Draft, Diagnostic> {
        let Frame { book, layout, .. } = &*self.frame;
        let mut draft = self.grid.draft();
        draft.takes_givens = book.plan.givens != Givens::Never;
        if book.genre.has_placements() {
            draft.model = self.model_for(None)?;
        }
        let parts =
            book.own_rules(layout, Shown { walls: &self.walls, clues: None, precedent: None })?;
        // A puzzle's own rules are expanded last.
        let mut first = draft.model.constraints.len()
            - parts.iter().map(|it| it.constraints.len()).sum::<usize>();
        for part in parts {
            draft.own_rules.extend(split_by_marks(&part, first));
            first += part.constraints.len();
        }
        Ok(draft)
    }

    /// The same frame with other givens and clues, and no stored solution. No file has given lines.
    pub(super) fn showing(&self, givens: Assignment) -> Option<Self> {
        let Frame { book, layout, model } = &*self.frame;
        if model.answer().skip(model.cell_vars().count()).any(|var| givens[var].is_some()) {
            return None;
        }
        let model = if book.genre.has_placements() {
            self.model_for(Some(&givens)).ok()?
        } else {
            model.clone()
        };
        let mut puzzle =
            Self::empty(Arc::new(Frame { book: book.clone(), layout: layout.clone(), model }));
        (puzzle.grid.givens, puzzle.walls) = (givens, self.walls.clone());
        puzzle.fill_unmarked();
        Some(puzzle)
    }

    fn model_for(&self, clues: Option<&Assignment>) -> Result<Arc<Model>, Diagnostic> {
        let Frame { book, layout, .. } = &*self.frame;
        book.with_rules(
            book.variables(layout)?,
            layout,
            Shown { walls: &self.walls, clues, precedent: None },
        )
        .map(Arc::new)
    }
}

/// One line of rules may draw many marks. Each takes the constraints that lie within it.
fn split_by_marks(part: &Model, first: usize) -> Vec<OwnRule> {
    let rule = |name, cells| OwnRule { name, cells, constraints: Vec::new() };
    let mut rules: Vec<OwnRule> =
        part.marks.iter().map(|mark| rule(name_of(mark), mark.cells.clone())).collect();
    rules.push(rule(format!("the rule \"{}\"", part.sentences.concat()), Vec::new()));
    for (at, constraint) in part.constraints.iter().enumerate() {
        let cells = part.cells_of(part.answer_in(&constraint.condition));
        let holds_it = |&mark: &usize| cells.iter().all(|cell| rules[mark].cells.contains(cell));
        let owner =
            (0..part.marks.len()).filter(holds_it).min_by_key(|&mark| rules[mark].cells.len());
        rules[owner.unwrap_or(part.marks.len())].constraints.push(first + at);
        if owner.is_none() {
            rules[part.marks.len()].cells.extend(cells);
        }
    }
    let unmarked = &mut rules[part.marks.len()].cells;
    unmarked.sort_unstable();
    unmarked.dedup();
    rules.retain(|rule| !rule.constraints.is_empty());
    rules
}

fn name_of(Mark { shape, cells, .. }: &Mark) -> String {
    let [first, last] =
        [cells.first(), cells.last()].map(|it| it.map_or(String::new(), Cell::to_string));
    match shape {
        Shape::Border => format!("the region at {first}"),
        Shape::Cage => format!("the cage at {first}"),
        Shape::Shade => format!("the shading at {first}"),
        Shape::Circle => format!("the circle at {first}"),
        Shape::Line => format!("the line from {first} to {last}"),
        Shape::Thermometer => format!("the thermometer from {first} to {last}"),
        Shape::Arrow => format!("the arrow from {first} to {last}"),
        Shape::WhiteDot => format!("the white dot at {first}-{last}"),
        Shape::BlackDot => format!("the black dot at {first}-{last}"),
        Shape::Outside => format!("the outside clue of {first}..{last}"),
    }
}
