//! A move puzzle as a file holds it: a level, where its pieces start, and perhaps a solution.

use std::sync::Arc;

use super::answer::{Answer, Solved};
use super::generate::LevelGenerator;
use super::genre::Genre;
use super::level::{Floor, Layout, Level};
use super::play::Play;
use super::search::Effort;
use super::{notation, scene};
use crate::engine::{
    Board, Controls, Failure, Generator, Move, Position, ReportBlock, Request, Scene, SolveOptions,
    SolveResult,
};
use crate::format::Writer;
use crate::grid::{Grid, Size};
use crate::work::Context;

#[derive(Clone)]
pub struct Puzzle {
    pub genre: Arc<Genre>,
    pub level: Level,
    /// A template has none.
    pub start: Option<Layout>,
    /// As it was stored, right or wrong.
    pub solution: Option<Vec<Move>>,
}

impl Puzzle {
    pub fn template(genre: &Arc<Genre>, size: Size) -> Self {
        let floor = genre.floor.clone().filter(|floor| floor.size() == size);
        let floor = floor.unwrap_or_else(|| Grid::filled(size, Floor::Plain));
        let level = Level { rules: genre.rules.clone(), floor, goal: None };
        Self { genre: genre.clone(), level, start: None, solution: None }
    }

    /// Where the pieces are after the moves already played.
    pub fn layout(&self, played: &[Move]) -> Layout {
        let mut layout = self.start.clone().unwrap_or_else(|| Grid::filled(self.size(), None));
        for &step in played {
            self.level.play(&mut layout, step);
        }
        layout
    }

    fn check_solution(&self, moves: &[Move], mut layout: Layout) -> Result<(), Failure> {
        if let Some(turn) =
            moves.iter().position(|&step| self.level.play(&mut layout, step).is_none())
        {
            return Err(Failure::no(format!(
                "move {} of the solution, `{}`, cannot be played",
                turn + 1,
                moves[turn]
            )));
        }
        if self.level.is_won(&layout) {
            Ok(())
        } else {
            Err(Failure::no("the solution does not reach the goal"))
        }
    }
}

impl Board for Puzzle {
    fn kind(&self) -> &str {
        &self.genre.name
    }

    fn size(&self) -> Size {
        self.level.size()
    }

    fn is_template(&self) -> bool {
        self.start.is_none()
    }

    fn write(&self, out: &mut Writer) {
        match &self.start {
            Some(start) => notation::write(&self.level, start, out),
            None => out.setting("size", self.size()),
        }
        if let Some(moves) = &self.solution {
            out.words("solution", self.controls().move_separator(), moves);
        }
    }

    fn definitions(&self) -> Option<Arc<str>> {
        self.genre.definitions.clone()
    }

    fn rules(&self) -> Vec<String> {
        let rules = &self.level.rules;
        let aims = match &self.level.goal {
            None => rules.win_sentences.clone(),
            Some(goal) => {
                let pictured = self.level.pieces(goal);
                let mut names: Vec<_> =
                    pictured.iter().map(|it| rules.pieces[it.kind].name.as_str()).collect();
                names.sort_unstable();
                names.dedup();
                let aim = |name: &&str| {
                    let pieces = pictured.iter().filter(|it| rules.pieces[it.kind].name == *name);
                    let cells: Vec<String> =
                        pieces.flat_map(|it| &it.cells).map(ToString::to_string).collect();
                    format!("finish with `{name}` in the circles at {}", cells.join(" "))
                };
                if names.is_empty() {
                    vec!["clear the board".into()]
                } else {
                    names.iter().map(aim).collect()
                }
            }
        };
        [rules.move_sentences.clone(), aims].concat()
    }

    fn controls(&self) -> Controls {
        match &*self.level.rules {
            rules if rules.steered.is_some() => Controls::Steer,
            rules => Controls::Shift { presses: rules.toggle.is_some() },
        }
    }

    fn start(self: Arc<Self>) -> Result<Box<dyn Position>, Failure> {
        Ok(Box::new(Play::new(self)))
    }

    fn scene(&self, played: &[Move]) -> Scene {
        scene::scene(&self.level, &self.layout(played))
    }

    fn printed_answer(&self, played: &[Move], context: &Context) -> Result<ReportBlock, Failure> {
        let solved = Solved::new(&self.level, &self.layout(played), false, Effort::USUAL, context)
            .found()?;
        Ok(format!("{}: {}", solved.counted(), solved.spelled(10)).into())
    }

    fn solve(
        self: Arc<Self>,
        played: &[Move],
        options: &SolveOptions,
        context: &Context,
    ) -> Result<Box<dyn SolveResult>, Failure> {
        Ok(Box::new(Answer::new(self, played, options, context)))
    }

    fn check(&self, played: &[Move], context: &Context) -> Result<(), Failure> {
        match &self.solution {
            // We store a solution from the start, but one that goes on from the moves played is
            // right too.
            Some(moves) => self
                .check_solution(moves, self.layout(played))
                .or_else(|_| self.check_solution(moves, self.layout(&[]))),
            None => Solved::new(&self.level, &self.layout(&[]), false, Effort::ANY, context)
                .found()
                .map(drop),
        }
    }

    fn generator(&self, request: &Request) -> Result<Box<dyn Generator>, Failure> {
        Ok(Box::new(LevelGenerator::new(self, request)?))
    }
}
