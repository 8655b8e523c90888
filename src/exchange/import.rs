//! A file in any format becomes `.pz` text, one puzzle at a time.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;
use std::{io, iter};

use encoding_rs::{Encoding, UTF_8};

use super::draft::Translation;
use super::feed::{Feed, Opening, Stretch};
use super::mines::{mbf, position, rawvf};
use super::shape::Shape;
use super::{Format, json, line, moves, nonogram, paste, picture, puzzlink, tatham};
use crate::format::{
    Diagnostic, Lines, Sections, Source, Text, is_book, link, nearest, starts_section,
};

/// How many titles, headers and comments may come before a file's first puzzle.
const LONGEST_PREAMBLE: usize = 200;

/// The `.pz` text of each section or puzzle of a file, read as it is asked for.
pub type Sources = Box<dyn Iterator<Item = Result<Arc<Source>, Diagnostic>> + Send>;

/// With no `encoding` and no byte order mark, text is UTF-8.
pub fn import_encoded(
    file: &Arc<str>,
    reader: Box<dyn Read + Send>,
    from: Option<Format>,
    encoding: Option<&'static Encoding>,
) -> Sources {
    let unreadable = |error: io::Error| Diagnostic::new(format!("cannot read {file}: {error}"));
    let opening = match Opening::read(reader) {
        Ok(opening) => opening,
        Err(error) => return Box::new(iter::once(Err(unreadable(error)))),
    };
    if picture::is_png(&opening.bytes) && from != Some(Format::Mbf) {
        return Box::new(iter::once(picture::read(file, opening.into_reader())));
    }
    if from.map_or_else(|| mbf::is_likely(&opening.bytes), Format::is_binary) {
        let bytes = mbf::read_bytes(opening.into_reader()).map_err(unreadable);
        return Box::new(iter::once(bytes.and_then(|bytes| mbf::read(file, &bytes))));
    }
    let mut feed = Feed::new(file, opening, encoding.unwrap_or(UTF_8));
    if let Some(format @ (Format::Xsb | Format::RushHour)) =
        from.or_else(|| moves::detect(&mut feed))
    {
        return moves::read(feed, format);
    }
    if from.map_or_else(|| is_meant_as_pz(&mut feed), |from| from == Format::Pz) {
        return Box::new(Sections::new(file, feed));
    }
    let mut translator = Some(Translator::new(feed, from));
    let mut rest = None;
    Box::new(iter::from_fn(move || {
        translator.as_mut().and_then(Translator::next_source).or_else(|| {
            if let Some(Translator { feed, .. }) = translator.take() {
                rest = Some(Sections::new(&feed.file().clone(), feed));
            }
            rest.as_mut()?.next()
        })
    }))
}

/// Words at the top are a title only if another format follows. Otherwise they are a slip in a
/// `.pz` file, whose reader can say more about it.
fn is_meant_as_pz(feed: &mut Feed) -> bool {
    let is_mistyped_head = |text: &str| match text.split_whitespace().take(3).collect::<Vec<_>>()[..]
    {
        [head, kind] => {
            nearest(head, ["puzzle"]).is_some() && kind.starts_with(char::is_alphabetic)
        }
        _ => false,
    };
    feed.discard_while(|text| text.trim().is_empty() && Shape::of(text).is_empty());
    if line::is_at_header(feed) || nonogram::is_at_non(feed) {
        return false;
    }
    for skipped in 0..LONGEST_PREAMBLE {
        let Some(line) = feed.peek(skipped) else { break };
        match Shape::of(&line.text) {
            Shape::Pz => break,
            Shape::Words if is_mistyped_head(&line.text) => break,
            Shape::Blank | Shape::Comment | Shape::Words => {}
            Shape::Row if line.text.trim().is_empty() => {}
            _ => return false,
        }
    }
    true
}

/// Reads other formats until the file ends or turns to `.pz` text.
struct Translator {
    feed: Feed,
    from: Option<Format>,
    /// What the last puzzle looked like. A damaged line is taken for another of the same.
    previous: Option<Shape>,
    /// The genres handed over last, which the next puzzle need not repeat.
    genres: Option<String>,
    /// The JSON that is being read, which may be a list of any length.
    items: Option<json::Items>,
    ready: VecDeque<Result<Arc<Source>, Diagnostic>>,
}

impl Translator {
    fn new(feed: Feed, from: Option<Format>) -> Self {
        Self { feed, from, previous: None, genres: None, items: None, ready: VecDeque::new() }
    }

