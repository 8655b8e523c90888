//! Genres: defining them, writing their puzzles, and making more.

use serde_json::json;

use super::pencil::PENCIL;
use super::{counts, refusals};
use crate::common::{Desk, engine, files_in, piped, snapshot};

const LATIN: &str =
    "genre latin\nsize 3x3\nvalues 1..width\nrules {\nfor l in rows, columns: distinct(l)\n}\n";

/// A puzzle of each genre that has clues or regions, in the clean form.
const SMALL: [(&str, &str); 8] = [
    (
        "jigsaw-sudoku\nsize 3x3\npieces {\n  a a b\n  a b b\n  c c c\n}\nboard {\n  1 2 _\n  _ _ _\n  _ _ _\n}",
        "123 312 231",
    ),
    (
        "killer-sudoku\nsize 4x4\ncages {\n  a a b c\n  d e b f\n  g h i i\n  g _ _ _\n}\ntotal {\n  a=3  b=4  c=4  d=3  e=4  f=2  g=6  h=1  i=7\n}",
        "1234 3412 2143 4321",
    ),
    (
        "calcudoku\nsize 3x3\ncages {\n  a a b\n  c d b\n  c d e\n}\ntarget {\n  a=2/  b=3*  c=5+  d=2-  e=2\n}",
        "123 231 312",
    ),
    ("futoshiki\nsize 3x3\nsign {\n  A1<A2  A2<A3  B1>C1\n}", "123 312 231"),
    ("skyscrapers\nsize 3x3\nleft { 3 _ _ }\nbottom { 1 _ _ }", "123 231 312"),
    ("kakuro\nsize 3x3\nboard {\n   # 4\\ 3\\\n  \\3  _  _\n  \\4  _  _\n}", "### #12 #31"),
    (
        "star-battle\nsize 4x4\nstars 1\nareas {\n  a a b b\n  c c b b\n  c c d d\n  c d d d\n}",
        "0100 0001 1000 0010",
    ),
    ("nonogram\nsize 2x3\nleft {\n  1 1\n  0\n}\ntop {\n  1\n  0\n  1\n}", "101 000"),
];

fn digits(answer: &serde_json::Value) -> String {
    let cell =
        |cell: &serde_json::Value| cell.as_i64().map_or("#".to_string(), |it| it.to_string());
    let row =
        |row: &serde_json::Value| row.as_array().unwrap().iter().map(cell).collect::<String>();
    Vec::from_iter(answer["solution"].as_array().unwrap().iter().map(row)).join(" ")
}

#[test]
fn each_sort_of_clue_is_read_solved_and_written_back() {
    for (text, solution) in SMALL {
        let text = format!("puzzle {text}\n");
        let answer = piped(&text, "solve - --json").exits(0).object();
        assert_eq!(
            (&answer["status"], digits(&answer).as_str()),
            (&json!("unique"), solution),
            "{text}"
        );
        assert_eq!(piped(&text, "convert - --to pz").ok().trim_end(), text.trim_end());
    }
}

#[test]
fn clues_and_regions_are_drawn() {
    let text: String = SMALL.iter().map(|(text, _)| format!("puzzle {text}\n")).collect();
    snapshot("rules-genres-drawn", &piped(text, "solve -").ok());
}

#[test]
fn other_spellings_mean_the_same() {
    let spellings = [
        (2, "CALCUDOKU\nCAGES {\naab\ncdb\ncde\n}\nTarget {\na = 2÷, b: 3X\nc=5+; d=2− e=2\n}"),
        (3, "futoshiki\nsize 3\nsign {\na2 > a1, r1c2<r1c3\nC1 <B1\n}"),
        (4, "skyscrapers\nleft { 3,, }\nbottom {\n1\n.\n?\n}"),
    ];
    for (at, text) in spellings {
        let clean = piped(format!("puzzle {text}"), "convert - --to pz").ok();
        assert_eq!(clean.trim_end(), format!("puzzle {}", SMALL[at].0));
    }
}

