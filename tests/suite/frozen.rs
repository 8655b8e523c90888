//! Files as format version 1 wrote them. Neither they nor what they must give may ever change.

use crate::common::{Desk, files_in, project};
use serde_json::Value;

/// A later release may add fields, but not change or drop one.
fn includes(now: &Value, then: &Value) -> bool {
    then.as_object().unwrap().iter().all(|(name, value)| now.get(name) == Some(value))
}

#[test]
fn version_1_files_open_as_they_always_did() {
    give_what_is_expected("tests/frozen");
}

#[test]
fn pencil_puzzles_open_as_they_always_did() {
    give_what_is_expected("tests/frozen-pencil");
}

#[test]
fn move_puzzles_open_as_they_always_did() {
    give_what_is_expected("tests/frozen-moves");
}

#[test]
fn books_open_as_they_always_did() {
    give_what_is_expected("tests/frozen-books");
}

#[test]
fn links_and_pencil_marks_open_as_they_always_did() {
    give_what_is_expected("tests/frozen-sharing");
}

/// Each line of the folder's `expected.jsonl` is `{"file", "command", "objects"}`.
fn give_what_is_expected(folder: &str) {
    let desk = Desk::new();
    let expected = std::fs::read_to_string(project(folder).join("expected.jsonl")).unwrap();
    let cases: Vec<Value> = expected.lines().map(|line| line.parse().unwrap()).collect();
    for case in &cases {
        let [file, command] = ["file", "command"].map(|name| case[name].as_str().unwrap());
        let mut engine = desk.command(&format!("{command} --json"));
        let now = crate::common::Run::of(engine.arg(project(folder).join(file)), b"").objects();
        let then = case["objects"].as_array().unwrap();
        assert_eq!(now.len(), then.len(), "{command} {file}");
        for (now, then) in now.iter().zip(then) {
            assert!(includes(now, then), "{command} {file}\n now: {now}\nthen: {then}");
        }
    }
    for file in files_in(folder, "pz") {
        let name = file.file_name().unwrap().to_str().unwrap();
        assert!(cases.iter().any(|case| case["file"] == name), "nothing is expected of {name}");
    }
}

#[test]
fn every_kind_of_version_1_is_still_listed() {
    let is_frozen = |kind: &&Value| {
        project(&format!("tests/frozen/{}.pz", kind["name"].as_str().unwrap())).exists()
    };
    assert_eq!(crate::common::engine("list --json").objects().iter().filter(is_frozen).count(), 16);
}
