//! `book` sections: their pages, their puzzles and their mistakes.

mod mistakes;
pub mod printed;

use std::collections::BTreeSet;
use std::fs;

use crate::common::{Desk, files_in, project};
use printed::{Page, Pdf, print};

const SMALL: &str = "book\ntitle \"Small\"\nauthor \"Your name\"
section {\ngenre sudoku\nsize 4x4\ncount 5\n}
section {\ntitle \"Sums\"\ngenre missing-number\nsize 3x3\noperators +-\ncount 2\n}\n";

/// A book of the frozen puzzles with these names, so that only its examples are generated.
fn book_of(names: &[&str], settings: &str, in_section: &str) -> Desk {
    let desk = Desk::new();
    let section = |name: &&str| {
        desk.write(name, fs::read(project("tests").join(name)).unwrap());
        format!("section {{\nfile \"{name}\"\ncount 1\n{in_section}\n}}\n")
    };
    let sections: String = names.iter().map(section).collect();
    desk.write("puzzle.pz", format!("book \"Frozen\"\n{settings}\n{sections}"));
    desk
}

/// The smallest text and the thinnest line.
fn least(pdf: &Pdf) -> [f32; 2] {
    let words = pdf.pages.iter().flat_map(|page| &page.words).map(|word| word.size);
    let lines = pdf.pages.iter().flat_map(|page| page.lines.iter().copied());
    [words.reduce(f32::min).unwrap(), lines.reduce(f32::min).unwrap()]
}

#[test]
fn no_genre_prints_text_under_7_pt_or_lines_under_three_quarters() {
    let genres = files_in("boards/genres", "pz");
    let stems = genres.iter().map(|path| path.file_stem().unwrap().to_str().unwrap());
    let paths = stems
        .chain(["mines", "missing-number"])
        .flat_map(|name| ["frozen", "frozen-pencil"].map(|it| format!("{it}/{name}.pz")));
    let names: Vec<String> = paths.filter(|name| project("tests").join(name).exists()).collect();
    assert!(names.len() > 30);
    let desk = book_of(&Vec::from_iter(names.iter().map(String::as_str)), "", "example none");
    let generated = ["slider\nsize 3x3", "lights-out", "rush-hour\ntier easy", "killer\ntier easy"];
    let generated = generated.map(|it| format!("section {{\ngenre {it}\ncount 2\n}}\n"));
    desk.write("puzzle.pz", desk.read("puzzle.pz") + &generated.concat());
    let [text, line] = least(&print(&desk, ""));
    assert!((7.0..7.5).contains(&text) && (0.75..0.8).contains(&line), "{text} pt, {line} pt");
}

#[test]
fn large_print_keeps_to_12_pt_and_one_puzzle_a_page() {
    let pdf = print(&Desk::with(format!("{SMALL}print large\ntrim letter\n")), "");
    let [text, line] = least(&pdf);
    assert!(text >= 12.0 && line >= 1.0, "{text} pt, {line} pt");
    assert_eq!(pdf.pages.iter().filter(|page| page.says("Answer p.")).count(), 7);
    assert!(pdf.source.contains("/MediaBox [0 0 612 792]"));
}

#[test]
fn a_puzzle_that_would_be_too_small_is_named_and_nothing_is_written() {
    let desk = Desk::with(
        "book \"Tight\"\nsection {\ngenre sudoku\ntier easy\ncount 1\nper-page 12\n}\ntrim A6",
    );
    let refusal = desk.run("render puzzle.pz -o out.pdf").exits(1).stderr;
    assert!(refusal.contains("puzzle 1 (sudoku 9x9, from puzzle.pz:2)"), "{refusal}");
    assert!(refusal.contains("under the least of 7 pt") && !desk.path("out.pdf").exists());
}

/// The page, from 1, that has this caption.
fn page_with(pages: &[Page], number: usize, remark: &str) -> Vec<usize> {
    let has_it = |page: &Page| {
        let starts = page.words.iter().enumerate().filter(|(_, it)| it.text == number.to_string());
        starts
            .into_iter()
            .any(|(at, _)| page.words[at..].iter().take(3).any(|it| it.text == remark))
    };
    (1..).zip(pages).filter(|(_, page)| has_it(page)).map(|(number, _)| number).collect()
}

#[test]
fn the_parts_come_in_order_and_name_each_others_pages() {
    let Pdf { pages, source } = print(&Desk::with(SMALL), "");
    let starts =
        ["SmallYour name", "", "Contents", "", "SudokuEvery digit", "", "", "Sums", "", "Answers"];
    assert_eq!(pages.len(), starts.len());
    assert!(pages.iter().zip(starts).all(|(page, words)| page.says(words)), "{pages:?}");
    assert!([".5Puzzles 1–5", ".8Puzzles 6–7", ".10"].iter().all(|it| pages[2].says(it)));
    for (number, page) in (1..).zip([6, 6, 6, 6, 7, 9, 9]) {
        assert!(page_with(&pages, number, "Answer p. 10").contains(&page), "puzzle {number}");
        assert_eq!(page_with(&pages, number, &format!("page {page}")), [10]);
    }
    assert!(pages[4].says("No digit repeats in a box.") && pages[4].says("First steps"));
    assert!(pages[7].says("comes to its result.") && !pages[7].says("ultiply"));
    assert!(pages[5].says("SudokuSmall6") && pages[8].says("SumsSmall9"));
    for title in ["Contents", "Sudoku", "Sums", "Answers"] {
        assert!(source.contains(&format!("/Title ({title})")), "no bookmark {title}");
    }
    assert_eq!(source.matches("/Subtype /Link").count(), 3 + 2 * 7);
}

#[test]
fn the_wide_margin_is_always_at_the_binding() {
    let long =
        format!("note \"{}\"\nsubtitle \"{}\"\n", "Many words. ".repeat(400), "W".repeat(200));
    let pdf = print(&Desk::with(format!("{SMALL}margin 0.5 in\ngutter 1 in\n{long}")), "");
    for (page, left) in pdf.pages.iter().zip([72.0, 36.0].into_iter().cycle()) {
        let places = page.ink.iter().copied().chain(page.words.iter().map(|word| word.x));
        assert!(places.clone().all(|x| (left..=left + 324.0).contains(&x)), "{page:?}");
        assert!(!page.says("Answer p.") || places.into_iter().any(|x| x < left + 1.0));
    }
}

#[test]
fn puzzles_rise_in_difficulty_and_none_comes_twice() {
    let desk = Desk::new();
    let make = |tier| desk.run(&format!("generate sudoku 6x6 {tier} --count 2 --seed 1")).ok();
    let (easy, medium) = (make("easy"), make("medium"));
    desk.write("mine.pz", format!("{medium}{easy}{easy}").replace("difficulty", "//"));
    let again = "section {\ngenre sudoku\nsize 6x6\ntier medium, easy\ncount 5\nseed 1\n}";
    desk.write("puzzle.pz", format!("book \"Twice\"\nsection {{\nfile \"mine.pz\"\n}}\n{again}"));
    let run = desk.run("convert puzzle.pz").exits(0);
    assert_eq!(run.stderr.matches("already has this puzzle").count(), 2);
    let tiers = Vec::from_iter(run.stdout.lines().filter_map(|it| it.strip_prefix("difficulty ")));
    assert_eq!(tiers.join(" "), "easy easy medium medium easy easy easy medium medium");
    let boards = run.stdout.split("board {").skip(1).map(|it| it.split('}').next());
    assert_eq!(boards.collect::<BTreeSet<_>>().len(), 9);
}

#[test]
fn a_genre_with_too_few_puzzles_says_so() {
    let desk = Desk::with("book \"Few\"\nsection {\ngenre slider\nsize 2x2\ncount 50\n}");
    assert!(
        desk.run("render puzzle.pz -o out.pdf").exits(1).stderr.contains("of the 50 asked for")
    );
}

#[test]
fn a_file_of_several_genres_makes_a_chapter_of_each() {
    let desk = Desk::with("book \"Mixed\"\nsection {\ntitle \"Guests\"\nfile \"a.pz\"\n}");
    let make = |kind| desk.run(&format!("generate {kind} 4x4")).ok();
    desk.write(
        "a.pz",
        make("futoshiki --seed 1") + &make("mines --seed 1") + &make("futoshiki --seed 2"),
    );
    let contents = &print(&desk, "").pages[2];
    assert!(
        ["Guests: Futoshiki", "Puzzles 1–2", "Guests: Mines"].iter().all(|it| contents.says(it))
    );
}

#[test]
fn the_other_commands_see_its_puzzles_as_it_numbers_them() {
    let desk = Desk::with(SMALL);
    assert_eq!(
        desk.run("check puzzle.pz").ok(),
        "puzzle.pz:4: ok\n".repeat(5) + &"puzzle.pz:9: ok\n".repeat(2)
    );
    let solved = desk.run("solve puzzle.pz --json").objects();
    assert_eq!(desk.run("solve puzzle.pz --json --puzzle 6").object(), solved[5]);
    assert!(desk.run("solve puzzle.pz --puzzle 8").error().contains("ends at puzzle 7"));
    assert!(desk.feed("play puzzle.pz --puzzle 6", "quit\n").stdout.contains(" = "));
    desk.feed("play puzzle.pz", "save puzzle.pz\nquit\n");
    assert!(desk.run("convert puzzle.pz -o puzzle.pz").error().contains("would be lost"));
    assert_eq!(desk.read("puzzle.pz"), SMALL);

    let fifth = solved[4]["solution"].to_string().replace(['[', ']', ','], "");
    assert!(print(&desk, "").pages[9].says(&format!("5page 7{fifth}")));
}

#[test]
fn the_same_book_gives_the_same_bytes_on_any_threads() {
    let desk = Desk::with(SMALL);
    assert!(print(&desk, "--threads 1").source == print(&desk, "--threads 3").source);
}

#[test]
fn the_frozen_book_prints_with_all_its_settings() {
    let desk = Desk::new();
    for file in files_in("tests/frozen-books", "pz") {
        desk.write(&file.file_name().unwrap().to_string_lossy(), fs::read(&file).unwrap());
    }
    desk.write("puzzle.pz", desk.read("book.pz"));
    desk.write("titles.ttf", dejavu::sans_mono::regular());
    let Pdf { pages, source } = print(&desk, "");
    assert!(source.contains("/MediaBox [0 0 595.28 841.89]") && source.contains("DejaVuSansMono"));
    assert!(pages[0].says("Frozen PuzzlesOf every sortYour name") && pages[1].says("Line two"));
    assert!(
        ["Welcome.", "From a file", "Small sums."]
            .iter()
            .all(|it| pages.iter().any(|page| page.says(it)))
    );
}

#[test]
fn the_example_book_prints_without_a_warning() {
    let pdf = print(&Desk::with(fs::read(project("boards/books/sampler.pz")).unwrap()), "");
    let [text, line] = least(&pdf);
    assert!(text >= 7.0 && line >= 0.75 && pdf.pages[2].says("Puzzles 55–60"));
}