#[test]
fn empty_boards_have_their_known_counts() {
    let genres = ["sudoku", "sudoku-x", "futoshiki", "binairo"];
    let text: String =
        genres.iter().map(|genre| format!("puzzle {genre}\nsize 4\nrules {{}}\n")).collect();
    assert_eq!(counts(&text), [288, 48, 576, 72]);
}

#[test]
fn a_hidden_clue_says_nothing_but_an_unmarked_edge_may() {
    let cage =
        |clue| format!("puzzle calcudoku\ncages {{\naa_\n___\n___\n}}\ntarget {{ a={clue} }}\n");
    assert_eq!(counts(&["3+", "3*", "3", "_"].map(cage).concat()), [4, 4, 8, 12]);
    let dots = |ending| {
        let rules = "for a, b in edges: (dot[a, b] is \"o\" implies a == b) and (not dot[a, b] is \"o\" implies a != b)";
        format!(
            "genre g\nsize 1x3\nvalues 1..3\nclue dot per edge: symbols o {ending}\nrules {{\n{rules}\n}}\npuzzle g\ndot {{ A1 o A2 }}\n"
        )
    };
    assert_eq!(counts(&["x", "or nothing"].map(dots).concat()), [9, 6]);
}

#[test]
fn puzzles_that_differ_in_any_way_share_nothing() {
    let puzzle = |more| format!("puzzle latin\n{more}\n");
    let puzzles = [
        "board {\n___\n___\n___\n}",
        "board {\n1__\n___\n___\n}",
        "board {\n1#_\n###\n___\n}",
        "board {\n1#_\n###\n___\n}\nrules { C1 == 2 }",
        "board {\n1#_\n###\n___\n}\nrules { C1 == 1 }",
        "size 2\nrules {}",
        "size 2\nvalues 1..3\nrules {}",
    ];
    assert_eq!(
        counts(&(LATIN.to_string() + &puzzles.map(puzzle).concat())),
        [12, 4, 6, 3, 0, 2, 18]
    );
}

#[test]
fn the_latest_definition_wins_and_may_extend_the_last() {
    let puzzle = "puzzle sudoku\nsize 4\nrules {}\n";
    let stricter = "genre sudoku extends sudoku\nrules { increasing(rows[1]) }\n";
    assert_eq!(counts(&format!("{puzzle}{stricter}{puzzle}")), [288, 12]);
}

#[test]
fn generated_puzzles_of_a_users_genre_stand_alone() {
    let desk = Desk::new();
    desk.write("base/latin.pz", LATIN);
    desk.write(
        "mine.pz",
        "use \"base/latin.pz\"\ngenre mine extends latin\nsize 4\nrules { A1 < A2 }\n",
    );
    let made = desk.run("generate mine.pz --count 3 --seed 1").ok();
    assert!(made.starts_with(LATIN) && made.matches("genre mine").count() == 1, "{made}");
    assert_eq!(counts(&made), [1, 1, 1]);
}

#[test]
fn generating_from_a_puzzle_keeps_its_rules_and_blocked_squares() {
    let text = format!("{LATIN}puzzle latin\nboard {{\n#__\n___\n___\n}}\nrules {{ B1 > C1 }}\n");
    let made = piped(text, "generate - --seed 1").ok();
    assert!(made.contains("rules { B1 > C1 }") && made.contains("board {\n  # "), "{made}");
    assert_eq!(counts(&made), [1]);
}

#[test]
fn every_built_in_genre_makes_puzzles_that_can_be_won() {
    let files = files_in("boards/genres", "pz");
    assert!(files.len() > 12);
    for file in files {
        let genre = file.file_stem().unwrap().to_str().unwrap();
        assert_eq!(engine(&format!("list {genre}")).ok(), std::fs::read_to_string(&file).unwrap());
        let request = match genre {
            "klotski" => "easy",
            // Small pencil puzzles may lack a tier.
            _ if PENCIL.contains(&genre) => "5",
            _ => "6 easy",
        };
        let desk = Desk::with(engine(&format!("generate {genre} {request} --seed 1")).ok());
        desk.run("check puzzle.pz").ok();
        let moves = desk.run("solve puzzle.pz --moves").ok();
        assert!(desk.feed("play puzzle.pz", moves).ok().contains("You won"), "{genre}");
    }
}

