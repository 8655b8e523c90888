//! No input can make the game panic, so this test is its own program in a pseudo-terminal.

#[path = "../../../tests/pty/mod.rs"]
mod pty;

use std::process::Command;

use super::event_loop::{Blank, Screen};
use crate::work::Context;

#[test]
fn a_panic_restores_the_terminal_before_it_is_reported() {
    const INSIDE: &str = "ENGINE_TEST_IN_TERMINAL";
    if std::env::var_os(INSIDE).is_some() {
        let mut screen = Screen::open(&Context::default()).unwrap();
        let _ = screen.wait_for::<(), ()>("Failing", &mut Blank, |_| panic!("on purpose"));
        return;
    }
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["a_panic_restores_the_terminal", "--nocapture"]);
    command.env(INSIDE, "1").env("RUST_BACKTRACE", "0");
    let mut terminal = pty::Terminal::open(&command, 120, 50);
    assert!(!terminal.end().success());
    assert!(
        terminal.is_restored() && terminal.text().contains("on purpose"),
        "{}",
        terminal.text()
    );
}
