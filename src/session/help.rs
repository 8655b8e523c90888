//! How to play, in words that fit the puzzle.

use serde::Serialize;

use super::scheme::{Cells, Pen, Scheme};
use super::{Dialogue, wording};
use crate::engine::{Icon, Notation, Scene, Square};
use crate::grid::EdgeKind;

/// The page that `?` opens.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Help {
    /// The title, the author and the note.
    pub credits: String,
    /// Each key or gesture, and what it does.
    pub keys: Vec<(&'static str, &'static str)>,
    /// The moves and commands that can be typed.
    pub typed: String,
}

const COMMANDS: &str = "\
undo, redo   take a move back, or play it again
restart      go back to the start
new          generate another puzzle like this one
hint         explain one next step
check        say what is wrong so far
solve        play the solution
save FILE    keep the game, to resume with `engine play FILE`
help, quit";

type Keys = &'static [(&'static str, &'static str)];

const TILES: Keys = &[
    ("Arrows", "move the empty square; with Shift, as far as it goes"),
    ("u, d, l, r", "move the empty square up, down, left, right"),
    (":", "begin a typed command, as in :undo"),
    ("Tab", "reverse the arrows, so that they move the tiles"),
    ("Click", "slide a tile, and any between it and the empty square"),
];

const STEERED: Keys = &[
    ("Arrows, u, d, l, r", "move up, down, left, right"),
    ("Click", "walk to a cell, or take one step towards it"),
    (":", "begin a typed command, as in :undo"),
];

const PIECES: Keys = &[
    ("Arrows", "move the cursor"),
    ("Enter, Space, click", "pick a piece up, or put it down on a marked cell"),
    ("Drag", "move a piece"),
    ("Shift and an arrow", "move a piece as far as it goes"),
];

const PRESSES: Keys = &[("Arrows", "move the cursor"), ("Enter, Space, click", "press a cell")];

const MINES: Keys = &[
    ("Arrows", "move the cursor; with Shift, a screenful"),
    ("Enter, click", "open a cell; on a number, open the rest around it"),
    ("Space, right click", "place or lift a flag"),
    ("Tab", "show the chance of a mine in each cell"),
];

const NUMBERS: Keys = &[
    ("Arrows, click", "move the cursor"),
    ("Digits", "write a value; = comes before one spelt with letters"),
    ("Delete, right click", "erase"),
];

const TWO_VALUES: Keys = &[
    ("Arrows", "move the cursor"),
    ("Space", "go through the two values and an empty cell"),
    ("Click, right click", "write one value or the other"),
    ("Delete", "erase"),
];

const COPYING: Keys = &[("Drag from a value", "copy it to empty cells")];

const PAINTING: Keys = &[
    ("Drag", "repeat the click"),
    ("Shift and an arrow", "copy this cell to the next"),
    ("Tab", "swap the buttons, or where values are digits, pencil"),
];

const SELECTING: Keys = &[
    ("Shift and an arrow", "select several cells, to write in all; so does a drag"),
    ("Tab, ^", "pencil in the centre or in a corner, or stop"),
    ("Ctrl-F", "fill in the candidates"),
];

const MENU: Keys = &[("Enter", "open the menu for this cell")];

const NO_VALUES: Keys = &[("Arrows", "move the cursor"), ("Delete", "rub out all at the cursor")];

const LINES: Keys = &[
    ("Shift and an arrow", "draw a line, or rub it out"),
    ("Enter", "put the pen down, so that the arrows draw, or lift it"),
    ("Tab", "change between lines and crosses, which say \"no line\""),
    ("Drag", "draw, or from a line, rub out"),
    ("Click an edge", "draw it or rub it out"),
    ("Right click or drag", "cross out edges"),
];

const BRIDGES: Keys = &[
    ("Shift and an arrow", "build a bridge; again for a double one, and then none"),
    ("Enter", "put the pen down, so that the arrows build, or lift it"),
    ("Tab", "change between bridges and crosses, which say \"none\""),
    ("Drag from an island", "build a bridge that way; so does a click between two"),
    ("Right click or drag", "cross out a bridge"),
];

const ROOMS: Keys = &[("Drag from a cell", "wall in a rectangle")];

const EVERYWHERE: Keys = &[
    ("!", "a hint: where to look, then why, then the move"),
    ("Ctrl-U, Ctrl-R", "undo, redo"),
    ("Ctrl-K, Ctrl-P", "check, pause"),
    ("Ctrl-N, Ctrl-O", "a new puzzle like this one, or choose another game"),
    ("Ctrl-Q", "quit; an unfinished game is kept"),
];

