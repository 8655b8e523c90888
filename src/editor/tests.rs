use super::*;
use crate::engine::{Change, Edit, Reach, Verdict};
use crate::grid::Cell;
use crate::kinds::{Kinds, editable};
use crate::loader::template;
use crate::work::{Context, Random};

const SUDOKU: &str =
    "// Mine\npuzzle sudoku\nTitle: \"Small\" // so far\nboard {\n1234\n3412\n....\n....\n}\n";

fn try_edit(text: &str, tool: &str, cells: &str, word: &str) -> Result<String, String> {
    let document = Document::read(text, usize::MAX);
    let tools = editable(document.current().unwrap().board()).tools();
    let edit = Edit {
        tool: tools.iter().position(|it| it.name == tool).unwrap(),
        cells: cells.split(' ').map(|cell| cell.parse().unwrap()).collect(),
        change: match word {
            "" => Change::Cycle,
            "_" => Change::Erase,
            word => Change::Write(word.into()),
        },
    };
    document.edited(&edit, &Context::default()).map_err(|failure| failure.to_string())
}

/// Each edit is a tool, some cells, and a word: none to click, or `_` to erase.
fn edited(text: &str, edits: &[[&str; 3]]) -> String {
    let edit = |text: String, &[tool, cells, word]: &[&str; 3]| {
        try_edit(&text, tool, cells, word).unwrap()
    };
    edits.iter().fold(text.to_string(), edit)
}

fn blank(kind: &str, size: &str) -> String {
    Document::read(&format!("puzzle {kind}\nsize {size}\n"), 1).emptied().unwrap()
}

fn judged(text: &str) -> Judgement {
    Document::read(text, 1).judge(true, &Context::default()).unwrap()
}

fn on_one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

#[test]
fn an_edit_leaves_comments_and_other_puzzles_as_they_were_typed() {
    let text = edited(&format!("{SUDOKU}\n{SUDOKU}"), &[["given", "C1", "2"]]);
    let board = "size 4x4\nboard {\n  1 2 3 4\n  3 4 1 2\n  2 _ _ _\n  _ _ _ _\n}\n";
    assert_eq!(
        text,
        format!("{SUDOKU}\n// Mine\npuzzle sudoku\nTitle: \"Small\" // so far\n{board}")
    );
}

#[test]
fn an_edit_that_would_spoil_the_text_is_refused_with_the_readers_reason() {
    assert!(try_edit(SUDOKU, "given", "C1", "7").unwrap_err().contains("not among the values"));
    assert!(try_edit(SUDOKU, "given", "C1", "1 } title {").is_err());
}

#[test]
fn a_cage_keeps_its_total_until_it_is_cut() {
    let cages = [["cage", "B1 B2 B3", ""], ["total", "B2", "6"], ["cage", "A1 A2", ""]];
    let text = edited(&blank("killer-sudoku", "4x4"), &cages);
    assert!(
        on_one_line(&text).ends_with("cages { a a _ _ b b b _ _ _ _ _ _ _ _ _ } total { b=6 }"),
        "{text}"
    );
    let text = edited(&text, &[["cage", "B2 C2", ""]]);
    assert!(on_one_line(&text).ends_with("cages { a a _ _ b c d _ _ c _ _ _ _ _ _ }"), "{text}");
}

#[test]
fn clues_go_on_edges_lines_and_runs() {
    let signs = [["sign", "A2 A1", ""], ["sign", "A1 A2", ""]];
    assert!(edited(&blank("futoshiki", "4x4"), &signs).contains("A1>A2"));
    assert!(
        edited(&blank("skyscrapers", "4x4"), &[["top", "C2", "3"]]).contains("top { _ 3 _ _ }")
    );
    let runs = [["across", "B3", "4"], ["down", "A2", "3"]];
    assert!(on_one_line(&edited(&blank("kakuro", "4x4"), &runs)).contains("# 3\\ # # \\4 _ _ _"));
}

#[test]
fn marks_are_lines_of_the_rules_that_come_and_go() {
    let marks = [["arrow", "C1 C2 D3", ""], ["sum cage", "D1 D2", "5"], ["sum cage", "D2 D1", "7"]];
    let text = edited(SUDOKU, &marks);
    assert!(text.ends_with("rules {\n  arrow(C1, [C2, D3])\n  cage([D2, D1], 7)\n}\n"), "{text}");
    assert!(!edited(&text, &[marks[0], ["sum cage", "D1", "_"]]).contains("rules"));
    let typed = format!("{SUDOKU}rules {{\n  // Warm\n  thermometer(C1..C3)\n}}");
    assert!(edited(&typed, &[["thermometer", "C2", "_"]]).ends_with("rules {\n  // Warm\n}\n"));
}

