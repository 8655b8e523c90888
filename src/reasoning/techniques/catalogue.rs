//! The techniques: what each is called, how hard it is, and what it says.

use crate::engine::Difficulty::{self, Easy, Extreme, Hard, Medium};

/// A technique's entry in the catalogue.
pub struct Entry {
    /// As players know it, in lower case.
    pub name: &'static str,
    /// The lowest tier that has it.
    pub tier: Difficulty,
    /// How hard its simplest form is to see. Sudoku's techniques follow Sudoku Explainer's scale.
    pub rating: f64,
    pub summary: &'static str,
    pub example: &'static str,
}

macro_rules! catalogue {
    ($($technique:ident $name:literal $tier:ident $rating:literal $summary:literal $example:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Technique { $($technique),* }

        /// Every technique, in the order of [`Technique`].
        pub const TECHNIQUES: &[Entry] = &[$(
            Entry { name: $name, tier: $tier, rating: $rating, summary: $summary, example: $example }
        ),*];
    };
}

impl Technique {
    pub fn entry(self) -> &'static Entry {
        &TECHNIQUES[self as usize]
    }
}

catalogue! {
    FullHouse "full house" Easy 1.0
        "A group that holds every value has one empty cell left."
        "A row reads 1 2 _ 4, so the gap is 3.";
    HiddenSingle "hidden single" Easy 1.2
        "A value that a group needs fits in only one of its cells."
        "5s in rows A and B and in columns 1 and 2 leave C3 for the first box's 5.";
    NakedSingle "naked single" Easy 2.3
        "A cell has only one candidate left."
        "A cell's row has 1 and 2 and its column has 4, so of 1 to 4 it is 3.";
    Exclusion "exclusion" Easy 1.0
        "One mark rules out others near it."
        "Stars never touch, so the cells round a star are empty.";
    EmptyCount "empty count" Easy 1.0
        "A count of 0 leaves all its places empty."
        "In Slitherlink, all four sides of a 0 are crossed.";
    FullCount "full count" Easy 1.1
        "A count has been reached, so its other places are empty."
        "An Akari 2 has two lamps beside it, so there is no third.";
    TightCount "tight count" Easy 1.2
        "A count needs all the places that it has left."
        "A Slitherlink 3 has one side crossed, so the other three are drawn.";
    Counting "counting" Easy 1.8
        "A count would come out too high or too low otherwise."
        "A Hashi 3 with two neighbours has at least one bridge to each.";
    LineEnd "line end" Easy 1.0
        "The end of a line has only one way to go on."
        "A line that runs into a corner of the board must turn there.";
    NoBranching "no branching" Easy 1.0
        "A point that the loop passes through takes no third line."
        "Two lines meet at a dot, so its other two sides are crossed.";
    DeadEnd "dead end" Easy 1.2
        "A line would have no way to go on."
        "Three sides of a dot are crossed, so the fourth is too.";
    PrematureLoop "premature loop" Easy 2.0
        "A line would close a loop too early, or where none is allowed."
        "Both ends of one line are a step apart while other lines remain: that step is crossed.";
    ForcedConnection "forced connection" Easy 2.0
        "Things that must join up have only one way to do so."
        "A shaded cell has three unshaded neighbours, so the wall leaves by the fourth.";
    AreaSize "area size" Easy 1.8
        "An area must grow to its size, and then stop."
        "A Nurikabe 2 has its two cells, so the cells round them are shaded.";
    AreaReach "area reach" Easy 2.0
        "A cell must belong to an area that can reach it, and cannot join two."
        "A Nurikabe cell that no island can reach is shaded.";
    Overlap "overlap" Easy 1.5
        "However a line's runs slide, they cover some cells and miss others."
        "A run of 4 in 5 cells fills the middle three.";
    Inequality "inequality" Easy 1.5
        "A cell is bounded by one that must be larger or smaller."
        "With A1 < A2 < A3 and values up to 4, A1 is 1 or 2.";
    LastInSum "last in sum" Easy 1.2
        "A sum has one empty cell left."
        "A run of 12 holds 3 and 4, so its last cell is 5.";
    SumCombination "sum combination" Easy 2.0
        "A sum can be made in only a few ways."
        "16 in two cells is 7 and 9.";
    Arithmetic "arithmetic" Easy 2.0
        "Only some values can make a product, a difference or an equation come out."
        "A cage of 15x in two cells is 3 and 5.";
    Visibility "visibility" Easy 2.0
        "A count of the towers in view bounds their heights."
        "A clue of 1 stands beside the tallest tower.";
    DirectRule "direct rule" Easy 1.5
        "One rule, at one place, leaves no other choice."
        "A Masyu line enters a white pearl, so it leaves on the far side.";
    Pattern "pattern" Medium 2.5
        "A shape that a genre declares, and that steps call by its own name."
        "Adjacent 3s in Slitherlink have lines between and beyond them.";
    Pointing "pointing" Medium 2.6
        "A box's places for a value lie in one line, so the rest of the line loses it."
        "The first box's 5 is in A1 or A2, so A7 is not 5.";
    Claiming "claiming" Medium 2.8
        "A line's places for a value lie in one box, so the rest of the box loses it."
        "Row A's 5 is in A1 or A2, so B3 is not 5.";
    LockedCandidates "locked candidates" Medium 2.8
        "A cell sees every place that a group has for a value."
        "A Suguru room's 3 is in B2 or B3, and C2 touches both, so C2 is not 3.";
    Innies "innies and outies" Medium 3.0
        "Whole groups have a known total, so the cells that their cages leave over do too."
        "Cages worth 38 fill a box but for one cell, which is 45 - 38 = 7.";
    NakedPair "naked pair" Medium 3.0
        "Two cells of a group have only two candidates between them."
        "A1 and A2 are both 3 or 7, so no other cell of row A is.";
    HiddenPair "hidden pair" Medium 3.4
        "Two values fit in only two cells of a group."
        "Row A's 3 and 7 fit only in A1 and A2, which therefore hold nothing else.";
    LineSolving "line solving" Medium 3.0
        "Every way to place a line's runs among its known cells agrees on a cell."
        "With clue 1 1, the line _ _ # _ _ has gaps on both sides of the filled cell.";
    CaseAnalysis "case analysis" Medium 3.2
        "Every way to keep one rule agrees on something."
        "Each tetromino that fits a LITS room covers the same cell.";
    NakedTriple "naked triple" Medium 3.6
        "Three cells of a group have only three candidates between them."
        "Cells of 12, 23 and 13 use up 1, 2 and 3.";
    HiddenTriple "hidden triple" Medium 4.0
        "Three values fit in only three cells of a group."
        "1, 2 and 3 fit only in A1, A5 and A9, which therefore hold nothing else.";
    NakedQuad "naked quad" Medium 5.0
        "Four cells of a group have only four candidates between them."
        "Cells of 12, 23, 34 and 14 use up 1 to 4.";
    HiddenQuad "hidden quad" Medium 5.4
        "Four values fit in only four cells of a group."
        "1 to 4 fit only in A1 to A4, which therefore hold nothing else.";
    Subset "subset" Medium 5.4
        "Any number of a group's cells have only as many candidates between them."
        "Five cells hold nothing but 1 to 5, so no other cell of their group does.";
    Lookahead "lookahead" Medium 3.0
        "A value breaks a rule a step or two later."
        "A star here would leave the next area no room for its own.";
    XWing "x-wing" Hard 3.2
        "Two rows have a value only in the same two columns, or the other way round."
        "Rows A and E have 5 only in columns 2 and 7, so C2 is not 5.";
    Swordfish "swordfish" Hard 3.8
        "An x-wing of three rows and three columns."
        "Rows A, E and H have 5 only in columns 2, 4 and 7, so C2 is not 5.";
    Jellyfish "jellyfish" Hard 5.2
        "An x-wing of four rows and four columns."
        "Rows A, B, E and H have 5 only in columns 1, 2, 4 and 7, so C2 is not 5.";
    Skyscraper "skyscraper" Hard 4.0
        "Two parallel lines have two places each for a value, and one pair of them is level."
        "5 is in A1 or A5, and in C1 or C6. So it is in A5 or C6, and B4 is not 5.";
    Kite "two-string kite" Hard 4.1
        "A row and a column have two places each for a value, and one of each shares a box."
        "5 is in A2 or A7, and in B1 or G1. So it is in A7 or G1, and G7 is not 5.";
    TurbotFish "turbot fish" Hard 4.2
        "Any two groups have two places each for a value, and one of each sees the other."
        "5 is in A1 or B2, and in B7 or G7. So it is in A1 or G7, and G1 is not 5.";
    XyWing "xy-wing" Hard 4.2
        "A cell of two candidates sees two others, one of which it forces to a third value."
        "A1 is 12, A5 is 13 and E1 is 23. So A5 or E1 is 3, and E5 is not.";
    XyzWing "xyz-wing" Hard 4.4
        "An xy-wing whose middle cell may hold the third value itself."
        "A1 is 123, A5 is 13 and B2 is 23. One of them is 3, so A2 is not.";
    WWing "w-wing" Hard 4.4
        "Two cells have the same two candidates, and a group keeps both from taking one of them."
        "A1 and E5 are 12, and row H has 1 only in H1 or H5. So A1 or E5 is 2, and A5 is not.";
    WxyzWing "wxyz-wing" Extreme 5.5
        "An xyz-wing of four cells and four values."
        "A1, A2 and A5 share 1234, with 1 only in A1, and B2 is 14. One is 4, so A3 is not.";
    LargeWing "large wing" Extreme 6.2
        "An xyz-wing of five or six cells and as many values."
        "Four cells of row A share 12345, with 1 only in A1, and B2 is 15. One of them is 5.";
    Colouring "colouring" Extreme 6.2
        "Groups with two places for a value link cells that take it in turn."
        "5 alternates along A1, A5, E5, E8, H8, H2. It is in A1 or H2, so B2 is not 5.";
    XChain "x-chain" Extreme 6.3
        "A chain about one value."
        "If A1 is not 5, A5 is, so E5 is not, so E8 is, and so on to H2. B2 sees both ends.";
    XyChain "xy-chain" Extreme 6.3
        "A chain of cells that have two candidates each."
        "A1 is 12, A5 is 23, E5 is 34 and E9 is 41. So A1 or E9 is 1, and A9 is not.";
    Chain "chain" Extreme 6.8
        "If one candidate is false, a line of forced steps makes another true."
        "If A1 is not 1 it is 2, so row E's 2 is in E5, so E9 is 1. A9 sees both ends.";
    Trial "trial" Hard 4.5
        "A value is supposed, and followed until a rule breaks."
        "Suppose A1 is 5. Then A4 is 2 and D1 is 2, and row F has no place for a 2.";
    Search "search" Extreme 10.0
        "No short argument is left, and every case has to be tried."
        "Each other value of A1 fails, but only after further guesses.";
    Choice "choice" Extreme 10.0
        "The puzzle has several solutions, and one of them is picked."
        "A1 and A2 can be 1 and 2 either way round.";
}
