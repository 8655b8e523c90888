//! The analysis of a draft, in words, on the board and in JSON.

use std::sync::Arc;

use serde_json::{Value, json};

use super::solve_result::drawing;
use super::{NumberBoard, scene_of, solved_scene};
use crate::engine::{
    Board, Failure, Fields, Mark, Move, ReportBlock, Scene, SolveOptions, SolveResult, Step,
    Verdict, fields,
};
use crate::format::{counted, listed};
use crate::grid::Cell;
use crate::model::{Assignment, Model, Site};
use crate::reasoning::analyse::{
    Addition, Ambiguity, Analysis, Clue, Contradiction, Draft, Review,
};
use crate::work::Context;

const USUAL_COUNT_LIMIT: u64 = 10_000;

pub fn analyse(
    board: Arc<dyn NumberBoard>,
    options: &SolveOptions,
    context: &Context,
) -> Result<Box<dyn SolveResult>, Failure> {
    let draft = board.draft()?;
    let analysis =
        draft.analyse(options.count_up_to.unwrap_or(USUAL_COUNT_LIMIT), &context.deadline)?;
    Ok(Box::new(Analysed { board, draft, analysis, explains: options.explain }))
}

struct Analysed {
    board: Arc<dyn NumberBoard>,
    draft: Draft,
    analysis: Analysis,
    explains: bool,
}

const SOLUTION: [&str; 3] = ["solution", "links", "borders"];

impl Analysed {
    fn model(&self) -> &Model {
        &self.draft.model
    }

    fn cells(&self, clue: &Clue) -> Vec<Cell> {
        match *clue {
            Clue::Given(var) => self.model().cells_of([var]),
            Clue::Shown(id) | Clue::Placed(id) => {
                self.model().clues[id].site.cells(self.model().size)
            }
            Clue::Rule(ref rule) => rule.cells.clone(),
        }
    }

    /// What a clue is called, where `values` has what it says.
    fn name(&self, clue: &Clue, values: &Assignment) -> String {
        match *clue {
            Clue::Given(var) => {
                match (self.model().variable(var).site, values[var].unwrap_or_default()) {
                    (site @ Site::Cell(_), value) => {
                        format!("{site}={}", self.model().value_name(value))
                    }
                    (site, lines) => format!(
                        "{} at {site}",
                        ["no line", "a line", "two lines"][lines.min(2) as usize]
                    ),
                }
            }
            Clue::Shown(id) | Clue::Placed(id) => {
                let (clue, set) = (&self.model().clues[id], self.board.clue_name(id));
                let link =
                    if matches!(clue.site, Site::Cell(_) | Site::Edge(_)) { "at" } else { "of" };
                format!("{set} {} {link} {}", clue.text(values), clue.site)
            }
            Clue::Rule(ref rule) => rule.name.clone(),
        }
    }