#[test]
fn a_nonograms_clues_follow_its_picture() {
    let text =
        edited(&blank("nonogram", "2x3"), &[["picture", "A1 A2 A3", ""], ["picture", "A2", ""]]);
    assert!(
        on_one_line(&text).ends_with("left { 1 1 0 } top { 1 0 1 } solution { 1 0 1 0 0 0 }"),
        "{text}"
    );
}

#[test]
fn the_piece_that_is_steered_moves_and_a_mine_is_never_the_start() {
    let text = edited("puzzle sokoban\nboard {\n@$._\n}", &[["player", "A4", ""]]);
    assert!(text.contains("_ $ . @"), "{text}");
    let text =
        edited("puzzle mines\nlayout {\n* . . .\n}", &[["start", "A3", ""], ["mine", "A3", ""]]);
    assert_eq!(on_one_line(&text), "puzzle mines size 1x4 mines 2 layout { * . * . }");
}

#[test]
fn any_edits_of_any_kind_leave_a_text_that_reads() {
    let context = Context::default();
    for (index, kind) in (0..).zip(Kinds::default().names()).filter(|(_, kind)| kind != "grid") {
        let template = Document::read(&template(&kind).unwrap().file_text().unwrap(), 1);
        let is_genre = editable(template.current().unwrap().board())
            .tools()
            .iter()
            .any(|it| it.name == "block");
        let Ok(mut text) = template.emptied() else {
            assert!(!is_genre, "{kind}: {:?}", template.emptied().err());
            continue;
        };
        let (random, mut changes) = (&mut Random::new(1, index), 0);
        for _ in 0..12 {
            let document = Document::read(&text, 1);
            let tools = editable(document.current().unwrap().board()).tools();
            let (tool, start) =
                (random.below(tools.len().min(3)), Cell::new(random.below(3), random.below(3)));
            let mut cells = vec![start, Cell::new(start.row(), start.column() + 1)];
            cells.truncate(if tools[tool].reach == Reach::Cells { 1 } else { 2 });
            let change =
                if tools[tool].takes_text { Change::Write("1".into()) } else { Change::Cycle };
            if let Ok(next) = document.edited(&Edit { tool, cells, change }, &context) {
                changes += usize::from(std::mem::replace(&mut text, next) != text);
            }
        }
        assert!(changes > 2 && Document::read(&text, 1).scene().is_some(), "{kind}: {text}");
    }
}

#[test]
fn a_fault_is_underlined_with_its_fix() {
    let faults = Document::read("puzzle sudoku\n\ttitel \"é\"\n", 1).faults;
    let [Fault { line: 2, column: 2, length: 5, fix: Some(fix), .. }] = &faults[..] else {
        panic!("{faults:?}")
    };
    assert_eq!(fix, "title");
}

#[test]
fn the_verdict_follows_the_edits_and_its_advice_leaves_one_solution() {
    let many = judged(SUDOKU);
    assert_eq!((&*many.headline, many.scene.unwrap().marks.len()), ("4 solutions", 8));
    let one = judged(&Document::read(SUDOKU, 1).with_section(&many.mended.unwrap()).unwrap());
    assert!(
        one.verdict == Verdict::Unique && one.difficulty.is_some() && !one.redundant.is_empty()
    );
    let none = judged(&edited(SUDOKU, &[["given", "C1", "1"]]));
    assert_eq!(
        (&*none.headline, none.clashing),
        ("No solution", vec![Cell::new(0, 0), Cell::new(2, 0)])
    );
}

#[test]
fn a_genre_alone_gets_a_puzzle_after_it() {
    let genre =
        "genre latin\nsize 3x3\nvalues 1..3\nrules { for it in rows, columns: distinct(it) }";
    let text = Document::read(genre, 1).generated(None, false, 1, &Context::default()).unwrap();
    assert!(text.starts_with(&format!("{genre}\n\npuzzle latin\n")), "{text}");
    assert_eq!(judged(&text).verdict, Verdict::Unique);
}

#[test]
fn other_formats_are_translated_and_ours_is_left_alone() {
    assert!(import("3x2:1,2,3,4,0,5".into()).unwrap().starts_with("puzzle slider\n"));
    assert_eq!(import("// Mine\r\npuzzle nonesuch".into()).unwrap(), "// Mine\npuzzle nonesuch\n");
}
