//! Files as people save them, and the errors that bad ones get.

use crate::common::{Desk, files_in, piped, snapshot};

const EIGHT: &str = "puzzle slider\ntitle \"Café\"\nsize 3x3\nboard {\n 1 2 3\n 4 5 6\n # 7 8\n}\n";

fn clean_form(text: impl AsRef<[u8]>) -> String {
    piped(text, "convert - --to pz").ok()
}

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes_of).collect()
}

#[test]
fn every_board_reads_the_same_however_it_was_saved() {
    let boards = files_in("boards", "pz").into_iter();
    let all: String = boards.map(|file| std::fs::read_to_string(file).unwrap()).collect();
    let clean = clean_form(&all);
    // Rules are kept as they were typed, spacing included.
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    for (name, form) in [
        ("byte order mark", format!("\u{feff}{all}").into_bytes()),
        ("UTF-16LE", utf16(&all, u16::to_le_bytes)),
        ("UTF-16BE", utf16(&all, u16::to_be_bytes)),
        ("CRLF", all.replace('\n', "\r\n").into()),
        ("CR", all.replace('\n', "\r").into()),
        ("blank lines", all.replace('\n', " \t\n\n").into()),
        ("tabs", all.replace(' ', "\t").into()),
        ("no-break spaces", all.replace(' ', "\u{a0}").into()),
        ("the clean form", clean.clone().into()),
    ] {
        assert_eq!(words(&clean_form(form)), words(&clean), "{name}");
    }
}

#[test]
fn every_spelling_reads_as_the_clean_one() {
    let clean = clean_form(EIGHT);
    snapshot("format-clean", &clean);
    for (usual, other) in [
        ("puzzle slider", "PUZZLE: Slider // mine"),
        ("puzzle slider", "puzzle slider\nversion 1"),
        ("title \"Café\"", "Title = “Café”"),
        ("title \"Café\"", "title: „Café“ // German"),
        ("title \"Café\"", "title Café"),
        ("3x3", "3 × 3"),
        ("3x3", "3X3"),
        ("size 3x3\n", ""),
        ("board {", "BOARD\n{"),
        (" 1 2 3\n", "1, 2, 3\n"),
        (" 1 2 3\n", "|1|2|3|\n+-+-+-+\n"),
        (" 1 2 3\n", "123\n"),
        (" # 7 8\n", ";7;8\n"),
        (" # 7 8\n}\n", "0 7 8 }"),
    ] {
        assert_eq!(clean_form(EIGHT.replace(usual, other)), clean, "{other}");
    }
}

#[test]
fn a_file_in_another_encoding_opens_with_a_warning_and_is_never_damaged() {
    let latin: Vec<u8> = EIGHT.chars().map(|c| u8::try_from(c).unwrap()).collect();
    let desk = Desk::with(&latin);
    for command in ["solve", "check", "convert --to json", "play", "generate", "render -o a.svg"] {
        let said = desk.run(&format!("{command} puzzle.pz")).exits(0).stderr;
        assert!(said.starts_with("warning: puzzle.pz:2: "), "{command}: {said}");
        assert_eq!(said.matches("--encoding windows-1252").count(), 1, "{command}: {said}");
    }
    for command in ["convert --to pz -o", "solve --to pz -o", "play --save"] {
        assert!(desk.run(&format!("{command} puzzle.pz puzzle.pz")).error().contains("be lost"));
        assert_eq!(std::fs::read(desk.path("puzzle.pz")).unwrap(), latin);
    }
    let named = desk.run("convert puzzle.pz --encoding windows-1252 -o puzzle.pz").exits(0);
    assert_eq!((named.stderr, desk.read("puzzle.pz")), (String::new(), clean_form(EIGHT)));
}

#[test]
fn any_title_reads_back() {
    let title = r#"title "a \"b\" // {c} “d” \\ puzzle x""#;
    assert!(clean_form(EIGHT.replace("title \"Café\"", title)).contains(title));
}

