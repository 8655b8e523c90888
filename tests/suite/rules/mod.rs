//! The rule language and genres, through the binary.

mod genres;
mod language;
mod pencil;
mod play;
mod random;
mod spellings;

/// A `puzzle grid` whose first rule stands on line 5.
fn grid(size: &str, values: &str, rules: &str) -> String {
    format!("puzzle grid\nsize {size}\nvalues {values}\nrules {{\n{rules}\n}}\n")
}

/// How many solutions each puzzle of a file has.
fn counts(text: &str) -> Vec<u64> {
    let run = crate::common::piped(text, "solve - --json --count-solutions --limit 100000");
    let count = |answer: &serde_json::Value| {
        assert_eq!(answer["complete"], true, "{answer}");
        answer["solutions"].as_u64().unwrap()
    };
    run.objects().iter().map(count).collect()
}

/// The message for each of these files, every one of which must be refused.
fn refusals(files: impl IntoIterator<Item = String>) -> String {
    files.into_iter().map(|text| crate::common::piped(text, "solve -").error() + "\n").collect()
}
