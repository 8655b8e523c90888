//! Every layout, with every blank, alphabet and heading that it can have, on random boards.

use super::{clean, load, outline};
use crate::exchange::draft::{self, Numbers, joined};
use crate::grid::{Grid, Size};
use crate::work::Random;

type Rows = Vec<Vec<String>>;
type Layout = fn(&Rows) -> String;

/// A sound sudoku. Its corners are given, and one inner row and one inner column may be empty.
fn sudoku(side: usize, random: &mut Random) -> Numbers {
    let (band, mut values) = (side.isqrt(), Vec::from_iter(1..=side));
    random.shuffle(&mut values);
    let [row, column] = [(); 2].map(|()| 1 + random.below(2 * side));
    let is_edge = |place| place == 0 || place == side - 1;
    Grid::from_fn(Size::new(side, side), |cell| {
        let (r, c) = (cell.row(), cell.column());
        let is_given = is_edge(r) && is_edge(c) || r != row && c != column && random.chance(1, 2);
        is_given.then(|| values[(r * band + r / band + c) % side])
    })
}

fn spelled(board: &Numbers, alphabet: &str, blank: &str) -> Rows {
    let symbol =
        |value: usize| alphabet.get(value - 1..value).map_or(value.to_string(), From::from);
    let cell = |cell: &Option<usize>| cell.map_or(blank.to_string(), symbol);
    board.rows().map(|row| row.iter().map(cell).collect()).collect()
}

fn each(rows: &Rows, line: impl Fn(&[String]) -> String) -> String {
    joined(rows.iter().map(|row| line(row)), "\n")
}

fn aligned(rows: &Rows) -> Rows {
    let widest = rows.iter().flatten().map(|cell| cell.chars().count()).max().unwrap();
    rows.iter().map(|row| row.iter().map(|cell| format!("{cell:>widest$}")).collect()).collect()
}

fn boxed(rows: &Rows, between: &str, ruling: &str) -> String {
    let band = rows.len().isqrt();
    let line = |row: &[String]| {
        format!("| {} |", joined(row.chunks(band).map(|it| it.join(between)), " | "))
    };
    joined(aligned(rows).chunks(band).map(|rows| each(&rows.to_vec(), line)), ruling)
}

fn markdown(rows: &Rows) -> String {
    let table = each(rows, |row| format!("| {} |", row.join(" | ")));
    table.replacen('\n', &format!("\n|{}\n", ":-:|".repeat(rows[0].len())), 1)
}

fn labelled(rows: &Rows, top: fn(usize) -> String, left: Option<fn(usize) -> String>) -> Rows {
    let header = left.map(|_| String::new()).into_iter().chain((0..rows[0].len()).map(top));
    let row = |(at, row): (usize, &Vec<String>)| {
        left.map(|it| it(at)).into_iter().chain(row.clone()).collect()
    };
    [header.collect()].into_iter().chain(rows.iter().enumerate().map(row)).collect()
}

const FROM_0: fn(usize) -> String = |at| at.to_string();
const FROM_1: fn(usize) -> String = |at| (at + 1).to_string();
const FROM_A: fn(usize) -> String = crate::grid::row_name;

/// These can show an empty cell as nothing at all.
const TABLES: [Layout; 9] = [
    |rows| each(rows, |row| row.join(",")),
    |rows| each(rows, |row| format!("\"{}\"", row.join("\";\""))),
    |rows| each(rows, |row| row.join("\t").trim_end().into()),
    |rows| each(&aligned(rows), |row| row.join(" ").trim_end().into()),
    |rows| each(&aligned(rows), |row| row.join("  ")),
    markdown,
    |rows| each(rows, |row| format!("|{}|", row.join("|"))),
    |rows| each(rows, |row| row.join("\t")),
    |rows| {
        format!("┌───┐\n{}\n└───┘", each(&aligned(rows), |row| format!("│ {} │", row.join(" │ "))))
    },
];

const PROGRAMS: [Layout; 4] = [
    |rows| {
        format!(
            "board = [  # mine\n{}\n]",
            each(rows, |row| format!("  ['{}'],", row.join("', '")))
        )
    },
    |rows| {
        format!("array([{}], dtype=object)", each(rows, |row| format!("['{}'],", row.join("','"))))
    },
    |rows| {
        format!("char[][] b = {{\n{}\n}};", each(rows, |row| format!("{{'{}'}},", row.join("','"))))
    },
    |rows| format!("[[\"{}\"]]", joined(rows.iter().map(|row| row.join("\",\"")), "\"],[\"")),
];

/// The texts that do not give `board`, each with what it gave.
fn misread(kind: &str, board: &Numbers, texts: Vec<String>) -> Vec<String> {
    let expected = clean(draft::board(kind, board).finish());
    let is_right = |text: &String| match &load(text, None)[..] {
        [Ok(puzzle)] => puzzle.file_text().unwrap() == expected,
        _ => false,
    };
    let wrong = texts.into_iter().filter(|text| !is_right(text));
    wrong.map(|text| format!("{text}\n{:?}\n", outline(&text, None))).collect()
}

#[track_caller]
fn are_none(misread: &[String]) {
    let some = misread.iter().step_by(1 + misread.len() / 4);
    assert!(misread.is_empty(), "{} misread, such as\n{}", misread.len(), joined(some, "\n"));
}

