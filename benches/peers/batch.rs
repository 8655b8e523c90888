//! Generated puzzles: what they cost, whether they are what was asked for, and their hints.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::ops::Range;
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::measure::{capped, engine, measure, patience, scratch, setting, tatham, theirs};
use crate::table::{Table, time};

const TIERS: [&str; 4] = ["easy", "medium", "hard", "extreme"];
/// The engine's exit code when its time runs out.
const TIMEOUT: i32 = 3;

/// How many puzzles to generate for each figure.
pub fn seeds() -> usize {
    capped(setting("SEEDS", 100).max(1))
}

/// The seconds that one of Simon Tatham's generators takes for a puzzle.
pub fn tathams_mean(game: &str, parameters: &str, count: usize) -> Option<f64> {
    let run = theirs(&mut tatham(game, &format!("--generate {count} {parameters}#1")))?;
    assert_eq!(run.stdout().lines().count(), count, "{game} {parameters}");
    Some(run.cpu / count as f64)
}

/// The first puzzles of one seed.
#[derive(Default)]
pub struct Batch {
    request: String,
    text: String,
    tried: usize,
    pub made: usize,
    cpu: f64,
    pub megabytes: f64,
    has_timed_out: bool,
}

impl Batch {
    /// `request` is what follows `engine generate`.
    pub fn generate(request: &str, count: usize) -> Self {
        let mut batch = Self { request: request.to_string(), ..Self::default() };
        batch.add(0..count);
        batch
    }

    /// Stops if the first puzzle fails, so that a tier which a genre lacks costs one try.
    pub fn if_possible(request: &str, count: usize) -> Self {
        let mut batch = Self::generate(request, 1);
        if batch.made == 1 && count > 1 {
            batch.add(1..count);
        }
        batch
    }

    fn add(&mut self, indices: Range<usize>) {
        let (skip, count, seconds) = (indices.start, indices.len(), patience());
        let flags = format!("--seed 1 --skip {skip} --count {count} --timeout {seconds}");
        let mut command = engine(&format!("generate {} {flags}", self.request));
        let run = measure(command.stderr(Stdio::null())).expect("the engine is built");
        assert!(matches!(run.code, 0 | 1 | TIMEOUT), "{command:?} ended with {}", run.code);
        self.text += &run.stdout();
        self.made = self.text.lines().filter(|line| line.starts_with("puzzle ")).count();
        self.tried += count;
        self.cpu += run.cpu;
        self.megabytes = self.megabytes.max(run.megabytes);
        self.has_timed_out |= run.code == TIMEOUT;
    }

    /// The time spent on failures counts too.
    pub fn mean(&self) -> f64 {
        self.cpu / self.made as f64
    }

    /// `mean`, with the number of failures. A puzzle fails too if, solved afresh, it is not
    /// unique or not of the tier asked for.
    pub fn describe(&self, mean: String) -> String {
        if self.made == 0 {
            let why = if self.has_timed_out { "timed out" } else { "gave up" };
            return format!("none in {} ({why})", self.tried);
        }
        let tier = self.request.split(' ').find(|word| TIERS.contains(word));
        let is_right = |answer: &&Value| {
            answer["status"] == "unique" && tier.is_none_or(|tier| answer["difficulty"] == tier)
        };
        let grade = if tier.is_some() { "--grade" } else { "" };
        let answers = self.objects(&format!("solve {grade} --timeout {}", patience()));
        match self.tried - answers.iter().filter(is_right).count() {
            0 => mean,
            failed => format!("{mean} ({failed} of {} failed)", self.tried),
        }
    }

    /// What a command says of each puzzle.
    pub fn objects(&self, command: &str) -> Vec<Value> {
        if self.made == 0 {
            return Vec::new();
        }
        measure(engine(command).arg("--json").arg(self.file())).expect("the engine").objects()
    }

    fn file(&self) -> PathBuf {
        let path = scratch("batch.pz");
        fs::write(&path, &self.text).expect("room");
        path
    }

