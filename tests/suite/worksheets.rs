//! Sheets for a class, fonts, and a file for each page.

use std::fs;

use crate::book::printed::print;
use crate::common::{Desk, engine, piped, project};
use crate::render::{GAME, texts};

#[test]
fn the_rules_speak_only_of_the_operators_in_use() {
    let rules = |flags: &str| {
        let puzzles =
            engine(&format!("generate missing-number 3x3 --count 2 --seed 1 {flags}")).ok();
        let svg = piped(puzzles, "render - --to svg").ok();
        let mut sentences = texts(&svg).into_iter().filter(|it| it.ends_with('.'));
        sentences.nth(2).unwrap().to_string()
    };
    assert_eq!(rules("--operators +-"), "No number is used twice.");
    assert_eq!(rules("--operators +x"), "Multiply before you add.");
    assert_eq!(rules(""), "Multiply and divide before you add and subtract.");
}

#[test]
fn each_pupil_has_other_puzzles_and_a_key_to_them() {
    let desk = Desk::with(engine("generate sudoku 4x4 --count 6 --seed 1").ok());
    let solved = desk.run("solve puzzle.pz --json").objects();
    let digits = |index: usize| solved[index]["solution"].to_string().replace(['[', ']', ','], "");
    let pages = print(&desk, "--pupils 3").pages;
    assert_eq!(pages.len(), 6);
    for pupil in 1..=3 {
        let find = |words: String| pages.iter().find(|page| page.says(&words)).unwrap();
        assert!(find(format!("Sheet {pupil}, page 1")).says("NameDate"));
        let key = format!("1{}2{}", digits(pupil - 1), digits(pupil + 2));
        assert!(find(format!("Answers to sheet {pupil}")).says(&key));
    }
    assert!(desk.run("render puzzle.pz --pupils 7 -o a.pdf").error().contains("--count 28"));
    let uneven = desk.run("render puzzle.pz --pupils 4 -o a.pdf").exits(0);
    assert!(uneven.stderr.contains("leaves out the last 2 puzzles"));
}

#[test]
fn killer_totals_and_their_lines_are_large_enough_in_the_answers_too() {
    let desk = Desk::with(engine("generate killer easy --seed 1").ok().repeat(7));
    for page in print(&desk, "--answers").pages {
        assert!(
            page.words.iter().all(|word| word.size >= 7.0)
                && page.lines.iter().all(|&it| it >= 0.75)
        );
    }
}

#[test]
fn each_page_can_have_a_file_of_its_own() {
    let desk = Desk::with(GAME.repeat(7));
    desk.run("render puzzle.pz --answers --split -o a.b.svg").ok();
    let names = ["a.b-001.svg", "a.b-002.svg", "a.b-answers-001.svg"];
    for (name, foot) in names.into_iter().zip(["Page 1", "Page 2", "Answers, page 1"]) {
        let svg = desk.read(name);
        assert!(svg.contains(r#"height="841.89pt""#) && texts(&svg).contains(&foot), "{name}");
    }
    assert!(!desk.path("a.b.svg").exists());
    assert!(desk.run("render puzzle.pz --to png --dpi 10").error().contains("need a file each"));
    desk.write("bad.pz", "puzzle what");
    desk.run("render puzzle.pz bad.pz --split -o c.svg").error();
    assert!(!desk.path("c-001.svg").exists());
    let tall = piped(GAME.repeat(30), "render - --per-page 1 --to svg").exits(0);
    assert!(tall.stderr.contains("--split"));
}

#[test]
fn a_png_shows_the_board_at_the_size_asked_for() {
    let desk = Desk::with(GAME);
    desk.run("render puzzle.pz --bare --answers --dpi 240 -o a.png").ok();
    let file = std::io::Cursor::new(fs::read(desk.path("a-answers-001.png")).unwrap());
    let mut greys = vec![0; 410 * 310];
    let picture = png::Decoder::new(file).read_info().unwrap().next_frame(&mut greys).unwrap();
    assert_eq!((picture.width, picture.height), (410, 310));
    let middle = |cell: usize| greys[(55 + cell / 4 * 100) * 410 + 55 + cell % 4 * 100];
    assert_eq!(Vec::from_iter((0..12).filter(|&cell| middle(cell) == 0)), [3, 8, 10]);
    assert!(desk.run("render puzzle.pz --dpi 1200 -o a.png").error().contains("lower --dpi"));
}

#[test]
fn a_title_in_arabic_is_joined_and_runs_leftwards() {
    let desk = Desk::with(GAME);
    assert!(print(&desk, "--title ألغاز").pages[0].says("زاغلأ"));
    let svg = desk.run("render puzzle.pz --to svg --title ألغاز").ok();
    assert!(svg.contains("<g role=\"img\"><title>ألغاز</title>\n<path"));
}

#[test]
fn a_font_sets_the_titles_and_supplies_missing_letters() {
    // Of the DejaVu fonts, only the monospaced one has this sign.
    let desk = Desk::with(format!("{GAME}note \"⌶\"\n"));
    assert!(desk.run("render puzzle.pz -o a.pdf").stderr.contains("--font FILE"));
    desk.write("mono.ttf", dejavu::sans_mono::regular());
    let pdf = print(&desk, "--font mono.ttf");
    assert!(pdf.pages[0].says("⌶") && pdf.source.contains("+DejaVuSansMono"));
    let svg = desk.run("render puzzle.pz --font mono.ttf --to svg --title <Fun>").ok();
    assert!(
        svg.contains("<g role=\"img\"><title>&lt;Fun&gt;</title>")
            && texts(&svg).contains(&"Page 1")
    );
}

#[test]
fn a_file_that_is_no_font_is_refused() {
    let desk = Desk::with(GAME);
    desk.write("cut.ttf", &dejavu::sans_mono::regular()[..20_000]);
    desk.write("words.ttf", fs::read(project("LICENSE")).unwrap());
    for name in ["cut.ttf", "words.ttf", "none.ttf", "."] {
        let refusal = desk.run(&format!("render puzzle.pz --font {name} -o a.pdf")).error();
        assert!(refusal.contains(&format!("cannot use the font {name}")), "{refusal}");
    }
}
