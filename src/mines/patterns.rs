//! The names that players have for what numbers say together.

use crate::engine::Difficulty::{self, Easy, Extreme, Hard, Medium};

/// Its name, its tier, what it says, and an example.
pub type Pattern = (&'static str, Difficulty, &'static str, &'static str);

pub const FULL_COUNT: Pattern = (
    "full count",
    Easy,
    "A number has all its mines, so its other neighbours are safe.",
    "A 1 touches a known mine.",
);
pub const TIGHT_COUNT: Pattern = (
    "tight count",
    Easy,
    "A number has only as many covered neighbours as it needs mines.",
    "A 1 at the tip of a corner has one covered neighbour.",
);
const ONE_ONE: Pattern = (
    "1-1",
    Medium,
    "One number's mine lies among another's neighbours, and is all that the other needs.",
    "Along a wall, 1 1 from the board's edge makes the third cell safe.",
);
const ONE_TWO: Pattern = (
    "1-2",
    Medium,
    "A number needs one more mine than its neighbour allows in the cells that they share.",
    "Along a wall, the cell diagonally past the 2 of 1 2 is a mine.",
);
const ONE_TWO_ONE: Pattern = (
    "1-2-1",
    Medium,
    "A 1-2 from both sides. Mines that are known count against each number.",
    "Along a wall, the mines of 1 2 1 lie next to the 1s.",
);
const ONE_TWO_TWO_ONE: Pattern = (
    "1-2-2-1",
    Medium,
    "Two 1-2s back to back.",
    "Along a wall, the mines of 1 2 2 1 lie next to the 2s.",
);
const SHARED_CELLS: Pattern = (
    "shared cells",
    Medium,
    "Any two numbers limit each other in the cells that they share.",
    "A 4 beside a 2 along a thick wall has mines in both cells that the 2 cannot see.",
);
pub const CASE_ANALYSIS: Pattern = (
    "case analysis",
    Hard,
    "Every way to meet three or more numbers agrees on a cell.",
    "Two 1s hold both mines of a 2 between them, so its other neighbours are safe.",
);
pub const MINE_COUNT: Pattern = (
    "mine count",
    Extreme,
    "The number of mines left on the board settles a cell.",
    "The numbers need all three mines that are left, so every other cell is safe.",
);

pub const PATTERNS: [Pattern; 9] = [
    FULL_COUNT,
    TIGHT_COUNT,
    ONE_ONE,
    ONE_TWO,
    ONE_TWO_ONE,
    ONE_TWO_TWO_ONE,
    SHARED_CELLS,
    CASE_ANALYSIS,
    MINE_COUNT,
];

/// For the mines still needed by two numbers, the lesser first, and by the next two in their line.
pub fn of_line(needs: [Option<i8>; 4]) -> Pattern {
    match needs {
        [Some(1), Some(1), ..] => ONE_ONE,
        [Some(1), Some(2), Some(1), _] => ONE_TWO_ONE,
        [Some(1), Some(2), Some(2), Some(1)] => ONE_TWO_TWO_ONE,
        [Some(1), Some(2), ..] => ONE_TWO,
        _ => SHARED_CELLS,
    }
}
