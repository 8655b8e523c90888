//! The links of f-puzzles, which SudokuPad also opens: a sudoku and its constraints as JSON,
//! packed by lz-string. The puzzle is in the link, so nothing is ever fetched.

mod constraints;
mod read;
mod write;

pub use write::write;

use super::draft::Translation;
use crate::format::{Diagnostic, Text};

/// What lz-string unpacks can grow with the square of its length.
const LONGEST_CODE: usize = 20_000;
const EXAMPLE: &str = "a link looks like `https://www.f-puzzles.com/?load=N4Ig...`";

/// What comes just before the code, on the sites that read it.
const PREFIXES: [&str; 3] = ["?load=", "/fpuzzles", "puzzleid=fpuzzles"];
const SITES: [&str; 3] = ["f-puzzles.com/", "sudokupad.app/", "crackingthecryptic.com/"];

pub fn is_link(word: &str) -> bool {
    SITES.iter().any(|site| word.contains(site)) || word.contains("fpuzzlesN4")
}

/// `remarks` are the other words on its line.
pub fn read(link: Text<'_>, remarks: &[&str]) -> Result<Translation, Diagnostic> {
    let after = |prefix: &&str| Some(link.as_str().split_once(prefix)?.1);
    let Some(code) =
        PREFIXES.iter().find_map(after).or_else(|| link.as_str().strip_prefix("fpuzzles"))
    else {
        let diagnostic =
            link.diagnostic("this link does not hold an f-puzzles puzzle, and nothing is fetched");
        return Err(diagnostic.help(format!("use the long link that f-puzzles exports: {EXAMPLE}")));
    };
    // A message quotes only the start of so long a word.
    let place = link.slice(0..link.as_str().floor_char_boundary(60));
    let code = code.split(['&', '#', '?']).next().unwrap_or_default().trim_end_matches('.');
    let escapes = [("%2B", "+"), ("%20", "+"), ("%2F", "/"), ("%3D", "=")];
    let code = escapes.iter().fold(code.to_string(), |code, (escape, sign)| {
        code.replace(escape, sign).replace(&escape.to_lowercase(), sign)
    });
    if code.len() > LONGEST_CODE {
        return Err(
            place.diagnostic(format!("this link is over the limit of {LONGEST_CODE} characters"))
        );
    }
    let json = lz_str::decompress_from_base64(&code).map(|units| String::from_utf16_lossy(&units));
    let Some(puzzle) = json.and_then(|json| serde_json::from_str(&json).ok()) else {
        return Err(place
            .diagnostic("this link is damaged, or was cut off")
            .help("copy all of it again"));
    };
    read::translate(&puzzle, remarks).map(Translation::from).map_err(|why| place.diagnostic(why))
}
