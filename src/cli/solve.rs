//! `engine solve`

use std::fmt::Write;

use super::exit::{Exit, Stop};
use super::inputs::{Inputs, Response};
use super::output::json_line;
use super::setup::Setup;
use crate::engine::{
    Answer, Controls, Failure, Method, Move, Notation, ReportBlock, SolveOptions, Verdict,
};
use crate::exchange::{Format, export_solved};
use crate::loader::Found;
use crate::view::text::{Look, report};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Print only the moves, one a line, ready for `engine play`
    #[arg(long, conflicts_with_all = ["to", "json", "explain"])]
    moves: bool,
    /// Print each puzzle with its solution, as `pz`, `json` or `line`
    #[arg(long, value_name = "FORMAT", hide_possible_values = true, conflicts_with_all = ["json", "explain"])]
    to: Option<Format>,
    /// Give the reasoning, step by step
    #[arg(long)]
    explain: bool,
    /// Add a number puzzle's difficulty
    #[arg(long)]
    grade: bool,
    /// Count a number puzzle's solutions
    #[arg(long)]
    count_solutions: bool,
    /// Stop counting at this many
    #[arg(long, value_name = "N", default_value_t = 1_000_000, requires = "count_solutions", value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,
    /// How a slider or a move puzzle is searched
    #[arg(long, value_enum, default_value_t)]
    method: Method,
    /// In a move puzzle, count every step of a piece as a move
    #[arg(long)]
    steps: bool,
}

pub fn run(args: Args, setup: &Setup) -> Result<Exit, Stop> {
    let mut output = setup.output()?;
    let look = output.look();
    let separator = if setup.json { "" } else { "\n" };
    let respond = |found: &Found| args.respond(found, setup, look);
    let summary = args.inputs.answer_each(setup, &mut output, separator, respond)?;
    // A report holds its own errors, but a file of puzzles would silently lack some.
    let is_whole = if args.to.is_some() { summary.exit != Exit::Bad } else { summary.answered > 0 };
    output.finish_if(is_whole)?;
    Ok(summary.exit)
}

impl Args {
    fn options(&self) -> SolveOptions {
        SolveOptions {
            method: self.method,
            notation: self.inputs.reading.notation,
            explain: self.explain,
            grade: self.grade,
            counts_steps: self.steps,
            count_up_to: self.count_solutions.then_some(self.limit),
        }
    }

    fn respond(&self, found: &Found, setup: &Setup, look: Look) -> Result<Response, Failure> {
        let puzzle = found.read()?;
        let answer = puzzle.solve(&self.options(), &setup.job())?;
        let mut response = Response { exit: answer.verdict().into(), ..Response::default() };
        if setup.json {
            response.text = json_line(&answer.fields());
        } else if let Some(format) = self.to {
            response.puzzle =
                Some(export_solved(&answer.solved_puzzle().unwrap_or(puzzle), format)?);
            response.message = caveat(found, answer.verdict());
        } else if self.moves {
            let has_tiles = puzzle.board().controls() == Controls::Slide;
            let notation = if has_tiles { self.inputs.reading.notation } else { Notation::Gap };
            response.text = move_lines(&answer, notation);
            response.message = caveat(found, answer.verdict());
        } else {
            let heading = ReportBlock::Text(format!("{}: {}", found.place(), puzzle.name()));
            response.text = report(&[heading], look) + &report(&answer.report(), look);
        }
        Ok(response)
    }
}

/// What bare moves or a stored solution would not show.
fn caveat(found: &Found, verdict: Verdict) -> Option<String> {
    let caveat = match verdict {
        Verdict::Solved | Verdict::Unique | Verdict::Analysed => return None,
        Verdict::NeedsGuess => "logic alone does not finish this game",
        Verdict::Multiple => "this puzzle has more than one solution",
        Verdict::Unsolvable => "this puzzle is unsolvable",
        Verdict::Template => "this is a template, so there is nothing to solve yet",
        Verdict::Timeout => "the time ran out",
    };
    Some(format!("{}: {caveat}", found.place()))
}

fn move_lines(answer: &Answer, notation: Notation) -> String {
    let mut lines = String::new();
    let mut moves = answer.moves().peekable();
    while let Some(step) = moves.next() {
        let _ = match (step, notation) {
            (Move::Slide(direction), Notation::Tiles) => {
                let more = std::iter::from_fn(|| moves.next_if_eq(&step)).count();
                writeln!(lines, "{}", notation.spell(std::iter::repeat_n(direction, more + 1)))
            }
            _ => writeln!(lines, "{step}"),
        };
    }
    lines
}
