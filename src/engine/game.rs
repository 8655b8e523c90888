//! A puzzle and its moves, which is all that undo, redo and saving need.

use std::collections::BTreeSet;

use super::{About, Controls, Failure, Hint, IllegalMove, Move, Position, Puzzle, Status};
use crate::grid::Cell;
use crate::work::Context;

pub struct Game {
    puzzle: Puzzle,
    controls: Controls,
    position: Box<dyn Position>,
    undone: Vec<Move>,
    /// The numbers of the moves, played or undone, that continue the stroke of the move before.
    joined: BTreeSet<usize>,
    /// What each restart took back, the latest last.
    restarts: Vec<(Vec<Move>, BTreeSet<usize>)>,
    move_count: usize,
}

impl Game {
    /// The game as it stands after the puzzle's moves.
    pub fn new(mut puzzle: Puzzle) -> Result<Self, Failure> {
        let played = std::mem::take(&mut puzzle.played);
        let (controls, position) = (puzzle.board.controls(), puzzle.board.clone().start()?);
        let mut game = Self {
            puzzle,
            controls,
            position,
            undone: Vec::new(),
            joined: BTreeSet::new(),
            restarts: Vec::new(),
            move_count: 0,
        };
        for step in played {
            game.advance(step).map_err(|illegal| Failure::No(illegal.message))?;
        }
        Ok(game)
    }

    /// The puzzle with the moves played so far: the saved form of this game.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn into_puzzle(self) -> Puzzle {
        self.puzzle
    }

    pub fn about_mut(&mut self) -> &mut About {
        &mut self.puzzle.about
    }

    pub fn controls(&self) -> &Controls {
        &self.controls
    }

    pub fn position(&self) -> &dyn Position {
        &*self.position
    }

    pub fn status(&self) -> Status {
        self.position.status()
    }

    pub fn move_count(&self) -> usize {
        self.move_count
    }

    pub fn play(&mut self, step: Move) -> Result<(), IllegalMove> {
        self.advance(step)?;
        self.forget_undone(self.puzzle.played.len() - 1);
        Ok(())
    }

    /// Plays all of `moves` up to the end of the game, or none if one is refused.
    pub fn play_all(&mut self, moves: &[Move]) -> Result<(), IllegalMove> {
        self.require_playing()?;
        let (played, undone) = (self.puzzle.played.len(), self.undone.len());
        for &step in moves {
            if let Err(illegal) = self.advance(step) {
                while self.puzzle.played.len() > played && self.undo().is_some() {}
                self.undone.truncate(undone);
                return Err(illegal);
            }
            if self.status() != Status::Playing {
                break;
            }
        }
        self.forget_undone(played);
        Ok(())
    }

    pub fn can_undo(&self) -> bool {
        !self.puzzle.played.is_empty() || !self.restarts.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Takes back all the moves after the first `kept`, as if they had never been played.
    pub fn retract(&mut self, kept: usize) {
        while self.puzzle.played.len() > kept && self.undo().is_some() {}
        self.forget_undone(kept);
    }

    /// Makes one stroke of all the moves after the first `start`.
    pub fn join_from(&mut self, start: usize) {
        self.joined.extend(start + 1..self.puzzle.played.len());
    }

    /// Takes back the last stroke, and gives its moves in the order in which they were played.
    pub fn undo_stroke(&mut self) -> Vec<Move> {
        let mut moves = Vec::from_iter(self.undo());
        while self.is_within_stroke()
            && let Some(step) = self.undo()
        {
            moves.push(step);
        }
        moves.reverse();
        moves
    }

    pub fn redo_stroke(&mut self) -> Vec<Move> {
        let mut moves = Vec::from_iter(self.redo());
        while self.is_within_stroke()
            && let Some(step) = self.redo()
        {
            moves.push(step);
        }
        moves
    }

    fn is_within_stroke(&self) -> bool {
        self.joined.contains(&self.puzzle.played.len())
    }

    /// New moves have followed the first `kept`, so those that were undone there are gone.
    fn forget_undone(&mut self, kept: usize) {
        self.undone.clear();
        self.joined.split_off(&kept);
    }

    /// The move that was taken back, if there was one.
    pub fn undo(&mut self) -> Option<Move> {
        let step = self.puzzle.played.pop()?;
        // Whoever has lost has seen the mines.
        self.puzzle.about.assisted |= self.status() == Status::Lost;
        self.position.undo(step);
        self.move_count -= usize::from(step.counts());
        self.undone.push(step);
        Some(step)
    }

    pub fn redo(&mut self) -> Option<Move> {
        let step = self.undone.pop()?;
        self.advance(step).is_ok().then_some(step)
    }

    /// Takes back every move. They can still be redone.
    pub fn restart(&mut self) {
        if !self.puzzle.played.is_empty() {
            self.restarts.push((self.puzzle.played.clone(), self.joined.clone()));
        }
        while self.undo().is_some() {}
    }

    /// With no move on the board, plays again all that the last restart took back. Says whether
    /// there was one.
    pub fn undo_restart(&mut self) -> bool {
        let Some((moves, joined)) = self.restarts.pop_if(|_| self.puzzle.played.is_empty()) else {
            return false;
        };
        let is_replayed = self.play_all(&moves).is_ok();
        self.joined = joined;
        is_replayed
    }

    pub fn hint(&mut self, context: &Context) -> Result<Hint, Failure> {
        let hint = self.position.hint(context)?;
        self.puzzle.about.assisted = true;
        Ok(hint)
    }

    pub fn require_playing(&self) -> Result<(), IllegalMove> {
        match self.status() {
            Status::Playing => Ok(()),
            _ => Err(IllegalMove::new("game-over", "The game is over.")),
        }
    }

    pub fn require_on_board(&self, cell: Cell) -> Result<(), IllegalMove> {
        let size = self.puzzle.board.size();
        if size.contains(cell) {
            return Ok(());
        }
        let last = size.cell(size.area() - 1);
        Err(IllegalMove::new(
            "off-board",
            format!("{cell} is off the board, which ends at {last}."),
        ))
    }

    fn advance(&mut self, step: Move) -> Result<(), IllegalMove> {
        self.require_playing()?;
        if !self.controls.has(step) {
            return Err(IllegalMove::incorrect_input());
        }
        step.cell().map_or(Ok(()), |cell| self.require_on_board(cell))?;
        self.position.play(step)?;
        self.puzzle.played.push(step);
        self.move_count += usize::from(step.counts());
        Ok(())
    }
}
