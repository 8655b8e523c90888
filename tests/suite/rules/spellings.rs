//! Puzzles as other people and programs write them, and the names that they give genres.

use super::counts;
use crate::common::{engine, piped};

fn clean(text: &str) -> String {
    piped(text, "convert - --to pz").ok()
}

#[test]
fn a_large_sudoku_may_be_in_letters() {
    let sudoku = |spell: &dyn Fn(usize) -> String, blank: &str, gap: &str| {
        let cell = |row: usize, column: usize| match (row * 7 + column * 3) % 5 {
            0 => blank.to_string(),
            _ => spell((row * 4 + row / 4 + column) % 16),
        };
        let row = |row| Vec::from_iter((0..16).map(|column| cell(row, column))).join(gap);
        format!("puzzle sudoku\nboard {{\n{}\n}}\n", Vec::from_iter((0..16).map(row)).join("\n"))
    };
    let plain = clean(&sudoku(&|rank| (rank + 1).to_string(), "_", " "));
    for (alphabet, blanks) in [
        ("123456789ABCDEF0", ". - * x"),
        ("123456789abcdefg", "0 . ·"),
        ("ABCDEFGHIJKLMNOP", "0 _ X"),
    ] {
        for (blank, gap) in blanks.split(' ').zip([" ", "", ", ", " "]) {
            let text = sudoku(&|rank| alphabet[rank..=rank].to_string(), blank, gap);
            assert_eq!(clean(&text), plain, "{text}");
        }
    }
}

#[test]
fn zero_is_no_clue_where_no_clue_could_be_zero() {
    for text in ["skyscrapers\nleft { 3 @ @ }", "kakuro\nboard {\n# 3\\@\n@\\3 _\n}"] {
        let with = |blank| clean(&format!("puzzle {}", text.replace('@', blank)));
        assert_eq!(with("0"), with("_"));
    }
    assert!(clean("puzzle tides\nleft { 0 _ }").contains("left { 0 _ }"));
}

#[test]
fn long_cages_subtract_and_divide_from_their_largest() {
    let cage = |clue| {
        format!("puzzle calcudoku\ncages {{\naa__\na___\n____\n____\n}}\ntarget {{ a={clue} }}\n")
    };
    let grid = |rule| {
        format!(
            "puzzle futoshiki\nsize 4\nrules {{\nlet is_rest(a, b, c) = {rule}\nis_rest(A1, A2, B1) or is_rest(A2, A1, B1) or is_rest(B1, A1, A2)\n}}\n"
        )
    };
    let found =
        counts(&[cage("1-"), grid("a == b + c + 1"), cage("2/"), grid("a == 2 * b * c")].concat());
    assert!(found[0] == found[1] && found[2] == found[3] && !found.contains(&0), "{found:?}");
}

#[test]
fn a_long_cage_with_no_sign_only_adds_or_multiplies() {
    assert_eq!(
        counts("puzzle calcudoku\ncages {\naa__\na___\n____\n____\n}\ntarget { a=1 }\n"),
        [0]
    );
}

#[test]
fn a_cage_may_show_its_sign_and_hide_its_target() {
    let cage = clean("puzzle calcudoku\ncages {\naa_\n___\n___\n}\ntarget { a=?+ }\n");
    assert!(cage.contains("a=?+"), "{cage}");
    assert_eq!(counts(&cage), [12]);
}

#[test]
fn a_nonogram_may_be_200_by_200() {
    let diagonal = |side: usize| {
        format!("puzzle nonogram\nleft {{\n{0}}}\ntop {{\n{0}}}\n", "1\n".repeat(side))
    };
    assert!(clean(&diagonal(200)).contains("size 200x200"));
    assert!(piped(diagonal(300), "solve -").error().contains("200x200, not 300x300"));
}

#[test]
fn a_row_of_dashes_is_not_dropped_in_silence() {
    let said = piped("puzzle unruly\nboard {\n1 -\n- -\n- -\n0 -\n}", "solve -").error();
    assert!(said.contains("a ruled line or a row of empty cells"), "{said}");
}

#[test]
fn a_blank_line_is_an_empty_list_unless_it_only_spaces_lists_out() {
    let nonogram = |size, left| {
        clean(&format!("puzzle nonogram\n{size}left {{\n{left}\n}}\ntop {{\n1 1\n\n1\n}}\n"))
    };
    for size in ["", "size 3x2\n"] {
        assert_eq!(nonogram(size, "2\n\n1"), nonogram(size, "2\n0\n1"));
        assert_eq!(nonogram(size, "\n2\n\n0\n\n1\n"), nonogram(size, "2\n0\n1"));
    }
    assert_eq!(nonogram("size 4x3\n", "\n1 1\n\n1"), nonogram("size 4x3\n", "0\n1 1\n0\n1"));
}

