//! Each genre that both have: its names, and the parts of its address in their order.

use super::codes::{
    ARROWS, DOTS, ENDS, HITORI, NUMBERS, PEARLS, SIGNS, STONES, Small, TAPA, Trees,
};
use super::parts::Part::{self, *};
use crate::grid::Size;

pub struct Genre {
    pub name: &'static str,
    /// The first is the one that is written.
    pub theirs: &'static [&'static str],
    pub parts: &'static [Part],
    /// The flags that change only how a puzzle is shown or stored. Any other changes its rules.
    pub looks: &'static str,
    pub site: &'static str,
}

const fn genre(
    name: &'static str,
    theirs: &'static [&'static str],
    parts: &'static [Part],
) -> Genre {
    Genre { name, theirs, parts, looks: "", site: "puzz.link" }
}

const ROOMS: Part = Rooms("rooms");
const GIVENS: Part = Cells("board", &NUMBERS);

pub const GENRES: &[Genre] = &[
    genre("slitherlink", &["slither", "slitherlink"], &[Cells("number", &Small("?"))]),
    genre("masyu", &["mashu", "masyu", "pearl"], &[Cells("pearl", &PEARLS)]),
    Genre { looks: "b", ..genre("yajilin", &["yajilin", "yajirin"], &[Cells("arrow", &ARROWS)]) },
    genre("country-road", &["country"], &[ROOMS, RoomNumbers]),
    genre("numberlink", &["numlin", "numberlink"], &[Cells("number", &ENDS)]),
    genre("hashi", &["hashi", "hashikake", "bridges"], &[Cells("island", &NUMBERS)]),
    genre("nurikabe", &["nurikabe"], &[Cells("island", &NUMBERS)]),
    genre("heyawake", &["heyawake", "heyawacky"], &[ROOMS, RoomNumbers]),
    Genre { looks: "c", ..genre("lits", &["lits"], &[ROOMS]) },
    genre("akari", &["akari", "lightup", "bijutsukan"], &[Cells("wall", &Small("#"))]),
    genre("tapa", &["tapa"], &[Cells("runs", &TAPA)]),
    genre("norinori", &["norinori"], &[ROOMS]),
    genre("nurimisaki", &["nurimisaki"], &[Cells("cape", &NUMBERS)]),
    genre("kurodoko", &["kurodoko"], &[Cells("number", &NUMBERS)]),
    genre("hitori", &["hitori"], &[Cells("number", &HITORI)]),
    genre("tents", &["tents"], &[Sides(&["top", "left"]), Cells("tree", &Trees)]),
    genre("shikaku", &["shikaku"], &[Cells("number", &NUMBERS)]),
    genre("fillomino", &["fillomino"], &[GIVENS, Absent("walls that are given")]),
    genre("ripple-effect", &["ripple", "hakyukoka"], &[ROOMS, GIVENS]),
    Genre {
        site: "pzprxs.vercel.app",
        ..genre("suguru", &["suguru"], &[ROOMS, GIVENS, Absent("holes in the board")])
    },
    genre("sudoku", &["sudoku"], &[GIVENS]),
    genre("kakuro", &["kakuro"], &[Sums]),
    genre("nonogram", &["nonogram"], &[Runs]),
    genre("star-battle", &["starbattle"], &[Count("stars"), Rooms("areas")]),
    genre("yin-yang", &["yinyang"], &[Cells("board", &STONES)]),
    genre(
        "skyscrapers",
        &["skyscrapers", "skyscraper", "building"],
        &[Sides(&["top", "bottom", "left", "right"]), GIVENS],
    ),
    genre("futoshiki", &["minarism"], &[Edges("sign", &SIGNS)]),
    genre("kropki", &["kropki"], &[Edges("dot", &DOTS)]),
];

impl Genre {
    /// The rows and columns of ours that an address does not count.
    fn margin(&self) -> usize {
        usize::from(matches!(self.parts, [Sums]))
    }

    pub fn our_size(&self, theirs: Size) -> Size {
        Size::new(theirs.rows + self.margin(), theirs.columns + self.margin())
    }

    pub fn their_size(&self, ours: Size) -> Size {
        Size::new(ours.rows - self.margin(), ours.columns - self.margin())
    }

    /// The error describes a board that would be another puzzle there than here.
    pub fn check_size(&self, size: Size) -> Result<(), String> {
        match self.name == "sudoku" && ![4, 6, 9, 16, 25].contains(&size.columns) {
            true => Err(format!("a {size} sudoku, whose boxes puzz.link draws otherwise")),
            false => Ok(()),
        }
    }
}
