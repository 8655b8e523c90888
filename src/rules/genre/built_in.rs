//! The genres that are part of the program. Each is parsed when it is first asked for.

use std::sync::{Arc, OnceLock};

use super::{Genre, heading};
use crate::format::Section;

macro_rules! genres {
    ($($name:literal),* $(,)?) => {
        [
            ("grid", include_str!("grid.pz")),
            $(($name, include_str!(concat!("../../../boards/genres/", $name, ".pz")))),*
        ]
    };
}

/// Each name with its source. Every genre descends from the first.
pub const BUILT_IN_GENRES: [(&str, &str); 13] = genres![
    "sudoku",
    "sudoku-x",
    "jigsaw-sudoku",
    "killer-sudoku",
    "calcudoku",
    "futoshiki",
    "skyscrapers",
    "kakuro",
    "binairo",
    "star-battle",
    "nonogram",
    "yin-yang",
];

pub fn built_in_genre(name: &str) -> Option<Arc<Genre>> {
    BUILT_IN_GENRES.iter().position(|&(known, _)| known == name).map(parsed)
}

/// The genre of `puzzle grid`: no rules, and the helpers that all rules may use.
pub fn root() -> Arc<Genre> {
    parsed(0)
}

fn parsed(at: usize) -> Arc<Genre> {
    const COUNT: usize = BUILT_IN_GENRES.len();
    static PARSED: [OnceLock<Arc<Genre>>; COUNT] = [const { OnceLock::new() }; COUNT];
    let parse = || {
        let (name, text) = BUILT_IN_GENRES[at];
        // A checkout may have turned the line ends into CRLF.
        let section = Section::from_text(&format!("<{name}>"), &text.replace('\r', ""))?;
        let parent = heading(&section)?.1.and_then(|parent| built_in_genre(parent.as_str()));
        parent.unwrap_or_else(|| if at == 0 { Arc::default() } else { root() }).extended(&section)
    };
    let valid =
        || parse().unwrap_or_else(|diagnostic| panic!("a built-in genre is invalid: {diagnostic}"));
    PARSED[at].get_or_init(|| Arc::new(valid())).clone()
}