    fn names<'a>(&self, clues: impl IntoIterator<Item = &'a Clue>, link: &str) -> String {
        listed(clues.into_iter().map(|clue| self.name(clue, &self.draft.givens)), link)
    }

    fn object(&self, clue: &Clue, values: &Assignment) -> Fields {
        let mut object = match *clue {
            Clue::Given(var) => {
                fields! { "type": "given", "place": self.model().variable(var).site, "value": values[var] }
            }
            Clue::Shown(id) | Clue::Placed(id) => {
                let clue = &self.model().clues[id];
                fields! { "type": "clue", "name": self.board.clue_name(id), "place": clue.site, "value": clue.text(values) }
            }
            Clue::Rule(_) => fields! { "type": "rule" },
        };
        object.extend(fields! { "text": self.name(clue, values), "cells": self.cells(clue) });
        object
    }

    fn objects(&self, clues: &[Clue]) -> Vec<Fields> {
        clues.iter().map(|clue| self.object(clue, &self.draft.givens)).collect()
    }

    /// The puzzle, with the cells of these clues shaded. Clues outside the board shade nothing.
    fn pointing_at(&self, clues: &[Clue]) -> Option<ReportBlock> {
        let is_inside = |clue: &&Clue| !matches!(**clue, Clue::Shown(id) if matches!(self.model().clues[id].site, Site::Row(_) | Site::Column(_)));
        let cells: Vec<Cell> =
            clues.iter().filter(is_inside).flat_map(|clue| self.cells(clue)).collect();
        (!cells.is_empty())
            .then(|| shaded(scene_of(&*self.board, &self.board.grid().givens), cells))
    }

    /// The board with all that the solutions share written in, and the rest as pencil marks.
    fn common_ground(&self, found: &Ambiguity) -> Scene {
        let (model, candidates) = (self.model(), &found.candidates.values);
        let mut entries = self.draft.givens.clone();
        for (var, values) in model.answer().zip(candidates) {
            entries[var] = values.first().copied().filter(|_| values.len() == 1);
        }
        let mut scene = scene_of(&*self.board, &entries);
        for ((cell, _), values) in model.cell_vars().zip(candidates) {
            if (2..model.values.clone().count()).contains(&values.len()) {
                scene.marks.push(Mark::Pencil {
                    cell,
                    values: values.iter().map(|&it| it as i32).collect(),
                });
            }
        }
        scene
    }

    fn ambiguity(&self, found: &Ambiguity) -> Vec<ReportBlock> {
        let open = found.candidates.values.iter().filter(|values| values.len() > 1).count();
        let mut report: Vec<ReportBlock> = vec![
            format!(
                "There are {}{} solutions, which differ in {}.",
                if found.count.complete { "" } else { "at least " },
                found.count.solutions.max(2),
                counted(open, "place")
            )
            .into(),
            "This is what each place can hold; one that is left blank can hold anything."
                .to_string()
                .into(),
            self.common_ground(found).into(),
        ];
        if let undecided @ 1.. = found.candidates.undecided.len() {
            report.push(format!("The search could not settle {undecided} of these values, which may be in no solution.").into());
        }
        if let Some(retouched) = &found.retouched {
            let cells = self.model().cells_of(retouched.changed.iter().copied());
            let (count, names) = (counted(cells.len(), "square"), listed(&cells, "and"));
            report.push(
                format!("To leave one solution, change {count} of the picture: {names}.").into(),
            );
            let board = self.board.with_givens(self.clues_of(&retouched.solution));
            report.extend(board.map(|board| solved_scene(&*board, &retouched.solution).into()));
        }
        let start = if found.retouched.is_some() {
            "Or keep the picture, and"
        } else {
            "To leave one solution,"
        };
        report.push(match &found.additions {
            Some((additions, solution)) => {
                let names = listed(additions.iter().map(|it| self.name(&it.clue, solution)), "and");
                format!("{start} add {}: {names}.", counted(additions.len(), "clue")).into()
            }
            None => "No clues were found that leave one solution.".to_string().into(),
        });
        report
    }

    fn clues_of(&self, solution: &Assignment) -> Assignment {
        let mut givens = solution.clone();
        self.model().unknowns().for_each(|var| givens[var] = self.draft.givens[var]);
        givens
    }

    fn contradiction(&self, found: &Contradiction) -> Vec<ReportBlock> {
        let mut report: Vec<ReportBlock> = vec![match found.clues.len() {
            0 => "There is no solution, whatever clues are dropped.".to_string().into(),
            1 => format!(
                "There is no solution. This clue cannot hold: {}.",
                self.names(&found.clues, "and")
            )
            .into(),
            count => format!(
                "There is no solution. These {count} clues clash: {}.",
                self.names(&found.clues, "and")
            )
            .into(),
        }];
        report.extend(self.pointing_at(&found.clues));
        report.extend((!found.rules.is_empty()).then(|| "The rules at stake:".to_string().into()));
        report.extend(found.rules.iter().map(|rule| format!("  {rule}").into()));
        for (is_unique, result) in [(true, "exactly one solution"), (false, "several solutions")] {
            let clues =
                Vec::from_iter(found.repairs.iter().filter(|it| it.1 == is_unique).map(|it| &it.0));
            if !clues.is_empty() {
                report.push(format!("Drop {} to leave {result}.", self.names(clues, "or")).into());
            }
        }
        if !found.joint_repair.is_empty() {
            let names = self.names(&found.joint_repair, "and");
            report
                .push(format!("No one clue is to blame. Drop {names} to leave a solution.").into());
        }
        report
    }

    fn review(&self, found: &Review) -> Vec<ReportBlock> {
        let mut report: Vec<ReportBlock> = vec![
            format!("There is exactly one solution. Difficulty: {}.", found.grade.difficulty)
                .into(),
            solved_scene(&*self.board, &found.solution).into(),
        ];
        let (redundant, removable) =
            (self.names(&found.redundant, "and"), self.names(&found.removable, "and"));
        let verdict = match (found.redundant.len(), found.removable.len()) {
            (0, _) if !found.undecided.is_empty() => {
                "No clue was found to be redundant.".to_string()
            }
            (0, _) => "Every clue is needed.".to_string(),
            (1, _) => format!("One clue is redundant: {redundant}."),
            (each, all) if each == all => {
                format!("{each} clues are redundant, and can all go: {redundant}.")
            }
            (each, 1) => format!("{each} clues are redundant, each by itself: {redundant}."),
            (each, all) => format!(
                "{each} clues are redundant, each by itself: {redundant}.\nThese {all} can go together: {removable}."
            ),
        };
        report.extend(verdict.lines().map(|line| line.to_string().into()));
        report.extend(self.pointing_at(&found.redundant));
        if !found.undecided.is_empty() {
            report.push(
                format!("The search could not settle {}.", self.names(&found.undecided, "or"))
                    .into(),
            );
        }
        if let (Some(first), Some(at)) = (found.steps.first(), found.grade.hardest) {
            let steps = counted(found.steps.len(), "step");
            report.push(format!("Solving takes {steps}, and starts here: {}", first.text).into());
            report.push(format!("The hardest is step {}: {}", at + 1, found.steps[at].text).into());
            let used =
                found.grade.techniques.iter().map(|(name, count)| format!("{name} ({count})"));
            report.push(format!("It uses {}.", listed(used, "and")).into());
            let before: Vec<Move> =
                found.steps[..at].iter().flat_map(|step| step.moves.clone()).collect();
            report.push(shaded(super::scene(&*self.board, &before), found.steps[at].cells.clone()));
        }
        report
    }
}

