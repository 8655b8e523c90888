//! Hints, odds and the solution. A game that has had any of them sets no best time.

use std::time::Duration;

use super::Table;
use crate::cli::play::{Session, wording};
use crate::cli::screen::display::Leave;
use crate::cli::screen::sheet::Tone;
use crate::engine::{Hint, Move, Status};

/// A hint that has been given in part. Any change of the board ends it.
pub enum Hinting {
    ShownWhere(Hint),
    ShownWhy(Hint),
}

impl Table<'_> {
    /// Gives the next stage of a hint: where to look, why, and the move.
    pub(super) fn hint(&mut self) -> Result<(), Leave> {
        let hint = match self.hinting.take() {
            Some(Hinting::ShownWhere(hint)) => hint,
            Some(Hinting::ShownWhy(hint)) if !hint.moves.is_empty() => {
                return self.take_hint(&hint);
            }
            Some(Hinting::ShownWhy(_)) | None => {
                let Some(hint) = self.work("Looking for a hint", Session::hint)? else {
                    return Ok(());
                };
                self.keep();
                if !hint.look_at.is_empty() {
                    let place = if hint.look_at.len() == 1 { "cell" } else { "cells" };
                    let words = format!("Hint: look at the marked {place}. Press ! to see why.");
                    self.view.say(words, Tone::Plain);
                    self.view.mark(hint.look_at.clone());
                    self.hinting = Some(Hinting::ShownWhere(hint));
                    return Ok(());
                }
                hint
            }
        };
        let more = if hint.moves.is_empty() { "" } else { " Press ! for the move." };
        self.view.say(format!("Hint: {}{more}", wording::sentence(&hint.reason)), Tone::Plain);
        self.view.mark(hint.look_at.clone());
        self.hinting = Some(Hinting::ShownWhy(hint));
        Ok(())
    }

    fn take_hint(&mut self, hint: &Hint) -> Result<(), Leave> {
        if self.make_moves(&hint.moves)? && self.view.message.is_empty() {
            let moves = wording::spelled(&hint.moves, self.session.notation());
            self.view.say(format!("Played {moves}."), Tone::Plain);
        }
        Ok(())
    }

    /// Lays the chance of a mine over each covered cell.
    pub(super) fn show_odds(&mut self) -> Result<(), Leave> {
        let was_assisted = self.session.game().puzzle().about.assisted;
        self.view.state.scene.odds = self.work("Working out the odds", Session::odds)?;
        if !was_assisted {
            self.keep();
        }
        Ok(())
    }

    /// Plays the solution a step at a time, until any key or click.
    pub(super) fn play_solution(&mut self) -> Result<(), Leave> {
        let was_waiting = self.session.is_waiting();
        let moves = self.work("Solving", Session::solution)?;
        self.view.state.scene.odds = None;
        if moves.is_some() || was_waiting {
            self.catch_up()?;
        }
        let Some(moves) = moves else { return Ok(()) };
        self.is_solving = true;
        let outcome = self.play_out(&moves);
        self.is_solving = false;
        self.keep();
        outcome
    }

    fn play_out(&mut self, moves: &[Move]) -> Result<(), Leave> {
        /// A long solution plays faster, and then several moves at a time, to fit in about this.
        const WHOLE: Duration = Duration::from_secs(10);
        const SLOWEST: Duration = Duration::from_millis(250);
        const MAX_STEPS: usize = 400;

        let steps = moves.chunks(moves.len().div_ceil(MAX_STEPS).max(1));
        let pause = (WHOLE / steps.len().max(1) as u32).min(SLOWEST);
        let mut played = 0;
        for step in steps {
            let words = format!("Solving: {played} of {}. Any key stops.", moves.len());
            self.view.say(words, Tone::Plain);
            if self.screen.input_within(pause, &mut self.view)?.is_some() {
                self.view.say(format!("Stopped after {played} of {}.", moves.len()), Tone::Plain);
                return Ok(());
            }
            if !self.make_moves(step)? || self.view.state.status != Status::Playing {
                return Ok(());
            }
            played += step.len();
        }
        match wording::ending(self.session.game()) {
            Some(ending) => self.view.say(ending, Tone::Good),
            None => self.view.say(wording::STUCK, Tone::Plain),
        }
        Ok(())
    }
}
