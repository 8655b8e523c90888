//! The page on which a player chooses a new game or a saved one.

mod draw;
mod entries;

use std::path::PathBuf;

use entries::{Entry, SavedGame};

use super::event_loop::{CloseReason, Screen};
use super::input::Input;
use super::storage::{BestTime, SaveStore};
use super::{OpenedGame, open};
use crate::engine::{Difficulty, Request, SeededGenerator};
use crate::grid::{Direction, Size};
use crate::session::{Key, Options, Statistics, wording};
use crate::work::{Context, Random};

pub struct Picker {
    /// What the command line asks for, which only the first game takes in full.
    options: Options,
    save_to: Option<PathBuf>,
    entries: Vec<Entry>,
    records: Vec<BestTime>,
    statistics: Statistics,
    chosen: usize,
    /// The first row of the list that is in sight.
    scrolled: usize,
    /// The size for the chosen kind, if it is not the usual one.
    size: Option<Size>,
    typed_size: String,
    difficulty: Option<Difficulty>,
    error: String,
}

impl Picker {
    pub fn new(options: Options, save_to: Option<PathBuf>) -> Self {
        Self {
            difficulty: options.request.difficulty,
            options,
            save_to,
            entries: Vec::new(),
            records: Vec::new(),
            statistics: Statistics::default(),
            chosen: 0,
            scrolled: 0,
            size: None,
            typed_size: String::new(),
            error: String::new(),
        }
    }

    /// Drops what was asked for one game, and would not suit the next.
    pub fn forget_request(&mut self) {
        let options = &mut self.options;
        options.request = Request::default();
        (options.seed, options.index, self.save_to) = (None, None, None);
    }

    pub fn choose(
        &mut self,
        screen: &mut Screen,
        store: &SaveStore,
    ) -> Result<OpenedGame, CloseReason> {
        self.entries = entries::all(store);
        self.records = store.best_times().map(|records| records.best()).unwrap_or_default();
        self.statistics = store.history().map(|it| it.statistics()).unwrap_or_default();
        self.select(0);
        loop {
            self.load_preview(screen)?;
            let input = screen.next_input(self)?;
            if matches!(input, Input::Drag(_) | Input::Release) {
                continue;
            }
            let error = std::mem::take(&mut self.error);
            match input {
                Input::Key(Key::Enter) => match self.start(screen, store)? {
                    Some(game) => return Ok(game),
                    None => continue,
                },
                Input::Key(Key::Escape) if !self.typed_size.is_empty() => self.typed_size.clear(),
                Input::Key(Key::Escape) => return Err(CloseReason::Quit),
                Input::Key(Key::Arrow(way @ (Direction::Left | Direction::Right))) => {
                    self.resize(way, screen)?
                }
                Input::Key(Key::Arrow(way)) | Input::Wheel(way) => self.step(way, 1),
                Input::Key(Key::ShiftArrow(way) | Key::Page(way)) => self.step(way, 10),
                Input::Choice(number) if number == self.chosen => {
                    screen.put_back(Input::Key(Key::Enter))
                }
                Input::Choice(number) => self.select(number),
                Input::Key(Key::Tab) => self.next_difficulty(),
                Input::Key(Key::Backspace) => drop(self.typed_size.pop()),
                Input::Key(Key::Delete) => self.discard(store, error == ASK_AGAIN),
                Input::Key(Key::Char(letter)) => self.type_letter(letter),
                _ => {}
            }
        }
    }

    fn entry(&self) -> Option<&Entry> {
        self.entries.get(self.chosen)
    }

    fn select(&mut self, number: usize) {
        self.chosen = number.min(self.entries.len().saturating_sub(1));
        self.size = None;
        self.typed_size.clear();
    }

    fn step(&mut self, way: Direction, count: isize) {
        self.select(self.chosen.saturating_add_signed(way.offset().0 * count));
    }

    fn next_difficulty(&mut self) {
        self.difficulty = Difficulty::ALL.into_iter().find(|&tier| Some(tier) > self.difficulty);
    }

    /// Digits spell a size. Any other letter goes to the next kind that starts with it.
    fn type_letter(&mut self, letter: char) {
        const MAX_SIZE_BYTES: usize = "1000x1000".len();
        if letter.is_ascii_digit() || letter == 'x' && !self.typed_size.is_empty() {
            self.typed_size.push(letter);
            self.typed_size.truncate(MAX_SIZE_BYTES);
            return;
        }
        let mut numbers = (self.chosen + 1..self.entries.len()).chain(0..self.chosen);
        let starts_so = |&number: &usize| match &self.entries[number] {
            Entry::New(kind, _) => kind.name().starts_with(letter.to_ascii_lowercase()),
            Entry::Daily(_) => letter.eq_ignore_ascii_case(&'d'),
            Entry::Saved(_) => false,
        };
        if let Some(number) = numbers.find(starts_so) {
            self.select(number);
        }
    }

