//! `engine analyse`

use super::exit::{Exit, Stop};
use super::inputs::{Inputs, Response};
use super::output::json_line;
use super::setup::Setup;
use crate::engine::{Failure, ReportBlock, SolveOptions, Verdict};
use crate::exchange::export;
use crate::kinds;
use crate::loader::Found;
use crate::view::text::{Look, report};

const LINE_WIDTH: usize = 80;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Give the whole solving path
    #[arg(long)]
    explain: bool,
    /// Print the puzzle with the advice taken, so that it has one solution
    #[arg(long, conflicts_with = "explain")]
    mend: bool,
    /// Stop counting solutions at this many [default: 10000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(2..))]
    limit: Option<u64>,
}

pub fn run(args: Args, setup: &Setup) -> Result<Exit, Stop> {
    let mut output = setup.output()?;
    let look = output.look();
    let separator = if setup.json { "" } else { "\n" };
    let respond = |found: &Found| args.respond(found, setup, look);
    let summary = args.inputs.answer_each(setup, &mut output, separator, respond)?;
    output.finish_if(if args.mend { summary.exit == Exit::Done } else { summary.answered > 0 })?;
    Ok(summary.exit)
}

impl Args {
    fn respond(&self, found: &Found, setup: &Setup, look: Look) -> Result<Response, Failure> {
        let puzzle = found.read()?;
        let options = SolveOptions {
            explain: self.explain,
            count_up_to: self.limit,
            ..SolveOptions::default()
        };
        let answer =
            kinds::analyse(&puzzle, &options, &setup.context.within(setup.bounded_timeout()))?;
        if self.mend {
            let mended = answer.solved_puzzle().ok_or_else(|| match answer.verdict() {
                Verdict::Timeout => Failure::TimedOut,
                _ => Failure::no("it cannot be mended by givens and clues alone; see what `analyse` says without --mend"),
            })?;
            let format = super::convert::chosen_format(None, setup);
            return Ok(Response { puzzle: Some(export(&mended, format)?), ..Response::default() });
        }
        let text = if setup.json {
            json_line(&answer.fields())
        } else {
            let heading = ReportBlock::Text(format!("{}: {}", found.place(), puzzle.name()));
            report(&[heading], look)
                + &report(&Vec::from_iter(answer.report().into_iter().flat_map(wrapped)), look)
        };
        Ok(Response { exit: answer.verdict().into(), text, ..Response::default() })
    }
}

/// Lists of clues run long.
fn wrapped(block: ReportBlock) -> Vec<ReportBlock> {
    let ReportBlock::Text(text) = &block else { return vec![block] };
    let options = textwrap::Options::new(LINE_WIDTH)
        .subsequent_indent("    ")
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(|line| line.into_owned().into()).collect()
}
