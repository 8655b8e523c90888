//! What each input and each command comes to.

use std::time::Duration;

use super::state::Action;
use super::typed::{Command, Menu};
use super::{Effect, Input, Key, MessageKind, Session};
use crate::engine::{IllegalMove, Move, Status};
use crate::work::Context;

impl Session {
    /// The actions that an input stands for, beyond a change of the cursor or of a mode.
    pub(super) fn respond(&mut self, input: Input) -> Result<Vec<Action>, IllegalMove> {
        let is_playing = self.status() == Status::Playing;
        let action = match input {
            Input::Tick(milliseconds) => return self.tick(milliseconds).map(|()| Vec::new()),
            Input::Viewport { rows, columns } => {
                self.viewport = [rows, columns];
                None
            }
            Input::PointerDrag(at) if is_playing => return Ok(self.drag_to(at)),
            Input::PointerUp if is_playing => self.release(),
            Input::PointerCancel if is_playing => {
                self.cancel_stroke();
                None
            }
            Input::PointerDrag(_) | Input::PointerUp | Input::PointerCancel => None,
            Input::Pause(wanted) => {
                self.is_paused = wanted && is_playing;
                self.effects.extend(self.is_paused.then_some(Effect::Autosave));
                None
            }
            _ if std::mem::take(&mut self.is_paused) && is_blind(&input) => None,
            _ if self.stop_playback() || std::mem::take(&mut self.shows_help) => None,
            _ if self.entry.is_some() => return self.respond_in_entry(input),
            _ if self.dialogue.menu() != Menu::Closed && leaves_menu(&input) => {
                self.dialogue.close_menu();
                return self.respond(input);
            }
            Input::Key(key) => self.press_key(key)?,
            Input::Line(line) => Some(Action::Meaning(self.dialogue.meaning(&line)?)),
            Input::Focus(at) => {
                let cell = at.cell(self.scene.size()).filter(|_| self.scheme().has_cursor());
                self.cursor = cell.unwrap_or(self.cursor);
                self.selection.clear();
                None
            }
            Input::PointerDown(button, at) if is_playing => self.press(button, at),
            Input::Choice(number) if is_playing => self.choose(number)?,
            Input::Select(at) if is_playing => self.press_to_select(at),
            Input::Erase if is_playing => self.erase(),
            Input::PointerDown(..) | Input::Choice(_) | Input::Select(_) | Input::Erase => None,
            Input::Undo => Some(Command::Undo.into()),
            Input::Redo => Some(Command::Redo.into()),
            Input::Restart => Some(Command::Restart.into()),
            Input::New => Some(Command::New.into()),
            Input::Check => Some(Command::Check.into()),
            Input::Solve => Some(Command::Solve.into()),
            Input::Hint => {
                self.skip_pages_of_hint();
                Some(Command::Hint.into())
            }
            Input::Candidates => self.gesture(vec![Move::Candidates]),
            Input::Odds(true) => Some(Action::ShowOdds),
            Input::Odds(false) => {
                self.hide_odds();
                None
            }
            Input::Mode(mode) => {
                self.set_mode(mode);
                None
            }
        };
        Ok(Vec::from_iter(action))
    }

    fn tick(&mut self, milliseconds: u64) -> Result<(), IllegalMove> {
        let passed = Duration::from_millis(milliseconds);
        if self.is_paused {
            return Ok(());
        } else if self.is_clock_running {
            self.elapsed = self.elapsed.saturating_add(passed);
        }
        self.advance_playback(passed)
    }

    pub(super) fn open_menu(&mut self, menu: Menu) -> Result<(), IllegalMove> {
        self.dialogue.open_menu(menu)?;
        if let Menu::Action(cell) | Menu::Value(cell) = menu {
            self.cursor = cell;
            self.say("", MessageKind::Info);
        }
        Ok(())
    }

    pub(super) fn run(&mut self, command: Command, context: &Context) -> Result<(), IllegalMove> {
        self.dialogue.close_menu();
        match command {
            Command::Quit => self.effects.push(Effect::Quit),
            Command::Save(save) => self.effects.push(Effect::Save(save)),
            Command::Help => self.shows_help = true,
            Command::Hint => self.next_hint_stage(context)?,
            Command::Solve => self.start_playback(context)?,
            Command::New => {
                let reply = self.dialogue.run(command, context)?;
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
}

fn leaves_menu(input: &Input) -> bool {
    matches!(
        input,
        Input::Key(Key::Arrow(_) | Key::ShiftArrow(_) | Key::Page(_) | Key::Escape)
            | Input::PointerDown(..)
            | Input::Select(_)
            | Input::Focus(_)
    )
}

/// Whether an input that ends a pause does nothing else, since it was aimed at a hidden board.
fn is_blind(input: &Input) -> bool {
    matches!(input, Input::Key(_) | Input::PointerDown(..) | Input::Select(_) | Input::Choice(_))
}
