//! Hints, odds and the solution. A game that has had any of them sets no best time.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::scheme::Cells;
use super::{Effect, MessageKind, Session, wording};
use crate::engine::{Hint, IllegalMove, Move, Status};
use crate::grid::{Cell, Edge};
use crate::work::Context;

/// A hint that has been given in part. Any change of the board ends it.
pub struct HintInHand {
    hint: Hint,
    stage: HintStage,
    /// What the message has had no room for yet.
    unread: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum HintStage {
    /// Where to look, and for what.
    Where,
    Why,
}

/// A hint as far as it has been given, to draw on the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HintView {
    pub stage: HintStage,
    pub technique: Option<String>,
    pub text: String,
    /// The cells to look at.
    pub cells: Vec<Cell>,
    /// The cells and the edges that its move changes, once the reason is given.
    pub targets: Vec<Cell>,
    pub edges: Vec<Edge>,
    /// The label of the button for the next stage, if there is one.
    pub next: Option<&'static str>,
}

impl HintInHand {
    pub fn view(&self) -> HintView {
        let Self { hint, stage, .. } = self;
        let (text, moves, next) = match stage {
            HintStage::Where => (format!("Look at {}.", marked(hint)), &[][..], Some("Why?")),
            HintStage::Why => {
                let next = (!hint.moves.is_empty()).then_some("Make the move");
                (wording::sentence(&hint.reason), &hint.moves[..], next)
            }
        };
        HintView {
            stage: *stage,
            technique: hint.technique.clone(),
            text,
            cells: hint.look_at.clone(),
            targets: moves.iter().filter_map(|step| step.cell()).collect(),
            edges: moves.iter().filter_map(|step| step.edge()).collect(),
            next,
        }
    }
}

fn marked(hint: &Hint) -> &'static str {
    if hint.look_at.len() == 1 { "the marked cell" } else { "the marked cells" }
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
        self.hint.as_ref().is_none_or(|it| it.unread.is_empty() && it.hint.moves.is_empty())
    }

    /// Gives the next stage of a hint: where to look, why, and the move.
    pub(super) fn next_hint_stage(&mut self, context: &Context) -> Result<(), IllegalMove> {
        let (hint, unread) = match self.hint.take() {
            Some(HintInHand { hint, unread, .. }) if !unread.is_empty() => (hint, unread),
            Some(HintInHand { hint, .. }) if !hint.moves.is_empty() => {
                return self.play_hint(&hint.moves, context);
            }
            _ => {
                let hint = self.dialogue.hint(context)?;
                self.tally.hints += usize::from(!self.dialogue.is_waiting());
                self.effects.push(Effect::Autosave);
                let unread = wording::sentence(&hint.reason);
                if !hint.look_at.is_empty() {
                    let name = hint.technique.as_ref().map(|it| format!(" ({it})"));
                    let (place, name) = (marked(&hint), name.unwrap_or_default());
                    let words = format!("Hint: look at {place}{name}. Press ! to see why.");
                    self.show_hint(words, HintInHand { hint, stage: HintStage::Where, unread });
                    return Ok(());
                }
                (hint, unread)
            }
        };
        let (page, rest) = first_page(&unread);
        let more = match (rest, &hint.moves[..]) {
            ("", []) => "",
            ("", _) => " Press ! for the move.",
            _ => " Press ! for more.",
        };
        let given = HintInHand { hint, stage: HintStage::Why, unread: rest.to_string() };
        self.show_hint(format!("Hint: {page}{more}"), given);
        Ok(())
    }

    fn show_hint(&mut self, words: String, given: HintInHand) {
        self.say(words, MessageKind::Info);
        self.mark(given.hint.look_at.clone());
        self.hint = Some(given);
    }

    /// A front end that draws the [`HintView`] has shown the whole reason at once.
    pub(super) fn skip_pages_of_hint(&mut self) {
        if let Some(given) = self.hint.as_mut().filter(|it| it.stage == HintStage::Why) {
            given.unread.clear();
        }
    }

    /// Whether the hint's next stage is to open the first cell of a board that is not yet laid.
    pub(super) fn hint_generates(&self) -> bool {
        self.dialogue.is_waiting() && self.hint.as_ref().is_some_and(|it| it.unread.is_empty())
    }

    fn play_hint(&mut self, moves: &[Move], context: &Context) -> Result<(), IllegalMove> {
        match self.scheme().cells {
            Cells::Numbers | Cells::Two { .. } | Cells::Fixed => self.play_stroke(moves)?,
            _ => self.play(moves, context)?,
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
        self.tally.saw_odds = true;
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
        self.tally.saw_solution |= moves.is_ok();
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
