//! Runs the search, replays its moves, and words the answer.

use std::sync::Arc;

use super::level::{Layout, Level};
use super::puzzle::Puzzle;
use super::search::{Effort, MAX_BYTES, Outcome, Searched, search};
use crate::engine::{
    Board, Difficulty, Failure, Fields, Method, Move, ReportBlock, SolveOptions, SolveResult, Step,
    Verdict, fields,
};
use crate::format::counted;
use crate::grid::Cell;
use crate::work::Context;

const UNSOLVABLE: &str = "no moves lead to the goal";

/// A move that counts, with the free ones that lead up to it.
#[derive(Clone)]
pub struct Turn {
    pub moves: Vec<Move>,
    /// False only for free moves at the very end.
    counts: bool,
    /// The cells that its last move changes.
    pub cells: Vec<Cell>,
    /// `move B from C2 to C4`
    pub words: String,
}

/// What the search came to, checked by the plain rules.
pub struct Solved {
    searched: Searched,
    pub turns: Vec<Turn>,
    pub length: usize,
    counts_steps: bool,
    has_free_moves: bool,
}

impl Solved {
    pub fn new(
        level: &Level,
        start: &Layout,
        counts_steps: bool,
        effort: Effort,
        context: &Context,
    ) -> Self {
        let mut searched = search(level, start, counts_steps, effort, &context.deadline);
        let (mut turns, mut length) = (Vec::<Turn>::new(), 0);
        if let Outcome::Solved(moves) = &mut searched.outcome {
            let (mut layout, mut played) = (start.clone(), 0);
            // A solution that is not the shortest may pass through a win, where a game ends.
            while !level.is_won(&layout) {
                let step = *moves.get(played).expect("the solver's moves reach the goal");
                let words = described(level, &layout, step);
                let change = level.play(&mut layout, step).expect("the solver's moves are legal");
                let mut moves =
                    turns.pop_if(|last| !last.counts).map_or(Vec::new(), |walk| walk.moves);
                moves.push(step);
                turns.push(Turn { moves, counts: !change.is_free, cells: change.cells(), words });
                (played, length) =
                    (played + 1, length + usize::from(counts_steps || !change.is_free));
            }
            moves.truncate(played);
            assert!(searched.lower_bound <= length, "the solver's lower bound is too high");
        }
        Self { searched, turns, length, counts_steps, has_free_moves: level.rules.has_free_moves() }
    }

    /// Itself if it has a solution, or else why not.
    pub fn found(self) -> Result<Self, Failure> {
        match self.searched.outcome {
            Outcome::Solved(_) => Ok(self),
            Outcome::Unsolvable => Err(Failure::no(format!("unsolvable: {UNSOLVABLE}"))),
            Outcome::TimedOut => Err(Failure::TimedOut),
            Outcome::OutOfMemory => Err(Failure::no(out_of_memory())),
        }
    }

    pub fn is_unsolvable(&self) -> bool {
        self.searched.outcome == Outcome::Unsolvable
    }

    fn moves(&self) -> Option<&[Move]> {
        if let Outcome::Solved(moves) = &self.searched.outcome { Some(moves) } else { None }
    }

    pub fn is_optimal(&self) -> bool {
        self.moves().is_some() && self.length == self.searched.lower_bound
    }

    /// `12 moves`, in words that say what was counted.
    pub fn counted(&self) -> String {
        match (self.counts_steps, self.has_free_moves) {
            (true, _) => counted(self.length, "step"),
            (false, true) => format!("{} besides walking", counted(self.length, "move")),
            (false, false) => counted(self.length, "move"),
        }
    }

    /// Steering is spelt as LURD, in groups of this many letters: upper case for moves that count
    /// among free ones.
    pub fn spelled(&self, group: usize) -> String {
        let mut text = String::new();
        let marked = self.turns.iter().flat_map(|turn| {
            let last = turn.moves.len() - 1;
            turn.moves.iter().enumerate().map(move |(at, step)| (step, turn.counts && at == last))
        });
        for (at, (step, counts)) in marked.enumerate() {
            if at > 0 && (step.direction().is_none() || at % group == 0) {
                text.push(' ');
            }
            let word = step.to_string();
            text += &if counts && self.has_free_moves { word.to_ascii_uppercase() } else { word };
        }
        text
    }
}

fn out_of_memory() -> String {
    format!("the search reached its limit of {} GiB of memory", MAX_BYTES >> 30)
}

