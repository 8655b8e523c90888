//! `engine render`

use std::io::{self, BufWriter, Write};

use super::batch;
use super::exit::{Exit, Stop};
use super::inputs::{Inputs, Response, placed};
use super::output::Output;
use super::setup::Setup;
use crate::engine::{Failure, Puzzle, ReportBlock};
use crate::loader::Found;
use crate::view::page::{Book, Design, Entry, Format, Paper};
use crate::view::text::{Look, report};
use crate::work::Watcher;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// What to make [default: by the ending of -o, or else text]
    #[arg(long, value_enum, value_name = "FORMAT")]
    to: Option<Medium>,
    /// Add the answers, on pages of their own
    #[arg(long)]
    answers: bool,
    /// The heading of every page [default: the kind of puzzle]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Puzzles on a page [default: up to 6, with room to write]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=64))]
    per_page: Option<u8>,
    /// The size of the pages [default: a4]
    #[arg(long, value_enum, ignore_case = true)]
    paper: Option<Paper>,
    /// Only the boards, each cut to its size, to place in another document
    #[arg(long, conflicts_with_all = ["title", "per_page", "paper"])]
    bare: bool,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Medium {
    #[value(alias = "txt")]
    Text,
    Pdf,
    Svg,
}

pub fn run(args: Args, setup: &Setup) -> Result<Exit, Stop> {
    if setup.json {
        return Err(Stop::usage("render draws boards; for JSON use `engine convert --to json`"));
    }
    match args.medium(setup)? {
        Medium::Text => args.write_text(setup),
        Medium::Pdf => args.write_book(Format::Pdf, setup),
        Medium::Svg => args.write_book(Format::Svg, setup),
    }
}

impl Args {
    fn medium(&self, setup: &Setup) -> Result<Medium, Stop> {
        let (None, Some(path)) = (self.to, &setup.output_path) else {
            return Ok(self.to.unwrap_or(Medium::Text));
        };
        let ending = path.extension().unwrap_or_default().to_string_lossy();
        clap::ValueEnum::from_str(&ending, true).map_err(|_| {
            let name = path.display();
            Stop::usage(format!("cannot tell what {name} should be: end it in .pdf, .svg or .txt"))
        })
    }

    fn write_text(&self, setup: &Setup) -> Result<Exit, Stop> {
        if self.title.is_some() || self.per_page.is_some() || self.paper.is_some() {
            return Err(Stop::usage(
                "--title, --per-page and --paper are for pages: add `-o FILE.pdf` or `-o FILE.svg`",
            ));
        }
        let mut output = setup.output()?;
        let look = output.look();
        let respond = |found: &Found| self.text(found, setup, look);
        let summary = self.inputs.answer_each(setup, &mut output, "\n", respond)?;
        output.finish_if(summary.answered > 0 && summary.exit != Exit::Bad)?;
        Ok(summary.exit)
    }

    fn text(&self, found: &Found, setup: &Setup, look: Look) -> Result<Response, Failure> {
        let puzzle = read(found)?;
        let mut blocks = Vec::from_iter((!self.bare).then(|| ReportBlock::Text(puzzle.name())));
        blocks.extend(puzzle.scene().map(ReportBlock::from));
        let mut response = Response::default();
        if self.answers {
            match puzzle.board().printed_answer(puzzle.played(), &setup.job()) {
                Ok(answer) => blocks.extend([ReportBlock::Text("\nAnswer:".into()), answer]),
                Err(failure) => {
                    response.exit = Exit::from(&failure);
                    response.message = Some(format!("{}: no answer: {failure}", found.place()));
                }
            }
        }
        Ok(Response { text: report(&blocks, look), ..response })
    }

    fn write_book(&self, format: Format, setup: &Setup) -> Result<Exit, Stop> {
        let mut output = setup.output()?;
        if format == Format::Pdf && output.is_terminal() {
            return Err(Stop::usage("a PDF is not for a terminal: add `-o FILE.pdf`, or a pipe"));
        }
        let mut out = BufWriter::new(Stream(&mut output));
        let mut book = Book::new(format, self.design(), &mut out);
        let exit = self.fill(&mut book, setup)?;
        let is_empty = book.count() == 0;
        if !is_empty {
            let warnings = book.finish().map_err(stop)?;
            warnings.iter().for_each(|warning| setup.console.say(&format!("warning: {warning}")));
        } else {
            drop(book);
        }
        out.into_inner().map_err(|error| stop(error.into_error()))?;
        // A book would not show that a puzzle is missing from it.
        output.finish_if(!is_empty && exit != Exit::Bad)?;
        Ok(exit)
    }

    fn design(&self) -> Design {
        Design {
            paper: self.paper.unwrap_or_default(),
            per_page: self.per_page.map(usize::from),
            title: self.title.clone().filter(|title| !title.trim().is_empty()),
            bare: self.bare,
        }
    }

    fn fill(&self, book: &mut Book, setup: &Setup) -> Result<Exit, Stop> {
        let mut exit = Exit::Done;
        let work = |found: Found| {
            let (entry, failure) = self.entry(&found, setup);
            (entry, failure.map(|failure| placed(failure, &found)))
        };
        batch::in_order(setup, self.inputs.puzzles(), work, |(entry, failure)| {
            if let Some(failure) = failure {
                exit = exit.max(Exit::from(&failure));
                setup.console.failure(&failure);
            }
            entry.into_iter().try_for_each(|entry| book.add(entry)).map_err(stop)?;
            setup.console.progress("puzzles done", book.count() as u64, u64::MAX);
            Ok(())
        })?;
        Ok(exit)
    }

    /// A puzzle that has no answer is still printed, and the answer pages say why.
    fn entry(&self, found: &Found, setup: &Setup) -> (Option<Entry>, Option<Failure>) {
        let context = setup.job();
        let drawn = read(found).and_then(|puzzle| Ok((Entry::new(&puzzle, &context)?, puzzle)));
        let (entry, puzzle) = match drawn {
            Ok((entry, _)) if !self.answers => return (Some(entry), None),
            Ok(drawn) => drawn,
            Err(failure) => return (None, Some(failure)),
        };
        match puzzle.board().printed_answer(puzzle.played(), &context) {
            Ok(answer) => (Some(entry.answered(answer)), None),
            Err(failure) => {
                let excuse = ReportBlock::Text(format!("No answer: {failure}."));
                (Some(entry.answered(excuse)), Some(failure))
            }
        }
    }
}

fn read(found: &Found) -> Result<Puzzle, Failure> {
    let puzzle = found.read()?;
    if puzzle.board().is_template() {
        return Err(Failure::no(
            "a template has no board to draw; `engine generate` makes one from it",
        ));
    }
    Ok(puzzle)
}

/// The output as a stream of bytes.
struct Stream<'a, 'b>(&'a mut Output<'b>);

/// Carries a [`Stop`] through code that knows only [`io::Error`].
#[derive(Debug, thiserror::Error)]
#[error("the output stopped")]
struct Stopped(Stop);

impl Write for Stream<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.record(bytes).map(|()| bytes.len()).map_err(|stop| io::Error::other(Stopped(stop)))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn stop(error: io::Error) -> Stop {
    match error.downcast() {
        Ok(Stopped(stop)) => stop,
        Err(error) => Stop::usage(format!("cannot keep the pages in a temporary file: {error}")),
    }
}
