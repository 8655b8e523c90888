//! Keys, clicks and signals, gathered into one queue.

use std::io;
use std::sync::mpsc::Sender;
use std::thread::Builder;

use crossterm::event::{
    self, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;

use crate::grid::Direction;
use crate::session::{Button, Key};

/// Anything that wakes the drawing thread.
pub enum Event {
    Input(Input),
    /// Words from another thread.
    Notice(String),
    WorkDone,
    Resized,
    /// The program was stopped, and runs again.
    #[cfg_attr(not(unix), allow(dead_code))]
    Continued,
    #[cfg_attr(not(unix), allow(dead_code))]
    Signal(i32),
    Broken(io::Error),
}

/// What the player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    Wheel(Direction),
    Press(Button, Position),
    Drag(Position),
    Release,
    /// A click on one of the page's own choices, by the number that the page gave it.
    Choice(usize),
}

/// Starts the threads that wait for the terminal and for signals. They last as long as the program.
pub fn listen(events: &Sender<Event>) -> io::Result<()> {
    #[cfg(unix)]
    listen_for_signals(events.clone())?;
    let events = events.clone();
    let forward = move || {
        loop {
            let event = match event::read() {
                Ok(event::Event::Key(key)) => from_key(key).map(Input::Key).map(Event::Input),
                Ok(event::Event::Mouse(mouse)) => from_mouse(mouse).map(Event::Input),
                Ok(event::Event::Resize(..)) => Some(Event::Resized),
                Ok(_) => None,
                Err(error) => return events.send(Event::Broken(error)),
            };
            event.map_or(Ok(()), |event| events.send(event))?;
        }
    };
    Builder::new().spawn(forward).map(drop)
}

#[cfg(unix)]
fn listen_for_signals(events: Sender<Event>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP};

    /// How long the game has to put itself away.
    const GRACE: std::time::Duration = std::time::Duration::from_secs(5);

    // A terminal can close without a signal, and crossterm then reads its end for ever.
    let on_hangup = events.clone();
    Builder::new().spawn(move || {
        crate::cli::system::wait_for_hangup().then(|| on_hangup.send(Event::Signal(SIGHUP)))
    })?;

    let wanted = crate::cli::interrupt::ending_signals().into_iter().chain([SIGCONT]);
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    let forward = move || {
        for signal in signals.forever() {
            let _ = match signal {
                SIGCONT => events.send(Event::Continued),
                _ => {
                    let _ = events.send(Event::Signal(signal));
                    std::thread::sleep(GRACE);
                    super::terminal::force_end_by(signal)
                }
            };
        }
    };
    Builder::new().spawn(forward).map(drop)
}

fn from_key(key: KeyEvent) -> Option<Key> {
    if key.is_release() {
        return None;
    }
    // Windows reports AltGr, which types ordinary characters, as Ctrl with Alt.
    let held = key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
    let is_shifted = key.modifiers.intersects(KeyModifiers::SHIFT | KeyModifiers::CONTROL);
    let arrow = if is_shifted { Key::ShiftArrow } else { Key::Arrow };
    Some(match key.code {
        KeyCode::Char(letter) if held == KeyModifiers::CONTROL => match letter {
            'j' => Key::Enter,
            'h' => Key::Backspace,
            _ => Key::Control(letter.to_ascii_lowercase()),
        },
        KeyCode::Char(letter) if !letter.is_control() => Key::Char(letter),
        KeyCode::F(1) => Key::Char('?'),
        KeyCode::Enter => Key::Enter,
        KeyCode::Tab | KeyCode::BackTab => Key::Tab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Esc => Key::Escape,
        KeyCode::Up => arrow(Direction::Up),
        KeyCode::Down => arrow(Direction::Down),
        KeyCode::Left => arrow(Direction::Left),
        KeyCode::Right => arrow(Direction::Right),
        KeyCode::PageUp => Key::Page(Direction::Up),
        KeyCode::PageDown => Key::Page(Direction::Down),
        KeyCode::Home => Key::Page(Direction::Left),
        KeyCode::End => Key::Page(Direction::Right),
        _ => return None,
    })
}

fn from_mouse(mouse: MouseEvent) -> Option<Input> {
    let at = Position::new(mouse.column, mouse.row);
    let is_modified = !mouse.modifiers.is_empty();
    Some(match (mouse.kind, is_modified) {
        (MouseEventKind::Down(MouseButton::Left), false) => Input::Press(Button::Left, at),
        (MouseEventKind::Down(MouseButton::Middle), _) => Input::Press(Button::Middle, at),
        // Some terminals keep the right button for a menu, so Ctrl or Alt stands in for it.
        (MouseEventKind::Down(_), _) => Input::Press(Button::Right, at),
        (MouseEventKind::Drag(_), _) => Input::Drag(at),
        (MouseEventKind::ScrollUp, false) => Input::Wheel(Direction::Up),
        (MouseEventKind::ScrollDown, false) => Input::Wheel(Direction::Down),
        (MouseEventKind::ScrollUp | MouseEventKind::ScrollLeft, _) => Input::Wheel(Direction::Left),
        (MouseEventKind::ScrollDown | MouseEventKind::ScrollRight, _) => {
            Input::Wheel(Direction::Right)
        }
        (MouseEventKind::Up(_), _) => Input::Release,
        (MouseEventKind::Moved, _) => return None,
    })
}
