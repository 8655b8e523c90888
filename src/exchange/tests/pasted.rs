//! Bare grids and lines, as people have them.

use super::{clean, outline};
use crate::exchange::Format;

const SUDOKU: &str =
    "..........1.5.3.8.2...7...4.6.2.9.1...8...5...3.4.7.9.7...1...6.9.3.2.4..........";

fn sudoku_rows(between: &str, empty: &str) -> Vec<String> {
    let cell = |c: char| if c == '.' { empty.to_string() } else { c.to_string() };
    let cells: Vec<String> = SUDOKU.chars().map(cell).collect();
    cells.chunks(9).map(|row| row.join(between)).collect()
}

fn labelled(header: &str, labels: &str, between: &str, rows: &[String]) -> String {
    let rows = labels.chars().zip(rows).map(|(label, row)| format!("\n{label}{between}{row}"));
    format!("{header}{}", String::from_iter(rows))
}

#[test]
fn every_way_to_paste_a_sudoku_gives_the_same_one() {
    let (packed, spaced) = (sudoku_rows("", "."), sudoku_rows(" ", "0"));
    let in_threes = |row: &String| format!("|{}|{}|{}|", &row[..3], &row[3..6], &row[6..]);
    let bands = |rows: &[String]| Vec::from_iter(rows.chunks(3).map(|band| band.join("\n")));
    for text in [
        SUDOKU.replace('.', "0"),
        SUDOKU.replace('.', "*"),
        packed.join("/"),
        packed.join(" "),
        packed.join("\n"),
        packed.join("\n\n"),
        bands(&spaced).join("\n\n"),
        bands(&Vec::from_iter(packed.iter().map(in_threes))).join("\n|---+---+---|\n"),
        sudoku_rows("", "x").join("\n"),
        sudoku_rows(" ", "*").join("\n"),
        sudoku_rows(",", "").join("\r\n"),
        sudoku_rows(";", "").join(";\n") + ";",
        sudoku_rows("\t", "").join("\n"),
        sudoku_rows(",", "0").join(","),
        format!("A,B,C,D,E,F,G,H,I\n\"{}\"", sudoku_rows("\",\"", "").join("\"\n\"")),
        format!("[[{}]]", sudoku_rows(", ", "0").join("],\n [")),
        format!("```\n{}\n```", packed.join("\n")),
        labelled(",0,1,2,3,4,5,6,7,8", "012345678", ",", &sudoku_rows(",", "")),
        labelled("  1 2 3 4 5 6 7 8 9", "ABCDEFGHI", " | ", &sudoku_rows(" ", "_")),
        format!("puzzle\n{SUDOKU}"),
        format!("My book,\n,\npuzzle,rating\n{SUDOKU},"),
        format!(",,,,,,,,\n0,1,2,3,4,5,6,7,8\n\n{}", sudoku_rows(",", "n/a").join("\n")),
        format!("0,1,2,3,4,5,6,7,8\n\n{}", sudoku_rows(",", "0").join("\n")),
        format!("puzzle\trating\n{SUDOKU}\t\n\t\n,,\n"),
        format!("# from a magazine\n{SUDOKU}"),
    ] {
        assert_eq!(clean(&text), clean(SUDOKU), "{text}");
    }
    assert!(clean(SUDOKU).contains("  _ 1 _ 5 _ 3 _ 8 _\n"));
}

#[test]
fn every_way_to_paste_a_slider_gives_the_same_one() {
    for text in [
        "1 2 3/4 0 6/7 5 8",
        "1 2 3 4 0 6 7 5 8",
        "1,2,3,4,#,6,7,5,8",
        "[1, 2, 3, 4, 0, 6, 7, 5, 8]",
        "123406758",
        "1 2 3\n4 _ 6\n7 5 8",
        "123\n4.6\n758",
        "1.000e+00 2.000e+00 3.000e+00\n4.000e+00 0.000e+00 6.000e+00\n7. 5. 8.",
        "１ ２ ３\n４ ０ ６\n７ ５ ８",
        "3\n1 2 3 4 0 6 7 5 8",
        "01 02 03\n04 00 06\n07 05 08",
        ",,,\n,1,2,3\n,4,,6\n,7,5,8\n",
        "1.0,2.0,3.0\n4.0,,6.0\n7.0,5.0,8.0",
        "+---+---+---+\n| 1 | 2 | 3 |\n| 4 | # | 6 |\n| 7 | 5 | 8 |\n+---+---+---+",
    ] {
        assert_eq!(clean(text), clean("puzzle slider\nboard {1 2 3\n4 # 6\n7 5 8}"), "{text}");
    }
}

#[test]
fn every_way_to_paste_mines_gives_the_same_layout() {
    for text in
        ["...\n.*.\n..*", ". . .\n. * .\n. . *", "000\n0*0\n00*", "111\n1*2\n12*", ",,\n,*,\n,,*"]
    {
        assert_eq!(clean(text), clean("puzzle mines\nlayout {...\n.*.\n..*}"), "{text}");
    }
}

