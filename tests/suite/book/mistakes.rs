//! What a book's reader refuses, and what it says to write.

use crate::common::{Desk, piped, snapshot};

const SECTION: &str = "section {\ngenre sudoku\nsize 4x4\ncount 1\n}\n";

fn refusal(text: &str) -> String {
    piped(text, "render - --to pdf").error()
}

#[test]
fn a_mistake_says_what_to_write() {
    let books = [
        "book {\ntitle \"A\"\n}".to_string(),
        format!("book\n{SECTION}"),
        "book \"A\"".to_string(),
        "book \"A\"\ncount 3".to_string(),
        "book \"A\"\ngenre sudoku\ncount 3".to_string(),
        "book \"A\"\nsection sudoku".to_string(),
        "book \"A\"\nsection \"Easy\" {\ngenre sudoku\ncount 3\n}".to_string(),
        "book \"A\"\nsection {\ngenre sudoku".to_string(),
        format!("book \"A\"\n{SECTION}puzzle slider\nsize 3x3"),
    ];
    let settings = [
        "trim 6x9",
        "trim A9",
        "trim 2x3 in",
        "gutter 20",
        "margin 2 in",
        "autor \"B\"",
        "print big",
        "font \"no.ttf\"",
    ];
    let sections = [
        "",
        "genre sudoku",
        "genre sodoku\ncount 1",
        "genre sudoku, count 3",
        "genre sudoku\ncount 0",
        "genre sudoku\ncount 1\ntier simple",
        "genre sudoku\ncount 1\nsize 9x6",
        "genre sudoku\ncount 1\noperators +",
        "genre sudoku\nfile \"a.pz\"",
        "file \"a.pz\"",
    ];
    let settings = settings.map(|line| format!("book \"A\"\n{line}\n{SECTION}"));
    let sections = sections.map(|lines| format!("book \"A\"\nsection {{\n{lines}\n}}"));
    let all = books.iter().chain(&settings).chain(&sections);
    snapshot("book-errors", &all.map(|text| refusal(text)).collect::<String>());
}

#[test]
fn a_book_is_read_however_it_is_typed() {
    let clean = piped(format!("book\ntitle \"My puzzles\"\n{SECTION}"), "convert -").ok();
    let section = "Section\r\n{\r\n\tGenre: “Sudoku” // 4\r\n size = 4 X 4\r\ncount 1 }";
    for head in ["book \"My puzzles\"", "\u{feff}BOOK: “My puzzles”", "book // x\rtitle My puzzles"]
    {
        assert_eq!(piped(format!("{head}\r\n{section}"), "convert -").ok(), clean, "{head}");
    }
    assert!(refusal(&format!("book My puzzles\r\n{section}")).contains("put its title in quotes"));
}

#[test]
fn a_book_past_a_limit_is_refused_before_anything_is_made() {
    let hard = |count| format!("section {{\ngenre sudoku\nsize 25x25\ncount {count}\n}}\n");
    let cases = [
        (hard(5001), "5000 puzzles"),
        (hard(2501).repeat(2), "5000 puzzles"),
        (hard(1).repeat(201), "200 sections"),
        (format!("author \"{}\"\n{}", "a".repeat(201), hard(1)), "200 characters"),
        (format!("note \"{}\"\n{}", "a".repeat(5001), hard(1)), "5000 characters"),
    ];
    for (text, limit) in cases {
        assert!(refusal(&format!("book \"A\"\n{text}")).contains(&format!("the limit of {limit}")));
    }
    let desk = Desk::with(format!("book \"A\"\n{}section {{\nfile \"a.pz\"\n}}", hard(1)));
    desk.write("a.pz", "puzzle slider\n".repeat(5000));
    assert!(desk.run("render puzzle.pz -o a.pdf").error().contains("the limit of 5000 puzzles"));
}

#[test]
fn a_book_takes_no_puzzle_without_one_answer_and_no_other_book() {
    let desk = Desk::with("book \"A\"\nsection {\nfile \"a.pz\"\n}");
    desk.write("a.pz", "puzzle sudoku\nboard {\n1...\n....\n....\n....\n}");
    assert!(desk.run("render puzzle.pz -o a.pdf").exits(1).stderr.contains("a.pz:1: "));
    desk.write("a.pz", desk.read("puzzle.pz"));
    assert!(desk.run("render puzzle.pz -o a.pdf").error().contains("this is a book, not a puzzle"));
    assert!(desk.run("render puzzle.pz -o a.pdf --paper a4").error().contains("its own `title`"));
}