    /// Reads a saved game, the first time that it is chosen.
    fn load_preview(&mut self, screen: &mut Screen) -> Result<(), CloseReason> {
        let Some(entry @ Entry::Saved(SavedGame { preview: None, .. })) = self.entry().cloned()
        else {
            return Ok(());
        };
        let read = screen.wait_for("Reading", self, |context| entry.read(context))?;
        if let Entry::Saved(saved) = &mut self.entries[self.chosen] {
            saved.preview = read.or_else(|| Some(Err("reading was stopped".into())));
        }
        Ok(())
    }

    /// Steps to the next size that the kind names, or else to the next that it can generate.
    fn resize(&mut self, way: Direction, screen: &mut Screen) -> Result<(), CloseReason> {
        const MAX_STEPS: isize = 8;
        let Some(Entry::New(_, template)) = self.entry().cloned() else { return Ok(()) };
        let (board, by) = (template.board(), way.offset().1);
        let now =
            std::mem::take(&mut self.typed_size).parse().ok().or(self.size).unwrap_or(board.size());
        let named = board.named_sizes().iter().map(|&(_, size)| size);
        let next = if board.named_sizes().is_empty() {
            let mut sizes = (1..=MAX_STEPS).filter_map(|steps| {
                let grown = |side: usize| side.checked_add_signed(by * steps);
                Some(Size::new(grown(now.rows)?, grown(now.columns)?))
            });
            let is_possible = |&size: &Size| {
                let mut request = Request::default();
                request.size = Some(size);
                SeededGenerator::new(&template, &request, 0).is_ok()
            };
            screen
                .wait_for("Looking", self, |_| sizes.find(is_possible).ok_or(()))?
                .and_then(Result::ok)
        } else if by > 0 {
            named.filter(|size| size.area() > now.area()).min_by_key(|size| size.area())
        } else {
            named.filter(|size| size.area() < now.area()).max_by_key(|size| size.area())
        };
        self.size = next.or(self.size);
        Ok(())
    }

    fn start(
        &mut self,
        screen: &mut Screen,
        store: &SaveStore,
    ) -> Result<Option<OpenedGame>, CloseReason> {
        let Some(entry) = self.entry().cloned() else { return Ok(None) };
        let mut options = Options { fresh_seed: Random::fresh_seed(), ..self.options.clone() };
        let (mut slot, mut subject) = (None, None);
        if let Entry::Saved(saved) = &entry {
            // A game that is open elsewhere has no slot to give, so it goes on as a copy.
            slot = store.claim(&saved.path);
            options.request = Request::default();
        } else if let Entry::Daily(_) = entry {
            options.request = Request::default();
        } else {
            subject = Some(entry.name());
            options.request.difficulty = self.difficulty;
            options.request.size = match self.typed_size.parse() {
                _ if self.typed_size.is_empty() => self.size,
                Ok(size) => Some(size),
                Err(help) => return Ok(self.report(&help)),
            };
        }
        // The file is read afresh, now that nobody else can change it.
        let save_to = self.save_to.clone();
        let generate = |context: &Context| {
            open(entry.read(context)?, options, save_to, context)
                .map_err(|failure| failure.to_string())
        };
        Ok(match screen.wait_for("Generating", self, generate)? {
            Some(Ok(game)) => Some(OpenedGame { slot, subject, ..game }),
            Some(Err(cause)) => self.report(&cause),
            None => None,
        })
    }

    fn discard(&mut self, store: &SaveStore, is_sure: bool) {
        let Some(Entry::Saved(saved)) = self.entry() else { return };
        match store.claim(&saved.path).map(|slot| is_sure.then(|| slot.empty())) {
            None => self.error = "This game is being played elsewhere.".into(),
            Some(None) => self.error = ASK_AGAIN.into(),
            Some(Some(Err(error))) => self.error = format!("It cannot be deleted: {error}."),
            Some(Some(Ok(()))) => {
                self.entries = entries::all(store);
                self.select(self.chosen);
            }
        }
    }

    fn report(&mut self, cause: &str) -> Option<OpenedGame> {
        self.error = wording::sentence(cause);
        None
    }
}

const ASK_AGAIN: &str = "Press Delete again to throw this game away.";
