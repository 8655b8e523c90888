//! The page of rules, keys and commands.

use super::page::GamePage;
use crate::cli::screen::input::Input;
use crate::cli::screen::painter::{Painter, Row, Span, Tone, centred, under, wrapped};
use crate::grid::Direction;
use crate::session::{Help, Key};
use crate::view::text::Layout;

impl GamePage {
    pub(super) fn draw_help(&mut self, painter: &mut Painter<'_>, help: &Help) {
        const WIDTH: u16 = 78;
        let area = centred(under(painter.body(), 1), WIDTH);
        let rows = self.help_rows(help, area.width, painter.look.unicode);
        let hidden = rows.len().saturating_sub(area.height.into());
        self.help_scroll = self.help_scroll.min(hidden);
        painter.rows(area, &rows[self.help_scroll..]);
        let mut bar = vec![Span::key("Esc", "back to the game", Input::Key(Key::Escape))];
        if self.help_scroll < hidden {
            bar.push(Span::key("Down", "more", Input::Key(Key::Page(Direction::Down))));
        }
        painter.bar(bar);
    }

    fn help_rows(&self, help: &Help, width: u16, unicode: bool) -> Vec<Row> {
        let keys = help.keys.iter().map(|(keys, effect)| format!("{keys:21}{effect}"));
        let notes = Layout::new(&self.view.scene, unicode).notes().join("\n");
        let parts = [
            ("This puzzle", &help.credits),
            ("Rules", &format!("{}\n{notes}", self.view.rules)),
            ("Keys", &keys.collect::<Vec<_>>().join("\n")),
            ("Typed, with Enter", &help.typed),
            ("To share this puzzle", &self.sharing),
        ];
        let mut rows = Vec::new();
        for (heading, text) in parts.into_iter().filter(|(_, text)| !text.is_empty()) {
            rows.push(vec![Span::new(heading, Tone::Strong)]);
            rows.extend(wrapped(text, Tone::Plain, width));
            rows.push(Row::new());
        }
        rows.pop();
        rows
    }
}
