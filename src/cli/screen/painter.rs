//! A frame being drawn, and the rows of words and buttons that go on it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier, Style};
use ratatui::widgets::{Clear, Widget};
use unicode_width::UnicodeWidthStr;

use super::input::Input;
use crate::format::printable;
use crate::view::text::{Canvas, Extent, Ink, Look, Role, ascii};

/// The usual space between two spans of a row.
const GAP: usize = 2;

/// The terminal's own colours suit its background, so no others are used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Quiet,
    Strong,
    Good,
    Bad,
    Chosen,
}

impl From<Tone> for Style {
    fn from(tone: Tone) -> Self {
        match tone {
            Tone::Plain => Self::new(),
            Tone::Quiet => Self::new().dim(),
            Tone::Strong => Self::new().bold(),
            Tone::Good => Self::new().green().bold(),
            Tone::Bad => Self::new().red().bold(),
            Tone::Chosen => Self::new().reversed(),
        }
    }
}

/// Words that stay together on a line.
#[derive(Clone, Debug)]
pub struct Span {
    text: String,
    tone: Tone,
    /// How many columns at the start are in bold.
    bold_width: usize,
    /// The space after it.
    gap: usize,
    on_click: Option<Input>,
}

pub type Row = Vec<Span>;

impl Span {
    pub fn new(text: impl AsRef<str>, tone: Tone) -> Self {
        let text = printable(text.as_ref()).replace('\n', " ");
        Self { text, tone, bold_width: 0, gap: GAP, on_click: None }
    }

    /// A key and what it does. A click does the same.
    pub fn key(name: &str, effect: &str, input: Input) -> Self {
        let span = Self::new(format!("{name} {effect}"), Tone::Plain);
        Self { bold_width: name.width(), ..span }.on_click(input)
    }

    /// One of many small buttons.
    pub fn button(name: &str, tone: Tone, input: Input) -> Self {
        Self { gap: 1, ..Self::new(format!("[{name}]"), tone) }.on_click(input)
    }

    pub fn on_click(self, input: Input) -> Self {
        Self { on_click: Some(input), ..self }
    }
}

/// Text broken into rows. The later rows of an item that starts with `- ` hang under its words.
pub fn wrapped(text: &str, tone: Tone, width: u16) -> Vec<Row> {
    /// More than any screen shows, which keeps an endless text from slowing every frame.
    const MAX_BYTES: usize = 1 << 15;
    let text = printable(&text[..text.floor_char_boundary(MAX_BYTES)]);
    let rows = text.lines().flat_map(|line| {
        let indent = if line.starts_with("- ") { "  " } else { "" };
        textwrap::wrap(line, textwrap::Options::new(width.into()).subsequent_indent(indent))
    });
    rows.map(|row| vec![Span::new(row, tone)]).collect()
}

/// As many spans to a row as fit.
pub fn flowed(spans: impl IntoIterator<Item = Span>, width: u16) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    for span in spans {
        match rows.last_mut() {
            Some(row) if row_width(row) + span.text.width() <= width.into() => {
                row.push(span);
            }
            _ => rows.push(vec![span]),
        }
    }
    rows
}

/// With the gap after its last span.
fn row_width(row: &[Span]) -> usize {
    row.iter().map(|span| span.text.width() + span.gap).sum()
}

/// A count of characters, as the terminal takes it.
pub fn to_u16(count: usize) -> u16 {
    count.try_into().unwrap_or(u16::MAX)
}

pub fn extent(area: Rect) -> Extent {
    Extent { width: area.width.into(), height: area.height.into() }
}

/// What is left of `area` under its first `rows`.
pub fn under(area: Rect, rows: u16) -> Rect {
    let rows = rows.min(area.height);
    Rect { y: area.y + rows, height: area.height - rows, ..area }
}

/// What is left of `area` after its first `columns`.
pub fn after(area: Rect, columns: u16) -> Rect {
    let columns = columns.min(area.width);
    Rect { x: area.x + columns, width: area.width - columns, ..area }
}

/// A column of at most `width` down the middle of `area`.
pub fn centred(area: Rect, width: u16) -> Rect {
    let width = width.min(area.width);
    Rect { x: area.x + (area.width - width) / 2, width, ..area }
}

