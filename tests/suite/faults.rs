//! When the machine fails the program: the message is clear, and the old file stays whole.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::common::{BINARY, Desk, Run, piped};

const EIGHT: &str = "puzzle slider\nboard {\n1 2 3\n4 5 6\n# 7 8\n}\n";
const ENDLESS: &str = "generate slider 40x40 --count 100000000";

fn names(desk: &Desk) -> Vec<String> {
    let entries = fs::read_dir(desk.path("")).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

fn wait_until(is_ready: impl Fn() -> bool) {
    let waits = (0..6000).take_while(|_| !is_ready());
    waits.for_each(|_| std::thread::sleep(Duration::from_millis(10)));
    assert!(is_ready());
}

fn signal(child: &Child, name: &str) {
    Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap();
}

/// Under `nohup`, or as a background job, the tests inherit ignored signals and would pass them on.
#[allow(unsafe_code)]
fn heeding_signals(mut command: Command) -> Command {
    // SAFETY: `signal` may be called between fork and exec.
    unsafe {
        command.pre_exec(|| {
            libc::signal(libc::SIGHUP, libc::SIG_DFL);
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            Ok(())
        });
    }
    command
}

/// `engine`, started by a shell that has run `setting` first.
fn under(setting: &str, desk: &Desk, arguments: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{setting}; exec \"$0\" {arguments}"), BINARY]);
    shell.current_dir(desk.path(""));
    shell
}

/// Runs with files limited to one block, so that writes fail as they do on a full disk.
fn on_a_full_disk(desk: &Desk, arguments: &str, input: &str) -> Run {
    Run::of(&mut under("trap '' XFSZ; ulimit -f 1", desk, arguments), input.as_bytes())
}

#[test]
fn a_full_disk_leaves_the_old_file() {
    let desk = Desk::with(EIGHT);
    for arguments in
        ["generate slider --count 99", "generate slider --count 9999", "convert boards.pz"]
    {
        desk.write("boards.pz", EIGHT.repeat(99));
        let error = on_a_full_disk(&desk, &format!("{arguments} -o puzzle.pz"), "").error();
        assert!(error.contains("cannot write puzzle.pz"), "{error}");
        fs::remove_file(desk.path("boards.pz")).unwrap();
        assert_eq!(
            (desk.read("puzzle.pz"), names(&desk)),
            (EIGHT.into(), vec!["puzzle.pz".into()])
        );
    }
}

#[test]
fn a_game_that_cannot_be_saved_says_so_and_goes_on() {
    let desk = Desk::with(EIGHT);
    let said = on_a_full_disk(&desk, "play slider 40x40", "save! puzzle.pz\nhelp\n").ok();
    assert!(said.contains("Cannot save to puzzle.pz") && said.contains("restart"), "{said}");
    assert_eq!(desk.read("puzzle.pz"), EIGHT);
}

#[test]
fn an_unwritable_place_is_named_before_the_work() {
    let desk = Desk::with(EIGHT);
    fs::set_permissions(desk.path("puzzle.pz"), fs::Permissions::from_mode(0o444)).unwrap();
    for path in ["puzzle.pz", "nowhere/out.pz", "puzzle.pz/out.pz", "."] {
        let error = desk.run(&format!("{ENDLESS} -o {path}")).error();
        assert!(
            error.contains(&format!("cannot write {path}")) && !error.contains(".tmp"),
            "{error}"
        );
        assert!(desk.run(&format!("play slider --save {path}")).error().contains("Cannot save"));
    }
}

#[test]
fn a_failed_batch_does_not_replace_its_input() {
    let text = format!("{EIGHT}puzzle slider\nbord {{}}\n");
    let desk = Desk::with(&text);
    desk.run("solve puzzle.pz --to pz -o puzzle.pz").error();
    desk.run("generate mines --mines 81 -o puzzle.pz");
    assert_eq!(desk.read("puzzle.pz"), text);
}

