//! The published pencil puzzles that come with the Python package ppbench.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde_json::Value;

use crate::measure::{program, scratch, theirs};

/// Each puzzle's genre, as puzz.link names it, and its address.
static RECORDS: LazyLock<Vec<(String, String)>> = LazyLock::new(|| read().unwrap_or_default());

/// Finds the package without importing it, so that its dependencies are not needed.
fn read() -> Option<Vec<(String, String)>> {
    let find = "import importlib.util as it; print(it.find_spec('ppbench').origin)";
    let origin = theirs(program("python3", "-c").arg(find))?.stdout();
    let file = Path::new(origin.trim()).with_file_name("bundled/golden_300.jsonl");
    let record = |line: &str| {
        let record: Value = serde_json::from_str(line).ok()?;
        Some((record["pid"].as_str()?.to_string(), record["puzzlink_url"].as_str()?.to_string()))
    };
    BufReader::new(File::open(file).ok()?).lines().map(|line| record(&line.ok()?)).collect()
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
    RECORDS.iter().filter(|it| it.0 == id).map(|it| it.1.as_str()).collect()
}

/// A scratch file that lists them.
pub fn file(addresses: &[&str]) -> PathBuf {
    let path = scratch("addresses.txt");
    fs::write(&path, addresses.join("\n") + "\n").expect("room");
    path
}
