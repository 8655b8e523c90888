use serde_json::{Value, json};

use super::{load_one, outline};
use crate::engine::SolveOptions;
use crate::exchange::{Format, export};
use crate::work::{Context, Random};

/// The code of an empty 4x4 sudoku with these fields too.
fn code(mut fields: Value) -> String {
    (fields["size"], fields["grid"]) = (json!(4), json!(vec![vec![json!({}); 4]; 4]));
    lz_str::compress_to_base64(&fields.to_string())
}

fn link(fields: Value) -> String {
    format!("https://www.f-puzzles.com/?load={}", code(fields))
}

fn count(text: impl AsRef<[u8]>) -> usize {
    let options = SolveOptions { count_up_to: Some(1000), ..SolveOptions::default() };
    let fields = load_one(text, None).solve(&options, &Context::default()).unwrap().fields();
    fields["solutions"].as_u64().unwrap() as usize
}

/// All 288 full 4x4 sudokus, in reading order.
fn grids() -> Vec<Vec<i32>> {
    let sees = |a: usize, b: usize| {
        a / 4 == b / 4 || a % 4 == b % 4 || (a / 8, a % 4 / 2) == (b / 8, b % 4 / 2)
    };
    (0..16).fold(vec![Vec::new()], |grids, at| {
        let longer =
            grids.iter().flat_map(|grid| (1..=4).map(|digit| [&grid[..], &[digit]].concat()));
        longer.filter(|grid| (0..at).all(|it| !sees(it, at) || grid[it] != grid[at])).collect()
    })
}

#[test]
fn each_constraint_allows_the_grids_that_it_should() {
    let line = json!([{ "lines": [["R1C2", "R2C3", "R3C3"]] }]);
    let pair = |value: &str| json!([{ "cells": ["R2C2", "R2C3"], "value": value }]);
    let outside = |cell: &str, value: &str| json!([{ "cell": cell, "value": value }]);
    fn unmarked(g: &[i32], test: fn(i32, i32) -> bool) -> bool {
        (0..16).all(|a| {
            (a % 4 == 3 || a == 5 || test(g[a], g[a + 1])) && (a > 11 || test(g[a], g[a + 4]))
        })
    }
    type Case = (Value, bool, fn(&[i32]) -> bool);
    // Each with whether it can be written back.
    let cases: Vec<Case> = vec![
        (json!({ "thermometer": line }), true, |g| g[1] < g[6] && g[6] < g[10]),
        (json!({ "palindrome": line }), true, |g| g[1] == g[10]),
        (json!({ "whispers": line }), true, |g| {
            (g[1] - g[6]).abs() > 1 && (g[6] - g[10]).abs() > 1
        }),
        (json!({ "renban": line }), true, |g| {
            [6, 24].contains(&(g[1] * g[6] * g[10])) && g[1] != g[10]
        }),
        (json!({ "betweenline": line }), true, |g| (g[1] - g[6]) * (g[6] - g[10]) > 0),
        (json!({ "regionsumline": [{ "lines": [["R1C1", "R1C2", "R2C3"]] }] }), true, |g| {
            g[0] + g[1] == g[6]
        }),
        (json!({ "arrow": [{ "cells": ["R1C2"], "lines": line[0]["lines"] }] }), true, |g| {
            g[1] == g[6] + g[10]
        }),
        (json!({ "killercage": pair("4") }), true, |g| g[5] + g[6] == 4),
        (json!({ "difference": pair("") }), true, |g| (g[5] - g[6]).abs() == 1),
        (json!({ "difference": pair("3") }), false, |g| (g[5] - g[6]).abs() == 3),
        (json!({ "ratio": pair("") }), true, |g| [2, 8].contains(&(g[5] * g[6]))),
        (json!({ "xv": pair("V") }), true, |g| g[5] + g[6] == 5),
        (json!({ "xv": pair("V"), "negative": ["xv"] }), true, |g| {
            g[5] + g[6] == 5 && unmarked(g, |a, b| a + b != 5)
        }),
        (json!({ "odd": outside("R1C1", ""), "even": outside("R2C3", "") }), true, |g| {
            g[0] % 2 > g[6] % 2
        }),
        (json!({ "maximum": outside("R1C1", "") }), false, |g| g[0] > g[1].max(g[4])),
        (json!({ "diagonal+": true }), true, |g| {
            [3, 6, 9, 12].iter().fold(0, |seen, &at| seen | 1 << g[at]) == 30
        }),
        (json!({ "disjointgroups": true }), true, |g| {
            [0, 1, 4, 5]
                .iter()
                .all(|a| [0, 2, 8, 10].iter().fold(0, |seen, b| seen | 1 << g[a + b]) == 30)
        }),
        (json!({ "sandwichsum": outside("R0C2", "5") }), true, |g| g[1] * g[13] == 4),
        (json!({ "skyscraper": outside("R2C5", "1") }), true, |g| g[7] == 4),
        (json!({ "xsum": outside("R5C1", "5") }), true, |g| g[12] == 2 && g[8] == 3),
        (
            json!({ "littlekillersum": [{ "cell": "R0C2", "direction": "DR", "value": "6" }] }),
            false,
            |g| g[2] + g[7] == 6,
        ),
        (json!({ "clone": [{ "cells": ["R1C1"], "cloneCells": ["R4C4"] }] }), false, |g| {
            g[0] == g[15]
        }),
        (
            json!({ "quadruple": [{ "cells": ["R2C2", "R2C3", "R3C2", "R3C3"], "values": [1, 1] }] }),
            false,
            |g| g[5] + g[10] == 2 || g[6] + g[9] == 2,
        ),
    ];
    let grids = grids();
    for (fields, is_written, holds) in cases {
        let (text, expected) = (link(fields.clone()), grids.iter().filter(|it| holds(it)).count());
        assert_eq!(count(&text), expected, "{fields}");
        let back = export(&load_one(&text, None), Format::Fpuzzles).map(|it| count(it.bytes));
        assert_eq!(back.ok(), is_written.then_some(expected), "{fields}");
    }
}

