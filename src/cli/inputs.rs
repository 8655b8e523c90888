//! The files that a command reads, and the loop that answers each puzzle in them.

use std::io::{IsTerminal, stdin};
use std::path::PathBuf;

use encoding_rs::Encoding;

use super::batch;
use super::console::Console;
use super::exit::{Exit, Stop};
use super::output::{Output, json_line};
use super::setup::Setup;
use crate::engine::{Failure, Fields, Notation, Verdict, fields};
use crate::exchange::{Exported, Format};
use crate::format::Diagnostic;
use crate::loader::{Found, Loader, Reading};
use crate::work::Watcher;

#[derive(Debug, clap::Args)]
pub struct Inputs {
    /// Puzzle files [default: `-`, which is standard input, if that is no terminal]
    #[arg(value_name = "FILE", required = stdin().is_terminal(), hide_default_value = true)]
    #[arg(default_values = (!stdin().is_terminal()).then_some("-"))]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: ReadingArgs,
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct ReadingArgs {
    /// Take only this puzzle of a file, counted from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub puzzle: Option<u64>,
    /// The input's format, where its content leaves a doubt
    #[arg(long, value_name = "FORMAT", hide_possible_values = true)]
    pub from: Option<Format>,
    /// The input's encoding, such as windows-1252, if it is not UTF-8 or UTF-16
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    pub encoding: Option<&'static Encoding>,
    /// How a slider's moves are spelled
    #[arg(long, value_enum, default_value_t)]
    pub notation: Notation,
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("expected a name such as windows-1252, latin1 or shift_jis")
}

impl From<ReadingArgs> for Reading {
    fn from(args: ReadingArgs) -> Self {
        Self {
            from: args.from,
            encoding: args.encoding,
            notation: args.notation,
            only: args.puzzle,
            warn: Some(|warning| Console::new().say(&format!("warning: {warning}"))),
        }
    }
}

/// What a command has to say about one puzzle.
#[derive(Default)]
pub struct Response {
    pub exit: Exit,
    pub text: String,
    pub puzzle: Option<Exported>,
    /// For standard error.
    pub message: Option<String>,
}

/// How a batch went.
#[derive(Default)]
pub struct Summary {
    pub exit: Exit,
    pub answered: u64,
}

impl Inputs {
    pub fn loaders(&self) -> impl Iterator<Item = Loader> + Send {
        self.files.iter().map(|file| Loader::open(file, self.reading.into()))
    }

    /// Every puzzle of every file and book, read as it is asked for.
    pub fn puzzles(&self, setup: &Setup) -> impl Iterator<Item = Found> + Send {
        self.loaders()
            .flat_map(|it| it.opening_books(setup.context.clone(), setup.bounded_timeout()))
    }

    /// Prints `respond`'s response to each puzzle, with `separator` between texts. A failure is
    /// reported and the rest go on.
    pub fn answer_each(
        &self,
        setup: &Setup,
        output: &mut Output<'_>,
        separator: &str,
        respond: impl Fn(&Found) -> Result<Response, Failure> + Sync,
    ) -> Result<Summary, Stop> {
        let mut summary = Summary::default();
        let work = |found: Found| respond(&found).map_err(|failure| found.placed(failure));
        batch::in_order(setup, self.puzzles(setup), work, |response| {
            let mut response = match response {
                Ok(response) => response,
                Err(failure) => {
                    summary.exit = summary.exit.max(Exit::from(&failure));
                    return report_failure(&failure, setup, output);
                }
            };
            if summary.answered > 0 && !response.text.is_empty() {
                response.text.insert_str(0, separator);
            }
            summary.exit = summary.exit.max(response.exit);
            summary.answered += 1;
            response.message.inspect(|message| setup.console.say(message));
            response.puzzle.map(|puzzle| output.puzzle(puzzle)).transpose()?;
            if !output.is_terminal() {
                setup.console.progress("puzzles done", summary.answered, u64::MAX);
            }
            output.record(response.text)
        })?;
        Ok(summary)
    }
}

/// Tells people on standard error, and programs in the place of the puzzle's object.
pub fn report_failure(
    failure: &Failure,
    setup: &Setup,
    output: &mut Output<'_>,
) -> Result<(), Stop> {
    setup.console.failure(failure);
    if !setup.json {
        return Ok(());
    }
    output.record(json_line(&match failure {
        Failure::Invalid(diagnostic) => diagnostic_fields(diagnostic),
        Failure::No(reason) => diagnostic_fields(&Diagnostic::new(reason)),
        Failure::TimedOut => fields! { "status": Verdict::Timeout.name() },
    }))
}

pub fn diagnostic_fields(diagnostic: &Diagnostic) -> Fields {
    let location = diagnostic.location();
    fields! {
        "status": "error",
        "message": diagnostic.message(),
        "help": diagnostic.advice(),
        "file": location.map(|(file, _, _)| file),
        "line": location.map(|(_, line, _)| line),
        "column": location.map(|(_, _, column)| column),
    }
}
