//! Hints, odds and the solution. A game that has had any of them sets no best time.

use std::sync::Arc;
use std::time::Duration;

use super::{Effect, MessageKind, Session, wording};
use crate::engine::{Hint, IllegalMove, Move, Status};
use crate::work::Context;

/// A hint that has been given in part. Any change of the board ends it.
pub enum HintStage {
    /// Its reason is what is yet to be shown.
    ShownWhere(Hint),
    ShownWhy(Hint),
}

/// As much of a reason as fits beside a board in an 80x24 terminal, and the rest. It is cut at the
/// strongest break that it has.
fn first_page(reason: &str) -> (&str, &str) {
    const PAGE: usize = 240;
    if reason.len() <= PAGE {
        return (reason, "");
    }
    let most = &reason[..reason.floor_char_boundary(PAGE)];
    let late = |mark| most.rfind(mark).map(|at| at + str::len(mark)).filter(|&end| end > PAGE / 3);
    let end = [". ", "; ", ", ", " "].into_iter().find_map(late).unwrap_or(most.len());
    (reason[..end].trim_end(), &reason[end..])
}

/// A solution that is being played out, a step at a time.
pub struct Playback {
    moves: Vec<Move>,
    played: usize,
    moves_a_step: usize,
    pause: Duration,
    /// What is left of the pause before the next step.
    pub wait: Duration,
}

impl Playback {
    fn new(moves: Vec<Move>) -> Self {
        /// A long solution plays faster, and then several moves at a time, to fit in about this.
        const WHOLE: Duration = Duration::from_secs(10);
        const SLOWEST: Duration = Duration::from_millis(250);
        const MAX_STEPS: usize = 400;

        let moves_a_step = moves.len().div_ceil(MAX_STEPS).max(1);
        let pause = (WHOLE / moves.len().div_ceil(moves_a_step).max(1) as u32).min(SLOWEST);
        Self { moves, played: 0, moves_a_step, pause, wait: pause }
    }

    fn progress(&self) -> String {
        format!("{} of {}", self.played, self.moves.len())
    }
}

impl Session {
    pub(super) fn needs_fresh_hint(&self) -> bool {
        match &self.hint {
            Some(HintStage::ShownWhere(_)) => false,
            Some(HintStage::ShownWhy(hint)) => hint.moves.is_empty(),
            None => true,
        }
    }

    /// Gives the next stage of a hint: where to look, why, and the move.
    pub(super) fn next_hint_stage(&mut self, context: &Context) -> Result<(), IllegalMove> {
        let hint = match self.hint.take() {
            Some(HintStage::ShownWhere(hint)) => hint,
            Some(HintStage::ShownWhy(hint)) if !hint.moves.is_empty() => {
                return self.play_hint(&hint.moves, context);
            }
            Some(HintStage::ShownWhy(_)) | None => {
                let hint = self.dialogue.hint(context)?;
                self.effects.push(Effect::Autosave);
                if !hint.look_at.is_empty() {
                    let place = if hint.look_at.len() == 1 { "cell" } else { "cells" };
                    let words = format!("Hint: look at the marked {place}. Press ! to see why.");
                    self.say(words, MessageKind::Info);
                    self.mark(hint.look_at.clone());
                    self.hint = Some(HintStage::ShownWhere(hint));
                    return Ok(());
                }
                hint
            }
        };
        let reason = wording::sentence(&hint.reason);
        let (page, rest) = first_page(&reason);
        let more = match (rest, &hint.moves[..]) {
            ("", []) => "",
            ("", _) => " Press ! for the move.",
            _ => " Press ! for more.",
        };
        self.say(format!("Hint: {page}{more}"), MessageKind::Info);
        self.mark(hint.look_at.clone());
        self.hint = Some(match rest {
            "" => HintStage::ShownWhy(hint),
            _ => HintStage::ShownWhere(Hint { reason: rest.to_string(), ..hint }),
        });
        Ok(())
    }

    /// Whether the hint's next stage is to open the first cell of a board that is not yet laid.
    pub(super) fn hint_generates(&self) -> bool {
        self.dialogue.is_waiting() && matches!(self.hint, Some(HintStage::ShownWhy(_)))
    }

    fn play_hint(&mut self, moves: &[Move], context: &Context) -> Result<(), IllegalMove> {
        match self.scheme().pen {
            Some(_) => self.play_stroke(moves)?,
            None => self.play(moves, context)?,
        }
        if self.message.is_empty() {
            let moves = wording::spelled(moves, self.dialogue.notation());
            self.say(format!("Played {moves}."), MessageKind::Info);
        }
        Ok(())
    }

    /// Lays the chance of a mine over each covered cell.
    pub(super) fn show_odds(&mut self, context: &Context) -> Result<(), IllegalMove> {
        let was_assisted = self.dialogue.game().puzzle().about.assisted;
        self.hide_odds();
        Arc::make_mut(&mut self.scene).odds = Some(self.dialogue.odds(context)?);
        self.effects.extend((!was_assisted).then_some(Effect::Autosave));
        Ok(())
    }

    /// Says whether they were shown.
    pub(super) fn hide_odds(&mut self) -> bool {
        self.scene.odds.is_some() && Arc::make_mut(&mut self.scene).odds.take().is_some()
    }

    pub(super) fn start_playback(&mut self, context: &Context) -> Result<(), IllegalMove> {
        let was_waiting = self.dialogue.is_waiting();
        let moves = self.dialogue.solution(context);
        self.hide_odds();
        if moves.is_ok() || was_waiting {
            self.read_board();
        }
        self.go_on_with(Playback::new(moves?));
        Ok(())
    }

    /// Plays the next step of the solution, if `passed` ends the pause before it.
    pub(super) fn advance_playback(&mut self, passed: Duration) -> Result<(), IllegalMove> {
        let Some(playback) = &mut self.playback else { return Ok(()) };
        playback.wait = playback.wait.saturating_sub(passed);
        if !playback.wait.is_zero() {
            return Ok(());
        }
        let rest = playback.moves[playback.played..].iter().copied();
        let step: Vec<Move> = rest.take(playback.moves_a_step).collect();
        (playback.played, playback.wait) = (playback.played + step.len(), playback.pause);
        let outcome = self.play(&step, &Context::default());
        if let Some(playback) = self.playback.take().filter(|_| outcome.is_ok()) {
            self.go_on_with(playback);
        }
        outcome
    }

    fn go_on_with(&mut self, playback: Playback) {
        if playback.played < playback.moves.len() && self.status() == Status::Playing {
            self.say(
                format!("Solving: {}. Any key stops.", playback.progress()),
                MessageKind::Info,
            );
            self.playback = Some(playback);
            return;
        }
        let ending = wording::ending(self.dialogue.game());
        self.say(ending.unwrap_or_else(|| wording::STUCK.to_string()), self.status().into());
        self.effects.push(Effect::Autosave);
    }

    /// Says whether a solution was playing.
    pub(super) fn stop_playback(&mut self) -> bool {
        let Some(playback) = self.playback.take() else { return false };
        self.say(format!("Stopped after {}.", playback.progress()), MessageKind::Info);
        self.effects.push(Effect::Autosave);
        true
    }
}