#[test]
fn a_first_row_that_could_be_a_slider_stays_in_its_grid() {
    let rows = sudoku_rows(" ", "0");
    assert_eq!(
        outline(format!("1 2 3 4 5 6 7 8 0\n{}\n", rows[1..].join("\n")), None),
        ["sudoku 9x9"]
    );
    assert_eq!(outline("0 1 2 3\n4 5 6 7\n8 9 10 11\n", None), ["slider 3x4"]);
}

#[test]
fn grids_follow_one_another() {
    let grid = sudoku_rows("", "0").join("\n");
    let text =
        format!("Grid 01\n{grid}\nPuzzle 2\n{grid}\n\n{grid}\n{grid}\n\n1 2\n3 0\n\n*.\n..\n");
    let mut expected = vec!["sudoku 9x9"; 4];
    expected.extend(["slider 2x2", "mines 2x2"]);
    assert_eq!(outline(&text, None), expected);
    assert_eq!(outline("1 2\n3 0\n[1,2,0,3]", None), ["slider 2x2"; 2]);
    assert!(clean(format!("Grid 01\n{grid}")).contains("title \"Grid 01\""));
    assert!(clean(format!("Grid\u{feff}01\n{grid}")).contains("title \"Grid 01\""));
}

#[test]
fn a_table_of_sudokus_keeps_its_other_columns() {
    let solution = "123456789".repeat(9);
    assert_eq!(clean(format!("{solution},{SUDOKU}")), clean(format!("{SUDOKU},{solution}")));
    let puzzle = clean(format!("id,puzzle,solution,rating\n17,{SUDOKU},{solution},2.5\n"));
    assert!(
        puzzle.contains("note \"17 2.5\"") && puzzle.contains("solution {\n  1 2 3"),
        "{puzzle}"
    );
}

#[test]
fn a_bad_line_spoils_only_itself() {
    for (good, kind) in [
        (SUDOKU, "sudoku 9x9"),
        ("1 2/0 3", "slider 2x2"),
        ("1 2 3 4 5 6 7 0 8", "slider 3x3"),
        ("2x2:1,2,0,3", "slider 2x2"),
        (r#"{"kind":"slider","board":[[1,2],[null,3]]}"#, "slider 2x2"),
    ] {
        for bad in [&good[..good.len() - 2], "oops", "}"] {
            let read = outline(format!("{good}\n{bad}\n{good}\n"), None);
            assert!(read.len() == 3 && read[1].starts_with("2: "), "{read:?}");
            assert_eq!([&read[0], &read[2]], [kind; 2]);
        }
        let read = outline(format!("{}\n{good}\n{good}\n", &good[..good.len() - 2]), None);
        assert!(read[0].starts_with("1: ") && read[1..] == [kind; 2], "{read:?}");
    }
}

#[test]
fn a_slip_in_the_first_line_of_a_pz_file_is_a_pz_error() {
    for first in ["puzle slider", "slider", "# my slider", "title \"Mine\"", ""] {
        let read = outline(format!("{first}\nboard {{\n1 2\n3 #\n}}\n"), None);
        assert!(
            read.len() == 1 && read[0].ends_with("starts with a line `puzzle KIND`"),
            "{read:?}"
        );
    }
    assert_eq!(
        outline("puzle slider\n1 2\n3 #\n", None),
        ["1: a puzzle starts with a line `puzzle KIND`"]
    );
}

#[test]
fn tabs_above_a_pz_file_are_no_row() {
    assert_eq!(outline("\t\t\t\t\npuzzle slider\nsize 3\n", None), ["slider 3x3"]);
}

#[test]
fn a_doubt_is_named_and_never_guessed() {
    for (text, diagnostic) in [
        ("1 2 3 4 5 6 7 8 9 10 11 0", "1: the shape of a board of 12 cells is unknown"),
        (
            "0 1 . .\n. . 1 0\n1 . . .\n. . 0 .",
            "1: this 4x4 grid is not clearly a sudoku, a slider or mines",
        ),
        (
            "1,,,,\n,,,,\n,2,,,\n,,,,\n,,,,3",
            "1: this 5x5 grid is not clearly a sudoku, a slider or mines",
        ),
        ("1 2 3\n4 5 5\n7 8 0", "2: tile 5 is there twice"),
        ("1,2,3\n4,6\n7,5,8", "2: row 2 has 2 cells, the others have 3"),
        ("1 2/2 0", "1: tile 2 is there twice"),
        (
            "0,1,2\n3,4,5\n6,ten,8",
            "3: expected a number or an empty cell, or only `*` and `.` for mines, found `ten`",
        ),
        ("Sudoku X\n1...\n....\n....\n...2", "1: a bare grid is never read as `sudoku-x`"),
        ("1 2 3\n4 5\n7 8 0", "2: row 2 has 2 cells, the others have 3"),
        (
            "1 . . .\n. . 7 .\n. 1 . .\n. . . 1",
            "2: expected a sudoku's value from 1 to 4, found `7`",
        ),
        (&SUDOKU[1..], "1: this sudoku has 80 cells, which fill no square"),
    ] {
        assert_eq!(outline(text, None), [diagnostic]);
    }
    let read = outline("puzzle slider\nsize 3\n", Some(Format::Line));
    assert_eq!(read, ["1: this looks like `pz`, not `line`"]);
}
