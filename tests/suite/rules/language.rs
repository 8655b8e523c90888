//! What rules mean, against counts known from mathematics, and what is said of bad ones.

use super::{counts, grid, refusals};
use crate::common::{piped, snapshot};

#[track_caller]
fn have_counts(cases: &[(&str, &str, &str, u64)]) {
    let text: String =
        cases.iter().map(|(size, values, rules, _)| grid(size, values, rules)).collect();
    let found = counts(&text);
    assert_eq!(found.len(), cases.len());
    for (case, found) in cases.iter().zip(found) {
        assert_eq!(found, case.3, "{case:?}");
    }
}

#[test]
fn classic_counts_come_out() {
    have_counts(&[
        ("3x3", "1..9", "distinct(cells)\nfor l in rows, columns, diagonals: sum(l) == 15", 8),
        ("4x4", "1..4", "for g in rows, columns, boxes(2x2): distinct(g)", 288),
        ("4x4", "1..4", "for g in rows, columns, boxes: distinct(g)", 288),
        // Standard Young tableaux, derangements, Stirling and Fibonacci numbers.
        ("3x3", "1..9", "distinct(cells)\nfor l in rows, columns: increasing(l)", 42),
        ("1x5", "1..5", "distinct(cells)\nfor i in 1..width: cells[i] != i", 44),
        ("1x5", "1..5", "distinct(cells)\nvisible(reverse(cells)) == 2", 50),
        ("1x8", "0..1", "for a, b in pairs(cells): a + b < 2", 55),
        // Queens, with a row for each column, and kings that do not touch.
        (
            "1x8",
            "1..8",
            "distinct(cells)\nfor s in [1, -1]: distinct(for q in cells: q + s * column(q))",
            92,
        ),
        ("3x3", "0..1", "for a in cells: for b in around(a): a * b == 0", 35),
        ("3x3", "0..1", "for a, b in edges: a * b == 0", 63),
        ("3x3", "0..1", "connected(cells, 1)", 219),
    ]);
}

#[test]
fn arithmetic_is_exact() {
    have_counts(&[
        ("1x2", "0..4", "A1 / A2 == 2", 2),
        ("1x2", "0..4", "A1 / A2 != 2", 10),
        ("1x2", "0..4", "not A1 / A2 == 2", 23),
        ("1x1", "-7..7", "A1 % -3 == 2", 5),
        ("1x1", "0..3", "A1 % 0 >= 0", 0),
        ("1x1", "1..3", "7 / 2 * 2 == 7", 0),
        ("1x2", "1..9", "sum([A1, A1, A2]) == 11", 5),
        ("1x2", "1..9", "distinct([A1, A1])", 0),
        ("1x1", "1..9", "min([]) < A1", 0),
        ("1x1", "1..9", "A1 == 3000000000 * 1000000000 / 1000000000000000000", 1),
    ]);
}

#[test]
fn operators_bind_as_documented() {
    let truths = [
        "2 + 3 * 4 == 14",
        "10 - 3 - 2 == 5",
        "24 / 4 / 2 == 3",
        "-7 % 3 == 2",
        "2 * 7 % 4 == 2",
        "1 == 1 or 1 == 2 and 1 == 2",
        "not (not 1 == 2 and 1 == 2)",
        "1 == 2 implies 1 == 2 implies 1 == 2",
        "not (1 == 1 or 1 == 1 implies 1 == 2)",
        "len(1..2 + 3) == 5 and len(3..1) == 0",
        "2 × 3 − 8 ÷ 4 ≥ 4",
    ];
    have_counts(&truths.map(|rule| ("1x1", "1..1", rule, 1)));
}

#[test]
fn groups_keep_their_order() {
    let truths = [
        "C3..B2 == [C3, C2, B3, B2]",
        "diagonals[2] == [A3, B2, C1]",
        "join(r1c1..r1c2, columns[3]) == [a1, a2, A3, B3, C3]",
        "windows(2x3)[2] == B1..C3",
        "knight(A1) == [B3, C2] and beside(B2) == [A2, B1, B3, C2]",
        "shift(A1, 2, 1) == [C2] and len(shift(A1, -1, 0)) == 0",
        "all_pairs(rows[1])[2] == [A1, A3]",
        "sum_between(cells, 5, 1) == 9 and run_lengths(cells, 4) == [1]",
        "(for c in cells if row(c) == column(c): c) == diagonals[1]",
    ];
    let rules = truths.map(|truth| format!("for i in 1..9: cells[i] == i\n{truth}"));
    have_counts(&rules.each_ref().map(|rules| ("3x3", "1..9", rules.as_str(), 1)));
}

#[test]
fn loops_and_helpers_compose() {
    have_counts(&[
        ("1x3", "1..3", "some c in cells: c == 3", 19),
        ("1x3", "1..3", "for c in cells if c > 1: c == 3", 8),
        ("1x3", "1..3", "A1 == 1 or for c in cells: c == 2", 10),
        ("1x3", "1..3", "for i in 1..3: i < 3 implies cells[i] < cells[i + 1]", 1),
        ("2x2", "0..1", "for a, b in pairs(for r in rows: sum(r)): a < b", 5),
        ("1x3", "0..1", "connected(cells, A1)", 6),
        ("1x2", "1..3", "let sum(g) = product(g)\nsum(cells) == 2 * 3", 2),
        ("1x2", "1..3", "for width in [3]: for sum in [cells]: sum(sum) == width", 2),
        ("1x2", "1..3", "let x = 1\nlet f(c) = c > x\nlet x = 2\nf(A1) and A2 > x", 2),
        ("1x2", "1..3", "for one in [1]: for while in [A1]: one == while", 3),
        ("1x2", "1..3", "sum([ // the cells\n  A1 // this one\n  // and\n  , A2,\n]\n) == 2", 1),
        ("1x2", "1..3", "FOR C IN Cells:\n  // each one\n  c >\n  2 // the top value", 1),
    ]);
}

