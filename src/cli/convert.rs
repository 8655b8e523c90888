//! `engine convert`

use std::path::Path;

use clap::ValueEnum;

use super::exit::{Exit, Stop};
use super::inputs::{Inputs, Response};
use super::setup::Setup;
use crate::exchange::{Format, export};
use crate::loader::{Loader, Reading};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// The format to write [default: the one that -o's extension names, or else pz]
    #[arg(long, value_name = "FORMAT", conflicts_with = "json")]
    to: Option<Format>,
}

pub fn run(args: Args, setup: &Setup) -> Result<Exit, Stop> {
    let format = chosen_format(args.to, setup);
    if let Some(path) = setup.output_path.as_deref().filter(|path| path.is_file())
        && Loader::open(path, Reading::default()).next().is_some_and(|it| it.book().is_some())
    {
        let name = path.display();
        return Err(Stop::usage(format!(
            "{name} describes a book, which would be lost: choose another name"
        )));
    }
    let mut output = setup.output()?;
    let summary = args.inputs.answer_each(setup, &mut output, "", |found| {
        Ok(Response { puzzle: Some(export(&found.read()?, format)?), ..Response::default() })
    })?;
    output.finish_if(summary.exit == Exit::Done)?;
    Ok(summary.exit)
}

/// The format in which a command prints its puzzles.
pub fn chosen_format(to: Option<Format>, setup: &Setup) -> Format {
    let extension = setup.output_path.as_deref().and_then(Path::extension);
    let named = extension.and_then(|it| Format::from_str(it.to_str()?, true).ok());
    to.or(setup.json.then_some(Format::Json)).or(named).unwrap_or(Format::Pz)
}
