//! `engine check`

use super::exit::{Exit, Stop};
use super::inputs::{Inputs, Response, fault_fields};
use super::output::json_line;
use super::setup::Setup;
use crate::engine::{Failure, Fields, Verdict, fields};
use crate::format::printable;
use crate::loader::Found;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
}

pub fn run(args: Args, setup: &Setup) -> Result<Exit, Stop> {
    let mut output = setup.output()?;
    let tally = args.inputs.answer_each(setup, &mut output, "", |found| respond(found, setup))?;
    output.finish_if(tally.answered > 0)?;
    Ok(tally.exit)
}

fn respond(found: &Found, setup: &Setup) -> Result<Response, Failure> {
    let puzzle = found.read();
    let kind = puzzle.as_ref().ok().map(|puzzle| puzzle.board().kind());
    let failure = match &puzzle {
        Ok(puzzle) => puzzle.check(&setup.job()).err(),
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
        _ => None,
    };
    let text = match &failure {
        _ if setup.json => json_line(&object(kind, failure.as_ref())),
        Some(reason) => printable(&format!("{}: {reason}\n", found.place())).into_owned(),
        None => printable(&format!("{}: ok\n", found.place())).into_owned(),
    };
    Ok(Response { exit, text, message, puzzle: None })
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
            object.extend(fault_fields(diagnostic));
        }
    }
    object
}