#[test]
fn groups_leave_blocked_squares_out() {
    let rules = "distinct(cells)\nlen(A1..B2) == 3 and len([A2, B1]) == 1 and len(runs) == 4";
    let text = format!(
        "puzzle grid\nvalues 1..3\nboard {{\n1 #\n_ _\n}}\nrules {{\n{rules}\nB1 < B2\n}}\n"
    );
    let answer = piped(text, "solve - --json").exits(0).object();
    assert_eq!(answer["solution"], serde_json::json!([[1, null], [2, 3]]));
}

#[test]
fn variants_have_short_spellings() {
    have_counts(&[
        ("1x3", "1..5", "thermometer(cells)", 10),
        ("1x3", "1..4", "arrow(A1, A2..A3)", 6),
        ("1x2", "1..9", "cage(cells, 10)", 8),
        ("1x2", "1..9", "white_dot(A1, A2)", 16),
        ("1x2", "1..9", "black_dot(A2, A1)", 8),
        ("1x2", "1..9", "whisper(cells)", 20),
        ("1x4", "1..4", "distinct(cells)\nsandwich(rows[1], 5)", 4),
        ("2x3", "1..2", "anti_knight", 16),
        ("1x3", "1..3", "anti_king", 12),
    ]);
}

#[test]
fn answers_show_where_solutions_differ_and_what_clashes() {
    let latin = "\"no repeats\"\nfor line in rows, columns: distinct(line)";
    let clash = format!(
        "{}board {{\n1 _ _\n_ _ _\n_ 2 _\n}}\n",
        grid("3x3", "1..3", &format!("{latin}\nA2 < A3"))
    );
    let text = grid("2x2", "1..2", latin) + &clash;
    let (words, json) = (piped(&text, "solve -").exits(1), piped(&text, "solve - --json").exits(1));
    snapshot("rules-answers", &(words.stdout + &json.stdout));
}

#[test]
fn bad_syntax_is_pointed_at() {
    let rules = [
        "A1 +",
        "A1 = 2",
        "A1 == 1 && A2 == 2",
        "A1 == 1 adn A2 == 2",
        "A1 == 1\nand A2 == 2",
        "A1 == 1.5",
        "A2 == A1 // 2",
        "for b in cells:\n  A1 == 4 // b",
        "for r in rows distinct(r)",
        "for x1 in rows: distinct(x1)",
        "sum(cells == 3",
        "sum(cells]) == 3",
        "\"a sentence alone\"",
        "A1 == 99999999999999999999",
    ];
    snapshot("rules-syntax-errors", &refusals(rules.map(|rule| grid("3x3", "1..4", rule))));
}

#[test]
fn bad_names_and_types_are_pointed_at() {
    let rules = [
        "distinkt(cells)",
        "for line in rows: sum(lien) == 6",
        "alldifferent(cells)",
        "sum(cells)",
        "A1 == cells",
        "A1 < A2 < A3",
        "distinct(rows)",
        "distinct(A1, A2)",
        "count(cells) == 2",
        "distinct([A1, A2..A3])",
        "for a, b in cells: a < b",
        "for c in []: sum(c)",
        "let f(x) = f(x)",
        "thermometer(A1)",
    ];
    snapshot("rules-type-errors", &refusals(rules.map(|rule| grid("3x3", "1..4", rule))));
}

#[test]
fn rules_that_do_not_fit_the_board_are_pointed_at() {
    let rules = [
        "D9 == 1",
        "rows[4][1] == 1",
        "rows[1][A1] == 1",
        "for a, b in rows: a < b",
        "for box in boxes(2x2): distinct(box)",
        "product(join(cells, join(cells, join(cells, cells)))) > 1",
        "white_dot(A1, C3)",
        "sandwich(A1..A2, 3)",
        "draw(\"termometer\", cells)",
    ];
    snapshot("rules-board-errors", &refusals(rules.map(|rule| grid("3x3", "1..4", rule))));
}

#[test]
fn sixty_four_brackets_are_allowed() {
    have_counts(&[(
        "1x1",
        "1..2",
        &format!("{}A1{} == 66", "(1 + ".repeat(64), ")".repeat(64)),
        1,
    )]);
}

#[test]
fn whatever_could_exhaust_the_stack_or_memory_is_refused() {
    let doubling: String =
        (1..60).map(|n| format!("let f_{n}(x) = f_{}(f_{}(x))\n", n - 1, n - 1)).collect();
    let growing: String =
        (0..60).map(|_| format!("for x in [{}x{}]: ", "abs(".repeat(60), ")".repeat(60))).collect();
    let rules = [
        format!("{}A1{} == 1", "(".repeat(9999), ")".repeat(9999)),
        format!("{}A1 == 1", "not ".repeat(9999)),
        format!("{}A1 == 1", "-".repeat(9999)),
        format!("{}A1 == 1", "A1 == 1 implies ".repeat(9999)),
        format!("{}A1 == 1", "for a in cells: ".repeat(9999)),
        format!("A1{} == 1", " / 1".repeat(9999)),
        format!("rows{} == 1", "[1]".repeat(9999)),
        format!("let f_0(x) = x + x\n{doubling}"),
        format!("for x in [A1]: {growing}x == 1"),
        "for n in 1..4000000000: A1 != n".to_string(),
        "some a in cells: some b in cells: a < b".to_string(),
    ];
    for rule in rules {
        let said = piped(grid("64x64", "1..4", &rule), "solve -").error();
        assert!(said.contains("limit of") || said.contains("too large"), "{said}");
    }
}
