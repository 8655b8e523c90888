//! Loops, shading and rooms.

use crate::common::piped;

pub const PENCIL: [&str; 20] = [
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
    "suguru",
];

#[test]
fn every_genre_expands_on_an_oblong_board() {
    let text = PENCIL.map(|genre| format!("puzzle {genre}\nsize 5x7\n")).concat();
    assert_eq!(piped(text, "check -").ok().matches(": ok").count(), PENCIL.len());
}
