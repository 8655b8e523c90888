//! The published pencil puzzles that come with the Python package ppbench.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde_json::Value;

use crate::measure::{program, scratch, theirs};

static RECORDS: LazyLock<Vec<Value>> = LazyLock::new(|| read().unwrap_or_default());

/// Finds the package without importing it, so that its dependencies are not needed.
fn read() -> Option<Vec<Value>> {
    let find = "import importlib.util as it; print(it.find_spec('ppbench').origin)";
    let origin = theirs(program("python3", "-c").arg(find))?.stdout();
    let file = Path::new(origin.trim()).with_file_name("bundled/golden_300.jsonl");
    fs::read_to_string(file).ok()?.lines().map(|line| serde_json::from_str(line).ok()).collect()
}

/// The puzz.link addresses of one of our genres; none if ppbench lacks it or is not installed.
pub fn addresses(genre: &str) -> Vec<&'static str> {
    let id = match genre {
        "slitherlink" => "slither",
        "masyu" => "mashu",
        "country-road" => "country",
        "akari" => "lightup",
        same => same,
    };
    RECORDS
        .iter()
        .filter(|it| it["pid"] == id)
        .filter_map(|it| it["puzzlink_url"].as_str())
        .collect()
}

/// A scratch file that lists them.
pub fn file(addresses: &[&str]) -> PathBuf {
    let path = scratch("addresses.txt");
    fs::write(&path, addresses.join("\n") + "\n").expect("room");
    path
}
