//! The page of rules, keys and commands.

use super::view::View;
use crate::cli::play::wording;
use crate::cli::screen::input::Input;
use crate::cli::screen::sheet::{Piece, Row, Sheet, Tone, centred, under, wrapped};
use crate::engine::{Controls, Notation, Status};
use crate::grid::Direction;
use crate::view::text::Layout;

type Keys = &'static [(&'static str, &'static str)];

const SLIDING: Keys = &[
    ("Arrows", "move the empty square; with Shift, as far as it goes"),
    ("u, d, l, r", "move the empty square up, down, left, right"),
    (":", "begin a typed command, as in :undo"),
    ("Tab", "reverse the arrows, so that they move the tiles"),
    ("Click", "slide a tile, and any between it and the empty square"),
];

const SWEEPING: Keys = &[
    ("Arrows", "move the cursor; with Shift, a screenful"),
    ("Enter, click", "open a cell; on a number, open the rest around it"),
    ("Space, right click", "place or lift a flag"),
    ("Tab", "show the chance of a mine in each cell"),
];

const WRITING: Keys = &[
    ("Arrows, click", "move the cursor"),
    ("Digits", "write a value; = comes before one spelt with letters"),
    ("Delete, right click", "erase"),
    ("Tab", "change between values and pencil marks"),
    ("Enter", "open the menu for this cell"),
];

const SHADING: Keys = &[
    ("Arrows", "move the cursor"),
    ("Space", "go through the two values and an empty cell"),
    ("Click, right click", "write one value or the other; drag to write many"),
    ("Delete", "erase"),
    ("Tab", "change between values and pencil marks"),
    ("Enter", "open the menu for this cell"),
];

const EVERYWHERE: Keys = &[
    ("!", "a hint: where to look, then why, then the move"),
    ("Ctrl-U, Ctrl-R", "undo, redo"),
    ("Ctrl-K", "check"),
    ("Ctrl-N, Ctrl-O", "a new puzzle like this one, or choose another game"),
    ("Ctrl-Q", "quit; an unfinished game is kept"),
];

impl View {
    /// The few words that get a new player going.
    pub(super) fn tip(&self) -> &'static str {
        match (&self.controls, self.two_values()) {
            _ if self.state.status != Status::Playing => "",
            (Controls::Slide, _) if self.arrows == Notation::Tiles => {
                "The arrows move the tiles, and so does a click."
            }
            (Controls::Slide, _) => "The arrows move the empty square. A click slides a tile.",
            (Controls::Sweep, _) => "Enter or a click opens. Space or a right click flags.",
            (Controls::Write(_), None) => "Move with the arrows or a click, and type a value.",
            (Controls::Write(_), Some(_)) => "Space or a click of either button writes a value.",
        }
    }

    pub(super) fn draw_help(&mut self, sheet: &mut Sheet<'_>, scrolled: usize) {
        const WIDTH: u16 = 78;
        let area = centred(under(sheet.body(), 1), WIDTH);
        let rows = self.help_rows(area.width, sheet.look.unicode);
        let hidden = rows.len().saturating_sub(area.height.into());
        self.help = Some(scrolled.min(hidden));
        sheet.rows(area, &rows[scrolled.min(hidden)..]);
        let mut bar = vec![Piece::key("Esc", "back to the game", Input::Escape)];
        if scrolled < hidden {
            bar.push(Piece::key("Down", "more", Input::Leap(Direction::Down)));
        }
        sheet.bar(bar);
    }

    fn help_rows(&self, width: u16, unicode: bool) -> Vec<Row> {
        let own = match (&self.controls, self.two_values()) {
            (Controls::Slide, _) => SLIDING,
            (Controls::Sweep, _) => SWEEPING,
            (Controls::Write(_), None) => WRITING,
            (Controls::Write(_), Some(_)) => SHADING,
        };
        let keys = own.iter().chain(EVERYWHERE).map(|(keys, effect)| format!("{keys:21}{effect}"));
        let notes = Layout::new(&self.state.scene, unicode).notes().join("\n");
        let parts = [
            ("This puzzle", self.credits.clone()),
            ("Rules", format!("{}\n{notes}", self.rules)),
            ("Keys", keys.collect::<Vec<_>>().join("\n")),
            (
                "Typed, with Enter",
                format!("{}.\n{}", self.controls.how_to_move(), wording::COMMANDS),
            ),
            ("To share this puzzle", self.sharing.clone()),
        ];
        let mut rows = Vec::new();
        for (heading, text) in parts.into_iter().filter(|(_, text)| !text.is_empty()) {
            rows.push(vec![Piece::new(heading, Tone::Strong)]);
            rows.extend(wrapped(&text, Tone::Plain, width));
            rows.push(Row::new());
        }
        rows.pop();
        rows
    }
}