#[test]
fn a_saved_game_never_replaces_a_collection() {
    let desk = Desk::with(EIGHT.repeat(2));
    assert!(desk.run("play puzzle.pz --save puzzle.pz").error().contains("several puzzles"));
    assert_eq!(desk.read("puzzle.pz"), EIGHT.repeat(2));
    desk.write("lines.txt", "1 2/0 3\n1 2/3 0\n");
    assert!(desk.run("play lines.txt --save lines.txt").error().contains("several puzzles"));
}

#[test]
fn output_goes_through_a_link_and_keeps_permissions() {
    let desk = Desk::with("old");
    fs::set_permissions(desk.path("puzzle.pz"), fs::Permissions::from_mode(0o640)).unwrap();
    std::os::unix::fs::symlink("puzzle.pz", desk.path("link.pz")).unwrap();
    desk.run("generate slider -o link.pz").ok();
    assert!(desk.read("puzzle.pz").starts_with("puzzle slider"));
    assert_eq!(fs::metadata(desk.path("puzzle.pz")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn no_home_folder_is_needed() {
    let desk = Desk::with(EIGHT);
    let mut command = desk.command("solve puzzle.pz --moves");
    assert_eq!(Run::of(command.env_clear().env("HOME", "/dev/null"), b"").ok(), "r\nr\n");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let desk = Desk::new();
    let mut child =
        desk.command(ENDLESS).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn what_was_printed_before_ctrl_c_is_whole() {
    let desk = Desk::new();
    let mut child = heeding_signals(desk.command(ENDLESS)).stdout(Stdio::piped()).spawn().unwrap();
    let (mut stdout, mut printed) = (child.stdout.take().unwrap(), vec![0; 100_000]);
    stdout.read_exact(&mut printed).unwrap();
    signal(&child, "INT");
    stdout.read_to_end(&mut printed).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGINT));
    piped(printed, "check -").ok();
}

#[test]
fn a_signal_leaves_the_old_file_and_no_other() {
    for name in ["INT", "TERM", "HUP", "USR1"] {
        let desk = Desk::with(EIGHT);
        let command = desk.command(&format!("{ENDLESS} -o puzzle.pz"));
        let mut child = heeding_signals(command).spawn().unwrap();
        wait_until(|| names(&desk).len() > 1);
        signal(&child, name);
        assert!(child.wait().unwrap().signal().is_some());
        let left = (desk.read("puzzle.pz"), names(&desk));
        assert_eq!(left, (EIGHT.into(), vec!["puzzle.pz".into()]), "{name}");
    }
}

#[test]
fn a_signal_that_the_parent_ignores_stays_ignored() {
    let desk = Desk::new();
    let mut child =
        under("trap '' INT HUP", &desk, ENDLESS).stdout(Stdio::piped()).spawn().unwrap();
    let (mut stdout, mut printed) = (child.stdout.take().unwrap(), vec![0; 300_000]);
    for name in ["INT", "HUP", "TERM"] {
        stdout.read_exact(&mut printed).unwrap();
        signal(&child, name);
    }
    stdout.read_to_end(&mut printed).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGTERM));
}

#[test]
#[cfg(target_os = "linux")]
fn more_threads_than_the_memory_allows_are_not_started() {
    let desk = Desk::with(EIGHT.repeat(50));
    for limit in ["-v 1000000", "-v 300000", "-d 500000"] {
        let arguments = "solve puzzle.pz --method ida --moves --threads 1024";
        let run = Run::of(&mut under(&format!("ulimit {limit}"), &desk, arguments), b"");
        assert_eq!(run.ok().matches('r').count(), 100);
    }
}

#[test]
fn a_game_killed_while_saving_resumes() {
    let desk = Desk::with(EIGHT);
    desk.write("script", "u\nd\n".repeat(100_000));
    for _ in 0..5 {
        let before = desk.read("puzzle.pz").len();
        let mut command = desk.command("play puzzle.pz --save puzzle.pz --script script");
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        wait_until(|| desk.read("puzzle.pz").len() > before + 30);
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(desk.run("play puzzle.pz --json").object()["move_count"].as_u64().unwrap() > 0);
    }
}
