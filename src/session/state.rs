//! The state of a sitting, and the queue of actions that change it.

use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::assist::{HintInHand, Playback};
use super::pointer::Drag;
use super::scheme::{Cells, Scheme};
use super::summary::Tally;
use super::typed::{Command, Meaning, Save};
use super::{Dialogue, Input, MessageKind, Mode, Outcome, Reply, wording};
use crate::engine::{IllegalMove, Move, Notation, Puzzle, Remark, Scene, Status};
use crate::grid::{Cell, Grid};
use crate::work::Context;

/// What a session needs of the world outside it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    /// [`Session::saved_game`] has changed.
    Autosave,
    /// The player asks to save. The front end says how that went with [`Session::say`].
    Save(Save),
    /// Another puzzle has taken the place of the last.
    NewGame,
    /// The game was won without help, in a time that was on the clock from start to end.
    Won {
        milliseconds: u64,
    },
    /// The game has ended for the first time, which is worth a [`Record`](super::Record).
    Finished(Outcome),
    ChooseGame,
    Quit,
}

/// One step in answering an input.
pub(super) enum Action {
    Input(Input),
    Meaning(Meaning),
    /// The moves of a gesture, which leave the cursor where it is. They join the stroke that
    /// began after the game's first `start` moves.
    Stroke {
        moves: Vec<Move>,
        start: usize,
    },
    ShowOdds,
    FindPar,
}

pub struct Session {
    pub(super) dialogue: Dialogue,
    /// These two are read from the game once after each change, since a board may be large.
    pub(super) scene: Arc<Scene>,
    pub(super) broken: Vec<Remark>,
    queue: VecDeque<Action>,
    pub(super) effects: Vec<Effect>,

    pub(super) elapsed: Duration,
    pub(super) is_clock_running: bool,
    pub(super) is_paused: bool,
    pub(super) tally: Tally,

    /// A cell; where borders are drawn, a corner; in a slider, the empty square.
    pub(super) cursor: Cell,
    /// It has several cells, or none.
    pub(super) selection: BTreeSet<Cell>,
    /// The rows and columns that are in sight.
    pub(super) viewport: [Range<usize>; 2],
    pub(super) drag: Option<Drag>,
    /// Where the piece stands that has been picked up.
    pub(super) held: Option<Cell>,
    pub(super) mode: Mode,
    pub(super) is_pen_down: bool,
    /// What a slider's arrows move.
    pub(super) arrows: Notation,
    pub(super) line: String,
    /// A value that is being typed straight into the cursor's cell.
    pub(super) entry: Option<String>,

    pub(super) message: String,
    pub(super) message_kind: MessageKind,
    /// The cells that the message is about.
    pub(super) marked: Vec<Cell>,
    pub(super) shows_help: bool,
    pub(super) hint: Option<HintInHand>,
    pub(super) playback: Option<Playback>,
}

impl Session {
    pub fn new(dialogue: Dialogue) -> Self {
        let mut session = Self {
            scene: Arc::new(dialogue.game().position().scene()),
            broken: Vec::new(),
            queue: VecDeque::new(),
            effects: Vec::new(),
            elapsed: Duration::ZERO,
            is_clock_running: false,
            is_paused: false,
            tally: Tally::default(),
            selection: BTreeSet::new(),
            cursor: Cell::default(),
            viewport: [0..usize::MAX, 0..usize::MAX],
            drag: None,
            held: None,
            mode: Mode::Main,
            is_pen_down: false,
            arrows: dialogue.notation(),
            line: String::new(),
            entry: None,
            message: String::new(),
            message_kind: MessageKind::Info,
            marked: Vec::new(),
            shows_help: false,
            hint: None,
            playback: None,
            dialogue,
        };
        session.begin_game();
        session
    }

    /// Sets the clock and the cursor for a game that is new to this session.
    pub(super) fn begin_game(&mut self) {
        self.read_scene(None);
        self.place_cursor();
        let (game, cells) = (self.dialogue.game(), self.scheme().cells);
        let (puzzle, is_playing) = (game.puzzle(), game.status() == Status::Playing);
        self.elapsed = Duration::from_secs(puzzle.about.elapsed);
        // Most of a pencil puzzle's first move is thought. The others start with their first move.
        let waits = puzzle.about.elapsed == 0 && matches!(cells, Cells::Tiles | Cells::Mines);
        self.is_clock_running = is_playing && !waits;
        self.tally = Tally {
            is_timed: is_playing && (puzzle.played().is_empty() || puzzle.about.elapsed > 0),
            has_ended: !is_playing,
            class: self.dialogue.class(),
            ..Tally::default()
        };
        (self.drag, self.hint, self.held) = (None, None, None);
        (self.mode, self.is_pen_down) = (Mode::Main, false);
        self.say(wording::ending(game).unwrap_or_default(), game.status().into());
        self.follow(self.played().last().copied());
    }

    pub fn dialogue(&self) -> &Dialogue {
        &self.dialogue
    }

    /// The puzzle with its moves and its time. That is rounded up, so that leaving a game and
    /// resuming it gains none.
    pub fn saved_game(&self) -> Puzzle {
        let mut puzzle = self.dialogue.game().puzzle().clone();
        // Moves with no time at all would mark a game that was never timed.
        let least = u64::from(self.tally.is_timed && !puzzle.played().is_empty());
        puzzle.about.elapsed = least.max(self.elapsed.as_secs_f64().ceil() as u64);
        puzzle
    }