    /// Follows hints until a puzzle is won or patience runs out. Tells the longest wait for one,
    /// and whether they won it.
    fn slowest_hint(&self, number: usize) -> (f64, bool) {
        let mut command = engine(&format!("play --json --puzzle {number}"));
        command.arg(self.file()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut game = command.spawn().expect("the engine is built");
        let mut input = game.stdin.take().expect("a pipe");
        let mut lines = BufReader::new(game.stdout.take().expect("a pipe")).lines();
        let (sender, replies) = mpsc::channel();
        std::thread::spawn(move || lines.try_for_each(|line| sender.send(line.ok()?).ok()));
        let deadline = Instant::now() + Duration::from_secs_f64(patience());
        let reply = || -> Option<Value> {
            let line = replies.recv_timeout(deadline.checked_duration_since(Instant::now())?);
            Some(serde_json::from_str(&line.ok()?).expect("JSON"))
        };
        let mut slowest = 0.0_f64;
        let mut play = || {
            let mut state = reply()?;
            while state["status"] == "playing" {
                let asked = Instant::now();
                writeln!(input, "hint").ok()?;
                let hint = reply();
                slowest = slowest.max(asked.elapsed().as_secs_f64());
                for step in hint?["moves"].as_array()? {
                    writeln!(input, "{}", step.as_str()?).ok()?;
                    state = reply()?;
                }
            }
            Some(())
        };
        let is_won = play().is_some();
        game.kill().and_then(|()| game.wait()).expect("an end");
        (slowest, is_won)
    }
}

/// Genres generated in every tier, and the worst figures among them.
#[derive(Default)]
pub struct Survey {
    megabytes: Option<f64>,
    /// The seconds of each hinted puzzle's slowest hint, whether it was won, and what it was.
    hinted: Vec<(f64, bool, String)>,
}

impl Survey {
    /// Measures what the table wants of `puzzle`, a genre and a size, and returns a batch for
    /// each tier. They are made whatever it wants if the caller `needs_puzzles`.
    pub fn add(&mut self, table: &mut Table, puzzle: &str, needs_puzzles: bool) -> Vec<Batch> {
        let [is_timed, is_hinted] =
            ["generate", "hints"].map(|group| table.wants(&format!("{group} {puzzle}")));
        // Playing a puzzle through costs far more than making it, so few are played.
        let hinted = if is_hinted { seeds().div_ceil(40) } else { 0 };
        let count = if is_timed || needs_puzzles { seeds() } else { hinted };
        if count == 0 {
            return Vec::new();
        }
        let batches = TIERS.map(|tier| Batch::if_possible(&format!("{puzzle} {tier}"), count));
        if is_timed {
            let figure = |(tier, batch): (&&str, &Batch)| {
                format!("{tier} {}", batch.describe(time(batch.mean())))
            };
            let figures = Vec::from_iter(TIERS.iter().zip(&batches).map(figure));
            table.alone(&format!("generate {puzzle}, mean of {count}"), figures.join(", "));
            self.megabytes =
                batches.iter().map(|it| it.megabytes).chain(self.megabytes).reduce(f64::max);
        }
        for batch in &batches {
            for number in 1..=hinted.min(batch.made) {
                let (seconds, is_won) = batch.slowest_hint(number);
                self.hinted.push((seconds, is_won, batch.request.clone()));
            }
        }
        batches.into()
    }

    pub fn report(self, table: &mut Table) {
        if let Some((seconds, _, puzzle)) = self.hinted.iter().max_by(|a, b| a.0.total_cmp(&b.0)) {
            let mut figure = format!("{} ({puzzle})", time(*seconds));
            let unfinished = Vec::from_iter(self.hinted.iter().filter(|it| !it.1).map(|it| &*it.2));
            if !unfinished.is_empty() {
                figure += &format!("; not won in {}: {}", time(patience()), unfinished.join(", "));
            }
            let job = format!("the slowest hint in {} puzzles, in wall time", self.hinted.len());
            table.alone(&job, figure);
        }
        if let Some(megabytes) = self.megabytes {
            table.alone("memory in generating", format!("{megabytes:.0} MB"));
        }
    }
}
