//! `engine convert`, and other tools' formats in every command.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use crate::common::{Desk, engine, files_in, piped, snapshot};
use serde_json::json;

const SUDOKU: &str = "1..4.4....4.4..1";
const SLIDER: &str = "puzzle slider\nboard {\n1 2 3\n4 # 5\n}\n";
const GAME: &str = "puzzle mines\nstart A1\nlayout {\n. . . *\n. . . .\n* . * .\n}\n";
const OWN_SUDOKU: &str = "genre sudoku\nsize 4x4\nvalues 1..4\n\
    rules { for r in rows: distinct(r) }\n\
    puzzle sudoku\nboard {\n1...\n....\n....\n....\n}\n";
const LONE_CAGE: &str = "puzzle killer-sudoku\ncages {\na b b b\nc c c c\nd d d d\ne e e e\n}\n\
    total { a=1 b=9 c=10 d=10 e=10 }";

#[test]
fn every_board_comes_back_from_json_whole() {
    let desk = Desk::new();
    for file in files_in("boards", "pz") {
        let name = format!("boards/{}", file.file_name().unwrap().display());
        let json = desk.run(&format!("convert {name} --json")).ok();
        let clean = desk.run(&format!("convert {name}")).ok();
        let words = |text: &str| Vec::from_iter(text.split_whitespace().map(String::from));
        assert_eq!(words(&desk.feed("convert -", json).ok()), words(&clean), "{name}");
    }
}

#[test]
fn json_has_shapes_that_a_script_can_use() {
    let texts = [
        &format!("{SLIDER}title \"A \\\"small\\\" one\"\nmoves {{ lr }}\nsolution {{ r }}"),
        &format!("{GAME}moves {{ f:A4 C2 }}"),
        "puzzle missing-number\nboard {\n_ + _ = 3\n+ *\n_ - _ = -1\n= =\n4 8\n}",
        "3:a_5ab_,a3d3s1m6a2",
        "3:1////2////3//2/",
        "3:0D,0,0L,0,2,0,0,0,0,",
        "3x2:2//1/1.1/1",
        "puzzle grid\nsize 1x2\nvalues 1..2\nrules {\n  \"rising\"\n  A1 < A2\n}",
        OWN_SUDOKU,
    ];
    snapshot("exchange-json", &texts.map(|text| piped(text, "convert - --json").ok()).concat());
}

#[test]
fn generate_prints_json_that_can_be_read_again() {
    let made = engine("generate slider 2x3 --seed 1 --count 2 --json");
    assert_eq!(made.objects().iter().map(|it| &it["index"]).collect::<Vec<_>>(), [0, 1]);
    let same = engine("generate slider 2x3 --seed 1 --count 2").ok();
    assert_eq!(piped(made.ok(), "convert -").ok(), same);
}

#[test]
fn every_command_reads_other_formats() {
    let answer = piped("3x2:1,2,3,4,0,5", "solve - --json").object();
    assert_eq!((&answer["kind"], &answer["moves"]), (&json!("slider"), &json!("r")));
    assert_eq!(piped("3x1x1\n1HH\n", "solve - --json").object()["mine_cells"], json!(["A2"]));
    assert!(Desk::with("1,2\n,3\n").feed("play puzzle.pz", "r\n").ok().contains("You won"));
}

#[test]
fn a_solved_line_has_its_solution_and_passes_check() {
    let solved = piped("123434122143432.\n", "solve - --to line").ok();
    assert_eq!(solved, "123434122143432.,1234341221434321\n");
    let line = engine("generate sudoku --seed 1 --to line").ok();
    let solved = piped(&line, "solve - --to line").ok();
    assert!(piped(&solved, "convert -").ok().contains("solution {"));
    piped(solved, "check -").ok();
}

