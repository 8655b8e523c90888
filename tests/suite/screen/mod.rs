//! The full-screen game: the real binary, through a pseudo-terminal.

mod looks;
mod playing;
mod saving;
mod terminal;

use crate::common::Desk;
use crate::pty::Terminal;

/// Won by `d r r`.
const SLIDER: &str = "puzzle slider\nboard {\n1 2 3\n# 5 6\n4 7 8\n}\n";

/// The mines are at C4 and D1.
const MINES: &str = "puzzle mines\nlayout {\n. . . . .\n. . . . .\n. . . * .\n* . . . .\n}\n";

/// A1 is 12, A2 is 3 and B1 is 4.
const MISSING_NUMBER: &str =
    "puzzle missing-number\nvalues 1..12\nboard {\n_ + _ = 15\n/ *\n_ + 5 = 9\n= =\n3 15\n}\n";

/// A2 and C1 are 2; B3 and D4 are 1.
const SUDOKU: &str = "puzzle sudoku\nboard {\n1 _ 3 4\n3 4 _ 2\n_ 1 4 3\n4 3 2 _\n}\n";

/// A cross.
const NONOGRAM: &str = "puzzle nonogram\nsize 3x3\nleft {\n1\n3\n1\n}\ntop {\n1\n3\n1\n}\n";

/// `engine` on a terminal of the usual size, once it waits for the player.
fn open(desk: &Desk, arguments: &str) -> Terminal {
    let mut terminal = Terminal::open(&desk.command(arguments), 80, 24);
    terminal.sees("quit");
    terminal
}

fn play(text: &str) -> (Desk, Terminal) {
    let desk = Desk::with(text);
    let terminal = open(&desk, "play puzzle.pz");
    (desk, terminal)
}

/// Holds the screen against its snapshot, with the timer set back.
#[track_caller]
fn snapshot(name: &str, terminal: &Terminal) {
    let mut text = terminal.text();
    if let Some(at) = text.find("Time: ") {
        text.replace_range(at..at + "Time: 0:00".len(), "Time: 0:00");
    }
    crate::common::snapshot(&format!("screen-{name}"), &text);
}