    fn next_source(&mut self) -> Option<Result<Arc<Source>, Diagnostic>> {
        while self.ready.is_empty() {
            if self.read_item() {
                continue;
            }
            let shape = Shape::of(&self.feed.peek(0)?.text);
            if self.is_skipped(shape) {
                self.feed.take_line();
            } else if self.is_at_progress() {
                let heading = self.feed.take_line()?;
                if self.feed.take_line_if(line::holds_sudoku).is_none() {
                    paste::gather(heading, &mut self.feed);
                }
            } else if shape == Shape::Pz && self.from.is_none() && self.takes_up_pz() {
                return None;
            } else if let Err(diagnostic) = self.read(shape) {
                self.ready.push_back(Err(diagnostic));
            }
        }
        self.ready.pop_front()
    }

    fn is_skipped(&mut self, shape: Shape) -> bool {
        match (shape, self.previous) {
            (Shape::Words | Shape::Pz, None) if line::is_at_header(&mut self.feed) => true,
            (Shape::Words, None | Some(Shape::List)) => self.is_at_heading(),
            (Shape::Row, None) if self.is_at_empty_row() => {
                paste::is_at_title(&mut self.feed, &[Shape::Line, Shape::GameId, Shape::Address])
            }
            (Shape::Row, _) if paste::is_at_numbering(&mut self.feed) => true,
            (Shape::Row, Some(previous)) if previous.takes_one_line() => self.is_at_empty_row(),
            _ => shape.is_empty(),
        }
    }

    fn is_at_empty_row(&mut self) -> bool {
        self.feed.peek(0).is_some_and(|it| line::is_empty_row(&it.text))
    }

    /// Whether the next line is a title above puzzles that have no place for one.
    fn is_at_heading(&mut self) -> bool {
        let above =
            [Shape::Line, Shape::List, Shape::GameId, Shape::Address, Shape::Link, Shape::Mine];
        let Some(text) = self.feed.peek(0).map(|line| line.text.clone()) else { return false };
        let names_genre = paste::other_genre(Source::in_file(self.feed.file(), 1, text).whole());
        let above = if names_genre.is_some() { &above[2..] } else { &above };
        paste::is_at_title(&mut self.feed, above) && !nonogram::is_at_non(&mut self.feed)
    }

    /// SadMan Sudoku saves the player's work as more grids below the puzzle.
    fn is_at_progress(&mut self) -> bool {
        let sections = ["[state]", "[pencilmarks]", "[colours]"];
        let is_section = |text: &str| sections.iter().any(|it| it.eq_ignore_ascii_case(text));
        self.previous.is_some() && self.feed.peek(0).is_some_and(|it| is_section(it.text.trim()))
    }

    /// Takes the next item of the JSON that is being read, if there is one.
    fn read_item(&mut self) -> bool {
        match self.items.as_mut().and_then(|items| items.next(&mut self.feed)) {
            Some(Ok(item)) if item.whole().as_str().starts_with('[') => {
                paste::list::read(item.whole())
                    .into_iter()
                    .for_each(|it| self.hand_over(&item, it));
            }
            Some(Ok(item)) => self.hand_over(&item, json::read(item.whole())),
            Some(Err(diagnostic)) => self.ready.push_back(Err(diagnostic)),
            None => self.items = None,
        }
        self.items.is_some()
    }

    /// Among puzzles that take one line each, a stray brace spoils only its own.
    fn takes_up_pz(&mut self) -> bool {
        let is_head = self.feed.peek(0).is_some_and(|it| starts_section(&it.text));
        is_head || !self.previous.is_some_and(Shape::takes_one_line)
    }

    /// Takes at least the next line, which has this shape.
    fn read(&mut self, shape: Shape) -> Result<(), Diagnostic> {
        let reader = self.reader_for(shape);
        let Some(first) = self.feed.take_line() else { return Ok(()) };
        let stretch = match reader {
            Shape::Json => {
                (self.items, self.previous) = (Some(json::Items::new(first)), Some(reader));
                return Ok(());
            }
            Shape::List => paste::list::gather(first, &mut self.feed),
            Shape::Save => tatham::save::gather(first, &mut self.feed),
            Shape::Non => nonogram::gather_non(first, &mut self.feed),
            Shape::Rawvf => rawvf::gather(first, &mut self.feed),
            Shape::Mine => position::gather(first, &mut self.feed),
            Shape::Row => paste::gather(first, &mut self.feed),
            _ => Stretch::new(first),
        };
        let source = stretch.into_source(&self.feed)?;
        let text = source.whole();
        let translations = match reader {
            Shape::Link => {
                self.previous = Some(reader);
                return self.read_link(&source);
            }
            Shape::List => paste::list::read(text),
            Shape::Save => vec![tatham::save::read(text)],
            Shape::Non => vec![nonogram::read_non(text)],
            Shape::Rawvf => vec![rawvf::read(text)],
            Shape::Mine => vec![position::read(text)],
            Shape::Row => paste::read(text),
            Shape::Line => vec![line::read(text)],
            Shape::Address => vec![puzzlink::read(text)],
            Shape::GameId => vec![tatham::read(text, self.from)],
            _ => return Err(self.stray(text)),
        };
        self.previous = Some(reader);
        for translation in translations {
            self.hand_over(&source, translation);
        }
        Ok(())
    }