#[test]
fn what_would_change_a_puzzle_is_refused() {
    let cases = [
        (format!("{SLIDER}goal {{\n# 1 2\n3 4 5\n}}"), "line"),
        (SLIDER.into(), "tatham-solo"),
        ("puzzle slider\nsize 4x4".into(), "line"),
        (OWN_SUDOKU.into(), "line"),
        (OWN_SUDOKU.into(), "tatham-solo"),
        ("puzzle sudoku\nsize 4\nrules { A1 < A2 }".into(), "tatham-solo"),
        ("2x2x:a1n".into(), "line"),
        ("3x1x1\n1HH\n".into(), "mbf"),
        ("*.\n..\n".into(), "mine"),
        (format!("*{}\n{}\n", ".".repeat(255), ".".repeat(256)), "mbf"),
        ("puzzle binairo\nboard {\n0...\n....\n....\n....\n}".into(), "tatham-unruly"),
        ("puzzle skyscrapers\nleft { 9 _ _ }".into(), "tatham-towers"),
        (LONE_CAGE.into(), "tatham-solo"),
    ];
    let refusal = |(text, to): (String, &str)| {
        let run = piped(text, &format!("convert - --to {to}")).exits(2);
        assert_eq!(run.stdout, "");
        format!("{}\n", run.stderr.lines().next().unwrap())
    };
    snapshot("exchange-refusals", &cases.map(refusal).concat());
}

#[test]
fn what_is_only_left_out_gets_one_warning() {
    let saved = format!("{SLIDER}title \"Two\"\nmoves {{ l }}\n");
    let run = piped(saved.repeat(2), "convert - --to line").exits(0);
    assert_eq!(run.stdout, "1 2 3/0 4 5\n".repeat(2));
    assert_eq!(
        run.stderr,
        "warning: left out `title` and `moves`, which the `line` format cannot hold\n"
    );
    let run = piped(GAME, "convert - --to mine").exits(0);
    assert_eq!(run.stdout, "4x3x3\n001H\n122H\nHHHH\n");
    assert!(run.stderr.contains("left out `layout`"), "{run:?}");
}

#[test]
fn a_built_in_puzzle_is_not_put_after_a_genre_that_would_hide_it() {
    let desk = Desk::with(OWN_SUDOKU);
    desk.write("plain.txt", SUDOKU);
    assert!(desk.run("convert puzzle.pz plain.txt").error().contains("would hide the built-in"));
    desk.run("convert plain.txt puzzle.pz").ok();
}

#[test]
fn the_extension_names_the_format() {
    let desk = Desk::with(GAME);
    assert!(desk.run("convert puzzle.pz -o game.MBF").exits(0).stderr.contains("`start`"));
    assert_eq!(fs::read(desk.path("game.MBF")).unwrap(), [4, 3, 0, 3, 3, 0, 0, 2, 2, 2]);
    assert_eq!(desk.run("solve game.MBF --json").object()["kind"], "mines");
}

#[test]
fn a_failure_leaves_the_old_file_whole() {
    let desk = Desk::with(GAME.repeat(2));
    desk.write("old", "precious");
    for to in ["mbf", "rawvf", "mine"] {
        let message = desk.run(&format!("convert puzzle.pz --to {to} -o old")).error();
        assert!(message.contains("holds one puzzle"), "{message}");
    }
    desk.run("generate mines --count 2 --to mbf -o old").error();
    desk.feed("convert - -o old", "1 2/3 0\n1 2/3\n").error();
    assert_eq!(desk.read("old"), "precious");
    desk.run("convert puzzle.pz --puzzle 2 --to rawvf -o old").ok();
    assert!(desk.read("old").starts_with("RawVF_Version"));
}

#[test]
fn a_fault_points_at_what_the_user_wrote() {
    let text = "1 2/3 0\n1 2/2 0\n3x3:a3!\n{\"kind\":\"slider\",\"bord\":[[1,2],[3,0]]}\n";
    snapshot("exchange-faults", &piped(text, "check -").error());
}

