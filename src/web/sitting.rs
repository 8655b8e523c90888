//! A session, and what the page is told after each change of it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::picture::Picture;
use crate::engine::{About, Failure, Notation, Puzzle, Request, Scene};
use crate::grid::Grid;
use crate::loader::{Loader, template};
use crate::session::{Daily, Date, Dialogue, Effect, Help, Input, Options, Session, View, wording};
use crate::work::{Context, DEFAULT_TIMEOUT};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Opening {
    origin: Origin,
    /// The seed to use where nothing else gives one.
    fresh_seed: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum Origin {
    /// A puzzle or a template in `.pz` text.
    Text(String),
    Saved(Saved),
    /// The words come from an address, so they may be anything.
    New {
        kind: String,
        size: Option<String>,
        tier: Option<String>,
        seed: Option<String>,
    },
    Daily(#[cfg_attr(test, ts(type = "string"))] Date),
}

/// All that it takes to go on with a game.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Saved {
    text: String,
    /// The games that it competes with for the best time.
    class: Option<String>,
    /// The clock, which runs on after the last move is written.
    seconds: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Frame {
    view: View,
    /// None if the board looks as it did in the last frame.
    picture: Option<Picture>,
    effects: Vec<Effect>,
    /// Only the first frame of a game has one.
    introduction: Option<Introduction>,
    /// None if the game has not changed.
    saved: Option<Saved>,
    /// The slow work that has to come next.
    task: Option<&'static str>,
}

/// What holds for the whole of a game.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Introduction {
    title: Option<String>,
    author: Option<String>,
    note: Option<String>,
    rules: Vec<String>,
    /// Each key or gesture, and what it does.
    keys: Vec<(&'static str, &'static str)>,
}

pub struct Sitting {
    session: Session,
    /// What the page has a picture of.
    shown: Option<Arc<Scene>>,
}

pub fn read(text: &str) -> Result<Puzzle, Failure> {
    Ok(Loader::of_pz(text).main_puzzle()?)
}

impl Sitting {
    pub fn open(opening: Opening, context: &Context) -> Result<Self, Failure> {
        let mut options = Options {
            request: Request::default(),
            seed: None,
            fresh_seed: opening.fresh_seed,
            index: None,
            notation: Notation::default(),
            timeout: DEFAULT_TIMEOUT,
        };
        let mut class = None;
        let puzzle = match opening.origin {
            Origin::Text(text) => read(&text)?,
            Origin::Saved(saved) => {
                let mut puzzle = read(&saved.text)?;
                puzzle.about.elapsed = puzzle.about.elapsed.max(saved.seconds);
                class = Some(saved.class);
                puzzle
            }
            Origin::New { kind, size, tier, seed } => {
                let not_a_seed = |_| Failure::invalid("a seed is a whole number");
                let request = &mut options.request;
                request.size = size.map(|it| it.parse().map_err(Failure::No)).transpose()?;
                request.difficulty = tier.map(|it| it.parse().map_err(Failure::No)).transpose()?;
                options.seed = seed.map(|it| it.parse().map_err(not_a_seed)).transpose()?;
                template(&kind)?
            }
            Origin::Daily(date) => Daily::of(date).puzzle(&context.within(DEFAULT_TIMEOUT))?,
        };
        let mut session = Session::new(Dialogue::new(puzzle, options, context)?);
        if let Some(class) = class {
            session.set_class(class);
        }
        Ok(Self { session, shown: None })
    }

    pub fn first_frame(&mut self) -> Frame {
        Frame { saved: self.saved(), introduction: Some(self.introduction()), ..self.frame() }
    }

    pub fn handle(&mut self, inputs: Vec<Input>) -> Frame {
        inputs.into_iter().for_each(|input| self.session.handle(input));
        self.frame()
    }

    pub fn work(&mut self, context: &Context) -> Frame {
        self.session.work(context);
        self.frame()
    }

    pub fn descriptions(&self) -> Grid<String> {
        self.session.descriptions()
    }

    fn introduction(&self) -> Introduction {
        let puzzle = self.session.dialogue().game().puzzle();
        let About { title, author, note, .. } = puzzle.about.clone();
        let rules = puzzle.board().rules().iter().map(|rule| wording::sentence(rule)).collect();
        Introduction { title, author, note, rules, keys: self.keys() }
    }

    /// The keys and gestures that belong to this puzzle. A page has its own for undo and the like,
    /// and keeps Tab for moving the focus.
    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        let keys = Help::of(self.session.dialogue()).keys.into_iter();
        let own = keys.filter(|(key, _)| !key.starts_with("Ctrl") && *key != "!");
        own.map(|(key, effect)| (if key == "Tab" { "M" } else { key }, effect)).collect()
    }

    fn frame(&mut self) -> Frame {
        let (view, effects) = (self.session.view(), self.session.take_effects());
        let last = self.shown.replace(view.scene.clone());
        let looks_the_same = last.is_some_and(|last| Arc::ptr_eq(&last, &view.scene));
        Frame {
            picture: (!looks_the_same).then(|| Picture::of(view.scene.clone())),
            saved: effects.contains(&Effect::Autosave).then(|| self.saved()).flatten(),
            introduction: effects.contains(&Effect::NewGame).then(|| self.introduction()),
            task: self.session.task(),
            view,
            effects,
        }
    }

    /// Nothing for a game that has grown too long for a file.
    fn saved(&self) -> Option<Saved> {
        let puzzle = self.session.saved_game();
        let text = puzzle.file_text().ok()?;
        Some(Saved { text, class: self.session.class(), seconds: puzzle.about.elapsed })
    }
}
