//! `engine generate`

use std::path::PathBuf;

use super::batch;
use super::convert::chosen_format;
use super::exit::{Exit, Stop};
use super::inputs::{ReadingArgs, report_failure};
use super::recipe::{Order, Recipe};
use super::setup::Setup;
use crate::engine::{Failure, SeededGenerator};
use crate::exchange::{Exported, Format, export};
use crate::work::{Random, Watcher};

/// After this many timeouts in a row, the rest would fare no better.
const MAX_TIMEOUTS_IN_A_ROW: usize = 3;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A kind, or a file whose settings and rules to keep
    #[arg(value_name = "KIND|FILE")]
    subject: PathBuf,
    /// How many puzzles to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// The format to print [default: pz]
    #[arg(long, value_name = "FORMAT", hide_possible_values = true, conflicts_with = "json")]
    to: Option<Format>,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    recipe: Recipe,
    /// What to keep of the file: givens, pattern or solution
    #[arg(long, value_name = "WHAT", help_heading = "Setting")]
    keep: Option<String>,
    /// Exactly how many givens there are
    #[arg(long, value_name = "N", help_heading = "Setting")]
    givens: Option<String>,
    /// A technique that solving must use, from `engine list techniques`
    #[arg(long, value_name = "TECHNIQUE", help_heading = "Setting")]
    needs: Option<String>,
}

pub fn run(args: Args, setup: &Setup) -> Result<Exit, Stop> {
    let Order { like, request, .. } =
        args.recipe.resolve(&args.subject, args.reading.into(), setup)?;
    let flags = [("keep", &args.keep), ("givens", &args.givens), ("needs", &args.needs)];
    let given = flags.into_iter().filter_map(|(name, value)| Some((name, value.as_ref()?)));
    let request = given.fold(request, |request, (name, value)| request.with(name, value));
    let seed = args.recipe.seed.unwrap_or_else(Random::fresh_seed);
    let generator = SeededGenerator::new(&like, &request, seed)?;
    let format = chosen_format(args.to, setup);
    let first = args.recipe.skip.unwrap_or(0);
    let end = first.checked_add(args.count);
    let end =
        end.ok_or_else(|| Stop::usage("--skip and --count add up to more than 64 bits hold"))?;

    let make = |index| -> Result<Exported, Failure> {
        let puzzle = generator.generate(index, &setup.context.within(setup.bounded_timeout()))?;
        Ok(export(&puzzle, format)?)
    };
    let mut output = setup.output()?;
    let (mut exit, mut timeouts_in_a_row) = (Exit::Done, 0);
    batch::in_order(
        setup,
        first..end,
        |index| (index, make(index)),
        |(index, made)| {
            match made {
                Ok(puzzle) => {
                    timeouts_in_a_row = 0;
                    output.puzzle(puzzle)?;
                }
                Err(Failure::TimedOut) if timeouts_in_a_row + 1 < MAX_TIMEOUTS_IN_A_ROW => {
                    (exit, timeouts_in_a_row) = (Exit::TimedOut, timeouts_in_a_row + 1);
                    setup
                        .console
                        .say(&format!("no puzzle was made for index {index} of seed {seed}"));
                    report_failure(&Failure::TimedOut, setup, &mut output)?;
                }
                Err(failure) => return Err(failure.into()),
            }
            setup.console.progress("generating", index - first + 1, args.count);
            Ok(())
        },
    )?;
    output.finish_if(exit == Exit::Done)?;
    Ok(exit)
}