#[test]
fn dashed_cages_may_join_at_a_corner() {
    let cages = "cages {\na___\n_a__\n____\n____\n}\ntotal { a=3 }";
    let found = counts(&format!(
        "puzzle killer\n{cages}\npuzzle sudoku\nsize 4\nrules {{ A1 + B2 == 3 }}\n"
    ));
    assert_eq!(found, [48, 48]);
}

#[test]
fn unruly_lets_lines_repeat() {
    assert_eq!(
        counts("puzzle unruly\nsize 4\nrules {}\npuzzle takuzu\nsize 4\nrules {}\n"),
        [90, 72]
    );
}

#[test]
fn taste_guides_the_generator_and_makes_no_puzzle_wrong() {
    let genre = "genre rising extends sudoku\nsize 4\ngenerate { increasing(rows[1]) }\n";
    assert_eq!(
        counts(&format!("{genre}puzzle rising\nrules {{}}\ngenerate {{ B1 == 4 }}\n")),
        [288]
    );
    let made = piped(
        format!("{genre}puzzle rising\ngenerate {{ B1 == 4 }}\n"),
        "generate - --count 5 --seed 1",
    )
    .ok();
    let answers = piped(made, "solve - --json").exits(0).objects();
    assert_eq!(answers.len(), 5);
    for answer in answers {
        assert_eq!(
            (answer["solution"][0].to_string(), &answer["solution"][1][0]),
            ("[1,2,3,4]".into(), &4.into())
        );
    }
    assert!(counts("puzzle hitori\nnumber {\n1 2 3\n2 3 1\n3 1 1\n}\n")[0] > 0);
}

#[test]
fn aliases_and_examples_are_known_but_a_users_own_names_win() {
    let kind = |text: &str| piped(text, "solve - --json").object()["kind"].clone();
    assert_eq!(kind("puzzle KenKen"), "calcudoku");
    assert_eq!(kind("puzzle kropki"), "kropki");
    assert_eq!(kind("genre kenken extends sudoku\npuzzle kenken"), "kenken");
    assert_eq!(kind("genre mine extends killer\naliases kropki\npuzzle kropki"), "mine");
    assert_eq!(counts("puzzle thermo-sudoku\nsize 4\nrules { thermometer(rows[1]) }\n"), [12]);
    for name in ["dot-sudoku", "anti-knight-sudoku", "eight-queens", "magic-square"] {
        assert_eq!(counts(&engine(&format!("generate {name} --seed 1")).ok()), [1], "{name}");
    }
}

#[test]
fn the_anti_knight_board_is_a_sudoku_and_its_name_a_genre() {
    assert_eq!(engine("solve boards/anti-knight-sudoku.pz --json").object()["kind"], "sudoku");
    assert_eq!(counts("puzzle anti-knight\nsize 4\nrules {}\n"), [24]);
}

#[test]
fn or_nothing_with_no_symbol_before_it_is_two_symbols() {
    let puzzle = |symbols: &str, marks: &str| {
        let rules = "rules { for c in cells: mark[c] is \"or\" implies c == 1 }";
        let genre = format!("genre g\nvalues 1..3\nclue mark per cell: symbols {symbols}\n{rules}");
        format!("{genre}\npuzzle g\nmark {{\n{marks}\n}}\n")
    };
    assert_eq!(counts(&puzzle("or nothing", "or nothing")), [3]);
    assert_eq!(counts(&puzzle("or or nothing", "or _")), [3]);
}

#[test]
fn a_genre_may_take_a_word_of_the_language_for_a_name_of_its_own() {
    let words = "generate look patterns links borders hidden walls lines aliases task limit while one \
                 iff up down nothing loop areas vertex";
    let uses = [
        ("clue X per row", "for r in rows: sum(r) == X[r]", "X { 3 6 }", 2),
        ("regions X: count 2", "for r in X: sum(r) == 3", "X {\na a\nb b\n}", 4),
        ("setting X 2", "for c in cells: c < X", "X 3\nrules {}", 16),
    ];
    for (declaration, rule, puzzle, count) in uses {
        let genre = format!("genre g\nsize 2x2\nvalues 1..3\n{declaration}\nrules {{ {rule} }}\n");
        let one = |word| format!("{genre}puzzle g\n{puzzle}\n").replace('X', word);
        let text: String = words.split(' ').map(one).collect();
        assert_eq!([counts(&text), counts(&clean(&text))], [[count; 20]; 2], "{declaration}");
    }
}
