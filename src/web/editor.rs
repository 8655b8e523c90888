//! The requests that need the larger module: setting, other formats and printing.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};

use super::picture::Picture;
use crate::editor::{self, Document, Fault, Printing};
use crate::engine::{Difficulty, Edit, Failure, Puzzle, Tool};
use crate::grid::Cell;
use crate::kinds;
use crate::session::wording;
use crate::view::page::supply_fonts;
use crate::work::{Context, DEFAULT_TIMEOUT};

/// Files cross in base64.
#[derive(Deserialize)]
#[serde(tag = "name", content = "value", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum EditorRequest {
    Read(Caret),
    /// With `true` the whole analysis, and otherwise the count of solutions.
    Judge(Caret, bool),
    Edit(Caret, Edit),
    /// Puts a puzzle, such as a mended one, in place of the current one.
    Adopt(Caret, String),
    Empty(Caret),
    Generate(Caret, Wish),
    /// A text to start from, with an empty board if the kind has such a thing.
    Begin {
        kind: String,
        size: String,
        seed: u64,
    },
    /// From a file in any format to its `.pz` text.
    Import(String),
    Print {
        text: String,
        printing: Printing,
        fonts: [String; 2],
    },
}

/// Each has the name of its request.
#[derive(Serialize)]
#[serde(tag = "name", content = "value", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum EditorReply {
    Read(Reading),
    /// Nothing for the analysis of a kind that has none.
    Judge(Option<Judgement>),
    Edit(String),
    Adopt(String),
    Empty(String),
    Generate(String),
    Begin(String),
    Import(String),
    Print {
        file: String,
        warnings: Vec<String>,
    },
}

/// A text, and a line of the puzzle in it that is meant.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Caret {
    text: String,
    line: usize,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Wish {
    difficulty: Option<Difficulty>,
    /// Whether the puzzle keeps its givens and clues.
    keeps: bool,
    seed: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reading {
    faults: Vec<Fault>,
    puzzle: Option<Draft>,
    /// Which puzzle it is, from 1, and how many there are.
    number: usize,
    count: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Draft {
    kind: String,
    title: Option<String>,
    size: String,
    rules: Vec<String>,
    /// A template has none.
    picture: Option<Picture>,
    tools: Vec<Tool>,
    /// The puzzle as a player gets it.
    text: String,
    /// It changes whenever the verdict might.
    key: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Judgement {
    verdict: &'static str,
    headline: String,
    difficulty: Option<Difficulty>,
    notes: Vec<String>,
    /// The solution, or else the true candidates.
    picture: Option<Picture>,
    clashing: Vec<Cell>,
    redundant: Vec<Cell>,
    /// A puzzle to adopt.
    mended: Option<String>,
}

impl Caret {
    fn read(&self) -> Document {
        Document::read(&self.text, self.line)
    }
}

pub fn respond(request: EditorRequest, context: &Context) -> Result<EditorReply, Failure> {
    use {EditorReply as Reply, EditorRequest as Asked};
    let context = &context.within(DEFAULT_TIMEOUT);
    Ok(match request {
        Asked::Read(caret) => Reply::Read(reading(caret.read())?),
        Asked::Judge(caret, in_full) => Reply::Judge(match caret.read().judge(in_full, context) {
            Err(Failure::Invalid(_)) if in_full => None,
            judged => Some(judged?.into()),
        }),
        Asked::Edit(caret, edit) => Reply::Edit(caret.read().edited(&edit, context)?),
        Asked::Adopt(caret, section) => Reply::Adopt(caret.read().with_section(&section)?),
        Asked::Empty(caret) => Reply::Empty(caret.read().emptied()?),
        Asked::Generate(caret, Wish { difficulty, keeps, seed }) => {
            Reply::Generate(caret.read().generated(difficulty, keeps, seed, context)?)
        }
        Asked::Begin { kind, size, seed } => {
            let template = Document::read(&format!("puzzle {kind}\nsize {size}"), 1);
            Reply::Begin(
                template.emptied().or_else(|_| template.generated(None, false, seed, context))?,
            )
        }
        Asked::Import(file) => Reply::Import(editor::import(decoded(&file)?)?),
        Asked::Print { text, printing, fonts: [regular, bold] } => {
            supply_fonts(decoded(&regular)?, decoded(&bold)?).map_err(Failure::No)?;
            let (file, warnings) = editor::print(&text, printing, context)?;
            Reply::Print { file: STANDARD.encode(file), warnings }
        }
    })
}

fn decoded(file: &str) -> Result<Vec<u8>, Failure> {
    STANDARD.decode(file).map_err(|error| Failure::no(error.to_string()))
}

fn reading(document: Document) -> Result<Reading, Failure> {
    let draft = |puzzle: &Puzzle| -> Result<Draft, Failure> {
        let board = puzzle.board();
        Ok(Draft {
            kind: board.kind().into(),
            title: puzzle.about.title.clone(),
            size: board.size().to_string(),
            rules: board.rules().iter().map(|rule| wording::sentence(rule)).collect(),
            picture: document.scene().map(Picture::of),
            tools: kinds::editable(board).tools(),
            text: puzzle.shared_text()?,
            key: puzzle.board_text() + &board.definitions().unwrap_or_default(),
        })
    };
    let puzzle = document.puzzle.as_ref().map(draft).transpose()?;
    Ok(Reading { puzzle, faults: document.faults, number: document.number, count: document.count })
}

impl From<editor::Judgement> for Judgement {
    fn from(judged: editor::Judgement) -> Self {
        Self {
            verdict: judged.verdict.name(),
            headline: judged.headline,
            difficulty: judged.difficulty,
            notes: judged.notes,
            picture: judged.scene.map(Picture::of),
            clashing: judged.clashing,
            redundant: judged.redundant,
            mended: judged.mended,
        }
    }
}
