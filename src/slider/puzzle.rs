//! A slider as a file holds it: numbered tiles, a goal, and perhaps a solution.

use std::sync::Arc;

use super::generate;
use super::play::Play;
use super::read::NAME;
use super::scramble::Scramble;
use super::solve::Outcome;
use crate::engine::{
    Board, Controls, Failure, Generator, Move, Position, ReportBlock, Request, Scene, SolveOptions,
    SolveResult, Square, Style,
};
use crate::format::{Writer, counted};
use crate::grid::{Cell, Direction, Grid, Size};
use crate::work::Context;

/// Each number below the board's area once, with 0 for the empty square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tiles {
    numbers: Grid<u16>,
    blank: Cell,
}

impl Tiles {
    pub fn new(numbers: Grid<u16>) -> Self {
        let blank = numbers.values().iter().position(|&number| number == 0);
        Self { blank: numbers.size().cell(blank.expect("one square is empty")), numbers }
    }

    pub fn ascending(size: Size) -> Self {
        Self::new(Grid::from_fn(size, |cell| ((size.index(cell) + 1) % size.area()) as u16))
    }

    pub fn size(&self) -> Size {
        self.numbers.size()
    }

    pub fn blank(&self) -> Cell {
        self.blank
    }

    pub fn number(&self, square: Cell) -> u16 {
        self.numbers[square]
    }

    /// These tiles, named by their squares in `goal`.
    pub fn scramble(&self, goal: &Self) -> Scramble {
        let mut homes = vec![goal.blank; goal.size().area()];
        goal.numbers.iter().for_each(|(home, &number)| homes[usize::from(number)] = home);
        Scramble::new(self.numbers.map(|&number| homes[usize::from(number)]), self.blank)
    }

    /// The tiles of a scramble whose goal this is.
    pub fn scrambled(&self, board: &Scramble) -> Self {
        Self::new(Grid::from_fn(self.size(), |square| self.numbers[board.home(square)]))
    }

    /// The tiles after some moves, or the index of the move that leaves the board. This checks the
    /// solvers' answers, so it shares no code with them.
    pub fn replay(&self, moves: impl IntoIterator<Item = Direction>) -> Result<Self, usize> {
        let Self { mut numbers, mut blank } = self.clone();
        for (turn, way) in moves.into_iter().enumerate() {
            let next = numbers.size().step(blank, way).ok_or(turn)?;
            numbers[blank] = std::mem::take(&mut numbers[next]);
            blank = next;
        }
        Ok(Self { numbers, blank })
    }

    /// How a scramble with this goal looks.
    pub fn scene(&self, board: &Scramble) -> Scene {
        let square = |square| match self.numbers[board.home(square)] {
            0 => Square::Gap,
            number => Square::Tile { number: number.into(), in_place: board.is_home(square) },
        };
        Scene::new(Style::TILES, Grid::from_fn(self.size(), square))
    }

    fn write(&self, name: &str, out: &mut Writer) {
        out.grid(name, &self.numbers, |&number| Label(number));
    }
}

struct Label(u16);

impl std::fmt::Display for Label {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.0 == 0 { f.write_str("#") } else { self.0.fmt(f) }
    }
}

pub struct Puzzle {
    /// A template has none.
    pub start: Option<Tiles>,
    pub goal: Tiles,
    /// As it was stored, right or wrong.
    pub solution: Option<Vec<Direction>>,
}

pub const UNSOLVABLE: &str =
    "no moves lead to the goal; exchange any two tiles to make it solvable";

impl Puzzle {
    /// The tiles after the moves already played. A template shows its goal.
    pub fn tiles(&self, played: &[Move]) -> Tiles {
        let start = self.start.as_ref().unwrap_or(&self.goal);
        start.replay(slides(played)).expect("the moves played are legal")
    }

    pub fn scramble(&self, played: &[Move]) -> Scramble {
        self.tiles(played).scramble(&self.goal)
    }

    fn has_usual_goal(&self) -> bool {
        self.goal == Tiles::ascending(self.size())
    }

