//! The genres that are part of the program. Each is parsed when it is first asked for.

use std::sync::{Arc, OnceLock};

use super::{Genre, heading};
use crate::format::{Diagnostic, Section};

/// A name, and the text of the file that has it.
type File = (&'static str, &'static str);

macro_rules! files {
    ($folder:literal: $($name:literal),* $(,)? $(; $first:expr)?) => {
        [$($first,)? $(($name, include_str!(concat!("../../../boards/", $folder, $name, ".pz")))),*]
    };
}

/// The genres that are listed. Every genre descends from the first.
pub const BUILT_IN_GENRES: &[File] = &files!["genres/":

    "sudoku",
    "sudoku-x",
    "jigsaw-sudoku",
    "killer-sudoku",
    "calcudoku",
    "futoshiki",
    "skyscrapers",
    "kakuro",
    "binairo",
    "unruly",
    "star-battle",
    "nonogram",
    "yin-yang",
    "slitherlink",
    "masyu",
    "yajilin",
    "country-road",
    "numberlink",
    "hashi",
    "nurikabe",
    "heyawake",
    "lits",
    "akari",
    "tapa",
    "norinori",
    "nurimisaki",
    "kurodoko",
    "hitori",
    "tents",
    "shikaku",
    "fillomino",
    "ripple-effect",
    "suguru";
    ("grid", include_str!("grid.pz"))
];

/// Examples that define a genre. They answer to their names, but are not listed.
const EXAMPLES: &[File] = &files!["":
    "cave",
    "eight-queens",
    "hidato",
    "kropki",
    "kurotto",
    "sashigane",
    "shakashaka",
    "tides";
    // The board of this name is a `sudoku` with a rule of its own, and scripts read its kind.
    ("anti-knight-sudoku", include_str!("anti-knight-sudoku.pz"))
];

/// Examples that are a puzzle of another genre, with marks of their own.
const VARIANTS: &[File] = &files!["":
    "arrow-sudoku",
    "cage-sudoku",
    "dot-sudoku",
    "magic-square",
    "sandwich-sudoku",
    "thermo-sudoku",
    "whisper-sudoku",
];

fn genre_files() -> impl Iterator<Item = File> {
    BUILT_IN_GENRES.iter().chain(EXAMPLES).copied()
}

/// A file's name, and the names that it gives its genre. Finding one must not parse every genre.
fn names_in((name, text): File) -> impl Iterator<Item = &'static str> {
    let head = text.lines().take_while(|line| !line.ends_with('{'));
    let aliases = head.filter_map(move |line| match line.split_once(' ')? {
        ("genre", heading) => heading.split(' ').next().filter(|&own| own != name),
        (word, aliases) => (word == "aliases").then_some(aliases),
    });
    std::iter::once(name).chain(aliases.flat_map(str::split_ascii_whitespace))
}

/// Every name and alias of a genre, an example or a variant.
pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    genre_files().chain(VARIANTS.iter().copied()).flat_map(names_in)
}

/// The proper name of the genre with this name or alias.
pub fn built_in_name(name: &str) -> Option<&'static str> {
    let proper = genre_files().find(|file| file.0 == name);
    Some(proper.or_else(|| genre_files().find(|&file| names_in(file).any(|it| it == name)))?.0)
}

pub fn built_in_genre(name: &str) -> Option<Arc<Genre>> {
    genre_files().position(|file| file.0 == name).map(parsed)
}

/// The example puzzle that shows a variant.
pub fn variant(name: &str) -> Option<Section> {
    let &(name, text) = VARIANTS.iter().find(|file| file.0 == name)?;
    section(name, text).ok()
}

/// The genre of `puzzle grid`: no rules, and the helpers that all rules may use.
pub fn root() -> Arc<Genre> {
    parsed(0)
}

fn section(name: &str, text: &str) -> Result<Section, Diagnostic> {
    // A checkout may have turned the line ends into CRLF.
    Section::from_text(&format!("<{name}>"), &text.replace('\r', ""))
}

fn parsed(at: usize) -> Arc<Genre> {
    const COUNT: usize = BUILT_IN_GENRES.len() + EXAMPLES.len();
    static PARSED: [OnceLock<Arc<Genre>>; COUNT] = [const { OnceLock::new() }; COUNT];
    let parse = || {
        let (name, text) = genre_files().nth(at).unwrap_or_default();
        let section = section(name, text.split("\npuzzle ").next().unwrap_or(text))?;
        let parent = heading(&section)?.1.and_then(|parent| built_in_genre(parent.as_str()));
        parent.unwrap_or_else(|| if at == 0 { Arc::default() } else { root() }).extended(&section)
    };
    let valid =
        || parse().unwrap_or_else(|it| panic!("a built-in genre is invalid: {}", it.message()));
    PARSED[at].get_or_init(|| Arc::new(valid())).clone()
}
