//! What a character stands for, and the colour that goes with it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Blank,
    /// A row letter or a column number.
    Label,
    ThinLine,
    /// The frame, or the edge of a region.
    Border,
    Cage,
    /// A thermometer, an arrow, a line or a circle.
    Link,
    Clue,
    /// A clue that the player has satisfied.
    Finished,
    /// A line that the player has drawn.
    Drawn,
    /// The player's note that an edge has no line.
    Crossed,
    /// A cell that is filled in.
    Shaded,
    /// A clue on such a cell.
    OnShaded,
    FinishedOnShaded,
    Lit,
    Lamp,
    Tree,
    Empty,
    Blocked,
    Given,
    Written,
    Pencil,
    CornerPencil,
    Tile,
    TileInPlace,
    Gap,
    Covered,
    Flag,
    /// The number of mines around an open cell.
    Count(u8),
    Mine,
    Exploded,
    /// The chance of a mine in percent. It is 0 or 100 only when that is certain.
    Odds(u8),
}

/// How a role looks. It keeps to the terminal's own palette, which suits its background.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ink {
    /// One of the eight ANSI colours.
    pub colour: Option<u8>,
    pub bold: bool,
    pub dim: bool,
    pub reversed: bool,
}

const RED: u8 = 1;
const GREEN: u8 = 2;
const YELLOW: u8 = 3;
const BLUE: u8 = 4;
const MAGENTA: u8 = 5;
const CYAN: u8 = 6;

impl Role {
    pub fn ink(self) -> Ink {
        let plain = Ink::default();
        let coloured = |colour| Ink { colour: Some(colour), ..plain };
        let bold = |colour| Ink { bold: true, ..coloured(colour) };
        match self {
            Self::Blank | Self::Border | Self::Tile | Self::Covered | Self::Shaded => plain,
            Self::OnShaded => Ink { reversed: true, ..plain },
            Self::FinishedOnShaded => Ink { reversed: true, dim: true, ..plain },
            Self::Drawn => coloured(CYAN),
            Self::Crossed => Ink { dim: true, ..coloured(RED) },
            Self::Lit => Ink { dim: true, ..coloured(YELLOW) },
            Self::Lamp => bold(YELLOW),
            Self::Tree => bold(GREEN),
            Self::Label | Self::ThinLine | Self::Empty | Self::Blocked | Self::Gap => {
                Ink { dim: true, ..plain }
            }
            Self::Count(0) | Self::Finished => Ink { dim: true, ..plain },
            Self::Given | Self::Mine => Ink { bold: true, ..plain },
            Self::Cage | Self::Clue => coloured(MAGENTA),
            Self::Link => bold(BLUE),
            Self::Written => coloured(CYAN),
            Self::Pencil | Self::TileInPlace => coloured(GREEN),
            Self::CornerPencil => coloured(BLUE),
            Self::Flag => Ink { reversed: true, ..coloured(YELLOW) },
            Self::Count(1) => bold(BLUE),
            Self::Count(2) => bold(GREEN),
            Self::Count(3) => bold(RED),
            Self::Count(4 | 7) => bold(MAGENTA),
            Self::Count(_) => bold(CYAN),
            Self::Exploded | Self::Odds(100) => Ink { reversed: true, ..coloured(RED) },
            Self::Odds(0) => Ink { reversed: true, ..coloured(GREEN) },
            Self::Odds(1..20) => coloured(GREEN),
            Self::Odds(20..50) => coloured(MAGENTA),
            Self::Odds(_) => coloured(RED),
        }
    }
}

impl Ink {
    /// Appends the escape sequence that changes from any ink to this one.
    pub(super) fn select(self, out: &mut String) {
        out.push_str("\x1b[0");
        for (wanted, code) in [(self.bold, ";1"), (self.dim, ";2"), (self.reversed, ";7")] {
            if wanted {
                out.push_str(code);
            }
        }
        if let Some(colour) = self.colour {
            out.push_str(";3");
            out.push(char::from(b'0' + colour));
        }
        out.push('m');
    }
}
