//! A game on screen: does what the player asks of the session, and keeps the game as it goes.

mod arrangement;
mod assist;
mod board;
mod draw;
mod gestures;
mod help;
mod keys;
mod lights;
mod odds;
mod view;
mod words;

use std::path::PathBuf;

use assist::Hinting;
use keys::Action;
use view::{State, View};

use super::clock::fine_reading;
use super::display::{Leave, Screen};
use super::sheet::Tone;
use super::storage::{Keeper, Place, Record, Shelf, Slot};
use crate::cli::play::{Command, Meaning, Menu, Reply, Session};
use crate::engine::{IllegalMove, Move, Status};
use crate::work::Context;

/// A game to sit down to.
pub struct Seat {
    pub session: Session,
    /// Its place on the shelf, if it is a kept game.
    pub slot: Option<Slot>,
    /// The kind or the file that it was dealt from.
    pub subject: Option<String>,
}

pub struct Table<'a> {
    session: Session,
    view: View,
    screen: &'a mut Screen,
    shelf: &'a Shelf,
    /// The file of `--save`, which takes the place of the shelf.
    save_to: Option<PathBuf>,
    subject: Option<String>,
    keeper: Keeper,
    /// Whether the player has done anything worth keeping.
    is_begun: bool,
    /// Whether a win would have its whole time on the clock, and be the first.
    is_timed: bool,
    /// Among which puzzles a win may set a best time.
    class: Option<String>,
    hinting: Option<Hinting>,
    /// While a solution plays out, only its end is kept, since it may have millions of moves.
    is_solving: bool,
}

impl<'a> Table<'a> {
    pub fn new(seat: Seat, screen: &'a mut Screen, shelf: &'a Shelf) -> Self {
        let Seat { mut session, slot, subject } = seat;
        let save_to = session.hand_over_keeping();
        let puzzle = session.game().puzzle();
        let class = slot.as_ref().and_then(Slot::class).unwrap_or_else(|| session.class());
        Self {
            view: View::new(&session),
            is_begun: slot.is_some(),
            is_timed: session.game().status() == Status::Playing
                && (puzzle.played().is_empty() || puzzle.about.elapsed > 0),
            keeper: Keeper::start(place(&save_to, shelf, slot, &class), screen.context().clone()),
            class,
            hinting: None,
            is_solving: false,
            session,
            screen,
            shelf,
            save_to,
            subject,
        }
    }

    /// Returns when the player asks for the picker.
    pub fn play(&mut self) -> Result<(), Leave> {
        loop {
            let input = self.screen.next_input(&mut self.view)?;
            for action in self.view.respond(input) {
                match action {
                    Action::Line(line) => match self.session.meaning(&line) {
                        Ok(meaning) => self.act(meaning)?,
                        Err(illegal) => self.view.refuse(illegal),
                    },
                    Action::Meaning(meaning) => self.act(meaning)?,
                    Action::ShowOdds => self.show_odds()?,
                    Action::Again(input) => self.screen.put_back(input),
                    Action::Pick => return Ok(()),
                }
            }
            self.view.follow_menu(&self.session);
        }
    }

    /// Keeps the game with its time, and says where it is or why it is lost.
    pub fn put_away(mut self) -> Option<String> {
        self.keep();
        let kept = |path: PathBuf| {
            format!("To resume this game: engine play {}", for_shell(path.display().to_string()))
        };
        self.keeper.finish().map_or_else(Some, |path| path.map(kept))
    }

    fn act(&mut self, meaning: Meaning) -> Result<(), Leave> {
        let command = match meaning {
            Meaning::Command(command) => command,
            Meaning::Moves(moves) => return self.make_moves(&moves).map(drop),
            Meaning::Menu(menu) => {
                match self.session.open_menu(menu) {
                    Ok(_) if menu != Menu::Closed => self.view.hush(),
                    Ok(_) => {}
                    Err(illegal) => self.view.refuse(illegal),
                }
                return Ok(());
            }
        };
        self.session.close_menu();
        self.session.about_mut().elapsed = self.view.clock.whole_seconds();
        let task = match command {
            Command::Quit => return Err(Leave::Quit),
            Command::Hint => return self.hint(),
            Command::Solve => return self.play_solution(),
            Command::New => return self.generate(),
            Command::Help => {
                self.view.help = Some(0);
                self.view.sharing = self.sharing().unwrap_or_default();
                return Ok(());
            }
            Command::Check => "Checking",
            Command::Save { .. } => "Saving",
            Command::Undo | Command::Redo | Command::Restart => "Replaying",
        };
        let last_move = |session: &Session| session.game().puzzle().played().last().copied();
        let (before, count) =
            (last_move(&self.session), self.session.game().puzzle().played().len());
        if let Some(reply) = self.work(task, |session, context| session.obey(command, context))? {
            if reply.board_changed {
                let went_back = self.session.game().puzzle().played().len() < count;
                self.view.follow(if went_back { before } else { last_move(&self.session) });
            }
            self.show(reply)?;
        }
        Ok(())
    }

