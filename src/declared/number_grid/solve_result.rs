//! The answer to a grid of numbers, in words, in JSON and as moves.

use std::sync::Arc;

use serde_json::json;

use super::{NumberBoard, solved_scene, some_of};
use crate::engine::{
    Board, Failure, Fields, Move, ReportBlock, SolveOptions, SolveResult, Step, Verdict, fields,
};
use crate::format::counted;
use crate::grid::{Edge, EdgeKind, Grid};
use crate::model::{Assignment, Model, Site};
use crate::reasoning::{Answer, Count, Grade};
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
    let (mut count, mut grade, mut steps) = (None, None, Vec::new());
    if let Some(limit) = options.count_up_to {
        count = Some(match answer {
            Answer::Unsolvable(_) => Count { solutions: 0, complete: true },
            _ => grid.reason(|reasoner| reasoner.count(&grid.givens, limit, deadline))?,
        });
    }
    if let Answer::Unique(solution) = &answer
        && (options.grade || options.explain)
    {
        grid.prove_patterns(context)?;
        let explained =
            grid.reason(|it| it.assess(&grid.givens, solution, options.explain, deadline))?;
        (grade, steps) = (options.grade.then_some(explained.0), explained.1);
    }
    Ok(Box::new(Solved { played: played.to_vec(), board, answer, count, grade, steps }))
}

struct Solved {
    board: Arc<dyn NumberBoard>,
    played: Vec<Move>,
    answer: Answer,
    count: Option<Count>,
    grade: Option<Grade>,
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

/// Whichever of its cells, links and borders a solution has, under these names.
pub(super) fn drawing(
    model: &Model,
    solution: &Assignment,
    [cells, links, borders]: [&str; 3],
) -> Fields {
    let kind_of =
        |var| if let Site::Edge(edge) = model.variable(var).site { Some(edge.kind) } else { None };
    // A border with no variable is a wall that is always there.
    let table = |kind: EdgeKind, vertical| {
        Grid::from_fn(kind.table(model.size, vertical), |start| {
            let var = model.answer_at(Site::Edge(Edge { kind, vertical, start }));
            var.map_or(Some((kind == EdgeKind::Border).into()), |var| solution[var])
        })
    };
    let mut fields = Fields::new();
    if model.answer().next().and_then(kind_of).is_none() {
        fields.insert(cells.into(), json!(model.grid_of(solution)));
    }
    for (kind, name, [across, down]) in [
        (EdgeKind::Link, links, ["across", "down"]),
        (EdgeKind::Border, borders, ["horizontal", "vertical"]),
    ] {
        if model.answer().any(|var| kind_of(var) == Some(kind)) {
            fields.insert(
                name.into(),
                json!({ across: table(kind, false), down: table(kind, true) }),
            );
        }
    }
    fields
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
        let mut fields = match &self.answer {
            Answer::Unique(solution) => {
                drawing(&grid.model, solution, ["solution", "links", "borders"])
            }
            Answer::Multiple(first, second) => {
                let mut fields = drawing(&grid.model, first, ["solution", "links", "borders"]);
                fields.extend(drawing(
                    &grid.model,
                    second,
                    ["other", "other_links", "other_borders"],
                ));
                fields.extend(fields! { "differ_at": grid.differing_sites(first, second) });
                fields
            }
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
        if let Some(Grade { difficulty, score, techniques, .. }) = &self.grade {
            let counts = techniques.iter().map(|(name, count)| (name.clone(), json!(count)));
            let counts = Fields::from_iter(counts);
            fields
                .extend(fields! { "difficulty": difficulty, "score": score, "techniques": counts });
        }
        fields
    }

    fn report(&self) -> Vec<ReportBlock> {
        let (board, grid) = (&*self.board, self.board.grid());
        let mut report: Vec<ReportBlock> = match &self.answer {
            Answer::Unique(solution) => {
                vec![
                    "There is exactly one solution.".to_string().into(),
                    solved_scene(board, solution).into(),
                ]
            }
            Answer::Multiple(first, second) => {
                let cells = some_of(&grid.differing_sites(first, second));
                let text = format!("There are several solutions. These two differ at {cells}.");
                vec![
                    text.into(),
                    solved_scene(board, first).into(),
                    solved_scene(board, second).into(),
                ]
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
        let grade = self.grade.as_ref().map(|grade| format!("Difficulty: {}.", grade.difficulty));
        report.extend(grade.map(ReportBlock::Text));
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
