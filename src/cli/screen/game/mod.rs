//! A game on screen: passes the player's input to the session, and does what it asks of the disk.

mod areas;
mod draw;
mod help;
mod highlights;
mod odds;
mod page;
mod viewport;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use page::GamePage;

use super::event_loop::{CloseReason, Screen};
use super::storage::{Autosaver, BestTime, Destination, SaveStore, Slot};
use crate::cli::play::SaveFiles;
use crate::session::wording::exact_time;
use crate::session::{Dialogue, Effect, Input, MessageKind, Session};

/// A game that is ready to be played.
pub struct OpenedGame {
    pub dialogue: Dialogue,
    pub files: SaveFiles,
    /// Its place in the store, if it was resumed from there.
    pub slot: Option<Slot>,
    /// The kind or the file that it was generated from.
    pub subject: Option<String>,
}

pub struct GameScreen<'a> {
    session: Session,
    page: GamePage,
    screen: &'a mut Screen,
    store: &'a SaveStore,
    files: SaveFiles,
    subject: Option<String>,
    autosaver: Autosaver,
    /// Whether the player has done anything worth saving.
    is_begun: bool,
    /// Among which puzzles a win may set a best time.
    class: Option<String>,
    /// The moment up to which the session has been told of the time.
    last_tick: Instant,
    wants_picker: bool,
}

impl<'a> GameScreen<'a> {
    pub fn new(
        game: OpenedGame,
        screen: &'a mut Screen,
        store: &'a SaveStore,
    ) -> Result<Self, CloseReason> {
        let OpenedGame { dialogue, files, slot, subject } = game;
        let class = slot.as_ref().and_then(Slot::class).unwrap_or_else(|| dialogue.class());
        let mut session = Session::new(dialogue);
        session.set_class(class.clone());
        screen.take_time_suspended();
        Ok(Self {
            page: GamePage::new(session.view()),
            is_begun: slot.is_some(),
            autosaver: Autosaver::start(
                destination(&files, store, slot, &class),
                screen.context(),
            )?,
            last_tick: Instant::now(),
            wants_picker: false,
            session,
            screen,
            store,
            files,
            subject,
            class,
        })
    }

    /// Returns when the player asks for the picker.
    pub fn play(&mut self) -> Result<(), CloseReason> {
        while !self.wants_picker {
            let wait = self.page.view.next_tick.map_or(Duration::MAX, Duration::from_millis);
            let wait = wait.saturating_sub(self.last_tick.elapsed());
            let input = self.screen.input_within(wait, &mut self.page)?;
            self.tick();
            if let Some(input) = input.and_then(|input| self.page.translate(input)) {
                self.page.in_sight().into_iter().for_each(|it| self.session.handle(it));
                self.session.handle(input);
            }
            loop {
                for effect in self.session.take_effects() {
                    self.carry_out(effect)?;
                }
                self.page.view = self.session.view();
                let Some(task) = self.session.task() else { break };
                self.work(task)?;
            }
            if self.page.view.help.is_some() {
                self.page.sharing = self.sharing().unwrap_or_default();
            }
        }
        Ok(())
    }

    /// Saves the game with its time, and says where it is or why it is lost.
    pub fn close(mut self) -> Option<String> {
        self.tick();
        self.autosave();
        let resume = |path: PathBuf| {
            format!("To resume this game: engine play {}", for_shell(path.display().to_string()))
        };
        self.autosaver.finish().map_or_else(Some, |path| path.map(resume))
    }

    fn tick(&mut self) {
        self.last_tick += self.screen.take_time_suspended();
        let milliseconds = self.last_tick.elapsed().as_millis() as u64;
        self.last_tick += Duration::from_millis(milliseconds);
        self.session.handle(Input::Tick(milliseconds));
    }

