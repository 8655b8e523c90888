//! Puzzles in, pages out: numbering, the rules once, and the answers at the back.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};

use xxhash_rust::xxh3::xxh3_128;

use super::card::CaptionedFigure;
use super::drawing::{Item, Layer, Page, PageWriter, Part, Point, point};
use super::entry::{Answer, Entry};
use super::figure::Figure;
use super::figure::SIDE;
use super::font::TextStyle;
use super::pdf::Pdf;
use super::sheet::{Packing, Paragraph, Sheet};
use super::svg::Svg;
use crate::engine::About;
use crate::format::listed;

const BODY: TextStyle = TextStyle::regular(9.5);

/// A wider title, in points, may be cut above its board, so it is also given in full.
const LONGEST_CAPTION: f32 = 200.0;

/// The side of a square on a bare page, and the least that can be read (2 mm), in points.
const BARE_SIDE: f32 = 30.0;
const LEGIBLE_SIDE: f32 = 5.7;

/// The longest side of a page that PDF viewers accept, in points.
const LONGEST_PAGE: f32 = 14_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Pdf,
    Svg,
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
}

pub struct Book<'a> {
    design: Design,
    output: CheckedWriter<'a>,
    puzzles: Sheet,
    answers: Sheet,
    count: usize,
    /// For each kind, the number of each set of rules that has been printed, by its hash.
    rules: HashMap<String, HashMap<u128, usize>>,
}