    fn read_link(&mut self, source: &Arc<Source>) -> Result<(), Diagnostic> {
        let sections = link::unpack(source.whole().as_str()).map_err(|unplaced| {
            let placed = source.whole().diagnostic(unplaced.message());
            unplaced.advice().into_iter().fold(placed, Diagnostic::help)
        })?;
        self.genres = None;
        self.ready.extend(sections.into_iter().map(|text| Ok(source.translated(text))));
        Ok(())
    }

    fn reader_for(&mut self, shape: Shape) -> Shape {
        let is_bracketed =
            self.feed.peek(0).is_some_and(|it| it.text.trim_start().starts_with('['));
        match (self.from, shape, self.previous) {
            (None | Some(Format::Json), Shape::List, _) if json::is_at_list(&mut self.feed) => {
                Shape::Json
            }
            (Some(Format::Json), ..) | (None, Shape::Row, Some(Shape::Json)) if is_bracketed => {
                Shape::List
            }
            (Some(Format::Non), ..) => Shape::Non,
            (Some(_), Shape::Pz, None) if self.takes_up_pz() => Shape::Pz,
            (Some(Format::Json), ..) => Shape::Json,
            (Some(Format::Puzzlink | Format::Fpuzzles), ..) => Shape::Address,
            (Some(Format::Link), ..) => Shape::Link,
            (Some(Format::Line), ..) => Shape::Line,
            (Some(Format::Rawvf), ..) => Shape::Rawvf,
            (Some(Format::Mine), ..) => Shape::Mine,
            (Some(_), Shape::Save, _) => Shape::Save,
            (Some(_), ..) => Shape::GameId,
            (None, Shape::Words | Shape::Pz | Shape::Address, _)
                if self.previous.is_none_or(|it| !it.takes_one_line())
                    && nonogram::is_at_non(&mut self.feed) =>
            {
                Shape::Non
            }
            (None, Shape::Row | Shape::Words | Shape::Pz, Some(previous))
                if previous.takes_one_line() =>
            {
                previous
            }
            (None, Shape::Row, _) if paste::is_at_flat_list(&mut self.feed) => Shape::Line,
            (None, Shape::Words, _) if paste::is_at_title(&mut self.feed, &[Shape::Row]) => {
                Shape::Row
            }
            (None, ..) => shape,
        }
    }

    fn stray(&mut self, text: Text<'_>) -> Diagnostic {
        let Some(from) = self.from else {
            let diagnostic = text.trim().diagnostic("this line is not part of any puzzle");
            return diagnostic.help(match is_book(text.as_str()) {
                true => "to start a book, put its title in quotes: `book \"My puzzles\"`",
                false => "remove it, or make it a comment with `//`",
            });
        };
        self.feed.discard_while(|_| true);
        text.trim()
            .diagnostic(format!("this looks like `pz`, not `{from}`"))
            .help("leave out --from")
    }

    fn hand_over(&mut self, original: &Arc<Source>, translation: Result<Translation, Diagnostic>) {
        let Translation { genres, puzzle, warning } = match translation {
            Ok(translation) => translation,
            Err(diagnostic) => return self.ready.push_back(Err(diagnostic)),
        };
        if let Some(genres) = genres.filter(|genres| Some(genres) != self.genres.as_ref()) {
            let file = self.feed.file();
            let placed = |genre: Arc<Source>| original.translated(genre.whole().as_str().into());
            let sections = Sections::new(file, Lines::new(file, genres.as_bytes()));
            self.ready.extend(sections.map(|genre| genre.map(placed)));
            self.genres = Some(genres);
        }
        self.ready.push_back(Ok(original.translated_with(puzzle, warning)));
    }
}
