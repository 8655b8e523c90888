//! Any puzzle as one JSON object: its `kind`, then its settings and blocks under their own names.

mod items;
mod read;
mod write;

pub use items::{Items, is_at_list, starts_object};
pub use read::read;
pub use write::write;

const KIND: &str = "kind";
/// The `genre` sections that the puzzle needs, as `.pz` text.
const DEFINITIONS: &str = "definitions";
/// The settings whose values are quoted in a `.pz` file.
const QUOTED: [&str; 4] = ["title", "author", "note", "operators"];

/// JSON has a mine as 1 and a safe cell as 0, which scripts can add up.
fn is_layout(kind: &str, name: &str) -> bool {
    kind.eq_ignore_ascii_case("mines") && name == "layout"
}