impl<'a> Book<'a> {
    pub fn new(format: Format, design: Design, out: &'a mut (dyn Write + Send)) -> Self {
        let writer: Box<dyn PageWriter> = match format {
            Format::Pdf => Box::new(Pdf::new(out)),
            // Bare pages have no margins to keep their boards apart.
            Format::Svg => Box::new(Svg::new(out, if design.bare { BARE_SIDE / 2.0 } else { 0.0 })),
        };
        let (paper, title) = (design.paper.size(), design.title.as_deref());
        let roomy = Packing::Comfortably { max: 6, share: 1.0 };
        let packing = design.per_page.map_or(roomy, Packing::Exactly);
        let close = Packing::Comfortably { max: 12, share: 0.55 };
        let back = title.map_or("Answers".to_string(), |title| format!("Answers: {title}"));
        Self {
            puzzles: Sheet::new(Part::Puzzles, paper, packing, title),
            answers: Sheet::new(Part::Answers, paper, close, Some(&back)),
            output: CheckedWriter { writer, missing: BTreeSet::new(), illegible: false },
            design,
            count: 0,
            rules: HashMap::new(),
        }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn add(&mut self, mut entry: Entry) -> io::Result<()> {
        self.count += 1;
        let answer = entry.answer.take();
        if self.design.bare {
            self.output.print(Part::Puzzles, bare(entry.figure))?;
        } else {
            self.add_puzzle(entry)?;
        }
        let (text, card) = match answer {
            None => return Ok(()),
            Some(Answer::Board(figure)) if self.design.bare => {
                return self.output.print(Part::Answers, bare(figure));
            }
            Some(Answer::Board(figure)) => {
                (vec![], Some(CaptionedFigure::plain(self.count, figure)))
            }
            Some(Answer::Text(words)) => {
                (vec![heading(format!("Puzzle {}", self.count)), sentence(words)], None)
            }
        };
        self.answers.add(&text, card, |page| self.output.print(Part::Answers, page))
    }

    /// Ends the file, and returns a warning for whatever did not print well.
    pub fn finish(mut self) -> io::Result<Vec<String>> {
        for (part, sheet) in [(Part::Puzzles, self.puzzles), (Part::Answers, self.answers)] {
            sheet.finish().into_iter().try_for_each(|page| self.output.print(part, page))?;
        }
        let warnings = self.output.warnings();
        self.output.writer.finish(self.design.title.as_deref().unwrap_or("Puzzles"))?;
        Ok(warnings)
    }

    fn add_puzzle(&mut self, entry: Entry) -> io::Result<()> {
        let name = entry.kind.replace('-', " ");
        let known = self.rules.entry(entry.kind).or_default();
        let unused = known.len() + 1;
        let set = *known.entry(xxh3_128(entry.rules.join("\n").as_bytes())).or_insert(unused);
        let label = if set == 1 { name.clone() } else { format!("{name}, variant {set}") };
        let mut text = Vec::new();
        if set == unused && !entry.rules.is_empty() {
            text.push(heading(format!("Rules for {label}")));
            text.extend(entry.rules.iter().map(|rule| sentence(as_sentence(rule))));
        }
        let About { title, author, note, difficulty, .. } = entry.about;
        let byline = author.map(|author| format!("by {author}"));
        let title = title.into_iter().chain(byline).collect::<Vec<_>>().join(", ");
        let in_full = (BODY.width(&title) > LONGEST_CAPTION).then_some(&title);
        let notes: Vec<&String> =
            in_full.into_iter().chain(&note).chain(&entry.figure.notes).collect();
        if !notes.is_empty() {
            text.push(heading(format!("About puzzle {}", self.count)));
            text.extend(notes.into_iter().cloned().map(sentence));
        }
        let card = CaptionedFigure {
            title,
            remark: difficulty.map_or(label.clone(), |tier| format!("{label} · {tier}")),
            topic: capitalised(&name),
            ..CaptionedFigure::plain(self.count, entry.figure)
        };
        self.puzzles.add(&text, Some(card), |page| self.output.print(Part::Puzzles, page))
    }
}

fn heading(words: String) -> Paragraph {
    Paragraph { kind: TextStyle::bold(BODY.size), bulleted: false, words }
}

fn sentence(words: String) -> Paragraph {
    Paragraph { kind: BODY, bulleted: true, words }
}

fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Rules are written as phrases. One that is no phrase, such as `sum(row) == 15`, stays as it is.
fn as_sentence(rule: &str) -> String {
    let starts_with_a_word =
        rule.split(' ').next().is_some_and(|word| word.chars().all(char::is_alphabetic));
    if !starts_with_a_word || rule.contains(['=', '<', '>']) {
        return rule.to_string();
    }
    capitalised(rule) + if rule.ends_with(['.', '!', '?']) { "" } else { "." }
}

fn bare(figure: Figure) -> Page {
    let scale = (BARE_SIDE / SIDE).min(LONGEST_PAGE / figure.size.x.max(figure.size.y));
    let layer = Layer { origin: Point::default(), scale, drawing: figure.drawing };
    Page { size: (figure.size * scale).rounded(), layers: vec![layer] }
}

/// Passes pages on, and notes what is wrong with them.
struct CheckedWriter<'a> {
    writer: Box<dyn PageWriter + 'a>,
    missing: BTreeSet<char>,
    illegible: bool,
}

impl CheckedWriter<'_> {
    fn print(&mut self, part: Part, page: Page) -> io::Result<()> {
        for layer in &page.layers {
            self.illegible |= layer.scale * SIDE < LEGIBLE_SIDE;
            for item in &layer.drawing.0 {
                let Item::Text(text) = item else { continue };
                let font = text.kind.weight.font();
                self.missing
                    .extend(text.words.chars().filter(|&letter| font.glyph(letter).is_none()));
            }
        }
        self.writer.add(part, &page)
    }

    fn warnings(&self) -> Vec<String> {
        const MAX_NAMED: usize = 8;
        let mut warnings = Vec::new();
        if !self.missing.is_empty() {
            let name = |&letter: &char| format!("{letter} (U+{:04X})", u32::from(letter));
            let more = self.missing.len().saturating_sub(MAX_NAMED);
            let more = (more > 0).then(|| format!("{more} more"));
            let names = listed(self.missing.iter().take(MAX_NAMED).map(name).chain(more), "and");
            warnings.push(format!(
                "the font lacks {names}: a PDF shows a stand-in, and an SVG relies on its viewer's fonts"
            ));
        }
        if self.illegible {
            let advice = "some squares are under 2 mm wide: print fewer on a page, or use --bare";
            warnings.push(advice.to_string());
        }
        warnings
    }
}