fn every_layout(rows: &Rows, blank: &str) -> Vec<String> {
    let mut texts = Vec::from_iter(TABLES.iter().chain(&PROGRAMS).map(|layout| layout(rows)));
    for (top, left) in
        [(FROM_0, Some(FROM_0)), (FROM_A, Some(FROM_1)), (FROM_1, Some(FROM_A)), (FROM_0, None)]
    {
        texts.extend(TABLES.map(|layout| layout(&labelled(rows, top, left))));
    }
    if !blank.is_empty() {
        texts.push(each(rows, |row| row.join(" ")));
        texts.push(each(rows, |row| format!("[{}]", row.join(", "))));
    }
    texts
}

#[test]
fn empty_rows_below_a_grid_do_not_make_it_a_nonogram() {
    let board = Grid::new(Size::new(4, 4), [1, 0, 0, 4, 0, 0, 1, 0, 0, 1, 0, 0, 4, 0, 0, 1].into());
    let board = board.map(|&value: &usize| (value > 0).then_some(value));
    are_none(&misread("sudoku", &board, vec!["1,,,4\n,,1,\n,1,,\n4,,,1\n,,,\n,,,\n".to_string()]));
}

#[test]
fn a_sudoku_is_the_same_in_every_layout() {
    let mut wrong = Vec::new();
    let small = ["", ".", "0", "-", "_", "*", "x", "·", "–", "-1", "NaN", "None", "?", "#"];
    for (case, blank) in (0..).zip(small) {
        let board = sudoku(9, &mut Random::new(1, case));
        let rows = spelled(&board, "", blank);
        let mut texts = every_layout(&rows, blank);
        texts.extend(
            ["\n+---+---+\n", "\n- - - - - - - - - - -\n", "\n\n"].map(|it| boxed(&rows, " ", it)),
        );
        texts.extend(
            ["#1", "# 2024-01-05", "12.", "9", "9x9", "#L 3"]
                .map(|it| format!("{it}\n{}", texts[0])),
        );
        if blank.chars().count() < 2 {
            let packed = aligned(&rows);
            texts.extend([
                each(&packed, <[_]>::concat),
                packed.concat().concat(),
                boxed(&rows, "", "\n---\n"),
            ]);
        }
        wrong.extend(misread("sudoku", &board, texts));
    }
    are_none(&wrong);
}

#[test]
fn a_large_sudoku_is_the_same_in_every_alphabet() {
    let mut wrong = Vec::new();
    let alphabets =
        ["", "123456789ABCDEFG", "123456789ABCDEF0", "123456789abcdef0", "ABCDEFGHIJKLMNOP"];
    for (case, blank) in (0..).zip(["", ".", "0", "-", "*", "x", "_"]) {
        let board = sudoku(16, &mut Random::new(2, case));
        for alphabet in alphabets.into_iter().filter(|it| blank != "0" || !it.contains('0')) {
            let rows = spelled(&board, alphabet, blank);
            let mut texts = every_layout(&rows, blank);
            texts.push(boxed(&rows, " ", "\n+---+---+\n"));
            if !blank.is_empty() && !alphabet.is_empty() {
                texts.extend([
                    each(&rows, <[_]>::concat),
                    rows.concat().concat(),
                    boxed(&rows, "", "\n\n"),
                ]);
            }
            wrong.extend(misread("sudoku", &board, texts));
        }
    }
    are_none(&wrong);
}

#[test]
fn a_slider_is_the_same_in_every_layout() {
    let mut wrong = Vec::new();
    for (case, blank) in (0..).zip(["", "0", "_", "#", "-1", "x"].repeat(4)) {
        let random = &mut Random::new(3, case);
        let size = Size::new(3 + random.below(3), 3 + random.below(3));
        let mut tiles = Vec::from_iter((0..size.area()).map(|tile| (tile > 0).then_some(tile)));
        random.shuffle(&mut tiles);
        let board = Grid::new(size, tiles);
        let mut texts = every_layout(&spelled(&board, "", blank), blank);
        let (rows, columns) = (size.rows, size.columns);
        texts.push(format!("{rows} {columns}\n{}", texts[3]));
        texts.push(format!("# mine\n{columns}x{rows}\n\n{} # last row", texts[4]));
        wrong.extend(misread("slider", &board, texts));
    }
    are_none(&wrong);
}

#[test]
fn sadman_s_progress_is_no_second_puzzle() {
    let grid = each(&spelled(&sudoku(9, &mut Random::new(4, 0)), "", "."), <[_]>::concat);
    let file = format!("#AAnn\n#B03-08-2006\n[Puzzle]\n{grid}\n\n[State]\n{grid}\n");
    assert_eq!(clean(&file), clean(&grid));
    assert_eq!(outline(format!("{file}{file}#2\n{grid}\n#3\n{grid}"), None), ["sudoku 9x9"; 4]);
}

#[test]
fn a_row_that_lost_a_cell_is_never_made_to_fit() {
    for blank in [".", "0", "-"] {
        let mut rows = spelled(&sudoku(9, &mut Random::new(5, 0)), "", blank);
        rows[8].remove(3);
        for layout in TABLES.iter().chain(&PROGRAMS) {
            assert!(load(layout(&rows), None).iter().all(Result::is_err), "{}", layout(&rows));
        }
    }
}