    /// Answers an input, up to anything that may be slow. That is left as the [`Session::task`].
    pub fn handle(&mut self, input: Input) {
        self.queue.push_back(Action::Input(input));
        self.do_quick_actions();
    }

    /// The name of the slow work that has to come next, if there is any.
    pub fn task(&self) -> Option<&'static str> {
        match self.queue.front()? {
            Action::Meaning(Meaning::Command(command)) => match command {
                Command::Hint if self.needs_fresh_hint() => Some("Looking for a hint"),
                Command::Hint if self.hint_generates() => Some("Generating"),
                Command::Check => Some("Checking"),
                Command::Solve => Some("Solving"),
                Command::New => Some("Generating"),
                _ => None,
            },
            Action::Meaning(Meaning::Moves(_)) if self.dialogue.is_waiting() => Some("Generating"),
            Action::ShowOdds => Some("Working out the odds"),
            Action::FindPar if self.is_par_slow() => Some("Looking for the shortest solution"),
            _ => None,
        }
    }

    /// Does the [`Session::task`]. Cancelling the context's deadline stops it.
    pub fn work(&mut self, context: &Context) {
        if let Some(action) = self.queue.pop_front() {
            self.perform(action, context);
        }
        self.do_quick_actions();
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    pub fn say(&mut self, words: impl Into<String>, kind: MessageKind) {
        (self.message, self.message_kind) = (words.into(), kind);
        self.marked.clear();
        // A hint is shown only for as long as it is what was last said.
        self.hint = None;
    }

    /// Adds a line to the message.
    pub fn say_also(&mut self, words: &str) {
        self.message += &format!("\n{words}");
    }

    fn do_quick_actions(&mut self) {
        while self.task().is_none()
            && let Some(action) = self.queue.pop_front()
        {
            self.perform(action, &Context::default());
        }
    }

    /// Puts actions ahead of all that wait.
    pub(super) fn do_next(&mut self, actions: Vec<Action>) {
        for action in actions.into_iter().rev() {
            if let Action::Meaning(Meaning::Command(Command::New)) = action {
                // The game that is about to be left is kept with its latest time.
                self.effects.push(Effect::Autosave);
            }
            self.queue.push_front(action);
        }
    }

    fn perform(&mut self, action: Action, context: &Context) {
        let outcome = match action {
            Action::Input(input) => self.respond(input).map(|actions| self.do_next(actions)),
            Action::Meaning(Meaning::Moves(moves)) => self.play(&moves, context),
            Action::Meaning(Meaning::Stroke(moves)) => self.play_stroke(&moves),
            Action::Meaning(Meaning::Command(command)) => self.run(command, context),
            Action::Meaning(Meaning::Menu(menu)) => self.open_menu(menu),
            Action::Stroke { moves, start } => {
                self.dialogue.stroke(&moves, start).map(|reply| self.show(reply))
            }
            Action::ShowOdds => self.show_odds(context),
            Action::FindPar => return self.find_par(context),
        };
        match outcome {
            Ok(()) => {}
            Err(_) if context.deadline.is_cancelled() => self.say("Stopped.", MessageKind::Info),
            Err(illegal) => {
                self.say(illegal.message, MessageKind::Error);
                self.marked = illegal.cells;
            }
        }
    }

    pub(super) fn play(&mut self, moves: &[Move], context: &Context) -> Result<(), IllegalMove> {
        let reply = self.dialogue.play(moves, context)?;
        self.follow(moves.last().copied());
        self.show(reply);
        Ok(())
    }

    pub(super) fn play_stroke(&mut self, moves: &[Move]) -> Result<(), IllegalMove> {
        let reply = self.dialogue.stroke(moves, self.played().len())?;
        self.follow(moves.last().copied());
        self.show(reply);
        Ok(())
    }

    pub(super) fn show(&mut self, reply: Reply) {
        let kind = if reply.board_changed { self.status().into() } else { MessageKind::Info };
        self.say(reply.message, kind);
        self.mark(reply.cells);
        if reply.board_changed {
            self.read_board();
        }
    }

    /// Catches up with a change of the board.
    pub(super) fn read_board(&mut self) {
        let is_playing = self.status() == Status::Playing;
        self.is_clock_running = is_playing && !self.dialogue.is_waiting();
        (self.hint, self.held) = (None, None);
        // While fresh odds are worked out, the old ones keep the board from changing its shape.
        self.read_scene(self.scene.odds.clone().filter(|_| is_playing));
        if !self.scheme().has_cursor() {
            self.place_cursor();
        }
        // A solution may have millions of moves, so only its end is saved.
        if self.playback.is_none() {
            self.effects.push(Effect::Autosave);
        }
        let next = match is_playing {
            true => self.scene.odds.is_some().then_some(Action::ShowOdds),
            false => self.end_game(),
        };
        self.do_next(Vec::from_iter(next));
    }

    fn read_scene(&mut self, odds: Option<Grid<Option<f64>>>) {
        let position = self.dialogue.game().position();
        let mut scene = Scene { odds, ..position.scene() };
        if position.status() == Status::Playing {
            scene.finished.extend(position.finished_clues());
        }
        (self.scene, self.broken) = (Arc::new(scene), position.broken_rules());
    }

    pub(super) fn scheme(&self) -> Scheme {
        self.dialogue.scheme()
    }

    pub(super) fn status(&self) -> Status {
        self.dialogue.game().status()
    }

    pub(super) fn played(&self) -> &[Move] {
        self.dialogue.game().puzzle().played()
    }
}

pub(super) fn milliseconds(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}
