//! A text with its faults, and the puzzle in it that is being worked on.

use std::sync::Arc;

use serde::Serialize;

use super::splice::splice;
use crate::engine::{
    About, Change, Difficulty, Edit, Failure, Puzzle, Request, Scene, SeededGenerator,
};
use crate::format::{Diagnostic, Lines, Section, Sections, Source, Writer};
use crate::kinds;
use crate::loader::Loader;
use crate::work::Context;

/// Further puzzles are not read after each key, though they are printed and shared.
const MAX_READ: usize = 100;

pub struct Document {
    /// With plain spaces and line ends.
    text: String,
    /// The line on which the current puzzle starts.
    first_line: usize,
    /// Whether a genre stands for the puzzle, for want of one.
    is_genre: bool,
    pub puzzle: Option<Puzzle>,
    /// Which puzzle it is, from 1, and how many there are.
    pub number: usize,
    pub count: usize,
    pub faults: Vec<Fault>,
}

/// A fault to underline. Lines and columns count from 1, and columns and lengths in characters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Fault {
    pub line: usize,
    pub column: usize,
    pub length: usize,
    pub message: String,
    pub advice: Option<String>,
    /// What to put in place of the underlined text.
    pub fix: Option<String>,
}

impl Fault {
    fn of(diagnostic: &Diagnostic) -> Self {
        let (_, line, column) = diagnostic.location().unwrap_or(("", 1, 1));
        let advice = diagnostic.advice();
        let fix = advice.and_then(|it| it.strip_prefix("did you mean `")?.strip_suffix("`?"));
        // A fault that covers several words is about the first.
        let marked = diagnostic.marked();
        let marked = fix.and(marked.split_whitespace().next()).unwrap_or(marked);
        Self {
            line,
            column,
            length: marked.chars().count(),
            message: diagnostic.message().into(),
            advice: advice.map(String::from),
            fix: fix.map(String::from),
        }
    }
}

impl Document {
    /// The current puzzle is the one that `line` is in, or else the first.
    pub fn read(text: &str, line: usize) -> Self {
        let lines = Lines::new(&name(), text.as_bytes()).map_while(Result::ok);
        let text = String::from_iter(lines.map(|line| line.text + "\n"));
        let all = Vec::from_iter(Loader::of_pz(&text).take(MAX_READ));
        let mut document = Self {
            text,
            first_line: 1,
            is_genre: false,
            puzzle: None,
            number: 0,
            count: all.len(),
            faults: Vec::new(),
        };
        for (number, found) in (1..).zip(&all) {
            let read = found.read().map_err(|diagnostic| found.locate(diagnostic));
            document.faults.extend(read.as_ref().err().map(Fault::of));
            if number == 1 || found.line() <= line {
                (document.first_line, document.is_genre) = (found.line(), !found.is_puzzle());
                (document.puzzle, document.number) = (read.ok(), number);
            }
        }
        document
    }

    pub fn current(&self) -> Result<&Puzzle, Failure> {
        let fault = || self.faults.first().map_or("there is no puzzle", |fault| &fault.message);
        self.puzzle.as_ref().ok_or_else(|| Failure::no(fault()))
    }

    /// The board as its setter sees it. A template has none.
    pub fn scene(&self) -> Option<Scene> {
        let board = self.puzzle.as_ref()?.board();
        (!board.is_template())
            .then(|| kinds::editable(board).setters_scene().unwrap_or_else(|| board.scene(&[])))
    }

    /// The text after an edit of the current puzzle.
    pub fn edited(&self, edit: &Edit, context: &Context) -> Result<String, Failure> {
        let board = self.current()?.board();
        let mut cells = edit.cells.clone();
        let mut seen = rustc_hash::FxHashSet::default();
        cells.retain(|&cell| board.size().contains(cell) && seen.insert(cell));
        if board.is_template()
            || cells.is_empty()
            || edit.tool >= kinds::editable(board).tools().len()
        {
            return Err(Failure::no("choose a tool and a cell first"));
        } else if matches!(&edit.change, Change::Write(word) if word.contains(['{', '}', '"', '\n']))
        {
            return Err(Failure::no("that cannot stand on a board"));
        }
        let mut out = Writer::puzzle(board.kind());
        kinds::editable(board).write_edited(&Edit { cells, ..edit.clone() }, &mut out, context)?;
        self.with_section(&out.finish())
    }

    /// The text with an empty board in place of the current one.
    pub fn emptied(&self) -> Result<String, Failure> {
        let board = self.current()?.board();
        let mut out = Writer::puzzle(board.kind());
        kinds::editable(board).write_blank(&mut out)?;
        self.with_section(&out.finish())
    }

    /// The text with a fresh puzzle under the same rules, which perhaps `keeps` the current clues.
    pub fn generated(
        &self,
        difficulty: Option<Difficulty>,
        keeps: bool,
        seed: u64,
        context: &Context,
    ) -> Result<String, Failure> {
        let mut request =
            if keeps { Request::default().with("keep", "givens") } else { Request::default() };
        request.difficulty = difficulty;
        let like = Puzzle::new(About::default(), self.current()?.board().clone());
        let puzzle = SeededGenerator::new(&like, &request, seed)?.generate(0, context)?;
        self.with_section(&Puzzle::new(About::default(), puzzle.board().clone()).section()?)
    }

    /// The text with the current puzzle made to say what `clean` does, unless that is no puzzle.
    pub fn with_section(&self, clean: &str) -> Result<String, Failure> {
        let (text, line) = match self.own_section() {
            Some(source) => {
                let before = self.text.split_inclusive('\n').take(self.first_line - 1);
                let (before, rest) = self.text.split_at(before.map(str::len).sum());
                let old = source.whole().as_str();
                let new = splice(&Section::parse(source.clone())?, &Section::from_text("", clean)?);
                (before.to_string() + &rest.replacen(old, &new, 1), self.first_line)
            }
            None => (format!("{}\n\n{clean}", self.text.trim_end()), usize::MAX),
        };
        let after = Self::read(&text, line);
        match after.faults.iter().find(|it| after.puzzle.is_none() && it.line >= after.first_line) {
            Some(fault) => Err(Failure::no(&fault.message)),
            None => Ok(text),
        }
    }

    fn own_section(&self) -> Option<Arc<Source>> {
        let sections = Sections::new(&name(), Lines::new(&name(), self.text.as_bytes()));
        sections.flatten().filter(|it| !self.is_genre && it.first_line() == self.first_line).last()
    }
}

fn name() -> Arc<str> {
    "<text>".into()
}
