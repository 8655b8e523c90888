//! The full-screen game, through a pseudo-terminal: from a key to the frame that answers it.

use std::fs;
use std::time::{Duration, Instant};

use crate::measure::{engine, median, ours, scratch};
use crate::pty::{LEFT, RIGHT, Terminal};
use crate::table::{Table, time};

const KEYS: usize = 200;

/// About a quick player's pace, which leaves each save to overlap the next key or not.
const PAUSE: Duration = Duration::from_millis(20);

pub fn run(table: &mut Table) {
    table.group("mines", mines);
    table.group("sudoku idle", sudoku);
}

fn mines(table: &mut Table) {
    for (size, flags) in [("16x30", ""), ("1000x1000", "--guessing")] {
        let puzzle = format!("generate mines {size} {flags} --seed 1");
        let solution = ours(&mut engine(&puzzle)).save("screen.pz");
        let solution = ours(engine("solve --moves").arg(solution)).stdout();
        let mut terminal = sit("play screen.pz");
        let mut report = |job: &str, waits: Vec<f64>| {
            report(table, &format!("key to frame, mines {size}, {job}"), waits);
        };
        let opens = solution.lines().filter(|step| !step.contains(':')).take(KEYS / 2);
        report("opening a cell", opens.map(|cell| opening(&mut terminal, cell)).collect());
        report("undo and redo", waits(&mut terminal, ["\x15", "\x12"], "Moves: "));
        report("moving the cursor", waits(&mut terminal, [LEFT, RIGHT], "At: "));
    }
}

fn sudoku(table: &mut Table) {
    let mut terminal = sit("play killer-sudoku --seed 1");
    let waits = waits(&mut terminal, ["1", "0"], "Moves: ");
    report(table, "key to frame, killer sudoku, writing and erasing", waits);
    idle(table, "timer running", terminal);
    idle(table, "timer not started", sit("play mines expert"));
}

fn sit(arguments: &str) -> Terminal {
    let data = scratch("screen-data");
    let _ = fs::remove_dir_all(&data);
    let mut terminal = Terminal::open(engine(arguments).env("XDG_DATA_HOME", data), 120, 40);
    terminal.sees("Moves: 0");
    terminal
}

fn report(table: &mut Table, job: &str, mut waits: Vec<f64>) {
    waits.sort_by(f64::total_cmp);
    let slow = waits[waits.len() * 95 / 100];
    let figures = format!("{} (95%: {})", time(median(waits)), time(slow));
    table.alone(job, figures);
}

fn opening(terminal: &mut Terminal, cell: &str) -> f64 {
    terminal.press(cell).sees(&format!("Enter a move: {cell}"));
    wait(terminal, "\r", "Moves: ")
}

fn waits(terminal: &mut Terminal, keys: [&str; 2], counter: &str) -> Vec<f64> {
    keys.iter().cycle().take(KEYS).map(|key| wait(terminal, key, counter)).collect()
}

/// The seconds from `key` to the end of the first frame in which `counter` has changed.
fn wait(terminal: &mut Terminal, key: &str, counter: &str) -> f64 {
    let reading = |terminal: &Terminal| {
        let text = terminal.text();
        text.split_once(counter)?.1.split_whitespace().next().map(str::to_string)
    };
    while terminal.listen(PAUSE) {}
    let (before, pressed) = (reading(terminal), Instant::now());
    terminal.press(key).until(counter, |terminal| reading(terminal) != before);
    (terminal.last_heard - pressed).as_secs_f64()
}

fn idle(table: &mut Table, state: &str, mut terminal: Terminal) {
    const SECONDS: u32 = 5;
    let job = format!("CPU use when idle, {state}");
    while terminal.listen(10 * PAUSE) {}
    let before = cpu_seconds(&terminal);
    std::thread::sleep(Duration::from_secs(SECONDS.into()));
    match before.zip(cpu_seconds(&terminal)) {
        Some((before, after)) => {
            let each_second = (after - before) / f64::from(SECONDS);
            let figure = format!("{} a second", time(each_second));
            table.alone(&job, figure);
        }
        None => table.alone(&job, "not told by this system"),
    }
}

/// The time that the program's threads have run for, where `/proc` tells it.
fn cpu_seconds(terminal: &Terminal) -> Option<f64> {
    let threads = fs::read_dir(format!("/proc/{}/task", terminal.process_id())).ok()?;
    let seconds = threads.map(|thread| {
        let figures = fs::read_to_string(thread.ok()?.path().join("schedstat")).ok()?;
        Some(figures.split(' ').next()?.parse::<f64>().ok()? / 1e9)
    });
    seconds.sum()
}
