//! Runs a program to its end, and says what it cost.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::str::FromStr;
use std::time::Instant;

use serde_json::Value;

pub struct Measured {
    /// User and system time, in seconds.
    pub cpu: f64,
    pub wall: f64,
    /// The peak of resident memory.
    pub megabytes: f64,
    pub code: i32,
    output: File,
}

impl Measured {
    pub fn stdout(&self) -> String {
        let (mut file, mut text) = (&self.output, String::new());
        file.rewind().and_then(|()| file.read_to_string(&mut text)).expect("readable output");
        text
    }

    pub fn objects(&self) -> Vec<Value> {
        self.stdout().lines().map(|line| serde_json::from_str(line).expect("JSON")).collect()
    }

    /// Keeps the output as the scratch file `name`, without holding it in memory.
    pub fn save(&self, name: &str) -> PathBuf {
        let (mut output, path) = (&self.output, scratch(name));
        output.rewind().expect("a file");
        std::io::copy(&mut output, &mut File::create(&path).expect("a scratch file"))
            .expect("room");
        path
    }
}

/// The engine's binary: the one in `ENGINE`, or else the one built with this benchmark.
pub fn binary() -> PathBuf {
    std::env::var_os("ENGINE").map_or(env!("CARGO_BIN_EXE_engine").into(), PathBuf::from)
}

/// A path in the scratch folder, where the engine runs and keeps its tables.
pub fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("peers");
    fs::create_dir_all(&folder).expect("a scratch folder");
    folder.join(name)
}

/// A file of published instances, if `ENGINE_BENCH_DATA` names a folder that has it.
pub fn published(name: &str) -> Option<PathBuf> {
    Path::new(&std::env::var_os("ENGINE_BENCH_DATA")?).join(name).canonicalize().ok()
}

/// The number in the variable `ENGINE_BENCH_{name}`.
pub fn setting<T: FromStr>(name: &str, default: T) -> T {
    let name = format!("ENGINE_BENCH_{name}");
    let parse = |text: String| text.parse().unwrap_or_else(|_| panic!("{name} must be a number"));
    std::env::var(&name).map_or(default, parse)
}

/// How many of a row's `count` puzzles to use: all, unless a trial run asks for fewer.
pub fn capped(count: usize) -> usize {
    count.min(setting("LIMIT", count).max(1))
}

/// The seconds that the engine has for one puzzle.
pub fn patience() -> f64 {
    setting("PATIENCE", 10.0)
}

/// A file in `benches/peers/drivers`.
pub fn driver(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers/drivers").join(name)
}

/// `engine` with these space-separated arguments, on one thread unless they say otherwise.
pub fn engine(arguments: &str) -> Command {
    let mut command = program(binary(), arguments);
    if !arguments.contains("--threads") {
        command.args(["--threads", "1"]);
    }
    command.env("ENGINE_CACHE_DIR", scratch("tables"));
    command
}

/// Any program, run in the scratch folder with nothing on its input.
pub fn program(name: impl AsRef<OsStr>, arguments: &str) -> Command {
    let mut command = Command::new(name);
    command.args(arguments.split_whitespace()).current_dir(scratch("")).stdin(Stdio::null());
    command
}

/// One of the drivers that are written in Python.
pub fn python(name: &str) -> Command {
    let mut command = program("python3", "-B");
    command.arg(driver(name));
    command
}

/// One of Simon Tatham's Puzzles, such as `mines`.
pub fn tatham(game: &str, arguments: &str) -> Command {
    let packaged = Path::new("/usr/games").join(format!("sgt-{game}"));
    program(if packaged.exists() { packaged } else { format!("sgt-{game}").into() }, arguments)
}

/// Measures our own run, which must succeed.
pub fn ours(command: &mut Command) -> Measured {
    let measured = measure(command).expect("the engine is built");
    assert_eq!(measured.code, 0, "{command:?}");
    measured
}

/// Measures a peer, or gives nothing if it is missing or fails.
pub fn theirs(command: &mut Command) -> Option<Measured> {
    measure(command.stderr(Stdio::null())).filter(|measured| measured.code == 0)
}

/// Measures a run whatever its exit code, or gives nothing if it cannot start.
pub fn measure(command: &mut Command) -> Option<Measured> {
    let output = tempfile::tempfile_in(scratch("")).expect("a scratch file");
    let started = Instant::now();
    let child = command.stdout(output.try_clone().expect("a file")).spawn().ok()?;
    let (code, usage) = wait(child);
    let wall = started.elapsed().as_secs_f64();
    let (cpu, megabytes) = usage.unwrap_or((wall, f64::NAN));
    Some(Measured { cpu, wall, megabytes, code, output })
}

/// Our seconds and a peer's, each the least of a few runs taken in turn, so that a busy spell on
/// the machine favours neither.
pub fn in_turns(
    mut own: impl FnMut() -> f64,
    mut peer: impl FnMut() -> Option<f64>,
) -> (f64, Option<f64>) {
    let (own, peer): (Vec<_>, Vec<_>) = (0..setting("TURNS", 3)).map(|_| (own(), peer())).unzip();
    (own.into_iter().fold(f64::INFINITY, f64::min), peer.into_iter().flatten().reduce(f64::min))
}

pub fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

/// The exit code, with CPU seconds and peak megabytes where the system tells them.
#[cfg(unix)]
#[allow(unsafe_code, reason = "the standard library does not report a child's resource use")]
fn wait(child: Child) -> (i32, Option<(f64, f64)>) {
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and both pointers outlive the call.
    let usage = unsafe {
        let mut usage = std::mem::zeroed::<libc::rusage>();
        assert!(libc::wait4(child.id() as libc::pid_t, &mut status, 0, &mut usage) > 0);
        usage
    };
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    let bytes = usage.ru_maxrss as f64 * if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
    let code = if libc::WIFEXITED(status) { libc::WEXITSTATUS(status) } else { -1 };
    (code, Some((seconds(usage.ru_utime) + seconds(usage.ru_stime), bytes / 1e6)))
}

#[cfg(not(unix))]
fn wait(mut child: Child) -> (i32, Option<(f64, f64)>) {
    (child.wait().ok().and_then(|status| status.code()).unwrap_or(-1), None)
}
