//! All that a front end shows of a session, as plain data.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::help::{self, Help};
use super::scheme::Cells;
use super::state::milliseconds;
use super::typed::Menu;
use super::{Key, Session, wording};
use crate::engine::{Notation, Puzzle, Scene, Status};
use crate::grid::{Cell, Edge};
use crate::view::text::percent;

/// It borrows nothing, so it can be drawn while the session is at work.
#[derive(Clone, Debug, Serialize)]
pub struct View {
    pub greeting: String,
    /// The size, tier, title and seed.
    pub details: Vec<String>,
    pub status: Status,
    pub scene: Arc<Scene>,
    /// The cell to keep in sight.
    pub focus: Cell,
    pub cursor: Option<Cursor>,
    /// Whether the arrows draw.
    pub is_pen_down: bool,
    /// The time, the moves, the kind's own figures, and what is at the cursor.
    pub counters: Vec<String>,
    /// In how many milliseconds the view changes by itself, given an `Input::Tick` then.
    pub next_tick: Option<u64>,

    pub prompt: String,
    /// What stands after the prompt.
    pub typed: String,
    pub choices: Choices,
    pub shortcuts: Vec<Shortcut>,

    pub message: String,
    pub message_kind: MessageKind,
    /// The cells that the message is about.
    pub marked: Vec<Cell>,
    /// The first few rules that the board breaks, and the cells of all of them.
    pub broken_rules: String,
    pub broken_cells: Vec<Cell>,

    pub rules: String,
    pub tip: &'static str,
    /// The page to show in place of the game, until the next key or click.
    pub help: Option<Help>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cursor {
    Cell(Cell),
    /// The top left corner of this cell, which may be one beyond the board.
    Corner(Cell),
    Edge(Edge),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum MessageKind {
    Info,
    Success,
    Error,
}

impl From<Status> for MessageKind {
    fn from(status: Status) -> Self {
        match status {
            Status::Playing => Self::Info,
            Status::Won => Self::Success,
            Status::Lost => Self::Error,
        }
    }
}

/// The labels of the buttons that send `Input::Choice`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Choices {
    Menu(Vec<String>),
    Values(Vec<String>),
    PencilMarks(Vec<String>),
}

/// A key that is worth a button of its own.
#[derive(Clone, Debug, Serialize)]
pub struct Shortcut {
    pub key: Key,
    pub label: &'static str,
}

impl Session {
    pub fn view(&self) -> View {
        let (game, is_playing) = (self.dialogue.game(), self.status() == Status::Playing);
        let time = format!("Time: {}", wording::time(self.elapsed));
        let counters = [time].into_iter().chain(wording::counters(game)).chain(self.at_cursor());
        View {
            greeting: wording::greeting(game),
            details: details(game.puzzle()),
            status: self.status(),
            scene: self.scene.clone(),
            focus: self.cursor_cell(),
            cursor: (is_playing && self.scheme().has_cursor()).then(|| self.shown_cursor()),
            is_pen_down: self.is_pen_down,
            counters: counters.collect(),
            next_tick: self.next_tick().map(milliseconds),
            prompt: match is_playing {
                true => self.dialogue.question(),
                false => "Type new, undo or quit: ".to_string(),
            },
            typed: self.typed(),
            choices: self.choices(),
            shortcuts: self.shortcuts(),
            message: self.message.clone(),
            message_kind: self.message_kind,
            marked: self.marked.clone(),
            broken_rules: self.broken_rules(),
            broken_cells: self.broken.iter().flat_map(|remark| &remark.cells).copied().collect(),
            rules: wording::rules(game.puzzle()),
            tip: if is_playing { help::tip(self.scheme(), &self.scene, self.arrows) } else { "" },
            help: self.shows_help.then(|| Help::of(&self.dialogue)),
        }
    }

    /// It goes to what the line names so far, so that a slip shows before Enter is pressed.
    fn shown_cursor(&self) -> Cursor {
        let name = self
            .line
            .split('=')
            .next()
            .and_then(|it| it.rsplit([':', ' ']).find(|it| !it.is_empty()));
        let edge = name.and_then(|name| name.parse().ok()).filter(|_| self.scheme().pen.is_some());
        let cell = name.and_then(|name| name.rsplit('-').next()?.parse().ok());
        match (cell, edge) {
            (Some(cell), _) => Cursor::Cell(cell),
            (_, Some(edge)) => Cursor::Edge(edge),
            _ if self.is_on_corners() => Cursor::Corner(self.cursor),
            _ => Cursor::Cell(self.cursor),
        }
    }

