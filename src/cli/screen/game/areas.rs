//! Shares out the screen between the board and the words around it.

use ratatui::layout::Rect;

use crate::cli::screen::painter::{after, centred, extent, to_u16, under};
use crate::engine::{Mark, Scene};
use crate::view::text::{Extent, Layout};

/// The least width of the column that holds the board, the prompt and the messages.
const MAIN_WIDTH: u16 = 40;
const GUTTER: u16 = 3;
/// The widths that a panel may be held to, best first.
const PANEL_WIDTHS: [u16; 2] = [32, 19];
const WIDEST_PANEL: u16 = 46;
/// With no panel, the counters, the prompt and two lines of messages share the board's column.
const STACKED_ROWS: u16 = 4;
const STACKED_WIDTH: u16 = 78;

/// Where the board and the panel go. Messages do not affect it, so the board stays put.
#[derive(Clone, Copy)]
pub struct Arrangement {
    body: Rect,
    /// Whether the counters and the rules stand beside the board.
    pub has_panel: bool,
    /// The most that the board may take.
    pub room: Extent,
    pub shows_whole_board: bool,
}

pub struct Areas {
    pub board: Rect,
    /// The prompt, and all that is under it.
    pub words: Rect,
    /// The panel, or the line of counters that stands in for it.
    pub counters: Rect,
}

impl Arrangement {
    /// The best that shows the whole board, or else the best that scrolls it.
    pub fn choose(scene: &Scene, unicode: bool, body: Rect) -> Self {
        let with = |has_panel, room| Self {
            body,
            has_panel,
            room: extent(room),
            shows_whole_board: false,
        };
        // Pencil marks need the room more than the panel does.
        let is_long = |mark: &Mark| matches!(mark, Mark::Pencil { values, .. } if values.len() > 3);
        let passed_over = usize::from(scene.marks.iter().any(is_long));
        let beside = PANEL_WIDTHS.into_iter().skip(passed_over).filter_map(|panel| {
            let width = body.width.checked_sub(panel + GUTTER).filter(|&it| it >= MAIN_WIDTH)?;
            Some(with(true, Rect { width, ..under(body, 1) }))
        });
        let stacked = with(false, under(body, STACKED_ROWS));
        let mut scrolls_only_down = None;
        for arrangement in beside.chain([stacked]) {
            let layout = Layout::fitting(scene, unicode, arrangement.room);
            let needed = layout.extent(&layout.whole());
            if needed.width > arrangement.room.width {
                continue;
            }
            if needed.height <= arrangement.room.height {
                return Self { shows_whole_board: true, ..arrangement };
            }
            scrolls_only_down.get_or_insert(arrangement);
        }
        scrolls_only_down.unwrap_or(stacked)
    }

    /// `rows_of_words` says how many rows the messages take at a width.
    pub fn areas(self, layout: &Layout<'_>, rows_of_words: impl FnOnce(u16) -> usize) -> Areas {
        let needed = layout.extent(&layout.whole());
        let width = to_u16(needed.width.min(self.room.width));
        let height = to_u16(needed.height.min(self.room.height));
        match self.has_panel {
            true => self.beside(width, height),
            false => self.stacked(width, height, rows_of_words),
        }
    }

    fn beside(self, width: u16, height: u16) -> Areas {
        /// A small board is placed as if it were this high, to leave room for its panel.
        const LEAST_HEIGHT: u16 = 18;
        let main_width = width.max(MAIN_WIDTH);
        let whole = centred(self.body, main_width.saturating_add(GUTTER + WIDEST_PANEL));
        let spare = whole.height.saturating_sub(height.saturating_add(5).max(LEAST_HEIGHT));
        let whole = under(whole, spare.div_ceil(3));
        let main = Rect { width: main_width, ..whole };
        let below = under(main, height);
        Areas {
            board: Rect { height, ..centred(main, width) },
            words: under(below, u16::from(below.height > 3)),
            counters: after(whole, main_width + GUTTER),
        }
    }

    fn stacked(self, width: u16, height: u16, rows_of_words: impl FnOnce(u16) -> usize) -> Areas {
        let spare = to_u16(self.room.height) - height;
        let counters = under(centred(self.body, width.max(STACKED_WIDTH)), spare / 4);
        let apart = u16::from(spare >= 4);
        let rest = under(counters, 1 + apart);
        // A long message takes rows from the board, up to half of them.
        let words = to_u16(1 + rows_of_words(rest.width)).min(rest.height / 2).max(1);
        let height = height.min(rest.height.saturating_sub(words + apart));
        let board = Rect { height, ..centred(rest, width) };
        Areas { board, words: under(rest, height + apart), counters }
    }
}
