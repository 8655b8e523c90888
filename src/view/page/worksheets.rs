//! Puzzles in, loose pages out: each with its rules, and the answers at the back.

use std::io::{self, Write};

use super::card::Card;
use super::checked::CheckedWriter;
use super::drawing::{Point, point};
use super::entry::{Answer, Entry};
use super::figure::{Figure, SIDE};
use super::instructions::Instructions;
use super::pdf::Pdf;
use super::print::Print;
use super::sheet::{Form, Packing, Sheet};
use super::svg::Svg;
use super::writer::{Credits, Layer, Page, PageWriter, Part};

/// The side of a square on a bare page, in points.
const BARE_SIDE: f32 = 30.0;

/// The longest side of a page that PDF viewers accept, in points.
const LONGEST_PAGE: f32 = 14_000.0;

/// The formats that hold any number of pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Pdf,
    Svg,
}

impl Format {
    /// Pages that are `bare` have no margins, so an SVG keeps them apart.
    pub fn writer<'a>(
        self,
        out: &'a mut (dyn Write + Send),
        bare: bool,
    ) -> Box<dyn PageWriter + 'a> {
        match self {
            Self::Pdf => Box::new(Pdf::new(out)),
            Self::Svg => Box::new(Svg::new(out, if bare { BARE_SIDE / 2.0 } else { 0.0 })),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Paper {
    /// 210 by 297 mm
    #[default]
    A4,
    /// 8.5 by 11 inches
    Letter,
}

impl Paper {
    fn size(self) -> Point {
        match self {
            Self::A4 => point(595.28, 841.89),
            Self::Letter => point(612.0, 792.0),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Design {
    pub paper: Paper,
    /// With none, a page takes as many puzzles as leave room to write.
    pub per_page: Option<usize>,
    pub title: Option<String>,
    /// Each board alone on a page of its own size, to place in another document.
    pub bare: bool,
    /// Lines for a name and a date, on every page of puzzles.
    pub name_line: bool,
}

impl Design {
    /// The first page of puzzles and of answers, for all or for one `pupil`.
    fn sheets(&self, pupil: Option<usize>) -> [Sheet; 2] {
        let roomy = Packing::Comfortably { max: 6, share: 1.0 };
        let puzzles = Form {
            paper: self.paper.size(),
            packing: self.per_page.map_or(roomy, Packing::Exactly),
            heading: self.title.clone(),
            has_name_line: self.name_line,
            foot: pupil.map_or("Page".into(), |pupil| format!("Sheet {pupil}, page")),
        };
        let key = pupil.map_or("Answers".into(), |pupil| format!("Answers to sheet {pupil}"));
        let answers = Form {
            paper: puzzles.paper,
            packing: Packing::Comfortably { max: 12, share: 0.55 },
            heading: Some(self.title.as_ref().map_or(key.clone(), |it| format!("{key}: {it}"))),
            has_name_line: false,
            foot: format!("{key}, page"),
        };
        [puzzles, answers].map(Sheet::new)
    }
}

pub struct Worksheets<'a> {
    design: Design,
    output: CheckedWriter<'a>,
    /// One for each [`Part`].
    sheets: [Sheet; 2],
    /// Of the last puzzle. Each pupil's start again from 1.
    number: usize,
}

impl<'a> Worksheets<'a> {
    #[cfg_attr(feature = "cli", allow(dead_code, reason = "the command line picks its own writer"))]
    pub fn new(format: Format, design: Design, out: &'a mut (dyn Write + Send)) -> Self {
        Self::on(format.writer(out, design.bare), design)
    }

    pub fn on(writer: Box<dyn PageWriter + 'a>, design: Design) -> Self {
        Self { sheets: design.sheets(None), output: CheckedWriter::new(writer), design, number: 0 }
    }

    /// The puzzles that follow are this pupil's, on pages and with a key of their own.
    pub fn start_pupil(&mut self, pupil: usize) -> io::Result<()> {
        self.number = 0;
        let done = std::mem::replace(&mut self.sheets, self.design.sheets(Some(pupil)));
        finish(done, &mut self.output)
    }

    pub fn add(&mut self, mut entry: Entry) -> io::Result<()> {
        self.number += 1;
        let answer = entry.answer.take();
        let pages =
            if self.design.bare { vec![bare(entry.figure)] } else { self.add_puzzle(entry) };
        self.output.print(Part::Puzzles, pages)?;
        let answers = &mut self.sheets[Part::Answers as usize];
        let pages = match answer {
            None => Vec::new(),
            Some(Answer::Board(figure)) if self.design.bare => vec![bare(figure)],
            Some(Answer::Board(figure)) => {
                answers.add_card(Card::new(self.number, figure, Print::ORDINARY), None)
            }
            Some(Answer::Text(words)) => answers.add_text(format!("Puzzle {}", self.number), words),
        };
        self.output.print(Part::Answers, pages)
    }

    /// Ends the file, and returns a warning for whatever did not print well.
    pub fn finish(mut self) -> io::Result<Vec<String>> {
        finish(self.sheets, &mut self.output)?;
        let title = self.design.title.as_deref().unwrap_or("Puzzles");
        self.output.finish(&Credits { title, author: None })
    }

    fn add_puzzle(&mut self, entry: Entry) -> Vec<Page> {
        let Entry { title, difficulty, rules, notes, figure, .. } = entry;
        let kind = entry.kind.replace('-', " ");
        let remark = difficulty.map_or(kind.clone(), |tier| format!("{kind} · {tier}"));
        let card = Card { title, remark, ..Card::new(self.number, figure, Print::ORDINARY) };
        self.sheets[Part::Puzzles as usize]
            .add_card(card, Some(Instructions { kind, rules, notes }))
    }
}

fn finish([puzzles, answers]: [Sheet; 2], output: &mut CheckedWriter) -> io::Result<()> {
    output.print(Part::Puzzles, puzzles.finish())?;
    output.print(Part::Answers, answers.finish())
}

fn bare(figure: Figure) -> Page {
    let scale = (BARE_SIDE / SIDE).min(LONGEST_PAGE / figure.size.x.max(figure.size.y));
    let layer = Layer { origin: Point::default(), scale, drawing: figure.drawing };
    Page::new((figure.size * scale).rounded(), vec![layer])
}