/// The genre's own shading would pass for ours, so it goes.
fn shaded(mut scene: Scene, cells: Vec<Cell>) -> ReportBlock {
    scene.marks.retain(|mark| !matches!(mark, Mark::Shade(_)));
    scene.marks.push(Mark::Shade(cells));
    scene.into()
}

impl SolveResult for Analysed {
    fn verdict(&self) -> Verdict {
        match self.analysis {
            Analysis::Multiple(_) => Verdict::Multiple,
            Analysis::Unsolvable(_) => Verdict::Unsolvable,
            Analysis::Unique(_) => Verdict::Unique,
        }
    }

    fn fields(&self) -> Fields {
        let model = self.model();
        let site = |var| model.variable(var).site.to_string();
        match &self.analysis {
            Analysis::Multiple(found) => {
                let candidates = model.answer().zip(&found.candidates.values);
                let undecided = found.candidates.undecided.iter();
                let mut fields = fields! {
                    "solutions": found.count.solutions,
                    "complete": found.count.complete,
                    "candidates": Fields::from_iter(candidates.map(|(var, values)| (site(var), json!(values)))),
                    "undecided": Vec::from_iter(undecided.map(|it| fields! { "place": site(it.var), "value": it.value })),
                    "add": Value::Null,
                };
                if let Some((additions, solution)) = &found.additions {
                    let object = |it: &Addition| self.object(&it.clue, solution);
                    fields.extend(fields! { "add": Vec::from_iter(additions.iter().map(object)) });
                    fields.extend(drawing(model, solution, SOLUTION));
                }
                if let Some(retouched) = &found.retouched {
                    fields.extend(
                        fields! { "change": model.cells_of(retouched.changed.iter().copied()) },
                    );
                }
                fields
            }
            Analysis::Unsolvable(found) => {
                let repair = |(clue, is_unique): &(Clue, bool)| {
                    let mut object = self.object(clue, &self.draft.givens);
                    object.extend(
                        fields! { "leaves": if *is_unique { "unique" } else { "multiple" } },
                    );
                    object
                };
                fields! {
                    "clash": fields! { "clues": self.objects(&found.clues), "rules": found.rules },
                    "drop": Vec::from_iter(found.repairs.iter().map(repair)),
                    "drop_together": self.objects(&found.joint_repair),
                }
            }
            Analysis::Unique(found) => {
                let mut fields = drawing(model, &found.solution, SOLUTION);
                fields.extend(fields! {
                    "difficulty": found.grade.difficulty,
                    "score": found.grade.score,
                    "redundant": self.objects(&found.redundant),
                    "removable": self.objects(&found.removable),
                    "undecided": self.objects(&found.undecided),
                    "start": found.steps.first().map(|step| &step.cells),
                    "hardest": found.grade.hardest,
                    "steps": found.steps,
                });
                fields
            }
        }
    }

    fn report(&self) -> Vec<ReportBlock> {
        match &self.analysis {
            Analysis::Multiple(found) => self.ambiguity(found),
            Analysis::Unsolvable(found) => self.contradiction(found),
            Analysis::Unique(found) => self.review(found),
        }
    }

    fn moves(&self) -> Box<dyn Iterator<Item = Move> + '_> {
        Box::new(std::iter::empty())
    }

    fn steps(&self) -> &[Step] {
        match &self.analysis {
            Analysis::Unique(found) if self.explains => &found.steps,
            _ => &[],
        }
    }

    /// The draft with the first advice taken, if that leaves one solution and a file can hold it.
    fn solved_board(&self) -> Option<Arc<dyn Board>> {
        let (mut givens, mut solution) = (self.draft.givens.clone(), None);
        match &self.analysis {
            Analysis::Unique(found) => solution = Some(&found.solution),
            Analysis::Multiple(Ambiguity { retouched: Some(it), .. }) => {
                (givens, solution) = (self.clues_of(&it.solution), Some(&it.solution));
            }
            Analysis::Multiple(found) => {
                let (additions, only) = found.additions.as_ref()?;
                additions.iter().for_each(|it| it.write(&mut givens));
                solution = Some(only);
            }
            Analysis::Unsolvable(found) => {
                let is_erasable = |it: &&(Clue, bool)| it.1 && !matches!(it.0, Clue::Rule(_));
                found.repairs.iter().find(is_erasable)?.0.erase(self.model(), &mut givens);
            }
        }
        let board = self.board.with_givens(givens)?;
        Some(match solution.filter(|_| self.draft.intended.is_some()) {
            Some(solution) => board.with_solution(solution.clone()),
            None => board,
        })
    }
}
