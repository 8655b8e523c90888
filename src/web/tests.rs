use serde_json::{Value, json};

use super::respond_to_player;

fn ask(name: &str, value: Value) -> Value {
    let request = json!({ "name": name, "value": value }).to_string();
    serde_json::from_slice(&respond_to_player(request.as_bytes(), |_| {})).unwrap()
}

fn open(origin: Value) -> Value {
    ask("open", json!({ "origin": origin, "fresh_seed": 1 }))
}

const SLIDER: &str = "puzzle slider\nboard {\n 1 2 3\n # 4 5\n}";

#[test]
fn a_frame_has_a_picture_and_a_save_only_after_a_change() {
    let first = &open(json!({ "text": SLIDER }))["Ok"]["value"];
    assert!(first["picture"].is_object() && first["saved"].is_object());
    let tick = &ask("inputs", json!([{ "tick": 5 }]))["Ok"]["value"];
    assert!(tick["picture"].is_null() && tick["saved"].is_null());
    let moved = &ask("inputs", json!([{ "line": "r" }]))["Ok"]["value"];
    assert_eq!(moved["picture"]["scene"]["squares"][1][1], "gap");

    let mut saved = moved["saved"].clone();
    saved["seconds"] = 90.into();
    let resumed = &open(json!({ "saved": saved }))["Ok"]["value"];
    assert_eq!(resumed["picture"], moved["picture"]);
    assert_eq!(resumed["view"]["milliseconds"], 90_000);
}

#[test]
fn bad_requests_are_refused_in_words() {
    let new = |kind, size, seed| json!({ "new": { "kind": kind, "size": size, "seed": seed } });
    let cases = [
        (ask("inputs", json!([])), "No game is open."),
        (ask("dance", json!(null)), "The engine cannot read this request"),
        (open(new("sudok", "9x9", "1")), "Unknown kind `sudok`."),
        (open(new("sudoku", "9x9", "one")), "A seed is a whole number."),
        (open(new("slider", "900x900", "1")), "256"),
    ];
    for (reply, words) in cases {
        assert!(reply["Err"]["message"].as_str().unwrap().contains(words), "{reply}");
    }
}