fn described(level: &Level, layout: &Layout, step: Move) -> String {
    let name = |cell: Cell| match layout[cell].map(|it| (&level.rules.pieces[it.kind], it.symbol)) {
        Some((kind, symbol)) if kind.is_block => symbol.to_string(),
        Some((kind, _)) => format!("the {}", kind.name),
        None => "the floor".to_string(),
    };
    match (step, level.steered_cell(layout)) {
        (Move::Shift(from, to), _) => format!("move {} from {from} to {to}", name(from)),
        (Move::Slide(way), Some(from)) => {
            let way_name = ["up", "down", "left", "right"][way as usize];
            match level.size().step(from, way).filter(|&next| layout[next].is_some()) {
                Some(next) => format!("go {way_name} against {} at {next}", name(next)),
                None => format!("go {way_name} from {from}"),
            }
        }
        _ => format!("press {step}"),
    }
}

pub struct Answer {
    puzzle: Arc<Puzzle>,
    played: Vec<Move>,
    solved: Solved,
    difficulty: Option<Difficulty>,
    steps: Vec<Step>,
}

impl Answer {
    pub fn new(
        puzzle: Arc<Puzzle>,
        played: &[Move],
        options: &SolveOptions,
        context: &Context,
    ) -> Self {
        let effort = match options.method {
            Method::Auto => Effort::USUAL,
            Method::Astar | Method::Ida => Effort::SHORTEST,
            Method::Fast => Effort::ANY,
        };
        let solved = Solved::new(
            &puzzle.level,
            &puzzle.layout(played),
            options.counts_steps,
            effort,
            context,
        );
        let is_graded = options.grade && solved.is_optimal() && !options.counts_steps;
        let step = |turn: &Turn| Step {
            text: format!("{}{}.", turn.words[..1].to_uppercase(), &turn.words[1..]),
            cells: turn.cells.clone(),
            moves: turn.moves.clone(),
            ..Step::default()
        };
        Self {
            steps: solved.turns.iter().filter(|_| options.explain).map(step).collect(),
            difficulty: is_graded.then(|| puzzle.genre.recipe.tier_of(solved.length)),
            played: played.to_vec(),
            puzzle,
            solved,
        }
    }

    fn summary(&self) -> String {
        let (least, length) = (self.solved.searched.lower_bound, self.solved.counted());
        match self.solved.searched.outcome {
            Outcome::Unsolvable => format!("Unsolvable: {UNSOLVABLE}."),
            Outcome::TimedOut => {
                format!("The time ran out. A solution has at least {}.", counted(least, "move"))
            }
            Outcome::OutOfMemory => format!(
                "Stopped: {}. A solution has at least {}.",
                out_of_memory(),
                counted(least, "move")
            ),
            _ if self.solved.turns.is_empty() => "Already solved.".to_string(),
            _ if self.solved.is_optimal() => format!("Solved in {length}, the fewest possible:"),
            _ => {
                format!("Solved in {length}, not proved the fewest (at least {least} are needed):")
            }
        }
    }
}

impl SolveResult for Answer {
    fn verdict(&self) -> Verdict {
        match self.solved.searched.outcome {
            Outcome::Solved(_) => Verdict::Solved,
            Outcome::Unsolvable => Verdict::Unsolvable,
            Outcome::TimedOut | Outcome::OutOfMemory => Verdict::Timeout,
        }
    }

    fn fields(&self) -> Fields {
        let (solved, mut fields) = (&self.solved, Fields::new());
        if solved.moves().is_some() {
            fields.extend(fields! { "moves": solved.spelled(usize::MAX), "length": solved.length });
        }
        if !solved.is_unsolvable() {
            let Searched { lower_bound, nodes, .. } = solved.searched;
            fields.extend(fields! { "optimal": solved.is_optimal(), "lower_bound": lower_bound, "nodes": nodes });
        }
        if solved.searched.outcome == Outcome::OutOfMemory {
            fields.extend(fields! { "out_of_memory": true });
        }
        fields.extend(self.difficulty.into_iter().flat_map(|tier| fields! { "difficulty": tier }));
        fields
    }

    fn report(&self) -> Vec<ReportBlock> {
        let moves = Some(self.solved.spelled(usize::MAX)).filter(|moves| !moves.is_empty());
        let tier = self.difficulty.map(|tier| format!("Difficulty: {tier}"));
        let words = [self.summary()].into_iter().chain(moves).chain(tier).map(ReportBlock::Text);
        [self.puzzle.scene(&self.played).into()].into_iter().chain(words).collect()
    }

    fn moves(&self) -> Box<dyn Iterator<Item = Move> + '_> {
        Box::new(self.solved.moves().into_iter().flatten().copied())
    }

    fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Its solution runs from the start, so that it stays right as the game goes on.
    fn solved_board(&self) -> Option<Arc<dyn Board>> {
        let solution = Some([&self.played, self.solved.moves()?].concat());
        Some(Arc::new(Puzzle { solution, ..Puzzle::clone(&self.puzzle) }))
    }
}
