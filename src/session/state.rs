//! The state of a sitting, and the queue of actions that change it.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::assist::{HintStage, Playback};
use super::pointer::Drag;
use super::scheme::{Cells, Scheme};
use super::typed::{Command, Meaning, Menu, Save};
use super::{Dialogue, Input, MessageKind, Reply, wording};
use crate::engine::{IllegalMove, Move, Notation, Puzzle, Remark, Scene, Square, Status};
use crate::grid::{Cell, EdgeKind, Size};
use crate::work::Context;

/// What a session needs of the world outside it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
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
    /// Whether a win would have its whole time on the clock, and be the first.
    is_timed: bool,

    /// A cell; where borders are drawn, a corner; in a slider, the empty square.
    pub(super) cursor: Cell,
    /// The rows and columns that are in sight.
    pub(super) viewport: [Range<usize>; 2],
    pub(super) drag: Option<Drag>,
    /// Where the piece stands that has been picked up.
    pub(super) held: Option<Cell>,
    /// Whether values are written as pencil marks, and lines as crosses.
    pub(super) uses_pencil: bool,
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
    pub(super) hint: Option<HintStage>,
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
            is_timed: false,
            cursor: Cell::default(),
            viewport: [0..usize::MAX, 0..usize::MAX],
            drag: None,
            held: None,
            uses_pencil: false,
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
    fn begin_game(&mut self) {
        let (game, cells, size) = (self.dialogue.game(), self.scheme().cells, self.scene.size());
        let (puzzle, is_playing) = (game.puzzle(), game.status() == Status::Playing);
        let start = match cells {
            Cells::Tiles => find(&self.scene, Square::Gap),
            Cells::Steered => find_steered(&self.scene),
            Cells::Mines | Cells::Pieces { .. } => Some(Cell::new(size.rows / 2, size.columns / 2)),
            _ => find(&self.scene, Square::Empty),
        };
        self.cursor = start.unwrap_or_default();
        self.broken = game.position().broken_rules();
        self.elapsed = Duration::from_secs(puzzle.about.elapsed);
        // Most of a pencil puzzle's first move is thought. The others start with their first move.
        let waits = puzzle.about.elapsed == 0 && matches!(cells, Cells::Tiles | Cells::Mines);
        self.is_clock_running = is_playing && !waits;
        self.is_timed = is_playing && (puzzle.played().is_empty() || puzzle.about.elapsed > 0);
        (self.drag, self.hint, self.uses_pencil, self.is_pen_down) = (None, None, false, false);
        self.held = None;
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
        puzzle.about.elapsed = self.elapsed.as_secs_f64().ceil() as u64;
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

    fn open_menu(&mut self, menu: Menu) -> Result<(), IllegalMove> {
        self.dialogue.open_menu(menu)?;
        if let Menu::Action(cell) | Menu::Value(cell) = menu {
            self.cursor = cell;
            self.say("", MessageKind::Info);
        }
        Ok(())
    }

    fn run(&mut self, command: Command, context: &Context) -> Result<(), IllegalMove> {
        self.dialogue.close_menu();
        match command {
            Command::Quit => self.effects.push(Effect::Quit),
            Command::Save(save) => self.effects.push(Effect::Save(save)),
            Command::Help => self.shows_help = true,
            Command::Hint => self.next_hint_stage(context)?,
            Command::Solve => self.start_playback(context)?,
            Command::New => {
                let reply = self.dialogue.run(command, context)?;
                self.scene = Arc::new(self.dialogue.game().position().scene());
                self.begin_game();
                self.effects.extend([Effect::NewGame, Effect::Autosave]);
                self.say(reply.message, MessageKind::Info);
            }
            Command::Undo | Command::Redo | Command::Restart | Command::Check => {
                self.drag = None;
                let (last, count) = (self.played().last().copied(), self.played().len());
                let reply = self.dialogue.run(command, context)?;
                if reply.board_changed {
                    let went_back = self.played().len() < count;
                    self.follow(if went_back { last } else { self.played().last().copied() });
                }
                self.show(reply);
            }
        }
        Ok(())
    }

    fn show(&mut self, reply: Reply) {
        let kind = if reply.board_changed { self.status().into() } else { MessageKind::Info };
        self.say(reply.message, kind);
        self.mark(reply.cells);
        if reply.board_changed {
            self.read_board();
        }
    }

    /// Catches up with a change of the board.
    pub(super) fn read_board(&mut self) {
        let (game, status) = (self.dialogue.game(), self.status());
        self.is_clock_running = status == Status::Playing && !self.dialogue.is_waiting();
        (self.hint, self.held) = (None, None);
        // While fresh odds are worked out, the old ones keep the board from changing its shape.
        let odds = self.scene.odds.clone().filter(|_| status == Status::Playing);
        self.scene = Arc::new(Scene { odds, ..game.position().scene() });
        self.broken = game.position().broken_rules();
        match self.scheme().cells {
            Cells::Tiles => self.cursor = find(&self.scene, Square::Gap).unwrap_or_default(),
            Cells::Steered => self.cursor = find_steered(&self.scene).unwrap_or_default(),
            _ => {}
        }
        // A solution may have millions of moves, so only its end is saved.
        if self.playback.is_none() {
            self.effects.push(Effect::Autosave);
        }
        if status == Status::Won
            && std::mem::take(&mut self.is_timed)
            && !game.puzzle().about.assisted
        {
            self.effects.push(Effect::Won { milliseconds: milliseconds(self.elapsed) });
        }
        if self.scene.odds.is_some() {
            self.queue.push_front(Action::ShowOdds);
        }
    }

    /// Puts the cursor where a move was made.
    fn follow(&mut self, step: Option<Move>) {
        let on_edge = |step: Move| Some(step.edge()?.end());
        self.move_cursor(
            step.and_then(|step| step.cell().or(on_edge(step))).unwrap_or(self.cursor),
        );
    }

    /// Marks the cells that the message is about, and goes to them if none is in sight.
    pub(super) fn mark(&mut self, cells: Vec<Cell>) {
        let [rows, columns] = &self.viewport;
        let is_in_sight =
            |cell: &Cell| rows.contains(&cell.row()) && columns.contains(&cell.column());
        if !cells.iter().any(is_in_sight) && self.scheme().has_cursor() {
            self.cursor = cells.first().copied().unwrap_or(self.cursor);
        }
        self.marked = cells;
    }

    /// Whether the cursor is on a corner. Where cells take values too, it is only while drawing.
    pub(super) fn is_on_corners(&self) -> bool {
        let scheme = self.scheme();
        scheme.pen.is_some_and(|pen| pen.kind == EdgeKind::Border)
            && (self.is_pen_down || !scheme.takes_values())
    }

    /// All the places that the cursor can go.
    pub(super) fn cursor_range(&self) -> Size {
        let size = self.scene.size();
        if self.is_on_corners() { EdgeKind::Border.ends(size) } else { size }
    }

    /// Puts the cursor as near to `place` as it can go.
    pub(super) fn move_cursor(&mut self, place: Cell) {
        self.cursor = nearest_within(self.cursor_range(), place);
    }

    /// The cursor's cell, or that beside its corner.
    pub(super) fn cursor_cell(&self) -> Cell {
        nearest_within(self.scene.size(), self.cursor)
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

fn nearest_within(size: Size, cell: Cell) -> Cell {
    Cell::new(cell.row().min(size.rows - 1), cell.column().min(size.columns - 1))
}

fn find(scene: &Scene, wanted: Square) -> Option<Cell> {
    let index = scene.squares.values().iter().position(|&square| square == wanted)?;
    Some(scene.size().cell(index))
}

/// The piece that is steered is the only one that a scene shows as the player's own.
fn find_steered(scene: &Scene) -> Option<Cell> {
    scene.squares.iter().find(|(_, square)| matches!(square, Square::Written(_))).map(|it| it.0)
}

pub(super) fn milliseconds(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}
