//! What a game came to.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use super::scheme::Cells;
use super::state::{Action, milliseconds};
use super::{Daily, Effect, Outcome, Session, wording};
use crate::engine::{Par, Status};
use crate::format::{counted, listed};
use crate::work::Context;

/// A number with its name: `Moves` and `12`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Figure {
    pub label: &'static str,
    pub value: String,
}

impl Figure {
    pub(super) fn new(label: &'static str, value: impl ToString) -> Self {
        Self { label, value: value.to_string() }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.label, self.value)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Summary {
    pub headline: String,
    pub figures: Vec<Figure>,
}

/// What a sitting has seen of one game.
#[derive(Default)]
pub(super) struct Tally {
    pub hints: usize,
    pub saw_odds: bool,
    pub saw_solution: bool,
    /// Whether a win would have its whole time on the clock, and be the first.
    pub is_timed: bool,
    /// Whether the game has come to an end before.
    pub has_ended: bool,
    /// The puzzles among which it competes for a best time.
    pub class: Option<String>,
    pub par: Option<Par>,
}

impl Session {
    /// The puzzles among which this game competes for a best time.
    #[cfg(any(test, feature = "web"))]
    pub fn class(&self) -> Option<String> {
        self.tally.class.clone()
    }

    /// Says among which puzzles a resumed game competes, since its file does not.
    pub fn set_class(&mut self, class: Option<String>) {
        self.tally.class = class;
    }

    /// Reports the end of the game, and gives the work that its summary still needs.
    pub(super) fn end_game(&mut self) -> Option<Action> {
        let (puzzle, is_won) = (self.dialogue.game().puzzle(), self.status() == Status::Won);
        let (assisted, milliseconds) = (puzzle.about.assisted, milliseconds(self.elapsed));
        if !std::mem::replace(&mut self.tally.has_ended, true) {
            self.effects.push(Effect::Finished(Outcome {
                kind: puzzle.board().kind().to_string(),
                class: self.tally.class.clone().filter(|_| self.tally.is_timed),
                won: is_won && !self.tally.saw_solution,
                assisted,
                milliseconds,
                daily: Daily::date_of(puzzle),
            }));
        }
        if is_won && std::mem::take(&mut self.tally.is_timed) && !assisted {
            self.effects.push(Effect::Won { milliseconds });
        }
        (is_won && !self.tally.saw_solution).then_some(Action::FindPar)
    }

    /// Whether the par takes a search.
    pub(super) fn is_par_slow(&self) -> bool {
        matches!(self.scheme().cells, Cells::Tiles | Cells::Steered | Cells::Pieces { .. })
    }

    pub(super) fn find_par(&mut self, context: &Context) {
        /// A winner is kept waiting no longer.
        const PATIENCE: Duration = Duration::from_secs(3);
        let game = self.dialogue.game();
        self.tally.par = game.position().par(game.move_count(), &context.within(PATIENCE));
    }

    pub(super) fn summary(&self) -> Option<Summary> {
        let game = self.dialogue.game();
        let headline = wording::ending(game)?;
        let mut figures = vec![
            Figure::new("Time", wording::exact_time(self.elapsed)),
            Figure::new("Moves", game.move_count()),
            Figure::new("Help", self.help_used()),
        ];
        match self.tally.par.filter(|_| self.status() == Status::Won) {
            Some(Par::Shortest { fewest, played }) => {
                let yours = match played.saturating_sub(fewest) {
                    0 => "as yours was".to_string(),
                    more => format!("{more} fewer than yours"),
                };
                let value = format!("{}, {yours}", counted(fewest, "move"));
                figures.push(Figure::new("Shortest solution", value));
            }
            Some(Par::Clicks(clicks)) => {
                let speed = clicks as f64 / self.elapsed.as_secs_f64();
                figures.push(Figure::new("3BV", clicks));
                figures
                    .extend(speed.is_finite().then(|| Figure::new("3BV/s", format!("{speed:.2}"))));
            }
            None => {}
        }
        Some(Summary { headline, figures })
    }

    fn help_used(&self) -> String {
        let Tally { hints, saw_odds, saw_solution, .. } = self.tally;
        let used = [
            (hints > 0).then(|| counted(hints, "hint")),
            saw_odds.then(|| "the odds".into()),
            saw_solution.then(|| "the solution".into()),
        ];
        match Vec::from_iter(used.into_iter().flatten()) {
            used if !used.is_empty() => listed(used, "and"),
            // A saved game knows only whether it had any.
            _ if self.dialogue.game().puzzle().about.assisted => "some".into(),
            _ => "none".into(),
        }
    }
}
