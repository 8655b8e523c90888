//! The `engine` command: one file a command, and what they share.

mod analyse;
mod args;
mod autoplay;
mod batch;
mod check;
mod console;
mod convert;
mod examples;
mod exit;
mod generate;
mod inputs;
mod interrupt;
mod list;
mod manual;
mod output;
mod play;
mod recipe;
mod render;
mod screen;
mod setup;
mod solve;
mod system;
mod tables;
mod threads;

use std::process::ExitCode;

use args::{Arguments, Command};
use exit::{Exit, Stop};
use setup::Setup;

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    let arguments = Arguments::read();
    let setup = Setup::new(arguments.common);
    let exit =
        dispatch(arguments.command, &setup).unwrap_or_else(|stop| stop.report(&setup.console));
    setup.console.clear_progress();
    exit.into()
}

fn dispatch(command: Command, setup: &Setup) -> Result<Exit, Stop> {
    // `play` decides for itself, since the full-screen game has its own use for signals.
    if !matches!(command, Command::Play(_)) {
        interrupt::finish_record_first();
    }
    match command {
        Command::Play(args) => play::run(args, setup),
        Command::Solve(args) => solve::run(args, setup),
        Command::Check(args) => check::run(args, setup),
        Command::Analyse(args) => analyse::run(args, setup),
        Command::Generate(args) => generate::run(args, setup),
        Command::Autoplay(args) => autoplay::run(args, setup),
        Command::Convert(args) => convert::run(args, setup),
        Command::Render(args) => render::run(args, setup),
        Command::List(args) => list::run(args, setup),
        Command::Tables(args) => tables::run(args, setup),
        Command::Examples(args) => examples::run(args, setup),
        Command::Completions(args) => manual::completions(args, setup),
        Command::Man => manual::man_page(setup),
    }
}
