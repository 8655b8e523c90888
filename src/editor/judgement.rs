//! The verdict on a draft, in the few words and marks that fit beside its board.

use serde_json::Value;

use super::Document;
use crate::engine::{
    About, Answer, Difficulty, Failure, Puzzle, ReportBlock, Scene, SolveOptions, Verdict,
};
use crate::grid::Cell;
use crate::kinds;
use crate::work::Context;

/// More solutions than this are "many".
const MAX_COUNTED: u64 = 1000;

pub struct Judgement {
    pub verdict: Verdict,
    pub headline: String,
    pub difficulty: Option<Difficulty>,
    pub notes: Vec<String>,
    /// The solution, or else the true candidates: all that each cell holds in some solution.
    pub scene: Option<Scene>,
    /// The cells of the clues that clash, or that are redundant.
    pub clashing: Vec<Cell>,
    pub redundant: Vec<Cell>,
    /// The puzzle's clean form with the advice taken, if that leaves one solution.
    pub mended: Option<String>,
}

impl Document {
    /// How many solutions there are, which is soon known, or with `in_full` the whole analysis.
    pub fn judge(&self, in_full: bool, context: &Context) -> Result<Judgement, Failure> {
        let puzzle = Puzzle::new(About::default(), self.current()?.board().clone());
        let count_up_to = in_full.then_some(MAX_COUNTED);
        let options = SolveOptions { grade: true, count_up_to, ..SolveOptions::default() };
        let answer = match in_full {
            true => kinds::analyse(&puzzle, &options, context)?,
            false => puzzle.solve(&options, context)?,
        };
        let (verdict, fields) = (answer.verdict(), Value::from(answer.fields()));
        let (mut notes, mut scenes) = (Vec::new(), Vec::new());
        for block in answer.report() {
            match block {
                ReportBlock::Text(text) => {
                    notes.extend(text.lines().map(|it| it.trim().to_string()))
                }
                ReportBlock::Board(scene) => scenes.push(*scene),
            }
        }
        let shows_scene = verdict == Verdict::Unique || verdict == Verdict::Multiple && in_full;
        match verdict {
            // The analysis opens with what the headline says, and with a word on its picture.
            Verdict::Unique | Verdict::Multiple if in_full => {
                notes.drain(..notes.len().min(1 + usize::from(verdict == Verdict::Multiple)));
            }
            Verdict::Unique | Verdict::Multiple => notes.clear(),
            _ => {}
        }
        Ok(Judgement {
            verdict,
            headline: headline(verdict, &fields),
            difficulty: fields["difficulty"].as_str().and_then(|tier| tier.parse().ok()),
            notes,
            scene: scenes.into_iter().next().filter(|_| shows_scene),
            clashing: cells_of(&fields["clash"]["clues"]),
            redundant: cells_of(&fields["redundant"]),
            mended: mended(&answer).filter(|_| in_full),
        })
    }
}

fn mended(answer: &Answer) -> Option<String> {
    let needs_it = matches!(answer.verdict(), Verdict::Multiple | Verdict::Unsolvable);
    needs_it.then(|| answer.solved_puzzle())??.section().ok()
}

fn headline(verdict: Verdict, fields: &Value) -> String {
    match verdict {
        Verdict::Unique => "One solution".into(),
        Verdict::Multiple if fields["complete"] == true => {
            format!("{} solutions", fields["solutions"])
        }
        Verdict::Multiple => "Many solutions".into(),
        Verdict::Unsolvable => "No solution".into(),
        Verdict::Solved => "Solvable".into(),
        Verdict::NeedsGuess => "Needs a guess".into(),
        Verdict::Analysed => "A possible position".into(),
        Verdict::Template => "No board yet".into(),
        Verdict::Timeout => "Not settled in time".into(),
    }
}

/// The cells of a list of clues in JSON. One that is outside the board marks none.
fn cells_of(clues: &Value) -> Vec<Cell> {
    let is_outside = |clue: &&Value| {
        clue["place"].as_str().is_some_and(|it| it.starts_with("row ") || it.starts_with("column "))
    };
    let inside = clues.as_array().into_iter().flatten().filter(|clue| !is_outside(clue));
    let cells = inside.flat_map(|clue| clue["cells"].as_array().into_iter().flatten());
    cells.filter_map(|cell| cell.as_str()?.parse().ok()).collect()
}