#[test]
fn what_cannot_be_expressed_is_named() {
    let refusal =
        outline(link(json!({ "fogofwar": ["R1C1"], "line": [{}], "antiking": false })), None)
            .concat();
    assert!(refusal.contains("`fogofwar` and `line` drawings"), "{refusal}");
    // The mark is a thermometer's, but the rule is not.
    let slow = "puzzle sudoku\nsize 4x4\nrules {\n\"no fall\"\nA1 <= B3 and draw(\"thermometer\", [A1, B3])\n}";
    let refusal = export(&load_one(slow, None), Format::Fpuzzles).err().unwrap();
    assert!(refusal.message().contains("the rule \"no fall\" (A1 and B3)"), "{refusal}");
}

#[test]
fn a_link_is_read_as_any_site_spells_it_and_damage_is_only_an_error() {
    let code = code(
        json!({ "title": "A \"title\" }", "killercage": [{ "cells": ["R1C1"], "value": 1 }] }),
    );
    let escaped = code.replace('+', "%2B").replace('/', "%2f").replace('=', "%3D");
    for text in [
        format!("https://sudokupad.app/fpuzzles{escaped}?setting=1"),
        format!("Try <https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{code}>"),
    ] {
        assert_eq!(count(text), 72);
    }
    assert!(outline("https://sudokupad.app/abc123", None).concat().contains("nothing is fetched"));
    let random = &mut Random::new(0, 0);
    for end in 0..code.len() - 8 {
        let noise = &code[random.below(code.len())..][..1];
        let outline =
            outline(format!("https://f-puzzles.com/?load={}{noise}", &code[..end]), None).concat();
        assert!(outline.contains("cut off"), "{outline}");
    }
}
