//! `.pz` text to JSON.

use serde_json::{Map, Value};

use super::{DEFINITIONS, KIND, QUOTED, is_layout};
use crate::exchange::written::Written;
use crate::format::{Block, Diagnostic, MAX_SECTION_BYTES, Text};
use crate::grid::Cell;

pub fn write(written: &Written) -> Result<String, Diagnostic> {
    let (kind, section) = (written.kind(), &written.section);
    let mut object = Map::from_iter([(KIND.to_string(), kind.into())]);
    for name in section.names().map(Text::as_str) {
        if name == KIND || name == DEFINITIONS {
            let message = format!("the `json` format has its own use for the name `{name}`");
            return Err(Diagnostic::new(message).help("give it another name in the genre"));
        }
        let value = match section.block(name) {
            Ok(Some(found)) if holds_conditions(written, name) => {
                unindented(found.body.as_str()).into()
            }
            Ok(Some(found)) => block(kind, found),
            _ => section.value(name, |text| setting(name, text))?.unwrap_or_default(),
        };
        object.insert(name.to_string(), value);
    }
    if let Some(definitions) = written.puzzle.board().definitions() {
        object.insert(DEFINITIONS.to_string(), definitions.trim_end().into());
    }
    match Value::Object(object).to_string() {
        text if text.len() <= MAX_SECTION_BYTES => Ok(text + "\n"),
        _ => Err(Diagnostic::new(format!(
            "as JSON, this puzzle's text is over the limit of {} MiB",
            MAX_SECTION_BYTES >> 20
        ))),
    }
}

/// `generate` is a generator's taste, unless a genre has taken the name for clues or regions.
fn holds_conditions(written: &Written, name: &str) -> bool {
    let declares_it = |line: &str| {
        let head = line.split("//").next().unwrap_or_default().to_ascii_lowercase();
        let mut words = head.split([' ', '\t', ',', ':', '=']).filter(|word| !word.is_empty());
        matches!(words.next(), Some("clue" | "regions")) && words.any(|word| word == name)
    };
    let is_taken =
        || written.puzzle.board().definitions().is_some_and(|it| it.lines().any(declares_it));
    name == "rules" || name == "generate" && !is_taken()
}

fn setting(name: &str, text: Text<'_>) -> Result<Value, Diagnostic> {
    Ok(match name {
        _ if QUOTED.contains(&name) => text.quoted()?.into(),
        "assisted" => (text.as_str() == "yes").into(),
        _ => word(text.as_str()),
    })
}

fn word(word: &str) -> Value {
    let number = word.parse::<i64>().map(Value::from).or(word.parse::<u64>().map(Value::from));
    match number {
        _ if word == "_" => Value::Null,
        // A sign or a leading zero may mean something to a genre.
        Ok(number) if !word.starts_with('+') && (word == "0" || !word.starts_with('0')) => number,
        _ => word.into(),
    }
}

/// A block's shape in JSON follows from the clean form in which it was written.
fn block(kind: &str, block: Block<'_>) -> Value {
    let name = block.name.as_str();
    let lines = || block.lines().map(Text::as_str);
    let words = || lines().flat_map(str::split_whitespace);
    let rows = |cell: fn(&str) -> Value| {
        lines().map(|row| Value::from_iter(row.split_whitespace().map(cell))).collect()
    };
    let first = words().next().unwrap_or_default();
    match (kind, name) {
        ("slider", "moves" | "solution") => words().collect::<String>().into(),
        ("slider", _) => rows(|tile| if tile == "#" { Value::Null } else { word(tile) }),
        (_, "moves") | ("mines", "solution") => words().collect(),
        _ if is_layout(kind, name) => rows(|cell| u8::from(cell == "*").into()),
        _ if !block.body.as_str().contains('\n') => words().map(word).collect(),
        _ if starts_with_cell(first) && words().all(starts_with_cell) => words().collect(),
        _ if starts_with_cell(first) => lines().flat_map(|line| line.split("  ")).collect(),
        _ if is_labelled(first) => {
            let clues = words().filter_map(|clue| clue.split_once('='));
            clues.map(|(label, clue)| (label, word(clue))).collect()
        }
        _ => rows(word),
    }
}

/// `A1<A2`
fn starts_with_cell(word: &str) -> bool {
    let name = word.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
    name.starts_with(|c: char| c.is_ascii_uppercase()) && name.parse::<Cell>().is_ok()
}

/// `a=12`
fn is_labelled(word: &str) -> bool {
    let (label, _) = word.split_once('=').unwrap_or_default();
    !label.is_empty() && label.bytes().all(|byte| byte.is_ascii_lowercase())
}

fn unindented(body: &str) -> String {
    let lines = body.trim().lines().map(|line| line.strip_prefix("  ").unwrap_or(line));
    lines.collect::<Vec<_>>().join("\n")
}