#[test]
fn a_program_that_feeds_one_line_at_a_time_is_answered_at_once() {
    let json = r#"{"kind":"slider","board":[[1,2],[null,3]]}"#;
    for line in [SUDOKU, "1 2/0 3", "1 2 3 4 5 6 7 0 8", "2x2:1,2,0,3", json, "1 2\n0 3\n"] {
        let desk = Desk::new();
        let mut command = desk.command("check - --json");
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let (sender, answers) = mpsc::channel();
        thread::spawn(move || BufReader::new(output).lines().try_for_each(|it| sender.send(it)));
        for _ in 0..2 {
            input.write_all(format!("{line}\n").as_bytes()).unwrap();
            let answer = answers.recv_timeout(Duration::from_secs(30)).expect(line).unwrap();
            assert!(answer.contains("\"ok\"") && !answer.contains("error"), "{answer}");
        }
        drop(input);
        child.wait().unwrap();
    }
}

#[cfg(unix)]
#[test]
fn binary_output_is_not_sent_to_a_terminal() {
    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    let desk = Desk::with(GAME);
    let terminal = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(crate::common::BINARY);
    command.args(["convert", "puzzle.pz", "--to", "mbf"]);
    command.cwd(desk.path(""));
    let mut child = terminal.slave.spawn_command(command).unwrap();
    let mut shown = BufReader::new(terminal.master.try_clone_reader().unwrap()).lines();
    assert!(shown.next().unwrap().unwrap().contains("`mbf` is binary"));
    assert_eq!(child.wait().unwrap().exit_code(), 2);
}

#[test]
fn escaped_spaces_in_json_read_as_they_do_in_a_file() {
    let json = r#"{"kind":"slider","title":"a\u00a0b\ufeffc\u200bd","board":[[1,2],[3,0]]}"#;
    assert!(piped(json, "convert - --to pz").ok().contains("title \"a b cd\"\n"));
}

#[test]
fn a_solution_that_a_spreadsheet_spoilt_is_warned_of() {
    let said = |rest: &str| piped(format!("{SUDOKU},{rest}\n"), "convert --to pz").exits(0).stderr;
    for spoilt in ["1.23434E+15", "\"1,234,341,221,434,321\"", "１２３４３４１２２１４３４３２１"]
    {
        assert!(said(spoilt).starts_with("warning: <stdin>:1: what looks like a solution"));
    }
    assert_eq!([said("1234341221434321"), said("7.2,2024-01-05")], ["", ""]);
}

#[test]
fn an_id_reads_the_same_after_a_spreadsheet_has_saved_it() {
    let id = "4x4:a_m,1,0,0,1,2,0,0,0";
    let read = |line: &str| piped(format!("{line}\n{line}\n"), "convert --to pz").ok();
    let quoted = |text: &str| format!("\"{text}\"");
    let forms = [";", "\t", ", "].map(|separator| id.replace(',', separator));
    let more = [format!("{id},,"), quoted(id), quoted(&id.replace(',', "\",\""))];
    for form in forms.iter().chain(&more) {
        assert_eq!(read(form), read(id), "{form}");
    }
}

#[test]
fn taste_is_text_in_json_unless_the_name_is_a_clues() {
    let taste = "puzzle sudoku\nsize 4\ngenerate {\n  \"it rises\" // why\n  prefer A1 < A2\n}\n";
    let clue = "genre g\nsize 2\nvalues 1..2\nclue generate per row\npuzzle g\ngenerate { 3 _ }\n";
    for (text, value) in
        [(taste, json!("\"it rises\" // why\nprefer A1 < A2")), (clue, json!([3, null]))]
    {
        let run = piped(text, "convert --json").exits(0);
        assert_eq!(run.object()["generate"], value);
        assert_eq!(piped(run.stdout, "convert --to pz").ok(), piped(text, "convert --to pz").ok());
    }
}
