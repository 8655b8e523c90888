//! The requests of the player's pages.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};

use super::catalogue::{Listing, listings};
use super::links::{self, Parcel, SharedPuzzle};
use super::picture::Picture;
use super::sitting::{Frame, Opening, Sitting, read};
use crate::engine::{Failure, Request, SeededGenerator, SolveOptions};
use crate::grid::Grid;
use crate::loader::{Found, Loader};
use crate::session::{Daily, Date, Input, Record, Statistics};
use crate::work::{Context, DEFAULT_TIMEOUT};

#[derive(Deserialize)]
#[serde(tag = "name", content = "value", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum PlayerRequest {
    /// Begins a sitting, in place of any other.
    Open(Opening),
    Inputs(Vec<Input>),
    /// Does the slow task that the last frame named.
    Work(()),
    /// Each cell of the sitting in words.
    Describe(()),
    /// How a saved game looks.
    Picture(String),
    Daily(#[cfg_attr(test, ts(type = "string"))] Date),
    Statistics {
        records: Vec<Record>,
        #[cfg_attr(test, ts(type = "string"))]
        today: Date,
    },
    Catalogue(()),
    /// The link to the puzzles of a text.
    Share(String),
    /// The puzzles of a link.
    Unpack(String),
    /// The text that `engine generate` prints.
    Generate {
        template: String,
        seed: u64,
        count: u64,
    },
    /// The lines that `engine solve --json` prints.
    Solve(String),
}

/// Each has the name of its request.
#[derive(Serialize)]
#[serde(tag = "name", content = "value", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum PlayerReply {
    Open(Frame),
    Inputs(Frame),
    Work(Frame),
    Describe(Grid<String>),
    Picture(Option<Picture>),
    Daily(Daily),
    Statistics(Statistics),
    Catalogue(Vec<Listing>),
    Share(Parcel),
    Unpack(Vec<SharedPuzzle>),
    Generate(Vec<String>),
    Solve(Vec<String>),
}

thread_local! {
    static SITTING: RefCell<Option<Sitting>> = const { RefCell::new(None) };
}

pub fn respond(request: PlayerRequest, context: &Context) -> Result<PlayerReply, Failure> {
    use {PlayerReply as Reply, PlayerRequest as Asked};
    Ok(match request {
        Asked::Open(opening) => {
            SITTING.set(Some(Sitting::open(opening, context)?));
            Reply::Open(in_sitting(Sitting::first_frame)?)
        }
        Asked::Inputs(inputs) => Reply::Inputs(in_sitting(|it| it.handle(inputs))?),
        Asked::Work(()) => Reply::Work(in_sitting(|it| it.work(context))?),
        Asked::Describe(()) => Reply::Describe(in_sitting(|it| it.descriptions())?),
        Asked::Picture(text) => Reply::Picture(read(&text)?.scene().map(Picture::of)),
        Asked::Daily(date) => Reply::Daily(Daily::of(date)),
        Asked::Statistics { records, today } => Reply::Statistics(Statistics::of(&records, today)),
        Asked::Catalogue(()) => Reply::Catalogue(listings(context)?),
        Asked::Share(text) => Reply::Share(links::share(&text)?),
        Asked::Unpack(link) => Reply::Unpack(links::unpack(&link)?),
        Asked::Generate { template, seed, count } => {
            Reply::Generate(generate(&template, seed, count, context)?)
        }
        Asked::Solve(text) => Reply::Solve(solve(&text, context)?),
    })
}

fn in_sitting<T>(act: impl FnOnce(&mut Sitting) -> T) -> Result<T, Failure> {
    SITTING.with_borrow_mut(|it| it.as_mut().map(act)).ok_or_else(|| Failure::no("no game is open"))
}

fn generate(text: &str, seed: u64, count: u64, context: &Context) -> Result<Vec<String>, Failure> {
    let generator = SeededGenerator::new(&read(text)?, &Request::default(), seed)?;
    let one =
        |index| Ok(generator.generate(index, &context.within(DEFAULT_TIMEOUT))?.file_text()?);
    (0..count).map(one).collect()
}

fn solve(text: &str, context: &Context) -> Result<Vec<String>, Failure> {
    let one = |found: Found| {
        let context = context.within(DEFAULT_TIMEOUT);
        let answer = found.read()?.solve(&SolveOptions::default(), &context)?;
        Ok(serde_json::Value::from(answer.fields()).to_string())
    };
    Loader::of_pz(text).map(one).collect()
}
