//! All that a front end shows of a session, as plain data.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::assist::{HintInHand, HintView};
use super::help::{self, Help};
use super::modes::ModeChoice;
use super::scheme::Cells;
use super::state::milliseconds;
use super::summary::{Figure, Summary};
use super::typed::Menu;
use super::{Key, Mode, Session, wording};
use crate::engine::{Move, Notation, Puzzle, Scene, Status};
use crate::grid::{Cell, Edge};
use crate::view::text::percent;

/// It borrows nothing, so it can be drawn while the session is at work.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct View {
    pub kind: String,
    pub greeting: String,
    /// The size, tier, title and seed.
    pub details: Vec<String>,
    pub status: Status,
    /// It may be large, so the web app is sent it only when it has changed.
    #[serde(skip)]
    pub scene: Arc<Scene>,
    /// The cell to keep in sight.
    pub focus: Cell,
    pub cursor: Option<Cursor>,
    /// Several cells, or none.
    pub selection: Vec<Cell>,
    /// The value at the cursor, and the cells that hold it.
    pub lit_value: Option<i32>,
    pub lit_cells: Vec<Cell>,
    /// What is at the cursor, for a screen reader.
    pub spoken: String,
    pub mode: Mode,
    pub modes: Vec<ModeChoice>,
    pub can: Abilities,
    /// Whether the arrows draw.
    pub is_pen_down: bool,
    /// The time on the clock.
    pub milliseconds: u64,
    pub is_clock_running: bool,
    /// The board is to be hidden meanwhile.
    pub is_paused: bool,
    /// The moves, and the kind's own figures.
    pub figures: Vec<Figure>,
    /// The time, the figures and what is at the cursor, in words.
    pub counters: Vec<String>,
    /// In how many milliseconds the view changes by itself, given an `Input::Tick` then.
    pub next_tick: Option<u64>,

    pub prompt: String,
    /// What stands after the prompt.
    pub typed: String,
    pub choices: Choices,
    /// The places among the choices of the values that can go in no more cells.
    pub used_up: Vec<usize>,
    pub shortcuts: Vec<Shortcut>,

    pub message: String,
    pub message_kind: MessageKind,
    /// The cells that the message is about.
    pub marked: Vec<Cell>,
    /// The message tells the same, a page at a time.
    pub hint: Option<HintView>,
    /// What the game came to, once it is over.
    pub summary: Option<Summary>,
    /// The first few rules that the board breaks, and the cells of all of them.
    pub broken_rules: String,
    pub broken_cells: Vec<Cell>,

    pub rules: String,
    pub tip: &'static str,
    /// The page to show in place of the game, until the next key or click.
    pub help: Option<Help>,
}

/// Which inputs are worth a button just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Abilities {
    pub undo: bool,
    pub redo: bool,
    pub erase: bool,
    pub candidates: bool,
    pub odds: bool,
    /// Whether a drag plays, and so is not free to move the board about.
    pub drag: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Cursor {
    Cell(Cell),
    /// The top left corner of this cell, which may be one beyond the board.
    Corner(Cell),
    Edge(Edge),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Choices {
    Menu(Vec<String>),
    Values(Vec<String>),
    PencilMarks(Vec<String>),
}

/// A key that is worth a button of its own.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Shortcut {
    pub key: Key,
    pub label: &'static str,
}

