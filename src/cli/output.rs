//! Where results go: standard output, or a file that is replaced only at the end.

use std::fs;
use std::io::{self, IsTerminal, Write, stdout};
use std::path::Path;

use super::console::{Console, colour_is_allowed, locale_is_unicode};
use super::exit::Stop;
use super::interrupt;
use crate::engine::Fields;
use crate::exchange::{Collection, Exported};
use crate::format::{Diagnostic, printable};
use crate::view::text::Look;
use crate::work::{Replacement, Watcher};

pub const GARBLED: &str =
    "its text that is not UTF-8 would be lost; read it with `--encoding windows-1252`";

/// Whether `text`, with characters that were not decoded, would replace the bytes behind them.
pub fn would_garble(path: &Path, text: &str) -> bool {
    text.contains(char::REPLACEMENT_CHARACTER)
        && path.is_file()
        && fs::read(path).is_ok_and(|old| std::str::from_utf8(&old).is_err())
}

pub struct Output<'a> {
    file: Option<(Replacement, &'a Path)>,
    console: &'a Console,
    is_terminal: bool,
    puzzles: Collection,
}

impl<'a> Output<'a> {
    pub fn open(path: Option<&'a Path>, console: &'a Console) -> Result<Self, Stop> {
        let file = match path {
            Some(path) => Some((Replacement::new(path).map_err(|e| stop(Some(path), e))?, path)),
            None => None,
        };
        let is_terminal = file.is_none() && stdout().is_terminal();
        Ok(Self { file, console, is_terminal, puzzles: Collection::default() })
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Scripts get plain ASCII, whatever their locale.
    pub fn look(&self) -> Look {
        Look {
            colour: self.is_terminal && colour_is_allowed(),
            unicode: self.is_terminal && locale_is_unicode(),
        }
    }

    /// Writes a record at once and whole, so that a reader need not wait and Ctrl-C cuts none.
    pub fn record(&mut self, bytes: impl AsRef<[u8]>) -> Result<(), Stop> {
        let bytes = bytes.as_ref();
        if let Some((file, path)) = &mut self.file {
            return file.write_all(bytes).map_err(|error| stop(Some(path), error));
        }
        let print = || {
            let (_whole, mut stdout) = (interrupt::defer_signals(), stdout().lock());
            stdout.write_all(bytes).and_then(|()| stdout.flush())
        };
        let printed = if self.is_terminal { self.console.above_progress(print) } else { print() };
        printed.map_err(|error| stop(None, error))
    }

    /// Writes a puzzle, after its genres if they are not yet in force.
    pub fn puzzle(&mut self, puzzle: Exported) -> Result<(), Stop> {
        if self.is_terminal && puzzle.format.is_binary() {
            let diagnostic =
                Diagnostic::new(format!("`{}` is binary, so it is not shown", puzzle.format));
            return Err(diagnostic.help("write it to a file with -o").into());
        }
        let bytes = self.puzzles.add(&puzzle)?;
        puzzle.left_out.inspect(|left_out| self.console.advise(left_out));
        match (std::str::from_utf8(&bytes), &self.file) {
            (Ok(text), Some((_, path))) if would_garble(path, text) => {
                Err(stop(Some(path), io::Error::other(GARBLED)))
            }
            (Ok(text), _) if self.is_terminal => self.record(&*printable(text)),
            _ => self.record(bytes),
        }
    }

    /// Puts the file in place.
    pub fn finish(self) -> Result<(), Stop> {
        match self.file {
            Some((file, path)) => file.commit().map_err(|error| stop(Some(path), error)),
            None => Ok(()),
        }
    }

    /// Puts the file in place if the work `succeeded`, and otherwise says that it was not.
    pub fn finish_if(self, succeeded: bool) -> Result<(), Stop> {
        if let (Some((_, path)), false) = (&self.file, succeeded) {
            self.console.say(&format!("nothing was written to {}", path.display()));
            return Ok(());
        }
        self.finish()
    }
}

fn stop(path: Option<&Path>, error: io::Error) -> Stop {
    match path {
        _ if error.kind() == io::ErrorKind::BrokenPipe => Stop::PipeClosed,
        Some(path) => Stop::usage(format!("cannot write {}: {error}", path.display())),
        None => Stop::usage(format!("cannot write the output: {error}")),
    }
}

pub fn json_line(fields: &Fields) -> String {
    // Values with string keys always serialise.
    serde_json::to_string(fields).unwrap_or_default() + "\n"
}