/// Everything is cut to the area that it is given, so any size of terminal is safe.
pub struct Painter<'a> {
    pub buffer: &'a mut Buffer,
    pub look: Look,
    pub buttons: Vec<(Rect, Input)>,
    pub caret: Option<Position>,
}

impl<'a> Painter<'a> {
    pub fn new(buffer: &'a mut Buffer, look: Look) -> Self {
        Self { buffer, look, buttons: Vec::new(), caret: None }
    }

    /// All but the header and the bar.
    pub fn body(&self) -> Rect {
        let area = under(self.buffer.area, 1);
        Rect { height: area.height.saturating_sub(1), ..area }
    }

    /// The top line. Of the `details`, those at the end stay when there is no room for all.
    pub fn header(&mut self, title: &str, details: &[String]) {
        let (line, title) = (self.buffer.area, Span::new(title, Tone::Strong));
        let room = after(line, to_u16(title.text.width() + GAP));
        self.row(line, &[title]);
        let details: Row = details.iter().map(|detail| Span::new(detail, Tone::Plain)).collect();
        let width = |row| to_u16(row_width(row).saturating_sub(GAP));
        let mut shown = details.as_slice();
        while shown.len() > 1 && width(shown) > room.width {
            shown = &shown[1..];
        }
        self.row(after(room, room.width.saturating_sub(width(shown))), shown);
    }

    /// The bottom line. Its last span, which is the way out, stays when there is no room for all.
    pub fn bar(&mut self, mut spans: Row) {
        let line = under(self.buffer.area, self.buffer.area.height.saturating_sub(1));
        Clear.render(line, self.buffer);
        while spans.len() > 1 && row_width(&spans) > usize::from(line.width) + GAP {
            spans.remove(spans.len() - 2);
        }
        self.row(line, &spans);
    }

    /// Returns the area that is left under the rows.
    pub fn rows(&mut self, area: Rect, rows: &[Row]) -> Rect {
        for (line, row) in area.rows().zip(rows) {
            self.row(line, row);
        }
        under(area, to_u16(rows.len()))
    }

    /// Writes on the first line of `area`.
    pub fn row(&mut self, area: Rect, row: &[Span]) {
        let mut line = Rect { height: area.height.min(1), ..area };
        for span in row {
            if line.is_empty() {
                return;
            }
            let (end, _) =
                self.buffer.set_stringn(line.x, line.y, &span.text, line.width.into(), span.tone);
            let used = Rect { width: end - line.x, ..line };
            let bold_width = Rect { width: used.width.min(to_u16(span.bold_width)), ..used };
            self.buffer.set_style(bold_width, Tone::Strong);
            self.buttons.extend(span.on_click.map(|input| (used, input)));
            line = after(line, used.width.saturating_add(to_u16(span.gap)));
        }
    }

    pub fn canvas(&mut self, area: Rect, canvas: &Canvas) {
        for (line, glyphs) in area.rows().zip(canvas.rows()) {
            for (at, glyph) in line.positions().zip(glyphs) {
                // The numbers that matter stand out from a field of dots, and not from one of noughts.
                let symbol = if glyph.role == Role::Count(0) { Some('·') } else { glyph.symbol };
                self.buffer[at].set_char(symbol.unwrap_or(' ')).set_style(style(glyph.role.ink()));
            }
        }
    }

    /// Takes out whatever colours and characters the terminal is not to be sent.
    pub fn restrict_to_look(&mut self) {
        for cell in &mut self.buffer.content {
            if !self.look.colour {
                cell.set_fg(Color::Reset).set_bg(Color::Reset);
            }
            if !self.look.unicode && !cell.symbol().is_ascii() {
                let plain = cell.symbol().chars().map(ascii).next().filter(char::is_ascii);
                cell.set_char(plain.unwrap_or('?'));
            }
        }
    }
}

pub fn style(ink: Ink) -> Style {
    use Color::{Black, Blue, Cyan, Gray, Green, Magenta, Red, Yellow};
    const COLOURS: [Color; 8] = [Black, Red, Green, Yellow, Blue, Magenta, Cyan, Gray];
    let mut modifier = Modifier::empty();
    modifier.set(Modifier::BOLD, ink.bold);
    modifier.set(Modifier::DIM, ink.dim);
    modifier.set(Modifier::REVERSED, ink.reversed);
    let colour = ink.colour.map_or(Color::Reset, |number| COLOURS[usize::from(number)]);
    Style::new().fg(colour).add_modifier(modifier)
}
