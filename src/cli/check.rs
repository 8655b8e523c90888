//! `engine check`

use super::exit::{Exit, Stop};
use super::inputs::{Inputs, Response, diagnostic_fields};
use super::output::json_line;
use super::setup::Setup;
use crate::engine::{Difficulty, Failure, Fields, Puzzle, Verdict, fields};
use crate::format::printable;
use crate::loader::Found;
use crate::work::Context;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Also fail a puzzle whose stated difficulty is not its true one
    #[arg(long)]
    strict: bool,
}

pub fn run(args: Args, setup: &Setup) -> Result<Exit, Stop> {
    let mut output = setup.output()?;
    let summary = args
        .inputs
        .answer_each(setup, &mut output, "", |found| respond(found, args.strict, setup))?;
    output.finish_if(summary.answered > 0)?;
    Ok(summary.exit)
}

fn respond(found: &Found, strict: bool, setup: &Setup) -> Result<Response, Failure> {
    let puzzle = found.read();
    let kind = puzzle.as_ref().ok().map(|puzzle| puzzle.board().kind());
    let mut grading = Grading::default();
    let failure = match &puzzle {
        Ok(puzzle) => {
            let context = setup.job();
            puzzle.check(&context).err().or_else(|| {
                grading = Grading::of(puzzle, &context.within(setup.bounded_timeout()));
                grading.doubt.take_if(|_| strict)
            })
        }
        Err(diagnostic) if diagnostic.is_wrong_move() => Some(Failure::no(format!(
            "{}: {}",
            diagnostic.message(),
            diagnostic.advice().unwrap_or_default()
        ))),
        Err(diagnostic) => Some(diagnostic.clone().into()),
    };
    let exit = failure.as_ref().map_or(Exit::Done, Exit::from);
    let message = match &failure {
        Some(Failure::Invalid(diagnostic)) if !setup.json => return Err(diagnostic.clone().into()),
        Some(Failure::Invalid(diagnostic)) => Some(diagnostic.to_string()),
        _ => grading.warning().map(|warning| format!("warning: {}: {warning}", found.place())),
    };
    let text = match &failure {
        _ if setup.json => {
            let mut object = object(kind, failure.as_ref());
            object.extend(grading.tier.into_iter().flat_map(|tier| fields! { "difficulty": tier }));
            object.extend(grading.warning().into_iter().flat_map(|it| fields! { "warning": it }));
            json_line(&object)
        }
        Some(reason) => printable(&format!("{}: {reason}\n", found.place())).into_owned(),
        None => printable(&format!("{}: ok\n", found.place())).into_owned(),
    };
    Ok(Response { exit, text, message, puzzle: None })
}

/// A stated `difficulty`, held against the true one.
#[derive(Default)]
struct Grading {
    tier: Option<Difficulty>,
    /// Why the stated one cannot be trusted.
    doubt: Option<Failure>,
}

impl Grading {
    fn of(puzzle: &Puzzle, context: &Context) -> Self {
        let Some(stated) = puzzle.about.difficulty.filter(|_| !puzzle.board().is_template()) else {
            return Self::default();
        };
        match puzzle.grade(context) {
            Ok(tier) => {
                let reason =
                    |tier| format!("the file says `difficulty {stated}`, but the puzzle is {tier}");
                Self {
                    tier,
                    doubt: tier.filter(|&tier| tier != stated).map(reason).map(Failure::No),
                }
            }
            Err(failure) => Self { tier: None, doubt: Some(failure) },
        }
    }

    fn warning(&self) -> Option<String> {
        Some(match self.doubt.as_ref()? {
            Failure::TimedOut => "the time ran out before its difficulty was confirmed".to_string(),
            doubt => doubt.to_string(),
        })
    }
}

fn object(kind: Option<&str>, failure: Option<&Failure>) -> Fields {
    let mut object = fields! { "kind": kind, "ok": failure.is_none() };
    match failure {
        None => {}
        Some(Failure::No(reason)) => object.extend(fields! { "reason": reason }),
        Some(failure @ Failure::TimedOut) => {
            object.extend(
                fields! { "reason": failure.to_string(), "status": Verdict::Timeout.name() },
            );
        }
        Some(Failure::Invalid(diagnostic)) => {
            object.extend(fields! { "reason": diagnostic.message() });
            object.extend(diagnostic_fields(diagnostic));
        }
    }
    object
}
