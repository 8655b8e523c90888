//! Picks a solver, checks its moves, and words the answer.

use std::sync::Arc;
use std::time::Duration;

use super::explain;
use super::fast::{self, Effort};
use super::optimal::{self, SearchStats, astar, conflicts};
use super::puzzle::{Puzzle, UNSOLVABLE, slides};
use super::scramble::Scramble;
use crate::engine::{
    Board, Failure, Fields, Method, Move, Notation, ReportBlock, SolveOptions, SolveResult, Step,
    Verdict, fields,
};
use crate::format::counted;
use crate::grid::Direction;
use crate::work::{Context, Deadline};

/// The largest board that `auto` solves optimally.
const OPTIMAL_SQUARES: usize = 16;
/// The time allowed past a timeout, to find some solution to show.
const GRACE: Duration = Duration::from_millis(250);

/// What the search came to.
pub struct SearchResult {
    pub verdict: Verdict,
    pub moves: Option<Vec<Direction>>,
    pub stats: SearchStats,
}

impl SearchResult {
    fn new(
        puzzle: &Puzzle,
        played: &[Move],
        method: Method,
        context: &Context,
    ) -> Result<Self, Failure> {
        let tiles = puzzle.tiles(played);
        let board = tiles.scramble(&puzzle.goal);
        if !board.is_solvable() {
            return Ok(Self {
                verdict: Verdict::Unsolvable,
                moves: None,
                stats: SearchStats::default(),
            });
        }
        let mut stats = SearchStats { lower_bound: conflicts::lower_bound(&board), nodes: 0 };
        let (verdict, moves) = match search(&board, method, context, &mut stats) {
            Ok(moves) => (Verdict::Solved, Some(moves)),
            Err(Failure::TimedOut) => {
                let grace = Deadline::never().within(GRACE);
                (Verdict::Timeout, fast::solve(&board, Effort::Quick, &grace, &mut stats).ok())
            }
            Err(failure) => return Err(failure),
        };
        if let Some(moves) = &moves {
            let end = tiles.replay(moves.iter().copied());
            assert!(end.as_ref() == Ok(&puzzle.goal), "the solver's moves miss the goal");
            assert!(stats.lower_bound <= moves.len(), "the solver's lower bound is too high");
        }
        Ok(Self { verdict, moves, stats })
    }

    pub fn is_optimal(&self) -> bool {
        self.moves.as_ref().is_some_and(|moves| moves.len() == self.stats.lower_bound)
    }
}

fn search(
    board: &Scramble,
    method: Method,
    context: &Context,
    stats: &mut SearchStats,
) -> Result<Vec<Direction>, Failure> {
    match method {
        Method::Astar => astar::shortest(board, astar::MAX_BYTES, context, stats),
        Method::Ida => Ok(optimal::shortest(board, context, stats)?),
        Method::Auto if board.size().area() <= OPTIMAL_SQUARES => {
            Ok(optimal::shortest(board, context, stats)?)
        }
        Method::Auto | Method::Fast => {
            Ok(fast::solve(board, Effort::Full, &context.deadline, stats)?)
        }
    }
}

/// The answer for a printed page.
pub fn printed(puzzle: &Puzzle, played: &[Move], context: &Context) -> Result<String, Failure> {
    let found = SearchResult::new(puzzle, played, Method::Auto, context)?;
    match (found.verdict, found.moves) {
        (Verdict::Solved, Some(moves)) => {
            let groups: Vec<String> =
                moves.chunks(5).map(|it| Notation::Gap.spell(it.iter().copied())).collect();
            Ok(format!(
                "{} of the empty square: {}",
                counted(moves.len(), "move"),
                groups.join(" ")
            ))
        }
        (Verdict::Timeout, _) => Err(Failure::TimedOut),
        _ => Err(Failure::no(format!("unsolvable: {UNSOLVABLE}"))),
    }
}

pub struct Outcome {
    puzzle: Arc<Puzzle>,
    played: Vec<Move>,
    notation: Notation,
    found: SearchResult,
    steps: Vec<Step>,
}

impl Outcome {
    pub fn new(
        puzzle: Arc<Puzzle>,
        played: &[Move],
        options: &SolveOptions,
        context: &Context,
    ) -> Result<Self, Failure> {
        let found = SearchResult::new(&puzzle, played, options.method, context)?;
        let explained =
            || explain::steps(&puzzle.scramble(played), &puzzle.goal, &found, options.notation);
        let steps = if options.explain { explained() } else { Vec::new() };
        Ok(Self { puzzle, played: played.to_vec(), notation: options.notation, found, steps })
    }

    fn spelled(&self) -> Option<String> {
        self.found.moves.as_ref().map(|moves| self.notation.spell(moves.iter().copied()))
    }

    fn summary(&self) -> String {
        let least = self.found.stats.lower_bound;
        let length = self.found.moves.as_ref().map(|moves| counted(moves.len(), "move"));
        match (self.found.verdict, length) {
            (Verdict::Unsolvable, _) => format!("Unsolvable: {UNSOLVABLE}."),
            (Verdict::Timeout, None) => {
                format!("The time ran out. At least {least} moves are needed.")
            }
            (Verdict::Timeout, Some(length)) => {
                format!(
                    "The time ran out. At least {least} moves are needed; the best so far has {length}:"
                )
            }
            (_, Some(length)) if least > 0 && self.found.is_optimal() => {
                format!("Solved in {length}, the fewest possible:")
            }
            (_, Some(length)) if least > 0 => {
                format!("Solved in {length}, not proved the fewest (at least {least} are needed):")
            }
            _ => "Already solved.".to_string(),
        }
    }
}

impl SolveResult for Outcome {
    fn verdict(&self) -> Verdict {
        self.found.verdict
    }

    fn fields(&self) -> Fields {
        let SearchResult { verdict, moves, stats } = &self.found;
        let mut fields = Fields::new();
        if let Some(moves) = moves {
            fields.insert("moves".to_string(), self.spelled().into());
            fields.insert("length".to_string(), moves.len().into());
        }
        if *verdict != Verdict::Unsolvable {
            fields.extend(fields! {
                "optimal": self.found.is_optimal(),
                "lower_bound": stats.lower_bound,
                "nodes": stats.nodes,
            });
        }
        fields
    }

    fn report(&self) -> Vec<ReportBlock> {
        let moves = self.spelled().filter(|moves| !moves.is_empty());
        let words = [self.summary()].into_iter().chain(moves).map(ReportBlock::Text);
        [self.puzzle.scene(&self.played).into()].into_iter().chain(words).collect()
    }

    fn moves(&self) -> Box<dyn Iterator<Item = Move> + '_> {
        Box::new(self.found.moves.iter().flatten().copied().map(Move::Slide))
    }

    fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Its solution runs from the start, so that it stays right as the game goes on.
    fn solved_board(&self) -> Option<Arc<dyn Board>> {
        let moves = slides(&self.played).chain(self.found.moves.as_ref()?.iter().copied());
        let (start, goal) = (self.puzzle.start.clone(), self.puzzle.goal.clone());
        Some(Arc::new(Puzzle { start, goal, solution: Some(moves.collect()) }))
    }
}
