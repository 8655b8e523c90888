//! The commands, and the flags that all of them take.

use std::ffi::OsString;
use std::io::{IsTerminal, stdin, stdout};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, Parser};

use super::{
    analyse, autoplay, check, convert, examples, generate, list, manual, play, render, solve,
    tables,
};
use crate::loader::built_in;

const EXAMPLES: &str = "\
Examples:
  engine                  choose a puzzle to play
  engine sudoku hard      short for `engine play sudoku hard`
  engine generate sudoku hard | engine solve --explain
  engine generate missing-number --count 30 | engine render --answers -o sheets.pdf

Exit codes: 0 done, 1 the answer is no, 2 bad usage or a bad file, 3 the time ran out";

/// Play, solve, check, generate and print sliders, Minesweeper and grid puzzles
#[derive(Debug, clap::Parser)]
#[command(name = "engine", bin_name = "engine", version, after_help = EXAMPLES, max_term_width = 100)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Play a puzzle from a file, or a fresh one
    Play(play::Args),
    /// Solve puzzles
    Solve(solve::Args),
    /// Say whether puzzles are fit to publish
    Check(check::Args),
    /// Tell a setter which clues to add, to drop or to spare
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    /// Make new puzzles
    Generate(generate::Args),
    /// Let the engine play many games of mines, and report how often it wins
    Autoplay(autoplay::Args),
    /// Write puzzles in another tool's format, or in the engine's own
    Convert(convert::Args),
    /// Draw puzzles as text, or print them as PDF or SVG
    Render(render::Args),
    /// List the kinds and genres, or print a genre's rules
    List(list::Args),
    /// Build, list or clear the tables that make the slider fast
    Tables(tables::Args),
    /// Copy the example boards into a folder
    Examples(examples::Args),
    /// Print completions for a shell
    Completions(manual::Args),
    /// Print the man page
    Man,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Everywhere")]
pub struct Common {
    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,
    /// Write to this file; a failure leaves the old one whole
    #[arg(short, long, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// How many threads to use; never changes an answer [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Give up on a puzzle after this long [default: 60 to generate, none to solve]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
}

impl Arguments {
    /// Reads the process's arguments, or exits with a message. `play` may be left out.
    pub fn read() -> Self {
        let mut words: Vec<OsString> = std::env::args_os().collect();
        let mut error = match Self::try_parse_from(&words) {
            Ok(arguments) => return arguments,
            Err(error) => error,
        };
        let commands = Self::command();
        let is_command =
            |word: &OsString| word == "help" || commands.find_subcommand(word).is_some();
        if !error.use_stderr() || words.iter().skip(1).any(is_command) {
            error.exit();
        }
        words.insert(words.len().min(1), "play".into());
        let as_play = Self::try_parse_from(&words);
        let means_play = match as_play.as_ref().map(|arguments| &arguments.command) {
            Ok(Command::Play(play)) => match play.subject() {
                Some(subject) => is_playable(&subject),
                None => stdin().is_terminal() && stdout().is_terminal(),
            },
            _ => words.get(2).is_some_and(|word| is_playable(Path::new(word))),
        };
        if means_play {
            return as_play.unwrap_or_else(|error| error.exit());
        }
        suggest_kind(&mut error);
        error.exit()
    }
}

/// Whether a word is plainly meant as a kind or a file, and is no slip for a command.
fn is_playable(subject: &Path) -> bool {
    let word = subject.to_string_lossy();
    subject.is_file()
        || built_in(&word).is_ok()
        || word.contains(['.', '/']) && !word.starts_with('-')
}

fn suggest_kind(error: &mut clap::Error) {
    if error.kind() == ErrorKind::InvalidSubcommand
        && let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand)
        && let Some(advice) = built_in(word).err().and_then(|it| it.advice().map(str::to_string))
    {
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![advice.into()]));
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds >= 0.0);
    let seconds = seconds.ok_or("expected seconds, such as 10 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
