//! Runs a program in a pseudo-terminal, and reads its screen as a player would.
#![allow(dead_code, reason = "the tests, the benchmark and the picture each use a part")]

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::process::Command;
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};

pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
pub const DELETE: &str = "\x1b[3~";
/// In the form that cannot be taken for the start of the next key.
pub const ESCAPE: &str = "\x1b[27u";

const FRAME_START: &[u8] = b"\x1b[?2026h";
const FRAME_END: &[u8] = b"\x1b[?2026l";

/// Only a broken program takes this long, however loaded the machine is.
const PATIENCE: Duration = Duration::from_secs(120);

/// A column and a row, counted from 0.
pub type Spot = (usize, usize);

pub struct Terminal {
    master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    output: Receiver<(Instant, Vec<u8>)>,
    parser: vt100::Parser,
    /// All that the program has written. The screen shows it up to the last whole frame.
    pub transcript: Vec<u8>,
    shown: usize,
    /// When the latest output came.
    pub last_heard: Instant,
}

impl Terminal {
    /// Starts `command` in colour and UTF-8, unless it sets its own environment for those.
    pub fn open(command: &Command, columns: u16, rows: u16) -> Self {
        let mut builder = CommandBuilder::new(command.get_program());
        builder.args(command.get_args());
        command.get_current_dir().inspect(|folder| builder.cwd(folder));
        builder.env("TERM", "xterm-256color");
        builder.env("LC_ALL", "C.UTF-8");
        builder.env_remove("NO_COLOR");
        for (name, value) in command.get_envs() {
            match value {
                Some(value) => builder.env(name, value),
                None => builder.env_remove(name),
            }
        }
        let pair = native_pty_system().openpty(size(columns, rows)).unwrap();
        let child = pair.slave.spawn_command(builder).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = channel();
        thread::spawn(move || {
            let mut bytes = [0; 1 << 16];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send((Instant::now(), bytes[..count].to_vec()));
            }
        });
        Self {
            keys: pair.master.take_writer().unwrap(),
            master: pair.master,
            child,
            output,
            parser: vt100::Parser::new(side(rows), side(columns), 0),
            transcript: Vec::new(),
            shown: 0,
            last_heard: Instant::now(),
        }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn lines(&self) -> Vec<String> {
        let rows = self.screen().rows(0, self.screen().size().1.get());
        rows.map(|row| row.trim_end().to_string()).collect()
    }

