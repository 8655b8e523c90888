//! Draws a game: the board, the prompt, and the words around them.

use std::time::Duration;

use ratatui::layout::{Position, Rect};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::areas::{Areas, Arrangement};
use super::odds;
use super::page::GamePage;
use super::viewport::DrawnBoard;
use crate::cli::screen::input::Input;
use crate::cli::screen::painter::{
    Painter, Row, Span, Tone, centred, extent, flowed, to_u16, under, wrapped,
};
use crate::engine::Scene;
use crate::grid::Direction;
use crate::session::{Choices, Key, MessageKind, wording};
use crate::view::text::Layout;

impl GamePage {
    pub(super) fn draw_game(&mut self, painter: &mut Painter<'_>) {
        let unicode = painter.look.unicode;
        let (arrangement, without_odds) = self.arrange(painter);
        let legend = if without_odds.is_some() { odds::legend(unicode) } else { String::new() };
        let scene = without_odds.as_ref().unwrap_or(&self.view.scene);
        let layout = Layout::fitting(scene, unicode, arrangement.room);
        let areas = arrangement.areas(&layout, |width| self.stacked_words(width, &legend).len());
        let window = self.viewport.window(&layout, self.focus(), extent(areas.board));
        let board = DrawnBoard::draw(painter, &layout, window, areas.board);
        let notes = layout.notes().join("\n");
        if without_odds.is_some() {
            odds::draw_bars(painter, &board, &self.view.scene);
        }
        super::highlights::draw(painter, &board, &self.view);
        self.viewport.remember(board);

        self.draw_prompt(painter, areas.words);
        if arrangement.has_panel {
            self.draw_panel(painter, &areas, &legend, &notes);
        } else {
            painter.row(areas.counters, &self.counters(unicode));
            painter.rows(under(areas.words, 1), &self.stacked_words(areas.words.width, &legend));
        }
        let shortcuts = self.view.shortcuts.iter();
        painter.bar(
            shortcuts
                .map(|it| Span::key(&key_name(it.key), it.label, Input::Key(it.key)))
                .collect(),
        );
    }

    /// The board is hidden, so that nobody thinks on while the clock stands still.
    pub(super) fn draw_pause(&self, painter: &mut Painter<'_>) {
        let time = wording::time(Duration::from_millis(self.view.milliseconds));
        let (words, body) = (format!("Paused at {time}."), painter.body());
        let area = centred(under(body, body.height / 3), to_u16(words.width()));
        painter.row(area, &[Span::new(words, Tone::Strong)]);
        painter.bar(vec![Span::key("Any key", "go on", Input::Key(Key::Escape))]);
    }

    /// Odds in figures make a board twice as wide. If that alone keeps it from fitting, this gives
    /// the scene without them, and they are drawn as bars.
    fn arrange(&self, painter: &Painter<'_>) -> (Arrangement, Option<Scene>) {
        let scene = &*self.view.scene;
        let with_figures = Arrangement::choose(scene, painter.look.unicode, painter.body());
        let could_fit = scene.size().rows <= painter.body().height.into();
        if scene.odds.is_some() && !with_figures.shows_whole_board && could_fit {
            let plain = Scene { odds: None, ..scene.clone() };
            let with_bars = Arrangement::choose(&plain, painter.look.unicode, painter.body());
            if with_bars.shows_whole_board {
                return (with_bars, Some(plain));
            }
        }
        (with_figures, None)
    }

    /// Messages go under the prompt if they fit there, and else in the panel.
    fn draw_panel(&self, painter: &mut Painter<'_>, areas: &Areas, legend: &str, notes: &str) {
        let (below, width) = (under(areas.words, 1), areas.counters.width);
        let said = self.said(below.width);
        let fits = said.len() <= below.height.into();
        if fits {
            painter.rows(below, &said);
        }
        let quiet = |text: &str| wrapped(text, Tone::Quiet, width);
        let choices = match self.view.choices {
            Choices::Menu(_) => self.choices().into_iter().map(|item| vec![item]).collect(),
            _ => flowed(self.choices(), width),
        };
        let parts = [
            self.counters(painter.look.unicode).into_iter().map(|counter| vec![counter]).collect(),
            choices,
            if fits { Vec::new() } else { self.said(width) },
            self.broken(width),
            quiet(legend),
        ];
        let mut left = areas.counters;
        for part in parts.iter().filter(|part| !part.is_empty()) {
            left = under(painter.rows(left, part), 1);
        }
        // The help has these too, so one that does not fit whole is left out.
        for part in [&self.view.rules, notes, self.view.tip].map(quiet) {
            if (1..=left.height.into()).contains(&part.len()) {
                left = under(painter.rows(left, &part), 1);
            }
        }
    }