#[test]
fn errors_show_the_line_and_the_fix() {
    let errors = [
        ("board", "bord"),
        ("puzzle slider", "puzzle slidr"),
        ("puzzle slider", "puzzle"),
        ("puzzle slider", "puzzel slider"),
        ("puzzle slider", "\x1b[32mpuzzle slider"),
        ("size 3x3", "size 3x4"),
        ("size 3x3", "size three"),
        ("size 3x3", "size 300x300"),
        ("size 3x3", "size 3x3\nsize 3x3"),
        ("size 3x3", "version 2\n@ new syntax"),
        ("size 3x3", "# a comment"),
        ("size 3x3", "difficulty tough"),
        ("size 3x3", "seed -1"),
        ("size 3x3", "moves { r x }"),
        ("size 3x3", "moves { R2 }"),
        ("size 3x3", "moves { udd }"),
        ("\"Café\"", "\"Café"),
        ("\"Café\"", "\"a\" author \"b\""),
        (" 4 5 6", " 4 5 6 9"),
        (" 4 5 6", " 4 5 \x1b[2J"),
        ("}\n", ""),
        ("}\n", "}\n}"),
    ];
    let error = |(usual, other)| piped(EIGHT.replace(usual, other), "solve -").error();
    let text = errors.map(error).join("\n");
    // The list of kinds grows with each new genre.
    let lines = text.lines().map(|line| line.split(", missing-number, ").next().unwrap());
    snapshot("format-errors", &lines.collect::<Vec<_>>().join("\n"));
}

#[test]
fn a_bad_puzzle_spoils_only_itself() {
    let text = [EIGHT.trim_end(), &EIGHT.replace('}', ""), EIGHT].concat();
    let answers = piped(text, "solve - --json").exits(2).objects();
    let statuses: Vec<_> = answers.iter().map(|answer| &answer["status"]).collect();
    assert_eq!(statuses, ["solved", "error", "solved"]);
    assert_eq!((&answers[1]["line"], &answers[1]["column"]), (&11.into(), &1.into()));
}

#[test]
fn a_long_line_is_cut_in_its_error() {
    let error =
        piped(EIGHT.replace(" 4 5 6", &format!("{}4 x 6", " ".repeat(5000))), "solve -").error();
    assert!(error.len() < 500 && error.contains(":6:5003"), "{error}");
}

#[test]
fn too_much_text_is_refused_and_the_next_puzzle_read() {
    let text = format!("{EIGHT}{}\n{EIGHT}", format!("//{}\n", " ".repeat(1 << 16)).repeat(512));
    let answers = piped(text, "check - --json").exits(2).objects();
    assert!(answers[0]["reason"].as_str().unwrap().contains("32 MiB"));
    assert_eq!(answers[1]["ok"], true);
}

#[test]
fn use_is_relative_to_its_file_and_never_circular() {
    let desk = Desk::new();
    let latin =
        "genre latin\nsize 2x2\nvalues 1..2\nrules {\nfor l in rows, columns: distinct(l)\n}\n";
    desk.write("book/genres/latin.pz", latin);
    desk.write("book/genres/all.pz", "use \"latin.pz\"");
    desk.write("book/one.pz", "use \"genres/all.pz\"\npuzzle latin\nboard {\n1 _\n_ _\n}");
    assert_eq!(desk.run("solve book/one.pz --json").object()["status"], "unique");

    desk.write("book/genres/latin.pz", "use \"../one.pz\"");
    assert!(desk.run("solve book/one.pz").error().contains("cycle"));
}

#[test]
fn a_broken_genre_is_not_replaced_by_the_built_in_one() {
    let text = "genre sudoku\nsize 4x4\nrules { nonsense( }\npuzzle sudoku\nsize 4x4\n";
    assert!(piped(text, "check -").error().contains("the definition of `sudoku` has an error"));
}