    fn next_tick(&self) -> Option<Duration> {
        let into_second = Duration::from_nanos(self.elapsed.subsec_nanos().into());
        let clock = self.is_clock_running.then(|| Duration::from_secs(1) - into_second);
        clock.into_iter().chain(self.playback.as_ref().map(|playback| playback.wait)).min()
    }

    /// The cursor's cell, and whatever about it the board may have no room for.
    fn at_cursor(&self) -> Option<String> {
        let (scene, cell) = (&self.scene, self.cursor_cell());
        let marks: Vec<_> = self.pencil_marks().iter().map(|&it| scene.symbols.show(it)).collect();
        match scene.odds.as_ref().and_then(|odds| odds[cell]) {
            _ if !self.scheme().has_cursor() => None,
            _ if self.is_pen_down => Some("Pen: DOWN".to_string()),
            _ if self.is_on_corners() => Some("Pen: up".to_string()),
            Some(chance) => Some(format!("{cell}: {}%", percent(chance))),
            None if marks.is_empty() => Some(format!("At: {cell}")),
            None => Some(format!("{cell}: {}", marks.join(" "))),
        }
    }

    fn broken_rules(&self) -> String {
        const MAX_NAMED: usize = 2;
        // The rules at the cursor come first, since the last move broke those.
        let (here, elsewhere): (Vec<_>, Vec<_>) =
            self.broken.iter().partition(|remark| remark.cells.contains(&self.cursor));
        let named = here.into_iter().chain(elsewhere).take(MAX_NAMED);
        let sentences = named.map(|remark| wording::sentence(&remark.text));
        let mut sentences: Vec<_> = sentences.filter(|it| !self.message.contains(it)).collect();
        if let (Some(last), more @ 1..) =
            (sentences.last_mut(), self.broken.len().saturating_sub(MAX_NAMED))
        {
            *last += &format!(" And {more} more.");
        }
        sentences.join("\n")
    }

    fn choices(&self) -> Choices {
        /// Any further values are typed.
        const MAX_VALUES: usize = 36;
        let symbols = self.symbols().filter(|_| self.status() == Status::Playing);
        let values = symbols.into_iter().flat_map(|symbols| {
            symbols.values.clone().take(MAX_VALUES).map(|value| symbols.show(value).into_owned())
        });
        match self.dialogue.menu() {
            Menu::Action(_) => {
                Choices::Menu(wording::ACTIONS.lines().map(str::to_string).collect())
            }
            _ if self.uses_pencil => Choices::PencilMarks(values.collect()),
            _ => Choices::Values(values.collect()),
        }
    }

    fn shortcuts(&self) -> Vec<Shortcut> {
        let scheme = self.scheme();
        let has_crosses = scheme.pen.is_some() && scheme.cells != Cells::Numbers;
        let mode = match scheme.cells {
            Cells::Tiles if self.arrows == Notation::Tiles => "arrows: tiles",
            Cells::Tiles => "arrows: #",
            Cells::Mines if self.scene.odds.is_some() => "odds: ON",
            Cells::Mines => "odds: off",
            _ if has_crosses && self.uses_pencil => "crosses: ON",
            _ if has_crosses => "crosses: off",
            _ if self.uses_pencil => "pencil: ON",
            _ => "pencil: off",
        };
        let all = [
            (Key::Char('?'), "help"),
            (Key::Char('!'), "hint"),
            (Key::Tab, mode),
            (Key::Control('u'), "undo"),
            (Key::Control('r'), "redo"),
            (Key::Control('n'), "new"),
            (Key::Control('o'), "games"),
            (Key::Control('q'), "quit"),
        ];
        let has_mode = !matches!(scheme.cells, Cells::Steered | Cells::Pieces { .. });
        let kept = all.into_iter().filter(|&(key, _)| has_mode || key != Key::Tab);
        kept.map(|(key, label)| Shortcut { key, label }).collect()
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
