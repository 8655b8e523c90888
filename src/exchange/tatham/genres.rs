//! The variants of his games that are no built-in genre. A puzzle of one brings its definition.

use crate::exchange::draft::Translation;
use crate::exchange::written::Written;
use crate::format::Writer;

#[derive(Clone, Copy)]
pub struct Genre {
    pub name: &'static str,
    definition: Option<&'static str>,
}

macro_rules! defined {
    ($($name:literal),+; $last:literal) => {
        Genre {
            name: $last,
            definition: Some(concat!(
                $(include_str!(concat!("genres/", $name, ".pz")), "\n",)+
                include_str!(concat!("genres/", $last, ".pz"))
            )),
        }
    };
    ($name:literal) => {
        Genre { name: $name, definition: Some(include_str!(concat!("genres/", $name, ".pz"))) }
    };
}

/// Files that were converted before `unruly` was built in carry this.
pub const OWN_UNRULY: Genre = defined!("unruly");
pub const ADJACENT: Genre = defined!("adjacent");
pub const JIGSAW_X: Genre = defined!("jigsaw-sudoku-x");
pub const KILLER_X: Genre = defined!("killer-sudoku-x");
pub const KILLER_JIGSAW: Genre = defined!("killer-jigsaw");
pub const KILLER_JIGSAW_X: Genre = defined!("killer-jigsaw"; "killer-jigsaw-x");

impl Genre {
    pub const fn built_in(name: &'static str) -> Self {
        Self { name, definition: None }
    }

    pub fn writer(self) -> Writer {
        Writer::puzzle(self.name)
    }

    pub fn translation(self, puzzle: Writer) -> Translation {
        Translation { genres: self.definition.map(String::from), ..puzzle.into() }
    }

    /// A user's genre that only shares the name is another genre.
    pub fn is_that_of(self, written: &Written) -> bool {
        let words =
            |text: Option<&str>| text.map(|it| Vec::from_iter(it.split_whitespace()).join(" "));
        let definitions = written.puzzle.board().definitions();
        written.kind() == self.name && words(definitions.as_deref()) == words(self.definition)
    }
}