    fn stacked_words(&self, width: u16, legend: &str) -> Vec<Row> {
        let mut rows = [self.said(width), self.broken(width)].concat();
        match self.view.choices {
            Choices::Menu(_) => rows.extend(flowed(self.choices(), width)),
            _ if rows.len() < 2 => {
                let keypad = flowed(self.choices(), width).into_iter();
                rows.extend(keypad.chain(wrapped(legend, Tone::Quiet, width)).take(1));
            }
            _ => {}
        }
        if rows.is_empty() {
            rows.extend(wrapped(self.view.tip, Tone::Quiet, width).into_iter().take(2));
        }
        rows
    }

    fn draw_prompt(&self, painter: &mut Painter<'_>, area: Rect) {
        let mut text = format!("{}{}", self.view.prompt, self.view.typed);
        // The end of a long line is the part that is being typed.
        let mut excess = (text.width() + 1).saturating_sub(area.width.into());
        text.retain(|letter| {
            let is_cut = excess > 0;
            excess = excess.saturating_sub(letter.width().unwrap_or(0));
            !is_cut
        });
        painter.caret = Some(Position::new(area.x + to_u16(text.width()), area.y))
            .filter(|&at| area.contains(at));
        painter.row(area, &[Span::new(text, Tone::Plain)]);
    }

    fn said(&self, width: u16) -> Vec<Row> {
        let tone = match self.view.message_kind {
            MessageKind::Info => Tone::Plain,
            MessageKind::Success => Tone::Good,
            MessageKind::Error => Tone::Bad,
        };
        let notices = wrapped(&self.notices.join("\n"), Tone::Strong, width);
        [wrapped(&self.view.message, tone, width), self.summary(width), notices].concat()
    }

    /// What the summary adds to the counters.
    fn summary(&self, width: u16) -> Vec<Row> {
        let figures = self.view.summary.iter().flat_map(|summary| &summary.figures);
        let news =
            figures.filter(|it| !self.view.counters.iter().any(|own| own.starts_with(it.label)));
        let lines = news.flat_map(|figure| wrapped(&figure.to_string(), Tone::Plain, width));
        flowed(lines.flatten(), width)
    }

    fn broken(&self, width: u16) -> Vec<Row> {
        wrapped(&self.view.broken_rules, Tone::Bad, width)
    }

    fn counters(&self, unicode: bool) -> Row {
        let arrows = if unicode { ['↑', '↓', '←', '→'] } else { ['^', 'v', '<', '>'] };
        let arrow = |side: Direction| arrows[side as usize];
        let more: String = self.viewport.hidden_sides().into_iter().map(arrow).collect();
        let more = (!more.is_empty()).then(|| format!("More: {more}"));
        self.view.counters.iter().chain(&more).map(|text| Span::new(text, Tone::Plain)).collect()
    }

    fn choices(&self) -> Vec<Span> {
        let choices = &self.view.choices;
        let (Choices::Menu(labels) | Choices::Values(labels) | Choices::PencilMarks(labels)) =
            choices;
        let button = |(place, label): (usize, &String)| {
            let tone = match choices {
                Choices::Menu(_) => {
                    return Span::new(label, Tone::Strong).on_click(Input::Choice(place));
                }
                _ if self.view.used_up.contains(&place) => Tone::Quiet,
                Choices::Values(_) => Tone::Strong,
                Choices::PencilMarks(_) => Tone::Good,
            };
            Span::button(label, tone, Input::Choice(place))
        };
        labels.iter().enumerate().map(button).collect()
    }
}

fn key_name(key: Key) -> String {
    match key {
        Key::Char(letter) => letter.to_string(),
        Key::Control(letter) => format!("^{}", letter.to_ascii_uppercase()),
        key => format!("{key:?}"),
    }
}