    /// Says whether they were played.
    fn make_moves(&mut self, moves: &[Move]) -> Result<bool, Leave> {
        let play = |session: &mut Session, context: &Context| session.play(moves, context);
        let reply = if self.session.is_waiting() {
            self.work("Dealing", play)?
        } else {
            let reply = play(&mut self.session, self.screen.context());
            self.view.unless_refused(reply)
        };
        let Some(reply) = reply else { return Ok(false) };
        self.view.follow(moves.last().copied());
        self.show(reply).map(|()| true)
    }

    fn generate(&mut self) -> Result<(), Leave> {
        self.keep();
        let generate =
            |session: &mut Session, context: &Context| session.obey(Command::New, context);
        let Some(reply) = self.work("Dealing", generate)? else { return Ok(()) };
        self.class = self.session.class();
        let place = place(&self.save_to, self.shelf, None, &self.class);
        let keeper = Keeper::start(place, self.screen.context().clone());
        // A failure to keep the last game has been shown already.
        let _ = std::mem::replace(&mut self.keeper, keeper).finish();
        (self.is_begun, self.is_timed, self.hinting) = (false, true, None);
        self.view = View::new(&self.session);
        self.view.say(reply.message, Tone::Plain);
        self.keep();
        Ok(())
    }

    /// Runs `job` off the drawing thread. If it is refused or stopped, the player is told.
    fn work<T: Send>(
        &mut self,
        task: &str,
        job: impl FnOnce(&mut Session, &Context) -> Result<T, IllegalMove> + Send,
    ) -> Result<Option<T>, Leave> {
        let session = &mut self.session;
        let outcome =
            self.screen.wait_for(task, &mut self.view, |context| job(session, context))?;
        if outcome.is_none() {
            self.view.say("Stopped.", Tone::Plain);
        }
        Ok(outcome.and_then(|outcome| self.view.unless_refused(outcome)))
    }

    fn show(&mut self, reply: Reply) -> Result<(), Leave> {
        let status = self.session.game().status();
        self.view
            .say(reply.message, if reply.board_changed { view::tone(status) } else { Tone::Plain });
        self.view.mark(reply.cells);
        if reply.board_changed { self.catch_up() } else { Ok(()) }
    }

    /// Follows a change of the board.
    fn catch_up(&mut self) -> Result<(), Leave> {
        let status = self.session.game().status();
        self.view.clock.set_running(status == Status::Playing && !self.session.is_waiting());
        self.is_begun |= !self.session.game().puzzle().played().is_empty();
        self.hinting = None;
        if status == Status::Won {
            self.report_time();
        }
        // While fresh odds are worked out, the old ones keep the board from changing its shape.
        let odds = self.view.state.scene.odds.take().filter(|_| status == Status::Playing);
        self.view.update(State::of(&self.session));
        self.view.state.scene.odds = odds;
        self.keep();
        if self.view.state.scene.odds.is_some() { self.show_odds() } else { Ok(()) }
    }

    /// How another player gets this very puzzle.
    fn sharing(&self) -> Option<String> {
        let (puzzle, subject) = (self.session.game().puzzle(), self.subject.clone()?);
        let seed = format!("--seed={}", puzzle.about.seed?);
        let skip = puzzle.about.index.filter(|&it| it > 0).map(|index| format!("--skip={index}"));
        let words = [subject].into_iter().chain(self.session.request().arguments());
        let words: Vec<String> = words.chain([seed]).chain(skip).map(for_shell).collect();
        let command = format!("engine play {}", words.join(" "));
        Some(match self.session.laid_around() {
            Some(cell) => format!("{command}\nOpen {cell} first."),
            None => command,
        })
    }

    fn report_time(&mut self) {
        let (game, time) = (self.session.game(), self.view.clock.elapsed());
        if !std::mem::take(&mut self.is_timed) || game.puzzle().about.assisted {
            return;
        }
        let Some(class) = self.class.clone() else {
            self.view.message += &format!("\nYour time is {}.", fine_reading(time));
            return;
        };
        let record = Record::new(game.puzzle().board().kind(), class, time);
        let standing = self.shelf.records().and_then(|it| it.offer(&record));
        let verdict = match standing {
            Ok(None) => "a new best!".to_string(),
            Ok(Some(best)) => format!("and your best is {}.", fine_reading(best)),
            Err(error) => format!("but it cannot be kept: {error}."),
        };
        self.view.message += &format!("\nYour time is {}, {verdict}", fine_reading(time));
    }

    fn keep(&mut self) {
        if !self.is_solving && (self.is_begun || self.save_to.is_some()) {
            self.session.about_mut().elapsed = self.view.clock.whole_seconds();
            self.keeper.keep(self.session.game());
        }
    }
}

/// In quotes, if a shell would split or expand it.
fn for_shell(word: String) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_=./+:,".contains(letter);
    if word.chars().all(is_plain) { word } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

fn place(
    save_to: &Option<PathBuf>,
    shelf: &Shelf,
    slot: Option<Slot>,
    class: &Option<String>,
) -> Place {
    save_to.clone().map_or_else(|| Place::Shelf(shelf.clone(), slot, class.clone()), Place::File)
}