    fn check_solution(&self, moves: &[Direction], from: &Tiles) -> Result<(), Failure> {
        match from.replay(moves.iter().copied()) {
            Ok(end) if end == self.goal => Ok(()),
            Ok(end) => {
                let board = end.scramble(&self.goal);
                let misplaced =
                    counted(board.tiles().filter(|(at, home)| at != home).count(), "tile");
                Err(Failure::no(format!("the solution leaves {misplaced} out of place")))
            }
            Err(turn) => Err(Failure::no(format!(
                "move {} of the solution, `{}`, leaves the board",
                turn + 1,
                moves[turn].letter()
            ))),
        }
    }
}

pub fn slides(moves: &[Move]) -> impl Iterator<Item = Direction> {
    moves.iter().filter_map(|step| step.direction())
}

impl Board for Puzzle {
    fn kind(&self) -> &str {
        NAME
    }

    fn size(&self) -> Size {
        self.goal.size()
    }

    fn is_template(&self) -> bool {
        self.start.is_none()
    }

    fn write(&self, out: &mut Writer) {
        match &self.start {
            Some(start) => start.write("board", out),
            None => out.setting("size", self.size()),
        }
        if !self.has_usual_goal() {
            self.goal.write("goal", out);
        }
        if let Some(moves) = &self.solution {
            out.words("solution", "", moves.iter().map(|way| way.letter()));
        }
    }

    fn rules(&self) -> Vec<String> {
        const MAX_SPELLED_OUT: usize = 100;
        let aim = if self.has_usual_goal() {
            "the tiles are in order, with the empty square last".to_string()
        } else if self.size().area() <= MAX_SPELLED_OUT {
            let row = |row: &[u16]| {
                row.iter().map(|&it| Label(it).to_string()).collect::<Vec<_>>().join(" ")
            };
            let rows: Vec<String> = self.goal.numbers.rows().map(row).collect();
            format!("the rows read {}", rows.join(" / "))
        } else {
            "the board matches the `goal` in its file".to_string()
        };
        vec![format!("Slide tiles into the empty square until {aim}.")]
    }

    fn controls(&self) -> Controls {
        Controls::Slide
    }

    fn start(self: Arc<Self>) -> Result<Box<dyn Position>, Failure> {
        Ok(Box::new(Play::new(self)))
    }

    fn scene(&self, played: &[Move]) -> Scene {
        self.goal.scene(&self.scramble(played))
    }

    fn printed_answer(&self, played: &[Move], context: &Context) -> Result<ReportBlock, Failure> {
        super::solve::printed(self, played, context).map(ReportBlock::Text)
    }

    fn solve(
        self: Arc<Self>,
        played: &[Move],
        options: &SolveOptions,
        context: &Context,
    ) -> Result<Box<dyn SolveResult>, Failure> {
        Ok(Box::new(Outcome::new(self, played, options, context)?))
    }

    fn check(&self, played: &[Move], _context: &Context) -> Result<(), Failure> {
        if !self.scramble(&[]).is_solvable() {
            return Err(Failure::no(format!("unsolvable: {UNSOLVABLE}")));
        }
        // We store a solution from the start, but one that goes on from the moves played is right
        // too.
        self.solution.as_ref().map_or(Ok(()), |moves| {
            let onwards = self.check_solution(moves, &self.tiles(played));
            onwards.or_else(|_| self.check_solution(moves, &self.tiles(&[])))
        })
    }

    fn generator(&self, request: &Request) -> Result<Box<dyn Generator>, Failure> {
        let size = request.size_or(self.size(), super::read::LIMITS)?;
        if size != self.size() && !self.has_usual_goal() {
            let own = self.size();
            return Err(Failure::invalid(format!(
                "this puzzle's `goal` is {own}, so it makes no {size} boards"
            )));
        }
        let goal = if size == self.size() { self.goal.clone() } else { Tiles::ascending(size) };
        Ok(Box::new(generate::ScrambleGenerator::new(goal, request)?))
    }
}
