//! The terminal is taken only when that makes sense, and always given back.

use std::process::Command;

use super::{MINES, open, play};
use crate::common::{BINARY, Desk, Run};
use crate::pty::Terminal;

#[test]
fn quitting_restores_the_terminal() {
    for keys in ["quit\r", "q\r", "\x03", "\x04", "\x11"] {
        let (_desk, mut game) = play(MINES);
        assert!(!game.is_restored());
        assert!(game.press(keys).end().success() && game.is_restored(), "{keys:?}");
    }
}

#[test]
fn a_signal_restores_the_terminal_and_keeps_the_game() {
    for name in ["TERM", "INT", "HUP"] {
        let (desk, mut game) = play(MINES);
        let status = game.enter("A1").sees("Moves: 1").signal(name).end();
        assert!(status.signal().is_some() && game.is_restored(), "{name}");
        assert!(desk.read("data/engine/games/mines-4x5-1.pz").contains("A1"));
    }
}

#[test]
fn ctrl_z_gives_the_terminal_to_the_shell_until_fg() {
    let desk = Desk::with(MINES);
    // The inner shell stands for any wrapper, which has to stop too.
    let script = r#"sh -c '"$0" play puzzle.pz; true' "$0"; echo Paused; read line; fg"#;
    let mut shell = Command::new("sh");
    shell.args(["-mc", script, BINARY]).current_dir(desk.path(""));
    let mut game = Terminal::open(shell.env("XDG_DATA_HOME", desk.path("data")), 80, 24);
    game.sees("quit").enter("A1").sees("Moves: 1").control('z').sees("Paused");
    assert!(game.is_restored());
    game.enter("").sees("Moves: 1").enter("D2").sees("Moves: 2");
    assert!(game.control('q').end().success() && game.is_restored());
}

#[test]
fn a_request_that_cannot_be_met_is_an_ordinary_error() {
    let desk = Desk::new();
    let mut game = Terminal::open(&desk.command("play mines 2000x2000"), 80, 24);
    assert_eq!(game.end().exit_code(), 2);
    assert!(game.is_restored() && game.text().contains("1000x1000"), "{}", game.text());
}

#[test]
fn the_line_dialogue_is_kept_for_those_who_ask_for_it() {
    let desk = Desk::with(MINES);
    let mut dumb = desk.command("play puzzle.pz");
    dumb.env("TERM", "dumb");
    for command in
        [desk.command("play puzzle.pz --plain"), desk.command("play puzzle.pz --json"), dumb]
    {
        let mut game = Terminal::open(&command, 300, 24);
        assert!(game.sees("Welcome").is_restored());
    }
}

#[test]
fn no_arguments_open_the_picker_and_a_piped_puzzle_opens_the_game() {
    let desk = Desk::with(MINES);
    open(&desk, "").sees("Choose a puzzle");
    assert_eq!(Terminal::open(&desk.command("solve"), 80, 24).end().exit_code(), 2);
    for flag in ["", "--plain"] {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("cat puzzle.pz | \"$0\" play {flag}"), BINARY]);
        shell.current_dir(desk.path("")).env("XDG_DATA_HOME", desk.path("data"));
        let mut game = Terminal::open(&shell, 80, 24);
        assert!(
            game.sees("Enter a move").enter("A1").sees("Moves: 1").enter("quit").end().success()
        );
    }
}

/// The game is idle, so no failed frame can tell it. Python can close a terminal without a word.
#[test]
fn a_terminal_that_closes_with_no_signal_ends_the_game() {
    const SCRIPT: &str = "
import os, subprocess, sys, fcntl, struct, termios
master, slave = os.openpty()
fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack('4H', 24, 80, 0, 0))
game = subprocess.Popen([sys.argv[1], 'play', 'mines'], stdin=slave, stdout=slave, start_new_session=True)
shown = b''
while b'quit' not in shown:
    shown += os.read(master, 4096)
os.close(master)
try:
    game.wait(120)
finally:
    game.kill()
";
    let desk = Desk::new();
    let mut python = Command::new("python3");
    python
        .args(["-c", SCRIPT, BINARY])
        .env("XDG_DATA_HOME", desk.path("data"))
        .env("TERM", "xterm");
    Run::of(&mut python, b"").ok();
}