    pub fn text(&self) -> String {
        self.lines().join("\n")
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn enter(&mut self, line: &str) -> &mut Self {
        self.press(&format!("{line}\r"))
    }

    pub fn control(&mut self, letter: char) -> &mut Self {
        self.press(&char::from(letter as u8 & 0x1f).to_string())
    }

    /// Reports the mouse: 0 is the left button, 2 the right, 32 a drag and 65 the wheel down.
    pub fn mouse(&mut self, code: u8, (x, y): Spot) -> &mut Self {
        self.press(&format!("\x1b[<{code};{};{}M", x + 1, y + 1))
    }

    pub fn click(&mut self, spot: Spot) -> &mut Self {
        self.mouse(0, spot).release(spot)
    }

    pub fn right_click(&mut self, spot: Spot) -> &mut Self {
        self.mouse(2, spot).release(spot)
    }

    pub fn release(&mut self, (x, y): Spot) -> &mut Self {
        self.press(&format!("\x1b[<0;{};{}m", x + 1, y + 1))
    }

    /// Presses the left button at the first spot, and lets go at the last.
    pub fn drag(&mut self, spots: &[Spot]) -> &mut Self {
        for (index, &spot) in spots.iter().enumerate() {
            self.mouse(if index == 0 { 0 } else { 32 }, spot);
        }
        self.release(spots[spots.len() - 1])
    }

    #[track_caller]
    pub fn click_on(&mut self, words: &str) -> &mut Self {
        let spot = self.sees(words).find(words).unwrap();
        self.click(spot)
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.parser.set_size(side(rows), side(columns));
        self.resize_unseen(columns, rows)
    }

    /// Tells the program alone, for sizes that are too small for the screen to be read.
    pub fn resize_unseen(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.master.resize(size(columns, rows)).unwrap();
        self
    }

    /// Where these words first start.
    pub fn find(&self, words: &str) -> Option<Spot> {
        let within = |(y, line): (usize, &String)| Some((column_of(line, line.find(words)?), y));
        self.lines().iter().enumerate().find_map(within)
    }

    /// Where a cell such as `B4` is, going by the labels of a board with up to nine columns.
    #[track_caller]
    pub fn cell(&self, name: &str) -> Spot {
        let ((letter, digit), lines) = (name.split_at(1), self.lines());
        let starts_with = |line: &str, words: &[&str]| {
            line.split_whitespace().take(words.len()).eq(words.iter().copied())
        };
        let missing = || -> usize { panic!("no {name} in\n{}", self.text()) };
        let top = lines.iter().position(|it| starts_with(it, &["1", "2"])).unwrap_or_else(missing);
        let row = lines[top..].iter().position(|line| starts_with(line, &[letter]));
        (lines[top].find(digit).unwrap_or_else(missing), top + row.unwrap_or_else(missing))
    }

    #[track_caller]
    pub fn at(&self, (x, y): Spot) -> &vt100::Cell {
        self.screen().cell(y as u16, x as u16).unwrap()
    }

    /// Waits until these words are on the screen.
    #[track_caller]
    pub fn sees(&mut self, words: &str) -> &mut Self {
        self.until(words, |terminal| terminal.find(words).is_some())
    }

    #[track_caller]
    pub fn sees_no(&mut self, words: &str) -> &mut Self {
        self.until(&format!("no {words}"), |terminal| terminal.find(words).is_none())
    }

    #[track_caller]
    pub fn until(&mut self, awaited: &str, is_so: impl Fn(&Self) -> bool) -> &mut Self {
        let end = Instant::now() + PATIENCE;
        while !is_so(self) {
            let left = end.saturating_duration_since(Instant::now());
            assert!(self.listen(left), "waited in vain for `{awaited}`:\n{}", self.text());
        }
        self
    }

    /// Takes in the next output, if any comes within `time`.
    pub fn listen(&mut self, time: Duration) -> bool {
        let Ok((heard, bytes)) = self.output.recv_timeout(time) else { return false };
        self.last_heard = heard;
        self.transcript.extend(bytes);
        let fresh = &self.transcript[self.shown..];
        let last = |mark: &[u8]| fresh.windows(mark.len()).rposition(|it| it == mark);
        let whole = last(FRAME_START).filter(|&start| Some(start) > last(FRAME_END));
        let whole = &fresh[..whole.unwrap_or(fresh.len())];
        self.parser.process(whole);
        self.shown += whole.len();
        true
    }

    pub fn process_id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let line = format!("kill -s {name} {}", self.process_id());
        assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
        self
    }

    /// Waits for the program to end.
    #[track_caller]
    pub fn end(&mut self) -> ExitStatus {
        let end = Instant::now() + PATIENCE;
        while self.listen(end.saturating_duration_since(Instant::now())) {}
        assert!(Instant::now() < end, "the program did not end:\n{}", self.text());
        self.child.wait().unwrap()
    }

    /// Whether the terminal is fit for a shell again.
    #[cfg(unix)]
    pub fn is_restored(&self) -> bool {
        let screen = self.screen();
        let modes = self.master.get_termios().unwrap().local_flags.bits();
        let cooked = libc::ICANON | libc::ECHO | libc::ISIG;
        modes & cooked == cooked
            && !screen.alternate_screen()
            && !screen.hide_cursor()
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

fn column_of(line: &str, byte: usize) -> usize {
    line[..byte].chars().count()
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

fn side(length: u16) -> NonZeroU16 {
    NonZeroU16::new(length).unwrap()
}
