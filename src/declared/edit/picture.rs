//! Setting a puzzle whose clues list the runs of a picture: the setter paints, and the clues follow.

use crate::declared::board::Declared;
use crate::declared::number_grid::solved_scene;
use crate::declared::write::{Words, blank, value_word};
use crate::engine::{Edit, Scene};
use crate::grid::Grid;
use crate::model::{Clue, Condition, Lengths, Site, run_lengths};
use crate::work::Context;

pub fn is_picture(puzzle: &Declared) -> bool {
    let model = &puzzle.frame.model;
    let is_list_of_line =
        |clue: &Clue| clue.list.is_some() && matches!(clue.site, Site::Row(_) | Site::Column(_));
    model.values == (0..=1) && !model.clues.is_empty() && model.clues.iter().all(is_list_of_line)
}

pub fn scene(puzzle: &Declared) -> Option<Scene> {
    Some(solved_scene(puzzle, puzzle.grid.solution.as_ref().filter(|_| is_picture(puzzle))?))
}

/// Paints or clears the edit's cells, and reads the clues off. Gives the `solution` block's words.
pub fn paint(puzzle: &Declared, words: &mut Words, edit: &Edit, context: &Context) -> Grid<String> {
    let (grid, model) = (&puzzle.grid, &puzzle.frame.model);
    let known = grid.solution.clone().or_else(|| grid.only_solution(context).ok());
    let mut picture = model.grid_of(&known.unwrap_or_else(|| model.blank()));
    let value = edit.change.switched(picture[edit.cells[0]] == Some(1)).into();
    edit.cells.iter().for_each(|&cell| picture[cell] = Some(value));
    let mut painted = model.assignment_of(&picture.map(|value| value.or(Some(0))));
    for constraint in &model.constraints {
        if let Condition::Runs(line, value, Lengths::Var(list)) = &constraint.condition
            && let Some(lengths) = run_lengths(line, *value, &painted)
        {
            painted.set_list(*list, lengths.into());
        }
    }
    for (clue, (_, word)) in model.clues.iter().zip(words.clues.iter_mut().flatten()) {
        *word = Some(clue.text(&painted)).filter(|text| !text.is_empty());
    }
    model.grid_of(&painted).map(|it| it.map_or(blank(true).into(), |it| value_word(model, it)))
}
