//! `engine render`

mod book;
mod destination;
mod fonts;
mod worksheets;

use std::path::PathBuf;

use super::exit::{Exit, Stop};
use super::inputs::{Inputs, Response};
use super::setup::Setup;
use crate::engine::{Failure, Puzzle, ReportBlock};
use crate::format::Diagnostic;
use crate::loader::Found;
use crate::loader::book::{BookPlan, NamedFile};
use crate::view::page::{Design, Font, Format, Paper, PictureFormat, Worksheets, add_fonts};
use crate::view::text::{Look, report};
use destination::Destination;

const USUAL_DPI: u16 = 150;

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
    #[arg(long, conflicts_with_all = ["title", "per_page", "paper", "name_line", "pupils"])]
    bare: bool,
    /// Add lines for a name and a date
    #[arg(long)]
    name_line: bool,
    /// Deal the puzzles among N pupils: each gets a sheet with a name line, and its own key
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=10_000))]
    pupils: Option<u16>,
    /// A font for titles, and for letters that the built-in one lacks; may be repeated
    #[arg(long, value_name = "FILE")]
    font: Vec<PathBuf>,
    /// Write each page of an SVG or PNG to a numbered file: FILE-001.svg and so on
    #[arg(long)]
    split: bool,
    /// The pixels to an inch of a PNG [default: 150]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(10..=1200))]
    dpi: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Medium {
    #[value(alias = "txt")]
    Text,
    Pdf,
    Svg,
    Png,
}

pub fn run(args: Args, setup: &Setup) -> Result<Exit, Stop> {
    if setup.json {
        return Err(Stop::usage("render draws boards; for JSON use `engine convert --to json`"));
    }
    match args.destination(setup)? {
        None => args.write_text(setup),
        Some(destination) => args.write_pages(destination, setup),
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
            Stop::usage(format!(
                "cannot tell what {name} should be: end it in .pdf, .svg, .png or .txt"
            ))
        })
    }

    /// None for text.
    fn destination(&self, setup: &Setup) -> Result<Option<Destination>, Stop> {
        let medium = self.medium(setup)?;
        if self.dpi.is_some() && medium != Medium::Png {
            return Err(Stop::usage("--dpi is for a PNG: add `-o FILE.png`"));
        }
        if self.split
            && (setup.output_path.is_none() || matches!(medium, Medium::Pdf | Medium::Text))
        {
            return Err(Stop::usage(
                "--split writes a picture for each page: add `-o FILE.svg` or `-o FILE.png`",
            ));
        }
        let document = |format| Destination::Document { format, bare: self.bare };
        let pictures = |format| Destination::Pictures { format, always_numbered: self.split };
        Ok(Some(match medium {
            Medium::Text => return Ok(None),
            Medium::Pdf => document(Format::Pdf),
            Medium::Svg if self.split => pictures(PictureFormat::Svg),
            Medium::Svg => document(Format::Svg),
            Medium::Png => {
                pictures(PictureFormat::Png { dots_per_inch: self.dpi.unwrap_or(USUAL_DPI) })
            }
        }))
    }

    /// The first flag in use that lays out loose pages.
    fn layout_flag(&self) -> Option<&'static str> {
        let flags = [
            ("--title", self.title.is_some()),
            ("--per-page", self.per_page.is_some()),
            ("--paper", self.paper.is_some()),
            ("--name-line", self.name_line),
            ("--pupils", self.pupils.is_some()),
        ];
        flags.into_iter().find_map(|(flag, is_used)| is_used.then_some(flag))
    }

    fn write_text(&self, setup: &Setup) -> Result<Exit, Stop> {
        if let Some(flag) = self.layout_flag().or((!self.font.is_empty()).then_some("--font")) {
            return Err(Stop::usage(format!(
                "{flag} is for pages: add `-o FILE.pdf` or `-o FILE.svg`"
            )));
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

    fn write_pages(&self, destination: Destination, setup: &Setup) -> Result<Exit, Stop> {
        let fonts = self.font.iter().map(|path| fonts::read(path)).collect::<Result<_, _>>()?;
        // These flags take puzzles out of a book.
        let takes_puzzles = self.bare || self.inputs.reading.puzzle.is_some();
        let mut puzzles = match takes_puzzles {
            true => Box::new(self.inputs.puzzles(setup)) as Box<dyn Iterator<Item = Found> + Send>,
            false => Box::new(self.inputs.loaders().flatten()),
        }
        .peekable();
        if let Some(plan) = puzzles.peek().and_then(Found::book).cloned() {
            if let Some(other) = puzzles.nth(1) {
                let alone =
                    Diagnostic::new(format!("{}: a book is printed by itself", other.place()));
                other.read().err().filter(|_| other.book().is_none()).map_or(Ok(()), Err)?;
                return Err(alone.help("keep puzzles in a file of their own, and name it in a section: `file \"mine.pz\"`").into());
            }
            return self.write_book(&plan, fonts, destination, setup);
        }
        add_fonts(fonts);
        destination.receive(setup, |writer| {
            let sheets = Worksheets::on(writer, self.design());
            let Some(pupils) = self.pupils else {
                let jobs = puzzles.map(|found| (None, found));
                return worksheets::print(sheets, jobs, self.answers, setup);
            };
            let jobs = worksheets::dealt(puzzles.collect(), pupils.into(), setup)?;
            worksheets::print(sheets, jobs.into_iter(), true, setup)
        })
    }

    fn write_book(
        &self,
        plan: &BookPlan,
        mut fonts: Vec<Font>,
        destination: Destination,
        setup: &Setup,
    ) -> Result<Exit, Stop> {
        if let Some(flag) = self.layout_flag() {
            let refusal = Diagnostic::new(format!("{flag} is for worksheets, and this is a book"));
            return Err(refusal.help("a book has its own `title`, `trim` and `per-page`").into());
        }
        for NamedFile { path, place } in &plan.fonts {
            fonts.push(fonts::read(path).map_err(|it| place.diagnostic(it.message()))?);
        }
        add_fonts(fonts);
        destination
            .receive(setup, |writer| book::print(plan, self.inputs.reading.into(), writer, setup))
    }

    fn design(&self) -> Design {
        Design {
            paper: self.paper.unwrap_or_default(),
            per_page: self.per_page.map(usize::from),
            title: self.title.clone().filter(|title| !title.trim().is_empty()),
            bare: self.bare,
            name_line: self.name_line || self.pupils.is_some(),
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
