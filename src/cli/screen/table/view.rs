//! All that a game shows. It holds no session, so it can be drawn while the session is at work.

use std::time::Duration;

use super::board::Camera;
use super::gestures::Brush;
use crate::cli::play::{Menu, Session, wording};
use crate::cli::screen::clock::Clock;
use crate::cli::screen::display::Page;
use crate::cli::screen::sheet::{Sheet, Tone};
use crate::engine::{Controls, IllegalMove, Move, Notation, Puzzle, Remark, Scene, Square, Status};
use crate::grid::Cell;

/// What is read from the session after each change of the board.
pub struct State {
    pub scene: Scene,
    pub status: Status,
    pub counters: Vec<String>,
    pub broken: Vec<Remark>,
    /// The title, size, tier and seed.
    pub details: Vec<String>,
}

impl State {
    pub fn of(session: &Session) -> Self {
        let game = session.game();
        Self {
            scene: game.position().scene(),
            status: game.status(),
            counters: wording::counters(game),
            broken: game.position().broken_rules(),
            details: details(game.puzzle()),
        }
    }
}

fn details(puzzle: &Puzzle) -> Vec<String> {
    let about = &puzzle.about;
    let seed = about.seed.map(|seed| match about.index {
        None | Some(0) => format!("seed {seed}"),
        Some(index) => format!("seed {seed} skip {index}"),
    });
    let size = Some(puzzle.board().size().to_string());
    let tier = about.difficulty.map(|tier| tier.to_string());
    [size, tier, about.title.clone(), seed].into_iter().flatten().collect()
}

pub struct View {
    pub state: State,
    pub controls: Controls,
    pub greeting: String,
    pub rules: String,
    /// The title, the author and the note.
    pub credits: String,
    /// The command that deals this puzzle.
    pub sharing: String,
    pub clock: Clock,

    /// In a slider, the empty square.
    pub cursor: Cell,
    pub camera: Camera,
    pub brush: Option<Brush>,
    pub uses_pencil: bool,
    pub arrows: Notation,

    pub menu: Menu,
    pub line: String,
    /// A value that is being typed straight into the cursor's cell.
    pub entry: Option<String>,

    pub message: String,
    pub tone: Tone,
    /// The cells that the message is about.
    pub marked: Vec<Cell>,
    pub notices: Vec<String>,
    /// How far the help is scrolled, if it is open.
    pub help: Option<usize>,
}

impl View {
    pub fn new(session: &Session) -> Self {
        let (game, state) = (session.game(), State::of(session));
        let (about, size) = (&game.puzzle().about, state.scene.size());
        let author = about.author.as_ref().map(|author| format!("By {author}"));
        let credits = [about.title.clone(), author, about.note.clone()].into_iter().flatten();
        let mut clock = Clock::stopped_at(about.elapsed);
        // Most of a number puzzle's first move is thought. The others start with their first move.
        let is_under_way = about.elapsed > 0 || matches!(game.controls(), Controls::Write(_));
        clock.set_running(is_under_way && state.status == Status::Playing);
        let start = match game.controls() {
            Controls::Slide => find(&state.scene, Square::Gap),
            Controls::Sweep => Some(Cell::new(size.rows / 2, size.columns / 2)),
            Controls::Write(_) => find(&state.scene, Square::Empty),
        };
        let last_played = game.puzzle().played().last().and_then(|step| step.cell());
        Self {
            controls: game.controls().clone(),
            greeting: wording::greeting(game),
            rules: wording::rules(game.puzzle()),
            credits: credits.collect::<Vec<_>>().join("\n"),
            sharing: String::new(),
            clock,
            cursor: last_played.or(start).unwrap_or_default(),
            camera: Camera::default(),
            brush: None,
            uses_pencil: false,
            arrows: session.notation(),
            menu: Menu::Closed,
            line: String::new(),
            entry: None,
            message: wording::ending(game).unwrap_or_default(),
            tone: tone(state.status),
            marked: Vec::new(),
            notices: Vec::new(),
            help: None,
            state,
        }
    }

    pub fn update(&mut self, state: State) {
        self.state = state;
        if self.controls == Controls::Slide {
            self.cursor = find(&self.state.scene, Square::Gap).unwrap_or_default();
            self.camera.looks_ahead = true;
        }
    }

    /// Puts the cursor on the cell of a move.
    pub fn follow(&mut self, step: Option<Move>) {
        self.cursor = step.and_then(Move::cell).unwrap_or(self.cursor);
    }

    pub fn follow_menu(&mut self, session: &Session) {
        self.menu = session.menu();
        if let Menu::Action(cell) | Menu::Value(cell) = self.menu {
            self.cursor = cell;
        }
    }

    pub fn say(&mut self, words: impl Into<String>, tone: Tone) {
        (self.message, self.tone) = (words.into(), tone);
        self.marked.clear();
    }

    pub fn hush(&mut self) {
        self.say("", Tone::Plain);
    }

    /// Marks the cells that the message is about, and scrolls to them if none is in sight.
    pub fn mark(&mut self, cells: Vec<Cell>) {
        if let Some(&first) =
            cells.first().filter(|_| !cells.iter().any(|&it| self.camera.shows(it)))
            && self.controls != Controls::Slide
        {
            self.cursor = first;
        }
        self.marked = cells;
    }

    pub fn unless_refused<T>(&mut self, outcome: Result<T, IllegalMove>) -> Option<T> {
        outcome.map_err(|illegal| self.refuse(illegal)).ok()
    }

    pub fn refuse(&mut self, illegal: IllegalMove) {
        self.say(illegal.message, Tone::Bad);
        self.marked = illegal.cells;
    }
}

impl Page for View {
    fn draw(&mut self, sheet: &mut Sheet<'_>) {
        sheet.header(&self.greeting, &self.state.details);
        match self.help {
            Some(scrolled) => self.draw_help(sheet, scrolled),
            None => self.draw_game(sheet),
        }
    }

    fn notice(&mut self, words: String) {
        self.notices.push(words);
    }

    fn next_tick(&self) -> Option<Duration> {
        self.clock.next_tick()
    }

    fn was_away(&mut self, time: Duration) {
        self.clock.skip(time);
    }
}

/// The tone of a message that comes with a change of the board.
pub fn tone(status: Status) -> Tone {
    match status {
        Status::Playing => Tone::Plain,
        Status::Won => Tone::Good,
        Status::Lost => Tone::Bad,
    }
}

pub fn find(scene: &Scene, wanted: Square) -> Option<Cell> {
    let index = scene.squares.values().iter().position(|&square| square == wanted)?;
    Some(scene.size().cell(index))
}