#[test]
fn a_puzzle_of_areas_is_graded_as_it_was_made() {
    for request in ["fillomino 7 hard --count 12", "nurikabe 7 hard --count 6"] {
        let made = engine(&format!("generate {request} --seed 1")).ok();
        piped(made, "check - --strict").ok();
    }
}

#[test]
fn genres_that_are_not_built_in_generate_too() {
    for genre in ["kropki", "tides", "eight-queens"] {
        let made = engine(&format!("generate boards/{genre}.pz 5 --seed 1 --difficulty easy")).ok();
        assert_eq!(counts(&made), [1], "{made}");
    }
}

#[test]
fn a_stored_solution_is_held_against_the_givens_and_the_rules() {
    let check = |solution: &str| {
        let text =
            format!("{LATIN}puzzle latin\nboard {{\n1_\n__\n}}\nsolution {{\n{solution}\n}}\n");
        piped(text, "check - --json").object()["reason"].as_str().map(str::to_string)
    };
    assert_eq!(check("12\n21"), None);
    for (solution, words) in [
        ("21\n12", "A1 is given"),
        ("12\n2_", "B2 is empty"),
        ("12\n23", "B2 holds 3"),
        ("12\n12", "column 1"),
    ] {
        assert!(check(solution).unwrap().contains(words), "{solution}");
    }
}

#[test]
fn bad_genres_are_pointed_at() {
    let bodies = [
        "clue left per rwo",
        "clue left",
        "clue title per row",
        "clue left per row: allways",
        "clue sign per edge: symbols < 1",
        "clue left per row\nrules { sum(cells) == left }",
        "clue left per row\nrules { for c in columns: sum(c) == left[c] }",
        "clue sign per edge: symbols < >\nrules { for e in edges: sign[e] is \"=\" }",
        "regions cages",
        "symbols a b",
        "board {\n1\n}",
    ];
    let genres = bodies.map(|body| format!("genre g\nsize 3\nvalues 1..3\n{body}\n"));
    let headings = ["genre g extends sudoko\n", "genre mines\n"].map(str::to_string);
    snapshot("rules-genre-errors", &refusals(genres.into_iter().chain(headings)));
}

#[test]
fn bad_puzzles_are_pointed_at() {
    let puzzles = [
        "grid\nsize 3\nrules {}",
        "grid\nsize 3\nvalues 1..999\nrules {}",
        "sudoku\nsize 5",
        "binairo\nsize 5",
        "sudoku\nboard {\n1234\n____\n__5_\n____\n}",
        "jigsaw-sudoku\nboard {\n1_\n__\n}",
        "jigsaw-sudoku\npieces {\nab\nba\n}",
        "calcudoku\ncages {\naa\nbb\n}\ntarget { a=3+ c=2* }",
        "calcudoku\ncages {\naa\nbb\n}\ntarget { a=3% }",
        "calcudoku\ncages {\naa\nbb\n}\ntarget { a=3+ a=2* }",
        "futoshiki\nsign { A1<B2 }",
        "skyscrapers\nsize 4\nleft { 1 2 3 }",
        "kakuro\nboard {\n# 3\\4 #\n# _ _\n}",
        "kakuro\nboard {\n_ _\n_ _\n}",
    ];
    snapshot("rules-puzzle-errors", &refusals(puzzles.map(|text| format!("puzzle {text}\n"))));
}

#[test]
fn a_default_is_held_to_the_range_of_a_setting() {
    let genre = |most: i64| {
        format!("genre g\nsize 1x2\nvalues 0..1\nsetting most {most}\nrules {{\nA1 < most\n}}\n")
    };
    let puzzle = |most| genre(most) + "puzzle g\nboard {\n_ _\n}\n";
    assert_eq!(counts(&puzzle(i32::MAX.into())), [4]);
    assert!(refusals([puzzle(1 << 31)]).contains("2147483648 is out of range for a setting"));
}
