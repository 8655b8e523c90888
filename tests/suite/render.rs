//! `engine render`: text, SVG and PDF.

use std::fs;
use std::process::Command;

use crate::common::{Desk, engine, files_in, piped, snapshot};

pub const GAME: &str = "puzzle mines\nstart A1\nlayout {\n. . . *\n. . . .\n* . * .\n}\n";
const POSITION: &str = "puzzle mines\nmines 1\nboard {\n1 _\n_ _\n}\n";
const IMPOSSIBLE: &str = "puzzle mines\nmines 1\nboard {\n2 _\n_ _\n}\n";

/// The words of each text element of an SVG, still escaped.
pub fn texts(svg: &str) -> Vec<&str> {
    svg.lines().filter_map(|line| Some(line.strip_suffix("</text>")?.split_once('>')?.1)).collect()
}

/// A PDF with a `?` for each byte that is not ASCII, so that offsets still hold.
fn pdf(desk: &Desk, flags: &str) -> String {
    desk.run(&format!("render puzzle.pz -o book.pdf {flags}")).ok();
    let bytes = fs::read(desk.path("book.pdf")).unwrap();
    bytes.into_iter().map(|byte| if byte.is_ascii() { char::from(byte) } else { '?' }).collect()
}

fn pages(pdf: &str) -> usize {
    pdf.matches("/Type /Page\n").count()
}

#[test]
fn with_no_file_named_it_draws_text() {
    let board = "   1 2 3 4\nA  0 0 1 _\nB  1 2 2 _\nC  _ _ _ _\n";
    assert_eq!(piped(GAME, "render -").ok(), format!("mines 3x4\n{board}"));
    assert_eq!(piped(GAME, "render - --bare").ok(), board);
    assert!(piped(GAME, "render - --answers").ok().ends_with("C  * _ * _\n"));
}

#[test]
fn pages_hold_as_many_as_asked_and_answers_start_their_own() {
    let desk = Desk::with(GAME.repeat(13));
    assert_eq!(pages(&pdf(&desk, "")), 3);
    assert_eq!(pages(&pdf(&desk, "--per-page 4")), 4);
    assert_eq!(pages(&pdf(&desk, "--per-page 13 --answers")), 1 + 2);
    assert_eq!(pages(&pdf(&desk, "--bare --answers")), 26);
    assert!(pdf(&desk, "").contains("/MediaBox [0 0 595.28 841.89]"));
    assert!(pdf(&desk, "--paper Letter").contains("/MediaBox [0 0 612 792]"));
}

#[test]
fn a_worksheet_has_its_parts_in_order_and_its_rules_on_every_page() {
    let game = format!("{GAME}title \"Corner\"\nauthor \"Class 4\"\ndifficulty easy\n");
    let svg = piped(game.repeat(3), "render - --to svg --per-page 2 --answers --title Fun").ok();
    let mut words = texts(&svg);
    words.retain(|words| words.chars().count() > 1);
    let caption = ["Corner, by Class 4", "mines · easy"];
    let rules = [
        "Rules for mines",
        "Find the 3 mines hidden in the white cells.",
        "A number counts the mines in the cells that touch it, corners included.",
    ];
    let first = [&["Fun", "Page 1"][..], &rules, &caption, &caption].concat();
    let rest =
        [&["Fun", "Page 2"][..], &rules, &caption, &["Answers: Fun", "Answers, page 1"]].concat();
    assert_eq!(words, [first, rest].concat());
}

#[test]
fn a_position_prints_with_its_probabilities() {
    let svg = piped(POSITION, "render - --to svg --bare").ok();
    assert_eq!(texts(&svg), ["1", "33%", "33%", "33%", "A", "B", "1", "2"]);
}

#[test]
fn every_object_of_a_pdf_is_where_its_table_says() {
    let pdf = pdf(&Desk::with(GAME.repeat(7)), "--answers");
    let table: usize = pdf.lines().rev().nth(1).unwrap().parse().unwrap();
    let entries = pdf[table..].strip_prefix("xref\n").unwrap().lines().skip(2);
    let offsets: Vec<usize> = entries.map_while(|entry| entry.get(..10)?.parse().ok()).collect();
    assert_eq!(offsets.len(), pdf.matches("\nendobj\n").count());
    for (number, offset) in (1..).zip(offsets) {
        assert!(pdf[offset..].starts_with(&format!("{number} 0 obj")), "object {number}");
    }
    assert!(
        pdf.contains("/FontFile2") && pdf.len() < 40_000,
        "only a part of the font is embedded"
    );
}

#[test]
fn poppler_reads_back_what_was_printed() {
    let title = r"Énigmes Ωμέγα Задачи 6×7÷2 ) Tj \( <b>";
    let desk = Desk::with(format!("{GAME}title \"{title}\"\n"));
    assert_eq!(desk.run("render puzzle.pz -o book.pdf").exits(0).stderr, "");
    let Ok(read) = Command::new("pdftotext").arg(desk.path("book.pdf")).arg("-").output() else {
        return eprintln!("skipped: pdftotext is not installed");
    };
    assert!(String::from_utf8_lossy(&read.stdout).contains(title), "{read:?}");
    assert!(read.stderr.is_empty(), "{read:?}");
}

#[test]
fn a_users_text_stays_text_in_an_svg() {
    let game = format!("{GAME}title \"</text><script>&\u{ffff}\"\n");
    let svg = piped(game, "render - --to svg --title <a>\u{1}").ok();
    assert!(texts(&svg).contains(&"&lt;/text&gt;&lt;script&gt;&amp;\u{fffd}"), "{svg}");
    assert!(svg.contains("<title>&lt;a&gt;\u{fffd}</title>"), "{svg}");
}