impl Session {
    pub fn view(&self) -> View {
        let (game, is_playing) = (self.dialogue.game(), self.status() == Status::Playing);
        let time = format!("Time: {}", wording::time(self.elapsed));
        let counters = [time].into_iter().chain(wording::counters(game)).chain(self.at_cursor());
        let cursor = (is_playing && self.scheme().has_cursor()).then(|| self.shown_cursor());
        let (lit_value, lit_cells) = self.equal_values().filter(|_| is_playing).unzip();
        let used_up = self.values().enumerate().filter(|&(_, value)| self.is_used_up(value));
        View {
            kind: game.puzzle().board().kind().to_string(),
            greeting: wording::greeting(game),
            details: details(game.puzzle()),
            status: self.status(),
            scene: self.scene.clone(),
            focus: self.cursor_cell(),
            cursor,
            selection: self.selection.iter().copied().collect(),
            lit_value,
            lit_cells: lit_cells.unwrap_or_default(),
            spoken: self.describe_cursor(cursor),
            mode: self.mode,
            modes: self.modes(),
            can: self.abilities(),
            is_pen_down: self.is_pen_down,
            milliseconds: milliseconds(self.elapsed),
            is_clock_running: self.is_clock_running && !self.is_paused,
            is_paused: self.is_paused,
            figures: wording::figures(game),
            counters: counters.collect(),
            next_tick: self.next_tick().filter(|_| !self.is_paused).map(milliseconds),
            prompt: match is_playing {
                true => self.dialogue.question(),
                false => "Type new, undo or quit: ".to_string(),
            },
            typed: self.typed(),
            choices: self.choices(),
            used_up: used_up.map(|(place, _)| place).collect(),
            shortcuts: self.shortcuts(),
            message: self.message.clone(),
            message_kind: self.message_kind,
            marked: self.marked.clone(),
            hint: self.hint.as_ref().map(HintInHand::view),
            summary: self.summary(),
            broken_rules: self.broken_rules(),
            broken_cells: self.broken.iter().flat_map(|remark| &remark.cells).copied().collect(),
            rules: wording::rules(game.puzzle()),
            tip: if is_playing { help::tip(self.scheme(), &self.scene, self.arrows) } else { "" },
            help: self.shows_help.then(|| Help::of(&self.dialogue)),
        }
    }

    fn abilities(&self) -> Abilities {
        let (game, scheme) = (self.dialogue.game(), self.scheme());
        Abilities {
            undo: game.can_undo(),
            redo: game.can_redo(),
            erase: scheme.takes_values(),
            candidates: game.position().has_peers(),
            odds: scheme.cells == Cells::Mines,
            drag: !matches!(
                scheme.cells,
                Cells::Mines | Cells::Tiles | Cells::Steered | Cells::Pieces { presses: true }
            ),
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
        let spell = |mark| match mark {
            Move::Corner(_, value) => Some(format!("^{}", scene.symbols.show(value))),
            Move::Pencil(_, value) => Some(scene.symbols.show(value).into_owned()),
            _ => None,
        };
        let marks: Vec<_> = self.pencil_marks(cell).into_iter().filter_map(spell).collect();
        match scene.odds.as_ref().and_then(|odds| odds[cell]) {
            _ if !self.scheme().has_cursor() => None,
            _ if self.is_pen_down => Some("Pen: DOWN".to_string()),
            _ if self.is_on_corners() => Some("Pen: up".to_string()),
            _ if !self.selection.is_empty() => Some(format!("Selected: {}", self.selection.len())),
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

    /// The values that have a button.
    fn values(&self) -> impl Iterator<Item = i32> {
        /// Any further values are typed.
        const MAX_VALUES: usize = 36;
        let symbols = self.symbols().filter(|_| self.status() == Status::Playing);
        symbols.into_iter().flat_map(|symbols| symbols.values.clone().take(MAX_VALUES))
    }

    fn choices(&self) -> Choices {
        let values = self.values().map(|value| self.scene.symbols.show(value).into_owned());
        match self.dialogue.menu() {
            Menu::Action(_) => {
                Choices::Menu(wording::ACTIONS.lines().map(str::to_string).collect())
            }
            _ if self.uses_pencil() => Choices::PencilMarks(values.collect()),
            _ => Choices::Values(values.collect()),
        }
    }

    fn shortcuts(&self) -> Vec<Shortcut> {
        let scheme = self.scheme();
        let has_crosses = scheme.pen.is_some();
        let mode = match scheme.cells {
            Cells::Tiles if self.arrows == Notation::Tiles => "arrows: tiles",
            Cells::Tiles => "arrows: #",
            Cells::Mines if self.scene.odds.is_some() => "odds: ON",
            Cells::Mines => "odds: off",
            _ if self.mode == Mode::Centre => "pencil: ON",
            _ if self.mode == Mode::Corner => "pencil: CORNER",
            _ if has_crosses && self.mode == Mode::Secondary => "crosses: ON",
            _ if self.other_mode() == Mode::Centre => "pencil: off",
            _ if has_crosses => "crosses: off",
            _ if self.mode == Mode::Secondary => "swap: ON",
            _ => "swap: off",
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
