//! The answer to a grid of numbers, in words, in JSON and as moves.

use std::sync::Arc;

use serde_json::json;

use super::{NumberBoard, scene_of, some_of};
use crate::engine::{
    Board, Difficulty, Failure, Fields, Move, ReportBlock, SolveOptions, SolveResult, Step,
    Verdict, fields,
};
use crate::format::counted;
use crate::model::Assignment;
use crate::reasoning::{Answer, Count};
use crate::work::Context;

/// Solves from the givens. What was `played` matters only to the moves that follow.
pub fn solve(
    board: Arc<dyn NumberBoard>,
    played: &[Move],
    options: &SolveOptions,
    context: &Context,
) -> Result<Box<dyn SolveResult>, Failure> {
    let (grid, deadline) = (board.grid(), &context.deadline);
    let answer = grid.answer(context)?;
    let (mut count, mut difficulty, mut steps) = (None, None, Vec::new());
    if let Some(limit) = options.count_up_to {
        count = Some(match answer {
            Answer::Unsolvable(_) => Count { solutions: 0, complete: true },
            _ => grid.reason(|reasoner| reasoner.count(&grid.givens, limit, deadline))?,
        });
    }
    if let Answer::Unique(solution) = &answer {
        if options.grade {
            difficulty =
                Some(grid.reason(|reasoner| reasoner.grade(&grid.givens, solution, deadline))?);
        }
        if options.explain {
            steps = grid.reason(|reasoner| reasoner.explain(&grid.givens, solution, deadline))?;
        }
    }
    Ok(Box::new(Solved { played: played.to_vec(), board, answer, count, difficulty, steps }))
}

struct Solved {
    board: Arc<dyn NumberBoard>,
    played: Vec<Move>,
    answer: Answer,
    count: Option<Count>,
    difficulty: Option<Difficulty>,
    steps: Vec<Step>,
}

impl Solved {
    fn solution(&self) -> Option<&Assignment> {
        match &self.answer {
            Answer::Unique(solution) | Answer::Multiple(solution, _) => Some(solution),
            Answer::Unsolvable(_) => None,
        }
    }
}

impl SolveResult for Solved {
    fn verdict(&self) -> Verdict {
        match self.answer {
            Answer::Unique(_) => Verdict::Unique,
            Answer::Multiple(..) => Verdict::Multiple,
            Answer::Unsolvable(_) => Verdict::Unsolvable,
        }
    }

    fn fields(&self) -> Fields {
        let grid = self.board.grid();
        let rows = |entries| grid.model.grid_of(entries);
        let mut fields = match &self.answer {
            Answer::Unique(solution) => fields! { "solution": rows(solution) },
            Answer::Multiple(first, second) => fields! {
                "solution": rows(first),
                "other": rows(second),
                "differ_at": grid.differing_sites(first, second),
            },
            Answer::Unsolvable(clash) => {
                let givens = clash
                    .givens
                    .iter()
                    .filter_map(|&(var, value)| grid.model.move_for(var, Some(value)));
                fields! { "clash": json!({ "rules": clash.rules(&grid.model), "givens": Vec::from_iter(givens) }) }
            }
        };
        if let Some(Count { solutions, complete }) = self.count {
            fields.extend(fields! { "solutions": solutions, "complete": complete });
        }
        if let Some(difficulty) = self.difficulty {
            fields.extend(fields! { "difficulty": difficulty });
        }
        fields
    }

    fn report(&self) -> Vec<ReportBlock> {
        let (board, grid) = (&*self.board, self.board.grid());
        let mut report: Vec<ReportBlock> = match &self.answer {
            Answer::Unique(solution) => {
                vec![
                    "There is exactly one solution.".to_string().into(),
                    scene_of(board, solution).into(),
                ]
            }
            Answer::Multiple(first, second) => {
                let cells = some_of(&grid.differing_sites(first, second));
                let text = format!("There are several solutions. These two differ at {cells}.");
                vec![text.into(), scene_of(board, first).into(), scene_of(board, second).into()]
            }
            Answer::Unsolvable(clash) => {
                vec![format!("There is no solution: {}.", clash.describe(&grid.model)).into()]
            }
        };
        report.extend(self.count.map(|Count { solutions, complete }| {
            let solutions = counted(usize::try_from(solutions).unwrap_or(usize::MAX), "solution");
            ReportBlock::Text(format!(
                "Counted: {}{solutions}.",
                if complete { "" } else { "more than " }
            ))
        }));
        report
            .extend(self.difficulty.map(|tier| ReportBlock::Text(format!("Difficulty: {tier}."))));
        report
    }

    fn moves(&self) -> Box<dyn Iterator<Item = Move> + '_> {
        let Some(solution) = self.solution() else { return Box::new(std::iter::empty()) };
        let grid = self.board.grid();
        let entries = grid.entries_after(&self.played);
        if grid.is_won_by(&entries) {
            return Box::new(std::iter::empty());
        }
        // Wrong entries go first, since a right value may be refused as a repeat of one.
        let unlike = grid.differences(&entries, solution);
        let erasures = unlike.iter().filter(|&&var| entries[var].is_some()).map(|&var| (var, None));
        let writes = unlike.iter().map(|&var| (var, solution[var]));
        let changes = erasures.chain(writes.filter(|&(var, value)| value != grid.default_of(var)));
        let moves = changes.filter_map(|(var, value)| grid.model.move_for(var, value));
        Box::new(moves.collect::<Vec<_>>().into_iter())
    }

    fn steps(&self) -> &[Step] {
        &self.steps
    }

    fn solved_board(&self) -> Option<Arc<dyn Board>> {
        Some(self.board.with_solution(self.solution()?.clone()))
    }
}