#[test]
fn a_missing_character_is_named_once() {
    let desk = Desk::with(format!("{GAME}title \"数 数\"\n").repeat(2));
    let warning = desk.run("render puzzle.pz -o book.pdf").exits(0).stderr;
    assert_eq!(warning.matches("数 (U+6570)").count(), 1, "{warning}");
}

#[test]
fn squares_too_small_to_read_get_a_warning() {
    let desk = Desk::with(engine("generate mines 100x100 --guessing --seed 1").ok());
    assert!(desk.run("render puzzle.pz -o book.pdf").exits(0).stderr.contains("under 2 mm"));
    assert_eq!(desk.run("render puzzle.pz -o book.pdf --bare").exits(0).stderr, "");
}

#[test]
fn the_same_input_gives_the_same_bytes_on_any_threads() {
    let desk = Desk::with(engine("generate mines --count 40 --seed 1").ok());
    for name in ["book.pdf", "book.svg"] {
        let [one, four] = [1, 4].map(|threads| {
            desk.run(&format!("render puzzle.pz --answers --threads {threads} -o {name}")).ok();
            fs::read(desk.path(name)).unwrap()
        });
        assert!(one == four, "{name}");
    }
}

#[test]
fn a_bad_puzzle_leaves_the_old_book_whole() {
    let desk = Desk::with(format!("{GAME}puzzle mines\nlayout {{\n? !\n}}\n"));
    desk.write("book.pdf", "old");
    assert!(desk.run("render puzzle.pz -o book.pdf").error().contains("nothing was written"));
    assert_eq!(desk.read("book.pdf"), "old");
}

#[test]
fn what_cannot_be_printed_is_reported_and_the_rest_go_on() {
    let run =
        piped(format!("puzzle mines\nsize 9x9\n{IMPOSSIBLE}{GAME}"), "render - --to svg").exits(1);
    assert!(
        run.stderr.contains("a template has no board") && run.stderr.contains(":3: "),
        "{run:?}"
    );
    assert_eq!(run.stdout.matches(">mines · ").count(), 1);
    assert_eq!(piped(IMPOSSIBLE, "render - --to pdf").exits(1).stdout, "");
}

#[test]
fn requests_that_make_no_sense_name_the_fix() {
    let refusal = |flags| piped(GAME, &format!("render - {flags}")).error();
    assert!(refusal("-o book.doc").contains("end it in .pdf, .svg, .png or .txt"));
    assert!(refusal("--per-page 4").contains("add `-o FILE.pdf`"));
    assert!(refusal("--per-page 0 -o book.pdf").contains("1..=64"));
    assert!(refusal("--json").contains("engine convert"));
}

#[test]
fn every_example_board_prints_without_a_warning() {
    for path in files_in("boards", "pz") {
        let name = path.file_name().unwrap().to_string_lossy();
        let run = engine(&format!("render boards/{name} -o book.pdf"));
        assert!(run.stderr.lines().all(|line| line.contains("a template")), "{name}: {run:?}");
    }
}

/// Boards in play, which between them use every line of a `look` and every default.
const LOOKS: &str = "
puzzle slitherlink\nnumber {\n3 _\n_ 0\n}\nmoves { A1.top A1.left B2.right=x }
puzzle masyu\npearl {\n* o _\n_ _ _\n}\nmoves { A1-A2 A2-A3 A1-B1 }
puzzle yajilin\narrow {\n1> _ _\n_ ?^ ?\n}\nmoves { A3=1 B1=0 }
puzzle hashi\nisland {\n3 _ ?\n_ _ _\n1 _ _\n}\nmoves { A1-A2=2 A2-A3=2 }
puzzle akari\nwall {\n_ _ 1 _\n_ # _ _\n}\nmoves { A2=1 }
puzzle tapa\nruns {\n_ _ _\n_ 1? _\n_ _ _\n}\nmoves { A1=1 A2=0 }
puzzle nurimisaki\ncape {\n? _ _\n_ _ 2\n}\nmoves { B1=1 }
puzzle hitori\nnumber {\n1 1\n2 1\n}\nmoves { A1=0 A2=1 }
puzzle tents\ntree {\nT _\n_ _\n}\nmoves { A2=1 }
puzzle shikaku\nnumber {\n2 _\n_ 2\n}\nmoves { A1.bottom }
puzzle fillomino\nboard {\n1 3 _\n2 _ _\n}
puzzle fillomino\nboard {\n1 3 _\n2 _ _\n}\nmoves { A3=3 B2=2 }
genre plain extends akari\nlook {\nvalues text, star\nclue wall: corner\nframe none\ngrid dots\n}
puzzle plain\nwall {\n_ 1\n_ _\n}\nmoves { A1=1 }
";

#[test]
fn a_genre_is_drawn_as_its_file_says() {
    snapshot("looks", &piped(LOOKS, "render -").ok());
}

#[test]
fn a_mistake_in_a_look_says_what_to_write() {
    let lines = [
        "gird dots",
        "grid doted",
        "grid",
        "values unshaded",
        "values dot, lmap",
        "clue wal: shaded",
        "clue wall: white circle",
        "clue wall: star star",
        "light from here",
        "walls",
    ];
    let error =
        |line| piped(format!("genre mine extends akari\nlook {{\n{line}\n}}\n"), "check -").error();
    snapshot("look-errors", &lines.map(error).concat());
}
