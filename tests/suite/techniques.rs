//! Named techniques, scores, hints and declared patterns, as a user meets them.

use serde_json::{Value, json};

use crate::common::{Desk, engine, piped};

fn explained(text: &str) -> Value {
    piped(text, "solve - --grade --explain --json").object()
}

fn generated(request: &str) -> Vec<Value> {
    piped(engine(&format!("generate {request}")).ok(), "solve - --grade --json").objects()
}

#[test]
fn pairs_of_unequal_cells_grade_as_distinct_does() {
    let puzzles = engine("generate sudoku 6 medium --seed 2").ok()
        + &engine("generate sudoku 6 hard --seed 2").ok();
    let spelt_out = "genre pairwise\nvalues 1..6\nrules {\n\
        for g in rows, columns, boxes: for a, b in all_pairs(g): a != b\n}\n"
        .to_string()
        + &puzzles.replace("puzzle sudoku", "puzzle pairwise");
    let [plain, spelt_out] = [puzzles, spelt_out].map(|text| {
        let answers = piped(text, "solve - --grade --json").objects();
        Vec::from_iter(answers.iter().map(|it| it["difficulty"].clone()))
    });
    assert_eq!(plain, [json!("medium"), json!("hard")]);
    assert_eq!(plain, spelt_out);
}

#[test]
fn a_score_grows_with_the_tier_and_counts_the_steps() {
    let [easy, hard] = ["easy", "hard"].map(|it| generated(&format!("sudoku 6 {it} --seed 1")));
    assert!(easy[0]["score"].as_f64() < hard[0]["score"].as_f64());
    let answer = explained(&engine("generate sudoku 6 hard --seed 1").ok());
    let counted: u64 =
        answer["techniques"].as_object().unwrap().values().filter_map(Value::as_u64).sum();
    assert_eq!(counted as usize, answer["steps"].as_array().unwrap().len());
}

const SUMS: &str = "puzzle grid\nvalues 1..9\nboard {\n_ _\n}\nrules {\n\
    distinct(cells)\nA1 + A2 == 16\nA1 < A2\n}\n";

#[test]
fn a_sum_says_its_combination_and_what_it_removes() {
    let step = &explained(SUMS)["steps"][0];
    assert_eq!(step["technique"], "sum combination");
    assert!(step["text"].as_str().unwrap().contains("16 in two cells is 7 and 9"), "{step}");
    assert_eq!(step["removes"][0], json!({ "at": "A1", "values": [1, 2, 3, 4, 5, 6, 8] }));
}

#[test]
fn a_hint_strikes_pencil_marks_and_skips_what_they_show() {
    let hint = |marks: &str| {
        let desk = Desk::new();
        desk.write("sums.pz", SUMS);
        let replies = desk.feed("play sums.pz --json", format!("{marks}hint\n")).objects();
        replies.into_iter().rfind(|it| it.get("moves").is_some_and(Value::is_array)).unwrap()
    };
    let is_about_sum = |hint: &Value| hint.to_string().contains("16 in two cells");
    assert!(is_about_sum(&hint("")));
    assert_eq!(hint("p:A1=7\np:A1=8\n")["moves"], json!(["p:A1=8"]));
    let marked = hint("p:A1=7\np:A1=9\np:A2=7\np:A2=9\n");
    assert!(!is_about_sum(&marked));
    assert_eq!(marked["moves"], json!(["A1=7", "A2=9"]));
}

fn stripes(pattern: &str) -> String {
    format!(
        "genre stripes\nvalues 0..1\nrules {{\n\
        for three in windows(1x3): count(three, 0) < 3 and count(three, 1) < 3\n}}\n\
        patterns {{\n{pattern}\n}}\npuzzle stripes\nboard {{\n1 _ 1\n}}\n"
    )
}

#[test]
fn a_declared_pattern_names_its_step() {
    let pattern = "\"Sandwich: the middle differs\"\n\
        for a, b, c in windows(1x3): a == c implies b != a";
    let step = &explained(&stripes(pattern))["steps"][0];
    assert_eq!(step["technique"], "sandwich");
    assert_eq!(step["text"], "Sandwich: the middle differs (see A1 and A3), so A2 is 0.");
}

#[test]
fn a_pattern_that_only_suits_the_solution_is_refused() {
    let text = stripes("\"stripe: neighbours differ\"\nfor a, b in edges: a != b");
    for command in ["check -", "solve - --explain"] {
        let error = piped(&text, command).error();
        assert!(error.contains("`stripe` does not follow from the rules"), "{error}");
        assert!(error.contains("such a board: A1="), "{error}");
    }
}

#[test]
fn a_pattern_needs_a_name() {
    let error = piped(stripes("for a, b in edges: a + b <= 2"), "check -").error();
    assert!(error.contains("this pattern has no name"), "{error}");
}

#[test]
fn every_technique_of_a_step_is_listed() {
    let listed = engine("list techniques --json").objects();
    for answer in generated("killer 6 hard --seed 1 --count 3") {
        for name in answer["techniques"].as_object().unwrap().keys() {
            assert!(listed.iter().any(|it| it["name"] == **name), "{name}");
        }
    }
    assert!(listed.iter().any(|it| it["name"] == "1-2-1" && it["mines"] == true));
}
