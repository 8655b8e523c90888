//! JSON to `.pz` text.

use serde_json::{Map, Value};

use super::{DEFINITIONS, KIND, QUOTED, is_layout};
use crate::exchange::draft::{Translation, joined, split};
use crate::format::{
    Diagnostic, Head, Text, Writer, after_head, starts_section, with_plain_spaces,
};

/// Room for the largest mines game. A parsed value takes far more memory than its text.
const MAX_VALUES: usize = 3_500_000;

/// The puzzle of one object.
pub fn read(text: Text<'_>) -> Result<Translation, Diagnostic> {
    if text.as_str().bytes().filter(|byte| b",[{".contains(byte)).count() > MAX_VALUES {
        return Err(text.diagnostic(format!("over the limit of {MAX_VALUES} JSON values")));
    }
    let value = serde_json::from_str(text.as_str().trim_end_matches(','));
    puzzle(&value.map_err(|error| syntax_fault(text, &error))?, text)
}

fn syntax_fault(text: Text<'_>, error: &serde_json::Error) -> Diagnostic {
    let line = split(text, '\n').nth(error.line().saturating_sub(1)).unwrap_or(text);
    let start = line.as_str().floor_char_boundary(error.column().saturating_sub(1));
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    line.slice(start..line.as_str().len()).diagnostic(format!("this is not valid JSON: {cause}"))
}

fn puzzle(value: &Value, text: Text<'_>) -> Result<Translation, Diagnostic> {
    let kind = value.get(KIND).and_then(Value::as_str).map(str::trim);
    let (Some(object), Some(kind)) = (value.as_object(), kind) else {
        let diagnostic = text.diagnostic("a puzzle in JSON is an object with a `kind`");
        return Err(diagnostic.help(r#"as in {"kind":"slider","board":[[1,2],[null,3]]}"#));
    };
    plain(kind).map_err(|why| text.diagnostic(format!("`{KIND}` {why}")))?;
    let genres =
        definitions(object).map_err(|why| text.diagnostic(format!("`{DEFINITIONS}` {why}")))?;
    let mut out = Writer::puzzle(kind);
    for (name, value) in object.iter().filter(|(name, _)| *name != KIND && *name != DEFINITIONS) {
        entry(kind, name, value, &mut out)
            .map_err(|why| text.diagnostic(format!("`{name}` {why}")))?;
    }
    // An escape can spell what reading a file would have tidied away.
    let tidied = |text: String| with_plain_spaces(&text).replace('\u{feff}', " ");
    Ok(Translation { genres: genres.map(tidied), puzzle: tidied(out.finish()), warning: None })
}

/// An error here, and in all below, says what is wrong with a field.
fn definitions(object: &Map<String, Value>) -> Result<Option<String>, String> {
    let is_other_section = |line: &str| {
        starts_section(line) && !matches!(after_head(line.trim_start()), Some((Head::Genre, _)))
    };
    let is_genres = |text: &str| {
        let mut lines = text.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
        lines.clone().next().is_some_and(starts_section) && !lines.any(is_other_section)
    };
    match object.get(DEFINITIONS) {
        None | Some(Value::Null) => Ok(None),
        Some(Value::String(text)) if is_genres(text) => Ok(Some(text.clone())),
        Some(_) => Err("must be the text of one or more `genre` sections".into()),
    }
}

fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_')
}

fn entry(kind: &str, name: &str, value: &Value, out: &mut Writer) -> Result<(), String> {
    if !is_name(name) {
        return Err("cannot be the name of a setting or a block".into());
    }
    match value {
        Value::Null => {}
        Value::Bool(is_so) => out.setting(name, if *is_so { "yes" } else { "no" }),
        Value::Number(_) => out.setting(name, cell(value)?),
        Value::String(text) if QUOTED.contains(&name) => out.quoted(name, text),
        Value::String(text) if name == "rules" || name == "generate" => {
            out.lines(name, text.lines())
        }
        Value::String(text) if name == "moves" || name == "solution" => {
            out.lines(name, [plain(text)?])
        }
        Value::String(text) => out.setting(name, plain(text)?),
        Value::Array(items) if is_layout(kind, name) => out.lines(name, rows(items, mine)?),
        Value::Array(items) => out.lines(name, rows(items, cell)?),
        Value::Object(clues) => {
            let word =
                |(label, clue): (&String, _)| Ok(format!("{}={}", plain(label)?, cell(clue)?));
            out.words(name, " ", clues.iter().map(word).collect::<Result<Vec<_>, String>>()?);
        }
    }
    Ok(())
}

/// The lines of a block. Numbers stand side by side, where a string may be a whole row.
fn rows(
    items: &[Value],
    spell: fn(&Value) -> Result<String, String>,
) -> Result<Vec<String>, String> {
    let row = |cells: &[Value]| match cells {
        [] => Ok("0".to_string()),
        _ => Ok(joined(cells.iter().map(spell).collect::<Result<Vec<_>, String>>()?, " ")),
    };
    if items.iter().all(Value::is_string) {
        return items.iter().map(spell).collect();
    }
    match items.iter().map(Value::as_array).collect::<Option<Vec<_>>>() {
        Some(rows) => rows.into_iter().map(|cells| row(cells)).collect(),
        None => Ok(vec![row(items)?]),
    }
}

fn cell(value: &Value) -> Result<String, String> {
    match value {
        Value::Null => Ok("_".into()),
        Value::String(text) if text.trim().is_empty() => Ok("_".into()),
        Value::String(text) => plain(text).map(String::from),
        // A table with empty cells has its whole numbers saved as `5.0`.
        Value::Number(number) => Ok(number.to_string().trim_end_matches(".0").into()),
        _ => Err("must be a list or rows of numbers, strings and nulls".into()),
    }
}

fn mine(value: &Value) -> Result<String, String> {
    match value.as_bool().map(f64::from).or(value.as_f64()) {
        Some(0.0) => Ok(".".into()),
        Some(1.0) => Ok("*".into()),
        _ if value.is_string() => cell(value),
        _ => Err("must have 1 for a mine and 0 for none".into()),
    }
}

/// Refuses text that would mean something else in a `.pz` file.
fn plain(text: &str) -> Result<&str, String> {
    match text.contains(['\n', '\r', '{', '}', '"']) || text.contains("//") {
        true => Err("cannot hold a line break, a brace, a quote or `//`".into()),
        false => Ok(text),
    }
}