    /// Runs the session's task off the drawing thread. The clock stands still meanwhile.
    fn work(&mut self, task: &str) -> Result<(), CloseReason> {
        let session = &mut self.session;
        let outcome = self.screen.wait_for(task, &mut self.page, |context| {
            session.work(context);
            Ok::<(), ()>(())
        });
        self.screen.take_time_suspended();
        self.last_tick = Instant::now();
        // If the screen closes just as a new game is ready, that must not replace the old one's save.
        if outcome.is_err() && self.session.take_effects().contains(&Effect::NewGame) {
            self.carry_out(Effect::NewGame)?;
        }
        outcome.map(drop)
    }

    fn carry_out(&mut self, effect: Effect) -> Result<(), CloseReason> {
        match effect {
            Effect::Autosave => self.autosave(),
            Effect::Save(command) => match self.files.save(&command, &self.session.saved_game()) {
                Ok(words) => self.session.say(words, MessageKind::Info),
                Err(illegal) => self.session.say(illegal.message, MessageKind::Error),
            },
            Effect::NewGame => {
                (self.is_begun, self.class) = (false, self.session.dialogue().class());
                self.page = GamePage::new(self.session.view());
                let destination = destination(&self.files, self.store, None, &self.class);
                let next = Autosaver::start(destination, self.screen.context())?;
                // A failure to save the last game has been shown already.
                let _ = std::mem::replace(&mut self.autosaver, next).finish();
            }
            Effect::Won { milliseconds } => self.report_time(Duration::from_millis(milliseconds)),
            Effect::Finished(outcome) => {
                if let Err(error) = self.store.history().and_then(|history| history.add(outcome)) {
                    self.session.say_also(&format!("The game cannot be counted: {error}."));
                }
            }
            Effect::ChooseGame => self.wants_picker = true,
            Effect::Quit => return Err(CloseReason::Quit),
        }
        Ok(())
    }

    fn autosave(&mut self) {
        let game = self.session.dialogue().game();
        self.is_begun |= !game.puzzle().played().is_empty();
        if self.is_begun || self.files.autosave_file().is_some() {
            self.autosaver.save(self.session.saved_game(), game.status());
        }
    }

    fn report_time(&mut self, time: Duration) {
        let kind = self.session.dialogue().game().puzzle().board().kind();
        let offer = |class| self.store.best_times()?.offer(&BestTime::new(kind, class, time));
        let verdict = match self.class.clone().map(offer) {
            None => ".".to_string(),
            Some(Ok(None)) => ", a new best!".to_string(),
            Some(Ok(Some(best))) => format!(", and your best is {}.", exact_time(best)),
            Some(Err(error)) => format!(", but it cannot be kept: {error}."),
        };
        self.session.say_also(&format!("Your time is {}{verdict}", exact_time(time)));
    }

    /// How another player gets this very puzzle.
    fn sharing(&self) -> Option<String> {
        let dialogue = self.session.dialogue();
        let (about, subject) = (&dialogue.game().puzzle().about, self.subject.clone()?);
        let seed = format!("--seed={}", about.seed?);
        let skip = about.index.filter(|&index| index > 0).map(|index| format!("--skip={index}"));
        let words = [subject].into_iter().chain(dialogue.series().options.request.arguments());
        let words: Vec<String> = words.chain([seed]).chain(skip).map(for_shell).collect();
        let command = format!("engine play {}", words.join(" "));
        Some(match dialogue.series().laid_around() {
            Some(cell) => format!("{command}\nOpen {cell} first."),
            None => command,
        })
    }
}

/// In quotes, if a shell would split or expand it.
fn for_shell(word: String) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_=./+:,".contains(letter);
    if word.chars().all(is_plain) { word } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

/// The file of `--save` takes the place of the store.
fn destination(
    files: &SaveFiles,
    store: &SaveStore,
    slot: Option<Slot>,
    class: &Option<String>,
) -> Destination {
    match files.autosave_file() {
        Some(path) => Destination::File(path.to_path_buf()),
        None => Destination::Store { store: store.clone(), slot, class: class.clone() },
    }
}