impl Help {
    pub fn of(dialogue: &Dialogue) -> Self {
        let (about, scheme) = (&dialogue.game().puzzle().about, dialogue.scheme());
        let author = about.author.as_ref().map(|author| format!("By {author}"));
        let credits = [about.title.clone(), author, about.note.clone()].into_iter().flatten();
        let in_cells = match scheme.cells {
            Cells::Tiles => TILES,
            Cells::Steered => STEERED,
            Cells::Pieces { presses: true } => PRESSES,
            Cells::Pieces { .. } => PIECES,
            Cells::Mines => MINES,
            Cells::Numbers => NUMBERS,
            Cells::Two { .. } => TWO_VALUES,
            Cells::Fixed => NO_VALUES,
        };
        let others: &[Keys] = match (scheme.pen, scheme.cells) {
            (Some(pen), _) if pen.draws_bridges() => &[BRIDGES],
            (Some(pen), _) if pen.draws_walls => &[LINES, ROOMS],
            (Some(_), _) => &[LINES],
            (None, Cells::Two { .. }) => &[PAINTING, MENU],
            (None, Cells::Numbers) if dialogue.game().position().has_peers() => &[SELECTING, MENU],
            (None, Cells::Numbers) => &[COPYING, &SELECTING[..2], MENU],
            (None, _) => &[],
        };
        Self {
            credits: credits.collect::<Vec<_>>().join("\n"),
            keys: [in_cells, &others.concat(), EVERYWHERE].concat(),
            typed: format!("{}\n{COMMANDS}", typed_moves(dialogue)),
        }
    }
}

/// The answer to `help` in the line dialogue.
pub fn for_dialogue(dialogue: &Dialogue) -> String {
    format!("{}\n{}", wording::rules(dialogue.game().puzzle()), Help::of(dialogue).typed)
}

pub fn typed_moves(dialogue: &Dialogue) -> String {
    let (game, scheme) = (dialogue.game(), dialogue.scheme());
    let in_cells = match scheme.cells {
        Cells::Fixed => None,
        Cells::Two { low, high } => {
            let scene = game.position().scene();
            let [low, high] = [low, high].map(|value| match scene.icon(Square::Written(value)) {
                Some(Icon::Shaded | Icon::BlackSquare) => format!("B2={value} shades a cell"),
                Some(Icon::Unshaded | Icon::Dot) => format!("B2={value} marks it as empty"),
                Some(icon) => format!("B2={value} puts {} in a cell", icon.symbol()),
                None => format!("B2={value} writes {}", scene.symbols.show(value)),
            });
            Some(format!("{high}, {low}, B2=_ erases it."))
        }
        _ => Some(format!("{}.", game.controls().how_to_move())),
    };
    let on_edges = scheme.pen.map(|pen| typed_lines(pen).to_string());
    on_edges.into_iter().chain(in_cells).collect::<Vec<_>>().join("\n")
}

fn typed_lines(pen: Pen) -> &'static str {
    match pen.kind {
        _ if pen.draws_bridges() => {
            "A1-A4 builds a bridge between two islands, and A1-A4=2 a double one.\n\
             End with =x to cross it out, or =_ to rub it out."
        }
        EdgeKind::Link => {
            "A1-A2 draws a line; A1-A3-C3 or A1:rrdd (right, right, down, down) a path.\n\
             End with =x to cross it out, or =_ to rub it out."
        }
        EdgeKind::Border if pen.draws_walls => {
            "A1:B3 walls in the rectangle between two cells. B2.top (or .left, .right,\n\
             .bottom) draws one wall, B2.top=x crosses it out and B2.top=_ rubs it out."
        }
        EdgeKind::Border => {
            "B2.top (or .left, .right, .bottom) draws a side. B2:rrd draws from the top\n\
             left corner of B2: right, right, down. End with =x for crosses, =_ to rub out."
        }
    }
}

/// The few words that get a new player going.
pub fn tip(scheme: Scheme, scene: &Scene, arrows: Notation) -> &'static str {
    let shades = |value| {
        matches!(scene.icon(Square::Written(value)), Some(Icon::Shaded | Icon::BlackSquare))
    };
    match (scheme.cells, scheme.pen) {
        (_, Some(pen)) if pen.draws_bridges() => {
            "Drag from an island, or press Shift and an arrow. Twice makes a double bridge."
        }
        (Cells::Fixed, Some(pen)) if pen.draws_walls => {
            "Drag across cells for a room. Enter puts the pen down, to draw with the arrows."
        }
        (Cells::Fixed, _) => {
            "Drag to draw, or press Enter and use the arrows. A right click is a cross."
        }
        (Cells::Two { .. }, Some(_)) => {
            "Drag to draw, or press Enter and use the arrows. A click or Space fills a cell."
        }
        (_, Some(_)) => "Type a value. Drag to draw, or press Enter and use the arrows.",
        (Cells::Tiles, _) if arrows == Notation::Tiles => {
            "The arrows move the tiles, and so does a click."
        }
        (Cells::Tiles, _) => {
            "The arrows or u, d, l, r move the empty square. A click slides a tile. \
             A command starts with a colon."
        }
        (Cells::Steered, _) => {
            "The arrows move, and a click walks to a cell. A command starts with a colon."
        }
        (Cells::Pieces { presses: true }, _) => "Enter or a click presses a cell.",
        (Cells::Pieces { .. }, _) => {
            "Drag a piece, or press Enter on it and again where it should go."
        }
        (Cells::Mines, _) => "Enter or a click opens. Space or a right click flags.",
        (Cells::Numbers, _) => "Move with the arrows or a click, and type a value.",
        (Cells::Two { high, .. }, _) if shades(high) => {
            "Space, a click or a drag shades. The right button marks cells as empty."
        }
        (Cells::Two { .. }, _) => "Space or a click of either button writes a value.",
    }
}
